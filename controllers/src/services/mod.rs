//! What stands behind a Service: its Endpoints and EndpointSlices, and its load balancer.

mod backends;
mod endpoints;
mod legacy;
mod load_balancer;
mod mirroring;
mod slices;
mod views;

use coracle_registry::{Record, ResourceName};
use coracle_schema::{Object, Result, Tree, tree::is_zero};
pub use endpoints::Endpoints;
pub use load_balancer::LoadBalancer;
pub use mirroring::Mirroring;
use serde_json::Value;

use crate::runtime::Context;

const ANNOTATIONS: &str = "metadata.annotations";
const HEADLESS: &str = "service.kubernetes.io/headless";
const OVER_CAPACITY: &str = "endpoints.kubernetes.io/over-capacity";
const TRIGGER_TIME: &str = "endpoints.kubernetes.io/last-change-trigger-time";

/// Creates an object, or makes the stored one agree with it at some paths. A write also notes what caused it.
async fn keep(
    resource: ResourceName,
    mut wanted: Value,
    paths: &[&str],
    trigger_time: Option<&str>,
    context: &Context,
) -> Result<()> {
    let Some(stored) = context.get(&resource.key(wanted.text("metadata.namespace"), wanted.text("metadata.name")))
    else {
        set_or_remove(&mut wanted, ANNOTATIONS, TRIGGER_TIME, trigger_time);
        return context.create(resource, &wanted).await.map(drop);
    };
    if stored.is_deleting() || agrees(&stored, &wanted, paths)? {
        return Ok(());
    }
    let change = |object: &mut Object| {
        paths.iter().chain(&["metadata.generateName"]).for_each(|path| object.copy_from(&wanted, path));
        set_or_remove(object, ANNOTATIONS, OVER_CAPACITY, wanted.at(ANNOTATIONS)[OVER_CAPACITY].as_str());
        set_or_remove(object, ANNOTATIONS, TRIGGER_TIME, trigger_time);
    };
    context.update(&stored, change).await.map(drop)
}

fn agrees(stored: &Record, wanted: &Value, paths: &[&str]) -> Result<bool> {
    let stored = stored.object()?;
    let is_same =
        |path: &&str| stored.at(path) == wanted.at(path) || is_zero(stored.at(path)) && is_zero(wanted.at(path));
    Ok(paths.iter().all(is_same)
        && stored.at(ANNOTATIONS).get(OVER_CAPACITY) == wanted.at(ANNOTATIONS).get(OVER_CAPACITY))
}

/// An object of the entries that are not `null`, which is how it would be stored.
fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|entries| entries.retain(|_, value| !value.is_null()));
    object
}

fn labels_of(record: &Record) -> Value {
    record.labels().collect()
}

fn set_or_remove(object: &mut Value, map: &str, key: &str, value: Option<&str>) {
    match value {
        Some(value) => object.set_entry(map, key, value),
        None => object.remove_entry(map, key),
    }
}
