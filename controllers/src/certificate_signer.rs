//! Signs the approved requests to Kubernetes' own signers, with the cluster's certificate authority.

use std::ops::Range;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{TimeDelta, Utc};
use coracle_registry::{
    Change, Interest, ObjectKey, Record,
    x509::{CertificateRequest, Host, Terms, Usage},
};
use coracle_schema::{ApiError, Object, Result, Tree, conditions, time::Time};
use serde::Deserialize;
use serde_json::json;

use crate::{
    resources::SIGNING_REQUESTS,
    runtime::{Context, Controller, Next, Queue, seconds},
};

const LONGEST: TimeDelta = TimeDelta::days(365);
/// A certificate is valid from this long ago, for clocks that lag. Only a long life pays for that.
const BACKDATE: TimeDelta = TimeDelta::minutes(5);
const LONG_LIFE: TimeDelta = TimeDelta::hours(8);

#[derive(Clone)]
pub struct CertificateSigner;

#[derive(Deserialize)]
struct SigningRequest {
    spec: Spec,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    request: String,
    signer_name: String,
    usages: Vec<Usage>,
    expiration_seconds: Option<i64>,
}

impl Controller for CertificateSigner {
    type Key = ObjectKey;
    const NAME: &str = "certificate-signer";
    const INTEREST: Interest = Interest::In(&[SIGNING_REQUESTS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.extend(change.after().map(Record::key));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key).filter(|record| record.object().is_ok_and(is_due)) else {
            return Ok(Next::Idle);
        };
        let SigningRequest { spec } = record.view()?;
        let request = CertificateRequest::parse(&spec.request).map_err(ApiError::internal)?;
        let objection = match spec.signer_name.as_str() {
            "kubernetes.io/kube-apiserver-client" => against_client(&spec.usages),
            "kubernetes.io/kube-apiserver-client-kubelet" => against_node_client(&request, &spec.usages),
            "kubernetes.io/kubelet-serving" => against_node_server(&request, &spec.usages),
            _ => return Ok(Next::Idle),
        };
        if let Some(message) = objection {
            let failed =
                json!({"type": "Failed", "status": "True", "reason": "SignerValidationFailure", "message": message});
            context.update_status(&record, |object| object.push("status.conditions", failed.clone())).await?;
        } else {
            let terms = Terms { usages: &spec.usages, validity: validity(spec.expiration_seconds) };
            let issued = context.registry().authority().issue(&request, &terms);
            let certificate = BASE64_STANDARD.encode(issued.map_err(ApiError::internal)?);
            context.update_status(&record, |object| object.set("status.certificate", certificate.as_str())).await?;
        }
        Ok(Next::Idle)
    }
}

fn is_due(request: Object) -> bool {
    conditions::is_true(&request, "Approved")
        && !conditions::is_true(&request, "Failed")
        && !request.has("status.certificate")
}

/// In real time, by which TLS checks it.
fn validity(asked_seconds: Option<i64>) -> Range<Time> {
    let (now, life) = (Utc::now(), asked_seconds.map_or(LONGEST, seconds).min(LONGEST));
    now - BACKDATE..now + if life < LONG_LIFE { life } else { life - BACKDATE }
}

fn against_client(usages: &[Usage]) -> Option<String> {
    let foreign = usages.iter().find_map(|usage| match usage {
        Usage::DigitalSignature | Usage::KeyEncipherment | Usage::ClientAuth => None,
        Usage::ServerAuth => Some("server auth"),
        Usage::Other(name) => Some(name.as_str()),
    });
    foreign.map(|name| format!("invalid usage for client certificate: {name}")).or_else(|| {
        first([(!usages.contains(&Usage::ClientAuth), "missing required usage for client certificate: client auth")])
    })
}

fn against_node_client(request: &CertificateRequest, usages: &[Usage]) -> Option<String> {
    first([
        outside_nodes(request),
        (request.has(Host::Dns), "DNS subjectAltNames are not allowed"),
        has_email(request),
        (request.has(Host::Ip), "IP subjectAltNames are not allowed"),
        has_uri(request),
        names_no_node(request),
        (!is_just(usages, Usage::ClientAuth), "usages did not match [client auth digital signature key encipherment]"),
    ])
}

fn against_node_server(request: &CertificateRequest, usages: &[Usage]) -> Option<String> {
    first([
        outside_nodes(request),
        (!request.has(Host::Dns) && !request.has(Host::Ip), "DNS or IP subjectAltName is required"),
        has_email(request),
        has_uri(request),
        (!is_just(usages, Usage::ServerAuth), "usages did not match [digital signature key encipherment server auth]"),
        names_no_node(request),
    ])
}

/// Whether it applies, and its words.
type Objection = (bool, &'static str);

fn first(objections: impl IntoIterator<Item = Objection>) -> Option<String> {
    objections.into_iter().find_map(|(applies, words)| applies.then(|| words.into()))
}

fn outside_nodes(request: &CertificateRequest) -> Objection {
    (request.subject.organizations != ["system:nodes"], "subject organization is not system:nodes")
}

fn names_no_node(request: &CertificateRequest) -> Objection {
    (!request.subject.common_name.starts_with("system:node:"), "subject common name does not begin with system:node:")
}

fn has_email(request: &CertificateRequest) -> Objection {
    (request.has(Host::Email), "Email subjectAltNames are not allowed")
}

fn has_uri(request: &CertificateRequest) -> Objection {
    (request.has(Host::Uri), "URI subjectAltNames are not allowed")
}

/// Whether the usages are one purpose and signing, with or without the encipherment that RSA needs.
fn is_just(usages: &[Usage], purpose: Usage) -> bool {
    let needed = [purpose, Usage::DigitalSignature];
    needed.iter().all(|usage| usages.contains(usage))
        && usages.iter().all(|usage| needed.contains(usage) || *usage == Usage::KeyEncipherment)
}
