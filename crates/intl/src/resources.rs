//! A locale's patterns and names, with what it inherits and with aliases followed.

use crate::languages::{LANGUAGES, has_data};
use crate::locales::{Service, best_available};
use crate::{Resource, Result, Unsupported};

/// Stands for a value that a locale neither has nor inherits.
const NO_VALUE: &str = "∅∅∅";

/// A folder of bundles.
#[derive(Clone, Copy)]
pub enum Tree {
    /// `NumberElements`, `calendar`, `fields` and `listPattern`.
    Main,
    Currency,
    Language,
    Region,
    Unit,
    Zone,
}

impl Tree {
    fn folder(self) -> &'static str {
        match self {
            Self::Main => "",
            Self::Currency => "curr/",
            Self::Language => "lang/",
            Self::Region => "region/",
            Self::Unit => "unit/",
            Self::Zone => "zone/",
        }
    }
}

/// What is at `path` in a bundle that belongs to no locale, such as `supplementalData` or `curr/supplementalData`.
pub fn supplemental(bundle: &str, path: &str) -> Option<Resource> {
    let (folder, name) = bundle.split_at(bundle.find('/').map_or(0, |slash| slash + 1));
    Resource::open(folder, name)?.get(path)
}

/// The bundles of one locale in one tree. Paths are keys with slashes between them.
#[derive(Clone)]
pub struct Resources {
    /// From the locale's own to the root.
    bundles: Vec<Resource>,
}

impl Resources {
    /// `locale` is a tag without extensions that negotiation gave, such as `zh-TW`.
    pub fn open(tree: Tree, locale: &str) -> Result<Self> {
        // A default locale can be one that Node lacks too, and then it has the root's data.
        if !has_data(locale) && best_available(Service::Others, locale).is_some() {
            let advice =
                format!("it has patterns and names only for these languages: {LANGUAGES}. --locale sets the default");
            return Err(Unsupported::new(format!("The locale '{locale}'"), advice));
        }
        Ok(Self { bundles: lineage(locale).filter_map(|name| Resource::open(tree.folder(), &name)).collect() })
    }

    /// What each bundle has at `path`, the most specific first.
    pub fn all(&self, path: &str) -> Vec<Resource> {
        let mut found = Vec::new();
        'bundles: for &bundle in &self.bundles {
            let (mut resource, mut keys) = (bundle, path.split('/'));
            while let Some(key) = keys.next() {
                let Some(child) = resource.child(key) else { continue 'bundles };
                if let Some(alias) = child.alias() {
                    let start = alias.trim_start_matches("/LOCALE/").to_owned();
                    found.extend(self.all(&keys.fold(start, |path, key| path + "/" + key)));
                    return found;
                }
                resource = child;
            }
            found.push(resource);
        }
        found
    }

    /// The most specific resource at `path`. A table inherits key by key, so use [`Self::all`] for one.
    pub fn get(&self, path: &str) -> Option<Resource> {
        self.all(path).into_iter().next()
    }

    pub fn string(&self, path: &str) -> Option<String> {
        self.get(path)?.string().filter(|text| text != NO_VALUE)
    }
}

/// The name of a locale's bundle, such as `en_AU`, and of each that it inherits from.
pub(crate) fn lineage(locale: &str) -> impl Iterator<Item = String> + use<> {
    std::iter::successors(Some(locale.replace('-', "_")), |name| parent(name))
}

fn parent(name: &str) -> Option<String> {
    let stated = Resource::open("", name).and_then(|bundle| bundle.child("%%ALIAS").or(bundle.child("%%Parent")));
    let shorter = || name.rsplit_once('_').map_or("root", |(start, _)| start).to_owned();
    (name != "root").then(|| stated.and_then(Resource::string).unwrap_or_else(shorter))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn string(tree: Tree, locale: &str, path: &str) -> Option<String> {
        Resources::open(tree, locale).unwrap().string(path)
    }

    #[test]
    fn inherits_from_stated_parents_and_through_aliases() {
        assert_eq!(string(Tree::Main, "de-CH", "NumberElements/latn/symbols/decimal").unwrap(), ".");
        assert_eq!(string(Tree::Main, "de-DE", "NumberElements/latn/symbols/decimal").unwrap(), ",");
        assert_eq!(string(Tree::Main, "de", "NumberElements/thai/symbols/decimal").unwrap(), ",");
        assert_eq!(string(Tree::Region, "zh-TW", "Countries/DE").unwrap(), "德國");
        assert_eq!(string(Tree::Unit, "en-AU", "units/length/meter/other").unwrap(), "{0} metres");
    }

    #[test]
    fn reads_every_resource_of_every_language() {
        fn count_strings(resource: Resource) -> usize {
            assert!(resource.entries().all(|(key, _)| resource.child(key).is_some()));
            assert!(!resource.string().is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)));
            usize::from(resource.string().is_some()) + resource.items().map(count_strings).sum::<usize>()
        }
        for language in LANGUAGES.split(' ').filter(|&language| language != "nb") {
            for tree in [Tree::Main, Tree::Currency, Tree::Language, Tree::Region, Tree::Unit, Tree::Zone] {
                let count = count_strings(Resource::open(tree.folder(), language).unwrap());
                assert!(count > 50, "{}{language} has {count} strings", tree.folder());
            }
        }
    }

    #[test]
    fn refuses_a_language_without_data() {
        assert_eq!(Resources::open(Tree::Main, "is-IS").err().unwrap().what, "The locale 'is-IS'");
    }
}
