//! One test of a file, for `run`, `trace` and `explore`.

use std::path::PathBuf;
use std::sync::Arc;

use everytick_subject::{Code, Request};

use crate::groups::{FileGroup, absolute, find};
use crate::inputs::Journal;
use crate::plan::{Mode, RunnerSettings, Selection, TestId, TestPlan, WHOLE_FILE};
use crate::side::Side;

pub struct SingleTest {
    pub name: String,
    /// The tests before it run too.
    pub is_in_order: bool,
    /// False for a search.
    pub is_replay: bool,
    /// Other files that are loaded with its own.
    pub with: Vec<PathBuf>,
    /// The label of its group.
    pub project: Option<String>,
}

impl SingleTest {
    /// Makes a request for the file run this test, as `everytick test` would.
    pub fn request(self, usual: Request, settings: RunnerSettings) -> Result<Request, String> {
        let (group, file, side) = self.find(&usual, &settings)?;
        let mode = match () {
            () if self.name == WHOLE_FILE => Mode::Everything,
            () if self.is_in_order => Mode::WithEarlier,
            () => Mode::Alone,
        };
        let test = (mode != Mode::Everything).then(|| TestId { file, name: self.name.into() });
        let selection = Selection { is_replay: self.is_replay, ..group.select(&usual.config.cwd, mode, test) };
        let request = Arc::new(TestPlan { settings, group, side, journal: Journal::new(None) }).request(&usual, file);
        Ok(Request { selection: Some(Arc::new(selection)), code: usual.code, ..request })
    }

    fn find(&self, request: &Request, settings: &RunnerSettings) -> Result<(FileGroup, usize, Arc<Side>), String> {
        let cwd = &request.config.cwd;
        let path = match &request.code {
            Code::File(path) if cwd.join(path).is_file() => path,
            _ => {
                let group = FileGroup::of_file(PathBuf::new(), cwd).into_page();
                let side = Side::of(&group.command, None);
                return Ok((group, 0, side));
            }
        };
        let paths = if self.with.is_empty() { std::slice::from_ref(path) } else { &self.with };
        let found = find(request, paths, settings.runner)?;
        let position =
            |group: &FileGroup| group.files.iter().position(|file| absolute(cwd, file) == absolute(cwd, path));
        let groups = found.groups.iter().filter(|group| self.project.is_none() || group.label == self.project);
        let mut groups = groups
            .filter_map(|group| Some((FileGroup::clone(group), position(group)?, found.sides[group.side].clone())));
        groups.next().ok_or_else(|| {
            format!("{} is not among the files that --with and --project choose. Check these flags.", path.display())
        })
    }
}
