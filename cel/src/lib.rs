//! The Common Expression Language as Kubernetes has it. Nothing here does I/O.
//!
//! An expression is parsed and type-checked into a [`Program`], which runs straight on JSON, within a cost limit.
//! [`rules`] applies this to the `x-kubernetes-validations` of custom resources.
//!
//! ```
//! use coracle_cel::{Environment, Evaluator, Type, Value};
//!
//! let environment = Environment::new([("object", Type::Dyn)]);
//! let program = environment.compile("object.sizes.all(size, quantity(size).isLessThan(quantity('1Gi')))")?;
//! let object = serde_json::json!({"sizes": ["1Mi", "2k"]});
//! assert!(Evaluator::new(&[Value::json(&object)], &[]).run(&program)?.is_true());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crates `cel` and `kube-cel` are not used, because they have no type checker and no cost estimate, and those
//! two decide which expressions a real server accepts.

mod check;
mod cost;
pub mod devices;
mod escape;
mod eval;
mod layout;
mod library;
mod program;
pub mod rules;
mod syntax;
mod types;
mod value;

pub use eval::{EvalError, Evaluator};
pub use library::authorizer::{Authorizer, Decision, Question};
pub use program::{CompileError, Environment, Program, Variable};
pub use syntax::is_identifier;
pub use types::Type;
pub use value::Value;

/// The longest message that an expression may make.
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

/// The message in the result of a `messageExpression`, if it is fit to be shown.
pub fn message(result: &Value<'_>) -> Option<String> {
    let text = result.as_str()?.trim();
    (!text.is_empty() && text.len() <= MAX_MESSAGE_BYTES && !text.contains('\n')).then(|| text.into())
}
