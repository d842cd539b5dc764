//! Keeps what workers have answered, for as long as all the inputs of its group hold.

#![expect(clippy::disallowed_methods, reason = "no run sees the cache")]

use std::path::{Path, PathBuf};
use std::time::Duration;

use everytick_explore::Options;
use everytick_loop::Id;
use everytick_project::InstalledNode;
use everytick_world::Disk;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::Job;
use crate::groups::{FileGroup, Found};
use crate::inputs::{Input, Source};
use crate::judge::TestToJudge;
use crate::report::Verdict;
use crate::worker::{Done, Work};

/// The shell keeps these for itself, and they differ with how a command was typed.
const IDLE_VARIABLES: [&str; 4] = ["_", "OLDPWD", "SHLVL", "EVERYTICK_CACHE"];
/// A project has a file for each set of flags and environment. Only the newest are kept.
const MOST_FILES: usize = 8;
const LONGEST_KEPT: Duration = Duration::from_secs(30 * 24 * 3600);
const MOST_OTHER_GROUPS: usize = 2000;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    inputs: IndexSet<Input, FxBuildHasher>,
    groups: FxHashMap<u64, Entry>,
}

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    /// Indices into [`Stored::inputs`].
    inputs: FxHashSet<usize>,
    answers: FxHashMap<u64, Done>,
}

pub(crate) struct Cache {
    file: Option<PathBuf>,
    stored: Stored,
    /// For each group of this job.
    keys: Vec<u64>,
    /// For each group whose inputs have changed: those that it had, each with whether it still holds.
    outdated: FxHashMap<usize, Vec<(usize, bool)>>,
    /// The same, once the group has a new entry.
    former: FxHashMap<usize, Vec<(usize, bool)>>,
    has_changed: bool,
}

fn hash_of(value: &impl Serialize) -> u64 {
    Id(0).with_bytes(&serde_json::to_vec(value).unwrap_or_default()).0
}

/// Of all that is the same for every test, and that no run reads from a file.
fn hash_of_job(job: &Job) -> u64 {
    let options = Options { jobs: 1, shard: None, ..job.options.clone() };
    let mut variables = job.request.config.environment.clone();
    variables.retain(|(name, _)| !IDLE_VARIABLES.contains(&name.as_str()));
    variables.sort();
    // Two builds may have one version.
    let binary = std::env::current_exe().and_then(std::fs::metadata).map(|file| (file.len(), file.modified().ok()));
    let versions = (env!("CARGO_PKG_VERSION"), binary.ok(), InstalledNode::version());
    let pattern = options.fail_on.as_ref().map(ToString::to_string);
    let options = format!("{:?}", Options { fail_on: None, ..options });
    hash_of(&(versions, options, pattern, job.request.words(), &job.settings, variables))
}

fn key_of(work: &Work) -> Option<u64> {
    match work {
        Work::Declare(_) => None,
        Work::Judge(test) => Some(hash_of(&TestToJudge { threads: 1, ..TestToJudge::clone(test) })),
        _ => Some(hash_of(work)),
    }
}

/// The user may keep other things in the folder, so only what has a name like ours is removed.
fn remove_old_projects(folder: &Path) -> std::io::Result<()> {
    let is_ours = |path: &Path| {
        path.file_stem()
            .is_some_and(|name| name.len() == 16 && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit))
    };
    let age = |path: &Path| std::fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    for project in std::fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| is_ours(path) && age(path) > Some(LONGEST_KEPT))
    {
        let files = std::fs::read_dir(&project).into_iter().flatten().flatten().map(|entry| entry.path());
        // Another job may be removing them too.
        files
            .filter(|file| is_ours(file) && file.extension().is_some_and(|end| end == "json"))
            .for_each(|file| drop(std::fs::remove_file(file)));
        let _ = std::fs::remove_dir(project);
    }
    Ok(())
}

