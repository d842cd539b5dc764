//! Writes a preload from the parts in `preload/` that its rules need.

use everytick_loop::{Millis, Record, Variation};

use rustc_hash::FxHashSet;

use crate::calls::{Calls, Family};
use crate::rules::{Rules, Slow, Way};

const fn way(margin: Millis, slow: Slow) -> Way {
    Way {
        margin,
        slow,
        is_for_all: false,
        skips_packages: false,
        has_random_numbers: false,
        has_first_date_only: false,
        orders_timers: false,
    }
}

/// In the order in which they are tried.
const WAYS: [Way; 21] = [
    way(10, Slow::Start),
    Way { orders_timers: true, ..way(150, Slow::Start) },
    Way { orders_timers: true, is_for_all: true, has_first_date_only: true, ..way(25, Slow::Start) },
    Way { has_first_date_only: true, ..way(10, Slow::Start) },
    Way { skips_packages: true, ..way(10, Slow::Start) },
    way(10, Slow::Finish),
    way(2, Slow::Start),
    way(40, Slow::Start),
    Way { skips_packages: true, ..way(40, Slow::Start) },
    way(40, Slow::Finish),
    way(10, Slow::Write),
    way(10, Slow::Turn),
    way(10, Slow::All),
    Way { has_random_numbers: true, ..way(10, Slow::Start) },
    Way { has_random_numbers: true, ..way(2, Slow::Start) },
    way(2, Slow::Finish),
    Way { is_for_all: true, ..way(10, Slow::Start) },
    Way { is_for_all: true, ..way(40, Slow::Finish) },
    way(150, Slow::Start),
    way(150, Slow::Finish),
    way(0, Slow::Start),
];

/// The functions of a file in `preload/`, without what makes it a module. Gives the name of its export too.
pub(crate) fn functions_of(file: &str) -> (&str, &str) {
    let (functions, name) = file.rsplit_once("\nmodule.exports = ").expect("each file has one export");
    (&functions[functions.find("\n\n").expect("a blank line follows its head")..], name.trim_end_matches([';', '\n']))
}

pub(crate) fn scripts(heading: &str, calls: &Calls, record: &Record) -> Vec<String> {
    let all = WAYS.into_iter().map(|way| Rules { calls, record, way });
    all.filter(|rules| !rules.way.orders_timers || !rules.of_close_timeouts().is_empty())
        .map(|rules| script(heading, &rules))
        .collect()
}

fn script(heading: &str, forced: &Rules<'_>) -> String {
    let rules = forced.all();
    let of_family = |family| rules.iter().any(|rule| rule.call.family == family).then(|| "hooks".to_owned());
    let of_setting = |variation| forced.setting(variation).map(|_| "hooks".to_owned());
    let parts = [
        (include_str!("../preload/timers.js"), forced.way.orders_timers.then(|| "hooks".to_owned())),
        (include_str!("../preload/files.js"), of_family(Family::File)),
        (include_str!("../preload/pool.js"), of_family(Family::Pool)),
        (include_str!("../preload/sockets.js"), of_family(Family::Socket)),
        (include_str!("../preload/values.js"), of_family(Family::Value)),
        (include_str!("../preload/file-times.js"), of_setting(Variation::FileTimes)),
        (include_str!("../preload/folder-order.js"), of_setting(Variation::FolderOrder)),
        (include_str!("../preload/collection.js"), forced.setting(Variation::Collection).map(|_| String::new())),
        (include_str!("../preload/port.js"), forced.setting(Variation::PortInUse).map(|port| port.to_string())),
    ];
    let mut lines = Vec::from_iter(rules.iter().map(|rule| format!("  {},\n", serde_json::json!(rule))));
    let mut seen = FxHashSet::default();
    lines.retain(|line| seen.insert(line.clone()));
    let mut start = format!(
        "{heading}'use strict';\n\n// Each rule is for the nth call from a line, as that was compiled. Times are in milliseconds.\n\
         const hooks = watchCalls([\n{}]);\n",
        lines.concat()
    );
    let mut functions = functions_of(include_str!("../preload/calls.js")).0.to_owned();
    for (file, argument) in parts.into_iter().filter_map(|(file, argument)| Some((file, argument?))) {
        let (text, name) = functions_of(file);
        start += &format!("{name}({argument});\n");
        functions += &text[1..];
    }
    start + &functions[1..]
}
