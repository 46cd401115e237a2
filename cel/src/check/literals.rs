//! What can be known of an expression's literals before it runs.

use coracle_schema::structural::Pattern;

use crate::{
    EvalError, Evaluator, Type,
    library::format,
    syntax::{Call, Element, Expr, Issue, Kind, Literal},
};

const CONVERSIONS: [&str; 8] = ["bool", "bytes", "double", "duration", "int", "string", "timestamp", "uint"];

/// Reports the literals that cannot be right. Only in the arguments of `format` may a list mix types.
pub(super) fn validate(expr: &mut Expr, mut may_mix: bool, issues: &mut Vec<Issue>) {
    match &expr.kind {
        Kind::List(items) if !may_mix => issues.extend(odd_one(items.iter().map(element))),
        Kind::Map(entries) if !may_mix => {
            issues.extend(odd_one(entries.iter().map(|(key, _)| (key.offset, &key.ty))));
            issues.extend(odd_one(entries.iter().map(|(_, value)| element(value))));
        }
        Kind::Call(call) => {
            may_mix |= call.function == "format";
            issues.extend(argument_issue(expr, call));
        }
        _ => {}
    }
    expr.children().into_iter().for_each(|child| validate(child, may_mix, issues));
}

fn element(element: &Element) -> (usize, &Type) {
    match &element.value.ty {
        Type::Optional(inner) if element.is_optional => (element.value.offset, inner),
        ty => (element.value.offset, ty),
    }
}

fn odd_one<'a>(mut types: impl Iterator<Item = (usize, &'a Type)>) -> Option<Issue> {
    let (_, first) = types.next()?;
    let (offset, odd) = types.find(|(_, ty)| *ty != first)?;
    Some(Issue::at(offset, format_args!("expected type '{first}' but found '{odd}'")))
}

fn argument_issue(expr: &Expr, call: &Call) -> Option<Issue> {
    let first = call.arguments.get(usize::from(call.is_method))?;
    let is_valid = match (call.function.as_str(), &first.kind) {
        ("duration" | "timestamp", Kind::Literal(_)) => constant_fault(expr).is_none(),
        ("matches", Kind::Literal(Literal::String(text))) => Pattern::try_from(text.clone()).is_ok(),
        ("format", Kind::List(items)) => return format::check(expr.offset, call.arguments.first()?.as_text()?, items),
        _ => true,
    };
    (!is_valid).then(|| Issue::at(first.offset, format_args!("invalid {} argument", call.function)))
}

fn constant_fault(expr: &Expr) -> Option<EvalError> {
    Evaluator::new(&[], &[]).evaluate(expr).err()
}

/// Compiles the regular expressions that are literals, and tries the conversions of literals.
pub(crate) fn prepare_constants(expr: &mut Expr) -> Result<(), String> {
    expr.children().into_iter().try_for_each(prepare_constants)?;
    let Kind::Call(Call { function, arguments, .. }) = &mut expr.kind else { return Ok(()) };
    match (function.as_str(), arguments.as_mut_slice()) {
        ("matches" | "find" | "findAll", [_, Expr { kind: Kind::Literal(literal), .. }, ..]) => {
            if let Literal::String(text) = literal {
                *literal = Literal::Pattern(Pattern::try_from(text.clone()).map_err(|error| error.to_string())?);
            }
            Ok(())
        }
        (name, [only]) if CONVERSIONS.contains(&name) && only.is_constant() => {
            constant_fault(expr).map_or(Ok(()), |fault| Err(fault.to_string()))
        }
        _ => Ok(()),
    }
}
