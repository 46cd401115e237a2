//! The vocabulary in which a kind states its rules, so that they read like a table.
//!
//! ```
//! use coracle_schema::{check::check, names};
//!
//! let container = serde_json::json!({"ports": [{"containerPort": 70000}]});
//! let errors = check(&container, |container| {
//!     container.field("name").required().format(names::dns_label);
//!     container.field("ports").for_each(|port| {
//!         port.field("containerPort").required().port_number();
//!         port.field("protocol").optional().one_of(&["SCTP", "TCP", "UDP"]);
//!     });
//! });
//! assert_eq!(errors[0].to_string(), "name: Required value");
//! assert_eq!(errors[1].field, "ports[0].containerPort");
//! ```

mod cursor;
mod error;
pub mod metadata;
mod rules;

pub use cursor::{Check, check, check_with_warnings};
pub use error::{FieldError, Problem};
