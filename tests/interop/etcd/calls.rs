//! Random calls over a few keys and leases, so that they collide. Some are mistakes.

use coracle_harness::etcd::wire::{
    CompactionRequest, Compare, DeleteRangeRequest, LeaseGrantRequest, LeaseTimeToLiveRequest, Operand, PutRequest,
    RangeRequest, Request, RequestOp, TxnRequest, WatchCreateRequest,
};
use fastrand::Rng;
use hyper::body::Bytes;

/// Fewer than 13: from there on, Go's sort leaves equal keys in no fixed order.
const KEYS: [&[u8]; 9] = [b"\0", b"a", b"a/", b"a/1", b"a/2", b"a0", b"b", b"c", b"\xff"];

#[derive(Debug)]
pub enum Call {
    Operation(Request),
    Compact(CompactionRequest),
    Grant(LeaseGrantRequest),
    Revoke(i64),
    KeepAlive(i64),
    TimeToLive(LeaseTimeToLiveRequest),
    Leases,
    Watch(WatchCreateRequest),
    CancelOldestWatch,
}

pub struct Caller {
    random: Rng,
    /// The server's revision, which the revisions in calls lie round.
    pub revision: i64,
    /// Whether this transaction deletes, or else may keep a value or lease. etcd panics if it keeps what it deleted.
    deletes: bool,
    /// The revisions that may both delete and put one key. etcd dies if it is compacted at one.
    mixed: Vec<i64>,
}

impl Caller {
    pub fn new(seed: u64) -> Self {
        Self { random: Rng::with_seed(seed), revision: 1, deletes: false, mixed: Vec::new() }
    }

    pub fn next(&mut self) -> Call {
        self.deletes = self.random.bool();
        match self.random.u8(..100) {
            0..25 => Call::Operation(Request::Put(self.put())),
            25..45 => Call::Operation(Request::Range(self.range())),
            45..50 => Call::Operation(Request::DeleteRange(self.delete())),
            50..84 => Call::Operation(Request::Txn(self.txn(2))),
            84..86 => Call::Compact(self.compaction()),
            86..90 => Call::Grant(LeaseGrantRequest { id: self.lease(), ttl: self.pick([3600, 7200, 7200, i64::MAX]) }),
            90..92 => Call::Revoke(self.lease()),
            92 => Call::KeepAlive(self.lease()),
            93..95 => Call::TimeToLive(LeaseTimeToLiveRequest { id: self.lease(), keys: !self.one_in(4) }),
            95 => Call::Leases,
            96..98 => Call::Watch(self.watch()),
            _ => Call::CancelOldestWatch,
        }
    }

    fn put(&mut self) -> PutRequest {
        let [ignore_value, ignore_lease] = [(); 2].map(|()| !self.deletes && self.one_in(6));
        let value = if ignore_value && !self.one_in(8) { Bytes::new() } else { self.value() };
        let lease = self.sometimes(4, Self::lease);
        PutRequest { key: self.key(), value, lease, prev_kv: self.random.bool(), ignore_value, ignore_lease }
    }

    fn range(&mut self) -> RangeRequest {
        RangeRequest {
            key: self.key(),
            range_end: self.end(),
            limit: self.sometimes(2, |caller| caller.random.i64(-1..5)),
            revision: self.sometimes(4, Self::recent),
            sort_order: self.sometimes(2, |caller| caller.random.i32(0..3)),
            sort_target: self.sometimes(2, |caller| caller.random.i32(0..5)),
            serializable: self.random.bool(),
            keys_only: self.one_in(5),
            count_only: self.one_in(8),
            min_mod_revision: self.sometimes(10, Self::recent),
            max_mod_revision: self.sometimes(10, Self::recent),
            min_create_revision: self.sometimes(10, Self::recent),
            max_create_revision: self.sometimes(10, Self::recent),
        }
    }

    fn delete(&mut self) -> DeleteRangeRequest {
        DeleteRangeRequest { key: self.key(), range_end: self.sometimes(2, Self::end), prev_kv: self.random.bool() }
    }

    fn txn(&mut self, depth: u8) -> TxnRequest {
        let compare = (0..self.pick([0, 1, 1, 2])).map(|_| self.compare()).collect();
        let [success, failure] = [(); 2].map(|()| (0..self.random.u8(..4)).map(|_| self.operation(depth)).collect());
        TxnRequest { compare, success, failure }
    }

    fn operation(&mut self, depth: u8) -> RequestOp {
        let request = match self.random.u8(..10) {
            0..2 if depth > 0 => Request::Txn(self.txn(depth - 1)),
            2..4 if self.deletes => {
                self.mixed.push(self.revision + 1);
                Request::DeleteRange(self.delete())
            }
            4..7 => Request::Put(self.put()),
            _ => Request::Range(self.range()),
        };
        RequestOp { request: (!self.one_in(300)).then_some(request) }
    }

    fn compare(&mut self) -> Compare {
        let target = self.random.i32(0..5);
        let operand = match if self.one_in(10) { self.random.i32(0..6) } else { target } {
            0 => Some(Operand::Version(self.random.i64(0..4))),
            1 => Some(Operand::CreateRevision(self.sometimes(2, Self::recent))),
            2 => Some(Operand::ModRevision(self.sometimes(2, Self::recent))),
            3 => Some(Operand::Value(self.value())),
            4 => Some(Operand::Lease(self.sometimes(2, Self::lease))),
            _ => None,
        };
        Compare {
            result: self.random.i32(0..4),
            target,
            key: self.key(),
            operand,
            range_end: self.sometimes(3, Self::end),
        }
    }

    fn compaction(&mut self) -> CompactionRequest {
        let revision = (0..=self.recent()).rfind(|revision| !self.mixed.contains(revision));
        CompactionRequest { revision: revision.unwrap_or(0), physical: true }
    }

    fn watch(&mut self) -> WatchCreateRequest {
        WatchCreateRequest {
            key: self.key(),
            range_end: self.end(),
            start_revision: self.sometimes(2, Self::recent),
            filters: (0..2).filter(|_| self.one_in(6)).collect(),
            prev_kv: !self.one_in(3),
            watch_id: self.pick([0, 0, 7]),
            ..Default::default()
        }
    }

    fn key(&mut self) -> Bytes {
        if self.one_in(200) { Bytes::new() } else { self.pick(KEYS).into() }
    }

    fn end(&mut self) -> Bytes {
        let any = self.pick(KEYS);
        self.pick([&b""[..], b"\0", b"\0", b"\xff", any]).into()
    }

    fn value(&mut self) -> Bytes {
        self.pick(["", "1", "10", "2"]).into()
    }

    fn lease(&mut self) -> i64 {
        self.pick([1, 2, -3])
    }

    /// A revision from a little before the latest to just after it.
    fn recent(&mut self) -> i64 {
        (self.revision + self.random.i64(-12..3)).max(0)
    }

    fn sometimes<T: Default>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> T {
        if self.one_in(one_in) { make(self) } else { T::default() }
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.random.u32(..chances) == 0
    }

    fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }
}
