//! The text form of a label selector.

use std::collections::BTreeSet;

use super::label::{LabelSelectorError, Operator, Requirement, complain};
use crate::{go::split_while, names};

const SPACES: [char; 4] = [' ', '\t', '\r', '\n'];
const SYMBOLS: [char; 7] = ['=', '!', '(', ')', ',', '>', '<'];
/// The token that follows the last one.
const END: &str = "";

type Result<T> = std::result::Result<T, LabelSelectorError>;

pub(super) fn parse(text: &str) -> Result<Vec<Requirement>> {
    let mut tokens = Tokens(text);
    let mut requirements = Vec::new();
    if tokens.peek() == END {
        return Ok(requirements);
    }
    let mut expected = "!, identifier, or 'end of string'";
    loop {
        let first = tokens.peek();
        if first != "!" && !is_word(first) {
            return Err(unexpected(first, expected));
        }
        let in_context = |error| LabelSelectorError(format!("unable to parse requirement: {error}"));
        requirements.push(tokens.requirement().map_err(in_context)?);
        match tokens.take() {
            END => return Ok(requirements),
            "," => expected = "identifier after ','",
            other => return Err(unexpected(other, "',' or 'end of string'")),
        }
    }
}

fn is_word(token: &str) -> bool {
    token != END && !token.starts_with(SYMBOLS)
}

fn unexpected(token: &str, expected: &str) -> LabelSelectorError {
    LabelSelectorError(format!("found '{token}', expected: {expected}"))
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
struct Tokens<'a>(&'a str);

impl<'a> Tokens<'a> {
    fn take(&mut self) -> &'a str {
        let text = self.0.trim_start_matches(SPACES);
        let (token, rest) = match text.as_bytes() {
            [b'=' | b'!', b'=', ..] => text.split_at(2),
            _ if text.starts_with(SYMBOLS) => text.split_at(1),
            _ => split_while(text, |c| c != '\0' && !SPACES.contains(&c) && !SYMBOLS.contains(&c)),
        };
        // To the real server a NUL ends the token that it touches, and elsewhere the whole text.
        self.0 = if token == END { END } else { rest.strip_prefix('\0').unwrap_or(rest) };
        token
    }

    fn peek(mut self) -> &'a str {
        self.take()
    }

    fn take_if(&mut self, token: &str) -> bool {
        self.peek() == token && self.take() == token
    }

    fn word(&mut self) -> Result<&'a str> {
        let token = self.take();
        if is_word(token) { Ok(token) } else { Err(unexpected(token, "identifier")) }
    }

    fn ends_requirement(self) -> bool {
        matches!(self.peek(), END | ",")
    }

    fn requirement(&mut self) -> Result<Requirement> {
        let negated = self.take_if("!");
        let key = self.word()?;
        if let Some(complaint) = complain("<nil>", key, &names::qualified_name(key)) {
            return Err(LabelSelectorError(complaint));
        }
        let operator = match (negated, self.ends_requirement()) {
            (true, _) => Operator::DoesNotExist,
            (false, true) => Operator::Exists,
            (false, false) => self.operator()?,
        };
        let values = match operator {
            Operator::Exists | Operator::DoesNotExist => Vec::new(),
            Operator::In | Operator::NotIn => self.set()?.into_iter().map(str::to_owned).collect(),
            _ if self.ends_requirement() => vec![String::new()],
            _ => vec![self.word()?.to_owned()],
        };
        Requirement::new(key.to_owned(), operator, values)
    }

    fn operator(&mut self) -> Result<Operator> {
        Ok(match self.take() {
            "=" => Operator::Equals,
            "==" => Operator::DoubleEquals,
            "!=" => Operator::NotEquals,
            "in" => Operator::In,
            "notin" => Operator::NotIn,
            ">" => Operator::GreaterThan,
            "<" => Operator::LessThan,
            other => return Err(unexpected(other, "in, notin, =, ==, !=, gt, lt")),
        })
    }

    /// Reads `(a,b)`, in which a missing value is the empty one.
    fn set(&mut self) -> Result<BTreeSet<&'a str>> {
        if !self.take_if("(") {
            return Err(LabelSelectorError(format!("found '{}' expected: '('", self.peek())));
        }
        let mut values = BTreeSet::new();
        // The real server takes commas two at a time, and wants no parenthesis after a pair: `(a,,)` is refused.
        let mut commas = 0_usize;
        loop {
            let value = if is_word(self.peek()) { self.take() } else { "" };
            if !value.is_empty() {
                commas = 0;
            }
            values.insert(value);
            match self.take() {
                "," => commas += 1,
                ")" if commas == 0 || !commas.is_multiple_of(2) => return Ok(values),
                other if !value.is_empty() => return Err(unexpected(other, "',' or ')'")),
                other if commas == 0 => return Err(unexpected(other, "',', ')' or identifier")),
                other => return Err(unexpected(other, "',', or identifier")),
            }
        }
    }
}
