use everytick_dom::{SelectorError, Selectors, Tree, local_name, parse_document};

const PAGE: &str = "<!doctype html>
    <ul id=list><li id=a class='x y' lang=en-GB><li id=b><b id=bold></b><li id=c class=y></ul>
    <fieldset id=set disabled><legend><input id=free></legend><input id=held></fieldset>
    <input id=r1 type=radio name=r checked><input id=r2 type=radio name=r checked>
    <select><option id=o1 disabled><option id=o2><option id=o3></select>";

#[test]
fn selectors_find_their_elements_in_tree_order() {
    let mut tree = Tree::new();
    let document = parse_document(&mut tree, PAGE);
    for (selector, expected) in [
        ("#c, LI.x", "a c"),
        ("ul > :nth-child(2 of .y)", "c"),
        ("li:has(b) ~ li", "c"),
        ("li:not(:empty)", "b"),
        ("[lang|=en]", "a"),
        (":lang(en)", "a"),
        ("input:default", "r1 r2"),
        (".X", ""),
        ("li::before", ""),
        (":disabled", "set held o1"),
        (":checked", "r2 o2"),
    ] {
        let selectors = Selectors::parse(selector).unwrap();
        let id_of = |node| tree.element(node).unwrap().attribute(&local_name!("id")).unwrap();
        assert_eq!(selectors.query(&tree, document).map(id_of).collect::<Vec<_>>().join(" "), expected, "{selector}");
    }
}

#[test]
fn invalid_selectors_are_told_from_unsupported_ones() {
    for invalid in ["", "#1", "a >", "a:nonsense", "[a=]", &":not(".repeat(100_000)] {
        assert_eq!(Selectors::parse(invalid).unwrap_err(), SelectorError::Invalid);
    }
    assert_eq!(
        Selectors::parse(":is(a, :host-context(b))").unwrap_err(),
        SelectorError::Unsupported("host-context".into())
    );
}
