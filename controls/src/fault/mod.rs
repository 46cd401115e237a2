//! Faults: requests that fail or wait, watches that end or lag, and controllers that are late.

mod armed;
mod builder;
mod kind;
mod spec;
mod watch;

use std::{collections::BTreeMap, sync::Arc};

use armed::Armed;
use axum::response::Response;
pub use builder::{Fault, Injected};
use chrono::TimeDelta;
use coracle_api::Attempt;
use coracle_registry::{Record, Registry};
use coracle_schema::{Object, Result, Tree, time::Time};
use futures_util::future::BoxFuture;
pub(crate) use kind::KIND;
use tokio::sync::watch::Sender;

use crate::{clock::later, kind::API_VERSION};

/// The faults of one cluster. Clones are the same faults.
#[derive(Clone)]
pub(crate) struct Faults {
    registry: Arc<Registry>,
    annex: Arc<Registry>,
    board: Sender<Board>,
}

/// What open watches and held requests are woken for.
#[derive(Default)]
struct Board {
    /// By name, which is the order in which they get a request.
    faults: BTreeMap<Arc<str>, Arc<Armed>>,
    restores: u64,
}

impl Board {
    fn has(&self, fault: &Arc<Armed>) -> bool {
        self.faults.get(&fault.name).is_some_and(|set| Arc::ptr_eq(set, fault))
    }

    fn lags(&self) -> BTreeMap<String, TimeDelta> {
        let mut lags = BTreeMap::<_, TimeDelta>::new();
        for spec in self.faults.values().map(|fault| &fault.spec) {
            let delay = spec.delay.and_then(|delay| TimeDelta::from_std(delay).ok()).unwrap_or_default();
            for controller in &spec.target.controllers {
                lags.entry(controller.clone()).and_modify(|lag| *lag = delay.max(*lag)).or_insert(delay);
            }
        }
        lags
    }
}

impl Faults {
    pub fn new(registry: Arc<Registry>, annex: Arc<Registry>) -> Self {
        Self { registry, annex, board: Sender::default() }
    }

    pub fn are_set(&self) -> bool {
        !self.board.borrow().faults.is_empty()
    }

    pub fn clear(&self) {
        self.board.send_modify(|board| board.faults.clear());
    }

    pub fn expire_open_watches(&self) {
        self.board.send_modify(|board| board.restores += 1);
    }

    /// Does to a request what the faults that hit it say. Their delays run side by side, and the first error wins.
    pub async fn around(&self, attempt: &mut Attempt, answer: BoxFuture<'_, Response>) -> Result<Response> {
        let (hits, now) = (self.hits_on(attempt), self.registry.clock().now());
        attempt.remark = hits.last().map(|fault| fault.name.clone());
        for fault in hits.iter().filter(|fault| !fault.spec.is_after_write()) {
            self.show_hits(fault).await;
        }
        for fault in &hits {
            if let Some(delay) = fault.spec.delay {
                self.hold(fault, later(now, delay)).await;
            }
        }
        let Some((fault, failure)) = hits.last().and_then(|fault| Some((fault, fault.spec.error.as_ref()?))) else {
            return Ok(answer.await);
        };
        if failure.after_write {
            let response = answer.await;
            if !response.status().is_success() {
                fault.take_back_hit();
                attempt.remark = None;
                return Ok(response);
            }
            self.show_hits(fault).await;
        }
        Err(failure.refusal(&fault.name, attempt))
    }

    fn hits_on(&self, attempt: &Attempt) -> Vec<Arc<Armed>> {
        let mut hits = Vec::new();
        for fault in self.board.borrow().faults.values() {
            if fault.spec.watch.is_none() && fault.hits(attempt) {
                hits.push(fault.clone());
                if fault.spec.error.is_some() {
                    break;
                }
            }
        }
        hits
    }

    /// Waits until a time, or until a fault is gone.
    async fn hold(&self, fault: &Arc<Armed>, until: Time) {
        let mut board = self.board.subscribe();
        tokio::select! {
            () = self.registry.clock().sleep_until(until) => {}
            () = async { _ = board.wait_for(|board| !board.has(fault)).await } => {}
        }
    }

    /// Makes the fault of a name what its object now says, and tells whether that is a change.
    fn follow(&self, name: &str) -> bool {
        self.board.send_if_modified(|board| {
            let stored = self.annex.peek(API_VERSION, KIND.plural, "", name).and_then(|record| Armed::of(&record));
            if stored.as_ref().map(Armed::edition) == board.faults.get(name).map(|set| set.edition()) {
                return false;
            }
            board.faults.remove(name);
            board.faults.extend(stored.map(|fault| (fault.name.clone(), fault.into())));
            self.registry.lags().set(board.lags());
            true
        })
    }

    fn named(&self, name: &str) -> Option<Arc<Armed>> {
        self.board.borrow().faults.get(name).cloned()
    }

    async fn show_hits(&self, fault: &Armed) {
        // Its object may have just been deleted.
        _ = self.write_status(&fault.name).await;
    }

    async fn write_status(&self, name: &str) -> Result<Record> {
        let count = |object: &mut Object| {
            object.set("status.hits", self.named(name).map_or(0, |fault| fault.hit_count()));
            Ok(())
        };
        self.annex.rewrite(&self.annex.request(API_VERSION, KIND.plural, "", name)?, count).await
    }
}
