//! Which controllers a cluster runs.

use std::{convert::Infallible, str::FromStr};

use coracle_controllers::runtime::Registration;

use crate::Error;

/// Which controllers a cluster runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Controllers {
    /// All of them, as on a cluster.
    #[default]
    All,
    /// None: a bare API server, as envtest gives.
    None,
    /// Those with these names.
    Only(Vec<String>),
}

impl Controllers {
    /// Those with these names, such as `garbage-collector`.
    pub fn only(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Only(names.into_iter().map(Into::into).collect())
    }

    /// Whether the controller of this name is among them.
    pub fn includes(&self, name: &str) -> bool {
        match self {
            Self::All => true,
            Self::None => false,
            Self::Only(names) => names.iter().any(|chosen| chosen == name),
        }
    }

    pub(crate) fn choose(&self, mut offered: Vec<Registration>) -> Result<Vec<Registration>, Error> {
        let mut known: Vec<_> = offered.iter().map(Registration::name).collect();
        if let Self::Only(names) = self
            && let Some(name) = names.iter().find(|name| !known.contains(&name.as_str()))
        {
            known.sort_unstable();
            known.dedup();
            return Err(Error::UnknownController { name: name.clone(), known });
        }
        offered.retain(|controller| self.includes(controller.name()));
        Ok(offered)
    }
}

/// Reads `all`, `none`, or names with commas between them.
impl FromStr for Controllers {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(match text {
            "all" => Self::All,
            "none" => Self::None,
            names => Self::only(names.split(',').map(str::trim)),
        })
    }
}
