//! The GameServer as Agones holds it in Go. It has no `immutableReplicas`, which the schema then puts back.

use std::sync::LazyLock;

use coracle_schema::{
    catalogue::{core_v1, meta_v1},
    model::{
        Presence::{Always, IfSet, OrNull, UnlessZero},
        Shape::{self, Bool, Int32, Int64, String, Time},
    },
};

use crate::kinds::go::*;

pub(super) static GAME_SERVER: LazyLock<Shape> = LazyLock::new(|| {
    structure(
        "GameServer",
        [
            (UnlessZero, &["kind", "apiVersion"], String),
            (Always, &["metadata"], built_in(&meta_v1::OBJECT_META)),
            (Always, &["spec"], spec()),
            (Always, &["status"], status()),
        ],
    )
});

pub(crate) fn spec() -> Shape {
    let timings = &["periodSeconds", "failureThreshold", "initialDelaySeconds"];
    let sdk_ports = &["grpcPort", "httpPort"];
    structure(
        "GameServerSpec",
        [
            (UnlessZero, &["container", "scheduling"], String),
            (UnlessZero, &["ports"], list(port())),
            (
                Always,
                &["health"],
                structure("Health", [(UnlessZero, &["disabled"], Bool), (UnlessZero, timings, Int32)]),
            ),
            (
                Always,
                &["sdkServer"],
                structure("SdkServer", [(UnlessZero, &["logLevel"], String), (UnlessZero, sdk_ports, Int32)]),
            ),
            (Always, &["template"], built_in(&core_v1::POD_TEMPLATE_SPEC)),
            (IfSet, &["players"], structure("PlayersSpec", [(UnlessZero, &["initialCapacity"], Int64)])),
            counters(),
            lists(),
            eviction(),
        ],
    )
}

fn port() -> Shape {
    structure(
        "GameServerPort",
        [
            (UnlessZero, &["name", "range", "portPolicy", "protocol"], String),
            (IfSet, &["container"], String),
            (UnlessZero, &["containerPort", "hostPort"], Int32),
        ],
    )
}

fn status() -> Shape {
    let port = structure("GameServerStatusPort", [(UnlessZero, &["name"], String), (Always, &["port"], Int32)]);
    let players =
        structure("PlayerStatus", [(Always, &["count", "capacity"], Int64), (Always, &["ids"], list(String))]);
    structure(
        "GameServerStatus",
        [
            (Always, &["state", "address", "nodeName"], String),
            (Always, &["ports"], list(port)),
            (Always, &["addresses"], list(built_in(&core_v1::NODE_ADDRESS))),
            (OrNull, &["reservedUntil"], Time),
            (OrNull, &["players"], players),
            counters(),
            lists(),
            eviction(),
        ],
    )
}

fn counters() -> Fields {
    (UnlessZero, &["counters"], map(structure("CounterStatus", [(Always, &["count", "capacity"], Int64)])))
}

fn lists() -> Fields {
    let status = structure("ListStatus", [(Always, &["capacity"], Int64), (Always, &["values"], list(String))]);
    (UnlessZero, &["lists"], map(status))
}

fn eviction() -> Fields {
    (IfSet, &["eviction"], structure("Eviction", [(UnlessZero, &["safe"], String)]))
}
