//! `coracle serve`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;
use coracle::{Access, Builder, Cluster, Controllers, ServiceMapping};

use super::{Outcome, replica::ReplicaFlags, signals};

const DEFAULT_FOLDER: &str = ".coracle";

#[derive(Args)]
pub struct Serve {
    /// The TLS port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 6443)]
    port: u16,
    /// Where objects and credentials are kept between runs [default: .coracle]
    #[arg(long, value_name = "DIR", conflicts_with = "etcd_servers")]
    data_dir: Option<PathBuf>,
    /// Keep nothing on disk
    #[arg(long, conflicts_with_all = ["data_dir", "etcd_servers"])]
    in_memory: bool,
    /// Where to write the kubeconfig; ca.crt, admin.crt, admin.key and curlrc go beside it [default: .coracle/kubeconfig]
    #[arg(long, value_name = "PATH")]
    kubeconfig: Option<PathBuf>,
    /// The controllers to run; with none it is a bare API server
    #[arg(long, value_name = "all|none|NAME,...", default_value = "all")]
    controllers: Controllers,
    /// How many simulated nodes to register, each with room for 1,000 Pods [default: 3]
    #[arg(long, value_name = "N")]
    nodes: Option<u32>,
    /// Do not serve the Agones kinds
    #[arg(long)]
    no_agones: bool,
    /// A manifest, or a folder of them, to apply before the server is ready; may be repeated
    #[arg(long, value_name = "FILE_OR_DIR")]
    apply: Vec<PathBuf>,
    /// Where on this machine a Service is served, for the webhooks that name it; may be repeated
    #[arg(long, value_name = "NAMESPACE/NAME=127.0.0.1:PORT")]
    map_service: Vec<ServiceMapping>,
    /// Also serve plain HTTP without credentials, on this port of 127.0.0.1
    #[arg(long, value_name = "PORT")]
    insecure_port: Option<u16>,
    /// Also serve etcd's API to the holder of admin.crt, on this port of 127.0.0.1; /registry/ is read-only
    #[arg(long, value_name = "PORT")]
    etcd_port: Option<u16>,
    /// Make generated names and uids the same in every run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print a line for each request to standard error
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    replica: ReplicaFlags,
}

impl Serve {
    pub async fn run(mut self) -> Outcome {
        let stop = signals::stop_request()?;
        self.kubeconfig.get_or_insert_with(|| Path::new(DEFAULT_FOLDER).join("kubeconfig"));
        if !self.in_memory && !self.replica.is_replica() {
            self.data_dir.get_or_insert_with(|| DEFAULT_FOLDER.into());
        }
        if [&self.kubeconfig, &self.data_dir].into_iter().flatten().any(|path| path.starts_with(DEFAULT_FOLDER)) {
            make_default_folder().map_err(|cause| coracle::Error::File { path: DEFAULT_FOLDER.into(), cause })?;
        }
        let cluster = self.builder().start().await?;
        // The server is of use even if nobody reads this.
        _ = io::stdout().write_all(greeting(cluster.listen().await?).as_bytes());
        stop.await;
        cluster.close().await;
        Ok(ExitCode::SUCCESS)
    }

    /// Starts the cluster in memory, with its kubeconfig in this folder, unless the flags say otherwise.
    pub async fn start_throwaway(mut self, folder: &Path) -> Result<Cluster, coracle::Error> {
        self.kubeconfig.get_or_insert_with(|| folder.join("kubeconfig"));
        self.builder().start().await
    }

    fn builder(self) -> Builder {
        let mut builder = Cluster::builder().port(self.port);
        builder = self.kubeconfig.into_iter().fold(builder, Builder::kubeconfig);
        builder = builder.controllers(self.controllers).agones(!self.no_agones);
        builder = self.nodes.into_iter().fold(builder, Builder::nodes);
        builder = self.apply.into_iter().fold(builder, Builder::apply);
        builder = self.map_service.into_iter().fold(builder, Builder::map_service);
        builder = self.seed.into_iter().fold(builder, Builder::seed);
        if self.verbose {
            builder = builder.on_request(|request| _ = io::stderr().write_all(format!("{request}\n").as_bytes()));
        }
        builder = self.insecure_port.into_iter().fold(builder, Builder::insecure_port);
        builder = self.etcd_port.into_iter().fold(builder, Builder::etcd_port);
        builder = self.replica.apply(builder);
        self.data_dir.into_iter().fold(builder, Builder::data_dir)
    }
}

/// The folder holds secrets and lies in the user's project, so it keeps itself out of git.
fn make_default_folder() -> io::Result<()> {
    let ignore = Path::new(DEFAULT_FOLDER).join(".gitignore");
    fs::create_dir_all(DEFAULT_FOLDER)?;
    if ignore.exists() { Ok(()) } else { fs::write(ignore, "*\n") }
}

fn greeting(access: &Access) -> String {
    let quoted = |path: &Path| shell_words::quote(&path.to_string_lossy()).into_owned();
    let (url, kubeconfig, curlrc) = (access.url(), quoted(access.kubeconfig()), quoted(&access.curlrc()));
    let insecure = access.insecure_url().map(|url| format!(", and without credentials at {url}")).unwrap_or_default();
    let etcdctl = access.etcd_url().map(|url| {
        let [ca, cert, key] =
            ["ca.crt", "admin.crt", "admin.key"].map(|it| quoted(&access.kubeconfig().with_file_name(it)));
        format!(
            "etcdctl --endpoints {url} --cacert {ca} --cert {cert} --key {key} get /registry --prefix --keys-only\n"
        )
    });
    format!(
        "Coracle is ready at {url}{insecure}\n\
         kubectl --kubeconfig {kubeconfig} get pods\n\
         curl -K {curlrc} {url}/api/v1/namespaces/default/pods\n"
    ) + &etcdctl.unwrap_or_default()
}
