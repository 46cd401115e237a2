//! JSON patch. Each operation is restated in the terms of RFC 6902, and then applied.
//!
//! The real server departs from the RFC:
//! - An index may be negative, and then counts from the end. It may have a plus sign or leading zeros.
//! - An object's missing key reads as null, so it can be replaced, copied and tested.
//! - A missing `value` is null, except to `test`, which then fails.
//! - Only `replace` and `test` take the empty path. Whatever stands before a path's first slash is ignored.
//! - `test` compares the text of strings and numbers: `1.0` is not `1`, and `"<"` is not the stored `"\u003c"`.

use std::collections::BTreeMap;

use json_patch::{
    AddOperation, PatchOperation, RemoveOperation, ReplaceOperation,
    jsonptr::{PointerBuf, Token},
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{PatchError, cannot_unmarshal, undecodable};
use crate::{codec, go, model::Shape};

pub(super) const MAX_OPERATIONS: usize = 10_000;
/// How many bytes of JSON the `copy` operations of one patch may add.
const MAX_COPIED_BYTES: usize = 3 * 1024 * 1024;
/// How deep a patch may nest an object: as deep as JSON can be read back.
const MAX_DEPTH: usize = 127;

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Applies a JSON patch of at most 10,000 operations, which copy at most 3 MiB.
pub fn json(target: &mut Value, patch: &[u8]) -> Result<(), PatchError> {
    let operations: Vec<_> = split(patch)?.iter().map(Operation::read).collect::<Result<_, _>>()?;
    if operations.len() > MAX_OPERATIONS {
        return Err(PatchError::TooManyOperations(operations.len()));
    }
    let mut document = Document { root: target, copied_bytes: 0 };
    operations.iter().try_for_each(|operation| document.apply(operation)).ok_or(PatchError::Rejected)
}

/// What `fieldValidation` reports about a JSON patch itself, such as `json patch unknown field "[0].vaule"`.
pub fn json_unknown_fields(patch: &[u8]) -> Vec<String> {
    let duplicates = codec::read_json(patch, &Shape::Any(None)).into_iter().flat_map(|document| document.remarks);
    let mut complaints: Vec<_> = duplicates.map(|remark| format!("json patch {remark}")).collect();
    for (index, fields) in split(patch).into_iter().flatten().enumerate() {
        for name in fields.keys().filter(|name| !matches!(name.as_str(), "op" | "path" | "from" | "value")) {
            complaints.push(format!("json patch unknown field {}", go::quote(&format!("[{index}].{name}"))));
        }
    }
    complaints
}

fn split(patch: &[u8]) -> Result<Vec<Fields<'_>>, PatchError> {
    let patch = serde_json::from_slice(patch).map_err(|error| undecodable(codec::syntax_message(&error)))?;
    let operations: Vec<&RawValue> = decode(patch, "value of type []handlers.jsonPatchOp")?.unwrap_or_default();
    let fields = |operation| Ok(decode(operation, "value of type handlers.jsonPatchOp")?.unwrap_or_default());
    operations.into_iter().map(fields).collect()
}

/// Go takes null for a value of any type.
fn decode<'a, T: Deserialize<'a>>(json: &'a RawValue, go_target: &str) -> Result<Option<T>, PatchError> {
    serde_json::from_str(json.get()).map_err(|_| undecodable(cannot_unmarshal(json.get(), go_target)))
}

struct Operation<'a> {
    op: Option<String>,
    path: Option<String>,
    from: Option<String>,
    value: Option<&'a RawValue>,
}

impl<'a> Operation<'a> {
    fn read(fields: &Fields<'a>) -> Result<Self, PatchError> {
        let field = |name| fields.get(name).copied().unwrap_or(RawValue::NULL);
        Ok(Self {
            op: decode(field("op"), "struct field jsonPatchOp.op of type string")?,
            path: decode(field("path"), "struct field jsonPatchOp.path of type string")?,
            from: decode(field("from"), "struct field jsonPatchOp.from of type string")?,
            value: fields.get("value").copied(),
        })
    }
}

/// The object being patched. Its methods give `None` for every failure, as the client is not told which it was.
struct Document<'a> {
    root: &'a mut Value,
    copied_bytes: usize,
}

/// What a path points at.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// An item of a list, or a key of an object.
    Item,
    /// A gap in a list, of which there is one more than items, or a key of an object.
    Gap,
}

