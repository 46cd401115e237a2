//! Makes a CronJob's Jobs when they are due, and deletes the oldest of those that are over.

use std::collections::HashSet;

use chrono::{FixedOffset, SecondsFormat};
use coracle_registry::{Change, Interest, ObjectKey, Record, ResourceName};
use coracle_schema::{
    ApiError, Reason, Result, Tree,
    cron::{Schedule, Zone},
    time::Time,
};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    job,
    shared::{Family, Member, Owner, OwnerKind, View, after, earliest},
};
use crate::{
    resources::{CRON_JOBS, JOBS},
    runtime::{Context, Controller, Next, Queue},
};

const KIND: OwnerKind = OwnerKind::new(CRON_JOBS, "CronJob", "cronjob-controller");
const MANY_MISSED: i32 = 100;
const SCHEDULED_FOR: &str = "batch.kubernetes.io/cronjob-scheduled-timestamp";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    schedule: String,
    time_zone: String,
    starting_deadline_seconds: Option<i64>,
    concurrency_policy: Concurrency,
    suspend: bool,
    job_template: Value,
    successful_jobs_history_limit: usize,
    failed_jobs_history_limit: usize,
}

#[derive(Default, Deserialize)]
enum Concurrency {
    #[default]
    Allow,
    Forbid,
    Replace,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    active: Vec<Reference>,
    last_schedule_time: Option<Time>,
    last_successful_time: Option<Time>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    namespace: String,
    name: String,
    uid: String,
    resource_version: String,
}

#[derive(Clone)]
struct Run {
    record: Record,
    status: job::Status,
}

impl Member for Run {
    const RESOURCE: ResourceName = JOBS;

    fn read(record: &Record) -> Result<Self> {
        Ok(Self { record: record.clone(), status: record.view::<View<IgnoredAny, _>>()?.status })
    }

    fn record(&self) -> &Record {
        &self.record
    }
}

#[derive(Clone)]
pub struct CronJobs(Family<Run>);

impl Default for CronJobs {
    fn default() -> Self {
        Self(Family::new(&KIND))
    }
}

impl Controller for CronJobs {
    type Key = ObjectKey;
    const NAME: &str = "cronjob";
    const INTEREST: Interest = Interest::In(&[CRON_JOBS, JOBS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        self.0.observe(change, queue);
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(cron) = self.0.settled(key, context).await? else { return Ok(Next::Idle) };
        let View::<Spec, Status> { metadata, spec, status: old } = cron.record.view()?;
        let brood = self.0.brood(&cron.record);
        let mut runs: Vec<&Run> = brood.members.values().map(AsRef::as_ref).collect();
        runs.sort_by_key(|run| run.status.start_time);
        let mut turn = Turn { cron, spec, status: old.clone() };
        turn.take_stock(&runs).await;
        let outcome = turn.start_if_due(metadata.creation_timestamp).await;
        turn.cron.set_status(&old, &turn.status).await?;
        turn.warn_of_strangers(&runs).await;
        turn.trim_history(&runs).await?;
        Ok(earliest([outcome?]))
    }
}

struct Turn<'a> {
    cron: Owner<'a>,
    spec: Spec,
    status: Status,
}

