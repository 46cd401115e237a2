//! ConfigMaps as registers: each has a name, and holds one text.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use http::header::{AUTHORIZATION, CONTENT_TYPE};
use http::{Request, StatusCode};
use serde::Deserialize;

use crate::{Client, Endpoint};

pub type Revision = i64;

/// The label leaves out the ConfigMaps that controllers make.
const SELECTED: &str = "?labelSelector=register";
const COLLECTION: &str = "/api/v1/namespaces/default/configmaps";

/// One version of one register.
#[derive(Deserialize)]
pub struct Register {
    pub metadata: Metadata,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    #[serde(default)]
    pub name: String,
    resource_version: String,
}

#[derive(Deserialize)]
pub struct Data {
    pub text: String,
}

impl Metadata {
    pub fn revision(&self) -> Result<Revision> {
        Ok(self.resource_version.parse()?)
    }
}

/// What a server said, if it said anything.
pub struct Answer {
    pub status: StatusCode,
    pub body: String,
}

impl Answer {
    pub fn register(&self) -> Result<Register> {
        Ok(serde_json::from_str(&self.body)?)
    }
}

/// The registers of one server, through one connection. Texts need no escaping in JSON.
pub struct ConfigMaps(Client);

impl ConfigMaps {
    pub fn at(endpoint: &Endpoint) -> Result<Self> {
        Ok(Self(Client::new(endpoint)?.keeping_alive()))
    }

    pub fn get(&self, name: &str) -> Result<Answer> {
        self.send("GET", &format!("/{name}"), String::new())
    }

    pub fn create(&self, name: &str, text: &str) -> Result<Answer> {
        self.send("POST", "", body(name, text, None))
    }

    /// Replaces a register that exists, and that is at the revision if one is given.
    pub fn replace(&self, name: &str, text: &str, revision: Option<Revision>) -> Result<Answer> {
        self.send("PUT", &format!("/{name}"), body(name, text, revision))
    }

    /// Is answered as a replacement is, and stores nothing.
    pub fn pretend_to_replace(&self, name: &str, text: &str) -> Result<Answer> {
        self.send("PUT", &format!("/{name}?dryRun=All"), body(name, text, None))
    }

    pub fn delete(&self, name: &str) -> Result<Answer> {
        self.send("DELETE", &format!("/{name}"), String::new())
    }

    /// The latest revision, and the registers there by name.
    pub fn list(&self) -> Result<(Revision, BTreeMap<String, Register>)> {
        #[derive(Deserialize)]
        struct List {
            metadata: Metadata,
            items: Vec<Register>,
        }
        let Answer { status, body } = self.send("GET", SELECTED, String::new())?;
        ensure!(status.is_success(), "the list failed: {body}");
        let List { metadata, items } = serde_json::from_str(&body)?;
        Ok((metadata.revision()?, items.into_iter().map(|item| (item.metadata.name.clone(), item)).collect()))
    }

    pub fn watch(&self, after: Revision) -> Result<crate::Reply> {
        self.0.watch(&format!("{COLLECTION}{SELECTED}&watch=true&resourceVersion={after}"))
    }

    fn send(&self, method: &str, tail: &str, body: String) -> Result<Answer> {
        let request = Request::builder().method(method).uri([COLLECTION, tail].concat());
        let request = request.header(AUTHORIZATION, format!("Bearer {}", self.0.endpoint().token));
        let mut reply = self.0.send(request.header(CONTENT_TYPE, "application/json").body(body.into())?)?;
        Ok(Answer { status: reply.status, body: String::from_utf8(reply.read_to_end()?)? })
    }
}

fn body(name: &str, text: &str, revision: Option<Revision>) -> String {
    let version = revision.map(|revision| revision.to_string()).unwrap_or_default();
    let metadata = format!(r#"{{"name":"{name}","resourceVersion":"{version}","labels":{{"register":""}}}}"#);
    format!(r#"{{"metadata":{metadata},"data":{{"text":"{text}"}}}}"#)
}
