//! What is compared of an answer.

use std::collections::BTreeSet;

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use serde_json::{Value, json};

use crate::diff::differences;
use crate::field_path::{FieldPath, for_all};
use crate::mask::{order_as_if_at_once, time_format};

/// A server's answer to a write.
#[derive(Clone, Serialize)]
pub struct Answer {
    /// The status code.
    pub code: u16,
    /// The part of the body that is compared.
    pub outcome: Outcome,
    /// A refusal's words, which are shown but not compared.
    pub message: String,
}

/// What became of a write.
#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// It failed.
    Refused {
        /// The reason in the Status.
        reason: String,
        /// The fields at fault.
        fields: BTreeSet<String>,
    },
    /// The object as it is stored, with what differs from run to run masked.
    Stored(Value),
}

impl Answer {
    pub(super) fn refusal(code: u16, status: &Value) -> Self {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let causes = status["details"]["causes"].as_array().into_iter().flatten();
        let fields = causes.map(|cause| text(&cause["field"])).collect();
        let outcome = Outcome::Refused { reason: text(&status["reason"]), fields };
        Self { code, outcome, message: text(&status["message"]) }
    }

    /// `before` is the object as it was, and `sent` is the text of every request about it so far.
    pub(super) fn success(code: u16, object: &Value, before: &Value, sent: &str) -> Self {
        let mut shown = masked(object, sent);
        if let Some(revision) = object["metadata"].get("resourceVersion") {
            // Whether the managers' times alone have changed depends on when a second ends.
            let only_times = || {
                object["metadata"]["managedFields"] != before["metadata"]["managedFields"]
                    && shown == masked(before, sent)
            };
            let is_same = *revision == before["metadata"]["resourceVersion"] || only_times();
            shown["metadata"]["resourceVersion"] = if is_same { "<same>" } else { "<new>" }.into();
        }
        Self { code, outcome: Outcome::Stored(shown), message: String::new() }
    }

    /// As [`success`](Self::success), for a write whose answer need not be its object. That is null if it is gone.
    pub(super) fn beside(code: u16, mut answer: Value, object: &Value, before: &Value, sent: &str) -> Self {
        if answer["details"]["uid"].is_string() {
            answer["details"]["uid"] = (answer["details"]["uid"] == before["metadata"]["uid"]).into();
        }
        let object = (!object.is_null()).then(|| Self::success(code, object, before, sent).outcome);
        let outcome = Outcome::Stored(json!({"answer": masked(&answer, sent), "object": object}));
        Self { code, outcome, message: String::new() }
    }

    /// Says how Coracle's answer differs from this one, if it does. The first line names the cause.
    pub fn difference(&self, ours: &Self) -> Option<String> {
        let cause = match (&self.outcome, &ours.outcome) {
            _ if self.code == ours.code && self.outcome == ours.outcome => return None,
            (Outcome::Stored(real), Outcome::Stored(actual)) if self.code == ours.code => {
                return Some(format!("stored {}", differences(real, actual).join("\n").trim_start()));
            }
            (real, actual) => {
                let (real, actual) = (real.fields(), actual.fields());
                let field = real.symmetric_difference(&actual).next().map_or("", String::as_str);
                format!("{} for {} {field}", ours.code, self.code)
            }
        };
        Some(format!("{cause}\n    recorded: {}\n    actual:   {}", self.message, ours.message))
    }
}

impl Outcome {
    fn fields(&self) -> BTreeSet<String> {
        match self {
            Self::Refused { fields, .. } => fields.clone(),
            Self::Stored(_) => BTreeSet::new(),
        }
    }
}

/// Masks what the server chose. A value that a request held stays as it is.
fn masked(object: &Value, sent: &str) -> Value {
    let now = Utc::now();
    let is_recent = |text: &str| {
        let is_near = |time: DateTime<Utc>| (now - time).abs() < TimeDelta::days(1);
        text.ends_with('Z') && text.parse().is_ok_and(is_near) && !sent.contains(text)
    };
    let mut shown = object.clone();
    FieldPath::from("metadata.resourceVersion").remove(&mut shown);
    if let Some(Value::Array(entries)) = shown.pointer_mut("/metadata/managedFields") {
        order_as_if_at_once(entries, is_recent);
    }
    let chosen = |name| object["metadata"][name].as_str().filter(|text| !sent.contains(&json!(text).to_string()));
    // A LimitRange without a name gets a random one.
    let is_generated = object["metadata"]["generateName"].is_string() || object["kind"] == "LimitRange";
    let (uid, name) = (chosen("uid"), chosen("name").filter(|_| is_generated));
    for_all(&mut shown, &mut |value| {
        let Value::String(text) = value else { return };
        *text = match text.as_str() {
            text if Some(text) == uid => "<uid>".into(),
            text if Some(text) == name => format!("<name of {}>", text.len()),
            text if text.starts_with("10.96.") && !sent.contains(&format!("\"{text}\"")) => "<ip>".into(),
            text if is_recent(text) => time_format(text),
            _ => return,
        };
    });
    // The real server gathers a user's rules in random order.
    for path in ["/status/resourceRules", "/status/nonResourceRules"] {
        if let Some(Value::Array(rules)) = shown.pointer_mut(path) {
            rules.sort_by_key(Value::to_string);
        }
    }
    for path in ["spec.ports.*.nodePort", "spec.healthCheckNodePort"] {
        FieldPath::from(path).for_each(&mut shown, &mut |port| {
            if !sent.contains(&port.to_string()) {
                *port = "<port>".into();
            }
        });
    }
    shown
}
