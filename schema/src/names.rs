//! The string formats of Kubernetes: names, label keys and values, and the like.
//!
//! Each format gives the real server's complaints about a text. A valid text gets none, and costs no allocation.

/// A string format: gives the complaints about a text, and none when it is valid.
pub type Format = fn(&str) -> Vec<String>;

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;
const MAX_PORT_NAME: usize = 15;

const NOT_DNS_LABEL: &str = "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', \
    and must start and end with an alphanumeric character \
    (e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')";
const NOT_SUBDOMAIN: &str = "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, \
    '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', \
    regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NOT_WILDCARD: &str = "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, \
    which must consist of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character \
    (e.g. '*.example.com', \
    regex used for validation is '\\*\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')";
const NOT_1035_LABEL: &str = "a DNS-1035 label must consist of lower case alphanumeric characters or '-', \
    start with an alphabetic character, and end with an alphanumeric character \
    (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')";
const NOT_NAME_PART: &str = "must consist of alphanumeric characters, '-', '_' or '.', \
    and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', \
    regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')";
const NOT_LABEL_VALUE: &str = "a valid label must be an empty string or consist of alphanumeric characters, \
    '-', '_' or '.', and must start and end with an alphanumeric character \
    (e.g. 'MyValue',  or 'my_value',  or '12345', \
    regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')";
const NOT_CONFIG_KEY: &str = "a valid config key must consist of alphanumeric characters, '-', '_' or '.' \
    (e.g. 'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')";
const NOT_ENV_VAR_NAME: &str = "a valid environment variable name must consist of alphabetic characters, digits, \
    '_', '-', or '.', and must not start with a digit (e.g. 'my.env-name',  or 'MY_ENV.NAME',  or 'MyEnvName1', \
    regex used for validation is '[-._a-zA-Z][-._a-zA-Z0-9]*')";
const NOT_RELAXED_ENV_VAR_NAME: &str =
    "a valid environment variable name must consist only of printable ASCII characters other than '='";
const NOT_HEADER_NAME: &str = "a valid HTTP header must consist of alphanumeric characters or '-' \
    (e.g. 'X-Header-Name', regex used for validation is '[-A-Za-z0-9]+')";
const NOT_PERCENT: &str = "a valid percent string must be a numeric string followed by an ending '%' \
    (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";

/// The faults of a text as the start of a name. It may end in a dash, for which the real server masks its last two bytes.
pub fn as_prefix(text: &str, format: Format) -> Vec<String> {
    let masked = text.strip_suffix('-').and_then(|rest| rest.get(..rest.len().checked_sub(1)?));
    masked.map_or_else(|| format(text), |rest| format(&format!("{rest}a")))
}

/// An RFC 1123 label, such as the name of a namespace or a container.
pub fn dns_label(text: &str) -> Vec<String> {
    let complaints = Complaints::of_length(text, MAX_LABEL);
    if is_dns_label(text) {
        return complaints.0;
    }
    complaints.add(if is_subdomain(text) { "must not contain dots" } else { NOT_DNS_LABEL }).0
}

/// RFC 1123 labels joined by dots: the name of most objects.
pub fn dns_subdomain(text: &str) -> Vec<String> {
    Complaints::of_length(text, MAX_SUBDOMAIN).unless(is_subdomain(text), NOT_SUBDOMAIN).0
}

/// A subdomain behind `*.`, which stands for any one label.
pub fn wildcard_subdomain(text: &str) -> Vec<String> {
    let valid = text.strip_prefix("*.").is_some_and(is_subdomain);
    Complaints::of_length(text, MAX_SUBDOMAIN).unless(valid, NOT_WILDCARD).0
}

/// An RFC 1035 label, which starts with a letter, such as the name of a Service.
pub fn dns_1035_label(text: &str) -> Vec<String> {
    Complaints::of_length(text, MAX_LABEL).unless(is_dns_label(text) && !starts_with_digit(text), NOT_1035_LABEL).0
}

/// A name with an optional subdomain before a slash, such as a label's key.
pub fn qualified_name(text: &str) -> Vec<String> {
    let (mut complaints, name) = match text.split_once('/') {
        None => (Vec::new(), text),
        Some((_, name)) if name.contains('/') => {
            let prefix = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {NOT_NAME_PART} {prefix}")];
        }
        Some(("", name)) => (vec!["prefix part must be non-empty".to_owned()], name),
        Some((prefix, name)) => (dns_subdomain(prefix).iter().map(|why| format!("prefix part {why}")).collect(), name),
    };
    let of_name = Complaints::of_length(name, MAX_LABEL)
        .unless(!name.is_empty(), "must be non-empty")
        .unless(is_name_part(name), NOT_NAME_PART);
    complaints.extend(of_name.0.iter().map(|why| format!("name part {why}")));
    complaints
}

