//! Reading a quantity from text.

use std::str::FromStr;

use super::{
    BINARY_SUFFIXES, DECIMAL_SUFFIXES, NANO, Notation, Quantity, Spelling,
    amount::{Amount, PRECISION},
};
use crate::go::{split_decimal, split_sign};

/// Why a text is not a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum QuantityError {
    /// It is not a number followed by a suffix.
    #[error("quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'")]
    Format,
    /// The number has no digits.
    #[error("unable to parse numeric part of quantity")]
    Number,
    /// The suffix is unknown.
    #[error("unable to parse quantity's suffix")]
    Suffix,
}

impl FromStr for Quantity {
    type Err = QuantityError;

    fn from_str(text: &str) -> Result<Self, QuantityError> {
        if text.is_empty() {
            return Err(QuantityError::Format);
        }
        let (negative, unsigned) = split_sign(text);
        let (whole, fraction, suffix) = split_decimal(unsigned);
        let (notation, power) = read_suffix(suffix)?;
        // `Mi` and `.` count as zero, but only with a suffix that the real server handles in 64 bits.
        let too_far = if notation == Notation::Binary { power > 40 } else { power < NANO };
        if whole.is_empty() && fraction.is_empty() && too_far {
            return Err(QuantityError::Number);
        }
        let number = Number { whole: whole.trim_start_matches('0'), fraction };
        let (amount, keeps_spelling) = match notation {
            Notation::Binary => (number.times_two_to(power), number.looks_canonical_in_binary(power)),
            _ => (number.times_ten_to(power), number.looks_canonical_in_decimal(power)),
        };
        let below_one = amount.digits() != 0 && amount.count_of(NANO).is_some_and(|nanos| nanos < 1_000_000_000);
        Ok(Self {
            amount: if negative { -amount } else { amount },
            notation: if notation == Notation::Binary && below_one { Notation::Decimal } else { notation },
            spelling: if keeps_spelling { Spelling::new(text) } else { None },
        })
    }
}

/// Gives the notation, and the power of ten or of two.
fn read_suffix(suffix: &str) -> Result<(Notation, i64), QuantityError> {
    let index_in = |suffixes: &[&str]| (0..).zip(suffixes).find(|(_, known)| **known == suffix).map(|(index, _)| index);
    if let Some(index) = index_in(&DECIMAL_SUFFIXES) {
        return Ok((Notation::Decimal, NANO + 3 * index));
    }
    if let Some(index) = index_in(&BINARY_SUFFIXES) {
        return Ok((Notation::Binary, 10 * (index + 1)));
    }
    let (_, digits) = split_sign(suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c)));
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(QuantityError::Format);
    }
    let exponent: i64 = suffix.strip_prefix(['e', 'E']).and_then(|n| n.parse().ok()).ok_or(QuantityError::Suffix)?;
    // The real server keeps the low 32 bits.
    Ok((Notation::Exponent, (exponent as i32).into()))
}

/// The digits around the point, without leading zeros.
struct Number<'a> {
    whole: &'a str,
    fraction: &'a str,
}

impl Number<'_> {
    fn digits(&self) -> impl DoubleEndedIterator<Item = i128> {
        self.whole.bytes().chain(self.fraction.bytes()).map(|digit| i128::from(digit - b'0'))
    }

    fn times_ten_to(&self, power: i64) -> Amount {
        let mut exponent = power - self.fraction.len() as i64;
        let (mut kept, mut inexact) = (0, false);
        for digit in self.digits() {
            if kept < 10_i128.pow(PRECISION - 1) {
                kept = kept * 10 + digit;
            } else {
                exponent += 1;
                inexact |= digit != 0;
            }
        }
        Amount::new(kept + i128::from(inexact), exponent).round_up(NANO)
    }

    /// Binary quantities stop at the largest 64-bit integer.
    fn times_two_to(&self, power: i64) -> Amount {
        const BILLION: i128 = 1_000_000_000;
        const MAX_NANOS: i128 = i64::MAX as i128 * BILLION;
        let unit = BILLION << power;
        let (mut part, mut inexact) = (0, false);
        for digit in self.digits().rev().take(self.fraction.len()) {
            part += digit * unit;
            inexact |= part % 10 != 0;
            part /= 10;
        }
        let whole = self.digits().take(self.whole.len()).fold(0, |sum, digit| (sum * 10 + digit * unit).min(MAX_NANOS));
        Amount::new((whole + part + i128::from(inexact)).min(MAX_NANOS), NANO)
    }

    fn looks_canonical_in_decimal(&self, power: i64) -> bool {
        let exponent = power - self.fraction.len() as i64;
        !self.whole.is_empty()
            && self.whole.len() + self.fraction.len() <= 18
            && exponent >= NANO
            && exponent % 3 == 0
            && self.digits().rev().take(3).any(|digit| digit != 0)
    }

    fn looks_canonical_in_binary(&self, power: i64) -> bool {
        self.fraction.is_empty()
            && self.whole.len() as i64 + power * 3 / 10 <= 14
            && self.whole.parse().is_ok_and(|whole: u64| !whole.is_multiple_of(8))
    }
}
