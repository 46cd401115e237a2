//! Reads parts of a stored object without passing over the rest.
//!
//! Half a dozen controllers look at each new version of a Pod, each for a few fields, and most of its text is
//! `managedFields` or a `spec` that they do not want. So the text is passed over once, to note where the members of
//! the object and of its metadata lie. A view then parses only the members that its type names.

use std::{fmt, ops::Range};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error as _, MapAccess, Visitor},
    forward_to_deserialize_any,
};
use serde_json::{Error, Result, value::RawValue};

const METADATA: &str = r#""metadata""#;
const MANAGERS: &[u8] = br#""managedFields""#;

/// Where the members of one object's text lie.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    top: Box<[Member]>,
    metadata: Box<[Member]>,
}

#[derive(Debug)]
struct Member {
    /// With its quotes.
    name: Range<u32>,
    value: Range<u32>,
}

impl Layout {
    /// Text that is no JSON object has no members.
    pub fn of(json: &[u8]) -> Self {
        let mut metadata = Vec::new();
        let top = str::from_utf8(json).ok().and_then(|json| {
            let survey = Survey { json, metadata: Some(&mut metadata) };
            survey.deserialize(&mut serde_json::Deserializer::from_str(json)).ok()
        });
        top.map(|top| Self { top: top.into(), metadata: metadata.into() }).unwrap_or_default()
    }

    /// Where the object's metadata ends.
    pub fn metadata_end(&self, json: &[u8]) -> usize {
        Members::<false> { json, layout: self }.whole().end as usize
    }

    /// Reads a type from the text that this is the layout of. A tree is given no `managedFields`.
    pub fn view<'a, T: Deserialize<'a>>(&self, json: &'a [u8]) -> Result<T> {
        T::deserialize(Members::<true> { json, layout: self })
    }
}

/// Notes the members of an object and, if it has a place for them, those of its metadata.
struct Survey<'a> {
    json: &'a str,
    metadata: Option<&'a mut Vec<Member>>,
}

impl Survey<'_> {
    fn span(&self, part: &RawValue) -> Range<u32> {
        let start = part.get().as_ptr().addr() - self.json.as_ptr().addr();
        start as u32..(start + part.get().len()) as u32
    }
}

impl<'de> DeserializeSeed<'de> for Survey<'_> {
    type Value = Vec<Member>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> std::result::Result<Self::Value, D::Error> {
        source.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Survey<'_> {
    type Value = Vec<Member>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut source: A) -> std::result::Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some(key) = source.next_key::<&RawValue>()? {
            let name = self.span(key);
            let value = match self.metadata.take_if(|_| key.get() == METADATA) {
                Some(inner) => {
                    *inner = source.next_value_seed(Survey { json: self.json, metadata: None })?;
                    // Stored text has no white space: a colon follows the name, and a brace the last member.
                    name.end + 1..inner.last().map_or(name.end + 2, |last| last.value.end) + 1
                }
                None => self.span(source.next_value()?),
            };
            members.push(Member { name, value });
        }
        Ok(members)
    }
}

/// The object or, if not `TOP`, its metadata. They are two types, so that a view's code is not made twice.
#[derive(Clone, Copy)]
struct Members<'de, 'l, const TOP: bool> {
    json: &'de [u8],
    layout: &'l Layout,
}

impl<'de, 'l, const TOP: bool> Members<'de, 'l, TOP> {
    fn bytes(self, span: &Range<u32>) -> &'de [u8] {
        self.json.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    fn parser(self, span: &Range<u32>) -> Result<serde_json::Deserializer<serde_json::de::StrRead<'de>>> {
        // One check of the whole is quicker than the parser's check of each string.
        str::from_utf8(self.bytes(span)).map(serde_json::Deserializer::from_str).map_err(Error::custom)
    }

    fn whole(self) -> Range<u32> {
        let metadata = self.layout.top.iter().find(|member| !TOP && self.bytes(&member.name) == METADATA.as_bytes());
        metadata.map_or(0..self.json.len() as u32, |member| member.value.clone())
    }

    fn only(self, names: Option<&'static [&'static str]>) -> Wanted<'de, 'l, TOP> {
        let rest = if TOP { &self.layout.top } else { &self.layout.metadata };
        Wanted { of: self, names, rest: rest.iter(), current: None }
    }
}

/// The members that a type names, or all if it names none.
struct Wanted<'de, 'l, const TOP: bool> {
    of: Members<'de, 'l, TOP>,
    names: Option<&'static [&'static str]>,
    rest: std::slice::Iter<'l, Member>,
    current: Option<&'l Member>,
}

impl<'de, 'l, const TOP: bool> Wanted<'de, 'l, TOP> {
    fn advance(&mut self) -> Option<&'l Member> {
        let (of, names) = (self.of, self.names);
        self.current = self.rest.find(|member| match (names, of.bytes(&member.name)) {
            (Some(names), [_, name @ .., _]) => names.iter().any(|wanted| wanted.as_bytes() == name),
            (_, name) => TOP || name != MANAGERS,
        });
        self.current
    }

    fn next_name<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.advance().map(|member| seed.deserialize(&mut self.of.parser(&member.name)?)).transpose()
    }

    fn current(&self) -> Result<&'l Member> {
        self.current.ok_or_else(|| Error::custom("a value was asked for before its key"))
    }
}

impl<'de> MapAccess<'de> for Wanted<'de, '_, true> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.next_name(seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        let (member, Members { json, layout }) = (self.current()?, self.of);
        if self.of.bytes(&member.name) == METADATA.as_bytes() {
            return seed.deserialize(Members::<false> { json, layout });
        }
        seed.deserialize(&mut self.of.parser(&member.value)?)
    }
}

impl<'de> MapAccess<'de> for Wanted<'de, '_, false> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.next_name(seed)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value> {
        seed.deserialize(&mut self.of.parser(&self.current()?.value)?)
    }
}

impl<'de, 'l, const TOP: bool> Deserializer<'de> for Members<'de, 'l, TOP>
where
    Wanted<'de, 'l, TOP>: MapAccess<'de, Error = Error>,
{
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(self.only(None))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(self.only(Some(fields)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self)
    }

    /// This is how a `RawValue` asks for its text.
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        self.parser(&self.whole())?.deserialize_newtype_struct(name, visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map enum identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    const JSON: &[u8] =
        br#"{"kind":"A","metadata":{"name":"a\"}","managedFields":[{}]},"a\"b":{"metadata":1},"spec":[null]}"#;

    #[test]
    fn a_tree_has_all_but_the_managers() -> Result<()> {
        let expected = json!({"kind": "A", "metadata": {"name": "a\"}"}, "a\"b": {"metadata": 1}, "spec": [null]});
        assert_eq!(Layout::of(JSON).view::<Value>(JSON)?, expected);
        Ok(())
    }

    #[test]
    fn the_metadata_can_be_had_as_text() -> Result<()> {
        #[derive(Deserialize)]
        struct Head<'a> {
            #[serde(borrow)]
            metadata: &'a RawValue,
        }
        let cases = [(JSON, r#"{"name":"a\"}","managedFields":[{}]}"#), (br#"{"metadata":{},"a":1}"#, "{}")];
        for (json, metadata) in cases {
            assert_eq!(Layout::of(json).view::<Head<'_>>(json)?.metadata.get(), metadata);
        }
        Ok(())
    }
}
