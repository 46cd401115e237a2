//! A request for a certificate, in PKCS #10.

use base64::{Engine, prelude::BASE64_STANDARD};
use yasna::{Tag, models::TaggedDerValue};

use super::{Error, Subject, der, signature};

const EXTENSION_REQUEST: &[u8] = &[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x09, 0x0e];
pub(super) const ALTERNATIVE_NAMES: &[u8] = &[0x55, 0x1d, 0x11];

/// The types of alternative name that a certificate can get, in the order in which it lists them. Each is its tag.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is the type that it is named for")]
pub enum Host {
    Dns = 2,
    Email = 1,
    Ip = 7,
    Uri = 6,
}

/// A request that was signed with the key that it holds.
pub struct CertificateRequest {
    /// Whom it is for.
    pub subject: Subject,
    pub(super) name: TaggedDerValue,
    pub(super) key_info: TaggedDerValue,
    hosts: Vec<TaggedDerValue>,
}

impl CertificateRequest {
    /// Reads and verifies PEM in base64, as `spec.request` holds it.
    pub fn parse(base64: &str) -> Result<Self, Error> {
        let block = BASE64_STANDARD.decode(base64).ok().and_then(|text| pem::parse(text).ok());
        let block = block.filter(|block| block.tag() == "CERTIFICATE REQUEST").ok_or(Error::NotPem)?;
        let parts = der::sequence(block.contents()).unwrap_or_default();
        let [body, algorithm, signature] = &parts[..] else { return Err(Error::Malformed) };
        let request = Self::read(body).ok_or(Error::Malformed)?;
        signature::verify(&request.key_info, algorithm, &der::encoded(body), signature)?;
        Ok(request)
    }

    /// Whether it asks for an alternative name of a type.
    pub fn has(&self, host: Host) -> bool {
        self.hosts(host).next().is_some()
    }

    pub(super) fn hosts(&self, host: Host) -> impl Iterator<Item = &TaggedDerValue> {
        self.hosts.iter().filter(move |name| name.tag() == Tag::context(host as u64))
    }

    fn read(body: &TaggedDerValue) -> Option<Self> {
        let [_version, name, key_info, attributes] = der::members(body)?.try_into().ok()?;
        let hosts = alternative_names(&attributes).unwrap_or_default();
        Some(Self { subject: Subject::read(&name)?, name, key_info, hosts })
    }
}

fn alternative_names(attributes: &TaggedDerValue) -> Option<Vec<TaggedDerValue>> {
    let value_of = |list: &TaggedDerValue, wanted: &[u8]| {
        let is_wanted = |entry: &TaggedDerValue| der::identifier(entry).is_some_and(|name| name == wanted);
        der::members(&der::members(list)?.into_iter().find(is_wanted)?)?.pop()
    };
    let extensions = der::members(&value_of(attributes, EXTENSION_REQUEST)?)?.pop()?;
    der::sequence(value_of(&extensions, ALTERNATIVE_NAMES)?.value())
}
