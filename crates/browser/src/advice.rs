//! What to say when a page fails for want of a global or a method.

const NODE_ONLY: &str = "require module exports process Buffer global setImmediate __dirname __filename";

const NEED_LAYOUT: &str = "getComputedStyle getBoundingClientRect getClientRects matchMedia animate getContext \
    ResizeObserver IntersectionObserver scrollTo scrollBy scrollIntoView elementFromPoint requestFullscreen";

const NOT_YET_HERE: &str = "Intl WebAssembly Temporal XMLHttpRequest WebSocket EventSource FileReader \
    localStorage sessionStorage indexedDB caches history customElements attachShadow Image Audio \
    PerformanceObserver SharedWorker createRange getSelection CSS \
    alert confirm prompt screen";

pub(crate) fn advice(name: &str) -> Option<String> {
    let is_among = |names: &str| names.split(' ').any(|each| each == name);
    if is_among(NODE_ONLY) {
        Some(format!("A browser has no `{name}`. If this code is for Node, run it with --host node."))
    } else if is_among(NEED_LAYOUT) {
        Some(format!("`{name}` needs layout, which everytick lacks. Give the page a stand-in for it."))
    } else {
        is_among(NOT_YET_HERE)
            .then(|| format!("Chromium has `{name}`, but everytick does not. Give the page a stand-in for it."))
    }
}
