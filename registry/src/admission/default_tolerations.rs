//! A Pod stays for five minutes on a node that has stopped answering, unless it says otherwise.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};
use serde_json::{Value, json};

use super::{Admission, Operation, Review};

const TAINTS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];

pub(super) struct DefaultTolerationSeconds;

#[async_trait]
impl Admission for DefaultTolerationSeconds {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "pods") || review.is(Operation::Update, "", "pods")
    }

    async fn mutate(&self, pod: &mut Object, review: &Review<'_>) -> Result<()> {
        let settings = review.registry.settings();
        for (taint, seconds) in TAINTS.into_iter().zip([settings.not_ready_seconds, settings.unreachable_seconds]) {
            let covers = |toleration: &Value| {
                ["", taint].contains(&toleration.text("key")) && matches!(toleration.text("effect"), "" | "NoExecute")
            };
            if !pod.items("spec.tolerations").iter().any(covers) {
                let toleration =
                    json!({"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": seconds});
                pod.push("spec.tolerations", toleration);
            }
        }
        Ok(())
    }
}
