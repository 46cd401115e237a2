use coracle_schema::names::{self, Format};
use regex_lite::Regex;

use crate::{check, jumbles};

fn complaints(format: Format) -> impl Fn(&str) -> Result<&'static str, String> {
    move |text| match format(text) {
        none if none.is_empty() => Ok(""),
        some => Err(some.join(" | ")),
    }
}

#[test]
fn formats_complain_in_the_real_words() {
    check(
        complaints(names::dns_label),
        &[
            ("a-1", ""),
            ("1", ""),
            ("a.b", "must not contain dots"),
            (
                "A",
                "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character (e.g. 'my-name',  or '123-abc', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?')",
            ),
        ],
    );
    check(
        complaints(names::dns_subdomain),
        &[
            ("a.b-c.1", ""),
            (
                "a..b",
                r"a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')",
            ),
        ],
    );
    check(
        complaints(names::dns_1035_label),
        &[
            ("a1", ""),
            (
                "1a",
                "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for validation is '[a-z]([-a-z0-9]*[a-z0-9])?')",
            ),
        ],
    );
    check(
        complaints(names::qualified_name),
        &[
            ("A_b.c", ""),
            ("x.io/A", ""),
            ("/a", "prefix part must be non-empty"),
            (
                "a/",
                "name part must be non-empty | name part must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')",
            ),
            (
                "a/b/c",
                "a qualified name must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]') with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')",
            ),
            (
                "X/a",
                r"prefix part a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character (e.g. 'example.com', regex used for validation is '[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*')",
            ),
            (
                "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
                "name part must be no more than 63 characters",
            ),
        ],
    );
    check(
        complaints(names::label_value),
        &[
            ("", ""),
            ("A_b", ""),
            ("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", ""),
            ("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "must be no more than 63 characters"),
            (
                "é",
                "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')",
            ),
        ],
    );
    check(
        complaints(names::path_segment),
        &[
            ("system:a b", ""),
            (".", "may not be '.'"),
            ("..", "may not be '..'"),
            ("a/%", "may not contain '/' | may not contain '%'"),
        ],
    );
    check(
        complaints(names::config_key),
        &[
            (".a_B-", ""),
            (".", "must not be '.'"),
            ("..", "must not be '..'"),
            ("..a", "must not start with '..'"),
            (
                "a/b",
                "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')",
            ),
        ],
    );
    check(
        complaints(names::port_name),
        &[
            ("h2-c", ""),
            ("80", "must contain at least one letter (a-z)"),
            ("a--b-", "must not contain consecutive hyphens | must not begin or end with a hyphen"),
            ("a_b", "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)"),
            ("aaaaaaaaaaaaaaaa", "must be no more than 15 characters"),
        ],
    );
    check(
        complaints(names::relaxed_env_var_name),
        &[
            ("1 a!", ""),
            ("a=b", "a valid environment variable name must consist only of printable ASCII characters other than '='"),
            ("é", "a valid environment variable name must consist only of printable ASCII characters other than '='"),
        ],
    );
    check(
        complaints(names::http_header_name),
        &[
            ("X-a1", ""),
            (
                "a_b",
                "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', regex used for validation is '[-A-Za-z0-9]+')",
            ),
        ],
    );
    check(
        complaints(names::percent),
        &[
            ("10%", ""),
            (
                "%",
                "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')",
            ),
        ],
    );
}

#[test]
fn formats_accept_what_the_expression_in_their_complaint_does() {
    let formats: [Format; _] = [
        names::dns_label,
        names::dns_subdomain,
        names::dns_1035_label,
        names::label_value,
        names::config_key,
        names::env_var_name,
        names::http_header_name,
        names::percent,
    ];
    for format in formats {
        let complaint = format("!").concat();
        let expression = complaint.rsplit_once("validation is '").unwrap().1.strip_suffix("')").unwrap();
        let expression = Regex::new(&format!("^{expression}$")).unwrap();
        for text in
            jumbles(&["a", "Z", "1", "-", ".", "_", "%", "é"]).filter(|text| text != "." && !text.starts_with(".."))
        {
            assert_eq!(format(&text).is_empty(), expression.is_match(&text), "{text:?} against {expression}");
        }
    }
}
