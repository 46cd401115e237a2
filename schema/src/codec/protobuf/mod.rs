//! Kubernetes' protobuf encoding, for every type of the [catalogue].
//!
//! A body is four magic bytes and an envelope, which holds the `apiVersion`, the `kind` and the object's bare message.

mod decode;
mod encode;
#[cfg(test)]
mod tests;
mod wire;

use serde_json::{Map, Value};

use self::wire::Entries;
pub use self::wire::Writer;
use crate::{
    catalogue::{self, meta_v1},
    model::Struct,
};

/// The media type of a protobuf body.
pub const MEDIA_TYPE: &str = "application/vnd.kubernetes.protobuf";

/// How many objects and lists may lie inside each other in a decoded body.
pub const MAX_DEPTH: usize = 128;

const MAGIC: &[u8] = b"k8s\0";
/// Fields 3 and 4, the content encoding and content type, which are empty for protobuf itself.
const ENVELOPE_END: &[u8] = b"\x1a\0\x22\0";

/// Why a body could not be decoded.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It does not even tell its kind.
    #[error(transparent)]
    Envelope(#[from] Fault),
    /// The envelope is sound, but the object in it is not.
    #[error("{fault}")]
    Message {
        /// The envelope's `apiVersion`, which may be empty.
        api_version: String,
        /// The envelope's `kind`, which may be empty.
        kind: String,
        /// What is wrong.
        fault: Fault,
    },
}

/// What is wrong with some bytes.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// There are no bytes at all.
    #[error("empty data")]
    Empty,
    /// The magic bytes are missing.
    #[error("provided data does not appear to be a protobuf message, expected prefix [107 56 115 0]")]
    NotProtobuf,
    /// Nothing follows the magic bytes.
    #[error("empty body")]
    NoEnvelope,
    /// A message ends in the middle of a field.
    #[error("unexpected EOF")]
    Truncated,
    /// A key or an integer is malformed.
    #[error("proto: {0}")]
    Malformed(#[from] prost::DecodeError),
    /// A field arrived in a form that its type does not have.
    #[error("proto: wrong wireType = {wire_type} for field {number}")]
    WireType {
        /// The field's number.
        number: u32,
        /// The form in which it arrived.
        wire_type: u8,
    },
    /// A value has no JSON form, as a time past every calendar has not.
    #[error("proto: invalid {0}")]
    Invalid(&'static str),
    /// Bytes that must hold JSON do not.
    #[error("proto: invalid embedded JSON: {0}")]
    EmbeddedJson(#[from] serde_json::Error),
    /// The body is nested deeper than [`MAX_DEPTH`].
    #[error("proto: exceeded max depth")]
    TooDeep,
}

/// Reads a body into its JSON tree, with the `apiVersion` and `kind` that its envelope names.
///
/// The message is read as that kind, or as `default` if the catalogue does not know it. Values are not checked or made
/// canonical, and a field that the message lacks stays absent: the JSON decoder does the rest.
pub fn decode(body: &[u8], default: &Struct) -> Result<Value, Error> {
    let envelope = match body.strip_prefix(MAGIC) {
        None if body.is_empty() => Err(Fault::Empty),
        None => Err(Fault::NotProtobuf),
        Some([]) => Err(Fault::NoEnvelope),
        Some(envelope) => Ok(envelope),
    }?;
    let [type_meta, message] = Entries::last_of(envelope)?;
    let [api_version, kind] = Entries::last_of(type_meta.bytes()?)?;
    let (api_version, kind) = (api_version.text()?, kind.text()?);
    let schema = match &*kind {
        // Clients send these under the group and version of what they delete.
        "DeleteOptions" => &meta_v1::DELETE_OPTIONS,
        _ => catalogue::find(&api_version, &kind).unwrap_or(default),
    };
    let mut object = Map::new();
    if let Err(fault) = decode::message(message.bytes()?, schema, &mut object, MAX_DEPTH) {
        return Err(Error::Message { api_version: api_version.into(), kind: kind.into(), fault });
    }
    for (name, text) in [("apiVersion", api_version), ("kind", kind)] {
        if !text.is_empty() {
            object.insert(name.into(), text.into());
        }
    }
    Ok(object.into())
}

/// Writes a decoded object as a bare message. A value that is absent, or not of its field's type, counts as zero.
pub fn encode(value: &Value, schema: &Struct) -> Vec<u8> {
    let mut out = Vec::with_capacity(1024);
    encode::message(value, schema, &mut Writer(&mut out));
    out
}

/// Makes a body of a bare message.
pub fn envelope(api_version: &str, kind: &str, message: &[u8]) -> Vec<u8> {
    const MOST_FRAMING: usize = 32;
    let mut body = Vec::with_capacity(MOST_FRAMING + api_version.len() + kind.len() + message.len());
    open_envelope((api_version, kind), message.len(), &mut body);
    body.extend_from_slice(message);
    body.extend_from_slice(ENVELOPE_END);
    body
}

fn open_envelope((api_version, kind): (&str, &str), message_length: usize, body: &mut Vec<u8>) {
    body.extend_from_slice(MAGIC);
    let mut out = Writer(body);
    out.message(1, |out| {
        out.bytes(1, api_version);
        out.bytes(2, kind);
    });
    out.header(2, message_length);
}

/// Makes the body of a list, of an `apiVersion` and `kind`, from its `metadata` and the bare messages of its items.
///
/// It gives the length of the list's message, and the body in pieces of about `piece_bytes`.
pub fn list<M: AsRef<[u8]>>(
    list_type: (&str, &str),
    list_meta: &Value,
    items: Vec<M>,
    piece_bytes: usize,
) -> (usize, impl Iterator<Item = Vec<u8>> + use<M>) {
    let (mut head, mut opening) = (Vec::new(), Vec::new());
    Writer(&mut head).message(1, |out| encode::message(list_meta, &meta_v1::LIST_META, out));
    let length = head.len() + items.iter().map(|item| wire::delimited_size(item.as_ref().len())).sum::<usize>();
    open_envelope(list_type, length, &mut opening);
    opening.append(&mut head);

    let mut items = items.into_iter().peekable();
    let middle = std::iter::from_fn(move || {
        items.peek()?;
        let mut piece = Vec::with_capacity(length.min(piece_bytes));
        let fits = |piece: &[u8], item: &M| piece.len() + wire::delimited_size(item.as_ref().len()) <= piece_bytes;
        while let Some(item) = items.next_if(|item| piece.is_empty() || fits(&piece, item)) {
            Writer(&mut piece).bytes(2, item);
        }
        Some(piece)
    });
    (length, [opening].into_iter().chain(middle).chain([ENVELOPE_END.into()]))
}

/// The part of an object's bare message that is a PartialObjectMetadata: the metadata is the first field of each kind.
pub fn only_metadata(message: &[u8]) -> &[u8] {
    let mut fields = Entries(message);
    fields.next();
    &message[..message.len() - fields.0.len()]
}

/// Appends one event of a watch stream: its length in four bytes, then a bare `WatchEvent`.
pub fn watch_frame(event_type: &str, enveloped_object: &[u8], out: &mut Vec<u8>) {
    let extension = wire::delimited_size(enveloped_object.len());
    let event = wire::delimited_size(event_type.len()) + wire::delimited_size(extension);
    out.extend_from_slice(&(event as u32).to_be_bytes());
    let mut out = Writer(out);
    out.bytes(1, event_type);
    out.header(2, extension);
    out.bytes(1, enveloped_object);
}
