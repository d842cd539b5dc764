//! Checks of the limits for natives whose cost the program chooses. A native cannot be stopped, so it checks first.

use std::time::Duration;

use everytick_engine::{Context, Result};
use everytick_loop::{Millis, Timeline};

use super::{end, site};
use crate::config::{LONGEST_REAL_TIME, TaskProgress};
use crate::{Ending, Limit, Run};

/// Cuts the run off if `bytes` alone pass its memory limit.
pub fn allow_memory(cx: Context<'_>, bytes: usize) -> Result<()> {
    let most = Run::of(cx).config.limits.memory;
    if bytes > most { Err(end(cx, Ending::CutOff(Limit::Memory(most), site(cx)))) } else { Ok(()) }
}

/// Cuts the run off at once if a computation that `takes` this long would reach the limit on a callback.
pub fn allow_time(cx: Context<'_>, takes: Millis) -> Result<()> {
    let progress = TaskProgress { computed: 0, elapsed: 0, real_time: Duration::from_millis(takes.unsigned_abs()) };
    if progress.real_time < LONGEST_REAL_TIME {
        return Ok(());
    }
    let finish = cx.state::<Timeline>().now().ms.saturating_add(takes);
    let limit = Run::of(cx).config.limits.within_task(finish, &progress);
    limit.map_or(Ok(()), |limit| Err(end(cx, Ending::CutOff(limit, site(cx)))))
}
