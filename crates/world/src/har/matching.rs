//! Which entry of a recording answers a request. Finding it takes no longer in a long recording.

use rustc_hash::{FxHashMap, FxHashSet};
use url::Origin;

use super::fields::{Field, Source};
use crate::http::Headers;

/// The parts of a request that matching compares.
pub(super) struct RequestKey {
    pub method: String,
    pub origin: Origin,
    pub fields: Vec<Field>,
    /// The headers that carry credentials.
    pub credentials: Headers,
}

/// What the file has of a request's body.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum BodyMatch {
    Saved,
    Length(usize),
    /// Not even its length can be compared, since that of a multipart body depends on its boundary.
    Nothing,
}

/// The request of some entries, with a wildcard wherever the file has a placeholder.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RequestPattern {
    pub method: String,
    pub origin: Origin,
    pub fields: Vec<Field>,
    pub body: BodyMatch,
}

/// Where patterns have wildcards. A recording has few layouts, so a request is looked up once for each.
#[derive(Clone, PartialEq, Eq, Hash)]
struct WildcardLayout {
    wildcards: Vec<usize>,
    has_body: bool,
}

/// What tells apart the entries of one pattern. Two users may ask the same, and differ only in their credentials.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Discriminator {
    /// The value of a field that has a placeholder.
    Field(Vec<u8>),
    Header(String, String),
    HasCredentials(bool),
    Any,
}

#[derive(Default)]
pub(super) struct Matcher {
    pub patterns: Vec<RequestPattern>,
    numbers: FxHashMap<RequestPattern, usize>,
    layouts: Vec<WildcardLayout>,
    /// The patterns, by their layout and all their fields that have no wildcard.
    by_exact_fields: FxHashMap<(usize, String, Origin, Vec<Field>), Vec<usize>>,
    /// The entries that have a pattern and a discriminator, in order.
    queues: FxHashMap<(usize, Discriminator), Vec<usize>>,
}

/// The entries that one run has used.
#[derive(Clone, Default)]
pub struct UsedEntries {
    entries: FxHashSet<usize>,
    /// How many entries at the start of each queue are known to be used.
    passed: FxHashMap<(usize, Discriminator), usize>,
}

impl Matcher {
    /// Entries must be added in the order of their requests.
    pub fn add(&mut self, entry: usize, asked: RequestKey, placeholders: &[String], body: BodyMatch) {
        let mut discriminators = header_discriminators(&asked.credentials);
        discriminators.extend([Discriminator::HasCredentials(has_credentials(&asked)), Discriminator::Any]);
        let RequestKey { method, origin, mut fields, .. } = asked;
        discriminators.extend(
            fields.iter_mut().filter_map(|field| field.replace_placeholders(placeholders)).map(Discriminator::Field),
        );
        let pattern = RequestPattern { method, origin, fields, body };
        let number = self.numbers.get(&pattern).copied().unwrap_or_else(|| self.add_pattern(pattern));
        for discriminator in discriminators {
            self.queues.entry((number, discriminator)).or_default().push(entry);
        }
    }

    fn add_pattern(&mut self, pattern: RequestPattern) -> usize {
        let wildcards = (0..pattern.fields.len()).filter(|&at| pattern.fields[at].has_wildcard()).collect();
        let layout = WildcardLayout { wildcards, has_body: pattern.body == BodyMatch::Saved };
        let index = self.layouts.iter().position(|known| *known == layout).unwrap_or(self.layouts.len());
        let key = (index, pattern.method.clone(), pattern.origin.clone(), layout.exact_fields(&pattern.fields));
        self.layouts.extend((index == self.layouts.len()).then_some(layout));
        let number = self.patterns.len();
        self.by_exact_fields.entry(key).or_default().push(number);
        self.numbers.insert(pattern.clone(), number);
        self.patterns.push(pattern);
        number
    }

