//! Holds every case in `conformance/`, every example and every lesson against what the real runtime printed.

#![allow(clippy::disallowed_methods, reason = "tests read their cases from the real disk")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use everytick_explore::report::Report;
use everytick_explore::{Exploration, Options, Regex};
use everytick_loop::Setup;
use everytick_loop::node::NodeVersion;
use everytick_runtime::{Ending, Heaps, RunResult};
use everytick_subject::exploring::runner;
use everytick_subject::{Code, Request, Subject};
use expect_test::expect_file;
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;

/// Enough to try the likeliest deviations. `conformance/tools/check.py` searches further.
const RUNS_FOR_FIXED_CASE: u64 = 16;
const RUNS_FOR_RACE: u64 = 400;

#[derive(Deserialize)]
struct Expected {
    reference: String,
    observed: Vec<Observed>,
}

#[derive(Deserialize)]
struct Observed {
    stdout: Vec<String>,
    exit: i32,
    seen: BTreeMap<String, u32>,
}

fn cases_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file() && path.extension().is_some_and(|end| end != "json" && end != "md"))
}

fn request_for(case: &Path) -> Request {
    let request = Request::new(Code::File(case.into()), case.parent().unwrap().into());
    let scenario = Some(case.with_extension("scenario.json")).filter(|file| file.exists());
    Request { scenario, ..request }
}

fn summary(run: RunResult) -> (String, String, Ending) {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    (text(&run.stdout), text(&run.stderr), run.ending)
}

fn explore(subject: &Subject, runs: u64) -> Exploration {
    explore_on(Heaps::restored, subject, runs)
}

fn explore_on(heaps: fn() -> Heaps, subject: &Subject, runs: u64) -> Exploration {
    let options = Options { runs, fail_on: Regex::new("^BUG").ok(), ..Options::for_program() };
    everytick_explore::explore(&options, &|| runner(subject, heaps()), &AtomicBool::new(false), &mut |_| {})
}

fn check(case: &Path) -> Result<(), Failed> {
    let subject = Subject::prepare(request_for(case))?;
    let first = summary(subject.run(&Rc::new(Heaps::always_new()), Setup::default(), None));
    check_against_recording(case, "expected.json", &first)?;
    // The second run is on a snapshot of a bare heap, and the third on one that has the built-in files loaded.
    let heaps = Rc::new(Heaps::restored());
    for is_watched in [false, false, true] {
        let setup = Setup { log: is_watched, trace: is_watched, statements: 20, ..Setup::default() };
        let again = summary(subject.run(&heaps, setup, None));
        if again != first {
            return Err(format!("a restored heap gave {again:#?}, and a new one {first:#?}").into());
        }
    }
    check_other_orders(case, &subject)
}

/// A case has a recording of its own for an earlier Node only if that printed something else.
fn check_as_earlier(case: &Path, node: NodeVersion) -> Result<(), Failed> {
    let mut request = request_for(case);
    request.local.node = node;
    let run = Subject::prepare(request)?.run(&Rc::new(Heaps::always_new()), Setup::default(), None);
    let own = format!("expected-{}.json", node.major());
    check_against_recording(
        case,
        if case.with_extension(&own).exists() { &own } else { "expected.json" },
        &summary(run),
    )
}

fn check_against_recording(
    case: &Path,
    extension: &str,
    (stdout, stderr, ending): &(String, String, Ending),
) -> Result<(), Failed> {
    let expected: Expected = serde_json::from_slice(&fs::read(case.with_extension(extension))?)?;
    let lines: Vec<&str> = stdout.split_terminator('\n').collect();
    // A browser has no exit code.
    let is_page = case.extension().is_some_and(|end| end == "html");
    let ends_as = |exit| if is_page { matches!(ending, Ending::Exited(_)) } else { *ending == Ending::Exited(exit) };
    let mut recorded = expected.observed.iter().filter(|each| each.seen.contains_key(&expected.reference));
    if !recorded.any(|each| each.stdout == lines && ends_as(each.exit)) {
        return Err(format!("printed {lines:#?} and ended as {ending:?}\n{stderr}").into());
    }
    Ok(())
}

