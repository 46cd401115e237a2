//! The entries of `metadata.managedFields`.

use std::collections::{HashMap, HashSet, hash_map};

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, value::RawValue};

use super::{set::FieldSet, step::By};
use crate::Tree;

/// Past this many entries for updates, the oldest are joined.
const MAX_UPDATERS: usize = 10;
const JOINED_UPDATERS: &str = "ancient-changes";

/// An object's `metadata.managedFields`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Managers(pub(super) Vec<Entry>);

/// What one manager owns through one operation on one endpoint.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub manager: String,
    pub operation: Operation,
    pub api_version: String,
    /// When the manager last changed the object. As canonical text, it sorts as the times do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    fields_type: FieldsType,
    /// This and what follows are written by hand, since serde would check the text again.
    #[serde(deserialize_with = "as_text", skip_serializing)]
    fields_v1: Box<str>,
    #[serde(default, skip_serializing)]
    pub subresource: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Operation {
    Apply,
    Update,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum FieldsType {
    FieldsV1,
}

/// What tells one entry from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Identity<'a> {
    pub manager: &'a str,
    pub operation: Operation,
    /// Empty for an apply: a manager has one configuration, in whichever version it last sent it.
    pub api_version: &'a str,
    pub subresource: &'a str,
}

impl<'a> Identity<'a> {
    pub fn new(manager: &'a str, operation: Operation, api_version: &'a str, subresource: &'a str) -> Self {
        let api_version = if operation == Operation::Apply { "" } else { api_version };
        Self { manager, operation, api_version, subresource }
    }

    /// The order of managers in a message, and of equally old ones that are to be joined.
    pub fn rank(self) -> impl Ord + use<'a> {
        (self.manager, self.operation, self.api_version, self.subresource.is_empty(), self.subresource)
    }
}

impl Entry {
    pub fn new(identity: Identity<'_>, api_version: &str, time: Option<String>, fields: &FieldSet<'_>) -> Self {
        Self {
            manager: identity.manager.into(),
            operation: identity.operation,
            api_version: api_version.into(),
            time,
            fields_type: FieldsType::FieldsV1,
            fields_v1: fields.text(),
            subresource: identity.subresource.into(),
        }
    }

    pub fn from_client(entry: &Value) -> Option<Self> {
        FieldsType::deserialize(entry.at("fieldsType")).ok()?;
        let operation = Operation::deserialize(entry.at("operation")).ok()?;
        let api_version = entry.at("apiVersion").as_str()?;
        let identity = Identity::new(entry.text("manager"), operation, api_version, entry.text("subresource"));
        let time = entry.at("time").as_str().map(str::to_owned);
        Some(Self::new(identity, api_version, time, &FieldSet::from_client(entry.at("fieldsV1"))?))
    }

