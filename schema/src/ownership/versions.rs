//! Entries that were written in another version of their kind, where the same field may have another path.

use serde_json::Value;

use super::{
    Managers, Writer,
    compare::{Change, Empties, claimed},
    managers::{Entry, union},
    place::Place,
    prune::Pruning,
    set::FieldSet,
};
use crate::{Kind, structural};

/// The other versions of the kind that is written. `()` stands for none.
pub trait Versions: Sync {
    /// Whether the kind also exists in an `apiVersion`, which an entry may then name.
    fn exists(&self, _api_version: &str) -> bool {
        false
    }

    /// The kind in that version, unless its fields have the same paths as in the one that is written.
    fn unlike(&self, _api_version: &str) -> Option<Kind> {
        None
    }

    /// An object in another version, without any defaults that it did not have.
    fn convert(&self, object: &Value, _from: &Kind, _to: &Kind) -> Result<Value, String> {
        Ok(object.clone())
    }
}

impl Versions for () {}

/// A write as it looks in another version.
pub(super) struct Rendering {
    kind: Kind,
    old: Value,
    new: Value,
}

/// What a write changes, in each version that an entry needs.
pub(super) struct Changes<'a> {
    pub own: Change<'a>,
    others: Vec<(&'a str, Change<'a>)>,
}

impl<'a> Changes<'a> {
    /// The change by the paths that an entry has.
    pub fn for_entry(&self, entry: &Entry) -> &Change<'a> {
        let other = self.others.iter().find(|(api_version, _)| *api_version == entry.api_version);
        other.map_or(&self.own, |(_, change)| change)
    }
}

impl Writer<'_> {
    /// The versions among some entries in which fields have other paths than in the one that is written.
    pub(super) fn unlike_versions<'e>(&self, entries: impl IntoIterator<Item = &'e Entry>) -> Vec<Kind> {
        let named = entries.into_iter().map(|entry| entry.api_version.as_str());
        let mut others: Vec<_> = named.filter(|api_version| *api_version != self.kind.api_version).collect();
        others.sort_unstable();
        others.dedup();
        others.into_iter().filter_map(|api_version| self.versions.unlike(api_version)).collect()
    }

    pub(super) fn renderings(&self, old: &Value, new: &Value, others: &Managers) -> Result<Vec<Rendering>, String> {
        let render = |kind| {
            let (old, new) = (self.converted(old, self.kind, &kind)?, self.converted(new, self.kind, &kind)?);
            Ok(Rendering { kind, old, new })
        };
        self.unlike_versions(&others.0).into_iter().map(render).collect()
    }

    pub(super) fn changes<'v>(&self, own: Change<'v>, renderings: &'v [Rendering]) -> Result<Changes<'v>, String> {
        let change = |Rendering { kind, old, new }: &'v Rendering| {
            let schema = structural::root(&kind.schema);
            Ok((&*kind.api_version, self.change(Place::root(&schema), Empties::Count, old, new)?))
        };
        Ok(Changes { own, others: renderings.iter().map(change).collect::<Result<_, String>>()? })
    }

    /// Removes what a manager applied last time and nobody owns now, where entries are in `unlike` versions too.
    ///
    /// It is removed in the version of that apply. Each other version then puts back what is owned there, and only
    /// what is still missing after that goes.
    pub(super) fn prune_across(
        &self,
        merged: &Value,
        last: &Entry,
        claims: &FieldSet<'_>,
        others: &Managers,
        unlike: &[Kind],
    ) -> Result<Value, String> {
        let version_of =
            |entry: &Entry| unlike.iter().find(|kind| kind.api_version == entry.api_version).unwrap_or(self.kind);
        let owned_in = |kind: &Kind| {
            let entries = others.0.iter().filter(|entry| version_of(entry).api_version == kind.api_version);
            let own = (kind.api_version == self.kind.api_version).then(|| claims.clone());
            FieldSet::union(own.into_iter().chain([union(entries)]))
        };
        let (home, dropped) = (version_of(last), last.fields());
        let whole = self.converted(merged, self.kind, home)?;
        let (mut left, mut left_in) = (pruned(&whole, home, &dropped, &owned_in(home)), home);
        for kind in unlike.iter().chain([self.kind]).filter(|kind| kind.api_version != home.api_version) {
            let (whole, here) = (self.converted(merged, self.kind, kind)?, self.converted(&left, left_in, kind)?);
            let kept = FieldSet::union([fields(&here, kind)?, owned_in(kind)]);
            (left, left_in) = (pruned(&whole, kind, &fields(&whole, kind)?, &kept), kind);
        }
        let left = self.converted(&left, left_in, home)?;
        self.converted(&pruned(&whole, home, &dropped, &fields(&left, home)?), home, self.kind)
    }

    fn converted(&self, object: &Value, from: &Kind, to: &Kind) -> Result<Value, String> {
        if from.api_version == to.api_version { Ok(object.clone()) } else { self.versions.convert(object, from, to) }
    }
}

fn fields<'v>(object: &'v Value, kind: &Kind) -> Result<FieldSet<'v>, String> {
    claimed(Place::root(&structural::root(&kind.schema)), object)
}

fn pruned(object: &Value, kind: &Kind, dropped: &FieldSet<'_>, kept: &FieldSet<'_>) -> Value {
    let mut object = object.clone();
    Pruning::new(Place::root(&structural::root(&kind.schema)), dropped, kept).run(&mut object);
    object
}
