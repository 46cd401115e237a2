//! Which Pod and port a proxy's URL stands for. Its name is written `[scheme:]name[:port]`.

use std::{net::IpAddr, sync::Arc};

use coracle_controllers::resources::{ENDPOINTS, NODES, SERVICES};
use coracle_registry::{Registry, Request};
use coracle_schema::{ApiError, Reason, Result, go::quote};
use serde::Deserialize;

use crate::pod::{Pod, load};

pub struct Target {
    pub pod: Pod,
    pub port: u16,
    pub is_https: bool,
}

struct Name<'a> {
    is_https: bool,
    name: &'a str,
    port: &'a str,
}

impl<'a> Name<'a> {
    fn parse(text: &'a str, what: &str) -> Result<Self> {
        let (scheme, name, port) = match text.split(':').collect::<Vec<_>>()[..] {
            [name] => ("", name, ""),
            [name, port] => ("", name, port),
            [scheme @ ("" | "http" | "https"), name, port] => (scheme, name, port),
            _ => ("", "", ""),
        };
        if name.is_empty() {
            return Err(ApiError::bad_request(format_args!("invalid {what} request {}", quote(text))));
        }
        Ok(Self { is_https: scheme == "https", name, port })
    }
}

fn unavailable(why: impl std::fmt::Display) -> ApiError {
    ApiError::new(Reason::ServiceUnavailable, why)
}

pub fn unreachable(why: impl std::fmt::Display) -> ApiError {
    unavailable(format_args!("error trying to reach service: {why}"))
}

pub async fn of_pod(registry: &Arc<Registry>, request: &Request) -> Result<Target> {
    let Name { is_https, name, port } = Name::parse(&request.name, "pod")?;
    let pod = Pod::load(registry, &request.namespace, name).await?;
    if !pod.ip().parse().is_ok_and(|ip: IpAddr| !(ip.is_loopback() || ip.is_unspecified() || ip.is_multicast())) {
        return Err(ApiError::bad_request("address not allowed"));
    }
    let port = match port {
        "" => pod.first_port().unwrap_or(if is_https { 443 } else { 80 }),
        _ => port.parse().map_err(|_| unreachable(format_args!("{} is not a port's number", quote(port))))?,
    };
    Ok(Target { pod, port, is_https })
}

#[derive(Deserialize)]
struct Service {
    spec: Ports,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Endpoints {
    subsets: Vec<Ports>,
}

/// A Service's spec, or a subset of its Endpoints.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Ports {
    ports: Vec<Port>,
    addresses: Vec<Address>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Port {
    name: String,
    port: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Address {
    ip: String,
    target_ref: Reference,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reference {
    namespace: String,
    name: String,
}

/// Any of the Service's ready endpoints that is a Pod in its namespace.
pub async fn of_service(registry: &Arc<Registry>, request: &Request) -> Result<Target> {
    let (Name { is_https, name, port }, namespace) = (Name::parse(&request.name, "service")?, &request.namespace);
    let port_name = match port.parse::<i64>() {
        Ok(number) => {
            let service: Service = load(registry, SERVICES, namespace, name).await?.view()?;
            let missing = || unavailable(format_args!("no service port {number} found for service {}", quote(name)));
            service.spec.ports.into_iter().find(|port| i64::from(port.port) == number).ok_or_else(missing)?.name
        }
        Err(_) => port.into(),
    };
    let Endpoints { subsets } = load(registry, ENDPOINTS, namespace, name).await?.view()?;
    let mut candidates = Vec::new();
    for subset in &subsets {
        let port = subset.ports.iter().find(|port| port.name == port_name);
        let local = subset.addresses.iter().filter(|address| address.target_ref.namespace == *namespace);
        candidates.extend(local.filter_map(|address| Some((address, port?.port))));
    }
    while !candidates.is_empty() {
        let (address, port) = candidates.swap_remove(registry.random().below(candidates.len()));
        let pod = Pod::load(registry, namespace, &address.target_ref.name).await.ok();
        if let Some(pod) = pod.filter(|pod| pod.ip() == address.ip) {
            return Ok(Target { pod, port, is_https });
        }
    }
    let asked = if subsets.is_empty() { name } else { &request.name };
    Err(unavailable(format_args!("no endpoints available for service {}", quote(asked))))
}

/// There is nothing behind a Node.
pub async fn of_node(registry: &Registry, request: &Request) -> Result<Target> {
    load(registry, NODES, "", Name::parse(&request.name, "node")?.name).await?;
    Err(unreachable("Coracle does not serve nodes/proxy, since its nodes have no kubelet API"))
}
