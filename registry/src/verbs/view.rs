//! Views: resources that store nothing, and show each object of another resource in their own way.

use coracle_schema::{ApiError, Object, Result};

use crate::{ListOptions, Page, Record, Registry, Request, ResourceName};

/// A resource that can only be read, as `pods.metrics.k8s.io` is. Names and selectors are those of its source.
pub trait View: Send + Sync + 'static {
    /// The resource whose objects it shows.
    fn source(&self) -> ResourceName;

    /// What it shows of some of them, which may be nothing.
    fn show(&self, registry: &Registry, namespace: &str, sources: &[Record]) -> Result<Vec<Object>>;
}

impl Registry {
    pub(super) async fn get_view(&self, request: &Request, view: &dyn View) -> Result<Record> {
        let source = self.find(&self.to_source(request, view)?).await?;
        let shown = view.show(self, &request.namespace, source.as_slice())?;
        let object = shown.first().ok_or_else(|| ApiError::not_found(request.subject()))?;
        Ok(Record::transient(object, &request.endpoint.kind))
    }

    pub(super) async fn list_view(&self, request: &Request, view: &dyn View, options: &ListOptions) -> Result<Page> {
        let page = self.list_stored(&self.to_source(request, view)?, options).await?;
        let shown = view.show(self, &request.namespace, &page.items)?;
        let items = shown.iter().map(|object| Record::transient(object, &request.endpoint.kind)).collect();
        Ok(Page { items, remaining: None, ..page })
    }

    fn to_source(&self, request: &Request, view: &dyn View) -> Result<Request> {
        let source = self.endpoint(view.source().api_version, view.source().plural)?;
        Ok(request.redirect(source, &request.namespace, &request.name))
    }
}
