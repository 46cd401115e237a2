//! Building JSON values from the YAML parser's events.

use std::{borrow::Cow, collections::HashMap};

use serde_json::{Map, Value, map::Entry};
use serde_saphyr::granit_parser::{self, Event, Parser, ScalarStyle, StrInput, Tag};

use super::{DuplicateKey, Error, dialect::Dialect, scalar::Scalar};
use crate::go;

const MAX_DEPTH: usize = 127;
const MAX_COPIED_BYTES: usize = 32 * 1024 * 1024;
/// What a value counts towards [`MAX_COPIED_BYTES`] beside its text.
const BYTES_PER_NODE: usize = 64;
const STANDARD_TAGS: &str = "tag:yaml.org,2002:";

pub(super) struct Reader<'a> {
    text: &'a str,
    parser: Parser<'a, StrInput<'a>>,
    dialect: Dialect,
    /// The text of the latest event.
    source: &'a str,
    /// The line of the latest event.
    line: usize,
    anchors: HashMap<usize, Anchored>,
    /// All that has been built, aliases included.
    built: Size,
    /// The deepest level reached within the node being read.
    deepest: usize,
    aliased_nodes: usize,
    copied_bytes: usize,
    pub(super) duplicates: Vec<DuplicateKey>,
}

#[derive(Clone)]
enum Node {
    Scalar(Scalar),
    Collection(Value),
}

