//! Whose a bearer token is: the administrator's, a listed user's, or a ServiceAccount's.

mod claims;
mod keys;
mod secret_claims;
mod signer;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

pub use claims::{Claims, Named};
use coracle_schema::go::quote_list;
pub use keys::{SigningKey, UnusableKey, VerifyingKey};
use parking_lot::Mutex;
pub use secret_claims::SecretClaims;
use subtle::ConstantTimeEq;

use crate::{Registry, Token, User};

/// How many tokens are remembered, so that a client's every request does not cost a signature check.
const REMEMBERED: usize = 1024;

/// Whom a token stands for.
pub struct Bearer {
    /// The user.
    pub user: Arc<User>,
    /// Those of the wanted audiences that the token is for.
    pub audiences: Vec<String>,
}

/// What a ServiceAccount's token says, in either of its forms.
#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Payload {
    Requested(Claims),
    InSecret(SecretClaims),
}

impl Payload {
    fn audiences<'a>(&'a self, registry: &'a Registry) -> &'a [String] {
        match self {
            Self::Requested(claims) => &claims.audiences,
            Self::InSecret(_) => &registry.settings().audiences,
        }
    }

    fn user(&self) -> User {
        match self {
            Self::Requested(claims) => claims.user(),
            Self::InSecret(claims) => claims.user(),
        }
    }

    fn check(&self, token: &str, registry: &Registry) -> Result<(), String> {
        match self {
            Self::Requested(claims) => claims.check(registry),
            Self::InSecret(claims) => claims.check(token, registry),
        }
    }
}

type Verified = (Arc<Payload>, Arc<User>);

#[derive(Default)]
pub(crate) struct Tokens {
    /// There is none until the cluster first listens on a socket.
    administrator: OnceLock<(Token, Arc<User>)>,
    verified: Mutex<HashMap<String, Verified>>,
}

impl Registry {
    /// Sets the administrator's token, once.
    pub fn set_administrator_token(&self, token: &str) {
        self.tokens.administrator.get_or_init(|| (Token(token.into()), User::administrator().into()));
    }

    /// Whom a token stands for in a request to the API server.
    pub fn user_by(&self, token: &str) -> Option<Arc<User>> {
        self.listed_user(token).or_else(|| Some(self.authenticate(token, &self.own_audiences()).ok()?.user))
    }

    pub(crate) fn own_audiences(&self) -> Vec<&str> {
        self.settings().audiences.iter().map(String::as_str).collect()
    }

    fn listed_user(&self, token: &str) -> Option<Arc<User>> {
        let mut listed = self.tokens.administrator.get().into_iter().chain(&self.settings().static_tokens);
        listed.find(|(Token(own), _)| own.as_bytes().ct_eq(token.as_bytes()).into()).map(|(_, user)| user.clone())
    }

    /// Whom a token stands for among some audiences. The error says why it stands for nobody.
    pub fn authenticate(&self, token: &str, audiences: &[&str]) -> Result<Bearer, String> {
        const INVALID: &str = "invalid bearer token";
        let wanted_of = |own: &[String]| -> Vec<_> {
            own.iter().filter(|own| audiences.contains(&own.as_str())).cloned().collect()
        };
        if let Some(user) = self.listed_user(token)
            && let audiences = wanted_of(&self.settings().audiences)
            && !audiences.is_empty()
        {
            return Ok(Bearer { user, audiences });
        }
        let (claims, user) = self.verified(token).ok_or(INVALID)?;
        let shared = wanted_of(claims.audiences(self));
        let verdict = if shared.is_empty() {
            let (own, wanted) =
                (quote_list(claims.audiences(self).iter().map(String::as_str)), quote_list(audiences.iter().copied()));
            Err(format!("token audiences {own} is invalid for the target audiences {wanted}"))
        } else {
            claims.check(token, self)
        };
        verdict.map(|()| Bearer { user, audiences: shared }).map_err(|why| format!("[{INVALID}, {why}]"))
    }

    fn verified(&self, token: &str) -> Option<Verified> {
        if let Some(known) = self.tokens.verified.lock().get(token) {
            return Some(known.clone());
        }
        let claims = self.verify(token)?;
        let (user, mut verified) = (claims.user(), self.tokens.verified.lock());
        if verified.len() == REMEMBERED {
            verified.clear();
        }
        Some(verified.entry(token.into()).or_insert((claims.into(), user.into())).clone())
    }
}
