//! Jobs.

mod policies;
pub(super) mod spec;
mod status;
mod table;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::{
        batch_v1::{JOB, POD_FAILURE_POLICY, SUCCESS_POLICY},
        core_v1::POD_TEMPLATE_SPEC,
        meta_v1::LABEL_SELECTOR,
    },
    check::{Check, metadata},
    equivalence::same_fields,
    names,
    selector::LabelSelector,
    tree::is_zero,
};
use serde_json::Value;

use crate::{
    Generation, Habits, Resource, Selectable, SharedDefault, Strategy, UpdateStrategy,
    kinds::apps::workload::{self, TEMPLATE},
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
    kinds::pod_spec::warnings,
};

const LABELS: &str = "spec.template.metadata.labels";
const UID_LABEL: &str = "batch.kubernetes.io/controller-uid";
/// The labels by which a Job finds its Pods, each with the part of the Job that it holds.
const GENERATED_LABELS: [(&str, &str); 4] = [
    ("controller-uid", "metadata.uid"),
    ("job-name", "metadata.name"),
    (UID_LABEL, "metadata.uid"),
    ("batch.kubernetes.io/job-name", "metadata.name"),
];
/// What may change in the template of a suspended Job that has not started.
const PLACEMENT: [&str; 6] = [
    "metadata.annotations",
    "metadata.labels",
    "spec.affinity.nodeAffinity",
    "spec.nodeSelector",
    "spec.schedulingGates",
    "spec.tolerations",
];

/// The `jobs` resource.
pub fn resource() -> Resource {
    let orphan_warning = Some(
        "child pods are preserved by default when jobs are deleted; set propagationPolicy=Background to remove them \
         or set propagationPolicy=Orphan to suppress this warning",
    );
    Resource {
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        habits: Habits { orphans_by_default: true, orphan_warning, ..Habits::default() },
        selectable: vec![Selectable::computed("status.successful", |job| job.int("status.succeeded").to_string())],
        table: table::table(),
        subresources: vec![workload::status(status::validate)],
        ..Resource::new(Kind::built_in("batch/v1", "Job", &JOB), "jobs", Scope::Namespaced, Job)
    }
}

struct Job;

impl Strategy for Job {
    fn apply_defaults(&self, job: &mut Object) {
        spec::defaults(job.make("spec"));
        if job.has(LABELS) && !job.has("metadata.labels") {
            let labels = job.at(LABELS).clone();
            job.set("metadata.labels", labels);
        }
    }

    fn shared_default(&self, sent: &Value) -> Option<SharedDefault> {
        is_zero(sent.at("metadata.labels")).then_some(SharedDefault { defaulted: "metadata.labels", source: LABELS })
    }

    /// A Job that was sent with no labels at all shows those that were generated for its template.
    fn is_first_stored_bare(&self, job: &Object) -> bool {
        let is_generated = |key| GENERATED_LABELS.iter().any(|(generated, _)| *generated == key);
        !job.flag("spec.manualSelector")
            && job.at("metadata.labels") == job.at(LABELS)
            && job.meta().labels().all(|(key, _)| is_generated(key))
    }

    fn prepare_create(&self, job: &mut Object) {
        if !job.flag("spec.manualSelector") {
            generate_selector(job);
        }
        workload::prepare(job, TEMPLATE, None);
    }

    fn validate_create(&self, job: &Check<'_>) {
        validate(job, None);
    }

    fn create_warnings(&self, job: &Object) -> Vec<String> {
        warnings::name(job, "Pod names and hostnames").into_iter().chain(spec::warnings(job, "spec")).collect()
    }
}

impl UpdateStrategy for Job {
    fn prepare_update(&self, job: &mut Object, old: &Object) {
        workload::prepare(job, TEMPLATE, Some(old));
    }

