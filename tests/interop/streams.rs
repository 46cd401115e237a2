//! kubectl's logs, exec, attach and port-forward. The real server has no kubelet here, so nothing is recorded.

use std::{
    io,
    net::{Shutdown, TcpListener, TcpStream},
    path::Path,
    thread,
};

use anyhow::{Context, Result};
use coracle_harness::Shell;
use serde_json::json;

use crate::serve;

pub fn over_web_sockets(programs: &Path) -> Result<()> {
    reach_into_a_pod(programs, true)
}

pub fn over_spdy(programs: &Path) -> Result<()> {
    reach_into_a_pod(programs, false)
}

fn reach_into_a_pod(programs: &Path, web_sockets: bool) -> Result<()> {
    let shell = Shell::new(programs)?;
    let _served = serve(shell.home(), &["--in-memory"])?;
    let kubectl = format!(
        "env KUBECTL_REMOTE_COMMAND_WEBSOCKETS={web_sockets} KUBECTL_PORT_FORWARD_WEBSOCKETS={web_sockets} \
         kubectl --kubeconfig kubeconfig"
    );
    let ticks = (0..600).map(|tick| json!({"text": "tick", "after": format!("{tick}00ms")}));
    let spec = json!({
        "logs": ticks.collect::<Vec<_>>(),
        "exec": [{"command": ["cat"], "echo": true}, {"command": ["fail"], "stdout": "out", "stderr": "err\n", "exitCode": 3}],
        "ports": [{"containerPort": 80, "address": echo_server()?}],
    });
    let script =
        json!({"apiVersion": "coracle.test/v1", "kind": "PodBehavior", "metadata": {"name": "web"}, "spec": spec});
    shell.write("script", &script.to_string())?;
    shell.output(&format!(
        "{kubectl} create -f script && {kubectl} run web --image=nginx && {kubectl} wait pod/web --for=condition=Ready"
    ))?;

    assert_eq!(shell.output(&format!("{kubectl} logs web --tail=1"))?, "tick");
    assert_eq!(shell.output(&format!("head -c 3000000 /dev/zero | {kubectl} exec -i web -- cat | wc -c"))?, "3000000");
    let failed = shell.start(&format!("{kubectl} exec web -- fail"), &[])?.finish()?;
    assert_eq!((failed.code, failed.stdout.concat()), (Some(3), "out".into()));
    assert_eq!(failed.stderr, ["err", "command terminated with exit code 3"]);
    let unscripted = shell.start(&format!("{kubectl} exec web -- ls"), &[])?.finish()?;
    assert!(unscripted.stderr.concat().contains("answer it in a PodBehavior"), "{unscripted:?}");

    let mut forward = shell.start(&format!("{kubectl} port-forward --address 127.0.0.1 web :80"), &[])?;
    let announcement = forward.next_line()?.context("port-forward ended")?;
    let address = announcement.split(' ').nth(2).context("no address")?;
    for text in ["first", "second"] {
        let mut connection = TcpStream::connect(address)?;
        io::Write::write_all(&mut connection, text.as_bytes())?;
        connection.shutdown(Shutdown::Write)?;
        assert_eq!(io::read_to_string(connection)?, text);
    }

    let mut followers =
        [shell.start(&format!("{kubectl} attach web"), &[])?, shell.start(&format!("{kubectl} logs -f web"), &[])?];
    for follower in &mut followers {
        assert_eq!(follower.next_line()?.as_deref(), Some("tick"));
    }
    shell.output(&format!("{kubectl} delete pod web"))?;
    for follower in followers {
        assert_eq!(follower.finish()?.code, Some(0));
    }
    Ok(())
}

/// Starts a server that sends back what it gets, and gives its address.
fn echo_server() -> Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?.to_string();
    thread::spawn(move || {
        listener.incoming().flatten().try_for_each(|peer| io::copy(&mut &peer, &mut &peer).map(drop))
    });
    Ok(address)
}
