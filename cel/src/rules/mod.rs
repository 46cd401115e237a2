//! The `x-kubernetes-validations` of custom resources: checked when a definition is written, and run on its objects.

mod definition;
mod field_path;
mod run;

use std::sync::Arc;

use coracle_schema::{
    model::{Schema, Shape},
    structural::{Rules, ValidationRule},
};
pub use definition::check_definition;

use crate::{CompileError, Environment, Program, Type, layout::Layout};

/// The compiled rules of a schema and of all that is in it.
pub struct Validator {
    schema: Schema,
    layout: Option<Arc<Layout>>,
    rules: Vec<Rule>,
    /// Only the properties that have rules somewhere in them.
    properties: Vec<(String, Validator)>,
    /// The items of a list or the values of a map.
    elements: Option<Box<Validator>>,
}

struct Rule {
    source: ValidationRule,
    program: Result<Program, String>,
    message: Option<Result<Program, String>>,
    /// The place below the rule's own at which a failure is reported.
    field_path: Option<String>,
}

impl Validator {
    /// Compiles the rules of a whole custom resource, if it has any.
    pub fn new(root: &Schema) -> Option<Self> {
        Self::compile(root, None, true)
    }

    /// Takes the layout from that of the enclosing schema, if a rule there needed it.
    fn compile(schema: &Schema, layout: Option<&Arc<Layout>>, is_root: bool) -> Option<Self> {
        let sources = &Rules::of(schema).validations;
        let own_layout = || if sources.is_empty() { None } else { Layout::of(schema, "selfType", is_root) };
        let layout = layout.cloned().or_else(own_layout);
        let rules = layout.iter().flat_map(|layout| sources.iter().map(|rule| Rule::compile(rule, schema, &layout.ty)));
        let element = |schema| Self::compile(schema, layout.as_ref().and_then(|layout| layout.element()), false);
        let property = |name: &str, schema| {
            let layout = layout.as_ref().and_then(|layout| layout.property(name));
            Some((name.to_owned(), Self::compile(schema, layout, false)?))
        };
        let (properties, elements) = match &schema.shape {
            Shape::Struct(owner) => {
                (owner.fields.iter().filter_map(|it| property(&it.name, &it.schema)).collect(), None)
            }
            Shape::List(list) => (Vec::new(), element(&list.item)),
            Shape::Map(map) => (Vec::new(), element(&map.value)),
            _ => (Vec::new(), None),
        };
        if sources.is_empty() && properties.is_empty() && elements.is_none() {
            return None;
        }
        let rules = rules.collect();
        Some(Self { schema: schema.clone(), layout, rules, properties, elements: elements.map(Box::new) })
    }
}

impl Rule {
    fn compile(source: &ValidationRule, schema: &Schema, ty: &Type) -> Self {
        let old = if source.optional_old_self == Some(true) { ty.clone().optional() } else { ty.clone() };
        let environment = Environment::new([("self", ty.clone()), ("oldSelf", old)]);
        let program = match environment.compile(&source.rule) {
            Ok(program) if *program.result_type() == Type::Bool => Ok(program),
            Ok(_) => Err("cel expression must evaluate to a bool".into()),
            Err(error) => Err(error.to_string()),
        };
        let has_message = program.is_ok() && !source.message_expression.is_empty();
        let message = has_message.then(|| match environment.compile(&source.message_expression) {
            Ok(program) if *program.result_type() == Type::String => Ok(program),
            Ok(_) => Err("messageExpression must evaluate to a string".into()),
            Err(CompileError::Check(issues)) => Err(format!("messageExpression compilation failed: {issues}")),
            Err(CompileError::Constant(fault)) => Err(format!("messageExpression instantiation failed: {fault}")),
        });
        Self { source: source.clone(), program, message, field_path: field_path::resolve(&source.field_path, schema) }
    }

    /// Whether the rule is about a change, and not about a value.
    fn is_transition(&self) -> bool {
        self.program.as_ref().is_ok_and(|program| program.uses("oldSelf"))
    }
}
