//! How much later than they could a cluster's controllers act, where a test wants a real cluster's delays.

use std::collections::BTreeMap;

use chrono::TimeDelta;
use tokio::sync::watch;

/// The lag of each controller, by its name. Most have none.
#[derive(Debug, Default)]
pub struct Lags(watch::Sender<BTreeMap<String, TimeDelta>>);

impl Lags {
    /// The name under which the API server's own establishing of CustomResourceDefinitions lags.
    pub const DEFINITIONS: &str = "definitions";

    /// One controller's lag.
    pub fn of(&self, controller: &str) -> TimeDelta {
        lag(&self.0.borrow(), controller)
    }

    /// Replaces them all.
    pub fn set(&self, lags: BTreeMap<String, TimeDelta>) {
        self.0.send_replace(lags);
    }

    /// Waits until a controller's lag is not the given one.
    pub async fn until_not(&self, controller: &str, known: TimeDelta) {
        _ = self.0.subscribe().wait_for(|lags| lag(lags, controller) != known).await;
    }
}

fn lag(lags: &BTreeMap<String, TimeDelta>, controller: &str) -> TimeDelta {
    lags.get(controller).copied().unwrap_or_default()
}
