//! Values as text: `string(value)`, and the clauses of `'%s'.format([value])`.

use std::fmt::Write;

use chrono::SecondsFormat;
use coracle_schema::go;

use crate::{
    EvalError, Type, Value,
    syntax::{Element, Issue},
    value::List,
};

const MAX_PRECISION: usize = 1000;

/// A value as `string` gives it.
pub(crate) fn plain(value: &Value<'_>) -> Result<String, EvalError> {
    Ok(match value {
        Value::Null => "null".into(),
        Value::Bool(value) => value.to_string(),
        Value::Int(number) => number.to_string(),
        Value::Uint(number) => number.to_string(),
        Value::Double(number) if number.is_finite() => go::float(number),
        Value::Double(number) => format!("{number:+}").replace("inf", "Inf"),
        Value::String(text) => text.to_string(),
        Value::Bytes(bytes) => {
            str::from_utf8(bytes).or(Err("invalid UTF-8 in bytes, cannot convert to string"))?.into()
        }
        Value::Duration(nanoseconds) => format!("{}s", *nanoseconds as f64 / 1e9),
        Value::Timestamp(time) => {
            let text = time.to_rfc3339_opts(SecondsFormat::Nanos, true);
            let (clock, zone) = text.split_at(text.rfind(['Z', '+', '-']).unwrap_or(text.len()));
            [clock.trim_end_matches('0').trim_end_matches('.'), zone].concat()
        }
        Value::Type(name) => (*name).into(),
        Value::List(list) => {
            format!("[{}]", list.iter().map(|item| literal(&item?)).collect::<Result<Vec<_>, _>>()?.join(", "))
        }
        Value::Map(map) => {
            let entries = map.entries().map(|(key, value)| Ok(format!("{}:{}", literal(&key)?, literal(&value?)?)));
            let mut entries = entries.collect::<Result<Vec<_>, EvalError>>()?;
            entries.sort_unstable();
            format!("{{{}}}", entries.join(", "))
        }
        other => return Err(misuse('s', other.type_name()).into()),
    })
}

/// A value as it is shown inside a list or map.
fn literal(value: &Value<'_>) -> Result<String, EvalError> {
    let text = plain(value)?;
    Ok(match value {
        Value::String(_) => go::quote(&text).to_string(),
        Value::Bytes(_) => format!("b{}", go::quote(&text)),
        Value::Double(number) if number.is_finite() => format!("{number:.6}"),
        Value::Double(_) => format!("\"{text}\""),
        Value::Duration(_) => format!("duration(\"{text}\")"),
        Value::Timestamp(_) => format!("timestamp(\"{text}\")"),
        _ => text,
    })
}

enum Piece {
    Character(char),
    Clause { verb: char, precision: usize },
}

fn pieces(template: &str) -> impl Iterator<Item = Result<Piece, String>> {
    let mut rest = template.chars().peekable();
    std::iter::from_fn(move || {
        let c = rest.next()?;
        if c != '%' || rest.next_if_eq(&'%').is_some() {
            return Some(Ok(Piece::Character(c)));
        }
        let precision = rest.next_if_eq(&'.').map_or(Some(6), |_| {
            let digits: String = std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)).collect();
            digits.parse().ok().filter(|precision| *precision <= MAX_PRECISION)
        });
        Some(match (precision, rest.next()) {
            (_, None) => Err("unexpected end of string".into()),
            (None, _) => Err("could not parse formatting clause: error while parsing precision".into()),
            (Some(precision), Some(verb)) if "sdfebxXo".contains(verb) => Ok(Piece::Clause { verb, precision }),
            (_, Some(verb)) => {
                Err(format!("could not parse formatting clause: unrecognized formatting clause \"{verb}\""))
            }
        })
    })
}

fn misuse(verb: char, ty: &str) -> String {
    let rule = match verb {
        'd' => "decimal clause can only be used on integers",
        'o' => "octal clause can only be used on integers",
        'f' => "fixed-point clause can only be used on doubles",
        'e' => "scientific clause can only be used on doubles",
        'b' => "only integers and bools can be formatted as binary",
        'x' | 'X' => "only integers, byte buffers, and strings can be formatted as hex",
        _ => {
            "string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, \
             and timestamps"
        }
    };
    format!("error during formatting: {rule}, was given {ty}")
}

