//! What a Kubernetes object is: types, codecs, selectors and patches. Nothing here does I/O.

pub mod catalogue;
pub mod codec;
pub mod go;
pub mod ip;
pub mod jsonpath;
pub mod model;
pub mod names;
pub mod openapi;
pub mod patch;
pub mod quantity;
pub mod selector;
pub mod time;
