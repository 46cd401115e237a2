//! The Pod that a GameServer owns.

use std::collections::BTreeMap;

use coracle_controllers::{
    resources::{PODS, SERVICE_ACCOUNTS},
    runtime::Context,
};
use coracle_registry::Record;
use coracle_schema::{ApiError, Object, Reason, Result, Tree};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    VERSION,
    names::{self, GAME_SERVERS, GRPC_PORT_VARIABLE, HTTP_PORT_VARIABLE, SIDECAR},
    server::{PortPolicy, SdkServer, Spec},
};

const SERVICE_ACCOUNT: &str = "agones-sdk";
const ROLE: &str = "agones.dev/role";
/// Where the sidecar answers the kubelet's probes.
const PROBE_PORT: u16 = 8080;

/// Creates a server's Pod and, in a namespace that lacks it, the sidecar's ServiceAccount.
pub(super) async fn create(server: &Object, context: &Context) -> Result<Record> {
    let (pod, namespace) = (build(server)?, server.meta().namespace());
    if pod.text("spec.serviceAccountName") == SERVICE_ACCOUNT
        && context.get(&SERVICE_ACCOUNTS.key(namespace, SERVICE_ACCOUNT)).is_none()
    {
        let account =
            json!({"metadata": {"name": SERVICE_ACCOUNT, "namespace": namespace, "labels": {"app": "agones"}}});
        match context.create(SERVICE_ACCOUNTS, &account).await {
            Err(error) if error.reason != Reason::AlreadyExists => return Err(error),
            _ => {}
        }
    }
    context.create(PODS, &pod).await
}

fn build(server: &Object) -> Result<Object> {
    let spec = Spec::deserialize(server.at("spec")).map_err(ApiError::internal)?;
    let mut pod = Object::from(server.at("spec.template").clone());
    add_metadata(&mut pod, server);
    add_ports(&mut pod, &spec)?;
    pod.set_default("spec.hostname", server.meta().name().replace('.', "-"));
    pod.set_default("spec.restartPolicy", "Never");
    if spec.scheduling == "Packed" {
        let beside_others =
            json!({"labelSelector": {"matchLabels": {ROLE: "gameserver"}}, "topologyKey": "kubernetes.io/hostname"});
        pod.push(
            "spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution",
            json!({"weight": 100, "podAffinityTerm": beside_others}),
        );
    }
    if pod.text("spec.serviceAccountName").is_empty() {
        pod.set("spec.serviceAccountName", SERVICE_ACCOUNT);
        // The account is the sidecar's, so an empty folder hides its token from the game.
        pod.push("spec.volumes", json!({"name": "empty", "emptyDir": {}}));
        let mask =
            json!({"name": "empty", "mountPath": "/var/run/secrets/kubernetes.io/serviceaccount", "readOnly": true});
        container(&mut pod, &spec.container)?.push("volumeMounts", mask);
    }
    if !spec.health.disabled {
        let probe = json!({
            "httpGet": {"path": "/gshealthz", "port": PROBE_PORT},
            "initialDelaySeconds": spec.health.initial_delay_seconds,
            "periodSeconds": spec.health.period_seconds,
            "failureThreshold": spec.health.failure_threshold,
        });
        container(&mut pod, &spec.container)?.set_default("livenessProbe", probe);
    }
    announce_sdk_ports(&mut pod, &spec.sdk_server);
    if let Some(containers) = pod.make("spec.containers").as_array_mut() {
        containers.insert(0, sidecar(server.meta().name(), &spec.sdk_server));
    }
    Ok(pod)
}

