//! The stored sample of random writes, with a digest of the real server's answer to each.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Answer, Collection, Outcome, Session, Write};
use crate::{Endpoint, repository};

/// One line of the file.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Line {
    /// The sequences that follow are about this resource.
    Resource(Collection),
    /// The writes that follow are about this object.
    Sequence {
        /// Its name.
        name: String,
    },
    /// A write, and the gist of the real server's answer.
    Case(Write, String),
}

fn path() -> PathBuf {
    repository().join("tests/compare/sample.jsonl")
}

/// The code of an answer, with its reason and fields at fault, or with a digest of its object.
pub fn gist(answer: &Answer) -> String {
    match &answer.outcome {
        Outcome::Refused { reason, fields } => format!("{} {reason} {fields:?}", answer.code).replace('"', ""),
        Outcome::Stored(object) => {
            let digest = BASE64_STANDARD.encode(digest(&SHA256, object.to_string().as_bytes()));
            format!("{} {digest:.12}", answer.code)
        }
    }
}

/// Replaces the stored sample.
pub fn save<'a>(lines: impl Iterator<Item = &'a Line>) -> Result<()> {
    Ok(fs::write(path(), lines.map(|line| json!(line).to_string() + "\n").collect::<String>())?)
}

/// Sends the sample to a fresh server. The error shows the first difference in each sequence.
pub fn check(endpoint: &Endpoint) -> Result<()> {
    let (mut session, mut reports) = (None, Vec::new());
    let (mut cases, mut has_diverged) = (0, false);
    for (line, number) in fs::read_to_string(path())?.lines().zip(1..) {
        match (serde_json::from_str(line)?, &mut session) {
            (Line::Resource(collection), _) => session = Some(Session::open(endpoint, &collection)?),
            (Line::Sequence { name }, Some(session)) => {
                session.begin(&name)?;
                has_diverged = false;
            }
            (Line::Case(write, recorded), Some(session)) if !has_diverged => {
                let answer = session.write(&write)?;
                cases += 1;
                has_diverged = gist(&answer) != recorded;
                if has_diverged {
                    reports.push(format!("line {number}\n  recorded: {recorded}\n  actual:   {}", json!(answer)));
                }
            }
            _ => {}
        }
    }
    ensure!(cases > 0, "the sample is empty");
    ensure!(reports.is_empty(), "{} of {cases} cases differ\n\n{}", reports.len(), reports.join("\n\n"));
    Ok(())
}
