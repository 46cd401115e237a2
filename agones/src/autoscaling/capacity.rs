//! The Counter and List policies, which keep room free across a Fleet.

use coracle_registry::Registry;
use coracle_schema::Tree;
use serde::Deserialize;

use super::policy::{Decision, Outcome, Undecided, headroom};
use crate::{
    amount::{Amount, div_ceil},
    census::{Gauge, stock::Stock},
    fleets::view::{Group, Totals},
    server::{self, Counter},
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Capacity {
    key: String,
    buffer_size: Amount,
    min_capacity: i64,
    max_capacity: i64,
}

/// A Fleet as one counter or list sees it.
#[derive(Clone, Copy)]
struct Pool {
    replicas: i64,
    total: Counter,
}

impl Pool {
    fn without(self, server: Counter) -> Self {
        let Counter { count, capacity } = self.total;
        let total =
            Counter { count: count.saturating_sub(server.count), capacity: capacity.saturating_sub(server.capacity) };
        Self { replicas: self.replicas - 1, total }
    }
}

impl Capacity {
    pub fn decide(&self, gauge: Gauge, fleet: &Group, registry: &Registry) -> Outcome {
        let key = &self.key;
        // A template declares its counters and lists in the form in which a status holds them.
        let declared = server::Status::deserialize(fleet.spec.template.tree().at("spec")).unwrap_or_default();
        let fresh = gauge.read(&declared, key).ok_or_else(|| {
            Undecided::because(format_args!(
                "cannot apply {gauge:?}Policy as {gauge:?} key {key} does not exist in the Fleet Spec"
            ))
        })?;
        let status = fleet.status.clone().unwrap_or_default();
        let totals = if gauge == Gauge::Counter { &status.counters } else { &status.lists };
        let Totals { count, capacity, allocated_count, .. } = totals.get(key).copied().unwrap_or_default();
        let pool = Pool { replicas: status.replicas, total: Counter { count, capacity } };

        let is_idle = matches!(self.buffer_size, Amount::Percent(_)) && allocated_count == 0;
        if is_idle && fresh.capacity >= self.min_capacity {
            return Ok(Decision::new(1, true));
        }
        let buffer = headroom(self.buffer_size, allocated_count);
        let surplus = pool.total.available().saturating_sub(buffer);
        let readings = || {
            let (stock, record) = (registry.transient::<Stock>(), &fleet.record);
            let servers = stock.for_removal(registry, record.namespace(), record.name(), fleet.removal_order());
            let servers = servers.map_err(Undecided::because)?.into_iter();
            Ok(servers.map(|server| gauge.read(&server.view.status, key).unwrap_or_default()))
        };
        match surplus {
            _ if capacity < self.min_capacity => self.grow_to_minimum(pool, fresh),
            1.. => Ok(self.shrink(pool, buffer, readings()?)),
            _ if capacity > self.max_capacity => Ok(self.shrink_to_maximum(pool, readings()?)),
            0 => Ok(Decision::new(pool.replicas, false)),
            ..0 => self.grow(pool, surplus.saturating_neg(), fresh),
        }
    }

    fn grow_to_minimum(&self, pool: Pool, fresh: Counter) -> Outcome {
        if fresh.capacity == 0 {
            return Err(Undecided::because("cannot scale up as Capacity is equal to 0"));
        }
        let more = div_ceil(self.min_capacity - pool.total.capacity, fresh.capacity);
        Ok(Decision::new(pool.replicas.saturating_add(more), true))
    }

    fn grow(&self, pool: Pool, shortfall: i64, fresh: Counter) -> Outcome {
        if fresh.available() <= 0 {
            return Err(Undecided::because("cannot scale up as adding replicas does not increase available Capacity"));
        }
        let needed = div_ceil(shortfall, fresh.available());
        let allowed = (self.max_capacity - pool.total.capacity) / fresh.capacity.max(1);
        Ok(Decision::new(pool.replicas.saturating_add(needed.min(allowed)), needed > allowed))
    }

    /// Takes servers for as long as both the buffer and the minimum hold.
    fn shrink(&self, mut pool: Pool, buffer: i64, servers: impl Iterator<Item = Counter>) -> Decision {
        let mut is_limited = false;
        for server in servers {
            let smaller = pool.without(server);
            let (has_room, at_minimum) =
                (smaller.total.available() >= buffer, pool.total.capacity == self.min_capacity);
            if !has_room || smaller.total.capacity < self.min_capacity {
                is_limited = has_room || at_minimum && pool.total.available() > buffer;
                break;
            }
            pool = smaller;
        }
        Decision::new(pool.replicas.max(1), is_limited)
    }

    fn shrink_to_maximum(&self, mut pool: Pool, mut servers: impl Iterator<Item = Counter>) -> Decision {
        while let Some(server) = servers.next().filter(|_| pool.total.capacity > self.max_capacity) {
            pool = pool.without(server);
        }
        Decision::new(pool.replicas.max(1), true)
    }
}
