//! Watch: the changes to the objects that match, in order.

use std::{pin::pin, sync::Arc, time::Duration};

use coracle_schema::{ApiError, Reason, Result};
use coracle_storage::{Change, Revision, Watcher};
use futures_util::future::{BoxFuture, Either, select};
use tokio::time::Instant;

use super::{ListOptions, filter::Filter, version};
use crate::{Record, Registry, Request, Summary, registry::storage_failure};

const BOOKMARK_EVERY: Duration = Duration::from_secs(60);
/// A watch that will time out gets a last bookmark this long before, to resume from.
const LAST_BOOKMARK_LEAD: Duration = Duration::from_secs(2);
/// Longer than any watch lives, and short enough to add to an instant.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(365 * 24 * 3600);

/// Something that a watcher is told.
#[derive(Clone, Debug)]
pub enum Event {
    /// An object exists, or has begun to match.
    Added(Record),
    /// An object that matches has changed.
    Modified(Record),
    /// An object is gone or has ceased to match. This is its last matching state, at the revision that ended it.
    Deleted(Record),
    /// Every event up to a revision has been sent.
    Bookmark {
        /// The revision to resume from.
        revision: Revision,
        /// Whether this marks the end of the objects that existed when the watch began.
        ends_initial_events: bool,
    },
}

/// An open watch.
pub struct Watch {
    registry: Arc<Registry>,
    state: State,
    filter: Filter,
    redefined: BoxFuture<'static, ()>,
    ends_at: Option<Instant>,
    bookmark_at: Option<Instant>,
}

enum State {
    Following {
        /// What has been taken from storage and not yet told, in the stored version until it is.
        pending: Vec<Transition>,
        /// The revision of the objects that the watch begins with, until its bookmark has been sent.
        initial_end: Option<Revision>,
        changes: Watcher<Summary>,
    },
    /// The watch opens, as the real server's does, only to deliver an error.
    Failed(ApiError),
    Ended,
}

impl Registry {
    /// Opens a watch.
    pub async fn watch(self: &Arc<Self>, request: &Request, options: &ListOptions) -> Result<Watch> {
        options.validate_for_watch()?;
        let filter = Filter::new(request, options)?;
        self.publish_definitions(request, || filter.range.clone()).await?;
        let named = version::parse(&options.resource_version).map_err(|fault| ApiError::new(Reason::Unknown, fault))?;
        let state = self.follow(request, &filter, named, options).await.unwrap_or_else(State::Failed);
        let ends_at = options.timeout.map(|timeout| Instant::now() + timeout.min(LONGEST_TIMEOUT));
        let bookmark_at = options.allow_watch_bookmarks.then(|| next_bookmark(ends_at));
        Ok(Watch { registry: self.clone(), state, filter, redefined: self.redefinition(request), ends_at, bookmark_at })
    }

    async fn follow(
        &self,
        request: &Request,
        filter: &Filter,
        named: Revision,
        options: &ListOptions,
    ) -> Result<State> {
        let (mut pending, mut initial_end) = (Vec::new(), None);
        let after = if options.send_initial_events.unwrap_or(named == 0) {
            self.reach(request, named).await?;
            let snapshot = self.store.snapshot();
            let matches = snapshot.range(&filter.range).filter(|entry| filter.may_match(entry));
            pending.extend(matches.map(|entry| [None, Some(Record::new(entry.clone()))]));
            initial_end = options.allow_watch_bookmarks.then(|| snapshot.revision());
            snapshot.revision()
        } else if named == 0 {
            self.reach(request, 0).await.map(|()| self.store.revision())?
        } else {
            named
        };
        Ok(State::Following {
            pending,
            initial_end,
            changes: self.store.watch(filter.range.clone(), after).map_err(watch_failure)?,
        })
    }
}

