//! The fields that a value has, and those in which two values differ.

use serde_json::Value;

use super::{
    place::{Nameless, Parts, Place},
    set::FieldSet,
    step::Step,
};
use crate::codec;

/// How one value became another.
#[derive(Default)]
pub(super) struct Change<'a> {
    /// What is new, or has another value.
    pub written: FieldSet<'a>,
    /// What is gone, with all that was below it.
    pub removed: FieldSet<'a>,
}

type Part<'a> = (Step<'a>, &'a Value);

/// What becomes of an empty value in a new object, if its kind does not write such a one.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Empties {
    /// It is a value like any other, as it is in an applied configuration.
    Count,
    /// It is not there, as it is not for an update. Within an atomic list it counts all the same.
    Vanish,
}

/// Compares two values of which at most one is missing.
pub(super) fn change<'a>(
    place: Place<'_>,
    empties: Empties,
    old: Option<&'a Value>,
    new: Option<&'a Value>,
) -> Result<Change<'a>, Nameless> {
    let parts = |value: Option<&'a Value>| value.map_or(Ok(Vec::new()), |value| place.sorted_parts(value));
    let (old_parts, mut new_parts) = (parts(old)?, parts(new)?);
    let stays = |name: &str, part| empties == Empties::Count || !codec::is_unwritten(name, part, &place.schema.shape);
    new_parts.retain(|(step, part)| stays(&step.text, part));
    let differ = |old: &Value, new: &'a Value| match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let mut members = new.iter().filter(|(name, member)| stays(name, member));
            members.clone().count() != old.len() || members.any(|(name, member)| old.get(name) != Some(member))
        }
        _ => old != new,
    };
    // Where there are parts, they tell the change, unless a value without any has taken or left their place.
    let is_whole = |value: &Value| !value.is_null() && matches!(place.parts(value), Parts::Whole);
    let is_written = match (old, new) {
        (Some(old), Some(new)) => {
            (old_parts.is_empty() && new_parts.is_empty() || is_whole(old) || is_whole(new)) && differ(old, new)
        }
        _ => new.is_some(),
    };

    let (mut written, mut removed) = (Vec::with_capacity(if old.is_none() { new_parts.len() } else { 0 }), Vec::new());
    let (mut before, mut after) = (&old_parts[..], &new_parts[..]);
    while let Some(step) = before.first().into_iter().chain(after.first()).map(|(step, _)| step).min() {
        let (before, after) = (take_run(&mut before, step), take_run(&mut after, step));
        if before != after {
            let change = change_of_part(place.after(step), empties, before, after)?;
            for (sets, set) in [(&mut written, change.written), (&mut removed, change.removed)] {
                sets.extend((!set.is_empty()).then(|| (step.clone(), set)));
            }
        }
    }
    Ok(Change { written: FieldSet::new(is_written, written), removed: FieldSet::new(new.is_none(), removed) })
}

fn take_run<'p, 'a>(parts: &mut &'p [Part<'a>], step: &Step<'_>) -> &'p [Part<'a>] {
    let run;
    (run, *parts) = parts.split_at(parts.iter().take_while(|(own, _)| own == step).count());
    run
}

/// Several items with one identity, such as two variables of one name, count as one value without parts.
fn change_of_part<'a>(
    place: Place<'_>,
    empties: Empties,
    before: &[Part<'a>],
    after: &[Part<'a>],
) -> Result<Change<'a>, Nameless> {
    let only = |run: &[Part<'a>]| if let [(_, value)] = run { Some(*value) } else { None };
    let mut change = match (only(before), only(after)) {
        (None, None) => Change::default(),
        (old, new) => change(place, empties, old, new)?,
    };
    change.written.is_member |= after.len() > 1;
    change.removed.is_member |= before.len() > 1 && after.len() <= 1;
    Ok(change)
}

/// The fields that a manager claims by applying a value. It claims no struct or map that merely holds them.
pub(super) fn claimed<'a>(place: Place<'_>, value: &'a Value) -> Result<FieldSet<'a>, Nameless> {
    let below = place.sorted_parts(value)?.into_iter().map(|(step, part)| {
        let set = claimed(place.after(&step), part)?;
        Ok((step, set))
    });
    Ok(FieldSet::new(is_claimed(place, value), below.collect::<Result<_, Nameless>>()?))
}

/// Whether [`claimed`] has the value itself.
pub(super) fn is_claimed(place: Place<'_>, value: &Value) -> bool {
    match place.parts(value) {
        Parts::Whole => true,
        Parts::Members(members) if members.is_empty() => true,
        Parts::Members(_) | Parts::Items(_) => !place.is_declared,
    }
}
