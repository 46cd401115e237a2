//! Which items a list has after a strategic merge.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::{
    DIRECTIVE, OBJECT_TYPE, PatchError, Place, Result, SET_ORDER, drop_directives, merge_object,
    order::{Identity, Positions},
    unknown_directive, wrong_type,
};
use crate::{go, model::Shape};

/// How often a patch may name one item of a list. Each time costs as much as the item is large.
const MAX_MENTIONS: usize = 100;

/// What the schema says about one list.
pub(super) struct ListRule<'a> {
    merges: bool,
    identity: Identity,
    item: Place<'a>,
}

impl<'a> ListRule<'a> {
    pub(super) fn of(owner: Place<'a>, name: &str) -> Result<Self> {
        let field = owner.field(name)?;
        let Shape::List(list) = &field.schema.shape else {
            return Err(unmergeable("expected slice or array type, but got: struct"));
        };
        let identity = Identity(field.patch.merge_key);
        Ok(Self { merges: field.patch.merge, identity, item: Place::of(&list.item.shape) })
    }

    /// Merges or replaces, as the schema says.
    pub(super) fn patch(&self, items: &mut Vec<Value>, change: Vec<Value>) -> Result {
        if self.merges {
            self.merge(items, change)?;
        } else {
            *items = change;
        }
        Ok(())
    }

    /// Carries out `$deleteFromPrimitiveList`, which on a list of objects is a plain merge.
    pub(super) fn delete(&self, items: &mut Vec<Value>, unwanted: Vec<Value>) -> Result {
        if first_of_one_type(items, &unwanted)?.is_some_and(Value::is_object) {
            self.merge(items, unwanted)?;
        } else {
            let unwanted = HashSet::<_>::from_iter(unwanted);
            items.retain(|item| !unwanted.contains(item));
        }
        Ok(())
    }

    /// Patches a list, of which either side may be absent, and sorts it by `$setElementOrder`.
    pub(super) fn patch_in_order(
        &self,
        stored: Option<Vec<Value>>,
        change: Option<Vec<Value>>,
        order: &[Value],
    ) -> Result<Option<Vec<Value>>> {
        let changed = change.as_deref().unwrap_or_default();
        self.check_order(changed, order)?;
        if stored.is_none() && change.is_none() {
            return Ok(None);
        }
        let first = first_of_one_type(stored.as_deref().unwrap_or_default(), changed)?;
        self.check_identity(first.ok_or_else(|| unmergeable("no elements in any of the given slices"))?)?;
        let (mut items, stored_at) = match (stored, change) {
            (Some(mut items), Some(change)) if self.merges => {
                let stored_at = self.merge(&mut items, change)?;
                (items, stored_at)
            }
            (Some(items), change) => {
                let stored_at = self.identity.positions(&items)?;
                (change.unwrap_or(items), stored_at)
            }
            (None, change) => {
                let mut items = change.unwrap_or_default();
                items.retain_mut(drop_directives);
                (items, Positions::new())
            }
        };
        self.identity.arrange(&mut items, &self.identity.positions(order)?, &stored_at)?;
        Ok(Some(items))
    }

    /// The items of the patch must come in the order that `$setElementOrder` gives.
    fn check_order(&self, change: &[Value], order: &[Value]) -> Result {
        if order.is_empty() {
            return Ok(());
        }
        if self.identity.0.is_some()
            && let Some(item) = change.iter().find(|item| !item.is_object())
        {
            return Err(wrong_type(OBJECT_TYPE, item));
        }
        let mut remaining = order.iter();
        for item in change.iter().filter(|item| !has_directive(item, "delete")) {
            let mut found = item.get(DIRECTIVE).is_some() && remaining.len() > 0;
            while !found && let Some(next) = remaining.next() {
                found = self.identity.of(item)? == self.identity.of(next)?;
            }
            if !found {
                let (change, order) = (json!(change), json!(order));
                let (change, order) = (go::value(&change), go::value(&order));
                return Err(unmergeable(format!(
                    "The order in patch list:\n{change}\n doesn't match {SET_ORDER} list:\n{order}\n"
                )));
            }
        }
        Ok(())
    }

