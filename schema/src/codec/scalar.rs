//! Turns one JSON value into the canonical form of the type that its place has.

use base64::{
    Engine,
    alphabet::STANDARD,
    engine::{GeneralPurpose, GeneralPurposeConfig},
};
use serde_json::{Number, Value};

use crate::{
    Quantity,
    go::quote,
    model::Shape,
    time::{self, Time},
};

/// Go ignores the spare bits of the last symbol.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

/// Why a value cannot stand in its place.
pub(super) enum Mismatch {
    /// It has the wrong JSON type. `wanted` is set where Go names another type than the field's.
    Type { found: String, wanted: Option<&'static str> },
    /// It is malformed, as this message says.
    Format(String),
}

pub(super) fn convert(value: Value, shape: &Shape) -> Result<Value, Mismatch> {
    match (shape, value) {
        (Shape::Any(Some("JSONSchemaPropsOrBool")), value) if !value.is_boolean() => {
            Err(Mismatch::Format("boolean or JSON schema expected".into()))
        }
        (Shape::Any(Some("JSONSchemaPropsOrArray")), _) => Ok(Value::Null),
        (Shape::Any(_) | Shape::Float, Value::Number(number)) => Ok(go_number(number)),
        (Shape::Any(_), value)
        | (Shape::String | Shape::IntOrString, value @ Value::String(_))
        | (Shape::Bool, value @ Value::Bool(_)) => Ok(value),
        (Shape::Int32 | Shape::Int64 | Shape::IntOrString, Value::Number(number)) => integer(number, shape),
        (Shape::Quantity, Value::String(text)) => quantity(text.trim()),
        (Shape::Quantity, other) => quantity(&other.to_string()),
        (Shape::Time, Value::String(text)) => moment(&text, "2006-01-02T15:04:05Z07:00", time::seconds),
        (Shape::MicroTime, Value::String(text)) => micro_time(&text),
        (Shape::Bytes, Value::String(text)) => bytes(text),
        (Shape::Bytes, Value::Array(items)) => byte_list(&items),
        (shape, other) => Err(wrong_type(json_type(&other).into(), shape)),
    }
}

fn wrong_type(found: String, shape: &Shape) -> Mismatch {
    let wanted = match shape {
        Shape::IntOrString => Some("int32"),
        Shape::Time | Shape::MicroTime => Some("string"),
        _ => None,
    };
    Mismatch::Type { found, wanted }
}

/// The type of a value, as Go's decoding errors name it.
pub fn json_type(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Go holds a free number as an int64 or a float64, and writes `1.0` as `1`.
fn go_number(number: Number) -> Value {
    match (number.as_i64(), number.as_f64()) {
        (None, Some(float)) if float.fract() == 0.0 && float.abs() < i64::MAX as f64 => (float as i64).into(),
        (None, Some(float)) => float.into(),
        _ => number.into(),
    }
}

fn integer(number: Number, shape: &Shape) -> Result<Value, Mismatch> {
    let fits = number.as_i64().is_some_and(|whole| matches!(shape, Shape::Int64) || i32::try_from(whole).is_ok());
    if fits { Ok(number.into()) } else { Err(wrong_type(format!("number {number}"), shape)) }
}

fn quantity(text: &str) -> Result<Value, Mismatch> {
    text.parse::<Quantity>()
        .map(|quantity| quantity.to_string().into())
        .map_err(|error| Mismatch::Format(error.to_string()))
}

fn moment(text: &str, layout: &str, write: fn(Time) -> String) -> Result<Value, Mismatch> {
    /// Go's zero time, the first instant of the year 1, which stands for no time at all.
    const UNSET: i64 = -62_135_596_800;
    let moment = time::parse(text).ok_or_else(|| unparsable_time(text, layout))?;
    Ok(if moment.timestamp() == UNSET { Value::Null } else { write(moment).into() })
}

fn micro_time(text: &str) -> Result<Value, Mismatch> {
    const LAYOUT: &str = "2006-01-02T15:04:05.000000Z07:00";
    let fraction = text.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    if fraction == 6 { moment(text, LAYOUT, time::micros) } else { Err(unparsable_time(text, LAYOUT)) }
}

/// Names the first part of Go's layout that the text does not follow.
fn unparsable_time(text: &str, layout: &str) -> Mismatch {
    let mut rest = text;
    let parts = ["2006", "-", "01", "-", "02", "T", "15", ":", "04", ":", "05", ".000000"];
    let unmet = parts.into_iter().filter(|part| layout.contains(part)).find(|part| {
        let alike = |(wanted, got): (u8, u8)| wanted == got || wanted.is_ascii_digit() && got.is_ascii_digit();
        let after = rest.get(part.len()..).filter(|_| part.bytes().zip(rest.bytes()).all(alike));
        rest = after.unwrap_or(rest);
        after.is_none()
    });
    let (text, layout, rest, part) = (quote(text), quote(layout), quote(rest), quote(unmet.unwrap_or("Z07:00")));
    Mismatch::Format(format!("parsing time {text} as {layout}: cannot parse {rest} as {part}"))
}

fn bytes(mut text: String) -> Result<Value, Mismatch> {
    text.retain(|symbol| !matches!(symbol, '\r' | '\n'));
    let bytes = BASE64.decode(&text).map_err(|_| {
        let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
        let at = text.bytes().position(|byte| !is_symbol(byte)).unwrap_or(text.len() / 4 * 4);
        Mismatch::Format(format!("illegal base64 data at input byte {at}"))
    })?;
    Ok(BASE64.encode(bytes).into())
}

fn byte_list(items: &[Value]) -> Result<Value, Mismatch> {
    let byte = |item: &Value| {
        let byte = item.as_u64().and_then(|number| u8::try_from(number).ok());
        byte.ok_or_else(|| Mismatch::Type { found: json_type(item).into(), wanted: Some("uint8") })
    };
    Ok(BASE64.encode(items.iter().map(byte).collect::<Result<Vec<_>, _>>()?).into())
}
