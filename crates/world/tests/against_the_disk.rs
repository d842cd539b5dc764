//! Random system calls go to each world and straight to a real folder, and must give the same answers.

#![cfg(target_os = "linux")]
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "the real disk is the reference")]

use std::fs;
use std::io::{self, Read, Write};
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use everytick_world::real::RealFiles;
use everytick_world::{Disk, Errno, Fd, Files, OpenFlags, Stat, Target};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Call {
    Mkdir(String),
    Rmdir(String),
    Unlink(String),
    Rename(String, String),
    Link(String, String),
    Symlink(String, String),
    Readlink(String),
    Readdir(String),
    Realpath(String),
    Stat(String),
    Lstat(String),
    Open(String, OpenFlags),
    Read(usize, Option<u64>),
    Write(usize, Vec<u8>, Option<u64>),
    Truncate(usize, u64),
    Fstat(usize),
}

/// No path holds `..`, so none leaves the folder.
fn path() -> impl Strategy<Value = String> {
    prop_oneof![6 => "[abc]", 4 => "[abc]/[abc]", 1 => "[abc]/[abc]/[abc]", 1 => "[abc]/", 1 => "\\./[abc]//[abc]"]
}

/// A final slash can add a second fault to a rename or a link, and which of the two it reports is up to the kernel.
fn bare_path() -> impl Strategy<Value = String> {
    path().prop_map(|path| path.trim_end_matches('/').to_owned())
}

fn flags() -> impl Strategy<Value = OpenFlags> {
    let extras =
        [OpenFlags::CREATE, OpenFlags::EXCLUSIVE, OpenFlags::TRUNCATE, OpenFlags::APPEND, OpenFlags::NO_FOLLOW];
    (0..3u32, prop::sample::subsequence(extras.to_vec(), 0..3))
        .prop_map(|(access, extras)| extras.into_iter().fold(OpenFlags(access), |all, flag| all | flag))
}

fn call() -> impl Strategy<Value = Call> {
    let position = || prop::option::of(0..12u64);
    prop_oneof![
        2 => path().prop_map(Call::Mkdir),
        1 => path().prop_map(Call::Rmdir),
        1 => path().prop_map(Call::Unlink),
        2 => (bare_path(), bare_path()).prop_map(|(from, to)| Call::Rename(from, to)),
        1 => (path(), path()).prop_map(|(from, to)| Call::Link(from, to)),
        1 => (bare_path(), path()).prop_map(|(target, path)| Call::Symlink(target, path)),
        1 => path().prop_map(Call::Readlink),
        1 => path().prop_map(Call::Readdir),
        1 => path().prop_map(Call::Realpath),
        1 => path().prop_map(Call::Stat),
        1 => path().prop_map(Call::Lstat),
        4 => (path(), flags()).prop_map(|(path, flags)| Call::Open(path, flags)),
        2 => (0..4usize, position()).prop_map(|(file, at)| Call::Read(file, at)),
        2 => (0..4usize, prop::collection::vec(any::<u8>(), 1..5), position())
            .prop_map(|(file, data, at)| Call::Write(file, data, at)),
        1 => (0..4usize, 0..12u64).prop_map(|(file, size)| Call::Truncate(file, size)),
        1 => (0..4usize).prop_map(Call::Fstat),
    ]
}

type Answer = Result<String, i32>;

fn shown<T: std::fmt::Debug>(value: T) -> String {
    format!("{value:?}")
}

/// File systems differ in the size and the link count that they give a directory.
fn attributes(mode: u32, size: u64, links: u64) -> String {
    let kind = mode >> 12;
    if kind == 4 { "directory".into() } else { shown((kind, size, links)) }
}

struct Reference {
    root: PathBuf,
    open: Vec<fs::File>,
}

impl Reference {
    fn perform(&mut self, call: &Call) -> Answer {
        self.try_call(call).map_err(|error| error.raw_os_error().unwrap())
    }

    fn try_call(&mut self, call: &Call) -> io::Result<String> {
        let at = |path: &String| self.root.join(path);
        let file = |index: &usize| self.open.get(*index).ok_or(io::Error::from_raw_os_error(Errno::EBADF.number()));
        let described = |metadata: fs::Metadata| attributes(metadata.mode(), metadata.len(), metadata.nlink());
        Ok(match call {
            Call::Mkdir(path) => shown(fs::create_dir(at(path))?),
            Call::Rmdir(path) => shown(fs::remove_dir(at(path))?),
            Call::Unlink(path) => shown(fs::remove_file(at(path))?),
            Call::Rename(from, to) => shown(fs::rename(at(from), at(to))?),
            Call::Link(from, to) => shown(fs::hard_link(at(from), at(to))?),
            Call::Symlink(target, path) => shown(symlink(target, at(path))?),
            Call::Readlink(path) => shown(fs::read_link(at(path))?),
            Call::Readdir(path) => {
                let mut names: Vec<_> = fs::read_dir(at(path))?.map(|entry| entry.unwrap().file_name()).collect();
                names.sort();
                shown(names)
            }
            Call::Realpath(path) => shown(fs::canonicalize(at(path))?.strip_prefix(&self.root).unwrap()),
            Call::Stat(path) => described(fs::metadata(at(path))?),
            Call::Lstat(path) => described(fs::symlink_metadata(at(path))?),
            Call::Open(path, OpenFlags(bits)) => {
                let mut options = fs::OpenOptions::new();
                options.read(bits & 3 != 1).write(bits & 3 != 0).custom_flags(*bits as i32);
                let opened = options.open(at(path))?;
                self.open.push(opened);
                shown(())
            }
            Call::Read(index, position) => {
                let mut bytes = [0; 4];
                let mut file = file(index)?;
                let count =
                    if let Some(at) = position { file.read_at(&mut bytes, *at)? } else { file.read(&mut bytes)? };
                shown(&bytes[..count])
            }
            Call::Write(index, data, Some(at)) => shown(file(index)?.write_all_at(data, *at)?),
            Call::Write(index, data, None) => shown(file(index)?.write_all(data)?),
            Call::Truncate(index, size) => shown(file(index)?.set_len(*size)?),
            Call::Fstat(index) => described(file(index)?.metadata()?),
        })
    }
}

