//! Starts etcd and kube-apiserver on loopback.

use std::fs;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, Daemon, Endpoint, free_ports};
use serde_json::Value;
use tempfile::TempDir;

use super::Programs;
use crate::process::output;

/// How a control plane is set up. The default is what envtest runs.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Options {
    /// Make etcd sync each write to disk
    #[arg(long)]
    pub fsync: bool,
    /// Also run kube-controller-manager and kube-scheduler, and ServiceAccount admission
    #[arg(long)]
    pub controllers: bool,
}

/// A running control plane. Dropping it kills its processes and removes its data.
pub struct ControlPlane {
    /// Its URL, certificate authority and administrator's token.
    pub endpoint: Endpoint,
    /// A kubeconfig for the administrator.
    pub kubeconfig: PathBuf,
    /// From starting etcd to the first 200 from `/readyz`.
    pub ready_after: Duration,
    etcd_port: u16,
    etcd_flags: String,
    apiserver_flags: String,
    // Declared before the folder, so that they stop before it goes.
    daemons: Vec<Daemon>,
    folder: TempDir,
}

impl ControlPlane {
    /// Starts an empty control plane and waits until it is ready.
    pub fn start(programs: &Programs, options: Options) -> Result<Self> {
        let mut plane = Self::with_credentials(options)?;
        let client = Client::new(&plane.endpoint)?;
        let began = Instant::now();
        plane.restart(programs)?;
        plane.ready_after = began.elapsed();
        // It makes this only once it is ready, and until then gives the address to whoever asks.
        plane.wait_until(|| client.get("/api/v1/namespaces/default/services/kubernetes"))?;
        if options.controllers {
            let common = "--kubeconfig=kubeconfig --secure-port=0 --leader-elect=false \
                          --kube-api-qps=5000 --kube-api-burst=5000";
            plane.spawn(programs, "kube-scheduler", common)?;
            // No node of ours sends heartbeats.
            let flags = format!(
                "{common} --node-monitor-grace-period=1h --root-ca-file=cert.pem --service-account-private-key-file=key.pem \
                 --cluster-signing-cert-file=cert.pem --cluster-signing-key-file=key.pem"
            );
            plane
                .spawn(programs, "kube-controller-manager", &flags)?
                .wait_until(|| client.get("/api/v1/namespaces/default/serviceaccounts/default"))?;
        }
        Ok(plane)
    }

    /// Kills what runs, and starts etcd and kube-apiserver on the data so far.
    pub fn restart(&mut self, programs: &Programs) -> Result<()> {
        self.daemons.clear();
        let etcd = ("127.0.0.1", self.etcd_port);
        self.spawn(programs, "etcd", &self.etcd_flags.clone())?.wait_until(|| Ok(TcpStream::connect(etcd)?))?;
        self.start_apiserver(programs)
    }

    /// The ids of its processes.
    pub fn pids(&self) -> Vec<u32> {
        self.daemons.iter().map(Daemon::pid).collect()
    }

    /// Probes until something that the control plane does in the background has happened.
    pub fn wait_until<T>(&mut self, probe: impl FnMut() -> Result<T>) -> Result<T> {
        self.daemons.first_mut().context("nothing is running")?.wait_until(probe)
    }

    /// Compacts etcd, and restarts kube-apiserver, whose cache has a history of its own.
    pub fn compact(&mut self, programs: &Programs) -> Result<()> {
        ensure!(self.daemons.len() == 2, "a control plane with controllers cannot be compacted");
        self.daemons.remove(0);
        let etcd = format!("--endpoints=127.0.0.1:{}", self.etcd_port);
        let etcdctl = |arguments: &[&str]| output(Command::new(programs.path("etcdctl")).arg(&etcd).args(arguments));
        let answer: Value = serde_json::from_str(&etcdctl(&["get", "any-key", "--write-out=json"])?)?;
        etcdctl(&["compact", &answer["header"]["revision"].to_string()])?;
        self.start_apiserver(programs)
    }

    fn start_apiserver(&mut self, programs: &Programs) -> Result<()> {
        let client = Client::new(&self.endpoint)?;
        self.spawn(programs, "kube-apiserver", &self.apiserver_flags.clone())?.wait_until(|| client.get("/readyz"))?;
        Ok(())
    }

    /// One self-signed key serves TLS and signs ServiceAccount tokens and certificates.
    fn with_credentials(options: Options) -> Result<Self> {
        let [port, etcd_port, peer_port] = free_ports()?;
        let folder = tempfile::Builder::new().prefix("coracle-reference-").tempdir()?;
        let path = |name| folder.path().join(name);
        let pair = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned(), "localhost".to_owned()])?;
        let endpoint = Endpoint {
            url: format!("https://127.0.0.1:{port}"),
            ca_pem: pair.cert.pem(),
            token: uuid::Uuid::new_v4().simple().to_string(),
        };
        fs::write(path("cert.pem"), &endpoint.ca_pem)?;
        fs::write(path("key.pem"), pair.signing_key.serialize_pem())?;
        fs::write(path("tokens.csv"), format!("{},admin,admin,system:masters\n", endpoint.token))?;
        fs::write(path("kubeconfig"), endpoint.kubeconfig("default"))?;
        Ok(Self {
            endpoint,
            kubeconfig: path("kubeconfig"),
            ready_after: Duration::ZERO,
            etcd_port,
            etcd_flags: etcd_flags(etcd_port, peer_port, options),
            apiserver_flags: apiserver_flags(port, etcd_port, options),
            daemons: Vec::new(),
            folder,
        })
    }

    fn spawn(&mut self, programs: &Programs, program: &str, flags: &str) -> Result<&mut Daemon> {
        let mut command = programs.command(program);
        command.current_dir(&self.folder).args(flags.split_whitespace());
        let daemon = Daemon::start(&mut command, &self.folder.path().join(format!("{program}.log")))?;
        // Newest first, which is the order to stop them in.
        Ok(self.daemons.insert_mut(0, daemon))
    }
}

/// The short election keeps a lone member from idling for a second before it leads.
fn etcd_flags(port: u16, peer_port: u16, options: Options) -> String {
    let (clients, peers) = (format!("http://127.0.0.1:{port}"), format!("http://127.0.0.1:{peer_port}"));
    format!(
        "--data-dir=etcd --listen-client-urls={clients} --advertise-client-urls={clients} \
         --listen-peer-urls={peers} --initial-advertise-peer-urls={peers} --initial-cluster=default={peers} \
         --heartbeat-interval=10 --election-timeout=50 --unsafe-no-fsync={}",
        !options.fsync
    )
}

fn apiserver_flags(port: u16, etcd_port: u16, options: Options) -> String {
    let admission = if options.controllers { "" } else { "--disable-admission-plugins=ServiceAccount" };
    format!(
        "--etcd-servers=http://127.0.0.1:{etcd_port} --bind-address=127.0.0.1 --secure-port={port} \
         --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --service-cluster-ip-range=10.96.0.0/16 \
         --tls-cert-file=cert.pem --tls-private-key-file=key.pem --token-auth-file=tokens.csv \
         --authorization-mode=RBAC --allow-privileged=true --service-account-issuer=https://kubernetes.default.svc \
         --service-account-key-file=cert.pem --service-account-signing-key-file=key.pem {admission}"
    )
}
