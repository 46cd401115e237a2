//! Issues certificates. They are put together here because rcgen cannot write a subject with several organizations.

use std::ops::Range;

use chrono::Datelike;
use coracle_schema::time::Time;
use pem::{EncodeConfig, LineEnding, Pem};
use ring::{
    rand::{self, SystemRandom},
    signature::{ECDSA_P256_SHA256_ASN1_SIGNING, EcdsaKeyPair},
};
use serde::Deserialize;
use yasna::{
    Tag,
    tags::{
        TAG_BITSTRING, TAG_BOOLEAN, TAG_GENERALIZEDTIME, TAG_INTEGER, TAG_OCTETSTRING, TAG_OID, TAG_SEQUENCE,
        TAG_UTCTIME,
    },
};

use super::{
    CertificateRequest, Error, Host,
    der::{self, constructed, primitive},
    request::ALTERNATIVE_NAMES,
    signature::ECDSA_SHA256,
    subject,
};

const KEY_USAGE: &[u8] = &[0x55, 0x1d, 0x0f];
const BASIC_CONSTRAINTS: &[u8] = &[0x55, 0x1d, 0x13];
const EXTENDED_KEY_USAGE: &[u8] = &[0x55, 0x1d, 0x25];
const SERVER_AUTH: &[u8] = &[0x2b, 0x06, 0x01, 0x05, 0x05, 0x07, 0x03, 0x01];
const CLIENT_AUTH: &[u8] = &[0x2b, 0x06, 0x01, 0x05, 0x05, 0x07, 0x03, 0x02];

/// What a certificate may be used for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs, reason = "each is the usage that it is named for")]
pub enum Usage {
    #[serde(rename = "digital signature")]
    DigitalSignature,
    #[serde(rename = "key encipherment")]
    KeyEncipherment,
    #[serde(rename = "server auth")]
    ServerAuth,
    #[serde(rename = "client auth")]
    ClientAuth,
    /// One that no certificate gets from here.
    #[serde(untagged)]
    Other(String),
}

/// What a signer grants.
pub struct Terms<'a> {
    /// What the certificate may be used for.
    pub usages: &'a [Usage],
    /// When it is valid.
    pub validity: Range<Time>,
}

/// A certificate authority with a P-256 key.
#[derive(Clone, Default)]
pub struct Authority {
    /// Its certificate, as PEM.
    pub certificate: String,
    /// Its key, as PKCS #8 in PEM.
    pub key: String,
}

impl Authority {
    /// A certificate as PEM, with the request's subject, key and alternative names, and nothing else that it asks for.
    pub fn issue(&self, request: &CertificateRequest, terms: &Terms<'_>) -> Result<String, Error> {
        let block = Pem::new("CERTIFICATE", self.sign(request, terms).ok_or(Error::Authority)?);
        Ok(pem::encode_config(&block, EncodeConfig::new().set_line_ending(LineEnding::LF)))
    }

    fn sign(&self, request: &CertificateRequest, terms: &Terms<'_>) -> Option<Vec<u8>> {
        let (random, key) = (SystemRandom::new(), pem::parse(&self.key).ok()?);
        let key = EcdsaKeyPair::from_pkcs8(&ECDSA_P256_SHA256_ASN1_SIGNING, key.contents(), &random).ok()?;
        let [.., issuer, _key] = der::certificate(pem::parse(&self.certificate).ok()?.contents())?;
        let serial: [u8; 16] = rand::generate(&random).ok()?.expose();
        let algorithm = sequence(&[&primitive(TAG_OID, ECDSA_SHA256)]);
        let version_3 = constructed(Tag::context(0), &[&primitive(TAG_INTEGER, &[2])]);
        let body = sequence(&[
            &version_3,
            // The first byte keeps the number positive.
            &primitive(TAG_INTEGER, &[&[1], &serial[..]].concat()),
            &algorithm,
            &der::encoded(&issuer),
            &sequence(&[&time(terms.validity.start), &time(terms.validity.end)]),
            &subject::in_go_order(&request.name)?,
            &der::encoded(&request.key_info),
            &constructed(Tag::context(3), &[&extensions(request, terms.usages)]),
        ]);
        let signature = key.sign(&random, &body).ok()?;
        Some(sequence(&[&body, &algorithm, &primitive(TAG_BITSTRING, &[&[0], signature.as_ref()].concat())]))
    }
}

fn extensions(request: &CertificateRequest, usages: &[Usage]) -> Vec<u8> {
    let flag = |usage, bit: u8| if usages.contains(&usage) { bit } else { 0 };
    let flags = flag(Usage::DigitalSignature, 0x80) | flag(Usage::KeyEncipherment, 0x20);
    let purposes = [(Usage::ServerAuth, SERVER_AUTH), (Usage::ClientAuth, CLIENT_AUTH)].into_iter();
    let purposes = purposes.filter(|(usage, _)| usages.contains(usage)).flat_map(|(_, name)| primitive(TAG_OID, name));
    let hosts = [Host::Dns, Host::Email, Host::Ip, Host::Uri].into_iter().flat_map(|host| request.hosts(host));
    let list = |members: Vec<u8>| (!members.is_empty()).then(|| sequence(&[&members]));
    let critical = primitive(TAG_BOOLEAN, &[0xff]);
    let table: [(_, &[u8], _); 4] = [
        (KEY_USAGE, &critical, (flags != 0).then(|| primitive(TAG_BITSTRING, &[flags.trailing_zeros() as u8, flags]))),
        (EXTENDED_KEY_USAGE, &[], list(purposes.collect())),
        (BASIC_CONSTRAINTS, &critical, Some(sequence(&[]))),
        (ALTERNATIVE_NAMES, &[], list(hosts.flat_map(der::encoded).collect())),
    ];
    let present = table.into_iter().filter_map(|(name, critical, value)| {
        Some(sequence(&[&primitive(TAG_OID, name), critical, &primitive(TAG_OCTETSTRING, &value?)]))
    });
    sequence(&[&present.collect::<Vec<_>>().concat()])
}

fn time(time: Time) -> Vec<u8> {
    let (tag, year) = if time.year() < 2050 { (TAG_UTCTIME, "%y") } else { (TAG_GENERALIZEDTIME, "%Y") };
    primitive(tag, format!("{}{}", time.format(year), time.format("%m%d%H%M%SZ")).as_bytes())
}

fn sequence(encoded_members: &[&[u8]]) -> Vec<u8> {
    constructed(TAG_SEQUENCE, encoded_members)
}
