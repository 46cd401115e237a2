//! An autoscaler's metrics, and how many replicas each calls for.

use std::collections::HashMap;

use coracle_schema::{Quantity, Tree, go, selector::LabelSelector};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Reference,
    adapter::{Adapters, Sample},
    sizing::{Aim, is_tolerable, thousandths, whole},
    workload::Workload,
};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum Metric {
    Resource { resource: Usage },
    ContainerResource { container_resource: Usage },
    Pods { pods: Series },
    Object { object: Series },
    External { external: Series },
}

/// The CPU or memory of the Pods, or of one container in each.
#[derive(Deserialize)]
pub struct Usage {
    name: String,
    container: Option<String>,
    target: Target,
}

/// A metric that an adapter gives.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Series {
    metric: Value,
    #[serde(default)]
    described_object: Reference,
    target: Target,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    r#type: String,
    value: Option<Quantity>,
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

/// Why a metric cannot be read.
pub struct Fault {
    pub why: String,
    /// The same, after the name of the metric.
    pub in_full: String,
}

impl Metric {
    pub async fn propose(&self, workload: &Workload, adapters: &mut Adapters<'_>) -> Result<Proposal, Fault> {
        let (sort, field, proposal) = match self {
            Self::Resource { resource } => ("Resource", "resource", resource.propose(workload, adapters).await),
            Self::ContainerResource { container_resource: usage } => {
                ("ContainerResource", "containerResource", usage.propose(workload, adapters).await)
            }
            Self::Pods { pods } => ("Pods", "pods", pods.of_pods(workload, adapters).await),
            Self::Object { object } => ("Object", "object", object.of_object(workload, adapters).await),
            Self::External { external } => ("External", "external", external.external(workload, adapters).await),
        };
        match proposal {
            Ok(proposal) => Ok(Proposal { status: json!({"type": sort, field: proposal.status}), ..proposal }),
            Err(why) => Err(Fault { in_full: format!("failed to get {}: {why}", self.title()), why }),
        }
    }

    /// The reason that is given when it cannot be read.
    pub fn failure(&self) -> &'static str {
        match self {
            Self::Resource { .. } => "FailedGetResourceMetric",
            Self::ContainerResource { .. } => "FailedGetContainerResourceMetric",
            Self::Pods { .. } => "FailedGetPodsMetric",
            Self::Object { .. } => "FailedGetObjectMetric",
            Self::External { .. } => "FailedGetExternalMetric",
        }
    }

    fn title(&self) -> String {
        match self {
            Self::Resource { resource } => format!("{} resource metric value", resource.name),
            Self::ContainerResource { container_resource: usage } => {
                format!("{} container metric value", usage.container.as_deref().unwrap_or_default())
            }
            Self::Pods { .. } => "pods metric value".into(),
            Self::Object { object } if object.target.r#type == "AverageValue" => {
                format!("object metric value: failed to get {} object metric", object.name())
            }
            Self::Object { .. } => "object metric value".into(),
            Self::External { external } => match (external.name(), external.target.average_value) {
                (name, Some(_)) => format!("{name} external metric value: failed to get {name} external metric"),
                (name, None) => format!("{name} external metric value: failed to get external metric {name}"),
            },
        }
    }
}

impl Usage {
    async fn propose(&self, workload: &Workload, adapters: &mut Adapters<'_>) -> Result<Proposal, String> {
        let (resource, container) = (self.name.as_str(), self.container.as_deref());
        let aim = match (&self.target.average_value, self.target.average_utilization) {
            (Some(amount), _) => Aim::Amount(thousandths(amount)),
            (None, percentage) => Aim::Percentage(percentage.unwrap_or_default().into()),
        };
        let is_share = matches!(aim, Aim::Percentage(_));
        let fail = |why| format!("failed to get {resource} {}: {why}", if is_share { "utilization" } else { "usage" });
        let samples = match workload.own_samples(adapters) {
            Some(samples) => samples,
            None => adapters.resources(&workload.selector).await,
        };
        let samples = samples.map_err(|why| fail(format!("unable to get metrics for resource {resource}: {why}")))?;
        let used = samples.iter().filter_map(|pod| Some((pod.metadata.name.as_str(), self.used_by(pod)?))).collect();
        let census = workload.census(&used, resource, is_share.then_some(container)).map_err(fail)?;

        let average = Quantity::from_milli(census.measured.average() as i64);
        let mut current = json!({"averageValue": if resource == "memory" { average.in_binary() } else { average }});
        let scope = if container.is_some() && is_share { "container " } else { "" };
        let mut name = format!("{resource} {scope}resource");
        if is_share {
            current["averageUtilization"] = (census.measured.percentage() as i32).into();
            name += " utilization (percentage of request)";
        }
        let status = json!({"name": resource, "container": container, "current": current});
        Ok(Proposal { replicas: census.replicas(aim, workload.wanted), name, status })
    }

