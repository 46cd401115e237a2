//! Image references.

const MAX_PATH_BYTES: usize = 255;
const MAX_TAG_BYTES: usize = 128;

/// Whether a reference means the tag `latest`, by naming it or by naming no version. A malformed one does not.
pub fn follows_latest(reference: &str) -> bool {
    Reference::parse(reference).is_some_and(|reference| reference.tag == Some("latest"))
}

/// A reference with all that it implies, as a node shows it: `docker.io/library/nginx:latest` for `nginx`.
/// A malformed one gives `None`.
pub fn qualified(reference: &str) -> Option<String> {
    let Reference { registry, implied, path, tag, digest } = Reference::parse(reference)?;
    let after = |mark: char, part: Option<&str>| part.map(|part| format!("{mark}{part}")).unwrap_or_default();
    Some(format!("{registry}/{implied}{path}{}{}", after(':', tag), after('@', digest)))
}

struct Reference<'a> {
    registry: &'a str,
    /// What Docker Hub puts before the path of an official image.
    implied: &'static str,
    path: &'a str,
    tag: Option<&'a str>,
    digest: Option<&'a str>,
}

impl<'a> Reference<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (tagged, digest) = text.split_once('@').map_or((text, None), |(name, digest)| (name, Some(digest)));
        let (name, tag) = match tagged.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')) {
            Some((name, tag)) => (name, Some(tag)),
            None => (tagged, digest.is_none().then_some("latest")),
        };
        let names_registry = |first: &str| {
            first == "localhost" || first.contains(|c: char| c == '.' || c == ':' || c.is_ascii_uppercase())
        };
        let (registry, path) = match name.split_once('/') {
            Some(("index.docker.io", path)) => ("docker.io", path),
            Some((first, path)) if names_registry(first) && is_registry(first) => (first, path),
            _ => ("docker.io", name),
        };
        let implied = if registry == "docker.io" && !path.contains('/') { "library/" } else { "" };
        let is_path = implied.len() + path.len() <= MAX_PATH_BYTES && path.split('/').all(is_path_segment);
        let is_valid = is_path && tag.is_none_or(is_tag) && digest.is_none_or(is_digest) && !is_hex(text, 64);
        is_valid.then_some(Self { registry, implied, path, tag, digest })
    }
}

fn is_tag(tag: &str) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    tag.len() <= MAX_TAG_BYTES && tag.starts_with(in_word) && tag.chars().all(|c| in_word(c) || c == '.' || c == '-')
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
