//! What a trip touches. Exploring tries both orders of two trips only if their footprints conflict.

use std::path::Path;

use everytick_world::{Fd, Files, OpenFlags, Overlay, Place};

use super::call::{Call, File};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Looks,
    /// Depends on the names this many levels down.
    Lists(usize),
    /// Changes the contents or the times.
    Edits,
    /// Creates, removes or renames it, or changes who may reach what lies below it.
    Reshapes,
}

#[derive(Clone, Default)]
pub(super) struct Footprint {
    places: Vec<(Place, Effect)>,
    /// A descriptor that is used, and whether it is moved or closed.
    descriptor: Option<(Fd, bool)>,
}

impl Footprint {
    pub fn of(call: &Call, files: &mut Files) -> Footprint {
        let Some(files) = files.overlay() else { return Footprint::default() };
        let mut tracer = Tracer { files, footprint: Footprint::default() };
        tracer.trace(call);
        tracer.footprint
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
        Effect::Looks | Effect::Lists(_) => false,
        Effect::Edits => changed.is(seen),
        Effect::Reshapes => changed.is(seen) || changed.depth_of(seen).is_some() || is_listed(),
    }
}

fn effect_of_opening(flags: OpenFlags) -> Effect {
    match flags {
        _ if flags.has(OpenFlags::CREATE) => Effect::Reshapes,
        _ if flags.has(OpenFlags::TRUNCATE) => Effect::Edits,
        _ => Effect::Looks,
    }
}

struct Tracer<'a> {
    files: &'a mut Overlay,
    footprint: Footprint,
}

impl Tracer<'_> {
    fn trace(&mut self, call: &Call) {
        match call {
            Call::Open(path, flags, _) => self.path(path, effect_of_opening(*flags)),
            Call::Close(fd) => self.footprint.descriptor = Some((*fd, true)),
            Call::Read(fd, _, position) => self.descriptor(*fd, Effect::Looks, position.is_none()),
            Call::Write(fd, _, position) => self.descriptor(*fd, Effect::Edits, position.is_none()),
            Call::Truncate(fd, _) => self.descriptor(*fd, Effect::Edits, false),
            Call::Sync { fd, .. } => self.footprint.descriptor = Some((*fd, false)),
            Call::ReadFile(transfer) => self.path(&transfer.path, effect_of_opening(transfer.flags)),
            Call::WriteFile(transfer) => self.path(&transfer.path, Effect::Reshapes),
            Call::CopyFile(transfer) => {
                self.path(&transfer.from, Effect::Looks);
                self.path(&transfer.to, Effect::Reshapes);
            }
            Call::Access(path, _) | Call::Readlink(path) | Call::Realpath(path) | Call::Opendir(path) => {
                self.path(path, Effect::Looks);
            }
            Call::Stat(file) => self.file(file, Effect::Looks),
            Call::Chmod(file, _) | Call::Chown(file, ..) => self.file(file, Effect::Reshapes),
            Call::Utimes(file, ..) => self.file(file, Effect::Edits),
            Call::Mkdir(path, _) | Call::Rmdir(path) | Call::Unlink(path) | Call::Symlink(_, path) => {
                self.path(path, Effect::Reshapes);
            }
            Call::Mkdtemp { chosen, .. } => self.path(chosen, Effect::Reshapes),
            Call::Rename(from, to) | Call::Link(from, to) => {
                self.path(from, Effect::Reshapes);
                self.path(to, Effect::Reshapes);
            }
            Call::Readdir { path, recursive } => {
                self.path(path, Effect::Lists(if *recursive { usize::MAX } else { 1 }))
            }
            Call::Nothing(_) => {}
        }
    }

    fn file(&mut self, file: &File, effect: Effect) {
        match file {
            File::Path(path) | File::Link(path) => self.path(path, effect),
            File::Open(fd) => self.descriptor(*fd, effect, false),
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

    fn read(path: &str) -> Call {
        Call::ReadFile(ReadFile::new(at(path), OpenFlags::READ_ONLY, u64::MAX, false))
    }

    fn write(path: &str) -> Call {
        Call::WriteFile(WriteFile::new(at(path), OpenFlags::CREATE, 0o666, Vec::new()))
    }

    fn list(path: &str, recursive: bool) -> Call {
        Call::Readdir { path: at(path), recursive }
    }

    #[test]
    fn only_calls_whose_order_can_show_conflict() {
        let files = &mut Files::simulated(Disk::new(), "/".into());
        let pairs = [
            (read("a"), read("a"), false),
            (read("a"), write("a"), true),
            (write("a"), write("ab"), false),
            (Call::Mkdir(at("dir"), 0), read("dir/deep/file"), true),
            (Call::Rmdir(at("dir")), write("dir/file"), true),
            (Call::Stat(File::Path(at("dir"))), write("dir/file"), false),
            (list("dir", false), write("dir/file"), true),
            (list("dir", false), write("dir/deep/file"), false),
            (list("dir", true), write("dir/deep/file"), true),
            (Call::Rename(at("a"), at("b")), read("b"), true),
            (Call::Read(Fd(20), 1, None), Call::Read(Fd(20), 1, None), true),
            (Call::Read(Fd(20), 1, Some(0)), Call::Read(Fd(20), 1, Some(1)), false),
            (Call::Close(Fd(20)), Call::Read(Fd(20), 1, Some(0)), true),
        ];
        for (index, (one, other, expected)) in pairs.iter().enumerate() {
            let (one, other) = (Footprint::of(one, files), Footprint::of(other, files));
            assert_eq!((one.conflicts(&other), other.conflicts(&one)), (*expected, *expected), "pair {index}");
        }
    }
}
