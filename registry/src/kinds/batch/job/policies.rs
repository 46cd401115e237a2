//! The rules for a Job's failure policy and its success policy.

use std::collections::HashSet;

use coracle_schema::{
    Tree,
    check::{Check, Problem},
    indexes::Indexes,
    names,
};

use crate::kinds::pod_spec::LASTING_CONTAINER_LISTS;

const MAX_RULES: usize = 20;
const MAX_EXIT_CODES: usize = 255;
const MAX_INDEXES_BYTES: usize = 64 * 1024;

pub(super) fn failure(spec: &Check<'_>) {
    let containers = LASTING_CONTAINER_LISTS.iter().flat_map(|list| spec.at("template.spec").items(list));
    let containers: HashSet<_> = containers.map(|container| container.text("name")).collect();
    spec.field("podFailurePolicy.rules").max_items(MAX_RULES).for_each(|rule| {
        let action = rule.field("action");
        choice(&action, &["Count", "FailIndex", "FailJob", "Ignore"]);
        action.must(
            action.text("") != "FailIndex" || spec.has("backoffLimitPerIndex"),
            "requires the backoffLimitPerIndex to be set",
        );
        rule.field("onExitCodes").if_present(|codes| exit_codes(codes, &containers));
        rule.field("onPodConditions").max_items(MAX_RULES).for_each(|pattern| {
            pattern.field("type").format(names::qualified_name);
            choice(&pattern.field("status"), &["False", "True", "Unknown"]);
        });
        let fault = match (rule.has("onExitCodes"), rule.has("onPodConditions")) {
            (true, true) => "specifying both OnExitCodes and OnPodConditions is not supported",
            (false, false) => "specifying one of OnExitCodes and OnPodConditions is required",
            _ => return,
        };
        rule.report(rule.error(Problem::Invalid, fault));
    });
}

fn choice(place: &Check<'_>, allowed: &[&str]) {
    place.required_because(format_args!("valid values: [\"{}\"]", allowed.join("\" \""))).one_of(allowed);
}

fn exit_codes(codes: &Check<'_>, containers: &HashSet<&str>) {
    choice(&codes.field("operator"), &["In", "NotIn"]);
    codes.field("containerName").if_set().must(
        containers.contains(codes.text("containerName")),
        "must be one of the container or initContainer names in the pod template",
    );
    let (values, mut seen) = (codes.field("values"), HashSet::new());
    values.must(!values.items("").is_empty(), "at least one value is required").max_items(MAX_EXIT_CODES);
    values.for_each(|value| {
        value.must(value.int("") != 0 || codes.text("operator") != "In", "must not be 0 for the In operator");
        value.when(!seen.insert(value.int(""))).duplicate(value.int(""));
    });
    values.must(values.items("").is_sorted_by_key(|value| value.int("")), "must be ordered");
}

pub(super) fn success(policy: &Check<'_>, completions: i64) {
    let rules = policy.field("rules");
    rules.required_because("at least one rules must be specified when the successPolicy is specified");
    rules.max_items(MAX_RULES).for_each(|rule| {
        rule.required_because("at least one of succeededCount or succeededIndexes must be specified");
        let listed =
            indexes(&rule.field("succeededIndexes").max_bytes(MAX_INDEXES_BYTES), "succeededIndexes", completions);
        let count = rule.field("succeededCount").if_set().non_negative();
        let at_most = |limit: i64, what: &str| {
            count.must(
                count.int("") <= limit,
                format_args!("must be less than or equal to {limit} (the number of {what})"),
            )
        };
        at_most(completions, "specified completions");
        if rule.has("succeededIndexes") {
            at_most(listed.count(), "indexes in the specified succeededIndexes field");
        }
    });
}

/// Checks a list such as `1,3-5`. A malformed one counts as empty.
pub(super) fn indexes(place: &Check<'_>, name: &str, completions: i64) -> Indexes {
    let parsed = Indexes::parse(place.text(""), completions);
    parsed.inspect_err(|fault| place.invalid(format_args!("error parsing {name}: {fault}"))).unwrap_or_default()
}
