//! What `everytick test` needs in CI: a baseline, exclusions, a time limit, and reports by cause.

use crate::rig::{Folder, Ran, command_in, repository};
use crate::test::{FLAKY, test, text};

const UNABLE: &str = "it('needs a cluster', () => require('cluster').fork());";

fn verdicts(folder: &Folder, words: &[&str]) -> (i32, String) {
    let (code, tests) = test(folder, words);
    (code, Vec::from_iter(tests.iter().map(|test| text(&test["verdict"]))).join(" "))
}

#[test]
fn the_guide_leads_to_a_green_job_that_fails_on_a_new_flake() {
    let folder = Folder::copy_of(&repository().join("examples/flaky-project"));
    let guide = std::fs::read_to_string(repository().join("docs/ci.md")).unwrap();
    let mut steps = 0;
    for block in guide.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if let Some(name) = text.strip_prefix("// ").and_then(|text| text.lines().next()) {
            folder.write(name, text);
        }
        for (line, code) in
            text.lines().filter(|_| language == "sh").filter_map(|line| line.split_once("# exits with "))
        {
            let ran = folder.run_line(line);
            assert_eq!(ran.code.to_string(), code, "{line}: {ran:#?}");
            steps += 1;
        }
    }
    assert_eq!(steps, 5);
}

#[test]
fn a_baseline_accepts_what_it_lists_wherever_that_moves_and_names_what_is_mended() {
    let folder = Folder::with(&[("a.test.js", FLAKY), ("b.test.js", UNABLE)]);
    let with = ["test", "--baseline", "known.json"];
    folder.run(&with).ends_with(2, &["cannot read known.json", "--update-baseline"]);
    assert_eq!(folder.run(&[&with[..], &["--update-baseline"]].concat()).code, 0);
    folder.write("a.test.js", format!("\n\nit('is new', () => {{}});\n{FLAKY}"));
    let (code, tests) = test(&folder, &with[1..]);
    assert_eq!((code, &tests[1]["accepted"], &tests[2]["accepted"]), (0, &true.into(), &true.into()));

    // What a job has not looked at stays.
    assert_eq!(folder.run(&[&with[..], &["--update-baseline", "--name", "is new"]].concat()).code, 0);
    assert_eq!(folder.json("known.json")["tests"].as_array().unwrap().len(), 2);

    folder.write("a.test.js", "it('races', () => { throw new Error('always'); });");
    assert_eq!(folder.run(&with).code, 1);
    folder.write("a.test.js", "it('races', () => {});");
    folder.write("b.test.js", "it('is another', () => {});");
    folder.run(&with).ends_with(0, &["a.test.js: races (it passes)", "needs a cluster (its file has no such test)"]);
    folder.run(&[&with[..], &["--update-baseline"]].concat());
    assert_eq!(folder.json("known.json")["tests"], serde_json::json!([]));
}

#[test]
fn exclude_takes_files_and_names_and_a_test_can_have_its_own_bounds() {
    let folder =
        Folder::with(&[("a.test.js", &format!("{FLAKY} it('is calm', () => {{}});")), ("slow/b.test.js", "broken(")]);
    assert_eq!(verdicts(&folder, &["--exclude", "slow"]), (1, "flaky passed".into()));
    assert_eq!(verdicts(&folder, &["--exclude", "**/b.*", "--exclude", "^rac"]), (0, "passed".into()));
    folder.run(&["test", "--exclude", "("]).ends_with(2, &["--exclude ( is no test file and no regular expression"]);
    let settings =
        r#"{"exclude": ["slow"], "overrides": [{"files": ["a.*"], "name": "races", "lag": 1, "diskLatency": 1}]}"#;
    folder.write("package.json", format!(r#"{{"everytick": {settings}}}"#));
    let (code, tests) = test(&folder, &[]);
    assert_eq!((code, &tests[0]["bounds"]["lag"], tests[1].get("bounds")), (0, &1.into(), None));
}

#[test]
fn a_time_limit_reaches_every_test_before_it_goes_deep_and_names_what_it_has_not_reached() {
    let endless = "require('node:test')('is endless', () => Promise.all(Array.from({ length: 30 }, async () => {
      await require('fs').promises.readFile(__filename); await require('fs').promises.stat('.'); })));";
    let flaky = format!(
        "const {{ it: declare }} = require('node:test'), it = (name, body) => declare(name, (_, done) => body(done)); {FLAKY}"
    );
    let folder = Folder::with(&[("a.test.js", endless), ("b.test.js", &flaky)]);
    assert_eq!(verdicts(&folder, &["--time", "8s", "--jobs", "1"]), (1, "passed flaky".into()));
    assert!((8.0..10.0).contains(&folder.json("report.json")["seconds"].as_f64().unwrap()));

    folder.write("a.test.js", "require('node:test')('is stuck', () => /(a+)+b/.test('a'.repeat(60)));");
    let ran = folder.run(&["test", "--time", "1500ms", "--jobs", "1", "--no-cache"]);
    ran.ends_with(3, &["1 s: running a.test.js once"]);
    assert!(ran.stdout.contains("2 tests: 0 passed (0 Complete, 0 Partial), 2 not reached."), "{ran:#?}");
}

