use everytick_dom::xpath::{Expression, MOST_DEPTH, Node, ParseError, Value};
use everytick_dom::{NodeId, Tree, parse_document};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const PAGE: &str =
    "<!doctype html><ul id=a><li class=x>1<li id=b>2<b>3</b><!--c--><li>é😀</ul><p lang=en><svg><g/></svg>";
const PIECES: &str = "/ // . .. @ * ( ) [ ] , | - + = != < div and or mod :: : $ ' 'a' 1 .5 li p:g id é text() node() \
    last() count( id( name( substring( translate( sum( following:: preceding:: ancestor:: attribute:: self::";
const AXES: &str = "ancestor ancestor-or-self attribute child descendant descendant-or-self following \
    following-sibling parent preceding preceding-sibling self";

fn page() -> (Tree, NodeId) {
    let mut tree = Tree::new();
    let document = parse_document(&mut tree, PAGE);
    (tree, document)
}

fn nodes(tree: &Tree, context: Node, text: &str) -> Vec<Node> {
    match Expression::parse(text).unwrap().evaluate(tree, context, &[]) {
        Ok(Value::Nodes(nodes)) => nodes,
        other => panic!("{text} gave {other:?}"),
    }
}

#[test]
fn five_axes_share_out_the_document() {
    let (tree, document) = page();
    let all = Vec::from_iter(tree.subtree(document).map(Node::from));
    let axes = ["ancestor", "descendant", "following", "preceding", "self"].map(|axis| format!("{axis}::node()"));
    for &node in &all {
        assert_eq!(nodes(&tree, node, &axes.join("|")), all);
        assert_eq!(axes.iter().map(|axis| nodes(&tree, node, axis).len()).sum::<usize>(), all.len());
    }
}

#[test]
fn only_nesting_is_limited() {
    let (tree, document) = page();
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    assert!(Expression::parse(&nested(MOST_DEPTH)).is_ok());
    assert_eq!(Expression::parse(&nested(100_000)).unwrap_err(), ParseError::TooDeep);
    let long = Expression::parse(&format!("{}1{}", "-".repeat(100_000), "+1".repeat(100_000))).unwrap();
    assert_eq!(long.evaluate(&tree, document.into(), &[]), Ok(Value::Number(100_001.0)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_refused_or_means_the_same_in_brackets(
        pieces in prop::collection::vec(select(Vec::from_iter(PIECES.split_whitespace())), 0..16),
        noise in any::<String>(),
    ) {
        let (tree, document) = page();
        let spans = (0..pieces.len()).flat_map(|start| (start..pieces.len()).map(move |end| start..=end));
        for text in spans.map(|span| pieces[span].concat()).chain([noise]) {
            let Ok(expression) = Expression::parse(&text) else { continue };
            let result = |expression: Expression| format!("{:?}", expression.evaluate(&tree, document.into(), &[]));
            prop_assert_eq!(result(Expression::parse(&format!("( {text} )")).unwrap()), result(expression));
        }
    }

    #[test]
    fn a_path_gives_each_node_once_in_document_order(
        axes in prop::collection::vec(select(Vec::from_iter(AXES.split_whitespace())), 1..5),
    ) {
        let (tree, document) = page();
        let path: String = axes.iter().map(|axis| format!("/{axis}::node()")).collect();
        let place = |node: &Node| (tree.subtree(document).position(|each| each == node.id), node.attribute);
        let places = Vec::from_iter(nodes(&tree, document.into(), &format!("//li{path}")).iter().map(place));
        prop_assert!(places.is_sorted_by(|a, b| a < b));
    }
}
