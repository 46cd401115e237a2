//! The flags that make a server one replica of a cluster in etcd. They are kube-apiserver's.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use coracle::Builder;

#[derive(Args)]
#[command(next_help_heading = "Replicas")]
pub struct ReplicaFlags {
    /// Keep objects and credentials in the etcd with these members; servers that share one are one cluster
    #[arg(long, value_name = "URL,...", value_delimiter = ',')]
    etcd_servers: Vec<String>,
    /// What the cluster's keys in etcd begin with [default: /coracle]
    #[arg(long, value_name = "PREFIX", requires = "etcd_servers")]
    etcd_prefix: Option<String>,
    /// The authority that signed etcd's certificate [default: this machine's]
    #[arg(long, value_name = "PATH", requires = "etcd_servers")]
    etcd_cafile: Option<PathBuf>,
    /// A client certificate to show etcd
    #[arg(long, value_name = "PATH", requires_all = ["etcd_servers", "etcd_keyfile"])]
    etcd_certfile: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "PATH", requires = "etcd_certfile")]
    etcd_keyfile: Option<PathBuf>,
    /// How often to compact the whole of etcd, such as 5m [default: never]
    #[arg(long, value_name = "DURATION", requires = "etcd_servers", value_parser = super::go_flags::duration)]
    etcd_compaction_interval: Option<Duration>,
}

impl ReplicaFlags {
    pub fn is_replica(&self) -> bool {
        !self.etcd_servers.is_empty()
    }

    pub fn apply(self, mut builder: Builder) -> Builder {
        if self.is_replica() {
            builder = builder.etcd_servers(self.etcd_servers);
        }
        if let Some((certificate, key)) = self.etcd_certfile.zip(self.etcd_keyfile) {
            builder = builder.etcd_client_certificate(certificate, key);
        }
        builder = self.etcd_prefix.into_iter().fold(builder, Builder::etcd_prefix);
        builder = self.etcd_cafile.into_iter().fold(builder, Builder::etcd_ca_file);
        self.etcd_compaction_interval.into_iter().fold(builder, Builder::etcd_compaction_interval)
    }
}
