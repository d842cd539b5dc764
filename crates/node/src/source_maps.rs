//! `node/module/source-maps.native`: the source maps that a program asks for.

use everytick_engine::{Context, NativeModule, Result, Value, natives};
use everytick_runtime::{ProgramMaps, Run, decode_source_map};

pub(crate) const NATIVES: NativeModule = natives!("node/module/source-maps.native", {
    "setSupport" => set_support,
    "mapStack" => |cx: Context<'_>, stack: String| Ok(Run::of(cx).sources.borrow().map_frames_for_program(&stack)),
    "find" => |cx: Context<'_>, name: String| Ok(Run::of(cx).sources.borrow().map_for_program(&name)),
    "decode" => |cx: Context<'_>, json: String| decode_source_map(&json).map_err(|problem| cx.throw_error(problem)),
});

fn set_support<'js>(cx: Context<'js>, filter: Value<'js>, in_packages: bool) -> Result<()> {
    cx.set_stack_filter(&filter);
    Run::of(cx).sources.borrow_mut().program_maps = match (filter.is_function(), in_packages) {
        (false, _) => ProgramMaps::None,
        (true, false) => ProgramMaps::OutsidePackages,
        (true, true) => ProgramMaps::All,
    };
    Ok(())
}