impl Turn<'_> {
    async fn take_stock(&mut self, runs: &[&Run]) {
        let successes = runs.iter().map(|run| run.status.completion_time);
        self.status.last_successful_time = successes.fold(self.status.last_successful_time, Option::max);
        for active in std::mem::take(&mut self.status.active) {
            let finish = runs.iter().find(|run| run.record.uid() == active.uid).and_then(|run| run.status.finish());
            if let Some(finish) = finish {
                self.cron
                    .tell(
                        "SawCompletedJob",
                        format!("Saw completed job: {}, condition: {}", active.name, finish.r#type),
                    )
                    .await;
            } else if self.job(&active.name).is_none() {
                self.cron.tell("MissingJob", format!("Active job went missing: {}", active.name)).await;
            } else {
                self.status.active.push(active);
            }
        }
    }

    /// Of the times that have been missed, only the last is made up for. Gives the next time.
    async fn start_if_due(&mut self, created: Time) -> Result<Option<Time>> {
        if self.spec.suspend || self.cron.record.is_deleting() {
            return Ok(None);
        }
        let zone = Zone::named(&self.spec.time_zone).map_err(ApiError::internal)?;
        let schedule = Schedule::parse(&self.spec.schedule, zone.clone()).map_err(ApiError::internal)?;
        let (now, last) = (self.cron.context.now(), self.status.last_schedule_time.unwrap_or(created));
        let latest = schedule.latest(last, now);
        let next = schedule.next(latest.unwrap_or(last));
        let is_in_time =
            |due: &Time| self.spec.starting_deadline_seconds.is_none_or(|seconds| after(*due, seconds) >= now);
        let Some(due) = latest.filter(is_in_time) else { return Ok(next) };
        if self.has_missed_many(&schedule, last, now) {
            let message =
                "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew";
            self.cron.warn("TooManyMissedTimes", message).await;
        }
        match self.spec.concurrency_policy {
            Concurrency::Forbid if !self.status.active.is_empty() => {
                let message = "Not starting job because prior execution is running and concurrency policy is Forbid";
                self.cron.tell("JobAlreadyActive", message).await;
                return Ok(next);
            }
            Concurrency::Replace => {
                for job in self.status.active.iter().filter_map(|active| self.job(&active.name)).collect::<Vec<_>>() {
                    self.delete(&job).await?;
                }
                self.status.active.clear();
            }
            _ => {}
        }
        self.start(due, &zone).await.map(|()| next)
    }

    /// It goes by the first gap between two times, and counts none that are past the starting deadline.
    fn has_missed_many(&self, schedule: &Schedule, last: Time, now: Time) -> bool {
        let since = self.spec.starting_deadline_seconds.map_or(last, |seconds| last.max(after(now, -seconds)));
        let Some(first) = schedule.next(since) else { return false };
        schedule.next(first).is_some_and(|second| (now - first) / MANY_MISSED >= second - first)
    }

    /// A Job that someone else made in its name, as `kubectl create job --from` does, is not counted as active.
    async fn warn_of_strangers(&self, runs: &[&Run]) {
        let active: HashSet<_> = self.status.active.iter().map(|active| active.uid.as_str()).collect();
        for Run { record, .. } in runs.iter().filter(|run| run.status.finish().is_none()) {
            if !active.contains(record.uid()) && self.job(record.name()).is_some_and(|job| !job.is_deleting()) {
                let message = format!("Saw a job that the controller did not create or forgot: {}", record.name());
                self.cron.warn("UnexpectedJob", message).await;
            }
        }
    }

    /// The name tells the minute, so that no time is started twice.
    async fn start(&mut self, due: Time, zone: &Zone) -> Result<()> {
        let name = format!("{}-{}", self.cron.record.name(), due.timestamp() / 60);
        let offset = FixedOffset::east_opt((zone.wall_clock(due) - due.naive_utc()).num_seconds() as i32);
        let local = offset.map_or_else(|| due.fixed_offset(), |offset| due.with_timezone(&offset));
        let mut job = self.cron.member_from(&self.spec.job_template);
        job.set("metadata.name", name.as_str());
        job.set_annotation(SCHEDULED_FOR, &local.to_rfc3339_opts(SecondsFormat::Secs, true));
        let job = match self.cron.context.create(JOBS, &job).await {
            Ok(job) => {
                self.cron.tell("SuccessfulCreate", format!("Created job {name}")).await;
                Some(job)
            }
            Err(ApiError { reason: Reason::AlreadyExists, .. }) => self.job(&name),
            Err(error) => {
                self.cron.warn_of(&error, "FailedCreate", "Error creating job").await;
                return Err(error);
            }
        };
        let is_new = |job: &Record| self.status.active.iter().all(|active| active.uid != job.uid());
        if let Some(job) =
            job.filter(|job| job.controller().is_some_and(|owner| owner.uid == self.cron.record.uid()) && is_new(job))
        {
            self.status.last_schedule_time = Some(due);
            self.status.active.push(Reference {
                api_version: JOBS.api_version.into(),
                kind: "Job".into(),
                namespace: job.namespace().into(),
                name,
                uid: job.uid().into(),
                resource_version: job.revision().to_string(),
            });
        }
        Ok(())
    }

    async fn trim_history(&self, runs: &[&Run]) -> Result<()> {
        for (ending, limit) in
            [("Complete", self.spec.successful_jobs_history_limit), ("Failed", self.spec.failed_jobs_history_limit)]
        {
            let ended: Vec<_> = runs
                .iter()
                .filter(|run| run.status.conditions.holding(ending).is_some() && !run.record.is_deleting())
                .collect();
            for run in &ended[..ended.len().saturating_sub(limit)] {
                self.delete(&run.record).await?;
            }
        }
        Ok(())
    }

    async fn delete(&self, job: &Record) -> Result<()> {
        self.cron.delete(job).await?;
        self.cron.tell("SuccessfulDelete", format!("Deleted job {}", job.name())).await;
        Ok(())
    }

    fn job(&self, name: &str) -> Option<Record> {
        self.cron.context.get(&JOBS.key(self.cron.record.namespace(), name))
    }
}
