//! `node/language.native`: where Node's V8 differs from Chromium's.

use everytick_engine::{Context, NativeModule, Result, natives};

pub(crate) const NATIVES: NativeModule = natives!("node/language.native", { "useFdlibm" => use_fdlibm });

fn use_fdlibm(cx: Context<'_>) -> Result<()> {
    cx.use_fdlibm();
    Ok(())
}
