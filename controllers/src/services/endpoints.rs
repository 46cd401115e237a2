//! Keeps the Endpoints and the EndpointSlices of each Service that has a selector.

use std::sync::Arc;

use coracle_registry::{Change, Interest, ObjectKey, Record};
use coracle_schema::Result;
use imbl::OrdMap;

use super::{
    backends::{Backend, Backends},
    legacy, slices,
    views::{Pod, Service},
};
use crate::{
    resources::{ENDPOINT_SLICES, ENDPOINTS, NODES, PODS, SERVICES},
    runtime::{Context, Controller, Index, Next, Queue},
};

#[derive(Clone, Default)]
pub struct Endpoints {
    services: OrdMap<ObjectKey, Backends>,
    /// Each Service under its namespace and one label of its selector, so that a Pod meets only those that may want it.
    by_label: Index<String>,
    /// The slices that exist for each Service.
    stored_slices: Index<ObjectKey>,
}

/// An object that is kept for a Service.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Published {
    Endpoints { service: ObjectKey },
    Slice { service: ObjectKey, slice: ObjectKey },
}

impl Controller for Endpoints {
    type Key = Published;
    const NAME: &str = "endpoints";
    const INTEREST: Interest = Interest::In(&[PODS, SERVICES, ENDPOINTS, ENDPOINT_SLICES, NODES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<Published>, context: &Context) {
        let record = change.record();
        if record.is(PODS) {
            self.observe_pod(change, queue, context);
        } else if record.is(NODES) {
            let waiting = self.services.values().take_while(|_| change.before().is_none());
            let stranded: Vec<_> = waiting.flat_map(|it| &it.stranded).filter_map(|pod| context.get(pod)).collect();
            stranded.into_iter().for_each(|pod| self.observe_pod(&Change::Added(pod), queue, context));
        } else if record.is(SERVICES) {
            self.observe_service(change, queue, context);
        } else if record.is(ENDPOINTS) {
            let service = SERVICES.key(record.namespace(), record.name());
            queue.extend(self.services.contains_key(&service).then_some(Published::Endpoints { service }));
        } else {
            let service_of =
                |slice: &Record| Some(SERVICES.key(slice.namespace(), slices::service_of(slice, slices::MANAGER)?));
            self.stored_slices.update(change, service_of);
            let service = change.before().and_then(service_of).or_else(|| service_of(record));
            queue.extend(service.map(|service| Published::Slice { service, slice: record.key() }));
        }
    }

    async fn reconcile(&self, key: &Published, context: &Context) -> Result<Next> {
        let (Published::Endpoints { service } | Published::Slice { service, .. }) = key;
        match (key, self.services.get(service), context.get(service)) {
            (Published::Endpoints { .. }, _, None) => {
                if let Some(endpoints) = context.get(&ENDPOINTS.key(service.namespace(), service.name())) {
                    context.delete(&endpoints, Default::default()).await?;
                }
            }
            // Its slices go with it as its dependents. One that only loses its selector keeps what it has.
            (_, None, _) | (_, _, None) => {}
            (Published::Endpoints { .. }, Some(backends), _) => legacy::publish(backends, context).await?,
            (Published::Slice { slice, .. }, Some(backends), _) => slices::publish(backends, slice, context).await?,
        }
        Ok(Next::Idle)
    }
}

impl Endpoints {
    fn observe_pod(&mut self, change: &Change, queue: &mut Queue<Published>, context: &Context) {
        if self.services.is_empty() {
            return;
        }
        let labels = change.before().into_iter().chain(change.after()).flat_map(Record::labels);
        let (key, namespace) = (change.record().key(), change.record().namespace());
        let mut services: Vec<_> =
            labels.flat_map(|label| self.by_label.get(&group(namespace, label)).cloned().collect::<Vec<_>>()).collect();
        services.sort_unstable();
        services.dedup();
        let pod = change
            .after()
            .filter(|_| !services.is_empty())
            .and_then(|record| Some((record, record.view::<Pod>().ok()?)));
        for service in services {
            let Some(backends) = self.services.get_mut(&service) else { continue };
            let selected = pod.as_ref().filter(|(record, _)| backends.service.selects(record));
            let backend =
                selected.and_then(|(record, pod)| Backend::of(record, pod, service.name(), &backends.service, context));
            if let Some(slices) = backends.set(&key, backend) {
                queue_all(queue, &service, slices);
            }
        }
    }

    fn observe_service(&mut self, change: &Change, queue: &mut Queue<Published>, context: &Context) {
        let (key, record) = (change.record().key(), change.record());
        let old = self.services.remove(&key);
        old.iter().flat_map(|old| groups(&old.service, &key)).for_each(|group| self.by_label.remove(&group, &key));
        let Some(service) = change.after().and_then(|record| Service::of(record).ok()).filter(Service::has_selector)
        else {
            return queue.extend(change.after().is_none().then_some(Published::Endpoints { service: key }));
        };
        // The label that fewest others are filed under, since a chart gives all of its Services some in common.
        if let Some(group) = groups(&service, &key).min_by_key(|group| self.by_label.count(group)) {
            self.by_label.insert(group, key.clone());
        }
        let mut backends = match old.filter(|old| old.service.spec == service.spec) {
            Some(old) => old,
            None => gather(record, service, context),
        };
        backends.record = record.clone();
        backends.trigger_time = change.before().is_none().then(|| backends.service.metadata.creation_timestamp.clone());
        queue_all(queue, &key, backends.slices.keys().chain(self.stored_slices.get(&key)).cloned());
        self.services.insert(key, backends);
    }
}

fn group(namespace: &str, (key, value): (&str, &str)) -> String {
    [namespace, " ", key, "=", value].concat()
}

fn groups(service: &Service, key: &ObjectKey) -> impl Iterator<Item = String> {
    service.spec.selector.iter().map(|(label, value)| group(key.namespace(), (label, value)))
}

fn gather(record: &Record, service: Service, context: &Context) -> Backends {
    let service = Arc::new(service);
    let mut backends = Backends::new(record.clone(), service.clone());
    for pod in context.list(PODS, record.namespace()).iter().filter(|pod| service.selects(pod)) {
        let backend = pod.view().ok().and_then(|view| Backend::of(pod, &view, record.name(), &service, context));
        backends.set(&pod.key(), backend);
    }
    backends
}

fn queue_all(queue: &mut Queue<Published>, service: &ObjectKey, slices: impl IntoIterator<Item = ObjectKey>) {
    queue.extend(slices.into_iter().map(|slice| Published::Slice { service: service.clone(), slice }));
    queue.push(Published::Endpoints { service: service.clone() });
}
