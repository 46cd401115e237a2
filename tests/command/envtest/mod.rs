//! `coracle envtest`: both launchers' steps, and the flags that a suite may add.
//!
//! With `CORACLE_TEST_ASSETS` set to the real programs' folder, the tests in `like_the_real_pair` run on those.

mod like_the_real_pair;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use coracle_harness::{Client, Envtest};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{BINARY, refusal};

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

/// A folder that `coracle envtest` has filled. Its name would trouble a shell.
fn stand_ins() -> Result<(TempDir, PathBuf)> {
    let folder = tempdir()?;
    let output = Command::new(BINARY).current_dir(&folder).args(["envtest", "it's $here"]).output()?;
    ensure!(output.status.success(), "{output:?}");
    Ok((folder, String::from_utf8(output.stdout)?.trim_end().into()))
}

fn post(client: &Client, path: &str, object: Value) -> Result<Value> {
    Ok(serde_json::from_slice(&client.call("POST", path, Some(&object))?)?)
}

fn get(client: &Client, path: &str) -> Result<Value> {
    Ok(serde_json::from_slice(&client.get(path)?)?)
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, words: &str) {
    let message = outcome.err().map(|error| format!("{error:#}")).unwrap_or_default();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

#[test]
fn chosen_controllers_act_even_after_a_kill() -> Result<()> {
    let (_folder, assets) = stand_ins()?;
    let envtest = Envtest::start(&assets)?;
    let admin = envtest.user("admin", "system:masters")?;
    for _ in 0..2 {
        let _killed = envtest.launch(envtest.apiserver()?.env("CORACLE_CONTROLLERS", "garbage-collector"))?;
        let revision = &get(&admin, CONFIG_MAPS)?["metadata"]["resourceVersion"];
        let mut events =
            admin.watch(&format!("{CONFIG_MAPS}?watch=1&resourceVersion={}", revision.as_str().unwrap_or_default()))?;
        let owner = json!({"apiVersion": "v1", "kind": "ConfigMap", "name": "gone", "uid": "1"});
        post(&admin, CONFIG_MAPS, json!({"metadata": {"name": "orphan", "ownerReferences": [owner]}}))?;
        for expected in ["ADDED", "DELETED"] {
            assert_eq!(serde_json::from_slice::<Value>(&events.next_line()?.unwrap_or_default())?["type"], expected);
        }
        assert_eq!(get(&admin, "/api/v1/nodes")?["items"], json!([]));
    }
    Ok(())
}

#[test]
fn a_flag_that_would_change_answers_is_refused_by_name() -> Result<()> {
    let (_folder, assets) = stand_ins()?;
    let envtest = Envtest::start(&assets)?;
    for (flag, message) in [
        ("--feature-gates=WatchList=true,ImageVolume=true", "--feature-gates=ImageVolume=true is not supported"),
        ("--feature-gates=AllBeta=false", "--feature-gates=AllBeta=false is not supported"),
        ("--feature-gates=Invented=false", "no such gate"),
        ("--runtime-config=api/all=true", "--runtime-config=api/all=true is not supported"),
        ("--runtime-config=resource.k8s.io/v1beta1", "--runtime-config=resource.k8s.io/v1beta1=true is not supported"),
        ("--runtime-config=batch/v1/jobs=false", "only a whole GROUP/VERSION"),
        ("--runtime-config=api/v1=false", "the server itself needs it"),
        ("--enable-admission-plugins=NodeRestriction", "--enable-admission-plugins=NodeRestriction is not supported"),
        ("--disable-admission-plugins=Escalation", "no such plugin"),
        ("--authorization-mode=Node", "--authorization-mode=RBAC,Node is not supported"),
        ("--service-cluster-ip-range=10.0.0.0/24,fd00::/108", "give one IPv4 range"),
        ("--service-node-port-range=9-1", "--service-node-port-range=9-1 is not supported"),
        ("--allow-privileged=false", "--allow-privileged=false is not supported"),
        ("--bind-address=192.0.2.7", "only on loopback"),
        ("--audit-log-path=-", "--audit-log-path is not supported"),
        ("--service-account-key-file=etcd.log", "\"etcd.log\": it holds no PEM key"),
        ("--invented", "there is no flag --invented"),
    ] {
        assert_refused(envtest.launch(envtest.apiserver()?.arg(flag)), message);
    }
    Ok(())
}

#[test]
fn the_real_programs_are_never_replaced() -> Result<()> {
    let folder = tempdir()?;
    fs::write(folder.path().join("kube-apiserver"), "real")?;
    let message = refusal(folder.path(), &["envtest", "."])?;
    assert!(message.ends_with("is not a stand-in that Coracle wrote; choose another folder"), "{message}");
    assert_eq!(fs::read_dir(&folder)?.count(), 1);
    Ok(())
}

#[test]
fn kubectl_is_the_one_on_the_path_and_never_the_stand_in_itself() -> Result<()> {
    let ((_folder, assets), tools) = (stand_ins()?, tempdir()?);
    let run_kubectl = |path: &[&Path]| -> Result<_> {
        Command::new(BINARY).arg("envtest").arg(&assets).env("PATH", env::join_paths(path)?).output()?;
        Ok(Command::new(assets.join("kubectl")).args(["two", "words"]).output()?)
    };
    let missing = run_kubectl(&[&assets])?;
    assert!(!missing.status.success() && missing.stderr.starts_with(b"coracle: there is no kubectl"), "{missing:?}");
    std::os::unix::fs::symlink(BINARY, tools.path().join("kubectl"))?;
    assert!(String::from_utf8(run_kubectl(&[&assets, tools.path()])?.stderr)?.contains("subcommand 'two'"));
    Ok(())
}
