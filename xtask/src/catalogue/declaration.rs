//! Turns one Go struct and its OpenAPI schema into the source of one static.

use std::fmt::Write;

use anyhow::{Context, Result, bail};
use heck::{ToShoutySnakeCase, ToSnakeCase};
use serde_json::{Value, json};

use super::reflection::{Kind, Member, Type};

/// What a Go struct is called in OpenAPI and in the catalogue.
pub struct Name {
    /// Such as `io.k8s.api.core.v1.Pod`.
    pub openapi: String,
    /// Such as `core_v1`.
    pub module: String,
    /// Such as `POD`.
    pub constant: String,
    /// Such as `Pod`.
    pub short: String,
}

impl Name {
    /// Names the struct with this package path and name, such as `k8s.io/api/core/v1.Pod`.
    pub fn new(path: &str) -> Option<Self> {
        let (package, short) = path.strip_prefix("k8s.io/")?.rsplit_once('.')?;
        let module = match package.rsplit('/').collect::<Vec<_>>()[..] {
            [unversioned, "pkg", ..] => unversioned.to_owned(),
            [version, group, ..] => format!("{group}_{version}"),
            _ => return None,
        };
        let openapi = format!("io.k8s.{}.{short}", package.replace('/', "."));
        Some(Self { openapi, module, constant: short.to_shouty_snake_case(), short: short.to_owned() })
    }

    /// The schema of a struct that has a JSON form of its own, and so gets no static.
    pub fn special_schema(&self) -> Option<String> {
        match (self.module.as_str(), self.short.as_str()) {
            ("meta_v1", "Time" | "MicroTime") | ("api_resource", "Quantity") | ("util_intstr", "IntOrString") => {
                Some(self.constant.clone())
            }
            ("meta_v1", "FieldsV1")
            | ("runtime", "RawExtension")
            | (
                "apiextensions_v1",
                "JSON" | "JSONSchemaPropsOrArray" | "JSONSchemaPropsOrBool" | "JSONSchemaPropsOrStringArray",
            ) => Some(format!("any({:?})", self.short)),
            _ => None,
        }
    }
}

/// Writes the static for a struct.
pub fn declare(name: &Name, ty: Type, openapi: &Value) -> Result<String> {
    let mut source = format!("/// `{}`\n", name.short);
    writeln!(source, "pub static {}: Struct = structure!({:?}, [", name.constant, name.openapi)?;
    let declaration = Declaration { name, openapi };
    for line in declaration.fields(ty, &Place { numbers: Some(Vec::new()), inlined_from: Vec::new() })? {
        writeln!(source, "    {line},")?;
    }
    source.push_str("])");
    if openapi["x-kubernetes-map-type"] == "atomic" {
        source.push_str(".atomic()");
    }
    if let Some(unions) = openapi["x-kubernetes-unions"].as_array() {
        let unions: Vec<_> = unions.iter().map(union).collect();
        write!(source, ".unions(&[{}])", unions.join(", "))?;
    }
    let kind = |name: &Value| format!("kind({}, {}, {})", name["group"], name["version"], name["kind"]);
    match items(&openapi["x-kubernetes-group-version-kind"]).map(kind).collect::<Vec<_>>().as_slice() {
        [] => {}
        [kind] => write!(source, ".kinds(&[{kind}])")?,
        kinds => write!(source, ".kinds(&[\n    {},\n])", kinds.join(",\n    "))?,
    }
    Ok(source + ";\n")
}

/// The way through inlined structs to a field.
struct Place<'a> {
    /// The protobuf numbers so far, or none where protobuf does not lead.
    numbers: Option<Vec<u32>>,
    inlined_from: Vec<&'a str>,
}

struct Declaration<'a> {
    name: &'a Name,
    openapi: &'a Value,
}

