//! How many replicas one metric calls for.

use coracle_registry::Record;
use coracle_schema::Quantity;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{kubelet::Reading, placement::Phase};

/// How far usage may be from its target, as a share of it, before anything is scaled.
const TOLERANCE: f64 = 0.1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Metric {
    pub r#type: String,
    resource: Option<Source>,
    container_resource: Option<Source>,
}

#[derive(Deserialize)]
struct Source {
    name: String,
    container: Option<String>,
    target: Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    average_value: Option<Quantity>,
    average_utilization: Option<i32>,
}

pub struct Proposal {
    pub replicas: i64,
    /// The metric, as messages name it.
    pub name: String,
    /// Its entry in `status.currentMetrics`.
    pub status: Value,
}

/// What some Pods use and ask for, in thousandths.
#[derive(Clone, Copy, Default)]
struct Group {
    pods: f64,
    used: f64,
    requested: f64,
}

impl Metric {
    pub fn propose(&self, pods: &[(Record, Reading)], replicas: i64) -> Result<Proposal, String> {
        let Some(source) = self.resource.as_ref().or(self.container_resource.as_ref()) else {
            return Err(format!(
                "Coracle has only Resource and ContainerResource metrics, and no {} ones",
                self.r#type
            ));
        };
        let (resource, is_share) = (&source.name, source.target.average_value.is_none());
        let fail = |why| format!("failed to get {resource} {}: {why}", if is_share { "utilization" } else { "usage" });
        let groups = source.groups(pods, is_share).map_err(fail)?;
        let [measured, ..] = groups;

        let mut current = json!({"averageValue": Quantity::from_milli((measured.used / measured.pods) as i64)});
        let scope = if source.container.is_some() && is_share { "container " } else { "" };
        let mut name = format!("{resource} {scope}resource");
        if is_share {
            current["averageUtilization"] = (measured.percentage() as i32).into();
            name += " utilization (percentage of request)";
        }
        let field = if source.container.is_some() { "containerResource" } else { "resource" };
        let status =
            json!({"type": self.r#type, field: {"name": resource, "container": source.container, "current": current}});
        Ok(Proposal { replicas: source.target.replicas(groups, replicas), name, status })
    }
}

impl Source {
    /// The Pods that are measured, those that are not ready yet, and those without figures.
    fn groups(&self, pods: &[(Record, Reading)], needs_requests: bool) -> Result<[Group; 3], String> {
        let (resource, [mut measured, mut unready, mut missing]) = (self.name.as_str(), [Group::default(); 3]);
        for (pod, reading) in pods.iter().filter(|(pod, reading)| !pod.is_deleting() && reading.phase != Phase::Failed)
        {
            let (mut used, mut requested) = (None, 0.0);
            for container in
                reading.containers.iter().filter(|it| self.container.as_ref().is_none_or(|name| *name == it.name))
            {
                let request = container.requests.get(resource);
                if needs_requests && request.is_none() {
                    return Err(format!(
                        "missing request for {resource} in container {} of Pod {}",
                        container.name,
                        pod.name()
                    ));
                }
                requested += request.map_or(0.0, thousandths);
                let amount = container.usage.and_then(|usage| match resource {
                    "cpu" => Some(usage.cpu),
                    "memory" => Some(usage.memory),
                    _ => None,
                });
                used = amount.map(|amount| thousandths(&amount) + used.unwrap_or(0.0)).or(used);
            }
            let group = match used {
                _ if reading.phase == Phase::Pending => &mut unready,
                None => &mut missing,
                Some(_) if resource == "cpu" && !reading.is_ready => &mut unready,
                Some(_) => &mut measured,
            };
            *group = group.and(Group { pods: 1.0, used: 0.0, requested }, used.unwrap_or(0.0));
        }
        if measured.pods == 0.0 {
            Err("did not receive metrics for targeted pods (pods might be unready)".into())
        } else if needs_requests && measured.requested == 0.0 {
            Err("no metrics returned matched known pods".into())
        } else {
            Ok([measured, unready, missing])
        }
    }
}

impl Target {
    /// Pods that are not measured are assumed to speak against a change, and never to turn it round.
    fn replicas(&self, [measured, unready, missing]: [Group; 3], replicas: i64) -> i64 {
        let rises = self.ratio(measured) > 1.0;
        let all = if rises {
            measured.and(unready, 0.0).and(missing, 0.0)
        } else {
            measured.and(missing, self.full(missing))
        };
        let ratio = self.ratio(all);
        let wanted = (ratio * all.pods).ceil() as i64;
        let turns_round = all.pods > measured.pods && ((ratio > 1.0) != rises || (wanted > replicas) != rises);
        if turns_round || (1.0 - TOLERANCE..=1.0 + TOLERANCE).contains(&ratio) { replicas } else { wanted }
    }

    fn ratio(&self, group: Group) -> f64 {
        match &self.average_value {
            Some(average) => (group.used / group.pods).trunc() / thousandths(average),
            None => group.percentage() / f64::from(self.average_utilization.unwrap_or_default()),
        }
    }

    /// What a group would use at the target, or at its requests if those are higher.
    fn full(&self, group: Group) -> f64 {
        match &self.average_value {
            Some(average) => thousandths(average) * group.pods,
            None => group.requested * f64::from(self.average_utilization.unwrap_or_default().max(100)) / 100.0,
        }
    }
}

impl Group {
    /// With another group, which is taken to use so much.
    fn and(self, other: Self, used: f64) -> Self {
        Self { pods: self.pods + other.pods, used: self.used + used, requested: self.requested + other.requested }
    }

    fn percentage(self) -> f64 {
        (self.used * 100.0 / self.requested).trunc()
    }
}

fn thousandths(amount: &Quantity) -> f64 {
    amount.milli_value() as f64
}
