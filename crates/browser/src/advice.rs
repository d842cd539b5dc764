//! What to say when a page fails for want of a global or a method.

use everytick_runtime::Advice;

const NODE_ONLY: &str = "require module exports process Buffer global setImmediate __dirname __filename";
const ABSENT: &str = "addTextTrack requestPictureInPicture MediaSource AudioContext \
    SharedWorker transferControlToOffscreen createImageBitmap \
    Notification \
    getSubStringLength getExtentOfChar isPointInFill";

pub(crate) fn advice(name: &str) -> Option<Advice> {
    let is_among = |names: &str| names.split(' ').any(|each| each == name);
    if is_among(NODE_ONLY) {
        return Some(Advice::OtherHost(format!(
            "A browser has no `{name}`. If this code is for Node, run it with --host node."
        )));
    }
    is_among(ABSENT).then(|| {
        Advice::Unsupported(format!("Chromium has `{name}`, but everytick does not. Give the page a stand-in for it."))
    })
}
