//! The kinds of storage.k8s.io.

pub(super) mod classes;
pub(super) mod csi_driver;
pub(super) mod csi_node;
pub(super) mod csi_storage_capacity;
pub(super) mod volume_attachment;

use coracle_schema::{Tree, check::Check};

use crate::Habits;

const API_VERSION: &str = "storage.k8s.io/v1";

/// The habits of most of the kinds that a CSI driver writes.
fn driver_habits() -> Habits {
    Habits { update_needs_version: true, delete_returns_object: true, ..Habits::default() }
}

/// The most that the keys and values of a map may come to.
const MAX_MAP_BYTES: usize = 256 * 1024;

fn bounded_map(map: &Check<'_>) {
    if map.entries("").map(|(key, value)| key.len() + value.text("").len()).sum::<usize>() > MAX_MAP_BYTES {
        map.too_long(MAX_MAP_BYTES);
    }
}
