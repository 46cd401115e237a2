//! CronJobs.

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{batch_v1::CRON_JOB, meta_v1::LABEL_SELECTOR},
    check::{Check, Problem},
    cron::{Schedule, Zone},
    names,
};
use serde_json::Value;

use super::job::spec as job_spec;
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::apps::{columns, workload},
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
    kinds::pod_spec::warnings,
};

const JOB_SPEC: &str = "spec.jobTemplate.spec";
const TEMPLATE: &str = "spec.jobTemplate.spec.template";
/// A Job's name has eleven more characters, and must fit in a label.
const MAX_NAME: usize = 52;

/// The `cronjobs` resource.
pub fn resource() -> Resource {
    let columns = [
        Column::name(),
        Column::text("Schedule", "spec.schedule", ""),
        Column::text("Timezone", "spec.timeZone", "<none>"),
        Column::new("Suspend", "boolean", |row| if row.object.flag("spec.suspend") { "True" } else { "False" }),
        Column::new("Active", "integer", |row| row.object.items("status.active").len()),
        Column::new("Last Schedule", "string", |row| match row.object.text("status.lastScheduleTime") {
            "" => "<none>".into(),
            time => row.since(time),
        }),
        Column::age(),
    ];
    Resource {
        short_names: vec!["cj".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        table: Table::new(columns.into_iter().chain(columns::wide(JOB_SPEC))),
        subresources: vec![workload::status(|_, _| {})],
        ..Resource::new(Kind::built_in("batch/v1", "CronJob", &CRON_JOB), "cronjobs", Scope::Namespaced, CronJob)
    }
}

struct CronJob;

impl Strategy for CronJob {
    fn apply_defaults(&self, cron: &mut Object) {
        cron.set_default("spec.concurrencyPolicy", "Allow");
        cron.set_default("spec.suspend", false);
        cron.set_default("spec.successfulJobsHistoryLimit", 3);
        cron.set_default("spec.failedJobsHistoryLimit", 1);
        job_spec::nested_defaults(cron.make(JOB_SPEC));
    }

    fn prepare_create(&self, cron: &mut Object) {
        workload::prepare(cron, TEMPLATE, None);
    }

    fn validate_create(&self, cron: &Check<'_>) {
        validate_metadata(cron, Scope::Namespaced, names::dns_subdomain);
        validate_spec(&cron.field("spec"), None);
        let name = cron.field("metadata.name");
        name.must(name.text("").len() <= MAX_NAME, format_args!("must be no more than {MAX_NAME} characters"));
    }

    fn create_warnings(&self, cron: &Object) -> Vec<String> {
        warnings::name(cron, "Pod names and hostnames").into_iter().chain(job_spec::warnings(cron, JOB_SPEC)).collect()
    }
}

impl UpdateStrategy for CronJob {
    fn prepare_update(&self, cron: &mut Object, old: &Object) {
        workload::prepare(cron, TEMPLATE, Some(old));
    }

    fn validate_update(&self, cron: &Check<'_>, old: &Object) {
        validate_metadata_update(cron, old);
        validate_spec(&cron.field("spec"), Some(old.at(JOB_SPEC)));
    }

    fn update_warnings(&self, cron: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(cron, old, || job_spec::warnings(cron, JOB_SPEC))
    }
}

fn validate_spec(spec: &Check<'_>, old_job: Option<&Value>) {
    let schedule = spec.field("schedule").required();
    if let Err(fault) = Schedule::parse(schedule.text(""), Zone::default()) {
        schedule.invalid(fault);
    }
    schedule
        .must(!schedule.text("").contains("TZ"), "cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    spec.field("startingDeadlineSeconds").non_negative();
    spec.field("timeZone").if_present(time_zone);
    spec.field("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);

    let job = spec.field("jobTemplate.spec");
    job_spec::validate(&job, old_job);
    workload::invalid_struct(&job.field("selector").if_set(), &LABEL_SELECTOR, "`selector` will be auto-generated");
    let manual = job.field("manualSelector").optional();
    manual.report(manual.error(Problem::NotSupported, r#"supported values: "nil", "false""#).showing(&manual));
    workload::counts(spec, &["successfulJobsHistoryLimit", "failedJobsHistoryLimit"]);
}

fn time_zone(zone: &Check<'_>) {
    let name = zone.text("");
    let fault = match name {
        "" => Some("timeZone must be nil or non-empty string".into()),
        "Local" => Some("timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones".into()),
        _ => Zone::named(name).err(),
    };
    fault.inspect(|fault| zone.invalid_as_json(name, fault));
}
