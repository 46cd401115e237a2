//! The columns of a custom resource, whose cells are found by JSONPath.

use std::sync::Arc;

use coracle_schema::{
    go,
    jsonpath::{JsonPath, JsonPathError},
    model::Text,
    time,
};
use serde::Serialize;
use serde_json::Value;

use crate::{Column, Row, Table};

/// One of a definition's `additionalPrinterColumns`, which is what it serializes as.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PrinterColumn {
    name: Text,
    #[serde(rename = "type")]
    cell_type: Text,
    json_path: Text,
    #[serde(skip)]
    path: Arc<JsonPath>,
    /// The OpenAPI format of the cells.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub format: Text,
    /// What the column shows.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub description: Text,
    /// Above zero, only `-o wide` shows the column.
    pub priority: i32,
}

impl PrinterColumn {
    /// A column of `string`, `integer`, `number`, `boolean` or `date` cells.
    pub fn new(
        name: impl Into<Text>,
        cell_type: impl Into<Text>,
        json_path: impl Into<Text>,
    ) -> Result<Self, JsonPathError> {
        let json_path = json_path.into();
        let path = JsonPath::parse(&json_path)?.into();
        Ok(Self {
            name: name.into(),
            cell_type: cell_type.into(),
            json_path,
            path,
            format: "".into(),
            description: "".into(),
            priority: 0,
        })
    }

    fn column(&self) -> Column {
        let (path, cell_type) = (Arc::clone(&self.path), self.cell_type.clone());
        let cell = move |row: Row<'_>| path.first(row.object).and_then(|value| cell(value, &cell_type, row));
        let description = match &*self.description {
            "" => format!("The value at {}", self.json_path).into(),
            _ => self.description.clone(),
        };
        Column::new(self.name.clone(), self.cell_type.clone(), cell)
            .format(self.format.clone())
            .description(description)
            .priority(self.priority)
    }
}

pub(super) fn table(columns: &[PrinterColumn]) -> Table {
    let age = || Column::new("Age", "date", |row| Column::age().cell(row));
    let columns = columns.iter().map(PrinterColumn::column).chain(columns.is_empty().then(age));
    Table::new([Column::name()].into_iter().chain(columns))
}

/// A value of another type leaves its cell empty, except that anything can be shown as text.
fn cell(value: &Value, cell_type: &str, row: Row<'_>) -> Option<Value> {
    Some(match (cell_type, value) {
        ("string", Value::String(_)) | ("number", Value::Number(_)) | ("boolean", Value::Bool(_)) => value.clone(),
        ("string", Value::Null) => "<no value>".into(),
        ("string", Value::Number(number)) if number.is_f64() => go::float(number.as_f64()?).into(),
        ("string", _) => value.to_string().into(),
        ("integer", Value::Number(number)) => number.as_i64().or_else(|| Some(number.as_f64()? as i64))?.into(),
        ("date", Value::String(text)) if matches!(text.as_str(), "" | "null") || time::parse(text).is_some() => {
            row.since(text).into()
        }
        ("date", Value::String(_)) => "<invalid>".into(),
        _ => return None,
    })
}
