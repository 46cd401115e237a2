//! A set of paths into an object, and its text, `fieldsV1`.

use std::{borrow::Cow, fmt, mem};

use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, Visitor},
};
use serde_json::Value;

use super::step::Step;

/// A set of paths, as a tree whose names are borrowed from an object or from an entry's text.
///
/// A path is a member apart from those below it: one manager may own a list's item, and another a field of that item.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct FieldSet<'a> {
    /// Whether the path that leads here is in the set. It means nothing at the root.
    pub is_member: bool,
    /// Sorted, each step once, and none with an empty set.
    below: Vec<(Step<'a>, FieldSet<'a>)>,
}

impl<'a> FieldSet<'a> {
    pub const EMPTY: Self = Self { is_member: false, below: Vec::new() };
    /// Only the path that leads here.
    pub const MEMBER: Self = Self { is_member: true, below: Vec::new() };

    /// Takes steps in any order, and joins those that are repeated.
    pub fn new(is_member: bool, mut below: Vec<(Step<'a>, Self)>) -> Self {
        below.retain(|(_, set)| !set.is_empty());
        if !below.is_sorted_by(|(one, _), (next, _)| one < next) {
            below.sort_by(|(one, _), (other, _)| one.cmp(other));
            for run in below.chunk_by_mut(|(one, _), (next, _)| one == next).filter(|run| run.len() > 1) {
                run[0].1 = Self::union(run.iter_mut().map(|(_, set)| mem::take(set)));
            }
            below.retain(|(_, set)| !set.is_empty());
        }
        Self { is_member, below }
    }

    /// The set of one dotted path.
    pub fn of_path(path: &'a str) -> Self {
        path.rsplit('.').fold(Self::MEMBER, |set, name| Self::new(false, vec![(Step::name(name), set)]))
    }

    /// Reads a `fieldsV1` that a client sent, unless it is malformed.
    pub fn from_client(fields: &'a Value) -> Option<Self> {
        Some(Self { is_member: false, ..Self::deserialize(fields).ok()?.canonical()? })
    }

    /// Reads a `fieldsV1` that this module wrote.
    pub fn from_text(text: &'a str) -> Self {
        Self { is_member: false, ..serde_json::from_str(text).unwrap_or_default() }
    }

    fn canonical(self) -> Option<Self> {
        let below = self.below.into_iter().map(|(step, set)| Some((step.canonical()?, set.canonical()?)));
        Some(Self::new(self.is_member, below.collect::<Option<_>>()?))
    }

    pub fn is_empty(&self) -> bool {
        !self.is_member && self.below.is_empty()
    }

    pub fn below(&self) -> &[(Step<'a>, Self)] {
        &self.below
    }

    /// The paths that begin with a step.
    pub fn get(&self, step: &Step<'_>) -> &Self {
        static NONE: FieldSet<'static> = FieldSet::EMPTY;
        self.below.binary_search_by(|(own, _)| own.cmp(step)).map_or(&NONE, |index| &self.below[index].1)
    }

    /// Changes the set below each step.
    pub fn edit(&mut self, mut change: impl FnMut(&Step<'a>, &mut Self)) {
        self.below.retain_mut(|(step, set)| {
            change(step, set);
            !set.is_empty()
        });
    }

    pub fn union(sets: impl IntoIterator<Item = Self>) -> Self {
        let (mut is_member, mut below) = (false, Vec::new());
        for set in sets {
            is_member |= set.is_member;
            below.extend(set.below);
        }
        Self::new(is_member, below)
    }

    /// Takes out another set's members, and tells whether there were any here.
    pub fn subtract(&mut self, other: &FieldSet<'_>) -> bool {
        let mut has_lost = self.is_member && other.is_member;
        self.is_member &= !other.is_member;
        if !other.below.is_empty() {
            self.edit(|step, set| has_lost |= set.subtract(other.get(step)));
        }
        has_lost
    }

    /// Whether every member of another set is one of this.
    pub fn includes(&self, other: &FieldSet<'_>) -> bool {
        (self.is_member || !other.is_member) && other.below.iter().all(|(step, set)| self.get(step).includes(set))
    }

    pub fn intersection(&self, other: &FieldSet<'_>) -> Self {
        let shared = |(step, set): &(Step<'a>, Self)| {
            let shared = Some(other.get(step)).filter(|other| !other.is_empty()).map(|other| set.intersection(other));
            Some((step.clone(), shared?))
        };
        Self::new(self.is_member && other.is_member, self.below.iter().filter_map(shared).collect())
    }

    /// Each member as messages show it, such as `.spec.replicas`. At each level, those that end there come first.
    pub fn paths(&self) -> Vec<String> {
        let mut below: Vec<_> = self.below.iter().collect();
        below.sort_by(|(one, _), (other, _)| one.cmp_by_meaning(other));
        let here = below.iter().filter(|(_, set)| set.is_member).map(|(step, _)| step.to_string());
        let deeper =
            below.iter().flat_map(|(step, set)| set.paths().into_iter().map(move |rest| format!("{step}{rest}")));
        here.chain(deeper).collect()
    }

    /// The set as `fieldsV1`.
    pub fn text(&self) -> Box<str> {
        let mut text = String::with_capacity(2048);
        self.write(&mut text);
        text.as_str().into()
    }

    /// A member with nothing below it is `{}`. One that has more is marked by the key `.`.
    fn write(&self, out: &mut String) {
        out.push_str(if self.is_member && !self.below.is_empty() { r#"{".":{},"# } else { "{" });
        for (index, (step, set)) in self.below.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { "," });
            step.write_key(out);
            set.write(out);
        }
        out.push('}');
    }
}

impl<'de> Deserialize<'de> for FieldSet<'de> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(SetVisitor)
    }
}

struct SetVisitor;

impl<'de> Visitor<'de> for SetVisitor {
    type Value = FieldSet<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a set of fields")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(FieldSet::MEMBER)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Self::Value, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let (mut is_marked, mut below) = (false, Vec::new());
        while let Some(Key(key)) = source.next_key()? {
            is_marked |= key == ".";
            match if key == "." { None } else { Step::parse(key).map_err(de::Error::custom)? } {
                Some(step) => below.push((step, source.next_value()?)),
                None => _ = source.next_value::<IgnoredAny>()?,
            }
        }
        Ok(FieldSet::new(is_marked || below.is_empty(), below))
    }
}
