//! What each server's sidecar would hold in memory. A restart forgets it, as a sidecar's restart does.

use std::collections::HashMap;

use chrono::{SubsecRound, TimeDelta};
use coracle_schema::time::Time;
use parking_lot::Mutex;

use crate::server::Health;

/// The component that a sidecar's Events come from.
pub(crate) const COMPONENT: &str = "gameserver-sidecar";
/// The message of the Event for a state that the SDK has set.
pub(crate) const STATE_CHANGE: &str = "SDK state change";

/// The sidecars of one cluster, by their servers' uids. The simulated game needs none.
#[derive(Default)]
pub(crate) struct Sidecars(Mutex<HashMap<String, Sidecar>>);

#[derive(Default)]
struct Sidecar {
    pulse: Option<Pulse>,
    /// `status.reservedUntil`, with the part of a second that the status drops.
    reserved_until: Option<Time>,
}

#[derive(Clone, Copy)]
struct Pulse {
    started: Time,
    last_ping: Time,
}

impl Sidecars {
    /// Notes a health ping. It wakes nothing: the controller looks when the earlier deadline comes.
    pub(crate) fn ping(&self, uid: &str, now: Time) {
        if let Some(pulse) = self.0.lock().get_mut(uid).and_then(|sidecar| sidecar.pulse.as_mut()) {
            pulse.last_ping = pulse.last_ping.max(now);
        }
    }

    /// When a server fails if it sends no more pings. The first call starts its checks.
    pub(crate) fn health_deadline(&self, uid: &str, health: Health, now: Time) -> Option<Time> {
        self.with(uid, |sidecar| sidecar.pulse.get_or_insert(Pulse { started: now, last_ping: now }).deadline(health))
    }

    /// Stops a server's checks, so that they would start afresh.
    pub(crate) fn stop_health_checks(&self, uid: &str) {
        if let Some(sidecar) = self.0.lock().get_mut(uid) {
            sidecar.pulse = None;
        }
    }

    pub(crate) fn reserve(&self, uid: &str, until: Time) {
        self.with(uid, |sidecar| sidecar.reserved_until = Some(until));
    }

    /// When the reservation that the status shows really ends.
    pub(crate) fn reservation_end(&self, uid: &str, shown: Time) -> Time {
        let exact = self.0.lock().get(uid).and_then(|sidecar| sidecar.reserved_until);
        exact.filter(|exact| exact.trunc_subsecs(0) == shown).unwrap_or(shown)
    }

    pub(crate) fn forget(&self, uid: &str) {
        self.0.lock().remove(uid);
    }

    fn with<T>(&self, uid: &str, act: impl FnOnce(&mut Sidecar) -> T) -> T {
        act(self.0.lock().entry(uid.into()).or_default())
    }
}

impl Pulse {
    /// Checks come once a period after the initial delay, and one fails if the last ping is a period old.
    /// `None` is later than any time.
    fn deadline(self, health: Health) -> Option<Time> {
        let period = i64::from(health.period_seconds.max(1)) * 1000;
        let first_check = i64::from(health.initial_delay_seconds) * 1000;
        let stale_from = (self.last_ping - self.started).num_milliseconds() + period;
        let checks_passed = ((stale_from - first_check).max(0) + period - 1) / period;
        let last_check = checks_passed + i64::from(health.failure_threshold.max(1)) - 1;
        let lifetime = last_check.checked_mul(period)?.checked_add(first_check)?;
        self.started.checked_add_signed(TimeDelta::try_milliseconds(lifetime)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_to_fail([initial_delay_seconds, period_seconds, failure_threshold]: [u32; 3], ping: i64) -> Option<i64> {
        let health = Health { disabled: false, initial_delay_seconds, period_seconds, failure_threshold };
        let pulse = Pulse { started: Time::UNIX_EPOCH, last_ping: Time::UNIX_EPOCH + TimeDelta::seconds(ping) };
        pulse.deadline(health).map(|deadline| deadline.timestamp())
    }

    #[test]
    fn a_server_fails_at_the_last_of_its_allowed_checks() {
        assert_eq!(seconds_to_fail([5, 5, 3], 0), Some(15));
        assert_eq!(seconds_to_fail([5, 5, 3], 1), Some(20));
        assert_eq!(seconds_to_fail([5, 5, 3], 101), Some(120));
        assert_eq!(seconds_to_fail([60, 2, 1], 30), Some(60));
        assert_eq!(seconds_to_fail([1 << 31, 1 << 31, 1 << 31], 0), None);
    }
}
