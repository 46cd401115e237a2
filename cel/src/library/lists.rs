//! Lists, and lists taken as sets.

use std::cmp::Ordering;

use super::operators::{OVERFLOW, UNSIGNED_OVERFLOW, ordering};
use crate::{
    EvalError, Value,
    value::{self, Outcome},
};

functions! {
    "list(T):isSorted() bool | int uint double bool duration timestamp string bytes", Traverse, [List(list)] =>
        is_sorted(list);
    "list(T):min() T | int uint double bool duration timestamp string bytes", Traverse, [List(list)] =>
        extreme(list, Ordering::Less, "min");
    "list(T):max() T | int uint double bool duration timestamp string bytes", Traverse, [List(list)] =>
        extreme(list, Ordering::Greater, "max");
    "list(int):sum() int", Traverse, [List(list)] => sum(list, Int(0));
    "list(uint):sum() uint", Traverse, [List(list)] => sum(list, Uint(0));
    "list(double):sum() double", Traverse, [List(list)] => sum(list, Double(0.0));
    "list(duration):sum() duration", Traverse, [List(list)] => sum(list, Duration(0));
    "list(A):indexOf(A) int", Traverse, [List(list), wanted] => find(list, 0..list.len(), wanted);
    "list(A):lastIndexOf(A) int", Traverse, [List(list), wanted] => find(list, (0..list.len()).rev(), wanted);

    "sets.contains(list(A), list(A)) bool", Pairs(1), [List(whole), List(part)] => part.is_within(whole);
    "sets.intersects(list(A), list(A)) bool", Pairs(1), [List(a), List(b)] => a.intersects(b);
    "sets.equivalent(list(A), list(A)) bool", Pairs(2), [List(a), List(b)] =>
        a.is_within(b).and_then(|within| Ok(within && b.is_within(a)?));
}

fn is_sorted(list: &value::List<'_>) -> Result<bool, EvalError> {
    Ok(list.to_vec()?.is_sorted_by(|one, next| one.compare(next) != Some(Ordering::Greater)))
}

fn extreme<'a>(list: &value::List<'a>, side: Ordering, function: &str) -> Outcome<'a> {
    let mut items = list.iter();
    let first = items.next().ok_or_else(|| format!("{function} called on empty list"))??;
    items.try_fold(first, |best, item| {
        item.and_then(|item| Ok(if ordering(&item, &best)? == side { item } else { best }))
    })
}

fn sum<'a>(list: &value::List<'a>, zero: Value<'a>) -> Outcome<'a> {
    let mut items = list.iter();
    let first = items.next().unwrap_or(Ok(zero))?;
    items.try_fold(first, |total, item| {
        Ok(match (total, item?) {
            (Value::Int(a), Value::Int(b)) => Value::Int(a.checked_add(b).ok_or(OVERFLOW)?),
            (Value::Uint(a), Value::Uint(b)) => Value::Uint(a.checked_add(b).ok_or(UNSIGNED_OVERFLOW)?),
            (Value::Double(a), Value::Double(b)) => Value::Double(a + b),
            (Value::Duration(a), Value::Duration(b)) => Value::Duration(a.checked_add(b).ok_or(OVERFLOW)?),
            _ => return Err(EvalError::no_overload()),
        })
    })
}

fn find<'a>(list: &value::List<'_>, mut order: impl Iterator<Item = usize>, wanted: &Value<'_>) -> Value<'a> {
    let is_wanted =
        |index: &usize| list.get(*index).is_some_and(|item| item.and_then(|item| item.equals(wanted)) == Ok(true));
    order.find(is_wanted).map_or(Value::Int(-1), Value::count)
}
