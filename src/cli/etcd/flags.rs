//! Every flag of etcd 3.5: honoured, ignored or refused.

use std::{path::PathBuf, time::Duration};

use clap::{Parser, ValueEnum};
use coracle_storage::etcd::{Retention, Settings};

use crate::cli::go_flags::{Foreign, Refused, duration};

const ONE_MEMBER: &str = "Coracle's etcd is always one member";

pub const FOREIGN: Foreign = Foreign {
    ignored: "auth-token auth-token-ttl backend-batch-interval backend-batch-limit backend-bbolt-freelist-type
        bcrypt-cost cors discovery-fallback experimental-bootstrap-defrag-threshold-megabytes
        experimental-compact-hash-check-time experimental-compaction-batch-limit experimental-compaction-sleep-interval
        experimental-corrupt-check-time experimental-distributed-tracing-address
        experimental-distributed-tracing-instance-id experimental-distributed-tracing-sampling-rate
        experimental-distributed-tracing-service-name experimental-downgrade-check-time
        experimental-warning-apply-duration grpc-keepalive-interval grpc-keepalive-min-time grpc-keepalive-timeout
        heartbeat-interval initial-cluster-state initial-cluster-token listen-peer-urls log-level log-outputs
        log-rotation-config-json logger max-concurrent-streams max-snapshots max-wals metrics peer-cert-allowed-cn
        peer-cert-allowed-hostname peer-cert-file peer-client-cert-file peer-client-key-file peer-crl-file peer-key-file
        peer-trusted-ca-file client-cert-file client-key-file raft-read-timeout raft-write-timeout
        self-signed-cert-validity snapshot-count v2-deprecation wal-dir",
    ignored_switches: "enable-grpc-gateway enable-log-rotation enable-pprof experimental-compact-hash-check-enabled
        experimental-enable-distributed-tracing experimental-enable-lease-checkpoint experimental-initial-corrupt-check
        experimental-memory-mlock experimental-peer-skip-client-san-verification
        experimental-stop-grpc-service-on-defrag experimental-txn-mode-write-with-shared-buffer force-new-cluster
        initial-election-tick-advance peer-auto-tls peer-client-cert-auth pre-vote socket-reuse-address
        socket-reuse-port strict-reconfig-check",
    refused: &[
        Refused { names: "discovery discovery-proxy discovery-srv discovery-srv-name", harmless: "", why: ONE_MEMBER },
        Refused {
            names: "proxy proxy-dial-timeout proxy-failure-wait proxy-read-timeout proxy-refresh-interval
                proxy-write-timeout",
            harmless: "off",
            why: "there is no proxy mode",
        },
        Refused { names: "enable-v2", harmless: "false", why: "only the v3 API is served" },
        Refused { names: "experimental-enable-v2v3", harmless: "", why: "only the v3 API is served" },
        Refused { names: "config-file", harmless: "", why: "give its settings as flags" },
        Refused { names: "auto-tls", harmless: "false", why: "give --cert-file and --key-file" },
        Refused {
            names: "client-cert-allowed-hostname client-crl-file",
            harmless: "",
            why: "every certificate that --trusted-ca-file vouches for is let in",
        },
        Refused { names: "host-whitelist", harmless: "*", why: "requests are not told apart by their host" },
        Refused { names: "cipher-suites tls-max-version", harmless: "", why: "TLS 1.2 and 1.3 are always offered" },
        Refused { names: "tls-min-version", harmless: "TLS1.2", why: "TLS 1.2 and 1.3 are always offered" },
        Refused {
            names: "listen-client-http-urls listen-metrics-urls",
            harmless: "",
            why: "/health is served at --listen-client-urls",
        },
        Refused {
            names: "experimental-enable-lease-checkpoint-persist",
            harmless: "false",
            why: "a start gives every lease its whole time again",
        },
    ],
    variable_prefix: Some("ETCD_"),
};

/// The store alone, behind etcd's v3 API.
///
/// It takes etcd's flags, also as ETCD_* variables. Those for tuning, logs and peers are ignored.
/// Others that are not listed here are refused.
#[derive(Parser)]
#[command(name = "coracle etcd")]
pub struct Flags {
    /// Where to serve clients, parted by commas; port 0 picks a free one
    #[arg(long, value_name = "URLS", default_value = "http://localhost:2379")]
    pub listen_client_urls: String,
    /// Where keys and leases are kept between runs [default: NAME.etcd]
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Keep nothing on disk
    #[arg(long, conflicts_with = "data_dir")]
    pub in_memory: bool,
    /// Do not sync writes, so that a power cut can lose them or damage the folder
    #[arg(long)]
    pub unsafe_no_fsync: bool,

