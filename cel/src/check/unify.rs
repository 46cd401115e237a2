//! Infers the types that signatures and empty literals leave open.

use std::mem::discriminant;

use crate::Type;

/// What each unknown type has been found to be.
#[derive(Default)]
pub(super) struct Inference {
    bindings: Vec<Option<Type>>,
    /// What the current attempt has overwritten.
    trail: Vec<(usize, Option<Type>)>,
}

impl Inference {
    pub fn fresh(&mut self) -> Type {
        self.bindings.push(None);
        Type::Unknown(self.bindings.len() - 1)
    }

    /// Whether each pair can be one type. If not, nothing is learned from any of them.
    pub fn agree<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a Type, &'a Type)>) -> bool {
        self.trail.clear();
        let agreed = pairs.into_iter().all(|(one, other)| self.unify(one, other));
        while let Some((index, before)) = self.trail.pop().filter(|_| !agreed) {
            self.bindings[index] = before;
        }
        agreed
    }

    /// The one type for two, if there is one.
    pub fn join(&mut self, one: &Type, other: &Type) -> Option<Type> {
        self.agree([(one, other)]).then(|| wider(one, other).clone())
    }

    /// A type with all that is known of it filled in.
    pub fn resolve(&self, ty: &Type) -> Type {
        match self.binding(ty) {
            Some(known) => self.resolve(known),
            None => ty.map_parameters(|part| self.resolve(part)),
        }
    }

    /// As [`resolve`](Self::resolve), with `dyn` for what is still open.
    pub fn conclude(&self, ty: &Type) -> Type {
        match (ty, self.binding(ty)) {
            (_, Some(known)) => self.conclude(known),
            (Type::Unknown(_), None) => Type::Dyn,
            _ => ty.map_parameters(|part| self.conclude(part)),
        }
    }

    /// Whether a type has no more parts than are allowed. Each step of an expression can double them.
    pub fn is_within(&self, ty: &Type, allowed: &mut usize) -> bool {
        let Some(left) = allowed.checked_sub(1) else { return false };
        *allowed = left;
        self.binding(ty).into_iter().chain(ty.parameters()).all(|part| self.is_within(part, allowed))
    }

    fn binding(&self, ty: &Type) -> Option<&Type> {
        if let Type::Unknown(index) = ty { self.bindings.get(*index)?.as_ref() } else { None }
    }

    fn unify(&mut self, one: &Type, other: &Type) -> bool {
        match (one, other) {
            _ if one == other => true,
            (known, Type::Unknown(index)) | (Type::Unknown(index), known) => self.bind(*index, known),
            (Type::Dyn | Type::Error, _) | (_, Type::Dyn | Type::Error) | (Type::Meta(_), Type::Meta(_)) => true,
            (Type::Null, ty) | (ty, Type::Null) => {
                matches!(ty, Type::Object(_) | Type::Opaque(_) | Type::Optional(_) | Type::Duration | Type::Timestamp)
            }
            _ => {
                is_same_container(one, other) && one.parameters().zip(other.parameters()).all(|(a, b)| self.unify(a, b))
            }
        }
    }

    fn bind(&mut self, index: usize, ty: &Type) -> bool {
        let unknown = Type::Unknown(index);
        let bound = match self.bindings[index].clone() {
            Some(held) if !self.unify(ty, &held) => return false,
            Some(held) if self.occurs(&unknown, wider(ty, &held)) => return true,
            Some(held) => wider(ty, &held).clone(),
            None if self.occurs(&unknown, ty) => return self.resolve(ty) == unknown,
            None => ty.clone(),
        };
        self.trail.push((index, self.bindings[index].replace(bound)));
        true
    }

    fn occurs(&self, unknown: &Type, ty: &Type) -> bool {
        unknown == ty || self.binding(ty).into_iter().chain(ty.parameters()).any(|part| self.occurs(unknown, part))
    }
}

fn is_same_container(one: &Type, other: &Type) -> bool {
    discriminant(one) == discriminant(other) && one.parameters().next().is_some()
}

/// Of two types that agree, the one that says less.
fn wider<'a>(one: &'a Type, other: &'a Type) -> &'a Type {
    if covers(one, other) { one } else { other }
}

fn covers(wide: &Type, narrow: &Type) -> bool {
    matches!(wide, Type::Dyn | Type::Unknown(_))
        || wide == narrow
        || is_same_container(wide, narrow) && wide.parameters().zip(narrow.parameters()).all(|(a, b)| covers(a, b))
}
