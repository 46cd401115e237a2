//! What every backend promises, and what a data folder promises besides.
#![allow(clippy::unwrap_used, reason = "helpers fail as tests do")]

/// Runs each named `async fn(Backend)` of the module as one test per backend.
macro_rules! on_every_backend {
    ($($test:ident),* $(,)?) => {
        on_own_backends!($($test),*);
        on_own_backends!(@in etcd, Etcd, true, $($test)*);
    };
}

/// As `on_every_backend`, for what only a backend that is its data's one writer can do.
macro_rules! on_own_backends {
    ($($test:ident),* $(,)?) => {
        on_own_backends!(@in memory, Memory, false, $($test)*);
        on_own_backends!(@in disk, Disk, false, $($test)*);
    };
    (@in $module:ident, $backend:ident, $needs_etcd:tt, $($test:ident)*) => {
        mod $module {
            $(
                #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
                #[cfg_attr($needs_etcd, ignore = "needs a real etcd: cargo xtask interop")]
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
mod replicas;
mod support;
mod transactions;
mod watch;
