//! Lays an applied configuration over an object.

use std::collections::HashMap;

use serde_json::Value;

use super::place::{Nameless, Parts, Place};

/// Writes all that a configuration has into a value, and takes nothing away.
pub(super) fn merge(place: Place<'_>, live: &mut Value, config: &Value) -> Result<(), Nameless> {
    let has_parts = match place.parts(live) {
        Parts::Whole => false,
        Parts::Members(members) => !members.is_empty(),
        Parts::Items(items) => !items.is_empty(),
    };
    match (live, config) {
        (_, Value::Null) if has_parts => {}
        (Value::Object(members), Value::Object(applied)) if has_parts => {
            for (name, value) in applied {
                match (members.get_mut(name), place.member(name)) {
                    (Some(member), _) if member == value => {}
                    (Some(member), Some(place)) => merge(place, member, value)?,
                    _ => drop(members.insert(name.clone(), value.clone())),
                }
            }
        }
        (Value::Array(items), Value::Array(applied)) if has_parts => {
            *items = merge_items(place, std::mem::take(items), applied)?;
        }
        (live, _) => live.clone_from(config),
    }
    Ok(())
}

/// The applied items come out in their own order. The others keep theirs, and stay ahead of the next applied item
/// that is still in its turn.
fn merge_items(place: Place<'_>, live: Vec<Value>, applied: &[Value]) -> Result<Vec<Value>, Nameless> {
    enum Slot {
        Unapplied(Value),
        Applied(usize),
    }
    let positions = applied.iter().enumerate().map(|(position, item)| Ok((place.step_to(item)?, position)));
    let positions: HashMap<_, _> = positions.collect::<Result<_, Nameless>>()?;

    let mut counterparts = vec![None; applied.len()];
    let mut slots = Vec::with_capacity(live.len());
    for item in live {
        slots.push(match positions.get(&place.step_to(&item)?) {
            None => Slot::Unapplied(item),
            Some(&position) => {
                // Several items of one identity are replaced, not merged.
                counterparts[position] = Some(if counterparts[position].is_some() { Value::Null } else { item });
                Slot::Applied(position)
            }
        });
    }

    let shared: Vec<_> = (0..applied.len()).filter(|position| counterparts[*position].is_some()).collect();
    let mut shared = shared.into_iter().peekable();
    let merged = counterparts.into_iter().zip(applied).map(|(item, applied)| {
        let mut item = item.unwrap_or_default();
        merge(place.item(), &mut item, applied).map(|()| item)
    });
    let mut merged = merged.collect::<Result<Vec<_>, _>>()?.into_iter();

    let mut items = Vec::with_capacity(slots.len());
    for slot in slots {
        match slot {
            Slot::Unapplied(item) => items.push(item),
            Slot::Applied(position) if shared.next_if_eq(&position).is_some() => {
                let placed = applied.len() - merged.len();
                items.extend(merged.by_ref().take(position + 1 - placed));
            }
            // A repeated item leaves its place to a new one.
            Slot::Applied(_) if shared.peek().is_none() => items.extend(merged.next()),
            Slot::Applied(_) => {}
        }
    }
    items.extend(merged);
    Ok(items)
}
