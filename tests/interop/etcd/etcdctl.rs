//! etcd's own client.

use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::Shell;
use serde_json::Value;

use super::same_on_both;
use crate::{certificates::write_certificates, serve};

/// Lines of bash whose output is the same from any healthy etcd.
const SESSION: &str = r#"
etcdctl put /a/1 one && etcdctl put /a/2 two && etcdctl put /a/1 uno --prev-kv
etcdctl get /a --prefix -w json
etcdctl get '' --from-key --keys-only --order DESCEND --limit 1
etcdctl get /a/1 --rev 2
printf 'value("/a/1") = "uno"\n\nput /b yes\nget /a/2\n\nput /b no\n\n' | etcdctl txn
etcdctl del /a --prefix --prev-kv
etcdctl compact 4 && etcdctl get /a/1 --rev 3
etcdctl watch /a --prefix --rev 2
etcdctl watch /b --rev 4 -- bash -c 'echo "$ETCD_WATCH_REVISION"; kill $PPID'
id=$(etcdctl lease grant 600 | cut -d' ' -f2); (etcdctl put --lease $id /c 1; etcdctl lease keep-alive --once $id; etcdctl lease list; etcdctl lease revoke $id; etcdctl lease timetolive $id) | sed s/$id/ID/
etcdctl lock /lock echo held && etcdctl get /lock --prefix --count-only -w fields
etcdctl member list | cut -d, -f1-4
etcdctl endpoint status | cut -d, -f2,3,5-7
etcdctl endpoint health | grep -o 'is healthy'
etcdctl endpoint hashkv -w fields | grep Revision
etcdctl defrag | cut -d[ -f1
etcdctl alarm list; etcdctl alarm disarm
etcdctl auth status | head -1; etcdctl --user a:b get /b
for path in health version readyz nothing; do curl -s $ETCDCTL_ENDPOINTS/$path; done
head -c 900000 /dev/zero > big; until ! etcdctl put /big < big > /dev/null; do etcdctl defrag > /dev/null; done
etcdctl alarm list; etcdctl put /small 1; etcdctl lease grant 5; curl -s $ETCDCTL_ENDPOINTS/health
etcdctl compact --physical $(etcdctl del /big -w fields | grep -oP '"Revision" : \K\d+') > /dev/null; etcdctl defrag > /dev/null
etcdctl alarm disarm; etcdctl put /small 1
"#;

pub fn a_session_reads_the_same(programs: &Path) -> Result<()> {
    same_on_both(programs, &["--quota-backend-bytes=3000000"], async |member| {
        let shell = Shell::new(programs)?;
        // The client's own log has times and addresses in it.
        let run = |line| {
            let quiet = r#"grep -v -e '^{"level"' -e Terminated || true"#;
            let output =
                shell.output(&format!("export ETCDCTL_ENDPOINTS={}; ({line}) 2>&1 | {quiet}", member.address))?;
            Ok(format!("{line}\n{output}"))
        };
        SESSION.trim().lines().map(run).collect()
    })
}

pub fn tls_flags_let_in_the_same_clients(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    ["own", "other"].into_iter().try_for_each(|name| write_certificates(shell.home(), name))?;
    let file = |flag, name| format!("--{flag}={}", shell.home().join(name).display());
    let flags = [file("cert-file", "own.crt"), file("key-file", "own.key"), file("trusted-ca-file", "own.ca")];
    for (flags, let_in) in [(&flags[..2], ["OK", "OK", "OK"]), (&flags[..], ["OK", "refused", "refused"])] {
        same_on_both(programs, &Vec::from_iter(flags.iter().map(String::as_str)), async |member| {
            let put = |identity| {
                let etcdctl = format!("etcdctl --endpoints https://{} --cacert own.ca", member.address);
                shell.output(&format!("{etcdctl} {identity} put a 1 || echo refused"))
            };
            let identities = ["--cert own.crt --key own.key", "--cert other.crt --key other.key", ""];
            let outcomes = identities.into_iter().map(put).collect::<Result<Vec<_>>>()?;
            assert_eq!(outcomes, let_in);
            Ok(outcomes)
        })?;
    }
    Ok(())
}

pub fn a_clusters_objects_are_read_with_the_admin_certificate(programs: &Path) -> Result<()> {
    let shell = Shell::new(programs)?;
    let _served = serve(shell.home(), &["--in-memory", "--etcd-port", "0"])?;
    let kubectl = "kubectl --kubeconfig kubeconfig create configmap c --from-literal a=b -o json --show-managed-fields";
    let mut created: Value = serde_json::from_str(&shell.output(kubectl)?)?;
    let version =
        created["metadata"].as_object_mut().and_then(|it| it.remove("resourceVersion")).context("no version")?;

    // The greeting has a line to paste.
    let etcdctl = shell.output("grep -oP '^etcdctl .* (?=get)' coracle.log")?;
    let get = format!("{etcdctl} get /registry/configmaps/default/c");
    assert_eq!(serde_json::from_str::<Value>(&shell.output(&format!("{get} --print-value-only"))?)?, created);
    assert_eq!(shell.output(&format!(r#"{get} -w fields | grep -oP '"ModRevision" : \K\d+'"#))?, version);
    let refused = shell.output(&format!("{etcdctl} del /registry --prefix 2>&1 | tail -1 || true"))?;
    assert_eq!(refused, "Error: etcdserver: permission denied");
    Ok(())
}
