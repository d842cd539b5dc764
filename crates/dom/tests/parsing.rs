use everytick_dom::css::block::Block;
use everytick_dom::{Flag, NodeId, Parser, Position, Tree, decode_page, parse_document, parse_fragment};

fn body(tree: &Tree, document: NodeId) -> NodeId {
    tree.last_child(tree.last_child(document).unwrap()).unwrap()
}

#[test]
fn markup_is_mended_as_browsers_mend_it() {
    for (source, mended) in [
        ("<p>a<p>b", "<p>a</p><p>b</p>"),
        ("<b>1<p>2</b>3</p>", "<b>1</b><p><b>2</b>3</p>"),
        ("<table>x<tr><td>y", "x<table><tbody><tr><td>y</td></tr></tbody></table>"),
        ("<p><template><td>a</template>", "<p><template><td>a</td></template></p>"),
        ("<svg viewbox='0 0'><a xlink:href=x /></svg>", r#"<svg viewBox="0 0"><a xlink:href="x"></a></svg>"#),
        ("a &amp; b&nbsp;<br><!--c--><style>a>b{}</style>", "a &amp; b&nbsp;<br><!--c--><style>a>b{}</style>"),
    ] {
        let mut tree = Tree::new();
        let document = parse_document(&mut tree, source);
        assert_eq!(tree.inner_html(body(&tree, document)), mended);
    }
}

#[test]
fn the_parser_stops_at_each_script_and_says_where_it_starts() {
    for newline in ["\n", "\r\n", "\r"] {
        let source = "<p>😀é<script>one</script>\n\n  <script\n defer>two</script><i id=late>".replace('\n', newline);
        let (mut tree, mut parser) = (Tree::new(), Parser::new(NodeId::PAGE, &source));
        for (text, line, column) in [("one", 1, 15), ("two", 4, 8)] {
            let script = parser.advance(&mut tree).unwrap();
            assert_eq!(tree.text_content(script.element), text);
            assert_eq!(script.start, Some(Position { line, column }));
            assert_eq!(tree.element_by_id(NodeId::PAGE, "late"), None);
        }
        assert_eq!(parser.advance(&mut tree), None);
        assert!(tree.element_by_id(NodeId::PAGE, "late").is_some());
    }
}

#[test]
fn written_text_goes_in_at_the_insertion_point() {
    let (mut tree, mut parser) = (Tree::new(), Parser::new(NodeId::PAGE, "a<script></script>f"));
    parser.advance(&mut tree).unwrap();
    parser.enter_script();
    parser.write("b<script></script>d");
    assert_eq!(parser.advance_written(&mut tree).unwrap().start, None);
    parser.enter_script();
    parser.write("c");
    parser.leave_script();
    parser.write("e");
    parser.leave_script();
    assert_eq!(parser.advance(&mut tree), None);
    assert_eq!(tree.text_content(NodeId::PAGE), "abcdef");
}

#[test]
fn a_script_that_moves_open_elements_cannot_make_a_cycle() {
    let source = "<b id=b><div id=div><p id=p><script></script></b>end";
    let (mut tree, mut parser) = (Tree::new(), Parser::new(NodeId::PAGE, source));
    parser.advance(&mut tree).unwrap();
    let [div, p] = ["div", "p"].map(|id| tree.element_by_id(NodeId::PAGE, id).unwrap());
    let body = body(&tree, NodeId::PAGE);
    tree.remove(div);
    tree.insert(p, body, None);
    assert_eq!(parser.advance(&mut tree), None);
    assert!(tree.lineage(body).take(100).count() < 100);
}

#[test]
fn a_fragment_follows_its_context_and_its_scripts_are_spent() {
    let mut tree = Tree::new();
    let document = parse_document(&mut tree, "<table id=table></table><textarea id=area></textarea>");
    let [table, area] = ["table", "area"].map(|id| tree.element_by_id(document, id).unwrap());
    let rows = parse_fragment(&mut tree, table, "<tr><td>1");
    assert_eq!(tree.inner_html(rows), "<tbody><tr><td>1</td></tr></tbody>");
    let text = parse_fragment(&mut tree, area, "<b>");
    assert_eq!(tree.text_content(text), "<b>");
    let script = parse_fragment(&mut tree, table, "<script>1</script>");
    assert!(tree.flag(tree.first_child(script).unwrap(), Flag::AlreadyStarted));
}

#[test]
fn a_page_is_decoded_by_its_mark_then_its_declaration() {
    assert_eq!(decode_page("é".as_bytes()), "é");
    assert_eq!(decode_page(b"\xFF\xFE\xE9\x00"), "é");
    assert_eq!(decode_page(b"<meta charset=latin1>\xE9"), "<meta charset=latin1>é");
    assert_eq!(decode_page("\u{FEFF}<meta charset=latin1>é".as_bytes()), "<meta charset=latin1>é");
    assert_eq!(decode_page("<meta charset=utf-16>é".as_bytes()), "<meta charset=utf-16>é");
}

#[test]
fn malformed_declarations_are_skipped() {
    let parsed = Block::parse("COLOR : red ! important; oops; top:; --Gap: 1px;content:'a;b'");
    assert_eq!(parsed.text(), r#"color: red !important; --Gap: 1px; content: "a;b";"#);
}

#[test]
fn a_blocked_parser_can_look_ahead_for_scripts() {
    let source = "<script src=a></script><!-- <script src=b></script> --><template><script src=c></script></template>
        <script>1</script><script src=d></script>";
    let mut parser = Parser::new(NodeId::PAGE, source);
    parser.advance(&mut Tree::new()).unwrap();
    assert_eq!(parser.upcoming_scripts(), ["d"]);
}
