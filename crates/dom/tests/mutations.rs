use everytick_dom::{Attribute, NodeData, NodeId, Placement, QualName, Tree, local_name, ns};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ELEMENTS: usize = 8;
const IDS: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug)]
enum Edit {
    Insert { parent: usize, child: usize, place: usize },
    Remove(usize),
    SetId(usize, usize),
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        4 => (0..ELEMENTS, 1..ELEMENTS, 0..4usize)
            .prop_map(|(parent, child, place)| Edit::Insert { parent, child, place }),
        1 => (1..ELEMENTS).prop_map(Edit::Remove),
        2 => (0..ELEMENTS, 0..IDS.len()).prop_map(|(element, id)| Edit::SetId(element, id)),
    ]
}

fn div(tree: &mut Tree) -> NodeId {
    tree.create_element(NodeId::PAGE, QualName::new(None, ns!(html), local_name!("div")), Vec::new())
}

/// The same tree as plain lists. Element 0 is the page's root element.
#[derive(Default)]
struct Model {
    children: [Vec<usize>; ELEMENTS],
    ids: [Option<usize>; ELEMENTS],
}

impl Model {
    fn subtree(&self, root: usize) -> Vec<usize> {
        [root].into_iter().chain(self.children[root].iter().flat_map(|&child| self.subtree(child))).collect()
    }

    fn remove(&mut self, child: usize) {
        self.children.iter_mut().for_each(|list| list.retain(|&each| each != child));
    }
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_tree_agrees_with_plain_lists(edits in prop::collection::vec(edit(), 0..40)) {
        let (mut tree, mut model) = (Tree::new(), Model::default());
        let nodes = [(); ELEMENTS].map(|()| div(&mut tree));
        tree.insert(NodeId::PAGE, nodes[0], None);
        for edit in edits {
            match edit {
                Edit::Insert { parent, child, place } => {
                    let allowed = tree.check_placement(nodes[parent], nodes[child], Placement::Last).is_ok();
                    prop_assert_eq!(allowed, !model.subtree(child).contains(&parent));
                    if allowed {
                        model.remove(child);
                        let siblings = &mut model.children[parent];
                        tree.insert(nodes[parent], nodes[child], siblings.get(place).map(|&next| nodes[next]));
                        siblings.insert(place.min(siblings.len()), child);
                    }
                }
                Edit::Remove(child) => {
                    model.remove(child);
                    tree.remove(nodes[child]);
                }
                Edit::SetId(element, id) => {
                    model.ids[element] = Some(id);
                    tree.set_attribute(nodes[element], Attribute::plain("id", IDS[id]));
                }
            }
            let in_page = model.subtree(0);
            for (index, &node) in nodes.iter().enumerate() {
                let expected: Vec<_> = model.subtree(index).into_iter().map(|each| nodes[each]).collect();
                prop_assert_eq!(tree.subtree(node).collect::<Vec<_>>(), expected);
                let backwards = std::iter::successors(tree.last_child(node), |&each| tree.previous_sibling(each));
                prop_assert!(backwards.eq(model.children[index].iter().rev().map(|&each| nodes[each])));
                prop_assert_eq!(tree.is_connected(node), in_page.contains(&index));
            }
            for (index, id) in IDS.iter().enumerate() {
                let first = in_page.iter().find(|&&each| model.ids[each] == Some(index));
                prop_assert_eq!(tree.element_by_id(NodeId::PAGE, id), first.map(|&each| nodes[each]));
            }
        }
        let copy = tree.clone_node(nodes[0], NodeId::PAGE, true);
        prop_assert!(tree.is_equal(copy, nodes[0]));
        prop_assert_eq!(tree.outer_html(copy), tree.outer_html(nodes[0]));
    }
}

#[test]
fn depth_costs_no_stack() {
    const DEPTH: usize = 50_000;
    let mut tree = Tree::new();
    let mut innermost = NodeId::PAGE;
    for _ in 0..DEPTH {
        let child = div(&mut tree);
        tree.check_placement(innermost, child, Placement::Last).unwrap();
        tree.insert(innermost, child, None);
        innermost = child;
    }
    let text = tree.create(NodeId::PAGE, NodeData::Text("x".into()));
    tree.insert(innermost, text, None);
    let copy = tree.clone_node(NodeId::PAGE, NodeId::PAGE, true);
    assert!(tree.is_equal(copy, NodeId::PAGE));
    assert_eq!(tree.text_content(copy), "x");
    assert_eq!(tree.inner_html(copy).len(), DEPTH * "<div></div>".len() + 1);
}
