//! Seeded random histories, in which every reply and every watch's responses are compared whole.

use std::collections::VecDeque;
use std::env;
use std::path::Path;

use anyhow::{Context, Result};
use coracle_harness::etcd::wire::*;
use coracle_harness::etcd::{Client, range};

use super::calls::{Call, Caller};
use super::watches::Watching;
use super::{same_on_both, show};

const CALLS: usize = 1000;

/// `CORACLE_SEEDS=4..100` plays others.
pub fn random_calls_get_the_same_replies(programs: &Path) -> Result<()> {
    let seeds = env::var("CORACLE_SEEDS").unwrap_or("0..4".into());
    let (first, end) = seeds.split_once("..").context("write CORACLE_SEEDS as 4..100")?;
    for seed in first.parse()?..end.parse()? {
        let played = same_on_both(programs, &[], async |member| {
            let mut player = Player { client: member.connect().await?, watches: VecDeque::new(), compacted: -1 };
            let (mut caller, mut lines) = (Caller::new(seed), Vec::new());
            for _ in 0..CALLS {
                let call = caller.next();
                lines.push(format!("{call:?}\n  gave {}", player.play(&call, caller.revision).await?));
                let latest: RangeResponse = player.client.call(path::RANGE, range("any", "")).await?;
                caller.revision = latest.header.context("no header")?.revision;
            }
            lines.push(player.read_watches(caller.revision).await?);
            Ok(lines)
        });
        played.with_context(|| format!("seed {seed}"))?;
    }
    Ok(())
}

struct Player {
    client: Client,
    /// Each running watch, with its id and the revision that it starts at.
    watches: VecDeque<(Watching, i64, i64)>,
    compacted: i64,
}

impl Player {
    async fn play(&mut self, call: &Call, revision: i64) -> Result<String> {
        let client = self.client.clone();
        Ok(match call {
            Call::Operation(request) => match request.clone() {
                Request::Range(range) => show(client.call::<RangeResponse>(path::RANGE, range).await),
                Request::Put(put) => show(client.call::<PutResponse>(path::PUT, put).await),
                Request::DeleteRange(it) => show(client.call::<DeleteRangeResponse>(path::DELETE_RANGE, it).await),
                Request::Txn(txn) => show(client.call::<TxnResponse>(path::TXN, txn).await),
            },
            Call::Compact(request) => {
                // etcd looks up what an event replaced only as it sends it.
                let sent = self.read_watches(revision).await?;
                let answer = client.call::<HeaderResponse>(path::COMPACT, request.clone()).await;
                self.compacted = if answer.is_ok() { request.revision } else { self.compacted };
                format!("{} after {sent}", show(answer))
            }
            Call::Grant(request) => show(client.call::<LeaseResponse>(path::LEASE_GRANT, request.clone()).await),
            &Call::Revoke(id) => show(client.call::<HeaderResponse>(path::LEASE_REVOKE, LeaseRef { id }).await),
            &Call::KeepAlive(id) => {
                format!(
                    "{:?}",
                    client.open::<_, LeaseResponse>(path::LEASE_KEEP_ALIVE, LeaseRef { id }).await?.next().await?
                )
            }
            Call::TimeToLive(request) => {
                let mut answer: LeaseTimeToLiveResponse =
                    client.call(path::LEASE_TIME_TO_LIVE, request.clone()).await?;
                // The seconds left depend on the machine, and etcd lists keys in random order.
                answer.ttl = answer.ttl.min(3000);
                answer.keys.sort();
                format!("{answer:?}")
            }
            Call::Leases => show(client.call::<LeaseLeasesResponse>(path::LEASE_LEASES, Empty {}).await),
            Call::Watch(request) => self.watch(request, revision).await?,
            Call::CancelOldestWatch => {
                let sent = self.read_watches(revision).await?;
                match self.watches.pop_front() {
                    Some((mut watch, id, _)) => format!("{:?} after {sent}", watch.cancel(id).await?),
                    None => sent,
                }
            }
        })
    }

    /// Each watch has a stream of its own, since the order among the watches of one is not fixed.
    async fn watch(&mut self, request: &WatchCreateRequest, revision: i64) -> Result<String> {
        let (mut watch, start) = (Watching::open(&self.client, request.clone()).await?, request.start_revision);
        let created = watch.next().await?;
        if created.canceled {
            return Ok(format!("{created:?}"));
        }
        if start != 0 && start < self.compacted {
            return Ok(format!("{created:?} then {:?}", watch.next().await?));
        }
        self.watches.push_back((watch, created.watch_id, start));
        Ok(format!("{created:?} then {}", self.read_watches(revision).await?))
    }

    async fn read_watches(&mut self, revision: i64) -> Result<String> {
        let mut sent = Vec::new();
        for (watch, ..) in self.watches.iter_mut().filter(|(.., start)| *start <= revision) {
            sent.push(watch.through(revision).await?);
        }
        Ok(format!("{sent:?}"))
    }
}
