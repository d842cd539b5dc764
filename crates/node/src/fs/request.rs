//! A file operation as a request to the thread pool, like libuv's `uv_fs_t`, and its result as JavaScript sees it.

use everytick_engine::{Bytes, Context, IntoJs, Result, Value};
use everytick_loop::pool::Work;
use everytick_loop::{Id, Timeline};
use everytick_runtime::Run;
use everytick_world::{Errno, Files, Stat};

use super::call::{FsCall, FsResult};
use super::footprint::Footprint;
use super::times;

#[derive(Clone)]
pub(crate) struct FsRequest {
    call: FsCall,
    footprint: Footprint,
    visible_calls: u8,
    outcome: std::result::Result<FsResult, Errno>,
}

impl FsRequest {
    pub(super) fn new(call: FsCall, is_denied: bool, files: &mut Files) -> FsRequest {
        let outcome = if is_denied { Err(Errno::EACCES) } else { Ok(FsResult::Nothing) };
        let is_seen = files.overlay().is_some_and(|overlay| overlay.has_watches() || overlay.has_several_processes());
        // These calls leave the file empty.
        let visible_calls = match call {
            FsCall::WriteFile(_) if is_seen => 1,
            FsCall::CopyFile(_) if is_seen => 2,
            _ => 0,
        };
        FsRequest { footprint: Footprint::of(&call, files), visible_calls, call, outcome }
    }

    pub fn noun(&self) -> &'static str {
        self.call.noun()
    }

    pub(super) fn changes_files(&self) -> bool {
        self.footprint.changes_files()
    }

    /// The value of a finished request, or its error.
    pub fn conclude(self, cx: Context<'_>) -> Result<std::result::Result<Value<'_>, Value<'_>>> {
        // Which number an `open` gets depends on calls that do not conflict with it.
        if let Ok(FsResult::Descriptor(fd) | FsResult::LongFile(fd, _)) = &self.outcome {
            cx.state::<Timeline>().observe(fd.0);
        }
        // The files of the disk are all older than a second before the epoch.
        if matches!(&self.outcome, Ok(FsResult::Stat(stat)) if stat.changed > (Run::of(cx).config.epoch - 1000) as f64)
        {
            times::note_reading(cx);
        }
        // A call on a closed descriptor would hit the file that gets its number next.
        if self.changes_files() || matches!(self.outcome, Err(Errno::EBADF)) {
            cx.state::<Timeline>().note_effect();
        }
        Ok(match self.outcome {
            Ok(answer) => Ok(answer.into_js(cx)?),
            Err(errno) => Err(system_error(cx, errno, &self.call)?),
        })
    }
}

impl Work for FsRequest {
    type World = Files;

    fn conflicts(&self, other: &Self) -> bool {
        self.footprint.conflicts(&other.footprint)
    }

    fn hash_of_query(&self) -> Option<u64> {
        let hash = match (&self.call, &self.outcome) {
            (FsCall::Stat(_) | FsCall::Access(..), Ok(FsResult::Stat(stat))) => {
                attributes(stat).into_iter().map(f64::to_bits).fold(Id(0), Id::with)
            }
            (FsCall::Stat(_) | FsCall::Access(..), outcome) => {
                Id(outcome.as_ref().err().map_or(0, |errno| errno.number() as u64))
            }
            _ => return None,
        };
        Some(hash.0)
    }

    fn visible_calls(&self) -> u8 {
        self.visible_calls
    }

    fn step(&mut self, files: &mut Files) -> bool {
        self.outcome.is_err() || self.call.step(files).transpose().map(|outcome| self.outcome = outcome).is_some()
    }
}

impl<'js> IntoJs<'js> for FsResult {
    fn into_js(self, cx: Context<'js>) -> Result<Value<'js>> {
        match self {
            FsResult::Nothing => Ok(cx.undefined()),
            FsResult::Descriptor(fd) => cx.value(fd.0),
            FsResult::Bytes(bytes) => cx.value(Bytes(bytes)),
            FsResult::Text(text) => cx.value(text),
            FsResult::Stat(stat) => cx.value(attributes(&stat)),
            FsResult::Listing(entries) => {
                cx.value(entries.into_iter().map(|(name, kind)| (name, kind as u32)).unzip::<_, _, Vec<_>, Vec<_>>())
            }
            FsResult::LongFile(fd, size) => cx.value((fd.0, size)),
        }
    }
}

fn attributes(stat: &Stat) -> Vec<f64> {
    let small = [stat.mode(), stat.links, stat.owner, stat.group].map(f64::from);
    let large = [stat.inode as f64, stat.size as f64, stat.accessed, stat.modified, stat.changed, stat.born];
    small.into_iter().chain(large).collect()
}

fn system_error<'js>(cx: Context<'js>, errno: Errno, call: &FsCall) -> Result<Value<'js>> {
    let (syscall, (path, destination)) = (call.syscall(), call.paths());
    let shown: Vec<_> = path.as_deref().into_iter().chain(destination).map(|path| format!(" '{path}'")).collect();
    cx.throw_error(format!("{}: {}, {syscall}{}", errno.code(), errno.description(), shown.join(" ->")));
    let error = cx.catch();
    error.define("errno", -errno.number())?;
    error.define("code", errno.code())?;
    error.define("syscall", syscall)?;
    for (key, path) in [("path", path.as_deref()), ("dest", destination)] {
        if let Some(path) = path {
            error.define(key, path)?;
        }
    }
    Ok(error)
}
