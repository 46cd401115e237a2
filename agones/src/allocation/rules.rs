//! What Agones asks of a GameServerAllocation's spec, once it has its defaults.

use coracle_schema::{Tree, check::Check, selector::LabelSelector};
use serde_json::json;

use crate::kinds::game_server::validation::labels_and_annotations;

pub(super) fn validate(spec: &Check<'_>) {
    spec.field("multiClusterSetting.enabled").unset("Coracle does not allocate across clusters");
    spec.field("scheduling").one_of(&["Packed", "Distributed"]);
    selector(&spec.field("required"));
    spec.field("preferred").for_each(selector);
    spec.field("selectors").for_each(selector);
    spec.field("priorities").for_each(priority);
    spec.field("counters").each_entry().for_each(|(_, action)| counter_action(&action));
    spec.field("lists").each_entry().for_each(|(_, action)| _ = action.field("capacity").non_negative());
    labels_and_annotations(&spec.field("metadata"));
}

fn selector(selector: &Check<'_>) {
    let mut labels = json!({});
    ["matchLabels", "matchExpressions"].into_iter().for_each(|name| labels.copy_from(selector, name));
    if let Err(fault) = LabelSelector::from_structured(&labels) {
        selector.member("labelSelector", &labels).invalid(format_args!("Error converting label selector: {fault}"));
    }
    let state = selector.field("gameServerState").if_set();
    state.must(matches!(state.text(""), "Allocated" | "Ready"), "GameServerState must be either Allocated or Ready");
    for (_, counter) in selector.field("counters").each_entry() {
        range(&counter, "minCount", "maxCount");
        range(&counter, "minAvailable", "maxAvailable");
    }
    selector.field("lists").each_entry().for_each(|(_, list)| range(&list, "minAvailable", "maxAvailable"));
}

fn range(holder: &Check<'_>, min_name: &str, max_name: &str) {
    let [min, max] = [min_name, max_name].map(|name| holder.field(name).non_negative().int(""));
    if max != 0 && max < min {
        holder.invalid_value(max, format_args!("{max_name} must zero or greater than {min_name} {min}"));
    }
}

fn priority(priority: &Check<'_>) {
    let (gauge, order) = (priority.text("type"), priority.text("order"));
    if !matches!(gauge, "Counter" | "List") {
        priority.invalid_value(gauge, r#"type must be "Counter" or "List""#);
    }
    if priority.text("key").is_empty() {
        priority.invalid_value(gauge, "key must not be nil");
    }
    if !matches!(order, "Ascending" | "Descending") {
        priority.invalid_value(order, r#"order must be "Ascending" or "Descending""#);
    }
}

fn counter_action(action: &Check<'_>) {
    action.field("amount").non_negative();
    action.field("capacity").non_negative();
    let detail = match (action.has("action"), action.has("amount")) {
        (false, true) => r#"action must be "Increment" or "Decrement" if the amount is not nil"#,
        (true, false) => "amount must not be nil if action is not nil",
        _ => return,
    };
    action.invalid_value((), detail);
}
