//! The columns that `kubectl get` prints for a kind.

use coracle_schema::{
    Meta, Tree,
    go::human_duration,
    model::Text,
    time::{self, Time},
};
use serde::Serialize;
use serde_json::Value;

/// The object that a row shows, and the time at which it is shown.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// The object.
    pub object: &'a Value,
    /// The time on the cluster's clock.
    pub now: Time,
}

impl Row<'_> {
    /// How long ago a timestamp was, such as `5m3s`.
    pub fn since(self, timestamp: &str) -> String {
        time::parse(timestamp)
            .map_or_else(|| "<unknown>".into(), |then| human_duration((self.now - then).num_seconds()))
    }
}

/// One column: its definition, which is what it serializes as, and how to fill its cells.
#[derive(Serialize)]
pub struct Column {
    name: Text,
    #[serde(rename = "type")]
    cell_type: Text,
    format: Text,
    description: Text,
    priority: i32,
    #[serde(skip)]
    cell: Box<dyn Fn(Row<'_>) -> Value + Send + Sync>,
}

impl Column {
    /// A column whose cells have an OpenAPI type, such as `string` or `integer`.
    pub fn new<C: Into<Value>>(
        name: impl Into<Text>,
        cell_type: impl Into<Text>,
        cell: impl Fn(Row<'_>) -> C + Send + Sync + 'static,
    ) -> Self {
        let cell = Box::new(move |row: Row<'_>| cell(row).into());
        Self {
            name: name.into(),
            cell_type: cell_type.into(),
            format: "".into(),
            description: "".into(),
            priority: 0,
            cell,
        }
    }

    /// A column of the text at a path, with a stand-in such as `<none>` for empty text.
    pub fn text(name: &'static str, path: &'static str, if_empty: &'static str) -> Self {
        Self::new(name, "string", move |row| match row.object.text(path) {
            "" => if_empty.to_owned(),
            text => text.to_owned(),
        })
    }

    /// A column of the boolean at a path.
    pub fn flag(name: &'static str, path: &'static str) -> Self {
        Self::new(name, "boolean", move |row| row.object.flag(path))
    }

    /// The object's name.
    pub fn name() -> Self {
        Self::new("Name", "string", |row| Meta::of(row.object).name().to_owned()).format("name")
    }

    /// The time since the object was created.
    pub fn age() -> Self {
        Self::new("Age", "string", |row| row.since(row.object.text("metadata.creationTimestamp")))
    }

    /// Keeps the cells but leaves the column out of the table's definitions, as the real server does with one.
    pub fn undeclared(self) -> Self {
        Self { name: "".into(), ..self }
    }

    /// Whether the column is among the table's definitions.
    pub fn is_declared(&self) -> bool {
        !self.name.is_empty()
    }

    /// Shows the column only with `-o wide`.
    pub fn wide(self) -> Self {
        self.priority(1)
    }

    /// Sets how readily a client leaves the column out.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets the OpenAPI format of the cells.
    pub fn format(self, format: impl Into<Text>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Says what the column shows.
    pub fn description(self, description: impl Into<Text>) -> Self {
        Self { description: description.into(), ..self }
    }

    /// The cell for one object.
    pub fn cell(&self, row: Row<'_>) -> Value {
        (self.cell)(row)
    }
}

/// How a kind is shown as a Table.
pub struct Table {
    /// The columns, from left to right.
    pub columns: Vec<Column>,
    /// The conditions of an object's row, such as `Completed` for a Pod that has ended.
    pub conditions: fn(&Value) -> Option<Value>,
}

impl Table {
    /// A table whose rows have no conditions.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), conditions: |_| None }
    }
}

/// What a kind with no columns of its own shows.
impl Default for Table {
    fn default() -> Self {
        let created = Column::new("Created At", "date", |row| row.object.at("metadata.creationTimestamp").clone());
        Self::new([Column::name(), created])
    }
}

/// A cell of items with commas between them, or a stand-in such as `<none>` if there are none.
pub fn joined(items: impl IntoIterator<Item = impl Into<String>>, if_empty: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.is_empty() { if_empty.into() } else { items.join(",") }
}

/// As [`joined`], for the first three of a number of items.
pub fn abridged(items: impl IntoIterator<Item = impl Into<String>>, count: usize, if_empty: &str) -> String {
    const SHOWN: usize = 3;
    let shown = joined(items.into_iter().take(SHOWN), if_empty);
    if count > SHOWN { format!("{shown} + {} more...", count - SHOWN) } else { shown }
}
