//! The rules for a Job's status. Most hold only when what they look at changes.

use std::collections::HashSet;

use coracle_schema::{
    Tree,
    catalogue::batch_v1::UNCOUNTED_TERMINATED_PODS,
    check::{Check, Problem},
    conditions,
    tree::is_zero,
};
use serde_json::Value;

use super::{policies, spec::is_indexed};
use crate::kinds::{apps::workload, core::finalizers::validate_metadata_update};

/// Which of the conditions that end a Job are true.
#[derive(Clone, Copy, PartialEq)]
struct Ending {
    complete: bool,
    failed: bool,
    succeeding: bool,
    failing: bool,
}

impl Ending {
    fn of(job: &Value) -> Self {
        let [complete, failed, succeeding, failing] =
            ["Complete", "Failed", "SuccessCriteriaMet", "FailureTarget"].map(|name| conditions::is_true(job, name));
        Self { complete, failed, succeeding, failing }
    }

    fn is_finished(self) -> bool {
        self.complete || self.failed
    }
}

pub(super) fn validate(job: &Check<'_>, old: &Value) {
    validate_metadata_update(job, old);
    let status = job.field("status");
    workload::counts(&status, &["active", "succeeded", "failed", "ready", "terminating"]);
    let mut seen = HashSet::new();
    for list in ["uncountedTerminatedPods.succeeded", "uncountedTerminatedPods.failed"] {
        status
            .field(list)
            .for_each(|uid| _ = uid.must(!is_zero(uid), "must not be empty").optional().unique_in(&mut seen));
    }
    let update = Update { status: &status, spec: job.at("spec"), old, now: Ending::of(job), before: Ending::of(old) };
    update.ending();
    update.indexes();
    update.consistency();
    update.progress(
        conditions::is_true(old, "Suspended") && conditions::find(job, "Suspended").text("status") == "False",
    );
}

struct Update<'a> {
    status: &'a Check<'a>,
    spec: &'a Value,
    old: &'a Value,
    now: Ending,
    before: Ending,
}

impl Update<'_> {
    fn changes(&self, name: &str) -> bool {
        self.status.at(name) != self.old.at("status").at(name)
    }

    /// Whether the Job is finished, and either that or a field is new.
    fn finishes_with(&self, name: &str) -> bool {
        self.now.is_finished() && (!self.before.is_finished() || self.changes(name))
    }

    fn refuse_conditions(&self, is_wrong: bool, detail: &str) {
        let place = self.status.field("conditions").when(is_wrong);
        place.report(place.error(Problem::Invalid, detail));
    }

    fn ending(&self) {
        let Self { status, now, before, .. } = *self;
        let (started, completed) = (status.field("startTime"), status.field("completionTime"));
        let completion_changes = now.complete != before.complete;
        self.refuse_conditions(
            now.complete && now.failed && !(before.complete && before.failed),
            "cannot set Complete=True and Failed=true conditions",
        );
        self.refuse_conditions(
            now.complete && now.failing && !(before.complete && before.failing),
            "cannot set Complete=True and FailureTarget=true conditions",
        );
        if completion_changes || self.changes("completionTime") {
            completed.if_set().must(now.complete, "cannot set completionTime when there is no Complete=True condition");
            completed.when(now.complete).required_because("completionTime is required for Complete jobs");
        }
        if self.changes("startTime") || self.changes("completionTime") {
            completed.if_set().must(completed.text("") >= started.text(""), "must be equal to or after `startTime`");
        }
        self.refuse_conditions(
            now.failed && !now.failing && (!before.failed || self.changes("failedIndexes")),
            "cannot set Failed=True condition without the FailureTarget=true condition",
        );
        self.refuse_conditions(
            now.complete && !now.succeeding && (completion_changes || before.succeeding),
            "cannot set Complete=True condition without the SuccessCriteriaMet=true condition",
        );
        status
            .field("active")
            .when(self.finishes_with("active"))
            .must(status.int("active") <= 0, "active>0 is invalid for finished job");
        let never_runs = self.spec.flag("suspend") && self.spec.at("completions") == 0;
        started
            .when(self.finishes_with("startTime") && !never_runs)
            .required_because("startTime is required for finished job");
        let uncounted = status.field("uncountedTerminatedPods").when(self.finishes_with("uncountedTerminatedPods"));
        workload::invalid_struct(&uncounted.optional(), &UNCOUNTED_TERMINATED_PODS, "must be empty for finished job");
    }

    fn indexes(&self) {
        let [completed, failed] =
            ["completedIndexes", "failedIndexes"].map(|name| self.status.field(name).when(self.changes(name)));
        let (completions, per_index) = (self.spec.int("completions"), self.spec.has("backoffLimitPerIndex"));
        let is_bounded = self.spec.has("completions");
        let done = policies::indexes(&completed.when(is_bounded), "completedIndexes", completions);
        let lost = policies::indexes(&failed.when(is_bounded && per_index), "failedIndexes", completions);
        completed
            .optional()
            .must(is_indexed(self.spec), "cannot set non-empty completedIndexes when non-indexed completion mode");
        failed.if_set().must(per_index, "cannot set non-null failedIndexes when backoffLimitPerIndex is null");
        if let Some(index) = done.shared_with(&lost).first() {
            let detail = format_args!("failedIndexes and completedIndexes overlap at index: {index}");
            self.status.field("failedIndexes").invalid(detail);
        }
    }

    fn consistency(&self) {
        let Self { status, now, .. } = *self;
        let (terminating, ready) = (status.field("terminating"), status.field("ready").if_set());
        terminating
            .when(self.finishes_with("terminating"))
            .must(terminating.int("") <= 0, "terminating>0 is invalid for finished job");
        ready
            .when(self.changes("ready") || self.changes("active"))
            .must(ready.int("") <= status.int("active"), "cannot set more ready pods than active");
        self.refuse_conditions(
            now.succeeding && now.failed,
            "cannot set SuccessCriteriaMet=True and Failed=true conditions",
        );
        self.refuse_conditions(
            now.succeeding && now.failing,
            "cannot set SuccessCriteriaMet=True and FailureTarget=true conditions",
        );
        self.refuse_conditions(
            self.spec.has("successPolicy") && now.complete && !now.succeeding,
            "cannot set Complete=True for Job with SuccessPolicy unless SuccessCriteriaMet=True",
        );
    }

    /// What has happened cannot be taken back.
    fn progress(&self, is_resuming: bool) {
        let Self { status, spec, now, before, .. } = *self;
        let old = self.old.at("status");
        for (name, was, is) in [
            ("Failed", before.failed, now.failed),
            ("Complete", before.complete, now.complete),
            ("FailureTarget", before.failing, now.failing),
        ] {
            self.refuse_conditions(was && !is, &format!("cannot disable the terminal {name}=True condition"));
        }
        let is_elastic = is_indexed(spec) && spec.at("completions") == spec.at("parallelism");
        for (name, may_fall) in [("failed", false), ("succeeded", is_elastic)] {
            if status.int(name) < old.int(name) && !may_fall {
                status.field(name).invalid_value(status.int(name), format_args!("cannot decrease the {name} counter"));
            }
        }
        status.field("completionTime").if_set().when(old.has("completionTime")).immutable(old.at("completionTime"));
        if old.has("startTime") && self.changes("startTime") && !is_resuming && !spec.flag("suspend") {
            status.field("startTime").missing("startTime cannot be removed for unsuspended job");
        }
        self.refuse_conditions(
            before.succeeding && !now.succeeding,
            "cannot disable the SuccessCriteriaMet=True condition",
        );
    }
}
