//! Tests that explore a script. `cargo test --example explore_in_a_test` runs them.

use everytick::{Error, Program, Search};

/// A search box, which shows whichever answer came last.
const CARELESS: &str = "let shown; const type = async (text) => (shown = await search(text));";
const CAREFUL: &str = "let shown, latest;
    const type = async (text) => { latest = text; const found = await search(text); if (latest === text) shown = found; };";

fn typing_into(search_box: &str) -> Program {
    let check = "Promise.all([type('ru'), type('rust')]).then(() => require('assert').equal(shown, 'RUST'));";
    Program::source(format!("{search_box}\n{check}"))
        .async_function("search", async |(text,): (String,)| Ok::<_, String>(text.to_uppercase()))
}

#[test]
fn a_slow_answer_overwrites_a_newer_one() -> Result<(), Error> {
    let program = typing_into(CARELESS);
    assert_eq!(program.run()?.exit_code, 0);
    let worst = &program.explore(&Search::new())?.findings()[0];
    assert!(worst.failure.as_ref().is_some_and(|failure| failure.contains("'RU' == 'RUST'")));
    assert_eq!(program.replay(&worst.schedule)?.errors, worst.outcome.errors);
    Ok(())
}

#[test]
fn the_careful_box_is_right_in_every_order() -> Result<(), Error> {
    let report = typing_into(CAREFUL).explore(&Search::new())?;
    assert!(report.is_complete() && !report.has_failure(), "{report}");
    Ok(())
}

fn main() -> Result<(), Error> {
    [CARELESS, CAREFUL].into_iter().try_for_each(|search_box| {
        println!("{}", typing_into(search_box).explore(&Search::new())?);
        Ok(())
    })
}
