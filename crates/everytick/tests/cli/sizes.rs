//! No size ends the process or costs its square. To search further, raise `ROUNDS`.

use std::time::{Duration, Instant};

use crate::rig::Folder;

/// How many calls each built-in function gets.
const ROUNDS: &str = "2";

#[test]
fn extreme_arguments_give_a_value_or_an_error_or_reach_a_limit() {
    let folder = Folder::with(&[("app.js", include_str!("samples/extreme-sizes.js"))]);
    let mut next = 0;
    loop {
        let ran = folder.run(&["--max-memory", "128", "--until", "100ms", "app.js", &next.to_string(), ROUNDS]);
        if ran.code == 0 && ran.stdout.ends_with("\ndone\n") {
            break assert!(next > 0 && ran.stdout.contains("\ncall "));
        }
        let call = ran.stdout.lines().rev().find_map(|line| line.strip_prefix("call ")).expect(&ran.stderr);
        let last_words = ran.stderr.lines().last().unwrap_or_default();
        assert!(ran.code == 124 && !last_words.contains("in a built-in function"), "{call}: {last_words}");
        next = call.split(' ').next().unwrap().parse::<u32>().unwrap() + 1;
    }
}

#[test]
#[allow(clippy::disallowed_methods, reason = "it times the command")]
fn many_names_in_one_scope_load_in_linear_time() {
    let time = |count: usize| {
        let each = |line: &str| (0..count).map(|index| line.replace('N', &index.to_string())).collect::<String>();
        let folder = Folder::with(&[
            ("a.cjs", &each("const vN = 1; function fN() { return vN }\n")),
            ("b.cjs", &format!("class A {{ {} }}", each("#pN; mN() { return this.#pN }\n"))),
            ("c.mjs", &each("export const vN = () => vN, eN = Error().stack;\n")),
            ("d.mjs", "export * from './c.mjs'"),
            ("app.mjs", &format!("import './a.cjs'; import './b.cjs'; import {{ {} }} from './d.mjs'", each("vN,"))),
        ]);
        let once = || {
            let start = Instant::now();
            folder.run(&["app.mjs"]).prints("");
            start.elapsed()
        };
        once().min(once())
    };
    let (small, large) = (time(3_000), time(30_000));
    assert!(large < small * 30 + Duration::from_secs(1), "{small:?} and {large:?}");
}

#[test]
fn a_function_with_too_many_blocks_is_refused() {
    let folder = Folder::with(&[("app.js", &"{ 1 }".repeat(70_000))]);
    folder.run(&["app.js"]).ends_with(1, &["too many blocks in one function"]);
}

#[test]
fn a_long_chain_of_modules_gives_a_range_error() {
    let script = "const fs = require('fs');
        for (let n = 0; n < 4000; n++) fs.writeFileSync(`${n}.mjs`, `export * from './${n + 1}.mjs'`);
        import('./0.mjs').catch((error) => console.log(error.name))";
    Folder::with(&[("app.js", script)]).run(&["--max-stack", "1", "app.js"]).prints("RangeError\n");
}
