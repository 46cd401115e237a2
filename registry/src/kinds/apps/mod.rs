//! The kinds of the `apps` group.

pub mod deployment;
mod workload;