    pub fn identity(&self) -> Identity<'_> {
        Identity::new(&self.manager, self.operation, &self.api_version, &self.subresource)
    }

    pub fn fields(&self) -> FieldSet<'_> {
        FieldSet::from_text(&self.fields_v1)
    }

    /// Changes the entry's fields, if `change` says that it has.
    pub fn edit_fields(&mut self, change: impl FnOnce(&mut FieldSet<'_>) -> bool) {
        let mut fields = self.fields();
        if change(&mut fields) {
            self.fields_v1 = fields.text();
        }
    }

    /// Takes some fields from the entry, and gives it others.
    pub fn exchange_fields(&mut self, removed: &FieldSet<'_>, written: FieldSet<'_>) {
        let mut kept = self.fields();
        // A manager mostly writes what it owns already.
        if kept.subtract(removed) || !kept.includes(&written) {
            self.fields_v1 = FieldSet::union([kept, written]).text();
        }
    }

    pub fn has_fields_of(&self, other: &Self) -> bool {
        self.fields_v1 == other.fields_v1
    }

    pub fn owns_nothing(&self) -> bool {
        &*self.fields_v1 == "{}"
    }

    /// False if the text alone shows that the entry has nothing of a set, as most have nothing of `status`.
    pub fn may_own_any_of(&self, set: &FieldSet<'_>) -> bool {
        const WORTH_A_SEARCH: usize = 4;
        set.below().len() > WORTH_A_SEARCH
            || set.below().iter().any(|(step, _)| {
                let is_written_as_is = step.by == By::Name && step.text.bytes().all(|byte| byte.is_ascii_alphabetic());
                !is_written_as_is || self.fields_v1.contains(&*step.text)
            })
    }

    /// Appends the entry as JSON. Neither a vector nor these types can fail.
    fn write(&self, out: &mut Vec<u8>) {
        _ = serde_json::to_writer(&mut *out, self);
        out.pop();
        out.extend_from_slice(br#","fieldsV1":"#);
        out.extend_from_slice(self.fields_v1.as_bytes());
        if !self.subresource.is_empty() {
            out.extend_from_slice(br#","subresource":"#);
            _ = serde_json::to_writer(&mut *out, &self.subresource);
        }
        out.push(b'}');
    }
}

fn as_text<'de, D: Deserializer<'de>>(source: D) -> Result<Box<str>, D::Error> {
    <&RawValue>::deserialize(source).map(|json| json.get().into())
}

impl Managers {
    /// Whether there are none, so that updates are not tracked.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes them into an object's tree, for whoever needs to see them there.
    pub fn write_into(&self, object: &mut Value) {
        if !self.is_empty() {
            object.set("metadata.managedFields", self.to_tree());
        }
    }

    /// The list as a client sees it.
    pub fn to_tree(&self) -> Value {
        let mut json = Vec::new();
        self.write(&mut json);
        serde_json::from_slice(&json).unwrap_or_default()
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.push(b'[');
        for (index, entry) in self.0.iter().enumerate() {
            out.extend((index > 0).then_some(b','));
            entry.write(out);
        }
        out.push(b']');
    }

    /// Whether nothing but their times tells two lists apart.
    pub fn same_but_for_times(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Entry, &Entry)| {
            one.identity() == other.identity() && one.api_version == other.api_version && one.has_fields_of(other)
        };
        self.0.len() == other.0.len() && self.0.iter().zip(&other.0).all(is_same)
    }

    /// Takes out the entry of one identity.
    pub(super) fn take(&mut self, identity: Identity<'_>) -> Option<Entry> {
        self.0.iter().position(|entry| entry.identity() == identity).map(|index| self.0.remove(index))
    }

    /// Of several entries with one identity, only the last counts.
    pub(super) fn drop_repeats(&mut self) {
        if self.0.len() > 1 {
            let mut seen = HashSet::with_capacity(self.0.len());
            let mut counts: Vec<_> = self.0.iter().rev().map(|entry| seen.insert(entry.identity())).collect();
            self.0.retain(|_| counts.pop().unwrap_or(true));
        }
    }

    pub(super) fn sort(&mut self) {
        fn key(entry: &Entry) -> impl Ord {
            (entry.operation, &entry.time, &entry.manager, &entry.api_version, &entry.subresource)
        }
        self.0.sort_by(|one, other| key(one).cmp(&key(other)));
    }

    /// Joins the oldest entries for updates, those of each version in one, until few enough are left.
    pub(super) fn cap_updaters(&mut self) {
        let is_update = |entry: &Entry| entry.operation == Operation::Update;
        let mut excess = self.0.iter().filter(|entry| is_update(entry)).count().saturating_sub(MAX_UPDATERS);
        if excess == 0 {
            return;
        }
        let mut updaters: Vec<_> = self.0.extract_if(.., |entry| is_update(entry)).collect();
        updaters.sort_by(|one, other| (&one.time, one.identity().rank()).cmp(&(&other.time, other.identity().rank())));

        // The oldest entry of each version, and those that join it.
        let mut groups = HashMap::<String, Vec<Entry>>::new();
        for entry in updaters {
            match groups.entry(entry.api_version.clone()) {
                _ if excess == 0 => self.0.push(entry),
                hash_map::Entry::Vacant(group) => drop(group.insert(vec![entry])),
                hash_map::Entry::Occupied(group) => {
                    group.into_mut().push(entry);
                    excess -= 1;
                }
            }
        }
        for (api_version, mut group) in groups {
            if group.len() == 1 {
                self.0.append(&mut group);
                continue;
            }
            let identity = Identity::new(JOINED_UPDATERS, Operation::Update, &api_version, "");
            let time = group.last().and_then(|entry| entry.time.clone());
            group.extend(self.take(identity));
            self.0.push(Entry::new(identity, &api_version, time, &union(&group)));
        }
    }
}

/// All that some entries own.
pub(super) fn union<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> FieldSet<'a> {
    FieldSet::union(entries.into_iter().map(Entry::fields))
}
