//! Paths into JSON, such as `spec.containers.0.image`, `items.*.status` or `groups.(name=apps|batch)`.

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Debug)]
enum Segment {
    /// A key or an index. One that holds a dot is written in parentheses.
    Key(String),
    /// `*`: every member.
    Any,
    /// `(path=a|b)`: the members that have one of these strings at that path.
    Having(FieldPath, Vec<String>),
}

impl Segment {
    fn parse(text: &str) -> Self {
        let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
            return if text == "*" { Self::Any } else { Self::Key(text.into()) };
        };
        match inner.split_once('=') {
            Some((path, values)) => Self::Having(path.into(), values.split('|').map(String::from).collect()),
            None => Self::Key(inner.into()),
        }
    }

    fn selects(&self, key: &str, member: &Value) -> bool {
        match self {
            Self::Key(wanted) => wanted == key,
            Self::Any => true,
            Self::Having(path, values) => {
                path.get(member).is_some_and(|found| values.iter().any(|value| found == value))
            }
        }
    }
}

/// A path that selects any number of values.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub struct FieldPath(Vec<Segment>);

impl From<&str> for FieldPath {
    fn from(text: &str) -> Self {
        let mut enclosed = false;
        let segments = text.split(|character| {
            enclosed = (enclosed || character == '(') && character != ')';
            character == '.' && !enclosed
        });
        Self(segments.filter(|segment| !segment.is_empty()).map(Segment::parse).collect())
    }
}

impl From<String> for FieldPath {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl FieldPath {
    /// The first value selected. A key that an object lacks is also sought in its `metadata`, where
    /// `rv` is short for `resourceVersion`.
    pub fn get<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |value, segment| match (value, segment) {
            (Value::Object(fields), Segment::Key(key)) => fields
                .get(key)
                .or_else(|| fields.get("metadata")?.get(if key == "rv" { "resourceVersion" } else { key })),
            (Value::Array(items), _) => items
                .iter()
                .enumerate()
                .find(|(index, item)| segment.selects(&index.to_string(), item))
                .map(|(_, item)| item),
            _ => None,
        })
    }

    /// The place that a path of plain keys names, made if it is missing. An index may be one past the end.
    pub fn make<'a>(&self, root: &'a mut Value) -> Result<&'a mut Value> {
        self.0.iter().try_fold(root, |value, segment| {
            let Segment::Key(key) = segment else { bail!("a path to set must name one field") };
            if value.is_null() && key == "0" {
                *value = Value::Array(Vec::new());
            }
            match value {
                Value::Array(items) => {
                    let index: usize = key.parse().with_context(|| format!("{key:?} is not an index"))?;
                    if index == items.len() {
                        items.push(Value::Null);
                    }
                    items.get_mut(index).with_context(|| format!("index {index} is past the end"))
                }
                Value::Object(_) | Value::Null => Ok(&mut value[key]),
                _ => bail!("{value} has no field {key:?}"),
            }
        })
    }

    /// Calls `change` on each value selected.
    pub fn for_each(&self, root: &mut Value, change: &mut dyn FnMut(&mut Value)) {
        walk(&self.0, root, change);
    }

    /// Removes each value selected.
    pub fn remove(&self, root: &mut Value) {
        match self.0.split_last() {
            Some((last, parents)) => {
                walk(parents, root, &mut |parent| retain(parent, |key, member| !last.selects(key, member)));
            }
            None => *root = Value::Null,
        }
    }

    /// Removes everything that none of the paths selects.
    pub fn keep_only(paths: &[Self], root: &mut Value) {
        if paths.is_empty() {
            *root = Value::Null;
        }
        keep(&paths.iter().map(|path| path.0.as_slice()).collect::<Vec<_>>(), root);
    }
}

fn walk(path: &[Segment], value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    let Some((first, rest)) = path.split_first() else { return change(value) };
    retain(value, |key, member| {
        if first.selects(key, member) {
            walk(rest, member, change);
        }
        true
    });
}

fn keep(paths: &[&[Segment]], value: &mut Value) {
    if paths.iter().any(|path| path.is_empty()) {
        return;
    }
    retain(value, |key, member| {
        let heads = paths.iter().filter_map(|path| path.split_first());
        let onward: Vec<_> = heads.filter(|(first, _)| first.selects(key, member)).map(|(_, rest)| rest).collect();
        keep(&onward, member);
        !onward.is_empty()
    });
}

/// `retain` for objects and arrays alike, an index standing in for a key.
pub fn retain(value: &mut Value, mut wanted: impl FnMut(&str, &mut Value) -> bool) {
    match value {
        Value::Object(fields) => fields.retain(|key, member| wanted(key, member)),
        Value::Array(items) => {
            let mut indexes = 0..;
            items.retain_mut(|item| wanted(&indexes.next().unwrap_or(0).to_string(), item));
        }
        _ => {}
    }
}

/// Calls `change` on a value and then on everything within it.
pub fn for_all(value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    change(value);
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|member| for_all(member, change)),
        Value::Array(items) => items.iter_mut().for_each(|item| for_all(item, change)),
        _ => {}
    }
}
