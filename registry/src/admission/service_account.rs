//! A Pod runs under a ServiceAccount that exists, and gets its token and its pull secrets.

use async_trait::async_trait;
use coracle_schema::{ApiError, Object, Result, Subject, Tree, go};
use serde_json::{Value, json};

use super::{Admission, Operation, Review};
use crate::kinds::pod_spec::{self, LASTING_CONTAINER_LISTS, validation::MIRROR_ANNOTATION};

/// The ConfigMap in every namespace that holds the cluster's certificate authority.
pub const ROOT_CERTIFICATE: &str = "kube-root-ca.crt";
const DEFAULT: &str = "default";
const NAME: &str = "spec.serviceAccountName";
const VOLUME_PREFIX: &str = "kube-api-access-";
const MOUNT_PATH: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const ENFORCE_ANNOTATION: &str = "kubernetes.io/enforce-mountable-secrets";

pub(super) struct ServiceAccount;

#[async_trait]
impl Admission for ServiceAccount {
    fn handles(&self, review: &Review<'_>) -> bool {
        review.is(Operation::Create, "", "pods") || review.is(Operation::Update, "", "pods/ephemeralcontainers")
    }

    async fn mutate(&self, pod: &mut Object, review: &Review<'_>) -> Result<()> {
        if review.operation != Operation::Create {
            return Ok(());
        }
        if !is_mirror(pod) {
            pod.set_default(NAME, DEFAULT);
            let name = pod.text(NAME).to_owned();
            pod.set("spec.serviceAccount", name);
            let account = account_of(pod, review)?;
            let wishes = [pod.at("spec.automountServiceAccountToken"), account.at("automountServiceAccountToken")];
            if wishes.into_iter().find_map(Value::as_bool).unwrap_or(true) {
                mount_token(pod.make("spec"), review);
            }
            if !pod.has("spec.imagePullSecrets") {
                pod.make("spec").copy_from(&account, "imagePullSecrets");
            }
        }
        self.validate(pod, review).await
    }

    async fn validate(&self, pod: &Object, review: &Review<'_>) -> Result<()> {
        let fault = match review.operation {
            Operation::Create if is_mirror(pod) => mirror_fault(pod.at("spec")).map(str::to_owned),
            _ if pod.text(NAME).is_empty() => {
                Some(format!("no service account specified for pod {}/{}", review.request.namespace, pod.meta().name()))
            }
            operation => unlisted_secret(pod.at("spec"), &account_of(pod, review)?, operation),
        };
        fault.map_or(Ok(()), |why| Err(review.forbid(pod, why)))
    }
}

fn is_mirror(pod: &Object) -> bool {
    pod.meta().annotation(MIRROR_ANNOTATION).is_some()
}

/// `default` is taken to exist, since its controller is about to make it. The real server waits for that.
fn account_of(pod: &Object, review: &Review<'_>) -> Result<Object> {
    let (namespace, name) = (&review.request.namespace, pod.text(NAME));
    // Unless the settings ask for this step, it runs only beside the controller that is about to make that account.
    let default_is_coming = !review.registry.settings().admission.contains_key(ServiceAccount.name());
    match review.registry.peek("v1", "serviceaccounts", namespace, name) {
        Some(account) => account.object_without_managers(),
        None if name == DEFAULT && default_is_coming => Ok(Object::default()),
        None => {
            let missing = ApiError::not_found(Subject { group: "", kind: "serviceaccount", name }).message;
            Err(review.forbid(pod, format_args!("error looking up service account {namespace}/{name}: {missing}")))
        }
    }
}

