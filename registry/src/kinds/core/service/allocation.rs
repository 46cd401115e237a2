//! Gives a Service its address and node ports, or checks the ones that it asks for.
//!
//! This runs before validation, so its refusals come alone and first.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt::Display,
    net::{IpAddr, Ipv4Addr},
};

use coracle_schema::{ApiError, Object, Reason, Result, Subject, Tree, check::FieldError, ip};
use serde_json::{Value, json};

use super::{
    families,
    pool::{Pools, address_claim, node_port_claim},
    spec::Spec,
};
use crate::{Claim, Context};

pub(super) fn claims(service: &Value) -> Vec<Claim> {
    let spec = Spec::of(service);
    let mut ports = held_node_ports(spec);
    ports.extend(spec.0.at("healthCheckNodePort").as_i64());
    cluster_ip(spec).map(address_claim).into_iter().chain(ports.into_iter().map(node_port_claim)).collect()
}

pub(super) fn allocate(service: &mut Object, old: Option<&Object>, context: Context<'_>) -> Result<()> {
    let (name, old) = (service.meta().name().to_owned(), old.map(|old| Spec::of(old)));
    let mut allocator =
        Allocator { subject: Subject { group: "", kind: "Service", name: &name }, pools: Pools::new(context) };
    if let Some(old) = old {
        keep_allocated(service.make("spec"), old);
    }
    families::follow_cluster_ip(service.make("spec"), old);
    families::settle(service, old).map_err(|errors| ApiError::invalid(allocator.subject, &errors))?;

    let spec = service.make("spec");
    let gains = |has: fn(Spec<'_>) -> bool, spec: &Value| has(Spec(spec)) && !old.is_some_and(has);
    if gains(|spec| spec.has_cluster_ip(), spec) && !Spec(spec).is_headless() {
        allocator.address(spec)?;
    }
    match old {
        _ if !Spec(spec).has_node_ports() => {}
        None => allocator.first_node_ports(spec)?,
        Some(old) => allocator.changed_node_ports(spec, old)?,
    }
    if gains(|spec| spec.has_health_check(), spec) {
        allocator.health_check_port(spec)?;
    }
    Ok(())
}

fn cluster_ip(spec: Spec<'_>) -> Option<Ipv4Addr> {
    match ip::parse_address(spec.0.text("clusterIP"))? {
        IpAddr::V4(address) => Some(address),
        IpAddr::V6(_) => None,
    }
}

/// An ExternalName Service may name node ports, but does not hold them.
fn held_node_ports(spec: Spec<'_>) -> BTreeSet<i64> {
    spec.node_ports().filter(|_| spec.has_node_ports()).collect()
}

/// Lets a client send its manifest again, without the values that the server chose for it.
fn keep_allocated(spec: &mut Value, old: Spec<'_>) {
    let keep = |spec: &mut Value, field| {
        if !spec.has(field) {
            spec.copy_from(old.0, field);
        }
    };
    if old.has_cluster_ip() && Spec(spec).has_cluster_ip() {
        keep(spec, "clusterIP");
        keep(spec, "clusterIPs");
    }
    if old.has_health_check() && Spec(spec).has_health_check() {
        keep(spec, "healthCheckNodePort");
    }
    if old.picks_node_ports() && Spec(spec).picks_node_ports() {
        let named: HashSet<_> = Spec(spec).node_ports().collect();
        let by_name: HashMap<_, _> =
            old.0.items("ports").iter().map(|port| (port.text("name"), port.int("nodePort"))).collect();
        for port in spec.items_mut("ports").iter_mut().filter(|port| !port.has("nodePort")) {
            if let Some(&kept) = by_name.get(port.text("name")).filter(|kept| **kept != 0 && !named.contains(kept)) {
                port.set("nodePort", kept);
            }
        }
    }
}

struct Allocator<'a> {
    subject: Subject<'a>,
    pools: Pools<'a>,
}

impl Allocator<'_> {
    fn address(&self, spec: &mut Value) -> Result<()> {
        if let Some(address) = cluster_ip(Spec(spec)) {
            return self.pools.take_address(address).map_err(|why| {
                let why = format_args!("failed to allocate IP {}: {why}", spec.text("clusterIP"));
                self.invalid("spec.clusterIPs", spec.at("clusterIPs").clone(), why)
            });
        }
        let address = self.pools.pick_address().map_err(|why| failure("a serviceIP", why))?;
        spec.set("clusterIP", address.to_string());
        spec.set("clusterIPs", json!([address]));
        Ok(())
    }

    /// On a new Service, ports with the same number share a node port unless they ask for different ones.
    fn first_node_ports(&mut self, spec: &mut Value) -> Result<()> {
        let picks = Spec(spec).picks_node_ports();
        let asking = spec.items("ports").iter().rev().filter(|port| port.has("nodePort"));
        let first_asked: HashMap<_, _> = asking.map(|port| (port.int("port"), port.int("nodePort"))).collect();
        let mut shared = HashMap::new();
        for (index, port) in spec.items_mut("ports").iter_mut().enumerate() {
            let (number, asked) = (port.int("port"), port.at("nodePort").as_i64());
            let node_port = match (shared.get(&number), asked) {
                (_, None) if !picks => continue,
                (Some(&shared), Some(asked)) if asked != shared => self.node_port(index, Some(asked))?,
                (Some(&shared), _) => shared,
                (None, _) => self.node_port(index, first_asked.get(&number).copied())?,
            };
            shared.entry(number).or_insert(node_port);
            port.set("nodePort", node_port);
        }
        Ok(())
    }

    fn changed_node_ports(&mut self, spec: &mut Value, old: Spec<'_>) -> Result<()> {
        let (picks, mut held, mut seen) = (Spec(spec).picks_node_ports(), held_node_ports(old), HashSet::new());
        for (index, port) in spec.items_mut("ports").iter_mut().enumerate() {
            let node_port = match port.at("nodePort").as_i64() {
                None if !picks => continue,
                Some(asked) if !held.insert(asked) => asked,
                asked => self.node_port(index, asked)?,
            };
            port.set("nodePort", node_port);
            let protocol = port.text("protocol");
            if !seen.insert((protocol, node_port)) {
                return Err(ApiError::new(
                    Reason::Unknown,
                    format_args!("duplicate nodePort: {{{protocol} {node_port}}}"),
                ));
            }
        }
        Ok(())
    }

    fn node_port(&mut self, index: usize, asked: Option<i64>) -> Result<i64> {
        let Some(port) = asked else { return self.pools.pick_node_port().map_err(|why| failure("a nodePort", why)) };
        self.pools
            .take_node_port(port)
            .map_err(|why| self.invalid(format!("spec.ports[{index}].nodePort"), port, why))?;
        Ok(port)
    }

    fn health_check_port(&mut self, spec: &mut Value) -> Result<()> {
        if let Some(port) = spec.at("healthCheckNodePort").as_i64() {
            let refuse = |why| failure(format_args!("requested HealthCheck NodePort {port}"), why);
            return self.pools.take_node_port(port).map_err(refuse);
        }
        let port = self.pools.pick_node_port().map_err(|why| failure("a HealthCheck NodePort 0", why))?;
        spec.set("healthCheckNodePort", port);
        Ok(())
    }

    fn invalid(&self, field: impl Into<String>, value: impl Into<Value>, why: impl Display) -> ApiError {
        ApiError::invalid(self.subject, &[FieldError::invalid(field, value, why)])
    }
}

fn failure(what: impl Display, why: impl Display) -> ApiError {
    ApiError::internal(format_args!("failed to allocate {what}: {why}"))
}
