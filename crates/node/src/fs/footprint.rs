//! The files that a request touches. A search tries both orders of two requests only if their footprints conflict.

use std::path::Path;

use everytick_world::{Fd, Files, OpenFlags, Overlay, Place};

use super::call::{FsCall, PathOrFd};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Reads,
    /// Depends on the names this many levels down.
    Lists(usize),
    /// Changes the contents or the times.
    Writes,
    /// Creates, removes or renames it, or changes who may reach what lies below it.
    ChangesTree,
}

#[derive(Clone, Default)]
pub(super) struct Footprint {
    places: Vec<(Place, Effect)>,
    /// A descriptor that is used, and whether it is moved or closed.
    descriptor: Option<(Fd, bool)>,
}

impl Footprint {
    pub fn of(call: &FsCall, files: &mut Files) -> Footprint {
        let Some(files) = files.overlay() else { return Footprint::default() };
        let mut builder = FootprintBuilder { files, footprint: Footprint::default() };
        builder.add_call(call);
        builder.footprint
    }

    pub fn changes_files(&self) -> bool {
        self.places.iter().any(|(_, effect)| matches!(effect, Effect::Writes | Effect::ChangesTree))
    }

    pub fn conflicts(&self, other: &Footprint) -> bool {
        let descriptors = self.descriptor.zip(other.descriptor);
        descriptors.is_some_and(|((own, moves), (other, other_moves))| own == other && (moves || other_moves))
            || self.places.iter().any(|own| other.places.iter().any(|other| affects(own, other) || affects(other, own)))
    }
}

fn affects((changed, change): &(Place, Effect), (seen, view): &(Place, Effect)) -> bool {
    let is_listed =
        || matches!(*view, Effect::Lists(levels) if seen.depth_of(changed).is_some_and(|depth| depth <= levels));
    match change {
        Effect::Reads | Effect::Lists(_) => false,
        Effect::Writes => changed.is(seen),
        Effect::ChangesTree => changed.is(seen) || changed.depth_of(seen).is_some() || is_listed(),
    }
}

fn effect_of_opening(flags: OpenFlags) -> Effect {
    match flags {
        _ if flags.has(OpenFlags::CREATE) => Effect::ChangesTree,
        _ if flags.has(OpenFlags::TRUNCATE) => Effect::Writes,
        _ => Effect::Reads,
    }
}

struct FootprintBuilder<'a> {
    files: &'a mut Overlay,
    footprint: Footprint,
}

impl FootprintBuilder<'_> {
    fn add_call(&mut self, call: &FsCall) {
        match call {
            FsCall::Open(path, flags, _) => self.path(path, effect_of_opening(*flags)),
            FsCall::Close(fd) => self.footprint.descriptor = Some((*fd, true)),
            FsCall::Read(fd, _, position) => self.descriptor(*fd, Effect::Reads, position.is_none()),
            FsCall::Write(fd, _, position) => self.descriptor(*fd, Effect::Writes, position.is_none()),
            FsCall::Truncate(fd, _) => self.descriptor(*fd, Effect::Writes, false),
            FsCall::Sync { fd, .. } => self.footprint.descriptor = Some((*fd, false)),
            FsCall::ReadFile(transfer) => self.path(&transfer.path, effect_of_opening(transfer.flags)),
            FsCall::WriteFile(transfer) => self.path(&transfer.path, Effect::ChangesTree),
            FsCall::CopyFile(transfer) => {
                self.path(&transfer.from, Effect::Reads);
                self.path(&transfer.to, Effect::ChangesTree);
            }
            FsCall::Access(path, _) | FsCall::Readlink(path) | FsCall::Realpath(path) | FsCall::Opendir(path) => {
                self.path(path, Effect::Reads);
            }
            FsCall::Stat(file) => self.file(file, Effect::Reads),
            FsCall::Chmod(file, _) | FsCall::Chown(file, ..) => self.file(file, Effect::ChangesTree),
            FsCall::Utimes(file, ..) => self.file(file, Effect::Writes),
            FsCall::Mkdir(path, _)
            | FsCall::Rmdir(path)
            | FsCall::Unlink(path)
            | FsCall::Mknod(path)
            | FsCall::Symlink(_, path) => {
                self.path(path, Effect::ChangesTree);
            }
            FsCall::Mkdtemp { chosen, .. } => self.path(chosen, Effect::ChangesTree),
            FsCall::Rename(from, to) | FsCall::Link(from, to) => {
                self.path(from, Effect::ChangesTree);
                self.path(to, Effect::ChangesTree);
            }
            FsCall::Readdir { path, recursive } => {
                self.path(path, Effect::Lists(if *recursive { usize::MAX } else { 1 }))
            }
            FsCall::Nothing(_) => {}
        }
    }

    fn file(&mut self, file: &PathOrFd, effect: Effect) {
        match file {
            PathOrFd::Path(path) | PathOrFd::Link(path) => self.path(path, effect),
            PathOrFd::Open(fd) => self.descriptor(*fd, effect, false),
        }
    }

    fn path(&mut self, path: impl AsRef<Path>, effect: Effect) {
        let (own, behind_link) = self.files.places(path.as_ref());
        self.footprint.places.extend([own].into_iter().chain(behind_link).map(|place| (place, effect)));
    }

    fn descriptor(&mut self, fd: Fd, effect: Effect, moves: bool) {
        self.footprint.descriptor = Some((fd, moves));
        self.footprint.places.extend(self.files.place_of(fd).map(|place| (place, effect)));
    }
}

#[cfg(test)]
mod tests {
    use everytick_world::Disk;

    use super::super::transfer::{ReadFile, WriteFile};
    use super::*;

    /// Under a name that no real disk is likely to have.
    fn at(path: &str) -> String {
        format!("/everytick-footprints/{path}")
    }

    fn read(path: &str) -> FsCall {
        FsCall::ReadFile(ReadFile::new(at(path), OpenFlags::READ_ONLY, u64::MAX, false))
    }

    fn write(path: &str) -> FsCall {
        FsCall::WriteFile(WriteFile::new(at(path), OpenFlags::CREATE, 0o666, Vec::new()))
    }

    fn list(path: &str, recursive: bool) -> FsCall {
        FsCall::Readdir { path: at(path), recursive }
    }

    #[test]
    fn only_calls_whose_order_can_show_conflict() {
        let files = &mut Files::simulated(Disk::new(), "/".into());
        let pairs = [
            (read("a"), read("a"), false),
            (read("a"), write("a"), true),
            (write("a"), write("ab"), false),
            (FsCall::Mkdir(at("dir"), 0), read("dir/deep/file"), true),
            (FsCall::Rmdir(at("dir")), write("dir/file"), true),
            (FsCall::Stat(PathOrFd::Path(at("dir"))), write("dir/file"), false),
            (list("dir", false), write("dir/file"), true),
            (list("dir", false), write("dir/deep/file"), false),
            (list("dir", true), write("dir/deep/file"), true),
            (FsCall::Rename(at("a"), at("b")), read("b"), true),
            (FsCall::Read(Fd(20), 1, None), FsCall::Read(Fd(20), 1, None), true),
            (FsCall::Read(Fd(20), 1, Some(0)), FsCall::Read(Fd(20), 1, Some(1)), false),
            (FsCall::Close(Fd(20)), FsCall::Read(Fd(20), 1, Some(0)), true),
        ];
        for (index, (one, other, expected)) in pairs.iter().enumerate() {
            let (one, other) = (Footprint::of(one, files), Footprint::of(other, files));
            assert_eq!((one.conflicts(&other), other.conflicts(&one)), (*expected, *expected), "pair {index}");
        }
    }
}
