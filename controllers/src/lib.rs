//! What makes a cluster act: one small [`runtime`], and the built-in controllers that run on it.

mod api_services;
mod autoscaler;
pub mod behavior;
mod certificate_signer;
mod events;
mod garbage_collector;
mod kubelet;
pub mod metrics;
mod namespace;
pub mod nodes;
pub mod placement;
mod pod_condition;
mod quota;
pub mod resources;
mod role_aggregation;
pub mod runtime;
mod scheduler;
mod services;
mod token_secrets;
pub mod volumes;
mod workloads;

use runtime::Registration;

/// What a real API server does itself, and so runs whichever controllers are chosen.
pub fn of_api_server() -> Registration {
    Registration::of(api_services::ApiServices::default())
}

/// Kubernetes' own controllers. Each is one line here.
pub fn built_in() -> Vec<Registration> {
    let mut controllers = vec![
        Registration::of(certificate_signer::CertificateSigner),
        Registration::of(autoscaler::Autoscalers::default()),
        Registration::of(events::EventExpiry),
        Registration::of(garbage_collector::GarbageCollector::default()),
        Registration::of(namespace::NamespaceDeletion::default()),
        Registration::of(namespace::DefaultServiceAccount),
        Registration::of(role_aggregation::RoleAggregation::default()),
        Registration::of(token_secrets::TokenSecrets::default()),
        Registration::of(namespace::RootCertificate),
        Registration::of(quota::QuotaUsage::default()),
        Registration::of(services::Endpoints::default()),
        Registration::of(services::Mirroring::default()),
        Registration::of(services::LoadBalancer),
        Registration::of(volumes::Binder::default()),
        Registration::of(volumes::EphemeralClaims),
        Registration::of(volumes::Protection::default()),
        Registration::of(volumes::provisioner::Provisioner),
        Registration::of(scheduler::Scheduler::default()),
        Registration::of(kubelet::Kubelet::default()),
        Registration::of(nodes::NodeLifecycle::default()),
        Registration::of(nodes::NodeMonitor::default()),
        Registration::of(nodes::TaintEviction::default()),
        Registration::of(nodes::PodGarbageCollector::default()),
    ];
    controllers.extend(workloads::all());
    controllers
}
