//! What a comparison found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result, ensure};
use coracle_harness::compare::sample::Line;
use coracle_harness::compare::{Answer, Write};
use coracle_harness::repository;
use serde::Serialize;
use serde_json::json;

use super::Options;

/// Where every difference is written in full, one on each line.
const DETAILS: &str = "target/differences.jsonl";
const MEASURED: &str = "## Measured\n";

/// The cases of one kind.
#[derive(Default)]
pub struct Tally {
    pub title: String,
    pub cases: usize,
    /// How many both servers took, with the same result.
    pub accepted: usize,
    pub differences: Vec<Difference>,
    pub agreed: Vec<Line>,
    /// Why it stopped early.
    pub failure: Option<anyhow::Error>,
}

/// A sequence, up to the write whose answers differ.
#[derive(Serialize)]
pub struct Difference {
    pub details: String,
    pub writes: Vec<Write>,
    pub recorded: Answer,
    pub actual: Answer,
}

impl Difference {
    /// The same for like faults in other items, and in the Pod template of any kind.
    fn cause(&self) -> String {
        let line = self.details.lines().next().unwrap_or_default();
        let line = line.replace("spec.jobTemplate.", "").replace("spec.template.", "");
        let (verdict, place) = line.rsplit_once(' ').unwrap_or(("", &line));
        format!("{verdict} {}", place.replace(|symbol: char| symbol.is_ascii_digit(), ""))
    }
}

/// Prints the causes, commonest first, and then the rates. It is an error if a kind stopped early.
pub fn publish(tallies: &[Tally]) -> Result<()> {
    let all = || tallies.iter().flat_map(|tally| tally.differences.iter().map(|found| (tally.title.as_str(), found)));
    let mut causes = BTreeMap::<_, Vec<_>>::new();
    all().for_each(|found| causes.entry(found.1.cause()).or_default().push(found));
    let mut causes: Vec<_> = causes.into_values().collect();
    causes.sort_by_key(|found| Reverse(found.len()));
    for found in causes {
        let kinds: BTreeSet<_> = found.iter().map(|(title, _)| *title).collect();
        println!("{} in {}", found.len(), Vec::from_iter(kinds).join(", "));
        found[0].1.details.lines().take(6).for_each(|line| println!("  {line:.300}"));
    }
    fs::create_dir_all(repository().join("target"))?;
    fs::write(repository().join(DETAILS), all().map(|found| json!(found).to_string() + "\n").collect::<String>())?;
    println!("\nEach difference is in {DETAILS}, with the writes that led to it.\n");

    print!("{}", table(tallies));

    let failure = |tally: &Tally| tally.failure.as_ref().map(|error| format!("{}: {error:#}", tally.title));
    let failures: Vec<_> = tallies.iter().filter_map(failure).collect();
    ensure!(failures.is_empty(), "these stopped early:\n{}", failures.join("\n"));
    Ok(())
}

/// Replaces the last section of the page about the comparison.
pub fn document(tallies: &[Tally], Options { cases, seed, .. }: &Options) -> Result<()> {
    let path = repository().join("docs/fidelity.md");
    let page = fs::read_to_string(&path)?;
    let (kept, _) = page.split_once(MEASURED).with_context(|| format!("{} has no {MEASURED:?}", path.display()))?;
    let opening = format!(
        "`cargo xtask compare --cases {cases} --seed {seed} --document` wrote this table. \"Accepted\" counts the writes that\n\
         both servers took with the same result. The cases follow from the scenarios too, so a seed gives others once those change."
    );
    Ok(fs::write(&path, format!("{kept}{MEASURED}\n{opening}\n\n{}", table(tallies)))?)
}

fn table(tallies: &[Tally]) -> String {
    let rows: String = tallies.iter().map(|tally| row(&tally.title, std::slice::from_ref(tally))).collect();
    format!("| Kind | Cases | Accepted | Different | Equal |\n|---|--:|--:|--:|--:|\n{rows}{}", row("**All**", tallies))
}

fn row(title: &str, tallies: &[Tally]) -> String {
    let sum = |count: fn(&Tally) -> usize| tallies.iter().map(count).sum::<usize>();
    let (cases, accepted, different) = (sum(|it| it.cases), sum(|it| it.accepted), sum(|it| it.differences.len()));
    let equal = 100.0 * (cases - different) as f64 / cases.max(1) as f64;
    format!("| {title} | {cases} | {accepted} | {different} | {equal:.2}% |\n")
}
