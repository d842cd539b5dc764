//! Turns a request back into the arguments of an `everytick` command.

use std::path::PathBuf;

use everytick_explore::Token;
use everytick_runtime::{Limits, Until};

use crate::{Code, Mode, Request};

/// `words` are those of [`Request::words`].
pub fn command_line(verb: &str, token: &Token, words: &str) -> String {
    format!("everytick {verb} --schedule {token} {words}")
}

impl Request {
    /// The command's arguments, quoted for a shell, without the settings that a schedule's token holds.
    pub fn words(&self) -> String {
        let (path, usual) = (|path: &PathBuf| path.display().to_string(), Limits::default());
        let Limits { real_time: _, until, microtasks, memory, stack, output, workers } = self.config.limits;
        let until = match until {
            Until::Endless => None,
            Until::Time(ms) => Some(format!("{ms}ms")),
            Until::Never => Some("never".to_owned()),
        };
        let har = if let Mode::Simulated { har } = &self.mode { har.as_ref() } else { None };
        let (code, file) = match &self.code {
            Code::Text(text) => (Some(text.clone()), None),
            Code::File(file) if path(file).starts_with('-') => (None, Some(format!("./{}", path(file)))),
            Code::File(file) => (None, Some(path(file))),
            Code::Stdin => (None, Some("-".to_owned())),
        };
        let flags = [
            ("--host", self.host.map(|host| format!("{host:?}").to_lowercase())),
            ("--scenario", self.scenario.as_ref().map(path)),
            ("--root", self.root.as_ref().map(path)),
            ("--har", har.map(path)),
            ("--until", until),
            ("--max-stack", (stack != usual.stack).then(|| (stack >> 20).to_string())),
            ("--max-output", (output != usual.output).then(|| (output >> 20).to_string())),
            ("--max-workers", (workers != usual.workers).then(|| workers.to_string())),
            ("--max-microtasks", (microtasks != usual.microtasks).then(|| microtasks.to_string())),
            ("--max-memory", (memory != usual.memory).then(|| (memory >> 20).to_string())),
            ("-e", code),
        ];
        let clicks = self.clicks.iter().map(|selector| ("--click", Some(selector.clone())));
        let ignored = self.har_ignore.iter().map(|name| ("--har-ignore", Some(name.clone())));
        let of_harness = self.config.harness.iter().flat_map(|harness| harness.flags(self.selection.as_ref()));
        let flags = flags.into_iter().chain(ignored).chain(clicks);
        let flags = flags.filter_map(|(flag, value)| Some(flag_with_value(flag, value?))).flatten();
        let words: Vec<String> =
            flags.chain(of_harness).chain(file).chain(self.config.arguments.iter().cloned()).collect();
        // Only a NUL cannot be quoted, and no argument holds one.
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

/// A value that starts with a dash would be read as the next flag.
pub fn flag_with_value(flag: &str, value: String) -> Vec<String> {
    if value.starts_with('-') && flag != "-e" { vec![format!("{flag}={value}")] } else { vec![flag.to_owned(), value] }
}
