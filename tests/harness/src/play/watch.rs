//! Reads the events of a watch.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::client::Reply;
use crate::protobuf;

/// An open watch.
pub struct Watch {
    reply: Reply,
    unread: Vec<u8>,
}

impl Watch {
    pub fn new(reply: Reply) -> Self {
        Self { reply, unread: Vec::new() }
    }

    /// Waits for one event. `None` is the end of the watch.
    pub fn next(&mut self) -> Result<Option<Value>> {
        loop {
            if let Some(event) = self.take_event()? {
                return Ok(Some(event));
            }
            let Some(chunk) = self.reply.read()? else {
                ensure!(self.unread.is_empty(), "the watch ended within an event");
                return Ok(None);
            };
            self.unread.extend_from_slice(&chunk);
        }
    }

    /// A protobuf event follows its length, and a JSON event is a line.
    fn take_event(&mut self) -> Result<Option<Value>> {
        let (event, length) = if self.reply.content_type().starts_with(protobuf::MEDIA_TYPE) {
            let Some((length, rest)) = self.unread.split_first_chunk() else { return Ok(None) };
            let Some(frame) = rest.get(..u32::from_be_bytes(*length) as usize) else { return Ok(None) };
            (protobuf::decode_event(frame)?, length.len() + frame.len())
        } else {
            let Some(end) = self.unread.iter().position(|byte| *byte == b'\n') else { return Ok(None) };
            (serde_json::from_slice(&self.unread[..end])?, end + 1)
        };
        self.unread.drain(..length);
        Ok(Some(event))
    }
}
