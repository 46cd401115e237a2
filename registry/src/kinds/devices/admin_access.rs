//! Only a namespace that is labelled for it may claim an administrator's access to devices.

use coracle_schema::{Tree, check::Check};
use serde_json::Value;

use crate::Context;

const LABEL: &str = "resource.kubernetes.io/admin-access";

/// Checks the requests in the spec of a new claim. Faults are named as a claim's, even in a template.
pub fn requests(object: &Check<'_>, spec: &Value, context: Context<'_>) {
    let first = spec.items("devices.requests").iter().position(|request| request.flag("exactly.adminAccess"));
    first.into_iter().for_each(|index| require_label(&object.field("spec.devices.requests").index(index), context));
}

/// Checks the devices that a claim is given, unless it has had such access before.
pub fn results(results: &Check<'_>, old: &[Value], context: Context<'_>) {
    let is_admin = |result: &Value| result.flag("adminAccess");
    let first = results.each().find(|result| is_admin(result)).filter(|_| !old.iter().any(is_admin));
    first.into_iter().for_each(|result| require_label(&result, context));
}

fn require_label(item: &Check<'_>, context: Context<'_>) {
    let namespace = context.registry.peek("v1", "namespaces", "", &context.request.namespace);
    if namespace.is_none_or(|namespace| namespace.label(LABEL) != Some("true")) {
        item.field("adminAccess").forbidden(format_args!(
            "admin access to devices requires the `{LABEL}: true` label on the containing namespace"
        ));
    }
}
