//! The Pods behind one Service, kept up one Pod at a time.

use std::{net::IpAddr, sync::Arc};

use coracle_registry::{ObjectKey, Record};
use imbl::{OrdMap, OrdSet};
use serde_json::{Value, json};

use super::{
    legacy::Addresses,
    slices::Slices,
    views::{Family, Pod, Port, Service},
    without_nulls,
};
use crate::{resources::NODES, runtime::Context};

/// One Pod, as one Service sees it.
#[derive(PartialEq)]
pub struct Backend {
    pub pod: ObjectKey,
    uid: String,
    addresses: Vec<IpAddr>,
    pub ports: Vec<Port>,
    pub serving: bool,
    pub terminating: bool,
    node: Option<String>,
    is_node_known: bool,
    zone: Option<String>,
    hostname: Option<String>,
    /// When it last became ready or ceased to be.
    since: Option<String>,
}

impl Backend {
    /// A Pod without an address is no backend.
    pub fn of(record: &Record, pod: &Pod, name: &str, service: &Service, context: &Context) -> Option<Self> {
        pod.addresses().next()?;
        let node = pod.spec.node_name.as_ref().and_then(|node| context.get(&NODES.key("", node)));
        let zone = node.as_ref().and_then(|node| node.label("topology.kubernetes.io/zone"));
        Some(Self {
            pod: record.key(),
            uid: record.uid().into(),
            addresses: pod.addresses().collect(),
            ports: service.ports_of(pod),
            serving: pod.readiness().is_some_and(|ready| ready.status == "True"),
            terminating: record.is_deleting(),
            node: pod.spec.node_name.clone(),
            is_node_known: node.is_some(),
            zone: zone.filter(|zone| !zone.is_empty()).map(Into::into),
            hostname: pod.spec.hostname.clone().filter(|_| pod.spec.subdomain == name),
            since: pod.readiness().and_then(|ready| ready.last_transition_time.clone()),
        })
    }

    pub fn address(&self, family: Family) -> Option<IpAddr> {
        self.addresses.iter().copied().find(|address| Family::of(*address) == family)
    }

    pub fn is_ready(&self, service: &Service) -> bool {
        service.spec.publish_not_ready_addresses || self.serving && !self.terminating
    }

    /// As Endpoints list it.
    pub fn as_address(&self, address: IpAddr) -> Value {
        without_nulls(
            json!({"ip": address, "hostname": self.hostname, "nodeName": self.node, "targetRef": self.reference()}),
        )
    }

    /// As an EndpointSlice lists it.
    pub fn as_endpoint(&self, family: Family, service: &Service) -> Value {
        let ready = self.is_ready(service);
        without_nulls(json!({
            "addresses": [self.address(family)],
            "conditions": {"ready": ready, "serving": self.serving, "terminating": self.terminating},
            "hostname": self.hostname,
            "nodeName": self.node,
            "zone": self.zone,
            "targetRef": self.reference(),
            "hints": service.spec.traffic_distribution.as_deref().filter(|_| ready).and_then(|wish| self.hints(wish)),
        }))
    }

    fn reference(&self) -> Value {
        json!({"kind": "Pod", "namespace": self.pod.namespace(), "name": self.pod.name(), "uid": self.uid})
    }

    fn hints(&self, distribution: &str) -> Option<Value> {
        let named = |name: &String| json!([{"name": name}]);
        let (zones, nodes) =
            (self.zone.as_ref().map(named), self.node.as_ref().filter(|_| distribution == "PreferSameNode").map(named));
        (zones.is_some() || nodes.is_some()).then(|| without_nulls(json!({"forZones": zones, "forNodes": nodes})))
    }
}

/// A Service with a selector, and its backends in both of the forms in which they are published.
#[derive(Clone)]
pub struct Backends {
    pub record: Record,
    pub service: Arc<Service>,
    pub addresses: Addresses,
    pub slices: Slices,
    /// When the cause of the latest change came about, if that is known.
    pub trigger_time: Option<String>,
    /// The Pods that no slice lists, since their node does not exist.
    pub stranded: OrdSet<ObjectKey>,
    by_pod: OrdMap<ObjectKey, Arc<Backend>>,
}

impl Backends {
    pub fn new(record: Record, service: Arc<Service>) -> Self {
        let slices = Slices::new(&record, &service.spec.ip_families);
        let (addresses, trigger_time, stranded, by_pod) = Default::default();
        Self { record, service, slices, addresses, trigger_time, stranded, by_pod }
    }

    /// Notes what a Pod now is, and gives the slices that change by it. `None` means that nothing has changed.
    pub fn set(&mut self, pod: &ObjectKey, backend: Option<Backend>) -> Option<Vec<ObjectKey>> {
        if self.by_pod.get(pod).map(AsRef::as_ref) == backend.as_ref() {
            return None;
        }
        let backend = backend.map(Arc::new);
        let old = match &backend {
            Some(backend) => self.by_pod.insert(pod.clone(), backend.clone()),
            None => self.by_pod.remove(pod),
        };
        let since = backend.as_ref().and_then(|backend| backend.since.clone());
        self.trigger_time = since.filter(|since| old.as_ref().is_none_or(|old| old.since.as_ref() != Some(since)));
        self.addresses.replace(old.as_deref(), backend.as_ref(), &self.service);
        let is_stranded = backend.as_ref().is_some_and(|backend| !backend.is_node_known)
            && !self.service.spec.publish_not_ready_addresses;
        if is_stranded {
            self.stranded.insert(pod.clone())
        } else {
            self.stranded.remove(pod)
        };
        Some(self.slices.set(pod, backend.as_ref().filter(|_| !is_stranded)))
    }
}
