//! The Fleet and the GameServerSet as Agones holds them in Go.

use std::sync::{Arc, LazyLock};

use coracle_schema::{
    catalogue::{apps_v1, meta_v1},
    codec::read,
    equivalence::same_fields,
    model::{
        Presence::{Always, IfSet, UnlessZero},
        Shape::{self, Int32, String},
    },
};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::kinds::{game_server::go_type as server, go::*};

pub(super) static FLEET: LazyLock<Shape> = LazyLock::new(|| {
    let strategy: Fields = (Always, &["strategy"], built_in(&apps_v1::DEPLOYMENT_STRATEGY));
    let spec = [replicas(), overflow(), strategy, (Always, &["scheduling"], String), priorities(), template()];
    with_spec("Fleet", structure("FleetSpec", spec))
});

pub(super) static SET: LazyLock<Shape> = LazyLock::new(|| {
    let spec = [replicas(), overflow(), (UnlessZero, &["scheduling"], String), priorities(), template()];
    with_spec("GameServerSet", structure("GameServerSetSpec", spec))
});

static TEMPLATE: LazyLock<Shape> = LazyLock::new(|| {
    structure(
        "GameServerTemplateSpec",
        [(Always, &["metadata"], built_in(&meta_v1::OBJECT_META)), (Always, &["spec"], server::spec())],
    )
});

fn replicas() -> Fields {
    (Always, &["replicas"], Int32)
}

fn overflow() -> Fields {
    let overflow = structure("AllocationOverflow", [(UnlessZero, &["labels", "annotations"], map(String))]);
    (IfSet, &["allocationOverflow"], overflow)
}

fn priorities() -> Fields {
    (UnlessZero, &["priorities"], list(structure("Priority", [(Always, &["type", "key", "order"], String)])))
}

fn template() -> Fields {
    (Always, &["template"], TEMPLATE.clone())
}

/// A GameServer's template as Go reads it, so that two are equal if they differ only in how they are spelled.
#[derive(Clone, Debug, Default)]
pub(crate) struct Template(Arc<Value>);

impl Template {
    pub(crate) fn tree(&self) -> &Value {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        read(source, &TEMPLATE).map(|document| Self(document.tree.into()))
    }
}

impl PartialEq for Template {
    fn eq(&self, other: &Self) -> bool {
        matches!(&*TEMPLATE, Shape::Struct(fields) if same_fields(&self.0, &other.0, fields, |_| true))
    }
}