impl Document<'_> {
    fn apply(&mut self, operation: &Operation<'_>) -> Option<()> {
        let path = operation.path.as_deref()?;
        let value = || serde_json::from_str::<Value>(operation.value.unwrap_or(RawValue::NULL).get()).ok();
        match operation.op.as_deref()? {
            "add" => self.add(self.locate(path, Aim::Gap)?.0, value()?),
            "remove" => self.remove(self.locate(path, Aim::Item)?.0),
            "replace" if path.is_empty() => {
                self.replace(PointerBuf::new(), value().filter(|root| root.is_object() || root.is_array())?)
            }
            "replace" => match self.locate(path, Aim::Item)? {
                (path, Some(_)) => self.replace(path, value()?),
                (path, None) => self.add(path, value()?),
            },
            "test" if path.is_empty() => is_spelled(self.root, operation.value?).then_some(()),
            "test" => {
                is_spelled(self.locate(path, Aim::Item)?.1.unwrap_or(&Value::Null), operation.value?).then_some(())
            }
            "copy" => {
                let value = self.locate(operation.from.as_deref()?, Aim::Item)?.1.cloned().unwrap_or_default();
                self.charge_for_copy(&value)?;
                self.add(self.locate(path, Aim::Gap)?.0, value)
            }
            "move" => self.relocate(operation.from.as_deref()?, path),
            _ => None,
        }
    }

    /// Gives the RFC's pointer for a path, and what is there now.
    fn locate(&self, path: &str, aim: Aim) -> Option<(PointerBuf, Option<&Value>)> {
        let mut pointer = PointerBuf::new();
        let mut found = Some(&*self.root);
        let mut tokens = path.split_once('/')?.1.split('/').peekable();
        while let Some(token) = tokens.next() {
            found = match found? {
                Value::Object(fields) => {
                    let key = token.replace("~1", "/").replace("~0", "~");
                    pointer.push_back(Token::new(&key));
                    fields.get(&key)
                }
                Value::Array(items) => {
                    let is_gap = aim == Aim::Gap && tokens.peek().is_none();
                    let places = items.len() + usize::from(is_gap);
                    let index: isize = if is_gap && token == "-" { -1 } else { token.parse().ok()? };
                    let index = usize::try_from(index).ok().or_else(|| places.checked_add_signed(index));
                    let index = index.filter(|index| *index < places)?;
                    pointer.push_back(index);
                    items.get(index)
                }
                _ => return None,
            };
        }
        Some((pointer, found))
    }

    /// The value is taken out and put back, so that a move costs the same whatever its size.
    fn relocate(&mut self, from: &str, to: &str) -> Option<()> {
        let from = self.locate(from, Aim::Item)?.0;
        let value = self.root.pointer_mut(from.as_str())?.take();
        let old_depth = from.count();
        self.remove(from)?;
        let to = self.locate(to, Aim::Gap)?.0;
        if to.count() > old_depth {
            // Measuring the depth is as much work as a copy, so it is bounded with them.
            self.charge_for_copy(&value)?;
            fits(&value, MAX_DEPTH.checked_sub(to.count())?).then_some(())?;
        }
        self.add(to.clone(), Value::Null)?;
        *self.root.pointer_mut(to.as_str())? = value;
        Some(())
    }

    fn charge_for_copy(&mut self, value: &Value) -> Option<()> {
        self.copied_bytes += value.to_string().len();
        (self.copied_bytes <= MAX_COPIED_BYTES).then_some(())
    }

    fn add(&mut self, path: PointerBuf, value: Value) -> Option<()> {
        self.perform(PatchOperation::Add(AddOperation { path, value }))
    }

    fn replace(&mut self, path: PointerBuf, value: Value) -> Option<()> {
        self.perform(PatchOperation::Replace(ReplaceOperation { path, value }))
    }

    fn remove(&mut self, path: PointerBuf) -> Option<()> {
        self.perform(PatchOperation::Remove(RemoveOperation { path }))
    }

    fn perform(&mut self, operation: PatchOperation) -> Option<()> {
        if let PatchOperation::Add(AddOperation { path, value })
        | PatchOperation::Replace(ReplaceOperation { path, value }) = &operation
        {
            fits(value, MAX_DEPTH.checked_sub(path.count())?).then_some(())?;
        }
        json_patch::patch_unsafe(self.root, &[operation]).ok()
    }
}

/// Whether a value has at most this many levels of lists and objects.
fn fits(value: &Value, levels: usize) -> bool {
    match value {
        Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
        Value::Object(fields) => levels > 0 && fields.values().all(|field| fits(field, levels - 1)),
        _ => true,
    }
}

/// Whether `json` is the value, with each string and number spelled as Go spells it. The real server fails on
/// a list that holds null.
fn is_spelled(value: &Value, json: &RawValue) -> bool {
    let json = json.get();
    match value {
        Value::Array(items) => serde_json::from_str::<Vec<&RawValue>>(json).is_ok_and(|given| {
            given.len() == items.len()
                && items.iter().zip(given).all(|(item, given)| !item.is_null() && is_spelled(item, given))
        }),
        Value::Object(fields) => serde_json::from_str::<Fields<'_>>(json).is_ok_and(|given| {
            given.len() == fields.len()
                && given.iter().all(|(key, given)| fields.get(key).is_some_and(|field| is_spelled(field, given)))
        }),
        Value::Number(number) if number.is_f64() => {
            number.as_f64().is_some_and(|float| go::json_float(float).to_string() == json)
        }
        _ => {
            let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", u32::from(c)));
            ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(value.to_string(), escape) == json
        }
    }
}
