//! No size or depth that a page gives to a built-in ends the process, and what is absent says so.

use crate::rig::{Folder, Ran};

fn run(script: &str) -> Ran {
    let helpers = "const { body } = document;
        const css = (text) => { body.append(Object.assign(document.createElement('style'), { textContent: text })); body.offsetTop; };
        const nest = (count, style) => { for (let at = body; count--; ) (at = at.appendChild(document.createElement('div'))).style = style; };";
    Folder::with(&[("a.html", &format!("<!doctype html><body><script>{helpers}{script}</script>"))]).run(&["a.html"])
}

#[test]
fn a_limit_of_css_or_layout_is_an_error_that_names_it() {
    for (script, limit) in [
        (
            "body.innerHTML = '<i></i>'.repeat(30000); body.lastChild.matches('i+'.repeat(29999) + 'i')",
            "256 combinators",
        ),
        ("css('i+'.repeat(29999) + 'i {}')", "256 combinators"),
        ("css('@scope (' + 'i+'.repeat(29999) + 'i) { i {} }')", "256 combinators"),
        ("css('body {' + '&& {'.repeat(60))", "CSS that nests"),
        ("css('a {'.repeat(1e5))", "CSS that nests"),
        ("body.style.width = 'calc('.repeat(80) + '1px' + ')'.repeat(80); body.offsetTop", "CSS that nests"),
        (
            "css(`body { ${Array.from({ length: 99 }, (_, i) => `--v${i}: var(--v${i + 1})`).join(';')} }`)",
            "CSS that nests",
        ),
        ("nest(1100, ''); body.offsetHeight", "1,024 deep"),
        ("nest(1100, 'display: table'); body.offsetHeight", "1,024 deep"),
    ] {
        run(script).ends_with(1, &[limit, "not supported by everytick"]);
    }
}

#[test]
fn layout_has_room_when_a_script_has_used_up_the_stack() {
    let script = "nest(1000, 'display: grid; padding-top: 1px');
        const dive = () => { try { return dive(); } catch { return body.offsetHeight; } };
        console.log(dive());";
    run(script).prints("1000\n");
}

#[test]
fn odd_sizes_are_laid_out() {
    for script in [
        "body.innerHTML = '<table>' + ('<tr>' + '<td rowspan=1000 colspan=1000>'.repeat(30)).repeat(3); body.offsetTop",
        "css('body { background: linear-gradient(light-dark()) }')",
        "css('@layer ' + 'a.'.repeat(20000) + 'a { b {} }')",
    ] {
        run(script).prints("");
    }
}

#[test]
fn entities_may_not_grow_without_bound() {
    let script = r#"for (const count of [2, 1000]) {
        const entities = `<!ENTITY b "${'&a;'.repeat(200)}"><!ENTITY a '${'é'.repeat(1000)}'>`;
        const parsed = new DOMParser().parseFromString(`<!DOCTYPE r [${entities}]><r>${'&b;'.repeat(count)}</r>`, 'text/xml');
        console.log(parsed.querySelector('parsererror')?.textContent.includes('64 MiB') ?? parsed.documentElement.textContent.length);
    }"#;
    run(script).prints("400000\ntrue\n");
}

#[test]
fn an_svg_image_may_be_deep_huge_or_show_itself() {
    let script = r##"for (const content of [
        '<g>'.repeat(500) + '<rect width=9 height=9>',
        '<g id=a><use href=#b /></g><g id=b><use href=#a /></g>',
        '<path d="M0 0A1e300 1e300 0 1 1 9 9"/><path d="M0 0C1e300 0 0 -1e300 20 20z"/><circle r=1e300 />',
        '<polygon points="0 0 1e308 1e308 -1e308 9" stroke-width=1e38 stroke-linejoin=round transform=scale(0) />',
    ]) {
        body.innerHTML = `<svg stroke=red><g id=all>${content}`;
        console.log(all.getBoundingClientRect() instanceof DOMRect, document.elementFromPoint(12, 12) instanceof SVGElement);
    }"##;
    run(script).prints(&"true true\n".repeat(4));
}

#[test]
fn what_would_give_a_wrong_value_names_the_cause() {
    for (script, cause) in [
        ("document.evaluate('('.repeat(65) + 1 + ')'.repeat(65), body)", "XPath that nests over 64 deep"),
        ("document.createElement('canvas').getContext('2d').getImageData(0, 0, 1, 1)", "the pixels of a canvas"),
        ("body.innerHTML = '<svg><text><tspan id=a>a'; a.getBBox()", "<tspan>"),
        ("nest(1, 'position: fixed; position-area: top'); body.lastChild.offsetTop", "'position-area'"),
        ("nest(1, 'position: fixed; top: anchor(--a bottom)'); body.lastChild.offsetTop", "'anchor()'"),
        ("nest(1, 'position: fixed; inset: calc(anchor(--a top) + 1em) 0'); body.lastChild.offsetTop", "'anchor()'"),
        ("nest(1, 'position: fixed; width: anchor-size(--a width)'); body.lastChild.offsetWidth", "'anchor()'"),
        ("nest(2, 'display: grid; grid-template-rows: subgrid'); body.lastChild.offsetTop", "'grid-template-rows'"),
        ("body.innerHTML = '<input style=field-sizing:content>'; body.lastChild.offsetWidth", "'field-sizing'"),
        ("body.innerHTML = '<select multiple><option id=a>'; a.offsetHeight", "<select>"),
        ("body.innerHTML = '<svg><g id=a><text><tspan>a'; a.getBoundingClientRect()", "<text>"),
        ("body.innerHTML = '<svg><foreignObject><p id=a>'; a.getBoundingClientRect()", "<foreignObject>"),
        ("new Audio('data:,%23EXTM3U')", "an HLS playlist"),
        ("nest(2, 'columns: 2'); body.lastChild.firstChild.offsetLeft", "'column-count'"),
        ("nest(1, 'writing-mode: vertical-rl'); body.lastChild.getBoundingClientRect()", "'writing-mode'"),
    ] {
        run(script).ends_with(1, &[cause]);
    }
    run("nest(2, 'columns: 2; zoom: 1'); console.log(body.lastChild.offsetWidth, body instanceof HTMLMediaElement)")
        .prints("784 false\n");
}
