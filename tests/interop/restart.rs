//! curl and kubectl, with only the files that `coracle serve` writes for them.

use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::{Job, Shell};
use serde_json::{Value, json};

use crate::serve;

const FLAGS: &[&str] = &["--data-dir", "data", "--controllers", "none"];
const KUBECTL: &str = "kubectl --kubeconfig kubeconfig";
const CURL: &str = "curl --silent --show-error --fail-with-body --no-buffer -K curlrc";

/// Each kind's name for kubectl, and its path for curl.
const KINDS: [(&str, &str); 2] = [
    ("pod", "/api/v1/namespaces/default/pods"),
    ("gameserver.agones.dev", "/apis/agones.dev/v1/namespaces/default/gameservers"),
];

fn manifest(kind: &str, name: &str) -> Value {
    let pod_spec = json!({"containers": [{"name": "game", "image": "example.com/game:1"}]});
    let (api_version, kind, spec) = match kind {
        "pod" => ("v1", "Pod", pod_spec),
        _ => {
            ("agones.dev/v1", "GameServer", json!({"ports": [{"containerPort": 7654}], "template": {"spec": pod_spec}}))
        }
    };
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// Both clients create a Pod and a GameServer, see each other's in a watch, and find them all after a kill.
pub fn objects_outlive_the_server(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    let first = serve(shell.home(), FLAGS)?;
    let mut created = Vec::new();
    for (kind, path) in KINDS {
        created.push(create_and_watch(&shell, kind, &format!("{}{path}", first.endpoint.url))?);
    }
    shell.output("cp curlrc first-curlrc")?;
    drop(first);

    let second = serve(shell.home(), FLAGS)?;
    for ((kind, path), objects) in KINDS.into_iter().zip(created) {
        let listed = json_of(&shell.output(&format!("{KUBECTL} get {kind} --show-managed-fields -o json"))?)?;
        assert_eq!(listed["items"], json!(objects));
        for curl in [CURL, &CURL.replace("curlrc", "first-curlrc")] {
            assert_eq!(json_of(&shell.output(&format!("{curl} {}{path}/by-curl", second.endpoint.url))?)?, objects[0]);
        }
    }
    Ok(())
}

/// Returns the objects that curl and kubectl made, as curl's watch showed them.
fn create_and_watch(shell: &Shell, kind: &str, url: &str) -> Result<[Value; 2]> {
    for name in ["by-curl", "by-kubectl"] {
        shell.write(name, &manifest(kind, name).to_string())?;
    }
    let by_curl = json_of(&shell.output(&format!("{CURL} -H 'Content-Type: application/json' -d @by-curl {url}"))?)?;

    // Once each watch has shown the first object, the second can only reach it as an event.
    let mut curl_watch = shell.start(&format!("{CURL} '{url}?watch=true'"), &[])?;
    let mut kubectl_watch = shell.start(&format!("{KUBECTL} get {kind} --watch -o name"), &[])?;
    assert_eq!(added(&mut curl_watch)?, by_curl);
    assert_eq!(kubectl_watch.next_line()?, Some(format!("{kind}/by-curl")));

    assert_eq!(shell.output(&format!("{KUBECTL} create -f by-kubectl"))?, format!("{kind}/by-kubectl created"));
    let by_kubectl = added(&mut curl_watch)?;
    assert_eq!(by_kubectl["metadata"]["name"], "by-kubectl");
    assert_eq!(kubectl_watch.next_line()?, Some(format!("{kind}/by-kubectl")));
    Ok([by_curl, by_kubectl])
}

fn added(watch: &mut Job) -> Result<Value> {
    let mut event = json_of(&watch.next_line()?.context("the watch ended")?)?;
    assert_eq!(event["type"], "ADDED");
    Ok(event["object"].take())
}

fn json_of(text: &str) -> Result<Value> {
    serde_json::from_str(text).with_context(|| format!("not JSON: {text}"))
}
