//! Times as the API writes them.

use chrono::{DateTime, SecondsFormat, Utc};

/// A moment on a cluster's clock.
pub type Time = DateTime<Utc>;

/// Reads an RFC 3339 time in any zone.
pub fn parse(text: &str) -> Option<Time> {
    // chrono also takes a space, lower case and leap seconds, none of which Go does.
    let strict = text.as_bytes().get(10) == Some(&b'T') && !text.ends_with('z') && text.get(17..19) != Some("60");
    DateTime::parse_from_rfc3339(text).ok().filter(|_| strict).map(|time| time.to_utc())
}

/// Writes a time in whole seconds.
pub fn seconds(time: Time) -> String {
    time.to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// Writes a time in microseconds.
pub fn micros(time: Time) -> String {
    time.to_rfc3339_opts(SecondsFormat::Micros, true)
}
