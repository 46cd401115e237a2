//! Plays scenarios against a Kubernetes API server.

mod client;

pub use client::{Client, Endpoint, Reply};
