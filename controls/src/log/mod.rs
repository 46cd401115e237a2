//! The request log: who did what to which object, and with what result. It never sees a body.

mod entry;
mod roles;

use std::{collections::VecDeque, fmt, sync::Arc};

use coracle_api::Attempt;
use coracle_schema::time::Time;
pub use entry::LoggedRequest;
pub(crate) use entry::REQUEST;
use parking_lot::Mutex;
use roles::Needs;
pub(crate) use roles::ROLE;

use crate::Controls;

const KEPT: usize = 10_000;
/// No valid name is longer, while a URL may be.
const LONGEST_TEXT: usize = 512;

/// What is told of each request, as it is answered.
#[derive(Clone)]
pub struct Observer(Arc<dyn Fn(&LoggedRequest) + Send + Sync>);

impl Observer {
    /// Wraps a closure.
    pub fn new(observe: impl Fn(&LoggedRequest) + Send + Sync + 'static) -> Self {
        Self(Arc::new(observe))
    }
}

impl fmt::Debug for Observer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Observer")
    }
}

pub(crate) struct Log {
    observer: Option<Observer>,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    latest: VecDeque<LoggedRequest>,
    count: u64,
    needs: Needs,
}

impl Log {
    pub fn new(observer: Option<Observer>) -> Self {
        Self { observer, contents: Mutex::default() }
    }

    pub fn add(&self, mut attempt: Attempt, time: Time) {
        let Attempt { group, endpoint, namespace, name, path, verb, .. } = &mut attempt;
        let verb = (verb.len() > LONGEST_TEXT).then(|| verb.to_mut());
        for text in [group, endpoint, namespace, name, path].into_iter().chain(verb) {
            if text.len() > LONGEST_TEXT {
                *text = text[..text.floor_char_boundary(LONGEST_TEXT)].into();
            }
        }
        let mut entry = LoggedRequest { number: 0, time, attempt };
        self.observer.iter().for_each(|Observer(observe)| observe(&entry));

        let mut contents = self.contents.lock();
        contents.count += 1;
        entry.number = contents.count;
        contents.needs.note(&entry.attempt);
        if contents.latest.len() == KEPT {
            contents.latest.pop_front();
        }
        contents.latest.push_back(entry);
    }
}

/// To authorization a namespace is inside itself. To a reader it is in none, and no Role can be there before it is.
fn namespace_of(attempt: &Attempt) -> &str {
    let is_namespace = attempt.group.is_empty() && attempt.endpoint.split('/').next() == Some("namespaces");
    if is_namespace { "" } else { &attempt.namespace }
}

impl Controls {
    /// The latest requests, the oldest first.
    pub fn requests(&self) -> Vec<LoggedRequest> {
        self.log.contents.lock().latest.iter().cloned().collect()
    }
}
