//! The steps that concern volumes and claims.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};

use super::{Admission, Operation, Review};
use crate::{kinds::pod_spec::resources::quantity, volumes};

const CLAIMS: &str = "persistentvolumeclaims";

/// A new claim that names no class gets the default one.
pub(super) struct DefaultStorageClass;

#[async_trait]
impl Admission for DefaultStorageClass {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", CLAIMS)
    }

    async fn mutate(&self, claim: &mut Object, review: &Review<'_>) -> Result<()> {
        if volumes::class_of(claim).is_none()
            && let Some(class) = volumes::default_class(review.registry)?
        {
            claim.set("spec.storageClassName", class);
        }
        Ok(())
    }
}

/// What must not go while it is in use gets a finalizer.
pub(super) struct StorageObjectInUseProtection;

#[async_trait]
impl Admission for StorageObjectInUseProtection {
    fn handles(&self, review: &Review<'_>) -> bool {
        protection(review).is_some()
    }

    async fn mutate(&self, object: &mut Object, review: &Review<'_>) -> Result<()> {
        protection(review).into_iter().for_each(|finalizer| object.add_finalizer(finalizer));
        Ok(())
    }
}

fn protection(review: &Review<'_>) -> Option<&'static str> {
    let protected = [
        ("", CLAIMS, volumes::CLAIM_PROTECTION),
        ("", "persistentvolumes", volumes::VOLUME_PROTECTION),
        ("storage.k8s.io", "volumeattributesclasses", volumes::ATTRIBUTES_PROTECTION),
    ];
    protected
        .into_iter()
        .find_map(|(group, resource, finalizer)| review.is(Operation::Create, group, resource).then_some(finalizer))
}

/// A claim grows only if its class allows it. That it must be bound is among the rules of its kind.
pub(super) struct PersistentVolumeClaimResize;

#[async_trait]
impl Admission for PersistentVolumeClaimResize {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Update, "", CLAIMS)
    }

    async fn validate(&self, claim: &Object, review: &Review<'_>) -> Result<()> {
        let size = |claim: &Object| quantity(claim.at("spec.resources.requests.storage"));
        let Some(old) = review.old.filter(|old| size(claim) > size(old)) else { return Ok(()) };
        let class = volumes::class_of(claim).filter(|class| volumes::class_of(old) == Some(class));
        match class.and_then(|class| review.registry.peek("storage.k8s.io/v1", "storageclasses", "", class)) {
            Some(class) if class.object()?.flag("allowVolumeExpansion") => Ok(()),
            _ => Err(review.forbid(
                claim,
                "only dynamically provisioned pvc can be resized and the storageclass that provisions the pvc must support resize",
            )),
        }
    }
}
