//! What the loaders do that no recording of Node can show: refusing what we lack, and running code that has no file.

use std::rc::Rc;
use std::sync::Arc;

use everytick_loop::Setup;
use everytick_runtime::{Config, Ending, Entry, Heaps, Run, RunResult};

/// Files that the source writes stay in memory.
fn run(source: &str) -> RunResult {
    run_with_flags(&[], source)
}

fn run_with_flags(flags: &[&str], source: &str) -> RunResult {
    let cwd = std::env::temp_dir();
    let config = Config {
        entry: Entry::Source { name: "[eval]".into(), text: source.into() },
        environment: vec![("NODE_PATH".into(), format!(":{}/everytick-shared", cwd.display()))],
        node_flags: flags.iter().map(|&flag| flag.to_owned()).collect(),
        ..Config::new(cwd)
    };
    Run::perform(&Arc::new(config), &Rc::new(Heaps::always_new()), Setup::default(), None, everytick_node::run)
}

#[track_caller]
fn assert_prints(source: &str, expected: &str) {
    let run = run(source);
    assert_eq!(String::from_utf8_lossy(&run.stdout), expected, "{}", String::from_utf8_lossy(&run.stderr));
    assert_eq!(run.diagnostics.unsupported, [""; 0]);
}

#[track_caller]
fn assert_refuses(source: &str, what: &str) {
    let run = run(source);
    assert_eq!(run.ending, Ending::Exited(1));
    assert!(run.diagnostics.unsupported.iter().any(|remark| remark.contains(what)), "{:?}", run.diagnostics);
}

#[test]
fn every_builtin_can_be_required_and_imported() {
    let source = "import { builtinModules } from 'node:module';
        const different = [];
        for (const id of builtinModules) if ((await import(id)).default !== process.getBuiltinModule(id)) different.push(id);
        console.log(builtinModules.length, different);";
    assert_prints(source, "67 []\n");
}

#[test]
fn what_is_absent_can_be_held_but_not_used() {
    assert_prints("class Mine extends require('repl').REPLServer {} console.log(Mine.name)", "Mine\n");
    assert_refuses("require('child_process').spawn('ls')", "Starting the program ls");
    assert_refuses("import { WASI } from 'wasi'; new WASI()", "WASI of node:wasi");
    assert_refuses("import { console } from 'inspector'; console.log", "console of node:inspector");
    assert_refuses("import { findPackageJSON } from 'module'; findPackageJSON('a')", "findPackageJSON of node:module");
}

#[test]
fn addons_are_refused_by_name() {
    assert_refuses("fs.writeFileSync('addon.node', ''); require('./addon.node')", "native addon");
}

#[test]
fn code_with_no_file_is_a_global_script_unless_it_has_module_syntax() {
    assert_prints("var a = 1; const module = 2; console.log(globalThis.a, module, __filename)", "1 2 [eval]\n");
    assert_prints("console.log(await typeof require, import.meta.main)", "undefined false\n");
}

#[test]
fn require_searches_node_path() {
    let source = "fs.mkdirSync('everytick-shared');
        fs.writeFileSync('everytick-shared/far.js', 'module.exports = 7');
        console.log(require('far'));";
    assert_prints(source, "7\n");
}

#[test]
fn a_file_of_variables_is_read_before_node_options() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/flags.env");
    let source = "console.log(process.env.GREETING, process.title, process.env.NODE_PATH[0], process.execArgv.length)";
    let run = run_with_flags(&["--env-file", path, "--env-file-if-exists=/no/such/file"], source);
    assert_eq!(String::from_utf8_lossy(&run.stdout), "good day from-file : 3\n");
    let run = run_with_flags(&["--env-file=/no/such/file"], source);
    assert!(matches!(run.ending, Ending::Failed(problem) if problem.contains("/no/such/file")));
}
