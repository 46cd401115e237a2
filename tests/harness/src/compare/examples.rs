//! The objects that the scenarios send, as raw material for random ones.

use anyhow::Result;
use serde_json::Value;

use super::Collection;
use super::collection::SHARED_NAMESPACE;
use crate::play::references::References;
use crate::play::request;
use crate::scenario::Action;
use crate::{Recording, Scenario};

/// Larger bodies test limits of size, and would only slow a run.
const MAX_BYTES: usize = 4000;

/// The body of a scenario's request.
pub struct Example {
    path: String,
    /// Whether it is the body of a POST.
    pub is_create: bool,
    /// Whether the real server took it.
    pub accepted: bool,
    /// The object, or the part of one that a patch holds.
    pub body: Value,
}

impl Example {
    /// Whether it was sent to this resource, or for a create to its collection.
    pub fn belongs_to(&self, collection: &Collection) -> bool {
        let Some(rest) = self.path.strip_prefix(&Collection::root(&collection.api_version)) else { return false };
        let mut segments = rest.split('/').skip(if collection.namespaced { 3 } else { 1 });
        segments.next() == Some(&collection.plural) && segments.next().is_none() == self.is_create
    }
}

/// Every object that a recorded scenario sends.
pub fn examples() -> Result<Vec<Example>> {
    let mut found = Vec::new();
    for (_, path) in Scenario::find("tests/scenarios")? {
        let scenario = Scenario::load(&path)?;
        let mut references = References::default();
        references.set("ns", SHARED_NAMESPACE.into());
        references.set("step", 1.into());
        for (step, accepted) in scenario.steps.iter().zip(Recording::load(&scenario)?.successes()) {
            let Action::Request(method) = &step.action else { continue };
            // What a step sent stands in for its answer, so one that needs more of an answer is left out.
            let Ok(Some(body)) = request::document(step, &references) else { continue };
            let Ok(mut path) = request::path(&step.target, &references) else { continue };
            if let Some(name) = &step.name {
                references.set(name, body.clone());
            }
            path.truncate(path.find('?').unwrap_or(path.len()));
            if body.is_object() && step.content.as_deref() != Some("protobuf") && body.to_string().len() <= MAX_BYTES {
                found.push(Example { path, is_create: method == "POST", accepted, body });
            }
        }
    }
    Ok(found)
}
