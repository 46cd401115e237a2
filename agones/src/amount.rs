//! A number that may be given as a percentage.

use serde::Deserialize;
use serde_json::Value;

/// A count, or a percentage of something that the field's owner knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "Value")]
pub(crate) enum Amount {
    Count(i64),
    /// Malformed text reads as zero, which no field allows.
    Percent(i64),
}

impl Amount {
    pub(crate) fn of(value: &Value) -> Self {
        match value.as_str() {
            Some(text) => Self::Percent(text.replace('%', "").parse().unwrap_or_default()),
            None => Self::Count(value.as_i64().unwrap_or_default()),
        }
    }

    /// The count that it comes to, rounded down.
    pub(crate) fn floor_of(self, whole: i64) -> i64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => whole.saturating_mul(percent) / 100,
        }
    }

    /// The count that it comes to, rounded up.
    pub(crate) fn ceil_of(self, whole: i64) -> i64 {
        match self {
            Self::Count(count) => count,
            Self::Percent(percent) => div_ceil(whole.saturating_mul(percent), 100),
        }
    }
}

impl Default for Amount {
    fn default() -> Self {
        Self::Count(0)
    }
}

impl From<Value> for Amount {
    fn from(value: Value) -> Self {
        Self::of(&value)
    }
}

/// Divides, rounding up. A divisor below one counts as one.
pub(crate) fn div_ceil(dividend: i64, divisor: i64) -> i64 {
    let divisor = divisor.max(1);
    dividend / divisor + i64::from(dividend % divisor > 0)
}
