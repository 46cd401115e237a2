//! The most that an expression can cost. It must be the real server's figure, since that decides what is refused.

use std::num::Saturating;

use super::{AUTHORIZE_COST, Cost, matching, scale, scan, selector};
use crate::{
    Program, Type,
    escape::unescape,
    eval::{LIST_COST, MAP_COST},
    layout::{Form, Layout},
    library::Overload,
    syntax::{Call, Comprehension, Expr, Fold, Kind, Literal, Selection, is_reserved},
};

type Units = Saturating<u64>;
const UNBOUNDED: u64 = u64::MAX;

/// The sizes that the real server assumes where a layout tells none. Each use of CEL has its own.
pub(crate) struct Sizes {
    /// Whether any part of a computed value is taken for the root.
    pub parts_are_root: bool,
    /// The length of the keys of a map, given the layout of its values.
    pub key_length: fn(&Layout) -> u64,
    /// Whether `map.name` is known to be as large as a value of the map, given the layout of those.
    pub names_select: fn(&Layout) -> bool,
}

impl Sizes {
    pub const OF_RULES: Self = Self { parts_are_root: true, key_length: |_| 0, names_select: |_| false };
}

/// The worst cost of a program whose globals all have one layout.
pub(crate) fn estimate(program: &Program, root: &Layout, sizes: &Sizes) -> u64 {
    Estimator { root, sizes, locals: Vec::new() }.estimate(&program.root).cost.0
}

/// Where in the schema a value comes from.
#[derive(Clone, Copy, Default)]
enum Origin<'a> {
    /// It is computed.
    #[default]
    Computed,
    Schema(&'a Layout),
    /// It is a part of which only the size is known, if that.
    Leaf(Option<u64>),
}

#[derive(Clone, Copy, Default)]
struct Estimate<'a> {
    cost: Units,
    /// The most characters, bytes or members.
    size: Option<u64>,
    origin: Origin<'a>,
    /// The largest key and value in a list or map that the expression builds.
    entries: Option<(u64, u64)>,
}

impl Estimate<'_> {
    fn of(cost: Units) -> Self {
        Self { cost, ..Self::default() }
    }

    fn max(&self) -> u64 {
        self.size.unwrap_or(UNBOUNDED)
    }
}

fn either(one: Option<(u64, u64)>, other: Option<(u64, u64)>) -> Option<(u64, u64)> {
    one.zip(other).map(|(one, other)| (one.0.max(other.0), one.1.max(other.1)))
}

fn is_scalar(ty: &Type) -> bool {
    match ty {
        Type::Optional(inner) => is_scalar(inner),
        _ => matches!(ty, Type::Bool | Type::Int | Type::Uint | Type::Double | Type::Duration | Type::Timestamp),
    }
}

impl Origin<'_> {
    fn size(self) -> Option<u64> {
        match self {
            Self::Computed => None,
            Self::Schema(layout) => Some(layout.max_size),
            Self::Leaf(size) => size,
        }
    }
}

struct Estimator<'a> {
    root: &'a Layout,
    sizes: &'a Sizes,
    locals: Vec<Estimate<'a>>,
}

impl<'a> Estimator<'a> {
    /// The origin of a part of a value.
    fn part(&self, whole: Origin<'a>, step: impl FnOnce(&'a Layout) -> Option<Origin<'a>>) -> Origin<'a> {
        match whole {
            Origin::Computed if self.sizes.parts_are_root => Origin::Schema(self.root),
            Origin::Schema(layout) => step(layout).unwrap_or(Origin::Leaf(None)),
            Origin::Computed | Origin::Leaf(_) => Origin::Leaf(None),
        }
    }

    fn element(&self, whole: Origin<'a>) -> Origin<'a> {
        self.part(whole, |layout| layout.element().map(|element| Origin::Schema(element)))
    }

    fn estimate(&mut self, expr: &Expr) -> Estimate<'a> {
        let one = Saturating(1);
        let mut estimate = match &expr.kind {
            Kind::Literal(literal) => Estimate { size: Some(literal_size(literal)), ..Estimate::default() },
            Kind::Local(index) => Estimate { cost: one, size: None, ..self.locals[*index] },
            Kind::Name(_) | Kind::TypeName(_) | Kind::Global(_) | Kind::Variable(_) => {
                Estimate { origin: Origin::Schema(self.root), ..Estimate::of(one) }
            }
            Kind::Select(operand, name, selection) => self.select(operand, name, *selection),
            Kind::Index(parts, selection) => self.index(parts, *selection),
            Kind::Call(call) => self.call(call),
            Kind::Logic(_, terms) => Estimate::of(terms.iter().map(|term| self.estimate(term).cost).sum()),
            Kind::Conditional(parts) => self.conditional(parts),
            Kind::List(items) => {
                let (cost, largest) = self.all(items.iter().map(|item| &item.value));
                let size = Some(items.len() as u64);
                Estimate { size, entries: Some((1, largest)), ..Estimate::of(cost + Saturating(LIST_COST)) }
            }
            Kind::Map(entries) => {
                let keys = self.all(entries.iter().map(|(key, _)| key));
                let values = self.all(entries.iter().map(|(_, entry)| &entry.value));
                let (size, cost) = (Some(entries.len() as u64), keys.0 + values.0 + Saturating(MAP_COST));
                Estimate { size, entries: Some((keys.1, values.1)), ..Estimate::of(cost) }
            }
            Kind::Comprehension(comprehension) => self.comprehension(comprehension),
        };
        let bound = if let Kind::Local(index) = expr.kind { self.locals[index].size } else { None };
        estimate.size = estimate.size.or(estimate.origin.size()).or(is_scalar(&expr.ty).then_some(1)).or(bound);
        estimate
    }

