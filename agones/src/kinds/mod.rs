//! One module for each kind, and the two vocabularies in which they describe their structure.

pub(crate) mod autoscaler;
pub(crate) mod fleet;
pub(crate) mod game_server;
mod go;
