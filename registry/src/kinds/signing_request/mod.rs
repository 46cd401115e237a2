//! CertificateSigningRequests.

mod status;
mod validation;

use std::sync::Arc;

use coracle_schema::{
    Kind, Object, Scope, Tree, catalogue::certificates_v1::CERTIFICATE_SIGNING_REQUEST, check::Check, conditions,
    go::human_duration, ownership::Reach,
};
use serde_json::{Value, json};
use status::Part;

use crate::{
    Column, Context, Resource, Selectable, Strategy, Subresource, Table, UpdateStrategy,
    kinds::core::finalizers::validate_metadata_update,
};

/// The `certificatesigningrequests` resource.
pub(super) fn resource() -> Resource {
    let kind = Kind::built_in("certificates.k8s.io/v1", "CertificateSigningRequest", &CERTIFICATE_SIGNING_REQUEST);
    let duration = |request: &Value| request.at("spec.expirationSeconds").as_i64().map(human_duration);
    Resource {
        short_names: vec!["csr".into()],
        selectable: vec![Selectable::path("spec.signerName")],
        table: Table::new([
            Column::name(),
            Column::age(),
            Column::text("SignerName", "spec.signerName", "<none>"),
            Column::text("Requestor", "spec.username", ""),
            Column::new("RequestedDuration", "string", move |row| duration(row.object).unwrap_or("<none>".into())),
            Column::new("Condition", "string", |row| progress(row.object)),
        ]),
        subresources: vec![
            ("approval", Subresource::Part(Arc::new(Part::Approval))),
            ("status", Subresource::Part(Arc::new(Part::Status))),
        ],
        ..Resource::new(kind, "certificatesigningrequests", Scope::Cluster, SigningRequest)
    }
}

fn progress(request: &Value) -> String {
    let holds = |name: &&str| conditions::is_true(request, name);
    let verdict = ["Denied", "Approved"].into_iter().find(holds).unwrap_or("Pending");
    let outcomes = [Some("Failed").filter(holds), request.has("status.certificate").then_some("Issued")];
    [verdict].into_iter().chain(outcomes.into_iter().flatten()).collect::<Vec<_>>().join(",")
}

struct SigningRequest;

impl Strategy for SigningRequest {
    fn prepare_create(&self, request: &mut Object) {
        request.set("status", json!({}));
    }

    fn stamp_create(&self, request: &mut Object, context: Context<'_>) {
        let requester = json!(*context.request.user);
        for field in ["username", "uid", "groups", "extra"] {
            request.make("spec").copy_from(&requester, field);
        }
    }

    fn validate_create(&self, request: &Check<'_>) {
        validation::new_request(request);
    }
}

impl UpdateStrategy for SigningRequest {
    fn prepare_update(&self, request: &mut Object, old: &Object) {
        request.copy_from(old, "spec");
        request.copy_from(old, "status");
    }

    /// Only the metadata can change.
    fn validate_update(&self, request: &Check<'_>, old: &Object) {
        validation::metadata(request);
        validate_metadata_update(request, old);
    }

    fn reach(&self) -> Option<Reach> {
        Some(Reach::all_but(&["spec", "status"]))
    }
}
