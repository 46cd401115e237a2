//! Values that may be absent.

use crate::{
    EvalError, Value,
    value::{self, Outcome},
};

functions! {
    "optional.none() optional(A)", Unit, [] => Optional(None);
    "optional.of(A) optional(A)", Unit, [value] => Value::optional(Some(value.clone()));
    "optional.ofNonZeroValue(A) optional(A)", Unit, [value] => Value::optional((!is_zero(value)).then(|| value.clone()));
    "optional(A):hasValue() bool", Unit, [Optional(value)] => value.is_some();
    "optional(A):value() A", Unit, [Optional(value)] => value.as_deref().cloned().ok_or("optional.none() dereference");
    // The evaluator takes a value that is present without a call.
    "optional(A):or(optional(A)) optional(A)", Unit, [Optional(None), other] => other.clone();
    "optional(A):orValue(A) A", Unit, [Optional(None), other] => other.clone();

    "list(A):first() optional(A)", Unit, [List(list)] => list.iter().next().transpose().map(Value::optional);
    "list(A):last() optional(A)", Unit, [List(list)] => list.iter().next_back().transpose().map(Value::optional);
    "optional.unwrap(list(optional(A))) list(A)", Unit, [List(list)] => present(list);
    "list(optional(A)):unwrapOpt() list(A)", Unit, [List(list)] => present(list);
}

fn is_zero(value: &Value<'_>) -> bool {
    match value {
        Value::Null | Value::Bool(false) | Value::Duration(0) => true,
        Value::String(_) | Value::Bytes(_) | Value::List(_) | Value::Map(_) => value.size() == 0,
        _ => value.as_double() == Some(0.0),
    }
}

fn present<'a>(list: &value::List<'a>) -> Outcome<'a> {
    let mut values = Vec::new();
    for item in list.iter() {
        let Value::Optional(value) = item? else { return Err(EvalError::no_overload()) };
        values.extend(value.as_deref().cloned());
    }
    Ok(Value::list(values))
}
