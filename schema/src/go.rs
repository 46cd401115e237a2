//! Text as Go writes and reads it, where that shows in the real server's answers.

use std::{
    collections::BTreeMap,
    fmt::{self, Display, Write},
    num::{IntErrorKind, ParseIntError},
    str::FromStr,
};

use serde_json::Value;

use crate::Tree;

const MICROSECOND: u64 = 1_000;
const MILLISECOND: u64 = 1_000 * MICROSECOND;
const SECOND: u64 = 1_000 * MILLISECOND;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;

/// Reads a whole number, or fails in the words of the named function of Go's `strconv`.
pub fn parse_integer<T: FromStr<Err = ParseIntError>>(function: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ParseIntError| {
        let overflows = matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow);
        let why = if overflows { "value out of range" } else { "invalid syntax" };
        format!("strconv.{function}: parsing {}: {why}", quote(text))
    })
}

/// Writes text in double quotes, as Go's `%q` does.
pub fn quote(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for c in text.chars() {
            match c {
                '"' | '\\' => write!(f, "\\{c}"),
                '\x07' => f.write_str("\\a"),
                '\x08' => f.write_str("\\b"),
                '\t' => f.write_str("\\t"),
                '\n' => f.write_str("\\n"),
                '\x0b' => f.write_str("\\v"),
                '\x0c' => f.write_str("\\f"),
                '\r' => f.write_str("\\r"),
                _ if c.is_ascii_control() => write!(f, "\\x{:02x}", u32::from(c)),
                _ if c.is_ascii() || is_printable(c) => f.write_char(c),
                ..='\u{ffff}' => write!(f, "\\u{:04x}", u32::from(c)),
                _ => write!(f, "\\U{:08x}", u32::from(c)),
            }?;
        }
        f.write_char('"')
    })
}

/// Writes a list of text as Go's `%q` does.
pub fn quote_list<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("[{}]", texts.into_iter().map(|text| quote(text).to_string()).collect::<Vec<_>>().join(" "))
}

/// A structured label selector, or the lack of one, as Go prints it.
pub fn label_selector(selector: &Value) -> String {
    if selector.is_null() {
        return "nil".into();
    }
    let labels = selector.entries("matchLabels").map(|(key, value)| format!("{key}: {},", value.text("")));
    let expressions = selector.items("matchExpressions").iter().map(|it| {
        let (key, operator, values) = (it.text("key"), it.text("operator"), Vec::from_iter(it.texts("values")));
        format!("LabelSelectorRequirement{{Key:{key},Operator:{operator},Values:[{}],}},", values.join(" "))
    });
    format!(
        "&LabelSelector{{MatchLabels:map[string]string{{{}}},MatchExpressions:[]LabelSelectorRequirement{{{}}},}}",
        String::from_iter(labels),
        String::from_iter(expressions),
    )
}

/// Rust's tables agree with Go's, except that Rust also escapes a combining mark that starts a text.
pub fn is_printable(c: char) -> bool {
    String::from_iter(['a', c]).escape_debug().nth(1) == Some(c)
}

/// Whether `strconv.ParseBool` reads text as true.
pub fn is_true(text: &str) -> bool {
    matches!(text, "1" | "t" | "T" | "true" | "True" | "TRUE")
}

/// Text in lower case as Go makes it, one character for one, so that `İ` becomes a plain `i`.
pub fn lower_case(text: &str) -> String {
    text.chars().filter_map(|c| c.to_lowercase().next()).collect()
}

/// Makes JSON text look as Go's encoder writes it, which escapes whatever has a meaning in HTML or JavaScript.
pub fn escape_json(json: &str) -> String {
    let escape = |json: String, c: char| json.replace(c, &format!("\\u{:04x}", u32::from(c)));
    ['<', '>', '&', '\u{2028}', '\u{2029}'].into_iter().fold(json.to_owned(), escape)
}

