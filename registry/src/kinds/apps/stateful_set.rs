//! StatefulSets.

use std::collections::BTreeSet;

use coracle_schema::{
    Kind, Object, Scope, Tree,
    catalogue::apps_v1::{
        ROLLING_UPDATE_STATEFUL_SET_STRATEGY, STATEFUL_SET, STATEFUL_SET_SPEC, STATEFUL_SET_UPDATE_STRATEGY,
    },
    check::{Check, metadata},
    equivalence::same_fields,
    names,
};
use serde_json::{Value, json};

use super::{
    columns,
    workload::{self, TEMPLATE},
};
use crate::{
    Column, Generation, Resource, Strategy, Table, UpdateStrategy,
    kinds::core::finalizers::{validate_metadata, validate_metadata_update},
    kinds::pod_spec::{defaults, resources, validation, warnings},
};

const CHANGEABLE: [&str; 7] = [
    "replicas",
    "ordinals",
    "template",
    "updateStrategy",
    "revisionHistoryLimit",
    "persistentVolumeClaimRetentionPolicy",
    "minReadySeconds",
];
const RETENTION: [&str; 2] =
    ["persistentVolumeClaimRetentionPolicy.whenDeleted", "persistentVolumeClaimRetentionPolicy.whenScaled"];

/// The `statefulsets` resource.
pub fn resource() -> Resource {
    let kind = Kind::built_in("apps/v1", "StatefulSet", &STATEFUL_SET);
    let columns = [Column::name(), columns::ready(), Column::age()];
    Resource {
        short_names: vec!["sts".into()],
        categories: vec!["all".into()],
        generation: Generation::Of(&["spec"]),
        table: Table::new(columns.into_iter().chain(columns::containers("spec").map(Column::wide))),
        subresources: vec![workload::scale(), workload::status(validate_status)],
        ..Resource::new(kind, "statefulsets", Scope::Namespaced, StatefulSet)
    }
}

struct StatefulSet;

impl Strategy for StatefulSet {
    fn apply_defaults(&self, set: &mut Object) {
        let spec = set.make("spec");
        spec.set_default("replicas", 1);
        spec.set_default("revisionHistoryLimit", 10);
        spec.set_default("podManagementPolicy", "OrderedReady");
        RETENTION.iter().for_each(|path| spec.set_default(path, "Retain"));
        let strategy = spec.make("updateStrategy");
        if strategy.text("type").is_empty() || strategy.has("rollingUpdate") {
            strategy.set_default("type", "RollingUpdate");
            strategy.set_default("rollingUpdate.partition", 0);
        }
        defaults::template(spec.make("template"));
        for claim in spec.items_mut("volumeClaimTemplates") {
            claim.set("apiVersion", "v1");
            claim.set("kind", "PersistentVolumeClaim");
            claim.set_default("status.phase", "Pending");
            if !claim.has("spec.volumeMode") {
                claim.set("spec.volumeMode", "Filesystem");
            }
            resources::round_requirements(claim.make("spec"));
        }
    }

    fn prepare_create(&self, set: &mut Object) {
        prepare(set, None);
    }

    fn validate_create(&self, set: &Check<'_>) {
        validate_metadata(set, Scope::Namespaced, names::dns_label);
        validate_spec(&set.field("spec"), None);
    }

    fn create_warnings(&self, set: &Object) -> Vec<String> {
        warnings::template(set, TEMPLATE).into_iter().chain(own_warnings(set, "")).collect()
    }
}

impl UpdateStrategy for StatefulSet {
    fn prepare_update(&self, set: &mut Object, old: &Object) {
        prepare(set, Some(old));
    }

    fn validate_update(&self, set: &Check<'_>, old: &Object) {
        validate_metadata_update(set, old);
        let spec = set.field("spec");
        validate_spec(&spec, Some(old.at("spec")));
        if !same_fields(&spec, old.at("spec"), &STATEFUL_SET_SPEC, |field| !CHANGEABLE.contains(&field)) {
            let [others @ .., last] = CHANGEABLE;
            spec.forbidden(format_args!(
                "updates to statefulset spec for fields other than '{}' and '{last}' are forbidden",
                others.join("', '")
            ));
        }
    }

