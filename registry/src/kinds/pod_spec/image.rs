//! Image references, as far as the default pull policy depends on them.

const MAX_PATH_BYTES: usize = 255;

/// Whether a reference means the tag `latest`, by naming it or by naming no version. A malformed one does not.
pub fn follows_latest(reference: &str) -> bool {
    let (tagged, digest) = reference.split_once('@').map_or((reference, None), |(name, digest)| (name, Some(digest)));
    match tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')) {
        Some((name, tag)) => tag == "latest" && is_name(name) && digest.is_none_or(is_digest),
        None => digest.is_none() && is_name(tagged) && !is_hex(tagged, 64),
    }
}

fn is_name(name: &str) -> bool {
    let names_registry =
        |first: &str| first == "localhost" || first.contains(|c: char| c == '.' || c == ':' || c.is_ascii_uppercase());
    let (registry, path) = match name.split_once('/') {
        Some((first, path)) if names_registry(first) && is_registry(first) => (first, path),
        _ => ("docker.io", name),
    };
    let is_official = matches!(registry, "docker.io" | "index.docker.io") && !path.contains('/');
    let implied = if is_official { "library/" } else { "" };
    implied.len() + path.len() <= MAX_PATH_BYTES && path.split('/').all(is_path_segment)
}

fn is_registry(registry: &str) -> bool {
    let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let host = registry.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(registry, |(host, _)| host);
    match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
        Some(address) => !address.is_empty() && address.bytes().all(|byte| byte == b':' || byte.is_ascii_hexdigit()),
        None => host.split('.').all(|label| is_joined(label, |c| c.is_ascii_alphanumeric(), is_dashes)),
    }
}

fn is_path_segment(segment: &str) -> bool {
    is_joined(segment, |c| matches!(c, 'a'..='z' | '0'..='9'), |gap| matches!(gap, "." | "_" | "__") || is_dashes(gap))
}

/// Whether text is one or more words, with an allowed separator between each two.
fn is_joined(text: &str, in_word: fn(char) -> bool, is_separator: fn(&str) -> bool) -> bool {
    text.starts_with(in_word) && text.ends_with(in_word) && text.split(in_word).all(is_separator)
}

fn is_dashes(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'-')
}

fn is_digest(digest: &str) -> bool {
    [("sha256:", 64), ("sha384:", 96), ("sha512:", 128)]
        .into_iter()
        .any(|(algorithm, digits)| digest.strip_prefix(algorithm).is_some_and(|hash| is_hex(hash, digits)))
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
