//! Objects as the rows of a Table.

use coracle_registry::{Record, Row, Table};
use coracle_schema::{ApiError, Dialect, Result, check::FieldError};
use serde_json::Value;

use super::{Renderer, append, open};

/// Whether a table defines its columns. In a watch, only the first does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Headings {
    Shown,
    Omitted,
}

impl Renderer {
    /// Writes a table up to the bracket that opens its rows.
    pub(super) fn open_table(&self, metadata: &Value, headings: Headings, out: &mut Vec<u8>) -> Result<()> {
        if !matches!(self.include_object.as_str(), "" | "Metadata" | "Object" | "None") {
            let why = "must be 'Metadata', 'Object', 'None', or empty";
            let fault = FieldError::invalid("includeObject", self.include_object.as_str(), why);
            return Err(ApiError::bad_request(format_args!("Unable to convert to Table as requested: {fault}")));
        }
        open(out, "Table", self.format.view_version);
        out.extend_from_slice(b"\"metadata\":");
        append(out, metadata);
        out.extend_from_slice(b",\"columnDefinitions\":");
        append(
            out,
            &(headings == Headings::Shown)
                .then(|| Vec::from_iter(self.table().columns.iter().filter(|column| column.is_declared()))),
        );
        out.extend_from_slice(b",\"rows\":[");
        Ok(())
    }

    pub(super) fn write_row(&self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        // The versions of a built-in kind share the stored one's columns, and none of those shows a manager.
        let is_built_in = self.endpoint.kind.dialect == Dialect::BuiltIn;
        let source = if is_built_in { &record.as_stored() } else { record };
        let object = if is_built_in { source.object_without_managers() } else { source.object() }?;
        let table = self.table();
        let row = Row { object: &object, now: self.shared.registry.clock().now() };
        out.extend_from_slice(b"{\"cells\":");
        append(out, &table.columns.iter().map(|column| column.cell(row)).collect::<Vec<_>>());
        if let Some(conditions) = (table.conditions)(&object) {
            out.extend_from_slice(b",\"conditions\":");
            append(out, &conditions);
        }
        out.extend_from_slice(b",\"object\":");
        match self.include_object.as_str() {
            "None" => out.extend_from_slice(b"null"),
            "Object" => record.write_json(out),
            _ => self.write_metadata(source, out),
        }
        out.push(b'}');
        Ok(())
    }

    fn table(&self) -> &Table {
        self.endpoint.table()
    }
}
