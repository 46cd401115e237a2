//! What makes a cluster act: one small [`runtime`], and the built-in controllers that run on it.

mod events;
mod garbage_collector;
mod namespace;
pub mod resources;
pub mod runtime;

use runtime::Registration;

/// Kubernetes' own controllers. Each is one line here.
pub fn built_in(ca_pem: &str) -> Vec<Registration> {
    vec![
        Registration::of(events::EventExpiry),
        Registration::of(garbage_collector::GarbageCollector::default()),
        Registration::of(namespace::NamespaceDeletion::default()),
        Registration::of(namespace::DefaultServiceAccount),
        Registration::of(namespace::RootCertificate(ca_pem.into())),
    ]
}
