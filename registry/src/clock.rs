//! A cluster's own time.

use coracle_schema::time::Time;

/// The clock that stamps a cluster's objects and that everything in it waits on.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Clock {}

impl Clock {
    /// The time now.
    pub fn now(&self) -> Time {
        chrono::Utc::now()
    }

    /// Waits until the clock shows a time.
    pub async fn sleep_until(&self, time: Time) {
        while let Ok(left) = (time - self.now()).to_std() {
            tokio::time::sleep(left).await;
        }
    }
}
