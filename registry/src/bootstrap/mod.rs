//! The objects that every cluster begins with.

mod ready_made;

use coracle_schema::{Result, Tree, codec::Body, time};
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use crate::{Registry, Settings, kinds::priority_class};

const NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// An object, after the version and the name of its resource.
type Initial = (&'static str, &'static str, Value);

impl Registry {
    /// Creates the objects that every cluster has, unless they are there from an earlier run.
    pub async fn bootstrap(&self) -> Result<()> {
        self.store_ready_made().await?;
        let namespaces = NAMESPACES.map(|name| ("v1", "namespaces", json!({"metadata": {"name": name}})));
        self.ensure_all(namespaces.into_iter().chain(priority_classes()).chain([self.service_range()])).await?;
        self.ensure_all(own_service(self.settings())).await
    }

    /// Creates an object as the server itself, unless one of its name exists.
    pub async fn ensure(&self, api_version: &str, resource: &str, object: &Value) -> Result<()> {
        let (namespace, name) = (object.text("metadata.namespace"), object.text("metadata.name"));
        let exists = || self.peek(api_version, resource, namespace, name).is_some();
        if exists() {
            return Ok(());
        }
        match self.create(&self.request(api_version, resource, namespace, "")?, Body::Tree(object)).await {
            // Another replica's object takes the name, and also an address that this one asks for.
            Err(error) if !exists() => Err(error),
            _ => Ok(()),
        }
    }

    /// Creates that wait together share one write to disk.
    async fn ensure_all(&self, objects: impl IntoIterator<Item = Initial>) -> Result<()> {
        let ensure =
            |(api_version, resource, object): Initial| async move { self.ensure(api_version, resource, &object).await };
        try_join_all(objects.into_iter().map(ensure)).await.map(drop)
    }

    fn service_range(&self) -> Initial {
        let ready = json!({
            "type": "Ready",
            "status": "True",
            "message": "Kubernetes default Service CIDR is ready",
            "lastTransitionTime": time::seconds(self.clock().now()),
        });
        let range = json!({"metadata": {"name": "kubernetes"}, "spec": {"cidrs": [self.settings().service_range.to_string()]}, "status": {"conditions": [ready]}});
        ("networking.k8s.io/v1", "servicecidrs", range)
    }
}

fn priority_classes() -> [Initial; 2] {
    priority_class::SYSTEM_CLASSES.map(|(name, value)| {
        (priority_class::API_VERSION, priority_class::RESOURCE, json!({"metadata": {"name": name}, "value": value}))
    })
}

/// The Service through which Pods would reach the API server, and what is behind it.
fn own_service(settings: &Settings) -> Vec<Initial> {
    let (address, port) = (settings.advertised_address, settings.advertised_port);
    let metadata = |labels: Value| json!({"name": "kubernetes", "namespace": "default", "labels": labels});
    let service = json!({
        "metadata": metadata(json!({"component": "apiserver", "provider": "kubernetes"})),
        "spec": {"clusterIP": settings.service_range.hosts().next(), "ports": [{"name": "https", "port": 443, "targetPort": port}]},
    });
    let Some(address) = address else { return vec![("v1", "services", service)] };
    let ports = json!([{"name": "https", "port": port}]);
    let endpoints = json!({
        "metadata": metadata(json!({"endpointslice.kubernetes.io/skip-mirror": "true"})),
        "subsets": [{"addresses": [{"ip": address}], "ports": ports}],
    });
    let slice = json!({
        "metadata": metadata(json!({"kubernetes.io/service-name": "kubernetes"})),
        "addressType": "IPv4",
        "endpoints": [{"addresses": [address], "conditions": {"ready": true}}],
        "ports": ports,
    });
    vec![("v1", "services", service), ("v1", "endpoints", endpoints), ("discovery.k8s.io/v1", "endpointslices", slice)]
}
