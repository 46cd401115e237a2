//! Builds the tree of an expression from its tokens.

use super::{
    Call, Element, Expr, Issue, Kind, Literal, Selection, is_reserved,
    lexer::{self, Class, Token},
    macros,
};

const MAX_CODE_POINTS: usize = 100_000;
const MAX_DEPTH: usize = 250;

/// The binary operators, from those that bind least.
const LEVELS: [&[&str]; 5] =
    [&["||"], &["&&"], &["==", "!=", "<", "<=", ">", ">=", "in"], &["+", "-"], &["*", "/", "%"]];

/// Boxed, so that the frames of a deep descent stay small.
type Parsed = Result<Box<Expr>, Issue>;

pub(crate) fn parse(source: &str) -> Result<Expr, Issue> {
    let size = source.chars().count();
    if size > MAX_CODE_POINTS {
        let message = format!("expression code point size exceeds limit: size: {size}, limit {MAX_CODE_POINTS}");
        return Err(Issue { offset: None, message });
    }
    let mut ahead = lexer::tokens(source)?;
    ahead.reverse();
    let mut parser = Parser { ahead, end: Token { class: Class::End, text: "<EOF>", offset: source.len() }, depth: 0 };
    let root = parser.expression()?;
    if parser.ahead.is_empty() { Ok(*root) } else { Err(mismatch(parser.peek(), "<EOF>")) }
}

struct Parser<'a> {
    /// The tokens still to read, the next one last.
    ahead: Vec<Token<'a>>,
    end: Token<'a>,
    depth: usize,
}

fn mismatch(token: &Token<'_>, wanted: &str) -> Issue {
    Issue::at(token.offset, format_args!("Syntax error: mismatched input '{}' expecting {wanted}", token.text))
}

fn node(offset: usize, kind: Kind) -> Parsed {
    let expr = Expr::new(offset, kind);
    if expr.height > MAX_DEPTH {
        return Err(Issue { offset: None, message: "max recursion depth exceeded".into() });
    }
    Ok(expr.into())
}

