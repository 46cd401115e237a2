//! What Agones' services share: each is one set of functions, called over gRPC or through its REST gateway.
//!
//! A message is one struct that derives both `prost::Message` and serde, so nothing is generated at build time.

pub mod gateway;

pub use coracle_grpc as grpc;
pub use coracle_registry::ByteStream as Body;
pub use tonic::{Code, Status};