    /// The real server reports each fault of the spec twice.
    fn validate_update(&self, job: &Check<'_>, old: &Object) {
        let (spec, old_spec) = (job.field("spec"), old.at("spec"));
        validate(job, Some(old_spec));
        validate_metadata_update(job, old);
        validate_spec(&spec, Some(old_spec));
        let completions = spec.field("completions");
        if spec::is_indexed(&spec) {
            let is_allowed = [old_spec.at("completions"), spec.at("parallelism")].contains(&completions.value());
            completions.if_set().must(is_allowed, "can only be modified in tandem with spec.parallelism");
        } else {
            completions.immutable(old_spec.at("completions"));
        }
        workload::selector_is_immutable(&spec, old_spec);
        template_is_kept(&spec.field("template"), old);
        spec.field("completionMode").immutable(old_spec.at("completionMode"));
        workload::immutable_struct(&spec, old_spec, "podFailurePolicy", &POD_FAILURE_POLICY);
        spec.field("backoffLimitPerIndex").immutable(old_spec.at("backoffLimitPerIndex"));
        spec.field("managedBy").immutable(old_spec.at("managedBy"));
        workload::immutable_struct(&spec, old_spec, "successPolicy", &SUCCESS_POLICY);
    }

    fn update_warnings(&self, job: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(job, old, || spec::warnings(job, "spec"))
    }
}

fn generate_selector(job: &mut Object) {
    let places = GENERATED_LABELS.map(|(key, source)| (LABELS, key, source));
    for (map, key, source) in places.into_iter().chain([("spec.selector.matchLabels", UID_LABEL, "metadata.uid")]) {
        if job.at(map).get(key).is_none() {
            let value = job.text(source).to_owned();
            job.set_entry(map, key, value);
        }
    }
    if !job.has("metadata.labels") {
        let labels = job.at(LABELS).clone();
        job.set("metadata.labels", labels);
    }
}

fn validate(job: &Check<'_>, old_spec: Option<&Value>) {
    let spec = job.field("spec");
    validate_metadata(job, Scope::Namespaced, names::dns_subdomain);
    if !spec.flag("manualSelector") && spec.has("selector") {
        selector_is_generated(job);
    }
    validate_spec(&spec, old_spec);
    if spec::is_indexed(&spec) && spec.int("completions") > 0 {
        let last_host = format!("{}-{}", job.text("metadata.name"), spec.int("completions") - 1);
        job.field("metadata.name").must(
            names::dns_label(&last_host).is_empty(),
            format_args!("will not able to create pod with invalid DNS label: {last_host}"),
        );
    }
}

fn selector_is_generated(job: &Check<'_>) {
    let labels = job.field(LABELS);
    for (key, source) in GENERATED_LABELS {
        let (label, wanted) = (labels.key(key), job.text(source));
        match label.as_str() {
            None => label.missing(format_args!("must be '{wanted}'")),
            Some(value) => _ = label.holding(&labels).must(value == wanted, format_args!("must be '{wanted}'")),
        }
    }
    let generated =
        |key: &str| GENERATED_LABELS.iter().find(|(name, _)| *name == key).map(|(_, source)| job.text(source));
    let selector = job.field("spec.selector");
    if LabelSelector::from_structured(&selector).is_ok_and(|selector| !selector.matches(generated)) {
        workload::invalid_struct(&selector, &LABEL_SELECTOR, "`selector` not auto-generated");
    }
}

fn validate_spec(spec: &Check<'_>, old: Option<&Value>) {
    spec::validate(spec, old);
    match spec.present("selector") {
        Some(selector) => metadata::label_selector(&selector),
        None => spec.field("selector").missing(""),
    }
    workload::template_is_selected(spec);
}

fn template_is_kept(template: &Check<'_>, old: &Value) {
    let mut allowed = old.at(TEMPLATE).clone();
    if old.flag("spec.suspend") && !old.has("status.startTime") {
        PLACEMENT.iter().for_each(|path| allowed.copy_from(template, path));
        if is_zero(allowed.at("spec.affinity")) && is_zero(template.at("spec.affinity")) {
            allowed.copy_from(template, "spec.affinity");
        }
    }
    if !same_fields(template, &allowed, &POD_TEMPLATE_SPEC, |_| true) {
        workload::invalid_struct(template, &POD_TEMPLATE_SPEC, "field is immutable");
    }
}
