//! The conditions that follow from a Pod's containers.

use coracle_schema::go::quote;

use super::{
    container::Process,
    spec::{Role, Spec},
    status::Status,
};
use crate::{placement::Phase, pod_condition::Condition};

pub const INITIALIZED: &str = "Initialized";
const READY: &str = "Ready";
const SANDBOX: &str = "PodReadyToStartContainers";
const CONTAINERS_READY: &str = "ContainersReady";
const SCHEDULED: &str = "PodScheduled";
/// A kubelet lists its own conditions in this order, after all others.
pub const ORDER: [&str; 5] = [SANDBOX, INITIALIZED, READY, CONTAINERS_READY, SCHEDULED];

pub fn of(spec: &Spec, status: &Status, processes: &[Process<'_>], has_sandbox: bool) -> [Condition; 5] {
    let sandbox = Condition::new(SANDBOX, has_sandbox);
    let containers_ready = |name| containers_ready(name, status.phase, processes);
    let ready = Some(containers_ready(READY)).filter(|ready| !ready.holds()).unwrap_or_else(|| gates(spec, status));
    let scheduled = Condition::new(SCHEDULED, true);
    [sandbox, initialized(status, processes), ready, containers_ready(CONTAINERS_READY), scheduled]
}

/// Once a Pod is initialized it stays so, whatever becomes of its sidecars.
fn initialized(status: &Status, processes: &[Process<'_>]) -> Condition {
    let incomplete = names(processes, |it| matches!(it.role, Role::Init | Role::Sidecar) && !it.has_passed());
    if status.phase == Phase::Succeeded {
        Condition::new(INITIALIZED, true).because("PodCompleted", "")
    } else if incomplete.is_empty() || status.condition(INITIALIZED).is_some_and(Condition::holds) {
        Condition::new(INITIALIZED, true)
    } else {
        let message = format!("containers with incomplete status: [{incomplete}]");
        Condition::new(INITIALIZED, false).because("ContainersNotInitialized", message)
    }
}

fn containers_ready(name: &str, phase: Phase, processes: &[Process<'_>]) -> Condition {
    let (unready, not) = (names(processes, |it| it.role.serves() && !it.status.ready), Condition::new(name, false));
    match phase {
        Phase::Succeeded => not.because("PodCompleted", ""),
        Phase::Failed => not.because("PodFailed", ""),
        _ if unready.is_empty() => Condition::new(name, true),
        _ => not.because("ContainersNotReady", format!("containers with unready status: [{unready}]")),
    }
}

fn gates(spec: &Spec, status: &Status) -> Condition {
    let fault = |gate: &String| match status.condition(gate) {
        Some(met) if met.holds() => None,
        Some(unmet) => {
            Some(format!("the status of pod readiness gate {} is not \"True\", but {}", quote(gate), unmet.status))
        }
        None => Some(format!("corresponding condition of pod readiness gate {} does not exist.", quote(gate))),
    };
    let faults: Vec<_> = spec.readiness_gates.iter().filter_map(|gate| fault(&gate.condition_type)).collect();
    let ready = Condition::new(READY, faults.is_empty());
    if faults.is_empty() { ready } else { ready.because("ReadinessGatesNotReady", faults.join(", ")) }
}

fn names(processes: &[Process<'_>], test: impl Fn(&Process<'_>) -> bool) -> String {
    processes.iter().filter(|it| test(it)).map(|it| it.spec.name.as_str()).collect::<Vec<_>>().join(" ")
}
