//! The subresource through which containers are added to a running Pod, for debugging.

use std::collections::HashMap;

use coracle_schema::{
    Object, Tree,
    catalogue::core_v1::EPHEMERAL_CONTAINER,
    check::{Check, FieldError, Problem},
    equivalence::same_fields,
    go::quote,
    ownership::Reach,
};

use super::{super::finalizers::validate_metadata_update, create, keep_metadata};
use crate::{
    UpdateStrategy,
    kinds::pod_spec::{gates, validation::MIRROR_ANNOTATION},
    kinds::spec_diff,
};

const CONTAINERS: &str = "spec.ephemeralContainers";

pub(super) struct EphemeralContainers;

impl UpdateStrategy for EphemeralContainers {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::ALL)
    }

    fn prepare_update(&self, pod: &mut Object, old: &Object) {
        let containers = pod.remove(CONTAINERS);
        pod.copy_from(old, "spec");
        pod.copy_from(old, "status");
        keep_metadata(pod, old);
        match containers {
            Some(containers) => pod.set(CONTAINERS, containers),
            None => drop(pod.remove(CONTAINERS)),
        }
        gates::drop_disabled(pod.make("spec"));
    }

    fn validate_update(&self, pod: &Check<'_>, old: &Object) {
        if old.meta().annotation(MIRROR_ANNOTATION).is_some() {
            return pod.report(FieldError::new(
                Problem::Forbidden,
                "[]",
                "static pods do not support ephemeral containers",
            ));
        }
        validate_metadata_update(pod, old);
        create::validate_any(pod, Some(old));
        let containers = pod.field(CONTAINERS);
        let by_name: HashMap<_, _> =
            containers.items("").iter().map(|container| (container.text("name"), container)).collect();
        for before in old.items(CONTAINERS) {
            let fault = match by_name.get(before.text("name")) {
                None => "removed\n".into(),
                Some(now) if same_fields(now, before, &EPHEMERAL_CONTAINER, |_| true) => continue,
                Some(now) => format!("changed\n{}", spec_diff::unified(before, now, &EPHEMERAL_CONTAINER)),
            };
            containers.forbidden(format_args!(
                "existing ephemeral containers {} may not be {fault}",
                quote(before.text("name"))
            ));
        }
    }
}
