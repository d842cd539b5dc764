//! What `Intl` has no data for, and the run's locale as its default.

use crate::rig::run;

#[test]
fn what_has_no_data_is_an_error_that_names_it() {
    let cases = [
        ("(1234).toLocaleString('is')", "The locale 'is'"),
        ("new Intl.ListFormat(['ka-GE', 'en']).format(['a', 'b'])", "The locale 'ka-GE'"),
        ("(1).toLocaleString('de', { style: 'currency', currency: 'DEM' })", "the currency DEM"),
        ("new Intl.DisplayNames('en', { type: 'currency' }).of('XAU')", "the currency XAU"),
        ("'a'.localeCompare('b', 'haw')", "Sorting in the locale 'haw'"),
        ("new Intl.Segmenter('lo', { granularity: 'word' }).segment('ສະບາຍດີ')", "Khmer or Lao text"),
        ("(10n ** 40000n).toLocaleString()", "over 32000 digits"),
    ];
    for (program, cause) in cases {
        run(&["-e", program]).ends_with(1, &[cause, "is not supported by everytick"]);
    }
}

#[test]
fn a_refusal_that_the_program_catches_is_still_reported() {
    run(&["-e", "try { (1).toLocaleString('cy') } catch {}"]).ends_with(0, &["The locale 'cy' is not supported"]);
}

#[test]
fn the_locale_of_the_run_stands_in_for_none_and_for_one_that_node_lacks() {
    let program = "console.log((1234.5).toLocaleString(), (0.5).toLocaleString('tlh'), 'ç'.localeCompare('cz'), \
        'IŞ'.toLocaleLowerCase(), 'i'.toLocaleUpperCase(), new Intl.PluralRules().resolvedOptions().locale)";
    for host in ["node", "browser"] {
        run(&["--host", host, "--locale", "tr-TR", "-e", program]).prints("1.234,5 0,5 1 ış I tr-TR\n");
    }
}
