//! Amounts of resources, such as `100m` and `2Gi`.

use std::str::FromStr;

use crate::{EvalError, Value, value::Outcome};

type Exact = coracle_schema::Quantity;

functions! {
    "quantity(string) Quantity", Scan(1), [String(text)] => parse(text);
    "isQuantity(string) bool", Scan(1), [String(text)] => parse(text).is_ok();
    "sign(Quantity) int", Unit, [Quantity(a)] => Int(a.value.cmp(&Exact::zero()) as i64);
    "Quantity:isInteger() bool", Unit, [Quantity(a)] => a.integer().is_some();
    "Quantity:asInteger() int", Unit, [Quantity(a)] => a.integer().map(Int).ok_or("cannot convert value to integer");
    "Quantity:asApproximateFloat() double", Unit, [Quantity(a)] => Double(a.value.as_float());
    "Quantity:isGreaterThan(Quantity) bool", Unit, [Quantity(a), Quantity(b)] => a.value > b.value;
    "Quantity:isLessThan(Quantity) bool", Unit, [Quantity(a), Quantity(b)] => a.value < b.value;
    "Quantity:compareTo(Quantity) int", Unit, [Quantity(a), Quantity(b)] => Int(a.value.cmp(&b.value) as i64);
    "Quantity:add(Quantity) Quantity", Unit, [Quantity(a), Quantity(b)] => a.plus(b.value, b.looks_whole);
    "Quantity:sub(Quantity) Quantity", Unit, [Quantity(a), Quantity(b)] => a.plus(-b.value, b.looks_whole);
    "Quantity:add(int) Quantity", Unit, [Quantity(a), Int(b)] => a.plus(Exact::from_value(*b), true);
    "Quantity:sub(int) Quantity", Unit, [Quantity(a), Int(b)] => a.plus(-Exact::from_value(*b), true);
}

pub struct Amount {
    pub(crate) value: Exact,
    /// The real server goes by the spelling, so neither `1000m` nor `1.5Gi` is an integer.
    looks_whole: bool,
}

impl Amount {
    fn integer(&self) -> Option<i64> {
        self.value.as_integer().filter(|_| self.looks_whole)
    }

    fn plus<'a>(&self, other: Exact, looks_whole: bool) -> Value<'a> {
        Value::Quantity(Self { value: self.value + other, looks_whole: self.looks_whole && looks_whole }.into())
    }
}

fn parse<'a>(text: &str) -> Outcome<'a> {
    let value = Exact::from_str(text).map_err(EvalError::new)?;
    let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = whole.trim_start_matches(['+', '-', '0']).len().max(1) + fraction.len();
    let looks_whole = match suffix.strip_suffix('i').and_then(|prefix| "KMGTPE".find(prefix)) {
        Some(power) => fraction.is_empty() && digits + 3 * power <= 11,
        None => {
            let last_place = if fraction.is_empty() { "1".into() } else { format!("0.{:0>1$}", 1, fraction.len()) };
            digits <= 18 && Exact::from_str(&(last_place + suffix)).is_ok_and(|unit| unit.as_integer().is_some())
        }
    };
    Ok(Value::Quantity(Amount { value, looks_whole }.into()))
}
