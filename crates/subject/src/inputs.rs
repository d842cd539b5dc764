//! Opens the files that a request names: its program, recording, root and scenario.

use std::path::{Path, PathBuf};

use everytick_browser::{EntryKind, INDEX, PageConfig, Scenario};
use everytick_runtime::{Entry, World};
use everytick_world::har::{Archive, Recorder};
use everytick_world::{Errno, Files, Stopwatch, reads, real};

use crate::{Mode, Request};

/// The real path of a file that can be read.
pub(crate) fn find(files: &mut Files, path: &Path) -> Result<PathBuf, String> {
    let found = files.realpath(path).and_then(|real| files.read_whole(&real).map(|_| real));
    found.map_err(|errno| {
        let fix = if errno == Errno::EISDIR { "Name a file in it." } else { "Check the path." };
        format!("cannot read {}: {}. {fix}", path.display(), errno.description())
    })
}

/// The `index.html` of `path`, if that is a folder.
pub(crate) fn index_of(files: &mut Files, path: &Path) -> Result<Option<PathBuf>, String> {
    let is_folder = files.realpath(path).and_then(|real| files.read_whole(&real)).err() == Some(Errno::EISDIR);
    let lacks_index =
        |_| format!("the folder {} has no {INDEX}. Name the folder of a built app, or a file to run.", path.display());
    // A link at the index leads to another name, and the folder is still the root.
    let index = |files: &mut Files| Some(files.realpath(path).ok()?.join(INDEX));
    is_folder
        .then(|| find(files, &path.join(INDEX)).map(|real| index(files).unwrap_or(real)))
        .transpose()
        .map_err(lacks_index)
}

pub(crate) fn open_world(request: &Request, files: &mut Files) -> Result<World, String> {
    Ok(match &request.mode {
        Mode::Simulated { har } => {
            let archive = har.as_ref().map(|path| read_archive(files, path, &request.har_ignore)).transpose()?;
            World::Simulated { archive }
        }
        Mode::Real { har, keeps_credentials } => {
            let prepare = |path: &PathBuf| {
                // A mistyped path must not overwrite the user's program.
                let has_contents = files.stat(path).is_ok_and(|stat| stat.size > 0);
                if has_contents && !reads::read_earlier_output(path).is_ok_and(|bytes| Recorder::may_replace(&bytes)) {
                    return Err(format!(
                        "{} exists and is not a HAR file. Give --record-har another name.",
                        path.display()
                    ));
                }
                Recorder::prepare(path, *keeps_credentials, &request.config.environment).map_err(|error| {
                    format!("cannot write {}: {error}. Give --record-har another file.", path.display())
                })
            };
            real::raise_limit_on_open_files();
            World::Real { recorder: har.as_ref().map(prepare).transpose()?, stopwatch: Stopwatch::start() }
        }
    })
}

fn read_archive(files: &mut Files, path: &Path, ignored: &[String]) -> Result<Archive, String> {
    let real = find(files, path)?;
    let bytes = files.read_whole(&real).unwrap_or_default();
    let folder = real.parent().unwrap_or(&real);
    // No link leads out of the folder.
    let mut read_beside = |name: &Path| match files.realpath(&folder.join(name))? {
        attached if attached.starts_with(folder) => files.read_whole(&attached),
        _ => Err(Errno::EACCES),
    };
    Archive::parse(&bytes, &mut read_beside, ignored).map_err(|error| {
        format!("{} is not a HAR file: {error}. Make one with --record-har, or in a browser.", path.display())
    })
}

pub(crate) fn page_config_of(
    request: &Request,
    entry: &Entry,
    kind: EntryKind,
    files: &mut Files,
) -> Result<PageConfig, String> {
    let file = if let Entry::File(path) = entry { Some(path) } else { None };
    let folder = request.root.as_deref().or(file.and_then(|file| file.parent())).unwrap_or(&request.config.cwd);
    let root = files.readdir(folder).and_then(|_| files.realpath(folder));
    let root = root.map_err(|errno| {
        format!("cannot serve {}: {}. Give --root a folder.", folder.display(), errno.description())
    })?;
    if let Some(file) = file.filter(|file| !file.starts_with(&root)) {
        return Err(format!("{} is outside {}. Give --root a folder that holds it.", file.display(), root.display()));
    }
    let mut scenario = request.scenario.as_ref().map_or(Ok(Scenario::default()), |path| read_scenario(files, path))?;
    for selector in &request.clicks {
        scenario.click(selector.clone());
    }
    if let Some((server, path)) = scenario.server.as_mut().zip(request.scenario.as_ref()) {
        if matches!(request.mode, Mode::Real { .. }) {
            return Err("a scenario's \"server\" runs only in a simulation. Leave out --real, or start the server \
                 yourself and take it out of the scenario."
                .to_owned());
        }
        // A scenario from a pipe has no folder.
        let folder = path.parent().filter(|folder| !folder.starts_with("/dev")).unwrap_or(Path::new(""));
        server.file = find(files, &folder.join(&server.file))?;
        server.cwd = server.cwd.as_ref().map(|cwd| request.config.cwd.join(folder).join(cwd));
    }
    Ok(PageConfig { root, scenario, entry: kind, server_host: everytick_node::SERVER_HOST })
}

pub(crate) fn app_of(files: &mut Files, scenario: &Path) -> Result<PathBuf, String> {
    let app = read_scenario(files, scenario)?.app.ok_or_else(|| {
        format!("the scenario {} names no \"app\". Add that, or name the page and use --scenario.", scenario.display())
    })?;
    Ok(scenario.with_file_name("").join(app))
}

fn read_scenario(files: &mut Files, path: &Path) -> Result<Scenario, String> {
    let bytes = match real::read_pipe(path) {
        Some(bytes) => bytes,
        None => find(files, path).map(|real| files.read_whole(&real).unwrap_or_default().to_vec())?,
    };
    Scenario::parse(&bytes).map_err(|error| {
        let example = r##"{"input": [{"click": "#go", "wait": 100}], "latency": {"slow.json": 80}}"##;
        format!("the scenario {} is malformed: {error}.\nA scenario looks like this: {example}", path.display())
    })
}
