//! The Lease service.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{SystemTime, UNIX_EPOCH};

use prost::Message;

use super::{Answer, Server, errors, header};
use crate::etcd::wire::{
    HeaderResponse, LeaseGrantRequest, LeaseLeasesResponse, LeaseRef, LeaseResponse, LeaseTimeToLiveRequest,
    LeaseTimeToLiveResponse,
};
use crate::{LeaseId, MAX_LEASE_SECONDS, NO_LEASE};

/// Ids count up from the time of the start in nanoseconds, so that a later start gives none of them again.
pub(super) fn first_id() -> LeaseId {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    LeaseId::try_from(now.as_nanos()).unwrap_or_default().max(1)
}

impl<M: Send + Sync + 'static> Server<M> {
    pub(super) async fn grant(&self, request: LeaseGrantRequest) -> Answer<LeaseResponse> {
        self.check_space(request.encoded_len().max(1))?;
        if request.ttl > MAX_LEASE_SECONDS {
            return Err(errors::lease_too_long());
        }
        let id = if request.id == NO_LEASE { self.next_lease.fetch_add(1, Relaxed) } else { request.id };
        let ttl = request.ttl.max(self.settings.min_lease_seconds);
        self.leases.grant(id, ttl).await?;
        Ok(LeaseResponse { header: self.latest_header(), id, ttl })
    }

    pub(super) async fn revoke(&self, LeaseRef { id }: LeaseRef) -> Answer<HeaderResponse> {
        Ok(HeaderResponse { header: header(self.leases.revoke(id).await?) })
    }

    pub(super) fn keep_alive(&self, &LeaseRef { id }: &LeaseRef) -> LeaseResponse {
        LeaseResponse { header: self.latest_header(), id, ttl: self.leases.keep_alive(id).unwrap_or(0) }
    }

    pub(super) fn time_to_live(
        &self,
        &LeaseTimeToLiveRequest { id, keys }: &LeaseTimeToLiveRequest,
    ) -> LeaseTimeToLiveResponse {
        let state = self.store.snapshot();
        let unknown = LeaseTimeToLiveResponse { header: header(state.revision()), id, ttl: -1, ..Default::default() };
        let (Ok(granted_ttl), Ok(remaining)) = (state.lease_seconds(id), self.leases.remaining(id)) else {
            return unknown;
        };
        let keys = state.leased_keys(id).take_while(|_| keys).filter_map(|key| self.settings.keyspace.shown(key));
        LeaseTimeToLiveResponse { ttl: remaining.as_secs() as i64, granted_ttl, keys: keys.collect(), ..unknown }
    }

    pub(super) fn list_leases(&self) -> LeaseLeasesResponse {
        let leases = self.leases.list().into_iter().map(|id| LeaseRef { id }).collect();
        LeaseLeasesResponse { header: self.latest_header(), leases }
    }
}
