//! Regular expressions in Go's dialect, which are rewritten into that of `regex-lite`.

use std::{fmt::Write, str::Chars};

use regex_lite::Regex;
use regex_syntax::hir::{Class, HirKind};
use serde::{Deserialize, Serialize};

const MAX_REPEAT: usize = 1000;
/// Each Unicode class becomes some kilobytes of ranges.
const MAX_REWRITTEN_BYTES: usize = 4 << 20;

/// A regular expression that text must contain a match of.
#[derive(Clone, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    source: String,
    regex: Regex,
}

/// Why a text is no regular expression.
#[derive(Debug, thiserror::Error)]
#[error("error parsing regexp: {0}")]
pub struct PatternError(String);

impl Pattern {
    /// The expression as it was written.
    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// Whether a text contains a match.
    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }

    /// Each match in a text.
    pub fn find_all<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        self.regex.find_iter(text).map(|found| found.as_str())
    }
}

impl TryFrom<String> for Pattern {
    type Error = PatternError;

    fn try_from(source: String) -> Result<Self, PatternError> {
        let rewritten = rewrite(&source).map_err(|fault| PatternError(fault.into()))?;
        Ok(Self { regex: Regex::new(&rewritten).map_err(|error| PatternError(error.to_string()))?, source })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.source
    }
}

type Fault = &'static str;
const BAD_ESCAPE: Fault = "invalid escape sequence";
const BAD_CLASS: Fault = "invalid character class range";

/// What an escape, or a member of a class, stands for.
enum Atom {
    Character(char),
    /// Something that can stand inside brackets.
    Set(String),
    /// A position, such as `\b`.
    Anchor(char),
}

fn push_literal(out: &mut String, c: char) {
    _ = if c.is_alphanumeric() { out.write_char(c) } else { write!(out, "\\x{{{:x}}}", u32::from(c)) };
}

/// Reads up to a mark, and past it.
fn until<'a>(rest: &mut Chars<'a>, mark: &str) -> Option<&'a str> {
    let (before, after) = rest.as_str().split_once(mark)?;
    *rest = after.chars();
    Some(before)
}

fn accept(rest: &mut Chars<'_>, start: &str) -> bool {
    rest.as_str().strip_prefix(start).map(|after| *rest = after.chars()).is_some()
}

fn rewrite(source: &str) -> Result<String, Fault> {
    let (mut out, mut rest, mut follows_repeat) = (String::new(), source.chars(), false);
    while let Some(c) = rest.next() {
        let repeat = match c {
            '*' | '+' | '?' => Some(c.to_string()),
            '{' => counted(&mut rest)?,
            _ => None,
        };
        match (c, &repeat) {
            (_, Some(_)) if follows_repeat => return Err("invalid nested repetition operator"),
            (_, Some(repeat)) => out.extend([repeat.as_str(), if accept(&mut rest, "?") { "?" } else { "" }]),
            ('{' | '}' | ']', _) => push_literal(&mut out, c),
            ('[', _) => class(&mut rest, &mut out)?,
            ('(', _) if accept(&mut rest, "?") => {
                let after_flags = rest.as_str().trim_start_matches(['i', 'm', 's', 'U', '-']);
                if !after_flags.starts_with([':', ')', 'P', '<']) {
                    return Err("invalid or unsupported Perl syntax");
                }
                out += "(?";
            }
            ('\\', _) if accept(&mut rest, "Q") => match until(&mut rest, "\\E") {
                Some(quoted) => quoted.chars().for_each(|c| push_literal(&mut out, c)),
                None => rest.by_ref().for_each(|c| push_literal(&mut out, c)),
            },
            ('\\', _) => match escape(&mut rest)? {
                Atom::Character(c) => push_literal(&mut out, c),
                Atom::Set(set) => out.extend(["[", &set, "]"]),
                Atom::Anchor(c) => out.extend(['\\', c]),
            },
            _ => out.push(c),
        }
        follows_repeat = repeat.is_some();
        within_bounds(&out)?;
    }
    Ok(out)
}

fn within_bounds(out: &str) -> Result<(), Fault> {
    if out.len() > MAX_REWRITTEN_BYTES { Err("expression too large") } else { Ok(()) }
}

