//! Field selectors, such as `spec.nodeName=a,status.phase!=Failed`.

/// Terms that an object's fields must all meet. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FieldSelector {
    terms: Vec<Term>,
}

/// One comparison of a field with a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The field's path, exactly as written: spaces around it count.
    pub field: String,
    /// The value, with its escapes resolved.
    pub value: String,
    /// Whether the field must differ from the value.
    pub negated: bool,
}

/// Why a text is not a field selector.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FieldSelectorError {
    /// A term has no operator.
    #[error("invalid selector: '{selector}'; can't understand '{term}'")]
    NoOperator {
        /// The whole text.
        selector: String,
        /// The term.
        term: String,
    },
    /// A backslash stands before something other than `\`, `,` and `=`, or before nothing.
    #[error("invalid field selector: invalid escape sequence: \\{0}")]
    Escape(String),
    /// A value holds a `,` or `=` without a backslash.
    #[error("invalid field selector: unescaped character in value: {}", u32::from(*.0))]
    Unescaped(char),
}

impl FieldSelector {
    /// The selector of the objects in which one field has one value.
    pub fn equals(field: &str, value: &str) -> Self {
        Self { terms: vec![Term { field: field.into(), value: value.into(), negated: false }] }
    }

    /// Reads the `fieldSelector` parameter. Whether a kind has the fields is not checked here.
    pub fn parse(selector: &str) -> Result<Self, FieldSelectorError> {
        let mut escaped = false;
        let ends_term = |c| {
            let ends = c == ',' && !escaped;
            escaped = c == '\\' && !escaped;
            ends
        };
        let mut texts: Vec<&str> = selector.split(ends_term).filter(|text| !text.is_empty()).collect();
        // The order decides which of several mistakes is reported.
        texts.sort_unstable();
        let mut terms = Vec::with_capacity(texts.len());
        for text in texts {
            let no_operator = || FieldSelectorError::NoOperator { selector: selector.into(), term: text.into() };
            let (field, value) = text.split_once('=').ok_or_else(no_operator)?;
            let (field, value, negated) = match field.strip_suffix('!') {
                Some(field) => (field, value, true),
                None => (field, value.strip_prefix('=').unwrap_or(value), false),
            };
            let term = Term { field: field.to_owned(), value: unescape(value)?, negated };
            // The real server drops a lone operator.
            if !(term.field.is_empty() && term.value.is_empty()) {
                terms.push(term);
            }
        }
        Ok(Self { terms })
    }

    /// The terms, sorted by their text.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// Whether there are no terms, so that everything matches.
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }
}

impl Term {
    /// Whether a field with this value meets the term.
    pub fn matches(&self, value: &str) -> bool {
        (self.value == value) != self.negated
    }
}

fn unescape(text: &str) -> Result<String, FieldSelectorError> {
    let mut value = String::with_capacity(text.len());
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        value.push(match c {
            '\\' => match chars.next() {
                Some(escaped @ ('\\' | ',' | '=')) => escaped,
                other => return Err(FieldSelectorError::Escape(other.into_iter().collect())),
            },
            ',' | '=' => return Err(FieldSelectorError::Unescaped(c)),
            _ => c,
        });
    }
    Ok(value)
}
