//! The lines that one run of a container writes, each at its time.

use std::collections::VecDeque;

use coracle_schema::time::Time;
use futures_util::{FutureExt, Stream, stream};

use crate::pod::{Pod, Run};

pub struct Line {
    pub time: Time,
    /// With its line feed.
    pub text: String,
}

/// A run's lines, parted at the present.
pub struct Transcript {
    pub past: Vec<Line>,
    pub upcoming: Upcoming,
}

/// The lines that a run will write, if it lasts.
pub struct Upcoming {
    pod: Pod,
    run: Run,
    lines: VecDeque<Line>,
}

impl Transcript {
    pub fn of(pod: Pod, container: &str, run: Run) -> Self {
        let ((start, end), behavior) = (pod.times(&run), pod.behavior(container));
        let mut lines: VecDeque<_> = (behavior.logs().iter())
            .filter_map(|entry| Some((start.checked_add_signed(entry.after.0)?, entry)))
            .filter(|(time, _)| end.is_none_or(|end| *time <= end))
            .flat_map(|(time, entry)| {
                let text = entry.text.strip_suffix('\n').unwrap_or(&entry.text);
                text.split('\n').map(move |text| Line { time, text: format!("{text}\n") })
            })
            .collect();
        let now = pod.registry.clock().now();
        let written = lines.partition_point(|line| line.time <= now);
        Self { past: lines.drain(..written).collect(), upcoming: Upcoming { pod, run, lines } }
    }
}

impl Upcoming {
    /// Gives each line when it is written, and ends when the run does.
    pub fn follow(self) -> impl Stream<Item = Line> + Send {
        let Self { pod, run, lines } = self;
        let end = pod.clone().end_of(run).boxed().shared();
        stream::unfold(lines, move |mut lines| {
            let (registry, end) = (pod.registry.clone(), end.clone());
            async move {
                let Some(line) = lines.pop_front() else {
                    end.await;
                    return None;
                };
                let is_written = tokio::select! {
                    biased;
                    end = end => line.time <= end,
                    () = registry.clock().sleep_until(line.time) => true,
                };
                is_written.then_some((line, lines))
            }
        })
    }
}
