//! The formats of text that a custom resource's schema can ask for.

use std::sync::LazyLock;

use chrono::NaiveDate;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::{go, ip};

/// A schema's `format`. One that the real server does not know, such as `int32`, is only documentation.
#[derive(Clone, Deserialize, Serialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Format {
    name: String,
    test: Option<fn(&str) -> bool>,
}

impl Format {
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn is_checked(&self) -> bool {
        self.test.is_some()
    }

    pub(super) fn accepts(&self, text: &str) -> bool {
        self.test.is_none_or(|test| test(text))
    }
}

impl From<String> for Format {
    fn from(name: String) -> Self {
        Self { test: test(&name.replace('-', "")), name }
    }
}

impl From<Format> for String {
    fn from(format: Format) -> Self {
        format.name
    }
}

/// Whether the whole of some text matches a pattern, which is compiled on first use.
macro_rules! is {
    ($text:expr, $pattern:literal) => {{
        static PATTERN: LazyLock<Result<Regex, regex_lite::Error>> =
            LazyLock::new(|| Regex::new(concat!("^(?:", $pattern, ")$")));
        PATTERN.as_ref().is_ok_and(|pattern| pattern.is_match($text))
    }};
}

/// Whether a text has a format, named without dashes.
pub fn has_format(text: &str, name: &str) -> bool {
    test(name).is_some_and(|test| test(text))
}

