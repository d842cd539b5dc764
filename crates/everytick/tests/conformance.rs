//! Runs every case in `conformance/`, and compares it with what the real runtime printed.

#![allow(clippy::disallowed_methods, reason = "tests read their cases from the real disk")]

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use everytick::subject::{Code, Request, Subject};
use everytick_loop::Setup;
use everytick_web::{Ending, Heaps, Run};
use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;

#[derive(Deserialize)]
struct Expected {
    reference: String,
    observed: Vec<Observed>,
}

#[derive(Deserialize)]
struct Observed {
    stdout: Vec<String>,
    exit: i32,
    seen: std::collections::BTreeMap<String, u32>,
}

fn cases_in(folder: &Path, cases: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() && !path.ends_with("res") {
            cases_in(&path, cases);
        } else if path.extension().is_some_and(|end| end != "json") {
            cases.push(path);
        }
    }
}

fn prepare(case: &Path) -> Result<Subject, String> {
    let request = Request::new(Code::File(case.into()), case.parent().unwrap().into());
    let scenario = Some(case.with_extension("scenario.json")).filter(|file| file.exists());
    Subject::prepare(Request { scenario, ..request })
}

fn summary(run: &Run) -> (String, String, Ending) {
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    (text(&run.stdout), text(&run.stderr), run.ending.clone())
}

fn check(case: &Path) -> Result<(), Failed> {
    let expected: Expected = serde_json::from_slice(&fs::read(case.with_extension("expected.json"))?)?;
    let subject = prepare(case)?;
    let (stdout, stderr, ending) = summary(&subject.run(&Rc::new(Heaps::always_new()), Setup::default(), None));
    let lines: Vec<&str> = stdout.split_terminator('\n').collect();
    // A browser has no exit code.
    let is_page = case.extension().is_some_and(|end| end == "html");
    let ends_as = |exit| if is_page { matches!(ending, Ending::Exited(_)) } else { ending == Ending::Exited(exit) };
    let mut recorded = expected.observed.iter().filter(|each| each.seen.contains_key(&expected.reference));
    if !recorded.any(|each| each.stdout == lines && ends_as(each.exit)) {
        return Err(format!("printed {lines:#?} and ended as {ending:?}\n{stderr}").into());
    }
    Ok(())
}

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../conformance").canonicalize().unwrap();
    let known = fs::read_to_string(root.join("known-failures.txt")).unwrap();
    let known: Vec<&str> = known.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let mut cases = Vec::new();
    ["browser", "node"].iter().for_each(|host| cases_in(&root.join(host), &mut cases));
    cases.sort();
    let trial = |case: PathBuf| {
        let name = case.strip_prefix(&root).unwrap().display().to_string();
        let must_fail = known.contains(&name.as_str());
        Trial::test(name, move || match (check(&case), must_fail) {
            (Ok(()), true) => Err("it passes now: take it out of known-failures.txt".into()),
            (Err(_), true) => Ok(()),
            (result, false) => result,
        })
    };
    libtest_mimic::run(&Arguments::from_args(), cases.into_iter().map(trial).collect()).exit();
}