impl Declaration<'_> {
    fn fields(&self, ty: Type, place: &Place) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        for member in ty.members()? {
            let number = member.tag("protobuf").get(1).map(|number| number.parse()).transpose()?;
            let numbers = place.numbers.as_deref().zip(number).map(|(outer, number)| [outer, &[number]].concat());
            let mut place = Place { numbers, inlined_from: place.inlined_from.clone() };
            match member.tag("json").first() {
                None => bail!("{} has no JSON tag", member.name),
                Some(&"") => {
                    place.inlined_from.push(member.name);
                    lines.extend(self.fields(member.ty, &place)?);
                }
                Some(name) => lines.push(self.field(name, &member, &place).with_context(|| format!("field {name}"))?),
            }
        }
        Ok(lines)
    }

    fn field(&self, name: &str, member: &Member, place: &Place) -> Result<String> {
        let options = member.tag("json");
        let (omit_empty, omit_zero) = (options.contains(&"omitempty"), options.contains(&"omitzero"));
        let (presence, ty) = match member.ty.kind()? {
            Kind::Pointer(inner) => (if omit_empty || omit_zero { "if_set" } else { "or_null" }, inner),
            Kind::Struct if !omit_zero => ("always", member.ty),
            _ => (if omit_empty || omit_zero { "unless_zero" } else { "always" }, member.ty),
        };
        let property = &self.openapi["properties"][name];
        let numbers = place.numbers.as_deref().unwrap_or_default();
        let mut line =
            format!("{presence}({name:?}, &{numbers:?}, {}, {:?})", self.schema(ty, property)?, ty.display()?);
        if items(&self.openapi["required"]).any(|required| required == name) {
            line.push_str(".required()");
        }
        for strategy in member.tag("patchStrategy") {
            write!(line, ".{}()", strategy.to_snake_case())?;
        }
        for key in member.tag("patchMergeKey") {
            write!(line, ".merge_key({key:?})")?;
        }
        if !place.inlined_from.is_empty() {
            write!(line, ".inlined({:?})", place.inlined_from.join("."))?;
        }
        for marker in markers(property) {
            write!(line, ".marked({marker})")?;
        }
        Ok(line)
    }

    fn schema(&self, ty: Type, openapi: &Value) -> Result<String> {
        let mut source = self.shape(ty, openapi)?;
        if let Some(values) = openapi["enum"].as_array() {
            write!(source, ".one_of(&[{}])", joined(values))?;
        }
        match openapi.get("default") {
            None => {}
            Some(zero) if [json!(""), json!(0), json!(false), json!({})].contains(zero) => {
                source.push_str(".or_zero()")
            }
            Some(default) => write!(source, ".or(r#\"{default}\"#)")?,
        }
        Ok(source)
    }

    fn shape(&self, ty: Type, openapi: &Value) -> Result<String> {
        Ok(match ty.kind()? {
            Kind::Bool => "BOOL".into(),
            Kind::Int32 => "INT32".into(),
            Kind::Int64 => "INT64".into(),
            Kind::Float64 => "FLOAT".into(),
            Kind::String => "STRING".into(),
            Kind::Slice(item) if matches!(item.kind()?, Kind::Byte) => "BYTES".into(),
            Kind::Slice(item) => {
                let wrapped = if is_message(ty)? { ", wrapped" } else { "" };
                format!("list!({}, {}{wrapped})", self.schema(item, &openapi["items"])?, list_identity(openapi)?)
            }
            Kind::Map(value) => {
                let atomic = if openapi["x-kubernetes-map-type"] == "atomic" { ", atomic" } else { "" };
                format!("map!({}{atomic})", self.schema(value, &openapi["additionalProperties"])?)
            }
            Kind::Struct => {
                let name = Name::new(&ty.struct_path()?).context("a struct from outside Kubernetes")?;
                match name.special_schema() {
                    Some(schema) => schema,
                    None if name.module == self.name.module => format!("of(&{})", name.constant),
                    None => format!("of(&super::{}::{})", name.module, name.constant),
                }
            }
            Kind::Byte | Kind::Pointer(_) | Kind::Other => bail!("the model has no shape for {}", ty.display()?),
        })
    }
}

/// Whether protobuf has a message for a slice type. Go's generator writes one for those that it gives methods.
fn is_message(slice: Type) -> Result<bool> {
    Ok(slice.is_named()? && slice.has_method("MarshalToSizedBuffer")?)
}

fn list_identity(openapi: &Value) -> Result<String> {
    Ok(match openapi["x-kubernetes-list-type"].as_str() {
        None => "Unspecified".into(),
        Some("atomic") => "Atomic".into(),
        Some("set") => "Set".into(),
        Some("map") => format!("keys!({})", joined(items(&openapi["x-kubernetes-list-map-keys"]))),
        Some(other) => bail!("unknown list type {other}"),
    })
}

fn markers(property: &Value) -> impl Iterator<Item = &'static str> {
    let markers = [
        ("Granular", property["x-kubernetes-map-type"] == "granular"),
        ("AtomicList", property["x-kubernetes-list-type"] == "atomic" && property["type"] != "array"),
        ("BareReference", property["$ref"].is_string()),
    ];
    markers.into_iter().filter_map(|(marker, applies)| applies.then_some(marker))
}

fn union(union: &Value) -> String {
    let members = union["fields-to-discriminateBy"].as_object().into_iter().flatten();
    let members: Vec<_> = members.map(|(field, value)| format!("({field:?}, {value})")).collect();
    format!("union({}, &[{}])", union["discriminator"], members.join(", "))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Lists JSON strings, which are Rust literals too.
fn joined<'a>(strings: impl IntoIterator<Item = &'a Value>) -> String {
    strings.into_iter().map(Value::to_string).collect::<Vec<_>>().join(", ")
}
