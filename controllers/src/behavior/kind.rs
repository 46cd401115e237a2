//! The PodBehavior's schema, and the rules that a schema cannot state.

use std::{
    net::SocketAddr,
    sync::{Arc, LazyLock},
};

use async_trait::async_trait;
use coracle_registry::{
    Admission, Operation, Resource, Review,
    custom::{
        Definition, PrinterColumn,
        rules::{delay, no_unknown_fields},
        words::*,
    },
};
use coracle_schema::{
    ApiError, Object, Quantity, Result, Tree,
    check::{Check, check},
    names,
    selector::LabelSelector,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::POD_BEHAVIORS;

const GROUP: &str = "coracle.test";

/// The resource to add to a cluster's storage map.
pub fn resource() -> Resource {
    static DEFINITION: LazyLock<Definition> =
        LazyLock::new(|| definition().expect("the PodBehavior's definition is a valid constant"));
    DEFINITION.resource()
}

/// The step that refuses a script that makes no sense.
pub fn admission() -> Arc<dyn Admission> {
    Arc::new(Rules)
}

fn definition() -> Result<Definition, Box<dyn std::error::Error>> {
    let schema = || object([("spec", spec())]).requiring(&["spec"]);
    Ok(Definition {
        short_names: vec!["pb".into()],
        columns: vec![
            PrinterColumn::new("Labels", "string", ".spec.selector.matchLabels")?,
            PrinterColumn::new("Image", "string", ".spec.image")?,
            PrinterColumn::new("Container", "string", ".spec.container")?,
            PrinterColumn::new("Age", "date", ".metadata.creationTimestamp")?,
        ],
        ..Definition::constant(POD_BEHAVIORS, "PodBehavior", schema, &[])
    })
}

fn spec() -> Value {
    let (exit_code, quantity) = (|| between(0, 255), || json!({"x-kubernetes-int-or-string": true}));
    let expression = strict([("key", text()), ("operator", text()), ("values", list(text()))]);
    let exit = strict([
        ("after", text()),
        ("code", exit_code()),
        ("oomKilled", boolean()),
        ("never", boolean()),
        ("message", text().with("maxLength", 4096)),
        ("times", between(1, i32::MAX.into())),
    ]);
    let answer = strict([
        ("command", list(text())),
        ("stdout", text()),
        ("stderr", text()),
        ("echo", boolean()),
        ("exitCode", exit_code()),
    ]);
    let port = strict([("containerPort", between(1, 65535)), ("address", text())]);
    strict([
        ("selector", strict([("matchLabels", map(text())), ("matchExpressions", list(expression))])),
        ("image", text().with("minLength", 1)),
        ("container", text()),
        ("imagePullError", text().with("minLength", 1).with("maxLength", 4096)),
        ("startAfter", text()),
        ("ready", boolean()),
        ("readyAfter", text()),
        ("exit", exit),
        ("stop", strict([("after", text()), ("code", exit_code())])),
        ("usage", strict([("cpu", quantity()), ("memory", quantity())])),
        ("logs", list(strict([("text", text()), ("after", text())]).requiring(&["text"]))),
        ("exec", list(answer)),
        ("ports", list(port.with("required", ["containerPort", "address"]))),
    ])
}

struct Rules;

#[async_trait]
impl Admission for Rules {
    fn handles(&self, review: &Review<'_>) -> bool {
        [Operation::Create, Operation::Update]
            .into_iter()
            .any(|operation| review.is(operation, GROUP, POD_BEHAVIORS.plural))
    }

    async fn validate(&self, behavior: &Object, _: &Review<'_>) -> Result<()> {
        ApiError::unless_valid(behavior.subject(), &check(behavior, |behavior| validate(&behavior.field("spec"))))
    }
}

fn validate(script: &Check<'_>) {
    no_unknown_fields(script, &spec());
    script.field("selector").if_present(|selector| {
        LabelSelector::from_structured(selector.value()).err().into_iter().for_each(|why| selector.invalid(why));
    });
    script.field("container").if_set().format(names::dns_label);
    for path in ["startAfter", "readyAfter", "exit.after", "stop.after"] {
        delay(&script.field(path));
    }
    script.field("readyAfter").when(script.at("ready") == false).unset("may not be set when `ready` is false");
    script.field("exit.code").when(script.flag("exit.oomKilled")).unset("may not be set with `oomKilled`");
    for path in ["exit.after", "exit.code", "exit.oomKilled", "exit.message"] {
        script.field(path).when(script.flag("exit.never")).unset("may not be set with `never`");
    }
    for (_, amount) in script.field("usage").each_entry() {
        let is_valid = Quantity::deserialize(amount.value()).is_ok_and(|amount| !amount.is_negative());
        amount.must(is_valid, "must be a quantity that is not negative, such as 250m or 64Mi");
    }
    let mut latest = 0;
    script.field("logs").for_each(|line| {
        let written = delay(&line.field("after"));
        line.field("after").must(written >= latest, "must not be earlier than the line before");
        latest = latest.max(written);
    });
    script.field("ports").unique_by("containerPort").for_each(|port| {
        let is_loopback =
            port.text("address").parse().is_ok_and(|it: SocketAddr| it.ip().is_loopback() && it.port() != 0);
        port.field("address").must(is_loopback, "must be a loopback address with a port, such as 127.0.0.1:8080");
    });
}
