//! The run's own clipboard, which outlasts a page.

use everytick_engine::{Context, NativeModule, natives};

pub(crate) const NATIVES: NativeModule = natives!("browser/clipboard.native", {
    "readClipboard" => |cx: Context<'_>| Ok(cx.state::<Clipboard>().0.clone()),
    "writeClipboard" => |cx: Context<'_>, items: Vec<(String, String)>| {
        cx.state::<Clipboard>().0 = items;
        Ok(())
    },
});

/// Each media type, with its text.
#[derive(Clone, Default)]
pub(crate) struct Clipboard(Vec<(String, String)>);
