//! Properties of the frame parser, on seeded input.

use bytes::BytesMut;
use fastrand::Rng;

use super::{
    frame::{self, Decoder, Frame, Malformed},
    headers::{Headers, MAX_HEADER_BYTES, Packer},
};

fn opening(packer: &mut Packer, stream: u32, headers: &[(&str, &str)]) -> Vec<u8> {
    let packed = packer.pack(headers).expect("headers can be packed");
    frame::control(frame::SYN_STREAM, &[&stream.to_be_bytes(), &[0; 6], &packed])
}

/// Some frames, and their bytes.
fn conversation(random: &mut Rng) -> (Vec<Frame>, Vec<u8>) {
    let mut packer = Packer::new();
    let one = |_| {
        let (stream, is_last) = (random.u32(..1 << 31), random.bool());
        let text: String = (0..random.usize(..300)).map(|_| random.alphanumeric()).collect();
        match random.u8(..4) {
            0 => {
                let bytes = opening(&mut packer, stream, &[("streamType", &text)]);
                (Frame::Open { stream, headers: Headers(vec![("streamtype".into(), text)]), is_last: false }, bytes)
            }
            1 => (Frame::Reset { stream }, frame::refusal(stream)),
            2 => (Frame::Ping { id: stream }, frame::ping(stream)),
            _ => (
                Frame::Data { stream, bytes: text.clone().into(), is_last },
                frame::data(stream, text.as_bytes(), is_last),
            ),
        }
    };
    let (frames, bytes): (Vec<_>, Vec<_>) = (0..12).map(one).unzip();
    (frames, bytes.concat())
}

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

#[test]
fn frames_read_the_same_however_they_are_cut() {
    for seed in 0..100 {
        let mut random = Rng::with_seed(seed);
        let (frames, bytes) = conversation(&mut random);
        assert_eq!(decode(&bytes, random.usize(1..200)), Ok(frames), "seed {seed}");
    }
}

#[test]
fn damaged_frames_have_one_outcome_however_they_are_cut() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (_, mut bytes) = conversation(&mut random);
        for _ in 0..random.usize(1..20) {
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
        }
        assert_eq!(decode(&bytes, random.usize(1..50)), decode(&bytes, bytes.len()), "seed {seed}");
    }
}

#[test]
fn headers_past_the_limit_are_refused_packed_or_not() {
    let small_when_packed = opening(&mut Packer::new(), 1, &[("port", &"0".repeat(MAX_HEADER_BYTES))]);
    assert!(small_when_packed.len() < 1024);
    assert_eq!(decode(&small_when_packed, 1024), Err(Malformed));
    let only_the_head = &frame::control(frame::SYN_STREAM, &[&[0; MAX_HEADER_BYTES + 1]])[..8];
    assert_eq!(decode(only_the_head, 8), Err(Malformed));
}

#[test]
fn the_dictionary_has_the_checksum_that_clients_expect() {
    let packed = Packer::new().pack(&[]).expect("headers can be packed");
    assert_eq!(packed[2..6], 0xe3c6_a7c2_u32.to_be_bytes());
}
