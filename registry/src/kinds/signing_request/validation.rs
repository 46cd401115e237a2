//! The rules of a CertificateSigningRequest.

use std::collections::HashSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{
    Scope, Tree,
    check::Check,
    go::quote,
    names::{self, Format},
};
use pem::Pem;

use crate::{
    kinds::core::finalizers::validate_metadata,
    x509::{self, CertificateRequest},
};

/// The conditions that can only be true, and never go.
pub(super) const FINAL: [&str; 3] = ["Approved", "Denied", "Failed"];

#[rustfmt::skip]
const USAGES: &[&str] = &[
    "any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment",
    "decipher only", "digital signature", "email protection", "encipher only", "ipsec end system", "ipsec tunnel",
    "ipsec user", "key agreement", "key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime",
    "server auth", "signing", "timestamping",
];

/// A request may have any name.
pub(super) fn metadata(object: &Check<'_>) {
    validate_metadata(object, Scope::Cluster, |_| Vec::new());
}

pub(super) fn new_request(object: &Check<'_>) {
    metadata(object);
    let spec = object.field("spec");
    if let Err(fault) = CertificateRequest::parse(spec.text("request")) {
        spec.field("request").invalid(fault);
    }
    let usages = spec.field("usages");
    usages.required().for_each(|usage| _ = usage.one_of(USAGES));
    let mut seen = HashSet::new();
    usages.for_each(|usage| _ = usage.unique_in(&mut seen));
    signer_name(&spec.field("signerName").required());
    spec.field("expirationSeconds")
        .if_set()
        .must(spec.int("expirationSeconds") >= 600, "may not specify a duration less than 600 seconds (10 minutes)");
}

fn signer_name(name: &Check<'_>) {
    let text = name.text("");
    name.must(text != "kubernetes.io/legacy-unknown", "the legacy signerName is not allowed via this API version");
    let Some((domain, path)) = text.split_once('/').filter(|(_, path)| !path.contains('/')) else {
        return name.invalid("must be a fully qualified domain and path of the form 'example.com/signer-name'");
    };
    let first_bad_label = |part: &str, format: Format| {
        if let Some(label) = part.split('.').find(|label| !format(label).is_empty()) {
            for fault in format(label) {
                name.invalid_value(part, format_args!("validating label {}: {fault}", quote(label)));
            }
        }
    };
    name.when(domain.len() > 253).too_long(253);
    first_bad_label(domain, names::dns_label);
    name.when(!domain.contains('.'))
        .invalid_value(domain, "should be a domain with at least two segments separated by dots");
    first_bad_label(path, names::dns_subdomain);
    name.max_bytes(571);
}

pub(super) fn conditions(conditions: &Check<'_>) {
    let mut seen = HashSet::new();
    for condition in conditions.each() {
        let name = condition.text("type");
        let statuses: &[_] = if FINAL.contains(&name) { &["True"] } else { &["False", "True", "Unknown"] };
        condition.field("type").required();
        condition.field("status").required().one_of(statuses);
        let is_second_verdict =
            name == "Approved" && seen.contains("Denied") || name == "Denied" && seen.contains("Approved");
        conditions.when(is_second_verdict).invalid_value(name, "Approved and Denied conditions are mutually exclusive");
        condition.field("type").unique_in(&mut seen);
    }
}

pub(super) fn certificate(certificate: &Check<'_>) {
    let blocks = pem::parse_many(BASE64_STANDARD.decode(certificate.text("")).unwrap_or_default()).unwrap_or_default();
    let none = blocks.is_empty().then(|| "must contain at least one CERTIFICATE PEM block".into());
    if let Some(fault) = none.or_else(|| blocks.iter().find_map(block_fault)) {
        certificate.invalid_value("<certificate data>", fault);
    }
}

fn block_fault(block: &Pem) -> Option<String> {
    if block.tag() != "CERTIFICATE" {
        Some(format!("only CERTIFICATE PEM blocks are allowed, found {}", quote(block.tag())))
    } else if block.headers().iter().next().is_some() {
        Some("no PEM block headers are permitted".into())
    } else {
        x509::certificate::fault(block.contents()).map(|fault| format!("x509: {fault}"))
    }
}
