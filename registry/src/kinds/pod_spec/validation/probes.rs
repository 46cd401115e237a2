//! A container's probes and lifecycle hooks.

use coracle_schema::{Tree, check::Check, names};
use serde_json::Value;

/// Checks the hooks and probes of a container in the given spec.
pub fn probes_and_hooks(container: &Check<'_>, spec: &Value) {
    let decided_by_one_success = |probe: &Check<'_>| {
        any_probe(probe, spec);
        probe.field("successThreshold").must(probe.int("successThreshold") == 1, "must be 1");
    };
    container.field("lifecycle").if_present(|hooks| {
        hooks.field("postStart").if_present(|hook| handler(hook, spec));
        hooks.field("preStop").if_present(|hook| handler(hook, spec));
    });
    container.field("livenessProbe").if_present(decided_by_one_success);
    container.field("readinessProbe").if_present(|probe| {
        any_probe(probe, spec);
        probe.field("terminationGracePeriodSeconds").if_set().must(false, "must not be set for readinessProbes");
    });
    container.field("startupProbe").if_present(decided_by_one_success);
}

fn any_probe(probe: &Check<'_>, spec: &Value) {
    handler(probe, spec);
    for name in ["initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold"] {
        probe.field(name).non_negative();
    }
    let grace = probe.field("terminationGracePeriodSeconds");
    grace.if_set().must(grace.int("") > 0, "must be greater than 0");
}

fn handler(handler: &Check<'_>, spec: &Value) {
    let kinds = ["exec", "httpGet", "tcpSocket", "grpc", "sleep"];
    let mut actions = kinds.into_iter().filter_map(|kind| Some((kind, handler.present(kind)?)));
    match actions.next() {
        None => handler.missing("must specify a handler type"),
        Some(("exec", exec)) => _ = exec.field("command").required(),
        Some(("httpGet", get)) => http_get(&get),
        Some(("sleep", sleep)) => within_grace_period(&sleep, spec.int("terminationGracePeriodSeconds")),
        Some((_, socket)) => port(socket.field("port")),
    }
    actions.for_each(|(_, action)| action.forbidden("may not specify more than 1 handler type"));
}

fn http_get(get: &Check<'_>) {
    port(get.field("port"));
    get.field("scheme").one_of(&["HTTP", "HTTPS"]);
    for header in get.items("httpHeaders") {
        get.field("httpHeaders").format_of(header.text("name"), names::http_header_name);
    }
}

fn port(port: Check<'_>) {
    if port.is_string() {
        port.format(names::port_name)
    } else {
        port.port_number()
    };
}

fn within_grace_period(sleep: &Check<'_>, grace: i64) {
    sleep.holding(sleep.at("seconds")).must(
        (0..=grace).contains(&sleep.int("seconds")),
        format_args!("must be non-negative and less than terminationGracePeriodSeconds ({grace})"),
    );
}
