//! One answer for every request, or a list with an answer for each in turn.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The last one repeats.
#[derive(Clone, Debug)]
pub(crate) struct Sequence<T>(pub Vec<T>);

pub(crate) trait Answer {
    const EXAMPLE: &str;

    fn check(&self) -> Result<(), String>;
}

impl<T> Sequence<T> {
    pub fn varies(&self) -> bool {
        self.0.len() > 1
    }

    pub fn nth(&self, index: usize) -> &T {
        &self.0[index.min(self.0.len() - 1)]
    }
}

impl<'de, T: Answer + Deserialize<'de>> Deserialize<'de> for Sequence<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sequence<T>, D::Error> {
        let answers: Vec<T> = deserializer.deserialize_any(OneOrMore(PhantomData))?;
        if answers.is_empty() {
            return Err(Error::custom("a list of responses is empty; give at least one"));
        }
        answers.iter().try_for_each(T::check).map_err(Error::custom)?;
        Ok(Sequence(answers))
    }
}

/// An untagged enum would lose the text of a body as it was written.
struct OneOrMore<T>(PhantomData<T>);

impl<'de, T: Answer + Deserialize<'de>> Visitor<'de> for OneOrMore<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(T::EXAMPLE)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
        Ok(vec![T::deserialize(MapAccessDeserializer::new(map))?])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list))
    }
}
