//! What the tests share.

use anyhow::{Context, Result};
use coracle::{Builder, Cluster};
use futures_util::{StreamExt, TryStreamExt, stream::BoxStream};
use kube::{Client, api::WatchEvent};
use serde_json::Value;

/// A cluster, and a client that speaks JSON to its paths.
pub struct Test {
    pub cluster: Cluster,
    pub client: Client,
}

impl Test {
    pub async fn start(builder: Builder) -> Result<Self> {
        let cluster = builder.start().await?;
        Ok(Self { client: Client::new(cluster.service(), "default"), cluster })
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.send("GET", path, "application/json", &Value::Null).await
    }

    pub async fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.send("POST", path, "application/json", body).await
    }

    pub async fn patch(&self, path: &str, merge_patch: &Value) -> Result<Value> {
        self.send("PATCH", path, "application/merge-patch+json", merge_patch).await
    }

    pub async fn delete(&self, path: &str) -> Result<Value> {
        self.send("DELETE", path, "application/json", &Value::Null).await
    }

    /// A refusal is an error that holds a `kube::Error`.
    pub async fn send(&self, method: &str, path: &str, content_type: &str, body: &Value) -> Result<Value> {
        let body = if body.is_null() { Vec::new() } else { serde_json::to_vec(body)? };
        let request = http::Request::builder().method(method).uri(path).header("content-type", content_type);
        Ok(self.client.request(request.body(body)?).await?)
    }

    /// Watches a collection from its present objects on.
    pub async fn watch(&self, path: &str) -> Result<Watch> {
        self.watch_as(path, "application/json").await
    }

    /// As [`watch`](Self::watch), for a media type such as a table's.
    pub async fn watch_as(&self, path: &str, accept: &str) -> Result<Watch> {
        let separator = if path.contains('?') { '&' } else { '?' };
        let request =
            http::Request::get(format!("{path}{separator}watch=true")).header("accept", accept).body(Vec::new())?;
        Ok(Watch(self.client.request_events(request).await?.boxed()))
    }
}

/// An open watch.
pub struct Watch(BoxStream<'static, kube::Result<WatchEvent<Value>>>);

impl Watch {
    /// The next event's type and object.
    pub async fn next(&mut self) -> Result<(&'static str, Value)> {
        match self.0.try_next().await?.context("the watch ended")? {
            WatchEvent::Added(object) => Ok(("ADDED", object)),
            WatchEvent::Modified(object) => Ok(("MODIFIED", object)),
            WatchEvent::Deleted(object) => Ok(("DELETED", object)),
            WatchEvent::Error(status) => Err(kube::Error::Api(status).into()),
            WatchEvent::Bookmark(_) => anyhow::bail!("a bookmark that was not asked for"),
        }
    }
}

/// The HTTP status with which a call was refused.
pub fn refusal<T>(outcome: Result<T>) -> Option<u16> {
    match outcome.err()?.downcast().ok()? {
        kube::Error::Api(status) => Some(status.code),
        _ => None,
    }
}
