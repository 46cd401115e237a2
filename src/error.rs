//! Why a cluster could not start or listen.

use std::{io, path::PathBuf};

use coracle_api::transport::CredentialsError;
use coracle_controllers::nodes::MAX_NODES;
use coracle_controls::ControlError;
use coracle_schema::ApiError;
use coracle_storage::{ConnectError, OpenError};

/// Why a cluster could not start, listen or be controlled. Each message says what to do.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data folder cannot be used.
    #[error(transparent)]
    DataFolder(#[from] OpenError),
    /// The etcd cannot be used.
    #[error(transparent)]
    Etcd(#[from] ConnectError),
    /// The options for an etcd do not fit together.
    #[error("{0}")]
    EtcdOptions(&'static str),
    /// A port cannot be bound.
    #[error("cannot listen on 127.0.0.1:{port}: {cause}; choose another port, or 0 for a free one")]
    Port {
        /// The port.
        port: u16,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A running server has its kubeconfig in the same folder.
    #[error("the folder {0:?} is in use by another Coracle; stop that one, or put the kubeconfig in another folder")]
    FolderInUse(PathBuf),
    /// A file of the user's is where Coracle would write one.
    #[error("{0:?} holds something that Coracle did not write; move it away, or put the kubeconfig elsewhere")]
    ForeignFile(PathBuf),
    /// A file cannot be read or written.
    #[error("cannot use {path:?}: {cause}")]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// Certificates cannot be made or loaded.
    #[error(transparent)]
    Credentials(#[from] CredentialsError),
    /// No controller has the name.
    #[error("there is no controller {name:?}; choose from {}", known.join(", "))]
    UnknownController {
        /// The name that was asked for.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// There are not enough Pod addresses for so many nodes.
    #[error("cannot simulate {0} nodes; ask for {MAX_NODES} at most")]
    TooManyNodes(u32),
    /// Nodes were asked for, and the controller that simulates them was not.
    #[error("simulated nodes need the controller \"nodes\"; add it to the controllers, or ask for no nodes")]
    NodesWithoutController,
    /// A manifest cannot be read, or one of its objects is refused.
    #[error("{file:?}: {place}: {cause}")]
    Manifest {
        /// The file.
        file: PathBuf,
        /// The object or the line.
        place: String,
        /// What is wrong there.
        cause: String,
    },
    /// A test control was refused, or its time ran out.
    #[error(transparent)]
    Control(#[from] ControlError),
    /// The API refused a request.
    #[error(transparent)]
    Api(#[from] ApiError),
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}
