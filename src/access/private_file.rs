//! Files that hold secrets.

use std::{
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use crate::Error;

/// Whether a file has to outlive a power cut.
#[derive(Clone, Copy, PartialEq)]
pub enum Durability {
    Synced,
    Volatile,
}

/// Replaces a file in one rename, with one that only its owner can read.
pub fn write(path: &Path, content: &[u8], durability: Durability) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
        file.write_all(content)?;
        if durability == Durability::Synced {
            file.as_file().sync_all()?;
        }
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::file(path))
}

/// A file's content, unless there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(Error::file(path)),
    }
}
