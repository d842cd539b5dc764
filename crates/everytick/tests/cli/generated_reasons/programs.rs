//! Programs that ask for callbacks in every way, each on a line of its own.

use proptest::prelude::*;
use proptest::sample::select;

/// Each has `@` for the body of its callback.
const COMMON: &[&str] = &[
    "setTimeout(() => {@});",
    "setTimeout(() => {@}, 0);",
    "setTimeout(() => {@}, 2);",
    "last = setTimeout(() => {@}, 2);",
    "setTimeout(() => {@}, 5);",
    "setTimeout(() => {@}, 40);",
    "{ let runs = 0; const id = setInterval(() => { if (++runs === 2) clearInterval(id); @}, 3); }",
    "queueMicrotask(() => {@});",
    "Promise.resolve().then(() => {@});",
    "(async () => { await null; @})();",
    "{ const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { port1.close(); @}; port2.postMessage(1); }",
    "clearTimeout(last); {@}",
    "for (const end = Date.now() + 3; Date.now() < end; ); {@}",
];
const NODE: &[&str] = &[
    "process.nextTick(() => {@});",
    "process.nextTick(() => {@});",
    "setImmediate(() => {@});",
    "setImmediate(() => {@});",
    "setTimeout(() => {@}, 2).unref();",
    "fs.stat('.', () => {@});",
    "fs.promises.stat('.').then(() => {@});",
    "crypto.pbkdf2('', '', 9000, 1, 'sha1', () => {@});",
    "net.createServer().listen(0).close(() => {@});",
];
const BROWSER: &[&str] = &[
    "requestAnimationFrame(() => {@});",
    "requestAnimationFrame(() => {@});",
    "requestIdleCallback(() => {@});",
    "scheduler.postTask(() => {@}, { priority: 'user-blocking' });",
    "scheduler.postTask(() => {@});",
    "scheduler.postTask(() => {@}, { priority: 'background' });",
    "addEventListener('message', () => {@}, { once: true }); postMessage(1);",
    "button.addEventListener('click', () => {@}, { once: true });",
    "fetch('data:,a').then(() => {@});",
    "fetch('clicks.json').then(() => {@});",
    "for (const end = Date.now() + 20; Date.now() < end; ); {@}",
];

#[derive(Debug)]
pub struct Program {
    pub name: &'static str,
    pub text: String,
    /// A search is to find the schedule that is traced. Otherwise it is the default run.
    pub is_explored: bool,
}

fn block(own: &'static [&'static str]) -> impl Strategy<Value = String> {
    Just("mark(#);\n".to_owned()).prop_recursive(3, 24, 3, move |inner| {
        // The comment puts the whole call on the line of its site, where the checks look for a priority.
        let call = (select([COMMON, own].concat()), inner).prop_map(|(call, body)| {
            let (open, close) = call.split_once('@').unwrap();
            format!("{open} // {close}\n{body}{close}\n")
        });
        prop::collection::vec(call, 1..5).prop_map(|calls| format!("mark(#);\n{}", calls.concat()))
    })
}

/// Has each callback print its line, so that a search tells their orders apart.
fn numbered(text: &str) -> String {
    text.lines().zip(1..).map(|(line, number): (_, u32)| line.replace('#', &number.to_string()) + "\n").collect()
}

pub fn in_node() -> impl Strategy<Value = Program> {
    (block(NODE), block(NODE), prop::bool::weighted(0.2), prop::bool::weighted(0.2)).prop_map(
        |(first, second, is_module, is_explored)| {
            let start = "const [crypto, fs, net] = ['crypto', 'fs', 'net'].map(process.getBuiltinModule), mark = console.log; let last;";
            let (name, between) = if is_module { ("app.mjs", "await null;\n") } else { ("app.js", "") };
            Program { name, text: numbered(&format!("{start}\n{first}{between}{second}")), is_explored }
        },
    )
}

pub fn in_browser() -> impl Strategy<Value = Program> {
    (block(BROWSER), block(BROWSER), select(&["", " type=module"][..]), prop::bool::weighted(0.2)).prop_map(
        |(first, second, kind, is_explored)| {
            let start = "<button id=button>Go</button><script>const mark = console.log; let last;";
            let text = numbered(&format!("{start}\n{first}</script><script{kind}>\n{second}</script>"));
            Program { name: "page.html", text, is_explored }
        },
    )
}
