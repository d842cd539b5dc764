//! What a run took from the disk, and how its files differ from the disk at the end.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::contents::Contents;
use super::inode::{Body, InodeId};
use super::{Overlay, ROOT};
use crate::FileKind;

/// Where `save_into` puts files that lie outside the directory that the run started in.
const ELSEWHERE: &str = "_root";

impl Overlay {
    /// Each file on the disk whose contents were read, with a hash of them, sorted by path.
    pub fn inputs(&self) -> Vec<(PathBuf, u64)> {
        let mut inputs: Vec<_> = self.inputs.iter().map(|entry| (entry.path.clone(), entry.hash())).collect();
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
            let relative = match path.strip_prefix(&self.first_cwd) {
                Ok(inside) => inside.to_owned(),
                Err(_) => Path::new(ELSEWHERE).join(path.strip_prefix("/").unwrap_or(&path)),
            };
            self.save(id, &clear_the_way(folder, &relative)?)?;
            if self.inode(id).is_directory() {
                let children = self.children(id).map_err(io::Error::other)?;
                unsaved.extend(children.into_iter().map(|(name, child)| (path.join(name), child)));
            }
        }
        Ok(())
    }

    #[expect(clippy::disallowed_types, reason = "the user asked for these files")]
    fn save(&mut self, id: InodeId, destination: &Path) -> io::Result<()> {
        self.load(id).map_err(io::Error::other)?;
        let inode = self.inode(id);
        match inode.stat.kind {
            FileKind::Directory => fs::create_dir_all(destination),
            FileKind::Symlink => symlink(OsStr::from_bytes(&inode.target().map_err(io::Error::other)?), destination),
            _ => {
                let file = fs::File::create(destination)?;
                file.set_len(inode.contents().map_or(0, Contents::size))?;
                for piece in inode.contents().into_iter().flat_map(Contents::pieces) {
                    let (position, bytes) = piece.map_err(io::Error::other)?;
                    file.write_all_at(&bytes, position)?;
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

/// Makes the directories above `folder/relative`, and removes any file at it. Links are refused on the way, since one
/// left by an earlier run could lead out of the folder.
fn clear_the_way(folder: &Path, relative: &Path) -> io::Result<PathBuf> {
    let mut path = folder.to_owned();
    for (depth, name) in relative.iter().enumerate() {
        if depth > 0 && path.is_symlink() {
            return Err(io::Error::other(format!("{} is a symbolic link; save into an empty folder", path.display())));
        }
        fs::create_dir_all(&path)?;
        path.push(name);
    }
    if path != folder && fs::symlink_metadata(&path).is_ok_and(|existing| !existing.is_dir()) {
        fs::remove_file(&path)?;
    }
    Ok(path)
}
