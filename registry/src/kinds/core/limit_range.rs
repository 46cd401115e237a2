//! LimitRange: the bounds and the defaults for what a namespace's Pods and claims ask for.

use std::collections::{BTreeSet, HashSet};

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check, names, quantity::Quantity};

use super::finalizers::validate_metadata;
use crate::{
    Context, Habits, Resource, Strategy, UpdateStrategy,
    kinds::pod_spec::{
        resources::{self, quantity},
        validation::resources::{any_name, container_name, may_overcommit},
    },
};

const RATIO: &str = "maxLimitRequestRatio";
const LISTS: [&str; 5] = ["max", "min", "default", "defaultRequest", RATIO];

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "LimitRange", &core_v1::LIMIT_RANGE);
    Resource {
        short_names: vec!["limits".into()],
        habits: Habits { update_creates: true, ..Habits::default() },
        ..Resource::new(kind, "limitranges", Scope::Namespaced, LimitRange)
    }
}

struct LimitRange;

impl Strategy for LimitRange {
    fn apply_defaults(&self, range: &mut Object) {
        for limit in range.items_mut("spec.limits") {
            LISTS.iter().for_each(|list| resources::round(limit, list));
            if limit.text("type") == "Container" {
                for (list, source) in [("default", "max"), ("defaultRequest", "default"), ("defaultRequest", "min")] {
                    let source = limit.at(source).clone();
                    resources::fill(limit, list, &source);
                }
            }
        }
    }

    /// The real server names a range that has no name after a random uid.
    fn stamp_create(&self, range: &mut Object, context: Context<'_>) {
        if range.meta().name().is_empty() {
            range.set("metadata.name", context.registry.random().uid());
        }
    }

    fn validate_create(&self, range: &Check<'_>) {
        validate_metadata(range, Scope::Namespaced, names::dns_subdomain);
        let mut types = HashSet::new();
        range.field("spec.limits").for_each(|limit| {
            limit_type(&limit.field("type"), &mut types);
            lists(limit);
            let resources: BTreeSet<_> =
                LISTS.iter().flat_map(|list| limit.entries(list)).map(|(name, _)| name).collect();
            resources.into_iter().for_each(|resource| bounds_agree(limit, resource));
        });
    }
}

impl UpdateStrategy for LimitRange {
    fn validate_update(&self, range: &Check<'_>, _old: &Object) {
        self.validate_create(range);
    }
}

fn limit_type(place: &Check<'_>, seen: &mut HashSet<String>) {
    let name = place.text("");
    if place.passes(|place| _ = place.format(names::qualified_name)) {
        let is_known = name.contains('/') || ["Container", "PersistentVolumeClaim", "Pod"].contains(&name);
        place.must(is_known, "must be a standard limit type or fully qualified");
    }
    place.unique_in(seen);
}

fn lists(limit: &Check<'_>) {
    let limit_type = limit.text("type");
    let name_rules = if matches!(limit_type, "Container" | "Pod") { container_name } else { any_name };
    for list in LISTS {
        if list == RATIO
            && limit_type == "PersistentVolumeClaim"
            && !limit.has("min.storage")
            && !limit.has("max.storage")
        {
            limit
                .field("limits")
                .missing("either minimum or maximum storage value is required, but neither was provided");
        }
        if limit_type == "Pod" && list.starts_with("default") {
            limit.field(list).unset("may not be specified when `type` is 'Pod'");
        } else {
            limit.field(list).each_entry().for_each(|(name, amount)| name_rules(name, &amount));
        }
    }
}

fn bounds_agree(limit: &Check<'_>, resource: &str) {
    let counts = |list: &str| limit.text("type") != "Pod" || !list.starts_with("default");
    let [max, min, default, request, ratio] =
        LISTS.map(|list| limit.at(list).get(resource).filter(|_| counts(list)).map(quantity));
    let fault = |list, shown: Quantity, detail: String| {
        limit.field(list).key(resource).invalid_value(shown.to_string(), detail)
    };
    for (list, shown, (low_name, low), (high_name, high)) in [
        ("min", min, ("min", min), ("max", max)),
        ("defaultRequest", request, ("min", min), ("default request", request)),
        ("defaultRequest", request, ("default request", request), ("max", max)),
        ("defaultRequest", request, ("default request", request), ("default limit", default)),
        ("default", min, ("min", min), ("default", default)),
        ("default", max, ("default", default), ("max", max)),
    ] {
        if let (Some(shown), Some(low), Some(high)) = (shown, low, high)
            && low > high
        {
            fault(list, shown, format!("{low_name} value {low} is greater than {high_name} value {high}"));
        }
    }
    if let Some(ratio) = ratio {
        if ratio < Quantity::from_value(1) {
            fault(RATIO, ratio, format!("ratio {ratio} is less than 1"));
        }
        let widest = max.zip(min).map(|(max, min)| resources::ratio(max, min));
        if let Some(widest) = widest.filter(|widest| resources::ratio(ratio, Quantity::from_value(1)) > *widest) {
            fault(RATIO, ratio, format!("ratio {ratio} is greater than max/min = {widest:.6}"));
        }
    }
    if let Some((default, request)) = default.zip(request).filter(|(a, b)| a != b && !may_overcommit(resource)) {
        let detail = format!("default value {default} must equal to defaultRequest value {request} in {resource}");
        fault("defaultRequest", request, detail);
    }
}
