//! What to say when a program fails for want of a global or a method.

use everytick_runtime::Advice;

const BROWSERS_ONLY: &str = "window document self location history localStorage sessionStorage alert Worker \
    addEventListener requestAnimationFrame requestIdleCallback MutationObserver XMLHttpRequest postMessage";

const NOT_YET_HERE: &str = "PerformanceResourceTiming QuotaExceededError Storage";

pub(crate) fn advice(name: &str) -> Option<Advice> {
    let is_among = |names: &str| names.split(' ').any(|each| each == name);
    if is_among(BROWSERS_ONLY) {
        Some(Advice::OtherHost(format!(
            "Node has no `{name}`. If this code is for a browser, run it with --host browser."
        )))
    } else {
        is_among(NOT_YET_HERE).then(|| {
            Advice::Unsupported(format!(
                "Node has `{name}`, but everytick does not. Give the program a stand-in for it."
            ))
        })
    }
}
