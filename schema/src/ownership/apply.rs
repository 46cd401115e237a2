//! Server-side apply.

use std::fmt::Display;

use serde_json::Value;

use super::{
    Managers, Writer,
    compare::{Empties, claimed},
    conflict::Conflicts,
    conform, last_applied,
    managers::{Entry, Operation, union},
    merge::merge,
    place::Place,
    prune::Pruning,
    reach::drop_unownable,
    set::FieldSet,
    versions::Changes,
};
use crate::{ApiError, Meta, Object, Reason, Result, Tree, codec, split_api_version, structural};

/// Who owns an untracked object's fields once somebody applies to it.
const EARLIER_WRITERS: &str = "before-first-apply";

impl Writer<'_> {
    /// The object and its managers after a configuration is applied to it, or to nothing. A built-in kind's defaults
    /// are still to be applied. With `force`, the manager takes the fields that it would conflict over.
    pub fn apply(
        &self,
        old: Option<&Value>,
        mut managers: Managers,
        config: &Value,
        force: bool,
    ) -> Result<(Object, Managers)> {
        let schema = structural::root(&self.kind.schema);
        let root = Place::root(&schema);
        self.check_config(root, config)?;
        let blank;
        let live = match old {
            Some(live) if managers.is_empty() => {
                let earlier = Writer { manager: EARLIER_WRITERS, ..*self }.track(&self.blank(), live, managers);
                managers = earlier.map_err(|why| failure("failed to create manager for existing fields", why))?;
                live
            }
            Some(live) => live,
            None => {
                blank = self.blank();
                &blank
            }
        };
        self.prepare(root, &mut managers).map_err(|why| ApiError::new(Reason::Unknown, why))?;

        let last = managers.take(self.identity(Operation::Apply));
        let unmergeable = |why| failure("failed to merge config", why);
        let (merged, mut own) = self.merged(root, live, config, last.as_ref(), &managers).map_err(unmergeable)?;
        let change = self.change(root, Empties::Count, live, &merged).map_err(unmergeable)?;
        let renderings =
            self.renderings(live, &merged, &managers).map_err(|why| failure("failed to convert new object", why))?;
        let changes = self.changes(change, &renderings).map_err(unmergeable)?;
        if !force {
            self.refuse_conflicts(root, live, &changes, &managers)?;
        }
        managers.release(&changes);
        own.time = if merged == *live { last.and_then(|last| last.time) } else { Some(self.time()) };
        managers.0.push(own);
        managers.0.retain(|entry| !entry.owns_nothing());
        managers.sort();

        let mut object = codec::decode_applied(merged, self.kind).map_err(|why| {
            let what = format_args!("failed to convert new object ({}) to proper version", described(config));
            failure(what, format_args!("unable to convert unstructured object to {}: {why}", type_of(config)))
        })?;
        if self.manager == last_applied::MANAGER {
            last_applied::refresh(&mut object, config);
        }
        Ok((object, managers))
    }

    fn check_config(&self, root: Place<'_>, config: &Value) -> Result<()> {
        if config.text("apiVersion") != self.kind.api_version || config.text("kind") != self.kind.name {
            return Err(ApiError::bad_request(format_args!("invalid object type: {}", type_of(config))));
        }
        if config.at("metadata.managedFields").is_array() {
            return Err(ApiError::bad_request("metadata.managedFields must be nil"));
        }
        conform::check(root, config)
            .map_err(|why| failure(format_args!("failed to create typed patch object ({})", described(config)), why))
    }

    /// The object with the configuration and without what the manager has dropped from it, and the manager's entry.
    fn merged(
        &self,
        root: Place<'_>,
        live: &Value,
        config: &Value,
        last: Option<&Entry>,
        others: &Managers,
    ) -> Result<(Value, Entry), String> {
        let mut merged = live.clone();
        merge(root, &mut merged, config)?;
        let mut ownable = self.claims(root, config)?;
        drop_unownable(&mut ownable);
        let own = self.entry(Operation::Apply, None, &ownable);
        if let Some(last) = last.filter(|last| last.api_version != own.api_version || !last.has_fields_of(&own)) {
            // The claim to its name is what keeps the object's metadata.
            let claims = self.claims(root, config)?;
            match self.unlike_versions(others.0.iter().chain([last])).as_slice() {
                [] => Pruning::new(root, &last.fields(), &FieldSet::union([claims, union(&others.0)])).run(&mut merged),
                unlike => merged = self.prune_across(&merged, last, &claims, others, unlike)?,
            }
        }
        Ok((merged, own))
    }

    fn claims<'v>(&self, root: Place<'_>, config: &'v Value) -> Result<FieldSet<'v>, String> {
        let mut claims = claimed(root, config)?;
        self.reach.limit(&mut claims);
        Ok(claims)
    }

    fn refuse_conflicts(&self, root: Place<'_>, live: &Value, changes: &Changes<'_>, others: &Managers) -> Result<()> {
        let mut conflicts = Conflicts::over(changes, others);
        if self.manager == last_applied::MANAGER && !conflicts.is_empty() {
            last_applied::excuse(&mut conflicts, root, live);
        }
        conflicts.into_result()
    }
}

/// The real server gives no reason for these, and so the code 500.
fn failure(what: impl Display, why: impl Display) -> ApiError {
    ApiError::new(Reason::Unknown, format_args!("{what}: {why}"))
}

fn described(config: &Value) -> String {
    let meta = Meta::of(config);
    format!("{}/{}; {}", meta.namespace(), meta.name(), type_of(config))
}

fn type_of(config: &Value) -> String {
    let (group, version) = split_api_version(config.text("apiVersion"));
    format!("{group}/{version}, Kind={}", config.text("kind"))
}
