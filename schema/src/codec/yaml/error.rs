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
        /// The whole message. Like the real server's, it may name no line, or one close by.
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

    /// The real server names no line for a mistake on the first.
    pub(super) fn of_problem(line: usize, shown_line: usize, problem: &str) -> Self {
        Self::at(
            line,
            if line > 1 { format!("yaml: line {shown_line}: {problem}") } else { format!("yaml: {problem}") },
        )
    }

    pub(super) fn of_syntax(error: &ScanError) -> Self {
        use ErrorKind::*;

        let line = error.marker().line();
        // The real server counts lines from 0 for mistakes of structure, and notices some others a line late.
        let (before, after) = (line.saturating_sub(1), line + 1);
        let own_words = error.info();
        let (shown_line, problem) = match error.kind() {
            ExpectedBlockMappingKey | InvalidTrailingSingleQuotedScalar | InvalidTrailingDoubleQuotedScalar => {
                (before, "did not find expected key")
            }
            ExpectedBlockSequenceEntry => (before, "did not find expected '-' indicator"),
            ExpectedNodeContent => (before, "did not find expected node content"),
            ExpectedFlowMappingSeparator => (before, "did not find expected ',' or '}'"),
            ExpectedFlowSequenceSeparator => (before, "did not find expected ',' or ']'"),
            UnclosedFlowCollection { open: '{', .. } => (line, "did not find expected ',' or '}'"),
            UnclosedFlowCollection { .. } => (line, "did not find expected ',' or ']'"),
            MappingValueNotAllowed | InvalidColonPlacement => (line, "mapping values are not allowed in this context"),
            BlockSequenceEntryNotAllowed => (line, "block sequence entries are not allowed in this context"),
            MissingAnchorOrAliasName => (line, "did not find expected alphabetic or numeric character"),
            UnexpectedCharacter { .. } | TabNotAllowed | TabInBlockIndentation => {
                (line, "found character that cannot start any token")
            }
            UnknownQuotedScalarEscape => (line, "found unknown escape character"),
            SimpleKeyExpected => (after, "could not find expected ':'"),
            TabInPlainScalar => (after, "found a tab character that violates indentation"),
            UnclosedQuotedScalar => (after, "found unexpected end of stream"),
            _ => (line, own_words.as_str()),
        };
        Self::of_problem(line, shown_line, problem)
    }
}
