//! Runs the body of a comprehension for each member of its range.

use super::{EvalError, Evaluator, decide};
use crate::{
    Value,
    syntax::{Comprehension, Fold},
    value::{Map, Outcome},
};

/// An index or key, and what stands there.
type Member<'a> = (Value<'a>, Outcome<'a>);

impl<'a> Evaluator<'a> {
    pub(super) fn comprehension(&mut self, comprehension: &'a Comprehension) -> Outcome<'a> {
        let (range, is_pair) = (self.evaluate(&comprehension.range)?, comprehension.names.len() == 2);
        self.charge(1)?;
        let mut members: Box<dyn Iterator<Item = Member<'a>>> = match (comprehension.fold, &range) {
            (Fold::Bind, value) => Box::new([(Value::Null, Ok(value.clone()))].into_iter()),
            (Fold::OptionalMap | Fold::OptionalFlatMap, Value::Optional(value)) => {
                Box::new(value.iter().map(|value| (Value::Null, Ok(Value::clone(value)))))
            }
            (Fold::OptionalMap | Fold::OptionalFlatMap, _) => return Err(EvalError::no_overload()),
            (_, Value::List(list)) => Box::new((0..).map(Value::Int).zip(list.iter())),
            (_, Value::Map(map)) if is_pair => map.entries(),
            (_, Value::Map(map)) => Box::new(map.entries().map(|(key, _)| (Value::Null, Ok(key)))),
            (_, other) => {
                let mut name = other.type_name().trim_end_matches("_type").chars();
                let initial = name.next().unwrap_or_default().to_ascii_uppercase();
                return Err(format!("got 'types.{initial}{}', expected iterable type", name.as_str()).into());
            }
        };
        if let fold @ (Fold::All | Fold::Exists) = comprehension.fold {
            let terms = members.map(|member| match self.step(comprehension, member)? {
                Some((_, Value::Bool(value))) => Ok(value),
                _ => Err(EvalError::no_overload()),
            });
            return decide(fold == Fold::Exists, terms);
        }
        let mut results = Vec::new();
        members.try_for_each(|member| self.step(comprehension, member).map(|result| results.extend(result)))?;
        self.built(gather(comprehension.fold, results)?)
    }

    /// The key of a member and the body's value for it, unless it is filtered out.
    fn step(
        &mut self,
        Comprehension { fold, names, filter, body, .. }: &'a Comprehension,
        (key, value): Member<'a>,
    ) -> Result<Option<(Value<'a>, Value<'a>)>, EvalError> {
        let (outer, value) = (self.frame.locals.len(), value?);
        self.frame.locals.extend((names.len() == 2).then(|| key.clone()).into_iter().chain([value]));
        let result = match filter.as_ref().map_or(Ok(true), |filter| self.condition(filter)) {
            Ok(true) => self.evaluate(body).map(Some),
            refused => refused.map(|_| None),
        };
        self.frame.locals.truncate(outer);
        let is_skipped = matches!((fold, &result), (_, Ok(None)) | (Fold::ExistsOne, Ok(Some(Value::Bool(false)))));
        self.charge(if is_skipped { 0 } else { fold.step_cost() })?;
        Ok(result?.map(|result| (key, result)))
    }
}

fn gather<'a>(fold: Fold, mut results: Vec<(Value<'a>, Value<'a>)>) -> Outcome<'a> {
    match fold {
        Fold::List => Ok(Value::list(results.into_iter().map(|(_, value)| value))),
        Fold::MapValues => Map::built(results).map(Value::Map),
        Fold::MapEntries => {
            let mut entries = Vec::new();
            for (_, result) in &results {
                let Value::Map(map) = result else { return Err(EvalError::no_overload()) };
                map.entries().try_for_each(|(key, value)| value.map(|value| entries.push((key, value))))?;
            }
            let (count, map) = (entries.len(), Map::built(entries)?);
            if map.len() == count {
                Ok(Value::Map(map))
            } else {
                Err(EvalError::new("insert failed: key already exists"))
            }
        }
        Fold::OptionalMap => Ok(Value::optional(results.pop().map(|(_, value)| value))),
        Fold::OptionalFlatMap | Fold::Bind => Ok(results.pop().map_or(Value::Optional(None), |(_, value)| value)),
        _ if results.iter().any(|(_, value)| !matches!(value, Value::Bool(_))) => Err(EvalError::no_overload()),
        _ => Ok((results.iter().filter(|(_, value)| value.is_true()).count() == 1).into()),
    }
}
