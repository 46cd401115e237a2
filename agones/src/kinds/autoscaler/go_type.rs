//! The FleetAutoscaler as Agones holds it in Go.

use std::sync::LazyLock;

use coracle_schema::{
    catalogue::admissionregistration_v1::WEBHOOK_CLIENT_CONFIG,
    model::{
        Presence::{Always, IfSet, UnlessZero},
        Shape::{self, Any, Int32, Int64, IntOrString, String, Time},
    },
};

use crate::kinds::go::*;

pub(super) static AUTOSCALER: LazyLock<Shape> = LazyLock::new(|| {
    let interval = structure("FixedIntervalSync", [(Always, &["seconds"], Int32)]);
    let sync = structure("FleetAutoscalerSync", [(Always, &["type"], String), (Always, &["fixedInterval"], interval)]);
    // The type contains itself, but the schema has pruned whatever lies deeper than a schedule in a chain.
    let schedule = schedule(policy(&["type"], Any(None), Any(None)));
    let entry = policy(&["id", "type"], schedule.clone(), Any(None));
    let spec: [Fields; 3] = [
        (Always, &["fleetName"], String),
        (Always, &["policy"], policy(&["type"], schedule, entry)),
        (IfSet, &["sync"], sync),
    ];
    with_spec("FleetAutoscaler", structure("FleetAutoscalerSpec", spec))
});

fn policy(names: &'static [&'static str], schedule: Shape, chain_entry: Shape) -> Shape {
    let size = || -> Fields { (Always, &["bufferSize"], IntOrString) };
    let buffer = structure("BufferPolicy", [(Always, &["maxReplicas", "minReplicas"], Int32), size()]);
    let capacity = [(Always, &["key"][..], String), (Always, &["maxCapacity", "minCapacity"], Int64), size()];
    structure(
        "FleetAutoscalerPolicy",
        [
            (Always, names, String),
            (IfSet, &["buffer"], buffer),
            (IfSet, &["webhook"], built_in(&WEBHOOK_CLIENT_CONFIG)),
            (IfSet, &["counter", "list"], structure("CounterPolicy", capacity)),
            (IfSet, &["schedule"], schedule),
            (UnlessZero, &["chain"], list(chain_entry)),
            (IfSet, &["wasm"], Any(None)),
        ],
    )
}

fn schedule(policy: Shape) -> Shape {
    let period = structure("ActivePeriod", [(Always, &["timezone", "startCron", "duration"], String)]);
    structure(
        "SchedulePolicy",
        [
            (Always, &["between"], structure("Between", [(Always, &["start", "end"], Time)])),
            (Always, &["activePeriod"], period),
            (Always, &["policy"], policy),
        ],
    )
}
