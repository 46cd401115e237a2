//! Text and regular expressions. Positions count characters.

use std::borrow::Cow;

use coracle_schema::structural;

use super::format;
use crate::{
    EvalError, Value,
    value::{self, Outcome},
};

/// No text that an expression makes may be longer. The cost of these functions says nothing of their results.
const MAX_RESULT_BYTES: usize = 64 << 20;

functions! {
    "string:contains(string) bool", Contain, [String(text), String(part)] => text.contains(&**part);
    "string:startsWith(string) bool", Affix, [String(text), String(part)] => text.starts_with(&**part);
    "string:endsWith(string) bool", Affix, [String(text), String(part)] => text.ends_with(&**part);

    "string:charAt(int) string", Unit, [String(text), Int(at)] =>
        split_at(text, *at).map(|(_, rest)| Value::text(rest.chars().take(1).collect::<std::string::String>()));
    "string:indexOf(string) int", Traverse, [String(text), String(part)] => index_of(text, part, 0);
    "string:indexOf(string, int) int", Traverse, [String(text), String(part), Int(from)] => index_of(text, part, *from);
    "string:lastIndexOf(string) int", Traverse, [String(text), String(part)] => position(text, text.rfind(&**part));
    "string:lastIndexOf(string, int) int", Traverse, [String(text), String(part), Int(from)] =>
        last_index_of(text, part, *from);
    "string:substring(int) string", Rewrite(1, 0), [String(text), Int(start)] =>
        split_at(text, *start).map(|(_, rest)| Value::text(rest));
    "string:substring(int, int) string", Rewrite(1, 0), [String(text), Int(start), Int(end)] =>
        substring(text, *start, *end);

    "string:lowerAscii() string", Rewrite(1, 0), [String(text)] => text.to_ascii_lowercase();
    "string:upperAscii() string", Rewrite(1, 0), [String(text)] => text.to_ascii_uppercase();
    "string:trim() string", Rewrite(1, 0), [String(text)] => Value::text(text.trim());
    "strings.quote(string) string", Rewrite(2, 2), [String(text)] => quote(text);
    "string:format(list(dyn)) string", Scan(1), [String(text), List(values)] => format::fill(text, values);

    "string:replace(string, string) string", Replace, [String(text), String(old), String(new)] =>
        replace(text, old, new, -1);
    "string:replace(string, string, int) string", Replace, [String(text), String(old), String(new), Int(most)] =>
        replace(text, old, new, *most);
    "string:split(string) list(string)", Split, [String(text), String(mark)] => split(text, mark, -1);
    "string:split(string, int) list(string)", Split, [String(text), String(mark), Int(most)] => split(text, mark, *most);
    "list(string):join() string", Join, [List(parts)] => join(parts, "");
    "list(string):join(string) string", Join, [List(parts), String(mark)] => join(parts, mark);

    "matches(string, string) bool", Unit, [String(text), pattern] => compiled(pattern).map(|it| it.is_match(text));
    "string:matches(string) bool", Match, [String(text), pattern] => compiled(pattern).map(|it| it.is_match(text));
    "string:find(string) string", Find, [String(text), pattern] =>
        compiled(pattern).map(|pattern| Value::text(pattern.find_all(text).next().unwrap_or_default()));
    "string:findAll(string) list(string)", Find, [String(text), pattern] => find_all(text, pattern, -1);
    "string:findAll(string, int) list(string)", Find, [String(text), pattern, Int(most)] =>
        find_all(text, pattern, *most);
}

fn out_of_range(index: i64) -> EvalError {
    format!("index out of range: {index}").into()
}

/// A negative limit is none.
fn limit(most: i64) -> usize {
    most.try_into().unwrap_or(usize::MAX)
}

fn split_at(text: &str, index: i64) -> Result<(&str, &str), EvalError> {
    let offset = text.char_indices().map(|(offset, _)| offset).chain([text.len()]).nth(limit(index));
    offset.and_then(|offset| text.split_at_checked(offset)).ok_or_else(|| out_of_range(index))
}

