//! WebAssembly and cryptography under the limits of a run, and in a search.

use crate::rig::{Folder, run};

/// Defines `start`, which instantiates a module from the hexadecimal of its sections.
const START: &str = "const start = (hex) => new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(`0061736d01000000${hex}`, 'hex'))).exports;";
/// Exports `f`, which counts its argument down to zero.
const COUNTS_DOWN: &str = "01050160017f000302010007050101660000 0a10010e000340200041016b22000d000b0b";
/// Exports `f`, which grows its memory by its argument.
const GROWS: &str = "01060160017f017f030201000503010000 070501016600000a08010600200040000b";

fn script(module: &str, rest: &str) -> String {
    format!("{START} const {{ f }} = start('{}'); {rest}", module.replace(' ', ""))
}

#[test]
fn webassembly_moves_the_clock_and_can_be_cut_off() {
    let timed = "const before = Date.now(); f(1e6); const ms = Date.now() - before; console.log(ms >= 1 && ms <= 4)";
    run(&["-e", &script(COUNTS_DOWN, timed)]).prints("true\n");
    let endless = script(COUNTS_DOWN, "for (;;) try { f(0) } catch {}");
    run(&["--until", "3ms", "-e", &endless]).ends_with(124, &["cut off at [eval]:1", "--until"]);
}

#[test]
fn memories_count_against_the_limit() {
    run(&["--max-memory", "64", "-e", &script(GROWS, "console.log(f(500), f(70000), f(0))")]).prints("0 -1 500\n");
    for rest in ["try { f(2000) } catch {}", "for (;;) new WebAssembly.Memory({ initial: 100 })"] {
        run(&["--max-memory", "64", "-e", &script(GROWS, rest)]).ends_with(124, &["--max-memory"]);
    }
}

#[test]
fn what_only_node_has_is_named() {
    for (code, name) in [
        (&*format!("{START} start('050401030101')"), "threads"),
        ("new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true })", "A shared WebAssembly.Memory"),
        ("crypto.generateKeyPairSync('ed448')", "ed448"),
        ("crypto.createECDH('secp224r1')", "secp224r1"),
        ("crypto.createCipheriv('aes-128-ccm', '', '')", "aes-128-ccm"),
        ("crypto.subtle.generateKey('ML-DSA-44', true, [])", "ML-DSA-44"),
    ] {
        run(&["-e", &format!("const crypto = require('crypto'); {code}")])
            .ends_with(1, &[name, "is not supported by everytick"]);
    }
}

/// That is what lets each run after the first find it in the cache.
#[test]
fn an_rsa_key_is_the_same_in_every_order_but_not_in_real_runs() {
    let code = "const crypto = require('crypto');
        require('fs').stat('.', () => crypto.randomBytes(9));
        setTimeout(() => console.log(crypto.generateKeyPairSync('rsa', { modulusLength: 512 }).publicKey.export({ format: 'jwk' }).n), 2);";
    let folder = Folder::with(&[("a.js", code)]);
    let searched = folder.run(&["explore", "a.js"]);
    assert!(searched.stdout.contains("Complete: 1 outcome"), "{searched:#?}");
    let [one, other] = [(); 2].map(|()| folder.run(&["--real", "a.js"]).stdout);
    assert!(one.len() > 80 && one != other, "{one} {other}");
}
