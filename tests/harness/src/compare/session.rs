//! Sends the writes of one resource to one server.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use http::Request;
use http::header::{AUTHORIZATION, CONTENT_TYPE, USER_AGENT};
use serde_json::{Value, json};

use super::collection::Inert;
use super::{Answer, Collection, Verb, Write};
use crate::play::request::media_type;
use crate::{Client, Endpoint};

/// One sequence of writes after another, each about one object.
pub struct Session {
    client: Client,
    collection: Collection,
    /// The path of the sequence's object.
    path: String,
    /// The object as the server last stored it, or null.
    object: Value,
    /// The text of the sequence's requests.
    sent: String,
}

impl Session {
    /// Creates what the resource's sequences need.
    pub fn open(endpoint: &Endpoint, collection: &Collection) -> Result<Self> {
        let session = Self {
            client: Client::new(endpoint)?.keeping_alive(),
            collection: collection.clone(),
            path: String::new(),
            object: Value::Null,
            sent: String::new(),
        };
        if let Some(name) = collection.namespace() {
            session.provide("/api/v1/namespaces", &json!({"metadata": {"name": name}}))?;
        }
        if let Some(inert) = collection.inert() {
            session.provide(&collection.path(), &inert.object)?;
        }
        Ok(session)
    }

    /// Starts a sequence about the object with this name.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        if self.collection.is_kept_apart() && !self.object.is_null() {
            self.send("PATCH", &self.path, "merge", &json!({"metadata": {"finalizers": null}}))?;
            self.client.call("DELETE", &self.path, None)?;
        }
        self.path = format!("{}/{name}", self.collection.path());
        self.sent.clear();
        self.object = self.collection.inert().map(|inert| self.settled(inert)).transpose()?.unwrap_or_default();
        Ok(())
    }

    /// The sequence's object as it is stored, or null.
    pub fn object(&self) -> &Value {
        &self.object
    }

    /// Sends the next write of the sequence.
    pub fn write(&mut self, write: &Write) -> Result<Answer> {
        ensure!(write.dry || self.collection.inert().is_none(), "{} must not be stored", self.collection.plural);
        self.sent += &write.body.to_string();
        let mut body = write.body.clone();
        let (method, content) = match write.verb {
            Verb::Create => ("POST", "json"),
            Verb::Update => {
                let edits: json_patch::Patch = serde_json::from_value(body)?;
                body = self.object.clone();
                json_patch::patch(&mut body, &edits)?;
                ("PUT", "json")
            }
            Verb::JsonPatch => ("PATCH", "json-patch"),
            Verb::Merge => ("PATCH", "merge"),
            Verb::Strategic => ("PATCH", "strategic"),
            Verb::Apply | Verb::Force => ("PATCH", "apply"),
        };
        let mut path = if write.verb == Verb::Create { self.collection.path() } else { self.path.clone() };
        path.extend(write.part.iter().map(|part| format!("/{part}")));
        path += &format!("?fieldManager={}", write.manager);
        path.extend(write.dry.then_some("&dryRun=All"));
        path.extend((write.verb == Verb::Force).then_some("&force=true"));

        let (code, answer) = self.send(method, &path, content, &body)?;
        if code >= 300 {
            return Ok(Answer::refusal(code, &answer));
        }
        let shown = Answer::success(code, &answer, &self.object, &self.sent);
        if !write.dry {
            self.object = answer;
        }
        Ok(shown)
    }

    fn provide(&self, path: &str, object: &Value) -> Result<()> {
        let (code, answer) = self.send("POST", path, "json", object)?;
        ensure!(matches!(code, 201 | 409), "POST {path}: {answer}");
        Ok(())
    }

    /// The real server gives some kinds a status a little after their creation.
    fn settled(&self, inert: &Inert) -> Result<Value> {
        for _ in 0..400 {
            let object: Value = serde_json::from_slice(&self.client.get(&self.path)?)?;
            if inert.settled.iter().all(|(pointer, value)| object.pointer(pointer) == Some(value)) {
                return Ok(object);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        bail!("{} never got its status", self.path)
    }

    fn send(&self, method: &str, path: &str, content: &str, body: &Value) -> Result<(u16, Value)> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(AUTHORIZATION, format!("Bearer {}", self.client.endpoint().token))
            .header(CONTENT_TYPE, media_type(content))
            .header(USER_AGENT, "compare")
            .body(serde_json::to_vec(body)?)?;
        let mut reply = self.client.send(request).with_context(|| format!("{method} {path} {body}"))?;
        let text = reply.read_to_end()?;
        // The real server answers in plain text when it panics.
        let plain = |_| json!({"message": String::from_utf8_lossy(&text)});
        Ok((reply.status.as_u16(), serde_json::from_slice(&text).unwrap_or_else(plain)))
    }
}
