//! A StatefulSet's Pods, by their ordinals.

use std::{ops::Range, sync::Arc};

use coracle_schema::{indexes::Indexes, time::Time};
use imbl::{OrdMap, OrdSet};

use crate::{
    placement::Phase,
    workloads::shared::{Pod, REVISION_LABEL, Readiness, Sign, Totals, after},
};

pub const NAME_LABEL: &str = "statefulset.kubernetes.io/pod-name";
pub const INDEX_LABEL: &str = "apps.kubernetes.io/pod-index";

/// The ordinal of a Pod, if it is named as one of a StatefulSet's.
pub fn ordinal_in(set: &str, pod: &str) -> Option<i64> {
    let digits = pod.strip_prefix(set)?.strip_prefix('-')?;
    digits.parse::<u32>().ok().filter(|ordinal| ordinal.to_string() == digits).map(i64::from)
}

#[derive(Clone, Default)]
pub struct Roster {
    pub pods: OrdMap<i64, Arc<Pod>>,
    pub present: Indexes,
    pub readiness: Readiness,
    /// Those that have ended and have yet to be deleted.
    pub ended: OrdSet<i64>,
    /// Those that lack the labels with their name and ordinal.
    pub unlabelled: OrdSet<i64>,
    /// Those that are not being deleted.
    pub staying: OrdSet<i64>,
    /// The same, by their revision.
    by_revision: OrdMap<String, OrdSet<i64>>,
    unready: OrdSet<i64>,
    ready_since: OrdMap<Time, OrdSet<i64>>,
}

impl Totals<Pod> for Roster {
    fn count(&mut self, pod: &Arc<Pod>, sign: Sign) {
        let record = &pod.record;
        let Some(ordinal) = record.controller().and_then(|set| ordinal_in(&set.name, record.name())) else { return };
        if sign == Sign::Joins {
            self.pods.insert(ordinal, pod.clone());
            self.present.insert(ordinal);
        } else {
            self.pods.remove(&ordinal);
            self.present.remove(ordinal);
        }
        let ready_since = pod.ready_since.filter(|_| pod.phase == Phase::Running);
        self.readiness.count(ready_since, sign);
        match ready_since.filter(|_| !record.is_deleting()) {
            Some(since) => sign.apply_in(&mut self.ready_since, &since, ordinal),
            None => sign.apply(&mut self.unready, ordinal),
        }
        if record.is_deleting() {
            return;
        }
        sign.apply(&mut self.staying, ordinal);
        sign.apply_in(&mut self.by_revision, &record.label(REVISION_LABEL).unwrap_or_default().into(), ordinal);
        if pod.phase.has_ended() {
            sign.apply(&mut self.ended, ordinal);
        }
        if record.label(NAME_LABEL) != Some(record.name()) || record.label(INDEX_LABEL) != Some(&ordinal.to_string()) {
            sign.apply(&mut self.unlabelled, ordinal);
        }
    }
}

impl Roster {
    /// How many staying Pods are of a revision.
    pub fn of_revision(&self, revision: &str) -> i64 {
        self.by_revision.get(revision).map_or(0, |ordinals| ordinals.len() as i64)
    }

    /// The highest ordinal of a range whose Pod stays, and is of another revision.
    pub fn last_outdated(&self, range: &Range<i64>, revision: &str) -> Option<i64> {
        let others = self.by_revision.iter().filter(|(name, _)| *name != revision);
        others.filter_map(|(_, ordinals)| ordinals.range(range.clone()).next_back().copied()).max()
    }

    /// The lowest ordinal of a range whose Pod is stopping, or has not been ready for some seconds.
    pub fn first_unavailable(&self, range: &Range<i64>, seconds: i64, now: Time) -> Option<i64> {
        let young = self.ready_since.iter().rev().take_while(|(since, _)| seconds > 0 && after(**since, seconds) > now);
        let groups = young.map(|(_, ordinals)| ordinals).chain([&self.unready]);
        groups.filter_map(|ordinals| ordinals.range(range.clone()).next().copied()).min()
    }
}
