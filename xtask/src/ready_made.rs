//! Takes the objects that a cluster begins with from the real server.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use coracle_harness::{Client, repository};
use regex_lite::Regex;
use ring::digest::{SHA256, digest};
use serde_json::Value;

use crate::reference::{ControlPlane, Options, Programs};

const FOLDER: &str = "registry/src/bootstrap";
const FEATURE_GATES: &str = "src/cli/kube_apiserver/feature_gates.txt";
const CLUSTER_ROLES: (&str, &str) = ("rbac.authorization.k8s.io/v1", "clusterroles");

const RESOURCES: &[(&str, &str)] = &[
    ("rbac.authorization.k8s.io/v1", "clusterroles"),
    ("rbac.authorization.k8s.io/v1", "clusterrolebindings"),
    ("rbac.authorization.k8s.io/v1", "roles"),
    ("rbac.authorization.k8s.io/v1", "rolebindings"),
    ("apiregistration.k8s.io/v1", "apiservices"),
    ("flowcontrol.apiserver.k8s.io/v1", "flowschemas"),
    ("flowcontrol.apiserver.k8s.io/v1", "prioritylevelconfigurations"),
];

/// Writes the objects of a bare server, its feature gates, and the roles that the controller manager then fills.
pub fn run() -> Result<()> {
    let (programs, folder) = (Programs::install()?, repository().join(FOLDER));
    let bare = ControlPlane::start(&programs, Options::default())?;
    fs::write(folder.join("ready_made.txt"), lines(&Client::new(&bare.endpoint)?, RESOURCES)?)?;
    fs::write(repository().join(FEATURE_GATES), feature_gates(&Client::new(&bare.endpoint)?)?)?;

    let mut plane = ControlPlane::start(&programs, Options { controllers: true, ..Options::default() })?;
    let client = Client::new(&plane.endpoint)?;
    let aggregated = plane.wait_until(|| {
        let all = lines(&client, &[CLUSTER_ROLES])?;
        let roles: Vec<_> = all.split_inclusive('\n').filter(|line| line.contains("\"aggregationRule\"")).collect();
        // Only `view` lists this, and `admin` is the last to get it.
        ensure!(roles.iter().all(|role| role.contains("\"pods/log\"")), "the roles are not filled yet");
        Ok(roles.concat())
    })?;
    Ok(fs::write(folder.join("aggregated_roles.txt"), aggregated)?)
}

/// The metrics name every gate, while `--help` leaves out those that are locked.
fn feature_gates(client: &Client) -> Result<String> {
    let gate = Regex::new(r#"(?m)^kubernetes_feature_enabled\{name="(\w+)".* ([01])$"#)?;
    let metrics = String::from_utf8(client.get("/metrics")?)?;
    Ok(gate.captures_iter(&metrics).map(|found| format!("{}={}\n", &found[1], &found[2] == "1")).collect())
}

/// Each object as Coracle stores it: the real server's JSON without its resourceVersion.
fn lines(client: &Client, resources: &[(&str, &str)]) -> Result<String> {
    let (version, time) = (Regex::new(r#","resourceVersion":"\d+""#)?, Regex::new(r"\d{4}-\d\d-\d\dT[\d:]{8}Z")?);
    let mut lines = String::new();
    for (api_version, resource) in resources {
        let list: Value = serde_json::from_slice(&client.get(&format!("/apis/{api_version}/{resource}"))?)?;
        for item in list["items"].as_array().context("a list has no items")? {
            let [namespace, name, uid] =
                ["namespace", "name", "uid"].map(|field| item["metadata"][field].as_str().unwrap_or_default());
            let (path, key) = match namespace {
                "" => (format!("{resource}/{name}"), format!("/registry/{resource}/{name}")),
                _ => (
                    format!("namespaces/{namespace}/{resource}/{name}"),
                    format!("/registry/{resource}/{namespace}/{name}"),
                ),
            };
            let json = String::from_utf8(client.get(&format!("/apis/{api_version}/{path}"))?)?;
            // A uid that follows from the key keeps the file the same from run to run.
            let hash = digest(&SHA256, key.as_bytes());
            let own_uid = uuid::Builder::from_random_bytes(hash.as_ref()[..16].try_into()?).into_uuid().to_string();
            let json = json.trim_end().replace(uid, &own_uid);
            writeln!(lines, "{key}\t{}", time.replace_all(&version.replace(&json, ""), "<now>"))?;
        }
    }
    Ok(lines)
}