fn mount_token(spec: &mut Value, review: &Review<'_>) {
    let own =
        spec.items("volumes").iter().map(|volume| volume.text("name")).find(|name| name.starts_with(VOLUME_PREFIX));
    let has_volume = own.is_some();
    let name =
        own.map_or_else(|| review.registry.random().name(VOLUME_PREFIX, &review.request.namespace), str::to_owned);
    let mut is_needed = false;
    for list in LASTING_CONTAINER_LISTS {
        for container in spec.items_mut(list) {
            if !container.items("volumeMounts").iter().any(|mount| mount.text("mountPath") == MOUNT_PATH) {
                container.push("volumeMounts", json!({"name": name, "readOnly": true, "mountPath": MOUNT_PATH}));
                is_needed = true;
            }
        }
    }
    if is_needed && !has_volume {
        let namespace =
            json!({"path": "namespace", "fieldRef": {"apiVersion": "v1", "fieldPath": "metadata.namespace"}});
        let volume = json!({"name": name, "projected": {"defaultMode": 0o644, "sources": [
            {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
            {"configMap": {"name": ROOT_CERTIFICATE, "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
            {"downwardAPI": {"items": [namespace]}},
        ]}});
        spec.push("volumes", volume);
    }
}

fn mirror_fault(spec: &Value) -> Option<&'static str> {
    let volumes = spec.items("volumes");
    let projects =
        |what| volumes.iter().flat_map(|volume| volume.items("projected.sources")).any(|source| source.has(what));
    let names_secret =
        |source: &Value| ["secretName", "secretRef", "nodePublishSecretRef"].iter().any(|name| source.has(name));
    if spec.has("serviceAccountName") {
        Some("a mirror pod may not reference service accounts")
    } else if spec.has("imagePullSecrets")
        || pod_spec::containers(spec).any(|container| env_secrets(container).next().is_some())
        || volumes.iter().flat_map(|volume| volume.entries("")).any(|(_, source)| names_secret(source))
        || projects("secret")
    {
        Some("a mirror pod may not reference secrets")
    } else {
        projects("serviceAccountToken").then_some("a mirror pod may not use ServiceAccountToken volume projections")
    }
}

/// Each Secret that a container's environment names, with the variable if it is one variable's.
fn env_secrets(container: &Value) -> impl Iterator<Item = (Option<&str>, &str)> {
    let variables = container.items("env").iter().map(|env| (Some(env.text("name")), env.at("valueFrom.secretKeyRef")));
    let sources = container.items("envFrom").iter().map(|source| (None, source.at("secretRef")));
    variables
        .chain(sources)
        .filter(|(_, secret)| !secret.is_null())
        .map(|(variable, secret)| (variable, secret.text("name")))
}

/// For an account that asks for it: the first use of a Secret that the account does not list.
fn unlisted_secret(spec: &Value, account: &Object, operation: Operation) -> Option<String> {
    account.meta().annotation(ENFORCE_ANNOTATION).filter(|value| go::is_true(value))?;
    let names =
        |list| account.items(list).iter().map(|secret| secret.text("name")).collect::<std::collections::HashSet<_>>();
    let (secrets, pull_secrets) = (names("secrets"), names("imagePullSecrets"));
    let refusal = |usage: String, what: &str| {
        format!(
            "{usage} is not allowed because service account {} does not reference that {what}",
            account.meta().name()
        )
    };
    let in_containers = |list, title| {
        spec.items(list).iter().find_map(|container| {
            let (variable, secret) = env_secrets(container).find(|(_, secret)| !secrets.contains(secret))?;
            let through = variable.map_or_else(|| "envFrom".into(), |name| format!("envVar {name}"));
            let usage =
                format!("{title} {} with {through} referencing secret.secretName=\"{secret}\"", container.text("name"));
            Some(refusal(usage, "secret"))
        })
    };
    if operation == Operation::Update {
        return in_containers("ephemeralContainers", "ephemeral container");
    }
    let mounted = spec.items("volumes").iter().filter_map(|volume| Some(volume.get("secret")?.text("secretName")));
    let pulled = spec.items("imagePullSecrets").iter().map(|secret| secret.text("name")).enumerate();
    (mounted.into_iter().find(|secret| !secrets.contains(secret)))
        .map(|secret| refusal(format!("volume with secret.secretName=\"{secret}\""), "secret"))
        .or_else(|| in_containers("initContainers", "init container"))
        .or_else(|| in_containers("containers", "container"))
        .or_else(|| {
            let (index, secret) = pulled.into_iter().find(|(_, secret)| !pull_secrets.contains(secret))?;
            Some(refusal(format!("imagePullSecrets[{index}].name=\"{secret}\""), "imagePullSecret"))
        })
}
