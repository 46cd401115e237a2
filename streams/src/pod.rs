//! A Pod as its streams see it: its containers, their runs, and what stands behind their ports.

use std::{net::SocketAddr, sync::Arc};

use coracle_controllers::{
    behavior::{Behavior, Behaviors, Runs},
    nodes::is_simulated,
    placement::Node,
    resources::{NODES, PODS},
};
use coracle_registry::{Record, Registry, ResourceName};
use coracle_schema::{ApiError, Result, Subject, time::Time};
use serde::Deserialize;

/// One state of a Pod, in its cluster.
#[derive(Clone)]
pub struct Pod {
    pub registry: Arc<Registry>,
    pub record: Record,
    view: Arc<View>,
}

#[derive(Deserialize)]
struct View {
    spec: Spec,
    status: Status,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    node_name: String,
    init_containers: Vec<Container>,
    containers: Vec<Container>,
    ephemeral_containers: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    name: String,
    tty: bool,
    ports: Vec<Port>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Port {
    container_port: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    #[serde(rename = "podIP")]
    pod_ip: String,
    init_container_statuses: Vec<ContainerStatus>,
    container_statuses: Vec<ContainerStatus>,
    ephemeral_container_statuses: Vec<ContainerStatus>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerStatus {
    name: String,
    #[serde(rename = "containerID")]
    container_id: String,
    pub state: State,
    pub last_state: State,
}

#[derive(Default, Deserialize)]
pub struct State {
    pub waiting: Option<Waiting>,
    running: Option<Run>,
    pub terminated: Option<Run>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Waiting {
    pub reason: String,
}

/// One run of a container.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Run {
    #[serde(rename = "containerID")]
    pub id: String,
    started_at: Option<Time>,
    finished_at: Option<Time>,
}

impl ContainerStatus {
    /// The run that is going on.
    pub fn running(&self) -> Option<Run> {
        let run = self.state.running.as_ref().filter(|_| self.state.terminated.is_none())?;
        Some(Run { id: self.container_id.clone(), ..run.clone() })
    }
}

/// Reads an object that must exist.
pub async fn load(registry: &Registry, resource: ResourceName, namespace: &str, name: &str) -> Result<Record> {
    registry.load(&registry.request(resource.api_version, resource.plural, namespace, name)?).await
}

impl Pod {
    pub async fn load(registry: &Arc<Registry>, namespace: &str, name: &str) -> Result<Self> {
        Self::of(registry, load(registry, PODS, namespace, name).await?)
    }

    fn of(registry: &Arc<Registry>, record: Record) -> Result<Self> {
        Ok(Self { registry: registry.clone(), view: record.view()?, record })
    }

    pub fn name(&self) -> &str {
        self.record.name()
    }

    pub fn ip(&self) -> &str {
        &self.view.status.pod_ip
    }

    pub fn has_node(&self) -> bool {
        !self.view.spec.node_name.is_empty()
    }

    /// The first port that a main container declares.
    pub fn first_port(&self) -> Option<u16> {
        self.view.spec.containers.iter().flat_map(|container| &container.ports).map(|port| port.container_port).next()
    }

    /// The container that a client means, who need not name the only one.
    pub fn choose_container(&self, asked: &str) -> Result<String> {
        let (pod, spec) = (self.name(), &self.view.spec);
        let names: Vec<_> = self.containers().map(|container| container.name.as_str()).collect();
        match (asked, spec.containers.as_slice()) {
            ("", [only]) => Ok(only.name.clone()),
            ("", _) => Err(ApiError::bad_request(format_args!(
                "a container name must be specified for pod {pod}, choose one of: [{}]",
                names.join(" ")
            ))),
            _ if names.contains(&asked) => Ok(asked.into()),
            _ => Err(ApiError::bad_request(format_args!("container {asked} is not valid for pod {pod}"))),
        }
    }

    pub fn has_terminal(&self, container: &str) -> bool {
        self.containers().any(|it| it.name == container && it.tty)
    }

    fn containers(&self) -> impl Iterator<Item = &Container> {
        let spec = &self.view.spec;
        spec.init_containers.iter().chain(&spec.containers).chain(&spec.ephemeral_containers)
    }

    /// Requires a node whose kubelet would answer.
    pub fn require_kubelet(&self) -> Result<()> {
        let (pod, name) = (self.name(), &self.view.spec.node_name);
        if !self.has_node() {
            return Err(ApiError::bad_request(format_args!("pod {pod} does not have a host assigned")));
        }
        // The real server reports a missing node as a missing Pod of the node's name.
        let missing = || ApiError::not_found(Subject { group: "", kind: PODS.plural, name });
        let node = self.registry.peek_key(&NODES.key("", name)).ok_or_else(missing)?;
        let why = if !is_simulated(&node) {
            "has no kubelet; give it the label coracle.test/node=simulated"
        } else if Node::of(&node)?.condition("Ready") == Some("Unknown") {
            "is unreachable"
        } else {
            return Ok(());
        };
        Err(ApiError::internal(format_args!("error dialing backend: node {name} {why}")))
    }

    pub fn status(&self, container: &str) -> Option<&ContainerStatus> {
        self.statuses().find(|status| status.name == container)
    }

    fn statuses(&self) -> impl Iterator<Item = &ContainerStatus> {
        let status = &self.view.status;
        status
            .container_statuses
            .iter()
            .chain(&status.init_container_statuses)
            .chain(&status.ephemeral_container_statuses)
    }

    pub fn behavior(&self, container: &str) -> Behavior {
        Behaviors::lookup(&self.registry, &self.record, container).unwrap_or_default()
    }

    /// The loopback address that a container which runs now is scripted to serve a port at, or why there is none.
    pub fn address_behind(&self, port: u16) -> Result<SocketAddr, String> {
        let latest = self.registry.peek_key(&self.record.key()).and_then(|record| self.successor(record));
        let address = latest.and_then(|pod| {
            let mut running = pod.statuses().filter(|status| status.running().is_some());
            running.find_map(|status| pod.behavior(&status.name).address_behind(port))
        });
        address.ok_or_else(|| {
            format!(
                "connection refused: no running container has an address behind port {port}; name one in a \
                 PodBehavior, as in `ports: [{{containerPort: {port}, address: \"127.0.0.1:8080\"}}]`"
            )
        })
    }

    /// When a run started and ended, as exactly as that is known.
    pub fn times(&self, run: &Run) -> (Time, Option<Time>) {
        let (start, end) = self.registry.transient::<Runs>().times(self.record.uid(), &run.id);
        (start.or(run.started_at).unwrap_or_default(), end.or(run.finished_at))
    }

    /// Waits for the end of a run, and gives its time.
    pub async fn end_of(self, run: Run) -> Time {
        self.wait_while(|pod| pod.statuses().filter_map(ContainerStatus::running).any(|it| it.id == run.id)).await;
        self.times(&run).1.unwrap_or_else(|| self.registry.clock().now())
    }

    /// Waits until the Pod is deleted, or its cluster closed.
    pub async fn gone(&self) {
        self.wait_while(|_| true).await;
    }

    async fn wait_while(&self, holds: impl Fn(&Self) -> bool) -> Option<()> {
        let mut feed = self.registry.feed_of_one(&self.record.key()).ok()?;
        while holds(&self.successor(feed.take().ok()?.last()?.after()?.clone())?) {
            feed.changed().await.ok()?;
        }
        Some(())
    }

    /// A later state, unless it is of another Pod with the same name.
    fn successor(&self, record: Record) -> Option<Self> {
        Self::of(&self.registry, record).ok().filter(|later| later.record.uid() == self.record.uid())
    }
}
