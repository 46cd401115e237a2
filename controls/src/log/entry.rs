//! One request in the log, as Rust, the API and a terminal show it.

use std::{fmt, time::SystemTime};

use coracle_api::Attempt;
use coracle_registry::{Registry, custom::words::*};
use coracle_schema::{
    Object, Tree,
    time::{self, Time},
};
use serde_json::{Value, json};

use super::namespace_of;
use crate::{
    Controls,
    kind::{Kind, Serving},
};

const TEXTS: [&str; 8] = ["user", "verb", "apiGroup", "resource", "namespace", "objectName", "path", "fault"];

pub(crate) const REQUEST: Kind = Kind {
    name: "LoggedRequest",
    plural: "loggedrequests",
    schema,
    columns: &[
        ["User", "string", ".user"],
        ["Verb", "string", ".verb"],
        ["Resource", "string", ".resource"],
        ["Namespace", "string", ".namespace"],
        ["Object", "string", ".objectName"],
        ["Code", "integer", ".code"],
        ["Fault", "string", ".fault"],
        ["Path", "string", ".path"],
        ["Age", "date", ".time"],
    ],
    serving: Serving::Shown(
        &["user", "verb", "apiGroup", "resource", "namespace", "objectName", "path", "fault", "code"],
        objects,
    ),
};

fn schema() -> Value {
    let mut schema = object([("time", text().with("format", "date-time")), ("code", integer())]);
    TEXTS.iter().for_each(|field| schema.set_entry("properties", field, text()));
    schema
}

fn objects(annex: &Registry) -> Vec<Object> {
    Controls::of(annex).iter().flat_map(|controls| controls.requests()).map(|entry| entry.object()).collect()
}

/// A request that has been answered. What it does not have is empty text.
#[derive(Clone)]
pub struct LoggedRequest {
    pub(super) number: u64,
    pub(super) time: Time,
    pub(super) attempt: Attempt,
}

impl LoggedRequest {
    /// When it was answered, on the cluster's clock.
    pub fn time(&self) -> SystemTime {
        self.time.into()
    }

    /// Who made it, unless their credentials were refused.
    pub fn user(&self) -> &str {
        self.attempt.user.as_ref().map_or("", |user| &user.name)
    }

    /// Its verb as a Role names it, such as `list`.
    pub fn verb(&self) -> &str {
        &self.attempt.verb
    }

    /// The resource's group.
    pub fn api_group(&self) -> &str {
        &self.attempt.group
    }

    /// The resource with its subresource, such as `pods/status`.
    pub fn resource(&self) -> &str {
        &self.attempt.endpoint
    }

    /// The namespace.
    pub fn namespace(&self) -> &str {
        namespace_of(&self.attempt)
    }

    /// The object's name.
    pub fn name(&self) -> &str {
        &self.attempt.name
    }

    /// The path, if it is not for a resource or its credentials were refused.
    pub fn path(&self) -> &str {
        &self.attempt.path
    }

    /// The status of the answer, or zero if the client left first.
    pub fn code(&self) -> u16 {
        self.attempt.code
    }

    /// The name of the fault that failed or delayed it.
    pub fn fault(&self) -> &str {
        self.attempt.remark.as_deref().unwrap_or_default()
    }

    fn object(&self) -> Object {
        let mut fields = json!({"time": time::micros(self.time), "code": self.code()});
        let Attempt { group, endpoint, name, path, .. } = &self.attempt;
        let texts = [self.user(), self.verb(), group, endpoint, self.namespace(), name, path, self.fault()];
        for (field, text) in TEXTS.into_iter().zip(texts).filter(|(_, text)| !text.is_empty()) {
            fields.set(field, text);
        }
        REQUEST.object(&self.number.to_string(), fields)
    }
}

/// One line, such as `12:00:01.250 409 admin update deployments.apps/status default/web`.
impl fmt::Display for LoggedRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plural, subresource) = self.resource().split_once('/').unwrap_or((self.resource(), ""));
        let parts = [
            (" ", Some(self.user()).filter(|user| !user.is_empty()).unwrap_or("-")),
            (" ", self.verb()),
            (" ", self.path()),
            (" ", plural),
            (".", self.api_group()),
            ("/", subresource),
            (" ", self.namespace()),
            (if self.namespace().is_empty() { " " } else { "/" }, self.name()),
            (" fault=", self.fault()),
        ];
        write!(f, "{} {:03}", self.time.format("%H:%M:%S%.3f"), self.code())?;
        let mut present = parts.into_iter().filter(|(_, text)| !text.is_empty());
        present.try_for_each(|(separator, text)| write!(f, "{separator}{}", text.escape_debug()))
    }
}

impl fmt::Debug for LoggedRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
