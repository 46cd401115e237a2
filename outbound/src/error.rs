//! Why a call failed.

use std::time::Duration;

/// Why a call failed. The message does not name the URL, which the caller knows.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The CA bundle has nothing to trust.
    #[error("the CA bundle holds no certificate in PEM")]
    EmptyBundle,
    /// The server could not be reached, was not trusted, or broke off.
    #[error("{0}")]
    Transport(String),
    /// The answer was not complete in time.
    #[error("no answer within {0:?}")]
    Timeout(Duration),
    /// The answer was too long.
    #[error("the answer is longer than {0} bytes")]
    TooLong(usize),
}

impl Error {
    /// The outer errors say only which step failed, so the whole chain is shown.
    pub fn transport(error: &(dyn std::error::Error + 'static)) -> Self {
        let chain = std::iter::successors(Some(error), |error| error.source());
        Self::Transport(chain.map(ToString::to_string).collect::<Vec<_>>().join(": "))
    }
}
