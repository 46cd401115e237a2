//! Acting as someone else.

use coracle_schema::Result;

use super::{Access, AccessTarget};
use crate::{
    Registry, User,
    user::{ANONYMOUS, AUTHENTICATED, UNAUTHENTICATED},
};

const AUTHENTICATION: &str = "authentication.k8s.io";

impl Registry {
    /// The user that `user` asks to be, with the groups that follow from that, if each part of it may be taken.
    pub fn impersonate(&self, user: &User, mut wanted: User) -> Result<User> {
        let require = |group, endpoint: &str, namespace, name| {
            let target = AccessTarget::Resource { group, endpoint, namespace, name };
            self.authorize(user, Access { verb: "impersonate", target })
        };
        match wanted.as_service_account() {
            Some((namespace, name)) => require("", "serviceaccounts", namespace, name)?,
            None => require("", "users", "", &wanted.name)?,
        }
        wanted.groups.iter().try_for_each(|group| require("", "groups", "", group))?;
        for (key, values) in &wanted.extra {
            values.iter().try_for_each(|value| require(AUTHENTICATION, &format!("userextras/{key}"), "", value))?;
        }
        if !wanted.uid.is_empty() {
            require(AUTHENTICATION, "uids", "", &wanted.uid)?;
        }

        if let Some((namespace, name)) = wanted.as_service_account().filter(|_| wanted.groups.is_empty()) {
            wanted.groups = User::service_account(namespace, name).groups;
        }
        let implied = if wanted.name == ANONYMOUS { UNAUTHENTICATED } else { AUTHENTICATED };
        if !wanted.is_in(implied) && !wanted.is_in(UNAUTHENTICATED) {
            wanted.groups.push(implied.into());
        }
        Ok(wanted)
    }
}
