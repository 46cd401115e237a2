//! A cluster's credentials, which last as long as its data.

use std::{io, path::Path};

use coracle_api::transport::Credentials;

use super::private_file::{self, Durability};
use crate::Error;

const FILE: &str = "credentials.json";

pub fn load_or_generate(data_dir: &Path) -> Result<Credentials, Error> {
    let path = data_dir.join(FILE);
    if let Some(json) = private_file::read(&path)? {
        let damaged = |error| io::Error::other(format!("{error}; move it away to get new credentials"));
        return serde_json::from_slice(&json).map_err(damaged).map_err(Error::file(path));
    }
    let credentials = Credentials::generate()?;
    let json = serde_json::to_vec_pretty(&credentials).map_err(io::Error::from).map_err(Error::file(&path))?;
    private_file::write(&path, &json, Durability::Synced)?;
    Ok(credentials)
}
