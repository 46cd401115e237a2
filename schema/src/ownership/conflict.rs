//! The fields that an apply would take from other managers, and the refusal that names them.

use super::{
    Managers,
    managers::{Entry, Operation},
    set::FieldSet,
    versions::Changes,
};
use crate::{ApiError, Reason, Result, go::quote};

/// Each manager that stands in the way, and what it would lose.
pub(super) struct Conflicts<'a>(Vec<(&'a Entry, FieldSet<'a>)>);

impl<'a> Conflicts<'a> {
    pub fn over(changes: &Changes<'_>, others: &'a Managers) -> Self {
        let candidates = others.0.iter().map(|entry| (entry, &changes.for_entry(entry).written));
        let candidates = candidates.filter(|(entry, written)| entry.may_own_any_of(written));
        let losses = candidates.map(|(entry, written)| (entry, entry.fields().intersection(written)));
        Self(losses.filter(|(_, lost)| !lost.is_empty()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Lets the apply have some fields.
    pub fn allow(&mut self, fields: &FieldSet<'_>) {
        self.0.retain_mut(|(_, lost)| {
            lost.subtract(fields);
            !lost.is_empty()
        });
    }

    pub fn into_result(mut self) -> Result<()> {
        self.0.sort_by_key(|(entry, _)| entry.identity().rank());
        let named: Vec<_> = self.0.iter().map(|(entry, lost)| (owner(entry), lost.paths())).collect();
        let message = match &named[..] {
            [] => return Ok(()),
            [(owner, paths)] if let [path] = &paths[..] => format!("1 conflict: conflict with {owner}: {path}"),
            _ => {
                let count: usize = named.iter().map(|(_, paths)| paths.len()).sum();
                let lists =
                    named.iter().map(|(owner, paths)| format!("conflicts with {owner}:\n- {}", paths.join("\n- ")));
                format!("{count} conflicts: {}", Vec::from_iter(lists).join("\n"))
            }
        };
        let refusal = ApiError::new(Reason::Conflict, format_args!("Apply failed with {message}"));
        let causes = named.iter().flat_map(|(owner, paths)| paths.iter().map(move |path| (owner, path)));
        Err(causes.fold(refusal, |refusal, (owner, path)| {
            refusal.with_cause("FieldManagerConflict", format_args!("conflict with {owner}"), path)
        }))
    }
}

fn owner(entry: &Entry) -> String {
    let mut owner = quote(&entry.manager).to_string();
    if !entry.subresource.is_empty() {
        owner += &format!(" with subresource {}", quote(&entry.subresource));
    }
    if entry.operation == Operation::Update {
        owner += &format!(" using {}", entry.api_version);
    }
    owner
}
