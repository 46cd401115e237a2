//! A place in the object that is being checked, and the faults that can be reported there.

use std::{
    cell::RefCell,
    fmt::{self, Display},
    ops::Deref,
};

use serde_json::Value;

use super::{FieldError, Problem};
use crate::{Tree, go::quote};

/// Each fault holds its path, so a long key above many faults would otherwise be copied without end.
const MAX_REPORTED_BYTES: usize = 4 << 20;

/// Runs checks on a value, and gathers every fault that they report.
pub fn check(value: &Value, checks: impl FnOnce(&Check<'_>)) -> Vec<FieldError> {
    check_with_warnings(value, checks).0
}

/// As [`check`], and also gives the faults that were [forgiven](Check::forgive).
pub fn check_with_warnings(value: &Value, checks: impl FnOnce(&Check<'_>)) -> (Vec<FieldError>, Vec<String>) {
    let errors = RefCell::default();
    checks(&Check { value, parent: None, step: Step::Field(""), errors: &errors, skipped: false });
    let Faults { list, warnings, .. } = errors.into_inner();
    (list, warnings)
}

#[derive(Default)]
struct Faults {
    list: Vec<FieldError>,
    bytes: usize,
    warnings: Vec<String>,
}

/// A value together with its path. It dereferences to the value, so [`Tree`] reads what lies below it.
///
/// The path is a chain of borrowed parents, and becomes text only when a fault is reported.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    value: &'a Value,
    parent: Option<&'a Check<'a>>,
    step: Step<'a>,
    errors: &'a RefCell<Faults>,
    /// Set by `required` and `optional`, so that the rules after them stay silent about a missing value.
    skipped: bool,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Field(&'a str),
    Index(usize),
    Key(&'a str),
}

impl<'a> Check<'a> {
    /// The value, which is `null` if it is missing.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// The field at a dotted path below this one.
    pub fn field<'b>(&'b self, path: &'b str) -> Check<'b> {
        self.child(Step::Field(path), self.value.at(path))
    }

    /// A member that the caller has looked up, shown as a field. Its name may hold dots.
    pub fn member<'b>(&'b self, name: &'b str, value: &'b Value) -> Check<'b> {
        self.child(Step::Field(name), value)
    }

    /// The field at a dotted path, if it is there.
    pub fn present<'b>(&'b self, path: &'b str) -> Option<Check<'b>> {
        Some(self.field(path)).filter(|field| !field.is_null())
    }

    /// One item of this list.
    pub fn index(&self, index: usize) -> Check<'_> {
        self.child(Step::Index(index), self.value.get(index).unwrap_or(&Value::Null))
    }

    /// One entry of this map.
    pub fn key<'b>(&'b self, key: &'b str) -> Check<'b> {
        self.child(Step::Key(key), self.value.get(key).unwrap_or(&Value::Null))
    }

    /// Each item of this list.
    pub fn each(&self) -> impl Iterator<Item = Check<'_>> + Clone {
        self.value.items("").iter().enumerate().map(|(index, item)| self.child(Step::Index(index), item))
    }

    /// Each entry of this map.
    pub fn each_entry(&self) -> impl Iterator<Item = (&str, Check<'_>)> {
        self.value.entries("").map(|(key, value)| (key, self.child(Step::Key(key), value)))
    }

    /// Runs checks on each item of this list.
    pub fn for_each(self, mut checks: impl FnMut(&Check<'_>)) -> Self {
        self.each().for_each(|item| checks(&item));
        self
    }

    /// Runs checks here, if there is a value.
    pub fn if_present(self, checks: impl FnOnce(&Check<'_>)) -> Self {
        if !self.is_null() {
            checks(&self);
        }
        self
    }

    /// The same path with another value, for the faults that the real server reports somewhere else.
    pub fn holding<'b>(&'b self, value: &'b Value) -> Check<'b> {
        Check { value, ..*self }
    }

    /// The same value under another last name, for the fields that the real server misnames.
    pub fn named(self, name: &'a str) -> Self {
        Self { step: Step::Field(name), ..self }
    }

    /// Silences the rules that follow, unless the condition holds.
    pub fn when(self, condition: bool) -> Self {
        Self { skipped: self.skipped || !condition, ..self }
    }

    /// How many faults have been reported so far, anywhere in the object.
    pub fn fault_count(&self) -> usize {
        self.errors.borrow().list.len()
    }

    /// Runs checks here, and gives the path of each fault that they report.
    pub fn faulty_fields(&self, checks: impl FnOnce(&Self)) -> Vec<String> {
        let before = self.fault_count();
        checks(self);
        self.errors.borrow().list.iter().skip(before).map(|fault| fault.field.clone()).collect()
    }

    /// Whether a fault of one of these classes has been reported so far, anywhere in the object.
    pub fn has_fault(&self, problems: &[Problem]) -> bool {
        self.errors.borrow().list.iter().any(|fault| problems.contains(&fault.problem))
    }

    /// Reports a fault as a mere warning.
    pub fn forgive(&self, error: &FieldError) {
        if !self.is_full() {
            let mut faults = self.errors.borrow_mut();
            faults.bytes += error.field.len() + error.detail.len();
            faults.warnings.push(error.to_string());
        }
    }

    /// Whether so much has been reported that further faults are left out.
    pub fn is_full(&self) -> bool {
        self.errors.borrow().bytes > MAX_REPORTED_BYTES
    }

    /// Reports a fault that was put together elsewhere.
    pub fn report(&self, error: FieldError) {
        if !self.skipped && !self.is_full() {
            let mut faults = self.errors.borrow_mut();
            faults.bytes += error.field.len() + error.detail.len();
            faults.list.push(error);
        }
    }

    /// Reports faults whose paths start here.
    pub fn report_below(&self, faults: impl IntoIterator<Item = FieldError>) {
        for fault in faults {
            let field = match (self.to_string(), fault.field.as_str()) {
                (start, "") if start.is_empty() => "<nil>".into(),
                (start, rest) if start.is_empty() || rest.is_empty() => start + rest,
                (start, rest) => format!("{start}.{rest}"),
            };
            self.report(FieldError { field, ..fault });
        }
    }

    /// Reports that the field must be set.
    pub fn missing(&self, detail: impl Display) {
        self.report(self.error(Problem::Required, detail));
    }

    /// Reports that the field may not be set, or changed.
    pub fn forbidden(&self, detail: impl Display) {
        self.report(self.error(Problem::Forbidden, detail));
    }

    /// Reports that the value is malformed.
    pub fn invalid(&self, detail: impl Display) {
        self.report(self.error(Problem::Invalid, detail).showing(if self.skipped { &Value::Null } else { self.value }));
    }

    /// Reports that the field is malformed, and shows the given value in place of the field's.
    pub fn invalid_value(&self, value: impl Into<Value>, detail: impl Display) {
        self.report(self.error(Problem::Invalid, detail).showing(&value.into()));
    }

    /// Reports that the field is malformed, and shows the given text [as JSON](FieldError::showing_json).
    pub fn invalid_as_json(&self, text: &str, detail: impl Display) {
        self.report(self.error(Problem::Invalid, detail).showing_json(&text.into()));
    }

    /// Reports that the field is malformed, and shows text as it is, for values that Go prints its own way.
    pub fn invalid_shown_as(&self, shown: impl Display, detail: impl Display) {
        self.report(FieldError { shown: Some(shown.to_string()), ..self.error(Problem::Invalid, detail) });
    }

    /// Reports that a value occurs twice.
    pub fn duplicate(&self, value: impl Into<Value>) {
        self.report(self.error(Problem::Duplicate, "").showing(&value.into()));
    }

    /// Reports that a value occurs twice, and shows text as it is.
    pub fn duplicate_shown_as(&self, shown: impl Display, detail: impl Display) {
        self.report(FieldError { shown: Some(shown.to_string()), ..self.error(Problem::Duplicate, detail) });
    }

    /// Reports that the value names something that does not exist.
    pub fn not_found(&self) {
        self.report(self.error(Problem::NotFound, "").showing(self.value));
    }

    /// Reports that the text is not among the values of an enumeration.
    pub fn unsupported(&self, allowed: &[&str]) {
        self.report(self.not_among(allowed).showing_json(&self.text("").into()));
    }

    /// As [`unsupported`](Self::unsupported), for the few such fields that the real server holds as plain text.
    pub fn unsupported_text(&self, allowed: &[&str]) {
        self.report(self.not_among(allowed).showing(&self.text("").into()));
    }

    /// As [`unsupported`](Self::unsupported), and shows text as it is.
    pub fn unsupported_shown_as(&self, shown: impl Display, allowed: &[&str]) {
        self.report(FieldError { shown: Some(shown.to_string()), ..self.not_among(allowed) });
    }

    /// Reports that the value is longer than a number of bytes.
    pub fn too_long(&self, limit: usize) {
        let unit = if limit == 1 { "byte" } else { "bytes" };
        self.report(self.error(Problem::TooLong, format_args!("may not be more than {limit} {unit}")));
    }

    /// Reports that a list or map has more items than it may.
    pub fn too_many(&self, count: usize, limit: usize) {
        let unit = if limit == 1 { "item" } else { "items" };
        let error = self.error(Problem::TooMany, format_args!("must have at most {limit} {unit}"));
        self.report(error.showing(&count.into()));
    }

    /// A fault at this path that is not yet reported.
    pub fn error(&self, problem: Problem, detail: impl Display) -> FieldError {
        // One that will not be reported is not worth its path.
        if self.skipped || self.is_full() {
            FieldError::new(problem, "", "")
        } else {
            FieldError::new(problem, self.to_string(), detail)
        }
    }

    /// Whether rules have been silenced here.
    pub(super) fn is_skipped(&self) -> bool {
        self.skipped
    }

    fn not_among(&self, allowed: &[&str]) -> FieldError {
        let allowed: Vec<_> = allowed.iter().map(|value| quote(value).to_string()).collect();
        self.error(Problem::NotSupported, format_args!("supported values: {}", allowed.join(", ")))
    }

    fn child<'b>(&'b self, step: Step<'b>, value: &'b Value) -> Check<'b> {
        Check { value, parent: Some(self), step, errors: self.errors, skipped: self.skipped }
    }

    fn is_root(&self) -> bool {
        self.parent.is_none() && matches!(self.step, Step::Field(""))
    }
}

impl Deref for Check<'_> {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value
    }
}

/// The path, such as `spec.containers[0].name`.
impl Display for Check<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parent = self.parent.filter(|parent| !parent.is_root());
        if let Some(parent) = parent {
            parent.fmt(f)?;
        }
        match self.step {
            Step::Field(name) if parent.is_some() && !name.is_empty() => write!(f, ".{name}"),
            Step::Field(name) => f.write_str(name),
            Step::Index(index) => write!(f, "[{index}]"),
            Step::Key(key) => write!(f, "[{key}]"),
        }
    }
}