struct Anchored {
    node: Node,
    size: Size,
    height: usize,
}

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    text: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(yaml: &'a [u8]) -> Result<Self, Error> {
        let at_byte =
            |offset, message| Error::at(1 + yaml.iter().take(offset).filter(|byte| **byte == b'\n').count(), message);
        let text =
            str::from_utf8(yaml).map_err(|bad| at_byte(bad.valid_up_to(), "yaml: invalid leading UTF-8 octet"))?;
        if let Some(offset) = text.find(is_forbidden) {
            return Err(at_byte(offset, "yaml: control characters are not allowed"));
        }
        let options = granit_parser::options! {
            emit_comments: false,
            emit_anchor_events: true,
            emit_unresolved_aliases: true,
            bom_inside_document_as_content: true,
            block_scalar_eof_without_line_feed: true,
            block_scalar_indent_at_least_one: true,
        };
        Ok(Self {
            text,
            parser: Parser::new_from_str_with_options(text, options),
            dialect: Dialect::default(),
            source: "",
            line: 1,
            anchors: HashMap::new(),
            built: Size::default(),
            deepest: 0,
            aliased_nodes: 0,
            copied_bytes: 0,
            duplicates: Vec::new(),
        })
    }

    /// Reads the next document, and nothing after it.
    pub(super) fn document(&mut self) -> Result<Option<Value>, Error> {
        self.anchors.clear();
        loop {
            match self.event()? {
                None => return Ok(None),
                Some(Event::StreamStart { .. } | Event::StreamEnd { .. }) => {}
                Some(Event::DocumentStart { .. } | Event::DocumentEnd { .. }) => {}
                Some(event) => return self.value(event, 0).map(Some),
            }
        }
    }

    fn fail(&self, message: impl Into<String>) -> Error {
        Error::at(self.line, message)
    }

    fn event(&mut self) -> Result<Option<Event<'a>>, Error> {
        while let Some(next) = self.parser.next_event() {
            let (event, span) = next.map_err(|error| Error::of_syntax(&error))?;
            self.line = span.start.line();
            self.source = span.slice(self.text).unwrap_or_default();
            self.dialect.check(&event, self.source, self.line)?;
            if !matches!(event, Event::Anchor { .. }) {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// The event that starts the next node of a collection, if the collection goes on.
    fn member(&mut self) -> Result<Option<Event<'a>>, Error> {
        Ok(self.event()?.filter(|event| !matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. })))
    }

    fn value(&mut self, event: Event<'a>, depth: usize) -> Result<Value, Error> {
        match self.node(event, depth)? {
            Node::Scalar(scalar) => scalar.into_value().map_err(|why| self.fail(why)),
            Node::Collection(value) => Ok(value),
        }
    }

    /// Reads the node that the event starts, within `depth` collections.
    fn node(&mut self, event: Event<'a>, depth: usize) -> Result<Node, Error> {
        let anchor = event.anchor_id();
        let (built_before, deepest_before) = (self.built, std::mem::replace(&mut self.deepest, depth));
        self.built.nodes += 1;
        let node = match event {
            Event::Scalar { value, style, tag, .. } => Node::Scalar(self.scalar(value, style, tag.as_deref())?),
            Event::SequenceStart { .. } => Node::Collection(self.sequence(depth + 1)?),
            Event::MappingStart { .. } => Node::Collection(self.mapping(depth + 1)?),
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, depth)?,
            Event::UnresolvedAlias { name, .. } => {
                return Err(self.fail(format!("yaml: unknown anchor '{name}' referenced")));
            }
            _ => return Err(self.fail("yaml: did not find expected node content")),
        };
        if let Some(anchor) = anchor {
            let size = Size { nodes: self.built.nodes - built_before.nodes, text: self.built.text - built_before.text };
            self.charge_for_copy(size)?;
            self.anchors.insert(anchor, Anchored { node: node.clone(), size, height: self.deepest - depth });
        }
        self.deepest = self.deepest.max(deepest_before);
        Ok(node)
    }

    fn scalar(&mut self, text: Cow<'_, str>, style: ScalarStyle, tag: Option<&Tag>) -> Result<Scalar, Error> {
        self.built.text += text.len();
        match tag.and_then(|tag| tag.suffix_in_namespace(STANDARD_TAGS)) {
            Some(standard) => Scalar::tagged(&standard, text).map_err(|why| self.fail(why)),
            None if tag.is_none() && matches!(style, ScalarStyle::Plain { .. }) => Ok(Scalar::plain(text)),
            None => Ok(Scalar::String(text.into_owned())),
        }
    }

    fn sequence(&mut self, depth: usize) -> Result<Value, Error> {
        self.reach(depth)?;
        let mut items = Vec::new();
        while let Some(event) = self.member()? {
            items.push(self.value(event, depth)?);
        }
        Ok(Value::Array(items))
    }

    fn mapping(&mut self, depth: usize) -> Result<Value, Error> {
        self.reach(depth)?;
        let mut fields = Map::new();
        while let Some(event) = self.member()? {
            let merges = is_merge_key(&event);
            let Node::Scalar(key) = self.node(event, depth)? else { return Err(self.fail("yaml: invalid map key")) };
            let quoted = matches!(key, Scalar::String(_));

            let Some(event) = self.member()? else { break };
            let line = self.line;
            match self.value(event, depth)? {
                // Of several sources the first wins.
                Value::Array(sources) if merges => {
                    sources.into_iter().rev().try_for_each(|source| self.merge(&mut fields, source, line))?;
                }
                source if merges => self.merge(&mut fields, source, line)?,
                value => {
                    let key = key
                        .into_key()
                        .map_err(|why| Error::at(line, format!("{why}, value: {}", go::value(&value))))?;
                    self.set(&mut fields, key, value, line, quoted);
                }
            }
        }
        Ok(Value::Object(fields))
    }

    /// Unlike the YAML specification, the real server lets a merge override the keys written before it.
    fn merge(&mut self, fields: &mut Map<String, Value>, source: Value, line: usize) -> Result<(), Error> {
        let Value::Object(source) = source else {
            return Err(Error::at(line, "yaml: map merge requires map or sequence of maps as the value"));
        };
        source.into_iter().for_each(|(key, value)| self.set(fields, key, value, line, true));
        Ok(())
    }

    fn set(&mut self, fields: &mut Map<String, Value>, key: String, value: Value, line: usize, quoted: bool) {
        match fields.entry(key) {
            Entry::Vacant(field) => drop(field.insert(value)),
            Entry::Occupied(mut field) => {
                let key = if quoted { go::quote(field.key()).to_string() } else { field.key().clone() };
                self.duplicates.push(DuplicateKey { line, key });
                field.insert(value);
            }
        }
    }

    fn alias(&mut self, anchor: usize, depth: usize) -> Result<Node, Error> {
        // An anchor is known once its node has ended.
        let Some(Anchored { node, size, height }) = self.anchors.get(&anchor) else {
            let name = self.source.trim_start_matches('*');
            return Err(self.fail(format!("yaml: anchor '{name}' value contains itself")));
        };
        let (node, size, height) = (node.clone(), *size, *height);
        self.built = Size { nodes: self.built.nodes + size.nodes, text: self.built.text + size.text };
        self.aliased_nodes += size.nodes;
        self.reach(depth + height)?;
        self.charge_for_copy(size)?;
        Ok(node)
    }

    fn reach(&mut self, depth: usize) -> Result<(), Error> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH { Err(self.fail(format!("yaml: exceeded max depth of {MAX_DEPTH}"))) } else { Ok(()) }
    }

    fn charge_for_copy(&mut self, size: Size) -> Result<(), Error> {
        self.copied_bytes += size.nodes * BYTES_PER_NODE + size.text;
        // The real server's own limit: past a thousand nodes, at most 99 in 100 may come from aliases.
        let mostly_aliases = self.built.nodes > 1000 && self.aliased_nodes * 100 > self.built.nodes * 99;
        if mostly_aliases || self.copied_bytes > MAX_COPIED_BYTES {
            return Err(self.fail("yaml: document contains excessive aliasing"));
        }
        Ok(())
    }
}

fn is_forbidden(c: char) -> bool {
    (c.is_control() && !matches!(c, '\t' | '\n' | '\r' | '\u{85}')) || matches!(c, '\u{fffe}' | '\u{ffff}')
}

fn is_merge_key(event: &Event<'_>) -> bool {
    match (event.scalar(), event.tag()) {
        (Some(("<<", style)), None) => matches!(style, ScalarStyle::Plain { .. }),
        (Some(("<<", _)), Some(tag)) => tag.suffix_in_namespace(STANDARD_TAGS).is_some_and(|name| name == "merge"),
        _ => false,
    }
}
