//! Reads the signatures in the tables of functions.
//!
//! `size(string) int` is a function, and `string:size() int` a method. `A` and `B` are any types.
//! `_+_(T, T) T | int double` stands for an overload with each of those types in place of `T`.
//! `N` stands likewise for each type of number, and the type `nothing` for no parameter at all.

use super::{Overload, Row};
use crate::Type;

const OPAQUE: [&str; 11] = [
    "net.IP",
    "net.CIDR",
    "kubernetes.URL",
    "kubernetes.Quantity",
    "kubernetes.Semver",
    "kubernetes.NamedFormat",
    "kubernetes.authorization.Authorizer",
    "kubernetes.authorization.PathCheck",
    "kubernetes.authorization.GroupCheck",
    "kubernetes.authorization.ResourceCheck",
    "kubernetes.authorization.Decision",
];

/// The overloads that a row stands for, each with the function's name.
pub(super) fn expand((signature, cost, run): Row) -> impl Iterator<Item = (&'static str, Overload)> {
    let (signature, alternatives) = signature.split_once(" | ").unwrap_or((signature, "dyn"));
    let (receiver, call) = signature.split_once(':').filter(|_| !signature.starts_with('_')).unwrap_or(("", signature));
    let (name, rest) = call.split_once('(').unwrap_or_default();
    let words = move || [receiver, rest].into_iter().flat_map(|text| text.split(['(', ')', ',', ' ']));
    let numbers = if words().any(|word| word == "N") { "int uint double" } else { "dyn" };
    let choices = alternatives.split(' ').flat_map(move |ty| numbers.split(' ').map(move |number| (ty, number)));
    choices.map(move |(ty, number)| {
        let mut words = words().map(|word| match word {
            "T" => ty,
            "N" => number,
            _ => word,
        });
        let mut parameters: Vec<_> = std::iter::from_fn(|| read(&mut words)).collect();
        let result = parameters.pop().unwrap_or(Type::Error);
        (name, Overload { is_method: !receiver.is_empty(), parameters, result, cost, run })
    })
}

fn read<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Type> {
    let word = words.find(|word| !matches!(*word, "" | "nothing"))?;
    let mut parameter = || read(words);
    Some(match word {
        "A" => Type::Unknown(0),
        "B" => Type::Unknown(1),
        "dyn" => Type::Dyn,
        "bool" => Type::Bool,
        "int" => Type::Int,
        "uint" => Type::Uint,
        "double" => Type::Double,
        "string" => Type::String,
        "bytes" => Type::Bytes,
        "duration" => Type::Duration,
        "timestamp" => Type::Timestamp,
        "type" => Type::Meta(parameter()?.into()),
        "optional" => parameter()?.optional(),
        "list" => parameter()?.list(),
        "map" => Type::Map(parameter()?.into(), parameter()?.into()),
        short => OPAQUE.into_iter().find(|name| name.ends_with(short)).map_or(Type::Error, Type::Opaque),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_names_known_types() {
        for (name, overload) in super::super::rows().flat_map(expand) {
            let mut types = overload.parameters.iter().chain([&overload.result]).map(Type::to_string);
            assert!(!name.is_empty() && !types.any(|ty| ty.contains("error")), "{name}");
        }
    }
}
