//! The subresource through which a Pod's containers get more or less CPU and memory.

use coracle_schema::{
    Object, Tree,
    catalogue::core_v1::CONTAINER,
    check::{Check, FieldError, Problem},
    equivalence::same_fields,
    ownership::Reach,
};
use serde_json::Value;

use super::{super::finalizers::validate_metadata_update, create, keep_metadata};
use crate::{
    UpdateStrategy,
    kinds::pod_spec::{LASTING_CONTAINER_LISTS, is_sidecar, is_windows, validation::MIRROR_ANNOTATION},
};

const AMOUNTS: [&str; 2] = ["requests", "limits"];

pub(super) struct Resize;

impl UpdateStrategy for Resize {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::ALL)
    }

    fn prepare_update(&self, pod: &mut Object, old: &Object) {
        // With more or fewer containers, the real server checks the whole Pod as it was sent, and refuses it.
        let count = |pod: &Value, list: &str| pod.at("spec").items(list).len();
        if LASTING_CONTAINER_LISTS.iter().any(|list| count(pod, list) != count(old, list)) {
            return;
        }
        let asked = std::mem::replace(pod.make("spec"), old.at("spec").clone());
        pod.copy_from(old, "status");
        keep_metadata(pod, old);
        let spec = pod.make("spec");
        for list in LASTING_CONTAINER_LISTS {
            let names = |spec: &Value| {
                spec.items(list).iter().map(|container| container.text("name").to_owned()).collect::<Vec<_>>()
            };
            if names(spec) != names(&asked) {
                // Validation refuses this.
                spec.copy_from(&asked, list);
            }
            for (container, asked) in spec.items_mut(list).iter_mut().zip(asked.items(list)) {
                container.copy_from(asked, "resources");
                container.copy_from(asked, "resizePolicy");
            }
        }
    }

    fn validate_update(&self, pod: &Check<'_>, old: &Object) {
        if let Some(which) = never_resized(old) {
            return pod.report(FieldError::new(Problem::Forbidden, "[]", format_args!("{which} cannot be resized")));
        }
        validate_metadata_update(pod, old);
        create::validate_any(pod, Some(old));
        let (spec, old_spec, class) = (pod.field("spec"), old.at("spec"), old.at("status.qosClass"));
        spec.holding(class).must(
            class == crate::kinds::pod_spec::resources::qos_class(&spec),
            "Pod QOS Class may not change as a result of resizing",
        );
        let running = old.items("status.containerStatuses").iter().find(|status| status.has("state.running"));
        if running.is_some_and(|status| !status.has("resources")) {
            spec.forbidden("Pod running on node without support for resize");
        }
        if spec.passes(|spec| LASTING_CONTAINER_LISTS.iter().for_each(|list| same_order(spec, old_spec, list))) {
            only_compute_changes(&spec, old_spec);
        }
    }
}

fn never_resized(pod: &Object) -> Option<&'static str> {
    let obstacles = [
        (AMOUNTS.iter().any(|list| pod.at("spec.resources").has(list)), "pods with pod-level resources"),
        (pod.meta().annotation(MIRROR_ANNOTATION).is_some(), "static pods"),
        (is_windows(pod.at("spec")), "windows pods"),
    ];
    obstacles.into_iter().find_map(|(applies, which)| applies.then_some(which))
}

fn same_order(spec: &Check<'_>, old_spec: &Value, list: &str) {
    let (containers, old) = (spec.field(list), old_spec.items(list));
    if containers.items("").len() != old.len() {
        return containers.forbidden(format_args!("{list} may not be added or removed on resize"));
    }
    for (container, _) in containers.each().zip(old).filter(|(container, old)| container.at("name") != old.at("name")) {
        container.field("name").forbidden(format_args!("{list} may not be renamed or reordered on resize"));
    }
}

fn only_compute_changes(spec: &Check<'_>, old_spec: &Value) {
    for list in ["initContainers", "containers"] {
        for (container, old) in spec.field(list).each().zip(old_spec.items(list)) {
            let resources = container.field("resources").when(list == "containers" || is_sidecar(old));
            for amounts in AMOUNTS {
                if old.at("resources").entries(amounts).any(|(name, _)| resources.at(amounts).get(name).is_none()) {
                    resources.field(amounts).forbidden(format_args!("resource {amounts} cannot be removed"));
                }
            }
        }
    }
    for list in LASTING_CONTAINER_LISTS {
        for (container, old) in spec.items(list).iter().zip(old_spec.items(list)) {
            if list == "initContainers" && !is_sidecar(old) {
                spec.when(!same_fields(container, old, &CONTAINER, |_| true))
                    .forbidden("resources for non-sidecar init containers are immutable");
            } else if !changes_only_compute(container, old) {
                let whose = if list == "containers" { "" } else { " for sidecar containers" };
                spec.forbidden(format_args!("only cpu and memory resources{whose} are mutable"));
            }
        }
    }
}

/// The real server compares the old container with one that has no claims, and no list of amounts that it lacked.
fn changes_only_compute(container: &Value, old: &Value) -> bool {
    let mut container = container.clone();
    let resources = container.make("resources");
    resources.remove("claims");
    for amounts in AMOUNTS {
        match old.at("resources").get(amounts) {
            Some(old) => ["cpu", "memory"].iter().for_each(|name| resources.make(amounts).copy_from(old, name)),
            None => drop(resources.remove(amounts)),
        }
    }
    same_fields(&container, old, &CONTAINER, |_| true)
}
