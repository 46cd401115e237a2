//! Draws the README's chart from the benchmark's table, as docs/speed.md has it.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use coracle_harness::repository;

/// The rows that are drawn, by how their titles begin.
const SHOWN: [&str; 9] = [
    "Start to ready",
    "Idle memory",
    "Get",
    "List 2,000",
    "Create, in memory",
    "Create, durable",
    "Strategic merge",
    "Server-side apply",
    "A Deployment of 5,000",
];
const WIDTH: f64 = 720.0;
const LABELS: f64 = 290.0;
const TOP: f64 = 44.0;
const LINE: f64 = 26.0;
/// How long a bar grows for ten times the ratio.
const DECADE: f64 = 145.0;

/// Writes docs/speed.svg.
pub fn run() -> Result<()> {
    Ok(fs::write(repository().join("docs/speed.svg"), draw()?)?)
}

fn draw() -> Result<String> {
    let page = fs::read_to_string(repository().join("docs/speed.md"))?;
    let bottom = TOP + LINE * SHOWN.len() as f64;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {}" font-family="sans-serif" font-size="14">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="26" font-weight="bold">Times better than etcd and kube-apiserver 1.34, on two cores (log scale)</text>
"##,
        bottom + 28.0
    );
    for ratio in [1.0_f64, 10.0, 100.0] {
        let (x, y) = (LABELS + DECADE * ratio.log10(), bottom + 16.0);
        writeln!(svg, r##"<path d="M{x} {TOP}V{bottom}" stroke="#ccc"/>"##)?;
        writeln!(svg, r##"<text x="{x}" y="{y}" text-anchor="middle" fill="#666">{ratio}x</text>"##)?;
    }
    for (index, start) in SHOWN.into_iter().enumerate() {
        let (title, ratio) = row(&page, start).with_context(|| format!("docs/speed.md has no row {start:?}"))?;
        let (top, length) = (TOP + LINE * index as f64 + 4.0, DECADE * ratio.log10().max(0.0));
        let (y, before, after) = (top + 14.0, LABELS - 8.0, LABELS + length + 6.0);
        writeln!(svg, r#"<text x="{before}" y="{y}" text-anchor="end">{title}</text>"#)?;
        writeln!(svg, r##"<rect x="{LABELS}" y="{top}" width="{length:.0}" height="18" fill="#2a6f97"/>"##)?;
        writeln!(svg, r#"<text x="{after:.0}" y="{y}">{ratio}x</text>"#)?;
    }
    Ok(svg + "</svg>\n")
}

/// The title and the ratio in the first row whose title begins so.
fn row<'a>(page: &'a str, start: &str) -> Option<(&'a str, f64)> {
    let line = page.lines().filter_map(|line| line.strip_prefix("| ")).find(|line| line.starts_with(start))?;
    Some((line.split(" | ").next()?, line.strip_suffix("x |")?.rsplit(' ').next()?.parse().ok()?))
}

#[test]
fn the_chart_shows_the_table() -> Result<()> {
    assert_eq!(fs::read_to_string(repository().join("docs/speed.svg"))?, draw()?, "run `cargo xtask chart`");
    Ok(())
}
