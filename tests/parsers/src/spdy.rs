//! The frames of a Pod's streams.

// The two files are private to their crate, and need nothing else of it.
#[allow(dead_code)]
#[path = "../../../streams/src/wire/spdy/frame.rs"]
mod frame;
#[allow(dead_code)]
#[path = "../../../streams/src/wire/spdy/headers.rs"]
mod headers;

use bytes::BytesMut;

use self::frame::{Decoder, Frame, Malformed};
use crate::Parser;

pub const STREAM_FRAMES: Parser = Parser {
    name: "stream-frames",
    check: |input| assert_eq!(decode(input, 7), decode(input, usize::MAX)),
    samples: || {
        let mut packer = headers::Packer::new();
        let mut open = |stream: u32| {
            let packed = packer.pack(&[("streamType", "data"), ("port", "80")]).expect("headers can be packed");
            frame::control(frame::SYN_STREAM, &[&stream.to_be_bytes(), &[0; 6], &packed])
        };
        vec![[open(1), frame::data(1, b"hello", true), frame::ping(1), open(3), frame::refusal(3)].concat()]
    },
};

fn decode(bytes: &[u8], piece_length: usize) -> Result<Vec<Frame>, Malformed> {
    let (mut decoder, mut buffer, mut frames) = (Decoder::new(), BytesMut::new(), Vec::new());
    for piece in bytes.chunks(piece_length) {
        buffer.extend_from_slice(piece);
        while let Some(frame) = decoder.decode(&mut buffer)? {
            frames.push(frame);
        }
    }
    Ok(frames)
}
