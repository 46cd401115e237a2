//! The kinds of the core group.

pub(super) mod config_map;
mod data;
pub(super) mod event;
pub(super) mod finalizers;
pub(super) mod namespace;
pub(super) mod node;
pub(super) mod pod;
pub(super) mod pod_template;
pub(super) mod replication_controller;
pub(super) mod secret;
pub(super) mod service;
pub(super) mod service_account;