impl ListOptions {
    fn validate_for_watch(&self) -> Result<()> {
        self.validate(|matching, initial_events| {
            matching
                .when(!initial_events.is_null() && self.resource_version_match != "NotOlderThan")
                .forbidden("sendInitialEvents requires setting resourceVersionMatch to NotOlderThan");
            let matching = matching.optional();
            matching
                .when(initial_events.is_null())
                .forbidden("resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
            matching.one_of(&["NotOlderThan"]);
            matching
                .when(!self.continue_token.is_empty())
                .forbidden("resourceVersionMatch is forbidden when continue is provided");
        })
    }
}

impl Watch {
    /// The next events, of which there is at least one. An error is the last thing that a watch gives.
    /// Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<Vec<Event>>> {
        let next = self.step().await;
        if !matches!(next, Some(Ok(_))) {
            self.state = State::Ended;
        }
        next
    }

    async fn step(&mut self) -> Option<Result<Vec<Event>>> {
        let (pending, initial_end, changes) = match &mut self.state {
            State::Following { pending, initial_end, changes } => (pending, initial_end, changes),
            State::Failed(error) => return Some(Err(error.clone())),
            State::Ended => return None,
        };
        loop {
            if self.filter.resource.versioning.is_some() {
                let records = pending.iter_mut().flatten().flatten().collect();
                if let Err(error) = self.registry.present_in_turn(&self.filter.resource, records).await {
                    return Some(Err(error));
                }
            }
            let events = std::mem::take(pending).into_iter().filter_map(|transition| event(&self.filter, transition));
            let bookmark = initial_end.take().map(|revision| Event::Bookmark { revision, ends_initial_events: true });
            let events: Vec<_> = events.chain(bookmark).collect();
            if !events.is_empty() {
                return Some(Ok(events));
            }

            let due = [self.bookmark_at, self.ends_at].into_iter().flatten().min();
            // Changes go first, so that a watch sees every object deleted before it ends with their definition.
            let mut next = async || match select(pin!(changes.next()), &mut self.redefined).await {
                Either::Left((batch, _)) => batch,
                Either::Right(_) => Err(coracle_storage::Error::Closed),
            };
            let batch = match due {
                Some(due) if due <= Instant::now() => None,
                Some(due) => tokio::time::timeout_at(due, next()).await.ok(),
                None => Some(next().await),
            };
            match batch {
                Some(Ok(batch)) => pending.extend(batch.into_iter().map(|change| transition(&self.filter, change))),
                Some(Err(coracle_storage::Error::Closed)) => return None,
                Some(Err(error)) => return Some(Err(watch_failure(error))),
                None if due == self.ends_at => return None,
                None => {
                    self.bookmark_at = Some(next_bookmark(self.ends_at));
                    return Some(Ok(vec![Event::Bookmark {
                        revision: changes.progress(),
                        ends_initial_events: false,
                    }]));
                }
            }
        }
    }
}

/// An object before and after a write, at that write's revision, where it may match.
type Transition = [Option<Record>; 2];

fn transition(filter: &Filter, change: Change<Summary>) -> Transition {
    let candidate = |entry| Some(Record::new(entry).at(change.revision)).filter(|it| filter.may_match(&it.entry));
    [change.previous.and_then(candidate), change.current.and_then(candidate)]
}

fn event(filter: &Filter, transition: Transition) -> Option<Event> {
    let [previous, current] = transition.map(|record| record.filter(|record| filter.confirms(record)));
    match (previous, current) {
        (None, current) => current.map(Event::Added),
        (Some(_), Some(current)) => Some(Event::Modified(current)),
        (Some(previous), None) => Some(Event::Deleted(previous)),
    }
}

fn next_bookmark(ends_at: Option<Instant>) -> Instant {
    let now = Instant::now();
    let last = ends_at.and_then(|end| end.checked_sub(LAST_BOOKMARK_LEAD)).filter(|last| *last > now);
    last.into_iter().fold(now + BOOKMARK_EVERY, Instant::min)
}

pub(crate) fn watch_failure(error: coracle_storage::Error) -> ApiError {
    match error {
        coracle_storage::Error::Compacted { requested, oldest } => {
            ApiError::new(Reason::Expired, format_args!("too old resource version: {requested} ({oldest})"))
        }
        other => storage_failure(other),
    }
}
