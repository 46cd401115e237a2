//! Whom a certificate is for.

use yasna::{
    models::TaggedDerValue,
    tags::{TAG_BMPSTRING, TAG_SEQUENCE, TAG_SET},
};

use super::der;

const COMMON_NAME: &[u8] = &[0x55, 0x04, 0x03];
const ORGANIZATION: &[u8] = &[0x55, 0x04, 0x0a];

/// The parts of a distinguished name that stand for a user and its groups.
#[derive(Debug, Default)]
pub struct Subject {
    /// The last common name, or empty text.
    pub common_name: String,
    /// Every organization.
    pub organizations: Vec<String>,
}

impl Subject {
    /// The subject of a certificate in DER.
    pub fn of_certificate(certificate: &[u8]) -> Option<Self> {
        let [.., name, _key] = der::certificate(certificate)?;
        Self::read(&name)
    }

    pub(super) fn read(name: &TaggedDerValue) -> Option<Self> {
        let mut subject = Self::default();
        for set in der::members(name)? {
            for attribute in der::members(&set)? {
                let [identifier, value] = &der::members(&attribute)?[..] else { return None };
                match identifier.value() {
                    COMMON_NAME => subject.common_name = text(value)?,
                    ORGANIZATION => subject.organizations.push(text(value)?),
                    _ => {}
                }
            }
        }
        Some(subject)
    }
}

/// A name as Go writes it again: the attributes that it knows, in its order, with those of one type in one set.
pub(super) fn in_go_order(name: &TaggedDerValue) -> Option<Vec<u8>> {
    /// Country, province, locality, street, postal code, organization, unit, common name and serial number.
    const ORDER: [u8; 9] = [6, 8, 7, 9, 17, 10, 11, 3, 5];
    let attributes: Vec<_> = der::members(name)?.iter().filter_map(der::members).flatten().collect();
    let set = |number: u8| {
        let identifier = [0x55, 0x04, number];
        let of_type = attributes.iter().filter(|pair| der::identifier(pair).is_some_and(|name| name == identifier));
        let mut members: Vec<_> = of_type.map(der::encoded).collect();
        if identifier == COMMON_NAME {
            members = members.pop().into_iter().collect();
        }
        members.sort();
        (!members.is_empty()).then(|| der::constructed(TAG_SET, &[&members.concat()]))
    };
    Some(der::constructed(TAG_SEQUENCE, &[&ORDER.into_iter().filter_map(set).collect::<Vec<_>>().concat()]))
}

fn text(value: &TaggedDerValue) -> Option<String> {
    if value.tag() != TAG_BMPSTRING {
        return String::from_utf8(value.value().into()).ok();
    }
    let units: Vec<_> = value.value().as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    String::from_utf16(&units).ok()
}
