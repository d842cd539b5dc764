//! `browser/cookies.native`: the cookies that a page and its workers have in common.

use std::sync::{Arc, Mutex};

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::agent::turns;
use everytick_world::lock;

use crate::browser;

pub(crate) const NATIVES: NativeModule = natives!("browser/cookies.native", {
    "jar" => jar,
    "setJar" => |cx, cookies: String| {
        *lock(&browser(cx).cookies) = cookies;
        Ok(())
    },
});

pub(crate) type Jar = Arc<Mutex<String>>;

fn jar(cx: Context<'_>) -> Result<String> {
    turns::yield_to_agents(cx)?;
    Ok(lock(&browser(cx).cookies).clone())
}
