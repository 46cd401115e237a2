//! A Pod's priority and preemption policy come from its PriorityClass.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};

use super::{Admission, Operation, Review};
use crate::{
    Record, Registry,
    kinds::priority_class::{API_VERSION, RESOURCE, default_claim, system_value},
};

const PRIORITY: &str = "spec.priority";
const POLICY: &str = "spec.preemptionPolicy";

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

/// There is one default class at most, and the system's classes stay.
pub(super) struct ClassesStayUnambiguous;

#[async_trait]
impl Admission for ClassesStayUnambiguous {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(review.operation, "scheduling.k8s.io", RESOURCE)
    }

    async fn validate(&self, class: &Object, review: &Review<'_>) -> Result<()> {
        let name = class.meta().name();
        let why = match review.operation {
            Operation::Delete => {
                system_value(name).map(|_| "this is a system priority class and cannot be deleted".to_owned())
            }
            _ if !class.flag("globalDefault") => None,
            _ => (Class::for_unnamed(review.registry)?.name)
                .filter(|default| review.old.is_none() || default != name)
                .map(|default| {
                    format!("PriorityClass {default} is already marked as default. Only one default can exist")
                }),
        };
        why.map_or(Ok(()), |why| Err(review.forbid(class, why)))
    }
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Class {
    /// The name of a stored class.
    #[serde(skip)]
    name: Option<String>,
    value: i64,
    #[serde(rename = "preemptionPolicy")]
    policy: String,
    #[serde(default)]
    global_default: bool,
}

impl Class {
    fn stored(class: &Record) -> Result<Self> {
        Ok(Self { name: Some(class.name().into()), ..class.view()? })
    }

    fn named(registry: &Registry, name: &str) -> Result<Option<Self>> {
        registry.peek(API_VERSION, RESOURCE, "", name).as_ref().map(Self::stored).transpose()
    }

    /// The class that is marked as the default, or else priority zero.
    fn for_unnamed(registry: &Registry) -> Result<Self> {
        if registry.is_claimed(&default_claim()) {
            for class in registry.peek_all(API_VERSION, RESOURCE, "") {
                if let class @ Self { global_default: true, .. } = Self::stored(&class)? {
                    return Ok(class);
                }
            }
        }
        Ok(Self { name: None, value: 0, policy: "PreemptLowerPriority".into(), global_default: false })
    }
}
