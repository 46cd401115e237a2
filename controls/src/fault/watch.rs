//! What faults and restores do to a watch, from when it opens until it ends.

use std::{collections::VecDeque, sync::Arc};

use coracle_api::{Attempt, Events};
use coracle_registry::{Event, Watch};
use coracle_schema::{ApiError, Reason, Result, time::Time};
use futures_util::{StreamExt, future::OptionFuture, stream::unfold};
use tokio::sync::watch::Receiver;

use super::{Armed, Board, Faults, spec::can_be_hit};
use crate::clock::later;

/// How many batches a lagging watch holds. The rest wait in storage, as for any slow client.
const MAX_HELD: usize = 1024;

/// A batch of events, a last error, or the end.
type Next = Option<Result<Vec<Event>>>;

struct Tampered {
    faults: Faults,
    board: Receiver<Board>,
    attempt: Attempt,
    watch: Watch,
    /// How many restores there had been when it opened.
    restores: u64,
    /// The faults that have had their chance at it, each with whether it hit.
    met: Vec<(Arc<Armed>, bool)>,
    /// What lags, with the time at which it came.
    held: VecDeque<(Time, Next)>,
}

impl Faults {
    pub fn watch(&self, attempt: Attempt, watch: Watch) -> Events {
        if !can_be_hit(&attempt) {
            return unfold(watch, async |mut watch| Some((watch.next().await?, watch))).boxed();
        }
        let (mut board, restores) = (self.board.subscribe(), self.board.borrow().restores);
        board.mark_changed();
        let watch =
            Tampered { faults: self.clone(), board, attempt, watch, restores, met: Vec::new(), held: [].into() };
        let until_error = |watch: Option<Tampered>| async {
            let mut watch = watch?;
            let next = watch.next().await?;
            let rest = next.is_ok().then_some(watch);
            Some((next, rest))
        };
        unfold(Some(watch), until_error).boxed()
    }
}

impl Tampered {
    async fn next(&mut self) -> Next {
        loop {
            let lag = self.met.iter().filter(|(_, hit)| *hit).filter_map(|(it, _)| it.spec.watch.as_ref()?.lag).max();
            let due = self.held.front().map(|(came, _)| later(*came, lag.unwrap_or_default()));
            let has_room = self.held.len() < MAX_HELD && !matches!(self.held.back(), Some((_, None)));
            let clock = self.faults.registry.clock();
            tokio::select! {
                // A fault holds from the moment at which its create returns.
                biased;
                Ok(()) = self.board.changed() => {
                    if let Some(end) = self.meet_board().await {
                        return end;
                    }
                }
                Some(()) = OptionFuture::from(due.map(|due| clock.sleep_until(due))) => return self.held.pop_front()?.1,
                next = self.watch.next(), if has_room => match lag {
                    None if self.held.is_empty() => return next,
                    _ => self.held.push_back((clock.now(), next)),
                },
            }
        }
    }

    /// Gives each new fault its one chance. If the watch has to end, this tells how.
    async fn meet_board(&mut self) -> Option<Next> {
        let expired = |why: &str| {
            Some(Some(Err(ApiError::new(Reason::Expired, format_args!("too old resource version: {why}")))))
        };
        let faults: Vec<_> = {
            let board = self.board.borrow_and_update();
            if board.restores != self.restores {
                return expired("the cluster was restored from a snapshot");
            }
            self.met.retain(|(fault, _)| board.has(fault));
            board.faults.values().cloned().collect()
        };
        for fault in faults {
            let is_new = !self.met.iter().any(|(known, _)| Arc::ptr_eq(known, &fault));
            let Some(effect) = fault.spec.watch.as_ref().filter(|_| is_new) else { continue };
            let is_hit = fault.hits(&self.attempt);
            self.met.push((fault.clone(), is_hit));
            if is_hit {
                self.faults.show_hits(&fault).await;
                if effect.expire {
                    return expired(&format!("injected by the Fault {:?}", fault.name));
                } else if effect.drop {
                    return Some(None);
                }
            }
        }
        None
    }
}
