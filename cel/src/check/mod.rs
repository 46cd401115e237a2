//! Gives each part of an expression its type, and each name its meaning.

mod calls;
mod literals;
mod unify;

use std::fmt::Display;

pub(crate) use literals::prepare_constants;
use unify::Inference;

use crate::{
    Environment, Type,
    syntax::{Comprehension, Element, Expr, Fold, Issue, Kind, Literal, Selection, is_reserved, macros},
};

const MAX_TYPE_PARTS: usize = 512;

/// Checks an expression, and tells which globals it uses.
pub(crate) fn check(root: &mut Expr, environment: &Environment) -> Result<Vec<&'static str>, Vec<Issue>> {
    let (locals, used, issues) = Default::default();
    let mut checker = Checker { environment, inference: Inference::default(), locals, used, issues };
    checker.check(root);
    checker.conclude(root);
    if checker.issues.is_empty() {
        literals::validate(root, false, &mut checker.issues);
    }
    if checker.issues.is_empty() { Ok(checker.used) } else { Err(checker.issues) }
}

struct Checker<'a> {
    environment: &'a Environment,
    inference: Inference,
    locals: Vec<(String, Type)>,
    used: Vec<&'static str>,
    issues: Vec<Issue>,
}

/// A chain of plain selections as one name, such as `authorizer.requestResource`. None has more than three parts.
fn dotted_name(expr: &Expr, parts: usize) -> Option<String> {
    match &expr.kind {
        Kind::Name(name) => Some(name.clone()),
        Kind::Select(operand, name, Selection::Value) if parts > 1 => {
            Some(format!("{}.{name}", dotted_name(operand, parts - 1)?))
        }
        _ => None,
    }
}

/// The types that an expression can name, with the names that they have at run time.
fn named_type(name: &str) -> Option<(&'static str, Type)> {
    Some(match name {
        "bool" => ("bool", Type::Bool),
        "int" => ("int", Type::Int),
        "uint" => ("uint", Type::Uint),
        "double" => ("double", Type::Double),
        "string" => ("string", Type::String),
        "bytes" => ("bytes", Type::Bytes),
        "list" => ("list", Type::Dyn.list()),
        "map" => ("map", Type::Map(Type::Dyn.into(), Type::Dyn.into())),
        "null_type" => ("null_type", Type::Null),
        "type" => ("type", Type::Dyn),
        "optional_type" => ("optional_type", Type::Dyn.optional()),
        "google.protobuf.Duration" => ("google.protobuf.Duration", Type::Duration),
        "google.protobuf.Timestamp" => ("google.protobuf.Timestamp", Type::Timestamp),
        "net.IP" => ("net.IP", Type::Opaque("net.IP")),
        "net.CIDR" => ("net.CIDR", Type::Opaque("net.CIDR")),
        _ => return None,
    })
}

