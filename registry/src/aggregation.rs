//! The versions of API groups that another server serves, and how that server is called.

use std::time::Duration;

use bytes::Bytes;
use coracle_schema::{conditions, time::Time};
use futures_util::{TryFutureExt, future::BoxFuture};
use http::{HeaderMap, HeaderName, HeaderValue, StatusCode};
use http_body_util::{BodyExt, Collected, Limited};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    ByteStream, MASTERS, Registry, ResourceName, User,
    outbound::{ClientConfig, ServiceReference, Trust},
};

/// The `apiservices` resource.
pub const API_SERVICES: ResourceName = ResourceName::built_in("apiregistration.k8s.io/v1", "apiservices");

const READ_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_READ_BYTES: usize = 3 * 1024 * 1024;
const ESCAPED_IN_HEADER_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

/// Why the server behind an APIService gave no answer.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A view of an APIService.
#[derive(Deserialize)]
pub struct ApiService {
    /// What it serves, and from where.
    pub spec: Spec,
    status: Status,
}

/// The spec of an APIService.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    /// The group.
    pub group: String,
    /// The version.
    pub version: String,
    /// A group comes in discovery by the highest of these among its versions.
    pub group_priority_minimum: i32,
    /// Where the version comes in its group.
    pub version_priority: i32,
    /// The Service that serves it, unless the cluster itself does.
    pub service: Option<ServiceReference>,
    ca_bundle: Option<String>,
    #[serde(rename = "insecureSkipTLSVerify")]
    trusts_anyone: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    conditions: Vec<Condition>,
}

/// A condition of an APIService.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Condition {
    #[serde(rename = "type")]
    name: String,
    status: String,
    /// Why it has its status, in one word.
    pub reason: String,
    /// The same, for people.
    pub message: String,
}

impl ApiService {
    /// Whether another server serves it. None can take the place of the core group, or of APIServices themselves.
    pub fn is_remote(&self) -> bool {
        self.spec.service.is_some() && !matches!(self.spec.group.as_str(), "" | "apiregistration.k8s.io")
    }

    /// The outcome of its last check.
    pub fn availability(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.name == "Available")
    }

    /// Whether its last check passed.
    pub fn is_available(&self) -> bool {
        self.availability().is_some_and(|condition| condition.status == "True")
    }
}

/// What the `Available` condition of an APIService says.
pub enum Availability {
    /// The cluster itself serves it.
    Local,
    /// Its server answers.
    Passed,
    /// It is not available: a reason, and a message.
    Failed(&'static str, String),
}

impl Availability {
    /// Sets the condition.
    pub fn show_on(&self, api: &mut Value, now: Time) {
        let (status, reason, message) = match self {
            Self::Local => ("True", "Local", "Local APIServices are always available"),
            Self::Passed => ("True", "Passed", "all checks passed"),
            Self::Failed(reason, message) => ("False", *reason, message.as_str()),
        };
        conditions::set(api, json!({"type": "Available", "status": status, "reason": reason, "message": message}), now);
    }
}

impl Registry {
    /// Every APIService.
    pub fn api_services(&self) -> Vec<ApiService> {
        let records = self.peek_all(API_SERVICES.api_version, API_SERVICES.plural, "");
        records.iter().filter_map(|record| record.view().ok()).collect()
    }

    /// The APIService of a version of a group, if another server serves that.
    pub fn remote_api(&self, group: &str, version: &str) -> Option<ApiService> {
        let record = self.peek_key(&API_SERVICES.key("", &[version, group].join(".")))?;
        record.view().ok().filter(ApiService::is_remote)
    }

    /// Sends a request to the server behind an APIService, on behalf of a user. Of its URL, the path and query count.
    pub async fn call_api(
        &self,
        api: &ApiService,
        user: &User,
        mut request: http::Request<Bytes>,
    ) -> Result<http::Response<ByteStream>, Failure> {
        let path = request.uri().path_and_query().map(ToString::to_string);
        let service = api.spec.service.clone().map(|service| ServiceReference { path, ..service });
        let config = ClientConfig { url: None, service, ca_bundle: api.spec.ca_bundle.clone() };
        let mut destination = self.destination(&config, "https", 443)?;
        if api.spec.trusts_anyone {
            destination.trust = Trust::Anyone;
        }
        vouch_for(user, request.headers_mut())?;
        Ok(self.client().send(&destination, request).await?.map(|body| body.map_err(Failure::from).boxed_unsync()))
    }

    /// What the server behind an APIService answers when it is asked for its resources.
    pub async fn discover(&self, api: &ApiService) -> Result<Bytes, Failure> {
        let path = format!("/apis/{}/{}", api.spec.group, api.spec.version);
        let user = User { name: "system:kube-aggregator".into(), groups: vec![MASTERS.into()], ..User::default() };
        match self.read_api(api, &user, &path).await? {
            (code, body) if code.is_success() => Ok(body),
            (code, _) => Err(format!("bad status from {path}: {}", code.as_u16()).into()),
        }
    }

    /// The whole answer to a GET that the cluster itself sends to the server behind an APIService.
    pub async fn read_api(&self, api: &ApiService, user: &User, path: &str) -> Result<(StatusCode, Bytes), Failure> {
        let request = http::Request::get(path).body(Bytes::new())?;
        let exchange = async {
            let (head, body) = self.call_api(api, user, request).await?.into_parts();
            Ok((head.status, read_whole(body).await?))
        };
        tokio::time::timeout(READ_TIMEOUT, exchange).await?
    }
}

/// It is boxed because the compiler cannot prove an `async` block that holds this body to be `Send`.
fn read_whole(body: ByteStream) -> BoxFuture<'static, Result<Bytes, Failure>> {
    Box::pin(Limited::new(body, MAX_READ_BYTES).collect().map_ok(Collected::to_bytes))
}

/// Says who the user is, in place of whatever the client said about that.
fn vouch_for(user: &User, headers: &mut HeaderMap) -> Result<(), Failure> {
    let is_identity = |name: &&HeaderName| {
        ["authorization", "impersonate-", "x-remote-"].iter().any(|start| name.as_str().starts_with(start))
    };
    for name in headers.keys().filter(is_identity).cloned().collect::<Vec<_>>() {
        headers.remove(name);
    }
    let mut add = |name: &str, value: &str| {
        headers.try_append(
            HeaderName::try_from(format!("x-remote-{name}"))?,
            HeaderValue::from_bytes(value.as_bytes())?,
        )?;
        Ok::<_, Failure>(())
    };
    add("user", &user.name)?;
    if !user.uid.is_empty() {
        add("uid", &user.uid)?;
    }
    user.groups.iter().try_for_each(|group| add("group", group))?;
    for (key, values) in &user.extra {
        let name = format!("extra-{}", utf8_percent_encode(key, ESCAPED_IN_HEADER_NAMES));
        values.iter().try_for_each(|value| add(&name, value))?;
    }
    Ok(())
}
