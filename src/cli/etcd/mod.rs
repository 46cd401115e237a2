//! `coracle etcd`: the store alone, behind etcd's API.

mod flags;

use std::{
    fs,
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::Path,
    process::ExitCode,
};

use coracle_api::transport::{Gate, KeyPair, serve_other};
use coracle_storage::{
    Durability, HistoryLimit, Store,
    etcd::{Server, Settings, VERSION},
};
use http::Uri;
use tokio::{net::TcpListener, task::JoinSet};

use self::flags::Flags;
use super::{Outcome, go_flags, signals};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// etcd keeps all history until a client compacts it. This much holds the ten minutes that kube-apiserver keeps,
/// at 160 writes a second, and bounds the memory of a server that nobody compacts.
const HISTORY: HistoryLimit = HistoryLimit { changes: 100_000, bytes: 256 << 20 };

/// Runs with etcd's own arguments.
pub async fn run(arguments: &[String]) -> Outcome {
    let flags: Flags = go_flags::parse(arguments, &flags::FOREIGN);
    if flags.version {
        writeln!(io::stdout(), "etcd Version: {VERSION}\nCoracle Version: {}", env!("CARGO_PKG_VERSION"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let stop = signals::stop_request()?;
    // Whatever can be refused is refused before a folder is made.
    let settings = flags.settings()?;
    let mut ports = Vec::new();
    for url in flags.listen_client_urls.split(',') {
        ports.push(Port::bind(url, &flags).await?);
    }
    let urls = Vec::from_iter(ports.iter().map(|port| port.url.clone()));
    let store = open_store(&flags)?;

    let client_urls = if settings.client_urls.is_empty() { urls.clone() } else { settings.client_urls.clone() };
    let server = Server::new(store.clone(), Settings { client_urls, ..settings });
    let mut tasks = JoinSet::new();
    tasks.spawn(server.clone().tend());
    for Port { listener, gate, .. } in ports {
        let server = server.clone();
        tasks.spawn(serve_other(listener, gate, move |request| server.clone().handle(request)));
    }
    // The server is of use even if nobody reads this.
    _ = writeln!(io::stdout(), "Coracle's etcd is ready at {}", urls.join(","));
    stop.await;
    store.close().await;
    Ok(ExitCode::SUCCESS)
}

fn open_store(flags: &Flags) -> Result<Store<()>> {
    if flags.in_memory {
        return Ok(Store::in_memory(HISTORY));
    }
    let folder = flags.data_dir.clone().unwrap_or_else(|| format!("{}.etcd", flags.name).into());
    if folder.join("member").exists() {
        return Err(
            format!("{folder:?} holds a real etcd's data, which Coracle cannot read; choose another folder").into()
        );
    }
    let durability = if flags.unsafe_no_fsync { Durability::Unsynced } else { Durability::Synced };
    Ok(Store::open_with(&folder, HISTORY, durability)?)
}

struct Port {
    listener: TcpListener,
    gate: Option<Gate>,
    /// With the port that was picked, if 0 was asked for.
    url: String,
}

impl Port {
    async fn bind(url: &str, flags: &Flags) -> Result<Self> {
        let example = "write it like http://127.0.0.1:2379, with an IP address or localhost";
        let (is_secure, address) = parse_url(url).ok_or_else(|| format!("cannot listen on {url:?}; {example}"))?;
        let gate = is_secure.then(|| gate(flags)).transpose()?;
        let listener = TcpListener::bind(address).await;
        let listener = listener.map_err(|cause| format!("cannot listen on {address}: {cause}; choose another port"))?;
        let url = format!("{}://{}", if is_secure { "https" } else { "http" }, listener.local_addr()?);
        Ok(Self { listener, gate, url })
    }
}

/// Whether a URL asks for TLS, and its address.
fn parse_url(url: &str) -> Option<(bool, SocketAddr)> {
    let url = url.parse::<Uri>().ok().filter(|url| url.path() == "/")?;
    let scheme = url.scheme_str().filter(|scheme| matches!(*scheme, "http" | "https"))?;
    let address: IpAddr = match url.host()? {
        "localhost" => Ipv4Addr::LOCALHOST.into(),
        host => host.trim_matches(['[', ']']).parse().ok()?,
    };
    Some((scheme == "https", (address, url.port_u16()?).into()))
}

fn gate(flags: &Flags) -> Result<Gate> {
    let read = |path: &Path| fs::read_to_string(path).map_err(|cause| format!("cannot read {path:?}: {cause}"));
    let (Some(certificate), Some(key)) = (&flags.cert_file, &flags.key_file) else {
        return Err("an https URL needs --cert-file and --key-file".into());
    };
    let authorities = flags.trusted_ca_file.as_deref().map(read).transpose()?;
    Ok(Gate::new(&KeyPair { certificate: read(certificate)?, key: read(key)? }, authorities.as_deref())?)
}
