//! Amounts of resources, such as `100m` and `2Gi`.

use coracle_schema::Quantity as Amount;

use crate::{EvalError, Value};

functions! {
    "quantity(string) Quantity", Scan(1), [String(text)] => text.parse().map(amount).map_err(EvalError::new);
    "isQuantity(string) bool", Scan(1), [String(text)] => text.parse::<Amount>().is_ok();
    "sign(Quantity) int", Unit, [Quantity(a)] => Int(Amount::cmp(a, &Amount::zero()) as i64);
    "Quantity:isInteger() bool", Unit, [Quantity(a)] => a.as_integer().is_some();
    "Quantity:asInteger() int", Unit, [Quantity(a)] => a.as_integer().map(Int).ok_or("cannot convert value to integer");
    "Quantity:asApproximateFloat() double", Unit, [Quantity(a)] => Double(a.as_float());
    "Quantity:isGreaterThan(Quantity) bool", Unit, [Quantity(a), Quantity(b)] => a > b;
    "Quantity:isLessThan(Quantity) bool", Unit, [Quantity(a), Quantity(b)] => a < b;
    "Quantity:compareTo(Quantity) int", Unit, [Quantity(a), Quantity(b)] => Int(a.cmp(b) as i64);
    "Quantity:add(Quantity) Quantity", Unit, [Quantity(a), Quantity(b)] => amount(**a + **b);
    "Quantity:sub(Quantity) Quantity", Unit, [Quantity(a), Quantity(b)] => amount(**a - **b);
    "Quantity:add(int) Quantity", Unit, [Quantity(a), Int(b)] => amount(**a + Amount::from_value(*b));
    "Quantity:sub(int) Quantity", Unit, [Quantity(a), Int(b)] => amount(**a - Amount::from_value(*b));
}

fn amount<'a>(amount: Amount) -> Value<'a> {
    Value::Quantity(amount.into())
}
