//! Tells from `package.json` which test runner a project uses, and with which arguments and environment.

#![expect(clippy::disallowed_methods, reason = "no run has begun, and each will read the files through the world")]

mod follow;
pub mod glob;
mod guess;
mod installed;
mod node;
mod package;
mod runner;
mod shell;
mod walk;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use follow::Follower;
pub use guess::imported_runner;
pub use installed::Installed;
pub use node::InstalledNode;
use package::Package;
pub use runner::Runner;
use shell::Shell;
pub use walk::matching_paths;

/// One start of a test runner.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TestCommand {
    pub runner: Runner,
    /// Where the command runs. It is absolute.
    pub folder: PathBuf,
    /// The runner's own, as the shell expands them. For Node, each `--test-*=value`, and then files or patterns.
    pub arguments: Vec<String>,
    /// Flags of `node` itself. A flag and its value are one word, as in `--import=tsx`.
    pub node_flags: Vec<String>,
    /// What the script and the package manager add to ours.
    pub environment: Vec<(String, String)>,
    /// A script that `node` runs in place of the runner's command, with the `arguments`. It starts Mocha through its
    /// API, or it declares tests with tape, tap or uvu.
    pub launcher: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TestCommands {
    pub commands: Vec<TestCommand>,
    /// What `npm test` would also run, such as linters, builds and runners for browsers.
    pub passed_over: Vec<String>,
}

/// What `npm test` runs, by the nearest `package.json` at or above `cwd`. With `wanted`, only that runner's commands,
/// or a bare one if no script has it. There are none if nothing tells.
pub fn test_commands(cwd: &Path, wanted: Option<Runner>) -> Result<TestCommands, String> {
    let cwd = cwd.canonicalize().map_err(|error| format!("cannot open {}: {error}.", cwd.display()))?;
    let mut follower = Follower::new(&cwd, wanted);
    let Some(package) = Package::nearest(&cwd)? else {
        let commands = wanted.map(|runner| Shell::new(&cwd).command(runner, Vec::new()));
        return Ok(TestCommands { commands: commands.into_iter().collect(), passed_over: Vec::new() });
    };
    follower.test(&package)?;
    if follower.found.commands.is_empty()
        && let Some(root) = package.workspace_root()?
    {
        // One config at the root often serves all workspaces.
        follower.test(&root)?;
        follower.found.commands.retain(|command| cwd.starts_with(&command.folder));
    }
    follower.finish(&package)
}
