//! The children of a real run, which are processes of the system.

use everytick_engine::Context;
use everytick_loop::node::Phase;
use everytick_runtime::Run;
use everytick_runtime::agent::messaging::{AgentHandle, SharedJob};
use everytick_world::real::{self, RealFiles};
use everytick_world::{Errno, Network};

use super::stdio::Stdio;
use super::{Launch, note_exit};
use crate::net::{Sockets, Watcher};

pub(super) fn spawn(cx: Context<'_>, handle: Watcher, launch: &Launch) -> Result<u32, Errno> {
    let denied = Run::of(cx).config.denied;
    // A program could do whatever is denied to this one.
    if denied.disk || denied.network {
        return Err(Errno::EACCES);
    }
    let open = |stdio: &Stdio| {
        let sockets = &mut *cx.state::<Sockets>();
        let socket = if let Stdio::Handle(handle) = *stdio { sockets.socket_of(handle) } else { None };
        let Network::Real(network) = &mut sockets.network else { return Err(Errno::ENOTSUP) };
        match *stdio {
            Stdio::Ignore => Ok(None),
            Stdio::Descriptor(fd) => RealFiles::duplicate(fd).map(Some),
            Stdio::Handle(_) => network.duplicate(socket.ok_or(Errno::EBADF)?).map(Some),
            Stdio::Pipe(handle) => {
                let (own, childs) = network.pair()?;
                sockets.attach(handle, own);
                Ok(Some(childs))
            }
        }
    };
    let Launch { file, arguments, environment, cwd, is_detached, user, group, .. } = launch;
    let descriptors = launch.stdio.iter().map(open).collect::<Result<_, _>>()?;
    let (is_detached, user, group) = (*is_detached, *user, *group);
    let launch =
        real::Launch { file, arguments, environment, cwd: cwd.as_ref(), descriptors, is_detached, user, group };
    let (parent, job) = (AgentHandle::of(cx), SharedJob::new(cx, Phase::Poll, "child's exit"));
    real::spawn(launch, move |pid, status| parent.post(move |cx| note_exit(cx, handle, pid, status, job.job(cx))))
}
