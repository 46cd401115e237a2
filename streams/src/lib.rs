//! The subresources through which a client reaches into a Pod: log, exec, attach, portforward and the proxies.
//!
//! What they give comes from PodBehaviors. No program is run, and nothing is dialled but a loopback address that
//! a PodBehavior names.

mod command;
mod forward;
mod log;
mod pod;
mod proxy;
mod wire;

use std::sync::Arc;

use async_trait::async_trait;
use command::Program;
pub use command::{Exec, ExecHandler};
use coracle_controllers::resources::{NODES, PODS, SERVICES};
use coracle_registry::{Connect, Connection, StorageMap, Subresource, Verb};
use coracle_schema::{
    Kind, Result,
    catalogue::{core_v1::POD, unlisted::*},
    model::Struct,
};
use proxy::target;

/// Adds the subresources to a storage map. The handler answers the commands that no PodBehavior does.
pub fn serve(map: &mut StorageMap, handler: Option<ExecHandler>) {
    for (resource, name, kind, stream) in [
        (PODS, "attach", "PodAttachOptions", Stream::Command(Program::Attach)),
        (PODS, "exec", "PodExecOptions", Stream::Command(Program::Exec(handler))),
        (PODS, "log", "Pod", Stream::Log),
        (PODS, "portforward", "PodPortForwardOptions", Stream::PortForward),
        (PODS, "proxy", "PodProxyOptions", Stream::Proxy),
        (SERVICES, "proxy", "ServiceProxyOptions", Stream::Proxy),
        (NODES, "proxy", "NodeProxyOptions", Stream::Proxy),
    ] {
        let kind = Kind::built_in("v1", kind, if matches!(stream, Stream::Log) { &POD } else { stream.schema() });
        map.insert_subresource(resource, name, Subresource::Connect(kind, Arc::new(stream)));
    }
}

enum Stream {
    Log,
    Command(Program),
    PortForward,
    Proxy,
}

impl Stream {
    fn schema(&self) -> &'static Struct {
        match self {
            Self::Log => &POD_LOG_OPTIONS,
            Self::Command(Program::Attach) => &POD_ATTACH_OPTIONS,
            Self::Command(Program::Exec(_)) => &POD_EXEC_OPTIONS,
            Self::PortForward => &POD_PORT_FORWARD_OPTIONS,
            Self::Proxy => &PROXY_OPTIONS,
        }
    }
}

#[async_trait]
impl Connect for Stream {
    fn verbs(&self) -> &'static [Verb] {
        match self {
            Self::Log => &[Verb::Get],
            Self::Command(_) | Self::PortForward => &[Verb::Create, Verb::Get],
            Self::Proxy => &[Verb::Create, Verb::Delete, Verb::Get, Verb::Patch, Verb::Update],
        }
    }

    fn takes_path(&self) -> bool {
        matches!(self, Self::Proxy)
    }

    fn options(&self) -> Option<&'static Struct> {
        Some(self.schema())
    }

    async fn connect(&self, connection: Connection) -> Result<wire::Response> {
        match self {
            Self::Log => log::serve(connection).await,
            Self::Command(program) => command::serve(connection, program.clone()).await,
            Self::PortForward => forward::serve(connection).await,
            Self::Proxy => {
                let Connection { registry, request, path, http, .. } = connection;
                let target = match request.endpoint.plural() {
                    "pods" => target::of_pod(&registry, &request).await,
                    "services" => target::of_service(&registry, &request).await,
                    _ => target::of_node(&registry, &request).await,
                };
                proxy::serve(target?, &path, http).await
            }
        }
    }
}
