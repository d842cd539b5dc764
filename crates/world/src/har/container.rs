//! What holds a recording and its attached bodies: a folder, or a zip file as Playwright makes it.

use std::io::{Cursor, Read};
use std::path::{Component, Path};
use std::sync::Arc;

use zip::ZipArchive;

use super::saved::Log;
use crate::Errno;

/// A member of a zip file that grows past this is refused.
const LONGEST: u64 = 1 << 30;

/// Reads a file by its path from the recording's folder.
pub(super) type ReadBeside<'a> = &'a mut dyn FnMut(&Path) -> Result<Arc<[u8]>, Errno>;

pub(super) enum Container<'a> {
    Folder(ReadBeside<'a>),
    Zip(ZipArchive<Cursor<&'a [u8]>>),
}

impl<'a> Container<'a> {
    pub fn open(bytes: &'a [u8], read_beside: ReadBeside<'a>) -> Result<(Container<'a>, Log), String> {
        if !bytes.starts_with(b"PK") {
            return Ok((Container::Folder(read_beside), Log::parse(bytes)?));
        }
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
        let name = zip.file_names().flatten().find(|name| name.ends_with(".har")).map(|name| name.to_string());
        let mut container = Container::Zip(zip);
        let log = Log::parse(&container.read(&name.ok_or("it is a zip file with no .har file in it")?)?)?;
        Ok((container, log))
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        // A recording from elsewhere must not hand the user's other files to the program.
        let stays_inside =
            Path::new(name).components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir));
        let outcome = match self {
            Container::Folder(_) if !stays_inside => Err("it is outside the recording's folder".to_owned()),
            Container::Folder(read) => {
                read(Path::new(name)).map(|bytes| bytes.to_vec()).map_err(|errno| errno.to_string())
            }
            Container::Zip(zip) => zip.by_name(name).map_err(|error| error.to_string()).and_then(|member| {
                let mut bytes = Vec::new();
                match member.take(LONGEST).read_to_end(&mut bytes).map_err(|error| error.to_string())? as u64 {
                    LONGEST => Err("it is over 1 GiB".to_owned()),
                    _ => Ok(bytes),
                }
            }),
        };
        outcome.map_err(|problem| format!("{name} cannot be read: {problem}"))
    }
}
