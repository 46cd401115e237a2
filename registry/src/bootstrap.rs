//! The objects that every cluster begins with.

use coracle_schema::{Result, Tree, codec::Body};
use serde_json::{Value, json};

use crate::Registry;

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

impl Registry {
    /// Creates the objects that every cluster has, unless they are there from an earlier run.
    pub async fn bootstrap(&self) -> Result<()> {
        for name in NAMESPACES {
            self.ensure("v1", "namespaces", &json!({"metadata": {"name": name}})).await?;
        }
        Ok(())
    }

    /// Creates an object as the server itself, unless one of its name exists.
    pub async fn ensure(&self, api_version: &str, resource: &str, object: &Value) -> Result<()> {
        let (namespace, name) = (object.text("metadata.namespace"), object.text("metadata.name"));
        if self.peek(api_version, resource, namespace, name).is_some() {
            return Ok(());
        }
        match self.create(&self.request(api_version, resource, namespace, "")?, Body::Tree(object)).await {
            Err(error) if error.reason != coracle_schema::Reason::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }
}
