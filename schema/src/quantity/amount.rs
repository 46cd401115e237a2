//! Decimal arithmetic whose cost does not depend on the exponent.

use std::ops::{Add, Neg};

/// How many significant digits an amount keeps. Two more fit in an `i128`, which addition uses.
pub(super) const PRECISION: u32 = 36;

/// `digits` × 10^`exponent`. The digits never end in zero, so that equal amounts have equal fields.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Amount {
    digits: i128,
    exponent: i64,
}

impl Amount {
    pub(super) fn new(mut digits: i128, mut exponent: i64) -> Self {
        if digits == 0 {
            return Self::default();
        }
        while digits % 10 == 0 || digits.unsigned_abs() >= 10_u128.pow(PRECISION) {
            digits = divide_up(digits, 10);
            exponent += 1;
        }
        Self { digits, exponent }
    }

    pub(super) fn digits(self) -> i128 {
        self.digits
    }

    pub(super) fn exponent(self) -> i64 {
        self.exponent
    }

    /// How many times 10^`exponent` goes into this, rounded away from zero, unless that overflows.
    pub(super) fn count_of(self, exponent: i64) -> Option<i128> {
        let factor = u32::try_from(self.exponent.abs_diff(exponent)).ok().and_then(|power| 10_i128.checked_pow(power));
        if self.exponent >= exponent && self.digits != 0 {
            self.digits.checked_mul(factor?)
        } else {
            Some(factor.map_or(self.digits.signum(), |factor| divide_up(self.digits, factor)))
        }
    }

    /// Rounds away from zero to a multiple of 10^`exponent`. What is too large to count is one already.
    pub(super) fn round_up(self, exponent: i64) -> Self {
        self.count_of(exponent).map_or(self, |count| Self::new(count, exponent))
    }

    /// The power of ten just below the precision, counted from the first digit. Zero has none.
    fn guard_exponent(self) -> Option<i64> {
        Some(self.exponent + i64::from(self.digits.unsigned_abs().checked_ilog10()?) - i64::from(PRECISION))
    }
}

fn divide_up(number: i128, divisor: i128) -> i128 {
    number / divisor + (number % divisor).signum()
}

impl Neg for Amount {
    type Output = Self;

    fn neg(self) -> Self {
        Self { digits: -self.digits, ..self }
    }
}

impl Add for Amount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let Some(guard) = self.guard_exponent().max(other.guard_exponent()) else { return self };
        // Both terms have at most one digit over the precision at this exponent, so neither count overflows.
        let exponent = self.exponent.min(other.exponent).max(guard);
        Self::new([self, other].iter().filter_map(|term| term.count_of(exponent)).sum(), exponent)
    }
}
