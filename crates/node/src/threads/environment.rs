//! `node/worker/environment.native`: the variables of threads that share theirs, through `SHARE_ENV`.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::agent::turns;
use everytick_runtime::snapshot::Shared;

pub(crate) const NATIVES: NativeModule = natives!("node/worker/environment.native", {
    "entries" => entries,
    "set" => set,
});

/// Empty until a thread first shares its variables.
pub(crate) type Environment = Shared<Vec<(String, String)>>;

fn entries(cx: Context<'_>) -> Result<Vec<(String, String)>> {
    turns::yield_to_agents(cx)?;
    Ok(cx.state::<Environment>().lock().clone())
}

fn set(cx: Context<'_>, name: String, value: Option<String>) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let environment = cx.state::<Environment>();
    let mut variables = environment.lock();
    match (variables.iter().position(|(known, _)| *known == name), value) {
        (Some(index), Some(value)) => variables[index].1 = value,
        (Some(index), None) => drop(variables.remove(index)),
        (None, value) => variables.extend(value.map(|value| (name, value))),
    }
    Ok(())
}
