//! ComponentStatus: the health of the control plane's parts. Here they are one process, which is up if it answers.

use coracle_schema::{Kind, Object, Scope, Tree, catalogue::core_v1, check::Check};
use serde_json::{Value, json};

use crate::{Column, Habits, Registry, Resource, Strategy, Table, UpdateStrategy};

pub fn resource() -> Resource {
    let kind = Kind::built_in("v1", "ComponentStatus", &core_v1::COMPONENT_STATUS);
    let of_health = |name, cell: fn(&Value) -> &str| {
        Column::new(name, "string", move |row| row.object.items("conditions").first().map_or("", cell).to_owned())
    };
    Resource {
        short_names: vec!["cs".into()],
        deprecation: Some("v1 ComponentStatus is deprecated in v1.19+".into()),
        habits: Habits { fixed_objects: Some(components), ..Habits::default() },
        table: Table::new([
            Column::name(),
            of_health("Status", |health| if health.text("status") == "True" { "Healthy" } else { "Unhealthy" }),
            of_health("Message", |health| health.text("message")),
            of_health("Error", |health| health.text("error")),
        ]),
        ..Resource::new(kind, "componentstatuses", Scope::Cluster, ReadOnly)
    }
}

fn components(_: &Registry) -> Vec<Object> {
    let healthy = |name| {
        let condition = json!({"type": "Healthy", "status": "True", "message": "ok"});
        json!({"apiVersion": "v1", "kind": "ComponentStatus", "metadata": {"name": name}, "conditions": [condition]})
    };
    ["controller-manager", "etcd-0", "scheduler"].map(healthy).map(Object::from).into()
}

struct ReadOnly;

impl Strategy for ReadOnly {
    fn validate_create(&self, component: &Check<'_>) {
        component.forbidden("a ComponentStatus cannot be written");
    }
}

impl UpdateStrategy for ReadOnly {
    fn validate_update(&self, component: &Check<'_>, _old: &Object) {
        self.validate_create(component);
    }
}
