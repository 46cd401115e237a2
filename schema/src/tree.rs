//! Reading and changing a JSON tree by dotted paths, such as `spec.nodeName`.
//!
//! As in Go, a missing value reads as its type's zero. A path is a chain of field names, so a map key
//! that may hold a dot, such as a label's, is reached with `get` on the map.

use serde_json::{Map, Value};

/// Dotted-path access to a JSON value.
pub trait Tree {
    /// The value at a path, or `null`.
    fn at(&self, path: &str) -> &Value;

    /// The value at a path, if there is one and it is not `null`.
    fn at_mut(&mut self, path: &str) -> Option<&mut Value>;

    /// The value at a path, made as `null` along with the objects that lead to it if it is missing.
    fn make(&mut self, path: &str) -> &mut Value;

    /// Takes the value at a path out of its object.
    fn remove(&mut self, path: &str) -> Option<Value>;

    /// Whether a path holds anything but `null`.
    fn has(&self, path: &str) -> bool {
        !self.at(path).is_null()
    }

    /// The text at a path.
    fn text(&self, path: &str) -> &str {
        self.at(path).as_str().unwrap_or_default()
    }

    /// The integer at a path.
    fn int(&self, path: &str) -> i64 {
        self.at(path).as_i64().unwrap_or_default()
    }

    /// The boolean at a path.
    fn flag(&self, path: &str) -> bool {
        self.at(path).as_bool().unwrap_or_default()
    }

    /// The items of the list at a path.
    fn items(&self, path: &str) -> &[Value] {
        self.at(path).as_array().map_or(&[], Vec::as_slice)
    }

    /// The items of the list of text at a path.
    fn texts(&self, path: &str) -> impl Iterator<Item = &str> + Clone {
        self.items(path).iter().filter_map(Value::as_str)
    }

    /// The entries of the map at a path.
    fn entries(&self, path: &str) -> impl Iterator<Item = (&str, &Value)> {
        self.at(path).as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }

    /// The items of the list at a path, to change.
    fn items_mut(&mut self, path: &str) -> &mut [Value] {
        self.at_mut(path).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
    }

    /// Writes a value at a path.
    fn set(&mut self, path: &str, value: impl Into<Value>) {
        *self.make(path) = value.into();
    }

    /// Writes a value at a path that is missing, `null` or empty text.
    fn set_default(&mut self, path: &str, value: impl Into<Value>) {
        let slot = self.make(path);
        if slot.is_null() || slot.as_str() == Some("") {
            *slot = value.into();
        }
    }

    /// Writes a value at a path that is missing, for a field in which empty text is a value of its own.
    fn set_if_missing(&mut self, path: &str, value: impl Into<Value>) {
        if !self.has(path) {
            self.set(path, value);
        }
    }

    /// Writes a value at a path that is missing or `null`. Empty text stays, as it does behind a pointer in Go.
    fn set_if_unset(&mut self, path: &str, value: impl Into<Value>) {
        if !self.has(path) {
            self.set(path, value);
        }
    }

    /// Writes one entry of the map at a path. The key may hold dots.
    fn set_entry(&mut self, path: &str, key: &str, value: impl Into<Value>) {
        *slot(self.make(path), key) = value.into();
    }

    /// Appends an item to the list at a path.
    fn push(&mut self, path: &str, item: impl Into<Value>) {
        match self.make(path) {
            Value::Array(items) => items.push(item.into()),
            other => *other = Value::Array(vec![item.into()]),
        }
    }

    /// Keeps some items of the list at a path, and drops the list if none is left.
    fn retain(&mut self, path: &str, keep: impl FnMut(&Value) -> bool) {
        if let Some(Value::Array(items)) = self.at_mut(path) {
            items.retain(keep);
            if items.is_empty() {
                self.remove(path);
            }
        }
    }

    /// Removes one entry of the map at a path, and drops the map if none is left. The key may hold dots.
    fn remove_entry(&mut self, path: &str, key: &str) {
        if let Some(Value::Object(entries)) = self.at_mut(path)
            && entries.remove(key).is_some()
            && entries.is_empty()
        {
            self.remove(path);
        }
    }

    /// Makes a path hold what it holds in `source`, which may be nothing.
    fn copy_from(&mut self, source: &Value, path: &str) {
        match source.at(path) {
            Value::Null => drop(self.remove(path)),
            value if self.at(path) != value => self.set(path, value.clone()),
            _ => {}
        }
    }
}

impl Tree for Value {
    fn at(&self, path: &str) -> &Value {
        steps(path).try_fold(self, |value, step| value.as_object()?.get(step)).unwrap_or(&Value::Null)
    }

    fn at_mut(&mut self, path: &str) -> Option<&mut Value> {
        steps(path).try_fold(self, |value, step| value.as_object_mut()?.get_mut(step)).filter(|value| !value.is_null())
    }

    fn make(&mut self, path: &str) -> &mut Value {
        steps(path).fold(self, slot)
    }

    fn remove(&mut self, path: &str) -> Option<Value> {
        let (parent, name) = path.rsplit_once('.').unwrap_or(("", path));
        self.at_mut(parent)?.as_object_mut()?.remove(name)
    }
}

/// Whether a value is what Go calls empty: `null`, `false`, zero, or text, a list or a map with nothing in it.
pub fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Number(number) => number.as_f64() == Some(0.0),
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
    }
}

/// The names in a path. The empty path has none, and stands for the value itself.
fn steps(mut path: &str) -> impl Iterator<Item = &str> {
    // Names are short, so a plain scan beats the searcher behind `split`.
    std::iter::from_fn(move || {
        let end = path.bytes().position(|byte| byte == b'.').unwrap_or(path.len());
        let (step, rest) = path.split_at(end);
        path = rest.get(1..).unwrap_or_default();
        (!step.is_empty()).then_some(step)
    })
}

fn slot<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    if !parent.is_object() {
        *parent = Value::Object(Map::new());
    }
    &mut parent[key]
}
