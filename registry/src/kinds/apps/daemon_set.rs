//! DaemonSets.

use std::sync::Arc;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::apps_v1::{DAEMON_SET, DAEMON_SET_UPDATE_STRATEGY},
    check::{Check, FieldError, Problem, metadata},
    equivalence::same_at,
    go, go_form, names,
};
use serde_json::Value;

use super::{
    columns,
    workload::{self, TEMPLATE},
};
use crate::{
    Column, Generation, Resource, Strategy, Subresource, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
    kinds::pod_spec::{defaults, warnings},
};

/// Counts the changes of the template. The real server keeps it in a field that only its own types have.
const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

/// The `daemonsets` resource.
pub fn resource() -> Resource {
    let columns = [
        Column::name(),
        columns::count("Desired", "integer", "status.desiredNumberScheduled"),
        columns::count("Current", "integer", "status.currentNumberScheduled"),
        columns::count("Ready", "integer", "status.numberReady"),
        columns::count("Up-to-date", "integer", "status.updatedNumberScheduled"),
        columns::count("Available", "integer", "status.numberAvailable"),
        columns::labels("Node Selector", "spec.template.spec.nodeSelector"),
        Column::age(),
    ];
    Resource {
        short_names: vec!["ds".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        table: Table::new(columns.into_iter().chain(columns::wide("spec"))),
        subresources: vec![("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(Kind::built_in("apps/v1", "DaemonSet", &DAEMON_SET), "daemonsets", Scope::Namespaced, DaemonSet)
    }
}

struct DaemonSet;

impl Strategy for DaemonSet {
    fn unreadable(&self, set: &Object) -> Option<String> {
        go::parse_integer::<i64>("ParseInt", set.meta().annotation(TEMPLATE_GENERATION)?).err()
    }

    fn apply_defaults(&self, set: &mut Object) {
        if set.meta().annotation(TEMPLATE_GENERATION).is_none() {
            set.set_annotation(TEMPLATE_GENERATION, "0");
        }
        let spec = set.make("spec");
        spec.set_default("revisionHistoryLimit", 10);
        spec.set_default("updateStrategy.type", "RollingUpdate");
        let is_rolling = spec.text("updateStrategy.type") == "RollingUpdate";
        if is_rolling || spec.has("updateStrategy.rollingUpdate") {
            let limits = spec.make("updateStrategy.rollingUpdate");
            for (name, default) in [("maxUnavailable", i32::from(is_rolling)), ("maxSurge", 0)] {
                if !limits.has(name) {
                    limits.set(name, default);
                }
            }
        }
        defaults::template(spec.make("template"));
    }

    fn prepare_create(&self, set: &mut Object) {
        workload::prepare(set, TEMPLATE, None);
        if let Some(given) = template_generation(set) {
            set.set_annotation(TEMPLATE_GENERATION, &given.max(1).to_string());
        }
    }

    fn validate_create(&self, set: &Check<'_>) {
        validate_metadata(set, Scope::Namespaced, names::dns_subdomain);
        validate_spec(&set.field("spec"), None);
    }

    fn create_warnings(&self, set: &Object) -> Vec<String> {
        warnings::template(set, TEMPLATE)
    }
}

impl UpdateStrategy for DaemonSet {
    fn prepare_update(&self, set: &mut Object, old: &Object) {
        workload::prepare(set, TEMPLATE, Some(old));
        let changes = i64::from(!same_at(set, old, &DAEMON_SET, TEMPLATE));
        count_template_changes(set, old, changes);
    }

    fn validate_update(&self, set: &Check<'_>, old: &Object) {
        validate_metadata_update(set, old);
        workload::selector_is_immutable(&set.field("spec"), old.at("spec"));
        validate_spec(&set.field("spec"), Some(old.at("spec")));
    }

    fn update_warnings(&self, set: &Object, old: &Object) -> Vec<String> {
        if template_generation(set) == template_generation(old) { Vec::new() } else { self.create_warnings(set) }
    }
}

fn template_generation(set: &Value) -> Option<i64> {
    coracle_schema::Meta::of(set).annotation(TEMPLATE_GENERATION).map_or(Some(0), |text| text.parse().ok())
}

fn count_template_changes(set: &mut Object, old: &Object, changes: i64) {
    let generation = template_generation(old).unwrap_or_default().saturating_add(changes);
    set.set_annotation(TEMPLATE_GENERATION, &generation.to_string());
}

fn validate_spec(spec: &Check<'_>, old: Option<&Value>) {
    spec.field("selector").if_present(metadata::label_selector);
    workload::template_is_selected(spec);
    workload::selector_is_not_empty(&spec.field("selector"), "daemonset");
    workload::template(spec, old);
    workload::runs_forever(spec, "DaemonSet");
    spec.field("minReadySeconds").non_negative();
    validate_strategy(&spec.field("updateStrategy"));
    spec.field("revisionHistoryLimit").non_negative();
}

fn validate_strategy(strategy: &Check<'_>) {
    match strategy.text("type") {
        "OnDelete" => {}
        "RollingUpdate" => {
            let limits = ["rollingUpdate.maxUnavailable", "rollingUpdate.maxSurge"].map(|path| strategy.field(path));
            limits.iter().for_each(workload::int_or_percent);
            limits.iter().for_each(workload::at_most_all);
            let [unavailable, surge] = limits;
            match limits.map(|limit| workload::is_none_at_all(&limit)) {
                [false, false] => surge.invalid("may not be set when maxUnavailable is non-zero"),
                [true, true] => unavailable.missing("cannot be 0 when maxSurge is 0"),
                _ => {}
            }
        }
        _ => strategy.report(FieldError {
            shown: Some(go_form::shown(strategy, &DAEMON_SET_UPDATE_STRATEGY)),
            ..strategy.error(Problem::NotSupported, r#"supported values: "RollingUpdate", "OnDelete""#)
        }),
    }
}

struct Status;

impl UpdateStrategy for Status {
    fn prepare_update(&self, set: &mut Object, old: &Object) {
        set.copy_from(old, "spec");
        count_template_changes(set, old, 0);
    }

    fn validate_update(&self, set: &Check<'_>, old: &Object) {
        validate_metadata_update(set, old);
        let status = set.field("status");
        workload::counts(&status, &["currentNumberScheduled", "numberMisscheduled", "desiredNumberScheduled"]);
        workload::counts(&status, &["numberReady", "observedGeneration", "updatedNumberScheduled"]);
        workload::counts(&status, &["numberAvailable", "numberUnavailable", "collisionCount"]);
        workload::collisions_are_kept(set, old);
    }
}
