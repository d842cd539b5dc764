//! What a trace shows of a page: the steps of rendering, and the markup as it changes.

use everytick_dom::Stamp;
use everytick_engine::Context;
use everytick_loop::Timeline;
use everytick_loop::trace::{RenderStep, What};
use everytick_runtime::agent::{site, statements};

use super::Page;
use crate::navigation::TopPage;

/// Finding a change means writing the whole page out. After this many bytes of that, it is done only for a paint.
const MOST_BYTES_BETWEEN_PAINTS: usize = 200 << 20;

#[derive(Clone, Default)]
pub struct TraceState {
    /// For each step, the state of the tree when the trace last showed it.
    steps: [Option<Stamp>; 3],
    markup: (Option<Stamp>, Vec<u16>),
    bytes_written: usize,
}

pub(super) fn trace(cx: Context<'_>, step: RenderStep, forced: bool) {
    note_clean(cx, step);
    cx.state::<Page>().traced.steps[RenderStep::Paint as usize].take_if(|_| !matches!(step, RenderStep::Paint));
    if cx.state::<Timeline>().is_tracing() {
        let site = if forced { site(cx) } else { None };
        if matches!(step, RenderStep::Paint) {
            trace_markup_now(cx);
        }
        cx.state::<Timeline>().trace(|| What::Render { step, forced, site });
    }
}

pub(super) fn note_clean(cx: Context<'_>, step: RenderStep) {
    let page = &mut *cx.state::<Page>();
    page.traced.steps[step as usize] = Some(page.tree.stamp());
}

/// Style and layout are computed only when a script reads them. The trace still shows each step that is dirty.
pub fn trace_paint(cx: Context<'_>) {
    for step in [RenderStep::Style, RenderStep::Layout, RenderStep::Paint] {
        let page = cx.state::<Page>();
        if page.traced.steps[step as usize] != Some(page.tree.stamp()) {
            drop(page);
            trace(cx, step, false);
        }
    }
}

pub fn trace_markup(cx: Context<'_>) {
    if cx.state::<Page>().traced.bytes_written < MOST_BYTES_BETWEEN_PAINTS {
        trace_markup_now(cx);
    }
}

fn trace_markup_now(cx: Context<'_>) {
    let Page { tree, traced, .. } = &mut *cx.state::<Page>();
    if traced.markup.0 == Some(tree.stamp()) || !statements::is_detailed(cx) {
        return;
    }
    let now: Vec<u16> = tree.inner_html(cx.state::<TopPage>().1).encode_utf16().collect();
    traced.bytes_written += now.len();
    if let Some(change) = change_between(&traced.markup.1, &now) {
        cx.state::<Timeline>().trace(|| change);
    }
    traced.markup = (Some(tree.stamp()), now);
}

fn change_between(old: &[u16], new: &[u16]) -> Option<What> {
    let is_trail_surrogate = |unit: &u16| (0xdc00..0xe000).contains(unit);
    let mut from = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    from -= usize::from(new.get(from).is_some_and(is_trail_surrogate));
    let mut kept = old[from..].iter().rev().zip(new[from..].iter().rev()).take_while(|(old, new)| old == new).count();
    kept -= usize::from(new.get(new.len() - kept).is_some_and(is_trail_surrogate));
    let (removed, inserted) = (old.len() - from - kept, String::from_utf16_lossy(&new[from..new.len() - kept]));
    (removed > 0 || !inserted.is_empty()).then_some(What::Dom { from: from as u32, removed: removed as u32, inserted })
}
