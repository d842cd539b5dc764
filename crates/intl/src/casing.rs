//! `toLocaleUpperCase` and `toLocaleLowerCase`.

use icu_casemap::CaseMapper;
use icu_locale::LanguageIdentifier;

pub fn change_case(text: &[u16], language: &str, to_upper: bool) -> Vec<u16> {
    let (mapper, language) = (CaseMapper::new(), language.parse().unwrap_or(LanguageIdentifier::UNKNOWN));
    let (mut changed, mut run) = (Vec::with_capacity(text.len()), String::new());
    // A lone surrogate stays as it is, and ends a run of characters. So does the end of the text.
    for next in char::decode_utf16(text.iter().copied()).map(Some).chain([None]) {
        if let Some(Ok(character)) = next {
            run.push(character);
            continue;
        }
        let mapped = if to_upper {
            mapper.uppercase_to_string(&run, &language)
        } else {
            mapper.lowercase_to_string(&run, &language)
        };
        changed.extend(mapped.encode_utf16().chain(next.and_then(Result::err).map(|error| error.unpaired_surrogate())));
        run.clear();
    }
    changed
}
