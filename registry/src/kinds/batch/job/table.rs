//! How `kubectl get` shows a Job.

use coracle_schema::{Meta, Tree, conditions, time};

use crate::{Column, Row, Table, kinds::apps::columns};

pub(super) fn table() -> Table {
    let columns = [
        Column::name(),
        Column::new("Status", "string", status),
        Column::new("Completions", "string", completions),
        Column::new("Duration", "string", duration),
        Column::age(),
    ];
    Table::new(columns.into_iter().chain(columns::wide("spec")))
}

fn status(Row { object: job, .. }: Row<'_>) -> &'static str {
    let holds =
        |name: &&str| if *name == "Terminating" { Meta::of(job).is_deleting() } else { conditions::is_true(job, name) };
    ["Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"]
        .into_iter()
        .find(holds)
        .unwrap_or("Running")
}

fn completions(Row { object: job, .. }: Row<'_>) -> String {
    let succeeded = job.int("status.succeeded");
    match (job.at("spec.completions").as_i64(), job.int("spec.parallelism")) {
        (None, parallelism @ 2..) => format!("{succeeded}/1 of {parallelism}"),
        (completions, _) => format!("{succeeded}/{}", completions.unwrap_or(1)),
    }
}

fn duration(row: Row<'_>) -> String {
    let end = time::parse(row.object.text("status.completionTime")).unwrap_or(row.now);
    row.object.at("status.startTime").as_str().map(|start| Row { now: end, ..row }.since(start)).unwrap_or_default()
}
