//! `node/profile.native`: the behaviours in which the versions of Node differ. No other code knows a version.
//!
//! `js/profile.native.d.ts` says what each means.

use everytick_engine::{Context, NativeModule, Result, natives};
use everytick_loop::node::NodeVersion::{self, V22, V24};
use everytick_runtime::Run;

pub(crate) const NATIVES: NativeModule = natives!("node/profile.native", {
    "behaviours" => |cx: Context<'_>| Ok(behaviours(Run::of(cx).config.node).collect::<Vec<_>>()),
    "versions" => versions,
});

pub(crate) const DRAINS_BEFORE_IMMEDIATES: &str = "drainsBeforeImmediates";

const BEHAVIOURS: &[(&str, &[NodeVersion])] = &[
    (DRAINS_BEFORE_IMMEDIATES, &[V22, V24]),
    ("movesFilesInSeveralJobs", &[V22, V24]),
    ("listsTreesInSeveralJobs", &[V22, V24]),
    ("settlesStatsSooner", &[V22, V24]),
    ("joinsChunksOnRead", &[V22, V24]),
    ("iteratesWithGenerator", &[V22, V24]),
    ("announcesEveryEnd", &[V22, V24]),
    ("endsMessagesByFinishEvent", &[V22, V24]),
    ("closesMessagesLater", &[V22, V24]),
    ("removesTreesWithRmdir", &[V22, V24]),
    ("sortsShortArraysByRuns", &[V22, V24]),
    ("hidesProxies", &[V22, V24]),
    ("readsFirstDispatcher", &[V22, V24]),
    ("lacksMembersOf26", &[V22, V24]),
    ("pausesDestroyedStreams", &[V22]),
    ("lacksModuleExportsName", &[V22]),
    ("requiresModulesBeingImported", &[V22]),
    ("importsSlowly", &[V22]),
    ("bracketsSymbolKeys", &[V22]),
    ("reportsAsTap", &[V22]),
    ("lacksMembersOf24", &[V22]),
];

pub(crate) fn behaviours(version: NodeVersion) -> impl Iterator<Item = &'static str> {
    BEHAVIOURS.iter().filter(move |(_, versions)| versions.contains(&version)).map(|(name, _)| *name)
}

fn versions(cx: Context<'_>) -> Result<Vec<&'static str>> {
    Ok(Vec::from(match Run::of(cx).config.node {
        V22 => ["22.22.3", "127", "6.24.1", "12.4.254.21-node.56"],
        V24 => ["24.16.0", "137", "7.25.0", "13.6.233.17-node.49"],
        _ => ["26.10.0", "147", "8.10.2", "14.6.202.34-node.34"],
    }))
}
