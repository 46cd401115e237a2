//! The `coracle` binary, as a user at a shell meets it.

mod apply;
mod consistency;
#[cfg(unix)]
mod envtest;
mod etcd;
#[cfg(unix)]
mod run;
mod serve;
mod support;
