//! Cuts the text of an expression into tokens.

use std::str::Chars;

use super::{Issue, Literal, is_word_character};

const SYMBOLS: [&str; 24] = [
    "==", "!=", "<=", ">=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "?", ":", ".", ",", "(", ")", "[", "]",
    "{", "}",
];

#[derive(Clone)]
pub(super) enum Class {
    Symbol,
    Word,
    /// The sign decides whether it fits, so the parser reads it.
    Integer,
    Literal(Literal),
    End,
}

#[derive(Clone)]
pub(super) struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub offset: usize,
}

/// The tokens of a source, without one for its end.
pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Issue> {
    let (mut tokens, mut rest) = (Vec::new(), source);
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', '\x0c']);
        if rest.starts_with("//") {
            rest = rest.trim_start_matches(|c| c != '\n');
            continue;
        }
        if rest.is_empty() {
            return Ok(tokens);
        }
        let offset = source.len() - rest.len();
        let (class, after) = token(rest).ok_or_else(|| {
            let shown = rest.split_whitespace().next().unwrap_or_default();
            Issue::at(offset, format_args!("Syntax error: token recognition error at: '{shown}'"))
        })?;
        tokens.push(Token { class, text: consumed(rest, after), offset });
        rest = after;
    }
}

/// The start of a text, given the rest of it.
fn consumed<'a>(text: &'a str, rest: &str) -> &'a str {
    text.get(..text.len() - rest.len()).unwrap_or_default()
}

fn token(text: &str) -> Option<(Class, &str)> {
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        return number(text);
    }
    let after = text.trim_start_matches(is_word_character);
    let word = consumed(text, after);
    if after.starts_with(['"', '\'']) && ["", "r", "b", "br"].iter().any(|prefix| word.eq_ignore_ascii_case(prefix)) {
        return quoted(after, word.contains(['r', 'R']), word.contains(['b', 'B']));
    }
    let class = match word {
        "" => return Some((Class::Symbol, SYMBOLS.iter().find_map(|symbol| text.strip_prefix(symbol))?)),
        "in" => Class::Symbol,
        "null" => Class::Literal(Literal::Null),
        "true" | "false" => Class::Literal(Literal::Bool(word == "true")),
        _ => Class::Word,
    };
    Some((class, after))
}

/// What follows the digits at the start of a text, if there are any.
fn after_digits(text: &str, radix: u32) -> Option<&str> {
    Some(text.trim_start_matches(|c: char| c.is_digit(radix))).filter(|rest| rest.len() < text.len())
}

fn number(text: &str) -> Option<(Class, &str)> {
    let hex = text.strip_prefix("0x").and_then(|digits| after_digits(digits, 16));
    let whole = hex.or_else(|| after_digits(text, 10)).unwrap_or(text);
    let fraction = whole.strip_prefix('.').and_then(|digits| after_digits(digits, 10)).unwrap_or(whole);
    let exponent = fraction.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    let end = exponent.and_then(|digits| after_digits(digits, 10)).unwrap_or(fraction);
    if hex.is_none() && end.len() < whole.len() {
        let number = consumed(text, end).parse().ok().filter(|number: &f64| number.is_finite())?;
        return Some((Class::Literal(Literal::Double(number)), end));
    }
    Some(match whole.strip_prefix(['u', 'U']) {
        Some(end) => (Class::Literal(Literal::Uint(magnitude(consumed(text, whole))?)), end),
        None => (Class::Integer, whole),
    })
}

pub(super) fn magnitude(digits: &str) -> Option<u64> {
    digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16)).ok()
}

fn quoted(text: &str, is_raw: bool, is_bytes: bool) -> Option<(Class, &str)> {
    let (quote, inside) =
        ["\"\"\"", "'''", "\"", "'"].into_iter().find_map(|quote| Some((quote, text.strip_prefix(quote)?)))?;
    let (mut bytes, mut rest) = (Vec::new(), inside.chars());
    let after = loop {
        if let Some(after) = rest.as_str().strip_prefix(quote) {
            break after;
        }
        let (c, is_escaped) = match rest.next()? {
            '\n' | '\r' if quote.len() == 1 => return None,
            '\r' if rest.as_str().starts_with('\n') => continue,
            '\r' => ('\n', false),
            '\\' if !is_raw => (escaped(&mut rest, is_bytes)?, true),
            c => (c, false),
        };
        if is_bytes && is_escaped {
            bytes.push(c.try_into().ok()?);
        } else {
            bytes.extend(c.encode_utf8(&mut [0; 4]).bytes());
        }
    };
    let literal = if is_bytes { Literal::Bytes(bytes) } else { Literal::String(String::from_utf8(bytes).ok()?) };
    Some((Class::Literal(literal), after))
}

/// The character that an escape stands for, read from after its backslash.
fn escaped(rest: &mut Chars<'_>, is_bytes: bool) -> Option<char> {
    let (start, count, radix) = match rest.next()? {
        c @ ('\\' | '?' | '"' | '\'' | '`') => return Some(c),
        'x' | 'X' => (0, 2, 16),
        'u' if !is_bytes => (0, 4, 16),
        'U' if !is_bytes => (0, 8, 16),
        c @ '0'..='3' => (c.to_digit(8)?, 2, 8),
        c => return "\x07\x08\x0c\n\r\t\x0b".chars().nth("abfnrtv".find(c)?),
    };
    char::from_u32((0..count).try_fold(start, |code, _| Some(code * radix + rest.next()?.to_digit(radix)?))?)
}
