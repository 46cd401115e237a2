//! The limit on open files, which many systems set to fewer than a server has watchers.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Enough for all connections to one port, and the most that macOS always grants.
const WANTED: u64 = 10_240;

pub fn raise_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    if current.is_some_and(|current| current < WANTED) {
        // With the old limit the server still works, for fewer clients at once.
        _ = setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(WANTED).min(WANTED)), maximum });
    }
}
