//! Snapshots, and the forks that start from them.

use std::{fmt, fs, sync::Arc};

use async_trait::async_trait;
use coracle_controls::{Forked, Host};
use futures_util::FutureExt;

use crate::{ApiError, Builder, Cluster, Error};

/// A cluster's objects, options and clock at one moment. It outlives that cluster and its tokio runtime.
///
/// ```
/// # #[tokio::main]
/// # async fn main() -> Result<(), coracle::Error> {
/// let base = coracle::Cluster::builder().start().await?.snapshot().await?;
/// let (one, other) = (base.fork().await?, base.fork().await?);
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) options: Arc<Builder>,
    pub(crate) state: Arc<coracle_controls::Snapshot>,
}

impl Snapshot {
    /// Starts a copy on the current tokio runtime. It lives in memory, has its own credentials, and opens no socket.
    pub async fn fork(&self) -> Result<Cluster, Error> {
        self.options.start_fork(&self.state).await
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").finish_non_exhaustive()
    }
}

/// Starts the forks that a cluster's clients ask for.
pub(crate) struct Forker(pub Arc<Builder>);

#[async_trait]
impl Host for Forker {
    async fn fork(&self, snapshot: &coracle_controls::Snapshot) -> Result<Forked, ApiError> {
        let cluster = self.0.start_fork(snapshot).await.map_err(ApiError::internal)?;
        let access = cluster.listen().await.map_err(ApiError::internal)?;
        Ok(Forked {
            server: access.url().into(),
            token: access.token().into(),
            certificate_authority: access.ca_pem().into(),
            kubeconfig: fs::read_to_string(access.kubeconfig()).map_err(ApiError::internal)?,
            kubeconfig_path: access.kubeconfig().to_string_lossy().into(),
            close: cluster.close().boxed(),
        })
    }
}
