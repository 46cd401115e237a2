//! Which answers are worth compressing for a client that accepts gzip.

use hyper::body::Body;
use tower_http::compression::Predicate;

/// The real server compresses nothing smaller.
const LARGE_BYTES: u64 = 128 * 1024;

/// Picks the large answers. As an extension, it marks one whose size is not known when it begins.
#[derive(Clone, Copy)]
pub(crate) struct IsLarge;

impl Predicate for IsLarge {
    fn should_compress<B: Body>(&self, response: &http::Response<B>) -> bool {
        response.body().size_hint().lower() > LARGE_BYTES || response.extensions().get::<Self>().is_some()
    }
}