#[test]
fn one_cause_is_told_once_in_each_style() {
    let helper = "exports.load = async () => {\n  let isRead;\n  require('fs').stat('.', () => (isRead = true));\n  \
                  await new Promise((done) => setTimeout(done, 5));\n  if (!isRead) throw new Error('100% <b>\\n::stop');\n};";
    let tests = "for (const name of ['one', 'two', 'three']) it(name, () => require('./helper').load());
      for (let count = 0; count < 30; count++) it(`unable ${count}`, () => require('cluster').fork());";
    let folder = Folder::with(&[("a.test.js", tests), ("helper.js", helper)]);
    let quiet = folder.run(&["test", "--reporter", "quiet", "--html", "suite.html"]).stdout;
    let count = |part: &str| quiet.matches(part).count();
    assert_eq!(
        [count("FLAKY"), count("CANNOT RUN"), count("Cure: A sleep stands in for a wait"), count("✖")],
        [1, 1, 1, 0],
        "{quiet}"
    );
    assert!(quiet.contains("one, and 2 more tests") && quiet.contains(">    4 |   await new Promise"), "{quiet}");
    assert!(quiet.find("FLAKY") < quiet.find("CANNOT RUN") && quiet.contains("and 9 more, which --report"), "{quiet}");
    assert_eq!(folder.read("suite.html").matches("\"races\":{").count(), 3);

    let mut command = command_in(folder.path(), &["test", "--reporter", "github"]);
    command
        .env("GITHUB_STEP_SUMMARY", "../summary.md")
        .env("GITHUB_WORKSPACE", folder.path().canonicalize().unwrap().parent().unwrap());
    let github = Ran::of(&mut command).stdout;
    assert!(github.starts_with("::error file=project/helper.js,line=4,title=FLAKY (under load%2C"), "{github}");
    assert!(github.lines().count() == 3 && github.contains("100%25 <b>%0A::stop"), "{github}");
    assert!(folder.read("../summary.md").contains("100% &lt;b&gt;&#10;::stop"));
    assert!(folder.run(&["test", "--reporter", "junit"]).stdout.contains(r#" line="2""#));
}

#[test]
fn shards_get_equal_shares_of_the_costly_tests() {
    let tests = "for (let count = 0; count < 8; count++) require('node:test')(`${count % 2 ? 'cheap' : 'costly'} ${count}`, async () => {
      for (let step = 0; step < (count % 2 ? 1 : 20); step++) await require('timers/promises').setTimeout(1); });";
    let folder = Folder::with(&[("a.test.js", tests)]);
    for shard in ["0/2", "1/2"] {
        let tests = test(&folder, &["--shard", shard, "--runs", "5"]).1;
        assert_eq!(
            (tests.len(), tests.iter().filter(|test| text(&test["name"]).starts_with("costly")).count()),
            (4, 2)
        );
    }
}

#[test]
fn a_late_test_races_with_the_loading_of_its_own_file_and_with_no_single_job_of_another() {
    let load = |name: &str| format!("require('fs').stat('.', () => (globalThis.{name} = true));");
    let fillers = "for (let count = 0; count < 12; count++) it(`filler ${count}`, () => {});";
    let project = |first: &str, last: &str| {
        let folder = Folder::with(&[("test/a.js", &format!("{first} {fillers}")), ("test/b.js", last)]);
        let tests = test(&folder, &["--name", "late"]).1;
        (text(&tests[0]["verdict"]).to_owned(), tests[0]["runs"].as_u64().unwrap())
    };
    let checks = "it('is late', () => require('assert').ok(globalThis.isLoaded));";
    assert_eq!(project(&load("isLoaded"), checks), ("passed".into(), 1));
    assert_eq!(project("", &format!("{} {checks}", load("isLoaded"))).0, "flaky");
    let racing = format!("require('fs').access('.', () => (globalThis.isLoaded = false)); {}", load("isLoaded"));
    assert_eq!(project(&racing, checks).0, "flaky");
}

#[test]
fn a_connection_on_loopback_is_made_or_refused_at_once_unless_the_network_has_a_latency() {
    let code = "const assert = require('assert'), net = require('net'), { test } = require('node:test');
    const afterPoll = (check) => setImmediate(() => setImmediate(check));
    test('is made', (_, done) => {
      let isAccepted = false;
      const server = net.createServer((socket) => (isAccepted = socket.destroy())).listen(0, '127.0.0.1', () => {
        const client = net.connect(server.address().port, '127.0.0.1');
        afterPoll(() => (assert.ok(isAccepted && !client.connecting), client.destroy(), server.close(done)));
      });
    });
    test('is refused', (_, done) => {
      const server = net.createServer().listen(0, '127.0.0.1', () => {
        const { port } = server.address();
        server.close(() => {
          const client = net.connect(port, '127.0.0.1').on('error', () => {});
          afterPoll(() => (assert.ok(client.destroyed), done()));
        });
      });
    });";
    let folder = Folder::with(&[("a.test.js", code)]);
    assert_eq!(verdicts(&folder, &["--require-complete"]), (0, "passed passed".into()));
    assert_eq!(verdicts(&folder, &["--network-latency", "5ms"]), (1, "flaky flaky".into()));
}

#[test]
fn a_loop_that_reads_the_clock_is_no_busy_wait() {
    let test = "it('stamps', () => {
      const start = Date.now();
      for (let count = 0; count < 10000; count++) Date.now();
      require('assert').ok(Date.now() - start < 20);
    });";
    assert_eq!(verdicts(&Folder::with(&[("a.test.js", test)]), &[]), (0, "passed".into()));
}
