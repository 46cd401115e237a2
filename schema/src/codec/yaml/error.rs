//! Why YAML is refused.

use std::fmt;

use serde_saphyr::granit_parser::{ErrorKind, ScanError};

/// Why YAML is refused. It displays in the real server's words, for all common mistakes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text is not YAML, does not fit JSON, or is past a limit.
    #[error("{message}")]
    Invalid {
        /// Where, counted from 1.
        line: usize,
        /// The whole message. Like the real server's, it may name no line, or the one before.
        message: String,
    },
    /// Keys are set twice. Only strict parsing minds.
    #[error("yaml: unmarshal errors:{}", fmt::from_fn(|f| .0.iter().try_for_each(|key| write!(f, "\n  {key}"))))]
    DuplicateKeys(Vec<DuplicateKey>),
}

/// A key that a mapping already had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: key {key} already set in map")]
pub struct DuplicateKey {
    /// The line on which its value starts, counted from 1.
    pub line: usize,
    /// The key, in quotes if it is a string.
    pub key: String,
}

impl Error {
    /// The line of the first mistake, counted from 1.
    pub fn line(&self) -> usize {
        match self {
            Self::Invalid { line, .. } => *line,
            Self::DuplicateKeys(keys) => keys.first().map_or(1, |key| key.line),
        }
    }

    pub(super) fn at(line: usize, message: impl Into<String>) -> Self {
        Self::Invalid { line, message: message.into() }
    }

    pub(super) fn of_syntax(error: &ScanError) -> Self {
        use ErrorKind::*;

        let line = error.marker().line();
        let own_words = error.info();
        // The real server counts lines from 0 for mistakes of structure, and from 1 for those within a token.
        let (shown_line, problem) = match error.kind() {
            ExpectedBlockMappingKey | InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
                (line.saturating_sub(1), "did not find expected key")
            }
            ExpectedBlockSequenceEntry => (line.saturating_sub(1), "did not find expected '-' indicator"),
            ExpectedNodeContent => (line.saturating_sub(1), "did not find expected node content"),
            ExpectedFlowMappingSeparator | UnclosedFlowCollection { open: '{', .. } => {
                (line.saturating_sub(1), "did not find expected ',' or '}'")
            }
            ExpectedFlowSequenceSeparator | UnclosedFlowCollection { .. } => {
                (line.saturating_sub(1), "did not find expected ',' or ']'")
            }
            MappingValueNotAllowed | InvalidColonPlacement => (line, "mapping values are not allowed in this context"),
            BlockSequenceEntryNotAllowed => (line, "block sequence entries are not allowed in this context"),
            SimpleKeyExpected => (line, "could not find expected ':'"),
            UnexpectedCharacter { .. } | TabNotAllowed | TabInBlockIndentation => {
                (line, "found character that cannot start any token")
            }
            TabInPlainScalar | TabInIndentation => (line, "found a tab character that violates indentation"),
            UnclosedQuotedScalar => (line, "found unexpected end of stream"),
            UnknownQuotedScalarEscape => (line, "found unknown escape character"),
            _ => (line, own_words.as_str()),
        };
        Self::at(
            line,
            if line > 1 { format!("yaml: line {shown_line}: {problem}") } else { format!("yaml: {problem}") },
        )
    }
}
