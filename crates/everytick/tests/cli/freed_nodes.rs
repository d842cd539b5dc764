//! Nodes that nothing can reach are freed, and no others.

use crate::rig::Folder;

/// Makes more nodes than a page may between two collections, twice over.
const CHURN: &str = "function churn() {
    const scratch = document.createElement('p');
    for (let n = 0; n < 80000; n++) scratch.textContent = 'x';
}";

fn page(script: &str) -> Folder {
    Folder::with(&[("page.html", &format!("<div id=box></div><script>{CHURN}\n{script}</script><p id=after>end"))])
}

#[test]
fn wrappers_and_what_hangs_on_them_are_freed() {
    let script = "for (let n = 0; n < 3000; n++) {
        const item = document.createElement('li');
        item.innerHTML = '<i></i>'.repeat(100);
        item.classList.add('row');
        item.style.color = 'red';
        item.load = new ArrayBuffer(50000);
        item.onclick = () => item;
        box.replaceChildren(item);
    }
    console.log(box.children.length)";
    page(script).run(&["--max-memory", "64", "page.html"]).prints("1\n");
}

#[test]
fn a_node_lives_as_long_as_anything_leads_to_it() {
    let script = "const make = (name) => {
        const parent = document.createElement('section');
        parent.innerHTML = `<b>${name}</b><i></i>`;
        parent.firstChild.note = name;
        parent.firstChild.addEventListener('ping', () => console.log(name));
        return parent;
    };
    const ping = (parent) => parent.firstChild.dispatchEvent(new Event('ping'));
    const sibling = make('sibling').lastChild, list = make('list').children, style = make('style').style;
    const range = new Range(), walker = document.createTreeWalker(make('walker'));
    range.selectNodeContents(make('range'));
    const host = document.createElement('div').attachShadow({ mode: 'closed' });
    host.host.append(make('host'));
    const template = document.createElement('template');
    template.content.append(make('template'));
    const attribute = ((parent) => (parent.id = 'a', parent.getAttributeNode('id')))(make('attribute'));
    const foreign = new DOMParser().parseFromString('<title>foreign</title>', 'text/html').createElement('p');
    const observer = new MutationObserver(() => {});
    box.append(make('record'));
    observer.observe(box, { childList: true });
    box.textContent = '';
    const records = observer.takeRecords();
    observer.disconnect();
    const inList = new WeakMap([[sibling, make('weak map')]]);
    customElements.define('x-churn', class extends HTMLElement { constructor() { super(); churn() } });
    box.innerHTML = '<x-churn></x-churn><u>under way</u>';
    [sibling.parentNode, list[0].parentNode, walker.root, range.startContainer, host.host.firstChild].forEach(ping);
    [template.content.firstChild, attribute.ownerElement, records[0].removedNodes[0], inList.get(sibling)].forEach(ping);
    style.color = 'red';
    console.log(style.cssText, foreign.ownerDocument.title, box.lastChild.textContent, sibling.previousSibling.note);
    onload = () => console.log(after.textContent)";
    let names = "sibling\nlist\nwalker\nrange\nhost\ntemplate\nattribute\nrecord\nweak map\n";
    page(script).run(&["page.html"]).prints(&format!("{names}color: red; foreign under way sibling\nend\n"));
}

#[test]
fn a_new_node_inherits_nothing_from_the_one_whose_number_it_has() {
    let script = "for (let n = 0; n < 300; n++) {
        box.innerHTML = '<input><style>p { color: red }</style>';
        box.firstChild.note = 1;
        box.firstChild.setCustomValidity('old');
        box.offsetHeight;
    }
    box.innerHTML = '';
    const older = document.createElement('p');
    churn();
    const inputs = Array.from({ length: 3000 }, () => document.createElement('input'));
    const isFollowing = (input) => older.compareDocumentPosition(input) & Node.DOCUMENT_POSITION_FOLLOWING;
    console.log(inputs.every((input) => !input.note && input.validity.valid && isFollowing(input)));
    box.append(older);
    console.log(getComputedStyle(older).color)";
    page(script).run(&["page.html"]).prints("true\nrgb(0, 0, 0)\n");
}

#[test]
fn a_search_that_collects_between_its_snapshots_finds_what_a_replay_does() {
    let script = "const kept = document.createElement('p').appendChild(document.createElement('b'));
    kept.parentNode.note = '';
    const step = (name) => () => { churn(); console.log(kept.parentNode.note += name) };
    churn();
    setTimeout(step('t'), 10);
    requestAnimationFrame(step('f'))";
    let folder = page(script);
    let report = folder.run(&["explore", "--runs", "8", "page.html"]).stdout;
    let tokens = report.split(' ').filter(|word| word.starts_with("et3-"));
    let mut printed: Vec<_> = tokens.map(|token| folder.run(&["--schedule", token, "page.html"]).stdout).collect();
    printed.sort();
    assert_eq!(printed, ["f\nft\n", "t\ntf\n"], "{report}");
}
