//! What every backend promises, and what a data folder promises besides.
#![allow(clippy::unwrap_used, reason = "helpers fail as tests do")]

/// Runs each named `async fn(Backend)` of the module as one test per backend.
macro_rules! on_every_backend {
    ($($test:ident),* $(,)?) => {
        on_every_backend!(@in memory, Memory, $($test)*);
        on_every_backend!(@in disk, Disk, $($test)*);
    };
    (@in $module:ident, $backend:ident, $($test:ident)*) => {
        mod $module {
            $(
                #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
                async fn $test() {
                    super::$test(crate::support::Backend::$backend).await;
                }
            )*
        }
    };
}

mod concurrency;
mod crash;
mod edits;
mod folder;
mod leases;
mod model;
mod support;
mod transactions;
mod watch;
