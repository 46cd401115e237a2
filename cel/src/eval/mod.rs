//! Runs a checked expression, and counts what it costs.

mod comprehension;

use std::fmt::Display;

use smallvec::SmallVec;

use crate::{
    Program, Value, Variable,
    library::format,
    syntax::{Call, Element, Expr, Kind, Literal, Selection},
    value::{Map, Outcome},
};

/// What one expression may cost.
const COST_LIMIT: u64 = 1_000_000;
pub(crate) const LIST_COST: u64 = 10;
pub(crate) const MAP_COST: u64 = 30;

/// Limits of our own, for what is cheap by the real server's reckoning but vast.
const MAX_BUILT_PARTS: u64 = 20_000_000;
const MAX_DEPTH: usize = 300;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    /// It costs too much. Unlike other errors, no `||` or `&&` overlooks this one.
    #[error("operation cancelled: actual cost limit exceeded")]
    TooCostly,
    /// A function got values of types that it does not take. The text may name them.
    #[error("no such overload{0}")]
    NoOverload(String),
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}

impl EvalError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Failed(message.to_string())
    }

    pub(crate) const fn no_overload() -> Self {
        Self::NoOverload(String::new())
    }
}

/// Runs the programs of one environment on one set of values.
pub struct Evaluator<'a> {
    globals: &'a [Value<'a>],
    variables: &'a [Variable],
    computed: Vec<Option<Outcome<'a>>>,
    /// The cost of all programs that have finished, variables among them.
    spent: u64,
    depth: usize,
    frame: Frame<'a>,
}

/// The state of one running program.
#[derive(Default)]
struct Frame<'a> {
    locals: Vec<Value<'a>>,
    cost: u64,
    built: u64,
}

