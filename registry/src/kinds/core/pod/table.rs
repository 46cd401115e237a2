//! What `kubectl get pods` prints.

use std::collections::HashSet;

use coracle_schema::{Meta, Tree};
use serde_json::{Value, json};

use super::has_ended;
use crate::{Column, Row, Table, kinds::pod_spec::is_sidecar};

pub(super) fn table() -> Table {
    let columns = [
        Column::name(),
        Column::new("Ready", "string", |row| Summary::of(row.object).ready()),
        Column::new("Status", "string", |row| Summary::of(row.object).status()),
        Column::new("Restarts", "string", |row| Summary::of(row.object).restarts(row)),
        Column::age(),
        Column::text("IP", "status.podIP", "<none>").wide(),
        Column::text("Node", "spec.nodeName", "<none>").wide(),
        Column::text("Nominated Node", "status.nominatedNodeName", "<none>").wide(),
        Column::new("Readiness Gates", "string", |row| readiness_gates(row.object)).wide(),
    ];
    Table { conditions: row_conditions, ..Table::new(columns) }
}

fn row_conditions(pod: &Value) -> Option<Value> {
    let phase = pod.text("status.phase");
    let message = match phase {
        "Succeeded" => "The pod has completed successfully.",
        "Failed" => "The pod failed.",
        _ => return None,
    };
    Some(json!([{"type": "Completed", "status": "True", "reason": phase, "message": message}]))
}

/// The types of the conditions that hold. Of several with one type, the first counts.
fn true_conditions(pod: &Value) -> HashSet<&str> {
    let mut seen = HashSet::new();
    let firsts = pod.items("status.conditions").iter().filter(|condition| seen.insert(condition.text("type")));
    firsts.filter(|condition| condition.text("status") == "True").map(|condition| condition.text("type")).collect()
}

fn readiness_gates(pod: &Value) -> String {
    let gates = pod.items("spec.readinessGates");
    if gates.is_empty() {
        return "<none>".into();
    }
    let met = true_conditions(pod);
    format!("{}/{}", gates.iter().filter(|gate| met.contains(gate.text("conditionType"))).count(), gates.len())
}

/// How far a Pod has come.
struct Summary<'a> {
    pod: &'a Value,
    sidecars: HashSet<&'a str>,
    /// The statuses of the init containers that are out of the way.
    passed: &'a [Value],
    /// The status of the init container that the Pod waits for.
    blocker: Option<&'a Value>,
    /// The statuses of the main containers, once they count.
    main: Option<&'a [Value]>,
}

impl<'a> Summary<'a> {
    fn of(pod: &'a Value) -> Self {
        let sidecars = pod.items("spec.initContainers").iter().filter(|container| is_sidecar(container));
        let sidecars: HashSet<_> = sidecars.map(|container| container.text("name")).collect();
        let is_passed =
            |init: &&Value| has_succeeded(init) || sidecars.contains(init.text("name")) && init.flag("started");
        let init = pod.items("status.initContainerStatuses");
        let (passed, rest) = init.split_at(init.iter().take_while(is_passed).count());
        let initialized = rest.is_empty() || true_conditions(pod).contains("Initialized");
        let main = initialized.then(|| pod.items("status.containerStatuses"));
        Self { pod, sidecars, passed, blocker: rest.first(), main }
    }

    fn main(&self) -> impl Iterator<Item = &'a Value> + Clone + use<'a> {
        self.main.into_iter().flatten()
    }

    fn serving(&self) -> usize {
        let is_running = |container: &&Value| container.has("state.running") && trouble(container).is_none();
        self.main().filter(is_running).filter(|container| container.flag("ready")).count()
    }

    fn ready(&self) -> String {
        let sidecars = self.passed.iter().filter(|init| !has_succeeded(init) && init.flag("ready")).count();
        format!("{}/{}", sidecars + self.serving(), self.pod.items("spec.containers").len() + self.sidecars.len())
    }

    fn status(&self) -> String {
        let pod = self.pod;
        if Meta::of(pod).is_deleting() {
            if pod.text("status.reason") == "NodeLost" {
                return "Unknown".into();
            } else if !has_ended(pod) {
                return "Terminating".into();
            }
        }
        let status =
            self.main().find_map(trouble).or_else(|| self.init_status()).unwrap_or_else(|| self.phase().into());
        if status != "Completed" || self.serving() == 0 {
            status
        } else if true_conditions(pod).contains("Ready") {
            "Running".into()
        } else {
            "NotReady".into()
        }
    }

    fn init_status(&self) -> Option<String> {
        let blocker = self.blocker?;
        let progress = || format!("{}/{}", self.passed.len(), self.pod.items("spec.initContainers").len());
        let waits_for = || waiting_reason(blocker).filter(|reason| reason != "PodInitializing");
        Some(format!("Init:{}", end_reason(blocker).or_else(waits_for).unwrap_or_else(progress)))
    }

    fn phase(&self) -> &'a str {
        let is_gate = |condition: &Value| {
            condition.text("type") == "PodScheduled" && condition.text("reason") == "SchedulingGated"
        };
        if self.pod.items("status.conditions").iter().any(is_gate) {
            return "SchedulingGated";
        }
        self.pod.at("status.reason").as_str().unwrap_or(self.pod.text("status.phase"))
    }

    /// Once a Pod is initialized, the restarts of init containers that have ended no longer count.
    fn restarts(&self, row: Row<'_>) -> String {
        let init = self.passed.iter().chain(self.blocker);
        let counted =
            init.filter(|init| self.main.is_none() || self.sidecars.contains(init.text("name"))).chain(self.main());
        let count: i64 = counted.clone().map(|container| container.int("restartCount")).sum();
        // Stored times are all in UTC, so they sort as text.
        match counted.filter_map(|container| container.at("lastState.terminated.finishedAt").as_str()).max() {
            Some(last) if count != 0 => format!("{count} ({} ago)", row.since(last)),
            _ => count.to_string(),
        }
    }
}

fn has_succeeded(container: &Value) -> bool {
    container.has("state.terminated") && container.int("state.terminated.exitCode") == 0
}

/// Why a container is not running.
fn trouble(container: &Value) -> Option<String> {
    waiting_reason(container).or_else(|| end_reason(container))
}

fn waiting_reason(container: &Value) -> Option<String> {
    container.at("state.waiting.reason").as_str().map(Into::into)
}

fn end_reason(container: &Value) -> Option<String> {
    let end = container.at("state").get("terminated")?;
    Some(match (end.text("reason"), end.int("signal")) {
        ("", 0) => format!("ExitCode:{}", end.int("exitCode")),
        ("", signal) => format!("Signal:{signal}"),
        (reason, _) => reason.into(),
    })
}
