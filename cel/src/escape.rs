//! How the name of a property is spelled in an expression.

use std::borrow::Cow;

use crate::syntax::is_reserved;

const ESCAPES: [(&str, &str); 4] = [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];

/// The identifier for a property, if there is one.
pub(crate) fn escape(name: &str) -> Option<String> {
    if is_reserved(name) {
        return Some(format!("__{name}__"));
    }
    let escaped = ESCAPES.iter().fold(name.to_owned(), |name, (plain, escaped)| name.replace(plain, escaped));
    Some(escaped).filter(|escaped| crate::is_identifier(escaped))
}

/// The property that an identifier stands for.
pub(crate) fn unescape(identifier: &str) -> Cow<'_, str> {
    if !identifier.contains("__") {
        return identifier.into();
    }
    let word = identifier.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    if let Some(word) = word.filter(|word| is_reserved(word)) {
        return word.into();
    }
    let (mut name, mut rest) = (String::new(), identifier.chars());
    loop {
        let escape = ESCAPES.iter().find_map(|(plain, escaped)| Some((plain, rest.as_str().strip_prefix(escaped)?)));
        if let Some((plain, after)) = escape {
            name.push_str(plain);
            rest = after.chars();
        } else if let Some(c) = rest.next() {
            name.push(c);
        } else {
            return name.into();
        }
    }
}
