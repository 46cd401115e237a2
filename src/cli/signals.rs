//! The requests to stop that a terminal or a supervisor sends.

use std::io;

/// Begins to catch interrupts and terminations. The future ends at the first.
#[cfg(unix)]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Begins to catch Ctrl-C. The future ends at the first.
#[cfg(windows)]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