/// A count such as `{2,5}`, read from after its brace. A brace that starts none is a plain character.
fn counted(rest: &mut Chars<'_>) -> Result<Option<String>, Fault> {
    let text = rest.as_str();
    let (bounds, after) = text.split_at(text.find(|c: char| c != ',' && !c.is_ascii_digit()).unwrap_or(text.len()));
    let is_count = bounds.starts_with(|c| c != ',') && bounds.matches(',').count() <= 1;
    let Some(after) = after.strip_prefix('}').filter(|_| is_count) else { return Ok(None) };
    if bounds.split_terminator(',').any(|bound| !bound.parse().is_ok_and(|bound: usize| bound <= MAX_REPEAT)) {
        return Err("invalid repeat count");
    }
    *rest = after.chars();
    Ok(Some(format!("{{{bounds}}}")))
}

/// In Go, a class has no operators and holds no other, and a dash that makes no range is itself.
fn class(rest: &mut Chars<'_>, out: &mut String) -> Result<(), Fault> {
    *out += if accept(rest, "^") { "[^" } else { "[" };
    loop {
        match member(rest)? {
            Atom::Character(low) => {
                push_literal(out, low);
                if !rest.as_str().starts_with("-]") && accept(rest, "-") {
                    let Atom::Character(high) = member(rest)? else { return Err(BAD_ESCAPE) };
                    out.push('-');
                    push_literal(out, high);
                }
            }
            Atom::Set(set) => *out += &set,
            Atom::Anchor(_) => return Err(BAD_ESCAPE),
        }
        within_bounds(out)?;
        if accept(rest, "]") {
            out.push(']');
            return Ok(());
        }
    }
}

fn member(rest: &mut Chars<'_>) -> Result<Atom, Fault> {
    let name =
        rest.as_str().strip_prefix("[:").map(|name| name.trim_start_matches(|c: char| c == '^' || c.is_alphabetic()));
    if name.is_some_and(|after| after.starts_with(":]")) {
        return Ok(Atom::Set(format!("{}:]", until(rest, ":]").ok_or(BAD_CLASS)?)));
    }
    match rest.next().ok_or("missing closing ]")? {
        '\\' => escape(rest),
        c => Ok(Atom::Character(c)),
    }
}

/// An escape, read from after its backslash.
fn escape(rest: &mut Chars<'_>) -> Result<Atom, Fault> {
    let octal = |rest: &Chars<'_>| rest.clone().next().and_then(|c| c.to_digit(8));
    let code = match rest.next().ok_or("trailing backslash at end of expression")? {
        c @ ('d' | 'D' | 's' | 'S' | 'w' | 'W') => return Ok(Atom::Set(format!("\\{c}"))),
        c @ ('A' | 'b' | 'B' | 'z') => return Ok(Atom::Anchor(c)),
        c @ ('p' | 'P') => return unicode_class(rest, c == 'P').map(Atom::Set).ok_or(BAD_CLASS),
        'x' if accept(rest, "{") => until(rest, "}").and_then(|digits| u32::from_str_radix(digits, 16).ok()),
        'x' => (0..2).try_fold(0, |code, _| Some(code * 16 + rest.next()?.to_digit(16)?)),
        c @ '0'..='7' if c == '0' || octal(rest).is_some() => {
            let more = std::iter::from_fn(|| octal(rest).inspect(|_| _ = rest.next())).take(2);
            Some(c.to_digit(8).into_iter().chain(more).fold(0, |code, digit| code * 8 + digit))
        }
        c if c.is_ascii() && !c.is_ascii_alphanumeric() => Some(c.into()),
        c => "afnrtv".find(c).map(|index| b"\x07\x0c\n\r\t\x0b"[index].into()),
    };
    code.and_then(char::from_u32).map(Atom::Character).ok_or(BAD_ESCAPE)
}

/// The ranges of a class such as `\pL` or `\p{Greek}`.
fn unicode_class(rest: &mut Chars<'_>, is_negated: bool) -> Option<String> {
    let name = if accept(rest, "{") { until(rest, "}")?.to_owned() } else { rest.next()?.into() };
    let (name, is_negated) = name.strip_prefix('^').map_or((&*name, is_negated), |name| (name, !is_negated));
    let parsed = regex_syntax::parse(&format!("\\{}{{{name}}}", if is_negated { 'P' } else { 'p' })).ok()?;
    let mut ranges = String::new();
    match parsed.kind() {
        HirKind::Class(Class::Unicode(class)) => class.iter().for_each(|range| {
            push_literal(&mut ranges, range.start());
            ranges.push('-');
            push_literal(&mut ranges, range.end());
        }),
        HirKind::Literal(only) => str::from_utf8(&only.0).ok()?.chars().for_each(|c| push_literal(&mut ranges, c)),
        _ => return None,
    }
    Some(ranges)
}
