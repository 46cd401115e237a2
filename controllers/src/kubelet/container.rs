//! A container's life: waiting, running, ended, and perhaps waiting again. Each call takes at most one step.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use chrono::TimeDelta;
use coracle_registry::kinds::pod_spec::image;
use coracle_schema::{go::quote, time::Time};

use super::{
    config, describe, references,
    spec::{Container, Resources, Role},
    status::{ContainerStatus, Running, State, Terminated},
    turn::{Moment, Stage, Turn},
};
use crate::{
    behavior::{Behavior, Exit, Runs},
    runtime::seconds,
};

const KILLED: i32 = 137;
const INTERRUPTED: i32 = 143;
const FIRST_BACK_OFF_SECONDS: i64 = 10;
const LONGEST_BACK_OFF_SECONDS: i64 = 300;
/// A container that has run for this long is restarted at once.
const GOOD_RUN: TimeDelta = TimeDelta::minutes(10);

/// A container, with its script and its status.
pub struct Process<'a> {
    pub spec: &'a Container,
    pub role: Role,
    pub behavior: Behavior,
    pub status: ContainerStatus,
}

impl Process<'_> {
    /// Whether an init container is out of the way of those after it.
    pub fn has_passed(&self) -> bool {
        if self.role == Role::Sidecar { self.status.started } else { self.exit_code() == Some(0) }
    }

    /// Its exit code, if it has ended and will not run again.
    pub fn final_code(&self, turn: &Turn<'_>) -> Option<i32> {
        self.exit_code().filter(|code| !self.role.restarts(turn.spec.restart_policy, *code))
    }

    pub fn exit_code(&self) -> Option<i32> {
        self.status.state.end().map(|end| end.exit_code)
    }

    /// Fills in what a client left out when it ended the container through the Pod's status.
    pub fn complete_end(&mut self, turn: &Turn<'_>) {
        let State::Terminated(end) = &mut self.status.state else { return };
        end.finished_at = end.finished_at.or(turn.stamp());
        end.container_id.clone_from(&self.status.container_id);
        if end.reason.is_empty() {
            end.reason = if end.exit_code == 0 { "Completed" } else { "Error" }.into();
        }
        self.status.ready = self.role == Role::Init && end.exit_code == 0;
        self.status.started = false;
    }

    pub fn advance(&mut self, turn: &mut Turn<'_>) {
        match &self.status.state {
            State::Running(_) => self.run(turn),
            State::Terminated(_) if self.final_code(turn).is_some() => {}
            State::Terminated(_) => {
                self.await_restart();
                self.try_start(turn);
            }
            State::Waiting(_) | State::None => self.try_start(turn),
        }
    }

    /// Tells a running container to stop, and ends it once it has, or once the grace period is over.
    /// That began at the given time, or else when this container was told.
    pub fn stop(&mut self, turn: &mut Turn<'_>, grace_since: Option<Time>, grace: TimeDelta, why: &str) {
        if !self.status.state.is_running() {
            return;
        }
        if !turn.has_begun(&self.moment(Stage::Stopping)) {
            turn.tell(self.path(), "Killing", why.into());
        }
        let (since, stop) = (turn.since(self.moment(Stage::Stopping), None), self.behavior.stop.unwrap_or_default());
        let spent = grace_since.map_or(TimeDelta::zero(), |begun| (since - begun).clamp(TimeDelta::zero(), grace));
        if turn.has_passed(since, stop.after.0.min(grace - spent)) {
            // One that was to run to an end has not got there.
            let usual = if self.is_task(turn) { INTERRUPTED } else { 0 };
            let code = if stop.after.0 > grace - spent { KILLED } else { stop.code.unwrap_or(usual) };
            self.end(turn, Terminated::with_code(code));
        }
    }

    /// Gives an end to a container that waits in a Pod that has ended.
    pub fn give_up(&mut self) {
        if matches!(self.status.state, State::Waiting(_)) {
            let never_ran = Terminated {
                reason: "ContainerStatusUnknown".into(),
                message: "The container could not be located when the pod was terminated".into(),
                ..Terminated::with_code(KILLED)
            };
            self.status.state = State::Terminated(self.status.last_state.end().cloned().unwrap_or(never_ran));
        }
    }

    fn await_restart(&mut self) {
        self.status.last_state = std::mem::replace(&mut self.status.state, State::waiting("ContainerCreating", ""));
    }

    fn try_start(&mut self, turn: &mut Turn<'_>) {
        if self.backs_off(turn) || self.lacks_image(turn) {
            return;
        }
        let missing = references::for_environment(self.spec, turn.pod, turn.context).map(|missing| {
            turn.awaited.push(missing.object);
            missing.message
        });
        if let Some(fault) = missing.or_else(|| config::fault(self.spec, turn.spec, turn.pod)) {
            let event = format!("Error: {fault}");
            return self.hold(turn, State::waiting("CreateContainerConfigError", fault), "Failed", event);
        }
        let since = turn.since(self.moment(Stage::Starting), None);
        if turn.has_passed(since, self.behavior.start_after.unwrap_or_default().0) {
            self.start(turn);
        } else if !self.status.state.waits_for("PodInitializing") {
            self.status.state = State::waiting("ContainerCreating", "");
        }
    }

    /// The first restart is at once. Each one after it waits twice as long as the one before.
    fn backs_off(&mut self, turn: &mut Turn<'_>) -> bool {
        let Some(last) = self.status.last_state.end() else { return false };
        let ran_well = last.started_at.zip(last.finished_at).is_some_and(|(start, end)| end - start >= GOOD_RUN);
        if self.status.restart_count < 1 || ran_well || self.is_outdated() {
            return false;
        }
        let seconds = (FIRST_BACK_OFF_SECONDS << (self.status.restart_count - 1).min(5)).min(LONGEST_BACK_OFF_SECONDS);
        let since = turn.since(self.moment(Stage::BackingOff), last.finished_at);
        if turn.has_passed(since, TimeDelta::seconds(seconds)) {
            return false;
        }
        let (name, pod) = (&self.spec.name, describe(turn.pod));
        let length = if seconds < 60 { format!("{seconds}s") } else { format!("{}m{}s", seconds / 60, seconds % 60) };
        let message = format!("back-off {length} restarting failed container={name} pod={pod}");
        let event = format!("Back-off restarting failed container {name} in pod {pod}");
        self.hold(turn, State::waiting("CrashLoopBackOff", message), "BackOff", event);
        true
    }

    fn lacks_image(&mut self, turn: &mut Turn<'_>) -> bool {
        let image = quote(&self.spec.image);
        let (reason, event_reason, message) = match &self.behavior.image_pull_error {
            _ if image::qualified(&self.spec.image).is_none() => {
                let fault = format!("couldn't parse image name {image}: invalid reference format");
                ("InvalidImageName", "InspectFailed", format!("Failed to apply default image tag {image}: {fault}"))
            }
            None => return false,
            Some(_) if self.spec.image_pull_policy == "Never" => {
                let message = format!("Container image {image} is not present with pull policy of Never");
                ("ErrImageNeverPull", "ErrImageNeverPull", message)
            }
            Some(error) if ["ErrImagePull", "ImagePullBackOff"].iter().any(|it| self.status.state.waits_for(it)) => {
                ("ImagePullBackOff", "BackOff", format!("Back-off pulling image {image}: ErrImagePull: {error}"))
            }
            Some(error) => {
                turn.tell(self.path(), "Pulling", format!("Pulling image {image}"));
                turn.warn(self.path(), "Failed", format!("Failed to pull image {image}: {error}"));
                self.hold(turn, State::waiting("ErrImagePull", error), "Failed", "Error: ErrImagePull".into());
                return true;
            }
        };
        self.hold(turn, State::waiting(reason, &message), event_reason, message);
        true
    }

    /// Keeps the container waiting, and reports why if that is news.
    fn hold(&mut self, turn: &mut Turn<'_>, state: State, reason: &'static str, message: String) {
        if self.status.state != state {
            self.status.state = state;
            turn.warn(self.path(), reason, message);
        }
    }

    fn start(&mut self, turn: &mut Turn<'_>) {
        let (spec, status) = (self.spec, &mut self.status);
        status.restart_count = status.restart_count.saturating_add(status.last_state.end().is_some().into());
        status.state = State::Running(Running { started_at: turn.stamp() });
        status.image = image::qualified(&spec.image).unwrap_or_default();
        status.image_id = format!("sha256:{}", digest(&status.image));
        let id = format!("coracle://{}", digest((turn.pod.uid(), &spec.name, status.restart_count)));
        if !self.behavior.logs().is_empty() {
            let runs = turn.context.registry().transient::<Runs>();
            runs.start(turn.pod.uid(), &spec.name, &status.container_id, &id, turn.now);
        }
        status.container_id = id;
        status.resources = Some(Resources { requests: status.allocated_resources.clone(), ..spec.resources.clone() });
        // A probe's first answer comes in a step of its own.
        status.started = spec.startup_probe.is_none();
        let is_probed = spec.readiness_probe.is_some() || spec.startup_probe.is_some();
        turn.begin(self.moment(Stage::Running));
        self.status.ready = !is_probed && self.is_ready(turn);

        let image = quote(&spec.image);
        if spec.image_pull_policy == "Always" {
            turn.tell(self.path(), "Pulling", format!("Pulling image {image}"));
            turn.tell(self.path(), "Pulled", format!("Successfully pulled image {image} in 0s (0s including waiting)"));
        } else {
            turn.tell(self.path(), "Pulled", format!("Container image {image} already present on machine"));
        }
        turn.tell(self.path(), "Created", format!("Created container: {}", spec.name));
        turn.tell(self.path(), "Started", format!("Started container {}", spec.name));
    }

    fn run(&mut self, turn: &mut Turn<'_>) {
        if self.is_outdated() {
            let why = format!("Container {} definition changed, will be restarted", self.spec.name);
            self.stop(turn, None, seconds(turn.spec.termination_grace_period_seconds), &why);
            // A kubelet stops the one and starts the other before it next reports, so no gap need ever show.
            if !self.status.state.is_running() {
                self.await_restart();
                self.try_start(turn);
            }
            return;
        }
        let since = self.running_since(turn);
        match self.exit(turn).filter(|exit| turn.has_passed(since, exit.after.0)) {
            Some(Exit { oom_killed: true, message, .. }) => {
                self.end(turn, Terminated { reason: "OOMKilled".into(), message, ..Terminated::with_code(KILLED) });
            }
            Some(Exit { code, message, .. }) => self.end(turn, Terminated { message, ..Terminated::with_code(code) }),
            None => (self.status.started, self.status.ready) = (true, self.is_ready(turn)),
        }
    }

    /// How this run ends of its own accord, if it does.
    fn exit(&self, turn: &Turn<'_>) -> Option<Exit> {
        let limit = self.status.resources.as_ref().and_then(|resources| resources.limits.get("memory"));
        if self.behavior.usage.zip(limit).is_some_and(|(usage, limit)| !limit.is_zero() && usage.memory > *limit) {
            return Some(Exit { oom_killed: true, ..Exit::default() });
        }
        let applies = |exit: &Exit| exit.times.is_none_or(|times| self.status.restart_count < times);
        let scripted = self.behavior.exit.clone().filter(applies);
        scripted.or_else(|| self.is_task(turn).then(Exit::default)).filter(|exit| !exit.never)
    }

    /// Whether it is there to run to an end, and not to serve.
    fn is_task(&self, turn: &Turn<'_>) -> bool {
        let is_of_job = || turn.pod.controller().is_some_and(|owner| owner.kind == "Job");
        self.role == Role::Init || self.role == Role::Main && is_of_job()
    }

    fn is_ready(&self, turn: &mut Turn<'_>) -> bool {
        let since = self.running_since(turn);
        self.role.serves()
            && self.behavior.ready != Some(false)
            && turn.has_passed(since, self.behavior.ready_after.unwrap_or_default().0)
    }

    /// Whether it last ran with another image, or with resources that only a restart can change.
    fn is_outdated(&self) -> bool {
        let (spec, ran) = (self.spec, &self.status.image);
        let has_new_image =
            !ran.is_empty() && *ran != spec.image && image::qualified(&spec.image).as_ref() != Some(ran);
        has_new_image || self.status.allocated_resources == spec.resources.requests && self.needs_restart_to_resize()
    }

    pub fn needs_restart_to_resize(&self) -> bool {
        let (Some(held), wanted) = (&self.status.resources, &self.spec.resources) else { return false };
        let differs = |name: &String| {
            (held.limits.get(name), held.requests.get(name)) != (wanted.limits.get(name), wanted.requests.get(name))
        };
        self.spec.resize_policy.iter().any(|it| it.restart_policy == "RestartContainer" && differs(&it.resource_name))
    }

    fn end(&mut self, turn: &mut Turn<'_>, end: Terminated) {
        let State::Running(Running { started_at }) = self.status.state else { return };
        self.status.state = State::Terminated(Terminated { started_at, ..end });
        self.complete_end(turn);
        turn.context.registry().transient::<Runs>().end(turn.pod.uid(), &self.status.container_id, turn.now);
        turn.begin(self.moment(Stage::BackingOff));
    }

    fn running_since(&self, turn: &mut Turn<'_>) -> Time {
        let shown = if let State::Running(running) = self.status.state { running.started_at } else { None };
        turn.since(self.moment(Stage::Running), shown)
    }

    fn moment(&self, stage: Stage) -> Moment {
        (self.spec.name.clone(), self.status.restart_count, stage)
    }

    fn path(&self) -> String {
        format!("spec.{}{{{}}}", self.role.list(), self.spec.name)
    }
}

/// Sixty-four hex digits that are the same for the same subject.
fn digest(subject: impl Hash) -> String {
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    (0..4).map(|part| format!("{:016x}", hasher.hash_one((part, &subject)))).collect()
}
