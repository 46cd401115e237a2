//! `coracle kube-apiserver`: Coracle on an etcd, behind the real server's flags.

mod features;
mod flags;
mod secrets;
mod settings;

use std::{
    env,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    process::ExitCode,
};

use coracle::{Cluster, Controllers};
use flags::{FOREIGN, Flags};
use tokio::net::TcpListener;

use super::{Outcome, go_flags, signals};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub async fn run(arguments: &[String]) -> Outcome {
    let flags: Flags = go_flags::parse(arguments, &FOREIGN);
    if !flags.etcd.is_replica() {
        return Err("--etcd-servers is needed; `coracle etcd` runs an etcd".into());
    }
    let (settings, identity) = (settings::of(&flags)?, secrets::tls_identity(&flags)?);
    // A launcher's probe now waits in the queue for its answer, and not for the launcher's next poll.
    let address = SocketAddr::new(loopback(flags.bind_address)?, flags.secure_port);
    let listener = TcpListener::bind(address).await.map_err(|error| format!("cannot listen on {address}: {error}"))?;

    let controllers = match env::var("CORACLE_CONTROLLERS") {
        Ok(names) if !names.is_empty() => names.parse()?,
        _ => Controllers::None,
    };
    // A suite brings the Agones kinds itself, as it would to the real server, unless it asks for their controller.
    let agones = controllers.includes(coracle_agones::names::CONTROLLER);
    let builder = Cluster::builder().settings(settings).controllers(controllers).agones(agones);
    let cluster = flags.etcd.apply(builder).without_election().start().await?;

    let stop = signals::stop_request()?;
    tokio::select! {
        () = cluster.serve(listener, &identity)? => {}
        () = stop => {}
    }
    // Every acknowledged write is in etcd, so there is nothing to wait for.
    Ok(ExitCode::SUCCESS)
}

/// The real server listens everywhere by default, but its launchers only ever dial loopback.
fn loopback(asked: IpAddr) -> Result<IpAddr> {
    match asked {
        _ if asked.is_loopback() => Ok(asked),
        _ if asked.is_unspecified() => Ok(Ipv4Addr::LOCALHOST.into()),
        _ => Err(unsupported("bind-address", asked, "Coracle listens only on loopback")),
    }
}

fn unsupported(flag: &str, value: impl std::fmt::Display, why: &str) -> Box<dyn std::error::Error> {
    format!("--{flag}={} is not supported: {why}", value.to_string().escape_debug()).into()
}