/// The value of a label, which may be empty.
pub fn label_value(text: &str) -> Vec<String> {
    Complaints::of_length(text, MAX_LABEL).unless(text.is_empty() || is_name_part(text), NOT_LABEL_VALUE).0
}

/// Text that can stand as one segment of a URL's path, as every object's name must.
pub fn path_segment(text: &str) -> Vec<String> {
    Complaints::default()
        .unless(text != ".", "may not be '.'")
        .unless(text != "..", "may not be '..'")
        .unless(!text.contains('/'), "may not contain '/'")
        .unless(!text.contains('%'), "may not contain '%'")
        .0
}

/// A key of a ConfigMap or a Secret.
pub fn config_key(text: &str) -> Vec<String> {
    Complaints::of_length(text, MAX_SUBDOMAIN)
        .unless(is_made_of(text, is_name_byte), NOT_CONFIG_KEY)
        .of_leaving_folder(text)
        .0
}

/// An IANA service name, as a container's port has.
pub fn port_name(text: &str) -> Vec<String> {
    Complaints::of_length(text, MAX_PORT_NAME)
        .unless(is_made_of(text, is_dns_byte), "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)")
        .unless(text.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)")
        .unless(!text.contains("--"), "must not contain consecutive hyphens")
        .unless(!text.starts_with('-') && !text.ends_with('-'), "must not begin or end with a hyphen")
        .0
}

/// The name of an environment variable, by the strict rule.
pub fn env_var_name(text: &str) -> Vec<String> {
    Complaints::default()
        .unless(is_made_of(text, is_name_byte) && !starts_with_digit(text), NOT_ENV_VAR_NAME)
        .of_leaving_folder(text)
        .0
}

/// The name of an environment variable, by the rule for containers: printable ASCII other than `=`.
pub fn relaxed_env_var_name(text: &str) -> Vec<String> {
    Complaints::default()
        .unless(!text.is_empty(), "environment variable name must be non-empty")
        .unless(text.bytes().all(|byte| matches!(byte, b' '..=b'~') && byte != b'='), NOT_RELAXED_ENV_VAR_NAME)
        .0
}

/// The name of an HTTP header in a probe or a hook.
pub fn http_header_name(text: &str) -> Vec<String> {
    let valid = is_made_of(text, |byte| byte.is_ascii_alphanumeric() || byte == b'-');
    Complaints::default().unless(valid, NOT_HEADER_NAME).0
}

/// Digits and a percent sign.
pub fn percent(text: &str) -> Vec<String> {
    let valid = text.strip_suffix('%').is_some_and(|digits| is_made_of(digits, |byte| byte.is_ascii_digit()));
    Complaints::default().unless(valid, NOT_PERCENT).0
}

#[derive(Default)]
struct Complaints(Vec<String>);

impl Complaints {
    fn of_length(text: &str, max: usize) -> Self {
        Self(if text.len() > max { vec![format!("must be no more than {max} characters")] } else { Vec::new() })
    }

    fn add(mut self, complaint: &str) -> Self {
        self.0.push(complaint.to_owned());
        self
    }

    fn unless(self, valid: bool, complaint: &str) -> Self {
        if valid { self } else { self.add(complaint) }
    }

    /// For names that become the names of files.
    fn of_leaving_folder(self, text: &str) -> Self {
        match text {
            "." => self.add("must not be '.'"),
            ".." => self.add("must not be '..'"),
            _ => self.unless(!text.starts_with(".."), "must not start with '..'"),
        }
    }
}

fn is_dns_byte(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.')
}

fn is_made_of(text: &str, allowed: impl Fn(u8) -> bool) -> bool {
    !text.is_empty() && text.bytes().all(allowed)
}

fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

fn has_alphanumeric_ends(text: &str) -> bool {
    [text.as_bytes().first(), text.as_bytes().last()].into_iter().all(|end| end.is_some_and(u8::is_ascii_alphanumeric))
}

fn is_dns_label(text: &str) -> bool {
    is_made_of(text, is_dns_byte) && has_alphanumeric_ends(text)
}

fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_dns_label)
}

fn is_name_part(text: &str) -> bool {
    is_made_of(text, is_name_byte) && has_alphanumeric_ends(text)
}
