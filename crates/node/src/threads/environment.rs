//! `node/worker/environment.native`: the variables of threads that share theirs, through `SHARE_ENV`.

use std::sync::{Arc, Mutex};

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::agent::messaging::lock;
use everytick_runtime::agent::turns;

pub(crate) const NATIVES: NativeModule = natives!("node/worker/environment.native", {
    "entries" => entries,
    "set" => set,
});

/// Empty until a thread first shares its variables.
#[derive(Clone, Default)]
pub(crate) struct Environment(Arc<Mutex<Vec<(String, String)>>>);

fn entries(cx: Context<'_>) -> Result<Vec<(String, String)>> {
    turns::yield_to_agents(cx)?;
    Ok(lock(&cx.state::<Environment>().0).clone())
}

fn set(cx: Context<'_>, name: String, value: Option<String>) -> Result<()> {
    turns::yield_to_agents(cx)?;
    let environment = cx.state::<Environment>();
    let mut variables = lock(&environment.0);
    match (variables.iter().position(|(known, _)| *known == name), value) {
        (Some(index), Some(value)) => variables[index].1 = value,
        (Some(index), None) => drop(variables.remove(index)),
        (None, value) => variables.extend(value.map(|value| (name, value))),
    }
    Ok(())
}

impl everytick_runtime::TryClone for Environment {
    fn try_clone(&self) -> Option<Self> {
        Some(Environment(Arc::new(Mutex::new(lock(&self.0).clone()))))
    }
}
