//! Sends the writes of one resource to one server.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use http::Request;
use http::header::{AUTHORIZATION, CONTENT_TYPE, USER_AGENT};
use serde_json::{Value, json};

use super::{Answer, CUSTOM, Collection, SCALE, Verb, Write};
use crate::play::request::media_type;
use crate::{Client, Endpoint};

/// Stands for the code of a request that a running server gave no answer to.
const UNANSWERED: u16 = 999;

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
        if *collection == CUSTOM.collection() {
            session.provide("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", &CUSTOM.definition)?;
            session.settled(&collection.path(), &HashMap::new())?;
        }
        Ok(session)
    }

    /// Starts a sequence about the object with this name.
    pub fn begin(&mut self, name: &str) -> Result<()> {
        if self.collection.is_kept_apart() && !self.object.is_null() {
            self.send("PATCH", &self.path, "merge", &json!({"metadata": {"finalizers": null}}))?;
            self.send("DELETE", &self.path, "json", &json!({}))?;
        }
        self.path = format!("{}/{name}", self.collection.path());
        self.sent.clear();
        self.object = match self.collection.inert() {
            Some(inert) => self.settled(&self.path, &inert.settled)?,
            None => Value::Null,
        };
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
            Verb::Put => ("PUT", "json"),
            Verb::Delete => {
                // The real server ignores the query of a delete that has a body.
                body["dryRun"] = write.dry.then_some(["All"]).map(Vec::from).into();
                ("DELETE", "json")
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
        let (shown, object) = if write.verb == Verb::Delete || write.part.as_deref() == Some(SCALE) {
            let object = self.read(&self.path)?;
            (Answer::beside(code, answer, &object, &self.object, &self.sent), object)
        } else {
            (Answer::success(code, &answer, &self.object, &self.sent), answer)
        };
        if !write.dry {
            self.object = object;
        }
        Ok(shown)
    }

    fn provide(&self, path: &str, object: &Value) -> Result<()> {
        let (code, answer) = self.send("POST", path, "json", object)?;
        ensure!(matches!(code, 201 | 409), "POST {path}: {answer}");
        Ok(())
    }

    /// What is at a path, or null.
    fn read(&self, path: &str) -> Result<Value> {
        let (code, answer) = self.send("GET", path, "json", &Value::Null)?;
        ensure!(matches!(code, 200 | 404), "GET {path}: {answer}");
        Ok(if code == 200 { answer } else { Value::Null })
    }

    /// The real server serves a new kind, and gives some objects a status, a little after their creation.
    fn settled(&self, path: &str, wanted: &HashMap<String, Value>) -> Result<Value> {
        for _ in 0..400 {
            // It answers 429 while it fills its cache.
            let found = self.read(path).unwrap_or_default();
            if !found.is_null() && wanted.iter().all(|(pointer, value)| found.pointer(pointer) == Some(value)) {
                return Ok(found);
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        bail!("{path} never settled")
    }

    fn send(&self, method: &str, path: &str, content: &str, body: &Value) -> Result<(u16, Value)> {
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header(AUTHORIZATION, format!("Bearer {}", self.client.endpoint().token))
            .header(CONTENT_TYPE, media_type(content))
            .header(USER_AGENT, "compare")
            .body(if method == "GET" { Vec::new() } else { serde_json::to_vec(body)? })?;
        // When the real server panics, it answers in plain text or drops the connection.
        match self.client.send(request).and_then(|mut reply| Ok((reply.status.as_u16(), reply.read_to_end()?))) {
            Ok((code, text)) => {
                let plain = |_| json!({"message": String::from_utf8_lossy(&text)});
                Ok((code, serde_json::from_slice(&text).unwrap_or_else(plain)))
            }
            Err(error) if self.client.get("/livez").is_ok() => {
                Ok((UNANSWERED, json!({"message": format!("{error:#}")})))
            }
            Err(error) => Err(error).with_context(|| format!("{method} {path} {body}")),
        }
    }
}
