//! `coracle etcd`. Its answers are compared with a real etcd's in the interop tests.

use std::{fs, net::TcpListener, path::Path};

use anyhow::{Context, Result};
use coracle_harness::etcd::{self, Client, Code, Member, put, range, watch, wire::*};

use crate::support::{BINARY, refusal};

fn start(folder: &Path, flags: &[&str]) -> Result<Member> {
    Member::start(etcd::coracle(BINARY.as_ref()), folder, flags)
}

async fn first_answer_from(client: &Client, start_revision: i64) -> Result<WatchResponse> {
    let request = watch(WatchCreateRequest { key: "a".into(), start_revision, ..Default::default() });
    let mut answers = client.open::<_, WatchResponse>(path::WATCH, request).await?;
    assert!(answers.next().await?.created);
    answers.next().await
}

#[tokio::test]
async fn keys_and_leases_outlive_a_kill_and_history_does_not() -> Result<()> {
    for flags in [&["-data-dir", "data"][..], &["--unsafe-no-fsync", "-name", "member"]] {
        let folder = tempfile::tempdir()?;
        let first = start(folder.path(), flags)?;
        let client = first.connect().await?;
        let lease = client.call::<LeaseResponse>(path::LEASE_GRANT, LeaseGrantRequest { ttl: 600, id: 0 }).await?.id;
        client.call::<PutResponse>(path::PUT, PutRequest { lease, ..put("a", "1") }).await?;
        let stored: RangeResponse = client.call(path::RANGE, range("a", "")).await?;
        drop(first);

        let second = start(folder.path(), flags)?;
        let client = second.connect().await?;
        assert_eq!(
            client.call::<RangeResponse>(path::RANGE, RangeRequest { revision: 2, ..range("a", "") }).await?,
            stored
        );
        assert_eq!(first_answer_from(&client, 2).await?.compact_revision, 3);
        client.call::<HeaderResponse>(path::COMPACT, CompactionRequest { revision: 2, physical: false }).await?;
        client.call::<HeaderResponse>(path::LEASE_REVOKE, LeaseRef { id: lease }).await?;
        assert_eq!(first_answer_from(&client, 3).await?.events[0].kind(), EventKind::Delete);
    }
    Ok(())
}

#[tokio::test]
async fn history_is_retired_after_its_period() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let member = start(folder.path(), &["--in-memory", "--auto-compaction-retention=1ms"])?;
    let client = member.connect().await?;
    for _ in 0..100_000 {
        client.call::<PutResponse>(path::PUT, put("a", "")).await?;
        if first_answer_from(&client, 2).await?.canceled {
            return Ok(());
        }
    }
    anyhow::bail!("nothing was compacted")
}

#[tokio::test]
async fn what_is_not_built_is_refused_by_name() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let member = start(folder.path(), &["--in-memory"])?;
    for method in ["/etcdserverpb.Auth/AuthEnable", "/etcdserverpb.Maintenance/Snapshot", "/v3lockpb.Lock/Lock"] {
        let refused = member.connect().await?.call::<Empty>(method, Empty {}).await.err().context("it was served")?;
        assert_eq!(refused.code(), Code::Unimplemented);
        assert!(refused.message().starts_with(&format!("Coracle's etcd does not serve {method}: ")), "{refused}");
    }
    Ok(())
}

#[test]
fn a_start_that_cannot_be_right_is_refused_before_a_folder_is_made() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::create_dir_all(folder.path().join("real/member"))?;
    for (flags, words) in [
        ("--listen-client-urls=http://example.com:1", "with an IP address or localhost"),
        ("--listen-client-urls=https://127.0.0.1:0", "needs --cert-file and --key-file"),
        ("--trusted-ca-file=ca.crt", "need an https URL"),
        ("--initial-cluster=default=http://localhost:1,other=http://localhost:2", "always one member"),
        ("--auto-compaction-retention=soon", "--auto-compaction-retention: write it as 90s"),
        ("--data-dir=real", "holds a real etcd's data"),
    ] {
        let line = refusal(folder.path(), &["etcd", "--listen-client-urls=http://127.0.0.1:0", flags])?;
        assert!(line.contains(words), "{line}");
    }
    assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    Ok(())
}

#[test]
fn a_replica_has_no_etcd_port() -> Result<()> {
    let (folder, unused) = (tempfile::tempdir()?, TcpListener::bind("127.0.0.1:0")?);
    let servers = format!("--etcd-servers=http://{}", unused.local_addr()?);
    let line = refusal(folder.path(), &["serve", "--port=0", "--etcd-port=0", &servers])?;
    assert!(line.ends_with("has no etcd port; read that etcd instead"), "{line}");
    Ok(())
}

/// envtest passes a flag only if a line of the help begins with it.
#[test]
fn the_help_offers_to_skip_syncs() -> Result<()> {
    let help = etcd::coracle(BINARY.as_ref()).arg("--help").output()?;
    assert!(help.status.success());
    assert!(String::from_utf8(help.stdout)?.lines().any(|line| line.trim_start().starts_with("--unsafe-no-fsync")));
    Ok(())
}
