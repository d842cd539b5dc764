//! Projects on the disk, and the commands that are found in each.

#![expect(clippy::disallowed_methods, reason = "the projects are real folders")]

use std::path::Path;

use everytick_project::{Runner, TestCommand, TestCommands, test_commands};
use serde_json::{Value, json};
use tempfile::TempDir;

fn project(package: &Value, files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let package = package.to_string();
    for (name, text) in [("package.json", package.as_str())].iter().chain(files) {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    folder
}

/// As `folder: A=b --node-flag runner argument`, without the variables that every script has.
fn show(command: &TestCommand, root: &Path) -> String {
    let folder = command.folder.strip_prefix(root.canonicalize().unwrap()).unwrap().display().to_string();
    let is_usual = |name: &str| name.starts_with("npm_") || ["PATH", "PWD", "INIT_CWD"].contains(&name);
    let mut words = Vec::from_iter((!folder.is_empty()).then(|| format!("{folder}:")));
    let variables = command.environment.iter().filter(|(name, _)| !is_usual(name));
    words.extend(variables.map(|(name, value)| format!("{name}={value}")));
    words.extend(command.node_flags.clone());
    words.push(command.runner.name().to_owned());
    words.extend(command.launcher.iter().map(|file| format!("<{}>", file.file_name().unwrap().display())));
    words.extend(command.arguments.iter().map(|word| word.replace(' ', "_")));
    words.join(" ")
}

fn found(root: &TempDir, cwd: &str, wanted: Option<Runner>) -> String {
    match test_commands(&root.path().join(cwd), wanted) {
        Ok(TestCommands { commands, .. }) => {
            commands.iter().map(|command| show(command, root.path())).collect::<Vec<_>>().join(" + ")
        }
        Err(message) => message,
    }
}

/// Each line of `table` is a `test` script, `=>`, and its commands.
fn check(mut package: Value, files: &[(&str, &str)], table: &str) {
    for (script, expected) in table.trim().lines().map(|line| line.split_once("=>").unwrap()) {
        package["scripts"]["test"] = script.trim().into();
        assert_eq!(found(&project(&package, files), "", None), expected.trim(), "{script}");
    }
}

const TESTS: &[(&str, &str)] =
    &[("test/a.js", "require('tape')"), ("test/b.js", "import 'tape'"), ("test/in/c.js", "")];

#[test]
fn the_shell_is_followed() {
    let table = r#"
        xo && mocha -R spec && tsd                       => mocha -R spec
        tsc; jest & wait                                 => jest
        jest || jest --onlyFailures                      => jest
        test -n "$NOTHING" || mocha                      => mocha
        tape test/*.js | tap-spec                        => tape test/a.js test/b.js
        tape 'test/*.js' > out.txt 2>&1 # all            => tape test/*.js
        mocha test/**/*.js none/*.js                     => mocha test/in/c.js none/*.js
        mocha -g "a b" c\ d                              => mocha -g a_b c_d
        (cd test && mocha) && jest                       => test: mocha + jest
        cd test; cd in && ava                            => test/in: ava
        A=1 B="$A 2" mocha && jest                       => A=1 B=1 2 mocha + jest
        export A=1; B=2; mocha $B ${NOTHING:-3}          => A=1 mocha 2 3
        mocha $npm_package_config_files                  => mocha spec
        node --test $(find test \( -name c.js \))        => node test/in/c.js
        mocha `ls test/in`                               => mocha c.js
        find test -name c.js | xargs -n 9 mocha          => mocha test/in/c.js
        $(npm bin)/jest                                  => jest
        for t in test/*.js; do node $t; done             => tape <a.js> + tape <b.js>
        if [ -d test ]; then mocha; fi                   => mocha
        sh -c 'A=1 mocha'                                => A=1 mocha
        mocha && mocha && jest                           => mocha + jest
        echo "Error: no test specified" && exit 1        =>"#;
    check(json!({ "config": { "files": "spec" } }), TESTS, table);
}

#[test]
fn other_scripts_are_followed() {
    let scripts = json!({
        "lint": "eslint .", "unit": "mocha", "test:a": "jest", "test:b": "ava", "test:b:c": "uvu", "again": "npm test",
        "wired": "wireit",
    });
    let wireit = json!({ "wired": { "command": "tap", "dependencies": ["unit"], "env": { "A": "1" } } });
    let table = r#"
        npm run -s lint && npm run unit -- -g "a b"      => mocha -g a_b
        pnpm unit --bail && yarn test:a -- -i            => mocha --bail + jest -i
        yarn run unit && yarn vitest run                 => mocha + vitest run
        bun run unit                                     => mocha
        node --run unit -- --bail                        => mocha --bail
        run-s lint test:*                                => jest + ava
        npm-run-all -p test:** "unit -- {1}" -- x        => jest + ava + uvu + mocha x
        pnpm run "/^test:.$/"                            => jest + ava
        concurrently -n a,b "npm:test:*(!b)" "tape x"    => jest + tape x
        npm run again && npm run missing --if-present    =>
        npm run wired                                    => mocha + A=1 tap"#;
    check(json!({ "scripts": scripts, "wireit": wireit }), &[], table);
}

#[test]
fn wrappers_are_looked_through() {
    let table = r#"
        cross-env A=1 B=\"2\" jest                       => A=1 B=2 jest
        env -u C A=1 npx --yes -p mocha mocha@10 x       => A=1 mocha x
        dotenv -e test.env -- pnpm exec vitest           => A=1 B=two words vitest
        nyc --lines 90 -i esm --exclude tap mocha        => --require=esm mocha
        c8 -r text ./node_modules/.bin/ava               => ava
        nyc --nycrc-path nyc.yml tape x                  => --require=hook tape x
        istanbul cover _mocha --report lcov -- -R dot    => mocha -R dot
        istanbul cover _mocha --report none -u x test/a.js => mocha test/a.js
        bnt --coverage 100 'test/a*'                     => node test/a.js
        ts-mocha -p t.json x.ts => TS_NODE_PROJECT=t.json TS_NODE_TRANSPILE_ONLY=true mocha --require ts-node/register x.ts
        glob -c "node --test" "test/**/c.js"             => node test/in/c.js
        vitest bench && jest --clearCache                =>"#;
    let files = [TESTS, &[("test.env", "\u{feff}A=1\r\nB=two words\r\n"), ("nyc.yml", "require: [hook]")]].concat();
    check(json!({}), &files, table);
}

#[test]
fn command_lines_of_node_are_read() {
    let table = r#"
        node --test --test-timeout 5 --import tsx 'x/*'  => --import=tsx node --test-timeout=5 x/*
        tsx --test --experimental-test-coverage          => --import=tsx node
        node -r esm node_modules/jest/bin/jest.js -i     => --require=esm jest -i
        borp -t 5 -i '**/b.js' 'test/*.js'               => node --test-timeout=5 test/a.js test/index.js
        node build.js && node test/a                     => tape <a.js>
        node test && ./test/b.js                         => tape <index.js> + tape <b.js>
        node run.js --bail                               => mocha <run.js> --bail
        node test/in/c.js                                => node test/in/c.js
        node test/in/c.js && mocha                       => mocha
        node -e "require('.')"                           =>"#;
    let files = [TESTS, &[("run.js", "new (require('mocha'))()"), ("test/index.js", "require('./a')")]].concat();
    check(json!({}), &files, table);
}

#[test]
fn workspaces_have_their_own_commands() {
    let files = [
        ("packages/a/package.json", r#"{ "name": "@x/a", "scripts": { "test": "jest" } }"#),
        (
            "packages/b/package.json",
            r#"{ "name": "b", "scripts": { "test": "ava" }, "dependencies": { "@x/a": "1" } }"#,
        ),
        ("packages/c/package.json", r#"{ "name": "c" }"#),
        ("packages/old/package.json", r#"{ "name": "old", "scripts": { "test": "tap" } }"#),
    ];
    let both =
        ["npm test --workspaces --if-present", "pnpm -r test", "pnpm --filter b... run test", "turbo run lint test"];
    let more = ["yarn workspaces foreach -Ap run test", "lerna run test", "nx run-many -t test", "make"];
    let table = [both, more].concat().into_iter().map(|line| format!("{line} => packages/a: jest + packages/b: ava\n"));
    let table = table.collect::<String>()
        + "npm test -w packages/b -- -s            => packages/b: ava -s
           pnpm -F '@x/*' test                     => packages/a: jest
           pnpm -r --filter '!b' exec mocha        => packages/a: mocha + packages/c: mocha
           yarn workspace b test                   => packages/b: ava
           npm --prefix packages/old test          => packages/old: tap";
    check(json!({ "workspaces": ["packages/*", "!packages/old"] }), &files, &table);
    let pnpm = [&files[..], &[("pnpm-workspace.yaml", "packages:\r\n  - 'packages/**'\r\n  - '!**/old'\r\n")]].concat();
    check(json!({}), &pnpm, &table);

    let root = project(&json!({ "workspaces": ["packages/*"], "scripts": { "test": "vitest" } }), &files);
    assert_eq!([found(&root, "packages/a", None), found(&root, "packages/c", None)], ["packages/a: jest", "vitest"]);
}

#[test]
fn configs_and_dependencies_tell_where_no_script_does() {
    let two = json!({ "devDependencies": { "mocha": "1", "tape": "1" }, "scripts": { "test": "make test" } });
    assert_eq!(found(&project(&json!({ "devDependencies": { "ava": "1" } }), &[]), "", None), "ava");
    assert_eq!(found(&project(&two, &[(".mocharc.yml", "")]), "", None), "mocha");
    assert_eq!(found(&project(&two, &[("Makefile", "test:\n\t@mocha")]), "", None), "mocha");
    assert_eq!(found(&project(&two, TESTS), "test", None), "tape");
    assert!(found(&project(&two, &[]), "", None).ends_with("Choose with --runner mocha or --runner tape."));
    assert_eq!(found(&project(&two, &[]), "", Some(Runner::Tape)), "tape");
}

#[test]
fn a_wanted_runner_keeps_its_arguments() {
    let root = project(&json!({ "scripts": { "test": "mocha -b && jest -i" } }), &[]);
    assert_eq!([Runner::Jest, Runner::Node].map(|runner| found(&root, "", Some(runner))), ["jest -i", "node"]);
}

#[test]
fn what_is_passed_over_is_listed_and_not_run() {
    let scripts = json!({ "pretest": "tsc", "test": "xo && mocha $(touch made) && karma start" });
    let root = project(&json!({ "scripts": scripts }), &[]);
    assert_eq!(test_commands(root.path(), None).unwrap().passed_over, ["tsc", "xo", "$(touch made)", "karma start"]);
    assert!(!root.path().join("made").exists());
}

#[test]
fn the_package_managers_variables_are_set() {
    let package =
        format!("\u{feff}{:#}", json!({ "name": "x", "scripts": { "test": "npm run unit", "unit": "jest" } }));
    let shim = "if [ -z \"$NODE_PATH\" ]; then\n  export NODE_PATH=\"/store\"\n";
    let root =
        project(&json!({}), &[("package.json", &package.replace('\n', "\r\n")), ("node_modules/.bin/jest", shim)]);
    let environment = test_commands(root.path(), None).unwrap().commands.remove(0).environment;
    let get = |name: &str| environment.iter().find(|each| each.0 == name).unwrap().1.split(':').next().unwrap();
    assert_eq!(["npm_lifecycle_event", "npm_package_name", "NODE_PATH"].map(get), ["unit", "x", "/store"]);
    assert_eq!(Path::new(get("PATH")), root.path().canonicalize().unwrap().join("node_modules/.bin"));
}

#[test]
fn each_error_names_its_cause_and_its_fix() {
    let error = |script: &str, files: &[(&str, &str)]| {
        let root = project(&json!({ "scripts": { "test": script }, "devDependencies": { "jest": "1" } }), files);
        test_commands(root.path(), None).and_then(|found| found.commands[0].installed()).unwrap_err()
    };
    let old = ("node_modules/jest/package.json", r#"{ "version": "27.5.1" }"#);
    let cases = [
        (error("jest", &[("pnpm-lock.yaml", "")]), "Jest, which is not installed", "`pnpm install`"),
        (error("mocha", &[]), "Mocha, which is not installed", "`npm install -D mocha`"),
        (error("jest", &[old, ("yarn.lock", "")]), "Jest 27.5.1", "`yarn add -D jest@30`"),
        (error("jest", &[(".pnp.cjs", "")]), "Plug'n'Play", "nodeLinker node-modules"),
        (error("react-scripts test", &[]), "`react-scripts test`", "--runner"),
        (error("jest 'a", &[]), "a `'` is missing", "--runner"),
        (error("jest", &[("package.json", "{,}")]), "not valid JSON", "line 1"),
        (error(&"time ".repeat(100), &[]), "more than 64", "more directly"),
    ];
    for (message, cause, fix) in cases {
        assert!(message.contains(cause) && message.contains(fix), "{message}");
    }
}