/// Writes a float as Go's JSON encoder does: with an exponent only when it is very small or very large.
pub fn json_float(number: f64) -> impl Display {
    fmt::from_fn(move |f| match number.abs() {
        0.0 | 1e-6..1e21 => write!(f, "{number}"),
        ..1e-6 => write!(f, "{number:e}"),
        _ => f.write_str(&format!("{number:e}").replace('e', "e+")),
    })
}

/// Writes a float as Go's `%v` does, such as `1.5` or `1e+06`.
pub fn float(number: impl Display + fmt::LowerExp) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
        Some((digits, Ok(exponent @ (..-4 | 6..)))) => format!("{digits}e{exponent:+03}"),
        _ => number.to_string(),
    }
}

/// Writes decoded JSON as Go's `%v` does, such as `map[name:web ports:[80 443]]`.
pub fn value(value: &Value) -> impl Display {
    fmt::from_fn(move |f| write_value(f, value))
}

fn write_value(f: &mut fmt::Formatter<'_>, value: &Value) -> fmt::Result {
    let space = |index| if index == 0 { "" } else { " " };
    match value {
        Value::Null => f.write_str("<nil>"),
        Value::Bool(flag) => write!(f, "{flag}"),
        Value::String(text) => f.write_str(text),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => write!(f, "{integer}"),
            None => f.write_str(&float(number.as_f64().unwrap_or_default())),
        },
        Value::Array(items) => {
            f.write_char('[')?;
            for (index, item) in items.iter().enumerate() {
                f.write_str(space(index))?;
                write_value(f, item)?;
            }
            f.write_char(']')
        }
        Value::Object(fields) => {
            f.write_str("map[")?;
            for (index, (key, field)) in BTreeMap::from_iter(fields).into_iter().enumerate() {
                write!(f, "{}{key}:", space(index))?;
                write_value(f, field)?;
            }
            f.write_char(']')
        }
    }
}

/// The Go type that JSON like this is decoded into. Null has none.
pub(crate) fn type_of(value: &Value) -> Option<&'static str> {
    Some(match value {
        Value::Null => return None,
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int64",
        Value::Number(_) => "float64",
        Value::String(_) => "string",
        Value::Array(_) => "[]interface {}",
        Value::Object(_) => "map[string]interface {}",
    })
}

/// Why a text is not a duration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DurationError {
    /// A number is missing or too large.
    #[error("time: invalid duration {}", quote_bytes(.0))]
    Invalid(String),
    /// A number has no unit.
    #[error("time: missing unit in duration {}", quote_bytes(.0))]
    MissingUnit(String),
    /// A unit is none of `ns`, `us`, `µs`, `ms`, `s`, `m` and `h`.
    #[error("time: unknown unit {} in duration {}", quote_bytes(.unit), quote_bytes(.text))]
    UnknownUnit {
        /// The unit.
        unit: String,
        /// The whole text.
        text: String,
    },
}

/// Go's time package quotes in a way of its own: all but printable ASCII is escaped, byte by byte.
fn quote_bytes(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        text.bytes().try_for_each(|byte| match byte {
            b'"' | b'\\' => write!(f, "\\{}", char::from(byte)),
            b' '..=0x7f => f.write_char(byte.into()),
            _ => write!(f, "\\x{byte:02x}"),
        })?;
        f.write_char('"')
    })
}

