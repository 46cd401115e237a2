//! The `fieldPath` of a rule, such as `.limits['example.com/gpu']`.

use coracle_schema::{
    model::{Schema, Shape},
    structural,
};

/// The path as errors show it, if it leads to something in the schema.
pub(super) fn resolve(mut path: &str, mut schema: &Schema) -> Option<String> {
    let mut shown = String::new();
    while !path.is_empty() {
        let name;
        (name, path) = step(path)?;
        shown += &if matches!(schema.shape, Shape::Map(_)) { format!("[{name}]") } else { format!(".{name}") };
        schema = structural::member(schema, &name)?;
    }
    Some(shown.strip_prefix('.').unwrap_or(&shown).to_owned()).filter(|shown| !shown.is_empty())
}

/// The first name in a path, and the rest of the path.
fn step(path: &str) -> Option<(String, &str)> {
    if let Some(rest) = path.strip_prefix('.') {
        let (name, rest) = rest.split_at(rest.find(['.', '[', ']']).unwrap_or(rest.len()));
        return (!name.is_empty()).then(|| (name.into(), rest));
    }
    let (mut name, mut rest) = (String::new(), path.strip_prefix("['")?.chars());
    loop {
        name.push(match rest.next()? {
            '\'' => return Some((name, rest.as_str().strip_prefix(']')?)),
            '\\' => "\x07\x08\x0c\n\r\t\x0b'\\".chars().nth("abfnrtv'\\".find(rest.next()?)?)?,
            c => c,
        });
    }
}
