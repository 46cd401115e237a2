//! A Pod stays for five minutes on a node that has stopped answering, unless it says otherwise.

use async_trait::async_trait;
use coracle_schema::{Object, Result, Tree};
use serde_json::{Value, json};

use super::{Admission, Operation, Review};

const TAINTS: [&str; 2] = ["node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable"];
const SECONDS: i64 = 300;

pub(super) struct DefaultTolerationSeconds;

#[async_trait]
impl Admission for DefaultTolerationSeconds {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "pods") || review.is(Operation::Update, "", "pods")
    }

    async fn mutate(&self, pod: &mut Object, _: &Review<'_>) -> Result<()> {
        for taint in TAINTS {
            let covers = |toleration: &Value| {
                ["", taint].contains(&toleration.text("key")) && matches!(toleration.text("effect"), "" | "NoExecute")
            };
            if !pod.items("spec.tolerations").iter().any(covers) {
                let toleration =
                    json!({"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": SECONDS});
                pod.push("spec.tolerations", toleration);
            }
        }
        Ok(())
    }
}
