//! From the flags to a cluster's settings.

use std::{net::IpAddr, ops::RangeInclusive};

use coracle::Settings;
use ipnet::{IpNet, Ipv4Net};

use super::{
    Result, features,
    flags::{AUTHORIZERS, Flags},
    secrets, unsupported,
};

/// The real server wants at least eight addresses.
const LONGEST_PREFIX: u8 = 29;

pub fn of(flags: &Flags) -> Result<Settings> {
    if !flags.allow_privileged {
        return Err(unsupported("allow-privileged", false, "it is the default, so pass --allow-privileged=true"));
    }
    features::check_gates(&flags.feature_gates)?;
    let mut settings = Settings::default();
    settings.unserved = features::unserved_versions(&flags.runtime_config)?;
    settings.admission = features::admission(&flags.enable_admission_plugins, &flags.disable_admission_plugins)?;
    settings.not_ready_seconds = flags.default_not_ready_toleration_seconds;
    settings.unreachable_seconds = flags.default_unreachable_toleration_seconds;

    settings.service_range = service_range(&flags.service_cluster_ip_range)?;
    settings.node_ports = port_range(&flags.service_node_port_range).ok_or_else(|| {
        unsupported("service-node-port-range", &flags.service_node_port_range, "write it as 30000-32767")
    })?;
    settings.advertised_port = flags.secure_port;
    settings.advertised_address = match flags.advertise_address {
        _ if flags.endpoint_reconciler_type == "none" => None,
        None => settings.advertised_address,
        // No endpoint may have such an address.
        Some(address) if address.is_loopback() || address.is_unspecified() => None,
        Some(IpAddr::V4(address)) => Some(address),
        Some(address) => return Err(unsupported("advertise-address", address, "Coracle's Services are IPv4")),
    };

    settings.rbac = match flags.authorization_mode.join(",").as_str() {
        "RBAC" => true,
        "AlwaysAllow" => false,
        modes => return Err(unsupported("authorization-mode", modes, AUTHORIZERS)),
    };
    // As on the real server, or anybody could do anything.
    settings.anonymous = flags.anonymous_auth && settings.rbac;
    settings.static_tokens =
        flags.token_auth_file.as_deref().map(secrets::static_tokens).transpose()?.unwrap_or_default();
    if let [issuer, former @ ..] = &flags.service_account_issuer[..] {
        (settings.issuer, settings.former_issuers) = (issuer.clone(), former.into());
    }
    settings.audiences =
        if flags.api_audiences.is_empty() { &flags.service_account_issuer } else { &flags.api_audiences }.clone();
    settings.account_keys = Some(secrets::account_keys(flags)?);
    Ok(settings)
}

fn service_range(ranges: &[IpNet]) -> Result<Ipv4Net> {
    match ranges {
        [IpNet::V4(range)] if range.prefix_len() <= LONGEST_PREFIX => Ok(range.trunc()),
        _ => {
            let ranges = ranges.iter().map(IpNet::to_string).collect::<Vec<_>>().join(",");
            Err(unsupported("service-cluster-ip-range", ranges, "give one IPv4 range of at least 8 addresses"))
        }
    }
}

/// Reads `FIRST-LAST`, `FIRST+MORE` or one port.
fn port_range(text: &str) -> Option<RangeInclusive<u16>> {
    let (first, second) = text.split_once(['-', '+']).unwrap_or((text, text));
    let (first, second): (u16, u16) = (first.parse().ok()?, second.parse().ok()?);
    let last = if text.contains('+') { first.checked_add(second)? } else { second };
    (0 < first && first <= last).then_some(first..=last)
}
