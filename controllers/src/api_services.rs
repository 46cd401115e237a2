//! The API server's own work on APIServices: each served version of a definition has one, and each says whether it
//! is available.

use chrono::TimeDelta;
use coracle_registry::{
    Change, DeleteOptions, Interest, ObjectKey, Record,
    aggregation::{API_SERVICES, ApiService, Availability},
    outbound::ServiceReference,
};
use coracle_schema::{Result, Tree, go::quote};
use serde::Deserialize;
use serde_json::json;

use crate::{
    resources::{CUSTOM_RESOURCE_DEFINITIONS, SERVICES},
    runtime::{Context, Controller, Index, Next, Queue},
};

const MANAGED: &str = "kube-aggregator.kubernetes.io/automanaged";
/// Nothing tells when the program behind a mapped Service has started.
const ASK_AGAIN_AFTER: TimeDelta = TimeDelta::seconds(1);
const NO_ANSWER: &str = "FailedDiscoveryCheck";

#[derive(Clone, Default)]
pub struct ApiServices {
    /// The definitions that call for each APIService.
    definitions: Index<ObjectKey>,
    by_service: Index<ObjectKey>,
}

impl Controller for ApiServices {
    type Key = ObjectKey;
    const NAME: &str = "api-services";
    const MANAGER: &str = "kube-apiserver";
    const INTEREST: Interest = Interest::In(&[API_SERVICES, CUSTOM_RESOURCE_DEFINITIONS, SERVICES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        let key = change.record().key();
        if key.is(CUSTOM_RESOURCE_DEFINITIONS) {
            self.definitions.update(change, called_for);
            queue.extend([change.before(), change.after()].into_iter().flatten().flat_map(called_for));
        } else if key.is(SERVICES) {
            queue.extend(self.by_service.get(&key).cloned());
        } else {
            self.by_service.update(change, |api| api.view::<ApiService>().ok()?.spec.service.as_ref().map(key_of));
            queue.push(key);
        }
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        match (context.get(key), self.definitions.count(key) > 0) {
            (None, false) => {}
            (None, true) => register(key.name(), context).await?,
            (Some(record), false) if record.label(MANAGED) == Some("true") => {
                context.delete(&record, DeleteOptions::default()).await?;
            }
            (Some(record), _) => return check(&record, context).await,
        }
        Ok(Next::Idle)
    }
}

fn called_for(definition: &Record) -> Vec<ObjectKey> {
    #[derive(Default, Deserialize)]
    struct Definition {
        spec: Spec,
    }
    #[derive(Default, Deserialize)]
    struct Spec {
        group: String,
        versions: Vec<Version>,
    }
    #[derive(Deserialize)]
    struct Version {
        name: String,
        served: bool,
    }
    let Definition { spec: Spec { group, versions } } = definition.view().unwrap_or_default();
    let served = versions.iter().filter(|version| version.served);
    served.map(|version| API_SERVICES.key("", &format!("{}.{group}", version.name))).collect()
}

fn key_of(service: &ServiceReference) -> ObjectKey {
    SERVICES.key(&service.namespace, &service.name)
}

async fn register(name: &str, context: &Context) -> Result<()> {
    let (version, group) = name.split_once('.').unwrap_or_default();
    let spec = json!({"group": group, "version": version, "groupPriorityMinimum": 1000, "versionPriority": 100});
    let api = json!({"metadata": {"name": name, "labels": {MANAGED: "true"}}, "spec": spec});
    context.create(API_SERVICES, &api).await.map(drop)
}

async fn check(record: &Record, context: &Context) -> Result<Next> {
    let api: ApiService = record.view()?;
    let availability = match &api.spec.service {
        None if api.availability().is_some_and(|shown| shown.reason == "Local") => return Ok(Next::Idle),
        None => Availability::Local,
        Some(service) => probe(&api, service, context).await?,
    };
    context.update_status(record, |api| availability.show_on(api, context.now())).await?;
    Ok(match availability {
        Availability::Failed(NO_ANSWER, _) => Next::At(context.now() + ASK_AGAIN_AFTER),
        _ => Next::Idle,
    })
}

async fn probe(api: &ApiService, reference: &ServiceReference, context: &Context) -> Result<Availability> {
    let ServiceReference { namespace, name, port, .. } = reference;
    let (shown, port) = (format!("service/{name} in {}", quote(namespace)), port.unwrap_or_default());
    let Some(service) = context.get(&key_of(reference)).map(|service| service.object()).transpose()? else {
        return Ok(Availability::Failed("ServiceNotFound", format!("{shown} is not present")));
    };
    let has_port = service.items("spec.ports").iter().any(|own| own.int("port") == port);
    if service.text("spec.type") == "ClusterIP" && !has_port {
        return Ok(Availability::Failed("ServicePortError", format!("{shown} is not listening on port {port}")));
    }
    if let Err(unmapped) = context.registry().service_address(namespace, name) {
        return Ok(Availability::Failed("MissingEndpoints", unmapped.to_string()));
    }
    Ok(match context.registry().discover(api).await {
        Ok(_) => Availability::Passed,
        Err(why) => Availability::Failed(NO_ANSWER, format!("failing or missing response from {shown}: {why}")),
    })
}
