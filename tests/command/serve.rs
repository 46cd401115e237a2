//! `coracle serve`: its files, its ports and what it refuses.

use std::{fs, net::TcpListener};

use anyhow::Result;
use tempfile::tempdir;

use crate::support::{get, refusal, serve};

#[test]
fn a_busy_port_is_named() -> Result<()> {
    let (folder, holder) = (tempdir()?, TcpListener::bind("127.0.0.1:0")?);
    let port = holder.local_addr()?.port().to_string();
    let message = refusal(folder.path(), &["serve", "--port", &port])?;
    assert!(message.starts_with(&format!("coracle: cannot listen on 127.0.0.1:{port}: ")), "{message}");
    assert!(message.ends_with("choose another port, or 0 for a free one"), "{message}");
    assert_eq!(fs::read_to_string(folder.path().join(".coracle/.gitignore"))?, "*\n");
    Ok(())
}

#[test]
fn a_second_server_takes_nothing_from_the_first() -> Result<()> {
    let folder = tempdir()?;
    let first = serve(folder.path(), &["--data-dir", "data"])?;
    let kubeconfig = fs::read(folder.path().join("kubeconfig"))?;

    let message = refusal(folder.path(), &["serve", "--port", "0", "--in-memory", "--kubeconfig", "kubeconfig"])?;
    assert!(message.ends_with("stop that one, or put the kubeconfig in another folder"), "{message}");
    let message = refusal(folder.path(), &["serve", "--port", "0", "--data-dir", "data"])?;
    assert!(message.ends_with("stop that one, or choose another folder"), "{message}");

    assert_eq!(fs::read(folder.path().join("kubeconfig"))?, kubeconfig);
    assert_eq!(get(&first, "/api/v1/namespaces/default")?["status"]["phase"], "Active");
    Ok(())
}

#[test]
fn a_file_of_the_users_is_never_replaced() -> Result<()> {
    const THEIRS: &str = "clusters: [{name: coracle}, {name: production}]\nusers: [{name: coracle}]\n";
    for name in ["config", "ca.crt", "admin.crt", "admin.key", "curlrc"] {
        let folder = tempdir()?;
        fs::write(folder.path().join(name), THEIRS)?;
        let message = refusal(folder.path(), &["serve", "--port", "0", "--in-memory", "--kubeconfig", "config"])?;
        assert!(message.contains(&format!("{name}\" holds something that Coracle did not write")), "{message}");
        assert_eq!(fs::read_to_string(folder.path().join(name))?, THEIRS);
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
    }
    Ok(())
}

#[test]
fn an_unknown_controller_is_refused_with_the_known_ones() -> Result<()> {
    let message = refusal(tempdir()?.path(), &["serve", "--port", "0", "--in-memory", "--controllers", "gc"])?;
    assert!(message.contains("no controller \"gc\"") && message.contains("garbage-collector"), "{message}");
    Ok(())
}

#[cfg(unix)]
#[test]
fn secrets_are_private() -> Result<()> {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir()?;
    let _served = serve(folder.path(), &["--data-dir", "data"])?;
    for name in ["kubeconfig", "admin.key", "curlrc", "data/credentials.json", "data/store"] {
        assert_eq!(fs::metadata(folder.path().join(name))?.permissions().mode() & 0o077, 0, "{name}");
    }
    Ok(())
}

#[test]
fn verbose_prints_each_request_and_a_seed_repeats_uids() -> Result<()> {
    let uid = || {
        let folder = tempdir()?;
        let served = serve(folder.path(), &["--in-memory", "--seed", "7", "-v"])?;
        let namespace = get(&served, "/api/v1/namespaces/kube-system")?;
        let printed = fs::read_to_string(folder.path().join("coracle.log"))?;
        assert!(printed.contains(" 200 admin get namespaces kube-system\n"), "{printed}");
        anyhow::Ok(namespace["metadata"]["uid"].to_string())
    };
    assert_eq!(uid()?, uid()?);
    Ok(())
}
