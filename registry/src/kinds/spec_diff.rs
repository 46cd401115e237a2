//! The diff that ends the refusal of a change to a spec that is fixed.

use std::time::Duration;

use coracle_schema::{go_form, model::Struct};
use serde_json::Value;
use similar::TextDiff;

/// A larger spec gets no diff, since printing every unset field multiplies its size.
const MAX_SPEC_BYTES: usize = 256 * 1024;
/// After this long, the rest of two large and unlike specs is shown as replaced whole.
const SEARCH_LIMIT: Duration = Duration::from_millis(100);

/// A unified diff of two specs, or parts of them, as the real server's own types print.
pub(super) fn unified(old: &Value, new: &Value, shape: &Struct) -> String {
    if [old, new].iter().any(|spec| spec.to_string().len() > MAX_SPEC_BYTES) {
        return String::new();
    }
    let [old, new] = [old, new].map(|spec| go_form::indented(spec, shape) + "\n");
    TextDiff::configure().timeout(SEARCH_LIMIT).diff_lines(&old, &new).unified_diff().to_string()
}