    fn used_by(&self, pod: &Sample) -> Option<f64> {
        let counted = pod.containers.iter().filter(|it| self.container.as_ref().is_none_or(|name| *name == it.name));
        counted.map(|container| container.usage.get(&self.name).map(thousandths)).reduce(|sum, it| Some(sum? + it?))?
    }
}

impl Series {
    async fn of_pods(&self, workload: &Workload, adapters: &mut Adapters<'_>) -> Result<Proposal, String> {
        let name = self.name();
        let samples = adapters.of_pods(name, &self.selector()?, &workload.selector).await;
        let samples = samples.map_err(|why| format!("unable to get metric {name}: {why}"))?;
        let used: HashMap<_, _> =
            samples.iter().map(|pod| (pod.described_object.name.as_str(), thousandths(&pod.value))).collect();
        let census = workload.census(&used, "", None)?;
        let aim = Aim::Amount(thousandths(&self.target.average_value.unwrap_or_default()));
        Ok(Proposal {
            replicas: census.replicas(aim, workload.wanted),
            name: format!("pods metric {name}"),
            status: self.status("averageValue", census.measured.average()),
        })
    }

    async fn of_object(&self, workload: &Workload, adapters: &mut Adapters<'_>) -> Result<Proposal, String> {
        let (name, object @ Reference { kind, .. }) = (self.name(), &self.described_object);
        let samples = adapters.of_object(name, &self.selector()?, object).await;
        let total = samples.map(|samples| sum(&samples)).map_err(|why| {
            format!("unable to get metric {name}: {kind} on {} {}/{why}", adapters.namespace, object.name)
        });
        let mut proposal = match (self.target.r#type.as_str(), &self.target.value, &self.target.average_value) {
            ("Value", Some(aim), _) => self.in_all(total?, aim, workload, format!("{kind} metric {name}"))?,
            ("AverageValue", _, Some(aim)) => self.per_pod(total?, aim, workload),
            _ => return Err(no_target("object")),
        };
        proposal.status["describedObject"] = json!(object);
        Ok(proposal)
    }

    async fn external(&self, workload: &Workload, adapters: &mut Adapters<'_>) -> Result<Proposal, String> {
        let name = self.name();
        let total = adapters.external(name, &self.selector()?).await.map(|samples| sum(&samples)).map_err(|why| {
            format!("unable to get external metric {}/{name}/{}: {why}", adapters.namespace, self.selector_as_in_go())
        });
        match (&self.target.average_value, &self.target.value) {
            (Some(aim), _) => Ok(self.per_pod(total?, aim, workload)),
            (None, Some(aim)) => self.in_all(total?, aim, workload, self.external_name()),
            (None, None) => Err(no_target("external")),
        }
    }

    /// A figure that is to fall in step with the number of Pods that are ready.
    fn in_all(&self, total: f64, aim: &Quantity, workload: &Workload, name: String) -> Result<Proposal, String> {
        let ratio = total / thousandths(aim);
        let replicas = if is_tolerable(ratio) { workload.wanted } else { whole(ratio * workload.ready()? as f64) };
        Ok(Proposal { replicas, name, status: self.status("value", total) })
    }

    /// A figure that the Pods share between them.
    fn per_pod(&self, total: f64, aim: &Quantity, workload: &Workload) -> Proposal {
        let (needed, running) = (total / thousandths(aim), workload.running as f64);
        let replicas = if is_tolerable(needed / running) { workload.running } else { whole(needed) };
        Proposal { replicas, name: self.external_name(), status: self.status("averageValue", (total / running).ceil()) }
    }

    fn status(&self, field: &str, thousandths: f64) -> Value {
        json!({"metric": self.metric, "current": {field: Quantity::from_milli(thousandths as i64)}})
    }

    fn name(&self) -> &str {
        self.metric.text("name")
    }

    fn external_name(&self) -> String {
        format!("external metric {}({})", self.name(), self.selector_as_in_go())
    }

    fn selector(&self) -> Result<LabelSelector, String> {
        LabelSelector::from_structured(self.metric.get("selector").unwrap_or(&json!({}))).map_err(|why| why.to_string())
    }

    fn selector_as_in_go(&self) -> String {
        go::label_selector(self.metric.at("selector"))
    }
}

fn sum(samples: &[Sample]) -> f64 {
    samples.iter().map(|sample| thousandths(&sample.value)).sum()
}

fn no_target(sort: &str) -> String {
    format!("invalid {sort} metric source: neither a value target nor an average value target was set")
}
