//! Starting real programs.

use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};

use command_fds::{CommandFdExt, FdMapping};

use crate::Errno;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExitStatus {
    Code(i32),
    Signal(i32),
}

pub struct Launch<'a> {
    pub file: &'a str,
    /// From `argv[0]` on.
    pub arguments: &'a [String],
    pub environment: &'a [(String, String)],
    pub cwd: &'a Path,
    /// By the child's numbers. Of the first three, an absent one is `/dev/null`.
    pub descriptors: Vec<Option<OwnedFd>>,
    pub is_detached: bool,
    pub user: Option<u32>,
    pub group: Option<u32>,
}

/// Gives the child's id. `on_exit` is called on another thread.
pub fn spawn(launch: Launch<'_>, on_exit: impl FnOnce(u32, ExitStatus) + Send + 'static) -> Result<u32, Errno> {
    let Launch { file, arguments, environment, cwd, descriptors, is_detached, user, group } = launch;
    let mut command = Command::new(file);
    if let Some((name, rest)) = arguments.split_first() {
        command.arg0(name).args(rest);
    }
    command.env_clear().envs(environment.iter().cloned()).current_dir(cwd);
    let mut descriptors = descriptors.into_iter();
    let mut standard = || descriptors.next().flatten().map_or_else(Stdio::null, Stdio::from);
    command.stdin(standard()).stdout(standard()).stderr(standard());
    let others = (3..).zip(descriptors).filter_map(|(child_fd, fd)| Some(FdMapping { parent_fd: fd?, child_fd }));
    command.fd_mappings(others.collect()).map_err(|_| Errno::EINVAL)?;
    if is_detached {
        command.process_group(0);
    }
    if let Some(user) = user {
        command.uid(user);
    }
    if let Some(group) = group {
        command.gid(group);
    }
    let mut child = command.spawn()?;
    let id = child.id();
    std::thread::Builder::new().spawn(move || {
        let status = child.wait().unwrap_or_default();
        on_exit(id, status.signal().map_or(ExitStatus::Code(status.code().unwrap_or(0)), ExitStatus::Signal));
    })?;
    Ok(id)
}
