//! Sends the same random writes to the real server and to Coracle, and compares their answers.

mod places;
mod report;
mod sequence;
mod subject;
mod values;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, thread};

use anyhow::{Context, Result, anyhow, ensure};
use coracle_harness::compare::sample::{self, Line};
use coracle_harness::compare::{Session, examples};
use coracle_harness::{Client, Endpoint, Served};

use self::report::{Difference, Tally};
use self::sequence::Sequence;
use self::subject::Subject;
use self::values::Vocabulary;
use crate::process::build_coracle;
use crate::reference::{self, ControlPlane, Programs};

/// What to compare.
#[derive(clap::Args)]
pub struct Options {
    /// Only these kinds, such as `Pod`
    kinds: Vec<String>,
    /// How many random writes to send, shared among the kinds
    #[arg(long, default_value_t = 2000)]
    cases: usize,
    /// The same seed and scenarios give the same writes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many kinds to compare at once
    #[arg(long, default_value_t = 4)]
    jobs: usize,
    /// Store the writes on which both agree as the sample that `cargo test` replays
    #[arg(long)]
    sample: bool,
    /// Write the rates into docs/fidelity.md
    #[arg(long, conflicts_with = "kinds")]
    document: bool,
    /// The `coracle` binary to compare, in place of a fresh build
    #[arg(long)]
    binary: Option<PathBuf>,
}

/// Set for the run inside the network namespace, to the binary to compare.
const ISOLATED: &str = "CORACLE_COMPARE_ISOLATED";

/// Runs itself again in a network namespace that has only loopback, since a random object may name any address.
pub fn run(options: &Options) -> Result<()> {
    let programs = Programs::install()?;
    if let Some(binary) = env::var_os(ISOLATED) {
        return compare(options, &programs, Path::new(&binary));
    }
    let binary = options.binary.as_ref().map_or_else(|| build_coracle("dev"), |path| Ok(path.canonicalize()?))?;
    let mut isolated = Command::new("unshare");
    isolated.args(["--net", "--map-root-user", "sh", "-c", r#"ip link set lo up && exec "$@""#, "sh"]);
    isolated.arg(env::current_exe()?).args(env::args_os().skip(1)).env(ISOLATED, binary);
    ensure!(isolated.status().context("cannot run unshare")?.success(), "the comparison could not be made");
    Ok(())
}

fn compare(options: &Options, programs: &Programs, binary: &Path) -> Result<()> {
    let examples = thread::spawn(examples);
    let real = ControlPlane::start(programs, reference::Options::default())?;
    let folder = tempfile::tempdir()?;
    let ours = Served::start(binary, folder.path(), &["--in-memory", "--controllers", "none"])?;

    let examples = examples.join().map_err(|_| anyhow!("reading the scenarios panicked"))??;
    let mut subjects = Subject::discover(&Client::new(&real.endpoint)?, &examples)?;
    let vocabulary = Vocabulary::learn(&subjects, &examples);
    subjects.retain(|subject| options.kinds.is_empty() || options.kinds.contains(&subject.kind));
    ensure!(!subjects.is_empty(), "the real server has none of the kinds {:?}", options.kinds);

    let shares: usize = subjects.iter().map(Subject::share).sum();
    let run = Run { real: &real.endpoint, ours: &ours.endpoint, vocabulary, seed: options.seed };
    let next = AtomicUsize::new(0);
    let work = || {
        let turns = std::iter::from_fn(|| subjects.get(next.fetch_add(1, Ordering::Relaxed)));
        turns.map(|subject| run.tally(subject, (options.cases * subject.share()).div_ceil(shares))).collect::<Vec<_>>()
    };
    let mut tallies = Vec::new();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.jobs).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().map(|done| tallies.extend(done)))
    })
    .map_err(|_| anyhow!("a worker panicked"))?;
    tallies.sort_by(|a, b| a.title.cmp(&b.title));

    report::publish(&tallies)?;
    if options.document {
        report::document(&tallies, options)?;
    }
    if options.sample {
        sample::save(tallies.iter().flat_map(|tally| &tally.agreed))?;
    }
    Ok(())
}

struct Run<'a> {
    real: &'a Endpoint,
    ours: &'a Endpoint,
    vocabulary: Vocabulary,
    seed: u64,
}

impl Run<'_> {
    /// A kind that cannot be compared to the end is reported, and does not stop the others.
    fn tally(&self, subject: &Subject, cases: usize) -> Tally {
        let mut tally = Tally { title: subject.title(), ..Tally::default() };
        tally.failure = self.fill(&mut tally, subject, cases).err();
        tally
    }

    fn fill(&self, tally: &mut Tally, subject: &Subject, cases: usize) -> Result<()> {
        let mut real = Session::open(self.real, &subject.collection).context("the real server")?;
        let mut ours = Session::open(self.ours, &subject.collection).context("Coracle")?;
        tally.agreed.push(Line::Resource(subject.collection.clone()));
        // Each kind has a stream of its own, so that naming it alone repeats its cases.
        let seed = tally.title.bytes().fold(self.seed, |seed, byte| seed.wrapping_mul(257).wrapping_add(byte.into()));
        let mut random = fastrand::Rng::with_seed(seed);
        while tally.cases < cases {
            let mut sequence = Sequence::new(subject, &self.vocabulary, random.fork());
            real.begin(&sequence.name)?;
            ours.begin(&sequence.name)?;
            tally.agreed.push(Line::Sequence { name: sequence.name.clone() });
            let mut writes = Vec::new();
            while let Some((write, is_random)) = sequence.next(real.object()) {
                let recorded = real.write(&write).context("the real server")?;
                let actual = ours.write(&write).context("Coracle")?;
                writes.push(write.clone());
                // The two objects may be unlike after a difference, so it ends its sequence.
                if let Some(details) = recorded.difference(&actual) {
                    tally.cases += 1;
                    tally.differences.push(Difference { details, writes, recorded, actual });
                    break;
                }
                tally.cases += usize::from(is_random);
                tally.accepted += usize::from(is_random && recorded.code < 300);
                tally.agreed.push(Line::Case(write, sample::gist(&recorded)));
            }
        }
        Ok(())
    }
}
