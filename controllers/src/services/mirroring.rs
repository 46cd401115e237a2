//! Copies hand-written Endpoints, those of a Service without a selector, into EndpointSlices.

use std::{collections::BTreeMap, net::IpAddr};

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::{Result, Tree, ip};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    ANNOTATIONS, TRIGGER_TIME, keep, slices,
    views::{Family, Port, Service},
    without_nulls,
};
use crate::{
    resources::{ENDPOINT_SLICES, ENDPOINTS, SERVICES},
    runtime::{Context, Controller, Index, Next, Queue, controller_reference},
};

const MANAGER: &str = "endpointslicemirroring-controller.k8s.io";
const NOT_COPIED: [&str; 2] = [TRIGGER_TIME, "kubectl.kubernetes.io/last-applied-configuration"];
/// The most addresses of one family and one set of ports that are copied.
const CAPACITY: usize = 1000;

#[derive(Clone, Default)]
pub struct Mirroring {
    /// The slices that exist for each Endpoints.
    mirrors: Index<ObjectKey>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Original {
    metadata: Metadata,
    subsets: Vec<Subset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Subset {
    addresses: Vec<Address>,
    not_ready_addresses: Vec<Address>,
    ports: Vec<Port>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Address {
    ip: String,
    hostname: Option<String>,
    node_name: Option<String>,
    target_ref: Option<Value>,
}

impl Controller for Mirroring {
    type Key = ObjectKey;
    const NAME: &str = "endpoints";
    const INTEREST: Interest = Interest::In(&[SERVICES, ENDPOINTS, ENDPOINT_SLICES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let record = change.record();
        if !record.is(ENDPOINT_SLICES) {
            return queue.push(ENDPOINTS.key(record.namespace(), record.name()));
        }
        let original = |slice: &Record| Some(ENDPOINTS.key(slice.namespace(), slices::service_of(slice, MANAGER)?));
        self.mirrors.update(change, original);
        queue.extend(change.before().into_iter().chain(change.after()).filter_map(original));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let service = context.get(&SERVICES.key(key.namespace(), key.name())).as_ref().map(Service::of).transpose()?;
        let wanted = match context.get(key).filter(|_| service.is_some_and(|service| service.spec.selector.is_empty()))
        {
            Some(endpoints) => mirrors_of(&endpoints)?,
            None => BTreeMap::new(),
        };
        let spare: Vec<_> =
            self.mirrors.get(key).filter(|key| !wanted.contains_key(key)).filter_map(|key| context.get(key)).collect();
        for (key, mut slice) in wanted {
            // A cluster's mirror loses the prefix of its name when it is first rewritten.
            if context.get(&key).is_some() {
                slice.remove("metadata.generateName");
            }
            keep(ENDPOINT_SLICES, slice, &["metadata.labels", ANNOTATIONS, "ports", "endpoints"], None, context)
                .await?;
        }
        for slice in spare {
            context.delete(&slice, Default::default()).await?;
        }
        Ok(Next::Idle)
    }
}

fn mirrors_of(endpoints: &Record) -> Result<BTreeMap<ObjectKey, Value>> {
    if endpoints.label("endpointslice.kubernetes.io/skip-mirror") == Some("true") {
        return Ok(BTreeMap::new());
    }
    let Original { metadata: Metadata { mut annotations }, subsets } = endpoints.view()?;
    // Endpoints that serve as a lock say nothing of addresses.
    if annotations.contains_key("control-plane.alpha.kubernetes.io/leader") {
        return Ok(BTreeMap::new());
    }
    annotations.retain(|key, _| !NOT_COPIED.contains(&key.as_str()));
    let mirror = |((ports, family), members): (Group<'_>, Members)| {
        let key = slices::key_for(endpoints, (ports, family));
        let mut slice =
            slices::outline(&key, family, endpoints, controller_reference(ENDPOINTS, "Endpoints", endpoints), MANAGER);
        slice.set(ANNOTATIONS, json!(annotations));
        slice.set("ports", json!(Some(ports).filter(|ports| !ports.is_empty())));
        slice.set("endpoints", Value::from_iter(members.into_values()));
        (key, slice)
    };
    Ok(grouped(&subsets).into_iter().map(mirror).collect())
}

/// What the endpoints of one slice have in common.
type Group<'a> = (&'a [Port], Family);
type Members = BTreeMap<IpAddr, Value>;

fn grouped(subsets: &[Subset]) -> BTreeMap<Group<'_>, Members> {
    let mut groups = BTreeMap::<_, Members>::new();
    for subset in subsets {
        let mut by_family = BTreeMap::<_, Vec<_>>::new();
        for (addresses, ready) in [(&subset.addresses, true), (&subset.not_ready_addresses, false)] {
            for (ip, address) in addresses.iter().filter_map(|address| Some((ip::parse_address(&address.ip)?, address)))
            {
                by_family.entry(Family::of(ip)).or_default().push((ip, address.as_endpoint(ip, ready)));
            }
        }
        for (family, endpoints) in by_family {
            let members = groups.entry((&*subset.ports, family)).or_default();
            members.extend(endpoints.into_iter().take(CAPACITY - members.len()));
        }
    }
    groups
}

impl Address {
    fn as_endpoint(&self, ip: IpAddr, ready: bool) -> Value {
        without_nulls(json!({
            "addresses": [ip],
            "conditions": {"ready": ready},
            "hostname": self.hostname,
            "nodeName": self.node_name,
            "targetRef": self.target_ref,
        }))
    }
}
