//! The `status` subresource, through which a node reports on a Pod.

use std::collections::{HashMap, HashSet, VecDeque};

use coracle_schema::{
    Object, Tree,
    catalogue::core_v1::POD_IP,
    check::{Check, Problem, check},
    go_form, ip, names,
    ownership::Reach,
};
use serde_json::Value;

use super::{super::finalizers::validate_metadata_update, update};
use crate::{
    UpdateStrategy,
    kinds::pod_spec::{is_sidecar, is_windows},
};

pub(super) const CONTAINER_STATUS_LISTS: [&str; 3] =
    ["containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses"];

/// What a write to the status leaves as it was.
const KEPT: &[&str] = &["spec", "metadata.deletionTimestamp", "metadata.ownerReferences"];

pub(super) struct Status;

impl UpdateStrategy for Status {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::all_but(KEPT))
    }

    fn prepare_update(&self, pod: &mut Object, old: &Object) {
        for path in KEPT {
            pod.copy_from(old, path);
        }
        let (status, old) = (pod.make("status"), old.at("status"));
        keep_unless_given(status, old, "qosClass");
        keep_observed_generations(status, old);

        // The feature gates of these fields are off by default.
        status.remove("extendedResourceClaimStatus");
        for list in CONTAINER_STATUS_LISTS {
            status.items_mut(list).iter_mut().for_each(|container| _ = container.remove("allocatedResourcesStatus"));
        }
    }

    fn validate_update(&self, pod: &Check<'_>, old: &Object) {
        let (status, spec, old_status) = (pod.field("status"), pod.at("spec"), old.at("status"));
        validate_metadata_update(pod, old);
        update::annotations(pod, old);
        status.field("conditions").for_each(|condition| {
            observed_generation(condition);
            condition.field("type").named("Type").format(names::qualified_name);
        });
        status.field("nominatedNodeName").optional().format(names::dns_subdomain);
        observed_generation(&status);
        status.field("qosClass").immutable(old_status.at("qosClass"));
        ended_containers_stay_ended(&status, old_status, spec);
        claim_statuses(&status.field("resourceClaimStatuses"), spec);
        addresses(&status.field("podIPs"));
        if let Some(first) = status.field("hostIPs").each().next() {
            let ip = first.field("ip");
            ip.must(ip.text("") == status.text("hostIP"), "must be equal to `hostIP`");
        }
        addresses(&status.field("hostIPs"));
        for list in CONTAINER_STATUS_LISTS {
            status
                .field(list)
                .for_each(|container| _ = container.field("user.linux").if_present(|user| linux_user(user, spec)));
        }
    }

    fn update_warnings(&self, pod: &Object, _: &Object) -> Vec<String> {
        let mut warnings = Vec::new();
        check(pod, |pod| {
            for list in ["status.podIPs", "status.hostIPs"] {
                pod.field(list)
                    .for_each(|address| warnings.extend(ip::address_warning(address.field("ip"), address.text("ip"))));
            }
        });
        warnings
    }
}

fn keep_unless_given(owner: &mut Value, old: &Value, field: &str) {
    if !owner.has(field) {
        owner.copy_from(old, field);
    }
}

/// Older clients drop these fields. Conditions of one type are paired in their order.
fn keep_observed_generations(status: &mut Value, old: &Value) {
    keep_unless_given(status, old, "observedGeneration");
    let mut by_type = HashMap::<_, VecDeque<_>>::new();
    for condition in old.items("conditions") {
        by_type.entry(condition.text("type")).or_default().push_back(condition);
    }
    for condition in status.items_mut("conditions") {
        if let Some(old) = by_type.get_mut(condition.text("type")).and_then(VecDeque::pop_front) {
            keep_unless_given(condition, old, "observedGeneration");
        }
    }
}

fn observed_generation(owner: &Check<'_>) {
    owner.field("observedGeneration").must(owner.int("observedGeneration") >= 0, "must be a non-negative integer");
}

fn ended_containers_stay_ended(status: &Check<'_>, old: &Value, spec: &Value) {
    let restarts = |container: &Value| match spec.text("restartPolicy") {
        "OnFailure" => container.int("state.terminated.exitCode") != 0,
        policy => policy == "Always",
    };
    let sidecars = names_in(spec.items("initContainers").iter().filter(|container| is_sidecar(container)));
    let restarts_as_init = |container: &Value| restarts(container) || sidecars.contains(container.text("name"));
    stay_ended(status, old, "containerStatuses", restarts);
    stay_ended(status, old, "initContainerStatuses", restarts_as_init);
    stay_ended(status, old, "ephemeralContainerStatuses", |_| false);
}

fn stay_ended(status: &Check<'_>, old: &Value, list: &str, may_restart: impl Fn(&Value) -> bool) {
    let has_ended = |container: &Value| container.has("state.terminated");
    let mut alive = None;
    for (index, before) in old.items(list).iter().enumerate().filter(|(_, old)| has_ended(old) && !may_restart(old)) {
        let alive = alive.get_or_insert_with(|| names_in(status.items(list).iter().filter(|now| !has_ended(now))));
        if alive.contains(before.text("name")) {
            status.field(list).index(index).field("state").forbidden("may not be transitioned to non-terminated state");
        }
    }
}

fn names_in<'a>(items: impl IntoIterator<Item = &'a Value>) -> HashSet<&'a str> {
    items.into_iter().map(|item| item.text("name")).collect()
}

fn claim_statuses(statuses: &Check<'_>, spec: &Value) {
    let (claims, mut seen) = (names_in(spec.items("resourceClaims")), HashSet::new());
    statuses.for_each(|status| {
        status
            .field("name")
            .must(claims.contains(status.text("name")), "must match the name of an entry in `spec.resourceClaims`")
            .unique_in(&mut seen);
        status.field("resourceClaimName").named("name").if_set().format(names::dns_subdomain);
    });
}

fn addresses(list: &Check<'_>) {
    list.for_each(|address| _ = address.format_of(address.text("ip"), ip::address));
    let count = list.items("").len();
    if count < 2 {
        return;
    }
    let is_v4 = |address: &Value| ip::parse_address(address.text("ip")).map(|ip| ip.is_ipv4());
    if let Some((index, malformed)) = list.items("").iter().enumerate().find(|(_, address)| is_v4(address).is_none()) {
        let why =
            format_args!("failed to check for dual stack with error:invalid IP[{index}]: {}", malformed.text("ip"));
        list.report(list.error(Problem::Internal, why));
    }
    let has_family = |v4| list.items("").iter().any(|address| is_v4(address) == Some(v4));
    if count > 2 || !has_family(true) || !has_family(false) {
        list.invalid_shown_as(go_form::shown(list, &POD_IP), "may specify no more than one IP for each IP family");
    }
}

fn linux_user(user: &Check<'_>, spec: &Value) {
    if is_windows(spec) {
        return user.forbidden("cannot be set for a windows pod");
    }
    let id = |id: &Check<'_>| _ = id.in_range(0..=i32::MAX.into());
    id(&user.field("uid"));
    id(&user.field("gid"));
    user.field("supplementalGroups").for_each(id);
}
