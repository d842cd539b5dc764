//! `node/fs/watch.native`: an instance of inotify for each loop, which is one of its handles.

use everytick_engine::{Context, NativeModule, Result, Value, natives};
use everytick_loop::node::{HandleId, Phase};
use everytick_loop::{AgentId, Aspect, Job, Timeline};
use everytick_runtime::agent::messaging::AgentHandle;
use everytick_runtime::agent::{self, turns};
use everytick_runtime::{Run, TryClone, Uncopyable};
use everytick_world::real::FileWatcher;
use everytick_world::{Errno, Files, InotifyId, Overlay};
use rustc_hash::FxHashMap;

use crate::net::{self, SystemError, Watcher};

pub(crate) const NATIVES: NativeModule = natives!("node/fs/watch.native", {
    "watch" => watch,
    "unwatch" => unwatch,
    "readEvents" => read_events,
});

/// The number of its watch, whether it is a `rename`, and the name within a watched directory.
type Event = (u32, bool, Option<String>);

/// Empty in a simulated run.
#[derive(Default)]
pub(crate) struct RealWatches {
    watchers: FxHashMap<u32, FileWatcher>,
    last: u32,
    unread: Vec<Event>,
}

fn instance_of(Watcher(agent, handle): Watcher) -> InotifyId {
    u64::from(agent.0) << 32 | u64::from(handle.0)
}

fn watch(cx: Context<'_>, handle: Watcher, path: String) -> Result<Value<'_>> {
    turns::yield_to_agents(cx)?;
    let watched = match cx.state::<Files>().overlay() {
        _ if Run::of(cx).config.denied.disk => Err(Errno::EACCES),
        Some(overlay) => overlay.watch(instance_of(handle), path.as_ref()),
        None => watch_real_file(cx, handle, &path),
    };
    watched.map_or_else(|errno| cx.value(SystemError(errno)), |number| cx.value(number))
}

fn watch_real_file(cx: Context<'_>, handle: Watcher, path: &str) -> std::result::Result<u32, Errno> {
    let (owner, watches) = (AgentHandle::of(cx), &mut cx.state::<RealWatches>());
    let number = watches.last + 1;
    let watcher = FileWatcher::new(path.as_ref(), move |is_rename, name| {
        owner.post(move |cx| {
            cx.state::<RealWatches>().unread.push((number, is_rename, Some(name.to_string_lossy().into_owned())));
            let job = cx.state::<Timeline>().new_job(Phase::Poll, "file event", None);
            net::wake(cx, &mut cx.state::<Timeline>(), handle, job);
        });
    })?;
    watches.watchers.insert(number, watcher);
    watches.last = number;
    Ok(number)
}

fn unwatch(cx: Context<'_>, number: u32) -> Result<()> {
    turns::yield_to_agents(cx)?;
    cx.state::<RealWatches>().watchers.remove(&number);
    if let Some(overlay) = cx.state::<Files>().overlay() {
        overlay.unwatch(number);
    }
    Ok(())
}

fn read_events(cx: Context<'_>, handle: Watcher) -> Result<Vec<Event>> {
    turns::yield_to_agents(cx)?;
    let mut files = cx.state::<Files>();
    let Some(overlay) = files.overlay() else { return Ok(std::mem::take(&mut cx.state::<RealWatches>().unread)) };
    let events = overlay.read_events(instance_of(handle));
    cx.state::<Timeline>().observe(&events);
    let name_of = |name: &std::ffi::OsString| name.to_string_lossy().into_owned();
    Ok(events.iter().map(|event| (event.watch, event.is_rename(), event.name.as_ref().map(name_of))).collect())
}

/// To be called after system calls that may have changed a file. `arrival` is the job that has arrived, if no code made them.
pub(crate) fn wake_watchers(cx: Context<'_>, arrival: Option<Job>) {
    let woken = cx.state::<Files>().overlay().map(Overlay::take_woken).unwrap_or_default();
    for (index, instance) in (0..).zip(woken) {
        let job = match arrival {
            Some(job) => cx.state::<Timeline>().next_job(Phase::Poll, "file event", job.aspect(Aspect::Reply(index))),
            None => agent::new_job(cx, Phase::Poll, "file event"),
        };
        let handle = Watcher(AgentId((instance >> 32) as u32), HandleId(instance as u32));
        net::wake(cx, &mut cx.state::<Timeline>(), handle, job);
    }
}

impl TryClone for RealWatches {
    fn try_clone(&self) -> std::result::Result<Self, Uncopyable> {
        self.watchers.is_empty().then(RealWatches::default).ok_or(Uncopyable::Outside)
    }
}
