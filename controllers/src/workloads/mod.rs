//! The controllers that run Pods from a template, and the one that keeps count for disruption budgets.
//!
//! Each keeps running totals as it observes, so the cost of a turn follows what changed and not how many Pods there
//! are. Only a DaemonSet looks at every node.

mod cron_job;
mod daemon_set;
mod deployment;
mod disruption;
mod job;
mod replica_set;
mod shared;
mod stateful_set;

use crate::runtime::Registration;

/// Every workload controller.
pub fn all() -> impl Iterator<Item = Registration> {
    [
        Registration::of(replica_set::ReplicaSets::default()),
        Registration::of(replica_set::ReplicationControllers::default()),
        Registration::of(deployment::Deployments::default()),
        Registration::of(stateful_set::StatefulSets::default()),
        Registration::of(daemon_set::DaemonSets::default()),
        Registration::of(job::Jobs::default()),
        Registration::of(job::FinishedJobExpiry),
        Registration::of(cron_job::CronJobs::default()),
        Registration::of(disruption::Budgets::default()),
    ]
    .into_iter()
}
