//! What Agones asks of a new GameServer beyond its schema.

use std::{collections::HashSet, net::IpAddr};

use coracle_schema::{
    Meta, Quantity, Tree,
    check::{Check, FieldError, metadata},
};
use serde_json::Value;

use crate::names::{DEV_ADDRESS, GAME, MANUAL};

pub(super) fn validate(server: &Check<'_>) {
    // The name becomes the value of a label.
    server.field("metadata.name").max_bytes(63);
    game(&server.field("metadata"));
    let spec = server.field("spec");
    match Meta::of(server).annotation(DEV_ADDRESS).unwrap_or_default() {
        "" => hosted(&spec),
        address => outside(&spec, address),
    }
    labels_and_annotations(&spec.field("template.metadata"));
}

/// Checks a template's metadata, or what is to be merged into a server's.
pub(crate) fn labels_and_annotations(holder: &Check<'_>) {
    metadata::labels(&holder.field("labels"));
    metadata::annotations(&holder.field("annotations"));
}

fn outside(spec: &Check<'_>, address: &str) {
    if address.parse::<IpAddr>().is_err() {
        spec.report(FieldError::invalid(
            format!("metadata.annotations.{DEV_ADDRESS}"),
            address,
            "must be a valid IP address",
        ));
    }
    spec.field("ports").for_each(|port| {
        port.field("hostPort").required_because(DEV_ADDRESS);
        if port.text("portPolicy") != "Static" {
            port.field("portPolicy").missing("PortPolicy must be Static");
        }
    });
}

pub(crate) fn hosted(spec: &Check<'_>) {
    let (game, pod) = (spec.text("container"), spec.field("template.spec"));
    let containers = pod.items("containers");
    let container = spec.field("container");
    container
        .when(containers.len() > 1)
        .required_because("Container is required when using multiple containers in the pod template");
    if !containers.iter().any(|container| container.text("name") == game) {
        container.invalid_value(game, format_args!("Could not find a container named {game}"));
    }

    let sidecars = pod.items("initContainers").iter().filter(|container| container.text("restartPolicy") == "Always");
    let running: HashSet<_> = containers.iter().chain(sidecars).map(|container| container.text("name")).collect();
    spec.field("ports").for_each(|port| {
        port_numbers(port);
        let is_known = game.is_empty() || running.contains(port.text("container"));
        port.field("container")
            .if_set()
            .must(is_known, "Container must be empty or the name of a container in the pod template");
    });
    for list in ["initContainers", "containers"] {
        pod.field(list).for_each(|container| resources(&container.field("resources")));
    }
}

fn port_numbers(port: &Check<'_>) {
    let (policy, container_port) = (port.text("portPolicy"), port.field("containerPort"));
    container_port
        .when(matches!(policy, "Dynamic" | "Static"))
        .required_because("ContainerPort must be defined for Dynamic and Static PortPolicies");
    if policy == "Passthrough" && !container_port.is_null() {
        container_port.missing("ContainerPort cannot be specified with Passthrough PortPolicy");
    }
    port.field("hostPort")
        .when(matches!(policy, "Dynamic" | "Passthrough"))
        .unset("HostPort cannot be specified with a Dynamic or Passthrough PortPolicy");
}

fn resources(resources: &Check<'_>) {
    let quantity = |amount: &Value| amount.as_str()?.parse::<Quantity>().ok();
    let non_negative = |amount: &Check<'_>| {
        amount.must(quantity(amount).is_none_or(|amount| !amount.is_negative()), "must be greater than or equal to 0");
    };
    let (limits, requests) = (resources.field("limits"), resources.field("requests"));
    limits.each_entry().for_each(|(_, limit)| non_negative(&limit));
    for (name, request) in requests.each_entry() {
        non_negative(&request);
        if let Some(limit) = quantity(&limits.key(name)).filter(|limit| quantity(&request).as_ref() > Some(limit)) {
            requests
                .invalid_value(request.text(""), format_args!("must be less than or equal to {name} limit of {limit}"));
        }
    }
}

/// A misspelt `manual` must not leave the simulated game playing.
pub(crate) fn game(metadata: &Check<'_>) {
    metadata.field("annotations").key(GAME).if_set().one_of(&[MANUAL, "simulated"]);
}
