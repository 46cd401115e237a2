//! Reading a JSONPath from text.

use serde_json::Value;

use super::{Slice, Step};
use crate::go::split_while;

/// Why a text is not a JSONPath.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JsonPathError {
    /// An array, a filter or a quoted string has no end.
    #[error("unterminated {0}")]
    Unterminated(&'static str),
    /// No step starts with this character.
    #[error("unrecognized character in action: U+{:04X} {:?}", u32::from(*.0), .0)]
    Character(char),
    /// Brackets hold no index, slice or quoted key.
    #[error("invalid array index {0}")]
    Index(String),
    /// A number or a quoted string is malformed.
    #[error("cannot parse literal {0}")]
    Literal(String),
    /// Two descents follow each other.
    #[error("invalid multiple recursive descent")]
    RepeatedDescent,
    /// A filter stands within a filter.
    #[error("filters cannot be nested")]
    NestedFilter,
}

type Result<T> = std::result::Result<T, JsonPathError>;

const FILTER: &str = "[?(";
const ENDS_NAME: [char; 12] = [' ', '\t', '\r', '\n', '.', ',', '[', ']', '$', '@', '{', '}'];
const OPERATORS: [char; 4] = ['!', '<', '>', '='];

pub(super) fn path(mut text: &str) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    loop {
        text = text.trim_start_matches([' ', '@', '$']);
        // A column shows only the first part of a template, which a brace ends.
        let Some(first) = text.chars().next().filter(|first| *first != '}') else { return Ok(steps) };
        text = if let Some(rest) = text.strip_prefix("..") {
            if steps.last() == Some(&Step::Descendants) {
                return Err(JsonPathError::RepeatedDescent);
            }
            steps.push(Step::Descendants);
            if rest.starts_with(starts_word) { field(rest, &mut steps)? } else { rest }
        } else if let Some(rest) = text.strip_prefix('.') {
            field(rest, &mut steps)?
        } else if let Some(rest) = text.strip_prefix(FILTER) {
            filter(rest, &mut steps)?
        } else if let Some(rest) = text.strip_prefix('[') {
            let (inside, rest) = rest.split_once(']').ok_or(JsonPathError::Unterminated("array"))?;
            if inside.contains(',') {
                steps.push(Step::Union(inside.split(',').map(|part| subscript(part.trim())).collect::<Result<_>>()?));
            } else {
                steps.extend(subscript(inside)?);
            }
            rest
        } else {
            let (step, rest) = literal(text, first)?;
            steps.push(step);
            rest
        };
    }
}

fn starts_word(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// Splits before the first of the given characters that no backslash escapes.
fn split_unescaped<'t>(text: &'t str, ends: &[char]) -> (&'t str, &'t str) {
    let mut escaped = false;
    let is_end = |c| {
        let is_end = !escaped && ends.contains(&c);
        escaped = !escaped && c == '\\';
        is_end
    };
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

fn field<'t>(text: &'t str, steps: &mut Vec<Step>) -> Result<&'t str> {
    let (name, rest) = split_unescaped(text, &ENDS_NAME);
    if rest.is_empty() && !(name.len() - name.trim_end_matches('\\').len()).is_multiple_of(2) {
        return Err(JsonPathError::Unterminated("escape"));
    }
    steps.push(if name == "*" { Step::Children } else { Step::Field(name.replace('\\', "")) });
    Ok(rest)
}

/// Reads what stands in brackets. A quoted key is a path of its own, so a dot in it still needs a backslash.
fn subscript(text: &str) -> Result<Vec<Step>> {
    if let Some(key) = text.strip_prefix('\'').and_then(|key| key.strip_suffix('\'')).filter(|key| !key.contains('\''))
    {
        return path(&format!(".{key}"));
    }
    let bound = |text: &str| if text.is_empty() { Some(None) } else { text.parse::<i64>().ok().map(Some) };
    let bounds: Option<Vec<_>> = if text == "*" { ":" } else { text }.split(':').map(bound).collect();
    let (start, end, stride) = match bounds.as_deref().filter(|_| !text.contains('+')) {
        Some(&[index]) => (index, Some(index.unwrap_or(0).saturating_add(1)).filter(|end| *end != 0), None),
        Some(&[start, end]) => (start, end, None),
        Some(&[start, end, stride]) => (start, end, stride),
        _ => return Err(JsonPathError::Index(text.to_owned())),
    };
    Ok(vec![Step::Slice(Slice { start: start.unwrap_or(0), end, stride: stride.unwrap_or(1) })])
}

fn filter<'t>(text: &'t str, steps: &mut Vec<Step>) -> Result<&'t str> {
    let (_, mut rest) = split_while(text, |c| !matches!(c, ')' | '"' | '\''));
    if let Some(quote @ ('"' | '\'')) = rest.chars().next() {
        rest = split_while(split_quoted(rest, quote)?.1, |c| c != ')').1;
    }
    let condition = text.strip_suffix(rest).unwrap_or(text);
    let rest = rest.strip_prefix(")]").ok_or(JsonPathError::Unterminated("filter"))?;
    if condition.contains(FILTER) {
        return Err(JsonPathError::NestedFilter);
    }
    let (left, comparison) = split_while(condition, |c| !OPERATORS.contains(&c));
    let (operator, right) = split_while(comparison, |c| OPERATORS.contains(&c));
    steps.push(if left.is_empty() || right.is_empty() {
        Step::Having(path(condition)?)
    } else {
        Step::Where { left: path(left)?, operator: operator.to_owned(), right: path(right)? }
    });
    Ok(rest)
}

/// Splits text that starts with a quote into what the quotes hold and what follows them.
fn split_quoted(text: &str, quote: char) -> Result<(&str, &str)> {
    let (inside, rest) = split_unescaped(text.strip_prefix(quote).unwrap_or(text), &[quote]);
    Ok((inside, rest.strip_prefix(quote).ok_or(JsonPathError::Unterminated("quoted string"))?))
}

fn literal(text: &str, first: char) -> Result<(Step, &str)> {
    let malformed = |literal: &str| JsonPathError::Literal(literal.to_owned());
    match first {
        '"' | '\'' => {
            let (inside, rest) = split_quoted(text, first)?;
            // The escapes that matter are JSON's.
            let json = if first == '"' { inside.to_owned() } else { inside.replace("\\'", "'").replace('"', "\\\"") };
            Ok((Step::Literal(serde_json::from_str(&format!("\"{json}\"")).map_err(|_| malformed(inside))?), rest))
        }
        '+' | '-' | '0'..='9' => {
            let (number, rest) = split_while(text, |c| matches!(c, '+' | '-' | '.' | '0'..='9'));
            let value = number.parse::<i64>().map(Value::from).or_else(|_| number.parse::<f64>().map(Value::from));
            Ok((Step::Literal(value.map_err(|_| malformed(number))?), rest))
        }
        _ if starts_word(first) => {
            let (word, rest) = split_while(text, |c| !ENDS_NAME.contains(&c));
            Ok((word.parse().map_or(Step::Word, |flag| Step::Literal(Value::Bool(flag))), rest))
        }
        _ => Err(JsonPathError::Character(first)),
    }
}
