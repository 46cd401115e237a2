//! Every flag of kube-apiserver 1.34: honoured, accepted because it changes no answer, or refused by name.

use std::{net::IpAddr, path::PathBuf};

use clap::{ArgAction, Parser};
use coracle_schema::catalogue::VERSION;
use ipnet::IpNet;

use crate::cli::{
    go_flags::{Foreign, Refused},
    replica::ReplicaFlags,
};

/// Stands in for kube-apiserver. Flags that only tune the real one are accepted too.
///
/// It runs no controller, unless CORACLE_CONTROLLERS is `all` or has names with commas between them.
#[derive(Parser)]
#[command(name = "Kubernetes", bin_name = "coracle kube-apiserver", version = VERSION.git_version)]
pub struct Flags {
    /// A loopback address; 0.0.0.0 stands for 127.0.0.1
    #[arg(long, value_name = "IP", default_value = "0.0.0.0")]
    pub bind_address: IpAddr,
    /// The TLS port
    #[arg(long, value_name = "PORT", default_value_t = 6443, value_parser = clap::value_parser!(u16).range(1..))]
    pub secure_port: u16,
    /// Where apiserver.crt and apiserver.key are, or are made
    #[arg(long, value_name = "DIR", required_unless_present = "tls_cert_file")]
    pub cert_dir: Option<PathBuf>,
    /// The serving certificate, in place of that in the folder
    #[arg(long, value_name = "PATH", requires = "tls_private_key_file")]
    pub tls_cert_file: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "PATH", requires = "tls_cert_file")]
    pub tls_private_key_file: Option<PathBuf>,

    /// The authorities of client certificates
    #[arg(long, value_name = "PATH")]
    pub client_ca_file: Option<PathBuf>,
    /// Lines of TOKEN,USER,UID,"GROUP,..."
    #[arg(long, value_name = "PATH")]
    pub token_auth_file: Option<PathBuf>,
    /// Whether a request without credentials goes on to authorization
    #[arg(long, value_name = "BOOL", default_value_t = true, num_args = 0..=1, action = ArgAction::Set)]
    pub anonymous_auth: bool,
    /// Who issues ServiceAccount tokens; if it is repeated, the others' tokens are accepted too
    #[arg(long, value_name = "URL", required = true)]
    pub service_account_issuer: Vec<String>,
    /// The key that signs them
    #[arg(long, value_name = "PATH")]
    pub service_account_signing_key_file: PathBuf,
    /// The keys or certificates that verify them; may be repeated
    #[arg(long, value_name = "PATH", required = true)]
    pub service_account_key_file: Vec<PathBuf>,
    /// The audiences that the server is [default: the issuers]
    #[arg(long, value_name = "AUDIENCE,...", value_delimiter = ',')]
    pub api_audiences: Vec<String>,
    /// RBAC or AlwaysAllow
    #[arg(long, value_name = "MODE", value_delimiter = ',', default_value = "AlwaysAllow")]
    pub authorization_mode: Vec<String>,

    /// Plugins that are on by default
    #[arg(long, value_name = "PLUGIN,...", value_delimiter = ',')]
    pub enable_admission_plugins: Vec<String>,
    /// Plugins to turn off
    #[arg(long, value_name = "PLUGIN,...", value_delimiter = ',')]
    pub disable_admission_plugins: Vec<String>,
    /// How long a Pod tolerates by default a node that is not ready
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub default_not_ready_toleration_seconds: i64,
    /// How long a Pod tolerates by default a node that is unreachable
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub default_unreachable_toleration_seconds: i64,
    /// Must be given, since Coracle always allows privileged containers
    #[arg(long)]
    pub allow_privileged: bool,
    /// Turns built-in versions off
    #[arg(long, value_name = "GROUP/VERSION=BOOL,...", value_delimiter = ',')]
    pub runtime_config: Vec<String>,
    /// Gates at their defaults
    #[arg(long, value_name = "GATE=BOOL,...", value_delimiter = ',')]
    pub feature_gates: Vec<String>,

    /// One IPv4 range
    #[arg(long, value_name = "CIDR", value_delimiter = ',', default_value = "10.0.0.0/24", action = ArgAction::Set)]
    pub service_cluster_ip_range: Vec<IpNet>,
    /// The range of node ports
    #[arg(long, value_name = "FIRST-LAST", default_value = "30000-32767")]
    pub service_node_port_range: String,
    /// What the endpoints of the Service `kubernetes` name [default: 192.0.2.1]
    #[arg(long, value_name = "IP")]
    pub advertise_address: Option<IpAddr>,
    /// With none, that Service has no endpoints
    #[arg(long, value_name = "TYPE", default_value = "lease", value_parser = ["lease", "master-count", "none"])]
    pub endpoint_reconciler_type: String,

    #[command(flatten)]
    pub etcd: ReplicaFlags,
}

