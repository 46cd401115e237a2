//! The kinds of the core group.

pub(super) mod component_status;
pub(super) mod config_map;
mod data;
pub(super) mod endpoints;
pub(super) mod event;
pub(super) mod finalizers;
pub(super) mod limit_range;
pub(super) mod namespace;
pub(super) mod node;
pub(super) mod persistent_volume;
pub(super) mod persistent_volume_claim;
pub(super) mod pod;
pub(super) mod pod_template;
pub(super) mod replication_controller;
pub(super) mod resource_quota;
pub(super) mod secret;
pub(super) mod service;
pub(super) mod service_account;
