//! What happens in the container once a client's streams are there.

use std::panic::AssertUnwindSafe;

use coracle_schema::{ApiError, Result};
use futures_util::{FutureExt, StreamExt};

use super::{Exec, ExecHandler};
use crate::{
    log::Transcript,
    pod::{Pod, Run},
};

/// The code of a command whose container ends under it.
const KILLED: i32 = 137;

#[derive(Clone)]
pub enum Program {
    /// A new command. A PodBehavior answers it, or else the cluster's closure.
    Exec(Option<ExecHandler>),
    /// The container's own process, which writes its log and ignores its input.
    Attach,
}

impl Program {
    /// Runs to the end, and gives the exit code.
    pub async fn run(self, pod: Pod, run: Run, exec: Exec) -> Result<i32> {
        match self {
            Self::Exec(handler) => tokio::select! {
                biased;
                code = answer(&pod, handler, exec) => code,
                _ = pod.clone().end_of(run) => Ok(KILLED),
            },
            Self::Attach => {
                let exec = Exec { stdin: None, ..exec };
                let mut lines = Transcript::of(pod, &exec.container, run).upcoming.follow().boxed();
                while let Some(line) = lines.next().await {
                    exec.write(line.text).await;
                }
                Ok(0)
            }
        }
    }
}

async fn answer(pod: &Pod, handler: Option<ExecHandler>, mut exec: Exec) -> Result<i32> {
    let failure = |why: &str| ApiError::internal(format_args!("error executing command in container: {why}"));
    let behavior = pod.behavior(&exec.container);
    match (behavior.answer(&exec.command), handler) {
        _ if exec.command.is_empty() => Err(failure("no command was given")),
        (Some(answer), _) => {
            exec.stdin.take_if(|_| !answer.echo);
            exec.write(&answer.stdout).await;
            exec.write_error(&answer.stderr).await;
            while let Some(input) = exec.read().await {
                exec.write(input).await;
            }
            Ok(answer.exit_code)
        }
        (None, Some(handler)) => {
            let code = AssertUnwindSafe(async move { handler.0(exec).await }).catch_unwind().await;
            code.map(i32::from).map_err(|_| failure("the closure given to Builder::exec panicked"))
        }
        (None, None) => Err(failure(&format!(
            "Coracle runs no programs, and nothing scripts this one; answer it in a PodBehavior, as in \
             `exec: [{{command: {}, stdout: \"...\"}}]`, or with Builder::exec",
            serde_json::json!(exec.command)
        ))),
    }
}
