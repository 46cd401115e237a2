//! The rules and columns shared by the kinds that keep a number of Pods running.

use coracle_schema::{
    Tree,
    catalogue::meta_v1::LABEL_SELECTOR,
    check::{Check, metadata},
    go_form, names,
    selector::LabelSelector,
    tree::is_zero,
};
use serde_json::Value;

use crate::{Column, kinds::pod_spec::validation};

/// Checks a spec's selector and the template of its replicas, given what messages call the kind.
pub fn selector_and_template(spec: &Check<'_>, old_spec: Option<&Value>, kind: &str) {
    let selector = spec.field("selector");
    let parsed = LabelSelector::from_structured(&selector);
    if selector.is_null() {
        selector.missing("");
    } else {
        metadata::label_selector(&selector);
        selector.must(!is_zero(&selector), format_args!("empty selector is invalid for {kind}"));
        if parsed.is_err() {
            return selector.invalid_shown_as(go_form::shown(&selector, &LABEL_SELECTOR), "invalid label selector");
        }
    }

    let template = spec.field("template");
    let labels = template.field("metadata.labels");
    let is_selected = parsed.is_ok_and(|selector| selector.matches(|key| labels.value().get(key)?.as_str()));
    labels.must(is_selected, "`selector` does not match template `labels`");
    validation::template(&template, old_spec.map(|old| old.at("template")));
    template.field("spec.restartPolicy").one_of(&["Always"]);
    if let Some(deadline) = template.present("spec.activeDeadlineSeconds") {
        deadline.forbidden("activeDeadlineSeconds in ReplicaSet is not Supported");
    }
}

/// A spec's selector must be what it was.
pub fn selector_is_immutable(spec: &Check<'_>, old_spec: &Value) {
    let selector = spec.field("selector");
    if selector.value() != old_spec.at("selector") {
        selector.invalid_shown_as(go_form::shown(&selector, &LABEL_SELECTOR), "field is immutable");
    }
}

/// A number of Pods must be a count or a percentage.
pub fn int_or_percent(amount: &Check<'_>) {
    amount.non_negative().when(amount.is_string()).format(names::percent);
}

/// A percentage of Pods must not be more than all of them.
pub fn at_most_all(amount: &Check<'_>) {
    amount.must(percentage(amount).is_none_or(|percent| percent <= 100), "must not be greater than 100%");
}

/// Whether a count or a percentage comes to nothing, as malformed text does.
pub fn is_none_at_all(amount: &Value) -> bool {
    let count = || amount.as_i64().or_else(|| amount.text("").parse().ok());
    percentage(amount).or_else(count).unwrap_or_default() == 0
}

fn percentage(amount: &Value) -> Option<i64> {
    let digits = amount.as_str().filter(|text| names::percent(text).is_empty())?.strip_suffix('%')?;
    Some(digits.parse().unwrap_or(i64::MAX))
}

/// A column of the integer at a path. The real server declares some of these as text.
pub fn count_column(name: &'static str, cell_type: &'static str, path: &'static str) -> Column {
    Column::new(name, cell_type, move |row| row.object.int(path))
}

/// The columns that `-o wide` adds: the template's containers and images, and the selector.
pub fn wide_columns() -> [Column; 3] {
    let of_containers = |name, field| {
        Column::new(name, "string", move |row| {
            let containers = row.object.items("spec.template.spec.containers");
            containers.iter().map(|container| container.text(field)).collect::<Vec<_>>().join(",")
        })
    };
    let selector = Column::new("Selector", "string", |row| {
        let selector = LabelSelector::from_structured(row.object.at("spec.selector"));
        selector.map_or_else(|_| "<invalid>".into(), |selector| selector.to_string())
    });
    [of_containers("Containers", "name"), of_containers("Images", "image"), selector].map(Column::wide)
}
