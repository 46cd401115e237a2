//! Copying files, and making them survive a power cut.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Syncs a file's contents. One that is gone needs none: sled deletes superseded files from its own threads.
pub(super) fn sync_file(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        file => file?.sync_data(),
    }
}

/// Syncs the names in a folder. Only Unix has a call for that.
pub(super) fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}

/// Syncs a folder and everything in it.
pub(super) fn sync_tree(path: &Path) -> io::Result<()> {
    for child in fs::read_dir(path)? {
        let child = child?;
        if child.file_type()?.is_dir() { sync_tree(&child.path()) } else { sync_file(&child.path()) }?;
    }
    sync_folder(path)
}

/// Creates the folder at an absolute path, with its missing parents, and syncs each new name.
pub(super) fn create_folders(path: &Path) -> io::Result<()> {
    let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
    fs::create_dir_all(path)?;
    path.ancestors().skip(1).take(missing).try_for_each(sync_folder)
}

/// Copies everything in the folder `from` into the folder `to`.
pub(super) fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for child in fs::read_dir(from)? {
        let child = child?;
        let (from, to) = (child.path(), to.join(child.file_name()));
        if child.file_type()?.is_dir() { copy_tree(&from, &to) } else { fs::copy(from, to).map(drop) }?;
    }
    Ok(())
}