impl Cache {
    /// With no `folder` it only gathers the inputs. A file that cannot be read counts as empty.
    pub fn open(folder: Option<&Path>, job: &Job, found: &Found) -> Cache {
        let project = hash_of(&job.request.config.cwd.to_string_lossy());
        let file = folder.map(|folder| folder.join(format!("{project:016x}/{:016x}.json", hash_of_job(job))));
        let stored = file.as_ref().and_then(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok());
        let keys =
            found.groups.iter().map(|group| hash_of(&FileGroup { side: 0, ..FileGroup::clone(group) })).collect();
        let mut cache = Cache {
            file,
            stored: stored.unwrap_or_default(),
            keys,
            outdated: FxHashMap::default(),
            former: FxHashMap::default(),
            has_changed: false,
        };
        let (disk, mut known) = (Disk::without_stdin(), FxHashMap::default());
        for (number, group) in found.groups.iter().enumerate() {
            let Some(entry) = cache.stored.groups.get(&cache.keys[number]) else { continue };
            let mut holds = |index: usize| {
                let input = cache.stored.inputs.get_index(index);
                let check =
                    || input.is_some_and(|(source, hash)| source.hash(&disk, &found.sides[group.side]) == *hash);
                (index, *known.entry((group.side, index)).or_insert_with(check))
            };
            let is_file = |index: &usize| matches!(cache.stored.inputs.get_index(*index), Some((Source::File(..), _)));
            let (files, questions): (Vec<_>, Vec<_>) = entry.inputs.iter().copied().partition(is_file);
            let mut checked = Vec::from_iter(files.into_iter().map(&mut holds));
            // A question may make a compiler run, so none is asked once the entry is known to be outdated.
            let mut is_valid = checked.iter().all(|(_, holds)| *holds);
            for index in questions {
                checked.push(if is_valid { holds(index) } else { (index, true) });
                is_valid &= checked[checked.len() - 1].1;
            }
            if !is_valid {
                cache.outdated.insert(number, checked);
            }
        }
        cache
    }

    fn entry(&self, group: usize) -> Option<&Entry> {
        self.stored.groups.get(&self.keys[group]).filter(|_| !self.outdated.contains_key(&group))
    }

    pub fn answer(&self, group: usize, work: &Work) -> Option<Done> {
        self.entry(group)?.answers.get(&key_of(work)?).cloned()
    }

    /// An outdated entry gives way, but its inputs are still known to [`Self::inputs`] in this job.
    pub fn add(&mut self, group: usize, work: &Work, done: &Done, inputs: Vec<Input>) {
        let Stored { inputs: all, groups } = &mut self.stored;
        let entry = groups.entry(self.keys[group]).or_default();
        if let Some(old) = self.outdated.remove(&group) {
            *entry = Entry::default();
            self.former.insert(group, old);
        }
        entry.inputs.extend(inputs.into_iter().map(|input| all.insert_full(input).0));
        // The limits on real time and memory depend on the machine's load.
        let may_not_last = matches!(done, Done::Judged(judged) if judged.result.verdict == Verdict::CannotRun);
        entry.answers.extend(key_of(work).filter(|_| !may_not_last).map(|key| (key, done.clone())));
        self.has_changed = true;
    }

    /// All that the group is known to read or to have read, each with whether it is as it was then.
    pub fn inputs(&self, group: usize) -> impl Iterator<Item = (&Input, bool)> {
        let former = self.outdated.get(&group).or(self.former.get(&group)).into_iter().flatten().copied();
        let present = self.entry(group).into_iter().flat_map(|entry| &entry.inputs).map(|&index| (index, true));
        former.chain(present).filter_map(|(index, holds)| Some((self.stored.inputs.get_index(index)?, holds)))
    }

    pub fn save(self) -> Result<(), String> {
        let Some(file) = self.file.filter(|_| self.has_changed) else { return Ok(()) };
        let Stored { inputs: all, mut groups } = self.stored;
        // Groups that the job did not have may be gone for good, so they must not pile up.
        let mut room = groups.len().min(self.keys.len() + MOST_OTHER_GROUPS)
            - self.keys.iter().filter(|key| groups.contains_key(key)).count();
        groups.retain(|key, _| self.keys.contains(key) || room.checked_sub(1).map(|left| room = left).is_some());
        let mut inputs = IndexSet::default();
        for entry in groups.values_mut() {
            let used = entry.inputs.iter().filter_map(|&index| all.get_index(index));
            entry.inputs = used.map(|input| inputs.insert_full(input.clone()).0).collect();
        }
        let folder = file.parent().expect("it lies in its project's folder");
        let write = || {
            // It holds the project's source, as that was transformed.
            std::os::unix::fs::DirBuilderExt::mode(std::fs::DirBuilder::new().recursive(true), 0o700).create(folder)?;
            everytick_world::replace_file_with(&file, |out| {
                Ok(serde_json::to_writer(out, &Stored { inputs, groups })?)
            })?;
            let mut files = Vec::from_iter(std::fs::read_dir(folder)?.flatten());
            files.sort_by_key(|file| file.metadata().and_then(|file| file.modified()).ok());
            files.iter().rev().skip(MOST_FILES).try_for_each(|file| std::fs::remove_file(file.path()))?;
            folder.parent().map_or(Ok(()), remove_old_projects)
        };
        write().map_err(|error| {
            format!(
                "cannot keep verdicts in {}: {}. Set EVERYTICK_CACHE, or give --no-cache.",
                folder.display(),
                error.kind()
            )
        })
    }
}
