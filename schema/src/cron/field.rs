//! One of the five fields of a cron schedule.

use crate::go::quote;

/// The values that a field may hold, and the names of the first ones.
pub(super) struct Bounds(pub u32, pub u32, pub &'static [&'static str]);

/// The values that a field picks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    bits: u64,
    /// Whether it was written as `*`, which decides how the two fields for days combine.
    pub is_wildcard: bool,
}

impl Field {
    pub fn parse(text: &str, bounds: &Bounds) -> Result<Self, String> {
        let mut field = Self::default();
        for range in text.split(',').filter(|range| !range.is_empty()) {
            field.add(range, bounds)?;
        }
        Ok(field)
    }

    pub fn has(self, value: u32) -> bool {
        self.bits >> value & 1 == 1
    }

    fn add(&mut self, range: &str, bounds: &Bounds) -> Result<(), String> {
        let (least, most) = (u64::from(bounds.0), u64::from(bounds.1));
        let (span, step) = range.split_once('/').map_or((range, None), |(span, step)| (span, Some(step)));
        let (low, high) = span.split_once('-').map_or((span, None), |(low, high)| (low, Some(high)));
        let is_wildcard = matches!(low, "*" | "?");
        let first = if is_wildcard { least } else { bounds.value(low)? };
        let last = match high {
            _ if is_wildcard => most,
            Some(high) if high.contains('-') => return Err(format!("too many hyphens: {range}")),
            Some(high) => bounds.value(high)?,
            None if step.is_some() => most,
            None => first,
        };
        let step = match step {
            Some(step) if step.contains('/') => return Err(format!("too many slashes: {range}")),
            Some(step) => number(step)?,
            None => 1,
        };
        let fault = if first < least {
            format!("beginning of range ({first}) below minimum ({least})")
        } else if last > most {
            format!("end of range ({last}) above maximum ({most})")
        } else if first > last {
            format!("beginning of range ({first}) beyond end of range ({last})")
        } else if step == 0 {
            "step of range should be a positive number".into()
        } else {
            (first..=last).filter(|value| (value - first) % step == 0).for_each(|value| self.bits |= 1 << value);
            self.is_wildcard |= is_wildcard && step == 1;
            return Ok(());
        };
        Err(format!("{fault}: {range}"))
    }
}

impl Bounds {
    fn value(&self, text: &str) -> Result<u64, String> {
        let named = self.2.iter().zip(self.0..).find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.map_or_else(|| number(text), |(_, value)| Ok(value.into()))
    }
}

fn number(text: &str) -> Result<u64, String> {
    use std::num::IntErrorKind::{NegOverflow, PosOverflow};
    let number: i64 = text.parse().map_err(|error: std::num::ParseIntError| {
        let why =
            if matches!(error.kind(), PosOverflow | NegOverflow) { "value out of range" } else { "invalid syntax" };
        format!("failed to parse int from {text}: strconv.Atoi: parsing {}: {why}", quote(text))
    })?;
    number.try_into().map_err(|_| format!("negative number ({number}) not allowed: {text}"))
}
