//! `/metrics`: a cluster's figures for Prometheus, under the real server's names.

use std::{sync::OnceLock, time::Instant};

use axum::{body::Body, response::Response};
use coracle_registry::{Endpoint, Handler, Verb};
use coracle_schema::{ApiError, Result, catalogue::VERSION, split_api_version};
use http::{StatusCode, header::CONTENT_TYPE};
use http_body_util::BodyExt;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounterVec, IntGauge, IntGaugeVec, Opts, TextEncoder, core::Collector,
};

use crate::{call::Call, media::APPLY_PATCH, path::ResourcePath, render::Answer};

const SECONDS: [f64; 23] = [
    0.005, 0.025, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 15.0, 20.0, 30.0,
    45.0, 60.0,
];
/// The labels of a counted request. A timed one has all but the last, and a watch all but the last two.
const LABELS: [&str; 9] =
    ["component", "group", "version", "resource", "subresource", "scope", "verb", "dry_run", "code"];

/// What one cluster counts, made at its first request.
#[derive(Default)]
pub(crate) struct Metrics(OnceLock<Families>);

struct Families {
    requests: IntCounterVec,
    durations: HistogramVec,
    watches: IntGaugeVec,
    in_flight: IntGaugeVec,
    deprecated: IntGaugeVec,
}

impl Metrics {
    fn families(&self) -> &Families {
        self.0.get_or_init(|| Families::new().expect("the names and labels are valid"))
    }
}

impl Families {
    fn new() -> prometheus::Result<Self> {
        let durations = HistogramOpts::new("apiserver_request_duration_seconds", "How long answers took to begin.");
        Ok(Self {
            requests: IntCounterVec::new(Opts::new("apiserver_request_total", "Requests answered."), &LABELS)?,
            durations: HistogramVec::new(durations.buckets(SECONDS.into()), &LABELS[..8])?,
            watches: gauges("apiserver_longrunning_requests", "Watches that are open.", &LABELS[..7])?,
            in_flight: gauges("apiserver_current_inflight_requests", "Requests being answered.", &["request_kind"])?,
            deprecated: gauges(
                "apiserver_requested_deprecated_apis",
                "Deprecated resources that were asked for.",
                &["group", "version", "resource", "subresource", "removed_release"],
            )?,
        })
    }
}

fn gauges(name: &str, help: &str, labels: &[&str]) -> prometheus::Result<IntGaugeVec> {
    IntGaugeVec::new(Opts::new(name, help), labels)
}

/// One request for a resource that is served, so that no client can make up a label.
pub(crate) struct Observation<'a> {
    families: &'a Families,
    labels: [&'a str; 9],
    began: Instant,
    _in_flight: Raised,
}

impl<'a> Observation<'a> {
    pub fn begin(call: &'a Call, endpoint: &'a Endpoint, path: &ResourcePath, verb: Option<Verb>) -> Self {
        let families = call.shared.metrics.families();
        let (group, version) = split_api_version(&endpoint.api_version);
        let (resource, subresource) = (endpoint.plural(), endpoint.subresource().unwrap_or_default());
        if endpoint.resource().is_some_and(|resource| resource.deprecation.is_some()) {
            families.deprecated.with_label_values(&[group, version, resource, subresource, ""]).set(1);
        }
        let scope = match path {
            _ if !path.name.is_empty() || verb == Some(Verb::Create) => "resource",
            _ if !path.namespace.is_empty() => "namespace",
            _ => "cluster",
        };
        let is_read = matches!(verb, Some(Verb::Get | Verb::List | Verb::Watch));
        let dry_run = if call.pass.query.text("dryRun") == "All" { "All" } else { "" };
        let verb = verb_label(call, endpoint, verb);
        Self {
            families,
            labels: ["apiserver", group, version, resource, subresource, scope, verb, dry_run, ""],
            began: Instant::now(),
            _in_flight: Raised::new(&families.in_flight, &[if is_read { "readOnly" } else { "mutating" }]),
        }
    }

    pub fn end(self, response: Response) -> Response {
        let (families, mut labels, code) = (self.families, self.labels, response.status());
        labels[8] = code.as_str();
        families.requests.with_label_values(&labels).inc();
        families.durations.with_label_values(&labels[..8]).observe(self.began.elapsed().as_secs_f64());
        if labels[6] != "WATCH" || code != StatusCode::OK {
            return response;
        }
        let open = Raised::new(&families.watches, &labels[..7]);
        let while_open = move |frame| {
            let _lives_as_long_as_the_body = &open;
            frame
        };
        response.map(|body| Body::new(body.map_frame(while_open)))
    }
}

fn verb_label(call: &Call, endpoint: &Endpoint, verb: Option<Verb>) -> &'static str {
    match verb {
        _ if matches!(endpoint.handler, Handler::Connect(..)) => "CONNECT",
        Some(Verb::Get) => "GET",
        Some(Verb::List) => "LIST",
        Some(Verb::Watch) => "WATCH",
        Some(Verb::Create) => "POST",
        Some(Verb::Update) => "PUT",
        Some(Verb::Patch) if call.header(CONTENT_TYPE).starts_with(APPLY_PATCH) => "APPLY",
        Some(Verb::Patch) => "PATCH",
        Some(Verb::Delete | Verb::DeleteCollection) => "DELETE",
        None => "other",
    }
}

/// Keeps a gauge one higher until it is dropped.
struct Raised(IntGauge);

impl Raised {
    fn new(gauges: &IntGaugeVec, labels: &[&str]) -> Self {
        let gauge = gauges.with_label_values(labels);
        gauge.inc();
        Self(gauge)
    }
}

impl Drop for Raised {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub(crate) async fn serve(call: Call) -> Response {
    let answer = |text| Answer::new(StatusCode::OK, "text/plain; version=0.0.4; charset=utf-8", text);
    let text: Result<_> = exposition(&call).map_err(ApiError::internal);
    call.respond(text.map(answer))
}

fn exposition(call: &Call) -> prometheus::Result<String> {
    let by_name = gauges("apiserver_storage_objects", "Objects stored.", &["resource"])?;
    let by_group = gauges("apiserver_resource_objects", "Objects stored.", &["group", "resource"])?;
    for endpoint in call.shared.registry.storage_map().stored() {
        let count = call.shared.registry.count(endpoint) as i64;
        by_name.with_label_values(&[[endpoint.plural(), endpoint.group()].join(".").trim_end_matches('.')]).set(count);
        by_group.with_label_values(&[endpoint.group(), endpoint.plural()]).set(count);
    }
    let build = gauges("kubernetes_build_info", "The version answered as.", &["major", "minor", "git_version"])?;
    build.with_label_values(&[VERSION.major, VERSION.minor, VERSION.git_version]).set(1);

    let Families { requests, durations, watches, in_flight, deprecated } = call.shared.metrics.families();
    let all: [&dyn Collector; _] = [requests, durations, watches, in_flight, deprecated, &by_name, &by_group, &build];
    let families = all.iter().flat_map(|family| family.collect()).filter(|family| !family.get_metric().is_empty());
    TextEncoder.encode_to_string(&families.collect::<Vec<_>>())
}