/// What is wrong with a literal template and a literal list of values.
pub(crate) fn check(offset: usize, template: &str, values: &[Element]) -> Option<Issue> {
    let mut used = 0;
    for piece in pieces(template) {
        let verb = match piece {
            Ok(Piece::Character(_)) => continue,
            Ok(Piece::Clause { verb, .. }) => verb,
            Err(message) => return Some(Issue::at(offset, message)),
        };
        let Some(Element { value, .. }) = values.get(used) else {
            return Some(Issue::at(offset, format_args!("index {used} out of range")));
        };
        let fits = match value.ty {
            Type::Dyn => true,
            Type::Object(_) | Type::Opaque(_) | Type::Optional(_) => false,
            Type::Int | Type::Uint => !"fe".contains(verb),
            Type::Double => "sfe".contains(verb),
            Type::Bool => "sb".contains(verb),
            Type::String => "sfexX".contains(verb),
            Type::Bytes => "sxX".contains(verb),
            _ => verb == 's',
        };
        if !fits {
            return Some(Issue::at(value.offset, misuse(verb, &value.ty.to_string())));
        }
        used += 1;
    }
    let excess = format_args!("too many arguments supplied to string.format (expected {used}, got {})", values.len());
    (used < values.len()).then(|| Issue::at(offset, excess))
}

pub(super) fn fill(template: &str, values: &List<'_>) -> Result<String, EvalError> {
    let (mut text, mut used) = (String::new(), 0);
    for piece in pieces(template) {
        match piece? {
            Piece::Character(c) => text.push(c),
            Piece::Clause { verb, precision } => {
                let value = values.get(used).ok_or_else(|| format!("index {used} out of range"))??;
                let part = clause(verb, precision, &value).ok_or_else(|| misuse(verb, value.type_name()))?;
                text += &if verb == 'X' { part.to_uppercase() } else { part };
                used += 1;
            }
        }
    }
    Ok(text)
}

fn clause(verb: char, precision: usize, value: &Value<'_>) -> Option<String> {
    let hex = |bytes: &[u8]| {
        let mut text = String::new();
        bytes.iter().try_for_each(|byte| write!(text, "{byte:02x}")).ok().map(|()| text)
    };
    match (verb, value) {
        ('s', _) => plain(value).ok(),
        (_, Value::Int(number)) => integer(verb, if *number < 0 { "-" } else { "" }, number.unsigned_abs()),
        (_, Value::Uint(number)) => integer(verb, "", *number),
        ('b', Value::Bool(value)) => integer(verb, "", (*value).into()),
        ('x' | 'X', Value::String(text)) => hex(text.as_bytes()),
        ('x' | 'X', Value::Bytes(bytes)) => hex(bytes),
        ('f', Value::Double(number)) => Some(with_thousands(&format!("{number:.precision$}"))),
        ('e', Value::Double(number)) => scientific(*number),
        _ => None,
    }
}

fn integer(verb: char, sign: &str, magnitude: u64) -> Option<String> {
    Some(match verb {
        'd' => format!("{sign}{magnitude}"),
        'b' => format!("{sign}{magnitude:b}"),
        'o' => format!("{sign}{magnitude:o}"),
        'x' | 'X' => format!("{sign}{magnitude:x}"),
        _ => return None,
    })
}

/// The real server writes fractions as American English does.
fn with_thousands(number: &str) -> String {
    let whole = number.find('.').unwrap_or(number.len());
    let mut text = String::new();
    for (index, c) in number.char_indices() {
        if index < whole && (whole - index).is_multiple_of(3) && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push(',');
        }
        text.push(c);
    }
    text
}

fn scientific(number: f64) -> Option<String> {
    let text = format!("{number:.6e}");
    let (mantissa, exponent) = text.split_once('e')?;
    let raised = |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    let (sign, digits) = exponent.strip_prefix('-').map_or(("", exponent), |digits| ("-", digits));
    let exponent: String = format!("{sign}{digits:0>2}").chars().map(raised).collect();
    Some(format!("{mantissa}×10{exponent}"))
}
