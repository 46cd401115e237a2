//! Who may do what: `system:masters` anything, and others what the bootstrap roles give to everyone.

use coracle_schema::{ApiError, Result, Subject, go::quote};

use crate::{MASTERS, Registry, User};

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

const PUBLIC_PATHS: [&str; 5] = ["/healthz", "/livez", "/readyz", "/version", "/version/"];
const DISCOVERY_ROOTS: [&str; 3] = ["api", "apis", "openapi"];

impl Registry {
    /// Refuses an access that the user does not have.
    pub fn authorize(&self, user: &User, access: Access<'_>) -> Result<()> {
        if user.is_in(MASTERS) {
            return Ok(());
        }
        let (name, verb) = (quote(&user.name), access.verb);
        match access.target {
            AccessTarget::Path(path) => {
                let is_discovery = path.split('/').nth(1).is_some_and(|root| DISCOVERY_ROOTS.contains(&root));
                if verb == "get" && (PUBLIC_PATHS.contains(&path) || is_discovery && user.is_authenticated()) {
                    return Ok(());
                }
                Err(ApiError::forbidden(
                    Subject::default(),
                    format_args!("User {name} cannot {verb} path {}", quote(path)),
                ))
            }
            AccessTarget::Resource { group, endpoint, namespace, name: object } => {
                let place = match namespace {
                    "" => "at the cluster scope".into(),
                    _ => format!("in the namespace {}", quote(namespace)),
                };
                let subject = Subject { group, kind: endpoint.split('/').next().unwrap_or_default(), name: object };
                let (endpoint, group) = (quote(endpoint), quote(group));
                let why = format_args!("User {name} cannot {verb} resource {endpoint} in API group {group} {place}");
                Err(ApiError::forbidden(subject, why))
            }
        }
    }
}
