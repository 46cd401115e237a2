//! The metrics that servers behind APIServices give.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use coracle_registry::{User, aggregation::ApiService};
use coracle_schema::{Quantity, Tree, selector::LabelSelector, time::Time};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::Value;

use super::{Reference, history::STEP};
use crate::{metrics, runtime::Context};

const CUSTOM: &str = "custom.metrics.k8s.io";
const EXTERNAL: &str = "external.metrics.k8s.io";
const ACCOUNT: &str = "system:serviceaccount:kube-system:horizontal-pod-autoscaler";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// An item of any of the three APIs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sample {
    pub described_object: Named,
    pub value: Quantity,
    pub metadata: Named,
    pub containers: Vec<ContainerSample>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Named {
    pub name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ContainerSample {
    pub name: String,
    pub usage: BTreeMap<String, Quantity>,
}

type Answer = Result<Arc<[Sample]>, String>;

/// What was answered to each path, and until when that stands. Figures that never stop changing would otherwise be
/// asked for without pause, since each new status leads to another turn.
#[derive(Clone, Default)]
pub struct Answers(HashMap<String, (Time, Answer)>);

impl Answers {
    /// When the first of them has to be asked for again.
    pub fn next_lapse(&self) -> Option<Time> {
        self.0.values().map(|(until, _)| *until).min()
    }

    pub fn forget_lapsed(&mut self, now: Time) {
        self.0.retain(|_, (until, _)| *until > now);
    }
}

/// Asks in the name of one autoscaler. Errors are in the words of a cluster's controller.
pub struct Adapters<'a> {
    pub context: &'a Context,
    pub namespace: &'a str,
    pub answers: &'a mut Answers,
}

/// What is asked of a group, within a namespace.
struct Question<'a> {
    group: &'a str,
    version: &'a str,
    /// The resource, and perhaps a name and a subresource.
    path: &'a [&'a str],
    labels: Option<&'a LabelSelector>,
    series: Option<&'a LabelSelector>,
}

impl Adapters<'_> {
    /// Whether a server of the user's has taken the place of Coracle's own `metrics.k8s.io`.
    pub fn has_resource_metrics(&self) -> bool {
        self.context.registry().remote_api(metrics::GROUP, metrics::VERSION).is_some()
    }

    pub async fn resources(&mut self, pods: &LabelSelector) -> Answer {
        let (group, version) = (metrics::GROUP, metrics::VERSION);
        self.ask("resource", Question { group, version, path: &["pods"], labels: Some(pods), series: None }).await
    }

    pub async fn of_pods(&mut self, metric: &str, series: &LabelSelector, pods: &LabelSelector) -> Answer {
        self.ask_custom(&["pods", "*", metric], series, Some(pods)).await
    }

    pub async fn of_object(&mut self, metric: &str, series: &LabelSelector, object: &Reference) -> Answer {
        let samples = if object.kind == "Namespace" && object.group().is_empty() {
            self.ask_custom(&["metrics", metric], series, None).await?
        } else {
            self.custom_version()?;
            let objects = object.endpoint(self.context).map_err(|why| {
                let kind = qualified(&object.kind, object.group());
                unable_to_fetch("custom", &format!("unable to map kind {kind} to resource: {why}"))
            })?;
            self.ask_custom(&[&qualified(objects.plural(), object.group()), &object.name, metric], series, None).await?
        };
        match samples.len() {
            1 => Ok(samples),
            count => Err(unable_to_fetch(
                "custom",
                &format!("the custom metrics API server returned {count} results when we asked for exactly one"),
            )),
        }
    }

    pub async fn external(&mut self, metric: &str, series: &LabelSelector) -> Answer {
        let path = &[metric];
        self.ask("external", Question { group: EXTERNAL, version: "v1beta1", path, labels: Some(series), series: None })
            .await
    }

    async fn ask_custom(&mut self, path: &[&str], series: &LabelSelector, pods: Option<&LabelSelector>) -> Answer {
        let version = &self.custom_version()?;
        self.ask("custom", Question { group: CUSTOM, version, path, labels: pods, series: Some(series) }).await
    }

    fn custom_version(&self) -> Result<String, String> {
        let offered = ["v1beta1", "v1beta2"].map(|version| self.context.registry().remote_api(CUSTOM, version));
        let preferred = offered.into_iter().flatten().max_by_key(|api| api.spec.version_priority);
        let none = || unable_to_fetch("custom", &format!("no custom metrics API ({CUSTOM}) registered"));
        preferred.map(|api| api.spec.version).ok_or_else(none)
    }

    async fn ask(&mut self, sort: &str, question: Question<'_>) -> Answer {
        let refusal = |why: &str| unable_to_fetch(sort, &format!("the server {why} ({})", question.subject()));
        let api = self.context.registry().remote_api(question.group, question.version);
        let api = api.ok_or_else(|| refusal("could not find the requested resource"))?;
        if !api.is_available() {
            return Err(refusal("is currently unable to handle the request"));
        }
        let url = question.url(self.namespace);
        if let Some((_, answer)) = self.answers.0.get(&url) {
            return answer.clone();
        }
        let answer = match self.fetch(&api, &url).await {
            Ok(samples) if samples.is_empty() => Err(format!("no metrics returned from {sort} metrics API")),
            answer => answer.map_err(|why| unable_to_fetch(sort, &why)),
        };
        self.answers.0.insert(url, (self.context.now() + STEP, answer.clone()));
        answer
    }

    async fn fetch(&self, api: &ApiService, url: &str) -> Answer {
        let answer = self.context.registry().read_api(api, &User::master(ACCOUNT), url).await;
        let (code, body) = answer.map_err(|why| why.to_string())?;
        let body: Value = serde_json::from_slice(&body).unwrap_or_default();
        match body.at("message").as_str() {
            _ if code.is_success() && body.is_object() => Option::<Vec<Sample>>::deserialize(body.at("items"))
                .map(|samples| samples.unwrap_or_default().into())
                .map_err(|error| error.to_string()),
            Some(message) => Err(message.into()),
            None => Err(format!("the server answered {url} with {code}, and no list of metrics in JSON")),
        }
    }
}

impl Question<'_> {
    fn url(&self, namespace: &str) -> String {
        let escaped = |text: &str| utf8_percent_encode(text, ESCAPED).to_string();
        let path: Vec<_> = self.path.iter().map(|segment| escaped(segment)).collect();
        let parameter = |(name, selector): (&str, Option<&LabelSelector>)| {
            selector.filter(|it| !it.is_empty()).map(|selector| format!("{name}={}", escaped(&selector.to_string())))
        };
        let query = [("labelSelector", self.labels), ("metricLabelSelector", self.series)];
        let query: Vec<_> = query.into_iter().filter_map(parameter).collect();
        let (Self { group, version, .. }, mark) = (self, if query.is_empty() { "" } else { "?" });
        format!("/apis/{group}/{version}/namespaces/{namespace}/{}{mark}{}", path.join("/"), query.join("&"))
    }

    /// As Go's client names a request that has failed.
    fn subject(&self) -> String {
        let mut words = vec!["get".into()];
        words.extend(self.path.first().map(|resource| qualified(resource, self.group)));
        words.extend(self.path.get(1).map(ToString::to_string));
        words.join(" ")
    }
}

fn qualified(name: &str, group: &str) -> String {
    if group.is_empty() { name.into() } else { format!("{name}.{group}") }
}

fn unable_to_fetch(sort: &str, why: &str) -> String {
    format!("unable to fetch metrics from {sort} metrics API: {why}")
}
