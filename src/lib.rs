//! A Kubernetes API server and its etcd in one library, for tests.
//!
//! ```
//! use k8s_openapi::api::core::v1::Namespace;
//!
//! # #[tokio::main]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let cluster = coracle::Cluster::builder().start().await?;
//! let client = kube::Client::new(cluster.service(), "default");
//!
//! let namespace = kube::Api::<Namespace>::all(client).get("kube-system").await?;
//! assert_eq!(namespace.status.and_then(|status| status.phase).as_deref(), Some("Active"));
//! # Ok(())
//! # }
//! ```

mod access;
mod builder;
mod cluster;
mod controllers;
mod controls;
mod error;
mod manifests;
mod replica;
mod snapshot;

pub use access::Access;
pub use builder::Builder;
pub use cluster::Cluster;
pub use controllers::Controllers;
pub use coracle_api::transport::{KeyPair, Service, TlsIdentity};
pub use coracle_controls::{Clock, ControlError, Fault, Injected, LoggedRequest, Wait};
pub use coracle_registry::{Operation, Review, Settings, outbound::ServiceMapping};
pub use coracle_schema::{ApiError, Meta, Object, Tree};
pub use coracle_streams::Exec;
pub use error::Error;
pub use snapshot::Snapshot;
