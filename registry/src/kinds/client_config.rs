//! The rules of a `clientConfig`, which says where a webhook is.

use base64::{Engine, prelude::BASE64_STANDARD};
use coracle_schema::{Tree, check::Check, go::quote, names};
use serde_json::Value;

pub(crate) fn validate(config: &Check<'_>) {
    match (config.present("url"), config.present("service")) {
        (Some(address), None) => url(&address),
        (None, Some(reference)) => service(&reference),
        _ => config.missing("exactly one of url or service is required"),
    }
}

/// Why a config's `caBundle` cannot be used, if it has one.
pub(crate) fn bundle_fault(config: &Value) -> Option<&'static str> {
    let bundle = BASE64_STANDARD.decode(config.at("caBundle").as_str()?).unwrap_or_default();
    match pem::parse_many(bundle).unwrap_or_default() {
        blocks if blocks.is_empty() => Some("unable to load root certificates: unable to parse bytes as PEM block"),
        blocks if blocks.iter().any(|block| block.tag() == "CERTIFICATE") => None,
        _ => Some("unable to load root certificates: no valid certificate authority data seen"),
    }
}

/// The parts of a URL, as Go splits it.
pub(crate) struct Url<'a> {
    pub scheme: &'a str,
    pub user: Option<&'a str>,
    pub host: &'a str,
    pub query: &'a str,
    pub fragment: &'a str,
}

impl<'a> Url<'a> {
    pub(crate) fn parse(text: &'a str) -> Result<Self, String> {
        let (rest, fragment) = text.split_once('#').unwrap_or((text, ""));
        if rest.bytes().any(|byte| byte.is_ascii_control()) {
            return Err("net/url: invalid control character in URL".into());
        }
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (scheme, rest) = match rest.split_once(':') {
            Some(("", _)) => return Err("missing protocol scheme".into()),
            Some((scheme, rest)) if !scheme.contains('/') => (scheme, rest),
            _ => ("", rest),
        };
        let authority = rest.strip_prefix("//").and_then(|rest| rest.split('/').next()).unwrap_or_default();
        let (user, host) = authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host));
        let port = host.rsplit(']').next().and_then(|tail| tail.rsplit_once(':')).map_or("", |(_, port)| port);
        if !port.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(format!("invalid port {} after host", quote(&format!(":{port}"))));
        }
        if let Some(stray) = host.matches([' ', '\\', '^', '`', '{', '|', '}']).next() {
            return Err(format!("invalid character {} in host name", quote(stray)));
        }
        Ok(Self { scheme, user, host, query, fragment })
    }
}

fn url(address: &Check<'_>) {
    const FORM: &str = "desired format: https://host[/path]";
    let text = address.text("");
    let url = match Url::parse(text) {
        Ok(url) => url,
        Err(why) => {
            return address.missing(format_args!("url must be a valid URL: parse {}: {why}; {FORM}", quote(text)));
        }
    };
    let scheme = url.scheme.to_ascii_lowercase();
    address
        .when(scheme != "https")
        .invalid_value(scheme, format_args!("'https' is the only allowed URL scheme; {FORM}"));
    address.when(url.host.is_empty()).invalid_value("", format_args!("host must be specified; {FORM}"));
    address.when(url.user.is_some()).invalid_value(url.user, "user information is not permitted in the URL");
    address.when(!url.fragment.is_empty()).invalid_value(url.fragment, "fragments are not permitted in the URL");
    address.when(!url.query.is_empty()).invalid_value(url.query, "query parameters are not permitted in the URL");
}

pub(super) fn port(service: &Check<'_>) {
    service
        .field("port")
        .must((1..=65535).contains(&service.int("port")), "port is not valid: must be between 1 and 65535, inclusive");
}

fn service(service: &Check<'_>) {
    // The real server takes the one for the other.
    service.field("namespace").named("name").required();
    service.field("name").named("namespace").required();
    port(service);
    let (path, text) = (service.field("path"), service.text("path"));
    if matches!(text, "" | "/") {
        return;
    }
    path.must(text.starts_with('/'), "must start with a '/'");
    let mut segments = text.chars();
    segments.next();
    let segments = segments.as_str();
    for (index, segment) in segments.strip_suffix('/').unwrap_or(segments).split('/').enumerate() {
        let path = path.when(path.may_repeat(text.len()));
        path.must(!segment.is_empty(), format_args!("segment[{index}] may not be empty"));
        for fault in names::dns_subdomain(segment).into_iter().filter(|_| !segment.is_empty()) {
            path.must(false, format_args!("segment[{index}]: {fault}"));
        }
    }
}
