//! What the controls' kinds share: how one is declared, served and checked.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use async_trait::async_trait;
use coracle_registry::{
    Action, ActionResource, Admission, Effect, Habits, Operation, Registry, Resource, ResourceName, Review, StorageMap,
    custom::{Definition, PrinterColumn, rules::no_unknown_fields},
};
use coracle_schema::{
    ApiError, Object, Result, Scope, Tree,
    check::{Check, check},
    go, structural,
};
use serde_json::Value;

use crate::{Controls, clock, fault, fork, log, settle, snapshot};

pub(crate) const GROUP: &str = "coracle.test";
pub(crate) const API_VERSION: &str = "coracle.test/v1";
/// How many objects of each stored kind a cluster may have.
const MAX_OBJECTS: usize = 1000;
/// How long work that should end by itself may take, unless its request says otherwise.
pub(crate) const PATIENCE: Duration = Duration::from_secs(30);

const KINDS: [&Kind; 9] = [
    &clock::CLOCK,
    &clock::CHANGE,
    &fault::KIND,
    &fork::KIND,
    &log::REQUEST,
    &log::ROLE,
    &settle::KIND,
    &snapshot::SNAPSHOT,
    &snapshot::RESTORE,
];

/// One control's resource.
pub(crate) struct Kind {
    pub name: &'static str,
    pub plural: &'static str,
    pub schema: fn() -> Value,
    /// The heading, type and JSONPath of each.
    pub columns: &'static [[&'static str; 3]],
    pub serving: Serving,
}

/// Checks a spec that fits its schema. The stored object is given for an update.
type SpecRules = fn(&Check<'_>, Option<&Object>, &Controls) -> Result<()>;

pub(crate) enum Serving {
    /// Its objects are kept, and stand for something for as long as they are.
    Stored(SpecRules, fn() -> Arc<dyn Effect>),
    /// A create does something, and nothing is kept.
    Action(SpecRules, fn() -> Arc<dyn Action>),
    /// Its objects are worked out when they are read. Selectors may name these fields.
    Shown(&'static [&'static str], fn(&Registry) -> Vec<Object>),
}

pub(crate) const AGE: [&str; 3] = ["Age", "date", ".metadata.creationTimestamp"];

/// Adds the controls to a cluster's storage map.
pub fn serve(cluster: &mut StorageMap) {
    cluster.include(&map());
}

pub(crate) fn map() -> Arc<StorageMap> {
    static MAP: LazyLock<Arc<StorageMap>> = LazyLock::new(|| {
        let mut map = StorageMap::default();
        KINDS.iter().for_each(|kind| kind.add_to(&mut map));
        map.into()
    });
    MAP.clone()
}

impl Kind {
    fn add_to(&self, map: &mut StorageMap) {
        let column = |&[heading, cells, path]: &[&'static str; 3]| {
            PrinterColumn::new(heading, cells, path).expect("a column's path is a valid constant")
        };
        let definition = Definition {
            scope: Scope::Cluster,
            columns: self.columns.iter().map(column).collect(),
            status: true,
            ..Definition::constant(ResourceName::custom(API_VERSION, self.plural), self.name, self.schema, &[])
        };
        // A status is kept from clients as if it had a subresource, and is the server's alone to write.
        let resource = |definition: Definition| Resource { subresources: Vec::new(), ..definition.resource() };
        match self.serving {
            Serving::Stored(_, effect) => map.insert(Resource { effect: Some(effect()), ..resource(definition) }),
            Serving::Action(_, action) => map.insert_action(ActionResource {
                kind: definition.kind,
                plural: self.plural,
                scope: Scope::Cluster,
                short_names: Vec::new(),
                action: action(),
            }),
            Serving::Shown(fields, objects) => map.insert(Resource {
                habits: Habits { fixed_objects: Some(objects), ..Habits::default() },
                ..resource(Definition { selectable: fields.iter().map(|&field| field.into()).collect(), ..definition })
            }),
        }
    }

    /// An object of a kind that is only shown.
    pub fn object(&self, name: &str, mut fields: Value) -> Object {
        fields.set("apiVersion", API_VERSION);
        fields.set("kind", self.name);
        fields.set("metadata.name", name);
        fields.into()
    }
}

/// The annex's one admission step.
pub(crate) struct Rules;

#[async_trait]
impl Admission for Rules {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.operation != Operation::Delete
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let endpoint = &review.request.endpoint;
        let Some(Kind { schema, serving: Serving::Stored(rules, _) | Serving::Action(rules, _), .. }) =
            KINDS.into_iter().find(|kind| kind.plural == endpoint.name)
        else {
            return Ok(());
        };
        if review.old.is_none() && review.registry.count(endpoint) >= MAX_OBJECTS {
            return Err(review.forbid(object, format_args!("a cluster may have {MAX_OBJECTS}; delete some first")));
        }
        let (controls, mut refusal) = (Controls::of(review.registry)?, Ok(()));
        let faults = check(object, |object| {
            // Nothing else holds an action to its schema.
            object.report_below(structural::validate(object, None, &structural::root(&endpoint.kind.schema)));
            no_unknown_fields(&object.field("spec"), schema().at("properties.spec"));
            if object.fault_count() == 0 {
                refusal = rules(&object.field("spec"), review.old, &controls);
            }
        });
        refusal.and_then(|()| ApiError::unless_valid(object.subject(), &faults))
    }
}

/// A length of time that the rules have checked.
pub(crate) fn duration(text: &str) -> Option<Duration> {
    Some(Duration::from_nanos(go::parse_duration(text).ok()?.try_into().ok()?))
}

/// A length of time as a spec has it, up to the 292 years that Go can write.
pub(crate) fn in_words(length: Duration) -> String {
    go::format_duration(length.as_nanos().try_into().unwrap_or(i64::MAX))
}

/// A spec is what it was, for a kind that has acted on it already.
pub(crate) fn unchanged(spec: &Check<'_>, old: &Object) -> Result<()> {
    spec.immutable(old.at("spec"));
    Ok(())
}
