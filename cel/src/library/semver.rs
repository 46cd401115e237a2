//! Semantic versions.

use semver::Version;

use crate::{EvalError, Value, value::Outcome};

functions! {
    "semver(string) Semver", Scan(1), [String(text)] => parse(text, false);
    "semver(string, bool) Semver", Scan(1), [String(text), Bool(is_lax)] => parse(text, *is_lax);
    "isSemver(string) bool", Scan(1), [String(text)] => parse(text, false).is_ok();
    "isSemver(string, bool) bool", Scan(1), [String(text), Bool(is_lax)] => parse(text, *is_lax).is_ok();
    "Semver:major() int", Unit, [Semver(version)] => Int(version.major.cast_signed());
    "Semver:minor() int", Unit, [Semver(version)] => Int(version.minor.cast_signed());
    "Semver:patch() int", Unit, [Semver(version)] => Int(version.patch.cast_signed());
    "Semver:isGreaterThan(Semver) bool", Unit, [Semver(a), Semver(b)] => a.cmp_precedence(b).is_gt();
    "Semver:isLessThan(Semver) bool", Unit, [Semver(a), Semver(b)] => a.cmp_precedence(b).is_lt();
    "Semver:compareTo(Semver) int", Unit, [Semver(a), Semver(b)] => Int(a.cmp_precedence(b) as i64);
}

/// A lax reading also takes a `v` in front, leading zeros, and fewer than three numbers.
fn parse<'a>(text: &str, is_lax: bool) -> Outcome<'a> {
    let version = if is_lax { Version::parse(&tidy(text)) } else { Version::parse(text) };
    version.map(|version| Value::Semver(version.into())).map_err(EvalError::new)
}

fn tidy(text: &str) -> String {
    let mut parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
    let numbers = [(); 3].map(|()| {
        let mut part = parts.next().unwrap_or("0");
        while let Some(rest) = part.strip_prefix('0').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) {
            part = rest;
        }
        part
    });
    numbers.join(".")
}