fn add_metadata(pod: &mut Object, server: &Object) {
    let (meta, eviction) = (server.meta(), server.text("status.eviction.safe"));
    let metadata = pod.make("metadata");
    for from_template in ["generateName", "resourceVersion", "uid"] {
        metadata.remove(from_template);
    }
    metadata.set("name", meta.name());
    metadata.set("namespace", meta.namespace());
    metadata.push(
        "ownerReferences",
        json!({
            "apiVersion": GAME_SERVERS.api_version, "kind": "GameServer", "name": meta.name(), "uid": meta.uid(),
            "controller": true, "blockOwnerDeletion": true,
        }),
    );
    pod.set_label(ROLE, "gameserver");
    pod.set_label(names::GAME_SERVER_LABEL, meta.name());
    pod.set_annotation(names::GAME_CONTAINER, server.text("spec.container"));
    pod.set_annotation(names::SDK_VERSION, VERSION);
    if pod.meta().label("agones.dev/safe-to-evict").is_none() {
        pod.set_label("agones.dev/safe-to-evict", &(eviction != "Never").to_string());
    }
    if pod.meta().annotation(names::SAFE_TO_EVICT).is_none() {
        pod.set_annotation(names::SAFE_TO_EVICT, &(eviction == "Always").to_string());
    }
}

fn add_ports(pod: &mut Object, spec: &Spec) -> Result<()> {
    let mut passed_through = BTreeMap::<_, Vec<_>>::new();
    for port in &spec.ports {
        let container = container(pod, &port.container)?;
        if port.port_policy == PortPolicy::Passthrough {
            passed_through.entry(&port.container).or_default().push(container.items("ports").len());
        }
        let host_port = if port.port_policy == PortPolicy::None { 0 } else { port.host_port };
        container.push(
            "ports",
            json!({"containerPort": port.container_port, "hostPort": host_port, "protocol": port.protocol}),
        );
    }
    if !passed_through.is_empty() {
        pod.set_annotation("agones.dev/container-passthrough-port-assignment", &json!(passed_through).to_string());
    }
    Ok(())
}

fn announce_sdk_ports(pod: &mut Object, sdk: &SdkServer) {
    for list in ["spec.initContainers", "spec.containers"] {
        for container in pod.items_mut(list) {
            for (name, port) in [(GRPC_PORT_VARIABLE, sdk.grpc_port), (HTTP_PORT_VARIABLE, sdk.http_port)] {
                container.retain("env", |variable| variable.text("name") != name);
                container.push("env", json!({"name": name, "value": port.to_string()}));
            }
        }
    }
}

fn sidecar(server_name: &str, sdk: &SdkServer) -> Value {
    json!({
        "name": SIDECAR,
        "image": format!("agones-sdk:{VERSION}"),
        "args": [format!("--grpc-port={}", sdk.grpc_port), format!("--http-port={}", sdk.http_port)],
        "env": [
            {"name": "GAMESERVER_NAME", "value": server_name},
            {"name": "POD_NAMESPACE", "valueFrom": {"fieldRef": {"fieldPath": "metadata.namespace"}}},
            {"name": "FEATURE_GATES", "value": "CountsAndLists=true&PlayerTracking=true&ScheduledAutoscaler=true"},
            {"name": "LOG_LEVEL", "value": sdk.log_level},
            {"name": "REQUESTS_RATE_LIMIT", "value": "500ms"},
        ],
        "resources": {"requests": {"cpu": "30m"}},
        "livenessProbe": {"httpGet": {"path": "/healthz", "port": PROBE_PORT}, "initialDelaySeconds": 3, "periodSeconds": 3},
        "securityContext": {"allowPrivilegeEscalation": false, "runAsNonRoot": true, "runAsUser": 1000},
    })
}

/// A container that runs for as long as the Pod does.
fn container<'a>(pod: &'a mut Object, name: &str) -> Result<&'a mut Value> {
    let is_named = |container: &Value| container.text("name") == name;
    let list =
        if pod.items("spec.containers").iter().any(is_named) { "spec.containers" } else { "spec.initContainers" };
    let lasts = |container: &Value| list == "spec.containers" || container.text("restartPolicy") == "Always";
    let found = pod.items_mut(list).iter_mut().find(|container| is_named(container) && lasts(container));
    found.ok_or_else(|| {
        ApiError::new(Reason::Invalid, format_args!("failed to find container named {name} in pod spec"))
    })
}
