//! The prefix, TLS and compaction.

use std::path::Path;

use anyhow::Result;
use coracle_harness::RealEtcd;
use serde_json::json;
use tempfile::TempDir;

use super::{BARE, CONFIG_MAPS, Replica, lone_etcd, named, require_complaint};
use crate::certificates::write_certificates;

pub fn other_keys_are_left_alone(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    let put = |key| etcd.ctl(&["put", key, "theirs"]);
    ["/registry/pods/default/web", "/coracle", "/coracle-2/registry/x", "/coracle0"]
        .map(put)
        .into_iter()
        .try_for_each(|put| put.map(drop))?;
    let everything = || etcd.ctl(&["get", "--prefix", "", "-w=fields"]);
    let (before, start) = (everything()?, |flags: &[&str]| Replica::start(&etcd.urls(), &[BARE, flags].concat()));
    require_complaint(
        start(&["--etcd-prefix", "/registry"]),
        &["\"/registry\" holds keys that Coracle did not write"],
    )?;
    require_complaint(start(&["--etcd-prefix", "/"]), &["the etcd prefix is empty"])?;
    assert_eq!(everything()?, before);

    let (ours, neighbour) = (start(&[])?, start(&["--etcd-prefix", "/coracle-3/"])?);
    ours.call("POST", CONFIG_MAPS, &named("web"))?;
    require_complaint(neighbour.get(&format!("{CONFIG_MAPS}/web")), &["404"])?;
    // etcd's revision is now past the last that the watch will bring.
    put("/elsewhere")?;
    ours.get(&format!("{CONFIG_MAPS}/web"))?;
    assert_eq!(etcd.ctl(&["get", "--prefix", "", "--print-value-only"])?.matches("theirs").count(), 5);
    assert_eq!(etcd.ctl(&["get", "/coracle", "--rev=3", "--print-value-only"])?, "theirs\n", "it was compacted");

    etcd.ctl(&["put", "/later/@marker", "coracle/2 x"])?;
    require_complaint(start(&["--etcd-prefix", "/later"]), &["a format that this Coracle does not read"])
}

pub fn controls_that_cannot_work_are_refused(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    require_complaint(Replica::start(&etcd.urls(), &["--seed", "1"]), &["a seed", "cannot work on an etcd"])?;
    let replica = Replica::start(&etcd.urls(), BARE)?;
    let create = |kind: &str, spec| {
        let control = json!({"apiVersion": "coracle.test/v1", "kind": kind, "metadata": {"name": "a"}, "spec": spec});
        replica.call("POST", &format!("/apis/coracle.test/v1/{}s", kind.to_lowercase()), &control)
    };
    for (kind, spec) in [
        ("Fork", json!({})),
        ("Snapshot", json!({})),
        ("Restore", json!({"snapshot": "a"})),
        ("ClockChange", json!({"frozen": true})),
        ("Settle", json!({})),
        ("Fault", json!({"match": {"controllers": ["definitions"]}, "delay": "1s"})),
    ] {
        require_complaint(create(kind, spec), &[kind, "cannot work on a real etcd"])?;
    }
    create("Fault", json!({"error": {"code": 503}}))?;
    require_complaint(replica.get(CONFIG_MAPS), &["injected by the Fault"])
}

pub fn tls_is_mutual(programs: &Path) -> Result<()> {
    let folder = TempDir::new()?;
    ["own", "other"].into_iter().try_for_each(|name| write_certificates(folder.path(), name))?;
    let flag = |flag: &str, file: &str| format!("--{flag}={}", folder.path().join(file).display());
    let serving = [flag("cert-file", "own.crt"), flag("key-file", "own.key"), flag("trusted-ca-file", "own.ca")];
    let etcd = RealEtcd::start(programs, 1, &[&serving[0], &serving[1], &serving[2], "--client-cert-auth"])?;
    let start = |[ca, certificate, key]: [&str; 3]| {
        let flags = [flag("etcd-cafile", ca), flag("etcd-certfile", certificate), flag("etcd-keyfile", key)];
        Replica::start(&etcd.urls(), &[BARE, &flags.each_ref().map(String::as_str)].concat())
    };
    start(["own.ca", "own.crt", "own.key"])?.call("POST", CONFIG_MAPS, &named("web"))?;
    require_complaint(start(["other.ca", "own.crt", "own.key"]), &["cannot use etcd", "UnknownIssuer"])?;
    require_complaint(start(["own.ca", "other.crt", "other.key"]), &["cannot use etcd"])?;
    require_complaint(start(["own.ca", "own.crt", "other.key"]), &["other.key", "the certificate's key"])
}

pub fn etcd_is_compacted_when_asked(programs: &Path) -> Result<()> {
    let etcd = lone_etcd(programs)?;
    let mut replica = Replica::start(&etcd.urls(), &[BARE, &["--etcd-compaction-interval", "100ms"]].concat())?;
    replica.served.daemon.wait_until(|| require_complaint(etcd.ctl(&["get", "any", "--rev=2"]), &["compacted"]))?;
    replica.call("POST", CONFIG_MAPS, &named("web")).map(drop)
}
