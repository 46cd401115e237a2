//! What kube-apiserver's flags set.

use std::{collections::BTreeMap, net::Ipv4Addr, ops::RangeInclusive, sync::Arc};

use ipnet::Ipv4Net;

use crate::{
    User,
    authentication::{SigningKey, VerifyingKey},
};

const ISSUER: &str = "https://kubernetes.default.svc";

/// What kube-apiserver's flags set. The default is a usual cluster.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The range of Service addresses.
    pub service_range: Ipv4Net,
    /// The range of node ports.
    pub node_ports: RangeInclusive<u16>,
    /// What the endpoints of the Service `kubernetes` name, if it has any. Nothing dials it.
    pub advertised_address: Option<Ipv4Addr>,
    /// The port that this Service targets.
    pub advertised_port: u16,
    /// The admission plugins that are turned on or off, by their names on the real server.
    pub admission: BTreeMap<String, bool>,
    /// The built-in versions that are not served, such as `batch/v1`.
    pub unserved: Vec<String>,
    /// How long a Pod tolerates by default a node that is not ready.
    pub not_ready_seconds: i64,
    /// How long a Pod tolerates by default a node that is unreachable.
    pub unreachable_seconds: i64,
    /// Whether RBAC decides. If not, every user may do everything.
    pub rbac: bool,
    /// Whether a request without credentials goes on to authorization.
    pub anonymous: bool,
    /// Bearer tokens, and their users.
    pub static_tokens: Vec<(Token, Arc<User>)>,
    /// Who issues ServiceAccount tokens.
    pub issuer: String,
    /// Other issuers whose tokens are accepted.
    pub former_issuers: Vec<String>,
    /// The audiences that the API server is.
    pub audiences: Vec<String>,
    /// The key that signs ServiceAccount tokens, and those that verify them. Without them the cluster makes its own.
    pub account_keys: Option<(Arc<SigningKey>, Vec<VerifyingKey>)>,
}

impl Settings {
    /// Whether an admission plugin that is on by default is still on.
    pub fn admits_with(&self, plugin: &str) -> bool {
        self.admission.get(plugin) != Some(&false)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            service_range: Ipv4Net::new_assert(Ipv4Addr::new(10, 96, 0, 0), 16),
            node_ports: 30_000..=32_767,
            // An address for documentation.
            advertised_address: Some(Ipv4Addr::new(192, 0, 2, 1)),
            advertised_port: 6443,
            admission: BTreeMap::new(),
            unserved: Vec::new(),
            not_ready_seconds: 300,
            unreachable_seconds: 300,
            rbac: true,
            anonymous: true,
            static_tokens: Vec::new(),
            issuer: ISSUER.into(),
            former_issuers: Vec::new(),
            audiences: vec![ISSUER.into()],
            account_keys: None,
        }
    }
}

/// A bearer token, which is kept out of debugging output.
#[derive(Clone)]
pub struct Token(pub String);

impl std::fmt::Debug for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Token(..)")
    }
}
