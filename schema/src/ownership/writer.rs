//! One manager's write, and what an update does to the owners of fields.

use serde_json::{Value, json};

use super::{
    Managers, Reach, Versions,
    compare::{self, Change, Empties},
    managers::{Entry, Identity, Operation},
    place::Place,
    reach::drop_unownable,
    set::FieldSet,
    versions::Changes,
};
use crate::{Dialect, Kind, codec, structural, time, time::Time, tree::is_zero};

/// Who writes, through what, and when.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    /// The kind of the object, in the version that is written.
    pub kind: &'a Kind,
    /// The manager's name.
    pub manager: &'a str,
    /// The subresource that is written to, or empty text.
    pub subresource: &'a str,
    /// The fields that can be owned through that endpoint.
    pub reach: Reach,
    /// The time for the manager's entry.
    pub now: Time,
    /// The kind's other versions.
    pub versions: &'a dyn Versions,
}

impl Writer<'_> {
    /// The managers that a client means by a decoded `managedFields`. `None` leaves the object's own in force, as
    /// any malformed entry does. An empty list, or a list of one empty entry, clears them.
    pub fn managers_sent(&self, entries: &Value) -> Option<Managers> {
        let mut managers = match entries.as_array()?.as_slice() {
            [only] if is_zero(only) => Managers::default(),
            entries => Managers(entries.iter().map(Entry::from_client).collect::<Option<_>>()?),
        };
        if self.kind.dialect == Dialect::BuiltIn {
            self.round_up(Place::root(&structural::root(&self.kind.schema)), &mut managers);
        }
        Some(managers)
    }

    /// The managers after a create, an update or a patch other than an apply.
    ///
    /// An object that has lost its managers gets none until its next apply. It loses them here if its fields cannot be
    /// told apart, as the items of a set of objects cannot.
    pub fn update(&self, old: Option<&Value>, new: &Value, managers: Managers) -> Managers {
        match old {
            Some(_) if managers.is_empty() => Ok(managers),
            Some(old) => self.track(old, new, managers),
            None => self.track(&self.blank(), new, managers),
        }
        .unwrap_or_default()
    }

    pub(super) fn track(&self, old: &Value, new: &Value, mut managers: Managers) -> Result<Managers, String> {
        let schema = structural::root(&self.kind.schema);
        self.prepare(Place::root(&schema), &mut managers)?;
        let change = self.change(Place::root(&schema), Empties::Vanish, old, new)?;
        let own = managers.take(self.identity(Operation::Update));
        let renderings = self.renderings(old, new, &managers)?;
        let changes = self.changes(change, &renderings)?;
        managers.release(&changes);

        let Change { mut written, removed } = changes.own;
        drop_unownable(&mut written);
        let mut own = own.unwrap_or_else(|| self.entry(Operation::Update, None, &FieldSet::EMPTY));
        if !written.is_empty() {
            own.time = Some(self.time());
        }
        own.exchange_fields(&removed, written);
        managers.0.push(own);

        managers.0.retain(|entry| !entry.owns_nothing());
        managers.cap_updaters();
        managers.sort();
        Ok(managers)
    }

    /// Drops the entries that no longer count, and fits the others to a definition that may have changed.
    pub(super) fn prepare(&self, root: Place<'_>, managers: &mut Managers) -> Result<(), String> {
        managers.drop_repeats();
        let exists =
            |entry: &Entry| entry.api_version == self.kind.api_version || self.versions.exists(&entry.api_version);
        if self.kind.dialect == Dialect::BuiltIn {
            managers.0.retain(exists);
            return Ok(());
        }
        if let Some(entry) = managers.0.iter().find(|entry| !exists(entry)) {
            return Err(format!("request to convert CR to an invalid group/version: {}", entry.api_version));
        }
        self.round_up(root, managers);
        Ok(())
    }

    fn round_up(&self, root: Place<'_>, managers: &mut Managers) {
        for entry in managers.0.iter_mut().filter(|entry| entry.api_version == self.kind.api_version) {
            entry.edit_fields(|fields| root.round_up(fields));
        }
    }

    /// How an object changes within the endpoint's reach.
    pub(super) fn change<'v>(
        &self,
        root: Place<'_>,
        empties: Empties,
        old: &'v Value,
        new: &'v Value,
    ) -> Result<Change<'v>, String> {
        let mut change = compare::change(root, empties, Some(old), Some(new))?;
        self.reach.limit(&mut change.written);
        self.reach.limit(&mut change.removed);
        Ok(change)
    }

    /// What there is of an object before it is created: the structs that Go always writes.
    pub(super) fn blank(&self) -> Value {
        let typed = json!({"apiVersion": self.kind.api_version, "kind": self.kind.name});
        match self.kind.dialect {
            Dialect::BuiltIn => codec::decode_tree(typed, self.kind).map(|read| read.object.into()).unwrap_or_default(),
            Dialect::Custom => typed,
        }
    }

    pub(super) fn identity(&self, operation: Operation) -> Identity<'_> {
        let manager = if self.manager.is_empty() { "unknown" } else { self.manager };
        Identity::new(manager, operation, &self.kind.api_version, self.subresource)
    }

    pub(super) fn entry(&self, operation: Operation, time: Option<String>, fields: &FieldSet<'_>) -> Entry {
        Entry::new(self.identity(operation), &self.kind.api_version, time, fields)
    }

    pub(super) fn time(&self) -> String {
        time::seconds(self.now)
    }
}

impl Managers {
    /// Takes from every manager what another has written or removed.
    pub(super) fn release(&mut self, changes: &Changes<'_>) {
        for entry in &mut self.0 {
            let Change { written, removed } = changes.for_entry(entry);
            if entry.may_own_any_of(written) || entry.may_own_any_of(removed) {
                entry.edit_fields(|fields| fields.subtract(written) | fields.subtract(removed));
            }
        }
    }
}