    fn check_identity(&self, item: &Value) -> Result {
        if item.is_object() && self.identity.0.is_none() {
            let kind = if let Place::Other(kind) = self.item { kind } else { "struct" };
            return Err(unmergeable(format!("cannot merge lists without merge key for {kind}")));
        }
        Ok(())
    }

    /// Gives the positions that `$setElementOrder` then takes for the stored ones.
    fn merge(&self, items: &mut Vec<Value>, change: Vec<Value>) -> Result<Positions> {
        let Some(first) = first_of_one_type(items, &change)? else { return Ok(Positions::new()) };
        self.check_identity(first)?;
        if first.is_object() { self.merge_objects(items, change) } else { self.merge_scalars(items, change) }
    }

    fn merge_scalars(&self, items: &mut Vec<Value>, change: Vec<Value>) -> Result<Positions> {
        let (stored_at, named_at) = (self.identity.positions(items)?, self.identity.positions(&change)?);
        items.extend(change);
        // Arranging brings equal items together.
        self.identity.arrange(items, &named_at, &stored_at)?;
        items.dedup();
        Ok(stored_at)
    }

    fn merge_objects(&self, items: &mut Vec<Value>, change: Vec<Value>) -> Result<Positions> {
        let (directives, change): (Vec<_>, Vec<_>) = change.into_iter().partition(|item| item.get(DIRECTIVE).is_some());
        let stored_length = items.len();
        self.delete_objects(items, &directives)?;
        if directives.iter().any(|item| has_directive(item, "replace")) {
            let stored_at = self.identity.positions(items).unwrap_or_default();
            let given_at = self.identity.positions(&change)?;
            *items = change;
            self.identity.arrange(items, &given_at, &given_at)?;
            return Ok(stored_at);
        }
        let named_at = self.identity.positions(&change)?;
        let stored_at = self.identity.positions(items)?;
        let mut now_at = stored_at.clone();
        let mut mentions = HashMap::<usize, usize>::new();
        for item in change {
            let position = *now_at.entry(self.identity.of(&item)?.clone()).or_insert(items.len());
            if *mentions.entry(position).and_modify(|count| *count += 1).or_insert(1) > MAX_MENTIONS {
                return Err(PatchError::Malformed(format!("a patch may name one item at most {MAX_MENTIONS} times")));
            }
            match (items.get_mut(position), item) {
                (Some(Value::Object(stored)), Value::Object(item)) => merge_object(stored, item, self.item)?,
                (_, item) => items.push(item),
            }
        }
        self.identity.arrange(items, &named_at, &stored_at)?;
        // The real server merges in place, so added items that fill the room of deleted ones pass for stored.
        now_at.retain(|_, position| *position < stored_length);
        Ok(now_at)
    }

    fn delete_objects(&self, items: &mut Vec<Value>, directives: &[Value]) -> Result {
        let mut unwanted = HashSet::new();
        for item in directives {
            match item.get(DIRECTIVE).and_then(Value::as_str) {
                Some("delete") => unwanted.extend([self.identity.of(item)?]),
                Some("replace") => {}
                Some("merge") => return Err(unmergeable("merging lists cannot yet be specified in the patch")),
                _ => return Err(unknown_directive(item)),
            }
        }
        items.retain(|item| !self.identity.of(item).is_ok_and(|identity| unwanted.contains(identity)));
        Ok(())
    }
}

fn has_directive(item: &Value, directive: &str) -> bool {
    item.get(DIRECTIVE).is_some_and(|given| given == directive)
}

/// The first item of two lists, all of whose items must be of its type.
fn first_of_one_type<'v>(stored: &'v [Value], change: &'v [Value]) -> Result<Option<&'v Value>> {
    let mut items = stored.iter().chain(change);
    let Some(first) = items.next() else { return Ok(None) };
    if first.is_array() {
        return Err(PatchError::Rejected);
    }
    if first.is_null() || items.any(|item| go::type_of(item) != go::type_of(first)) {
        return Err(unmergeable(format!(
            "list element types are not identical: {}",
            go::value(&json!([stored, change]))
        )));
    }
    Ok(Some(first))
}

fn unmergeable(why: impl Into<String>) -> PatchError {
    PatchError::Unmergeable(why.into())
}
