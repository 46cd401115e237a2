//! The one HTTP client with which a cluster calls out: to webhooks, and to the servers behind APIServices.
//!
//! It follows no redirect and uses no proxy, so a request goes only where its [`Destination`] says.

mod client;
mod error;
mod trust;

use std::net::SocketAddr;

pub use client::Client;
pub use error::Error;
use http::Uri;
pub use trust::Trust;

/// Where a request goes, and who must be found there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    /// An `http` or `https` URL. Its host is the name that the server's certificate must have.
    pub url: Uri,
    /// The address to dial in place of the URL's host and port.
    pub via: Option<SocketAddr>,
    /// Which certificates to accept.
    pub trust: Trust,
}
