//! What a namespace begins with, and how it ends.

mod contents;
mod defaults;
mod deletion;

pub use defaults::{DefaultServiceAccount, RootCertificate};
pub use deletion::NamespaceDeletion;
