//! The next step in a Pod's life. It follows from the Pod's status, whoever wrote that.

use std::collections::HashMap;

use coracle_schema::Result;

use super::{
    conditions::{self, INITIALIZED},
    container::Process,
    host::{Hosts, Refusal},
    references,
    spec::{Container, Metadata, Mount, Role},
    status::{Address, ContainerStatus, State, Status},
    turn::{Stage, Turn},
};
use crate::{
    behavior::{Behaviors, Subject},
    placement::{Node, Phase},
    pod_condition::Condition,
    runtime::seconds,
};

const RESIZE_PENDING: &str = "PodResizePending";
const DEADLINE_EXCEEDED: &str = "DeadlineExceeded";

pub struct Step<'t, 'a> {
    pub turn: &'t mut Turn<'a>,
    pub metadata: &'a Metadata,
    pub node: &'a Node,
    pub hosts: &'t mut Hosts,
    pub status: Status,
}

/// What a step comes to.
pub struct Outcome {
    pub status: Status,
    /// Whether nothing of the Pod runs any more, nor will.
    pub is_over: bool,
    /// Whether it waits for other Pods to leave it room or an address.
    pub is_cramped: bool,
}

impl<'a> Step<'_, 'a> {
    pub fn take(mut self, behaviors: &Behaviors) -> Result<Outcome> {
        let is_new = self.status.start_time.is_none();
        let never_ran = self.status.phase.has_ended() && self.status.host_ip.is_empty();
        if never_ran || is_new && !self.accept()? {
            return Ok(Outcome { status: self.status, is_over: true, is_cramped: false });
        }
        let mut processes = self.processes(behaviors);
        let mut is_cramped = false;
        if !is_new && self.ending(&processes).is_none() {
            is_cramped = self.resize(&mut processes)?;
            if self.mount_volumes() {
                if self.connect() { self.advance(&mut processes) } else { is_cramped = true }
            }
        }
        let is_over = self.ending(&processes).is_some() && self.stop(&mut processes);
        // How a deleted Pod ends depends on how its containers have stopped.
        self.status.phase = match self.ending(&processes) {
            Some(phase) if is_over => phase,
            None if has_started(&processes) => Phase::Running,
            _ => self.status.phase,
        };
        let has_sandbox = !is_over && !self.status.pod_ip.is_empty();
        Ok(Outcome { status: self.finish(processes, has_sandbox), is_over, is_cramped })
    }

    /// Takes a new Pod on, and tells whether it is to run.
    fn accept(&mut self) -> Result<bool> {
        self.status.start_time = self.turn.stamp();
        if let Some(Refusal { reason, message }) = self.hosts.admit(self.turn.pod, self.node)? {
            self.status.message = format!("Pod was rejected: {message}");
            (self.status.phase, self.status.reason) = (Phase::Failed, reason.clone());
            self.turn.warn(String::new(), reason, message);
            return Ok(false);
        }
        self.status.host_ip = self.node.address.map(|address| address.to_string()).unwrap_or_default();
        self.status.host_ips = self.node.address.iter().map(|ip| Address { ip: ip.to_string() }).collect();
        Ok(true)
    }

    fn processes(&mut self, behaviors: &Behaviors) -> Vec<Process<'a>> {
        let (status, turn) = (&mut self.status, &*self.turn);
        let lists = [
            &mut status.init_container_statuses,
            &mut status.container_statuses,
            &mut status.ephemeral_container_statuses,
        ];
        let mut known: HashMap<_, _> =
            lists.into_iter().flat_map(std::mem::take).map(|it| (it.name.clone(), it)).collect();
        let waits_for = if turn.spec.init_containers.is_empty() { "ContainerCreating" } else { "PodInitializing" };
        let process = |(spec, role): (&'a Container, Role)| {
            let subject = Subject { name: &spec.name, image: &spec.image, is_main: role == Role::Main };
            let status = known.remove(&spec.name).unwrap_or_else(|| first_status(spec, waits_for));
            let mut process = Process { spec, role, behavior: behaviors.of(turn.pod, subject), status };
            process.complete_end(turn);
            process
        };
        turn.spec.all_containers().map(process).collect()
    }

    /// The phase that the Pod ends in, if it is to end now.
    fn ending(&mut self, processes: &[Process<'_>]) -> Option<Phase> {
        let turn = &mut *self.turn;
        let mut main = processes.iter().filter(|it| it.role == Role::Main);
        let verdict = if main.clone().all(|it| it.exit_code() == Some(0)) { Phase::Succeeded } else { Phase::Failed };
        let has_failed = |it: &Process<'_>| it.role == Role::Init && it.final_code(turn).is_some_and(|code| code != 0);
        if self.status.phase.has_ended() {
            return Some(self.status.phase);
        } else if self.status.reason == DEADLINE_EXCEEDED {
            return Some(Phase::Failed);
        } else if turn.pod.is_deleting()
            || processes.iter().any(has_failed)
            || main.all(|it| it.final_code(turn).is_some())
        {
            return Some(verdict);
        }
        let deadline = seconds(turn.spec.active_deadline_seconds?);
        turn.has_passed(self.status.start_time?, deadline).then(|| {
            self.status.reason = DEADLINE_EXCEEDED.into();
            self.status.message = "Pod was active on the node longer than the specified deadline".into();
            turn.tell(String::new(), DEADLINE_EXCEEDED, self.status.message.clone());
            Phase::Failed
        })
    }

    /// Grants new resources, and tells whether that must wait for other Pods to leave.
    fn resize(&mut self, processes: &mut [Process<'_>]) -> Result<bool> {
        let is_granted = |it: &Process<'_>| it.status.allocated_resources == it.spec.resources.requests;
        if !processes.iter().all(is_granted)
            && let Some(Refusal { reason, message }) = self.hosts.resize(self.turn.pod, self.node)?
        {
            let pending = Condition::new(RESIZE_PENDING, true).because(&reason, message);
            pending.set_in(&mut self.status.conditions, self.metadata.generation, self.turn.now);
            return Ok(true);
        }
        self.status.conditions.retain(|condition| condition.r#type != RESIZE_PENDING);
        for process in processes {
            process.status.allocated_resources.clone_from(&process.spec.resources.requests);
            if process.status.state.is_running() && !process.needs_restart_to_resize() {
                process.status.resources = Some(process.spec.resources.clone());
            }
        }
        Ok(false)
    }

    /// Tells whether the volumes are there. A Pod that has an address has had them before.
    fn mount_volumes(&mut self) -> bool {
        let turn = &mut *self.turn;
        let is_new = self.status.pod_ip.is_empty();
        let Some(missing) = is_new.then(|| references::for_volumes(turn.spec, turn.pod, turn.context)).flatten() else {
            return true;
        };
        turn.awaited.push(missing.object);
        turn.warn(String::new(), "FailedMount", missing.message);
        false
    }

    /// Tells whether the Pod has an address.
    fn connect(&mut self) -> bool {
        if !self.status.pod_ip.is_empty() {
            return true;
        }
        let (turn, node) = (&mut *self.turn, self.node);
        let address = if turn.spec.host_network {
            node.address
        } else {
            self.hosts.address(turn.pod.key(), node).map(Into::into)
        };
        let Some(address) = address else {
            let message =
                format!("Failed to create pod sandbox: no IP addresses available in range {:?}", node.pod_cidr);
            turn.warn(String::new(), "FailedCreatePodSandBox", message);
            return false;
        };
        self.status.pod_ip = address.to_string();
        self.status.pod_ips = vec![Address { ip: address.to_string() }];
        true
    }

    /// Each init container waits for the one before it, and the main ones for all of them.
    fn advance(&mut self, processes: &mut [Process<'_>]) {
        let is_initialized = self.status.condition(INITIALIZED).is_some_and(Condition::holds);
        let mut is_clear = true;
        for process in processes {
            let has_turn = is_clear || is_initialized || process.role == Role::Ephemeral;
            is_clear &= matches!(process.role, Role::Main | Role::Ephemeral) || process.has_passed();
            if has_turn {
                process.advance(self.turn);
            }
        }
    }

    /// Stops the sidecars after all others, and tells whether all have stopped.
    fn stop(&mut self, processes: &mut [Process<'_>]) -> bool {
        let grace =
            self.metadata.deletion_grace_period_seconds.unwrap_or(self.turn.spec.termination_grace_period_seconds);
        let since = Some(self.turn.since((String::new(), 0, Stage::Stopping), None));
        for sidecars in [false, true] {
            let mut have_stopped = true;
            for process in processes.iter_mut().rev().filter(|it| (it.role == Role::Sidecar) == sidecars) {
                process.stop(self.turn, since, seconds(grace), &format!("Stopping container {}", process.spec.name));
                have_stopped &= !process.status.state.is_running();
            }
            if !have_stopped {
                return false;
            }
        }
        let is_initialized = self.status.condition(INITIALIZED).is_some_and(Condition::holds);
        processes.iter_mut().filter(|it| is_initialized && it.role == Role::Main).for_each(Process::give_up);
        true
    }

    fn finish(self, processes: Vec<Process<'_>>, has_sandbox: bool) -> Status {
        let (mut status, generation) = (self.status, self.metadata.generation);
        status.observed_generation = generation;
        status.nominated_node_name.clear();
        for condition in conditions::of(self.turn.spec, &status, &processes, has_sandbox) {
            condition.set_in(&mut status.conditions, generation, self.turn.now);
        }
        status.conditions.sort_by_key(|condition| conditions::ORDER.iter().position(|own| *own == condition.r#type));
        for process in processes {
            match process.role {
                Role::Init | Role::Sidecar => status.init_container_statuses.push(process.status),
                Role::Main => status.container_statuses.push(process.status),
                Role::Ephemeral => status.ephemeral_container_statuses.push(process.status),
            }
        }
        status.container_statuses.sort_by(|a, b| a.name.cmp(&b.name));
        status
    }
}

fn first_status(container: &Container, waits_for: &str) -> ContainerStatus {
    ContainerStatus {
        name: container.name.clone(),
        image: container.image.clone(),
        state: State::waiting(waits_for, ""),
        allocated_resources: container.resources.requests.clone(),
        volume_mounts: container.volume_mounts.iter().map(Mount::as_mounted).collect(),
        ..ContainerStatus::default()
    }
}

fn has_started(processes: &[Process<'_>]) -> bool {
    let has_run =
        |it: &Process<'_>| !matches!(it.status.state, State::Waiting(_)) || it.status.last_state.end().is_some();
    processes.iter().filter(|it| it.role == Role::Main).all(has_run)
}
