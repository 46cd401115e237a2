//! What expressions cost, in the real server's units: at worst by their schema, and in fact when they run.

mod estimate;

pub(crate) use estimate::{Sizes, estimate};

use crate::{
    Value,
    eval::{LIST_COST, MAP_COST},
    syntax::Fold,
};

/// How the cost of a function grows with the sizes of its arguments. A method's first is its receiver.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cost {
    Unit,
    /// `dyn`, whose result is its argument.
    Same,
    /// A scan of the shorter of two.
    Compare,
    /// As `Compare`, but a unit for the values of libraries.
    Equal,
    /// A scan of both, whose result is as long as both.
    Concatenate,
    /// A unit, with a result as long as both.
    Append,
    /// A unit for each item of the second.
    Search,
    /// A scan that the estimate charges to the second, and a run to the first.
    Affix,
    /// A scan of the second for each step of a scan of the first.
    Contain,
    /// A regular expression on text.
    Match,
    /// As `Match`, with a result as long as the text.
    Find,
    /// One of the named formats on text.
    Validate,
    /// This many scans of the first.
    Scan(u64),
    /// A scan of the first, with a result this many times as long, plus so much.
    Rewrite(u64, u64),
    Replace,
    Split,
    Join,
    /// A visit to all that is in the first.
    Traverse,
    /// This many units for each pair of items of two lists.
    Pairs(u64),
    /// A comparison with a network, so many units more, and a scan of the second if it is text.
    Network(u64),
    /// The parsing of a selector.
    Selector,
    /// A question to the authorizer.
    Authorize,
}

const AUTHORIZE_COST: u64 = 350_000;

/// Multiplies as the real server does, by way of floating point.
fn scale(size: u64, factor: f64) -> u64 {
    (size as f64 * factor).ceil() as u64
}

fn scan(size: u64) -> u64 {
    scale(size, 0.1)
}

fn matching(text: u64, pattern: u64) -> u64 {
    scan(text.saturating_add(1)).saturating_mul(scale(pattern, 0.25))
}

fn selector(length: u64) -> u64 {
    scale(length, 0.5).saturating_mul(50).saturating_add(scan(length)).saturating_add(LIST_COST)
}

fn is_library_value(value: &Value<'_>) -> bool {
    use Value::{Cidr, Format, Ip, Quantity, Semver, Url};
    matches!(value, Ip(_) | Cidr(_) | Quantity(_) | Semver(_) | Url(_) | Format(_))
}

impl Cost {
    /// What a call has cost.
    pub fn actual(self, arguments: &[Value<'_>], result: Option<&Value<'_>>) -> u64 {
        let size = |index: usize| arguments.get(index).map_or(1, Value::size) as u64;
        match (self, arguments) {
            (Self::Unit | Self::Same | Self::Append, _) => 1,
            (Self::Equal, [first, ..]) if is_library_value(first) => 1,
            (Self::Compare | Self::Equal, _) => scan(size(0).min(size(1))),
            (Self::Concatenate, _) => scan(size(0) + size(1)),
            (Self::Search, _) => size(1),
            (Self::Affix | Self::Rewrite(..), _) => scan(size(0)),
            (Self::Contain, _) => scan(size(0)).saturating_mul(scan(size(1))),
            (Self::Validate, [Value::Format(format), ..]) => matching(size(1), format.pattern_length),
            (Self::Match | Self::Find | Self::Validate, _) => matching(size(0), size(1)),
            (Self::Scan(times), _) => scan(size(0) * times),
            (Self::Replace | Self::Split, _) => scan(size(0) * 2),
            (Self::Join, _) => scan(result.map_or(1, Value::size) as u64 * 2),
            (Self::Traverse, _) => arguments.first().map_or(0, traversal),
            (Self::Pairs(times), _) => size(0).saturating_mul(size(1)).saturating_mul(times).saturating_add(1),
            (Self::Network(more), [_, Value::String(_)]) => scan(size(0) * 2) + more + scan(size(1)),
            (Self::Network(more), _) => scan(size(0) * 2) + more,
            (Self::Selector, _) => selector(size(1)),
            (Self::Authorize, _) => AUTHORIZE_COST,
        }
    }
}

fn traversal(value: &Value<'_>) -> u64 {
    match value {
        Value::String(text) => text.len() as u64 / 10,
        Value::Bytes(bytes) => bytes.len() as u64 / 10,
        Value::List(list) => list.iter().flatten().map(|item| traversal(&item)).sum(),
        Value::Map(map) => {
            map.entries().map(|(key, value)| traversal(&key) + value.as_ref().map_or(1, traversal)).sum()
        }
        _ => 1,
    }
}

impl Fold {
    /// What each round costs besides its filter and body. The real server expands a comprehension into a loop
    /// over an accumulator, and charges for that.
    pub fn step_cost(self) -> u64 {
        match self {
            Self::Bind => 0,
            Self::All | Self::MapValues => 3,
            Self::Exists => 4,
            Self::ExistsOne | Self::MapEntries => 2,
            Self::List | Self::OptionalMap => 2 + LIST_COST,
            Self::OptionalFlatMap => 1 + LIST_COST,
        }
    }

    /// What the estimate charges for the start and the end.
    fn base_cost(self) -> u64 {
        match self {
            Self::All | Self::Exists | Self::OptionalMap | Self::OptionalFlatMap => 1,
            Self::ExistsOne => 2,
            Self::Bind => LIST_COST,
            Self::List => 1 + LIST_COST,
            Self::MapValues | Self::MapEntries => 1 + MAP_COST,
        }
    }
}
