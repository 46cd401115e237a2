//! Ports, DNS and host aliases.

use coracle_schema::{Tree, check::Check, ip, names};

use super::{formats, seen::Seen};

const MAX_NAMESERVERS: usize = 3;
const MAX_SEARCHES: usize = 32;
const MAX_SEARCH_LIST_BYTES: usize = 2048;

/// Checks the ports of one container.
pub fn container_ports(ports: &Check<'_>) {
    let mut seen = Seen::default();
    for port in ports.each() {
        let name = port.value().text("name");
        if port.field("name").optional().passes(|name| _ = name.format(names::port_name))
            && !name.is_empty()
            && !seen.insert(name)
        {
            port.field("name").duplicate(name);
        }
        port.field("containerPort").required().port_number();
        port.field("hostPort").optional().port_number();
        port.field("protocol").one_of(&["SCTP", "TCP", "UDP"]);
    }
}

/// Checks that containers that run at the same time do not ask for the same port of the node.
pub fn distinct_host_ports<'a>(containers: impl Iterator<Item = Check<'a>>) {
    let mut taken = Seen::default();
    for container in containers {
        let ports = container.value().items("ports").iter().enumerate();
        for (index, port) in ports.filter(|(_, port)| port.has("hostPort")) {
            let (protocol, ip, number) = (port.text("protocol"), port.text("hostIP"), port.int("hostPort"));
            if !taken.insert((protocol, ip, number)) {
                container.field("ports").index(index).field("hostPort").duplicate(format!("{protocol}/{ip}/{number}"));
            }
        }
    }
}

/// On the node's network, a container's port is the node's.
pub fn host_network_ports(spec: &Check<'_>) {
    if spec.flag("hostNetwork") {
        spec.field("containers").for_each(|container| {
            container.field("ports").for_each(|port| {
                let is_same = port.int("hostPort") == port.int("containerPort");
                port.field("hostPort")
                    .optional()
                    .must(is_same, "must match `containerPort` when `hostNetwork` is true");
            });
        });
    }
}

/// Checks `dnsConfig`, which may be missing.
pub fn dns_config(config: &Check<'_>, policy: &str) {
    let (nameservers, searches) = (config.field("nameservers"), config.field("searches"));
    if policy == "None" && config.is_null() {
        return config.missing("must provide `dnsConfig` when `dnsPolicy` is None");
    }
    if policy == "None" && nameservers.items("").is_empty() {
        return nameservers.missing("must provide at least one DNS nameserver when `dnsPolicy` is None");
    }
    nameservers
        .must(
            nameservers.items("").len() <= MAX_NAMESERVERS,
            format_args!("must not have more than {MAX_NAMESERVERS} nameservers"),
        )
        .for_each(|nameserver| _ = nameserver.format(ip::address));
    let bytes = searches.texts("").map(|domain| domain.len() + 1).sum::<usize>().saturating_sub(1);
    searches
        .must(
            searches.items("").len() <= MAX_SEARCHES,
            format_args!("must not have more than {MAX_SEARCHES} search paths"),
        )
        .must(
            bytes <= MAX_SEARCH_LIST_BYTES,
            format_args!(
                "must not have more than {MAX_SEARCH_LIST_BYTES} characters (including spaces) in the search list"
            ),
        )
        .for_each(|search| {
            let domain = search.text("");
            search.when(domain != ".").format_of(domain.strip_suffix('.').unwrap_or(domain), formats::search_domain);
        });
    config
        .field("options")
        .for_each(|option| _ = option.holding(option.at("name")).required_because("must not be empty"));
}

/// Checks one line of the Pod's hosts file.
pub fn host_alias(alias: &Check<'_>) {
    alias.field("ip").format(ip::address);
    alias.field("hostnames").for_each(|hostname| _ = hostname.format(names::dns_subdomain));
}
