//! The Fault's schema, and the rules that keep one from being set that could never hit.

use std::{collections::BTreeSet, sync::Arc};

use async_trait::async_trait;
use coracle_registry::{
    Context, Effect, Lags, Record,
    custom::{rules::delay, words::*},
};
use coracle_schema::{Object, Result, Tree, check::Check};
use serde_json::Value;

use super::spec::{WRITES, covers};
use crate::{
    Controls, Keeping,
    kind::{AGE, GROUP, Kind, Serving},
};

const VERBS: [&str; 9] = ["*", "create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"];
/// What says something about requests, and so nothing about controllers.
const FOR_REQUESTS: [&str; 12] = [
    "match.verbs",
    "match.apiGroups",
    "match.resources",
    "match.namespaces",
    "match.names",
    "match.users",
    "skip",
    "times",
    "percent",
    "seed",
    "error",
    "watch",
];

pub(crate) const KIND: Kind = Kind {
    name: "Fault",
    plural: "faults",
    schema,
    columns: &[
        ["Match", "string", ".spec.match"],
        ["Error", "integer", ".spec.error.code"],
        ["Delay", "string", ".spec.delay"],
        ["Watch", "string", ".spec.watch"],
        ["Times", "integer", ".spec.times"],
        ["Hits", "integer", ".status.hits"],
        AGE,
    ],
    serving: Serving::Stored(rules, || Arc::new(Arm)),
};

fn schema() -> Value {
    let some = |item| list(item).with("minItems", 1).with("maxItems", 100);
    let target = strict([
        ("verbs", some(one_of(&VERBS))),
        ("apiGroups", some(text())),
        ("resources", some(text())),
        ("namespaces", some(text())),
        ("names", some(text())),
        ("users", some(text())),
        ("controllers", some(text())),
    ]);
    let error = strict([
        ("code", between(400, 599)),
        ("reason", text()),
        ("message", text()),
        ("retryAfterSeconds", between(0, 86_400)),
        ("afterWrite", boolean()),
    ]);
    let count = |least| between(least, u32::MAX.into());
    let spec = strict([
        ("match", target),
        ("skip", count(0)),
        ("times", count(1)),
        ("percent", between(1, 100)),
        ("seed", count(0)),
        ("delay", text()),
        ("error", error.requiring(&["code"])),
        ("watch", strict([("drop", boolean()), ("expire", boolean()), ("lag", text())])),
    ]);
    object([("spec", spec), ("status", object([("hits", integer())]))]).requiring(&["spec"])
}

fn rules(spec: &Check<'_>, _: Option<&Object>, controls: &Controls) -> Result<()> {
    delay(&spec.field("delay"));
    if spec.has("match.controllers") {
        controller_rules(spec, controls);
        return Ok(());
    }
    if !["error", "delay", "watch"].iter().any(|effect| spec.has(effect)) {
        spec.missing("give `error`, `delay` or `watch`");
    }
    spec.field("seed").when(!spec.has("percent")).unset("has no use without `percent`");
    spec.field("match.apiGroups").for_each(|group| _ = group.must(group.value() != GROUP, "is never faulted"));
    spec.field("match.resources").for_each(|resource| {
        let is_plain = |name: &str| !name.is_empty() && !name.contains(|it: char| it == '.' || it.is_uppercase());
        let form = "must be a plural in lower case without its group, such as pods or deployments/status";
        resource.must(resource.value().as_str().is_some_and(is_plain), form);
    });
    spec.field("match.verbs").for_each(|verb| {
        let is_among = |verbs: &[&str]| verb.value() == "*" || verbs.iter().any(|known| verb.value() == known);
        verb.when(spec.has("watch")).must(is_among(&["watch"]), "must be watch, for a `watch` fault");
        verb.when(spec.flag("error.afterWrite")).must(is_among(&WRITES), "must be a write, for `afterWrite`");
    });
    spec.field("watch").if_present(|watch| {
        let effects = [watch.flag("drop"), watch.flag("expire"), watch.has("lag")];
        watch.must(effects.iter().filter(|is_set| **is_set).count() == 1, "must have one of drop, expire and lag");
        delay(&watch.field("lag"));
        for other in ["error", "delay"] {
            spec.field(other).unset("may not be set with `watch`");
        }
    });
    Ok(())
}

fn controller_rules(spec: &Check<'_>, controls: &Controls) {
    let running: BTreeSet<_> = controls.runtime.names().chain([Lags::DEFINITIONS]).collect();
    let names = spec.field("match.controllers");
    if controls.keeping == Keeping::Etcd {
        return names.forbidden("cannot work on a real etcd, where another replica may run the controllers");
    }
    names.for_each(|name| _ = name.one_of(&Vec::from_iter(running.iter().copied())));
    spec.field("delay").required_because("it is how late the controllers are");
    for field in FOR_REQUESTS {
        spec.field(field).unset("may not be set with `match.controllers`");
    }
}

struct Arm;

#[async_trait]
impl Effect for Arm {
    async fn written(&self, record: Record, context: Context<'_>) -> Result<Record> {
        let controls = Controls::of(context.registry)?;
        if !controls.faults.follow(record.name()) {
            return Ok(record);
        }
        // It is no refusal, since a definition may come later.
        let (map, fault) = (controls.registry.storage_map(), record.object()?);
        let patterns = fault.texts("spec.match.resources");
        let unserved = patterns.filter(|pattern| !map.endpoints().any(|endpoint| covers(pattern, &endpoint.name)));
        context.request.warn(unserved.map(|pattern| format!("spec.match.resources: {pattern:?} is not served")));
        controls.faults.write_status(record.name()).await
    }

    async fn removed(&self, record: &Record, context: Context<'_>) -> Result<()> {
        Controls::of(context.registry)?.faults.follow(record.name());
        Ok(())
    }
}
