//! What makes a cluster act: one small [`runtime`], and the built-in controllers that run on it.

mod events;
pub mod resources;
pub mod runtime;

use runtime::Registration;

/// Kubernetes' own controllers. Each is one line here.
pub fn built_in() -> Vec<Registration> {
    vec![Registration::of(events::EventExpiry)]
}
