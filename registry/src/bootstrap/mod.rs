//! The objects that every cluster begins with.

mod ready_made;

use coracle_schema::{Result, Tree, codec::Body};
use serde_json::{Value, json};

use crate::Registry;

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

impl Registry {
    /// Creates the objects that every cluster has, unless they are there from an earlier run.
    pub async fn bootstrap(&self) -> Result<()> {
        self.store_ready_made().await?;
        for name in NAMESPACES {
            self.ensure("v1", "namespaces", &json!({"metadata": {"name": name}})).await?;
        }
        self.ensure("v1", "services", &own_service()).await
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

/// The Service through which Pods would reach the API server. Nothing dials it, so it names the usual port.
fn own_service() -> Value {
    json!({
        "metadata": {
            "name": "kubernetes",
            "namespace": "default",
            "labels": {"component": "apiserver", "provider": "kubernetes"},
        },
        "spec": {"clusterIP": "10.96.0.1", "ports": [{"name": "https", "port": 443, "targetPort": 6443}]},
    })
}
