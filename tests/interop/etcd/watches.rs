//! What random histories do not reach: many watches on a stream, notices, fragments, sizes and time.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use coracle_harness::etcd::wire::*;
use coracle_harness::etcd::{Client, Stream, put, range, txn, watch};
use tokio::time::timeout;

use super::{same_on_both, show};

/// The id of the answer to a progress request.
const WHOLE_STREAM: i64 = -1;

pub struct Watching(Stream<WatchRequest, WatchResponse>);

impl Watching {
    pub async fn open(client: &Client, request: WatchCreateRequest) -> Result<Self> {
        Ok(Self(client.open(path::WATCH, watch(request)).await?))
    }

    /// The next response that does not answer a progress request.
    pub async fn next(&mut self) -> Result<WatchResponse> {
        loop {
            let response = timeout(Duration::from_secs(60), self.0.next()).await??;
            if progress(&response).is_none() {
                return Ok(response);
            }
        }
    }

    pub async fn cancel(&mut self, watch_id: i64) -> Result<WatchResponse> {
        self.0.send(WatchRequest { command: Some(WatchCommand::Cancel(WatchCancelRequest { watch_id })) })?;
        self.next().await
    }

    /// The responses up to the server's latest revision. etcd drops a progress request while a watch catches up.
    pub async fn through(&mut self, latest: i64) -> Result<Vec<WatchResponse>> {
        let mut responses = Vec::new();
        for _ in 0..1000 {
            self.0.send(WatchRequest { command: Some(WatchCommand::Progress(Empty {})) })?;
            while let Ok(response) = timeout(Duration::from_millis(50), self.0.next()).await {
                let response = response?;
                match progress(&response) {
                    Some(revision) if revision == latest => return Ok(responses),
                    Some(_) => {}
                    None => responses.push(response),
                }
            }
        }
        anyhow::bail!("no progress to {latest}, after {responses:?}")
    }
}

fn progress(response: &WatchResponse) -> Option<i64> {
    let header = response.header.as_ref().filter(|_| response.watch_id == WHOLE_STREAM && !response.created);
    header.map(|header| header.revision)
}

fn of(key: &'static str, range_end: &'static str) -> WatchCreateRequest {
    WatchCreateRequest { key: key.into(), range_end: range_end.into(), ..Default::default() }
}

pub fn one_stream_holds_many(programs: &Path) -> Result<()> {
    same_on_both(programs, &["--experimental-watch-progress-notify-interval=100ms"], async |member| {
        let client = member.connect().await?;
        let mut stream = Watching::open(&client, of("a", "")).await?;
        let mut seen = vec![stream.next().await?];
        for (watch_id, key, end) in
            [(1, "b", ""), (0, "", "\0"), (1, "c", ""), (0, "b", "a"), (0, "b", "b"), (0, "c", "")]
        {
            stream.0.send(watch(WatchCreateRequest { watch_id, ..of(key, end) }))?;
            seen.push(stream.next().await?);
        }
        seen.push(stream.cancel(1).await?);
        client.call::<TxnResponse>(path::TXN, txn(["a", "b"].map(|key| Request::Put(put(key, "1"))))).await?;
        let mut events = stream.through(2).await?;
        events.sort_by_key(|response| response.watch_id);
        seen.extend(events);

        stream.0.send(watch(WatchCreateRequest { progress_notify: true, ..of("quiet", "") }))?;
        seen.extend([stream.next().await?, stream.next().await?, stream.next().await?]);
        Ok(seen.iter().map(|response| format!("{response:?}")).collect())
    })
}

pub fn sizes_are_limited_and_fragmented(programs: &Path) -> Result<()> {
    same_on_both(programs, &["--max-request-bytes=200000", "--max-txn-ops=4"], async |member| {
        let (client, mut lines) = (member.connect().await?, Vec::new());
        let sizes = [199_900, 199_900, 199_900, 199_900, 199_900, 200_000, 800_000];
        for (key, size) in sizes.into_iter().enumerate() {
            lines.push(show(client.call::<PutResponse>(path::PUT, put(key.to_string(), vec![0; size])).await));
        }
        for fragment in [true, false] {
            let request = WatchCreateRequest { start_revision: 1, fragment, ..of("0", "9") };
            let responses = Watching::open(&client, request).await?.through(6).await?;
            lines.extend(responses.iter().map(|it| format!("{:?} {} {}", it.header, it.fragment, it.events.len())));
        }
        let reads = |count| vec![Request::Range(range("a", "")); count];
        let nested = |inner| vec![Request::Txn(txn(reads(inner))), Request::Put(put("a", ""))];
        for operations in [reads(4), reads(5), nested(2), nested(3)] {
            lines.push(show(client.call::<TxnResponse>(path::TXN, txn(operations)).await));
        }
        Ok(lines)
    })
}

pub fn a_lease_expires(programs: &Path) -> Result<()> {
    same_on_both(programs, &["--election-timeout=1100"], async |member| {
        let client = member.connect().await?;
        let mut stream = Watching::open(&client, WatchCreateRequest { prev_kv: true, ..of("a", "") }).await?;
        stream.next().await?;
        Ok(vec![
            show(client.call::<LeaseResponse>(path::LEASE_GRANT, LeaseGrantRequest { ttl: -1, id: 5 }).await),
            show(client.call::<PutResponse>(path::PUT, PutRequest { lease: 5, ..put("a", "1") }).await),
            format!("{:?}", [stream.next().await?, stream.next().await?]),
            show(client.call::<LeaseLeasesResponse>(path::LEASE_LEASES, Empty {}).await),
        ])
    })
}