    fn update_warnings(&self, set: &Object, old: &Object) -> Vec<String> {
        let of_template = workload::if_changed(set, old, || warnings::template(set, TEMPLATE));
        of_template.into_iter().chain(own_warnings(set, ".Spec")).collect()
    }
}

fn prepare(set: &mut Object, old: Option<&Object>) {
    workload::prepare(set, TEMPLATE, old);
    // Its feature gate is off by default.
    set.remove("spec.updateStrategy.rollingUpdate.maxUnavailable");
}

/// The real server has a wrong path to a claim's spec, and another on an update.
fn own_warnings(set: &Object, to_spec: &str) -> impl Iterator<Item = String> {
    let claims = set.items("spec.volumeClaimTemplates").iter().enumerate();
    let of_claims = claims.flat_map(move |(index, claim)| {
        warnings::claim(claim.at("spec"), &format!("spec.volumeClaimTemplates[{index}]{to_spec}"))
    });
    of_claims.chain((set.int("spec.revisionHistoryLimit") < 0).then(|| {
        "spec.revisionHistoryLimit: a negative value retains all historical revisions; a value >= 0 is recommended"
            .into()
    }))
}

fn validate_spec(spec: &Check<'_>, old: Option<&Value>) {
    let policy = spec.field("podManagementPolicy");
    policy.must(matches!(policy.text(""), "OrderedReady" | "Parallel"), "must be 'OrderedReady' or 'Parallel'");
    validate_strategy(&spec.field("updateStrategy"));
    RETENTION.iter().for_each(|path| _ = spec.field(path).one_of(&["Retain", "Delete"]));
    spec.field("volumeClaimTemplates")
        .when(old.is_none())
        .for_each(|claim| validation::claim::claim_spec(&claim.field("spec")));
    workload::counts(spec, &["replicas", "minReadySeconds", "ordinals.start"]);
    spec.field("serviceName").when(old.is_none()).optional().format(names::dns_label);
    if workload::selector(spec, "statefulset", "") {
        workload::template_is_selected(spec);
        let (template, as_run) = (spec.field("template"), template_as_run(spec));
        validation::template(&template.holding(&as_run), old.map(|old| old.at("template")));
        // The real server checks these a second time.
        let annotations = template.field("metadata.annotations").named("annotations");
        metadata::labels(&template.field("metadata.labels").named("labels"));
        metadata::annotations(&annotations);
        validation::pod_annotations(&annotations, &template.field("spec").holding(as_run.at("spec")));
    }
    workload::runs_forever(spec, "StatefulSet");
}

/// The template with a volume for each claim, and without the names that the controller overwrites.
fn template_as_run(spec: &Value) -> Value {
    let mut template = spec.at("template").clone();
    template.remove("spec.hostname");
    template.remove("spec.subdomain");
    let claims: BTreeSet<_> =
        spec.items("volumeClaimTemplates").iter().map(|claim| claim.text("metadata.name")).collect();
    let claimed = claims.iter().map(|name| json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
    let own = spec.items("template.spec.volumes").iter().filter(|volume| !claims.contains(volume.text("name")));
    template.set("spec.volumes", claimed.chain(own.cloned()).collect::<Value>());
    template
}

fn validate_strategy(strategy: &Check<'_>) {
    let rolling = strategy.field("rollingUpdate").if_set();
    match strategy.text("type") {
        "OnDelete" => workload::invalid_struct(
            &rolling,
            &ROLLING_UPDATE_STATEFUL_SET_STRATEGY,
            "only allowed for updateStrategy 'RollingUpdate'",
        ),
        "RollingUpdate" => _ = rolling.field("partition").non_negative(),
        _ => workload::invalid_struct(strategy, &STATEFUL_SET_UPDATE_STRATEGY, "must be 'RollingUpdate' or 'OnDelete'"),
    }
}

fn validate_status(set: &Check<'_>, old: &Value) {
    const PARTS: [&str; 4] = ["readyReplicas", "currentReplicas", "updatedReplicas", "availableReplicas"];
    let status = set.field("status");
    workload::counts(&status, &[&["replicas"][..], &PARTS, &["observedGeneration", "collisionCount"]].concat());
    workload::parts_of_replicas(&status, &PARTS, "status.readyReplicas");
    validate_metadata_update(set, old);
    workload::collisions_are_kept(set, old);
}
