//! The `coracle` binary, as a user at a shell meets it.

mod apply;
mod serve;
mod support;
