//! From the text of an expression to something that can be run.

use std::fmt::Write;

use crate::{
    Type, check,
    syntax::{self, Expr, Issue},
};

const MAX_ISSUES_SHOWN: usize = 100;
const MAX_LINE_SHOWN: usize = 16384;

/// The names that an expression may use.
#[derive(Clone)]
pub struct Environment {
    pub(crate) globals: Vec<(&'static str, Type)>,
    /// The members of `variables`, if there is such a name.
    pub(crate) variables: Option<Vec<(String, Type)>>,
    /// Whether there is `cel.bind`.
    pub(crate) has_bindings: bool,
}

/// A checked expression.
pub struct Program {
    pub(crate) root: Expr,
    globals: Vec<&'static str>,
}

/// A named expression that others refer to as `variables.NAME`. It runs when it is first needed.
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its expression.
    pub program: Result<Program, CompileError>,
}

/// Why an expression is refused.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CompileError {
    /// Its syntax or its types are wrong. The text points at each place.
    #[error("compilation failed: {0}")]
    Check(String),
    /// One of its constants cannot be computed.
    #[error("program instantiation failed: {0}")]
    Constant(String),
}

impl Environment {
    /// An environment with these names. An [`Evaluator`](crate::Evaluator) takes their values in the same order.
    pub fn new(globals: impl IntoIterator<Item = (&'static str, Type)>) -> Self {
        Self { globals: globals.into_iter().collect(), variables: None, has_bindings: false }
    }

    /// The same, with the variables that another environment has defined.
    #[must_use]
    pub fn with_variables_of(self, other: &Self) -> Self {
        Self { variables: other.variables.clone(), ..self }
    }

    /// Compiles a variable, which the expressions compiled after it may use.
    pub fn define(&mut self, name: &str, source: &str) -> Variable {
        self.variables.get_or_insert_default();
        let program = self.compile(source);
        let ty = program.as_ref().map_or(Type::Dyn, |program| program.result_type().without_objects());
        self.variables.get_or_insert_default().push((name.into(), ty));
        Variable { name: name.into(), program }
    }

    /// Parses and checks an expression.
    pub fn compile(&self, source: &str) -> Result<Program, CompileError> {
        let refusal = |issues| CompileError::Check(describe(issues, source));
        let mut root = syntax::parse(source).map_err(|issue| refusal(vec![issue]))?;
        let globals = check::check(&mut root, self).map_err(refusal)?;
        check::prepare_constants(&mut root).map_err(CompileError::Constant)?;
        Ok(Program { root, globals })
    }
}

impl Program {
    /// The type of the result.
    pub fn result_type(&self) -> &Type {
        &self.root.ty
    }

    /// Whether the expression itself mentions a name of its environment.
    pub fn uses(&self, global: &str) -> bool {
        self.globals.contains(&global)
    }
}

/// Each issue with its line of the source, and a mark under its place.
fn describe(mut issues: Vec<Issue>, source: &str) -> String {
    issues.sort_by_key(|issue| issue.offset);
    let mut text = String::new();
    for Issue { offset, message } in issues.iter().take(MAX_ISSUES_SHOWN) {
        let Some((before, after)) = offset.and_then(|offset| source.split_at_checked(offset)) else {
            _ = writeln!(text, "ERROR: <input>:-1:0: {message}");
            continue;
        };
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.split('\n').next().unwrap_or_default();
        _ = writeln!(text, "ERROR: <input>:{}:{}: {message}", before.split('\n').count(), left.chars().count() + 1);
        if left.len() + right.len() <= MAX_LINE_SHOWN {
            let dots: String = left.chars().map(|c| if c.is_ascii() { '.' } else { '．' }).collect();
            let mark = if right.starts_with(|c: char| !c.is_ascii()) { '＾' } else { '^' };
            _ = writeln!(text, " | {}\n | {dots}{mark}", [left, right].concat().replace('\t', " "));
        }
    }
    if let Some(more @ 1..) = issues.len().checked_sub(MAX_ISSUES_SHOWN) {
        _ = writeln!(text, "{more} more errors were truncated");
    }
    text.pop();
    text
}
