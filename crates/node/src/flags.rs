//! Node's own flags, as in `NODE_OPTIONS` and a worker's `execArgv`. None is obeyed, so those that would change what a
//! program does are refused.

use everytick_engine::{Context, Result};
use everytick_runtime::agent::{self, errors};
use everytick_runtime::{Ending, Run};

const UNSUPPORTED: &str = "-r --require --import --loader --experimental-loader -C --conditions --preserve-symlinks \
    --preserve-symlinks-main --env-file --env-file-if-exists --throw-deprecation --permission --frozen-intrinsics \
    --disallow-code-generation-from-strings --no-require-module --no-experimental-require-module \
    --unhandled-rejections=warn --unhandled-rejections=none --unhandled-rejections=warn-with-error-code";

fn find_unsupported<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<&'static str> {
    let is_given =
        |word: &str, flag| word.strip_prefix(flag).is_some_and(|rest| rest.is_empty() || rest.starts_with('='));
    words.find_map(|word| UNSUPPORTED.split(' ').find(|&flag| is_given(word.trim_matches('"'), flag)))
}

pub(crate) fn check_node_options(cx: Context<'_>) -> Result<()> {
    let run = Run::of(cx);
    let values = run.process.environment().iter().filter(|(name, _)| name == "NODE_OPTIONS");
    let Some(flag) = find_unsupported(values.flat_map(|(_, value)| value.split(' '))) else { return Ok(()) };
    let problem = format!("NODE_OPTIONS has {flag}, which everytick does not support. Take it out for this command.");
    Err(agent::end(cx, Ending::Failed(problem)))
}

pub(crate) fn check_worker_flags(cx: Context<'_>, words: Vec<String>) -> Result<()> {
    let Some(flag) = find_unsupported(words.iter().map(String::as_str)) else { return Ok(()) };
    Err(errors::unsupported(cx, &format!("{flag} in a worker's execArgv"), "do its work in the worker's script"))
}
