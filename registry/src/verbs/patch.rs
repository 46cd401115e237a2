//! Patch: JSON patch, merge patch and strategic merge, each applied to the latest state.

use coracle_schema::{
    ApiError, Dialect, Object, Reason, Result, Subject, Tree,
    check::FieldError,
    codec::{self, Read},
    go,
    model::Shape,
    patch::{self, PatchError, PatchType},
};
use memchr::memmem;
use serde_json::Value;

use super::owners::Before;
use crate::{FieldValidation, Record, Registry, Request};

impl Registry {
    /// Patches an object.
    pub async fn patch(&self, request: &Request, patch_type: PatchType, patch: &[u8]) -> Result<Record> {
        self.update_with(request, |old| request.patched(old, patch_type, patch)).await
    }
}

impl Request {
    fn patched(&self, old: &Before<'_>, patch_type: PatchType, patch: &[u8]) -> Result<Object> {
        let kind = &self.endpoint.kind;
        let (mut tree, mut patch_remarks) =
            self.apply(old.tree(may_read_managers(patch_type, patch)), patch_type, patch)?;
        // The real server reads such a result as its internal type, in which it finds none of the fields.
        if kind.dialect == Dialect::BuiltIn
            && patch_type != PatchType::Strategic
            && tree.is_object()
            && !tree.has("apiVersion")
        {
            let fields = tree.entries("").filter(|(name, _)| *name != "kind");
            patch_remarks.extend(fields.map(|(name, _)| format!("unknown field {}", go::quote(name))));
            tree = Value::Null;
        }
        let decoded = codec::decode_tree(tree, kind).and_then(|mut decoded| {
            decoded.remarks.splice(..0, patch_remarks);
            self.accept(decoded)
        });
        decoded.or_else(|error| {
            // The tree was consumed so that success copies nothing. A refusal can afford to make it again.
            let shown = match patch_type {
                PatchType::Strategic => go::value(&read(patch, patch_type)?.tree).to_string(),
                _ => self.apply(old.tree(true), patch_type, patch)?.0.to_string(),
            };
            Err(ApiError::invalid(Subject::default(), &[FieldError::invalid("patch", shown, error)]))
        })
    }

    /// The patched tree, and the remarks on the patch itself.
    fn apply(&self, mut tree: Value, patch_type: PatchType, patch: &[u8]) -> Result<(Value, Vec<String>)> {
        let (outcome, remarks) = match patch_type {
            PatchType::Json if self.field_validation == FieldValidation::Ignore => {
                (patch::json(&mut tree, patch), Vec::new())
            }
            PatchType::Json => (patch::json(&mut tree, patch), patch::json_unknown_fields(patch)),
            PatchType::Merge => {
                let document = read(patch, patch_type)?;
                (patch::merge(&mut tree, document.tree), document.remarks)
            }
            PatchType::Strategic => {
                let document = read(patch, patch_type)?;
                (patch::strategic(&mut tree, document.tree, &self.endpoint.kind.schema), document.remarks)
            }
        };
        outcome.map(|()| (tree, remarks)).map_err(refusal)
    }
}

impl Before<'_> {
    fn tree(&self, with_managers: bool) -> Value {
        let mut tree = Value::clone(self.object);
        if with_managers {
            self.managers.write_into(&mut tree);
        }
        tree
    }
}

/// A merge that does not name the managers, even in escapes, leaves them as they are whether it sees them or not.
fn may_read_managers(patch_type: PatchType, patch: &[u8]) -> bool {
    patch_type == PatchType::Json
        || ["managedFields", "\\u00"].iter().any(|text| memmem::find(patch, text.as_bytes()).is_some())
}

fn read(patch: &[u8], patch_type: PatchType) -> Result<Read> {
    let opening = if patch_type == PatchType::Merge { "error decoding patch: " } else { "" };
    codec::read_json(patch, &Shape::Any(None))
        .map_err(|error| ApiError::bad_request(format_args!("{opening}{}", codec::syntax_message(&error))))
}

fn refusal(error: PatchError) -> ApiError {
    match error {
        PatchError::Malformed(_) => ApiError::bad_request(error),
        PatchError::TooManyOperations(_) => ApiError::new(Reason::RequestEntityTooLarge, error),
        PatchError::Rejected => ApiError::new(Reason::Invalid, error).with_details(Default::default()),
        PatchError::Unmergeable(_) => ApiError::new(Reason::Unknown, error),
    }
}
