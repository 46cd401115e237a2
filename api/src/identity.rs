//! Who a request is from: by its connection, its token and its impersonation headers.

use std::sync::{Arc, LazyLock};

use coracle_registry::{Registry, User};
use coracle_schema::{ApiError, Reason, Result};
use http::{HeaderMap, HeaderValue, header::AUTHORIZATION};

use crate::web_socket;

/// What a transport knows about whoever is at its other end.
#[derive(Clone, Debug, Default)]
pub enum Peer {
    /// Nothing: a request needs a token, or is anonymous.
    #[default]
    Unknown,
    /// It is the cluster's owner, unless a request brings a token: the in-process service and the insecure port.
    Owner,
    /// It showed a client certificate for this user.
    Certified(Arc<User>),
    /// It showed a client certificate that the cluster does not trust.
    Untrusted,
}

pub(crate) fn identify(registry: &Registry, peer: Peer, headers: &mut HeaderMap) -> Result<Arc<User>> {
    let user = web_socket::lift_token(headers).and_then(|()| authenticate(registry, peer, headers));
    let user = user.ok_or_else(|| ApiError::new(Reason::Unauthorized, "Unauthorized"))?;
    match impersonated(headers)? {
        Some(wanted) => registry.impersonate(&user, wanted).map(Arc::new),
        None => Ok(user),
    }
}

fn authenticate(registry: &Registry, peer: Peer, headers: &HeaderMap) -> Option<Arc<User>> {
    static ADMINISTRATOR: LazyLock<Arc<User>> = LazyLock::new(|| User::administrator().into());
    let token = headers.get(AUTHORIZATION).and_then(|header| {
        let mut words = header.to_str().ok()?.trim().split(' ');
        words.next().filter(|scheme| scheme.eq_ignore_ascii_case("bearer")).and(words.next())
    });
    match (peer, token) {
        (Peer::Certified(user), _) => Some(user),
        (_, Some(token)) => registry.user_by(token),
        (Peer::Owner, None) => Some(ADMINISTRATOR.clone()),
        (Peer::Unknown, None) => registry.settings().anonymous.then(|| User::anonymous().into()),
        (Peer::Untrusted, None) => None,
    }
}

fn impersonated(headers: &HeaderMap) -> Result<Option<User>> {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).into_owned();
    let mut wanted = User::default();
    for (name, value) in headers {
        match name.as_str().strip_prefix("impersonate-") {
            Some("user") if wanted.name.is_empty() => wanted.name = text(value),
            Some("uid") if wanted.uid.is_empty() => wanted.uid = text(value),
            Some("group") => wanted.groups.push(text(value)),
            other => {
                if let Some(key) = other.and_then(|other| other.strip_prefix("extra-")) {
                    let key = percent_encoding::percent_decode_str(key).decode_utf8_lossy();
                    wanted.extra.entry(key.into()).or_default().push(text(value));
                }
            }
        }
    }
    match wanted {
        _ if wanted == User::default() => Ok(None),
        _ if wanted.name.is_empty() => {
            let message = format_args!("requested [{}] without impersonating a user", as_references(&wanted));
            Err(ApiError::new(Reason::InternalError, message))
        }
        _ => Ok(Some(wanted)),
    }
}

/// The parts of a user, as Go prints a reference to each.
fn as_references(user: &User) -> String {
    const VERSION: &str = "authentication.k8s.io/v1";
    let reference = |kind, name: &str, version, key: &str| format!("{{{kind}  {name}  {version}  {key}}}");
    let mut parts: Vec<_> = user.groups.iter().map(|group| reference("Group", group, "", "")).collect();
    for (key, values) in &user.extra {
        parts.extend(values.iter().map(|value| reference("UserExtra", value, VERSION, key)));
    }
    parts.extend((!user.uid.is_empty()).then(|| reference("UID", &user.uid, VERSION, "")));
    parts.join(" ")
}
