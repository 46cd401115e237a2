//! The ways in which requests reach an [`Api`](crate::Api): TLS, plain HTTP on loopback, and calls within the process.

mod connection;
mod credentials;
mod in_process;
mod listener;
mod other_protocol;
mod tls;

pub use credentials::{Credentials, CredentialsError, KeyPair};
pub use in_process::Service;
pub use listener::{serve_insecure, serve_loopback, serve_tls, serve_tls_as};
pub use other_protocol::{Gate, serve_other};
pub use tls::TlsIdentity;
