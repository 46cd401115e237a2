//! The calls that are syntax: `has`, and the comprehensions.

use super::{Call, Comprehension, Expr, Fold, Issue, Kind, Selection};

/// What a call stands for, which for most is the call itself.
pub(super) fn expand(mut call: Call) -> Result<Kind, Issue> {
    if !call.is_method {
        let is_test = call.function == "has" && call.arguments.len() == 1;
        return match call.arguments.pop_if(|_| is_test) {
            Some(Expr { kind: Kind::Select(operand, name, Selection::Value), .. }) => {
                Ok(Kind::Select(operand, name, Selection::Presence))
            }
            Some(other) => Err(Issue::at(other.offset, "invalid argument to has() macro")),
            None => Ok(Kind::Call(call)),
        };
    }
    let (fold, name_count) = match (call.function.as_str(), call.arguments.len() - 1) {
        ("all", count @ (2 | 3)) => (Fold::All, count - 1),
        ("exists", count @ (2 | 3)) => (Fold::Exists, count - 1),
        ("exists_one", count @ (2 | 3)) | ("existsOne", count @ 3) => (Fold::ExistsOne, count - 1),
        ("map", 2 | 3) | ("filter", 2) => (Fold::List, 1),
        ("transformList", 3 | 4) => (Fold::List, 2),
        ("transformMap", 3 | 4) => (Fold::MapValues, 2),
        ("transformMapEntry", 3 | 4) => (Fold::MapEntries, 2),
        ("optMap", 2) => (Fold::OptionalMap, 1),
        ("optFlatMap", 2) => (Fold::OptionalFlatMap, 1),
        _ => return Ok(Kind::Call(call)),
    };
    let mut names = Vec::new();
    for Expr { kind, offset, .. } in call.arguments.drain(1..=name_count) {
        match kind {
            Kind::Name(name) if names.contains(&name) => {
                return Err(Issue::at(offset, format_args!("duplicate variable name: {name}")));
            }
            Kind::Name(name) => names.push(name),
            _ if fold == Fold::List && name_count == 1 => {
                return Err(Issue::at(offset, "argument is not an identifier"));
            }
            _ => return Err(Issue::at(offset, "argument must be a simple name")),
        }
    }
    if call.function == "filter" {
        call.arguments.push(Expr::new(0, Kind::Name(names.concat())));
    }
    let (range, body) = (call.arguments.remove(0), call.arguments.remove(call.arguments.len() - 1));
    Ok(Kind::Comprehension(Comprehension { fold, range, names, filter: call.arguments.pop(), body }.into()))
}

/// What a call stands for if it is `cel.bind(name, value, body)`, which only some environments have.
pub(crate) fn binding(call: &mut Call) -> Option<Kind> {
    let [Expr { kind: Kind::Name(owner), .. }, Expr { kind: Kind::Name(name), .. }, _, _] = &call.arguments[..] else {
        return None;
    };
    let names = (call.is_method && call.function == "bind" && owner == "cel").then(|| vec![name.clone()])?;
    let (body, range) = (call.arguments.pop()?, call.arguments.pop()?);
    Some(Kind::Comprehension(Comprehension { fold: Fold::Bind, range, names, filter: None, body }.into()))
}
