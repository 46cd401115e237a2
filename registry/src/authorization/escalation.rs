//! Nobody hands out, through a role or a binding, what they do not hold themselves.

use std::collections::{BTreeMap, BTreeSet};

use async_trait::async_trait;
use coracle_schema::{
    ApiError, Object, Result, Tree,
    go::{quote, quote_list},
};
use serde::Deserialize;

use super::{Access, AccessTarget, RBAC, Rule, policy::RoleRef};
use crate::{Admission, MASTERS, Operation, Review};

/// How many single accesses a role may come to, if it has to be checked. The largest built-in role has under 1,000.
const MAX_ACCESSES: usize = 100_000;

pub(crate) struct Escalation;

#[async_trait]
impl Admission for Escalation {
    fn handles(&self, review: &Review<'_>) -> bool {
        let request = review.request;
        review.operation != Operation::Delete && request.endpoint.group() == RBAC && !request.user.is_in(MASTERS)
    }

    async fn validate(&self, object: &Object, review: &Review<'_>) -> Result<()> {
        let Review { registry, request, .. } = review;
        if review.old.is_some_and(|old| only_ownership_differs(object, old)) {
            return Ok(());
        }
        let may = |verb, endpoint, name| {
            let target = AccessTarget::Resource { group: RBAC, endpoint, namespace: &request.namespace, name };
            registry.decide(&request.user, Access { verb, target }).map(|decision| decision.allowed)
        };
        if object.has("roleRef") {
            let role = RoleRef::deserialize(object.at("roleRef")).map_err(ApiError::internal)?;
            if may("bind", if role.kind == "Role" { "roles" } else { "clusterroles" }, &role.name)? {
                return Ok(());
            }
            let rules = registry.rules_of(&role, &request.namespace)?;
            let rules = rules.ok_or_else(|| ApiError::not_found(request.endpoint.subject(&role.name)))?;
            return not_held(&rules, review)?.map_or(Ok(()), |why| Err(review.forbid(object, why)));
        }
        if may("escalate", &request.endpoint.name, &request.name)? {
            return Ok(());
        }
        let rules = Option::<Vec<Rule>>::deserialize(object.at("rules")).map_err(ApiError::internal)?;
        if let Some(why) = not_held(&rules.unwrap_or_default(), review)? {
            return Err(review.forbid(object, why));
        }
        let aggregates = [Some(object), review.old].into_iter().flatten().any(|role| role.has("aggregationRule"));
        if aggregates && not_held(&everything(), review)?.is_some() {
            return Err(review.forbid(object, "must have cluster-admin privileges to use the aggregationRule"));
        }
        Ok(())
    }
}

/// A garbage collector has to be able to release a role that it could not have made.
fn only_ownership_differs(object: &Object, old: &Object) -> bool {
    let mut restored = object.clone();
    for path in ["metadata.ownerReferences", "metadata.finalizers", "metadata.managedFields"] {
        restored.copy_from(old, path);
    }
    *restored == **old
}

fn everything() -> [Rule; 2] {
    let all = || vec!["*".to_owned()];
    [
        Rule { verbs: all(), api_groups: all(), resources: all(), ..Rule::default() },
        Rule { verbs: all(), paths: all(), ..Rule::default() },
    ]
}

/// Says what the rules give that the user lacks, if they give any such thing.
fn not_held(rules: &[Rule], Review { registry, request, .. }: &Review<'_>) -> Result<Option<String>> {
    let accesses = || rules.iter().flat_map(Rule::accesses);
    if accesses().nth(MAX_ACCESSES).is_some() {
        return Ok(Some(format!("the role gives more than {MAX_ACCESSES} permissions, which is too many to check")));
    }
    let grants = registry.grants(&request.user, &request.namespace)?;
    let (mut lines, mut verbs_by_resource) = (BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for access in accesses().filter(|access| !grants.rules().any(|rule| rule.allows(*access))) {
        match access.target {
            AccessTarget::Resource { group, endpoint, name, .. } => {
                verbs_by_resource.entry((group, endpoint, name)).or_default().push(access.verb);
            }
            AccessTarget::Path(path) => {
                lines.insert(format!(
                    "{{NonResourceURLs:{}, Verbs:{}}}",
                    quote_list([path]),
                    quote_list([access.verb])
                ));
            }
        }
    }
    lines.extend(verbs_by_resource.into_iter().map(|((group, resource, name), verbs)| {
        let names = if name.is_empty() { String::new() } else { format!("ResourceNames:{}, ", quote_list([name])) };
        format!(
            "{{APIGroups:{}, Resources:{}, {names}Verbs:{}}}",
            quote_list([group]),
            quote_list([resource]),
            quote_list(verbs)
        )
    }));
    let Some(lines) = lines.into_iter().reduce(|all, line| all + "\n" + &line) else { return Ok(None) };
    let (user, groups) = (quote(&request.user.name), quote_list(request.user.groups.iter().map(String::as_str)));
    let faults = match grants.faults.as_slice() {
        [] => String::new(),
        faults => format!("; resolution errors: [{}]", coracle_schema::status::aggregate(faults)),
    };
    Ok(Some(format!(
        "user {user} (groups={groups}) is attempting to grant RBAC permissions not currently held:\n{lines}{faults}"
    )))
}
