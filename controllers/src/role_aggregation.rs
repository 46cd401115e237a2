//! Gives each ClusterRole with an `aggregationRule` the rules of the roles that it selects.

use std::collections::HashSet;

use coracle_registry::{Change, Interest, ObjectKey, Record, ResourceName};
use coracle_schema::{ApiError, Result, Tree, selector::LabelSelector};
use imbl::OrdSet;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use crate::runtime::{Context, Controller, Next, Queue};

const CLUSTER_ROLES: ResourceName = ResourceName::built_in("rbac.authorization.k8s.io/v1", "clusterroles");

#[derive(Clone, Default)]
pub struct RoleAggregation {
    aggregates: OrdSet<ObjectKey>,
}

impl Controller for RoleAggregation {
    type Key = ObjectKey;
    const NAME: &str = "role-aggregation";
    const MANAGER: &str = "clusterrole-aggregation-controller";
    const INTEREST: Interest = Interest::In(&[CLUSTER_ROLES]);

    fn observe(&mut self, change: &Change, queue: &mut Queue<ObjectKey>, _: &Context) {
        if change.after().is_some_and(is_aggregate) {
            self.aggregates.insert(change.record().key());
        } else {
            self.aggregates.remove(&change.record().key());
        }
        queue.extend(self.aggregates.iter().cloned());
    }

    async fn reconcile(&self, key: &ObjectKey, context: &Context) -> Result<Next> {
        let Some(record) = context.get(key).filter(is_aggregate) else { return Ok(Next::Idle) };
        let (role, others) = (record.object()?, context.list(CLUSTER_ROLES, ""));
        let (mut rules, mut seen) = (Vec::<Value>::new(), HashSet::new());
        for selector in role.items("aggregationRule.clusterRoleSelectors") {
            let selector = LabelSelector::from_structured(selector).map_err(ApiError::internal)?;
            let is_selected =
                |other: &&Record| other.name() != key.name() && selector.matches(|label| other.label(label));
            for other in others.iter().filter(is_selected) {
                rules
                    .extend(other.object()?.items("rules").iter().filter(|rule| seen.insert((*rule).clone())).cloned());
            }
        }
        if role.items("rules") != rules {
            context.update(&record, |role| role.set("rules", (!rules.is_empty()).then(|| rules.clone()))).await?;
        }
        Ok(Next::Idle)
    }
}

fn is_aggregate(role: &Record) -> bool {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Role {
        aggregation_rule: Option<IgnoredAny>,
    }
    role.view().is_ok_and(|role: Role| role.aggregation_rule.is_some())
}
