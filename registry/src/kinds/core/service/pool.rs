//! The ranges from which Services draw their addresses and node ports.

use std::{
    collections::BTreeSet,
    net::Ipv4Addr,
    ops::{Range, RangeInclusive},
};

use ipnet::Ipv4Net;

use crate::{Claim, Context};

/// Why a pool cannot give a value.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("range is full")]
    Full,
    #[error("provided IP is already allocated")]
    AddressTaken,
    #[error("the provided network does not match the current range")]
    OtherNetwork,
    #[error("the provided IP ({0}) is not in the valid range. The range of valid IPs is {1}")]
    AddressOutOfRange(Ipv4Addr, Ipv4Net),
    #[error("provided port is already allocated")]
    PortTaken,
    #[error("provided port is not in the valid range. The range of valid ports is {}-{}", .0.start(), .0.end())]
    PortOutOfRange(RangeInclusive<u16>),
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
        let network = self.context.registry.settings().service_range;
        match (hosts(network).contains(&address.to_bits()), self.is_dry_run()) {
            (false, true) => Err(Refusal::AddressOutOfRange(address, network)),
            (false, false) => Err(Refusal::OtherNetwork),
            (true, false) if self.context.registry.is_claimed(&address_claim(address)) => Err(Refusal::AddressTaken),
            (true, _) => Ok(()),
        }
    }

    pub fn pick_address(&self) -> Result<Ipv4Addr, Refusal> {
        let network = self.context.registry.settings().service_range;
        if self.is_dry_run() {
            return Ok(network.network());
        }
        let band = static_band(network.hostmask().to_bits().saturating_add(1), 16, 256);
        let mut candidates = self.candidates(hosts(network), band).map(Ipv4Addr::from_bits);
        candidates.find(|address| self.take_address(*address).is_ok()).ok_or(Refusal::Full)
    }

    pub fn take_node_port(&mut self, port: i64) -> Result<(), Refusal> {
        let ports = &self.context.registry.settings().node_ports;
        if !self.is_dry_run() && !u16::try_from(port).is_ok_and(|port| ports.contains(&port)) {
            return Err(Refusal::PortOutOfRange(ports.clone()));
        }
        if self.drawn.contains(&port) || self.context.registry.is_claimed(&node_port_claim(port)) {
            return Err(Refusal::PortTaken);
        }
        self.drawn.insert(port);
        Ok(())
    }

    pub fn pick_node_port(&mut self) -> Result<i64, Refusal> {
        let ports = &self.context.registry.settings().node_ports;
        let (first, end) = (u32::from(*ports.start()), u32::from(*ports.end()) + 1);
        if self.is_dry_run() {
            let port = self.drawn.last().map_or(end.into(), |highest| *highest.max(&0)) + 1;
            self.drawn.insert(port);
            return Ok(port);
        }
        let mut candidates =
            self.candidates(first..end, static_band(end.saturating_sub(first), 32, 128)).map(i64::from);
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
fn hosts(network: Ipv4Net) -> Range<u32> {
    network.network().to_bits().saturating_add(1)..network.broadcast().to_bits()
}

/// How many of a range's lowest values are picked last, so that clients can safely ask for them by number.
fn static_band(size: u32, one_in: u32, most: u32) -> u32 {
    const FEWEST: u32 = 16;
    if size <= FEWEST { 0 } else { (size / one_in).clamp(FEWEST, most) }
}
