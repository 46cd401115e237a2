//! IP addresses and CIDRs, read as the API's older fields read them: leading zeros are allowed, and an IPv4
//! address may be written as an IPv6 one. Such forms are accepted with a warning.

use std::{fmt::Display, net::IpAddr};

use ipnet::IpNet;

use crate::go::quote;

/// The bits that come before an IPv4 address that is written as an IPv6 one.
const MAPPED_PREFIX: u8 = 96;

/// Reads an address. `::ffff:1.2.3.4` is the IPv4 address that it wraps.
pub fn parse_address(text: &str) -> Option<IpAddr> {
    as_written(text).map(|address| address.to_canonical())
}

/// Reads a CIDR, and gives its network.
pub fn parse_cidr(text: &str) -> Option<IpNet> {
    let network = cidr_as_written(text)?.trunc();
    match network.addr().to_canonical() {
        unwrapped if unwrapped == network.addr() => Some(network),
        unwrapped => IpNet::new(unwrapped, network.prefix_len().checked_sub(MAPPED_PREFIX)?).ok(),
    }
}

/// The [format](crate::names::Format) of an address.
pub fn address(text: &str) -> Vec<String> {
    let complaint = "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)";
    if parse_address(text).is_some() { Vec::new() } else { vec![complaint.into()] }
}

/// Whether an address is that of one machine on the local link.
pub fn is_link_local(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    }
}

/// Whether an address is that of a group on the local link.
pub fn is_link_local_multicast(ip: IpAddr) -> bool {
    match ip {
        IpAddr::V4(ip) => matches!(ip.octets(), [224, 0, 0, _]),
        IpAddr::V6(ip) => matches!(ip.octets(), [0xff, scope, ..] if scope & 0xf == 2),
    }
}

/// The format of an address that another machine could reach.
pub fn reachable_address(text: &str) -> Vec<String> {
    let Some(ip) = parse_address(text) else { return address(text) };
    vec![match ip {
        _ if ip.is_unspecified() => format!("may not be unspecified ({text})"),
        _ if ip.is_loopback() => "may not be in the loopback range (127.0.0.0/8, ::1/128)".into(),
        _ if is_link_local(ip) => "may not be in the link-local range (169.254.0.0/16, fe80::/10)".into(),
        _ if is_link_local_multicast(ip) => {
            "may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)".into()
        }
        _ => return Vec::new(),
    }]
}

/// The format of a CIDR.
pub fn cidr(text: &str) -> Vec<String> {
    let complaint = "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)";
    if parse_cidr(text).is_some() { Vec::new() } else { vec![complaint.into()] }
}

/// The format of an address in a newer field, which takes only the standard way of writing it.
pub fn strict_address(text: &str) -> Vec<String> {
    let Some(ip) = parse_address(text) else { return address(text) };
    match text.parse::<IpAddr>() {
        Err(_) => vec!["must not have leading 0s".into()],
        Ok(written) if written != ip => vec!["must not be an IPv4-mapped IPv6 address".into()],
        Ok(_) => canonical(text, ip),
    }
}

/// The format of a CIDR in a newer field, which takes only the standard way of writing it.
pub fn strict_cidr(text: &str) -> Vec<String> {
    let (Some(network), Some((address, bits))) = (parse_cidr(text), text.split_once('/')) else { return cidr(text) };
    match address.parse::<IpAddr>().ok().filter(|_| bits == without_zeros(bits)) {
        None => vec!["must not have leading 0s in IP or prefix length".into()],
        Some(ip) if ip != ip.to_canonical() => vec!["must not have an IPv4-mapped IPv6 address".into()],
        Some(ip) if ip != network.addr() => vec!["must not have bits set beyond the prefix length".into()],
        Some(_) => canonical(text, network),
    }
}

/// The format of an address together with the length of its network's prefix.
pub fn interface_address(text: &str) -> Vec<String> {
    match cidr_as_written(text).zip(parse_cidr(text)) {
        Some((written, network)) => {
            canonical(text, format_args!("{}/{}", written.addr().to_canonical(), network.prefix_len()))
        }
        None => vec!["must be a valid address in CIDR form, (e.g. 10.9.8.7/24 or 2001:db8::1/64)".into()],
    }
}

fn canonical(text: &str, standard: impl Display) -> Vec<String> {
    let standard = standard.to_string();
    if text == standard { Vec::new() } else { vec![format!("must be in canonical form (\"{standard}\")")] }
}

/// The warning for a valid address that is not written in the standard way.
pub fn address_warning(path: impl Display, text: &str) -> Option<String> {
    let ip = parse_address(text)?;
    if text.parse() != Ok(ip) {
        return Some(non_standard(path, "IP address", text, ip));
    }
    (ip.is_ipv6() && ip.to_string() != text).then(|| not_canonical(path, "address", text, ip))
}

/// The warnings for a valid CIDR that is ambiguous, or is not written in the standard way.
pub fn cidr_warnings(path: impl Display, text: &str) -> Vec<String> {
    let (Some(written), Some(network)) = (cidr_as_written(text), parse_cidr(text)) else { return Vec::new() };
    let (ip, mut warnings) = (written.addr().to_canonical(), Vec::new());
    if ip != network.addr() {
        let (text, bits) = (quote(text), written.max_prefix_len());
        warnings.push(format!(
            "{path}: CIDR value {text} is ambiguous in this context (should be \"{network}\" or \"{ip}/{bits}\"?)"
        ));
    }
    let is_standard = |(address, bits): (&str, &str)| address.parse() == Ok(ip) && bits == without_zeros(bits);
    if !text.split_once('/').is_some_and(is_standard) {
        warnings.push(non_standard(path, "CIDR value", text, network));
    } else if warnings.is_empty() && ip.is_ipv6() && network.to_string() != text {
        warnings.push(not_canonical(path, "CIDR value", text, network));
    }
    warnings
}

fn non_standard(path: impl Display, what: &str, text: &str, better: impl Display) -> String {
    let fate = "will be considered invalid in a future Kubernetes release";
    format!("{path}: non-standard {what} {} {fate}: use \"{better}\"", quote(text))
}

fn not_canonical(path: impl Display, what: &str, text: &str, better: impl Display) -> String {
    format!("{path}: IPv6 {what} {} should be in RFC 5952 canonical format (\"{better}\")", quote(text))
}

fn as_written(text: &str) -> Option<IpAddr> {
    let unpadded = || text.split_inclusive(['.', ':']).map(without_zeros).collect::<String>();
    text.parse().or_else(|_| unpadded().parse()).ok()
}

fn cidr_as_written(text: &str) -> Option<IpNet> {
    let (address, bits) = text.split_once('/').filter(|(_, bits)| !bits.starts_with('+'))?;
    IpNet::new(as_written(address)?, bits.parse().ok()?).ok()
}

/// Drops each leading zero that another digit follows.
fn without_zeros(mut number: &str) -> &str {
    while let Some(rest) = number.strip_prefix('0').filter(|rest| rest.starts_with(|c: char| c.is_ascii_hexdigit())) {
        number = rest;
    }
    number
}
