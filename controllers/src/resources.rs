//! The built-in resources that controllers name.
#![allow(missing_docs, reason = "each is the resource that it is named for")]

use coracle_registry::ResourceName;

pub const AUTOSCALERS: ResourceName = ResourceName::built_in("autoscaling/v2", "horizontalpodautoscalers");
pub const CONFIG_MAPS: ResourceName = ResourceName::built_in("v1", "configmaps");
pub const CONTROLLER_REVISIONS: ResourceName = ResourceName::built_in("apps/v1", "controllerrevisions");
pub const CRON_JOBS: ResourceName = ResourceName::built_in("batch/v1", "cronjobs");
pub const CSI_NODES: ResourceName = ResourceName::built_in("storage.k8s.io/v1", "csinodes");
pub const CUSTOM_RESOURCE_DEFINITIONS: ResourceName =
    ResourceName::built_in("apiextensions.k8s.io/v1", "customresourcedefinitions");
pub const DAEMON_SETS: ResourceName = ResourceName::built_in("apps/v1", "daemonsets");
pub const DEPLOYMENTS: ResourceName = ResourceName::built_in("apps/v1", "deployments");
pub const ENDPOINTS: ResourceName = ResourceName::built_in("v1", "endpoints");
pub const ENDPOINT_SLICES: ResourceName = ResourceName::built_in("discovery.k8s.io/v1", "endpointslices");
pub const EVENTS: ResourceName = ResourceName::built_in("v1", "events");
pub const JOBS: ResourceName = ResourceName::built_in("batch/v1", "jobs");
pub const LEASES: ResourceName = ResourceName::built_in("coordination.k8s.io/v1", "leases");
pub const NAMESPACES: ResourceName = ResourceName::built_in("v1", "namespaces");
pub const NODES: ResourceName = ResourceName::built_in("v1", "nodes");
pub const PERSISTENT_VOLUME_CLAIMS: ResourceName = ResourceName::built_in("v1", "persistentvolumeclaims");
pub const PERSISTENT_VOLUMES: ResourceName = ResourceName::built_in("v1", "persistentvolumes");
pub const PODS: ResourceName = ResourceName::built_in("v1", "pods");
pub const POD_DISRUPTION_BUDGETS: ResourceName = ResourceName::built_in("policy/v1", "poddisruptionbudgets");
pub const REPLICATION_CONTROLLERS: ResourceName = ResourceName::built_in("v1", "replicationcontrollers");
pub const REPLICA_SETS: ResourceName = ResourceName::built_in("apps/v1", "replicasets");
pub const RESOURCE_QUOTAS: ResourceName = ResourceName::built_in("v1", "resourcequotas");
pub const SECRETS: ResourceName = ResourceName::built_in("v1", "secrets");
pub const SERVICE_ACCOUNTS: ResourceName = ResourceName::built_in("v1", "serviceaccounts");
pub const SERVICES: ResourceName = ResourceName::built_in("v1", "services");
pub const SIGNING_REQUESTS: ResourceName =
    ResourceName::built_in("certificates.k8s.io/v1", "certificatesigningrequests");
pub const STATEFUL_SETS: ResourceName = ResourceName::built_in("apps/v1", "statefulsets");
pub const STORAGE_CLASSES: ResourceName = ResourceName::built_in("storage.k8s.io/v1", "storageclasses");
pub const VOLUME_ATTRIBUTES_CLASSES: ResourceName =
    ResourceName::built_in("storage.k8s.io/v1", "volumeattributesclasses");
