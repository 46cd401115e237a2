//! What the API accepts in a container, and a kubelet then refuses.

use std::collections::{BTreeSet, HashMap};

use coracle_registry::Record;
use coracle_schema::go::quote;

use super::{
    references::EnvVar,
    spec::{Container, Spec},
};

/// Stands for the value of a variable that comes from anywhere but the Pod's spec, labels and annotations.
const SOME_VALUE: &str = "value";
/// Variables that name each other can double in length at each step. No path is longer than this.
const LONGEST_VALUE: usize = 4096;

/// Why a container cannot be made as it is configured.
pub fn fault(container: &Container, spec: &Spec, pod: &Record) -> Option<String> {
    in_sub_paths(container, pod).or_else(|| in_user(container, spec, pod))
}

/// An image's own user is not known, so only a stated one can be at fault.
fn in_user(container: &Container, spec: &Spec, pod: &Record) -> Option<String> {
    let (own, shared) = (&container.security_context, &spec.security_context);
    let forbids_root = own.run_as_non_root.or(shared.run_as_non_root) == Some(true);
    (forbids_root && own.run_as_user.or(shared.run_as_user) == Some(0)).then(|| {
        let pod = super::describe(pod);
        format!("container's runAsUser breaks non-root policy (pod: {}, container: {})", quote(&pod), container.name)
    })
}

fn in_sub_paths(container: &Container, pod: &Record) -> Option<String> {
    let mut expressions = container.volume_mounts.iter().filter_map(|mount| mount.sub_path_expr.as_ref()).peekable();
    expressions.peek()?;
    let variables = variables(&container.env, pod);
    let imported = (!container.env_from.is_empty()).then_some(SOME_VALUE);
    expressions.find_map(|expression| {
        let mut missing = BTreeSet::new();
        let path = expand(expression, |name| {
            let value = variables.get(name).map(String::as_str).or(imported).filter(|value| !value.is_empty());
            missing.extend(value.is_none().then_some(name));
            value
        });
        if !missing.is_empty() {
            Some(format!("missing value for {}", Vec::from_iter(missing).join(", ")))
        } else if path.starts_with('/') {
            Some(format!("error SubPath `{path}` must not be an absolute path"))
        } else {
            let climbs = path.split('/').any(|segment| segment == "..");
            climbs.then(|| format!("unable to provision SubPath `{path}`: must not contain '..'"))
        }
    })
}

fn variables<'a>(env: &'a [EnvVar], pod: &Record) -> HashMap<&'a str, String> {
    let (object, mut variables) = (pod.object().unwrap_or_default(), HashMap::<_, String>::new());
    for EnvVar { name, value, value_from } in env {
        let entry =
            |map: &str| value_from.as_ref()?.field_ref.as_ref()?.field_path.strip_prefix(map)?.strip_suffix("']");
        let value = match (entry("metadata.labels['"), entry("metadata.annotations['")) {
            (Some(key), _) => pod.label(key).unwrap_or_default().into(),
            (_, Some(key)) => object.meta().annotation(key).unwrap_or_default().into(),
            _ if value_from.is_some() => SOME_VALUE.into(),
            _ => expand(value, |name| variables.get(name).map(String::as_str)),
        };
        variables.insert(name.as_str(), value);
    }
    variables
}

/// Replaces each `$(NAME)` that has a value. `$$` is one `$`.
fn expand<'t, 'v>(mut text: &'t str, mut value_of: impl FnMut(&'t str) -> Option<&'v str>) -> String {
    let mut expanded = String::new();
    while let Some((before, rest)) = text.split_once('$').filter(|_| expanded.len() < LONGEST_VALUE) {
        expanded += before;
        let reference = rest.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let (value, after) = match reference.and_then(|(name, after)| Some((value_of(name)?, after))) {
            Some(found) => found,
            None => ("$", rest.strip_prefix('$').unwrap_or(rest)),
        };
        expanded += value;
        text = after;
    }
    expanded += text;
    expanded.truncate(expanded.floor_char_boundary(LONGEST_VALUE));
    expanded
}
