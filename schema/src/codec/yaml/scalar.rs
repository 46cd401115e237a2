//! What a scalar means to the real server.
//!
//! It has YAML 1.1's booleans (`yes`, `off`), octals (`0644`) and underscores, and YAML 1.2's `0o644` and `1e3`.
//! Timestamps and sexagesimals (`12:30`) are strings.

use std::borrow::Cow;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use crate::go;

/// A scalar, whose meaning differs between a key and a value.
#[derive(Clone)]
pub(super) enum Scalar {
    Null,
    Bool(bool),
    Integer(i64),
    /// An integer that only fits without a sign.
    Unsigned(u64),
    Float(f64),
    String(String),
}

impl Scalar {
    /// Resolves text that has no quotes and no tag.
    pub(super) fn plain(text: Cow<'_, str>) -> Self {
        match &*text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            "y" | "Y" | "yes" | "Yes" | "YES" | "on" | "On" | "ON" | "true" | "True" | "TRUE" => Self::Bool(true),
            "n" | "N" | "no" | "No" | "NO" | "off" | "Off" | "OFF" | "false" | "False" | "FALSE" => Self::Bool(false),
            ".nan" | ".NaN" | ".NAN" => Self::Float(f64::NAN),
            ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Self::Float(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Self::Float(f64::NEG_INFINITY),
            other => number(other).unwrap_or_else(|| Self::String(text.into_owned())),
        }
    }

    /// Resolves text with a standard tag, such as `int` for `!!int`.
    pub(super) fn tagged(tag: &str, text: Cow<'_, str>) -> Result<Self, String> {
        match tag {
            "binary" => match STANDARD.decode(text.replace(['\r', '\n'], "")) {
                Ok(bytes) => Ok(Self::String(String::from_utf8_lossy(&bytes).into_owned())),
                Err(_) => Err("yaml: !!binary value contains invalid base64 data".to_owned()),
            },
            "null" | "bool" | "int" | "float" => match Self::plain(Cow::Borrowed(&text)) {
                Self::Integer(integer) if tag == "float" => Ok(Self::Float(integer as f64)),
                scalar if scalar.tag() == tag => Ok(scalar),
                scalar => Err(format!("yaml: cannot decode !!{} `{text}` as a !!{tag}", scalar.tag())),
            },
            _ => Ok(Self::String(text.into_owned())),
        }
    }

    fn tag(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "bool",
            Self::Integer(_) | Self::Unsigned(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "str",
        }
    }

    pub(super) fn into_value(self) -> Result<Value, String> {
        Ok(match self {
            Self::Null => Value::Null,
            Self::Bool(flag) => flag.into(),
            Self::Integer(integer) => integer.into(),
            Self::Unsigned(integer) => integer.into(),
            Self::String(text) => text.into(),
            Self::Float(float) if float.is_nan() => return Err("json: unsupported value: NaN".to_owned()),
            Self::Float(float) if float.is_infinite() => {
                return Err(format!("json: unsupported value: {}Inf", if float < 0.0 { '-' } else { '+' }));
            }
            // The real server goes through JSON text, where `1.0` becomes an integer.
            Self::Float(float) => go::json_float(float).to_string().parse::<i64>().map_or(float.into(), Value::from),
        })
    }

    pub(super) fn into_key(self) -> Result<String, String> {
        Ok(match self {
            Self::Null => return Err("unsupported map key of type: %!s(<nil>), key: <nil>".to_owned()),
            Self::Unsigned(integer) => return Err(format!("unsupported map key of type: uint64, key: {integer:#x}")),
            Self::Bool(flag) => flag.to_string(),
            Self::Integer(integer) => integer.to_string(),
            Self::String(text) => text,
            Self::Float(float) => match float as f32 {
                f32::INFINITY => ".inf".to_owned(),
                f32::NEG_INFINITY => "-.inf".to_owned(),
                float if float.is_nan() => ".nan".to_owned(),
                float => go::float(float),
            },
        })
    }
}

fn number(text: &str) -> Option<Scalar> {
    // Rust's floats are the real server's, and its `inf` and `nan` are not finite.
    let float = |text: &str| text.parse().ok().filter(|float: &f64| float.is_finite()).map(Scalar::Float);
    match text.as_bytes().first()? {
        b'.' if text.match_indices('_').any(|(at, _)| !is_between_digits(text, at)) => None,
        b'.' | b'+' | b'-' | b'0'..=b'9' => {
            let text = if text.contains('_') { Cow::Owned(text.replace('_', "")) } else { Cow::Borrowed(text) };
            integer(&text).or_else(|| float(&text))
        }
        _ => None,
    }
}

fn is_between_digits(text: &str, at: usize) -> bool {
    [at.wrapping_sub(1), at + 1].iter().all(|&side| text.as_bytes().get(side).is_some_and(u8::is_ascii_digit))
}

fn integer(text: &str) -> Option<Scalar> {
    let (negative, unsigned) = go::split_sign(text);
    let (radix, digits) = match unsigned.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => (16, digits),
        Some(("0o" | "0O", digits)) => (8, digits),
        Some(("0b" | "0B", digits)) => (2, digits),
        _ if unsigned.starts_with('0') => (8, unsigned),
        _ => (10, unsigned),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    match i64::try_from(if negative { -i128::from(magnitude) } else { magnitude.into() }) {
        Ok(integer) => Some(Scalar::Integer(integer)),
        Err(_) => (text == unsigned).then_some(Scalar::Unsigned(magnitude)),
    }
}
