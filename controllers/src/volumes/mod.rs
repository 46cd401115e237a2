//! PersistentVolumes and their claims: binding, provisioning, and the finalizers that protect them.

mod binder;
mod claim;
mod ephemeral;
mod protection;
pub mod provisioner;
mod views;
mod volume;

pub(crate) use binder::Binder;
pub(crate) use ephemeral::EphemeralClaims;
pub(crate) use protection::Protection;
pub(crate) use views::{Claim, Class, SELECTED_NODE, Volume};
