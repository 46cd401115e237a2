//! The order of the items of a merged list.
//!
//! The items that the patch names come in the patch's order. The others keep their stored order, and each goes
//! before a named item only if it was stored before that item. With `a b c` stored:
//!
//! | Named | Result    |
//! |-------|-----------|
//! | `x`   | `x a b c` |
//! | `b x` | `a b x c` |
//! | `c a` | `b c a`   |

use std::collections::HashMap;

use serde_json::Value;

use super::{OBJECT_TYPE, PatchError, Result, wrong_type};
use crate::go;

/// What tells the items of a list apart: the value of a merge key, or else the whole item.
#[derive(Clone, Copy)]
pub(super) struct Identity(pub(super) Option<&'static str>);

impl Identity {
    pub(super) fn of(self, item: &Value) -> Result<&Value> {
        let Some(key) = self.0 else { return Ok(item) };
        item.as_object().ok_or_else(|| wrong_type(OBJECT_TYPE, item))?.get(key).ok_or_else(|| {
            PatchError::Unmergeable(format!("map: {} does not contain declared merge key: {key}", go::value(item)))
        })
    }

    pub(super) fn positions(self, items: &[Value]) -> Result<Positions> {
        let mut positions = Positions::with_capacity(items.len());
        for (position, item) in items.iter().enumerate() {
            positions.entry(self.of(item)?.clone()).or_insert(position);
        }
        Ok(positions)
    }

    /// Sorts the items, given where the patch names them and where they were stored.
    pub(super) fn arrange(self, items: &mut Vec<Value>, named: &Positions, stored: &Positions) -> Result {
        let (mut leading, mut others) = (Vec::new(), Vec::new());
        for item in items.drain(..) {
            let identity = self.of(&item)?;
            let stored_at = stored.get(identity).copied();
            match named.get(identity) {
                Some(&named_at) => leading.push((named_at, stored_at, item)),
                None => others.push((stored_at, item)),
            }
        }
        leading.sort_by_key(|(named_at, ..)| *named_at);
        others.sort_by_key(|(stored_at, _)| *stored_at);
        let mut others = others.into_iter().peekable();
        for (_, stored_at, item) in leading {
            while let Some((_, other)) = others.next_if(|(other_at, _)| other_at.is_some() && *other_at < stored_at) {
                items.push(other);
            }
            items.push(item);
        }
        items.extend(others.map(|(_, other)| other));
        Ok(())
    }
}

/// Where in a list each identity first stands.
pub(super) type Positions = HashMap<Value, usize>;
