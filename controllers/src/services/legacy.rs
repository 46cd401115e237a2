//! A Service's backends as one Endpoints object.

use std::{collections::BTreeMap, net::IpAddr, sync::Arc};

use coracle_registry::ObjectKey;
use coracle_schema::{Result, Tree};
use imbl::OrdMap;
use serde_json::{Value, json};

use super::{
    ANNOTATIONS, HEADLESS, OVER_CAPACITY,
    backends::{Backend, Backends},
    keep, labels_of, set_or_remove,
    views::{Port, Service},
};
use crate::{resources::ENDPOINTS, runtime::Context};

/// More addresses than this are left out, those that are not ready first.
const CAPACITY: usize = 1000;

/// The backends that Endpoints list: the ready ones by address, then the others.
#[derive(Clone, Default)]
pub struct Addresses(OrdMap<Place, Arc<Backend>>);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    not_ready: bool,
    address: IpAddr,
    pod: ObjectKey,
}

impl Addresses {
    pub fn replace(&mut self, old: Option<&Backend>, new: Option<&Arc<Backend>>, service: &Service) {
        if let Some(place) = old.and_then(|old| Place::of(old, service)) {
            self.0.remove(&place);
        }
        self.0.extend(new.and_then(|new| Some((Place::of(new, service)?, new.clone()))));
    }

    /// Backends with the same ports share a subset.
    fn subsets(&self) -> Value {
        let mut subsets = BTreeMap::<&[Port], Value>::new();
        for (place, backend) in self.0.iter().take(CAPACITY) {
            let list = if place.not_ready { "notReadyAddresses" } else { "addresses" };
            subsets.entry(&backend.ports).or_default().push(list, backend.as_address(place.address));
        }
        let with_ports = |(ports, mut subset): (&[Port], Value)| {
            for port in ports {
                let mut shown = json!(port);
                if port.name.is_empty() {
                    shown.remove("name");
                }
                subset.push("ports", shown);
            }
            subset
        };
        subsets.into_iter().map(with_ports).collect()
    }
}

impl Place {
    fn of(backend: &Backend, service: &Service) -> Option<Self> {
        let is_leaving = backend.terminating && !service.spec.publish_not_ready_addresses;
        let is_reachable = !backend.ports.is_empty() || !service.has_ports();
        let address = backend.address(*service.spec.ip_families.first()?).filter(|_| is_reachable && !is_leaving)?;
        Some(Self { not_ready: !backend.is_ready(service), address, pod: backend.pod.clone() })
    }
}

pub async fn publish(backends: &Backends, context: &Context) -> Result<()> {
    const LABELS: &str = "metadata.labels";
    let Backends { record, service, addresses, .. } = backends;
    let mut wanted =
        json!({"metadata": {"name": record.name(), "namespace": record.namespace(), "labels": labels_of(record)}});
    wanted.set_entry(LABELS, "endpoints.kubernetes.io/managed-by", "endpoint-controller");
    set_or_remove(&mut wanted, LABELS, HEADLESS, service.is_headless().then_some(""));
    set_or_remove(&mut wanted, ANNOTATIONS, OVER_CAPACITY, (addresses.0.len() > CAPACITY).then_some("truncated"));
    wanted.set("subsets", addresses.subsets());
    keep(ENDPOINTS, wanted, &[LABELS, "subsets"], backends.trigger_time.as_deref(), context).await
}
