//! Label selectors and field selectors.

mod field;
mod label;
mod label_text;

pub use field::{FieldSelector, FieldSelectorError, Term};
pub use label::{LabelSelector, LabelSelectorError, Operator, Requirement};
