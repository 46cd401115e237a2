//! How programs outside the process reach a cluster: its ports, and the files that name them.

pub(crate) mod credentials;
mod folder;
mod private_file;

use std::{
    fmt,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
};

use coracle_api::{
    Api,
    transport::{self, Credentials, Gate},
};
use coracle_registry::Registry;
use folder::Folder;
use tokio::task::JoinSet;

use crate::Error;

/// The administrator's way into a cluster that listens.
pub struct Access {
    // Dropped first, so that the kubeconfig never names a port that is closed.
    folder: Folder,
    url: String,
    insecure_url: Option<String>,
    etcd_url: Option<String>,
    credentials: Credentials,
    servers: JoinSet<()>,
}

impl Access {
    /// The server's address, such as `https://127.0.0.1:6443`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The address of the plain HTTP port, if there is one.
    pub fn insecure_url(&self) -> Option<&str> {
        self.insecure_url.as_deref()
    }

    /// The address of the etcd port, if there is one. It wants `admin.crt` and `admin.key`.
    pub fn etcd_url(&self) -> Option<&str> {
        self.etcd_url.as_deref()
    }

    /// The certificate authority that signed the server's certificate.
    pub fn ca_pem(&self) -> &str {
        &self.credentials.ca.certificate
    }

    /// The administrator's bearer token.
    pub fn token(&self) -> &str {
        &self.credentials.token
    }

    /// The kubeconfig. `ca.crt`, `admin.crt` and `admin.key` lie beside it.
    pub fn kubeconfig(&self) -> &Path {
        self.folder.kubeconfig()
    }

    /// The options for `curl -K`.
    pub fn curlrc(&self) -> PathBuf {
        self.folder.curlrc()
    }

    pub(crate) async fn close(mut self) {
        drop(self.folder);
        self.servers.shutdown().await;
    }
}

impl fmt::Debug for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Access").field("url", &self.url).field("kubeconfig", &self.kubeconfig()).finish_non_exhaustive()
    }
}

/// Where a cluster is asked to listen.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listening {
    pub port: u16,
    pub insecure_port: Option<u16>,
    pub etcd_port: Option<u16>,
    pub kubeconfig: Option<PathBuf>,
}

/// Ports and a folder that are held for a cluster that does not serve yet.
pub(crate) struct Site {
    folder: Folder,
    secure: Port,
    insecure: Option<Port>,
    etcd: Option<Port>,
}

impl Listening {
    pub fn reserve(&self) -> Result<Site, Error> {
        Ok(Site {
            folder: self.kubeconfig.as_deref().map_or_else(Folder::temporary, Folder::of)?,
            secure: Port::bind(self.port)?,
            insecure: self.insecure_port.map(Port::bind).transpose()?,
            etcd: self.etcd_port.map(Port::bind).transpose()?,
        })
    }
}

impl Site {
    pub fn open(self, api: &Api, registry: &Registry, credentials: &Credentials) -> Result<Access, Error> {
        let Self { folder, secure, insecure, etcd } = self;
        let (url, insecure_url) = (secure.url("https"), insecure.as_ref().map(|port| port.url("http")));
        let mut servers = JoinSet::new();
        servers.spawn(transport::serve_tls(api.clone(), secure.listener, credentials)?);
        if let Some(insecure) = insecure {
            servers.spawn(transport::serve_insecure(api.clone(), insecure.listener));
        }
        let etcd_url = etcd.as_ref().map(|port| port.url("https"));
        if let Some((etcd, url)) = etcd.zip(etcd_url.as_ref()) {
            let (server, gate) = (registry.etcd_server(url), Gate::for_administrator(credentials)?);
            servers.spawn(server.clone().tend());
            servers.spawn(transport::serve_other(etcd.listener, Some(gate), move |call| server.clone().handle(call)));
        }
        folder.publish(&url, credentials)?;
        Ok(Access { folder, url, insecure_url, etcd_url, credentials: credentials.clone(), servers })
    }
}

struct Port {
    listener: tokio::net::TcpListener,
    number: u16,
}

impl Port {
    fn bind(port: u16) -> Result<Self, Error> {
        let bind = || {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok(Self { number: listener.local_addr()?.port(), listener: listener.try_into()? })
        };
        bind().map_err(|cause| Error::Port { port, cause })
    }

    fn url(&self, scheme: &str) -> String {
        format!("{scheme}://{}:{}", Ipv4Addr::LOCALHOST, self.number)
    }
}