    /// Entries that match equally well answer in order, and then the last one repeats. `length` is that of the body.
    pub fn next_entry(&self, asked: &RequestKey, length: usize, used: &mut UsedEntries) -> Option<usize> {
        let patterns = self.patterns_of(asked, length);
        let queues_of = |discriminator: &Discriminator| -> Vec<_> {
            patterns.iter().filter_map(|&number| self.queues.get_key_value(&(number, discriminator.clone()))).collect()
        };
        let mut discriminators = header_discriminators(&asked.credentials);
        for pattern in patterns.iter().map(|&number| &self.patterns[number]) {
            let open = pattern.fields.iter().zip(&asked.fields).filter(|(own, _)| own.has_wildcard());
            discriminators.extend(open.map(|(_, field)| Discriminator::Field(field.value.clone())));
        }
        // The rarest credential says most: a user's token rather than the application's key.
        let own = discriminators.iter().map(queues_of).filter(|queues| !queues.is_empty());
        let queues =
            own.min_by_key(|queues| queues.iter().map(|(_, entries)| entries.len()).sum::<usize>()).or_else(|| {
                [Discriminator::HasCredentials(has_credentials(asked)), Discriminator::Any]
                    .iter()
                    .map(queues_of)
                    .find(|all| !all.is_empty())
            })?;
        let first_unused = |&(key, entries): &(&(usize, Discriminator), &Vec<usize>)| {
            let passed = used.passed.entry(key.clone()).or_default();
            *passed += entries[*passed..].iter().take_while(|entry| used.entries.contains(entry)).count();
            entries.get(*passed).copied()
        };
        let last = || queues.iter().filter_map(|(_, entries)| entries.last().copied()).max();
        let entry = queues.iter().filter_map(first_unused).min().or_else(last)?;
        used.entries.insert(entry);
        Some(entry)
    }

    /// The matching patterns that are most exact: with a saved body, and then with the fewest wildcards.
    fn patterns_of(&self, asked: &RequestKey, length: usize) -> Vec<usize> {
        let mut found = Vec::new();
        for (index, layout) in self.layouts.iter().enumerate() {
            let key = (index, asked.method.clone(), asked.origin.clone(), layout.exact_fields(&asked.fields));
            let candidates = self.by_exact_fields.get(&key).into_iter().flatten().copied();
            let admitting = candidates.filter(|&number| self.patterns[number].admits(&asked.fields, length));
            found.extend(admitting.map(|number| ((!layout.has_body, layout.wildcards.len()), number)));
        }
        let least = found.iter().map(|(wildcards, _)| *wildcards).min();
        found.into_iter().filter(|(wildcards, _)| Some(*wildcards) == least).map(|(_, number)| number).collect()
    }
}

impl WildcardLayout {
    fn exact_fields(&self, fields: &[Field]) -> Vec<Field> {
        let counts = |(at, field): &(usize, &Field)| {
            self.wildcards.binary_search(at).is_err() && (self.has_body || field.source != Source::Body)
        };
        fields.iter().enumerate().filter(counts).map(|(_, field)| field.clone()).collect()
    }
}

impl RequestPattern {
    fn admits(&self, fields: &[Field], length: usize) -> bool {
        let compared = match self.body {
            BodyMatch::Saved => fields,
            BodyMatch::Length(saved) if saved != length => return false,
            BodyMatch::Nothing if length == 0 => return false,
            _ => &fields[..fields.partition_point(|field| field.source != Source::Body)],
        };
        self.fields.len() == compared.len() && self.fields.iter().zip(compared).all(|(own, other)| own.admits(other))
    }

    /// The fields that one of the two lacks, or has with another value.
    pub fn differences<'a>(&'a self, fields: &'a [Field]) -> Vec<&'a Field> {
        let (mut own, mut other, mut differences) =
            (self.fields.iter().peekable(), fields.iter().peekable(), Vec::new());
        loop {
            differences.extend(match (own.peek(), other.peek()) {
                (None, None) => return differences,
                (Some(first), Some(second)) if first.place() == second.place() => {
                    own.next().zip(other.next()).filter(|(first, second)| !first.admits(second)).map(|pair| pair.1)
                }
                (Some(first), second) if second.is_none_or(|second| first.place() < second.place()) => own.next(),
                _ => other.next(),
            });
        }
    }
}

fn header_discriminators(credentials: &Headers) -> Vec<Discriminator> {
    credentials.iter().map(|(name, value)| Discriminator::Header(name.clone(), value.clone())).collect()
}

/// A browser adds cookies by itself, so their absence says nothing.
fn has_credentials(asked: &RequestKey) -> bool {
    asked.credentials.iter().any(|(name, _)| name != "cookie")
}
