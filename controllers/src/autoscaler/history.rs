//! What an autoscaler remembers, and how that slows it down.

use chrono::TimeDelta;
use coracle_schema::time::Time;
use serde::Deserialize;

use crate::runtime::seconds;

/// A cluster's controller looks this often, so no two of its steps are closer.
pub const STEP: TimeDelta = TimeDelta::seconds(15);
const DOWN_WINDOW_SECONDS: i64 = 300;
/// The longest window or period that the API accepts.
const MEMORY: TimeDelta = TimeDelta::hours(1);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Behavior {
    scale_up: Rules,
    scale_down: Rules,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Rules {
    stabilization_window_seconds: Option<i64>,
    select_policy: String,
    policies: Vec<Policy>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Policy {
    r#type: String,
    value: i64,
    period_seconds: i64,
}

/// A recommendation holds until another replaces it, so nothing needs to be sampled.
#[derive(Clone, Default)]
pub struct History {
    recommended: Option<i64>,
    /// Earlier recommendations, each with the time at which it was replaced.
    replaced: Vec<(Time, i64)>,
    /// Each change to the replicas.
    changes: Vec<(Time, i64)>,
}

impl History {
    /// The size that the target has at first counts as a recommendation.
    pub fn recommend(&mut self, replicas: i64, current: i64, now: Time) {
        let before = self.recommended.replace(replicas).unwrap_or(current);
        self.replaced.retain(|(time, earlier)| now - *time < MEMORY && *earlier != before);
        self.replaced.extend((before != replicas).then_some((now, before)));
    }

    pub fn note_change(&mut self, change: i64, now: Time) {
        self.changes.retain(|(time, _)| now - *time < MEMORY);
        self.changes.push((now, change));
    }

    /// When the next step may be taken, unless that is now.
    pub fn rests_until(&self, now: Time) -> Option<Time> {
        self.changes.last().map(|(time, _)| *time + STEP).filter(|time| *time > now)
    }

    /// The size that is nearest to the current one, of all that were recommended within the window.
    pub fn stabilized(&self, behavior: Option<&Behavior>, current: i64, now: Time) -> i64 {
        let within = |window: TimeDelta| {
            let earlier = self.replaced.iter().filter(move |(time, _)| now - *time < window);
            earlier.map(|(_, replicas)| *replicas).chain(self.recommended)
        };
        let [up, down] = windows(behavior);
        current.max(within(up).min().unwrap_or(current)).min(within(down).max().unwrap_or(current))
    }

    /// The fewest and the most replicas that one step may lead to.
    pub fn reach(&self, behavior: Option<&Behavior>, current: i64, now: Time) -> (i64, i64) {
        let Some(Behavior { scale_up, scale_down }) = behavior else { return (0, (2 * current).max(4)) };
        let farthest = |rules: &Rules, sign: i64| {
            let distances = rules.policies.iter().map(|policy| {
                let recent = self.changes.iter().filter(|(time, _)| now - *time < seconds(policy.period_seconds));
                let start = current - recent.map(|(_, change)| change).sum::<i64>();
                let step = if policy.r#type == "Pods" { policy.value } else { (start * policy.value + 99) / 100 };
                step + sign * (start - current)
            });
            let distance = match rules.select_policy.as_str() {
                "Disabled" => None,
                "Min" => distances.min(),
                _ => distances.max(),
            };
            current + sign * distance.unwrap_or(0).max(0)
        };
        (farthest(scale_down, -1), farthest(scale_up, 1))
    }

    /// When something that is remembered next stops counting.
    pub fn next_lapse(&self, behavior: Option<&Behavior>, now: Time) -> Option<Time> {
        let policies = behavior.into_iter().flat_map(|it| it.scale_up.policies.iter().chain(&it.scale_down.policies));
        let periods = policies.map(|policy| seconds(policy.period_seconds)).chain([STEP]);
        let changes = periods.flat_map(|period| self.changes.iter().map(move |(time, _)| *time + period));
        let replaced = self.replaced.iter().flat_map(|(time, _)| windows(behavior).map(|window| *time + window));
        changes.chain(replaced).filter(|time| *time > now).min()
    }
}

/// How long recommendations count against scaling up, and against scaling down.
fn windows(behavior: Option<&Behavior>) -> [TimeDelta; 2] {
    let up = behavior.and_then(|behavior| behavior.scale_up.stabilization_window_seconds);
    let down = behavior.and_then(|behavior| behavior.scale_down.stabilization_window_seconds);
    [up.unwrap_or(0), down.unwrap_or(DOWN_WINDOW_SECONDS)].map(seconds)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};

    use super::*;

    fn at(second: i64) -> Time {
        Time::UNIX_EPOCH + seconds(second)
    }

    #[test]
    fn a_smaller_size_is_taken_five_minutes_after_the_larger_was_last_recommended() {
        let mut history = History::default();
        history.recommend(8, 8, at(0));
        history.recommend(2, 8, at(1000));
        assert_eq!(history.next_lapse(None, at(1000)), Some(at(1300)));
        assert_eq!([1299, 1300].map(|second| history.stabilized(None, 8, at(second))), [8, 2]);
        assert_eq!(history.next_lapse(None, at(1300)), None);
    }

    #[test]
    fn a_policy_counts_the_changes_within_its_period() {
        let rules = |kind, value| json!({"policies": [{"type": kind, "value": value, "periodSeconds": 60}]});
        let behavior = from_value(json!({"scaleUp": rules("Pods", 4), "scaleDown": rules("Percent", 10)})).ok();
        let mut history = History::default();
        history.note_change(3, at(0));
        assert_eq!([59, 60].map(|second| history.reach(behavior.as_ref(), 13, at(second))), [(9, 14), (11, 17)]);
    }
}
