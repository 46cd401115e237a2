//! Reads the files of keys, certificates and tokens that the flags name.

use std::{fmt::Display, fs, io, path::Path, sync::Arc};

use coracle::{Error, KeyPair, TlsIdentity};
use coracle_api::transport::Credentials;
use coracle_registry::{
    Token, User,
    authentication::{SigningKey, VerifyingKey},
};
use tempfile::NamedTempFile;

use super::flags::Flags;

pub fn tls_identity(flags: &Flags) -> Result<TlsIdentity, Error> {
    let folder = flags.cert_dir.clone().unwrap_or_default();
    let certificate = flags.tls_cert_file.clone().unwrap_or_else(|| folder.join("apiserver.crt"));
    let key = flags.tls_private_key_file.clone().unwrap_or_else(|| folder.join("apiserver.key"));
    if flags.tls_cert_file.is_none() && !certificate.exists() && !key.exists() {
        // Clients take the same file as their authority.
        let Credentials { server, ca, .. } = Credentials::generate()?;
        write(&folder, &key, &server.key)?;
        write(&folder, &certificate, &(server.certificate + &ca.certificate))?;
    }
    Ok(TlsIdentity {
        server: KeyPair { certificate: read(&certificate)?, key: read(&key)? },
        client_authorities: flags.client_ca_file.as_deref().map(read).transpose()?,
    })
}

pub fn account_keys(flags: &Flags) -> Result<(Arc<SigningKey>, Vec<VerifyingKey>), Error> {
    let signing = parse(&flags.service_account_signing_key_file, |pem| SigningKey::from_pem(pem.as_bytes()))?;
    let mut verifying = Vec::new();
    for path in &flags.service_account_key_file {
        verifying.extend(parse(path, |pem| VerifyingKey::from_pem(pem.as_bytes()))?);
    }
    Ok((signing.into(), verifying))
}

pub fn static_tokens(path: &Path) -> Result<Vec<(Token, Arc<User>)>, Error> {
    let entry = |(number, line): (u32, &str)| match &columns(line)[..] {
        [token, name, uid, more @ ..] if !token.is_empty() => {
            let groups = more.iter().take(1).flat_map(|groups| groups.split(',')).map(String::from);
            Ok((Token(token.clone()), User { uid: uid.clone(), ..User::authenticated(name, groups) }.into()))
        }
        _ => Err(format!("line {number} is not TOKEN,USER,UID")),
    };
    parse(path, |text| (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()).map(entry).collect())
}

/// One line of CSV. Within quotes a comma is text, and two quotes are one.
fn columns(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let columns = line.split(|symbol| {
        is_quoted ^= symbol == '"';
        symbol == ',' && !is_quoted
    });
    let unquoted = |column: &str| Some(column.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""));
    columns.map(|column| unquoted(column).unwrap_or_else(|| column.into())).collect()
}

fn read(path: &Path) -> Result<String, Error> {
    fs::read_to_string(path).map_err(|cause| Error::File { path: path.into(), cause })
}

fn parse<T, E: Display>(path: &Path, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T, Error> {
    parse(&read(path)?).map_err(|why| Error::File { path: path.into(), cause: io::Error::other(why.to_string()) })
}

/// Only its owner can read the file.
fn write(folder: &Path, path: &Path, text: &str) -> Result<(), Error> {
    let write = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let file = NamedTempFile::new_in(folder)?;
        fs::write(&file, text)?;
        Ok(file.into_temp_path().persist(path)?)
    };
    write().map_err(|cause| Error::File { path: path.into(), cause })
}
