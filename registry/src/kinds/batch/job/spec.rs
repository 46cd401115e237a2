//! A Job's spec, which a CronJob holds too.

use coracle_schema::{Tree, catalogue::batch_v1::SUCCESS_POLICY, check::Check};
use serde_json::Value;

use super::policies;
use crate::kinds::{
    apps::workload,
    pod_spec::{defaults, warnings},
};

/// The most that an indexed Job may run at once, or let fail.
const MAX_INDEXES: i64 = 100_000;
/// The same, for a Job with more completions than that and a limit for each index.
const MAX_INDEXES_OF_HUGE_JOB: i64 = 10_000;
const NEEDS_INDEXES: &str = "requires indexed completion mode";

pub fn is_indexed(spec: &Value) -> bool {
    spec.text("completionMode") == "Indexed"
}

/// The defaults of a Job's own spec.
pub fn defaults(spec: &mut Value) {
    let table: [(_, Value); 6] = [
        ("parallelism", 1.into()),
        ("backoffLimit", if spec.has("backoffLimitPerIndex") { i32::MAX } else { 6 }.into()),
        ("completionMode", "NonIndexed".into()),
        ("suspend", false.into()),
        ("podReplacementPolicy", if spec.has("podFailurePolicy") { "Failed" } else { "TerminatingOrFailed" }.into()),
        ("manualSelector", false.into()),
    ];
    if !spec.has("parallelism") {
        spec.set_default("completions", 1);
    }
    for (name, default) in table {
        if !spec.has(name) {
            spec.set(name, default);
        }
    }
    nested_defaults(spec);
}

/// The defaults that a CronJob's template gets too.
pub fn nested_defaults(spec: &mut Value) {
    defaults::template(spec.make("template"));
    for rule in spec.items_mut("podFailurePolicy.rules") {
        rule.items_mut("onPodConditions").iter_mut().for_each(|pattern| pattern.set_default("status", "True"));
    }
}

/// The warnings about the spec at a path.
pub fn warnings(object: &Value, path: &str) -> Vec<String> {
    let spec = object.at(path);
    let is_huge =
        is_indexed(spec) && spec.int("completions") > MAX_INDEXES && spec.int("parallelism") > MAX_INDEXES_OF_HUGE_JOB;
    let size = is_huge.then(|| {
        format!(
            "{path}: In Indexed Jobs with a number of completions higher than 10^5 and a parallelism higher than 10^4, \
             Kubernetes might not be able to track completedIndexes when a big number of indexes fail"
        )
    });
    size.into_iter().chain(warnings::template(object, &format!("{path}.template"))).collect()
}

/// Checks all but the selector.
pub fn validate(spec: &Check<'_>, old: Option<&Value>) {
    workload::counts(spec, &["parallelism", "completions", "activeDeadlineSeconds", "backoffLimit"]);
    workload::counts(spec, &["ttlSecondsAfterFinished", "backoffLimitPerIndex", "maxFailedIndexes"]);
    if spec.has("maxFailedIndexes") && !spec.has("backoffLimitPerIndex") {
        spec.field("backoffLimitPerIndex").missing("when maxFailedIndexes is specified");
    }
    spec.field("managedBy").if_present(|name| _ = name.required().domain_prefixed_path()).max_bytes(63);
    match spec.at("completionMode").as_str() {
        Some("Indexed") => index_limits(spec),
        Some("NonIndexed") | None => {
            spec.field("backoffLimitPerIndex").if_set().invalid(NEEDS_INDEXES);
            spec.field("maxFailedIndexes").if_set().invalid(NEEDS_INDEXES);
        }
        Some(_) => spec.field("completionMode").unsupported(&["NonIndexed", "Indexed"]),
    }
    policies::failure(spec);
    match spec.present("successPolicy") {
        Some(policy) if is_indexed(spec) => policies::success(&policy, spec.int("completions")),
        Some(policy) => workload::invalid_struct(&policy, &SUCCESS_POLICY, NEEDS_INDEXES),
        None => {}
    }
    let replacements: &[_] =
        if spec.has("podFailurePolicy") { &["Failed"] } else { &["Failed", "TerminatingOrFailed"] };
    spec.field("podReplacementPolicy").if_set().one_of(replacements);
    workload::template(spec, old);
    let restart = spec.field("template.spec.restartPolicy");
    match restart.text("") {
        "Always" => restart.missing(r#"valid values: "OnFailure", "Never""#),
        "OnFailure" if spec.has("podFailurePolicy") => {
            restart.invalid(r#"only "Never" is supported when podFailurePolicy is specified"#)
        }
        _ => _ = restart.one_of(&["OnFailure", "Never"]),
    }
}

fn index_limits(spec: &Check<'_>) {
    let (parallelism, failures) = (spec.field("parallelism"), spec.field("maxFailedIndexes"));
    let at_most = |place: Check<'_>, limit: i64, when: &str| {
        place.must(place.int("") <= limit, format_args!("must be less than or equal to {limit}{when}"));
    };
    spec.field("completions").when(!spec.has("completions")).missing("when completion mode is Indexed");
    at_most(parallelism, MAX_INDEXES, " when completion mode is Indexed");
    let fits = !spec.has("completions") || failures.int("") <= spec.int("completions");
    failures.if_set().must(fits, "must be less than or equal to completions");
    at_most(failures, MAX_INDEXES, "");
    if spec.int("completions") > MAX_INDEXES && spec.has("backoffLimitPerIndex") {
        failures
            .when(failures.is_null())
            .missing(format_args!("must be specified when completions is above {MAX_INDEXES}"));
        let when = format!(" when completions are above {MAX_INDEXES} and used with backoff limit per index");
        at_most(parallelism, MAX_INDEXES_OF_HUGE_JOB, &when);
        at_most(failures, MAX_INDEXES_OF_HUGE_JOB, &when);
    }
}
