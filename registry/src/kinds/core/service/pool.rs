//! The ranges from which Services draw their addresses and node ports.

use std::{
    collections::BTreeSet,
    net::Ipv4Addr,
    ops::{Range, RangeInclusive},
};

use ipnet::Ipv4Net;

use crate::{Claim, Context};

const NETWORK: Ipv4Net = Ipv4Net::new_assert(Ipv4Addr::new(10, 96, 0, 0), 16);
const NODE_PORTS: RangeInclusive<u32> = 30_000..=32_767;

/// How many of the lowest values are picked last, so that clients can safely ask for them by number.
const STATIC_ADDRESSES: u32 = 256;
const STATIC_NODE_PORTS: u32 = 86;

/// Why a pool cannot give a value.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("range is full")]
    Full,
    #[error("provided IP is already allocated")]
    AddressTaken,
    #[error("the provided network does not match the current range")]
    OtherNetwork,
    #[error("the provided IP ({0}) is not in the valid range. The range of valid IPs is {NETWORK}")]
    AddressOutOfRange(Ipv4Addr),
    #[error("provided port is already allocated")]
    PortTaken,
    #[error("provided port is not in the valid range. The range of valid ports is {}-{}", NODE_PORTS.start(), NODE_PORTS.end())]
    PortOutOfRange,
}

pub(super) fn address_claim(address: Ipv4Addr) -> Claim {
    Claim::new("service-addresses", address)
}

pub(super) fn node_port_claim(port: i64) -> Claim {
    Claim::new("node-ports", port)
}

/// The pools as one write sees them. A dry run gets the real server's stand-ins and its laxer checks.
pub(super) struct Pools<'a> {
    context: Context<'a>,
    /// The node ports that this write has drawn so far.
    drawn: BTreeSet<i64>,
}

impl<'a> Pools<'a> {
    pub fn new(context: Context<'a>) -> Self {
        Self { context, drawn: BTreeSet::new() }
    }

    pub fn take_address(&self, address: Ipv4Addr) -> Result<(), Refusal> {
        match (hosts().contains(&address.to_bits()), self.is_dry_run()) {
            (false, true) => Err(Refusal::AddressOutOfRange(address)),
            (false, false) => Err(Refusal::OtherNetwork),
            (true, false) if self.context.registry.is_claimed(&address_claim(address)) => Err(Refusal::AddressTaken),
            (true, _) => Ok(()),
        }
    }

    pub fn pick_address(&self) -> Result<Ipv4Addr, Refusal> {
        if self.is_dry_run() {
            return Ok(NETWORK.network());
        }
        let mut candidates = self.candidates(hosts(), STATIC_ADDRESSES).map(Ipv4Addr::from_bits);
        candidates.find(|address| self.take_address(*address).is_ok()).ok_or(Refusal::Full)
    }

    pub fn take_node_port(&mut self, port: i64) -> Result<(), Refusal> {
        if !self.is_dry_run() && !u32::try_from(port).is_ok_and(|port| NODE_PORTS.contains(&port)) {
            return Err(Refusal::PortOutOfRange);
        }
        if self.drawn.contains(&port) || self.context.registry.is_claimed(&node_port_claim(port)) {
            return Err(Refusal::PortTaken);
        }
        self.drawn.insert(port);
        Ok(())
    }

    pub fn pick_node_port(&mut self) -> Result<i64, Refusal> {
        if self.is_dry_run() {
            let port = self.drawn.last().map_or(32_768, |highest| *highest.max(&0)) + 1;
            self.drawn.insert(port);
            return Ok(port);
        }
        let mut candidates =
            self.candidates(*NODE_PORTS.start()..NODE_PORTS.end() + 1, STATIC_NODE_PORTS).map(i64::from);
        candidates.find(|port| self.take_node_port(*port).is_ok()).ok_or(Refusal::Full)
    }

    /// Every value once: the upper band from a random place, and then the static band likewise.
    fn candidates(&self, values: Range<u32>, static_band: u32) -> impl Iterator<Item = u32> + use<> {
        let border = values.start + static_band;
        let from_anywhere = |band: Range<u32>| {
            let start = band.clone().nth(self.context.registry.random().below(band.len())).unwrap_or(band.start);
            (start..band.end).chain(band.start..start)
        };
        from_anywhere(border..values.end).chain(from_anywhere(values.start..border))
    }

    fn is_dry_run(&self) -> bool {
        self.context.request.dry_run
    }
}

/// The network's addresses, less its first and its last.
fn hosts() -> Range<u32> {
    NETWORK.network().to_bits() + 1..NETWORK.broadcast().to_bits()
}