impl<'a> Evaluator<'a> {
    /// Takes the values of an environment's names, and its variables, each in the order of their definition.
    pub fn new(globals: &'a [Value<'a>], variables: &'a [Variable]) -> Self {
        Self { globals, variables, computed: vec![None; variables.len()], spent: 0, depth: 0, frame: Frame::default() }
    }

    /// Runs a program.
    pub fn run(&mut self, program: &'a Program) -> Result<Value<'a>, EvalError> {
        let outer = std::mem::take(&mut self.frame);
        let outcome = self.evaluate(&program.root);
        self.spent = self.spent.saturating_add(std::mem::replace(&mut self.frame, outer).cost);
        outcome
    }

    /// What all runs so far have cost.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    fn charge(&mut self, cost: u64) -> Result<(), EvalError> {
        self.frame.cost = self.frame.cost.saturating_add(cost);
        if self.frame.cost > COST_LIMIT { Err(EvalError::TooCostly) } else { Ok(()) }
    }

    /// Accounts for a value that has been computed.
    fn built(&mut self, value: Value<'a>) -> Outcome<'a> {
        let bulk = value.bulk();
        self.frame.built = self.frame.built.saturating_add(bulk.parts);
        if self.frame.built > MAX_BUILT_PARTS || bulk.depth > MAX_DEPTH { Err(EvalError::TooCostly) } else { Ok(value) }
    }

    pub(crate) fn evaluate(&mut self, expr: &'a Expr) -> Outcome<'a> {
        if self.depth >= MAX_DEPTH {
            return Err(EvalError::TooCostly);
        }
        self.depth += 1;
        let outcome = match &expr.kind {
            Kind::Literal(literal) => Ok(constant(literal)),
            Kind::TypeName(name) => Ok(Value::Type(name)),
            Kind::Name(name) => Err(EvalError::new(format_args!("no such attribute(s): {name}"))),
            Kind::Global(index) => self.name(self.globals.get(*index).cloned()),
            Kind::Local(index) => self.name(self.frame.locals.get(*index).cloned()),
            Kind::Variable(index) => self.variable(*index),
            Kind::Select(operand, name, selection) => self.select(operand, &Value::borrowed(name), *selection),
            Kind::Index(parts, selection) => self.index(parts, *selection),
            Kind::Call(call) => self.call(call),
            Kind::Logic(decisive, terms) => self.logic(*decisive, terms),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => self.list(expr, items),
            Kind::Map(entries) => self.map(expr, entries),
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
        };
        self.depth -= 1;
        outcome
    }

    fn name(&mut self, value: Option<Value<'a>>) -> Outcome<'a> {
        self.charge(1)?;
        value.ok_or_else(|| EvalError::new("no such attribute(s)"))
    }

    /// An object with one variable as its only member.
    fn variable(&mut self, index: usize) -> Outcome<'a> {
        let Some(Variable { name, program }) = self.variables.get(index) else { return self.name(None) };
        if self.computed[index].is_none() {
            let failure = |step, error: &dyn Display| {
                EvalError::new(format_args!("composited variable \"{name}\" fails to {step}: {error}"))
            };
            let value = match program {
                Ok(program) => self.run(program).map_err(|error| failure("evaluate", &error)),
                Err(error) => Err(failure("compile", error)),
            };
            self.computed[index] =
                Some(value.and_then(|value| Map::built([(Value::borrowed(name), value)])).map(Value::Map));
        }
        self.name(self.computed[index].clone().transpose()?)
    }

    fn index(&mut self, [operand, key]: &'a [Expr; 2], selection: Selection) -> Outcome<'a> {
        let key = self.evaluate(key)?;
        self.select(operand, &key, selection)
    }

    fn select(&mut self, operand: &'a Expr, key: &Value<'a>, selection: Selection) -> Outcome<'a> {
        let owner = self.evaluate(operand)?;
        self.charge((selection != Selection::Presence).into())?;
        member(&owner, key, selection)
    }

    fn call(&mut self, call: &'a Call) -> Outcome<'a> {
        let mut arguments = SmallVec::<[Value<'a>; 3]>::new();
        for argument in &call.arguments {
            // The alternative to an optional value is computed only if it is needed.
            match (call.function.as_str(), arguments.first()) {
                ("orValue", Some(Value::Optional(Some(value)))) => return Ok(Value::clone(value)),
                ("or", Some(present @ Value::Optional(Some(_)))) => return Ok(present.clone()),
                _ => arguments.push(self.evaluate(argument)?),
            }
        }
        self.apply(call, &arguments)
    }

    fn apply(&mut self, call: &Call, arguments: &[Value<'a>]) -> Outcome<'a> {
        for overload in &call.overloads {
            if let Some(outcome) = (overload.run)(arguments) {
                self.charge(overload.cost.actual(arguments, outcome.as_ref().ok()))?;
                return self.built(outcome?);
            }
        }
        Err(match call.function.as_str() {
            name if name.contains(['_', '@']) => EvalError::no_overload(),
            "matches" | "contains" | "startsWith" | "endsWith" => EvalError::no_overload(),
            "size" => EvalError::NoOverload(": size".into()),
            name => {
                let types: Vec<_> = arguments.iter().map(Value::type_name).collect();
                EvalError::NoOverload(format!(": {name}({})", types.join(", ")))
            }
        })
    }

    fn condition(&mut self, expr: &'a Expr) -> Result<bool, EvalError> {
        if let Value::Bool(value) = self.evaluate(expr)? { Ok(value) } else { Err(EvalError::no_overload()) }
    }

    fn logic(&mut self, decisive: bool, terms: &'a [Expr]) -> Outcome<'a> {
        decide(decisive, terms.iter().map(|term| self.condition(term)))
    }

    fn conditional(&mut self, [condition, then, otherwise]: &'a [Expr; 3]) -> Outcome<'a> {
        let branch = if self.condition(condition)? { then } else { otherwise };
        self.evaluate(branch)
    }

    fn element(&mut self, element: &'a Element) -> Result<Option<Value<'a>>, EvalError> {
        match self.evaluate(&element.value)? {
            value if !element.is_optional => Ok(Some(value)),
            Value::Optional(value) => Ok(value.as_deref().cloned()),
            _ => Err(EvalError::new("cannot initialize optional element from non-optional value")),
        }
    }

    fn list(&mut self, whole: &Expr, items: &'a [Element]) -> Outcome<'a> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.extend(self.element(item)?);
        }
        self.charge(if whole.is_constant() { 0 } else { LIST_COST })?;
        self.built(Value::list(values))
    }

    fn map(&mut self, whole: &Expr, entries: &'a [(Expr, Element)]) -> Outcome<'a> {
        let mut pairs = Vec::with_capacity(entries.len());
        for (key, value) in entries {
            let key = self.evaluate(key)?;
            pairs.extend(self.element(value)?.map(|value| (key, value)));
        }
        self.charge(if whole.is_constant() { 0 } else { MAP_COST })?;
        self.built(Value::Map(Map::built(pairs)?))
    }
}

fn constant(literal: &Literal) -> Value<'_> {
    match literal {
        Literal::Null => Value::Null,
        Literal::Bool(value) => Value::Bool(*value),
        Literal::Int(number) => Value::Int(*number),
        Literal::Uint(number) => Value::Uint(*number),
        Literal::Double(number) => Value::Double(*number),
        Literal::String(text) => Value::borrowed(text),
        Literal::Bytes(bytes) => Value::Bytes(bytes.as_slice().into()),
        Literal::Pattern(pattern) => Value::Pattern(pattern),
    }
}

/// The decisive value if any term has it, even after one that fails. Otherwise the first failure, if there is one.
fn decide<'a>(decisive: bool, terms: impl Iterator<Item = Result<bool, EvalError>>) -> Outcome<'a> {
    let mut failure = None;
    for term in terms {
        match term {
            Ok(value) if value == decisive => return Ok(decisive.into()),
            Ok(_) => {}
            Err(EvalError::TooCostly) => return Err(EvalError::TooCostly),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    failure.map_or(Ok((!decisive).into()), Err)
}

fn member<'a>(owner: &Value<'a>, key: &Value<'a>, selection: Selection) -> Outcome<'a> {
    let found = match owner {
        Value::Optional(inner) => {
            let selection = if selection == Selection::Value { Selection::Optional } else { selection };
            return member(inner.as_deref().unwrap_or(&Value::Null), key, selection);
        }
        Value::Map(map) => map.get(key),
        Value::List(list) => match key.as_double().filter(|index| index.fract() == 0.0) {
            Some(index) => list.get(index as usize).filter(|_| index >= 0.0),
            None => return Err(EvalError::new(format_args!("unsupported index type '{}' in list", key.type_name()))),
        },
        _ => None,
    };
    match (selection, found.transpose()?) {
        (Selection::Presence, found) => Ok(found.is_some().into()),
        (Selection::Optional, found) => Ok(Value::optional(found)),
        (Selection::Value, Some(value)) => Ok(value),
        (Selection::Value, None) => {
            let problem = if matches!(owner, Value::List(_)) { "index out of bounds" } else { "no such key" };
            Err(EvalError::new(format_args!("{problem}: {}", format::plain(key)?)))
        }
    }
}
