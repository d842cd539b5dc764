//! `node/language.native`: where Node's V8 differs from Chromium's.

use everytick_engine::{Context, NativeModule, Result, natives};

pub(crate) const NATIVES: NativeModule = natives!("node/language.native", {
    "useFdlibm" => use_fdlibm,
    "sortShortArraysByRuns" => sort_short_arrays_by_runs,
});

fn use_fdlibm(cx: Context<'_>) -> Result<()> {
    cx.use_fdlibm();
    Ok(())
}

fn sort_short_arrays_by_runs(cx: Context<'_>) -> Result<()> {
    cx.sort_short_arrays_by_runs();
    Ok(())
}