fn check_other_orders(case: &Path, subject: &Subject) -> Result<(), Failed> {
    let is_race = case.parent().is_some_and(|folder| folder.ends_with("races"));
    let is_mended = case.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("-fixed"));
    if !is_race && !String::from_utf8_lossy(&fs::read(case)?).contains(" order: fixed") {
        return Ok(());
    }
    let found = explore(subject, if is_race { RUNS_FOR_RACE } else { RUNS_FOR_FIXED_CASE });
    if is_race {
        // Users keep tokens, so a change to the search must be deliberate. `UPDATE_EXPECT=1` writes these files anew.
        let report = serde_json::to_string_pretty(&Report::new(&found, &subject.runtime()))? + "\n";
        expect_file![case.with_extension("report.json")].assert_eq(&report);
    }
    if is_race && !is_mended {
        check_snapshots(case)?;
        return found.has_failure().then_some(()).ok_or("the race was not found".into());
    }
    let mut outcomes = found.outcomes.iter().map(|finding| &finding.outcome);
    match outcomes.find(|each| (&each.stdout, each.exit) != (&found.default.stdout, found.default.exit)) {
        Some(other) => Err(format!("an order was invented: {other:#?}").into()),
        None => Ok(()),
    }
}

/// Runs that go on from a snapshot must be those that a new heap gives.
fn check_snapshots(case: &Path) -> Result<(), Failed> {
    let request = request_for(case);
    let (statistics, subject) = (request.config.snapshots.clone(), &Subject::prepare(request)?);
    let [resumed, fresh] = [Heaps::eagerly_restored, Heaps::always_new].map(|heaps| {
        let found = explore_on(heaps, subject, RUNS_FOR_FIXED_CASE);
        serde_json::to_string(&Report::new(&found, "")).unwrap()
    });
    let code = fs::read_to_string(case)?;
    if statistics.restores() == 0 && !code.contains("Worker") && !code.contains("child_process") {
        return Err(format!("no run went on from a snapshot: {:?}", statistics.worst_obstacle()).into());
    }
    if resumed == fresh { Ok(()) } else { Err(format!("snapshots gave {resumed}, and new heaps {fresh}").into()) }
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap();
    let known = fs::read_to_string(root.join("conformance/known-failures.txt")).unwrap();
    let known: Vec<&str> = known.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let areas = ["browser", "node"].iter().flat_map(|host| fs::read_dir(root.join("conformance").join(host)).unwrap());
    let folders = areas
        .map(|area| area.unwrap().path())
        .chain(["examples", "crates/playground/lessons"].map(|folder| root.join(folder)));
    let mut cases: Vec<PathBuf> = folders.flat_map(|folder| cases_in(&folder)).collect();
    cases.sort();
    let of_node = cases.iter().filter(|case| case.starts_with(root.join("conformance/node")));
    let earlier = of_node.flat_map(|case| [NodeVersion::V22, NodeVersion::V24].map(|node| (case.clone(), Some(node))));
    let trial = |(case, node): (PathBuf, Option<NodeVersion>)| {
        let flag = node.map(|node| format!(" --node {}", node.major())).unwrap_or_default();
        let name = format!("{}{flag}", case.strip_prefix(&root).unwrap().display());
        let must_fail = known.contains(&name.as_str());
        Trial::test(name, move || {
            match (node.map_or_else(|| check(&case), |node| check_as_earlier(&case, node)), must_fail) {
                (Ok(()), true) => Err("it passes now: take it out of known-failures.txt".into()),
                (Err(_), true) => Ok(()),
                (result, false) => result,
            }
        })
    };
    libtest_mimic::run(
        &Arguments::from_args(),
        cases.iter().map(|case| (case.clone(), None)).chain(earlier).map(trial).collect(),
    )
    .exit();
}
