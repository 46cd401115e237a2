//! SPDY's frames. Each has eight bytes of head: what it is, its flags, and the length of the rest.

use bytes::{Buf, Bytes, BytesMut};

use super::headers::{Headers, MAX_HEADER_BYTES, Unpacker};

const HEAD_BYTES: usize = 8;
/// The top bit of a head is set for a control frame, and the version follows it.
const CONTROL: u32 = 0x8000_0000;
const VERSION_3: u32 = 0x8003;
const LAST: u8 = 1;
const REFUSED_STREAM: u32 = 3;

pub(super) const SYN_STREAM: u32 = 1;
const SYN_REPLY: u32 = 2;
const RST_STREAM: u32 = 3;
const PING: u32 = 6;
const HEADERS: u32 = 8;

/// What a client sends.
#[derive(Debug, PartialEq)]
pub enum Frame {
    Open {
        stream: u32,
        headers: Headers,
        is_last: bool,
    },
    Data {
        stream: u32,
        bytes: Bytes,
        is_last: bool,
    },
    Reset {
        stream: u32,
    },
    Ping {
        id: u32,
    },
    /// Settings, windows and the like, which change nothing here.
    Other,
}

/// Bytes that are not SPDY/3, or that pass a limit. Nothing after them can be read.
#[derive(Debug, PartialEq)]
pub struct Malformed;

pub struct Decoder(Unpacker);

impl Decoder {
    pub fn new() -> Self {
        Self(Unpacker::new())
    }

    /// Takes the first frame off the buffer, if all of it is there.
    pub fn decode(&mut self, buffer: &mut BytesMut) -> Result<Option<Frame>, Malformed> {
        let Some(mut head) = buffer.get(..HEAD_BYTES) else { return Ok(None) };
        let (what, is_last, length) = (head.get_u32(), head.get_u8() & LAST != 0, head.get_uint(3) as usize);
        if what & CONTROL != 0 && (what >> 16 != VERSION_3 || length > MAX_HEADER_BYTES) {
            return Err(Malformed);
        }
        if buffer.len() < HEAD_BYTES + length {
            return Ok(None);
        }
        let bytes = buffer.split_to(HEAD_BYTES + length).freeze().slice(HEAD_BYTES..);
        if what & CONTROL == 0 {
            return Ok(Some(Frame::Data { stream: what, bytes, is_last }));
        }
        let id = || (&bytes[..]).try_get_u32().map_err(|_| Malformed);
        let mut headers_at = |start: usize| self.0.unpack(bytes.get(start..).ok_or(Malformed)?);
        Ok(Some(match what & 0xffff {
            // Between the id and the headers are an associated stream and a priority.
            SYN_STREAM => Frame::Open { stream: id()? & !CONTROL, headers: headers_at(10)?, is_last },
            // All headers are one compressed stream, so these must be read too.
            SYN_REPLY | HEADERS => headers_at(4).map(|_| Frame::Other)?,
            RST_STREAM => Frame::Reset { stream: id()? & !CONTROL },
            PING => Frame::Ping { id: id()? },
            _ => Frame::Other,
        }))
    }
}

pub fn data(stream: u32, bytes: &[u8], is_last: bool) -> Vec<u8> {
    encode(stream, if is_last { LAST } else { 0 }, &[bytes])
}

pub fn reply(stream: u32, packed_headers: &[u8]) -> Vec<u8> {
    control(SYN_REPLY, &[&stream.to_be_bytes(), packed_headers])
}

pub fn refusal(stream: u32) -> Vec<u8> {
    control(RST_STREAM, &[&stream.to_be_bytes(), &REFUSED_STREAM.to_be_bytes()])
}

pub fn ping(id: u32) -> Vec<u8> {
    control(PING, &[&id.to_be_bytes()])
}

pub(super) fn control(kind: u32, parts: &[&[u8]]) -> Vec<u8> {
    encode((VERSION_3 << 16) | kind, 0, parts)
}

fn encode(what: u32, flags: u8, parts: &[&[u8]]) -> Vec<u8> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let mut frame = Vec::with_capacity(HEAD_BYTES + length);
    frame.extend(what.to_be_bytes());
    frame.extend(((u32::from(flags) << 24) | length as u32).to_be_bytes());
    parts.iter().for_each(|part| frame.extend_from_slice(part));
    frame
}
