//! Arithmetic, comparison and membership.

use std::cmp::Ordering;

use crate::{EvalError, Value, value::Outcome};

functions! {
    "!_(bool) bool", Unit, [Bool(value)] => !value;
    "_==_(A, A) bool", Equal, [a, b] => a.equals(b);
    "_!=_(A, A) bool", Compare, [a, b] => a.equals(b).map(|equal| !equal);

    "_<_(N, T) bool | int uint double", Unit, [a, b] => order(a, b, Ordering::is_lt);
    "_<_(T, T) bool | bool duration timestamp", Unit, [a, b] => order(a, b, Ordering::is_lt);
    "_<_(T, T) bool | string bytes", Compare, [a, b] => order(a, b, Ordering::is_lt);
    "_<=_(N, T) bool | int uint double", Unit, [a, b] => order(a, b, Ordering::is_le);
    "_<=_(T, T) bool | bool duration timestamp", Unit, [a, b] => order(a, b, Ordering::is_le);
    "_<=_(T, T) bool | string bytes", Compare, [a, b] => order(a, b, Ordering::is_le);
    "_>_(N, T) bool | int uint double", Unit, [a, b] => order(a, b, Ordering::is_gt);
    "_>_(T, T) bool | bool duration timestamp", Unit, [a, b] => order(a, b, Ordering::is_gt);
    "_>_(T, T) bool | string bytes", Compare, [a, b] => order(a, b, Ordering::is_gt);
    "_>=_(N, T) bool | int uint double", Unit, [a, b] => order(a, b, Ordering::is_ge);
    "_>=_(T, T) bool | bool duration timestamp", Unit, [a, b] => order(a, b, Ordering::is_ge);
    "_>=_(T, T) bool | string bytes", Compare, [a, b] => order(a, b, Ordering::is_ge);

    "-_(int) int", Unit, [Int(a)] => a.checked_neg().map(Int).ok_or(OVERFLOW);
    "_+_(int, int) int", Unit, [Int(a), Int(b)] => a.checked_add(*b).map(Int).ok_or(OVERFLOW);
    "_-_(int, int) int", Unit, [Int(a), Int(b)] => a.checked_sub(*b).map(Int).ok_or(OVERFLOW);
    "_*_(int, int) int", Unit, [Int(a), Int(b)] => a.checked_mul(*b).map(Int).ok_or(OVERFLOW);
    "_/_(int, int) int", Unit, [Int(a), Int(b)] => a.checked_div(*b).map(Int).ok_or(if *b == 0 { BY_ZERO } else { OVERFLOW });
    "_%_(int, int) int", Unit, [Int(a), Int(b)] => a.checked_rem(*b).map(Int).ok_or(if *b == 0 { MODULO_ZERO } else { OVERFLOW });

    "_+_(uint, uint) uint", Unit, [Uint(a), Uint(b)] => a.checked_add(*b).map(Uint).ok_or(UNSIGNED_OVERFLOW);
    "_-_(uint, uint) uint", Unit, [Uint(a), Uint(b)] => a.checked_sub(*b).map(Uint).ok_or(UNSIGNED_OVERFLOW);
    "_*_(uint, uint) uint", Unit, [Uint(a), Uint(b)] => a.checked_mul(*b).map(Uint).ok_or(UNSIGNED_OVERFLOW);
    "_/_(uint, uint) uint", Unit, [Uint(a), Uint(b)] => a.checked_div(*b).map(Uint).ok_or(BY_ZERO);
    "_%_(uint, uint) uint", Unit, [Uint(a), Uint(b)] => a.checked_rem(*b).map(Uint).ok_or(MODULO_ZERO);

    "-_(double) double", Unit, [Double(a)] => Double(-a);
    "_+_(double, double) double", Unit, [Double(a), Double(b)] => Double(a + b);
    "_-_(double, double) double", Unit, [Double(a), Double(b)] => Double(a - b);
    "_*_(double, double) double", Unit, [Double(a), Double(b)] => Double(a * b);
    "_/_(double, double) double", Unit, [Double(a), Double(b)] => Double(a / b);

    "_+_(string, string) string", Concatenate, [String(a), String(b)] => [&**a, b].concat();
    "_+_(bytes, bytes) bytes", Concatenate, [Bytes(a), Bytes(b)] => Bytes([&**a, b].concat().into());
    "_+_(list(A), list(A)) list(A)", Append, [List(a), List(b)] => a.join(b).map(List);

    "@in(A, list(A)) bool", Search, [item, List(list)] => list.contains(item);
    "@in(A, map(A, B)) bool", Unit, [key, Map(map)] => map.get(key).transpose().map(|found| found.is_some());

    "size(T) int | string bytes", Unit, [value @ (String(_) | Bytes(_))] => Value::count(value.size());
    "T:size() int | string bytes", Unit, [value @ (String(_) | Bytes(_))] => Value::count(value.size());
    "size(list(A)) int", Unit, [List(list)] => Value::count(list.len());
    "list(A):size() int", Unit, [List(list)] => Value::count(list.len());
    "size(map(A, B)) int", Unit, [Map(map)] => Value::count(map.len());
    "map(A, B):size() int", Unit, [Map(map)] => Value::count(map.len());
}

/// The operators that the evaluator runs by itself, so that only their types are here.
pub(super) const BUILT_IN: [&str; 9] = [
    "_?_:_(bool, A, A) A",
    "_[_](list(A), int) A",
    "_[_](map(A, B), A) B",
    "_[_](optional(list(A)), int) optional(A)",
    "_[_](optional(map(A, B)), A) optional(B)",
    "_[?_](list(A), int) optional(A)",
    "_[?_](map(A, B), A) optional(B)",
    "_[?_](optional(list(A)), int) optional(A)",
    "_[?_](optional(map(A, B)), A) optional(B)",
];

pub(super) const OVERFLOW: &str = "integer overflow";
pub(super) const UNSIGNED_OVERFLOW: &str = "unsigned integer overflow";
const BY_ZERO: &str = "division by zero";
const MODULO_ZERO: &str = "modulus by zero";

fn order<'a>(one: &Value<'_>, other: &Value<'_>, holds: fn(Ordering) -> bool) -> Outcome<'a> {
    ordering(one, other).map(|order| holds(order).into())
}

pub(super) fn ordering(one: &Value<'_>, other: &Value<'_>) -> Result<Ordering, EvalError> {
    one.compare(other).ok_or_else(|| match one.as_double().and(other.as_double()) {
        Some(_) => "NaN values cannot be ordered".into(),
        None => EvalError::no_overload(),
    })
}
