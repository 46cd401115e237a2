//! Addresses and networks. They are read strictly: no zones, leading zeros or IPv4 inside IPv6.

use std::net::IpAddr;

use coracle_schema::go::quote;
use ipnet::IpNet;

functions! {
    "ip(string) IP", Scan(1), [String(text)] => address(text).map(Ip);
    "isIP(string) bool", Scan(1), [String(text)] => address(text).is_ok();
    "ip.isCanonical(string) bool", Scan(2), [String(text)] => address(text).map(|ip| ip.to_string() == **text);
    "string(IP) string", Unit, [Ip(ip)] => ip.to_string();
    "IP:family() int", Unit, [Ip(ip)] => Int(if ip.is_ipv4() { 4 } else { 6 });
    "IP:isUnspecified() bool", Unit, [Ip(ip)] => ip.is_unspecified();
    "IP:isLoopback() bool", Unit, [Ip(ip)] => ip.is_loopback();
    "IP:isLinkLocalMulticast() bool", Unit, [Ip(ip)] => coracle_schema::ip::is_link_local_multicast(*ip);
    "IP:isLinkLocalUnicast() bool", Unit, [Ip(ip)] => coracle_schema::ip::is_link_local(*ip);
    "IP:isGlobalUnicast() bool", Unit, [Ip(ip)] => is_global_unicast(*ip);

    "cidr(string) CIDR", Scan(1), [String(text)] => network(text).map(Cidr);
    "isCIDR(string) bool", Scan(1), [String(text)] => network(text).is_ok();
    "string(CIDR) string", Unit, [Cidr(net)] => net.to_string();
    "CIDR:ip() IP", Unit, [Cidr(net)] => Ip(net.addr());
    "CIDR:prefixLength() int", Unit, [Cidr(net)] => Int(net.prefix_len().into());
    "CIDR:masked() CIDR", Unit, [Cidr(net)] => Cidr(net.trunc());
    "CIDR:containsIP(IP) bool", Network(0), [Cidr(net), Ip(ip)] => net.contains(ip);
    "CIDR:containsIP(string) bool", Network(0), [Cidr(net), String(text)] =>
        address(text).map(|ip| net.contains(&ip)).or(Err(crate::EvalError::no_overload()));
    "CIDR:containsCIDR(CIDR) bool", Network(3), [Cidr(net), Cidr(other)] => net.contains(other);
    "CIDR:containsCIDR(string) bool", Network(3), [Cidr(net), String(text)] =>
        network(text).map(|other| net.contains(&other));
}

fn address(text: &str) -> Result<IpAddr, String> {
    match text.parse::<IpAddr>() {
        Ok(ip) if ip.to_canonical() == ip => Ok(ip),
        Ok(_) => Err(format!("IPv4-mapped IPv6 address {} is not allowed", quote(text))),
        Err(_) => Err(format!(
            "IP Address {0} parse error during conversion from string: ParseAddr({0}): unable to parse IP",
            quote(text)
        )),
    }
}

fn network(text: &str) -> Result<IpNet, String> {
    let parsed = text.split_once('/').and_then(|(ip, length)| {
        IpNet::new(address(ip).ok()?, length.parse().ok().filter(|parsed: &u8| parsed.to_string() == length)?).ok()
    });
    parsed.ok_or_else(|| format!("network address parse error during conversion from string: {}", quote(text)))
}

fn is_global_unicast(ip: IpAddr) -> bool {
    let is_broadcast = matches!(ip, IpAddr::V4(ip) if ip.is_broadcast());
    !(is_broadcast
        || ip.is_unspecified()
        || ip.is_loopback()
        || ip.is_multicast()
        || coracle_schema::ip::is_link_local(ip))
}
