//! DER, one level at a time.

use yasna::{PCBit, Tag, models::TaggedDerValue, tags::TAG_SEQUENCE};

/// The encoded object identifiers of the key algorithms.
pub const RSA: &[u8] = &[0x2a, 0x86, 0x48, 0x86, 0xf7, 0x0d, 0x01, 0x01, 0x01];
pub const ECDSA: &[u8] = &[0x2a, 0x86, 0x48, 0xce, 0x3d, 0x02, 0x01];
pub const ED25519: &[u8] = &[0x2b, 0x65, 0x70];
/// Those of the curves.
pub const P256: &[u8] = &[0x2a, 0x86, 0x48, 0xce, 0x3d, 0x03, 0x01, 0x07];
pub const P384: &[u8] = &[0x2b, 0x81, 0x04, 0x00, 0x22];

/// The members of an encoded sequence.
pub fn sequence(der: &[u8]) -> Option<Vec<TaggedDerValue>> {
    yasna::parse_der(der, |reader| reader.collect_sequence_of(|member| member.read_tagged_der())).ok()
}

/// The members of a sequence, a set, or a tagged value that holds others.
pub fn members(value: &TaggedDerValue) -> Option<Vec<TaggedDerValue>> {
    sequence(&constructed(TAG_SEQUENCE, &[value.value()])).filter(|_| value.pcbit() == PCBit::Constructed)
}

/// The object identifier with which an algorithm, an attribute or an extension begins.
pub fn identifier(value: &TaggedDerValue) -> Option<Vec<u8>> {
    Some(members(value)?.first()?.value().into())
}

/// The sequences in a certificate's body: its signature's algorithm, its issuer, its validity, its subject and its key.
pub fn certificate(der: &[u8]) -> Option<[TaggedDerValue; 5]> {
    let [body, _, _] = &sequence(der)?[..] else { return None };
    members(body)?.into_iter().filter(|part| part.tag() == TAG_SEQUENCE).collect::<Vec<_>>().try_into().ok()
}

/// A bit string begins with the number of its unused bits.
pub fn bits(string: &TaggedDerValue) -> &[u8] {
    string.value().get(1..).unwrap_or_default()
}

pub fn encoded(value: &TaggedDerValue) -> Vec<u8> {
    yasna::construct_der(|writer| writer.write_tagged_der(value))
}

pub fn primitive(tag: Tag, bytes: &[u8]) -> Vec<u8> {
    encoded(&TaggedDerValue::from_tag_pc_and_bytes(tag, PCBit::Primitive, bytes.into()))
}

pub fn constructed(tag: Tag, encoded_members: &[&[u8]]) -> Vec<u8> {
    encoded(&TaggedDerValue::from_tag_pc_and_bytes(tag, PCBit::Constructed, encoded_members.concat()))
}
