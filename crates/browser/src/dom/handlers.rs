//! The natives that `js/events/handlers.native.d.ts` declares.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_runtime::Run;

use super::{Node, Window, tree};

pub const NATIVES: NativeModule = natives!("browser/events/handlers.native", {
    "noteWrapper" => note_wrapper,
});

fn note_wrapper(cx: Context<'_>, file: String, first_line: u32, Node(element): Node, name: String) -> Result<()> {
    let origin = {
        let (window, tree) = (cx.state::<Window>(), tree(cx));
        let start = window.parser.as_ref().and_then(|parser| parser.handler_start(&tree, element, &name));
        start.map(|(line, column)| (window.source_url.clone(), line, column))
    };
    Run::of(cx).sources.borrow_mut().add_wrapper(file, first_line, origin);
    Ok(())
}
