//! TaintNodesByCondition: keeps Pods off a new Node until a controller has seen that it is ready.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};
use serde_json::{Value, json};

use super::{Admission, Operation, Review};

const NOT_READY: &str = "node.kubernetes.io/not-ready";
const EFFECT: &str = "NoSchedule";

pub(super) struct TaintNodesByCondition;

#[async_trait]
impl Admission for TaintNodesByCondition {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "nodes")
    }

    async fn mutate(&self, node: &mut Object, _review: &Review<'_>) -> Result<()> {
        let is_not_ready = |taint: &Value| taint.text("key") == NOT_READY && taint.text("effect") == EFFECT;
        if !node.items("spec.taints").iter().any(is_not_ready) {
            node.push("spec.taints", json!({"key": NOT_READY, "effect": EFFECT}));
        }
        Ok(())
    }
}
