//! Numbered fields in bytes, with no knowledge of what they mean.

use std::borrow::Cow;

use prost::encoding::{self, DecodeContext, WireType};

use super::Fault;

/// The fields of one message, in the order in which they were sent.
pub(super) struct Entries<'a>(pub &'a [u8]);

/// One occurrence of a field.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub number: u32,
    pub payload: Payload<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Payload<'a> {
    Varint(u64),
    Fixed64(u64),
    Bytes(&'a [u8]),
    /// A wire type that no Kubernetes field has.
    Unused(WireType),
    /// Stands for a field that was not sent, and reads as the zero of every type.
    Absent,
}

impl<'a> Entries<'a> {
    /// The last occurrence of each of the fields 1 to `N`.
    pub fn last_of<const N: usize>(message: &'a [u8]) -> Result<[Entry<'a>; N], Fault> {
        let mut last = [Entry { number: 0, payload: Payload::Absent }; N];
        for entry in Self(message) {
            let entry = entry?;
            // prost refuses the number 0.
            if let Some(slot) = last.get_mut(entry.number as usize - 1) {
                *slot = entry;
            }
        }
        Ok(last)
    }

    fn read(&mut self) -> Result<Entry<'a>, Fault> {
        let rest = &mut self.0;
        let (number, wire_type) = encoding::decode_key(rest)?;
        let payload = match wire_type {
            WireType::Varint => Payload::Varint(encoding::decode_varint(rest)?),
            WireType::SixtyFourBit => {
                let bytes = rest.split_off(..8).and_then(<[u8]>::first_chunk).ok_or(Fault::Truncated)?;
                Payload::Fixed64(u64::from_le_bytes(*bytes))
            }
            WireType::LengthDelimited => {
                let length = encoding::decode_length_delimiter(&mut *rest)?;
                Payload::Bytes(rest.split_off(..length).ok_or(Fault::Truncated)?)
            }
            _ => {
                encoding::skip_field(wire_type, number, rest, DecodeContext::default())?;
                Payload::Unused(wire_type)
            }
        };
        Ok(Entry { number, payload })
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<Entry<'a>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.0.is_empty()).then(|| self.read())
    }
}

impl<'a> Entry<'a> {
    pub fn integer(self) -> Result<i64, Fault> {
        match self.payload {
            Payload::Varint(value) => Ok(value.cast_signed()),
            _ => self.zero_if_absent(),
        }
    }

    /// Cuts off the upper bits, as protobuf prescribes.
    pub fn int32(self) -> Result<i32, Fault> {
        Ok(self.integer()? as i32)
    }

    pub fn float(self) -> Result<f64, Fault> {
        match self.payload {
            Payload::Fixed64(bits) => Ok(f64::from_bits(bits)),
            _ => self.zero_if_absent(),
        }
    }

    pub fn bytes(self) -> Result<&'a [u8], Fault> {
        match self.payload {
            Payload::Bytes(bytes) => Ok(bytes),
            _ => self.zero_if_absent(),
        }
    }

    /// Go accepts any bytes as a string, and replaces what is not UTF-8 when it writes JSON.
    pub fn text(self) -> Result<Cow<'a, str>, Fault> {
        self.bytes().map(String::from_utf8_lossy)
    }

    fn zero_if_absent<T: Default>(self) -> Result<T, Fault> {
        let wire_type = match self.payload {
            Payload::Absent => return Ok(T::default()),
            Payload::Varint(_) => WireType::Varint,
            Payload::Fixed64(_) => WireType::SixtyFourBit,
            Payload::Bytes(_) => WireType::LengthDelimited,
            Payload::Unused(wire_type) => wire_type,
        };
        Err(Fault::WireType { number: self.number, wire_type: wire_type as u8 })
    }
}

/// Appends fields to a message.
pub struct Writer<'a>(pub &'a mut Vec<u8>);

impl Writer<'_> {
    /// Writes a varint.
    pub fn integer(&mut self, number: u32, value: i64) {
        encoding::int64::encode(number, &value, self.0);
    }

    /// Writes a double.
    pub fn float(&mut self, number: u32, value: f64) {
        encoding::double::encode(number, &value, self.0);
    }

    /// Writes bytes or text.
    pub fn bytes(&mut self, number: u32, bytes: impl AsRef<[u8]>) {
        self.header(number, bytes.as_ref().len());
        self.0.extend_from_slice(bytes.as_ref());
    }

    /// Begins a field whose content, of this length, follows.
    pub fn header(&mut self, number: u32, length: usize) {
        encoding::encode_key(number, WireType::LengthDelimited, self.0);
        encoding::encode_varint(length as u64, self.0);
    }

    /// Writes a field whose length is known only once its content is written.
    pub fn message(&mut self, number: u32, content: impl FnOnce(&mut Self)) {
        encoding::encode_key(number, WireType::LengthDelimited, self.0);
        let start = self.0.len();
        content(self);
        let length = self.0.len() - start;
        encoding::encode_varint(length as u64, self.0);
        self.0[start..].rotate_right(prost::length_delimiter_len(length));
    }
}

/// The size of a field with a number under 16 and content of this length.
pub(super) fn delimited_size(length: usize) -> usize {
    1 + prost::length_delimiter_len(length) + length
}