struct World {
    files: Files,
    root: PathBuf,
    open: Vec<Fd>,
}

impl World {
    fn perform(&mut self, call: &Call) -> Answer {
        self.try_call(call).map_err(Errno::number)
    }

    fn try_call(&mut self, call: &Call) -> Result<String, Errno> {
        let (files, at) = (&mut self.files, |path: &String| self.root.join(path));
        let fd = |index: &usize| self.open.get(*index).copied().unwrap_or(Fd(999));
        let described = |stat: Stat| attributes(stat.mode(), stat.size, stat.links.into());
        Ok(match call {
            Call::Mkdir(path) => shown(files.mkdir(&at(path), 0o777)?),
            Call::Rmdir(path) => shown(files.rmdir(&at(path))?),
            Call::Unlink(path) => shown(files.unlink(&at(path))?),
            Call::Rename(from, to) => shown(files.rename(&at(from), &at(to))?),
            Call::Link(from, to) => shown(files.link(&at(from), &at(to))?),
            Call::Symlink(target, path) => shown(files.symlink(target.as_ref(), &at(path))?),
            Call::Readlink(path) => shown(files.readlink(&at(path))?),
            Call::Readdir(path) => shown(files.readdir(&at(path))?.into_iter().map(|e| e.0).collect::<Vec<_>>()),
            Call::Realpath(path) => shown(files.realpath(&at(path))?.strip_prefix(&self.root).unwrap()),
            Call::Stat(path) => described(files.stat(&at(path))?),
            Call::Lstat(path) => described(files.lstat(&at(path))?),
            Call::Open(path, flags) => {
                self.open.push(files.open(&at(path), *flags, 0o666)?);
                shown(())
            }
            Call::Read(index, position) => shown(files.read(fd(index), 4, *position)?),
            Call::Write(index, data, position) => shown(files.write(fd(index), data, *position)?),
            Call::Truncate(index, size) => shown(files.truncate(fd(index), *size)?),
            Call::Fstat(index) => described(files.stat_of(Target::Open(fd(index)))?),
        })
    }
}

fn populate(root: &Path) -> PathBuf {
    fs::create_dir_all(root.join("a/b")).unwrap();
    fs::write(root.join("a/a"), "first file").unwrap();
    fs::write(root.join("a/b/c"), "deep").unwrap();
    symlink("a/b", root.join("b")).unwrap();
    fs::canonicalize(root).unwrap()
}

/// Every path under `root`, with a file's bytes or a link's target.
fn snapshot(root: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for entry in fs::read_dir(root).unwrap() {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path())).unwrap();
        let inside = match fs::read_link(&path) {
            Ok(target) => shown(target),
            Err(_) if path.is_dir() => shown(snapshot(&path)),
            Err(_) => shown(fs::read(&path).unwrap()),
        };
        lines.push(format!("{name:?}: {inside}"));
    }
    lines.sort();
    lines
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(26),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn both_worlds_answer_as_linux_does(calls in prop::collection::vec(call(), 1..60)) {
        let folder = tempfile::tempdir().unwrap();
        let [reference, simulated, real] = ["reference", "simulated", "real"].map(|name| populate(&folder.path().join(name)));
        let before = snapshot(&simulated);
        let mut reference = Reference { root: reference, open: Vec::new() };
        let mut simulated = World { files: Files::simulated(Disk::new(), "/".into()), root: simulated, open: Vec::new() };
        let mut real = World { files: Files::Real(RealFiles::default()), root: real, open: Vec::new() };
        for call in &calls {
            let answer = reference.perform(call);
            prop_assert_eq!(&simulated.perform(call), &answer, "simulated {:?}", call);
            prop_assert_eq!(&real.perform(call), &answer, "real {:?}", call);
        }
        real.open.iter().for_each(|&fd| real.files.close(fd).unwrap());
        prop_assert_eq!(snapshot(&simulated.root), before);
        prop_assert_eq!(snapshot(&real.root), snapshot(&reference.root));
    }
}
