//! Host ports. A number is chosen before the node is, and the scheduler keeps equal numbers on different nodes.
//!
//! The least used number is always the one given out. No number is therefore shared until the range is used up,
//! and none is wanted on more nodes than there are while some node still has a free one.

use std::ops::RangeInclusive;

use coracle_registry::{Change, ObjectKey, Random, Record, Revision};
use coracle_schema::{Object, Tree};
use imbl::HashMap;

use crate::server::{GameServer, Port, PortPolicy, State};

const RANGE: RangeInclusive<u16> = 7000..=8000;

/// Which numbers the servers hold. It is derived from their specs, so a restart loses nothing.
#[derive(Clone, Default)]
pub(super) struct PortPool {
    /// How many servers hold each number of the range. It is empty until one does.
    uses: Vec<u32>,
    held: HashMap<ObjectKey, Vec<u16>>,
    waiting: HashMap<ObjectKey, Wish>,
}

/// A server in `PortAllocation`, as it was last observed.
#[derive(Clone)]
struct Wish {
    revision: Revision,
    amount: usize,
    /// The numbers that are set aside for it until its next change is observed.
    granted: Option<Vec<u16>>,
}

impl PortPool {
    pub(super) fn observe(&mut self, change: &Change) {
        let key = change.record().key();
        let granted = self.waiting.remove(&key).and_then(|wish| wish.granted);
        for number in granted.into_iter().chain(self.held.remove(&key)).flatten() {
            self.count(number, -1);
        }
        let Some(Ok(server)) = change.after().map(GameServer::of) else { return };
        let ports = &server.spec.ports;
        let mut numbers: Vec<_> =
            ports.iter().filter(|port| port.port_policy != PortPolicy::None).map(Port::public).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers.iter().for_each(|number| self.count(*number, 1));
        self.held.insert(key.clone(), numbers);
        if server.status.state == State::PortAllocation {
            let amount = ports.iter().filter(|port| is_allocated(port)).count();
            self.waiting.insert(key, Wish { revision: change.record().revision(), amount, granted: None });
        }
    }

    /// Sets numbers aside for a server, if it is waiting for some.
    pub(super) fn reserve(&mut self, key: &ObjectKey, random: &Random) {
        let Some(wish) = self.waiting.get(key).filter(|wish| wish.granted.is_none()).cloned() else { return };
        let mut granted = Vec::new();
        for _ in 0..wish.amount {
            let number = self.least_used(&granted[granted.len() / RANGE.len() * RANGE.len()..], random);
            self.count(number, 1);
            granted.push(number);
        }
        self.waiting.insert(key.clone(), Wish { granted: Some(granted), ..wish });
    }

    /// The numbers that are set aside for this very state of a server.
    pub(super) fn reserved_for(&self, server: &Record) -> Option<&[u16]> {
        self.waiting.get(&server.key()).filter(|wish| wish.revision == server.revision())?.granted.as_deref()
    }

    /// Among equals the choice is random, as in Agones, so that no test comes to rely on it.
    fn least_used(&self, except: &[u16], random: &Random) -> u16 {
        let start = random.below(RANGE.len());
        let mut best = (u32::MAX, *RANGE.start());
        for number in RANGE.skip(start).chain(RANGE.take(start)) {
            let uses = self.uses.get(usize::from(number - RANGE.start())).copied().unwrap_or_default();
            if uses < best.0 && !except.contains(&number) {
                best = (uses, number);
            }
        }
        best.1
    }

    fn count(&mut self, number: u16, change: i32) {
        if RANGE.contains(&number) {
            self.uses.resize(RANGE.len(), 0);
            let uses = &mut self.uses[usize::from(number - RANGE.start())];
            *uses = uses.saturating_add_signed(change);
        }
    }
}

/// As in an Agones that was installed with no further ranges, a port of another range gets no number.
fn is_allocated(port: &Port) -> bool {
    matches!(port.port_policy, PortPolicy::Dynamic | PortPolicy::Passthrough) && port.range == "default"
}

/// Writes numbers into the ports that wait for one.
pub(super) fn assign(server: &mut Object, ports: &[Port], numbers: &[u16]) {
    let waiting = server.items_mut("spec.ports").iter_mut().zip(ports).filter(|(_, port)| is_allocated(port));
    for ((written, port), &number) in waiting.zip(numbers) {
        written.set("hostPort", number);
        if port.port_policy == PortPolicy::Passthrough {
            written.set("containerPort", number);
        }
    }
    split_dual_protocols(server);
}

/// Makes each TCPUDP port that has a host port into two, `NAME-tcp` and `NAME-udp`.
pub(super) fn split_dual_protocols(server: &mut Object) {
    let mut twins = Vec::new();
    for port in server.items_mut("spec.ports") {
        if port.text("protocol") == "TCPUDP" && port.text("portPolicy") != "None" {
            let (name, mut twin) = (port.text("name").to_owned(), port.clone());
            for (half, protocol) in [(port, "TCP"), (&mut twin, "UDP")] {
                half.set("name", format!("{name}-{}", protocol.to_ascii_lowercase()));
                half.set("protocol", protocol);
            }
            twins.push(twin);
        }
    }
    twins.into_iter().for_each(|twin| server.push("spec.ports", twin));
}
