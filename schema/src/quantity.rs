//! Resource quantities, such as `100m`, `1.5Gi` and `12e6`.

mod amount;
mod parse;

use std::{
    cmp::Ordering,
    fmt,
    iter::Sum,
    ops::{Add, AddAssign, Neg, Sub, SubAssign},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use amount::Amount;
pub use parse::QuantityError;

/// The suffixes of the powers of 1000, from 10^[`NANO`] up.
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
/// The suffixes of the powers of 1024, from the first up.
const BINARY_SUFFIXES: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
/// The power of ten to which every quantity is rounded.
const NANO: i64 = -9;
const MILLI: i64 = -3;

/// An amount of a resource, which remembers the notation that it came in.
///
/// Quantities compare by value, so `1Ki` equals `1024`. They are exact to 36 significant digits, and round away
/// from zero beyond that.
#[derive(Clone, Copy, Default)]
pub struct Quantity {
    amount: Amount,
    notation: Notation,
    spelling: Option<Spelling>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Notation {
    /// `12M`.
    #[default]
    Decimal,
    /// `12Mi`.
    Binary,
    /// `12e6`.
    Exponent,
}

/// The text that was sent. The real server returns it unchanged when it looks canonical at a glance, as `+1`,
/// `1.500` and `1E3` do.
#[derive(Clone, Copy)]
struct Spelling {
    bytes: [u8; 40],
    length: u8,
}

impl Spelling {
    /// Only a text that is padded with zeros can be too long.
    fn new(text: &str) -> Option<Self> {
        let mut spelling = Self { bytes: [0; _], length: text.len().try_into().ok()? };
        spelling.bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(spelling)
    }

    fn text(&self) -> Option<&str> {
        str::from_utf8(self.bytes.get(..self.length.into())?).ok()
    }
}

impl Quantity {
    /// Nothing.
    pub fn zero() -> Self {
        Self::default()
    }

    /// A number of whole units, in decimal notation.
    pub fn from_value(value: i64) -> Self {
        Self::zero().with_amount(Amount::new(value.into(), 0))
    }

    /// A number of thousandths, in decimal notation.
    pub fn from_milli(milli: i64) -> Self {
        Self::zero().with_amount(Amount::new(milli.into(), MILLI))
    }

    /// Whether this is zero.
    pub fn is_zero(&self) -> bool {
        self.amount.digits() == 0
    }

    /// Whether this is less than zero.
    pub fn is_negative(&self) -> bool {
        self.amount.digits() < 0
    }

    /// The number of whole units, rounded away from zero. Saturates.
    pub fn value(&self) -> i64 {
        self.count_of(0)
    }

    /// The number of thousandths, rounded away from zero. Saturates.
    pub fn milli_value(&self) -> i64 {
        self.count_of(MILLI)
    }

    /// The number of units, if it is whole and fits.
    pub fn as_integer(&self) -> Option<i64> {
        self.amount.count_of(0).filter(|_| self.amount.exponent() >= 0)?.try_into().ok()
    }

    /// The number of units, roughly.
    pub fn as_float(&self) -> f64 {
        self.amount.digits() as f64 * 10_f64.powf(self.amount.exponent() as f64)
    }

    /// This, rounded away from zero to thousandths, as the real server does to every list of resources.
    #[must_use]
    pub fn round_up_to_milli(self) -> Self {
        if self.amount.exponent() >= MILLI { self } else { self.with_amount(self.amount.round_up(MILLI)) }
    }

    /// The same amount, to be written with `Ki`, `Mi` and so on.
    #[must_use]
    pub fn in_binary(self) -> Self {
        Self { notation: Notation::Binary, spelling: None, ..self }
    }

    fn with_amount(self, amount: Amount) -> Self {
        Self { amount, notation: self.notation, spelling: None }
    }

    fn count_of(&self, exponent: i64) -> i64 {
        let count = self.amount.count_of(exponent).and_then(|count| count.try_into().ok());
        count.unwrap_or(if self.is_negative() { i64::MIN } else { i64::MAX })
    }

    /// The whole units to write in binary notation, which fractions and small amounts do not get.
    fn binary_units(&self) -> Option<i128> {
        let applies = self.notation == Notation::Binary && self.amount.exponent() >= 0;
        self.amount.count_of(0).filter(|units| applies && units.unsigned_abs() >= 1024)
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = self.spelling.as_ref().and_then(Spelling::text) {
            return f.write_str(text);
        }
        // Past the last suffix the real server writes none, so `1000E` comes back as `1`.
        if let Some(units) = self.binary_units() {
            let power = units.trailing_zeros() as usize / 10;
            let suffix = power.checked_sub(1).and_then(|index| BINARY_SUFFIXES.get(index));
            return write!(f, "{}{}", units >> (10 * power), suffix.unwrap_or(&""));
        }
        let zeros = self.amount.exponent().rem_euclid(3);
        let exponent = self.amount.exponent() - zeros;
        write!(f, "{}{:0<width$}", self.amount.digits(), "", width = zeros as usize)?;
        if self.notation == Notation::Exponent && exponent != 0 {
            return write!(f, "e{exponent}");
        }
        let suffix = usize::try_from((exponent - NANO) / 3).ok().and_then(|index| DECIMAL_SUFFIXES.get(index));
        f.write_str(suffix.unwrap_or(&""))
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quantity({self})")
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.amount == other.amount
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.amount + -other.amount).digits().cmp(&0)
    }
}

impl Add for Quantity {
    type Output = Self;

    /// The sum is in the notation of the first term, unless that is zero.
    fn add(self, other: Self) -> Self {
        (if self.is_zero() { other } else { self }).with_amount(self.amount + other.amount)
    }
}

impl Neg for Quantity {
    type Output = Self;

    fn neg(self) -> Self {
        self.with_amount(-self.amount)
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl AddAssign for Quantity {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Quantity {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::zero(), Add::add)
    }
}

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Reads a number, or a string with any spaces around it. Null is zero.
impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(QuantityVisitor)
    }
}

struct QuantityVisitor;

impl de::Visitor<'_> for QuantityVisitor {
    type Value = Quantity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a quantity")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        text.trim_matches(' ').parse().map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Quantity, E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Quantity, E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    /// The text of the number is gone, so this takes the one that Go and JavaScript would have sent.
    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Quantity, E> {
        self.visit_str(&crate::go::json_float(number).to_string())
    }

    fn visit_unit<E: de::Error>(self) -> Result<Quantity, E> {
        Ok(Quantity::zero())
    }
}
