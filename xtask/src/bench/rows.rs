//! What the benchmark measures. A new row is one entry in [`ROWS`].

use anyhow::Result;
use coracle_harness::Endpoint;

use super::etcd::Call;
use super::fleet::Goal;
use super::pods;
use super::servers::Setup;
use super::wrk::Load;

/// How many Pods a seeded server holds.
pub const PODS: usize = 2000;

pub const COLLECTION: &str = "/api/v1/namespaces/default/pods";
/// A Pod of 1 kB, with the placeholders that [`Load`] describes.
pub const POD: &str = include_str!("pod.json");
pub const WIDGETS: &str = "/apis/example.com/v1/namespaces/default/widgets";
pub const WIDGET: &str = r#"{"apiVersion":"example.com/v1","kind":"Widget","metadata":{"name":"w-<unique>"},
    "spec":{"owner":"team-<shard>","tags":["small","round"]}}"#;

/// One line of the table.
pub struct Row {
    /// What picks it on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub work: Work,
}

/// What is measured.
pub enum Work {
    /// Time from starting the first process to a 200 from `/readyz`.
    Start,
    /// Time for the steps of envtest's Start and Stop.
    Envtest,
    /// Time until a cluster in the process answers, made in the way that is named. The real server only starts.
    InProcess(&'static str),
    /// Resident memory of 1,000 clusters in one process, or of two real servers.
    ManyClusters,
    /// Resident memory of all the server's processes, with nothing stored.
    IdleMemory,
    /// What each of 10,000 Pods adds to that.
    PodMemory,
    /// CPU time of all the server's processes for each event sent, while 100 clients watch Pods being created.
    WatchEvent,
    /// The rate of a load on one server, in memory, that holds [`PODS`] Pods.
    Seeded(Load),
    /// The rate of a load that fills a server, which is therefore new each time.
    Fresh(Setup, Load),
    /// The rate at which a Fleet of this size reaches a state. The real server, without Agones, only creates Pods.
    Fleet(u32, Goal),
    /// Time from deleting a namespace with this many objects until it is gone.
    EmptyNamespace(usize),
    /// Time from creating a Deployment with this many replicas until all its Pods are bound.
    Deploy(usize),
    /// The rate of a load on a new server that serves the Widget.
    Custom(Load),
    /// Time until 100 large CustomResourceDefinitions are served.
    Definitions,
    /// The rate of a call on the store alone.
    Etcd(Call),
}

pub const CREATE: Load = Load { method: "POST", path: COLLECTION, body: POD, ..Load::GET };
pub const GET: Load = Load { path: "/api/v1/namespaces/default/pods/web-<pod>", ..Load::GET };
pub const SELECT: Load =
    Load { path: "/api/v1/namespaces/default/pods?labelSelector=shard%3D<shard>", items: Some(20), ..Load::GET };
pub const PATCH: Load = Load {
    method: "PATCH",
    path: "/api/v1/namespaces/default/pods/web-<pod>",
    content_type: "application/strategic-merge-patch+json",
    body: r#"{"spec":{"containers":[{"name":"web","image":"example.com/shop/web:<unique>"}]}}"#,
    ..Load::GET
};

pub const ROWS: &[Row] = &[
    Row { name: "start", title: "Start to ready, in memory", work: Work::Start },
    Row { name: "start-first", title: "Start in the process, the first time", work: Work::InProcess("first") },
    Row { name: "start-in-process", title: "Start in the process, again", work: Work::InProcess("start") },
    Row { name: "fork", title: "Fork 100 CRDs and 10,000 objects (beside a start)", work: Work::InProcess("fork") },
    Row { name: "clusters", title: "Memory of 1,000 clusters (beside two real ones)", work: Work::ManyClusters },
    Row { name: "envtest", title: "envtest's Start and Stop", work: Work::Envtest },
    Row { name: "memory", title: "Idle memory", work: Work::IdleMemory },
    Row { name: "get", title: "Get", work: Work::Seeded(GET) },
    Row {
        name: "list",
        title: "List 2,000 Pods",
        work: Work::Seeded(Load { path: COLLECTION, items: Some(PODS), stretch: 5, ..Load::GET }),
    },
    Row { name: "select", title: "Select 20 of them by label", work: Work::Seeded(SELECT) },
    Row { name: "create", title: "Create, in memory (etcd without fsync)", work: Work::Fresh(Setup::Bare, CREATE) },
    Row { name: "create-durable", title: "Create, durable on both sides", work: Work::Fresh(Setup::Durable, CREATE) },
    Row { name: "create-etcd", title: "Create, both on a real etcd", work: Work::Fresh(Setup::OnEtcd, CREATE) },
    Row { name: "patch", title: "Strategic merge patch", work: Work::Seeded(PATCH) },
    Row {
        name: "apply",
        title: "Server-side apply",
        work: Work::Seeded(Load {
            method: "PATCH",
            path: "/api/v1/namespaces/default/pods/web-<pod>?fieldManager=bench&force=true",
            content_type: "application/apply-patch+yaml",
            body: r#"{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web-<pod>"},
                "spec":{"containers":[{"name":"web","image":"example.com/shop/web:<unique>"}]}}"#,
            ..Load::GET
        }),
    },
    Row { name: "watch", title: "CPU per watch event, 100 watchers", work: Work::WatchEvent },
    Row { name: "pod-memory", title: "Memory per stored Pod", work: Work::PodMemory },
    Row { name: "namespace", title: "A namespace of 1,000 objects is deleted", work: Work::EmptyNamespace(1000) },
    Row {
        name: "fleet",
        title: "A Fleet of 10,000 becomes Ready (beside Pod creates)",
        work: Work::Fleet(10_000, Goal::Ready),
    },
    Row { name: "fleet-small", title: "The same for a Fleet of 1,000", work: Work::Fleet(1000, Goal::Ready) },
    Row {
        name: "allocate",
        title: "A Fleet of 10,000 is allocated (beside Pod creates)",
        work: Work::Fleet(10_000, Goal::Allocated),
    },
    Row { name: "allocate-small", title: "The same for a Fleet of 1,000", work: Work::Fleet(1000, Goal::Allocated) },
    Row { name: "deploy-500", title: "A Deployment of 500, created and bound", work: Work::Deploy(500) },
    Row { name: "deploy", title: "A Deployment of 5,000, created and bound", work: Work::Deploy(5000) },
    Row {
        name: "custom",
        title: "Create a custom resource with CEL rules",
        work: Work::Custom(Load { method: "POST", path: WIDGETS, body: WIDGET, ..Load::GET }),
    },
    Row { name: "definitions", title: "100 large CRDs to ready", work: Work::Definitions },
    Row { name: "etcd-put", title: "etcd alone: put 1 kB, durable on both sides", work: Work::Etcd(Call::Put) },
    Row { name: "etcd-txn", title: "etcd alone: compare and put, durable on both sides", work: Work::Etcd(Call::Txn) },
    Row { name: "etcd-range", title: "etcd alone: read a range of 10 keys", work: Work::Etcd(Call::Range) },
];

/// Creates the Pods `web-0` to `web-1999`.
pub fn seed(endpoint: &Endpoint) -> Result<()> {
    pods::create(endpoint, COLLECTION, POD, 0..PODS)
}
