//! A Pod's priority and preemption policy come from its PriorityClass.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};

use super::{Admission, Operation, Review};
use crate::{Record, Registry};

const API_VERSION: &str = "scheduling.k8s.io/v1";
const RESOURCE: &str = "priorityclasses";
const PRIORITY: &str = "spec.priority";
const POLICY: &str = "spec.preemptionPolicy";

/// The classes that every cluster has.
const SYSTEM_CLASSES: [(&str, i64); 2] =
    [("system-cluster-critical", 2_000_000_000), ("system-node-critical", 2_000_001_000)];

pub(super) struct Priority;

#[async_trait]
impl Admission for Priority {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "pods") || review.is(Operation::Update, "", "pods")
    }

    async fn mutate(&self, pod: &mut Object, review: &Review<'_>) -> Result<()> {
        let Some(old) = review.old else { return assign(pod, review) };
        for path in [PRIORITY, POLICY] {
            if !pod.has(path) {
                pod.copy_from(old, path);
            }
        }
        Ok(())
    }
}

fn assign(pod: &mut Object, review: &Review<'_>) -> Result<()> {
    let class = match pod.text("spec.priorityClassName") {
        "" => Class::for_unnamed(review.registry)?,
        name => Class::named(review.registry, name)?
            .ok_or_else(|| review.forbid(pod, format_args!("no PriorityClass with name {name} was found")))?,
    };
    let contradiction = |field: &str, given: &dyn std::fmt::Display, computed: &dyn std::fmt::Display| {
        let why = format_args!(
            "the {field} ({given}) must not be provided in pod spec; \
             priority admission controller computed {computed} from the given PriorityClass name"
        );
        Err(review.forbid(pod, why))
    };
    if let Some(given) = pod.at(PRIORITY).as_i64().filter(|given| *given != class.value) {
        return contradiction("integer value of priority", &given, &class.value);
    }
    if let Some(given) = pod.at(POLICY).as_str().filter(|given| *given != class.policy) {
        return contradiction("string value of PreemptionPolicy", &given, &class.policy);
    }
    pod.set(PRIORITY, class.value);
    pod.set(POLICY, class.policy);
    if let Some(name) = class.name {
        pod.set("spec.priorityClassName", name);
    }
    Ok(())
}

struct Class {
    /// The name of a stored class.
    name: Option<String>,
    value: i64,
    policy: String,
}

impl Class {
    fn preempting(value: i64) -> Self {
        Self { name: None, value, policy: "PreemptLowerPriority".into() }
    }

    fn stored(class: &Object) -> Self {
        let name = Some(class.meta().name().into());
        Self { name, value: class.int("value"), policy: class.text("preemptionPolicy").into() }
    }

    fn named(registry: &Registry, name: &str) -> Result<Option<Self>> {
        if let Some((_, value)) = SYSTEM_CLASSES.into_iter().find(|(system, _)| *system == name) {
            return Ok(Some(Self::preempting(value)));
        }
        registry.peek(API_VERSION, RESOURCE, "", name).map(|class| Ok(Self::stored(&class.object()?))).transpose()
    }

    /// The lowest class that is marked as the default, or else priority zero.
    fn for_unnamed(registry: &Registry) -> Result<Self> {
        let classes =
            registry.peek_all(API_VERSION, RESOURCE, "").iter().map(Record::object).collect::<Result<Vec<_>>>()?;
        let default = classes.iter().filter(|class| class.flag("globalDefault")).min_by_key(|class| class.int("value"));
        Ok(default.map_or_else(|| Self::preempting(0), Self::stored))
    }
}
