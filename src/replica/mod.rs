//! A cluster that is one of several processes on an etcd.

mod etcd;
mod leadership;

use coracle_api::transport::Credentials;
use coracle_registry::Registry;

pub(crate) use self::{etcd::Etcd, leadership::Leadership};
use crate::{ApiError, Error};

/// The credentials of the replica that came first.
pub(crate) async fn shared_credentials(registry: &Registry) -> Result<Credentials, Error> {
    let generate = || {
        let credentials = Credentials::generate().map_err(ApiError::internal)?;
        serde_json::to_vec(&credentials).map_err(ApiError::internal)
    };
    let stored = registry.secret("credentials", generate).await?;
    serde_json::from_slice(&stored).map_err(|_| ApiError::internal("the credentials in etcd are damaged").into())
}
