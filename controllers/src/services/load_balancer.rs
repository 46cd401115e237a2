//! Gives each Service of type LoadBalancer an address, as a cloud does. Nothing listens there.

use std::net::{IpAddr, Ipv4Addr};

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, Tree, ip};
use serde_json::json;

use super::views::Service;
use crate::{
    resources::SERVICES,
    runtime::{Context, Controller, Next, Notice, Queue},
};

const CLEANUP: &str = "service.kubernetes.io/load-balancer-cleanup";
const INGRESS: &str = "status.loadBalancer.ingress";

#[derive(Clone)]
pub struct LoadBalancer;

impl Controller for LoadBalancer {
    type Key = ObjectKey;
    const NAME: &str = "load-balancer";
    const MANAGER: &str = "cloud-controller-manager";
    const INTEREST: Interest = Interest::In(&[SERVICES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.extend(change.after().map(Record::key));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key) else { return Ok(Next::Idle) };
        let service = Service::of(&record)?;
        // A Service that names a class belongs to another controller.
        if service.spec.load_balancer_class.is_some() {
            return Ok(Next::Idle);
        }
        let is_wanted = service.spec.service_type == "LoadBalancer" && !record.is_deleting();
        let report = |reason, message| context.report(&record, Notice::normal("service-controller", reason, message));
        match (is_wanted, service.metadata.finalizers.iter().any(|finalizer| finalizer == CLEANUP)) {
            (true, false) => {
                context.update(&record, |service| service.add_finalizer(CLEANUP)).await?;
                report("EnsuringLoadBalancer", "Ensuring load balancer").await;
            }
            (true, true) if !record.object()?.has(INGRESS) => {
                context
                    .update_status(&record, |object| object.set(INGRESS, json!([{"ip": address(&service)}])))
                    .await?;
                report("EnsuredLoadBalancer", "Ensured load balancer").await;
            }
            (false, true) => {
                context.update(&record, |service| service.remove_finalizer(CLEANUP)).await?;
                report("DeletingLoadBalancer", "Deleting load balancer").await;
                report("DeletedLoadBalancer", "Deleted load balancer").await;
            }
            _ => {}
        }
        Ok(Next::Idle)
    }
}

/// The address asked for, or else one in a range for benchmarks that ends as the cluster IP does, and so is unique.
fn address(service: &Service) -> Option<IpAddr> {
    ip::parse_address(&service.spec.load_balancer_ip).or_else(|| {
        let [_, _, third, fourth] = service.spec.cluster_ip.parse::<Ipv4Addr>().ok()?.octets();
        Some([198, 18, third, fourth].into())
    })
}
