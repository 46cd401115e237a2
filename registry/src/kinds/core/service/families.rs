//! Makes `clusterIP`, `clusterIPs`, `ipFamilies` and `ipFamilyPolicy` agree, on a cluster that has only IPv4.
//!
//! A stored Service therefore has at most one address, and two families only if it is headless.

use std::collections::HashSet;

use coracle_schema::{
    Tree,
    check::{Check, FieldError, check},
    ip,
};
use serde_json::{Value, json};

use super::spec::{NO_ADDRESS, Spec};

const SINGLE_STACK: &str = "SingleStack";
const PREFER_DUAL_STACK: &str = "PreferDualStack";
const REQUIRE_DUAL_STACK: &str = "RequireDualStack";

type Outcome = Result<(), Vec<FieldError>>;

/// Carries `clusterIP` over to `clusterIPs`, for a client that knows only the first.
pub(super) fn follow_cluster_ip(spec: &mut Value, old: Option<Spec<'_>>) {
    let old = old.unwrap_or(Spec(&Value::Null));
    match (old.same(Spec(spec), "clusterIP"), old.same(Spec(spec), "clusterIPs")) {
        (true, false) if !spec.has("clusterIPs") => spec.copy_from(old.0, "clusterIPs"),
        (false, true) if spec.has("clusterIP") => spec.set("clusterIPs", json!([spec.at("clusterIP")])),
        (false, true) => drop(spec.remove("clusterIPs")),
        _ => {}
    }
}

/// Fills in the policy and the families. Faults come in three rounds, and the first round with any ends it.
pub(super) fn settle(service: &mut Value, old: Option<Spec<'_>>) -> Outcome {
    let spec = service.make("spec");
    if !Spec(spec).has_cluster_ip() || old.is_some_and(|old| still_prefers_dual_stack(Spec(spec), old)) {
        return Ok(());
    }
    // Such a Service's endpoints are written by hand, so they may be of any family.
    let is_manual = spec.text("clusterIP") == NO_ADDRESS && !spec.has("selector");
    if !spec.has("ipFamilyPolicy") {
        let kept = old.and_then(|old| old.0.at("ipFamilyPolicy").as_str());
        spec.set("ipFamilyPolicy", kept.unwrap_or(if is_manual { REQUIRE_DUAL_STACK } else { SINGLE_STACK }));
    }
    round(service, well_formed)?;

    let is_single = service.text("spec.ipFamilyPolicy") == SINGLE_STACK;
    if is_single
        && old.is_some_and(|old| old.same(Spec::of(service), "ipFamilies"))
        && let Some(Value::Array(families)) = service.at_mut("spec.ipFamilies")
    {
        families.truncate(1);
    }
    round(service, |spec| fits_policy(spec, old))?;

    service.set_default("spec.ipFamilies", ["IPv4"]);
    if !is_manual {
        return round(service, fits_cluster);
    }
    if !is_single && let [only] = service.items("spec.ipFamilies") {
        service.push("spec.ipFamilies", if only == "IPv4" { "IPv6" } else { "IPv4" });
    }
    Ok(())
}

fn still_prefers_dual_stack(spec: Spec<'_>, old: Spec<'_>) -> bool {
    spec.0.text("ipFamilyPolicy") == PREFER_DUAL_STACK
        && ["type", "ipFamilyPolicy", "clusterIPs", "ipFamilies"].iter().all(|field| spec.same(old, field))
}

fn round(service: &Value, rules: impl FnOnce(&Check<'_>)) -> Outcome {
    let errors = check(service, |service| rules(&service.field("spec")));
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

fn family_of(address: &Value) -> Option<&'static str> {
    ip::parse_address(address.text("")).map(|address| if address.is_ipv4() { "IPv4" } else { "IPv6" })
}

fn well_formed(spec: &Check<'_>) {
    let (addresses, listed) = (spec.field("clusterIPs"), spec.items("clusterIPs"));
    match (spec.at("clusterIP"), listed.first()) {
        (Value::Null, first) => addresses.must(first.is_none(), "must be empty when `clusterIP` is not specified"),
        (single, first) => addresses.required().must(first == Some(single), "first value must match `clusterIP`"),
    };
    let mut seen = HashSet::new();
    spec.field("ipFamilies").for_each(|family| _ = family.one_of(&["IPv4", "IPv6"]).unique_in(&mut seen));
    spec.field("ipFamilyPolicy").one_of(&[PREFER_DUAL_STACK, REQUIRE_DUAL_STACK, SINGLE_STACK]);
    for (index, address) in addresses.each().enumerate() {
        match (index, address.text("")) {
            (0, NO_ADDRESS) => addresses.must(listed.len() == 1, "'None' must be the first and only value"),
            _ => address.format(ip::address),
        };
    }
    addresses.must(listed.len() <= 2, "may only hold up to 2 values");

    let Some(actual) = listed.iter().map(family_of).collect::<Option<Vec<_>>>() else { return };
    let has_both = actual.contains(&"IPv4") && actual.contains(&"IPv6");
    addresses.must(actual.len() <= 1 || has_both, "may specify no more than one IP for each IP family");
    for (index, (actual, wanted)) in actual.into_iter().zip(spec.texts("ipFamilies")).enumerate() {
        addresses
            .index(index)
            .when(matches!(wanted, "IPv4" | "IPv6"))
            .must(actual == wanted, format_args!("expected an {wanted} value as indicated by `ipFamilies[{index}]`"));
    }
}

fn fits_policy(spec: &Check<'_>, old: Option<Spec<'_>>) {
    let (policy, addresses, families) =
        (spec.field("ipFamilyPolicy"), spec.field("clusterIPs"), spec.items("ipFamilies"));
    if policy.text("") == SINGLE_STACK {
        let dual = "must be 'RequireDualStack' or 'PreferDualStack' when multiple";
        policy.must(addresses.items("").len() < 2, format_args!("{dual} cluster IPs are specified"));
        policy.must(families.len() < 2, format_args!("{dual} IP families are specified"));
    } else if let Some(old) = old {
        let releases_one = !families.is_empty() && families.len() < old.0.items("ipFamilies").len();
        policy.must(!releases_one, "must be 'SingleStack' to release the secondary IP family");
    }
    for address in addresses.each().skip(families.len()).filter(|address| family_of(address) == Some("IPv6")) {
        address.holding(&addresses).invalid("IPv6 is not configured on this cluster");
    }
}

fn fits_cluster(spec: &Check<'_>) {
    let policy = spec.field("ipFamilyPolicy");
    policy.must(policy.text("") != REQUIRE_DUAL_STACK, "this cluster is not configured for dual-stack services");
    spec.field("ipFamilies")
        .for_each(|family| _ = family.must(family.text("") == "IPv4", "not configured on this cluster"));
}
