//! Deployments.

use std::sync::Arc;

use coracle_schema::{
    Kind, Meta, Object, Scope, Tree,
    catalogue::apps_v1,
    check::{Check, FieldError, Problem},
    go, go_form, names,
    ownership::Reach,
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

/// Asks the controller to go back to a revision.
const ROLLBACK_ANNOTATION: &str = "deprecated.deployment.rollback.to";

/// The `deployments` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("apps/v1", "Deployment", &apps_v1::DEPLOYMENT);
    Resource {
        short_names: vec!["deploy".into()],
        categories: vec!["all".into()],
        // The controller copies annotations to its ReplicaSets, so they count as desired state.
        generation: Generation::Of(&["spec", "metadata.annotations"]),
        table: table(),
        subresources: vec![workload::scale(), ("status", Subresource::Part(Arc::new(Status)))],
        ..Resource::new(kind, "deployments", Scope::Namespaced, Deployment)
    }
}

fn table() -> Table {
    let columns = [
        Column::name(),
        columns::ready(),
        columns::count("Up-to-date", "string", "status.updatedReplicas"),
        columns::count("Available", "string", "status.availableReplicas"),
        Column::age(),
    ];
    Table::new(columns.into_iter().chain(columns::wide("spec")))
}

struct Deployment;

impl Strategy for Deployment {
    fn unreadable(&self, deployment: &Object) -> Option<String> {
        let text = deployment.meta().annotation(ROLLBACK_ANNOTATION).filter(|text| !text.is_empty())?;
        let why = go::parse_integer::<i64>("ParseInt", text).err()?;
        Some(format!("failed to parse annotation[{ROLLBACK_ANNOTATION}]={text} as int64: {why}"))
    }

    fn apply_defaults(&self, deployment: &mut Object) {
        let spec = deployment.make("spec");
        spec.set_default("replicas", 1);
        spec.set_default("revisionHistoryLimit", 10);
        spec.set_default("progressDeadlineSeconds", 600);
        spec.set_default("strategy.type", "RollingUpdate");
        if spec.text("strategy.type") == "RollingUpdate" {
            // Empty text is a value here, and an invalid one.
            for path in ["strategy.rollingUpdate.maxUnavailable", "strategy.rollingUpdate.maxSurge"] {
                if !spec.has(path) {
                    spec.set(path, "25%");
                }
            }
        }
        defaults::template(spec.make("template"));
        tidy_rollback(deployment);
    }

    fn prepare_create(&self, deployment: &mut Object) {
        workload::prepare(deployment, TEMPLATE, None);
    }

    fn validate_create(&self, deployment: &Check<'_>) {
        validate_metadata(deployment, Scope::Namespaced, names::dns_subdomain);
        validate_spec(deployment, None);
    }

    fn create_warnings(&self, deployment: &Object) -> Vec<String> {
        workload::name_and_template_warnings(deployment)
    }
}

impl UpdateStrategy for Deployment {
    fn prepare_update(&self, deployment: &mut Object, old: &Object) {
        workload::prepare(deployment, TEMPLATE, Some(old));
    }

    fn validate_update(&self, deployment: &Check<'_>, old: &Object) {
        validate_metadata_update(deployment, old);
        validate_spec(deployment, Some(old.at("spec")));
        workload::selector_is_immutable(&deployment.field("spec"), old.at("spec"));
    }

    fn update_warnings(&self, deployment: &Object, old: &Object) -> Vec<String> {
        workload::if_changed(deployment, old, || warnings::template(deployment, TEMPLATE))
    }
}

fn validate_spec(deployment: &Check<'_>, old_spec: Option<&Value>) {
    let spec = deployment.field("spec");
    spec.field("replicas").non_negative();
    workload::selector_and_template(&spec, old_spec);
    validate_strategy(&spec.field("strategy"));
    spec.field("minReadySeconds").non_negative();
    spec.field("revisionHistoryLimit").non_negative();
    validate_rollback(deployment);
    spec.field("progressDeadlineSeconds").non_negative().must(
        spec.int("progressDeadlineSeconds") > spec.int("minReadySeconds"),
        "must be greater than minReadySeconds",
    );
}

fn validate_strategy(strategy: &Check<'_>) {
    let rolling = strategy.field("rollingUpdate");
    match strategy.text("type") {
        "Recreate" if rolling.is_null() => {}
        "Recreate" => rolling.forbidden("may not be specified when strategy `type` is 'Recreate'"),
        "RollingUpdate" => {
            let (unavailable, surge) = (rolling.field("maxUnavailable"), rolling.field("maxSurge"));
            workload::int_or_percent(&unavailable);
            workload::int_or_percent(&surge);
            let is_stuck = workload::is_none_at_all(&unavailable) && workload::is_none_at_all(&surge);
            unavailable.must(!is_stuck, "may not be 0 when `maxSurge` is 0");
            workload::at_most_all(&unavailable);
        }
        _ => strategy.report(FieldError {
            shown: Some(go_form::shown(strategy, &apps_v1::DEPLOYMENT_STRATEGY)),
            ..strategy.error(Problem::NotSupported, r#"supported values: "Recreate", "RollingUpdate""#)
        }),
    }
}

/// The real server reads the annotation into a number that only its own types have, and writes it back.
fn tidy_rollback(deployment: &mut Object) {
    let Some(text) = deployment.meta().annotation(ROLLBACK_ANNOTATION) else { return };
    if let Ok(revision) = text.parse::<i64>() {
        deployment.set_annotation(ROLLBACK_ANNOTATION, &revision.to_string());
    } else if text.is_empty() {
        deployment.remove_entry("metadata.annotations", ROLLBACK_ANNOTATION);
    }
}

fn validate_rollback(deployment: &Check<'_>) {
    let revision = Meta::of(deployment).annotation(ROLLBACK_ANNOTATION).and_then(|text| text.parse::<i64>().ok());
    deployment.field("spec.rollback.version").holding(&revision.into()).non_negative();
}

struct Status;

impl UpdateStrategy for Status {
    fn reach(&self) -> Option<Reach> {
        Some(Reach::all_but(&["spec", "metadata.labels"]))
    }

    fn prepare_update(&self, deployment: &mut Object, old: &Object) {
        deployment.copy_from(old, "spec");
        deployment.copy_from(old, "metadata.labels");
        // Its feature gate is off by default.
        deployment.remove("status.terminatingReplicas");
    }

    fn validate_update(&self, deployment: &Check<'_>, old: &Object) {
        validate_metadata_update(deployment, old);
        let status = deployment.field("status");
        workload::counts(&status, &["observedGeneration", "replicas", "updatedReplicas", "readyReplicas"]);
        workload::counts(&status, &["availableReplicas", "unavailableReplicas", "collisionCount"]);
        workload::parts_of_replicas(
            &status,
            &["updatedReplicas", "readyReplicas", "availableReplicas"],
            "readyReplicas",
        );
        workload::collisions_are_kept(deployment, old);
    }
}
