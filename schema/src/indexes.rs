//! Sets of a Job's completion indexes, written as `1,3-5`.

use std::{collections::BTreeMap, fmt, ops::Range};

use crate::go::quote;

/// A set of indexes.
///
/// ```
/// let mut indexes = coracle_schema::indexes::Indexes::parse("0,2-3,7", 10)?;
/// indexes.insert(1);
/// assert_eq!(indexes.to_string(), "0-3,7");
/// indexes.remove(2);
/// assert_eq!(indexes.gaps(1..9).to_string(), "2,4-6,8");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indexes {
    /// The last index of each run, by its first.
    runs: BTreeMap<i64, i64>,
}

impl Indexes {
    /// Reads indexes that must rise and stay below a bound, or gives the real server's complaint.
    pub fn parse(text: &str, bound: i64) -> Result<Self, String> {
        let index = |text: &str| match text.parse::<i64>() {
            Ok(index) if index < bound => Ok(index),
            Ok(_) => Err(format!("too large index: {}", quote(text))),
            Err(_) => Err(format!("cannot convert string to integer for index: {}", quote(text))),
        };
        let after = |previous: i64, current: i64| match previous < current {
            true => Ok(current),
            false => Err(format!("non-increasing order, previous: {previous}, current: {current}")),
        };
        let (mut indexes, mut previous) = (Self::default(), -1);
        for run in text.split(',').filter(|_| !text.is_empty()) {
            let (first, last) = match run.split('-').collect::<Vec<_>>()[..] {
                [only] => index(only).map(|only| (only, only))?,
                [first, last] => index(first).and_then(|first| Ok((first, after(first, index(last)?)?)))?,
                _ => {
                    return Err(format!(
                        "the fragment {} violates the requirement that an index interval can have at most two parts \
                         separated by '-'",
                        quote(run)
                    ));
                }
            };
            indexes.add(after(previous, first)?, last);
            previous = last;
        }
        Ok(indexes)
    }

    /// All indexes below a bound.
    pub fn below(bound: i64) -> Self {
        Self { runs: (bound > 0).then_some((0, bound - 1)).into_iter().collect() }
    }

    /// How many there are.
    pub fn count(&self) -> i64 {
        self.runs.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// The lowest one.
    pub fn first(&self) -> Option<i64> {
        self.runs.keys().next().copied()
    }

    /// Whether an index is in the set.
    pub fn contains(&self, index: i64) -> bool {
        self.runs.range(..=index).next_back().is_some_and(|(_, last)| index <= *last)
    }

    /// Adds an index.
    pub fn insert(&mut self, index: i64) {
        if !self.contains(index) {
            self.add(index, index);
        }
    }

    /// Takes an index out.
    pub fn remove(&mut self, index: i64) {
        let Some((&first, &last)) = self.runs.range(..=index).next_back().filter(|(_, last)| index <= **last) else {
            return;
        };
        self.runs.remove(&first);
        self.runs.extend([(first, index - 1), (index + 1, last)].into_iter().filter(|(first, last)| first <= last));
    }

    /// The indexes that are in another set too.
    pub fn shared_with(&self, other: &Self) -> Self {
        let overlaps = self.runs.iter().flat_map(|(&first, &last)| {
            let reaching = other.runs.range(..=last).rev().take_while(move |(_, end)| **end >= first);
            reaching.map(move |(&start, &end)| (start.max(first), end.min(last)))
        });
        Self { runs: overlaps.collect() }
    }

    /// The indexes of a range that are not in the set.
    pub fn gaps(&self, range: Range<i64>) -> Self {
        let starts = [0].into_iter().chain(self.runs.values().map(|last| last + 1));
        let ends = self.runs.keys().copied().chain([range.end]);
        let gaps = starts.zip(ends).map(|(start, end)| (start.max(range.start), end.min(range.end) - 1));
        Self { runs: gaps.filter(|(first, last)| first <= last).collect() }
    }

    /// Each index, from the lowest.
    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.runs.iter().flat_map(|(first, last)| *first..=*last)
    }

    /// Adds a run that overlaps no other.
    fn add(&mut self, first: i64, last: i64) {
        let last = self.runs.remove(&(last + 1)).unwrap_or(last);
        let before = self.runs.range(..first).next_back().filter(|(_, end)| **end + 1 == first);
        self.runs.insert(before.map_or(first, |(start, _)| *start), last);
    }
}

impl fmt::Display for Indexes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (first, last)) in self.runs.iter().enumerate() {
            write!(f, "{}{first}", if position == 0 { "" } else { "," })?;
            match last - first {
                0 => {}
                1 => write!(f, ",{last}")?,
                _ => write!(f, "-{last}")?,
            }
        }
        Ok(())
    }
}