fn test(name: &str) -> Option<fn(&str) -> bool> {
    Some(match name {
        "password" => |_| true,
        "byte" => is_base64,
        "date" => is_date,
        "datetime" => is_date_time,
        "duration" => is_duration,
        "uri" => is_request_uri,
        "email" => is_email,
        "hostname" => is_hostname,
        "ipv4" => |text| text.contains('.') && ip::parse_address(text).is_some(),
        "ipv6" => |text| text.parse::<std::net::Ipv6Addr>().is_ok(),
        "cidr" => |text| ip::parse_cidr(text).is_some(),
        "mac" => is_mac,
        "bsonobjectid" => |text| text.len() == 24 && is_hex(text),
        "uuid" => |text| uuid_marks(text).is_some(),
        "uuid3" => |text| matches!(uuid_marks(text), Some(('3', _))),
        "uuid4" => |text| matches!(uuid_marks(text), Some(('4', '8' | '9' | 'a' | 'b'))),
        "uuid5" => |text| matches!(uuid_marks(text), Some(('5', '8' | '9' | 'a' | 'b'))),
        "isbn" => |text| is_isbn_10(text) || is_isbn_13(text),
        "isbn10" => is_isbn_10,
        "isbn13" => is_isbn_13,
        "creditcard" => is_card_number,
        "ssn" => |text| is!(text, r"\d{3}[- ]\d\d[- ]\d{4}"),
        "hexcolor" => {
            |text| matches!(text.strip_prefix('#').unwrap_or(text), digits if is_hex(digits) && matches!(digits.len(), 3 | 6))
        }
        "rgbcolor" => is_rgb_color,
        _ => return None,
    })
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// Whether text follows a layout in which `0` is any digit.
fn follows(text: &str, layout: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| if wanted == b'0' { byte.is_ascii_digit() } else { byte == wanted };
    text.len() == layout.len() && text.bytes().zip(layout.bytes()).all(fits)
}

fn is_base64(text: &str) -> bool {
    let symbols = text.strip_suffix("==").or_else(|| text.strip_suffix('=')).unwrap_or(text);
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"+/".contains(&byte);
    !text.is_empty() && text.len().is_multiple_of(4) && symbols.bytes().all(is_symbol)
}

fn is_date(text: &str) -> bool {
    follows(text, "0000-00-00") && text.parse::<NaiveDate>().is_ok()
}

fn is_date_time(text: &str) -> bool {
    let mut parts = text.split(['T', 't']);
    let (Some(date), Some((clock, rest))) = (parts.next(), parts.next().and_then(|time| time.split_at_checked(8)))
    else {
        return false;
    };
    let without_offset = || {
        let (fraction, offset) = rest.split_at_checked(rest.len().checked_sub(6)?)?;
        (follows(offset, "+00:00") || follows(offset, "-00:00")).then_some(fraction)
    };
    // Any one character may stand for the decimal point.
    let is_fraction = |text: &str| text.chars().count() != 1 && text.chars().skip(1).all(|c| c.is_ascii_digit());
    is_date(date)
        && follows(clock, "00:00:00")
        && clock.split(':').zip(["23", "59", "59"]).all(|(part, highest)| part <= highest)
        && rest.strip_suffix(['Z', 'z']).or_else(without_offset).is_some_and(is_fraction)
}

/// Besides Go's own form, text passes if a count of some unit stands anywhere in it, as in `3 days`.
fn is_duration(text: &str) -> bool {
    go::parse_duration(text).is_ok()
        || is!(
            text,
            r"(?is).*\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)([^a-zµ].*)?|(nano|micro|milli|sec|min|hour|day|week).*)"
        )
}

/// An absolute URL or an absolute path.
fn is_request_uri(text: &str) -> bool {
    let (before_query, _) = text.split_once('?').unwrap_or((text, ""));
    let escapes_are_whole = before_query.split('%').skip(1).all(|rest| rest.get(..2).is_some_and(is_hex));
    let well_formed = match before_query.split_once(':').filter(|(scheme, _)| is!(scheme, r"[A-Za-z][A-Za-z0-9+.\-]*"))
    {
        Some((_, rest)) => {
            rest.strip_prefix("//").is_none_or(|rest| is_authority(rest.split('/').next().unwrap_or_default()))
        }
        None => text.starts_with('/') || text == "*",
    };
    well_formed && escapes_are_whole && !text.bytes().any(|byte| byte.is_ascii_control())
}

fn is_authority(text: &str) -> bool {
    is!(text, r"([^ #\\^`{|}]*@)?(\[[0-9A-Fa-f:.]+(%25\w+)?\]|[^ #\\^`{|}:@\[]*)(:\d*)?")
}

/// An address, alone or in angle brackets after a name.
fn is_email(text: &str) -> bool {
    let text = text.trim();
    let address = text.strip_suffix('>').and_then(|rest| rest.rsplit_once('<')).map_or(text, |(_, address)| address);
    let is_atoms = |text: &str| text.split('.').all(|atom| is!(atom, r#"[^\x00-\x20\x7f()<>\[\]:;@\\,"]+"#));
    let is_quoted = |text: &str| is!(text, r#""([^"\\]|\\.)+""#);
    address.rsplit_once('@').is_some_and(|(user, domain)| (is_atoms(user) || is_quoted(user)) && is_atoms(domain))
}

fn is_hostname(text: &str) -> bool {
    let is_inner = |c: char| c.is_ascii_digit() || c.is_alphabetic() || "$+<=>^`|~".contains(c);
    let is_word = |word: &str| !word.is_empty() && word.chars().all(is_inner);
    let is_label =
        |label: &str| label.len() <= 63 && label.trim_matches('-') == label && is_word(&label.replace('-', ""));
    let well_formed = match text.rsplit_once('.') {
        Some((labels, top)) => {
            labels.split('.').all(is_label)
                && top.len() <= 63
                && top.chars().count() > 1
                && top.chars().all(char::is_alphabetic)
        }
        // A name without dots may have a dash only as its second character.
        None => text.len() <= 63 && is_word(&text.replacen('-', "", usize::from(text.chars().nth(1) == Some('-')))),
    };
    well_formed && text.len() <= 255
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        let groups = text.split(separator);
        matches!(groups.clone().count() * width, 12 | 16 | 40)
            && groups.into_iter().all(|group| group.len() == width && is_hex(group))
    })
}

/// The version and the variant of a UUID, in which each dash is optional.
fn uuid_marks(text: &str) -> Option<(char, char)> {
    let digit = |index| text.chars().filter(|c| *c != '-').nth(index).map(|c| c.to_ascii_lowercase());
    digit(12).zip(digit(16)).filter(|_| is!(text, r"[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}"))
}

/// The sum of a book number's digits, each times the weight of its position.
fn isbn_sum(text: &str, length: u32, weight: fn(u32) -> u32) -> Option<u32> {
    let symbols: Vec<_> = text.chars().filter(|c| !c.is_ascii_whitespace() && *c != '-').collect();
    let value = |position, symbol: char| {
        if (length, position, symbol) == (10, 10, 'X') { Some(10) } else { symbol.to_digit(10) }
    };
    let terms = (1..).zip(&symbols).map(|(position, symbol)| Some(value(position, *symbol)? * weight(position)));
    if symbols.len() == length as usize { terms.sum() } else { None }
}

fn is_isbn_10(text: &str) -> bool {
    isbn_sum(text, 10, |position| position).is_some_and(|sum| sum % 11 == 0)
}

fn is_isbn_13(text: &str) -> bool {
    isbn_sum(text, 13, |position| 3 - position % 2 * 2).is_some_and(|sum| sum % 10 == 0)
}

/// The digits must have a known issuer's prefix and length, and Luhn's checksum.
fn is_card_number(text: &str) -> bool {
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    let prefixes: &[&str] = match digits.len() {
        13 => &["4"],
        14 => &["300", "301", "302", "303", "304", "305", "36", "38"],
        15 => &["34", "37", "1800", "2131"],
        16 => &["35", "4", "51", "52", "53", "54", "55", "6011", "65"],
        _ => &[],
    };
    let terms =
        digits.bytes().rev().zip([1, 2].into_iter().cycle()).map(|(digit, factor)| u32::from(digit - b'0') * factor);
    prefixes.iter().any(|prefix| digits.starts_with(prefix))
        && terms.map(|term| term / 10 + term % 10).sum::<u32>() % 10 == 0
}

fn is_rgb_color(text: &str) -> bool {
    let is_level = |level: &str| level.parse::<u8>().is_ok_and(|number| number.to_string() == level);
    let levels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default().split(',');
    levels.clone().count() == 3 && levels.map(str::trim_ascii).all(is_level)
}
