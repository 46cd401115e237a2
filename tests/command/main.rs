//! The `coracle` binary, as a user at a shell meets it.

mod apply;
#[cfg(unix)]
mod run;
mod serve;
mod support;
