//! `everytick test`: finds tests, explores each one by itself, and reports which are flaky.

mod discover;
mod judge;
mod listing;
pub mod report;
pub mod reporters;
mod saved;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

pub use discover::find_files;
use everytick_explore::shard::Shard;
use everytick_explore::{Options, Regex};
use everytick_loop::Id;
use everytick_subject::Request;
use report::{Report, TestResult};
pub use saved::Saved;

pub struct Job {
    /// How each file is run. Its code is left aside.
    pub request: Request,
    pub files: Vec<PathBuf>,
    /// Of the search of each test. The shard is one of the tests, not of their searches.
    pub options: Options,
    /// A test runs if its name, with or without its suites, matches any of these. If there are none, all do.
    pub names: Vec<Regex>,
    pub saved: Saved,
}

pub enum Progress<'a> {
    /// This many tests are to be explored.
    Listed(usize),
    /// Some test has its verdict.
    Judged,
    /// Results come in the order of the tests.
    Result(&'a TestResult),
}

pub fn run(job: &Job, on_progress: &mut dyn FnMut(Progress<'_>)) -> Result<Report, String> {
    let stopwatch = everytick_world::Stopwatch::start();
    let mut files = Vec::new();
    in_parallel(&job.files, job.options.jobs, |file| listing::list(job, file), |listed| files.extend(listed));
    let files = files.into_iter().collect::<Result<Vec<_>, _>>()?;
    let all: Vec<_> = files.iter().flat_map(|file| file.tests.iter().map(move |test| (file, test))).collect();
    let chosen: Vec<_> = all.iter().filter(|(_, test)| test.matches(&job.names)).enumerate().collect();
    if chosen.is_empty() {
        return Err(format!("none of the {} tests has a name that matches --name. Check the pattern.", all.len()));
    }
    let shard = job.options.shard.unwrap_or(Shard::WHOLE);
    let own: Vec<_> = chosen.into_iter().filter(|(number, _)| shard.has(*number)).collect();
    on_progress(Progress::Listed(own.len()));

    let threads = (job.options.jobs / own.len().max(1)).max(1);
    let mut tests = Vec::new();
    let judge = |&(number, &(file, test)): &_| judge::judge(job, file, test, number, threads);
    in_parallel(&own, job.options.jobs, judge, |ready| {
        on_progress(Progress::Judged);
        ready.iter().for_each(|result| on_progress(Progress::Result(result)));
        tests.extend(ready);
    });
    let inputs = files.iter().fold(Id(0), |hash, file| hash.with(file.fingerprint.into()));
    Ok(Report::new(job, tests, inputs.0 as u32, stopwatch.elapsed().as_secs_f64()))
}

/// After each item, `take` gets the results that are now known with all before them.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(Vec<R>),
) {
    let (next, (outbox, inbox)) = (AtomicUsize::new(0), channel());
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < items.len());
    std::thread::scope(|scope| {
        for outbox in vec![outbox; threads.min(items.len())] {
            let work = &work;
            scope.spawn(move || {
                std::iter::from_fn(claim).try_for_each(|index| outbox.send((index, work(&items[index]))).ok())
            });
        }
        let (mut early, mut taken) = (std::collections::BTreeMap::new(), 0);
        for (index, result) in inbox {
            early.insert(index, result);
            take(std::iter::from_fn(|| early.remove(&taken).inspect(|_| taken += 1)).collect());
        }
    });
}
