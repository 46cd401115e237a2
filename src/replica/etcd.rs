//! The options that put a cluster on an etcd.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use coracle_outbound::Trust;
use coracle_registry::{Store, Summary};
use coracle_storage::{Election, EtcdOptions, HistoryLimit};
use tokio_rustls::rustls::{
    ClientConfig,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    sign::{CertifiedKey, SingleCertAndKey},
};

use crate::{ApiError, Builder, Error};

#[derive(Clone, Debug, Default)]
pub(crate) struct Etcd {
    servers: Vec<String>,
    prefix: Option<String>,
    ca_file: Option<PathBuf>,
    /// The files of a certificate and of its key.
    identity: Option<(PathBuf, PathBuf)>,
    compaction_interval: Option<Duration>,
}

impl Builder {
    /// Keeps objects and credentials in an etcd, given the URLs of its members. Clusters with the same etcd and
    /// prefix are replicas of one cluster.
    pub fn etcd_servers(mut self, urls: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.etcd.get_or_insert_default().servers = urls.into_iter().map(Into::into).collect();
        self
    }

    /// Sets what the cluster's keys in etcd begin with. The default is `/coracle`.
    pub fn etcd_prefix(mut self, prefix: impl Into<String>) -> Self {
        self.etcd.get_or_insert_default().prefix = Some(prefix.into());
        self
    }

    /// Trusts the authorities in a PEM file for etcd's certificate, and not those of this machine.
    pub fn etcd_ca_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.etcd.get_or_insert_default().ca_file = Some(path.into());
        self
    }

    /// Shows etcd a client certificate, from two PEM files.
    pub fn etcd_client_certificate(mut self, certificate: impl Into<PathBuf>, key: impl Into<PathBuf>) -> Self {
        self.etcd.get_or_insert_default().identity = Some((certificate.into(), key.into()));
        self
    }

    /// Compacts the whole of etcd at an interval, up to where it was one interval before. By default, and with
    /// an interval of zero, it is never compacted.
    pub fn etcd_compaction_interval(mut self, interval: Duration) -> Self {
        self.etcd.get_or_insert_default().compaction_interval = Some(interval).filter(|it| !it.is_zero());
        self
    }
}

impl Etcd {
    pub(crate) async fn connect(&self) -> Result<(Store, Election<Summary>), Error> {
        if self.servers.is_empty() {
            return Err(Error::EtcdOptions("the etcd options need etcd's servers; give their URLs"));
        }
        let mut options = EtcdOptions::new(&self.servers);
        options.prefix = self.prefix.clone().unwrap_or(options.prefix);
        options.compaction_interval = self.compaction_interval;
        options.tls = Some(Arc::new(self.tls()?));
        Ok(Store::on_etcd(&options, HistoryLimit::default()).await?)
    }

    fn tls(&self) -> Result<ClientConfig, Error> {
        let has_files = self.ca_file.is_some() || self.identity.is_some();
        if has_files && self.servers.iter().any(|url| url.starts_with("http://")) {
            return Err(Error::EtcdOptions("certificates are given for etcd, but a URL has no TLS; use https://"));
        }
        let mut config = match &self.ca_file {
            Some(path) => read(path, |pem| Trust::Bundle(pem.into()).tls_config().ok(), "a certificate")?,
            None => Trust::System.tls_config().map_err(ApiError::internal)?,
        };
        if let Some((certificate, key)) = &self.identity {
            let chain = |pem: Vec<u8>| CertificateDer::pem_slice_iter(&pem).collect::<Result<Vec<_>, _>>().ok();
            let chain = read(certificate, |pem| chain(pem).filter(|chain| !chain.is_empty()), "a certificate")?;
            let pair = |pem: Vec<u8>| {
                CertifiedKey::from_der(chain, PrivateKeyDer::from_pem_slice(&pem).ok()?, config.crypto_provider()).ok()
            };
            let pair = read(key, pair, "the certificate's key")?;
            config.client_auth_cert_resolver = Arc::new(SingleCertAndKey::from(pair));
        }
        Ok(config)
    }
}

fn read<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> Option<T>, what: &str) -> Result<T, Error> {
    let unusable = || io::Error::other(format!("it does not hold {what} as PEM"));
    fs::read(path).and_then(|pem| parse(pem).ok_or_else(unusable)).map_err(Error::file(path))
}
