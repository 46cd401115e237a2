//! The Kubernetes API over HTTP. Routes come from the storage map, so nothing here knows a kind.

mod body;
mod call;
mod connect;
mod discovery;
mod filter;
mod guard;
pub mod headers;
mod health;
mod identity;
mod media;
mod metrics;
pub mod openapi;
mod openid;
mod options;
mod path;
mod proxy;
mod render;
mod resources;
mod router;
mod side_service;
pub mod transport;
pub mod web_socket;

pub use filter::{Attempt, Events, Filter};
pub use identity::Peer;
pub use router::Api;
pub use side_service::SideService;
