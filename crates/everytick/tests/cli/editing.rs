//! What must hold of any edit. The recorded cases have the markup that Chromium makes.

use crate::rig::Folder;

#[test]
fn random_commands_lose_no_text_and_can_be_undone() {
    let page = "<!doctype html><meta charset=utf-8><body><script>ROUNDS = 150</script><script src=edits.js></script>";
    Folder::with(&[("a.html", page), ("edits.js", include_str!("generated_edits.js"))])
        .run(&["a.html"])
        .prints("true\n");
}
