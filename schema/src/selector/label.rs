//! Label selectors: what they hold, which of them are valid, and what they match.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{Deserialize, Deserializer, de};
use serde_json::{Value, json};

use super::label_text;
use crate::{go::quote, names};

/// Requirements that an object's labels must all meet. The default has none, and matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LabelSelector {
    requirements: Vec<Requirement>,
}

/// One condition on one label. It is deserialized from a node selector's expression, which is not validated.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub struct Requirement {
    /// The label's key.
    pub key: String,
    /// How the label is compared with the values.
    pub operator: Operator,
    /// The values, sorted.
    #[serde(default, deserialize_with = "sorted")]
    pub values: Vec<String>,
}

fn sorted<'de, D: Deserializer<'de>>(values: D) -> Result<Vec<String>, D::Error> {
    BTreeSet::deserialize(values).map(Vec::from_iter)
}

/// How a requirement compares a label with its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Operator {
    /// `key=value`.
    Equals,
    /// `key==value`, which differs from `=` only in how it is written.
    DoubleEquals,
    /// `key!=value`. A missing label matches.
    NotEquals,
    /// `key in (a,b)`.
    In,
    /// `key notin (a,b)`. A missing label matches.
    NotIn,
    /// `key`.
    Exists,
    /// `!key`.
    DoesNotExist,
    /// `key>1`, on integers.
    #[serde(rename = "Gt")]
    GreaterThan,
    /// `key<1`, on integers.
    #[serde(rename = "Lt")]
    LessThan,
}

/// Why a label selector is refused, in the real server's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LabelSelectorError(pub(super) String);

impl LabelSelector {
    /// Reads the `labelSelector` parameter, such as `app=web,tier in (a,b),!canary`.
    pub fn parse(text: &str) -> Result<Self, LabelSelectorError> {
        label_text::parse(text).map(Self::sorted)
    }

    /// Reads an object with `matchLabels` and `matchExpressions`.
    ///
    /// Null is refused: what an absent selector selects differs from field to field, so the caller decides.
    pub fn from_structured(selector: &Value) -> Result<Self, LabelSelectorError> {
        Self::deserialize(selector).map_err(|error| LabelSelectorError(error.to_string()))
    }

    /// Requires each of these labels, as a Service's selector does. They are not validated.
    pub fn from_labels(labels: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let equals = |key, value| Requirement { key, operator: Operator::Equals, values: vec![value] };
        Self::sorted(labels.into_iter().map(|(key, value)| equals(key.into(), value.into())).collect())
    }

    fn sorted(mut requirements: Vec<Requirement>) -> Self {
        requirements.sort_by(|a, b| a.key.cmp(&b.key));
        Self { requirements }
    }

    /// Whether an object matches, given a way to look up its labels.
    pub fn matches<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.requirements.iter().all(|requirement| requirement.matches(label(&requirement.key)))
    }

    /// The requirements, sorted by key.
    pub fn requirements(&self) -> &[Requirement] {
        &self.requirements
    }

    /// Whether there are no requirements, so that everything matches.
    pub fn is_empty(&self) -> bool {
        self.requirements.is_empty()
    }
}

impl Requirement {
    /// Validates a requirement. Its values are sorted afterwards, as complaints count them in the order given.
    pub(super) fn new(key: String, operator: Operator, mut values: Vec<String>) -> Result<Self, LabelSelectorError> {
        let mut complaints = Vec::from_iter(complain("key", &key, &names::qualified_name(&key)));
        match (operator, values.as_slice()) {
            (Operator::In | Operator::NotIn, []) => complaints
                .push("values: Invalid value: null: for 'in', 'notin' operators, values set can't be empty".into()),
            (Operator::Exists | Operator::DoesNotExist, [_, ..]) => complaints.push(format!(
                "values: Invalid value: {}: values set must be empty for exists and does not exist",
                json!(values)
            )),
            (Operator::GreaterThan | Operator::LessThan, [bound]) if bound.parse::<i64>().is_err() => {
                let why = "for 'Gt', 'Lt' operators, the value must be an integer";
                complaints.extend(complain("values[0]", bound, &[why.to_owned()]));
            }
            _ => {}
        }
        // Each complaint repeats the key, so a huge key with many bad values would otherwise multiply.
        let reported = if key.len() > MAX_REPEATED_KEY { 1 } else { usize::MAX };
        let of_value = |(index, value): (usize, &String)| {
            complain(format_args!("values[{index}][{key}]"), value, &names::label_value(value))
        };
        complaints.extend(values.iter().enumerate().filter_map(of_value).take(reported));
        match complaints.as_slice() {
            [] => {
                values.sort_unstable();
                Ok(Self { key, operator, values })
            }
            [only] => Err(LabelSelectorError(only.clone())),
            several => Err(LabelSelectorError(format!("[{}]", several.join(", ")))),
        }
    }

