//! `pods/exec` and `pods/attach`.

mod exec;
mod program;

use std::time::Duration;

use coracle_registry::Connection;
use coracle_schema::{ApiError, Object, Result, Tree, go::quote};
pub use exec::{Exec, ExecHandler};
use http::StatusCode;
pub(crate) use program::Program;
use serde_json::json;
use tokio::{sync::mpsc, time::timeout};

use crate::{
    pod::{ContainerStatus, Pod, Run},
    wire::{
        Lane, Output, Response,
        channels::{self, V4, V4_BASE64, V5},
        handshake::{self, Protocols, refusal},
        spdy,
    },
};

const WEB_SOCKET: Protocols = &[V5, V4, V4_BASE64, "channel.k8s.io", "base64.channel.k8s.io", ""];
const SPDY: Protocols = &[V4, V3, "v2.channel.k8s.io", "channel.k8s.io"];
/// The first protocol in which a terminal has a stream for its size.
const V3: &str = "v3.channel.k8s.io";
/// SPDY's names for the streams, in the order of a WebSocket's channels.
const STREAMS: [&str; 5] = ["stdin", "stdout", "stderr", "error", "resize"];
const BOTH: &str = "rpc error: code = InvalidArgument desc = tty and stderr cannot both be true";
/// How long a SPDY client may take to open its streams.
const OPENING_TIME: Duration = Duration::from_secs(30);

pub(crate) async fn serve(connection: Connection, program: Program) -> Result<Response> {
    let Connection { registry, request, options, http, .. } = connection;
    let pod = Pod::load(&registry, &request.namespace, &request.name).await?;
    let container = pod.choose_container(options.text("container"))?;
    pod.require_kubelet()?;
    handshake::require_upgrade(&http)?;
    if !STREAMS[..3].iter().any(|stream| asks_for(&options, stream)) {
        return Ok(refusal(StatusCode::BAD_REQUEST, "you must specify at least 1 of stdin, stdout, stderr"));
    }
    let run = pod.status(&container).and_then(ContainerStatus::running).ok_or_else(|| match program {
        Program::Exec(_) => format!("container not found ({})", quote(&container)),
        Program::Attach => format!("container {container} not found in pod {}_{}", pod.name(), request.namespace),
    });
    // A container's own process has a terminal if its spec says so, whatever the client asks for.
    let tty = if matches!(program, Program::Attach) { pod.has_terminal(&container) } else { options.flag("tty") };
    let run = run.and_then(|run| if tty && asks_for(&options, "stderr") { Err(BOTH.into()) } else { Ok(run) });
    // The real server speaks v5 itself, and has accepted it before it hears the kubelet's refusal.
    if let Some(why) = run.as_ref().err().filter(|_| handshake::web_socket_protocol(&http, WEB_SOCKET) != Some(V5)) {
        return Ok(refusal(StatusCode::INTERNAL_SERVER_ERROR, why));
    }
    let session = Session { pod, container, run, tty, options, program };
    Ok(if handshake::is_web_socket(&http) {
        handshake::web_socket(http, WEB_SOCKET, |socket, protocol| {
            channels::serve(socket, protocol, STREAMS.len() as u8, move |lanes| session.over_channels(lanes, protocol))
        })
    } else {
        handshake::spdy(http, SPDY, |connection, protocol| {
            spdy::serve(connection, move |streams| session.over_spdy(streams, protocol))
        })
    })
}

fn asks_for(options: &Object, stream: &str) -> bool {
    match stream {
        "error" => true,
        "resize" => options.flag("tty"),
        "stderr" => options.flag(stream) && !options.flag("tty"),
        _ => options.flag(stream),
    }
}

struct Session {
    pod: Pod,
    container: String,
    /// The container's run, or why it cannot be reached.
    run: Result<Run, String>,
    tty: bool,
    options: Object,
    program: Program,
}

impl Session {
    async fn over_channels(self, lanes: Vec<Lane>, protocol: &'static str) {
        let mut lanes = lanes.into_iter();
        let lanes = STREAMS.map(|stream| lanes.next().filter(|_| asks_for(&self.options, stream)));
        // An empty message on the first channel that is written to shows that the connection stands.
        if let Some(first) = lanes[1..].iter().flatten().next() {
            first.output.write_frame(&[]).await;
        }
        self.talk(lanes, protocol).await;
    }

    async fn over_spdy(self, mut streams: mpsc::Receiver<spdy::Stream>, protocol: &'static str) -> Option<()> {
        let is_due = |stream| asks_for(&self.options, stream) && (stream != "resize" || [V3, V4].contains(&protocol));
        let (mut due, mut lanes) = (STREAMS.map(is_due), STREAMS.map(|_| None));
        while due.contains(&true) {
            let stream = timeout(OPENING_TIME, streams.recv()).await.ok()??;
            if let Some(index) = STREAMS.iter().position(|name| *name == stream.headers.get("streamtype")) {
                (due[index], lanes[index]) = (false, Some(stream.lane));
            }
        }
        drop(streams);
        self.talk(lanes, protocol).await;
        Some(())
    }

    async fn talk(self, lanes: [Option<Lane>; 5], protocol: &str) {
        let Self { pod, container, run, tty, options, program } = self;
        let outputs: Vec<Output> = lanes.iter().flatten().map(|lane| lane.output.clone()).collect();
        let mut lanes = lanes.into_iter();
        let stdin = lanes.next().flatten().map(|lane| lane.input);
        // Any other input is dropped here, so that it cannot hold up the connection.
        let [stdout, stderr, status, _] = [(); 4].map(|()| lanes.next().flatten().map(|lane| lane.output));
        let exec = Exec {
            namespace: pod.record.namespace().into(),
            pod: pod.name().into(),
            container,
            command: options.texts("command").map(String::from).collect(),
            tty,
            stdin,
            stdout,
            stderr,
        };
        let outcome = match run {
            Ok(run) => program.run(pod, run, exec).await,
            Err(why) => Err(ApiError::internal(format_args!("unable to upgrade connection: {why}"))),
        };
        if let Some(status) = status {
            status.write(report(outcome, protocol).as_bytes()).await;
        }
        for output in outputs {
            output.end().await;
        }
    }
}

/// How a command ended: from v4 on as a Status, and before that as the text of any failure.
fn report(outcome: Result<i32>, protocol: &str) -> String {
    let mut status = match outcome {
        Ok(0) => json!({"metadata": {}, "status": "Success"}),
        Ok(code) => json!({
            "metadata": {},
            "status": "Failure",
            "message": format!("command terminated with non-zero exit code: command terminated with exit code {code}"),
            "reason": "NonZeroExitCode",
            "details": {"causes": [{"reason": "ExitCode", "message": code.to_string()}]},
        }),
        Err(error) => json!(error),
    };
    status.remove("kind");
    status.remove("apiVersion");
    if [V5, V4, V4_BASE64].contains(&protocol) { status.to_string() } else { status.text("message").into() }
}
