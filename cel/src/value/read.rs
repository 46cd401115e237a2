//! Reads JSON as values, one level at a time.

use base64::{Engine, prelude::BASE64_URL_SAFE};
use chrono::{DateTime, NaiveDate, NaiveTime};
use coracle_schema::go;
use serde_json::Value as Json;

use super::{List, Map, Outcome, Value};
use crate::{
    EvalError, Type,
    layout::{FREE, Form, Layout},
};

const SECOND: i64 = 1_000_000_000;

/// The units of a duration in words, such as `3 days`: their short forms, and how their names start.
const UNITS: [(&[&str], &str, i64); 8] = [
    (&["ns"], "nano", 1),
    (&["us", "µs"], "micro", 1_000),
    (&["ms"], "milli", 1_000_000),
    (&["s"], "sec", SECOND),
    (&["m"], "min", 60 * SECOND),
    (&["h", "hr"], "hour", 3600 * SECOND),
    (&["d"], "day", 86_400 * SECOND),
    (&["w", "wk"], "week", 7 * 86_400 * SECOND),
];

impl<'a> Value<'a> {
    /// JSON that no schema describes.
    pub fn json(json: &'a Json) -> Self {
        Self::as_written(json, &FREE)
    }

    fn as_written(json: &'a Json, layout: &'a Layout) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(value) => Self::Bool(*value),
            Json::Number(number) => {
                number.as_i64().map_or_else(|| Self::Double(number.as_f64().unwrap_or_default()), Self::Int)
            }
            Json::String(text) => Self::borrowed(text),
            Json::Array(items) => Self::List(List::Json(items, layout)),
            Json::Object(entries) => Self::Map(Map::Json(entries, layout)),
        }
    }

    /// JSON as its schema means it.
    pub(crate) fn read(json: &'a Json, layout: &'a Layout) -> Outcome<'a> {
        let malformed = |format, text: &str| EvalError::new(format_args!("Invalid {format} {text}"));
        match (&layout.ty, Self::as_written(json, layout)) {
            (_, value) if matches!(layout.form, Form::Free) => Ok(value),
            (Type::Double, Self::Int(number)) => Ok(Self::Double(number as f64)),
            (Type::Bytes, Self::String(text)) => match BASE64_URL_SAFE.decode(&*text) {
                Ok(bytes) => Ok(Self::Bytes(bytes.into())),
                Err(_) => Err(malformed("byte formatted string", &text)),
            },
            (Type::Duration, Self::String(text)) => {
                let nanoseconds = go::parse_duration(&text).ok().or_else(|| duration_in_words(&text));
                nanoseconds.map(Self::Duration).ok_or_else(|| malformed("duration", &text))
            }
            (Type::Timestamp, Self::String(text)) => {
                let midnight = || text.parse().map(|date: NaiveDate| date.and_time(NaiveTime::MIN).and_utc().into());
                let time = DateTime::parse_from_rfc3339(&text).or_else(|_| midnight());
                time.map(Self::Timestamp).map_err(|_| malformed("date-time formatted string", &text))
            }
            (_, value @ Self::Null)
            | (Type::Bool, value @ Self::Bool(_))
            | (Type::Int | Type::Dyn, value @ Self::Int(_))
            | (Type::Double, value @ Self::Double(_))
            | (Type::String | Type::Dyn, value @ Self::String(_))
            | (Type::List(_), value @ Self::List(_))
            | (Type::Map(..) | Type::Object(_), value @ Self::Map(_)) => Ok(value),
            (ty, value) => Err(EvalError::new(format_args!("invalid data, expected {ty}, got {}", value.type_name()))),
        }
    }
}

/// Adds up each number that has a unit after it, and passes over everything else.
fn duration_in_words(text: &str) -> Option<i64> {
    let (text, is_digit) = (text.to_lowercase(), |c: char| c.is_ascii_digit());
    let numbers = text.split(|c| !is_digit(c)).filter(|number| !number.is_empty());
    let words = text.trim_start_matches(|c| !is_digit(c)).split(is_digit).filter(|word| !word.is_empty());
    let parts = numbers.zip(words).filter_map(|(number, word)| {
        let word = word.trim_start().split(|c: char| !c.is_alphabetic()).next()?;
        let (.., unit) = UNITS.iter().find(|(short, start, _)| short.contains(&word) || word.starts_with(start))?;
        Some(number.parse::<i64>().ok()?.wrapping_mul(*unit))
    });
    parts.reduce(i64::wrapping_add)
}
