//! The languages that have patterns and names.

/// The languages whose bundles are whole. The archive has only empty or partial ones for the others.
pub(crate) const LANGUAGES: &str = "af am ar bg bn ca cs da de el en es et fa fi fil fr gu he hi hr hu id it ja kn ko lt lv ml mr \
    ms nb nl no pl pt ro ru sk sl sr sv sw ta te th tr uk ur vi zh";

pub(crate) fn has_data(locale: &str) -> bool {
    LANGUAGES.split(' ').any(|language| locale.split('-').next() == Some(language))
}
