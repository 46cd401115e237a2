//! The two objects that every namespace has. Each comes back if it is deleted.

use coracle_registry::{Change, Interest, ObjectKey, ResourceName, admission::ROOT_CERTIFICATE};
use coracle_schema::{Result, Tree};
use serde_json::json;

use crate::{
    resources::{CONFIG_MAPS, NAMESPACES, SERVICE_ACCOUNTS},
    runtime::{Context, Controller, Next, Queue},
};

/// Keeps the ServiceAccount `default`.
#[derive(Clone)]
pub struct DefaultServiceAccount;

impl Controller for DefaultServiceAccount {
    type Key = ObjectKey;
    const NAME: &str = "service-account";
    const INTEREST: Interest = Interest::In(&[NAMESPACES, SERVICE_ACCOUNTS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.extend(concerned(change, SERVICE_ACCOUNTS, "default"));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        if context.get(key).is_none() && is_active(key.namespace(), context) {
            let account = json!({"metadata": {"name": key.name(), "namespace": key.namespace()}});
            context.create(SERVICE_ACCOUNTS, &account).await?;
        }
        Ok(Next::Idle)
    }
}

/// Keeps the ConfigMap `kube-root-ca.crt`, with the cluster's certificate authority in it.
#[derive(Clone)]
pub struct RootCertificate;

impl Controller for RootCertificate {
    type Key = ObjectKey;
    const NAME: &str = "root-ca";
    const INTEREST: Interest = Interest::In(&[NAMESPACES, CONFIG_MAPS]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        queue.extend(concerned(change, CONFIG_MAPS, ROOT_CERTIFICATE));
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let data = json!({"ca.crt": context.registry().authority().certificate});
        match context.get(key) {
            _ if !is_active(key.namespace(), context) => {}
            Some(record) if *record.object()?.at("data") == data => {}
            Some(record) => drop(context.update(&record, |object| object.set("data", data.clone())).await?),
            None => {
                let annotations =
                    json!({"kubernetes.io/description": "The authority behind the API server's certificate."});
                let metadata = json!({"name": key.name(), "namespace": key.namespace(), "annotations": annotations});
                context.create(CONFIG_MAPS, &json!({"metadata": metadata, "data": data})).await?;
            }
        }
        Ok(Next::Idle)
    }
}

/// The key of the object with this name that a change to it, or to its namespace, concerns.
fn concerned(change: &Change, resource: ResourceName, name: &str) -> Option<ObjectKey> {
    match change {
        Change::Added(namespace) if namespace.is(NAMESPACES) => Some(resource.key(namespace.name(), name)),
        _ => Some(change.record().key()).filter(|key| key.is(resource) && key.name() == name),
    }
}

fn is_active(namespace: &str, context: &Context) -> bool {
    context.get(&NAMESPACES.key("", namespace)).is_some_and(|namespace| !namespace.is_deleting())
}
