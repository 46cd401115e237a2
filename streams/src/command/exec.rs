//! A command in a container, as whatever answers it sees it.

use std::{fmt, sync::Arc};

use bytes::Bytes;
use futures_util::{FutureExt, future::BoxFuture};
use tokio::sync::mpsc;

use crate::wire::Output;

/// A command that a client has asked to run in a container, with the streams that it asked for.
#[derive(Debug)]
pub struct Exec {
    /// The Pod's namespace.
    pub namespace: String,
    /// The Pod's name.
    pub pod: String,
    /// The container's name.
    pub container: String,
    /// The program and its arguments.
    pub command: Vec<String>,
    /// Whether it has a terminal. Errors then go to the output, and each line there ends in `\r\n`.
    pub tty: bool,
    pub(super) stdin: Option<mpsc::Receiver<Bytes>>,
    pub(super) stdout: Option<Output>,
    pub(super) stderr: Option<Output>,
}

impl Exec {
    /// The next piece of its input, or `None` at the end. A terminal echoes it.
    pub async fn read(&mut self) -> Option<Bytes> {
        let input = self.stdin.as_mut()?.recv().await?;
        if self.tty {
            self.write(&input).await;
        }
        Some(input)
    }

    /// Writes to its output.
    pub async fn write(&self, bytes: impl AsRef<[u8]>) {
        self.send(self.stdout.as_ref(), bytes.as_ref()).await;
    }

    /// Writes to its error output.
    pub async fn write_error(&self, bytes: impl AsRef<[u8]>) {
        self.send(if self.tty { &self.stdout } else { &self.stderr }.as_ref(), bytes.as_ref()).await;
    }

    async fn send(&self, output: Option<&Output>, bytes: &[u8]) {
        match output {
            Some(output) if self.tty => {
                let lines: Vec<_> = bytes.split(|byte| *byte == b'\n').collect();
                output.write(&lines.join(&b"\r\n"[..])).await;
            }
            Some(output) => output.write(bytes).await,
            None => {}
        }
    }
}

/// A closure that answers commands, and gives their exit codes.
#[derive(Clone)]
pub struct ExecHandler(pub(super) Arc<dyn Fn(Exec) -> BoxFuture<'static, u8> + Send + Sync>);

impl ExecHandler {
    /// Wraps a closure.
    pub fn new<F: Future<Output = u8> + Send + 'static>(answer: impl Fn(Exec) -> F + Send + Sync + 'static) -> Self {
        Self(Arc::new(move |exec| answer(exec).boxed()))
    }
}

impl fmt::Debug for ExecHandler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExecHandler").finish_non_exhaustive()
    }
}
