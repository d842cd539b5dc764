//! Whatever a style sheet holds, it can be applied, laid out and hit-tested.

use everytick_dom::style::Sheets;
use everytick_dom::{NodeId, Parser, Tree, View};
use proptest::prelude::*;
use proptest::sample::select;

const PLACES: &[&str] = &[
    "@container § { p { order: 1 } }",
    "@container style(§) { p { order: 1 } }",
    "@scope § { p { order: 1 } }",
    "@scope (§) to (§) { § { order: 1 } }",
    "@property --a { syntax: '§'; inherits: false; initial-value: § } p { --a: §; width: var(--a) }",
    "p { border-image: § }",
    "p { clip-path: inset(§); clip: rect(§); position: absolute }",
    "p { clip-path: polygon(§) } div { clip-path: ellipse(§) }",
    "p { rotate: §; translate: §; transform: rotate3d(§) } div { perspective: §; border-radius: § }",
];
const WORDS: &str = "( ) , / : | & > * + 0 1 -1 1e38px 5px 50% 9cqw 90deg p div :scope to at not and width --a \
    <length> <color># fill round none red x calc(1px/0) var(--a) light-dark()";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_rule_panics(place in select(PLACES), words in prop::collection::vec(select(Vec::from_iter(WORDS.split(' '))), 0..7)) {
        let sheet = place.replace('§', &words.join(" "));
        let html = format!("<style>div {{ container-type: inline-size }} {sheet}</style><div><p>text</p></div>");
        let (mut tree, mut view) = (Tree::new(), View::new(NodeId::PAGE, (800.0, 600.0)));
        Parser::new(NodeId::PAGE, &html).advance(&mut tree);
        view.restyle(&tree, &mut Sheets::default());
        view.reflow(&tree);
        prop_assert_eq!(view.elements_at(&tree, (20.0, 20.0)).last().copied(), tree.last_child(NodeId::PAGE));
    }
}