/// Some of the ignored flags only tune what a refused one would turn on.
pub const FOREIGN: Foreign = Foreign {
    ignored: "
        http2-max-streams-per-connection goaway-chance tls-cipher-suites max-connection-bytes-per-sec
        max-requests-inflight max-mutating-requests-inflight request-timeout min-request-timeout livez-grace-period
        shutdown-delay-duration shutdown-watch-termination-grace-period

        storage-backend storage-media-type storage-initialization-timeout watch-cache-sizes delete-collection-workers
        etcd-count-metric-poll-period etcd-db-metric-poll-interval etcd-healthcheck-timeout etcd-readycheck-timeout
        lease-reuse-duration-seconds coordinated-leadership-lease-duration coordinated-leadership-renew-deadline
        coordinated-leadership-retry-period

        kubelet-certificate-authority kubelet-client-certificate kubelet-client-key kubelet-preferred-address-types
        kubelet-timeout peer-advertise-ip peer-advertise-port peer-ca-file

        oidc-ca-file oidc-client-id oidc-groups-claim oidc-groups-prefix oidc-required-claim oidc-signing-algs
        oidc-username-claim oidc-username-prefix authentication-token-webhook-cache-ttl
        authentication-token-webhook-version authorization-webhook-cache-authorized-ttl
        authorization-webhook-cache-unauthorized-ttl authorization-webhook-version requestheader-allowed-names
        requestheader-extra-headers-prefix requestheader-group-headers requestheader-uid-headers
        requestheader-username-headers

        audit-policy-file audit-log-format audit-log-mode audit-log-version audit-log-maxage audit-log-maxbackup
        audit-log-maxsize audit-log-batch-buffer-size audit-log-batch-max-size audit-log-batch-max-wait
        audit-log-batch-throttle-burst audit-log-batch-throttle-qps audit-log-truncate-max-batch-size
        audit-log-truncate-max-event-size audit-webhook-initial-backoff audit-webhook-mode audit-webhook-version
        audit-webhook-batch-buffer-size audit-webhook-batch-max-size audit-webhook-batch-max-wait
        audit-webhook-batch-throttle-burst audit-webhook-batch-throttle-qps audit-webhook-truncate-max-batch-size
        audit-webhook-truncate-max-event-size

        v vmodule logging-format log-flush-frequency log-json-info-buffer-size log-text-info-buffer-size
        debug-socket-path allow-metric-labels allow-metric-labels-manifest disabled-metrics
        show-hidden-metrics-for-version",
    ignored_switches: "
        permit-address-sharing permit-port-sharing enable-priority-and-fairness shutdown-send-retry-after watch-cache
        encryption-provider-config-automatic-reload emulation-forward-compatible
        runtime-config-emulation-forward-compatible enable-aggregator-routing aggregator-reject-forwarding-redirect
        audit-log-compress audit-log-batch-throttle-enable audit-log-truncate-enabled
        audit-webhook-batch-throttle-enable audit-webhook-truncate-enabled log-json-split-stream log-text-split-stream
        profiling contention-profiling",
    refused: &[
        refused("emulated-version", "1.34", "Coracle answers only as 1.34"),
        refused("tls-min-version", "VersionTLS12", "Coracle speaks TLS 1.2 and 1.3"),
        refused("tls-sni-cert-key", "", "Coracle has one serving certificate"),
        refused("disable-http2-serving", "false", "Coracle always offers HTTP/2"),
        refused("cors-allowed-origins strict-transport-security-directives", "", "Coracle sends no such headers"),
        refused("enable-logs-handler", "false", "Coracle serves no files of this machine"),
        refused("etcd-servers-overrides", "", "Coracle keeps every resource in one etcd"),
        refused("encryption-provider-config", "", "Coracle does not encrypt what it stores"),
        refused("enable-garbage-collector", "true", "Coracle always honours a delete's propagation policy"),
        refused("event-ttl", "1h0m0s", "Events last an hour, if the controller event-expiry runs"),
        refused("kubernetes-service-node-port", "0", "the Service `kubernetes` has no node port"),
        refused("admission-control", "", "use --disable-admission-plugins"),
        refused("admission-control-config-file", "", "Coracle's admission plugins have no settings"),
        refused("service-account-lookup", "true", "a token always ends with its account"),
        refused("service-account-extend-token-expiration", "true", "a token always lasts as long as was asked"),
        refused("service-account-max-token-expiration", "0s", "a token always lasts as long as was asked"),
        refused("service-account-signing-endpoint", "", "use --service-account-signing-key-file"),
        refused("service-account-jwks-uri external-hostname", "", "Coracle names the host that it was asked at"),
        refused("enable-bootstrap-token-auth", "false", AUTHENTICATORS),
        refused("authentication-config authentication-token-webhook-config-file oidc-issuer-url", "", AUTHENTICATORS),
        refused("requestheader-client-ca-file proxy-client-cert-file proxy-client-key-file", "", AUTHENTICATORS),
        refused("authorization-config authorization-policy-file authorization-webhook-config-file", "", AUTHORIZERS),
        refused("audit-log-path audit-webhook-config-file", "", "there is no audit log; list `loggedrequests`"),
        refused("egress-selector-config-file", "", "Coracle calls webhooks directly"),
        refused("tracing-config-file", "", "Coracle sends no traces"),
    ],
    variable_prefix: None,
};

const AUTHENTICATORS: &str = "Coracle knows users by client certificates, ServiceAccount tokens and --token-auth-file";
pub const AUTHORIZERS: &str = "Coracle authorizes with either RBAC or AlwaysAllow";

/// Flags, the one value with which they are accepted, and why.
const fn refused(names: &'static str, harmless: &'static str, why: &'static str) -> Refused {
    Refused { names, harmless, why }
}
