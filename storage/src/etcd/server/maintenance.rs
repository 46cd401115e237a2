//! The member's status, its quota and alarm, and hashes of its keys.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::Ordering::Relaxed;

use tonic::Status;

use super::{Answer, MEMBER_ID, RAFT_TERM, Server, Settings, VERSION, errors, header};
use crate::etcd::wire::{
    Alarm, AlarmAction, AlarmKind, AlarmRequest, AlarmResponse, HashKvRequest, HashResponse, Member,
    MemberListResponse, StatusResponse,
};
use crate::{KeyRange, Revision};

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) fn status(&self) -> StatusResponse {
        let (revision, size) = (self.store.revision(), self.store.bytes() as i64);
        StatusResponse {
            header: header(revision),
            version: VERSION.into(),
            db_size: size,
            db_size_in_use: size,
            leader: MEMBER_ID,
            raft_index: revision.unsigned_abs(),
            raft_applied_index: revision.unsigned_abs(),
            raft_term: RAFT_TERM,
            errors: Vec::from_iter(self.is_out_of_space().then(|| format!("memberID:{MEMBER_ID} alarm:NOSPACE "))),
            is_learner: false,
        }
    }

    pub(super) fn members(&self) -> MemberListResponse {
        let Settings { name, peer_urls, client_urls, .. } = self.settings.clone();
        let member = Member { id: MEMBER_ID, name, peer_urls, client_urls, is_learner: false };
        MemberListResponse { header: header(0), members: vec![member] }
    }

    pub(super) fn is_out_of_space(&self) -> bool {
        self.out_of_space.load(Relaxed)
    }

    /// Refuses a request that adds bytes, if the alarm is raised. One that would pass the quota raises it.
    pub(super) fn check_space(&self, added_bytes: usize) -> Answer<()> {
        if added_bytes > 0 && (self.is_out_of_space() || self.store.bytes() + added_bytes > self.settings.quota_bytes) {
            self.out_of_space.store(true, Relaxed);
            return Err(errors::no_space());
        }
        Ok(())
    }

    pub(super) fn alarm(&self, request: &AlarmRequest) -> Answer<AlarmResponse> {
        let concerned = match (request.action(), request.alarm()) {
            (AlarmAction::Get, AlarmKind::None | AlarmKind::NoSpace) => self.is_out_of_space(),
            (AlarmAction::Activate, AlarmKind::NoSpace) => {
                self.out_of_space.store(true, Relaxed);
                true
            }
            (AlarmAction::Deactivate, AlarmKind::NoSpace) => self.out_of_space.swap(false, Relaxed),
            (AlarmAction::Activate, AlarmKind::Corrupt) => {
                return Err(Status::unimplemented("Coracle's etcd has no CORRUPT alarm"));
            }
            _ => false,
        };
        let alarm = Alarm { member_id: MEMBER_ID, alarm: AlarmKind::NoSpace.into() };
        Ok(AlarmResponse { header: self.latest_header(), alarms: Vec::from_iter(concerned.then_some(alarm)) })
    }

    pub(super) fn hash_kv(&self, request: &HashKvRequest) -> Answer<HashResponse> {
        Ok(HashResponse { compact_revision: self.compacted(), ..self.hash(request.revision)? })
    }

    /// Equal keys give equal hashes from one build of Coracle. etcd hashes its own file's layout, so its hashes differ.
    pub(super) fn hash(&self, revision: Revision) -> Answer<HashResponse> {
        let (state, latest) = self.state_at(revision, &KeyRange::all())?;
        let mut hasher = DefaultHasher::new();
        for entry in self.settings.keyspace.entries(&state, &KeyRange::all()) {
            (&entry.key, &entry.value, entry.create_revision, entry.mod_revision, entry.version, entry.lease)
                .hash(&mut hasher);
        }
        Ok(HashResponse { header: header(latest), hash: hasher.finish() as u32, compact_revision: 0 })
    }
}
