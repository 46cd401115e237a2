//! The tree of an expression. The parser builds it, and the checker fills in its types and what its names mean.

mod lexer;
pub(crate) mod macros;
mod parser;

use coracle_schema::structural::Pattern;
pub(crate) use parser::parse;

use crate::{Type, library::Overload};

const RESERVED: [&str; 21] = [
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

pub(crate) fn is_reserved(word: &str) -> bool {
    RESERVED.contains(&word)
}

/// Whether a text can name a variable.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_word_character) && !is_reserved(text)
}

fn is_word_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Something wrong with an expression.
pub(crate) struct Issue {
    /// Where it is in the source, in bytes.
    pub offset: Option<usize>,
    pub message: String,
}

impl Issue {
    pub fn at(offset: usize, message: impl ToString) -> Self {
        Self { offset: Some(offset), message: message.to_string() }
    }
}

pub(crate) struct Expr {
    pub kind: Kind,
    pub ty: Type,
    pub offset: usize,
    /// The length of the longest way down from here, which bounds the recursion of every pass.
    height: usize,
}

pub(crate) enum Kind {
    Literal(Literal),
    /// A name that the checker has yet to turn into one of the next four.
    Name(String),
    TypeName(&'static str),
    Global(usize),
    /// A comprehension's variable, counted from the outermost.
    Local(usize),
    /// A member of `variables`.
    Variable(usize),
    Select(Box<Expr>, String, Selection),
    Index(Box<[Expr; 2]>, Selection),
    Call(Call),
    /// Terms of which the first with this value decides: false for `&&`, and true for `||`.
    Logic(bool, Vec<Expr>),
    Conditional(Box<[Expr; 3]>),
    List(Vec<Element>),
    Map(Vec<(Expr, Element)>),
    Comprehension(Box<Comprehension>),
}

#[derive(Clone)]
pub(crate) enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(String),
    Bytes(Vec<u8>),
    /// Text that is used as a regular expression, compiled once.
    Pattern(Pattern),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Selection {
    /// `a.b` and `a[b]`.
    Value,
    /// `a.?b` and `a[?b]`.
    Optional,
    /// `has(a.b)`.
    Presence,
}

pub(crate) struct Call {
    pub function: String,
    /// Whether the first argument stands before a dot.
    pub is_method: bool,
    pub arguments: Vec<Expr>,
    /// Those that fit the arguments' static types.
    pub overloads: Vec<&'static Overload>,
}

/// An item of a list or a value of a map. An optional one is left out when it is absent.
pub(crate) struct Element {
    pub value: Expr,
    pub is_optional: bool,
}

pub(crate) struct Comprehension {
    pub fold: Fold,
    pub range: Expr,
    /// One name for each item or key, or two: for the index or key, and for the value.
    pub names: Vec<String>,
    pub filter: Option<Expr>,
    pub body: Expr,
}

/// What a comprehension makes of the values of its body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fold {
    All,
    Exists,
    ExistsOne,
    List,
    MapValues,
    MapEntries,
    OptionalMap,
    OptionalFlatMap,
    /// `cel.bind`, whose range is the one value that its name stands for.
    Bind,
}

impl Expr {
    fn new(offset: usize, kind: Kind) -> Self {
        let mut expr = Self { kind, ty: Type::Dyn, offset, height: 0 };
        expr.height = 1 + expr.children().iter().map(|child| child.height).max().unwrap_or(0);
        expr
    }

    pub fn children(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            Kind::Select(operand, ..) => vec![operand],
            Kind::Index(parts, _) => parts.iter_mut().collect(),
            Kind::Conditional(parts) => parts.iter_mut().collect(),
            Kind::Call(Call { arguments: parts, .. }) | Kind::Logic(_, parts) => parts.iter_mut().collect(),
            Kind::List(items) => items.iter_mut().map(|item| &mut item.value).collect(),
            Kind::Map(entries) => entries.iter_mut().flat_map(|(key, entry)| [key, &mut entry.value]).collect(),
            Kind::Comprehension(parts) => {
                [&mut parts.range, &mut parts.body].into_iter().chain(&mut parts.filter).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The text, if this is a string literal.
    pub fn as_text(&self) -> Option<&str> {
        if let Kind::Literal(Literal::String(text)) = &self.kind { Some(text) } else { None }
    }

    /// Whether this is made of literals alone.
    pub fn is_constant(&self) -> bool {
        match &self.kind {
            Kind::Literal(_) => true,
            Kind::List(items) => items.iter().all(|item| item.value.is_constant()),
            Kind::Map(entries) => entries.iter().all(|(key, entry)| key.is_constant() && entry.value.is_constant()),
            _ => false,
        }
    }
}
