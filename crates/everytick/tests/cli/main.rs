//! The `everytick` command, used as a user would.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests work in the real world")]

mod address_space;
mod blame;
mod cache;
mod computing;
mod confirm;
mod cookies;
mod counting;
mod errors;
mod explore;
mod faults;
mod fetch;
mod files;
mod formats;
mod freed_nodes;
mod fuzz;
mod generated_reasons;
mod intl;
mod isolation;
mod limits;
mod local_settings;
mod node_flags;
mod node_versions;
mod outputs;
mod page_limits;
mod pages;
mod real;
mod real_http;
mod reasons;
mod recipes;
mod recording;
mod reductions;
mod rig;
mod saved_files;
mod saved_recordings;
mod server;
mod shards;
mod sizes;
mod snapshots;
mod suites;
mod test;
mod time;
mod trace;
mod variations;
mod verdicts;