    /// Whether a label with this value, or a missing one, meets the requirement.
    pub fn matches(&self, label: Option<&str>) -> bool {
        let listed = || label.is_some_and(|label| self.values.binary_search_by(|value| (**value).cmp(label)).is_ok());
        let order = || Some(label?.parse::<i64>().ok()?.cmp(&self.values.first()?.parse().ok()?));
        match self.operator {
            Operator::Equals | Operator::DoubleEquals | Operator::In => listed(),
            Operator::NotEquals | Operator::NotIn => !listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::GreaterThan => order().is_some_and(|order| order.is_gt()),
            Operator::LessThan => order().is_some_and(|order| order.is_lt()),
        }
    }
}

/// Well past the longest valid key.
const MAX_REPEATED_KEY: usize = 1024;

/// Words the reasons, if there are any, as one field error.
pub(super) fn complain(path: impl fmt::Display, value: &str, reasons: &[String]) -> Option<String> {
    (!reasons.is_empty()).then(|| format!("{path}: Invalid value: {}: {}", quote(value), reasons.join("; ")))
}

impl fmt::Display for LabelSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        self.requirements.iter().try_for_each(|next| write!(f, "{}{next}", std::mem::replace(&mut separator, ",")))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, values) = (&self.key, self.values.join(","));
        match self.operator {
            Operator::Equals => write!(f, "{key}={values}"),
            Operator::DoubleEquals => write!(f, "{key}=={values}"),
            Operator::NotEquals => write!(f, "{key}!={values}"),
            Operator::In => write!(f, "{key} in ({values})"),
            Operator::NotIn => write!(f, "{key} notin ({values})"),
            Operator::Exists => write!(f, "{key}"),
            Operator::DoesNotExist => write!(f, "!{key}"),
            Operator::GreaterThan => write!(f, "{key}>{values}"),
            Operator::LessThan => write!(f, "{key}<{values}"),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a label selector")]
struct Structured {
    match_labels: Option<BTreeMap<String, String>>,
    match_expressions: Option<Vec<Expression>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Expression {
    key: String,
    operator: String,
    values: Option<Vec<String>>,
}

impl Expression {
    fn into_requirement(self) -> Result<Requirement, LabelSelectorError> {
        let operator = match self.operator.as_str() {
            "In" => Operator::In,
            "NotIn" => Operator::NotIn,
            "Exists" => Operator::Exists,
            "DoesNotExist" => Operator::DoesNotExist,
            other => {
                return Err(LabelSelectorError(format!("{} is not a valid label selector operator", quote(other))));
            }
        };
        Requirement::new(self.key, operator, self.values.unwrap_or_default())
    }
}

/// Reads and validates an object with `matchLabels` and `matchExpressions`.
impl<'de> Deserialize<'de> for LabelSelector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Structured { match_labels, match_expressions } = Structured::deserialize(deserializer)?;
        let labels = match_labels.into_iter().flatten();
        let labels = labels.map(|(key, value)| Requirement::new(key, Operator::Equals, vec![value]));
        let expressions = match_expressions.into_iter().flatten().map(Expression::into_requirement);
        labels.chain(expressions).collect::<Result<_, _>>().map(Self::sorted).map_err(de::Error::custom)
    }
}