/// Reads a duration such as `1h30m` or `-1.5s`, as nanoseconds.
pub fn parse_duration(text: &str) -> Result<i64, DurationError> {
    let invalid = || DurationError::Invalid(text.to_owned());
    let (negative, mut rest) = split_sign(text);
    if rest == "0" {
        return Ok(0);
    }
    let mut total = 0_i128;
    loop {
        let (whole, fraction, after) = split_decimal(rest);
        if whole.is_empty() && fraction.is_empty() {
            return Err(invalid());
        }
        let whole: u64 = if whole.is_empty() { 0 } else { whole.parse().map_err(|_| invalid())? };
        let (unit, after) = split_while(after, |c| c != '.' && !c.is_ascii_digit());
        let unit = match unit {
            "ns" => 1,
            "us" | "\u{b5}s" | "\u{3bc}s" => MICROSECOND,
            "ms" => MILLISECOND,
            "s" => SECOND,
            "m" => MINUTE,
            "h" => HOUR,
            "" => return Err(DurationError::MissingUnit(text.to_owned())),
            _ => return Err(DurationError::UnknownUnit { unit: unit.to_owned(), text: text.to_owned() }),
        };
        let part = fraction.bytes().rev().fold(0, |part, digit| (part + u64::from(digit - b'0') * unit) / 10);
        total += i128::from(whole) * i128::from(unit) + i128::from(part);
        let nanoseconds = i64::try_from(if negative { -total } else { total }).map_err(|_| invalid())?;
        if after.is_empty() {
            return Ok(nanoseconds);
        }
        rest = after;
    }
}

/// Writes nanoseconds as Go writes a duration, such as `1h30m0s` or `1.5ms`.
pub fn format_duration(nanoseconds: i64) -> String {
    let sign = if nanoseconds < 0 { "-" } else { "" };
    let length = nanoseconds.unsigned_abs();
    let seconds = in_units(length % MINUTE, SECOND);
    match length {
        0 => "0s".to_owned(),
        1..MICROSECOND => format!("{sign}{length}ns"),
        MICROSECOND..MILLISECOND => format!("{sign}{}\u{b5}s", in_units(length, MICROSECOND)),
        MILLISECOND..SECOND => format!("{sign}{}ms", in_units(length, MILLISECOND)),
        SECOND..MINUTE => format!("{sign}{seconds}s"),
        MINUTE..HOUR => format!("{sign}{}m{seconds}s", length / MINUTE),
        HOUR.. => format!("{sign}{}h{}m{seconds}s", length / HOUR, length % HOUR / MINUTE),
    }
}

/// At most twelve digits come here, which a float holds and prints exactly.
fn in_units(nanoseconds: u64, unit: u64) -> f64 {
    nanoseconds as f64 / unit as f64
}

/// Writes an age as the AGE column of a table does, such as `5m30s` or `12d`.
pub fn human_duration(seconds: i64) -> String {
    let (minutes, hours, days) = (seconds / 60, seconds / 3_600, seconds / 86_400);
    let years = days / 365;
    let two_units = |large: i64, large_unit: char, small: i64, small_unit: char| match small {
        0 => format!("{large}{large_unit}"),
        _ => format!("{large}{large_unit}{small}{small_unit}"),
    };
    match seconds {
        ..-1 => "<invalid>".to_owned(),
        -1..120 => format!("{}s", seconds.max(0)),
        _ if minutes < 10 => two_units(minutes, 'm', seconds % 60, 's'),
        _ if hours < 3 => format!("{minutes}m"),
        _ if hours < 8 => two_units(hours, 'h', minutes % 60, 'm'),
        _ if days < 2 => format!("{hours}h"),
        _ if days < 8 => two_units(days, 'd', hours % 24, 'h'),
        _ if years < 2 => format!("{days}d"),
        _ if years < 8 => two_units(years, 'y', days % 365, 'd'),
        _ => format!("{years}y"),
    }
}

/// Splits off a leading sign, and tells whether it was a minus.
pub(crate) fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// Splits `12.5x` into the digits before the point, those after it, and the rest. Each may be empty.
pub(crate) fn split_decimal(text: &str) -> (&str, &str, &str) {
    let digits = |text| split_while(text, |c| c.is_ascii_digit());
    let (whole, rest) = digits(text);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), digits);
    (whole, fraction, rest)
}

/// Splits before the first character that is not wanted.
pub(crate) fn split_while(text: &str, wanted: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()))
}