fn call(offset: usize, function: &str, is_method: bool, arguments: Vec<Expr>) -> Parsed {
    node(offset, macros::expand(Call { function: function.into(), is_method, arguments, overloads: Vec::new() })?)
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &Token<'a> {
        self.ahead.last().unwrap_or(&self.end)
    }

    fn take(&mut self) -> Token<'a> {
        self.ahead.pop().unwrap_or_else(|| self.end.clone())
    }

    /// Reads a symbol if it is next, and gives its offset.
    fn accept(&mut self, symbol: &str) -> Option<usize> {
        self.ahead.pop_if(|token| token.text == symbol).map(|token| token.offset)
    }

    fn expect(&mut self, symbol: &str) -> Result<usize, Issue> {
        self.accept(symbol).ok_or_else(|| mismatch(self.peek(), &format!("'{symbol}'")))
    }

    fn expression(&mut self) -> Parsed {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Issue { offset: None, message: format!("expression recursion limit exceeded: {MAX_DEPTH}") });
        }
        let first = self.unary()?;
        let condition = self.operations(first, 0)?;
        let parsed = match self.accept("?") {
            Some(offset) => self.conditional(offset, *condition),
            None => Ok(condition),
        };
        self.depth -= 1;
        parsed
    }

    fn conditional(&mut self, offset: usize, condition: Expr) -> Parsed {
        let first = self.unary()?;
        let then = self.operations(first, 0)?;
        self.expect(":")?;
        let otherwise = self.expression()?;
        node(offset, Kind::Conditional([condition, *then, *otherwise].into()))
    }

    /// Applies to an operand the operators that follow it, down to a level.
    fn operations(&mut self, mut left: Box<Expr>, lowest: usize) -> Parsed {
        let level_of = |token: &Token<'_>| LEVELS.iter().position(|level| level.contains(&token.text));
        while let Some(level) = level_of(self.peek()).filter(|level| *level >= lowest) {
            let Token { text: operator, offset, .. } = self.take();
            let is_logic = matches!(operator, "&&" | "||");
            let mut terms = vec![*left];
            while terms.len() == 1 || is_logic && self.accept(operator).is_some() {
                let first = self.unary()?;
                terms.push(*self.operations(first, level + 1)?);
            }
            left = match operator {
                _ if is_logic => node(offset, Kind::Logic(operator == "||", terms)),
                "in" => call(offset, "@in", false, terms),
                _ => call(offset, &format!("_{operator}_"), false, terms),
            }?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed {
        let (sign, offset) = (self.peek().text, self.peek().offset);
        let is_number = |token: &Token<'_>| matches!(token.class, Class::Integer | Class::Literal(Literal::Double(_)));
        let is_operator = sign == "!" || sign == "-" && !self.ahead.iter().nth_back(1).is_some_and(is_number);
        let mut applies = false;
        while is_operator && self.accept(sign).is_some() {
            applies = !applies;
        }
        let primary = self.primary()?;
        let operand = self.members(primary)?;
        if applies { call(offset, &format!("{sign}_"), false, vec![*operand]) } else { Ok(operand) }
    }

    fn members(&mut self, mut operand: Box<Expr>) -> Parsed {
        loop {
            operand = if let Some(offset) = self.accept(".") {
                self.member(offset, operand)?
            } else if let Some(offset) = self.accept("[") {
                let (selection, key) = (self.selection(), self.expression()?);
                self.expect("]")?;
                node(offset, Kind::Index([*operand, *key].into(), selection))?
            } else {
                return Ok(operand);
            };
        }
    }

    fn member(&mut self, offset: usize, operand: Box<Expr>) -> Parsed {
        let (selection, name) = (self.selection(), self.word()?);
        if selection == Selection::Value
            && let Some(offset) = self.accept("(")
        {
            return call(offset, name, true, self.arguments(vec![*operand])?);
        }
        node(offset, Kind::Select(operand, name.into(), selection))
    }

    fn selection(&mut self) -> Selection {
        self.accept("?").map_or(Selection::Value, |_| Selection::Optional)
    }

    fn word(&mut self) -> Result<&'a str, Issue> {
        let token = self.take();
        if matches!(token.class, Class::Word) { Ok(token.text) } else { Err(mismatch(&token, "IDENTIFIER")) }
    }

    fn arguments(&mut self, mut arguments: Vec<Expr>) -> Result<Vec<Expr>, Issue> {
        let before = arguments.len();
        while self.accept(")").is_none() {
            if arguments.len() > before {
                self.expect(",")?;
            }
            arguments.push(*self.expression()?);
        }
        Ok(arguments)
    }

    fn primary(&mut self) -> Parsed {
        let offset = self.peek().offset;
        if self.accept("(").is_some() {
            let inner = self.expression()?;
            self.expect(")").map(|_| inner)
        } else if self.accept("[").is_some() {
            node(offset, Kind::List(self.elements("]", Self::item)?))
        } else if self.accept("{").is_some() {
            node(offset, Kind::Map(self.elements("}", Self::entry)?))
        } else if self.accept(".").is_some() || matches!(self.peek().class, Class::Word) {
            self.name(offset)
        } else {
            node(offset, Kind::Literal(self.literal(offset)?))
        }
    }

    fn name(&mut self, offset: usize) -> Parsed {
        let name = self.word()?;
        match self.accept("(") {
            _ if is_reserved(name) => Err(Issue::at(offset, format_args!("reserved identifier: {name}"))),
            Some(offset) => call(offset, name, false, self.arguments(Vec::new())?),
            None => node(offset, Kind::Name(name.into())),
        }
    }

    fn literal(&mut self, offset: usize) -> Result<Literal, Issue> {
        let (sign, token) = (self.accept("-").map_or(1, |_| -1), self.take());
        match token.class {
            Class::Integer => lexer::magnitude(token.text)
                .and_then(|magnitude| (i128::from(magnitude) * i128::from(sign)).try_into().ok())
                .map(Literal::Int)
                .ok_or_else(|| Issue::at(offset, "invalid int literal")),
            Class::Literal(Literal::Double(number)) => Ok(Literal::Double(number * f64::from(sign))),
            Class::Literal(literal) if sign == 1 => Ok(literal),
            _ => Err(mismatch(&token, "a value")),
        }
    }

    /// What stands between brackets, where a comma may follow the last.
    fn elements<T>(&mut self, close: &str, read: fn(&mut Self) -> Result<T, Issue>) -> Result<Vec<T>, Issue> {
        let mut elements = Vec::new();
        while self.accept(close).is_none() {
            elements.push(read(self)?);
            if self.peek().text != close {
                self.expect(",")?;
            }
        }
        Ok(elements)
    }

    fn item(&mut self) -> Result<Element, Issue> {
        Ok(Element { is_optional: self.accept("?").is_some(), value: *self.expression()? })
    }

    fn entry(&mut self) -> Result<(Expr, Element), Issue> {
        let Element { value: key, is_optional } = self.item()?;
        self.expect(":")?;
        Ok((key, Element { value: *self.expression()?, is_optional }))
    }
}
