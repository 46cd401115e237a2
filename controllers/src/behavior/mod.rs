//! PodBehavior: a test's script for the containers of some Pods.
//!
//! ```
//! # use coracle_controllers::behavior::Behaviors;
//! # fn last_line(registry: &coracle_registry::Registry, pod: &coracle_registry::Record) -> Option<String> {
//! let behavior = Behaviors::lookup(registry, pod, "app")?;
//! behavior.logs().last().map(|line| line.text.clone())
//! # }
//! ```

mod kind;
mod runs;
mod script;

use std::sync::Arc;

use coracle_registry::{Change, Record, Registry, ResourceName, kinds::pod_spec::CONTAINER_LISTS};
use coracle_schema::{Tree, selector::LabelSelector};
use imbl::OrdMap;
pub use kind::{admission, resource};
pub use runs::Runs;
pub use script::{Behavior, Delay, ExecAnswer, Exit, LogLine, Stop, Usage};
use serde::Deserialize;

/// The `podbehaviors` resource.
pub const POD_BEHAVIORS: ResourceName = ResourceName::custom("coracle.test/v1", "podbehaviors");

/// The container whose behavior is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its image, as the Pod's spec writes it.
    pub image: &'a str,
    /// Whether it is in `spec.containers`, and not an init or ephemeral container.
    pub is_main: bool,
}

/// Some PodBehaviors, parsed.
#[derive(Clone, Default)]
pub struct Behaviors(OrdMap<String, OrdMap<String, Arc<Spec>>>);

#[derive(Deserialize)]
struct Spec {
    selector: Option<LabelSelector>,
    image: Option<String>,
    container: Option<String>,
    #[serde(flatten)]
    behavior: Behavior,
}

impl Behaviors {
    /// What is scripted for one container of a Pod, or `None` if the Pod has no container of that name.
    pub fn lookup(registry: &Registry, pod: &Record, container: &str) -> Option<Behavior> {
        let object = pod.object_without_managers().ok()?;
        let subject = CONTAINER_LISTS.into_iter().find_map(|list| {
            let found = object.at("spec").items(list).iter().find(|it| it.text("name") == container)?;
            Some(Subject { name: container, image: found.text("image"), is_main: list == "containers" })
        })?;
        Some(Self::read(registry, pod.namespace()).of(pod, subject))
    }

    /// Those in a namespace or, if that is empty, in the cluster. It is for those who ask about many containers.
    pub fn read(registry: &Registry, namespace: &str) -> Self {
        let mut behaviors = Self::default();
        let records = registry.peek_all(POD_BEHAVIORS.api_version, POD_BEHAVIORS.plural, namespace);
        records.into_iter().for_each(|record| behaviors.update(&Change::Added(record)));
        behaviors
    }

    /// Follows a change to a PodBehavior.
    pub fn update(&mut self, change: &Change) {
        #[derive(Deserialize)]
        struct View {
            spec: Arc<Spec>,
        }
        let record = change.record();
        let specs = self.0.entry(record.namespace().into()).or_default();
        match change.after().and_then(|record| record.view::<View>().ok()) {
            Some(view) => specs.insert(record.name().into(), view.spec),
            None => specs.remove(record.name()),
        };
        if specs.is_empty() {
            self.0.remove(record.namespace());
        }
    }

    /// What is scripted for one container. Each setting comes from the first PodBehavior, by name, that has it.
    pub fn of(&self, pod: &Record, container: Subject<'_>) -> Behavior {
        let specs = self.0.get(pod.namespace()).into_iter().flat_map(OrdMap::values);
        specs
            .filter(|spec| spec.picks(pod, container))
            .fold(Behavior::default(), |first, next| first.or(&next.behavior))
    }
}

impl Spec {
    fn picks(&self, pod: &Record, container: Subject<'_>) -> bool {
        (container.is_main || self.container.is_some() || self.image.is_some())
            && self.container.as_ref().is_none_or(|name| name == container.name)
            && self.image.as_ref().is_none_or(|pattern| matches_pattern(pattern, container.image))
            && self.selector.as_ref().is_none_or(|selector| selector.matches(|key| pod.label(key)))
    }
}

/// Each `*` in the pattern stands for any text.
fn matches_pattern(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    middle.split('*').fold(between, |left, part| Some(left?.split_once(part)?.1)).is_some()
}

#[cfg(test)]
mod tests {
    use super::matches_pattern;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, image, is_match) in [
            ("nginx", "nginx", true),
            ("nginx", "nginx:1", false),
            ("nginx:*", "nginx:1", true),
            ("*/web:*-rc*", "example.com/web:2-rc1", true),
            ("*/web:*-rc*", "example.com/web:2", false),
            ("ab*ba", "aba", false),
        ] {
            assert_eq!(matches_pattern(pattern, image), is_match, "{pattern} on {image}");
        }
    }
}
