//! Coracle as a Rust test uses it: in the process, through a kube client.

mod admission;
mod aggregation;
mod certificates;
mod cluster;
mod controls;
mod data_folder;
mod definitions;
mod etcd_port;
mod fleets;
mod game_server;
mod limits;
mod metrics;
mod openapi;
mod ownership;
mod pods;
mod services_and_volumes;
mod sockets;
mod support;
mod workloads;
