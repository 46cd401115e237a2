// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.apps.v1`.

use crate::catalogue::declare::*;

/// `ControllerRevision`
pub static CONTROLLER_REVISION: Struct = structure!("io.k8s.api.apps.v1.ControllerRevision", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("data", &[2], any("RawExtension"), "runtime.RawExtension"),
    always("revision", &[3], INT64.or_zero(), "int64").required(),
]).kinds(&[kind("apps", "v1", "ControllerRevision")]);

/// `ControllerRevisionList`
pub static CONTROLLER_REVISION_LIST: Struct = structure!("io.k8s.api.apps.v1.ControllerRevisionList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CONTROLLER_REVISION).or_zero(), Unspecified), "[]v1.ControllerRevision").required(),
]).kinds(&[kind("apps", "v1", "ControllerRevisionList")]);

/// `DaemonSet`
pub static DAEMON_SET: Struct = structure!("io.k8s.api.apps.v1.DaemonSet", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&DAEMON_SET_SPEC).or_zero(), "v1.DaemonSetSpec"),
    always("status", &[3], of(&DAEMON_SET_STATUS).or_zero(), "v1.DaemonSetStatus"),
]).kinds(&[kind("apps", "v1", "DaemonSet")]);

/// `DaemonSetCondition`
pub static DAEMON_SET_CONDITION: Struct = structure!("io.k8s.api.apps.v1.DaemonSetCondition", [
    always("type", &[1], STRING.or_zero(), "v1.DaemonSetConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `DaemonSetList`
pub static DAEMON_SET_LIST: Struct = structure!("io.k8s.api.apps.v1.DaemonSetList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&DAEMON_SET).or_zero(), Unspecified), "[]v1.DaemonSet").required(),
]).kinds(&[kind("apps", "v1", "DaemonSetList")]);

/// `DaemonSetSpec`
pub static DAEMON_SET_SPEC: Struct = structure!("io.k8s.api.apps.v1.DaemonSetSpec", [
    or_null("selector", &[1], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector").required(),
    always("template", &[2], of(&super::core_v1::POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec").required(),
    always("updateStrategy", &[3], of(&DAEMON_SET_UPDATE_STRATEGY).or_zero(), "v1.DaemonSetUpdateStrategy"),
    unless_zero("minReadySeconds", &[4], INT32, "int32"),
    if_set("revisionHistoryLimit", &[6], INT32, "int32"),
]);

/// `DaemonSetStatus`
pub static DAEMON_SET_STATUS: Struct = structure!("io.k8s.api.apps.v1.DaemonSetStatus", [
    always("currentNumberScheduled", &[1], INT32.or_zero(), "int32").required(),
    always("numberMisscheduled", &[2], INT32.or_zero(), "int32").required(),
    always("desiredNumberScheduled", &[3], INT32.or_zero(), "int32").required(),
    always("numberReady", &[4], INT32.or_zero(), "int32").required(),
    unless_zero("observedGeneration", &[5], INT64, "int64"),
    unless_zero("updatedNumberScheduled", &[6], INT32, "int32"),
    unless_zero("numberAvailable", &[7], INT32, "int32"),
    unless_zero("numberUnavailable", &[8], INT32, "int32"),
    if_set("collisionCount", &[9], INT32, "int32"),
    unless_zero("conditions", &[10], list!(of(&DAEMON_SET_CONDITION).or_zero(), keys!("type")), "[]v1.DaemonSetCondition").merge().merge_key("type"),
]);

/// `DaemonSetUpdateStrategy`
pub static DAEMON_SET_UPDATE_STRATEGY: Struct = structure!("io.k8s.api.apps.v1.DaemonSetUpdateStrategy", [
    unless_zero("type", &[1], STRING.one_of(&["OnDelete", "RollingUpdate"]), "v1.DaemonSetUpdateStrategyType"),
    if_set("rollingUpdate", &[2], of(&ROLLING_UPDATE_DAEMON_SET), "v1.RollingUpdateDaemonSet"),
]);

/// `Deployment`
pub static DEPLOYMENT: Struct = structure!("io.k8s.api.apps.v1.Deployment", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&DEPLOYMENT_SPEC).or_zero(), "v1.DeploymentSpec"),
    always("status", &[3], of(&DEPLOYMENT_STATUS).or_zero(), "v1.DeploymentStatus"),
]).kinds(&[kind("apps", "v1", "Deployment")]);

/// `DeploymentCondition`
pub static DEPLOYMENT_CONDITION: Struct = structure!("io.k8s.api.apps.v1.DeploymentCondition", [
    always("type", &[1], STRING.or_zero(), "v1.DeploymentConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastUpdateTime", &[6], TIME, "v1.Time"),
    always("lastTransitionTime", &[7], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `DeploymentList`
pub static DEPLOYMENT_LIST: Struct = structure!("io.k8s.api.apps.v1.DeploymentList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&DEPLOYMENT).or_zero(), Unspecified), "[]v1.Deployment").required(),
]).kinds(&[kind("apps", "v1", "DeploymentList")]);

/// `DeploymentSpec`
pub static DEPLOYMENT_SPEC: Struct = structure!("io.k8s.api.apps.v1.DeploymentSpec", [
    if_set("replicas", &[1], INT32, "int32"),
    or_null("selector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector").required(),
    always("template", &[3], of(&super::core_v1::POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec").required(),
    always("strategy", &[4], of(&DEPLOYMENT_STRATEGY).or_zero(), "v1.DeploymentStrategy").retain_keys(),
    unless_zero("minReadySeconds", &[5], INT32, "int32"),
    if_set("revisionHistoryLimit", &[6], INT32, "int32"),
    unless_zero("paused", &[7], BOOL, "bool"),
    if_set("progressDeadlineSeconds", &[9], INT32, "int32"),
]);

/// `DeploymentStatus`
pub static DEPLOYMENT_STATUS: Struct = structure!("io.k8s.api.apps.v1.DeploymentStatus", [
    unless_zero("observedGeneration", &[1], INT64, "int64"),
    unless_zero("replicas", &[2], INT32, "int32"),
    unless_zero("updatedReplicas", &[3], INT32, "int32"),
    unless_zero("readyReplicas", &[7], INT32, "int32"),
    unless_zero("availableReplicas", &[4], INT32, "int32"),
    unless_zero("unavailableReplicas", &[5], INT32, "int32"),
    if_set("terminatingReplicas", &[9], INT32, "int32"),
    unless_zero("conditions", &[6], list!(of(&DEPLOYMENT_CONDITION).or_zero(), keys!("type")), "[]v1.DeploymentCondition").merge().merge_key("type"),
    if_set("collisionCount", &[8], INT32, "int32"),
]);

/// `DeploymentStrategy`
pub static DEPLOYMENT_STRATEGY: Struct = structure!("io.k8s.api.apps.v1.DeploymentStrategy", [
    unless_zero("type", &[1], STRING.one_of(&["Recreate", "RollingUpdate"]), "v1.DeploymentStrategyType"),
    if_set("rollingUpdate", &[2], of(&ROLLING_UPDATE_DEPLOYMENT), "v1.RollingUpdateDeployment"),
]);

/// `ReplicaSet`
pub static REPLICA_SET: Struct = structure!("io.k8s.api.apps.v1.ReplicaSet", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&REPLICA_SET_SPEC).or_zero(), "v1.ReplicaSetSpec"),
    always("status", &[3], of(&REPLICA_SET_STATUS).or_zero(), "v1.ReplicaSetStatus"),
]).kinds(&[kind("apps", "v1", "ReplicaSet")]);

/// `ReplicaSetCondition`
pub static REPLICA_SET_CONDITION: Struct = structure!("io.k8s.api.apps.v1.ReplicaSetCondition", [
    always("type", &[1], STRING.or_zero(), "v1.ReplicaSetConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `ReplicaSetList`
pub static REPLICA_SET_LIST: Struct = structure!("io.k8s.api.apps.v1.ReplicaSetList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&REPLICA_SET).or_zero(), Unspecified), "[]v1.ReplicaSet").required(),
]).kinds(&[kind("apps", "v1", "ReplicaSetList")]);

/// `ReplicaSetSpec`
pub static REPLICA_SET_SPEC: Struct = structure!("io.k8s.api.apps.v1.ReplicaSetSpec", [
    if_set("replicas", &[1], INT32, "int32"),
    unless_zero("minReadySeconds", &[4], INT32, "int32"),
    or_null("selector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector").required(),
    always("template", &[3], of(&super::core_v1::POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec"),
]);

/// `ReplicaSetStatus`
pub static REPLICA_SET_STATUS: Struct = structure!("io.k8s.api.apps.v1.ReplicaSetStatus", [
    always("replicas", &[1], INT32.or_zero(), "int32").required(),
    unless_zero("fullyLabeledReplicas", &[2], INT32, "int32"),
    unless_zero("readyReplicas", &[4], INT32, "int32"),
    unless_zero("availableReplicas", &[5], INT32, "int32"),
    if_set("terminatingReplicas", &[7], INT32, "int32"),
    unless_zero("observedGeneration", &[3], INT64, "int64"),
    unless_zero("conditions", &[6], list!(of(&REPLICA_SET_CONDITION).or_zero(), keys!("type")), "[]v1.ReplicaSetCondition").merge().merge_key("type"),
]);

/// `RollingUpdateDaemonSet`
pub static ROLLING_UPDATE_DAEMON_SET: Struct = structure!("io.k8s.api.apps.v1.RollingUpdateDaemonSet", [
    if_set("maxUnavailable", &[1], INT_OR_STRING, "intstr.IntOrString"),
    if_set("maxSurge", &[2], INT_OR_STRING, "intstr.IntOrString"),
]);

/// `RollingUpdateDeployment`
pub static ROLLING_UPDATE_DEPLOYMENT: Struct = structure!("io.k8s.api.apps.v1.RollingUpdateDeployment", [
    if_set("maxUnavailable", &[1], INT_OR_STRING, "intstr.IntOrString"),
    if_set("maxSurge", &[2], INT_OR_STRING, "intstr.IntOrString"),
]);

/// `RollingUpdateStatefulSetStrategy`
pub static ROLLING_UPDATE_STATEFUL_SET_STRATEGY: Struct = structure!("io.k8s.api.apps.v1.RollingUpdateStatefulSetStrategy", [
    if_set("partition", &[1], INT32, "int32"),
    if_set("maxUnavailable", &[2], INT_OR_STRING, "intstr.IntOrString"),
]);

/// `StatefulSet`
pub static STATEFUL_SET: Struct = structure!("io.k8s.api.apps.v1.StatefulSet", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&STATEFUL_SET_SPEC).or_zero(), "v1.StatefulSetSpec"),
    always("status", &[3], of(&STATEFUL_SET_STATUS).or_zero(), "v1.StatefulSetStatus"),
]).kinds(&[kind("apps", "v1", "StatefulSet")]);

/// `StatefulSetCondition`
pub static STATEFUL_SET_CONDITION: Struct = structure!("io.k8s.api.apps.v1.StatefulSetCondition", [
    always("type", &[1], STRING.or_zero(), "v1.StatefulSetConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `StatefulSetList`
pub static STATEFUL_SET_LIST: Struct = structure!("io.k8s.api.apps.v1.StatefulSetList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&STATEFUL_SET).or_zero(), Unspecified), "[]v1.StatefulSet").required(),
]).kinds(&[kind("apps", "v1", "StatefulSetList")]);

/// `StatefulSetOrdinals`
pub static STATEFUL_SET_ORDINALS: Struct = structure!("io.k8s.api.apps.v1.StatefulSetOrdinals", [
    always("start", &[1], INT32.or_zero(), "int32"),
]);

/// `StatefulSetPersistentVolumeClaimRetentionPolicy`
pub static STATEFUL_SET_PERSISTENT_VOLUME_CLAIM_RETENTION_POLICY: Struct = structure!("io.k8s.api.apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy", [
    unless_zero("whenDeleted", &[1], STRING, "v1.PersistentVolumeClaimRetentionPolicyType"),
    unless_zero("whenScaled", &[2], STRING, "v1.PersistentVolumeClaimRetentionPolicyType"),
]);

/// `StatefulSetSpec`
pub static STATEFUL_SET_SPEC: Struct = structure!("io.k8s.api.apps.v1.StatefulSetSpec", [
    if_set("replicas", &[1], INT32, "int32"),
    or_null("selector", &[2], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector").required(),
    always("template", &[3], of(&super::core_v1::POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec").required(),
    unless_zero("volumeClaimTemplates", &[4], list!(of(&super::core_v1::PERSISTENT_VOLUME_CLAIM).or_zero(), Atomic), "[]v1.PersistentVolumeClaim"),
    always("serviceName", &[5], STRING.or_zero(), "string"),
    unless_zero("podManagementPolicy", &[6], STRING.one_of(&["OrderedReady", "Parallel"]), "v1.PodManagementPolicyType"),
    always("updateStrategy", &[7], of(&STATEFUL_SET_UPDATE_STRATEGY).or_zero(), "v1.StatefulSetUpdateStrategy"),
    if_set("revisionHistoryLimit", &[8], INT32, "int32"),
    unless_zero("minReadySeconds", &[9], INT32, "int32"),
    if_set("persistentVolumeClaimRetentionPolicy", &[10], of(&STATEFUL_SET_PERSISTENT_VOLUME_CLAIM_RETENTION_POLICY), "v1.StatefulSetPersistentVolumeClaimRetentionPolicy"),
    if_set("ordinals", &[11], of(&STATEFUL_SET_ORDINALS), "v1.StatefulSetOrdinals"),
]);

/// `StatefulSetStatus`
pub static STATEFUL_SET_STATUS: Struct = structure!("io.k8s.api.apps.v1.StatefulSetStatus", [
    unless_zero("observedGeneration", &[1], INT64, "int64"),
    always("replicas", &[2], INT32.or_zero(), "int32").required(),
    unless_zero("readyReplicas", &[3], INT32, "int32"),
    unless_zero("currentReplicas", &[4], INT32, "int32"),
    unless_zero("updatedReplicas", &[5], INT32, "int32"),
    unless_zero("currentRevision", &[6], STRING, "string"),
    unless_zero("updateRevision", &[7], STRING, "string"),
    if_set("collisionCount", &[9], INT32, "int32"),
    unless_zero("conditions", &[10], list!(of(&STATEFUL_SET_CONDITION).or_zero(), keys!("type")), "[]v1.StatefulSetCondition").merge().merge_key("type"),
    always("availableReplicas", &[11], INT32.or_zero(), "int32"),
]);

/// `StatefulSetUpdateStrategy`
pub static STATEFUL_SET_UPDATE_STRATEGY: Struct = structure!("io.k8s.api.apps.v1.StatefulSetUpdateStrategy", [
    unless_zero("type", &[1], STRING.one_of(&["OnDelete", "RollingUpdate"]), "v1.StatefulSetUpdateStrategyType"),
    if_set("rollingUpdate", &[2], of(&ROLLING_UPDATE_STATEFUL_SET_STRATEGY), "v1.RollingUpdateStatefulSetStrategy"),
]);
