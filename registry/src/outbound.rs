//! Where a cluster calls out to. A Service's address is only a label, so a Service is reached where the user maps it.

use std::{
    net::{Ipv4Addr, SocketAddr},
    str::FromStr,
};

use base64::{Engine, prelude::BASE64_STANDARD};
pub use coracle_outbound::{Client, Destination, Error, Trust};
use http::{Uri, uri::Scheme};
use serde::Deserialize;

use crate::Registry;

/// The annotation that maps a Service to a loopback address.
pub const LOCAL_ADDRESS: &str = "coracle.test/local-address";

/// How to reach a webhook, as a `clientConfig` says it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClientConfig {
    /// The whole URL, unless there is a Service.
    pub url: Option<String>,
    /// The Service, unless there is a URL.
    pub service: Option<ServiceReference>,
    /// The certificates to trust: PEM, in base64.
    pub ca_bundle: Option<String>,
}

impl ClientConfig {
    /// The certificates that it accepts.
    pub fn trust(&self) -> Result<Trust, Unreachable> {
        let bundle = self.ca_bundle.as_deref().unwrap_or_default().replace(['\r', '\n'], "");
        BASE64_STANDARD.decode(bundle).map(Trust::of_bundle).map_err(|_| Unreachable::Bundle)
    }
}

/// A path on a port of a Service.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ServiceReference {
    /// The Service's namespace.
    pub namespace: String,
    /// The Service's name.
    pub name: String,
    /// The path, if it is not `/`.
    pub path: Option<String>,
    /// The port, if it is not the caller's default.
    pub port: Option<i64>,
}

/// Why a [`ClientConfig`] leads nowhere.
#[derive(Debug, thiserror::Error)]
pub enum Unreachable {
    /// It has no URL that HTTP could use.
    #[error("{0:?} is not an http or https URL")]
    Url(String),
    /// Its bundle is not base64.
    #[error("caBundle is not base64")]
    Bundle,
    /// Its Service is not mapped.
    #[error(
        "the Service {namespace}/{name} has only a simulated address; map it to the program that serves it, with the \
         annotation {LOCAL_ADDRESS}=127.0.0.1:PORT on the Service, with --map-service \
         {namespace}/{name}=127.0.0.1:PORT, or with Builder::map_service"
    )]
    Unmapped {
        /// The Service's namespace.
        namespace: String,
        /// The Service's name.
        name: String,
    },
    /// A Service is mapped to something other than a port on this machine.
    #[error("a Service cannot be mapped to {0:?}; give a loopback address and a port, such as 127.0.0.1:9443")]
    NotLocal(String),
    /// A mapping is not written as it should be.
    #[error("write a mapping as NAMESPACE/NAME=127.0.0.1:PORT")]
    Syntax,
}

/// The loopback address at which a Service is served, whichever of its ports is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServiceMapping {
    namespace: String,
    name: String,
    address: SocketAddr,
}

impl ServiceMapping {
    /// Maps a Service to a port of 127.0.0.1.
    pub fn to_port(namespace: impl Into<String>, name: impl Into<String>, port: u16) -> Self {
        Self { namespace: namespace.into(), name: name.into(), address: (Ipv4Addr::LOCALHOST, port).into() }
    }
}

/// Reads `NAMESPACE/NAME=ADDRESS:PORT`.
impl FromStr for ServiceMapping {
    type Err = Unreachable;

    fn from_str(text: &str) -> Result<Self, Unreachable> {
        let (service, address) = text.split_once('=').ok_or(Unreachable::Syntax)?;
        let (namespace, name) = service.split_once('/').ok_or(Unreachable::Syntax)?;
        Ok(Self { namespace: namespace.into(), name: name.into(), address: local_address(address)? })
    }
}

fn local_address(text: &str) -> Result<SocketAddr, Unreachable> {
    let address = text.replacen("localhost:", "127.0.0.1:", 1).parse::<SocketAddr>().ok();
    address.filter(|address| address.ip().is_loopback()).ok_or_else(|| Unreachable::NotLocal(text.into()))
}

/// A cluster's client, and the mappings that it was started with.
#[derive(Default)]
pub(crate) struct Outbound {
    client: Client,
    mappings: Vec<ServiceMapping>,
}

impl Registry {
    /// Maps Services, which need not exist. A later mapping of the same Service wins, and an annotation over all.
    pub fn with_service_mappings(mut self, mappings: impl IntoIterator<Item = ServiceMapping>) -> Self {
        self.outbound.mappings.extend(mappings);
        self
    }

    /// The cluster's HTTP client.
    pub fn client(&self) -> &Client {
        &self.outbound.client
    }

    /// Where a `clientConfig` leads, given the scheme and the default port with which a Service is called.
    pub fn destination(&self, config: &ClientConfig, scheme: &str, port: u16) -> Result<Destination, Unreachable> {
        let text = match &config.service {
            Some(ServiceReference { namespace, name, path, port: own_port }) => {
                let (port, path) = (own_port.unwrap_or(port.into()), path.as_deref().unwrap_or_default());
                format!("{scheme}://{name}.{namespace}.svc:{port}/{}", path.strip_prefix('/').unwrap_or(path))
            }
            None => config.url.clone().unwrap_or_default(),
        };
        let is_http = |url: &Uri| url.scheme().is_some_and(|scheme| [Scheme::HTTP, Scheme::HTTPS].contains(scheme));
        let url = text.parse().ok().filter(is_http).ok_or(Unreachable::Url(text))?;
        let service = match &config.service {
            Some(service) => Some((service.namespace.as_str(), service.name.as_str())),
            None => url.host().and_then(service_of_host),
        };
        let via = service.map(|(namespace, name)| self.service_address(namespace, name)).transpose()?;
        Ok(Destination { url, via, trust: config.trust()? })
    }

    /// The loopback address that a Service is mapped to.
    pub fn service_address(&self, namespace: &str, name: &str) -> Result<SocketAddr, Unreachable> {
        let service = self.peek("v1", "services", namespace, name).and_then(|service| service.object().ok());
        if let Some(address) = service.as_ref().and_then(|service| service.meta().annotation(LOCAL_ADDRESS)) {
            return local_address(address);
        }
        let mapping = self.outbound.mappings.iter().rfind(|known| known.namespace == namespace && known.name == name);
        let unmapped = || Unreachable::Unmapped { namespace: namespace.into(), name: name.into() };
        mapping.map(|mapping| mapping.address).ok_or_else(unmapped)
    }
}

/// The namespace and name in a Service's DNS name. A resolver must not be asked: in CI it may be a real cluster's.
fn service_of_host(host: &str) -> Option<(&str, &str)> {
    let host = host.trim_end_matches('.').trim_end_matches(".cluster.local").strip_suffix(".svc")?;
    host.split_once('.').map(|(name, namespace)| (namespace, name))
}
