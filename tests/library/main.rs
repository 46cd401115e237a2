//! Coracle as a Rust test uses it: in the process, through a kube client.

mod cluster;
mod fleets;
mod openapi;
mod ownership;
mod sockets;
mod support;