fn position<'a>(text: &str, offset: Option<usize>) -> Value<'a> {
    offset.and_then(|offset| text.get(..offset)).map_or(Value::Int(-1), |before| Value::count(before.chars().count()))
}

fn index_of<'a>(text: &str, part: &str, from: i64) -> Outcome<'a> {
    match split_at(text, from) {
        _ if part.is_empty() => Ok(Value::Int(from)),
        Ok((before, rest)) => Ok(position(text, rest.find(part).map(|offset| before.len() + offset))),
        Err(error) if from < 0 => Err(error),
        Err(_) => Ok(Value::Int(-1)),
    }
}

fn last_index_of<'a>(text: &str, part: &str, from: i64) -> Outcome<'a> {
    match split_at(text, from) {
        _ if part.is_empty() => Ok(Value::Int(from)),
        Ok((before, rest)) if !rest.is_empty() => {
            let searched = text.get(..text.floor_char_boundary(before.len() + part.len())).unwrap_or_default();
            Ok(position(text, searched.rfind(part)))
        }
        Err(error) if from < 0 => Err(error),
        _ => Ok(Value::Int(-1)),
    }
}

fn substring(text: &str, start: i64, end: i64) -> Result<String, EvalError> {
    if start > end {
        return Err(format!("invalid substring range. start: {start}, end: {end}").into());
    }
    let (skipped, kept) = (split_at(text, start)?.0, split_at(text, end)?.0);
    Ok(kept.get(skipped.len()..).unwrap_or_default().into())
}

fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\\\"".find(c).and_then(|index| "abfnrtv\\\"".chars().nth(index)) {
            Some(letter) => quoted.extend(['\\', letter]),
            None => quoted.push(c),
        }
    }
    quoted + "\""
}

fn affordable(count: usize, bytes: usize) -> Result<(), EvalError> {
    if count.saturating_mul(bytes) > MAX_RESULT_BYTES { Err(EvalError::TooCostly) } else { Ok(()) }
}

fn replace(text: &str, old: &str, new: &str, most: i64) -> Result<String, EvalError> {
    affordable(text.matches(old).take(limit(most)).count(), new.len())?;
    Ok(text.replacen(old, new, limit(most)))
}

fn split<'a>(text: &str, mark: &str, most: i64) -> Value<'a> {
    if !mark.is_empty() {
        return Value::list(text.splitn(limit(most), mark).map(Value::text));
    }
    // An empty mark is also found before the first character and after the last.
    let characters = text.splitn(limit(most).saturating_add(1), "").filter(|part| !part.is_empty());
    Value::list(characters.take(limit(most)).map(Value::text))
}

fn join(parts: &value::List<'_>, mark: &str) -> Result<String, EvalError> {
    affordable(parts.len(), mark.len())?;
    let parts = parts.to_vec()?;
    let texts = parts.iter().map(|part| part.as_str().ok_or(part)).collect::<Result<Vec<_>, _>>();
    match texts {
        Ok(texts) => Ok(texts.join(mark)),
        Err(other) => Err(format!("join: invalid input: {}", format::plain(other)?).into()),
    }
}

fn compiled<'a>(pattern: &Value<'a>) -> Result<Cow<'a, structural::Pattern>, EvalError> {
    match pattern {
        Value::Pattern(pattern) => Ok(Cow::Borrowed(pattern)),
        Value::String(text) => structural::Pattern::try_from(text.to_string()).map(Cow::Owned).map_err(EvalError::new),
        _ => Err(EvalError::no_overload()),
    }
}

fn find_all<'a>(text: &str, pattern: &Value<'_>, most: i64) -> Outcome<'a> {
    Ok(Value::list(compiled(pattern)?.find_all(text).take(limit(most)).map(Value::text)))
}
