//! Who may do what: `system:masters` anything, and others what their RBAC bindings give them.

mod escalation;
mod impersonation;
mod policy;
mod rule;

use coracle_schema::{ApiError, Result, Subject, go::quote, status::aggregate};
pub(crate) use escalation::Escalation;
pub(crate) use policy::Grants;
pub(crate) use rule::Rule;

use crate::{MASTERS, Registry, User};

pub(crate) const RBAC: &str = "rbac.authorization.k8s.io";

/// Something that a user wants to do.
#[derive(Clone, Copy, Debug)]
pub struct Access<'a> {
    /// The verb: for a path, the HTTP method in lower case.
    pub verb: &'a str,
    /// What it is done to.
    pub target: AccessTarget<'a>,
}

/// What an access is to.
#[derive(Clone, Copy, Debug)]
pub enum AccessTarget<'a> {
    /// A resource, which need not exist.
    Resource {
        /// The resource's group.
        group: &'a str,
        /// The resource with its subresource, such as `pods/status`.
        endpoint: &'a str,
        /// The namespace, or empty text for all or none.
        namespace: &'a str,
        /// The object's name, or empty text.
        name: &'a str,
    },
    /// Any other path, such as `/healthz`.
    Path(&'a str),
}

impl Access<'_> {
    fn namespace(&self) -> &str {
        match self.target {
            AccessTarget::Resource { namespace, .. } => namespace,
            AccessTarget::Path(_) => "",
        }
    }
}

/// Whether an access is allowed, and why.
#[derive(Clone, Debug, Default)]
pub struct Decision {
    /// Whether it is.
    pub allowed: bool,
    /// The binding that allows it, or the roles that a binding names in vain. It may be empty.
    pub reason: String,
}

impl Registry {
    /// Decides on an access.
    pub fn decide(&self, user: &User, access: Access<'_>) -> Result<Decision> {
        if user.is_in(MASTERS) || !self.settings().rbac {
            return Ok(Decision { allowed: true, reason: String::new() });
        }
        let Grants { granted, faults } = self.grants(user, access.namespace())?;
        Ok(match granted.iter().find(|grant| grant.rules.iter().any(|rule| rule.allows(access))) {
            Some(grant) => Decision { allowed: true, reason: format!("RBAC: allowed by {}", grant.source) },
            None if faults.is_empty() => Decision::default(),
            None => Decision { allowed: false, reason: format!("RBAC: {}", aggregate(&faults)) },
        })
    }

    /// Refuses an access that the user does not have.
    pub fn authorize(&self, user: &User, access: Access<'_>) -> Result<()> {
        match self.decide(user, access)? {
            Decision { allowed: true, .. } => Ok(()),
            Decision { reason, .. } => Err(refusal(user, access, &reason)),
        }
    }
}

fn refusal(user: &User, Access { verb, target }: Access<'_>, reason: &str) -> ApiError {
    let (subject, what) = match target {
        AccessTarget::Path(path) => (Subject::default(), format!("path {}", quote(path))),
        AccessTarget::Resource { group, endpoint, namespace, name } => {
            let place = match namespace {
                "" => "at the cluster scope".into(),
                _ => format!("in the namespace {}", quote(namespace)),
            };
            let subject = Subject { group, kind: endpoint.split('/').next().unwrap_or_default(), name };
            (subject, format!("resource {} in API group {} {place}", quote(endpoint), quote(group)))
        }
    };
    let separator = if reason.is_empty() { "" } else { ": " };
    ApiError::forbidden(subject, format_args!("User {} cannot {verb} {what}{separator}{reason}", quote(&user.name)))
}