    /// The certificate for https URLs
    #[arg(long, value_name = "PATH")]
    pub cert_file: Option<PathBuf>,
    /// Its private key
    #[arg(long, value_name = "PATH")]
    pub key_file: Option<PathBuf>,
    /// Let in, at https URLs, only clients with a certificate from these authorities
    #[arg(long, value_name = "PATH")]
    pub trusted_ca_file: Option<PathBuf>,
    /// Want client certificates, as --trusted-ca-file alone also does
    #[arg(long, requires = "trusted_ca_file")]
    client_cert_auth: bool,

    /// The member's name
    #[arg(long, default_value = "default")]
    pub name: String,
    /// The client URLs in the member list [default: those listened on]
    #[arg(long, value_name = "URLS")]
    advertise_client_urls: Option<String>,
    /// The peer URLs in the member list; nothing listens there
    #[arg(long, value_name = "URLS", default_value = "http://localhost:2380")]
    initial_advertise_peer_urls: String,
    /// The cluster's members, which can only be this one
    #[arg(long, value_name = "NAME=URL")]
    initial_cluster: Option<String>,

    /// The most operations in a transaction
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_txn_ops)]
    max_txn_ops: usize,
    /// The largest request that writes
    #[arg(long, value_name = "BYTES", default_value_t = Settings::default().max_request_bytes)]
    max_request_bytes: usize,
    /// The size of keys, values and history at which the NOSPACE alarm is raised; 0 is 2 GiB
    #[arg(long, value_name = "BYTES", default_value_t = 0)]
    quota_backend_bytes: i64,
    /// The shortest lease is one and a half times this
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 1000)]
    election_timeout: u32,
    /// What --auto-compaction-retention counts
    #[arg(long, value_name = "MODE", default_value = "periodic")]
    auto_compaction_mode: CompactionMode,
    /// The history to keep: a time such as 5m, a number of hours, or a number of revisions
    #[arg(long, value_name = "AMOUNT", default_value = "0")]
    auto_compaction_retention: String,
    /// How often a quiet watch that asked for it is told the revision
    #[arg(long, value_name = "TIME", default_value = "10m", value_parser = duration)]
    experimental_watch_progress_notify_interval: Duration,
    /// Print the release of etcd that is served
    #[arg(long)]
    pub version: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum CompactionMode {
    Periodic,
    Revision,
}

impl Flags {
    pub fn settings(&self) -> Result<Settings, String> {
        let list = |text: &str| Vec::from_iter(text.split(',').filter(|item| !item.is_empty()).map(String::from));
        let members = self.initial_cluster.as_deref().map(list).unwrap_or_default();
        if members.iter().any(|member| member.split('=').next() != Some(&self.name)) {
            return Err(format!("--initial-cluster can only name {:?}: {ONE_MEMBER}", self.name));
        }
        if self.trusted_ca_file.is_some() && !self.listen_client_urls.contains("https://") {
            return Err("client certificates need an https URL in --listen-client-urls".into());
        }
        let defaults = Settings::default();
        Ok(Settings {
            name: self.name.clone(),
            client_urls: self.advertise_client_urls.as_deref().map(list).unwrap_or_default(),
            peer_urls: list(&self.initial_advertise_peer_urls),
            max_txn_ops: self.max_txn_ops,
            max_request_bytes: self.max_request_bytes,
            quota_bytes: match self.quota_backend_bytes {
                0 => defaults.quota_bytes,
                // A negative quota is none.
                bytes => bytes.try_into().unwrap_or(usize::MAX),
            },
            min_lease_seconds: self.election_timeout.saturating_mul(3).div_ceil(2000).max(1).into(),
            progress_interval: match self.experimental_watch_progress_notify_interval {
                Duration::ZERO => defaults.progress_interval,
                interval => interval.max(Duration::from_millis(100)),
            },
            retention: self.retention().map_err(|why| format!("--auto-compaction-retention: {why}"))?,
            ..defaults
        })
    }

    fn retention(&self) -> Result<Option<Retention>, String> {
        let text = &self.auto_compaction_retention;
        let retention = match (self.auto_compaction_mode, text.parse::<u32>()) {
            (CompactionMode::Revision, Ok(count)) => Retention::Revisions(count.into()),
            (CompactionMode::Revision, Err(_)) => return Err(format!("{text:?} is not a number of revisions")),
            (CompactionMode::Periodic, Ok(hours)) => Retention::Period(Duration::from_hours(hours.into())),
            (CompactionMode::Periodic, Err(_)) => Retention::Period(duration(text)?),
        };
        Ok(Some(retention).filter(|it| !matches!(it, Retention::Revisions(0) | Retention::Period(Duration::ZERO))))
    }
}
