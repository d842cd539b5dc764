//! The `node` that would run the project's tests.

use std::process::{Command, Stdio};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct InstalledNode {
    pub major: u32,
    pub minor: u32,
}

/// Each flag turns off a way of loading modules, for the releases before these in each major version.
const LOADING_FEATURES: [(&str, &[(u32, u32)]); 3] = [
    ("--no-experimental-strip-types", &[(22, 18), (23, 6)]),
    ("--no-experimental-require-module", &[(20, 19), (22, 12), (23, 0)]),
    ("--no-experimental-detect-module", &[(20, 19), (22, 7), (23, 0)]),
];

impl InstalledNode {
    /// The one on the `PATH`, if there is one.
    pub fn find() -> Option<InstalledNode> {
        let mut numbers = InstalledNode::version().strip_prefix('v')?.split('.').map(str::parse);
        Some(InstalledNode { major: numbers.next()?.ok()?, minor: numbers.next()?.ok()? })
    }

    /// As it prints that. Empty if there is none.
    pub fn version() -> &'static str {
        static VERSION: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let mut command = Command::new("node");
            let output = command.arg("--version").env_remove("NODE_OPTIONS").stdin(Stdio::null()).output();
            output.map(|output| output.stdout).unwrap_or_default()
        });
        str::from_utf8(&VERSION).unwrap_or_default()
    }

    /// The flags that make a later Node load modules as this one does. Runners choose a compiler by what loading throws.
    pub fn loading_flags(self) -> impl Iterator<Item = &'static str> {
        let has = move |first_releases: &[(u32, u32)]| {
            first_releases.iter().any(|&(major, minor)| self.major == major && self.minor >= minor) || self.major > 23
        };
        LOADING_FEATURES.into_iter().filter(move |(_, first_releases)| !has(first_releases)).map(|(flag, _)| flag)
    }
}

#[cfg(test)]
mod tests {
    use super::InstalledNode;

    #[test]
    fn older_releases_load_less() {
        let count = |major, minor| InstalledNode { major, minor }.loading_flags().count();
        assert_eq!([count(18, 20), count(20, 20), count(21, 7), count(22, 11), count(22, 22)], [3, 1, 3, 2, 0]);
        assert_eq!([count(23, 5), count(24, 0), count(27, 0)], [1, 0, 0]);
    }
}
