//! What Agones' services share: each is one set of functions, called over gRPC or through its REST gateway.
//!
//! A message is one struct that derives both `prost::Message` and serde, so nothing is generated at build time.

pub mod gateway;
pub mod grpc;

pub use coracle_registry::ByteStream as Body;
pub use tonic::{Code, Status};

/// The largest message that a service reads, as in gRPC's defaults.
const MAX_MESSAGE: usize = 4 << 20;
