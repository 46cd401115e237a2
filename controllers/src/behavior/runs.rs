//! When the containers that write a log started and ended. A status tells that only to the second.

use std::collections::HashMap;

use coracle_schema::time::Time;
use parking_lot::Mutex;

/// The last two runs of each such container, by its Pod's uid. A cluster has one, as a transient.
#[derive(Default)]
pub struct Runs(Mutex<HashMap<String, Vec<Run>>>);

struct Run {
    container: String,
    id: String,
    start: Time,
    end: Option<Time>,
}

impl Runs {
    /// When the run with a `containerID` started and ended, as far as that is known.
    pub fn times(&self, pod_uid: &str, id: &str) -> (Option<Time>, Option<Time>) {
        let pods = self.0.lock();
        let run = pods.get(pod_uid).into_iter().flatten().find(|run| run.id == id);
        run.map_or((None, None), |run| (Some(run.start), run.end))
    }

    pub(crate) fn start(&self, pod_uid: &str, container: &str, previous_id: &str, id: &str, now: Time) {
        let mut pods = self.0.lock();
        let runs = pods.entry(pod_uid.into()).or_default();
        runs.retain(|run| run.container != container || run.id == previous_id);
        runs.push(Run { container: container.into(), id: id.into(), start: now, end: None });
    }

    pub(crate) fn end(&self, pod_uid: &str, id: &str, now: Time) {
        if let Some(run) = self.0.lock().get_mut(pod_uid).into_iter().flatten().find(|run| run.id == id) {
            run.end = Some(now);
        }
    }

    pub(crate) fn forget(&self, pod_uid: &str) {
        self.0.lock().remove(pod_uid);
    }
}
