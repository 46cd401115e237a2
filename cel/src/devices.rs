//! The expressions that select devices. They are checked, and never run.

use std::sync::{Arc, LazyLock};

use crate::{
    Environment, Type,
    cost::{Sizes, estimate},
    layout::{Form, Layout},
};

const COST_LIMIT: u64 = 1_000_000;
/// The most attributes and capacities of one device, and so the most domains among them.
const MAX_ENTRIES: u64 = 32;
const MAX_DOMAIN_BYTES: u64 = 63;
const MAX_NAME_BYTES: u64 = 32;
const MAX_ATTRIBUTE_BYTES: u64 = 64;

static DEVICE: LazyLock<Layout> = LazyLock::new(|| {
    let map = |value: Layout| Layout {
        ty: value.ty.clone().by_name(),
        form: Form::Map(value.into()),
        max_size: MAX_ENTRIES,
        min_bytes: 0,
    };
    let fields = [
        ("driver", Layout::scalar(Type::String, MAX_DOMAIN_BYTES, 0)),
        ("attributes", map(map(Layout::scalar(Type::Dyn, MAX_ATTRIBUTE_BYTES, 0)))),
        ("capacity", map(map(Layout::scalar(Type::Opaque("kubernetes.Quantity"), 0, 0)))),
    ];
    Layout::object("kubernetes.DRADevice", fields.map(|(name, field)| (name.into(), Arc::new(field))).into())
});

const SIZES: Sizes = Sizes {
    parts_are_root: false,
    key_length: |value| if value.element().is_some() { MAX_DOMAIN_BYTES } else { MAX_NAME_BYTES },
    names_select: |value| value.ty == Type::Dyn,
};

/// Why a selector is refused.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// It does not compile to a truth value.
    #[error("{0}")]
    Invalid(String),
    /// It could take too long for some device.
    #[error("too complex, exceeds cost limit")]
    TooCostly,
}

/// Checks a selector.
pub fn check_selector(source: &str) -> Result<(), Refusal> {
    let environment = Environment { has_bindings: true, ..Environment::new([("device", DEVICE.ty.clone())]) };
    let program = environment.compile(source).map_err(|error| Refusal::Invalid(error.to_string()))?;
    match program.result_type() {
        Type::Bool | Type::Dyn if estimate(&program, &DEVICE, &SIZES) > COST_LIMIT => Err(Refusal::TooCostly),
        Type::Bool | Type::Dyn => Ok(()),
        other => Err(Refusal::Invalid(format!("must evaluate to bool or the unknown type, not {other}"))),
    }
}
