//! Who may approve and sign for a signer, and what no one may ask for.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree, go::quote};

use super::{Admission, Operation, Review};
use crate::{Access, AccessTarget, MASTERS, x509::CertificateRequest};

const GROUP: &str = "certificates.k8s.io";
const CLIENT_SIGNER: &str = "kubernetes.io/kube-apiserver-client";

pub(super) struct CertificateApproval;

#[async_trait]
impl Admission for CertificateApproval {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Update, GROUP, "certificatesigningrequests/approval")
    }

    async fn validate(&self, request: &Object, review: &Review<'_>) -> Result<()> {
        require_right("approve", request, review)
    }
}

pub(super) struct CertificateSigning;

#[async_trait]
impl Admission for CertificateSigning {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Update, GROUP, "certificatesigningrequests/status")
    }

    async fn validate(&self, request: &Object, review: &Review<'_>) -> Result<()> {
        let is_unchanged = |old: &Object| {
            old.text("status.certificate") == request.text("status.certificate")
                && old.items("status.conditions") == request.items("status.conditions")
        };
        if review.old.is_some_and(is_unchanged) { Ok(()) } else { require_right("sign", request, review) }
    }
}

pub(super) struct CertificateSubjectRestriction;

#[async_trait]
impl Admission for CertificateSubjectRestriction {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, GROUP, "certificatesigningrequests")
    }

    async fn validate(&self, request: &Object, review: &Review<'_>) -> Result<()> {
        let is_for_master =
            |asked: CertificateRequest| asked.subject.organizations.iter().any(|group| group == MASTERS);
        if request.text("spec.signerName") == CLIENT_SIGNER
            && CertificateRequest::parse(request.text("spec.request")).is_ok_and(is_for_master)
        {
            let why = format_args!("use of {CLIENT_SIGNER} signer with {MASTERS} group is not allowed");
            return Err(review.forbid(request, why));
        }
        Ok(())
    }
}

/// The right is over one signer, or over all of its domain.
fn require_right(verb: &str, request: &Object, review: &Review<'_>) -> Result<()> {
    let signer = request.text("spec.signerName");
    for name in [signer, &format!("{}/*", signer.split('/').next().unwrap_or_default())] {
        let target = AccessTarget::Resource { group: GROUP, endpoint: "signers", namespace: "", name };
        if review.registry.decide(&review.request.user, Access { verb, target })?.allowed {
            return Ok(());
        }
    }
    Err(review.forbid(request, format_args!("user not permitted to {verb} requests with signerName {}", quote(signer))))
}
