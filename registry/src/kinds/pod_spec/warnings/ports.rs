//! Warnings about ports that clash, within a container or across them.

use std::{
    collections::HashMap,
    fmt::{self, Display},
};

use coracle_schema::{Tree, check::Check, go::quote};

use super::{MAX_COMPARED, Warnings};
use crate::kinds::pod_spec::CONTAINER_LISTS;

impl Warnings {
    pub(super) fn ports(&mut self, spec: &Check<'_>) {
        let ports: Vec<_> = Port::all(spec).collect();
        for (index, port) in ports.iter().enumerate() {
            if !port.host_ip.is_empty() && port.host_port == 0 {
                let Port { name, number, protocol, host_ip, .. } = port;
                let shown =
                    format!("{{Name:{name} HostPort:0 ContainerPort:{number} Protocol:{protocol} HostIP:{host_ip}}}");
                self.add(port, format_args!("hostIP set without hostPort: {shown}"));
            }
            for other in ports.iter().take(index.min(MAX_COMPARED)) {
                if let Some(clash) = port.clash(other) {
                    self.add(port, format_args!("{clash} port definition with {other}"));
                }
            }
        }
        let mut by_name = HashMap::new();
        for port in ports.iter().filter(|port| !port.name.is_empty()) {
            let first = *by_name.entry(port.name).or_insert(port);
            if !std::ptr::eq(first, port) {
                let (name, effect) = (quote(port.name), "services and probes that select ports by name will use");
                self.add(port, format_args!("duplicate port name {name} with {first}, {effect} {first}"));
            }
        }
    }
}

/// A container's port, which displays as its path.
struct Port<'a> {
    spec: &'a Check<'a>,
    list: &'static str,
    container: usize,
    index: usize,
    name: &'a str,
    number: i64,
    protocol: &'a str,
    host_ip: &'a str,
    host_port: i64,
}

impl<'a> Port<'a> {
    fn all(spec: &'a Check<'a>) -> impl Iterator<Item = Self> {
        CONTAINER_LISTS.into_iter().flat_map(move |list| {
            spec.items(list).iter().enumerate().flat_map(move |(container, owner)| {
                owner.items("ports").iter().enumerate().map(move |(index, port)| Self {
                    spec,
                    list,
                    container,
                    index,
                    name: port.text("name"),
                    number: port.int("containerPort"),
                    protocol: port.text("protocol"),
                    host_ip: port.text("hostIP"),
                    host_port: port.int("hostPort"),
                })
            })
        })
    }

    fn clash(&self, other: &Self) -> Option<&'static str> {
        let same_host_port = self.host_port == other.host_port;
        if (self.number, self.protocol) != (other.number, other.protocol) {
            None
        } else if same_host_port && self.host_ip == other.host_ip {
            Some("duplicate")
        } else if self.host_port == 0 || other.host_port == 0 {
            Some("overlapping")
        } else {
            (same_host_port && self.host_ip.is_empty() != other.host_ip.is_empty()).then_some("dangerously ambiguous")
        }
    }
}

impl Display for Port<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}[{}].ports[{}]", self.spec, self.list, self.container, self.index)
    }
}
