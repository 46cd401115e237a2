//! Brings a custom resource into the form in which it is stored: one walk prunes unknown fields, drops the
//! nulls that may not stand, fills in defaults, and reads embedded metadata as the built-in type.

use serde_json::{Map, Value};

use super::{Rules, item, member};
use crate::{
    catalogue::meta_v1::OBJECT_META,
    check::{Check, FieldError, check},
    codec::read,
    model::{Schema, Shape, Shared},
};

/// Prunes and defaults an object, apart from its own metadata. Returns the remarks on unknown fields, or
/// why embedded metadata cannot be read.
pub fn settle(object: &mut Value, schema: &Schema) -> Result<Vec<String>, String> {
    run(Walk::default(), object, schema)
}

/// As [`settle`], but fills in no defaults.
pub fn prune(object: &mut Value, schema: &Schema) -> Result<(), String> {
    run(Walk { skips_defaults: true, ..Walk::default() }, object, schema).map(drop)
}

/// As [`settle`], but nothing is pruned, as it is not after an apply. Validation refuses a `null` that may not stand.
pub(crate) fn settle_applied(object: &mut Value, schema: &Schema) -> Result<(), String> {
    run(Walk { keeps_all: true, ..Walk::default() }, object, schema).map(drop)
}

fn run(mut walk: Walk, object: &mut Value, schema: &Schema) -> Result<Vec<String>, String> {
    let faults = check(&Value::Null, |root| {
        if let Value::Object(entries) = object {
            let pruning = if walk.keeps_all { Pruning::None } else { Pruning::All.under(Some(schema)) };
            walk.entries(entries, Some(schema), root, pruning, Resource::Root);
        }
    });
    if let Some(fault) = faults.first() {
        return Err(fault.to_string());
    }
    walk.unknown.sort_unstable();
    let unknown = walk.unknown.iter().map(|path| format!("unknown field \"{path}\""));
    Ok(unknown.chain(walk.metadata_remarks).collect())
}

/// The paths that would be pruned from a value, or why its embedded metadata cannot be read.
pub(super) fn unknown_fields(mut value: Value, schema: &Schema) -> Result<Vec<String>, FieldError> {
    let mut walk = Walk::default();
    let faults = check(&Value::Null, |root| walk.value(&mut value, Some(schema), root, Pruning::All));
    faults.into_iter().next().map_or(Ok(walk.unknown), Err)
}

/// Reads metadata as the built-in type. Returns the remarks on its unknown fields, or why it cannot be read.
pub(crate) fn coerce_metadata(metadata: &mut Value, path: impl std::fmt::Display) -> Result<Vec<String>, String> {
    let document = read(&*metadata, &Shape::Struct(Shared::Static(&OBJECT_META))).map_err(|error| error.to_string())?;
    if let Some(mismatch) = document.mismatch {
        return Err(mismatch.replace("map[string]interface {}", "v1.ObjectMeta"));
    }
    *metadata = if document.tree.is_null() { Map::new().into() } else { document.tree };
    Ok(document.remarks.iter().map(|remark| remark.replacen('"', &format!("\"{path}."), 1)).collect())
}

/// Which unknown fields go.
#[derive(Clone, Copy, PartialEq)]
enum Pruning {
    All,
    /// Those of the nearest objects stay, but the known ones are pruned within.
    Below,
    None,
}

impl Pruning {
    fn under(self, schema: Option<&Schema>) -> Self {
        if self == Self::All && schema.is_some_and(|schema| Rules::of(schema).preserves_unknown) {
            Self::Below
        } else {
            self
        }
    }
}

/// Whether an object has `apiVersion`, `kind` and `metadata` without its schema saying so.
#[derive(Clone, Copy, PartialEq)]
enum Resource {
    No,
    Embedded,
    Root,
}

#[derive(Default)]
struct Walk {
    skips_defaults: bool,
    keeps_all: bool,
    unknown: Vec<String>,
    metadata_remarks: Vec<String>,
    remark_bytes: usize,
}

impl Walk {
    /// A long key above many unknown fields is repeated in each remark.
    const MAX_REMARK_BYTES: usize = 1 << 20;

    fn value(&mut self, value: &mut Value, schema: Option<&Schema>, path: &Check<'_>, pruning: Pruning) {
        if let Some(default) = schema
            .filter(|schema| value.is_null() && !self.skips_defaults && !Rules::of(schema).nullable)
            .and_then(default)
        {
            *value = default;
        }
        match value {
            Value::Object(entries) => {
                let embedded = schema.is_some_and(|schema| Rules::of(schema).embedded);
                let resource = if embedded { Resource::Embedded } else { Resource::No };
                self.entries(entries, schema, path, pruning.under(schema), resource);
            }
            Value::Array(items) => {
                for (index, value) in items.iter_mut().enumerate() {
                    self.value(value, schema.and_then(item), &path.index(index), pruning.under(schema));
                }
            }
            _ => {}
        }
    }

    fn entries(
        &mut self,
        entries: &mut Map<String, Value>,
        schema: Option<&Schema>,
        path: &Check<'_>,
        pruning: Pruning,
        resource: Resource,
    ) {
        if let Some(Schema { shape: Shape::Struct(owner), .. }) = schema.filter(|_| !self.skips_defaults) {
            for field in owner.fields.iter().filter(|field| field.schema.default.is_some()) {
                entries.entry(&*field.name).or_insert_with(|| default(&field.schema).unwrap_or_default());
            }
        }
        let takes_any_key = schema.is_some_and(|schema| Rules::of(schema).allows_others.is_some());
        entries.retain(|name, value| {
            let (known, path) = (schema.and_then(|schema| member(schema, name)), path.member(name, &Value::Null));
            let implied = resource != Resource::No && matches!(name.as_str(), "apiVersion" | "kind" | "metadata");
            match known {
                _ if implied && resource == Resource::Root => {}
                Some(known) if value.is_null() && known.default.is_none() && !Rules::of(known).nullable => {
                    return self.keeps_all;
                }
                _ if implied => {
                    self.value(value, known, &path, Pruning::None);
                    self.embedded_field(name, value, &path);
                }
                _ if known.is_some() || takes_any_key => {
                    self.value(value, known, &path, if pruning == Pruning::None { pruning } else { Pruning::All });
                }
                _ if pruning == Pruning::All => {
                    self.remark_on(&path);
                    return false;
                }
                _ => {}
            }
            true
        });
    }

    fn embedded_field(&mut self, name: &str, value: &mut Value, path: &Check<'_>) {
        let fault = match name {
            "metadata" => coerce_metadata(value, path).map(|remarks| self.keep_remarks(remarks)).err(),
            _ => (!value.is_string()).then(|| "must be a string".into()),
        };
        if let Some(fault) = fault.filter(|_| path.fault_count() == 0) {
            path.invalid_value(value.clone(), fault);
        }
    }

    fn keep_remarks(&mut self, remarks: Vec<String>) {
        if self.remark_bytes < Self::MAX_REMARK_BYTES {
            self.remark_bytes += remarks.iter().map(String::len).sum::<usize>();
            self.metadata_remarks.extend(remarks);
        }
    }

    fn remark_on(&mut self, path: &Check<'_>) {
        if self.remark_bytes < Self::MAX_REMARK_BYTES {
            let path = path.to_string();
            self.remark_bytes += path.len();
            self.unknown.push(path);
        }
    }
}

fn default(schema: &Schema) -> Option<Value> {
    serde_json::from_str(schema.default.as_deref()?).ok()
}
