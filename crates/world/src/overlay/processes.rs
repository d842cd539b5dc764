//! What belongs to each process: its folder, its descriptors and its mask. System calls are those of the selected one.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::Overlay;
use super::descriptors::{Fd, OpenFile, Printed};
use crate::Errno;

#[derive(Clone, Default)]
pub(super) struct ProcessFiles {
    /// The first process of a run is 0.
    pub number: u32,
    /// The working directory, once the program has changed it.
    pub cwd: Option<PathBuf>,
    pub descriptors: Vec<Option<OpenFile>>,
    pub umask: u32,
    pub stdin_position: usize,
    /// What a child has been sent and has not read. None if its standard input is the run's own.
    pub piped_input: Option<VecDeque<u8>>,
    pub printed: Vec<Printed>,
}

impl Overlay {
    pub fn select_process(&mut self, number: u32) {
        if let Some(other) = self.other_processes.iter_mut().find(|other| other.number == number) {
            std::mem::swap(&mut self.process, other);
        }
    }

    /// Adds a child of the selected process. `inherited` has pairs of a descriptor of the child's and one of the parent's.
    pub fn add_process(
        &mut self,
        number: u32,
        cwd: &Path,
        inherited: &[(Fd, Fd)],
        has_own_input: bool,
    ) -> Result<(), Errno> {
        let files = inherited.iter().map(|&(_, fd)| self.share_open_file(fd)).collect::<Result<Vec<_>, _>>()?;
        let (parent, cwd) = (self.process.number, Some(self.enterable(cwd)?));
        let piped_input = has_own_input.then(VecDeque::new);
        let child = ProcessFiles { number, cwd, umask: self.process.umask, piped_input, ..ProcessFiles::default() };
        self.other_processes.push(child);
        self.select_process(number);
        let installed = inherited.iter().zip(files).try_for_each(|(&(fd, _), file)| self.install(fd, file));
        self.select_process(parent);
        installed
    }

    /// Closes the descriptors of the selected process, which is a child, and selects the first.
    pub fn end_process(&mut self) {
        let number = self.process.number;
        for fd in 0..self.process.descriptors.len() {
            // Most numbers are not open.
            self.close(Fd(fd as u32)).ok();
        }
        self.select_process(0);
        self.other_processes.retain(|other| other.number != number);
    }

    pub fn has_several_processes(&self) -> bool {
        !self.other_processes.is_empty()
    }

    /// The unread standard input of the selected process, if that is not the run's own.
    pub fn piped_input(&mut self) -> Option<&mut VecDeque<u8>> {
        self.process.piped_input.as_mut()
    }
}