    /// The cost of all of some expressions, and the size of the largest.
    fn all<'e>(&mut self, exprs: impl Iterator<Item = &'e Expr>) -> (Units, u64) {
        let estimates = exprs.map(|expr| self.estimate(expr));
        estimates.fold((Saturating(0), 0), |(cost, size), next| (cost + next.cost, size.max(next.max())))
    }

    fn select(&mut self, operand: &Expr, name: &str, selection: Selection) -> Estimate<'a> {
        let owner = self.estimate(operand);
        match selection {
            Selection::Presence => Estimate::of(owner.cost),
            Selection::Optional => Estimate::of(owner.cost + Saturating(1)),
            Selection::Value => {
                let field = |layout: &'a Layout| match &layout.form {
                    Form::Map(value) => (self.sizes.names_select)(value).then_some(value),
                    _ => layout.property(&unescape(name)).filter(|_| !is_reserved(name)),
                };
                let origin = self.part(owner.origin, |layout| field(layout).map(|field| Origin::Schema(field)));
                let step = matches!(operand.ty, Type::Map(..) | Type::Object(_));
                Estimate { origin, ..Estimate::of(owner.cost + Saturating(step.into())) }
            }
        }
    }

    fn index(&mut self, [operand, key]: &[Expr; 2], selection: Selection) -> Estimate<'a> {
        let owner = self.estimate(operand);
        let estimate = Estimate::of(owner.cost + self.estimate(key).cost + Saturating(1));
        if selection == Selection::Optional || matches!(operand.ty, Type::Optional(_)) {
            return estimate;
        }
        Estimate { size: owner.entries.map(|(_, value)| value), origin: self.element(owner.origin), ..estimate }
    }

    fn conditional(&mut self, parts: &[Expr; 3]) -> Estimate<'a> {
        let [condition, then, otherwise] = parts.each_ref().map(|part| self.estimate(part));
        Estimate {
            size: Some(then.max().max(otherwise.max())),
            entries: either(then.entries, otherwise.entries),
            ..Estimate::of(condition.cost + then.cost.max(otherwise.cost))
        }
    }

    fn comprehension(&mut self, Comprehension { fold, range, names, filter, body }: &Comprehension) -> Estimate<'a> {
        let (whole, outer) = (self.estimate(range), self.locals.len());
        let (is_list, is_optional) =
            (matches!(range.ty, Type::List(_)), matches!(fold, Fold::OptionalMap | Fold::OptionalFlatMap));
        let keys = |layout: &Layout| match &layout.form {
            Form::Map(value) => Some(Origin::Leaf(Some((self.sizes.key_length)(value)))),
            _ => None,
        };
        let local = |origin, size| Estimate { origin, size, ..Estimate::default() };
        let key = local(self.part(whole.origin, keys), whole.entries.map(|(key, _)| key));
        let value = local(self.element(whole.origin), whole.entries.map(|(_, value)| value));
        match names.len() {
            _ if *fold == Fold::Bind => self.locals.push(whole),
            _ if is_optional => self.locals.push(Estimate::default()),
            1 => self.locals.push(if is_list { value } else { key }),
            _ => self.locals.extend([key, value]),
        }
        let (filter, body) = (self.all(filter.iter()).0, self.estimate(body));
        self.locals.truncate(outer);

        let (step, base) = (filter + body.cost + Saturating(fold.step_cost()), Saturating(fold.base_cost()));
        if *fold == Fold::Bind {
            return Estimate { cost: whole.cost + step + base, origin: Origin::Computed, ..body };
        }
        if is_optional {
            return Estimate { size: Some(UNBOUNDED), ..Estimate::of(whole.cost + whole.cost + step + base) };
        }
        Estimate {
            size: Some(if matches!(fold, Fold::All | Fold::Exists | Fold::ExistsOne) { 1 } else { whole.max() }),
            entries: (*fold == Fold::List).then_some((1, body.max())),
            ..Estimate::of(whole.cost + Saturating(whole.max()) * step + base)
        }
    }

    fn call(&mut self, call: &Call) -> Estimate<'a> {
        let arguments: Vec<_> = call.arguments.iter().map(|argument| self.estimate(argument)).collect();
        let (mut worst, mut estimate) = (0, Estimate::default());
        for overload in &call.overloads {
            let (cost, size) = self.overload(overload, &call.arguments, &arguments);
            (worst, estimate.size) = (worst.max(cost), estimate.size.max(size));
            match (overload.cost, arguments.as_slice()) {
                (Cost::Same, [only]) => estimate.entries = only.entries,
                (Cost::Append, [one, other]) => estimate.entries = either(one.entries, other.entries),
                _ => {}
            }
        }
        Estimate { cost: arguments.iter().map(|argument| argument.cost).sum::<Units>() + Saturating(worst), ..estimate }
    }

    /// The cost of one overload, and the size of its result if that follows from its arguments'.
    fn overload(&self, overload: &Overload, exprs: &[Expr], arguments: &[Estimate<'a>]) -> (u64, Option<u64>) {
        let size = |index: usize| arguments.get(index).map_or(0, Estimate::max);
        let ty = |index: usize| exprs.get(index).map(|expr| &expr.ty);
        let literal = |index: usize| match exprs.get(index).map(|expr| &expr.kind) {
            Some(Kind::Literal(literal)) => Some(literal),
            _ => None,
        };
        let item_size = || match arguments.first().map(|list| list.origin) {
            Some(Origin::Schema(list)) => list.element().map_or(UNBOUNDED, |item| item.max_size),
            _ => UNBOUNDED,
        };
        let (first, second, both) = (size(0), size(1), size(0).saturating_add(size(1)));
        match overload.cost {
            Cost::Unit => (1, None),
            Cost::Same => (1, arguments.first().and_then(|only| only.size)),
            Cost::Equal if let Some(Type::Opaque(name)) = ty(0).filter(|_| ty(0) == ty(1)) => match *name {
                "kubernetes.URL" => (scan(arguments.get(1).and_then(|url| url.size).unwrap_or(1)), None),
                "kubernetes.NamedFormat" => (scan(64), None),
                _ => (1, None),
            },
            Cost::Compare | Cost::Equal => (scan(first.min(second)), None),
            Cost::Concatenate => (scan(both), Some(both)),
            Cost::Append => (1, Some(both)),
            Cost::Search => (second, None),
            Cost::Affix => (scan(second), None),
            Cost::Contain => (scan(first).saturating_mul(scan(second)), None),
            Cost::Match => (matching(first, second), None),
            Cost::Find => (matching(first, second), Some(first)),
            Cost::Validate => (scale(scan(second), 32.0), None),
            Cost::Scan(times) => (scale(first, 0.1 * times as f64), None),
            Cost::Rewrite(times, more) => (scan(first), Some(first.wrapping_mul(times).wrapping_add(more))),
            Cost::Replace => (scale(first, 0.2), Some(replaced(first, literal(1).map_or(0, literal_size), size(2)))),
            Cost::Split => match literal(2) {
                Some(Literal::Int(limit)) => (scale(first, 0.2), Some(limit.cast_unsigned())),
                _ => (scale(first, 0.2), Some(first)),
            },
            Cost::Join => {
                let items = if ty(0) == Some(&Type::Dyn) { 0 } else { first.saturating_mul(item_size()) };
                let length = items.saturating_add(second.saturating_mul(first.saturating_sub(1)));
                (scan(length), Some(length))
            }
            Cost::Traverse => match ty(0).and_then(|list| list.parameters().next()) {
                Some(Type::String | Type::Bytes) => (first.saturating_mul(scan(item_size()) + 1), None),
                Some(_) => (first, None),
                None => (scan(first), None),
            },
            Cost::Pairs(times) => (first.saturating_mul(second).saturating_mul(times).saturating_add(1), None),
            Cost::Network(more) if overload.parameters.contains(&Type::String) => {
                (scan(32) + more + scan(second), None)
            }
            Cost::Network(more) => (scan(32) + more, None),
            Cost::Selector => (selector(second), None),
            Cost::Authorize => (AUTHORIZE_COST, None),
        }
    }
}

/// The longest that a text can become, given the shortest that is sought in it and the longest put in its place.
fn replaced(text: u64, sought: u64, replacement: u64) -> u64 {
    match sought {
        0 => text.saturating_add(1).saturating_mul(replacement).saturating_add(text),
        _ if replacement <= sought => text,
        _ => text.div_ceil(sought).saturating_mul(replacement),
    }
}

fn literal_size(literal: &Literal) -> u64 {
    match literal {
        Literal::String(text) => text.chars().count() as u64,
        Literal::Pattern(pattern) => pattern.as_str().chars().count() as u64,
        Literal::Bytes(bytes) => bytes.len() as u64,
        _ => 1,
    }
}
