//! What a run took from the disk, and how its files differ from the disk at the end.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::contents::Contents;
use super::inode::{Body, InodeId};
use super::{Overlay, ROOT};
use crate::{FileKind, reads, replace_file_with};

/// Where `save_into` puts files that lie outside the directory that the run started in.
const ELSEWHERE: &str = "_root";

impl Overlay {
    /// Each file on the disk whose contents were read, with a hash of them, sorted by path.
    pub fn inputs(&self) -> Vec<(PathBuf, u64)> {
        let mut inputs: Vec<_> = self.tree.inputs.iter().map(|entry| (entry.path.clone(), entry.hash())).collect();
        inputs.sort();
        inputs
    }

    /// The paths that the run created, rewrote or removed, sorted. What it made and removed again is not among them.
    pub fn written(&self) -> Vec<PathBuf> {
        self.changes().into_iter().map(|(path, _)| path).collect()
    }

    /// Really writes what the run created or rewrote into `folder`, which stands for the directory that the run
    /// started in. Anything outside that directory goes to `folder/_root`, under its whole path.
    pub fn save_into(&mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        // A directory that was moved takes along files that the run never looked at.
        let mut unsaved: Vec<_> = self.changes().into_iter().filter_map(|(path, id)| Some((path, id?))).collect();
        let mut saved = std::collections::BTreeSet::new();
        while let Some((path, id)) = unsaved.pop() {
            if !saved.insert(path.clone()) {
                continue;
            }
            let relative = match path.strip_prefix(&self.tree.first_cwd) {
                Ok(inside) => inside.to_owned(),
                Err(_) => Path::new(ELSEWHERE).join(path.strip_prefix("/").unwrap_or(&path)),
            };
            let destination = make_folders(folder, &relative)?;
            // In the folder that the run started in, the program itself has asked for each change.
            let is_in_place = reads::is_same_file(&destination, &path);
            if !is_in_place && reads::was_read(&destination) {
                return Err(io::Error::other(format!("{} is an input of the run", destination.display())));
            }
            self.save(id, &destination, is_in_place, destination == folder)?;
            if self.inode(id).is_directory() {
                let children = self.children(id).map_err(io::Error::other)?;
                unsaved.extend(children.into_iter().map(|(name, child)| (path.join(name), child)));
            }
        }
        Ok(())
    }

    fn save(&mut self, id: InodeId, destination: &Path, is_in_place: bool, is_top: bool) -> io::Result<()> {
        self.load(id).map_err(io::Error::other)?;
        let inode = self.inode(id);
        let earlier = fs::symlink_metadata(destination).ok().filter(|earlier| !earlier.is_dir() && !is_top);
        let is_rewritten = inode.stat.kind == FileKind::File && earlier.as_ref().is_some_and(fs::Metadata::is_file);
        if earlier.is_some() && !is_rewritten {
            fs::remove_file(destination)?;
        }
        match inode.stat.kind {
            FileKind::Directory => fs::create_dir_all(destination),
            FileKind::Symlink => symlink(OsStr::from_bytes(&inode.target().map_err(io::Error::other)?), destination),
            _ => {
                replace_file_with(destination, |out| {
                    out.get_ref().set_len(inode.contents().map_or(0, Contents::size))?;
                    let mut pieces = inode.contents().into_iter().flat_map(Contents::pieces);
                    pieces.try_for_each(|piece| {
                        let (position, bytes) = piece.map_err(io::Error::other)?;
                        out.get_ref().write_all_at(&bytes, position)
                    })
                })?;
                if is_rewritten && !is_in_place {
                    return Ok(());
                }
                fs::set_permissions(destination, fs::Permissions::from_mode(inode.stat.permissions & 0o777))
            }
        }
    }

    /// Each path that differs from the disk, with what is there now.
    fn changes(&self) -> Vec<(PathBuf, Option<InodeId>)> {
        let mut changes = Vec::new();
        let mut unvisited = vec![(PathBuf::from("/"), Some(ROOT))];
        while let Some((path, id)) = unvisited.pop() {
            let inode = id.map(|id| self.inode(id));
            if let Some(Body::Directory(listing)) = inode.map(|inode| &inode.body) {
                unvisited.extend(listing.entries.iter().rev().map(|(name, &child)| (path.join(name), child)));
            }
            let untouched = inode.is_some_and(|inode| {
                !matches!(inode.body, Body::Own(_)) && inode.origin.as_ref().is_some_and(|origin| origin.path == path)
            });
            if !untouched {
                changes.push((path, id));
            }
        }
        changes
    }
}

/// Makes the directories above `folder/relative`, and gives that path. Links are refused on the way, since one
/// left by an earlier run could lead out of the folder.
fn make_folders(folder: &Path, relative: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for (depth, name) in relative.iter().enumerate() {
        if depth > 0 && path.is_symlink() {
            return Err(io::Error::other(format!("{} is a symbolic link; save into an empty folder", path.display())));
        }
        fs::create_dir_all(&path)?;
        path.push(name);
    }
    Ok(path)
}
