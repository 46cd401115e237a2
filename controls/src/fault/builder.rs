//! A Fault as Rust writes it. It is created as an object, under the same rules.

use std::{
    fmt,
    sync::{Arc, Weak},
    time::Duration,
};

use coracle_registry::{Record, no_such_resource};
use coracle_schema::{Tree, codec::Body};
use serde_json::{Value, json};

use super::{Armed, KIND};
use crate::{
    ControlError, Controls,
    kind::{API_VERSION, in_words},
};

/// Something to go wrong. Begin with what happens, and then narrow it: by default it hits every request, every time.
///
/// To call [`verb`](Self::verb) or one of its like again adds another choice.
///
/// ```
/// let fault = coracle_controls::Fault::conflict().verb("update").verb("patch").resource("deployments").times(2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Fault(Value);

impl Fault {
    /// A request fails with a status from 400 to 599.
    pub fn error(code: u16) -> Self {
        Self(json!({"error": {"code": code}}))
    }

    /// A request fails as if another write had come first.
    pub fn conflict() -> Self {
        Self::error(409)
    }

    /// A request fails with 429, and is told to try again in a second.
    pub fn too_many_requests() -> Self {
        Self::error(429)
    }

    /// A request first waits on the cluster's clock.
    pub fn delay(length: Duration) -> Self {
        Self(Value::Null).after(length)
    }

    /// A watch ends, and its client resumes.
    pub fn drop_watch() -> Self {
        Self(json!({"watch": {"drop": true}}))
    }

    /// A watch ends with 410, and its client lists again.
    pub fn expire_watch() -> Self {
        Self(json!({"watch": {"expire": true}}))
    }

    /// A watch's events come late, by the cluster's clock.
    pub fn lag_watch(length: Duration) -> Self {
        Self(json!({"watch": {"lag": in_words(length)}}))
    }

    /// The error comes only after a delay.
    pub fn after(self, delay: Duration) -> Self {
        self.with("delay", in_words(delay))
    }

    /// The error comes after the write has been stored.
    pub fn after_write(self) -> Self {
        self.with("error.afterWrite", true)
    }

    /// The error has this reason, such as `AlreadyExists`.
    pub fn reason(self, reason: &str) -> Self {
        self.with("error.reason", reason)
    }

    /// The error has this message.
    pub fn message(self, message: &str) -> Self {
        self.with("error.message", message)
    }

    /// The error tells its client when to try again.
    pub fn retry_after_seconds(self, seconds: u32) -> Self {
        self.with("error.retryAfterSeconds", seconds)
    }

    /// Only requests with a verb, such as `update`.
    pub fn verb(self, verb: &str) -> Self {
        self.matching("match.verbs", verb)
    }

    /// Only requests in an API group. The core group is `""`.
    pub fn api_group(self, group: &str) -> Self {
        self.matching("match.apiGroups", group)
    }

    /// Only requests for a resource, such as `pods`, `deployments/status` or `*/status`.
    pub fn resource(self, resource: &str) -> Self {
        self.matching("match.resources", resource)
    }

    /// Only requests in a namespace.
    pub fn namespace(self, namespace: &str) -> Self {
        self.matching("match.namespaces", namespace)
    }

    /// Only requests for an object of this name.
    pub fn name(self, name: &str) -> Self {
        self.matching("match.names", name)
    }

    /// Only a user's requests.
    pub fn user(self, user: &str) -> Self {
        self.matching("match.users", user)
    }

    /// No requests: the [delay](Self::delay) is how late a built-in controller acts on each change.
    pub fn controller(self, name: &str) -> Self {
        self.matching("match.controllers", name)
    }

    /// Lets some requests pass first.
    pub fn skip(self, count: u32) -> Self {
        self.with("skip", count)
    }

    /// Hits no more than this many.
    pub fn times(self, count: u32) -> Self {
        self.with("times", count)
    }

    /// Hits only a share of the requests.
    pub fn percent(self, share: u8) -> Self {
        self.with("percent", share)
    }

    /// Picks another share of the same size.
    pub fn seed(self, seed: u32) -> Self {
        self.with("seed", seed)
    }

    fn with(mut self, path: &str, value: impl Into<Value>) -> Self {
        self.0.set(path, value);
        self
    }

    fn matching(mut self, list: &str, item: &str) -> Self {
        self.0.push(list, item);
        self
    }
}

/// A fault that is set. It stays so when this is dropped.
pub struct Injected {
    controls: Weak<Controls>,
    record: Record,
    fault: Arc<Armed>,
}

impl Controls {
    /// Sets a fault.
    pub async fn inject(self: &Arc<Self>, Fault(spec): Fault) -> Result<Injected, ControlError> {
        // Faults get a request in the order of their names, which here is that of the calls.
        let metadata = json!({"generateName": format!("fault-{:06}-", self.annex.revision())});
        let object = json!({"apiVersion": API_VERSION, "kind": KIND.name, "metadata": metadata, "spec": spec});
        let created = self.annex.create(&self.request(KIND.plural, "")?, Body::Tree(&object)).await?;
        let set = created.and_then(|record| Some((self.faults.named(record.name())?, record)));
        let (fault, record) = set.ok_or_else(no_such_resource)?;
        Ok(Injected { controls: Arc::downgrade(self), record, fault })
    }
}

impl Injected {
    /// The name of its object, by which the request log calls it.
    pub fn name(&self) -> &str {
        self.record.name()
    }

    /// How many requests it has hit.
    pub fn hits(&self) -> u64 {
        self.fault.hit_count()
    }

    /// Ends it, and lets go of what it holds.
    pub async fn remove(&self) -> Result<(), ControlError> {
        match self.controls.upgrade() {
            Some(controls) => Ok(controls.withdraw(&self.record).await?),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Injected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Injected").field("name", &self.name()).field("hits", &self.hits()).finish()
    }
}
