//! Warning headers.

use http::{HeaderMap, HeaderValue, header::WARNING};

/// Past this many characters in all, each warning is cut short and the rest are dropped.
const MAX_TOTAL: usize = 4 * 1024;
const CUT_TO: usize = 256;

pub(crate) fn add_warnings(headers: &mut HeaderMap, warnings: Vec<String>) {
    let is_long = warnings.iter().map(|warning| warning.chars().count()).sum::<usize>() > MAX_TOTAL;
    let mut written = 0;
    // A client's text may hold anything, and a warning with a control character is not sent.
    for warning in warnings.iter().filter(|warning| !warning.contains(char::is_control)) {
        if is_long && written >= MAX_TOTAL {
            break;
        }
        let text: String = warning.chars().take(if is_long { CUT_TO } else { MAX_TOTAL }).collect();
        written += text.chars().count();
        let header = format!("299 - \"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        headers.extend(HeaderValue::from_bytes(header.as_bytes()).ok().map(|value| (WARNING, value)));
    }
}
