//! One step of the path to a field.

use std::{borrow::Cow, cmp::Ordering, fmt};

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::go;

/// One step into an object or a list. All but a name are held as canonical JSON, so equal steps have equal text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Step<'a> {
    pub by: By,
    pub text: Cow<'a, str>,
}

/// How a step finds its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum By {
    /// A member of a struct or map.
    Name,
    /// An item by its position. Only clients write these.
    Index,
    /// An item of a keyed list, by an object of its keys.
    Keys,
    /// An item of a set.
    Value,
}

impl By {
    const ALL: [Self; 4] = [Self::Name, Self::Index, Self::Keys, Self::Value];

    fn prefix(self) -> &'static str {
        match self {
            Self::Name => "f:",
            Self::Index => "i:",
            Self::Keys => "k:",
            Self::Value => "v:",
        }
    }
}

impl<'a> Step<'a> {
    pub fn name(name: &'a str) -> Self {
        Self { by: By::Name, text: name.into() }
    }

    pub fn value(item: &Value) -> Self {
        Self { by: By::Value, text: go_json(item).into() }
    }

    pub fn keys<'k>(keys: impl Iterator<Item = (&'k str, Cow<'k, Value>)>) -> Self {
        struct Sorted<'k>(smallvec::SmallVec<[(&'k str, Cow<'k, Value>); 2]>);
        impl Serialize for Sorted<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
            }
        }
        let mut sorted = Sorted(keys.collect());
        sorted.0.sort_by_key(|(name, _)| *name);
        Self { by: By::Keys, text: go_json(&sorted).into() }
    }

    /// Reads a key of `fieldsV1`. A way of stepping that a later Kubernetes may add gives `None`.
    pub fn parse(key: Cow<'a, str>) -> Result<Option<Self>, &'static str> {
        if key.as_bytes().get(1) != Some(&b':') {
            return Err("a step has no prefix");
        }
        let by = By::ALL.into_iter().find(|by| key.starts_with(by.prefix()));
        let text = match key {
            Cow::Borrowed(key) => key[2..].into(),
            Cow::Owned(mut key) => {
                key.drain(..2);
                key.into()
            }
        };
        Ok(by.map(|by| Self { by, text }))
    }

    /// Appends the step as a key of `fieldsV1`, with the colon after it.
    pub fn write_key(&self, out: &mut String) {
        out.extend(["\"", self.by.prefix()]);
        if self.text.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            out.extend([serde_json::to_string(&self.text).unwrap_or_default().get(1..).unwrap_or_default(), ":"]);
        } else {
            out.extend([&self.text, "\":"]);
        }
    }

    /// The step as the server would write it, unless a client wrote it wrongly.
    pub fn canonical(self) -> Option<Self> {
        match self.by {
            By::Name => Some(self),
            By::Index => Some(Self { text: self.text.parse::<i64>().ok()?.to_string().into(), ..self }),
            By::Keys => {
                Some(Self::keys(self.json()?.as_object()?.iter().map(|(name, key)| (&**name, Cow::Borrowed(key)))))
            }
            By::Value => Some(Self::value(&self.json()?)),
        }
    }

    /// The order in which messages list steps, where port 80 comes before port 443.
    pub fn cmp_by_meaning(&self, other: &Self) -> Ordering {
        let number = |value: &Value| value.as_f64().unwrap_or_default();
        let by_meaning = self.scalars().into_iter().zip(other.scalars()).map(|((name, one), (other_name, other))| {
            name.cmp(&other_name).then(number(&one).total_cmp(&number(&other))).then(one.as_str().cmp(&other.as_str()))
        });
        self.by.cmp(&other.by).then(by_meaning.fold(Ordering::Equal, Ordering::then)).then(self.text.cmp(&other.text))
    }

    fn json(&self) -> Option<Value> {
        serde_json::from_str(&self.text).ok().filter(|_| self.by != By::Name)
    }

    /// The values that identify an item, each with its key's name if it has one.
    fn scalars(&self) -> Vec<(String, Value)> {
        match self.json() {
            Some(Value::Object(keys)) if self.by == By::Keys => keys.into_iter().collect(),
            other => other.map(|value| (String::new(), value)).into_iter().collect(),
        }
    }
}

/// Go's JSON escapes the characters that HTML gives a meaning.
pub(super) fn go_json(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).unwrap_or_default();
    if text.bytes().any(|byte| matches!(byte, b'<' | b'>' | b'&' | 0x80..)) { go::escape_json(&text) } else { text }
}

/// The step as messages show it: `.ports`, `[port=80,protocol="TCP"]` or `[="item"]`.
impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |(name, value): (String, Value)| match value {
            Value::String(text) => format!("{name}={}", go::quote(&text)),
            other => format!("{name}={other}"),
        };
        match self.by {
            By::Name => write!(f, ".{}", self.text),
            By::Index => write!(f, "[{}]", self.text),
            By::Keys | By::Value => write!(f, "[{}]", Vec::from_iter(self.scalars().into_iter().map(shown)).join(",")),
        }
    }
}
