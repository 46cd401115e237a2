//! The string formats that only the parts of a Pod have.

use coracle_schema::{go, names};

const NOT_SEARCH_DOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, \
    '_', '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for \
    validation is '_?[a-z0-9]([-_a-z0-9]*[a-z0-9])?(\\._?[a-z0-9]([-_a-z0-9]*[a-z0-9])?)*')";
const NOT_SYSCTL: &str = "must have at most 253 characters and match regex \
    ^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$";

/// The complaints whose condition holds.
pub fn complaints<const N: usize>(faults: [(bool, &str); N]) -> Vec<String> {
    faults.into_iter().filter(|(holds, _)| *holds).map(|(_, complaint)| complaint.to_owned()).collect()
}

/// Whether a path has `..` as one of its steps.
pub fn steps_back(path: &str) -> bool {
    path.split('/').any(|step| step == "..")
}

/// A path that never steps back.
pub fn forward_path(path: &str) -> Vec<String> {
    complaints([(steps_back(path), "must not contain '..'")])
}

/// A path that stays below the folder it starts from.
pub fn descending_path(path: &str) -> Vec<String> {
    [complaints([(path.starts_with('/'), "must be a relative path")]), forward_path(path)].concat()
}

/// The path of a file that the kubelet writes into a volume, where it keeps names that start with `..` for itself.
pub fn file_path(path: &str) -> Vec<String> {
    let is_reserved = path.starts_with("..") && !path.starts_with("../");
    [descending_path(path), complaints([(is_reserved, "must not start with '..'")])].concat()
}

/// A subdomain whose labels may hold underscores, and start with one.
pub fn search_domain(text: &str) -> Vec<String> {
    let is_valid = text.split('.').all(|label| is_word(label.strip_prefix('_').unwrap_or(label)));
    complaints([(text.len() > 253, "must be no more than 253 characters"), (!is_valid, NOT_SEARCH_DOMAIN)])
}

/// The name of a kernel parameter.
pub fn sysctl_name(text: &str) -> Vec<String> {
    complaints([(text.len() > 253 || !text.split(['.', '/']).all(is_word), NOT_SYSCTL)])
}

/// Lower-case letters and digits, with dashes and underscores between them.
fn is_word(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
        && !text.is_empty()
        && text.trim_matches(['-', '_']) == text
}

/// The name of a CSI driver, in which case does not count.
pub fn driver_name(text: &str) -> Vec<String> {
    names::dns_subdomain(&go::lower_case(text))
}

/// The name of an iSCSI target or initiator.
pub fn iscsi_name(text: &str) -> Vec<String> {
    let is_serial = |rest: &str, length| {
        let serial = rest.strip_prefix(|separator| separator != '\n');
        serial.is_some_and(|serial| serial.len() == length && serial.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    let is_valid = match text.split_at_checked(3) {
        Some(("iqn", _)) => ends_in_iqn(text),
        Some(("eui", rest)) => is_serial(rest, 16),
        Some(("naa", rest)) => is_serial(rest, 32),
        _ => return vec!["must be valid format starting with iqn, eui, or naa".to_owned()],
    };
    complaints([(!is_valid, "must be valid format")])
}

/// Whether a text ends in something like `iqn.2001-04.com.example:disk`. What comes before does not matter.
fn ends_in_iqn(text: &str) -> bool {
    const OPENING: &[u8] = b"iqn.0000-00.";
    let fits = |(byte, wanted): (&u8, &u8)| byte == wanted || (*wanted == b'0' && byte.is_ascii_digit());
    let is_authority = |part: &[u8]| {
        let name = part.rsplit(|byte| !byte.is_ascii_alphanumeric() && !b"-.".contains(byte)).next();
        name.unwrap_or_default().windows(OPENING.len() + 1).any(|start| start.iter().zip(OPENING).all(fits))
    };
    let tail = text.as_bytes().rsplit(|byte| b",;*&$|".contains(byte) || byte.is_ascii_whitespace()).next();
    let before_last_byte = tail.and_then(<[u8]>::split_last).map(|(_, rest)| rest).unwrap_or_default();
    before_last_byte.rsplit(|byte| *byte == b':').skip(1).any(is_authority)
}

/// Whether a text is `host:port` or `[host]:port`. Either part may be empty.
pub fn is_host_and_port(text: &str) -> bool {
    let Some((host, port)) = text.rsplit_once(':') else { return false };
    let host_is_plain = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(inner) => !inner.contains(['[', ']']),
        None => !host.contains(['[', ']', ':']),
    };
    host_is_plain && !port.contains(['[', ']'])
}
