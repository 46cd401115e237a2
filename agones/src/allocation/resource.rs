//! The GameServerAllocation: a create that stores nothing, and answers with its outcome in `status`.

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use coracle_registry::{Action, ActionResource, Context, custom::Definition};
use coracle_schema::{ApiError, Kind, Object, Result, Scope, Tree, time, tree::is_zero};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Allocation, KIND, Outcome, spec::Spec};
use crate::{census::Server, fleets::view::MetadataPatch, names::ALLOCATIONS, rpc::gateway::drop_nulls};

/// Where a server that is allocated in this cluster comes from.
pub(super) const SOURCE: &str = "local";

pub(crate) fn resource() -> ActionResource {
    // On a cluster it is no custom resource, and has no schema: Agones reads what it knows, and ignores the rest.
    static SCHEMALESS: LazyLock<Kind> = LazyLock::new(|| {
        let schema = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let definition = Definition::new(ALLOCATIONS.api_version, KIND, "", Scope::Namespaced, &schema, &[]);
        definition.expect("the schema is a valid constant").kind
    });
    ActionResource {
        kind: SCHEMALESS.clone(),
        plural: ALLOCATIONS.plural,
        scope: Scope::Namespaced,
        short_names: vec!["gsa".into()],
        action: Arc::new(Allocate),
    }
}

struct Allocate;

#[async_trait]
impl Action for Allocate {
    async fn perform(&self, mut body: Object, context: Context<'_>) -> Result<Option<Object>> {
        let Context { registry, request } = context;
        if body.kind() != KIND {
            return Err(ApiError::bad_request(format_args!("the body is a {}, and not a {KIND}", body.kind())));
        }
        drop_nulls(&mut body);
        let spec = Option::<Spec>::deserialize(body.at("spec"));
        let mut spec = spec
            .map_err(|fault| ApiError::bad_request(format_args!("error decoding body: {fault}")))?
            .unwrap_or_default();
        let (namespace, name) = (&request.namespace, body.meta().name());
        let outcome = Allocation { registry, namespace, name, dry_run: request.dry_run }.run(&mut spec).await?;

        let mut answer = json!({
            "apiVersion": ALLOCATIONS.api_version, "kind": KIND, "metadata": body.at("metadata"), "spec": spec,
            "status": {"gameServerName": "", "source": ""},
        });
        answer.set("metadata.creationTimestamp", time::seconds(registry.clock().now()));
        match outcome {
            Outcome::UnAllocated => answer.set("status.state", "UnAllocated"),
            Outcome::Contention => answer.set("status.state", "Contention"),
            Outcome::Allocated(server) => {
                answer.set("metadata.name", server.record.name());
                answer.set("status", status(&server));
            }
        }
        Ok(Some(answer.into()))
    }
}

fn status(server: &Server) -> Value {
    let own = &server.view.status;
    let fields = [
        ("state", json!("Allocated")),
        ("source", json!(SOURCE)),
        ("gameServerName", json!(server.record.name())),
        ("metadata", json!(MetadataPatch::of(&server.record, &server.view.metadata))),
        ("ports", json!(own.ports)),
        ("address", json!(own.address)),
        ("addresses", json!(own.addresses)),
        ("nodeName", json!(own.node_name)),
        ("counters", json!(own.counters)),
        ("lists", json!(own.lists)),
    ];
    fields.into_iter().filter(|(_, value)| !is_zero(value)).collect()
}
