//! Who is asking.

use std::collections::BTreeMap;

use coracle_schema::names;
use serde::{Deserialize, Serialize};

/// The group whose members may do anything.
pub const MASTERS: &str = "system:masters";
pub(crate) const AUTHENTICATED: &str = "system:authenticated";
pub(crate) const UNAUTHENTICATED: &str = "system:unauthenticated";
pub(crate) const ANONYMOUS: &str = "system:anonymous";
const ACCOUNT_PREFIX: &str = "system:serviceaccount:";

/// An identity. It serializes as the API's `UserInfo`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct User {
    /// The user's name.
    #[serde(rename = "username")]
    pub name: String,
    /// What tells the user from an earlier one of the same name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub uid: String,
    /// The groups that the user is in.
    pub groups: Vec<String>,
    /// What else the credentials said.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub extra: BTreeMap<String, Vec<String>>,
}

impl User {
    /// A user who has shown credentials.
    pub fn authenticated(name: impl Into<String>, groups: impl IntoIterator<Item = String>) -> Self {
        let groups = groups.into_iter().chain([AUTHENTICATED.into()]).collect();
        Self { name: name.into(), groups, ..Self::default() }
    }

    /// A user who may do anything.
    pub fn master(name: impl Into<String>) -> Self {
        Self::authenticated(name, [MASTERS.into()])
    }

    /// The owner of a cluster.
    pub fn administrator() -> Self {
        Self { uid: "admin".into(), ..Self::master("admin") }
    }

    /// The user that a ServiceAccount is.
    pub fn service_account(namespace: &str, name: &str) -> Self {
        let groups = ["system:serviceaccounts".into(), format!("system:serviceaccounts:{namespace}")];
        Self::authenticated(account_name(namespace, name), groups)
    }

    /// Whoever shows no credentials.
    pub fn anonymous() -> Self {
        Self { name: ANONYMOUS.into(), groups: vec![UNAUTHENTICATED.into()], ..Self::default() }
    }

    /// Whether the user has shown credentials.
    pub fn is_authenticated(&self) -> bool {
        self.is_in(AUTHENTICATED)
    }

    /// Whether the user is in a group.
    pub fn is_in(&self, group: &str) -> bool {
        self.groups.iter().any(|own| own == group)
    }

    /// The namespace and name of the ServiceAccount that the user is.
    pub(crate) fn as_service_account(&self) -> Option<(&str, &str)> {
        let account = self.name.strip_prefix(ACCOUNT_PREFIX)?.split_once(':');
        account
            .filter(|(namespace, name)| names::dns_label(namespace).is_empty() && names::dns_subdomain(name).is_empty())
    }
}

pub(crate) fn account_name(namespace: &str, name: &str) -> String {
    format!("{ACCOUNT_PREFIX}{namespace}:{name}")
}
