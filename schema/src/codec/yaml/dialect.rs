//! Syntax that YAML 1.2 allows and the real server's older parser refuses.

use serde_saphyr::granit_parser::{Event, ScalarStyle, StructureStyle};

use super::Error;

/// Watches the parser's events.
#[derive(Default)]
pub(super) struct Dialect {
    /// The bracket that closes each open flow collection.
    closers: Vec<char>,
}

impl Dialect {
    /// Checks the next event, given the text that it came from.
    pub(super) fn check(&mut self, event: &Event<'_>, source: &str, line: usize) -> Result<(), Error> {
        let in_token = |problem| Err(Error::of_problem(line, line, problem));
        let in_structure = |problem: &str| Err(Error::of_problem(line, line.saturating_sub(1), problem));
        match event {
            Event::SequenceStart { style: StructureStyle::Flow, .. } => self.closers.push(']'),
            Event::MappingStart { style: StructureStyle::Flow, .. } => self.closers.push('}'),
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => drop(self.closers.pop()),
            Event::DocumentStart { version: Some(version), .. } if (version.major, version.minor) != (1, 1) => {
                return Err(Error::at(line, "yaml: found incompatible YAML document"));
            }
            Event::Anchor { name, .. } | Event::UnresolvedAlias { name, .. }
                if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')) =>
            {
                return in_token("did not find expected alphabetic or numeric character");
            }
            Event::Scalar { style: ScalarStyle::DoubleQuoted { .. }, .. } => {
                return escape_problem(source).map_or(Ok(()), in_token);
            }
            Event::Scalar { value, style: ScalarStyle::Plain { .. }, .. } => match self.closers.last() {
                Some(_) if value.starts_with(':') => return in_structure("did not find expected node content"),
                // A URL with a query needs quotes in `[a, b]`.
                Some(closer) if value.contains('?') => {
                    return in_structure(&format!("did not find expected ',' or '{closer}'"));
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }
}

/// Two of JSON's escapes are missing, which matters when JSON is sent as YAML: `\/` and surrogate pairs.
fn escape_problem(mut source: &str) -> Option<&'static str> {
    loop {
        let escape = source.split_once('\\')?.1;
        match escape.as_bytes() {
            [b'/', ..] => return Some("found unknown escape character"),
            [b'u', b'd' | b'D', b'8' | b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => {
                return Some("found invalid Unicode character escape code");
            }
            _ => source = escape.strip_prefix('\\').unwrap_or(escape),
        }
    }
}