impl Checker<'_> {
    fn report(&mut self, offset: usize, message: impl Display) -> Type {
        self.issues.push(Issue::at(offset, message));
        Type::Error
    }

    fn undeclared(&mut self, offset: usize, name: &str) -> Type {
        self.report(offset, format_args!("undeclared reference to '{name}' (in container '')"))
    }

    fn bounded(&mut self, offset: usize, ty: Type) -> Type {
        if self.inference.is_within(&ty, &mut { MAX_TYPE_PARTS }) {
            return ty;
        }
        self.report(offset, format_args!("a type may not have more than {MAX_TYPE_PARTS} parts"))
    }

    fn conclude(&mut self, expr: &mut Expr) {
        let ty = self.bounded(expr.offset, expr.ty.clone());
        expr.ty = self.inference.conclude(&ty);
        expr.children().into_iter().for_each(|child| self.conclude(child));
    }

    fn check(&mut self, expr: &mut Expr) -> Type {
        let ty = self.resolve_name(expr).unwrap_or_else(|| self.type_of(expr));
        let ty = self.bounded(expr.offset, ty);
        expr.ty = self.inference.resolve(&ty);
        expr.ty.clone()
    }

    /// Turns a name into what it means, if it is one.
    fn resolve_name(&mut self, expr: &mut Expr) -> Option<Type> {
        let (name, environment) = (dotted_name(expr, 3)?, self.environment);
        let (kind, ty) = if let Some(index) = self.locals.iter().rposition(|(local, _)| *local == name) {
            (Kind::Local(index), self.locals[index].1.clone())
        } else if let Some(index) = environment.globals.iter().position(|(global, _)| *global == name) {
            let (global, ty) = &environment.globals[index];
            self.used.push(global);
            (Kind::Global(index), ty.clone())
        } else {
            let (name, ty) = named_type(&name)?;
            (Kind::TypeName(name), Type::Meta(ty.into()))
        };
        expr.kind = kind;
        Some(ty)
    }

    fn type_of(&mut self, expr: &mut Expr) -> Type {
        let offset = expr.offset;
        if let (true, Kind::Call(call)) = (self.environment.has_bindings, &mut expr.kind)
            && let Some(binding) = macros::binding(call)
        {
            expr.kind = binding;
        }
        match &mut expr.kind {
            Kind::Literal(literal) => literal_type(literal),
            Kind::Name(name) => self.undeclared(offset, name),
            Kind::TypeName(_) | Kind::Global(_) | Kind::Local(_) | Kind::Variable(_) => expr.ty.clone(),
            Kind::Select(operand, name, selection) => {
                let owner = self.variable(offset, operand, name).unwrap_or_else(|| self.check(operand));
                self.select(offset, &owner, name, *selection)
            }
            Kind::Index(parts, selection) => {
                self.operator(offset, if *selection == Selection::Value { "_[_]" } else { "_[?_]" }, &mut **parts)
            }
            Kind::Conditional(parts) => self.operator(offset, "_?_:_", &mut **parts),
            Kind::Call(call) => self.call(offset, call),
            Kind::Logic(_, terms) => terms.iter_mut().fold(Type::Bool, |ty, term| self.condition(term).unwrap_or(ty)),
            Kind::List(items) => {
                let types = items.iter_mut().map(|item| self.element(item)).collect();
                self.common(types).list()
            }
            Kind::Map(entries) => {
                let (keys, values) =
                    entries.iter_mut().map(|(key, value)| (self.check(key), self.element(value))).unzip();
                Type::Map(self.common(keys).into(), self.common(values).into())
            }
            Kind::Comprehension(comprehension) => self.comprehension(offset, comprehension),
        }
    }

    /// Makes the `variables` in `variables.NAME` an object with that one member, so that no other is computed.
    fn variable(&mut self, offset: usize, operand: &mut Expr, name: &str) -> Option<Type> {
        let variables = self.environment.variables.as_ref()?;
        let is_meant = matches!(&operand.kind, Kind::Name(owner) if owner == "variables");
        if !is_meant || self.locals.iter().any(|(local, _)| local == "variables") {
            return None;
        }
        let Some(index) = variables.iter().rposition(|(variable, _)| variable == name) else {
            return Some(self.report(offset, format_args!("undefined field '{name}'")));
        };
        operand.kind = Kind::Variable(index);
        Some(Type::object("kubernetes.variables", [variables[index].clone()]))
    }

    fn select(&mut self, offset: usize, owner: &Type, name: &str, selection: Selection) -> Type {
        let (owner, is_optional) = if let Type::Optional(inner) = owner { (&**inner, true) } else { (owner, false) };
        let ty = match owner {
            Type::Map(_, value) => Type::clone(value),
            Type::Object(object) => {
                let escaped = || object.fields.get(&format!("__{name}__")).filter(|_| is_reserved(name));
                let field = object.fields.get(name).or_else(escaped).cloned();
                field.unwrap_or_else(|| self.report(offset, format_args!("undefined field '{name}'")))
            }
            Type::Dyn | Type::Error | Type::Unknown(_) => Type::Dyn,
            other => {
                self.report(offset, format_args!("type '{other}' does not support field selection"));
                Type::Dyn
            }
        };
        match selection {
            Selection::Presence => Type::Bool,
            Selection::Value if !is_optional => ty,
            _ => ty.optional(),
        }
    }

    /// Checks what must be true or false, and gives the error type if it is not.
    fn condition(&mut self, expr: &mut Expr) -> Option<Type> {
        let ty = self.check(expr);
        (!self.inference.agree([(&ty, &Type::Bool)]))
            .then(|| self.report(expr.offset, format_args!("expected type 'bool' but found '{ty}'")))
    }

    fn element(&mut self, element: &mut Element) -> Type {
        match self.check(&mut element.value) {
            Type::Optional(inner) if element.is_optional => Type::clone(&inner),
            ty if element.is_optional && ty != Type::Dyn => {
                self.report(element.value.offset, format_args!("expected type 'optional_type({ty})' but found '{ty}'"))
            }
            ty => ty,
        }
    }

    fn common(&mut self, types: Vec<Type>) -> Type {
        let common = types.into_iter().reduce(|one, other| self.inference.join(&one, &other).unwrap_or(Type::Dyn));
        common.unwrap_or_else(|| self.inference.fresh())
    }

    fn comprehension(&mut self, offset: usize, comprehension: &mut Comprehension) -> Type {
        let Comprehension { fold, range, names, filter, body } = comprehension;
        let (key, value) = self.range(offset, *fold, range, names.len());
        let outer = self.locals.len();
        self.locals.extend(names.iter().cloned().zip([key.clone(), value]));
        let ty = match fold {
            Fold::All | Fold::Exists => self.condition(body).map_or(Type::Bool, |_| Type::Bool),
            Fold::ExistsOne => self.guard(offset, body, &Type::Int),
            Fold::Bind => self.check(body),
            Fold::List => self.check(body).list(),
            Fold::MapValues => Type::Map(key.into(), self.check(body).into()),
            Fold::MapEntries => self.shaped(offset, body, Type::Map(Type::Dyn.into(), Type::Dyn.into())),
            Fold::OptionalMap => self.check(body).optional(),
            Fold::OptionalFlatMap => self.shaped(offset, body, Type::Dyn.optional()),
        };
        if let Some(filter) = filter {
            self.guard(offset, filter, &ty);
        }
        self.locals.truncate(outer);
        ty
    }

    /// The types of a comprehension's first and second variable.
    fn range(&mut self, offset: usize, fold: Fold, range: &mut Expr, name_count: usize) -> (Type, Type) {
        let is_optional = matches!(fold, Fold::OptionalMap | Fold::OptionalFlatMap);
        let both = |ty: Type| (ty.clone(), ty);
        match self.check(range) {
            ty if fold == Fold::Bind => both(ty),
            Type::Dyn | Type::Error | Type::Unknown(_) => both(Type::Dyn),
            Type::Optional(inner) if is_optional => both(Type::clone(&inner)),
            other if is_optional => both(self.no_overload(offset, "hasValue", true, &[other])),
            Type::List(item) if name_count == 1 => both(Type::clone(&item)),
            Type::List(item) => (Type::Int, Type::clone(&item)),
            Type::Map(key, value) => (Type::clone(&key), Type::clone(&value)),
            other => both(self.report(
                range.offset,
                format_args!(
                    "expression of type '{other}' cannot be range of a comprehension (must be list, map, or dynamic)"
                ),
            )),
        }
    }

    /// Checks a condition that the real server expands into a choice between two values of a type.
    fn guard(&mut self, offset: usize, condition: &mut Expr, choice: &Type) -> Type {
        let ty = self.check(condition);
        if !self.inference.agree([(&ty, &Type::Bool)]) {
            self.no_overload(offset, "_?_:_", false, &[ty, choice.clone(), choice.clone()]);
        }
        Type::Bool
    }

    fn shaped(&mut self, offset: usize, body: &mut Expr, shape: Type) -> Type {
        match self.check(body) {
            Type::Dyn => shape,
            ty if self.inference.agree([(&ty, &shape)]) => ty,
            ty => self.report(offset, format_args!("expected type '{shape}' but found '{ty}'")),
        }
    }
}

fn literal_type(literal: &Literal) -> Type {
    match literal {
        Literal::Null => Type::Null,
        Literal::Bool(_) => Type::Bool,
        Literal::Int(_) => Type::Int,
        Literal::Uint(_) => Type::Uint,
        Literal::Double(_) => Type::Double,
        Literal::String(_) | Literal::Pattern(_) => Type::String,
        Literal::Bytes(_) => Type::Bytes,
    }
}
