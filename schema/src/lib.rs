//! What a Kubernetes object is: types, codecs, selectors and patches. Nothing here does I/O.

pub mod catalogue;
pub mod model;
