//! The columns shared by the kinds that run Pods from a template.

use coracle_schema::{Tree, selector::LabelSelector};

use crate::{Column, joined};

/// A column of the integer at a path. The real server declares some of these as text.
pub fn count(name: &'static str, cell_type: &'static str, path: &'static str) -> Column {
    Column::new(name, cell_type, move |row| row.object.int(path))
}

/// How many of the wanted replicas are ready.
pub fn ready() -> Column {
    Column::new("Ready", "string", |row| {
        format!("{}/{}", row.object.int("status.readyReplicas"), row.object.int("spec.replicas"))
    })
}

/// The narrow columns of a ReplicaSet or a ReplicationController.
pub fn replicas() -> [Column; 5] {
    [
        Column::name(),
        count("Desired", "integer", "spec.replicas"),
        count("Current", "integer", "status.replicas"),
        count("Ready", "integer", "status.readyReplicas"),
        Column::age(),
    ]
}

/// A column of the labels at a path.
pub fn labels(name: &'static str, path: &'static str) -> Column {
    Column::new(name, "string", move |row| {
        joined(row.object.entries(path).map(|(key, value)| format!("{key}={}", value.text(""))), "<none>")
    })
}

/// The containers and images of the template that a spec holds.
pub fn containers(spec: &'static str) -> [Column; 2] {
    [("Containers", "name"), ("Images", "image")].map(|(name, field)| {
        Column::new(name, "string", move |row| {
            let containers = row.object.at(spec).items("template.spec.containers");
            joined(containers.iter().map(|container| container.text(field)), "")
        })
    })
}

/// The columns that `-o wide` adds: a spec's containers, images and selector.
pub fn wide(spec: &'static str) -> impl Iterator<Item = Column> {
    let selector = Column::new("Selector", "string", move |row| {
        let selector = LabelSelector::from_structured(row.object.at(spec).at("selector")).unwrap_or_default();
        if selector.is_empty() { "<none>".into() } else { selector.to_string() }
    });
    containers(spec).into_iter().chain([selector]).map(Column::wide)
}
