//! Cron schedules in the dialect of a CronJob, with the complaints that the real server has about a bad one.
//!
//! ```
//! use coracle_schema::{cron::{Schedule, Zone}, time};
//!
//! let schedule = Schedule::parse("30 2 * * *", Zone::named("Europe/Oslo")?)?;
//! let at = |text| time::parse(text).expect("a time");
//! // Half past two does not happen on the night when the clocks go forward,
//! assert_eq!(schedule.next(at("2025-03-29T12:00:00Z")), Some(at("2025-03-31T00:30:00Z")));
//! // and happens twice when they go back.
//! assert_eq!(schedule.next(at("2025-10-26T00:30:00Z")), Some(at("2025-10-26T01:30:00Z")));
//! assert_eq!(schedule.latest(at("2020-01-01T00:00:00Z"), at("2025-01-01T00:00:00Z")), Some(at("2024-12-31T01:30:00Z")));
//! # Ok::<(), String>(())
//! ```

mod field;
mod zone;

use chrono::{Datelike, TimeDelta, Timelike};
use field::{Bounds, Field};
pub use zone::Zone;

use crate::{go::parse_duration, time::Time};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: [&str; 7] = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"];
/// A schedule that is not due in this many seconds, five years, never is.
const HORIZON: i64 = 5 * 366 * 24 * 3600;

/// The moments at which something is due.
#[derive(Clone, Debug)]
pub struct Schedule(Rule);

#[derive(Clone, Debug)]
enum Rule {
    Every { seconds: i64 },
    Calendar(Calendar),
}

#[derive(Clone, Debug)]
struct Calendar {
    minute: Field,
    hour: Field,
    day: Field,
    month: Field,
    weekday: Field,
    zone: Zone,
}

impl Schedule {
    /// Reads five fields, or a descriptor such as `@daily` or `@every 1h`. A leading `TZ=` replaces the zone.
    pub fn parse(mut text: &str, mut zone: Zone) -> Result<Self, String> {
        if text.is_empty() {
            return Err("empty spec string".into());
        }
        if let Some(rest) = text.strip_prefix("TZ=").or_else(|| text.strip_prefix("CRON_TZ=")) {
            let (name, rest) = rest.split_once(' ').unwrap_or((rest, ""));
            zone = Zone::named(name).map_err(|fault| format!("provided bad location {name}: {fault}"))?;
            text = rest.trim();
        }
        if let Some(period) = text.strip_prefix("@every ") {
            let nanoseconds =
                parse_duration(period).map_err(|fault| format!("failed to parse duration {text}: {fault}"))?;
            return Ok(Self(Rule::Every { seconds: (nanoseconds / 1_000_000_000).max(1) }));
        }
        let fields = match text {
            "@yearly" | "@annually" => "0 0 1 1 *",
            "@monthly" => "0 0 1 * *",
            "@weekly" => "0 0 * * 0",
            "@daily" | "@midnight" => "0 0 * * *",
            "@hourly" => "0 * * * *",
            _ if text.starts_with('@') => return Err(format!("unrecognized descriptor: {text}")),
            _ => text,
        };
        let fields: Vec<_> = fields.split_whitespace().collect();
        let [minute, hour, day, month, weekday] = fields[..] else {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
        };
        Ok(Self(Rule::Calendar(Calendar {
            minute: Field::parse(minute, &Bounds(0, 59, &[]))?,
            hour: Field::parse(hour, &Bounds(0, 23, &[]))?,
            day: Field::parse(day, &Bounds(1, 31, &[]))?,
            month: Field::parse(month, &Bounds(1, 12, &MONTHS))?,
            weekday: Field::parse(weekday, &Bounds(0, 6, &WEEKDAYS))?,
            zone,
        })))
    }

    /// The first moment after a time at which it is due.
    pub fn next(&self, after: Time) -> Option<Time> {
        let after = after.timestamp();
        match &self.0 {
            Rule::Every { seconds } => Time::from_timestamp(after + seconds, 0),
            Rule::Calendar(calendar) => calendar.search((after.div_euclid(60) + 1) * 60, 60, HORIZON),
        }
    }

    /// The last moment after one time, and up to another, at which it was due.
    pub fn latest(&self, after: Time, until: Time) -> Option<Time> {
        let (start, end) = (after.timestamp(), until.timestamp());
        let latest = match &self.0 {
            Rule::Every { seconds } => Time::from_timestamp(end - (end - start).rem_euclid(*seconds), 0),
            Rule::Calendar(calendar) => calendar.search(end.div_euclid(60) * 60, -60, (end - start).min(HORIZON)),
        };
        latest.filter(|latest| *latest > after)
    }
}

impl Calendar {
    /// Walks real time and not the wall clock, so that a change of the clocks needs no care.
    fn search(&self, start: i64, step: i64, reach: i64) -> Option<Time> {
        let mut time = Time::from_timestamp(start, 0)?;
        while (time.timestamp() - start).abs() <= reach {
            let wall = self.zone.wall_clock(time);
            let minutes = match self.month.has(wall.month()) && self.has_day(&wall) && self.hour.has(wall.hour()) {
                true if self.minute.has(wall.minute()) => return Some(time),
                true => 1,
                false if step > 0 => 60 - wall.minute(),
                false => wall.minute() + 1,
            };
            time = time.checked_add_signed(TimeDelta::seconds(step * i64::from(minutes)))?;
        }
        None
    }

    fn has_day(&self, date: &impl Datelike) -> bool {
        let (day, weekday) = (self.day.has(date.day()), self.weekday.has(date.weekday().num_days_from_sunday()));
        if self.day.is_wildcard || self.weekday.is_wildcard { day && weekday } else { day || weekday }
    }
}
