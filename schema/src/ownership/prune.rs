//! Removes what a manager applied last time and nobody owns now.

use serde_json::Value;

use super::{
    compare::is_claimed,
    place::{Parts, Place},
    set::FieldSet,
    step::Step,
};

/// Where the removal stands at one place.
#[derive(Clone, Copy)]
pub(super) struct Pruning<'a> {
    place: Place<'a>,
    /// What the manager applied last time.
    last: &'a FieldSet<'a>,
    /// What all managers own, with the manager's new claims in place of those.
    owned: &'a FieldSet<'a>,
    /// The manager held this place or one around it.
    is_within_last: bool,
    /// Nobody holds this place or one around it, so what is owned further in does not count.
    is_abandoned: bool,
}

impl<'a> Pruning<'a> {
    pub fn new(root: Place<'a>, last: &'a FieldSet<'a>, owned: &'a FieldSet<'a>) -> Self {
        Self { place: root, last, owned, is_within_last: false, is_abandoned: false }
    }

    /// As on the real server, a list or map that loses its last part becomes `null`.
    pub fn run(self, value: &mut Value) {
        let is_left_empty = match value {
            _ if self.last.below().is_empty() => false,
            Value::Object(members) => {
                members.retain(|name, member| self.keeps(&Step::name(name), member));
                members.is_empty()
            }
            Value::Array(items) => {
                items.retain_mut(|item| self.place.step_to(item).map_or(true, |step| self.keeps(&step, item)));
                items.is_empty()
            }
            _ => false,
        };
        if is_left_empty {
            *value = Value::Null;
        }
    }

    fn keeps(self, step: &Step<'_>, value: &mut Value) -> bool {
        let last = self.last.get(step);
        if last.is_empty() {
            return true;
        }
        let (place, owned) = (self.place.after(step), self.owned.get(step));
        let (was_held, counts) = (holds(last, place), has_fields(place, value));
        let is_within_last = self.is_within_last || was_held;
        let is_abandoned = self.is_abandoned || counts && is_within_last && !holds(owned, place);
        if was_held && counts && (is_abandoned || is_hollow(place, value, owned)) {
            return false;
        }
        Self { place, last, owned, is_within_last, is_abandoned }.run(value);
        true
    }
}

/// A struct's field is held through anything in it. A list's item or a map's entry must be held itself.
fn holds(set: &FieldSet<'_>, place: Place<'_>) -> bool {
    set.is_member || place.is_declared && !set.is_empty()
}

/// Whether applying a value would claim anything. An empty set or keyed list would not.
fn has_fields(place: Place<'_>, value: &Value) -> bool {
    is_claimed(place, value)
        || match place.parts(value) {
            Parts::Whole => true,
            Parts::Members(members) => {
                members.iter().any(|(name, member)| has_fields(place.after(&Step::name(name)), member))
            }
            Parts::Items(items) => !items.is_empty(),
        }
}

/// Whether only empty lists would be left of a struct without what nobody owns. The real server drops such a struct.
fn is_hollow(place: Place<'_>, value: &Value, owned: &FieldSet<'_>) -> bool {
    let Parts::Members(members) = place.parts(value) else { return false };
    let mut left = members.iter().filter_map(|(name, member)| {
        let step = Step::name(name);
        let (place, owned) = (place.after(&step), owned.get(&step));
        match has_fields(place, member) {
            true => holds(owned, place).then(|| is_hollow(place, member, owned)),
            false => Some(true),
        }
    });
    place.is_declared && left.next() == Some(true) && left.all(|is_hollow| is_hollow)
}
