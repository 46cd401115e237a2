//! The stored roles and bindings, indexed by whom they are for. A change holds from the next request on.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use coracle_schema::{ApiError, Result, Subject, go::quote};
use parking_lot::Mutex;
use serde::Deserialize;

use super::{RBAC, Rule};
use crate::{Change, Feed, Interest, ObjectKey, Record, Registry, ResourceName, User, user::account_name};

const API_VERSION: &str = "rbac.authorization.k8s.io/v1";
const ROLES: ResourceName = ResourceName::built_in(API_VERSION, "roles");
const CLUSTER_ROLES: ResourceName = ResourceName::built_in(API_VERSION, "clusterroles");
const BINDINGS: ResourceName = ResourceName::built_in(API_VERSION, "rolebindings");
const CLUSTER_BINDINGS: ResourceName = ResourceName::built_in(API_VERSION, "clusterrolebindings");

/// What a user is given in a namespace, by the cluster's bindings first.
#[derive(Default)]
pub(crate) struct Grants {
    pub granted: Vec<Grant>,
    /// The roles that a binding names and that do not exist.
    pub faults: Vec<String>,
}

pub(crate) struct Grant {
    /// The binding and its subject, in words.
    pub source: Arc<str>,
    pub rules: Arc<[Rule]>,
}

impl Grants {
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.granted.iter().flat_map(|grant| grant.rules.iter())
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct RoleRef {
    pub kind: String,
    pub name: String,
}

impl RoleRef {
    fn key(&self, namespace: &str) -> ObjectKey {
        if self.kind == "Role" { ROLES.key(namespace, &self.name) } else { CLUSTER_ROLES.key("", &self.name) }
    }

    fn missing(&self) -> ApiError {
        ApiError::not_found(Subject { group: RBAC, kind: &self.kind.to_ascii_lowercase(), name: &self.name })
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Binding {
    role_ref: RoleRef,
    subjects: Vec<Grantee>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Grantee {
    kind: String,
    name: String,
    namespace: String,
}

/// A user or a group in the namespace of a binding, which is empty for the cluster's.
#[derive(PartialEq, Eq, Hash)]
struct Holder {
    namespace: String,
    is_group: bool,
    name: String,
}

struct Bound {
    role: RoleRef,
    source: Arc<str>,
}

#[derive(Default)]
struct Index {
    roles: HashMap<ObjectKey, Arc<[Rule]>>,
    bindings: HashMap<Holder, BTreeMap<ObjectKey, Bound>>,
}

/// It is built for the first user who is not in `system:masters`.
#[derive(Default)]
struct Policy(Mutex<(Option<Feed>, Index)>);

impl Registry {
    pub(crate) fn grants(&self, user: &User, namespace: &str) -> Result<Grants> {
        self.with_index(|index| index.grants(user, namespace))
    }

    pub(super) fn rules_of(&self, role: &RoleRef, namespace: &str) -> Result<Option<Arc<[Rule]>>> {
        self.with_index(|index| index.roles.get(&role.key(namespace)).cloned())
    }

    fn with_index<T>(&self, read: impl FnOnce(&Index) -> T) -> Result<T> {
        let policy = self.transient::<Policy>();
        let (feed, index) = &mut *policy.0.lock();
        let changes = match feed.as_mut().map(Feed::take) {
            Some(Ok(changes)) => changes,
            _ => {
                *index = Index::default();
                feed.insert(self.feed(Interest::In(&[ROLES, CLUSTER_ROLES, BINDINGS, CLUSTER_BINDINGS]))?).take()?
            }
        };
        changes.iter().for_each(|change| index.follow(change));
        Ok(read(index))
    }
}

impl Index {
    fn follow(&mut self, change: &Change) {
        #[derive(Deserialize)]
        struct Role {
            rules: Option<Arc<[Rule]>>,
        }
        let key = change.record().key();
        if key.is(ROLES) || key.is(CLUSTER_ROLES) {
            match change.after().and_then(|role| role.view::<Role>().ok()) {
                Some(role) => self.roles.insert(key, role.rules.unwrap_or_default()),
                None => self.roles.remove(&key),
            };
            return;
        }
        for (holder, _) in change.before().into_iter().flat_map(holders) {
            if self.bindings.get_mut(&holder).is_some_and(|held| held.remove(&key).is_some() && held.is_empty()) {
                self.bindings.remove(&holder);
            }
        }
        for (holder, bound) in change.after().into_iter().flat_map(holders) {
            self.bindings.entry(holder).or_default().insert(key.clone(), bound);
        }
    }

    fn grants(&self, user: &User, namespace: &str) -> Grants {
        let mut bindings = BTreeMap::new();
        for namespace in [""].into_iter().chain(Some(namespace).filter(|name| !name.is_empty())) {
            for (is_group, name) in user.groups.iter().map(|group| (true, group)).chain([(false, &user.name)]) {
                let holder = Holder { namespace: namespace.into(), is_group, name: name.clone() };
                bindings.extend(self.bindings.get(&holder).into_iter().flatten());
            }
        }
        let mut grants = Grants::default();
        for Bound { role, source } in bindings.into_values() {
            match self.roles.get(&role.key(namespace)) {
                Some(rules) => grants.granted.push(Grant { source: source.clone(), rules: rules.clone() }),
                None => grants.faults.push(role.missing().message),
            }
        }
        grants
    }
}

fn holders(record: &Record) -> impl Iterator<Item = (Holder, Bound)> {
    let Binding { role_ref: role, subjects } = record.view().unwrap_or_default();
    let binding = match record.namespace() {
        "" => format!("ClusterRoleBinding {}", quote(record.name())),
        namespace => format!("RoleBinding {}", quote(&format!("{}/{namespace}", record.name()))),
    };
    subjects.into_iter().map(move |Grantee { kind, name, namespace }| {
        let home = if namespace.is_empty() { record.namespace() } else { &namespace };
        let (shown, name) = match kind.as_str() {
            "ServiceAccount" => (format!("{name}/{home}"), account_name(home, &name)),
            _ => (name.clone(), name),
        };
        let source = format!("{binding} of {} {} to {kind} {}", role.kind, quote(&role.name), quote(&shown)).into();
        let holder = Holder { namespace: record.namespace().into(), is_group: kind == "Group", name };
        (holder, Bound { role: role.clone(), source })
    })
}
