//! The natives that `js/parser/parser.native.d.ts` declares.

use everytick_dom::{Change, Parser, Script, Tree};
use everytick_engine::{Context, IntoJs, NativeModule, Result, natives};

use super::{MaybeNode, Nullable, Window, document, tree};

pub const NATIVES: NativeModule = natives!("browser/parser/parser.native", {
    "begin" => begin,
    "advance" => |cx| with_parser(cx, Parser::advance).map(describe_script),
    "enterScript" => |cx| with_parser(cx, |parser, _| parser.enter_script()),
    "leaveScript" => |cx| with_parser(cx, |parser, _| parser.leave_script()),
    "write" => |cx, text: String| with_parser(cx, |parser, _| parser.write(&text)),
    "advanceWritten" => |cx| with_parser(cx, Parser::advance_written).map(describe_script),
    "upcomingScripts" => |cx| with_parser(cx, |parser, _| parser.upcoming_scripts()),
    "recordChanges" => |cx, on| with_parser(cx, |parser, _| parser.record_changes(on)),
    "takeChanges" => take_changes,
});

fn begin(cx: Context<'_>, html: String, url: Option<String>) -> Result<()> {
    let parser = Parser::new(document(cx), &html);
    let mut window = cx.state::<Window>();
    (window.parser, window.source_url) = (Some(parser), url.unwrap_or_default());
    Ok(())
}

fn with_parser<T>(cx: Context<'_>, work: impl FnOnce(&mut Parser, &mut Tree) -> T) -> Result<T> {
    let result = cx.state::<Window>().parser.as_mut().map(|parser| work(parser, &mut tree(cx)));
    result.ok_or_else(|| cx.throw_error("the page has no parser"))
}

fn describe_script(script: Option<Script>) -> Nullable<(u32, u32, u32)> {
    Nullable(script.map(|Script { element, start }| {
        let (line, column) = start.map_or((0, 0), |start| (start.line, start.column));
        (element.number(), line, column)
    }))
}

fn take_changes(cx: Context<'_>) -> Result<Vec<impl IntoJs<'_>>> {
    let describe = |Change { added, parent, child, previous, next }| {
        (added, parent.number(), child.number(), MaybeNode(previous), MaybeNode(next))
    };
    with_parser(cx, |parser, _| parser.take_changes().into_iter().map(describe).collect())
}
