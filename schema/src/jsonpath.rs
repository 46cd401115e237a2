//! Kubernetes' JSONPath, as the printer columns of a custom resource use it.

mod parse;

use std::cmp::Ordering;

use serde_json::Value;

use crate::go;
pub use parse::JsonPathError;

/// How many values one search may visit. Unions and descents multiply, so a short path could otherwise run for ever.
const MAX_VISITS: usize = 1_000_000;

/// A path such as `.status.conditions[?(@.type=="Ready")].status`.
#[derive(Clone, Debug, PartialEq)]
pub struct JsonPath {
    steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    /// `.name`
    Field(String),
    /// `.*`
    Children,
    /// `..`
    Descendants,
    /// `[1]`, `[1:5:2]` or `[*]`
    Slice(Slice),
    /// `[0,2]`
    Union(Vec<Vec<Step>>),
    /// `[?(@.port)]`
    Having(Vec<Step>),
    /// `[?(@.port > 80)]`
    Where { left: Vec<Step>, operator: String, right: Vec<Step> },
    /// A string, number or boolean, for a filter to compare with.
    Literal(Value),
    /// A bare word, which parses and then fails every search.
    Word,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Slice {
    start: i64,
    /// The end of the list, if absent.
    end: Option<i64>,
    stride: i64,
}

impl JsonPath {
    /// Reads a path, without the braces that kubectl puts around one.
    pub fn parse(text: &str) -> Result<Self, JsonPathError> {
        parse::path(text).map(|steps| Self { steps })
    }

    /// Every value that the path selects.
    ///
    /// As in a table cell of the real server, there are none if any step fails: an index out of range, say, or a
    /// filter that compares a number with a string.
    pub fn find<'v>(&self, root: &'v Value) -> Vec<&'v Value> {
        Search { visits_left: MAX_VISITS }.follow(&self.steps, vec![root]).unwrap_or_default()
    }

    /// The first value that the path selects, which is what a column shows.
    pub fn first<'v>(&self, root: &'v Value) -> Option<&'v Value> {
        let mut value = root;
        // Most columns are plain fields, which need no list of candidates.
        for step in &self.steps {
            let Step::Field(name) = step else { return self.find(root).first().copied() };
            value = value.get(name)?;
        }
        Some(value)
    }
}

/// One search. Its methods give `None` when it fails.
struct Search {
    visits_left: usize,
}

impl Search {
    fn spend(&mut self, visits: usize) -> Option<()> {
        self.visits_left = self.visits_left.saturating_sub(visits);
        (self.visits_left > 0).then_some(())
    }

    fn follow<'v>(&mut self, steps: &[Step], from: Vec<&'v Value>) -> Option<Vec<&'v Value>> {
        steps.iter().try_fold(from, |values, step| self.take(step, &values))
    }

    fn take<'v>(&mut self, step: &Step, from: &[&'v Value]) -> Option<Vec<&'v Value>> {
        self.spend(from.len() + 1)?;
        let mut found = Vec::new();
        if let Step::Union(branches) = step {
            for branch in branches {
                found.extend(self.follow(branch, from.to_vec())?);
            }
            return Some(found);
        }
        for &value in from {
            let before = found.len();
            match step {
                Step::Field(name) => found.extend(value.get(name)),
                Step::Children => found.extend(children(value)),
                Step::Descendants => self.descend(value, &mut found)?,
                Step::Slice(_) if value.is_null() => {}
                Step::Slice(slice) => match slice.of(value.as_array()?)? {
                    // On the real server an empty slice hides the lists after it.
                    [] => break,
                    items => found.extend(items.iter().step_by(slice.stride.try_into().ok().filter(|n| *n > 0)?)),
                },
                Step::Having(path) => {
                    // A failure counts as a find, as on the real server.
                    let has = |item: &&Value| self.follow(path, vec![item]).is_none_or(|found| !found.is_empty());
                    found.extend(value.as_array()?.iter().filter(has));
                }
                Step::Where { left, operator, right } => {
                    for item in value.as_array()? {
                        if self.passes(item, left, operator, right)? {
                            found.push(item);
                        }
                    }
                }
                Step::Union(_) | Step::Literal(_) | Step::Word => return None,
            }
            self.spend(found.len() - before)?;
        }
        Some(found)
    }

    /// Collects a value and all within it that have contents.
    fn descend<'v>(&mut self, value: &'v Value, found: &mut Vec<&'v Value>) -> Option<()> {
        self.spend(1)?;
        if children(value).next().is_some() || value.as_str().is_some_and(|text| !text.is_empty()) {
            found.push(value);
        }
        children(value).try_for_each(|child| self.descend(child, found))
    }

    fn passes(&mut self, item: &Value, left: &[Step], operator: &str, right: &[Step]) -> Option<bool> {
        self.spend(1)?;
        let Some(left) = self.operand(item, left)? else { return Some(false) };
        let Some(right) = self.operand(item, right)? else { return Some(false) };
        let order = match (left, right) {
            _ if go::type_of(left) != go::type_of(right) => return None,
            (Value::Bool(left), Value::Bool(right)) if matches!(operator, "==" | "!=") => left.cmp(right),
            (Value::String(left), Value::String(right)) => left.cmp(right),
            _ if left.is_i64() => left.as_i64().cmp(&right.as_i64()),
            _ => left.as_f64()?.partial_cmp(&right.as_f64()?)?,
        };
        let holds = match operator {
            "==" => Ordering::is_eq,
            "!=" => Ordering::is_ne,
            "<" => Ordering::is_lt,
            "<=" => Ordering::is_le,
            ">" => Ordering::is_gt,
            ">=" => Ordering::is_ge,
            _ => return None,
        };
        Some(holds(order))
    }

    /// One side of a comparison, which may be missing but may not be several values.
    fn operand<'v>(&mut self, item: &'v Value, steps: &'v [Step]) -> Option<Option<&'v Value>> {
        if let [Step::Literal(value)] = steps {
            return Some(Some(value));
        }
        let found = self.follow(steps, vec![item])?;
        (found.len() <= 1).then(|| found.first().copied())
    }
}

impl Slice {
    fn of(self, items: &[Value]) -> Option<&[Value]> {
        let length = items.len() as i64;
        let from_start = |index: i64| if index < 0 { index + length } else { index };
        let (start, end) = (from_start(self.start), self.end.map_or(length, from_start));
        if start == end { Some(&[]) } else { items.get(usize::try_from(start).ok()?..usize::try_from(end).ok()?) }
    }
}

fn children(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|fields| fields.values()))
}
