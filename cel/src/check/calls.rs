//! Finds the overloads of a function that fit the types of its arguments.

use super::{Checker, dotted_name};
use crate::{
    Type,
    library::{self, Overload},
    syntax::{Call, Expr},
};

impl Checker<'_> {
    pub(super) fn call(&mut self, offset: usize, call: &mut Call) -> Type {
        // In `sets.contains(a, b)`, `sets` is part of the function's name.
        let namespace = call.arguments.first().filter(|_| call.is_method).and_then(|first| dotted_name(first, 1));
        let qualified = namespace.map(|namespace| format!("{namespace}.{}", call.function));
        if let Some(function) = qualified.filter(|function| !library::overloads(function).is_empty()) {
            call.arguments.remove(0);
            (call.function, call.is_method) = (function, false);
        }
        let types: Vec<_> = call.arguments.iter_mut().map(|argument| self.check(argument)).collect();
        self.apply(offset, &call.function, call.is_method, &types, &mut call.overloads)
    }

    /// Checks an operator that the evaluator runs by itself.
    pub(super) fn operator(&mut self, offset: usize, function: &str, operands: &mut [Expr]) -> Type {
        let types: Vec<_> = operands.iter_mut().map(|operand| self.check(operand)).collect();
        self.apply(offset, function, false, &types, &mut Vec::new())
    }

    fn apply(
        &mut self,
        offset: usize,
        function: &str,
        is_method: bool,
        arguments: &[Type],
        fitting: &mut Vec<&'static Overload>,
    ) -> Type {
        let candidates = library::overloads(function);
        if candidates.is_empty() {
            return self.undeclared(offset, function);
        }
        let mut result = None;
        for overload in candidates {
            if overload.is_method != is_method || overload.parameters.len() != arguments.len() {
                continue;
            }
            let mut unknowns = [None, None];
            let mut instance = |ty| self.instantiate(ty, &mut unknowns);
            let parameters: Vec<_> = overload.parameters.iter().map(&mut instance).collect();
            let returned = instance(&overload.result);
            if self.inference.agree(arguments.iter().zip(&parameters)) {
                let returned = self.bounded(offset, returned);
                let returned = self.inference.resolve(&returned);
                result = Some(if result.is_none_or(|earlier| earlier == returned) { returned } else { Type::Dyn });
                fitting.push(overload);
            }
        }
        result.unwrap_or_else(|| self.no_overload(offset, function, is_method, arguments))
    }

    /// A type of a signature, with unknowns of this call's own in place of `A` and `B`.
    fn instantiate(&mut self, ty: &Type, unknowns: &mut [Option<Type>; 2]) -> Type {
        match ty {
            Type::Unknown(index) => unknowns[*index].get_or_insert_with(|| self.inference.fresh()).clone(),
            _ => ty.map_parameters(|part| self.instantiate(part, unknowns)),
        }
    }

    pub(super) fn no_overload(&mut self, offset: usize, function: &str, is_method: bool, types: &[Type]) -> Type {
        let mut names: Vec<_> = types.iter().map(|ty| self.inference.conclude(ty).to_string()).collect();
        let target = if is_method { names.remove(0) + "." } else { String::new() };
        let signature = format_args!("{target}({})", names.join(", "));
        self.report(offset, format_args!("found no matching overload for '{function}' applied to '{signature}'"))
    }
}
