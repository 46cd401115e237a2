//! SPDY's header blocks. Those of one direction of a connection are one zlib stream, with a preset dictionary.

use std::sync::LazyLock;

use bytes::{Buf, BufMut};
use zlib_rs::{Deflate, DeflateFlush, Inflate, InflateError, InflateFlush};

use super::frame::Malformed;

/// The limit on a block, packed or not. Those of Kubernetes have three short headers.
pub const MAX_HEADER_BYTES: usize = 16 * 1024;
const WINDOW_BITS: u8 = 15;

/// The dictionary that the SPDY/3 draft prescribes: words, each after its length, and then plain text.
static DICTIONARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut dictionary = Vec::new();
    WORDS.split(',').for_each(|word| put_text(&mut dictionary, word));
    dictionary.extend(TEXT.bytes());
    dictionary
});
const WORDS: &str = "\
    options,head,post,put,delete,trace,accept,accept-charset,accept-encoding,accept-language,accept-ranges,age,all\
    ow,authorization,cache-control,connection,content-base,content-encoding,content-language,content-length,conten\
    t-location,content-md5,content-range,content-type,date,etag,expect,expires,from,host,if-match,if-modified-sinc\
    e,if-none-match,if-range,if-unmodified-since,last-modified,location,max-forwards,pragma,proxy-authenticate,pro\
    xy-authorization,range,referer,retry-after,server,te,trailer,transfer-encoding,upgrade,user-agent,vary,via,war\
    ning,www-authenticate,method,get,status,200 OK,version,HTTP/1.1,url,public,set-cookie,keep-alive,origin";
const TEXT: &str = "\
    100101201202205206300302303304305306307402405406407408409410411412413414415416417502504505203 Non-Authoritativ\
    e Information204 No Content301 Moved Permanently400 Bad Request401 Unauthorized403 Forbidden404 Not Found500 I\
    nternal Server Error501 Not Implemented503 Service UnavailableJan Feb Mar Apr May Jun Jul Aug Sept Oct Nov De\
    c 00:00:00 Mon, Tue, Wed, Thu, Fri, Sat, Sun, GMTchunked,text/html,image/png,image/jpg,image/gif,application/x\
    ml,application/xhtml+xml,text/plain,text/javascript,publicprivatemax-age=gzip,deflate,sdchcharset=utf-8charset\
    =iso-8859-1,utf-,*,enq=0.";

/// A stream's names and values. Names are in lower case.
#[derive(Debug, PartialEq)]
pub struct Headers(pub(super) Vec<(String, String)>);

impl Headers {
    /// A header's value, which is empty if it is missing.
    pub fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }
}

pub struct Unpacker(Inflate);

impl Unpacker {
    pub fn new() -> Self {
        Self(Inflate::new(true, WINDOW_BITS))
    }

    pub fn unpack(&mut self, packed: &[u8]) -> Result<Headers, Malformed> {
        let block = self.inflate(packed)?;
        let mut block = block.as_slice();
        let count = block.try_get_u32().map_err(|_| Malformed)?;
        let pairs = (0..count).map(|_| Some((take_text(&mut block)?.to_ascii_lowercase(), take_text(&mut block)?)));
        pairs.collect::<Option<_>>().map(Headers).ok_or(Malformed)
    }

    fn inflate(&mut self, packed: &[u8]) -> Result<Vec<u8>, Malformed> {
        let mut block = vec![0; MAX_HEADER_BYTES];
        let (read_before, written_before) = (self.0.total_in(), self.0.total_out());
        let mut outcome = self.0.decompress(packed, &mut block, InflateFlush::SyncFlush);
        if let Err(InflateError::NeedDict { .. }) = outcome {
            self.0.set_dictionary(&DICTIONARY).map_err(|_| Malformed)?;
            let rest = packed.get((self.0.total_in() - read_before) as usize..).ok_or(Malformed)?;
            outcome = self.0.decompress(rest, &mut block, InflateFlush::SyncFlush);
        }
        block.truncate((self.0.total_out() - written_before) as usize);
        if outcome.is_ok() && block.len() < MAX_HEADER_BYTES { Ok(block) } else { Err(Malformed) }
    }
}

pub struct Packer(Deflate);

impl Packer {
    pub fn new() -> Self {
        Self(Deflate::new(1, true, WINDOW_BITS))
    }

    pub fn pack(&mut self, headers: &[(&str, &str)]) -> Result<Vec<u8>, Malformed> {
        let mut block = Vec::new();
        block.put_u32(headers.len() as u32);
        headers.iter().flat_map(|(name, value)| [name, value]).for_each(|text| put_text(&mut block, text));
        let (mut packed, written_before) = (vec![0; 2 * block.len() + 64], self.0.total_out());
        if written_before == 0 {
            self.0.set_dictionary(&DICTIONARY).map_err(|_| Malformed)?;
        }
        self.0.compress(&block, &mut packed, DeflateFlush::SyncFlush).map_err(|_| Malformed)?;
        packed.truncate((self.0.total_out() - written_before) as usize);
        Ok(packed)
    }
}

fn put_text(block: &mut Vec<u8>, text: &str) {
    block.put_u32(text.len() as u32);
    block.extend(text.bytes());
}

fn take_text(block: &mut &[u8]) -> Option<String> {
    let length = block.try_get_u32().ok()? as usize;
    block.split_off(..length).map(|text| String::from_utf8_lossy(text).into())
}
