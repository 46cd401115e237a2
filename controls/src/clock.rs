//! Freezing the cluster's clock, and moving it from one timer to the next.

use std::{
    fmt,
    sync::Arc,
    time::{Duration, SystemTime},
};

use async_trait::async_trait;
use chrono::TimeDelta;
use coracle_registry::{
    Action, Context, Registry,
    custom::{rules::delay, words::*},
};
use coracle_schema::{
    ApiError, Object, Result, Tree,
    check::Check,
    time::{self, Time},
};
use serde_json::{Value, json};

use crate::{
    ControlError, Controls,
    kind::{Kind, PATIENCE, Serving, duration},
};

/// The start of the year 2200. Not long after it, a time no longer fits in the nanoseconds that Go counts.
const LATEST: Time = Time::from_timestamp_nanos(7_258_118_400_000_000_000);

pub(crate) const CLOCK: Kind = Kind {
    name: "Clock",
    plural: "clocks",
    schema: || object([("status", status_schema())]),
    columns: &[["Now", "string", ".status.now"], ["Frozen", "boolean", ".status.frozen"]],
    serving: Serving::Shown(&[], |annex| vec![CLOCK.object("cluster", json!({"status": status(annex)}))]),
};

pub(crate) const CHANGE: Kind = Kind {
    name: "ClockChange",
    plural: "clockchanges",
    schema: || {
        let spec = strict([("frozen", boolean()), ("advance", text()), ("advanceTo", text()), ("timeout", text())]);
        object([("spec", spec), ("status", status_schema())]).requiring(&["spec"])
    },
    columns: &[],
    serving: Serving::Action(rules, || Arc::new(Change)),
};

fn status_schema() -> Value {
    object([("now", text().with("format", "date-time")), ("frozen", boolean())])
}

fn status(annex: &Registry) -> Value {
    json!({"now": time::micros(annex.clock().now()), "frozen": annex.clock().is_frozen()})
}

fn rules(spec: &Check<'_>, _: Option<&Object>, controls: &Controls) -> Result<()> {
    if !["frozen", "advance", "advanceTo"].iter().any(|field| spec.has(field)) {
        spec.missing("give `frozen`, `advance` or `advanceTo`");
    }
    delay(&spec.field("advance"));
    delay(&spec.field("timeout"));
    let is_time = time::parse(spec.text("advanceTo")).is_some();
    spec.field("advanceTo").if_set().must(is_time, "must be a time such as 2030-01-01T00:00:00Z");
    spec.field("advanceTo").when(spec.has("advance")).unset("may not be set with `advance`");
    controls.require_own_storage(CHANGE.name)
}

struct Change;

#[async_trait]
impl Action for Change {
    async fn perform(&self, mut body: Object, context: Context<'_>) -> Result<Option<Object>> {
        let (controls, spec) = (Controls::of(context.registry)?, body.at("spec"));
        let by = duration(spec.text("advance")).map(Step::By);
        let step = by.or_else(|| time::parse(spec.text("advanceTo")).map(Step::To));
        step.map(|step| step.target(controls.registry.clock().now())).transpose()?;
        if !context.request.dry_run {
            spec.at("frozen").as_bool().into_iter().for_each(|frozen| controls.registry.clock().set_frozen(frozen));
            if let Some(step) = step {
                controls.advance(step, duration(spec.text("timeout")).unwrap_or(PATIENCE)).await?;
            }
        }
        body.set("status", status(context.registry));
        Ok(Some(body))
    }
}

#[derive(Clone, Copy)]
enum Step {
    By(Duration),
    To(Time),
}

impl Step {
    fn target(self, now: Time) -> Result<Time> {
        let target = match self {
            Self::By(length) => later(now, length),
            Self::To(time) => time,
        };
        match target {
            _ if target < now => Err(format!("the clock shows {}, and cannot go back", time::micros(now))),
            _ if target > LATEST => Err(format!("the clock cannot go past {}", time::seconds(LATEST))),
            _ => Ok(target),
        }
        .map_err(ApiError::bad_request)
    }
}

/// A time after another, or the end of all time.
pub(crate) fn later(time: Time, length: Duration) -> Time {
    TimeDelta::from_std(length).ok().and_then(|length| time.checked_add_signed(length)).unwrap_or(Time::MAX_UTC)
}

impl Controls {
    /// The cluster's clock.
    pub fn clock(&self) -> Clock<'_> {
        Clock { controls: self, timeout: PATIENCE }
    }

    async fn advance(&self, step: Step, timeout: Duration) -> Result<()> {
        self.require_own_storage(CHANGE.name)?;
        let (_turn, clock) = (self.turn.lock().await, self.registry.clock());
        let target = step.target(clock.now())?;
        let pass_timers = async {
            loop {
                match self.runtime.settle().await.filter(|timer| *timer <= target) {
                    Some(timer) => clock.jump_to(timer),
                    None if clock.now() < target => clock.jump_to(target),
                    None => break,
                }
            }
        };
        let stopped = || format!("the clock got only to {}", time::seconds(clock.now()));
        self.within(timeout, pass_timers, stopped).await
    }
}

/// A cluster's clock, which its timestamps and timers follow.
#[derive(Clone, Copy)]
pub struct Clock<'a> {
    controls: &'a Controls,
    timeout: Duration,
}

impl Clock<'_> {
    /// The time that it shows.
    pub fn now(self) -> SystemTime {
        self.controls.registry.clock().now().into()
    }

    /// Whether it stands still.
    pub fn is_frozen(self) -> bool {
        self.controls.registry.clock().is_frozen()
    }

    /// Stops it.
    pub fn freeze(self) -> Result<(), ControlError> {
        self.set_frozen(true)
    }

    /// Lets it run on from where it is.
    pub fn unfreeze(self) -> Result<(), ControlError> {
        self.set_frozen(false)
    }

    /// Moves it forward. It stops at each timer on the way, until the built-in controllers have settled.
    pub async fn advance(self, length: Duration) -> Result<(), ControlError> {
        Ok(self.controls.advance(Step::By(length), self.timeout).await?)
    }

    /// As [`advance`](Self::advance), to a time.
    pub async fn advance_to(self, time: SystemTime) -> Result<(), ControlError> {
        let time = later(Time::UNIX_EPOCH, time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default());
        Ok(self.controls.advance(Step::To(time), self.timeout).await?)
    }

    /// Sets how long an advance may take in real time, in place of 30 seconds.
    #[must_use]
    pub fn within(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    fn set_frozen(self, frozen: bool) -> Result<(), ControlError> {
        self.controls.require_own_storage(CHANGE.name)?;
        self.controls.registry.clock().set_frozen(frozen);
        Ok(())
    }
}

impl fmt::Debug for Clock<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let now = self.controls.registry.clock().now();
        f.debug_struct("Clock").field("now", &now).field("frozen", &self.is_frozen()).finish()
    }
}
