//! A store behind etcd's v3 API, as a cluster of one member. `docs/etcd.md` says what is served.

mod checks;
mod compaction;
mod errors;
mod keyspace;
mod lease;
mod maintenance;
mod plain_http;
mod read;
mod settings;
mod watch;
mod write;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64};

use coracle_grpc::{Body, MessageLimit, both_streams, is_call, refusal, unary, unknown_method};
use futures_util::TryStreamExt;
use http::{Request, Response, Version};
use prost::Message;
use tonic::{Status, Streaming};

pub use self::keyspace::Keyspace;
pub use self::settings::{Retention, Settings};
use super::wire::{Empty, HeaderResponse, ResponseHeader, path};
use crate::{Leases, Revision, Store};

/// The release of etcd whose answers the server gives.
pub const VERSION: &str = "3.5.16";

// An etcd with default flags has these ids, and this term after its first election.
const CLUSTER_ID: u64 = 0xcdf8_1819_4e3a_8c32;
const MEMBER_ID: u64 = 0x8e9e_05c5_2164_694d;
const RAFT_TERM: u64 = 2;

/// How far past the limit a message is still read, so that it can be refused in etcd's words.
const READ_MARGIN: usize = 8 << 20;

type Answer<T> = Result<T, Status>;

/// Answers etcd's calls from a store. Leases expire, and history is retired, only while [`Server::tend`] runs.
pub struct Server<M> {
    store: Store<M>,
    settings: Settings,
    leases: Leases<M>,
    next_lease: AtomicI64,
    /// The revision of the last compaction that was asked for, or -1.
    compacted: AtomicI64,
    /// The NOSPACE alarm.
    out_of_space: AtomicBool,
}

impl<M: Send + Sync + 'static> Server<M> {
    /// The server of `store`, which must have no other.
    pub fn new(store: Store<M>, settings: Settings) -> Arc<Self> {
        let (leases, next_lease) = (Leases::new(store.clone()), lease::first_id().into());
        Arc::new(Self { store, settings, leases, next_lease, compacted: (-1).into(), out_of_space: false.into() })
    }

    /// Does what is due in time, for ever. In between it sleeps.
    pub async fn tend(self: Arc<Self>) {
        tokio::join!(self.leases.expire(), self.retire_history());
    }

    /// Answers a gRPC call, or a request for health or the version.
    pub async fn handle(self: Arc<Self>, mut call: Request<Body>) -> Response<Body> {
        // No browser speaks HTTP/2 without TLS, so a web page cannot make a call.
        if call.version() != Version::HTTP_2 || !is_call(&call) {
            return self.plain_http(&call);
        }
        call.extensions_mut().insert(MessageLimit(self.settings.max_message_bytes().saturating_add(READ_MARGIN)));
        let (uri, server) = (call.uri().clone(), &self);
        match uri.path() {
            path::RANGE => self.unary(call, async |request| server.range(&request)).await,
            path::PUT => self.unary(call, |request| server.put(request)).await,
            path::DELETE_RANGE => self.unary(call, |request| server.delete_range(request)).await,
            path::TXN => self.unary(call, |request| server.txn(request)).await,
            path::COMPACT => self.unary(call, async |request| server.compact(&request)).await,
            path::WATCH => both_streams(call, |requests| watch::serve(self.clone(), requests)).await,

            path::LEASE_GRANT => self.unary(call, |request| server.grant(request)).await,
            path::LEASE_REVOKE => self.unary(call, |request| server.revoke(request)).await,
            path::LEASE_TIME_TO_LIVE => self.unary(call, async |request| Ok(server.time_to_live(&request))).await,
            path::LEASE_LEASES => self.unary(call, async |Empty {}| Ok(server.list_leases())).await,
            path::LEASE_KEEP_ALIVE => {
                let answers = |requests: Streaming<_>| {
                    let server = self.clone();
                    requests.map_ok(move |request| server.keep_alive(&request))
                };
                both_streams(call, answers).await
            }

            path::STATUS => self.unary(call, async |Empty {}| Ok(server.status())).await,
            path::ALARM => self.unary(call, async |request| server.alarm(&request)).await,
            path::HASH => self.unary(call, async |Empty {}| server.hash(0)).await,
            path::HASH_KV => self.unary(call, async |request| server.hash_kv(&request)).await,
            path::MEMBER_LIST => self.unary(call, async |Empty {}| Ok(server.members())).await,
            // sled gives space back as it goes, and authentication is off.
            path::DEFRAGMENT | path::AUTH_STATUS => {
                self.unary(call, async |Empty {}| Ok(HeaderResponse { header: server.latest_header() })).await
            }
            // A client that has a password goes on without it after this answer.
            path::AUTHENTICATE => refusal(errors::auth_not_enabled()),
            other => errors::not_built(other).map_or_else(|| unknown_method(other), refusal),
        }
    }

    async fn unary<In, Out, F>(&self, call: Request<Body>, method: impl Fn(In) -> F) -> Response<Body>
    where
        In: Message + Default + 'static,
        Out: Message + 'static,
        F: Future<Output = Answer<Out>>,
    {
        let checked = |request: In| {
            let answer = self.settings.check_message_size(&request).map(|()| method(request));
            async { answer?.await }
        };
        unary(call, checked).await
    }

    fn latest_header(&self) -> Option<ResponseHeader> {
        header(self.store.revision())
    }
}

/// The header of a whole answer.
fn header(revision: Revision) -> Option<ResponseHeader> {
    Some(ResponseHeader { cluster_id: CLUSTER_ID, member_id: MEMBER_ID, revision, raft_term: RAFT_TERM })
}
