//! The smallest roles that allow what a user has asked for.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    hash::BuildHasher,
};

use coracle_api::Attempt;
use coracle_registry::{Registry, User, Verb, custom::words::*};
use coracle_schema::{ApiError, Object, Reason, Tree};
use serde_json::{Value, json};

use super::namespace_of;
use crate::{
    ControlError, Controls,
    kind::{Kind, Serving},
};

const MAX_NEEDS: usize = 50_000;
const CREATED: u16 = 201;

pub(crate) const ROLE: Kind = Kind {
    name: "MinimalRole",
    plural: "minimalroles",
    schema: || object([("roles", strict([])), ("permissions", integer()), ("incomplete", boolean())]),
    columns: &[["Permissions", "integer", ".permissions"], ["Incomplete", "boolean", ".incomplete"]],
    serving: Serving::Shown(&[], objects),
};

/// One request for each permission that a user has needed. Unlike the log, it does not forget the first ones.
#[derive(Default)]
pub(super) struct Needs {
    by_hash: HashMap<u64, Attempt>,
    is_incomplete: bool,
}

impl Needs {
    pub fn note(&mut self, attempt: &Attempt) {
        self.note_verb(attempt, &attempt.verb);
        // An update or an apply that makes its object is authorized as a create too.
        if attempt.code == CREATED && attempt.verb != Verb::Create.name() {
            self.note_verb(attempt, Verb::Create.name());
        }
    }

    fn note_verb(&mut self, attempt: &Attempt, verb: &str) {
        let Attempt { user: Some(user), group, endpoint, namespace, path, .. } = attempt else { return };
        let hash = self.by_hash.hasher().hash_one([&*user.name, verb, group, endpoint, namespace, path]);
        if self.by_hash.contains_key(&hash) || verb.is_empty() || !user.is_authenticated() {
            return;
        }
        if self.by_hash.len() < MAX_NEEDS {
            self.by_hash.insert(hash, Attempt { verb: verb.to_owned().into(), ..attempt.clone() });
        } else {
            self.is_incomplete = true;
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Resource { group: String, endpoint: String },
    Path(String),
}

type Verbs = BTreeSet<String>;

/// One user's verbs for each target, by namespace. The cluster's are under empty text.
#[derive(Default)]
struct Permissions(BTreeMap<String, BTreeMap<Target, Verbs>>);

impl Permissions {
    fn add(&mut self, need: Attempt) {
        let place = namespace_of(&need).to_owned();
        let Attempt { verb, group, endpoint, path, .. } = need;
        let target = if path.is_empty() { Target::Resource { group, endpoint } } else { Target::Path(path) };
        let is_given = self.0.get("").and_then(|all| all.get(&target)).is_some_and(|verbs| verbs.contains(&*verb));
        if !is_given {
            self.0.entry(place).or_default().entry(target).or_default().insert(verb.into());
        }
    }

    fn count(&self) -> usize {
        self.0.values().flat_map(BTreeMap::values).map(Verbs::len).sum()
    }

    /// The prefix keeps a user such as `admin` from naming a built-in role.
    fn roles(&self, user: &str) -> Vec<Object> {
        let name = format!("minimal:{}", user.replace(['/', '%'], "-"));
        let role = |(namespace, targets): (&String, _)| {
            let kind = if namespace.is_empty() { "ClusterRole" } else { "Role" };
            let mut role = json!({
                "apiVersion": "rbac.authorization.k8s.io/v1", "kind": kind,
                "metadata": {"name": name}, "rules": rules(targets),
            });
            if !namespace.is_empty() {
                role.set("metadata.namespace", namespace.as_str());
            }
            role.into()
        };
        self.0.iter().map(role).collect()
    }
}

/// One rule for all the targets of a group that have the same verbs.
fn rules(targets: &BTreeMap<Target, Verbs>) -> Vec<Value> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (target, verbs) in targets {
        match target {
            Target::Resource { group, endpoint } => alike.entry((Some(group), verbs)).or_default().push(endpoint),
            Target::Path(path) => alike.entry((None, verbs)).or_default().push(path),
        }
    }
    let rule = |((group, verbs), names)| match group {
        Some(group) => json!({"apiGroups": [group], "resources": names, "verbs": verbs}),
        None => json!({"nonResourceURLs": names, "verbs": verbs}),
    };
    alike.into_iter().map(rule).collect()
}

fn objects(annex: &Registry) -> Vec<Object> {
    let Ok(controls) = Controls::of(annex) else { return Vec::new() };
    let (users, is_incomplete) = controls.permissions();
    let object = |(user, permissions): (&String, &Permissions)| {
        let roles = json!({"apiVersion": "v1", "kind": "List", "items": permissions.roles(user)});
        ROLE.object(user, json!({"roles": roles, "permissions": permissions.count(), "incomplete": is_incomplete}))
    };
    users.iter().map(object).collect()
}

impl Controls {
    /// A ClusterRole, and a Role for each namespace, that allow what a user has asked for. Empty ones are left out.
    pub fn minimal_roles(&self, user: &str) -> Result<Vec<Object>, ControlError> {
        match self.permissions() {
            (users, false) => Ok(users.get(user).map(|permissions| permissions.roles(user)).unwrap_or_default()),
            (_, true) => {
                let why = format_args!("users have needed more than the {MAX_NEEDS} permissions that are remembered");
                Err(ApiError::new(Reason::Expired, why).into())
            }
        }
    }

    /// What each user has needed beyond what all have, and whether some of it was not kept.
    fn permissions(&self) -> (BTreeMap<String, Permissions>, bool) {
        let (mut needs, is_incomplete) = {
            let needs = &self.log.contents.lock().needs;
            (Vec::from_iter(needs.by_hash.values().cloned()), needs.is_incomplete)
        };
        // The cluster's come first, and spare the namespaces the same.
        needs.sort_by_key(|need| !need.namespace.is_empty());
        let (mut users, anyone) = (BTreeMap::<_, Permissions>::new(), User::authenticated("", []));
        for mut need in needs {
            let permissions =
                users.entry(need.user.take().map(|user| user.name.clone()).unwrap_or_default()).or_default();
            need.name.clear();
            if self.registry.authorize(&anyone, need.access()).is_err() {
                permissions.add(need);
            }
        }
        (users, is_incomplete)
    }
}
