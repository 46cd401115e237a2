//! The Schedule policy, which holds another policy for certain times.

use chrono::TimeDelta;
use coracle_schema::{
    cron::{Schedule, Zone},
    go::parse_duration,
    time::Time,
};
use serde::Deserialize;

use super::policy::{Policy, Undecided};

/// A period opens this much before its time, so that servers are Ready by then.
const HEAD_START: TimeDelta = TimeDelta::seconds(90);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Scheduled {
    between: Between,
    active_period: Period,
    policy: Policy,
}

#[derive(Default, Deserialize)]
struct Between {
    start: Option<Time>,
    end: Option<Time>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Period {
    timezone: String,
    start_cron: String,
    duration: String,
}

impl Scheduled {
    /// The inner policy, if it is due.
    pub fn policy_at(&self, now: Time) -> Result<&Policy, Undecided> {
        let Between { start, end } = self.between;
        let is_between = start.is_none_or(|start| start <= now) && end.is_none_or(|end| now <= end);
        let is_due = is_between && self.active_period.includes(now).map_err(Undecided::Failed)?;
        if is_due { Ok(&self.policy) } else { Err(Undecided::NotDue) }
    }
}

impl Period {
    /// A period without a duration never ends, so it has always begun.
    fn includes(&self, now: Time) -> Result<bool, String> {
        if self.start_cron.is_empty() || self.duration.is_empty() {
            return Ok(true);
        }
        let zone = if self.timezone.is_empty() { Zone::default() } else { Zone::named(&self.timezone)? };
        let duration = TimeDelta::nanoseconds(parse_duration(&self.duration).map_err(|fault| fault.to_string())?);
        let earliest_still_open = Schedule::parse(&self.start_cron, zone)?.next(now - duration);
        Ok(earliest_still_open.is_some_and(|start| start - HEAD_START < now))
    }
}
