//! The rules that recur across kinds. Each returns the place, so that rules chain.

use std::{collections::HashSet, fmt::Display, ops::RangeInclusive};

use serde_json::Value;

use super::Check;
use crate::{
    Tree,
    equivalence::same_fields,
    go_form,
    model::Struct,
    names::{self, Format},
    tree::is_zero,
};

const MAX_REPEATED_BYTES: usize = 4 << 20;

impl<'a> Check<'a> {
    /// The value must not be missing or empty. If it is, the rules that follow are skipped.
    pub fn required(self) -> Self {
        self.required_because("")
    }

    /// As [`required`](Self::required), with a reason.
    pub fn required_because(self, detail: impl Display) -> Self {
        if is_zero(&self) && !self.is_skipped() {
            self.missing(detail);
        }
        self.optional()
    }

    /// The rules that follow are skipped if the value is missing or empty.
    pub fn optional(self) -> Self {
        self.when(!is_zero(&self))
    }

    /// The rules that follow are skipped if the value is missing, but not if it is zero.
    pub fn if_set(self) -> Self {
        self.when(!self.is_null())
    }

    /// The value must be missing or empty.
    pub fn unset(self, detail: impl Display) -> Self {
        self.unless(|| is_zero(&self), |place| place.forbidden(detail))
    }

    /// The value is invalid unless the condition holds.
    pub fn must(self, condition: bool, detail: impl Display) -> Self {
        self.unless(|| condition, |place| place.invalid(detail))
    }

    /// The text must be one of these.
    pub fn one_of(self, allowed: &[&str]) -> Self {
        self.unless(|| allowed.contains(&self.text("")), |place| place.unsupported(allowed))
    }

    /// The text must have a format, such as [`dns_label`](crate::names::dns_label).
    pub fn format(self, format: Format) -> Self {
        self.format_of(self.value().text(""), format)
    }

    /// Some text that belongs to this place, such as a map's key, must have a format.
    pub fn format_of(self, text: &str, format: Format) -> Self {
        if !self.is_skipped() {
            format(text).into_iter().for_each(|message| self.invalid_value(text, message));
        }
        self
    }

    /// The integer must lie in a range.
    pub fn in_range(self, range: RangeInclusive<i64>) -> Self {
        let (number, low, high) = (self.int(""), range.start(), range.end());
        self.unless(
            || range.contains(&number),
            |place| place.invalid_value(number, format_args!("must be between {low} and {high}, inclusive")),
        )
    }

    /// The integer must be a TCP or UDP port.
    pub fn port_number(self) -> Self {
        self.in_range(1..=65535)
    }

    /// The integer must not be negative.
    pub fn non_negative(self) -> Self {
        self.must(self.int("") >= 0, "must be greater than or equal to 0")
    }

    /// The text must not be longer than a number of bytes.
    pub fn max_bytes(self, limit: usize) -> Self {
        self.unless(|| self.text("").len() <= limit, |place| place.too_long(limit))
    }

    /// The list must not have more than a number of items.
    pub fn max_items(self, limit: usize) -> Self {
        let count = self.items("").len();
        self.unless(|| count <= limit, |place| place.too_many(count, limit))
    }

    /// The text must not be among those seen so far, which it then joins.
    pub fn unique_in(self, seen: &mut HashSet<String>) -> Self {
        self.unless(|| seen.insert(self.text("").to_owned()), |place| place.duplicate(place.text("")))
    }

    /// No two items of this list may have the same value in a field.
    pub fn unique_by(self, field: &str) -> Self {
        let mut seen = HashSet::new();
        for item in self.each().filter(|item| !seen.insert(item.value().at(field))) {
            item.field(field).duplicate(item.at(field).clone());
        }
        self
    }

    /// The value must be what it was.
    pub fn immutable(self, old: &Value) -> Self {
        self.must(self.value() == old, "field is immutable")
    }

    /// The struct must mean what it did.
    pub fn immutable_struct(self, old: &Value, owner: &Struct) -> Self {
        self.unless(
            || self.is_null() == old.is_null() && same_fields(&self, old, owner, |_| true),
            |place| place.invalid_shown_as(go_form::shown(place, owner), "field is immutable"),
        )
    }

    /// The text must be a domain, a slash and a path, as the name of a controller is.
    pub fn domain_prefixed_path(self) -> Self {
        const NOT_PATH: &str = r"Invalid path (regex used for validation is '[A-Za-z0-9/\-._~%!$&'()*+,;=:]+')";
        match self.text("").split_once('/').filter(|(host, path)| !host.is_empty() && !path.is_empty()) {
            None => self.invalid(r#"must be a domain-prefixed path (such as "acme.io/foo")"#),
            Some((host, path)) => {
                let is_path = path.chars().all(|c| c.is_ascii_alphanumeric() || "/-._~%!$&'()*+,;=:".contains(c));
                self.format_of(host, names::dns_subdomain).when(!is_path).invalid_value(path, NOT_PATH);
            }
        }
        self
    }

    /// Reports one fault a number of times, as far as [`may_repeat`](Self::may_repeat) allows.
    pub fn invalid_repeatedly(&self, times: usize, shown: &str, detail: &str) {
        let allowed = |_: &usize| self.may_repeat(shown.len()) && !self.is_full() && !self.is_skipped();
        (0..times).take_while(allowed).for_each(|_| self.invalid_shown_as(shown, detail));
    }

    /// Runs checks here, and tells whether they found nothing wrong.
    pub fn passes(&self, checks: impl FnOnce(&Self)) -> bool {
        let before = self.fault_count();
        checks(self);
        self.fault_count() == before
    }

    /// Whether a fault may show a text of this size once more. The real server has no such limit, so a long list
    /// whose faults each show the same long text makes its answer grow with the square of the request.
    pub fn may_repeat(&self, bytes: usize) -> bool {
        self.fault_count().saturating_mul(bytes) <= MAX_REPEATED_BYTES
    }

    fn unless(self, holds: impl FnOnce() -> bool, report: impl FnOnce(&Self)) -> Self {
        if !self.is_skipped() && !holds() {
            report(&self);
        }
        self
    }
}
