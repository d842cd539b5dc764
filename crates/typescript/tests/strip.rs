use everytick_typescript::strip;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Each is TypeScript, and what is left of it without its spaces.
const PIECES: &[(&str, &str)] = &[
    ("let a!: Map<string, 'é'>;", "leta;"),
    ("function f<T>(this: Window, b?: T, ...c: T[]): void {}", "functionf(b,...c){}"),
    ("function g(): void;\nfunction g() {}", ";functiong(){}"),
    ("x = y as unknown as T satisfies U;", "x=y;"),
    ("x = y as T\n(z);", "x=y;(z);"),
    ("x!.y![0]!;", "x.y[0];"),
    ("new Set<number>(f<1>());", "newSet(f());"),
    ("interface I {\n  a: 1\n}", ";"),
    ("export type T = 1;", ";"),
    ("declare const d: 1;", ";"),
    ("namespace N.M { export type T = 1 }", ";"),
    ("import { type A, b, type C } from 'm';", "import{b,}from'm';"),
    ("import type D from 'm';", ";"),
    ("export { type E } from 'm';", "export{}from'm';"),
    ("abstract class K<T> extends L<T> implements I, J {}", "classKextendsL{}"),
    ("x = class implements I {};", "x=class{};"),
    (
        "x = class { private static readonly a?: 1; declare b: 2; [c]!: 3; m?(): void {} };",
        "x=class{;statica;;[c];m(){}};",
    ),
    ("x = async <\nT>(a: T): Promise<\nT> => a;", "x=async(a)=>a;"),
    ("try {} catch (e: unknown) {}", "try{}catch(e){}"),
];

fn shape(text: &str) -> Vec<usize> {
    text.lines().map(|line| line.chars().count()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn only_types_go_and_nothing_moves(pieces in prop::sample::subsequence(PIECES, 1..6).prop_shuffle(), end in "\n|\r\n") {
        let source = pieces.iter().map(|piece| piece.0).collect::<Vec<_>>().join(&end);
        let stripped = strip(&source).unwrap();
        prop_assert_eq!(shape(&stripped), shape(&source));
        prop_assert_eq!(stripped.split_whitespace().collect::<String>(), pieces.iter().map(|piece| piece.1).collect::<String>());
    }

    #[test]
    fn broken_text_never_panics(pieces in prop::sample::subsequence(PIECES, 1..4), cut in 0..80usize, noise in "[<>(){}:?!é ]{0,2}") {
        let mut source: Vec<char> = pieces.iter().flat_map(|piece| piece.0.chars()).collect();
        source.splice(cut.min(source.len())..(cut + 1).min(source.len()), noise.chars());
        let source = String::from_iter(source);
        match strip(&source) {
            Ok(stripped) => prop_assert_eq!(shape(&stripped), shape(&source)),
            Err(error) => prop_assert!(error.offset <= source.len()),
        }
    }
}

#[test]
fn syntax_that_needs_generated_code_is_refused_by_name() {
    for (source, name) in [
        ("enum E { A }", "enum"),
        ("namespace N { export const a = 1 }", "namespace declaration"),
        ("class A { constructor(private a) {} }", "parameter property"),
        ("import a = require('a')", "import equals"),
        ("export = 1", "export assignment"),
    ] {
        let error = strip(source).unwrap_err();
        assert!(error.is_valid && error.message.contains(name), "{error:?}");
    }
    assert!(!strip("let a: = 1").unwrap_err().is_valid);
}
