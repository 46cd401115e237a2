//! Reads the type descriptors that Go's linker leaves in a 64-bit little-endian ELF program.
//!
//! The offsets are those of Go's `internal/abi` package.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use object::{Object, ObjectSection};

const FLAGS: u64 = 20;
const KIND: u64 = 23;
const NAME: u64 = 40;
/// Where the members that depend on the kind begin.
const DETAILS: u64 = 48;
const FIELD_SIZE: u64 = 24;
const METHOD_SIZE: u64 = 16;

const TYPE_HAS_PACKAGE: u8 = 1;
const TYPE_HAS_EXTRA_STAR: u8 = 2;
const TYPE_IS_NAMED: u8 = 4;
const NAME_HAS_TAG: u8 = 2;

/// The reflection data of one program.
pub struct Reflection<'a> {
    base: u64,
    data: &'a [u8],
    links: &'a [u8],
}

/// One Go type.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    program: &'a Reflection<'a>,
    address: u64,
}

/// What a Go type is made of.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Bool,
    Byte,
    Int32,
    Int64,
    Float64,
    String,
    Struct,
    Pointer(Type<'a>),
    Slice(Type<'a>),
    /// A map with values of this type.
    Map(Type<'a>),
    /// Nothing that an API type holds.
    Other,
}

/// One field of a Go struct.
pub struct Member<'a> {
    pub name: &'a str,
    pub ty: Type<'a>,
    tags: &'a str,
}

impl<'a> Reflection<'a> {
    /// Finds the reflection data in a position-independent program.
    pub fn parse(program: &'a [u8]) -> Result<Self> {
        let file = object::File::parse(program)?;
        let section = |name| file.section_by_name(name).with_context(|| format!("the program has no section {name}"));
        let types = section(".data.rel.ro")?;
        Ok(Self { base: types.address(), data: types.data()?, links: section(".data.rel.ro.typelink")?.data()? })
    }

    /// Every named struct, by its package path and name, such as `k8s.io/api/core/v1.Pod`.
    pub fn structs(&'a self) -> Result<BTreeMap<String, Type<'a>>> {
        let linked = self.links.as_chunks().0.iter().map(|offset| self.base + u64::from(u32::from_le_bytes(*offset)));
        let mut pending: Vec<_> = linked.map(|address| Type { program: self, address }).collect();
        let (mut seen, mut structs) = (BTreeSet::new(), BTreeMap::new());
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty.address) {
                continue;
            }
            match ty.kind()? {
                Kind::Pointer(inner) | Kind::Slice(inner) | Kind::Map(inner) => pending.push(inner),
                Kind::Struct => {
                    pending.extend(ty.members()?.iter().map(|member| member.ty));
                    if ty.is_named()? && ty.has(TYPE_HAS_PACKAGE)? {
                        structs.insert(ty.struct_path()?, ty);
                    }
                }
                _ => {}
            }
        }
        Ok(structs)
    }

    fn from(&self, address: u64) -> Result<&'a [u8]> {
        let rest = address.checked_sub(self.base).and_then(|offset| self.data.get(usize::try_from(offset).ok()?..));
        rest.with_context(|| format!("{address:#x} lies outside the reflection data"))
    }

    fn read<const N: usize>(&self, address: u64) -> Result<[u8; N]> {
        self.from(address)?.first_chunk().copied().context("the reflection data ends early")
    }

    fn word(&self, address: u64) -> Result<u64> {
        self.read(address).map(u64::from_le_bytes)
    }

    /// Reads a name, and the struct tags that may follow it.
    fn name(&self, address: u64) -> Result<(&'a str, &'a str)> {
        let [flags] = self.read(address)?;
        let mut rest = self.from(address + 1)?;
        let mut text = || -> Result<&'a str> {
            let length = prost::decode_length_delimiter(&mut rest)?;
            Ok(str::from_utf8(rest.split_off(..length).context("a name ends early")?)?)
        };
        Ok((text()?, if flags & NAME_HAS_TAG == 0 { "" } else { text()? }))
    }

    /// Reads the name whose offset is stored at an address.
    fn name_by_offset(&self, address: u64) -> Result<&'a str> {
        Ok(self.name(self.base + u64::from(u32::from_le_bytes(self.read(address)?)))?.0)
    }
}

impl<'a> Type<'a> {
    pub fn kind(self) -> Result<Kind<'a>> {
        let [kind] = self.program.read(self.address + KIND)?;
        Ok(match kind & 0x1f {
            1 => Kind::Bool,
            5 => Kind::Int32,
            6 => Kind::Int64,
            8 => Kind::Byte,
            14 => Kind::Float64,
            21 => Kind::Map(self.type_at(self.address + DETAILS + 8)?),
            22 => Kind::Pointer(self.type_at(self.address + DETAILS)?),
            23 => Kind::Slice(self.type_at(self.address + DETAILS)?),
            24 => Kind::String,
            25 => Kind::Struct,
            _ => Kind::Other,
        })
    }

    /// The type as Go prints it, such as `[]v1.Container`.
    pub fn display(self) -> Result<&'a str> {
        let name = self.program.name_by_offset(self.address + NAME)?;
        Ok(if self.has(TYPE_HAS_EXTRA_STAR)? { &name[1..] } else { name })
    }

    pub fn is_named(self) -> Result<bool> {
        self.has(TYPE_IS_NAMED)
    }

    /// Whether a named slice has a method.
    pub fn has_method(self, name: &str) -> Result<bool> {
        let package = self.address + DETAILS + 8;
        let count = u16::from_le_bytes(self.program.read(package + 4)?);
        let first = package + u64::from(u32::from_le_bytes(self.program.read(package + 8)?));
        let methods = (0..u64::from(count)).map(|index| self.program.name_by_offset(first + index * METHOD_SIZE));
        Ok(methods.collect::<Result<Vec<_>>>()?.contains(&name))
    }

    /// The package path and name of a named struct.
    pub fn struct_path(self) -> Result<String> {
        let package = self.program.name_by_offset(self.address + DETAILS + 32)?;
        let (_, name) = self.display()?.split_once('.').unwrap_or_default();
        Ok(format!("{package}.{name}"))
    }

    /// The fields of a struct.
    pub fn members(self) -> Result<Vec<Member<'a>>> {
        let first = self.program.word(self.address + DETAILS + 8)?;
        let count = self.program.word(self.address + DETAILS + 16)?;
        let member = |address| {
            let (name, tags) = self.program.name(self.program.word(address)?)?;
            Ok(Member { name, tags, ty: self.type_at(address + 8)? })
        };
        (0..count).map(|index| member(first + index * FIELD_SIZE)).collect()
    }

    fn has(self, flag: u8) -> Result<bool> {
        let [flags] = self.program.read(self.address + FLAGS)?;
        Ok(flags & flag != 0)
    }

    fn type_at(self, address: u64) -> Result<Self> {
        Ok(Self { address: self.program.word(address)?, ..self })
    }
}

impl<'a> Member<'a> {
    /// The comma-separated parts of one struct tag, such as `name` and `omitempty` for `json`.
    pub fn tag(&self, key: &str) -> Vec<&'a str> {
        let parts: Vec<_> = self.tags.split('"').collect();
        let pair = parts.as_chunks().0.iter().find(|[name, _]| name.trim().strip_suffix(':') == Some(key));
        pair.map(|[_, value]| value.split(',').collect()).unwrap_or_default()
    }
}
