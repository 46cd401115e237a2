// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.core.v1`.

use crate::catalogue::declare::*;

/// `AWSElasticBlockStoreVolumeSource`
pub static AWS_ELASTIC_BLOCK_STORE_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.AWSElasticBlockStoreVolumeSource", [
    always("volumeID", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("partition", &[3], INT32, "int32"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
]);

/// `Affinity`
pub static AFFINITY: Struct = structure!("io.k8s.api.core.v1.Affinity", [
    if_set("nodeAffinity", &[1], of(&NODE_AFFINITY), "v1.NodeAffinity"),
    if_set("podAffinity", &[2], of(&POD_AFFINITY), "v1.PodAffinity"),
    if_set("podAntiAffinity", &[3], of(&POD_ANTI_AFFINITY), "v1.PodAntiAffinity"),
]);

/// `AppArmorProfile`
pub static APP_ARMOR_PROFILE: Struct = structure!("io.k8s.api.core.v1.AppArmorProfile", [
    always("type", &[1], STRING.one_of(&["Localhost", "RuntimeDefault", "Unconfined"]).or_zero(), "v1.AppArmorProfileType").required(),
    if_set("localhostProfile", &[2], STRING, "string"),
]).unions(&[union("type", &[("localhostProfile", "LocalhostProfile")])]);

/// `AttachedVolume`
pub static ATTACHED_VOLUME: Struct = structure!("io.k8s.api.core.v1.AttachedVolume", [
    always("name", &[1], STRING.or_zero(), "v1.UniqueVolumeName").required(),
    always("devicePath", &[2], STRING.or_zero(), "string").required(),
]);

/// `AzureDiskVolumeSource`
pub static AZURE_DISK_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.AzureDiskVolumeSource", [
    always("diskName", &[1], STRING.or_zero(), "string").required(),
    always("diskURI", &[2], STRING.or_zero(), "string").required(),
    if_set("cachingMode", &[3], STRING.one_of(&["None", "ReadOnly", "ReadWrite"]).or(r#""ReadWrite""#), "v1.AzureDataDiskCachingMode"),
    if_set("fsType", &[4], STRING.or(r#""ext4""#), "string"),
    if_set("readOnly", &[5], BOOL.or_zero(), "bool"),
    if_set("kind", &[6], STRING.one_of(&["Dedicated", "Managed", "Shared"]).or(r#""Shared""#), "v1.AzureDataDiskKind"),
]);

/// `AzureFilePersistentVolumeSource`
pub static AZURE_FILE_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.AzureFilePersistentVolumeSource", [
    always("secretName", &[1], STRING.or_zero(), "string").required(),
    always("shareName", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    or_null("secretNamespace", &[4], STRING, "string"),
]);

/// `AzureFileVolumeSource`
pub static AZURE_FILE_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.AzureFileVolumeSource", [
    always("secretName", &[1], STRING.or_zero(), "string").required(),
    always("shareName", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
]);

/// `Binding`
pub static BINDING: Struct = structure!("io.k8s.api.core.v1.Binding", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("target", &[2], of(&OBJECT_REFERENCE).or_zero(), "v1.ObjectReference").required(),
]).kinds(&[kind("", "v1", "Binding")]);

/// `CSIPersistentVolumeSource`
pub static CSI_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CSIPersistentVolumeSource", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    always("volumeHandle", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    unless_zero("fsType", &[4], STRING, "string"),
    unless_zero("volumeAttributes", &[5], map!(STRING.or_zero()), "map[string]string"),
    if_set("controllerPublishSecretRef", &[6], of(&SECRET_REFERENCE), "v1.SecretReference"),
    if_set("nodeStageSecretRef", &[7], of(&SECRET_REFERENCE), "v1.SecretReference"),
    if_set("nodePublishSecretRef", &[8], of(&SECRET_REFERENCE), "v1.SecretReference"),
    if_set("controllerExpandSecretRef", &[9], of(&SECRET_REFERENCE), "v1.SecretReference"),
    if_set("nodeExpandSecretRef", &[10], of(&SECRET_REFERENCE), "v1.SecretReference"),
]);

/// `CSIVolumeSource`
pub static CSI_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CSIVolumeSource", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    if_set("readOnly", &[2], BOOL, "bool"),
    if_set("fsType", &[3], STRING, "string"),
    unless_zero("volumeAttributes", &[4], map!(STRING.or_zero()), "map[string]string"),
    if_set("nodePublishSecretRef", &[5], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
]);

/// `Capabilities`
pub static CAPABILITIES: Struct = structure!("io.k8s.api.core.v1.Capabilities", [
    unless_zero("add", &[1], list!(STRING.or_zero(), Atomic), "[]v1.Capability"),
    unless_zero("drop", &[2], list!(STRING.or_zero(), Atomic), "[]v1.Capability"),
]);

/// `CephFSPersistentVolumeSource`
pub static CEPH_FS_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CephFSPersistentVolumeSource", [
    always("monitors", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("path", &[2], STRING, "string"),
    unless_zero("user", &[3], STRING, "string"),
    unless_zero("secretFile", &[4], STRING, "string"),
    if_set("secretRef", &[5], of(&SECRET_REFERENCE), "v1.SecretReference"),
    unless_zero("readOnly", &[6], BOOL, "bool"),
]);

/// `CephFSVolumeSource`
pub static CEPH_FS_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CephFSVolumeSource", [
    always("monitors", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    unless_zero("path", &[2], STRING, "string"),
    unless_zero("user", &[3], STRING, "string"),
    unless_zero("secretFile", &[4], STRING, "string"),
    if_set("secretRef", &[5], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
    unless_zero("readOnly", &[6], BOOL, "bool"),
]);

/// `CinderPersistentVolumeSource`
pub static CINDER_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CinderPersistentVolumeSource", [
    always("volumeID", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    if_set("secretRef", &[4], of(&SECRET_REFERENCE), "v1.SecretReference"),
]);

/// `CinderVolumeSource`
pub static CINDER_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.CinderVolumeSource", [
    always("volumeID", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    if_set("secretRef", &[4], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
]);

/// `ClientIPConfig`
pub static CLIENT_IP_CONFIG: Struct = structure!("io.k8s.api.core.v1.ClientIPConfig", [
    if_set("timeoutSeconds", &[1], INT32, "int32"),
]);

/// `ClusterTrustBundleProjection`
pub static CLUSTER_TRUST_BUNDLE_PROJECTION: Struct = structure!("io.k8s.api.core.v1.ClusterTrustBundleProjection", [
    if_set("name", &[1], STRING, "string"),
    if_set("signerName", &[2], STRING, "string"),
    if_set("labelSelector", &[3], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("optional", &[5], BOOL, "bool"),
    always("path", &[4], STRING.or_zero(), "string").required(),
]);

/// `ComponentCondition`
pub static COMPONENT_CONDITION: Struct = structure!("io.k8s.api.core.v1.ComponentCondition", [
    always("type", &[1], STRING.or_zero(), "v1.ComponentConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    unless_zero("message", &[3], STRING, "string"),
    unless_zero("error", &[4], STRING, "string"),
]);

/// `ComponentStatus`
pub static COMPONENT_STATUS: Struct = structure!("io.k8s.api.core.v1.ComponentStatus", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("conditions", &[2], list!(of(&COMPONENT_CONDITION).or_zero(), keys!("type")), "[]v1.ComponentCondition").merge().merge_key("type"),
]).kinds(&[kind("", "v1", "ComponentStatus")]);

/// `ComponentStatusList`
pub static COMPONENT_STATUS_LIST: Struct = structure!("io.k8s.api.core.v1.ComponentStatusList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&COMPONENT_STATUS).or_zero(), Unspecified), "[]v1.ComponentStatus").required(),
]).kinds(&[kind("", "v1", "ComponentStatusList")]);

/// `ConfigMap`
pub static CONFIG_MAP: Struct = structure!("io.k8s.api.core.v1.ConfigMap", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    if_set("immutable", &[4], BOOL, "bool"),
    unless_zero("data", &[2], map!(STRING.or_zero()), "map[string]string"),
    unless_zero("binaryData", &[3], map!(BYTES), "map[string][]uint8"),
]).kinds(&[kind("", "v1", "ConfigMap")]);

/// `ConfigMapEnvSource`
pub static CONFIG_MAP_ENV_SOURCE: Struct = structure!("io.k8s.api.core.v1.ConfigMapEnvSource", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    if_set("optional", &[2], BOOL, "bool"),
]);

/// `ConfigMapKeySelector`
pub static CONFIG_MAP_KEY_SELECTOR: Struct = structure!("io.k8s.api.core.v1.ConfigMapKeySelector", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    always("key", &[2], STRING.or_zero(), "string").required(),
    if_set("optional", &[3], BOOL, "bool"),
]).atomic();

/// `ConfigMapList`
pub static CONFIG_MAP_LIST: Struct = structure!("io.k8s.api.core.v1.ConfigMapList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CONFIG_MAP).or_zero(), Unspecified), "[]v1.ConfigMap").required(),
]).kinds(&[kind("", "v1", "ConfigMapList")]);

/// `ConfigMapNodeConfigSource`
pub static CONFIG_MAP_NODE_CONFIG_SOURCE: Struct = structure!("io.k8s.api.core.v1.ConfigMapNodeConfigSource", [
    always("namespace", &[1], STRING.or_zero(), "string").required(),
    always("name", &[2], STRING.or_zero(), "string").required(),
    unless_zero("uid", &[3], STRING, "types.UID"),
    unless_zero("resourceVersion", &[4], STRING, "string"),
    always("kubeletConfigKey", &[5], STRING.or_zero(), "string").required(),
]);

/// `ConfigMapProjection`
pub static CONFIG_MAP_PROJECTION: Struct = structure!("io.k8s.api.core.v1.ConfigMapProjection", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    unless_zero("items", &[2], list!(of(&KEY_TO_PATH).or_zero(), Atomic), "[]v1.KeyToPath"),
    if_set("optional", &[4], BOOL, "bool"),
]);

/// `ConfigMapVolumeSource`
pub static CONFIG_MAP_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ConfigMapVolumeSource", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    unless_zero("items", &[2], list!(of(&KEY_TO_PATH).or_zero(), Atomic), "[]v1.KeyToPath"),
    if_set("defaultMode", &[3], INT32, "int32"),
    if_set("optional", &[4], BOOL, "bool"),
]);

/// `Container`
pub static CONTAINER: Struct = structure!("io.k8s.api.core.v1.Container", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("image", &[2], STRING, "string"),
    unless_zero("command", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("args", &[4], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("workingDir", &[5], STRING, "string"),
    unless_zero("ports", &[6], list!(of(&CONTAINER_PORT).or_zero(), keys!("containerPort", "protocol")), "[]v1.ContainerPort").merge().merge_key("containerPort"),
    unless_zero("envFrom", &[19], list!(of(&ENV_FROM_SOURCE).or_zero(), Atomic), "[]v1.EnvFromSource"),
    unless_zero("env", &[7], list!(of(&ENV_VAR).or_zero(), keys!("name")), "[]v1.EnvVar").merge().merge_key("name"),
    always("resources", &[8], of(&RESOURCE_REQUIREMENTS).or_zero(), "v1.ResourceRequirements"),
    unless_zero("resizePolicy", &[23], list!(of(&CONTAINER_RESIZE_POLICY).or_zero(), Atomic), "[]v1.ContainerResizePolicy"),
    if_set("restartPolicy", &[24], STRING, "v1.ContainerRestartPolicy"),
    unless_zero("restartPolicyRules", &[25], list!(of(&CONTAINER_RESTART_RULE).or_zero(), Atomic), "[]v1.ContainerRestartRule"),
    unless_zero("volumeMounts", &[9], list!(of(&VOLUME_MOUNT).or_zero(), keys!("mountPath")), "[]v1.VolumeMount").merge().merge_key("mountPath"),
    unless_zero("volumeDevices", &[21], list!(of(&VOLUME_DEVICE).or_zero(), keys!("devicePath")), "[]v1.VolumeDevice").merge().merge_key("devicePath"),
    if_set("livenessProbe", &[10], of(&PROBE), "v1.Probe"),
    if_set("readinessProbe", &[11], of(&PROBE), "v1.Probe"),
    if_set("startupProbe", &[22], of(&PROBE), "v1.Probe"),
    if_set("lifecycle", &[12], of(&LIFECYCLE), "v1.Lifecycle"),
    unless_zero("terminationMessagePath", &[13], STRING, "string"),
    unless_zero("terminationMessagePolicy", &[20], STRING.one_of(&["FallbackToLogsOnError", "File"]), "v1.TerminationMessagePolicy"),
    unless_zero("imagePullPolicy", &[14], STRING.one_of(&["Always", "IfNotPresent", "Never"]), "v1.PullPolicy"),
    if_set("securityContext", &[15], of(&SECURITY_CONTEXT), "v1.SecurityContext"),
    unless_zero("stdin", &[16], BOOL, "bool"),
    unless_zero("stdinOnce", &[17], BOOL, "bool"),
    unless_zero("tty", &[18], BOOL, "bool"),
]);

/// `ContainerExtendedResourceRequest`
pub static CONTAINER_EXTENDED_RESOURCE_REQUEST: Struct = structure!("io.k8s.api.core.v1.ContainerExtendedResourceRequest", [
    always("containerName", &[1], STRING.or_zero(), "string").required(),
    always("resourceName", &[2], STRING.or_zero(), "string").required(),
    always("requestName", &[3], STRING.or_zero(), "string").required(),
]);

/// `ContainerImage`
pub static CONTAINER_IMAGE: Struct = structure!("io.k8s.api.core.v1.ContainerImage", [
    always("names", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("sizeBytes", &[2], INT64, "int64"),
]);

/// `ContainerPort`
pub static CONTAINER_PORT: Struct = structure!("io.k8s.api.core.v1.ContainerPort", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("hostPort", &[2], INT32, "int32"),
    always("containerPort", &[3], INT32.or_zero(), "int32").required(),
    unless_zero("protocol", &[4], STRING.one_of(&["SCTP", "TCP", "UDP"]).or(r#""TCP""#), "v1.Protocol"),
    unless_zero("hostIP", &[5], STRING, "string"),
]);

/// `ContainerResizePolicy`
pub static CONTAINER_RESIZE_POLICY: Struct = structure!("io.k8s.api.core.v1.ContainerResizePolicy", [
    always("resourceName", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    always("restartPolicy", &[2], STRING.or_zero(), "v1.ResourceResizeRestartPolicy").required(),
]);

/// `ContainerRestartRule`
pub static CONTAINER_RESTART_RULE: Struct = structure!("io.k8s.api.core.v1.ContainerRestartRule", [
    unless_zero("action", &[1], STRING, "v1.ContainerRestartRuleAction").required(),
    if_set("exitCodes", &[2], of(&CONTAINER_RESTART_RULE_ON_EXIT_CODES), "v1.ContainerRestartRuleOnExitCodes"),
]);

/// `ContainerRestartRuleOnExitCodes`
pub static CONTAINER_RESTART_RULE_ON_EXIT_CODES: Struct = structure!("io.k8s.api.core.v1.ContainerRestartRuleOnExitCodes", [
    unless_zero("operator", &[1], STRING, "v1.ContainerRestartRuleOnExitCodesOperator").required(),
    unless_zero("values", &[2], list!(INT32.or_zero(), Set), "[]int32"),
]);

/// `ContainerState`
pub static CONTAINER_STATE: Struct = structure!("io.k8s.api.core.v1.ContainerState", [
    if_set("waiting", &[1], of(&CONTAINER_STATE_WAITING), "v1.ContainerStateWaiting"),
    if_set("running", &[2], of(&CONTAINER_STATE_RUNNING), "v1.ContainerStateRunning"),
    if_set("terminated", &[3], of(&CONTAINER_STATE_TERMINATED), "v1.ContainerStateTerminated"),
]);

/// `ContainerStateRunning`
pub static CONTAINER_STATE_RUNNING: Struct = structure!("io.k8s.api.core.v1.ContainerStateRunning", [
    always("startedAt", &[1], TIME, "v1.Time"),
]);

/// `ContainerStateTerminated`
pub static CONTAINER_STATE_TERMINATED: Struct = structure!("io.k8s.api.core.v1.ContainerStateTerminated", [
    always("exitCode", &[1], INT32.or_zero(), "int32").required(),
    unless_zero("signal", &[2], INT32, "int32"),
    unless_zero("reason", &[3], STRING, "string"),
    unless_zero("message", &[4], STRING, "string"),
    always("startedAt", &[5], TIME, "v1.Time"),
    always("finishedAt", &[6], TIME, "v1.Time"),
    unless_zero("containerID", &[7], STRING, "string"),
]);

/// `ContainerStateWaiting`
pub static CONTAINER_STATE_WAITING: Struct = structure!("io.k8s.api.core.v1.ContainerStateWaiting", [
    unless_zero("reason", &[1], STRING, "string"),
    unless_zero("message", &[2], STRING, "string"),
]);

/// `ContainerStatus`
pub static CONTAINER_STATUS: Struct = structure!("io.k8s.api.core.v1.ContainerStatus", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("state", &[2], of(&CONTAINER_STATE).or_zero(), "v1.ContainerState"),
    always("lastState", &[3], of(&CONTAINER_STATE).or_zero(), "v1.ContainerState"),
    always("ready", &[4], BOOL.or_zero(), "bool").required(),
    always("restartCount", &[5], INT32.or_zero(), "int32").required(),
    always("image", &[6], STRING.or_zero(), "string").required(),
    always("imageID", &[7], STRING.or_zero(), "string").required(),
    unless_zero("containerID", &[8], STRING, "string"),
    if_set("started", &[9], BOOL, "bool"),
    unless_zero("allocatedResources", &[10], map!(QUANTITY), "v1.ResourceList"),
    if_set("resources", &[11], of(&RESOURCE_REQUIREMENTS), "v1.ResourceRequirements"),
    unless_zero("volumeMounts", &[12], list!(of(&VOLUME_MOUNT_STATUS).or_zero(), keys!("mountPath")), "[]v1.VolumeMountStatus").merge().merge_key("mountPath"),
    if_set("user", &[13], of(&CONTAINER_USER), "v1.ContainerUser"),
    unless_zero("allocatedResourcesStatus", &[14], list!(of(&RESOURCE_STATUS).or_zero(), keys!("name")), "[]v1.ResourceStatus").merge().merge_key("name"),
    if_set("stopSignal", &[15], STRING.one_of(&["SIGABRT", "SIGALRM", "SIGBUS", "SIGCHLD", "SIGCLD", "SIGCONT", "SIGFPE", "SIGHUP", "SIGILL", "SIGINT", "SIGIO", "SIGIOT", "SIGKILL", "SIGPIPE", "SIGPOLL", "SIGPROF", "SIGPWR", "SIGQUIT", "SIGRTMAX", "SIGRTMAX-1", "SIGRTMAX-10", "SIGRTMAX-11", "SIGRTMAX-12", "SIGRTMAX-13", "SIGRTMAX-14", "SIGRTMAX-2", "SIGRTMAX-3", "SIGRTMAX-4", "SIGRTMAX-5", "SIGRTMAX-6", "SIGRTMAX-7", "SIGRTMAX-8", "SIGRTMAX-9", "SIGRTMIN", "SIGRTMIN+1", "SIGRTMIN+10", "SIGRTMIN+11", "SIGRTMIN+12", "SIGRTMIN+13", "SIGRTMIN+14", "SIGRTMIN+15", "SIGRTMIN+2", "SIGRTMIN+3", "SIGRTMIN+4", "SIGRTMIN+5", "SIGRTMIN+6", "SIGRTMIN+7", "SIGRTMIN+8", "SIGRTMIN+9", "SIGSEGV", "SIGSTKFLT", "SIGSTOP", "SIGSYS", "SIGTERM", "SIGTRAP", "SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGURG", "SIGUSR1", "SIGUSR2", "SIGVTALRM", "SIGWINCH", "SIGXCPU", "SIGXFSZ"]), "v1.Signal"),
]);

/// `ContainerUser`
pub static CONTAINER_USER: Struct = structure!("io.k8s.api.core.v1.ContainerUser", [
    if_set("linux", &[1], of(&LINUX_CONTAINER_USER), "v1.LinuxContainerUser"),
]);

/// `DaemonEndpoint`
pub static DAEMON_ENDPOINT: Struct = structure!("io.k8s.api.core.v1.DaemonEndpoint", [
    always("Port", &[1], INT32.or_zero(), "int32").required(),
]);

/// `DownwardAPIProjection`
pub static DOWNWARD_API_PROJECTION: Struct = structure!("io.k8s.api.core.v1.DownwardAPIProjection", [
    unless_zero("items", &[1], list!(of(&DOWNWARD_API_VOLUME_FILE).or_zero(), Atomic), "[]v1.DownwardAPIVolumeFile"),
]);

/// `DownwardAPIVolumeFile`
pub static DOWNWARD_API_VOLUME_FILE: Struct = structure!("io.k8s.api.core.v1.DownwardAPIVolumeFile", [
    always("path", &[1], STRING.or_zero(), "string").required(),
    if_set("fieldRef", &[2], of(&OBJECT_FIELD_SELECTOR), "v1.ObjectFieldSelector"),
    if_set("resourceFieldRef", &[3], of(&RESOURCE_FIELD_SELECTOR), "v1.ResourceFieldSelector"),
    if_set("mode", &[4], INT32, "int32"),
]);

/// `DownwardAPIVolumeSource`
pub static DOWNWARD_API_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.DownwardAPIVolumeSource", [
    unless_zero("items", &[1], list!(of(&DOWNWARD_API_VOLUME_FILE).or_zero(), Atomic), "[]v1.DownwardAPIVolumeFile"),
    if_set("defaultMode", &[2], INT32, "int32"),
]);

/// `EmptyDirVolumeSource`
pub static EMPTY_DIR_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.EmptyDirVolumeSource", [
    unless_zero("medium", &[1], STRING, "v1.StorageMedium"),
    if_set("sizeLimit", &[2], QUANTITY, "resource.Quantity"),
]);

/// `EndpointAddress`
pub static ENDPOINT_ADDRESS: Struct = structure!("io.k8s.api.core.v1.EndpointAddress", [
    always("ip", &[1], STRING.or_zero(), "string").required(),
    unless_zero("hostname", &[3], STRING, "string"),
    if_set("nodeName", &[4], STRING, "string"),
    if_set("targetRef", &[2], of(&OBJECT_REFERENCE), "v1.ObjectReference"),
]).atomic();

/// `EndpointPort`
pub static ENDPOINT_PORT: Struct = structure!("io.k8s.api.core.v1.EndpointPort", [
    unless_zero("name", &[1], STRING, "string"),
    always("port", &[2], INT32.or_zero(), "int32").required(),
    unless_zero("protocol", &[3], STRING.one_of(&["SCTP", "TCP", "UDP"]), "v1.Protocol"),
    if_set("appProtocol", &[4], STRING, "string"),
]).atomic();

/// `EndpointSubset`
pub static ENDPOINT_SUBSET: Struct = structure!("io.k8s.api.core.v1.EndpointSubset", [
    unless_zero("addresses", &[1], list!(of(&ENDPOINT_ADDRESS).or_zero(), Atomic), "[]v1.EndpointAddress"),
    unless_zero("notReadyAddresses", &[2], list!(of(&ENDPOINT_ADDRESS).or_zero(), Atomic), "[]v1.EndpointAddress"),
    unless_zero("ports", &[3], list!(of(&ENDPOINT_PORT).or_zero(), Atomic), "[]v1.EndpointPort"),
]);

/// `Endpoints`
pub static ENDPOINTS: Struct = structure!("io.k8s.api.core.v1.Endpoints", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("subsets", &[2], list!(of(&ENDPOINT_SUBSET).or_zero(), Atomic), "[]v1.EndpointSubset"),
]).kinds(&[kind("", "v1", "Endpoints")]);

/// `EndpointsList`
pub static ENDPOINTS_LIST: Struct = structure!("io.k8s.api.core.v1.EndpointsList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&ENDPOINTS).or_zero(), Unspecified), "[]v1.Endpoints").required(),
]).kinds(&[kind("", "v1", "EndpointsList")]);

/// `EnvFromSource`
pub static ENV_FROM_SOURCE: Struct = structure!("io.k8s.api.core.v1.EnvFromSource", [
    unless_zero("prefix", &[1], STRING, "string"),
    if_set("configMapRef", &[2], of(&CONFIG_MAP_ENV_SOURCE), "v1.ConfigMapEnvSource"),
    if_set("secretRef", &[3], of(&SECRET_ENV_SOURCE), "v1.SecretEnvSource"),
]);

/// `EnvVar`
pub static ENV_VAR: Struct = structure!("io.k8s.api.core.v1.EnvVar", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("value", &[2], STRING, "string"),
    if_set("valueFrom", &[3], of(&ENV_VAR_SOURCE), "v1.EnvVarSource"),
]);

/// `EnvVarSource`
pub static ENV_VAR_SOURCE: Struct = structure!("io.k8s.api.core.v1.EnvVarSource", [
    if_set("fieldRef", &[1], of(&OBJECT_FIELD_SELECTOR), "v1.ObjectFieldSelector"),
    if_set("resourceFieldRef", &[2], of(&RESOURCE_FIELD_SELECTOR), "v1.ResourceFieldSelector"),
    if_set("configMapKeyRef", &[3], of(&CONFIG_MAP_KEY_SELECTOR), "v1.ConfigMapKeySelector"),
    if_set("secretKeyRef", &[4], of(&SECRET_KEY_SELECTOR), "v1.SecretKeySelector"),
    if_set("fileKeyRef", &[5], of(&FILE_KEY_SELECTOR), "v1.FileKeySelector"),
]);

/// `EphemeralContainer`
pub static EPHEMERAL_CONTAINER: Struct = structure!("io.k8s.api.core.v1.EphemeralContainer", [
    always("name", &[1, 1], STRING.or_zero(), "string").required().inlined("EphemeralContainerCommon"),
    unless_zero("image", &[1, 2], STRING, "string").inlined("EphemeralContainerCommon"),
    unless_zero("command", &[1, 3], list!(STRING.or_zero(), Atomic), "[]string").inlined("EphemeralContainerCommon"),
    unless_zero("args", &[1, 4], list!(STRING.or_zero(), Atomic), "[]string").inlined("EphemeralContainerCommon"),
    unless_zero("workingDir", &[1, 5], STRING, "string").inlined("EphemeralContainerCommon"),
    unless_zero("ports", &[1, 6], list!(of(&CONTAINER_PORT).or_zero(), keys!("containerPort", "protocol")), "[]v1.ContainerPort").merge().merge_key("containerPort").inlined("EphemeralContainerCommon"),
    unless_zero("envFrom", &[1, 19], list!(of(&ENV_FROM_SOURCE).or_zero(), Atomic), "[]v1.EnvFromSource").inlined("EphemeralContainerCommon"),
    unless_zero("env", &[1, 7], list!(of(&ENV_VAR).or_zero(), keys!("name")), "[]v1.EnvVar").merge().merge_key("name").inlined("EphemeralContainerCommon"),
    always("resources", &[1, 8], of(&RESOURCE_REQUIREMENTS).or_zero(), "v1.ResourceRequirements").inlined("EphemeralContainerCommon"),
    unless_zero("resizePolicy", &[1, 23], list!(of(&CONTAINER_RESIZE_POLICY).or_zero(), Atomic), "[]v1.ContainerResizePolicy").inlined("EphemeralContainerCommon"),
    if_set("restartPolicy", &[1, 24], STRING, "v1.ContainerRestartPolicy").inlined("EphemeralContainerCommon"),
    unless_zero("restartPolicyRules", &[1, 25], list!(of(&CONTAINER_RESTART_RULE).or_zero(), Atomic), "[]v1.ContainerRestartRule").inlined("EphemeralContainerCommon"),
    unless_zero("volumeMounts", &[1, 9], list!(of(&VOLUME_MOUNT).or_zero(), keys!("mountPath")), "[]v1.VolumeMount").merge().merge_key("mountPath").inlined("EphemeralContainerCommon"),
    unless_zero("volumeDevices", &[1, 21], list!(of(&VOLUME_DEVICE).or_zero(), keys!("devicePath")), "[]v1.VolumeDevice").merge().merge_key("devicePath").inlined("EphemeralContainerCommon"),
    if_set("livenessProbe", &[1, 10], of(&PROBE), "v1.Probe").inlined("EphemeralContainerCommon"),
    if_set("readinessProbe", &[1, 11], of(&PROBE), "v1.Probe").inlined("EphemeralContainerCommon"),
    if_set("startupProbe", &[1, 22], of(&PROBE), "v1.Probe").inlined("EphemeralContainerCommon"),
    if_set("lifecycle", &[1, 12], of(&LIFECYCLE), "v1.Lifecycle").inlined("EphemeralContainerCommon"),
    unless_zero("terminationMessagePath", &[1, 13], STRING, "string").inlined("EphemeralContainerCommon"),
    unless_zero("terminationMessagePolicy", &[1, 20], STRING.one_of(&["FallbackToLogsOnError", "File"]), "v1.TerminationMessagePolicy").inlined("EphemeralContainerCommon"),
    unless_zero("imagePullPolicy", &[1, 14], STRING.one_of(&["Always", "IfNotPresent", "Never"]), "v1.PullPolicy").inlined("EphemeralContainerCommon"),
    if_set("securityContext", &[1, 15], of(&SECURITY_CONTEXT), "v1.SecurityContext").inlined("EphemeralContainerCommon"),
    unless_zero("stdin", &[1, 16], BOOL, "bool").inlined("EphemeralContainerCommon"),
    unless_zero("stdinOnce", &[1, 17], BOOL, "bool").inlined("EphemeralContainerCommon"),
    unless_zero("tty", &[1, 18], BOOL, "bool").inlined("EphemeralContainerCommon"),
    unless_zero("targetContainerName", &[2], STRING, "string"),
]);

/// `EphemeralVolumeSource`
pub static EPHEMERAL_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.EphemeralVolumeSource", [
    if_set("volumeClaimTemplate", &[1], of(&PERSISTENT_VOLUME_CLAIM_TEMPLATE), "v1.PersistentVolumeClaimTemplate"),
]);

/// `Event`
pub static EVENT: Struct = structure!("io.k8s.api.core.v1.Event", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta").required(),
    always("involvedObject", &[2], of(&OBJECT_REFERENCE).or_zero(), "v1.ObjectReference").required(),
    unless_zero("reason", &[3], STRING, "string"),
    unless_zero("message", &[4], STRING, "string"),
    always("source", &[5], of(&EVENT_SOURCE).or_zero(), "v1.EventSource"),
    always("firstTimestamp", &[6], TIME, "v1.Time"),
    always("lastTimestamp", &[7], TIME, "v1.Time"),
    unless_zero("count", &[8], INT32, "int32"),
    unless_zero("type", &[9], STRING, "string"),
    always("eventTime", &[10], MICRO_TIME, "v1.MicroTime"),
    if_set("series", &[11], of(&EVENT_SERIES), "v1.EventSeries"),
    unless_zero("action", &[12], STRING, "string"),
    if_set("related", &[13], of(&OBJECT_REFERENCE), "v1.ObjectReference"),
    always("reportingComponent", &[14], STRING.or_zero(), "string"),
    always("reportingInstance", &[15], STRING.or_zero(), "string"),
]).kinds(&[kind("", "v1", "Event")]);

/// `EventList`
pub static EVENT_LIST: Struct = structure!("io.k8s.api.core.v1.EventList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&EVENT).or_zero(), Unspecified), "[]v1.Event").required(),
]).kinds(&[kind("", "v1", "EventList")]);

/// `EventSeries`
pub static EVENT_SERIES: Struct = structure!("io.k8s.api.core.v1.EventSeries", [
    unless_zero("count", &[1], INT32, "int32"),
    always("lastObservedTime", &[2], MICRO_TIME, "v1.MicroTime"),
]);

/// `EventSource`
pub static EVENT_SOURCE: Struct = structure!("io.k8s.api.core.v1.EventSource", [
    unless_zero("component", &[1], STRING, "string"),
    unless_zero("host", &[2], STRING, "string"),
]);

/// `ExecAction`
pub static EXEC_ACTION: Struct = structure!("io.k8s.api.core.v1.ExecAction", [
    unless_zero("command", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `FCVolumeSource`
pub static FC_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.FCVolumeSource", [
    unless_zero("targetWWNs", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("lun", &[2], INT32, "int32"),
    unless_zero("fsType", &[3], STRING, "string"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
    unless_zero("wwids", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `FileKeySelector`
pub static FILE_KEY_SELECTOR: Struct = structure!("io.k8s.api.core.v1.FileKeySelector", [
    always("volumeName", &[1], STRING.or_zero(), "string").required(),
    always("path", &[2], STRING.or_zero(), "string").required(),
    always("key", &[3], STRING.or_zero(), "string").required(),
    if_set("optional", &[4], BOOL.or_zero(), "bool"),
]).atomic();

/// `FlexPersistentVolumeSource`
pub static FLEX_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.FlexPersistentVolumeSource", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    if_set("secretRef", &[3], of(&SECRET_REFERENCE), "v1.SecretReference"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
    unless_zero("options", &[5], map!(STRING.or_zero()), "map[string]string"),
]);

/// `FlexVolumeSource`
pub static FLEX_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.FlexVolumeSource", [
    always("driver", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    if_set("secretRef", &[3], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
    unless_zero("options", &[5], map!(STRING.or_zero()), "map[string]string"),
]);

/// `FlockerVolumeSource`
pub static FLOCKER_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.FlockerVolumeSource", [
    unless_zero("datasetName", &[1], STRING, "string"),
    unless_zero("datasetUUID", &[2], STRING, "string"),
]);

/// `GCEPersistentDiskVolumeSource`
pub static GCE_PERSISTENT_DISK_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.GCEPersistentDiskVolumeSource", [
    always("pdName", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("partition", &[3], INT32, "int32"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
]);

/// `GRPCAction`
pub static GRPC_ACTION: Struct = structure!("io.k8s.api.core.v1.GRPCAction", [
    always("port", &[1], INT32.or_zero(), "int32").required(),
    or_null("service", &[2], STRING.or_zero(), "string"),
]);

/// `GitRepoVolumeSource`
pub static GIT_REPO_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.GitRepoVolumeSource", [
    always("repository", &[1], STRING.or_zero(), "string").required(),
    unless_zero("revision", &[2], STRING, "string"),
    unless_zero("directory", &[3], STRING, "string"),
]);

/// `GlusterfsPersistentVolumeSource`
pub static GLUSTERFS_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.GlusterfsPersistentVolumeSource", [
    always("endpoints", &[1], STRING.or_zero(), "string").required(),
    always("path", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    if_set("endpointsNamespace", &[4], STRING, "string"),
]);

/// `GlusterfsVolumeSource`
pub static GLUSTERFS_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.GlusterfsVolumeSource", [
    always("endpoints", &[1], STRING.or_zero(), "string").required(),
    always("path", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
]);

/// `HTTPGetAction`
pub static HTTP_GET_ACTION: Struct = structure!("io.k8s.api.core.v1.HTTPGetAction", [
    unless_zero("path", &[1], STRING, "string"),
    always("port", &[2], INT_OR_STRING, "intstr.IntOrString").required(),
    unless_zero("host", &[3], STRING, "string"),
    unless_zero("scheme", &[4], STRING.one_of(&["HTTP", "HTTPS"]), "v1.URIScheme"),
    unless_zero("httpHeaders", &[5], list!(of(&HTTP_HEADER).or_zero(), Atomic), "[]v1.HTTPHeader"),
]);

/// `HTTPHeader`
pub static HTTP_HEADER: Struct = structure!("io.k8s.api.core.v1.HTTPHeader", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("value", &[2], STRING.or_zero(), "string").required(),
]);

/// `HostAlias`
pub static HOST_ALIAS: Struct = structure!("io.k8s.api.core.v1.HostAlias", [
    always("ip", &[1], STRING.or_zero(), "string").required(),
    unless_zero("hostnames", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `HostIP`
pub static HOST_IP: Struct = structure!("io.k8s.api.core.v1.HostIP", [
    always("ip", &[1], STRING.or_zero(), "string").required(),
]);

/// `HostPathVolumeSource`
pub static HOST_PATH_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.HostPathVolumeSource", [
    always("path", &[1], STRING.or_zero(), "string").required(),
    if_set("type", &[2], STRING.one_of(&["", "BlockDevice", "CharDevice", "Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket"]), "v1.HostPathType"),
]);

/// `ISCSIPersistentVolumeSource`
pub static ISCSI_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ISCSIPersistentVolumeSource", [
    always("targetPortal", &[1], STRING.or_zero(), "string").required(),
    always("iqn", &[2], STRING.or_zero(), "string").required(),
    always("lun", &[3], INT32.or_zero(), "int32").required(),
    unless_zero("iscsiInterface", &[4], STRING.or(r#""default""#), "string"),
    unless_zero("fsType", &[5], STRING, "string"),
    unless_zero("readOnly", &[6], BOOL, "bool"),
    unless_zero("portals", &[7], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("chapAuthDiscovery", &[8], BOOL, "bool"),
    unless_zero("chapAuthSession", &[11], BOOL, "bool"),
    if_set("secretRef", &[10], of(&SECRET_REFERENCE), "v1.SecretReference"),
    if_set("initiatorName", &[12], STRING, "string"),
]);

/// `ISCSIVolumeSource`
pub static ISCSI_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ISCSIVolumeSource", [
    always("targetPortal", &[1], STRING.or_zero(), "string").required(),
    always("iqn", &[2], STRING.or_zero(), "string").required(),
    always("lun", &[3], INT32.or_zero(), "int32").required(),
    unless_zero("iscsiInterface", &[4], STRING.or(r#""default""#), "string"),
    unless_zero("fsType", &[5], STRING, "string"),
    unless_zero("readOnly", &[6], BOOL, "bool"),
    unless_zero("portals", &[7], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("chapAuthDiscovery", &[8], BOOL, "bool"),
    unless_zero("chapAuthSession", &[11], BOOL, "bool"),
    if_set("secretRef", &[10], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
    if_set("initiatorName", &[12], STRING, "string"),
]);

/// `ImageVolumeSource`
pub static IMAGE_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ImageVolumeSource", [
    unless_zero("reference", &[1], STRING, "string"),
    unless_zero("pullPolicy", &[2], STRING.one_of(&["Always", "IfNotPresent", "Never"]), "v1.PullPolicy"),
]);

/// `KeyToPath`
pub static KEY_TO_PATH: Struct = structure!("io.k8s.api.core.v1.KeyToPath", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("path", &[2], STRING.or_zero(), "string").required(),
    if_set("mode", &[3], INT32, "int32"),
]);

/// `Lifecycle`
pub static LIFECYCLE: Struct = structure!("io.k8s.api.core.v1.Lifecycle", [
    if_set("postStart", &[1], of(&LIFECYCLE_HANDLER), "v1.LifecycleHandler"),
    if_set("preStop", &[2], of(&LIFECYCLE_HANDLER), "v1.LifecycleHandler"),
    if_set("stopSignal", &[3], STRING.one_of(&["SIGABRT", "SIGALRM", "SIGBUS", "SIGCHLD", "SIGCLD", "SIGCONT", "SIGFPE", "SIGHUP", "SIGILL", "SIGINT", "SIGIO", "SIGIOT", "SIGKILL", "SIGPIPE", "SIGPOLL", "SIGPROF", "SIGPWR", "SIGQUIT", "SIGRTMAX", "SIGRTMAX-1", "SIGRTMAX-10", "SIGRTMAX-11", "SIGRTMAX-12", "SIGRTMAX-13", "SIGRTMAX-14", "SIGRTMAX-2", "SIGRTMAX-3", "SIGRTMAX-4", "SIGRTMAX-5", "SIGRTMAX-6", "SIGRTMAX-7", "SIGRTMAX-8", "SIGRTMAX-9", "SIGRTMIN", "SIGRTMIN+1", "SIGRTMIN+10", "SIGRTMIN+11", "SIGRTMIN+12", "SIGRTMIN+13", "SIGRTMIN+14", "SIGRTMIN+15", "SIGRTMIN+2", "SIGRTMIN+3", "SIGRTMIN+4", "SIGRTMIN+5", "SIGRTMIN+6", "SIGRTMIN+7", "SIGRTMIN+8", "SIGRTMIN+9", "SIGSEGV", "SIGSTKFLT", "SIGSTOP", "SIGSYS", "SIGTERM", "SIGTRAP", "SIGTSTP", "SIGTTIN", "SIGTTOU", "SIGURG", "SIGUSR1", "SIGUSR2", "SIGVTALRM", "SIGWINCH", "SIGXCPU", "SIGXFSZ"]), "v1.Signal"),
]);

/// `LifecycleHandler`
pub static LIFECYCLE_HANDLER: Struct = structure!("io.k8s.api.core.v1.LifecycleHandler", [
    if_set("exec", &[1], of(&EXEC_ACTION), "v1.ExecAction"),
    if_set("httpGet", &[2], of(&HTTP_GET_ACTION), "v1.HTTPGetAction"),
    if_set("tcpSocket", &[3], of(&TCP_SOCKET_ACTION), "v1.TCPSocketAction"),
    if_set("sleep", &[4], of(&SLEEP_ACTION), "v1.SleepAction"),
]);

/// `LimitRange`
pub static LIMIT_RANGE: Struct = structure!("io.k8s.api.core.v1.LimitRange", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&LIMIT_RANGE_SPEC).or_zero(), "v1.LimitRangeSpec"),
]).kinds(&[kind("", "v1", "LimitRange")]);

/// `LimitRangeItem`
pub static LIMIT_RANGE_ITEM: Struct = structure!("io.k8s.api.core.v1.LimitRangeItem", [
    always("type", &[1], STRING.or_zero(), "v1.LimitType").required(),
    unless_zero("max", &[2], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("min", &[3], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("default", &[4], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("defaultRequest", &[5], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("maxLimitRequestRatio", &[6], map!(QUANTITY), "v1.ResourceList"),
]);

/// `LimitRangeList`
pub static LIMIT_RANGE_LIST: Struct = structure!("io.k8s.api.core.v1.LimitRangeList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&LIMIT_RANGE).or_zero(), Unspecified), "[]v1.LimitRange").required(),
]).kinds(&[kind("", "v1", "LimitRangeList")]);

/// `LimitRangeSpec`
pub static LIMIT_RANGE_SPEC: Struct = structure!("io.k8s.api.core.v1.LimitRangeSpec", [
    always("limits", &[1], list!(of(&LIMIT_RANGE_ITEM).or_zero(), Atomic), "[]v1.LimitRangeItem").required(),
]);

/// `LinuxContainerUser`
pub static LINUX_CONTAINER_USER: Struct = structure!("io.k8s.api.core.v1.LinuxContainerUser", [
    always("uid", &[1], INT64.or_zero(), "int64").required(),
    always("gid", &[2], INT64.or_zero(), "int64").required(),
    unless_zero("supplementalGroups", &[3], list!(INT64.or_zero(), Atomic), "[]int64"),
]);

/// `LoadBalancerIngress`
pub static LOAD_BALANCER_INGRESS: Struct = structure!("io.k8s.api.core.v1.LoadBalancerIngress", [
    unless_zero("ip", &[1], STRING, "string"),
    unless_zero("hostname", &[2], STRING, "string"),
    if_set("ipMode", &[3], STRING, "v1.LoadBalancerIPMode"),
    unless_zero("ports", &[4], list!(of(&PORT_STATUS).or_zero(), Atomic), "[]v1.PortStatus"),
]);

/// `LoadBalancerStatus`
pub static LOAD_BALANCER_STATUS: Struct = structure!("io.k8s.api.core.v1.LoadBalancerStatus", [
    unless_zero("ingress", &[1], list!(of(&LOAD_BALANCER_INGRESS).or_zero(), Atomic), "[]v1.LoadBalancerIngress"),
]);

/// `LocalObjectReference`
pub static LOCAL_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.core.v1.LocalObjectReference", [
    unless_zero("name", &[1], STRING.or_zero(), "string"),
]).atomic();

/// `LocalVolumeSource`
pub static LOCAL_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.LocalVolumeSource", [
    always("path", &[1], STRING.or_zero(), "string").required(),
    if_set("fsType", &[2], STRING, "string"),
]);

/// `ModifyVolumeStatus`
pub static MODIFY_VOLUME_STATUS: Struct = structure!("io.k8s.api.core.v1.ModifyVolumeStatus", [
    unless_zero("targetVolumeAttributesClassName", &[1], STRING, "string"),
    always("status", &[2], STRING.one_of(&["InProgress", "Infeasible", "Pending"]).or_zero(), "v1.PersistentVolumeClaimModifyVolumeStatus").required(),
]);

/// `NFSVolumeSource`
pub static NFS_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.NFSVolumeSource", [
    always("server", &[1], STRING.or_zero(), "string").required(),
    always("path", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
]);

/// `Namespace`
pub static NAMESPACE: Struct = structure!("io.k8s.api.core.v1.Namespace", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&NAMESPACE_SPEC).or_zero(), "v1.NamespaceSpec"),
    always("status", &[3], of(&NAMESPACE_STATUS).or_zero(), "v1.NamespaceStatus"),
]).kinds(&[kind("", "v1", "Namespace")]);

/// `NamespaceCondition`
pub static NAMESPACE_CONDITION: Struct = structure!("io.k8s.api.core.v1.NamespaceCondition", [
    always("type", &[1], STRING.or_zero(), "v1.NamespaceConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[4], TIME, "v1.Time"),
    unless_zero("reason", &[5], STRING, "string"),
    unless_zero("message", &[6], STRING, "string"),
]);

/// `NamespaceList`
pub static NAMESPACE_LIST: Struct = structure!("io.k8s.api.core.v1.NamespaceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&NAMESPACE).or_zero(), Unspecified), "[]v1.Namespace").required(),
]).kinds(&[kind("", "v1", "NamespaceList")]);

/// `NamespaceSpec`
pub static NAMESPACE_SPEC: Struct = structure!("io.k8s.api.core.v1.NamespaceSpec", [
    unless_zero("finalizers", &[1], list!(STRING.or_zero(), Atomic), "[]v1.FinalizerName"),
]);

/// `NamespaceStatus`
pub static NAMESPACE_STATUS: Struct = structure!("io.k8s.api.core.v1.NamespaceStatus", [
    unless_zero("phase", &[1], STRING.one_of(&["Active", "Terminating"]), "v1.NamespacePhase"),
    unless_zero("conditions", &[2], list!(of(&NAMESPACE_CONDITION).or_zero(), keys!("type")), "[]v1.NamespaceCondition").merge().merge_key("type"),
]);

/// `Node`
pub static NODE: Struct = structure!("io.k8s.api.core.v1.Node", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&NODE_SPEC).or_zero(), "v1.NodeSpec"),
    always("status", &[3], of(&NODE_STATUS).or_zero(), "v1.NodeStatus"),
]).kinds(&[kind("", "v1", "Node")]);

/// `NodeAddress`
pub static NODE_ADDRESS: Struct = structure!("io.k8s.api.core.v1.NodeAddress", [
    always("type", &[1], STRING.or_zero(), "v1.NodeAddressType").required(),
    always("address", &[2], STRING.or_zero(), "string").required(),
]);

/// `NodeAffinity`
pub static NODE_AFFINITY: Struct = structure!("io.k8s.api.core.v1.NodeAffinity", [
    if_set("requiredDuringSchedulingIgnoredDuringExecution", &[1], of(&NODE_SELECTOR), "v1.NodeSelector"),
    unless_zero("preferredDuringSchedulingIgnoredDuringExecution", &[2], list!(of(&PREFERRED_SCHEDULING_TERM).or_zero(), Atomic), "[]v1.PreferredSchedulingTerm"),
]);

/// `NodeCondition`
pub static NODE_CONDITION: Struct = structure!("io.k8s.api.core.v1.NodeCondition", [
    always("type", &[1], STRING.or_zero(), "v1.NodeConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastHeartbeatTime", &[3], TIME, "v1.Time"),
    always("lastTransitionTime", &[4], TIME, "v1.Time"),
    unless_zero("reason", &[5], STRING, "string"),
    unless_zero("message", &[6], STRING, "string"),
]);

/// `NodeConfigSource`
pub static NODE_CONFIG_SOURCE: Struct = structure!("io.k8s.api.core.v1.NodeConfigSource", [
    if_set("configMap", &[2], of(&CONFIG_MAP_NODE_CONFIG_SOURCE), "v1.ConfigMapNodeConfigSource"),
]);

/// `NodeConfigStatus`
pub static NODE_CONFIG_STATUS: Struct = structure!("io.k8s.api.core.v1.NodeConfigStatus", [
    if_set("assigned", &[1], of(&NODE_CONFIG_SOURCE), "v1.NodeConfigSource"),
    if_set("active", &[2], of(&NODE_CONFIG_SOURCE), "v1.NodeConfigSource"),
    if_set("lastKnownGood", &[3], of(&NODE_CONFIG_SOURCE), "v1.NodeConfigSource"),
    unless_zero("error", &[4], STRING, "string"),
]);

/// `NodeDaemonEndpoints`
pub static NODE_DAEMON_ENDPOINTS: Struct = structure!("io.k8s.api.core.v1.NodeDaemonEndpoints", [
    always("kubeletEndpoint", &[1], of(&DAEMON_ENDPOINT).or_zero(), "v1.DaemonEndpoint"),
]);

/// `NodeFeatures`
pub static NODE_FEATURES: Struct = structure!("io.k8s.api.core.v1.NodeFeatures", [
    if_set("supplementalGroupsPolicy", &[1], BOOL, "bool"),
]);

/// `NodeList`
pub static NODE_LIST: Struct = structure!("io.k8s.api.core.v1.NodeList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&NODE).or_zero(), Unspecified), "[]v1.Node").required(),
]).kinds(&[kind("", "v1", "NodeList")]);

/// `NodeRuntimeHandler`
pub static NODE_RUNTIME_HANDLER: Struct = structure!("io.k8s.api.core.v1.NodeRuntimeHandler", [
    always("name", &[1], STRING.or_zero(), "string"),
    if_set("features", &[2], of(&NODE_RUNTIME_HANDLER_FEATURES), "v1.NodeRuntimeHandlerFeatures"),
]);

/// `NodeRuntimeHandlerFeatures`
pub static NODE_RUNTIME_HANDLER_FEATURES: Struct = structure!("io.k8s.api.core.v1.NodeRuntimeHandlerFeatures", [
    if_set("recursiveReadOnlyMounts", &[1], BOOL, "bool"),
    if_set("userNamespaces", &[2], BOOL, "bool"),
]);

/// `NodeSelector`
pub static NODE_SELECTOR: Struct = structure!("io.k8s.api.core.v1.NodeSelector", [
    always("nodeSelectorTerms", &[1], list!(of(&NODE_SELECTOR_TERM).or_zero(), Atomic), "[]v1.NodeSelectorTerm").required(),
]).atomic();

/// `NodeSelectorRequirement`
pub static NODE_SELECTOR_REQUIREMENT: Struct = structure!("io.k8s.api.core.v1.NodeSelectorRequirement", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("operator", &[2], STRING.one_of(&["DoesNotExist", "Exists", "Gt", "In", "Lt", "NotIn"]).or_zero(), "v1.NodeSelectorOperator").required(),
    unless_zero("values", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `NodeSelectorTerm`
pub static NODE_SELECTOR_TERM: Struct = structure!("io.k8s.api.core.v1.NodeSelectorTerm", [
    unless_zero("matchExpressions", &[1], list!(of(&NODE_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.NodeSelectorRequirement"),
    unless_zero("matchFields", &[2], list!(of(&NODE_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.NodeSelectorRequirement"),
]).atomic();

/// `NodeSpec`
pub static NODE_SPEC: Struct = structure!("io.k8s.api.core.v1.NodeSpec", [
    unless_zero("podCIDR", &[1], STRING, "string"),
    unless_zero("podCIDRs", &[7], list!(STRING.or_zero(), Set), "[]string").merge(),
    unless_zero("providerID", &[3], STRING, "string"),
    unless_zero("unschedulable", &[4], BOOL, "bool"),
    unless_zero("taints", &[5], list!(of(&TAINT).or_zero(), Atomic), "[]v1.Taint"),
    if_set("configSource", &[6], of(&NODE_CONFIG_SOURCE), "v1.NodeConfigSource"),
    unless_zero("externalID", &[2], STRING, "string"),
]);

/// `NodeStatus`
pub static NODE_STATUS: Struct = structure!("io.k8s.api.core.v1.NodeStatus", [
    unless_zero("capacity", &[1], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("allocatable", &[2], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("phase", &[3], STRING.one_of(&["Pending", "Running", "Terminated"]), "v1.NodePhase"),
    unless_zero("conditions", &[4], list!(of(&NODE_CONDITION).or_zero(), keys!("type")), "[]v1.NodeCondition").merge().merge_key("type"),
    unless_zero("addresses", &[5], list!(of(&NODE_ADDRESS).or_zero(), keys!("type")), "[]v1.NodeAddress").merge().merge_key("type"),
    always("daemonEndpoints", &[6], of(&NODE_DAEMON_ENDPOINTS).or_zero(), "v1.NodeDaemonEndpoints"),
    always("nodeInfo", &[7], of(&NODE_SYSTEM_INFO).or_zero(), "v1.NodeSystemInfo"),
    unless_zero("images", &[8], list!(of(&CONTAINER_IMAGE).or_zero(), Atomic), "[]v1.ContainerImage"),
    unless_zero("volumesInUse", &[9], list!(STRING.or_zero(), Atomic), "[]v1.UniqueVolumeName"),
    unless_zero("volumesAttached", &[10], list!(of(&ATTACHED_VOLUME).or_zero(), Atomic), "[]v1.AttachedVolume"),
    if_set("config", &[11], of(&NODE_CONFIG_STATUS), "v1.NodeConfigStatus"),
    unless_zero("runtimeHandlers", &[12], list!(of(&NODE_RUNTIME_HANDLER).or_zero(), Atomic), "[]v1.NodeRuntimeHandler"),
    if_set("features", &[13], of(&NODE_FEATURES), "v1.NodeFeatures"),
]);

/// `NodeSwapStatus`
pub static NODE_SWAP_STATUS: Struct = structure!("io.k8s.api.core.v1.NodeSwapStatus", [
    if_set("capacity", &[1], INT64, "int64"),
]);

/// `NodeSystemInfo`
pub static NODE_SYSTEM_INFO: Struct = structure!("io.k8s.api.core.v1.NodeSystemInfo", [
    always("machineID", &[1], STRING.or_zero(), "string").required(),
    always("systemUUID", &[2], STRING.or_zero(), "string").required(),
    always("bootID", &[3], STRING.or_zero(), "string").required(),
    always("kernelVersion", &[4], STRING.or_zero(), "string").required(),
    always("osImage", &[5], STRING.or_zero(), "string").required(),
    always("containerRuntimeVersion", &[6], STRING.or_zero(), "string").required(),
    always("kubeletVersion", &[7], STRING.or_zero(), "string").required(),
    always("kubeProxyVersion", &[8], STRING.or_zero(), "string").required(),
    always("operatingSystem", &[9], STRING.or_zero(), "string").required(),
    always("architecture", &[10], STRING.or_zero(), "string").required(),
    if_set("swap", &[11], of(&NODE_SWAP_STATUS), "v1.NodeSwapStatus"),
]);

/// `ObjectFieldSelector`
pub static OBJECT_FIELD_SELECTOR: Struct = structure!("io.k8s.api.core.v1.ObjectFieldSelector", [
    unless_zero("apiVersion", &[1], STRING, "string"),
    always("fieldPath", &[2], STRING.or_zero(), "string").required(),
]).atomic();

/// `ObjectReference`
pub static OBJECT_REFERENCE: Struct = structure!("io.k8s.api.core.v1.ObjectReference", [
    unless_zero("kind", &[1], STRING, "string"),
    unless_zero("namespace", &[2], STRING, "string"),
    unless_zero("name", &[3], STRING, "string"),
    unless_zero("uid", &[4], STRING, "types.UID"),
    unless_zero("apiVersion", &[5], STRING, "string"),
    unless_zero("resourceVersion", &[6], STRING, "string"),
    unless_zero("fieldPath", &[7], STRING, "string"),
]).atomic();

/// `PersistentVolume`
pub static PERSISTENT_VOLUME: Struct = structure!("io.k8s.api.core.v1.PersistentVolume", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&PERSISTENT_VOLUME_SPEC).or_zero(), "v1.PersistentVolumeSpec"),
    always("status", &[3], of(&PERSISTENT_VOLUME_STATUS).or_zero(), "v1.PersistentVolumeStatus"),
]).kinds(&[kind("", "v1", "PersistentVolume")]);

/// `PersistentVolumeClaim`
pub static PERSISTENT_VOLUME_CLAIM: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaim", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&PERSISTENT_VOLUME_CLAIM_SPEC).or_zero(), "v1.PersistentVolumeClaimSpec"),
    always("status", &[3], of(&PERSISTENT_VOLUME_CLAIM_STATUS).or_zero(), "v1.PersistentVolumeClaimStatus"),
]).kinds(&[kind("", "v1", "PersistentVolumeClaim")]);

/// `PersistentVolumeClaimCondition`
pub static PERSISTENT_VOLUME_CLAIM_CONDITION: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimCondition", [
    always("type", &[1], STRING.or_zero(), "v1.PersistentVolumeClaimConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastProbeTime", &[3], TIME, "v1.Time"),
    always("lastTransitionTime", &[4], TIME, "v1.Time"),
    unless_zero("reason", &[5], STRING, "string"),
    unless_zero("message", &[6], STRING, "string"),
]);

/// `PersistentVolumeClaimList`
pub static PERSISTENT_VOLUME_CLAIM_LIST: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&PERSISTENT_VOLUME_CLAIM).or_zero(), Unspecified), "[]v1.PersistentVolumeClaim").required(),
]).kinds(&[kind("", "v1", "PersistentVolumeClaimList")]);

/// `PersistentVolumeClaimSpec`
pub static PERSISTENT_VOLUME_CLAIM_SPEC: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimSpec", [
    unless_zero("accessModes", &[1], list!(STRING.one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]).or_zero(), Atomic), "[]v1.PersistentVolumeAccessMode"),
    if_set("selector", &[4], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    always("resources", &[2], of(&VOLUME_RESOURCE_REQUIREMENTS).or_zero(), "v1.VolumeResourceRequirements"),
    unless_zero("volumeName", &[3], STRING, "string"),
    if_set("storageClassName", &[5], STRING, "string"),
    if_set("volumeMode", &[6], STRING.one_of(&["Block", "Filesystem"]), "v1.PersistentVolumeMode"),
    if_set("dataSource", &[7], of(&TYPED_LOCAL_OBJECT_REFERENCE), "v1.TypedLocalObjectReference"),
    if_set("dataSourceRef", &[8], of(&TYPED_OBJECT_REFERENCE), "v1.TypedObjectReference"),
    if_set("volumeAttributesClassName", &[9], STRING, "string"),
]);

/// `PersistentVolumeClaimStatus`
pub static PERSISTENT_VOLUME_CLAIM_STATUS: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimStatus", [
    unless_zero("phase", &[1], STRING.one_of(&["Bound", "Lost", "Pending"]), "v1.PersistentVolumeClaimPhase"),
    unless_zero("accessModes", &[2], list!(STRING.one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]).or_zero(), Atomic), "[]v1.PersistentVolumeAccessMode"),
    unless_zero("capacity", &[3], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("conditions", &[4], list!(of(&PERSISTENT_VOLUME_CLAIM_CONDITION).or_zero(), keys!("type")), "[]v1.PersistentVolumeClaimCondition").merge().merge_key("type"),
    unless_zero("allocatedResources", &[5], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("allocatedResourceStatuses", &[7], map!(STRING.one_of(&["ControllerResizeInProgress", "ControllerResizeInfeasible", "NodeResizeInProgress", "NodeResizeInfeasible", "NodeResizePending"]).or_zero()), "map[v1.ResourceName]v1.ClaimResourceStatus").marked(Granular),
    if_set("currentVolumeAttributesClassName", &[8], STRING, "string"),
    if_set("modifyVolumeStatus", &[9], of(&MODIFY_VOLUME_STATUS), "v1.ModifyVolumeStatus"),
]);

/// `PersistentVolumeClaimTemplate`
pub static PERSISTENT_VOLUME_CLAIM_TEMPLATE: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimTemplate", [
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&PERSISTENT_VOLUME_CLAIM_SPEC).or_zero(), "v1.PersistentVolumeClaimSpec").required(),
]);

/// `PersistentVolumeClaimVolumeSource`
pub static PERSISTENT_VOLUME_CLAIM_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeClaimVolumeSource", [
    always("claimName", &[1], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[2], BOOL, "bool"),
]);

/// `PersistentVolumeList`
pub static PERSISTENT_VOLUME_LIST: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&PERSISTENT_VOLUME).or_zero(), Unspecified), "[]v1.PersistentVolume").required(),
]).kinds(&[kind("", "v1", "PersistentVolumeList")]);

/// `PersistentVolumeSpec`
pub static PERSISTENT_VOLUME_SPEC: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeSpec", [
    unless_zero("capacity", &[1], map!(QUANTITY), "v1.ResourceList"),
    if_set("gcePersistentDisk", &[2, 1], of(&GCE_PERSISTENT_DISK_VOLUME_SOURCE), "v1.GCEPersistentDiskVolumeSource").inlined("PersistentVolumeSource"),
    if_set("awsElasticBlockStore", &[2, 2], of(&AWS_ELASTIC_BLOCK_STORE_VOLUME_SOURCE), "v1.AWSElasticBlockStoreVolumeSource").inlined("PersistentVolumeSource"),
    if_set("hostPath", &[2, 3], of(&HOST_PATH_VOLUME_SOURCE), "v1.HostPathVolumeSource").inlined("PersistentVolumeSource"),
    if_set("glusterfs", &[2, 4], of(&GLUSTERFS_PERSISTENT_VOLUME_SOURCE), "v1.GlusterfsPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("nfs", &[2, 5], of(&NFS_VOLUME_SOURCE), "v1.NFSVolumeSource").inlined("PersistentVolumeSource"),
    if_set("rbd", &[2, 6], of(&RBD_PERSISTENT_VOLUME_SOURCE), "v1.RBDPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("iscsi", &[2, 7], of(&ISCSI_PERSISTENT_VOLUME_SOURCE), "v1.ISCSIPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("cinder", &[2, 8], of(&CINDER_PERSISTENT_VOLUME_SOURCE), "v1.CinderPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("cephfs", &[2, 9], of(&CEPH_FS_PERSISTENT_VOLUME_SOURCE), "v1.CephFSPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("fc", &[2, 10], of(&FC_VOLUME_SOURCE), "v1.FCVolumeSource").inlined("PersistentVolumeSource"),
    if_set("flocker", &[2, 11], of(&FLOCKER_VOLUME_SOURCE), "v1.FlockerVolumeSource").inlined("PersistentVolumeSource"),
    if_set("flexVolume", &[2, 12], of(&FLEX_PERSISTENT_VOLUME_SOURCE), "v1.FlexPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("azureFile", &[2, 13], of(&AZURE_FILE_PERSISTENT_VOLUME_SOURCE), "v1.AzureFilePersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("vsphereVolume", &[2, 14], of(&VSPHERE_VIRTUAL_DISK_VOLUME_SOURCE), "v1.VsphereVirtualDiskVolumeSource").inlined("PersistentVolumeSource"),
    if_set("quobyte", &[2, 15], of(&QUOBYTE_VOLUME_SOURCE), "v1.QuobyteVolumeSource").inlined("PersistentVolumeSource"),
    if_set("azureDisk", &[2, 16], of(&AZURE_DISK_VOLUME_SOURCE), "v1.AzureDiskVolumeSource").inlined("PersistentVolumeSource"),
    if_set("photonPersistentDisk", &[2, 17], of(&PHOTON_PERSISTENT_DISK_VOLUME_SOURCE), "v1.PhotonPersistentDiskVolumeSource").inlined("PersistentVolumeSource"),
    if_set("portworxVolume", &[2, 18], of(&PORTWORX_VOLUME_SOURCE), "v1.PortworxVolumeSource").inlined("PersistentVolumeSource"),
    if_set("scaleIO", &[2, 19], of(&SCALE_IO_PERSISTENT_VOLUME_SOURCE), "v1.ScaleIOPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("local", &[2, 20], of(&LOCAL_VOLUME_SOURCE), "v1.LocalVolumeSource").inlined("PersistentVolumeSource"),
    if_set("storageos", &[2, 21], of(&STORAGE_OS_PERSISTENT_VOLUME_SOURCE), "v1.StorageOSPersistentVolumeSource").inlined("PersistentVolumeSource"),
    if_set("csi", &[2, 22], of(&CSI_PERSISTENT_VOLUME_SOURCE), "v1.CSIPersistentVolumeSource").inlined("PersistentVolumeSource"),
    unless_zero("accessModes", &[3], list!(STRING.one_of(&["ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod"]).or_zero(), Atomic), "[]v1.PersistentVolumeAccessMode"),
    if_set("claimRef", &[4], of(&OBJECT_REFERENCE), "v1.ObjectReference").marked(Granular),
    unless_zero("persistentVolumeReclaimPolicy", &[5], STRING.one_of(&["Delete", "Recycle", "Retain"]), "v1.PersistentVolumeReclaimPolicy"),
    unless_zero("storageClassName", &[6], STRING, "string"),
    unless_zero("mountOptions", &[7], list!(STRING.or_zero(), Atomic), "[]string"),
    if_set("volumeMode", &[8], STRING.one_of(&["Block", "Filesystem"]), "v1.PersistentVolumeMode"),
    if_set("nodeAffinity", &[9], of(&VOLUME_NODE_AFFINITY), "v1.VolumeNodeAffinity"),
    if_set("volumeAttributesClassName", &[10], STRING, "string"),
]);

/// `PersistentVolumeStatus`
pub static PERSISTENT_VOLUME_STATUS: Struct = structure!("io.k8s.api.core.v1.PersistentVolumeStatus", [
    unless_zero("phase", &[1], STRING.one_of(&["Available", "Bound", "Failed", "Pending", "Released"]), "v1.PersistentVolumePhase"),
    unless_zero("message", &[2], STRING, "string"),
    unless_zero("reason", &[3], STRING, "string"),
    if_set("lastPhaseTransitionTime", &[4], TIME, "v1.Time"),
]);

/// `PhotonPersistentDiskVolumeSource`
pub static PHOTON_PERSISTENT_DISK_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.PhotonPersistentDiskVolumeSource", [
    always("pdID", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
]);

/// `Pod`
pub static POD: Struct = structure!("io.k8s.api.core.v1.Pod", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&POD_SPEC).or_zero(), "v1.PodSpec"),
    always("status", &[3], of(&POD_STATUS).or_zero(), "v1.PodStatus"),
]).kinds(&[kind("", "v1", "Pod")]);

/// `PodAffinity`
pub static POD_AFFINITY: Struct = structure!("io.k8s.api.core.v1.PodAffinity", [
    unless_zero("requiredDuringSchedulingIgnoredDuringExecution", &[1], list!(of(&POD_AFFINITY_TERM).or_zero(), Atomic), "[]v1.PodAffinityTerm"),
    unless_zero("preferredDuringSchedulingIgnoredDuringExecution", &[2], list!(of(&WEIGHTED_POD_AFFINITY_TERM).or_zero(), Atomic), "[]v1.WeightedPodAffinityTerm"),
]);

/// `PodAffinityTerm`
pub static POD_AFFINITY_TERM: Struct = structure!("io.k8s.api.core.v1.PodAffinityTerm", [
    if_set("labelSelector", &[1], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    unless_zero("namespaces", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    always("topologyKey", &[3], STRING.or_zero(), "string").required(),
    if_set("namespaceSelector", &[4], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    unless_zero("matchLabelKeys", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("mismatchLabelKeys", &[6], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `PodAntiAffinity`
pub static POD_ANTI_AFFINITY: Struct = structure!("io.k8s.api.core.v1.PodAntiAffinity", [
    unless_zero("requiredDuringSchedulingIgnoredDuringExecution", &[1], list!(of(&POD_AFFINITY_TERM).or_zero(), Atomic), "[]v1.PodAffinityTerm"),
    unless_zero("preferredDuringSchedulingIgnoredDuringExecution", &[2], list!(of(&WEIGHTED_POD_AFFINITY_TERM).or_zero(), Atomic), "[]v1.WeightedPodAffinityTerm"),
]);

/// `PodCertificateProjection`
pub static POD_CERTIFICATE_PROJECTION: Struct = structure!("io.k8s.api.core.v1.PodCertificateProjection", [
    unless_zero("signerName", &[1], STRING, "string").required(),
    unless_zero("keyType", &[2], STRING, "string").required(),
    if_set("maxExpirationSeconds", &[3], INT32, "int32"),
    unless_zero("credentialBundlePath", &[4], STRING, "string"),
    unless_zero("keyPath", &[5], STRING, "string"),
    unless_zero("certificateChainPath", &[6], STRING, "string"),
]);

/// `PodCondition`
pub static POD_CONDITION: Struct = structure!("io.k8s.api.core.v1.PodCondition", [
    always("type", &[1], STRING.or_zero(), "v1.PodConditionType").required(),
    unless_zero("observedGeneration", &[7], INT64, "int64"),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastProbeTime", &[3], TIME, "v1.Time"),
    always("lastTransitionTime", &[4], TIME, "v1.Time"),
    unless_zero("reason", &[5], STRING, "string"),
    unless_zero("message", &[6], STRING, "string"),
]);

/// `PodDNSConfig`
pub static POD_DNS_CONFIG: Struct = structure!("io.k8s.api.core.v1.PodDNSConfig", [
    unless_zero("nameservers", &[1], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("searches", &[2], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("options", &[3], list!(of(&POD_DNS_CONFIG_OPTION).or_zero(), Atomic), "[]v1.PodDNSConfigOption"),
]);

/// `PodDNSConfigOption`
pub static POD_DNS_CONFIG_OPTION: Struct = structure!("io.k8s.api.core.v1.PodDNSConfigOption", [
    unless_zero("name", &[1], STRING, "string"),
    if_set("value", &[2], STRING, "string"),
]);

/// `PodExtendedResourceClaimStatus`
pub static POD_EXTENDED_RESOURCE_CLAIM_STATUS: Struct = structure!("io.k8s.api.core.v1.PodExtendedResourceClaimStatus", [
    always("requestMappings", &[1], list!(of(&CONTAINER_EXTENDED_RESOURCE_REQUEST).or_zero(), Atomic), "[]v1.ContainerExtendedResourceRequest").required(),
    always("resourceClaimName", &[2], STRING.or_zero(), "string").required(),
]);

/// `PodIP`
pub static POD_IP: Struct = structure!("io.k8s.api.core.v1.PodIP", [
    always("ip", &[1], STRING.or_zero(), "string").required(),
]);

/// `PodList`
pub static POD_LIST: Struct = structure!("io.k8s.api.core.v1.PodList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&POD).or_zero(), Unspecified), "[]v1.Pod").required(),
]).kinds(&[kind("", "v1", "PodList")]);

/// `PodOS`
pub static POD_OS: Struct = structure!("io.k8s.api.core.v1.PodOS", [
    always("name", &[1], STRING.or_zero(), "v1.OSName").required(),
]);

/// `PodReadinessGate`
pub static POD_READINESS_GATE: Struct = structure!("io.k8s.api.core.v1.PodReadinessGate", [
    always("conditionType", &[1], STRING.or_zero(), "v1.PodConditionType").required(),
]);

/// `PodResourceClaim`
pub static POD_RESOURCE_CLAIM: Struct = structure!("io.k8s.api.core.v1.PodResourceClaim", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    if_set("resourceClaimName", &[3], STRING, "string"),
    if_set("resourceClaimTemplateName", &[4], STRING, "string"),
]);

/// `PodResourceClaimStatus`
pub static POD_RESOURCE_CLAIM_STATUS: Struct = structure!("io.k8s.api.core.v1.PodResourceClaimStatus", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    if_set("resourceClaimName", &[2], STRING, "string"),
]);

/// `PodSchedulingGate`
pub static POD_SCHEDULING_GATE: Struct = structure!("io.k8s.api.core.v1.PodSchedulingGate", [
    always("name", &[1], STRING.or_zero(), "string").required(),
]);

/// `PodSecurityContext`
pub static POD_SECURITY_CONTEXT: Struct = structure!("io.k8s.api.core.v1.PodSecurityContext", [
    if_set("seLinuxOptions", &[1], of(&SE_LINUX_OPTIONS), "v1.SELinuxOptions"),
    if_set("windowsOptions", &[8], of(&WINDOWS_SECURITY_CONTEXT_OPTIONS), "v1.WindowsSecurityContextOptions"),
    if_set("runAsUser", &[2], INT64, "int64"),
    if_set("runAsGroup", &[6], INT64, "int64"),
    if_set("runAsNonRoot", &[3], BOOL, "bool"),
    unless_zero("supplementalGroups", &[4], list!(INT64.or_zero(), Atomic), "[]int64"),
    if_set("supplementalGroupsPolicy", &[12], STRING.one_of(&["Merge", "Strict"]), "v1.SupplementalGroupsPolicy"),
    if_set("fsGroup", &[5], INT64, "int64"),
    unless_zero("sysctls", &[7], list!(of(&SYSCTL).or_zero(), Atomic), "[]v1.Sysctl"),
    if_set("fsGroupChangePolicy", &[9], STRING.one_of(&["Always", "OnRootMismatch"]), "v1.PodFSGroupChangePolicy"),
    if_set("seccompProfile", &[10], of(&SECCOMP_PROFILE), "v1.SeccompProfile"),
    if_set("appArmorProfile", &[11], of(&APP_ARMOR_PROFILE), "v1.AppArmorProfile"),
    if_set("seLinuxChangePolicy", &[13], STRING, "v1.PodSELinuxChangePolicy"),
]);

/// `PodSpec`
pub static POD_SPEC: Struct = structure!("io.k8s.api.core.v1.PodSpec", [
    unless_zero("volumes", &[1], list!(of(&VOLUME).or_zero(), keys!("name")), "[]v1.Volume").merge().retain_keys().merge_key("name"),
    unless_zero("initContainers", &[20], list!(of(&CONTAINER).or_zero(), keys!("name")), "[]v1.Container").merge().merge_key("name"),
    always("containers", &[2], list!(of(&CONTAINER).or_zero(), keys!("name")), "[]v1.Container").required().merge().merge_key("name"),
    unless_zero("ephemeralContainers", &[34], list!(of(&EPHEMERAL_CONTAINER).or_zero(), keys!("name")), "[]v1.EphemeralContainer").merge().merge_key("name"),
    unless_zero("restartPolicy", &[3], STRING.one_of(&["Always", "Never", "OnFailure"]), "v1.RestartPolicy"),
    if_set("terminationGracePeriodSeconds", &[4], INT64, "int64"),
    if_set("activeDeadlineSeconds", &[5], INT64, "int64"),
    unless_zero("dnsPolicy", &[6], STRING.one_of(&["ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"]), "v1.DNSPolicy"),
    unless_zero("nodeSelector", &[7], map!(STRING.or_zero(), atomic), "map[string]string"),
    unless_zero("serviceAccountName", &[8], STRING, "string"),
    unless_zero("serviceAccount", &[9], STRING, "string"),
    if_set("automountServiceAccountToken", &[21], BOOL, "bool"),
    unless_zero("nodeName", &[10], STRING, "string"),
    unless_zero("hostNetwork", &[11], BOOL, "bool"),
    unless_zero("hostPID", &[12], BOOL, "bool"),
    unless_zero("hostIPC", &[13], BOOL, "bool"),
    if_set("shareProcessNamespace", &[27], BOOL, "bool"),
    if_set("securityContext", &[14], of(&POD_SECURITY_CONTEXT), "v1.PodSecurityContext"),
    unless_zero("imagePullSecrets", &[15], list!(of(&LOCAL_OBJECT_REFERENCE).or_zero(), keys!("name")), "[]v1.LocalObjectReference").merge().merge_key("name"),
    unless_zero("hostname", &[16], STRING, "string"),
    unless_zero("subdomain", &[17], STRING, "string"),
    if_set("affinity", &[18], of(&AFFINITY), "v1.Affinity"),
    unless_zero("schedulerName", &[19], STRING, "string"),
    unless_zero("tolerations", &[22], list!(of(&TOLERATION).or_zero(), Atomic), "[]v1.Toleration"),
    unless_zero("hostAliases", &[23], list!(of(&HOST_ALIAS).or_zero(), keys!("ip")), "[]v1.HostAlias").merge().merge_key("ip"),
    unless_zero("priorityClassName", &[24], STRING, "string"),
    if_set("priority", &[25], INT32, "int32"),
    if_set("dnsConfig", &[26], of(&POD_DNS_CONFIG), "v1.PodDNSConfig"),
    unless_zero("readinessGates", &[28], list!(of(&POD_READINESS_GATE).or_zero(), Atomic), "[]v1.PodReadinessGate"),
    if_set("runtimeClassName", &[29], STRING, "string"),
    if_set("enableServiceLinks", &[30], BOOL, "bool"),
    if_set("preemptionPolicy", &[31], STRING.one_of(&["Never", "PreemptLowerPriority"]), "v1.PreemptionPolicy"),
    unless_zero("overhead", &[32], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("topologySpreadConstraints", &[33], list!(of(&TOPOLOGY_SPREAD_CONSTRAINT).or_zero(), keys!("topologyKey", "whenUnsatisfiable")), "[]v1.TopologySpreadConstraint").merge().merge_key("topologyKey"),
    if_set("setHostnameAsFQDN", &[35], BOOL, "bool"),
    if_set("os", &[36], of(&POD_OS), "v1.PodOS"),
    if_set("hostUsers", &[37], BOOL, "bool"),
    unless_zero("schedulingGates", &[38], list!(of(&POD_SCHEDULING_GATE).or_zero(), keys!("name")), "[]v1.PodSchedulingGate").merge().merge_key("name"),
    unless_zero("resourceClaims", &[39], list!(of(&POD_RESOURCE_CLAIM).or_zero(), keys!("name")), "[]v1.PodResourceClaim").merge().retain_keys().merge_key("name"),
    if_set("resources", &[40], of(&RESOURCE_REQUIREMENTS), "v1.ResourceRequirements"),
    if_set("hostnameOverride", &[41], STRING, "string"),
]);

/// `PodStatus`
pub static POD_STATUS: Struct = structure!("io.k8s.api.core.v1.PodStatus", [
    unless_zero("observedGeneration", &[17], INT64, "int64"),
    unless_zero("phase", &[1], STRING.one_of(&["Failed", "Pending", "Running", "Succeeded", "Unknown"]), "v1.PodPhase"),
    unless_zero("conditions", &[2], list!(of(&POD_CONDITION).or_zero(), keys!("type")), "[]v1.PodCondition").merge().merge_key("type"),
    unless_zero("message", &[3], STRING, "string"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("nominatedNodeName", &[11], STRING, "string"),
    unless_zero("hostIP", &[5], STRING, "string"),
    unless_zero("hostIPs", &[16], list!(of(&HOST_IP).or_zero(), Atomic), "[]v1.HostIP").merge().merge_key("ip"),
    unless_zero("podIP", &[6], STRING, "string"),
    unless_zero("podIPs", &[12], list!(of(&POD_IP).or_zero(), keys!("ip")), "[]v1.PodIP").merge().merge_key("ip"),
    if_set("startTime", &[7], TIME, "v1.Time"),
    unless_zero("initContainerStatuses", &[10], list!(of(&CONTAINER_STATUS).or_zero(), Atomic), "[]v1.ContainerStatus"),
    unless_zero("containerStatuses", &[8], list!(of(&CONTAINER_STATUS).or_zero(), Atomic), "[]v1.ContainerStatus"),
    unless_zero("qosClass", &[9], STRING.one_of(&["BestEffort", "Burstable", "Guaranteed"]), "v1.PodQOSClass"),
    unless_zero("ephemeralContainerStatuses", &[13], list!(of(&CONTAINER_STATUS).or_zero(), Atomic), "[]v1.ContainerStatus"),
    unless_zero("resize", &[14], STRING, "v1.PodResizeStatus"),
    unless_zero("resourceClaimStatuses", &[15], list!(of(&POD_RESOURCE_CLAIM_STATUS).or_zero(), keys!("name")), "[]v1.PodResourceClaimStatus").merge().retain_keys().merge_key("name"),
    if_set("extendedResourceClaimStatus", &[18], of(&POD_EXTENDED_RESOURCE_CLAIM_STATUS), "v1.PodExtendedResourceClaimStatus"),
]);

/// `PodTemplate`
pub static POD_TEMPLATE: Struct = structure!("io.k8s.api.core.v1.PodTemplate", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("template", &[2], of(&POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec"),
]).kinds(&[kind("", "v1", "PodTemplate")]);

/// `PodTemplateList`
pub static POD_TEMPLATE_LIST: Struct = structure!("io.k8s.api.core.v1.PodTemplateList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&POD_TEMPLATE).or_zero(), Unspecified), "[]v1.PodTemplate").required(),
]).kinds(&[kind("", "v1", "PodTemplateList")]);

/// `PodTemplateSpec`
pub static POD_TEMPLATE_SPEC: Struct = structure!("io.k8s.api.core.v1.PodTemplateSpec", [
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&POD_SPEC).or_zero(), "v1.PodSpec"),
]);

/// `PortStatus`
pub static PORT_STATUS: Struct = structure!("io.k8s.api.core.v1.PortStatus", [
    always("port", &[1], INT32.or_zero(), "int32").required(),
    always("protocol", &[2], STRING.one_of(&["SCTP", "TCP", "UDP"]).or_zero(), "v1.Protocol").required(),
    if_set("error", &[3], STRING, "string"),
]);

/// `PortworxVolumeSource`
pub static PORTWORX_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.PortworxVolumeSource", [
    always("volumeID", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("readOnly", &[3], BOOL, "bool"),
]);

/// `PreferredSchedulingTerm`
pub static PREFERRED_SCHEDULING_TERM: Struct = structure!("io.k8s.api.core.v1.PreferredSchedulingTerm", [
    always("weight", &[1], INT32.or_zero(), "int32").required(),
    always("preference", &[2], of(&NODE_SELECTOR_TERM).or_zero(), "v1.NodeSelectorTerm").required(),
]);

/// `Probe`
pub static PROBE: Struct = structure!("io.k8s.api.core.v1.Probe", [
    if_set("exec", &[1, 1], of(&EXEC_ACTION), "v1.ExecAction").inlined("ProbeHandler"),
    if_set("httpGet", &[1, 2], of(&HTTP_GET_ACTION), "v1.HTTPGetAction").inlined("ProbeHandler"),
    if_set("tcpSocket", &[1, 3], of(&TCP_SOCKET_ACTION), "v1.TCPSocketAction").inlined("ProbeHandler"),
    if_set("grpc", &[1, 4], of(&GRPC_ACTION), "v1.GRPCAction").inlined("ProbeHandler"),
    unless_zero("initialDelaySeconds", &[2], INT32, "int32"),
    unless_zero("timeoutSeconds", &[3], INT32, "int32"),
    unless_zero("periodSeconds", &[4], INT32, "int32"),
    unless_zero("successThreshold", &[5], INT32, "int32"),
    unless_zero("failureThreshold", &[6], INT32, "int32"),
    if_set("terminationGracePeriodSeconds", &[7], INT64, "int64"),
]);

/// `ProjectedVolumeSource`
pub static PROJECTED_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ProjectedVolumeSource", [
    always("sources", &[1], list!(of(&VOLUME_PROJECTION).or_zero(), Atomic), "[]v1.VolumeProjection"),
    if_set("defaultMode", &[2], INT32, "int32"),
]);

/// `QuobyteVolumeSource`
pub static QUOBYTE_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.QuobyteVolumeSource", [
    always("registry", &[1], STRING.or_zero(), "string").required(),
    always("volume", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    unless_zero("user", &[4], STRING, "string"),
    unless_zero("group", &[5], STRING, "string"),
    unless_zero("tenant", &[6], STRING, "string"),
]);

/// `RBDPersistentVolumeSource`
pub static RBD_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.RBDPersistentVolumeSource", [
    always("monitors", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    always("image", &[2], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[3], STRING, "string"),
    unless_zero("pool", &[4], STRING.or(r#""rbd""#), "string"),
    unless_zero("user", &[5], STRING.or(r#""admin""#), "string"),
    unless_zero("keyring", &[6], STRING.or(r#""/etc/ceph/keyring""#), "string"),
    if_set("secretRef", &[7], of(&SECRET_REFERENCE), "v1.SecretReference"),
    unless_zero("readOnly", &[8], BOOL, "bool"),
]);

/// `RBDVolumeSource`
pub static RBD_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.RBDVolumeSource", [
    always("monitors", &[1], list!(STRING.or_zero(), Atomic), "[]string").required(),
    always("image", &[2], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[3], STRING, "string"),
    unless_zero("pool", &[4], STRING.or(r#""rbd""#), "string"),
    unless_zero("user", &[5], STRING.or(r#""admin""#), "string"),
    unless_zero("keyring", &[6], STRING.or(r#""/etc/ceph/keyring""#), "string"),
    if_set("secretRef", &[7], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
    unless_zero("readOnly", &[8], BOOL, "bool"),
]);

/// `ReplicationController`
pub static REPLICATION_CONTROLLER: Struct = structure!("io.k8s.api.core.v1.ReplicationController", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&REPLICATION_CONTROLLER_SPEC).or_zero(), "v1.ReplicationControllerSpec"),
    always("status", &[3], of(&REPLICATION_CONTROLLER_STATUS).or_zero(), "v1.ReplicationControllerStatus"),
]).kinds(&[kind("", "v1", "ReplicationController")]);

/// `ReplicationControllerCondition`
pub static REPLICATION_CONTROLLER_CONDITION: Struct = structure!("io.k8s.api.core.v1.ReplicationControllerCondition", [
    always("type", &[1], STRING.or_zero(), "v1.ReplicationControllerConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastTransitionTime", &[3], TIME, "v1.Time"),
    unless_zero("reason", &[4], STRING, "string"),
    unless_zero("message", &[5], STRING, "string"),
]);

/// `ReplicationControllerList`
pub static REPLICATION_CONTROLLER_LIST: Struct = structure!("io.k8s.api.core.v1.ReplicationControllerList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&REPLICATION_CONTROLLER).or_zero(), Unspecified), "[]v1.ReplicationController").required(),
]).kinds(&[kind("", "v1", "ReplicationControllerList")]);

/// `ReplicationControllerSpec`
pub static REPLICATION_CONTROLLER_SPEC: Struct = structure!("io.k8s.api.core.v1.ReplicationControllerSpec", [
    if_set("replicas", &[1], INT32.or(r#"1"#), "int32"),
    unless_zero("minReadySeconds", &[4], INT32.or_zero(), "int32"),
    unless_zero("selector", &[2], map!(STRING.or_zero(), atomic), "map[string]string"),
    if_set("template", &[3], of(&POD_TEMPLATE_SPEC), "v1.PodTemplateSpec"),
]);

/// `ReplicationControllerStatus`
pub static REPLICATION_CONTROLLER_STATUS: Struct = structure!("io.k8s.api.core.v1.ReplicationControllerStatus", [
    always("replicas", &[1], INT32.or_zero(), "int32").required(),
    unless_zero("fullyLabeledReplicas", &[2], INT32, "int32"),
    unless_zero("readyReplicas", &[4], INT32, "int32"),
    unless_zero("availableReplicas", &[5], INT32, "int32"),
    unless_zero("observedGeneration", &[3], INT64, "int64"),
    unless_zero("conditions", &[6], list!(of(&REPLICATION_CONTROLLER_CONDITION).or_zero(), keys!("type")), "[]v1.ReplicationControllerCondition").merge().merge_key("type"),
]);

/// `ResourceClaim`
pub static RESOURCE_CLAIM: Struct = structure!("io.k8s.api.core.v1.ResourceClaim", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("request", &[2], STRING, "string"),
]);

/// `ResourceFieldSelector`
pub static RESOURCE_FIELD_SELECTOR: Struct = structure!("io.k8s.api.core.v1.ResourceFieldSelector", [
    unless_zero("containerName", &[1], STRING, "string"),
    always("resource", &[2], STRING.or_zero(), "string").required(),
    always("divisor", &[3], QUANTITY, "resource.Quantity"),
]).atomic();

/// `ResourceHealth`
pub static RESOURCE_HEALTH: Struct = structure!("io.k8s.api.core.v1.ResourceHealth", [
    always("resourceID", &[1], STRING.or_zero(), "v1.ResourceID").required(),
    unless_zero("health", &[2], STRING, "v1.ResourceHealthStatus"),
]);

/// `ResourceQuota`
pub static RESOURCE_QUOTA: Struct = structure!("io.k8s.api.core.v1.ResourceQuota", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&RESOURCE_QUOTA_SPEC).or_zero(), "v1.ResourceQuotaSpec"),
    always("status", &[3], of(&RESOURCE_QUOTA_STATUS).or_zero(), "v1.ResourceQuotaStatus"),
]).kinds(&[kind("", "v1", "ResourceQuota")]);

/// `ResourceQuotaList`
pub static RESOURCE_QUOTA_LIST: Struct = structure!("io.k8s.api.core.v1.ResourceQuotaList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&RESOURCE_QUOTA).or_zero(), Unspecified), "[]v1.ResourceQuota").required(),
]).kinds(&[kind("", "v1", "ResourceQuotaList")]);

/// `ResourceQuotaSpec`
pub static RESOURCE_QUOTA_SPEC: Struct = structure!("io.k8s.api.core.v1.ResourceQuotaSpec", [
    unless_zero("hard", &[1], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("scopes", &[2], list!(STRING.one_of(&["BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating", "PriorityClass", "Terminating", "VolumeAttributesClass"]).or_zero(), Atomic), "[]v1.ResourceQuotaScope"),
    if_set("scopeSelector", &[3], of(&SCOPE_SELECTOR), "v1.ScopeSelector"),
]);

/// `ResourceQuotaStatus`
pub static RESOURCE_QUOTA_STATUS: Struct = structure!("io.k8s.api.core.v1.ResourceQuotaStatus", [
    unless_zero("hard", &[1], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("used", &[2], map!(QUANTITY), "v1.ResourceList"),
]);

/// `ResourceRequirements`
pub static RESOURCE_REQUIREMENTS: Struct = structure!("io.k8s.api.core.v1.ResourceRequirements", [
    unless_zero("limits", &[1], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("requests", &[2], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("claims", &[3], list!(of(&RESOURCE_CLAIM).or_zero(), keys!("name")), "[]v1.ResourceClaim"),
]);

/// `ResourceStatus`
pub static RESOURCE_STATUS: Struct = structure!("io.k8s.api.core.v1.ResourceStatus", [
    always("name", &[1], STRING.or_zero(), "v1.ResourceName").required(),
    unless_zero("resources", &[2], list!(of(&RESOURCE_HEALTH).or_zero(), keys!("resourceID")), "[]v1.ResourceHealth"),
]);

/// `SELinuxOptions`
pub static SE_LINUX_OPTIONS: Struct = structure!("io.k8s.api.core.v1.SELinuxOptions", [
    unless_zero("user", &[1], STRING, "string"),
    unless_zero("role", &[2], STRING, "string"),
    unless_zero("type", &[3], STRING, "string"),
    unless_zero("level", &[4], STRING, "string"),
]);

/// `ScaleIOPersistentVolumeSource`
pub static SCALE_IO_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ScaleIOPersistentVolumeSource", [
    always("gateway", &[1], STRING.or_zero(), "string").required(),
    always("system", &[2], STRING.or_zero(), "string").required(),
    or_null("secretRef", &[3], of(&SECRET_REFERENCE), "v1.SecretReference").required(),
    unless_zero("sslEnabled", &[4], BOOL, "bool"),
    unless_zero("protectionDomain", &[5], STRING, "string"),
    unless_zero("storagePool", &[6], STRING, "string"),
    unless_zero("storageMode", &[7], STRING.or(r#""ThinProvisioned""#), "string"),
    unless_zero("volumeName", &[8], STRING, "string"),
    unless_zero("fsType", &[9], STRING.or(r#""xfs""#), "string"),
    unless_zero("readOnly", &[10], BOOL, "bool"),
]);

/// `ScaleIOVolumeSource`
pub static SCALE_IO_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.ScaleIOVolumeSource", [
    always("gateway", &[1], STRING.or_zero(), "string").required(),
    always("system", &[2], STRING.or_zero(), "string").required(),
    or_null("secretRef", &[3], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference").required(),
    unless_zero("sslEnabled", &[4], BOOL, "bool"),
    unless_zero("protectionDomain", &[5], STRING, "string"),
    unless_zero("storagePool", &[6], STRING, "string"),
    unless_zero("storageMode", &[7], STRING.or(r#""ThinProvisioned""#), "string"),
    unless_zero("volumeName", &[8], STRING, "string"),
    unless_zero("fsType", &[9], STRING.or(r#""xfs""#), "string"),
    unless_zero("readOnly", &[10], BOOL, "bool"),
]);

/// `ScopeSelector`
pub static SCOPE_SELECTOR: Struct = structure!("io.k8s.api.core.v1.ScopeSelector", [
    unless_zero("matchExpressions", &[1], list!(of(&SCOPED_RESOURCE_SELECTOR_REQUIREMENT).or_zero(), Atomic), "[]v1.ScopedResourceSelectorRequirement"),
]).atomic();

/// `ScopedResourceSelectorRequirement`
pub static SCOPED_RESOURCE_SELECTOR_REQUIREMENT: Struct = structure!("io.k8s.api.core.v1.ScopedResourceSelectorRequirement", [
    always("scopeName", &[1], STRING.one_of(&["BestEffort", "CrossNamespacePodAffinity", "NotBestEffort", "NotTerminating", "PriorityClass", "Terminating", "VolumeAttributesClass"]).or_zero(), "v1.ResourceQuotaScope").required(),
    always("operator", &[2], STRING.one_of(&["DoesNotExist", "Exists", "In", "NotIn"]).or_zero(), "v1.ScopeSelectorOperator").required(),
    unless_zero("values", &[3], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `SeccompProfile`
pub static SECCOMP_PROFILE: Struct = structure!("io.k8s.api.core.v1.SeccompProfile", [
    always("type", &[1], STRING.one_of(&["Localhost", "RuntimeDefault", "Unconfined"]).or_zero(), "v1.SeccompProfileType").required(),
    if_set("localhostProfile", &[2], STRING, "string"),
]).unions(&[union("type", &[("localhostProfile", "LocalhostProfile")])]);

/// `Secret`
pub static SECRET: Struct = structure!("io.k8s.api.core.v1.Secret", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    if_set("immutable", &[5], BOOL, "bool"),
    unless_zero("data", &[2], map!(BYTES), "map[string][]uint8"),
    unless_zero("stringData", &[4], map!(STRING.or_zero()), "map[string]string"),
    unless_zero("type", &[3], STRING, "v1.SecretType"),
]).kinds(&[kind("", "v1", "Secret")]);

/// `SecretEnvSource`
pub static SECRET_ENV_SOURCE: Struct = structure!("io.k8s.api.core.v1.SecretEnvSource", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    if_set("optional", &[2], BOOL, "bool"),
]);

/// `SecretKeySelector`
pub static SECRET_KEY_SELECTOR: Struct = structure!("io.k8s.api.core.v1.SecretKeySelector", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    always("key", &[2], STRING.or_zero(), "string").required(),
    if_set("optional", &[3], BOOL, "bool"),
]).atomic();

/// `SecretList`
pub static SECRET_LIST: Struct = structure!("io.k8s.api.core.v1.SecretList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&SECRET).or_zero(), Unspecified), "[]v1.Secret").required(),
]).kinds(&[kind("", "v1", "SecretList")]);

/// `SecretProjection`
pub static SECRET_PROJECTION: Struct = structure!("io.k8s.api.core.v1.SecretProjection", [
    unless_zero("name", &[1, 1], STRING.or_zero(), "string").inlined("LocalObjectReference"),
    unless_zero("items", &[2], list!(of(&KEY_TO_PATH).or_zero(), Atomic), "[]v1.KeyToPath"),
    if_set("optional", &[4], BOOL, "bool"),
]);

/// `SecretReference`
pub static SECRET_REFERENCE: Struct = structure!("io.k8s.api.core.v1.SecretReference", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("namespace", &[2], STRING, "string"),
]).atomic();

/// `SecretVolumeSource`
pub static SECRET_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.SecretVolumeSource", [
    unless_zero("secretName", &[1], STRING, "string"),
    unless_zero("items", &[2], list!(of(&KEY_TO_PATH).or_zero(), Atomic), "[]v1.KeyToPath"),
    if_set("defaultMode", &[3], INT32, "int32"),
    if_set("optional", &[4], BOOL, "bool"),
]);

/// `SecurityContext`
pub static SECURITY_CONTEXT: Struct = structure!("io.k8s.api.core.v1.SecurityContext", [
    if_set("capabilities", &[1], of(&CAPABILITIES), "v1.Capabilities"),
    if_set("privileged", &[2], BOOL, "bool"),
    if_set("seLinuxOptions", &[3], of(&SE_LINUX_OPTIONS), "v1.SELinuxOptions"),
    if_set("windowsOptions", &[10], of(&WINDOWS_SECURITY_CONTEXT_OPTIONS), "v1.WindowsSecurityContextOptions"),
    if_set("runAsUser", &[4], INT64, "int64"),
    if_set("runAsGroup", &[8], INT64, "int64"),
    if_set("runAsNonRoot", &[5], BOOL, "bool"),
    if_set("readOnlyRootFilesystem", &[6], BOOL, "bool"),
    if_set("allowPrivilegeEscalation", &[7], BOOL, "bool"),
    if_set("procMount", &[9], STRING.one_of(&["Default", "Unmasked"]), "v1.ProcMountType"),
    if_set("seccompProfile", &[11], of(&SECCOMP_PROFILE), "v1.SeccompProfile"),
    if_set("appArmorProfile", &[12], of(&APP_ARMOR_PROFILE), "v1.AppArmorProfile"),
]);

/// `Service`
pub static SERVICE: Struct = structure!("io.k8s.api.core.v1.Service", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&SERVICE_SPEC).or_zero(), "v1.ServiceSpec"),
    always("status", &[3], of(&SERVICE_STATUS).or_zero(), "v1.ServiceStatus"),
]).kinds(&[kind("", "v1", "Service")]);

/// `ServiceAccount`
pub static SERVICE_ACCOUNT: Struct = structure!("io.k8s.api.core.v1.ServiceAccount", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    unless_zero("secrets", &[2], list!(of(&OBJECT_REFERENCE).or_zero(), keys!("name")), "[]v1.ObjectReference").merge().merge_key("name"),
    unless_zero("imagePullSecrets", &[3], list!(of(&LOCAL_OBJECT_REFERENCE).or_zero(), Atomic), "[]v1.LocalObjectReference"),
    if_set("automountServiceAccountToken", &[4], BOOL, "bool"),
]).kinds(&[kind("", "v1", "ServiceAccount")]);

/// `ServiceAccountList`
pub static SERVICE_ACCOUNT_LIST: Struct = structure!("io.k8s.api.core.v1.ServiceAccountList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&SERVICE_ACCOUNT).or_zero(), Unspecified), "[]v1.ServiceAccount").required(),
]).kinds(&[kind("", "v1", "ServiceAccountList")]);

/// `ServiceAccountTokenProjection`
pub static SERVICE_ACCOUNT_TOKEN_PROJECTION: Struct = structure!("io.k8s.api.core.v1.ServiceAccountTokenProjection", [
    unless_zero("audience", &[1], STRING, "string"),
    if_set("expirationSeconds", &[2], INT64, "int64"),
    always("path", &[3], STRING.or_zero(), "string").required(),
]);

/// `ServiceList`
pub static SERVICE_LIST: Struct = structure!("io.k8s.api.core.v1.ServiceList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&SERVICE).or_zero(), Unspecified), "[]v1.Service").required(),
]).kinds(&[kind("", "v1", "ServiceList")]);

/// `ServicePort`
pub static SERVICE_PORT: Struct = structure!("io.k8s.api.core.v1.ServicePort", [
    unless_zero("name", &[1], STRING, "string"),
    unless_zero("protocol", &[2], STRING.one_of(&["SCTP", "TCP", "UDP"]).or(r#""TCP""#), "v1.Protocol"),
    if_set("appProtocol", &[6], STRING, "string"),
    always("port", &[3], INT32.or_zero(), "int32").required(),
    always("targetPort", &[4], INT_OR_STRING, "intstr.IntOrString"),
    unless_zero("nodePort", &[5], INT32, "int32"),
]);

/// `ServiceSpec`
pub static SERVICE_SPEC: Struct = structure!("io.k8s.api.core.v1.ServiceSpec", [
    unless_zero("ports", &[1], list!(of(&SERVICE_PORT).or_zero(), keys!("port", "protocol")), "[]v1.ServicePort").merge().merge_key("port"),
    unless_zero("selector", &[2], map!(STRING.or_zero(), atomic), "map[string]string"),
    unless_zero("clusterIP", &[3], STRING, "string"),
    unless_zero("clusterIPs", &[18], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("type", &[4], STRING.one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]), "v1.ServiceType"),
    unless_zero("externalIPs", &[5], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("sessionAffinity", &[7], STRING.one_of(&["ClientIP", "None"]), "v1.ServiceAffinity"),
    unless_zero("loadBalancerIP", &[8], STRING, "string"),
    unless_zero("loadBalancerSourceRanges", &[9], list!(STRING.or_zero(), Atomic), "[]string"),
    unless_zero("externalName", &[10], STRING, "string"),
    unless_zero("externalTrafficPolicy", &[11], STRING.one_of(&["Cluster", "Local"]), "v1.ServiceExternalTrafficPolicy"),
    unless_zero("healthCheckNodePort", &[12], INT32, "int32"),
    unless_zero("publishNotReadyAddresses", &[13], BOOL, "bool"),
    if_set("sessionAffinityConfig", &[14], of(&SESSION_AFFINITY_CONFIG), "v1.SessionAffinityConfig"),
    unless_zero("ipFamilies", &[19], list!(STRING.one_of(&["", "IPv4", "IPv6"]).or_zero(), Atomic), "[]v1.IPFamily"),
    if_set("ipFamilyPolicy", &[17], STRING.one_of(&["PreferDualStack", "RequireDualStack", "SingleStack"]), "v1.IPFamilyPolicy"),
    if_set("allocateLoadBalancerNodePorts", &[20], BOOL, "bool"),
    if_set("loadBalancerClass", &[21], STRING, "string"),
    if_set("internalTrafficPolicy", &[22], STRING.one_of(&["Cluster", "Local"]), "v1.ServiceInternalTrafficPolicy"),
    if_set("trafficDistribution", &[23], STRING, "string"),
]);

/// `ServiceStatus`
pub static SERVICE_STATUS: Struct = structure!("io.k8s.api.core.v1.ServiceStatus", [
    always("loadBalancer", &[1], of(&LOAD_BALANCER_STATUS).or_zero(), "v1.LoadBalancerStatus"),
    unless_zero("conditions", &[2], list!(of(&super::meta_v1::CONDITION).or_zero(), keys!("type")), "[]v1.Condition").merge().merge_key("type"),
]);

/// `SessionAffinityConfig`
pub static SESSION_AFFINITY_CONFIG: Struct = structure!("io.k8s.api.core.v1.SessionAffinityConfig", [
    if_set("clientIP", &[1], of(&CLIENT_IP_CONFIG), "v1.ClientIPConfig"),
]);

/// `SleepAction`
pub static SLEEP_ACTION: Struct = structure!("io.k8s.api.core.v1.SleepAction", [
    always("seconds", &[1], INT64.or_zero(), "int64").required(),
]);

/// `StorageOSPersistentVolumeSource`
pub static STORAGE_OS_PERSISTENT_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.StorageOSPersistentVolumeSource", [
    unless_zero("volumeName", &[1], STRING, "string"),
    unless_zero("volumeNamespace", &[2], STRING, "string"),
    unless_zero("fsType", &[3], STRING, "string"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
    if_set("secretRef", &[5], of(&OBJECT_REFERENCE), "v1.ObjectReference"),
]);

/// `StorageOSVolumeSource`
pub static STORAGE_OS_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.StorageOSVolumeSource", [
    unless_zero("volumeName", &[1], STRING, "string"),
    unless_zero("volumeNamespace", &[2], STRING, "string"),
    unless_zero("fsType", &[3], STRING, "string"),
    unless_zero("readOnly", &[4], BOOL, "bool"),
    if_set("secretRef", &[5], of(&LOCAL_OBJECT_REFERENCE), "v1.LocalObjectReference"),
]);

/// `Sysctl`
pub static SYSCTL: Struct = structure!("io.k8s.api.core.v1.Sysctl", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("value", &[2], STRING.or_zero(), "string").required(),
]);

/// `TCPSocketAction`
pub static TCP_SOCKET_ACTION: Struct = structure!("io.k8s.api.core.v1.TCPSocketAction", [
    always("port", &[1], INT_OR_STRING, "intstr.IntOrString").required(),
    unless_zero("host", &[2], STRING, "string"),
]);

/// `Taint`
pub static TAINT: Struct = structure!("io.k8s.api.core.v1.Taint", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    unless_zero("value", &[2], STRING, "string"),
    always("effect", &[3], STRING.one_of(&["NoExecute", "NoSchedule", "PreferNoSchedule"]).or_zero(), "v1.TaintEffect").required(),
    if_set("timeAdded", &[4], TIME, "v1.Time"),
]);

/// `Toleration`
pub static TOLERATION: Struct = structure!("io.k8s.api.core.v1.Toleration", [
    unless_zero("key", &[1], STRING, "string"),
    unless_zero("operator", &[2], STRING.one_of(&["Equal", "Exists"]), "v1.TolerationOperator"),
    unless_zero("value", &[3], STRING, "string"),
    unless_zero("effect", &[4], STRING.one_of(&["NoExecute", "NoSchedule", "PreferNoSchedule"]), "v1.TaintEffect"),
    if_set("tolerationSeconds", &[5], INT64, "int64"),
]);

/// `TopologySelectorLabelRequirement`
pub static TOPOLOGY_SELECTOR_LABEL_REQUIREMENT: Struct = structure!("io.k8s.api.core.v1.TopologySelectorLabelRequirement", [
    always("key", &[1], STRING.or_zero(), "string").required(),
    always("values", &[2], list!(STRING.or_zero(), Atomic), "[]string").required(),
]);

/// `TopologySelectorTerm`
pub static TOPOLOGY_SELECTOR_TERM: Struct = structure!("io.k8s.api.core.v1.TopologySelectorTerm", [
    unless_zero("matchLabelExpressions", &[1], list!(of(&TOPOLOGY_SELECTOR_LABEL_REQUIREMENT).or_zero(), Atomic), "[]v1.TopologySelectorLabelRequirement"),
]).atomic();

/// `TopologySpreadConstraint`
pub static TOPOLOGY_SPREAD_CONSTRAINT: Struct = structure!("io.k8s.api.core.v1.TopologySpreadConstraint", [
    always("maxSkew", &[1], INT32.or_zero(), "int32").required(),
    always("topologyKey", &[2], STRING.or_zero(), "string").required(),
    always("whenUnsatisfiable", &[3], STRING.one_of(&["DoNotSchedule", "ScheduleAnyway"]).or_zero(), "v1.UnsatisfiableConstraintAction").required(),
    if_set("labelSelector", &[4], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("minDomains", &[5], INT32, "int32"),
    if_set("nodeAffinityPolicy", &[6], STRING.one_of(&["Honor", "Ignore"]), "v1.NodeInclusionPolicy"),
    if_set("nodeTaintsPolicy", &[7], STRING.one_of(&["Honor", "Ignore"]), "v1.NodeInclusionPolicy"),
    unless_zero("matchLabelKeys", &[8], list!(STRING.or_zero(), Atomic), "[]string"),
]);

/// `TypedLocalObjectReference`
pub static TYPED_LOCAL_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.core.v1.TypedLocalObjectReference", [
    or_null("apiGroup", &[1], STRING, "string"),
    always("kind", &[2], STRING.or_zero(), "string").required(),
    always("name", &[3], STRING.or_zero(), "string").required(),
]).atomic();

/// `TypedObjectReference`
pub static TYPED_OBJECT_REFERENCE: Struct = structure!("io.k8s.api.core.v1.TypedObjectReference", [
    or_null("apiGroup", &[1], STRING, "string"),
    always("kind", &[2], STRING.or_zero(), "string").required(),
    always("name", &[3], STRING.or_zero(), "string").required(),
    if_set("namespace", &[4], STRING, "string"),
]);

/// `Volume`
pub static VOLUME: Struct = structure!("io.k8s.api.core.v1.Volume", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    if_set("hostPath", &[2, 1], of(&HOST_PATH_VOLUME_SOURCE), "v1.HostPathVolumeSource").inlined("VolumeSource"),
    if_set("emptyDir", &[2, 2], of(&EMPTY_DIR_VOLUME_SOURCE), "v1.EmptyDirVolumeSource").inlined("VolumeSource"),
    if_set("gcePersistentDisk", &[2, 3], of(&GCE_PERSISTENT_DISK_VOLUME_SOURCE), "v1.GCEPersistentDiskVolumeSource").inlined("VolumeSource"),
    if_set("awsElasticBlockStore", &[2, 4], of(&AWS_ELASTIC_BLOCK_STORE_VOLUME_SOURCE), "v1.AWSElasticBlockStoreVolumeSource").inlined("VolumeSource"),
    if_set("gitRepo", &[2, 5], of(&GIT_REPO_VOLUME_SOURCE), "v1.GitRepoVolumeSource").inlined("VolumeSource"),
    if_set("secret", &[2, 6], of(&SECRET_VOLUME_SOURCE), "v1.SecretVolumeSource").inlined("VolumeSource"),
    if_set("nfs", &[2, 7], of(&NFS_VOLUME_SOURCE), "v1.NFSVolumeSource").inlined("VolumeSource"),
    if_set("iscsi", &[2, 8], of(&ISCSI_VOLUME_SOURCE), "v1.ISCSIVolumeSource").inlined("VolumeSource"),
    if_set("glusterfs", &[2, 9], of(&GLUSTERFS_VOLUME_SOURCE), "v1.GlusterfsVolumeSource").inlined("VolumeSource"),
    if_set("persistentVolumeClaim", &[2, 10], of(&PERSISTENT_VOLUME_CLAIM_VOLUME_SOURCE), "v1.PersistentVolumeClaimVolumeSource").inlined("VolumeSource"),
    if_set("rbd", &[2, 11], of(&RBD_VOLUME_SOURCE), "v1.RBDVolumeSource").inlined("VolumeSource"),
    if_set("flexVolume", &[2, 12], of(&FLEX_VOLUME_SOURCE), "v1.FlexVolumeSource").inlined("VolumeSource"),
    if_set("cinder", &[2, 13], of(&CINDER_VOLUME_SOURCE), "v1.CinderVolumeSource").inlined("VolumeSource"),
    if_set("cephfs", &[2, 14], of(&CEPH_FS_VOLUME_SOURCE), "v1.CephFSVolumeSource").inlined("VolumeSource"),
    if_set("flocker", &[2, 15], of(&FLOCKER_VOLUME_SOURCE), "v1.FlockerVolumeSource").inlined("VolumeSource"),
    if_set("downwardAPI", &[2, 16], of(&DOWNWARD_API_VOLUME_SOURCE), "v1.DownwardAPIVolumeSource").inlined("VolumeSource"),
    if_set("fc", &[2, 17], of(&FC_VOLUME_SOURCE), "v1.FCVolumeSource").inlined("VolumeSource"),
    if_set("azureFile", &[2, 18], of(&AZURE_FILE_VOLUME_SOURCE), "v1.AzureFileVolumeSource").inlined("VolumeSource"),
    if_set("configMap", &[2, 19], of(&CONFIG_MAP_VOLUME_SOURCE), "v1.ConfigMapVolumeSource").inlined("VolumeSource"),
    if_set("vsphereVolume", &[2, 20], of(&VSPHERE_VIRTUAL_DISK_VOLUME_SOURCE), "v1.VsphereVirtualDiskVolumeSource").inlined("VolumeSource"),
    if_set("quobyte", &[2, 21], of(&QUOBYTE_VOLUME_SOURCE), "v1.QuobyteVolumeSource").inlined("VolumeSource"),
    if_set("azureDisk", &[2, 22], of(&AZURE_DISK_VOLUME_SOURCE), "v1.AzureDiskVolumeSource").inlined("VolumeSource"),
    if_set("photonPersistentDisk", &[2, 23], of(&PHOTON_PERSISTENT_DISK_VOLUME_SOURCE), "v1.PhotonPersistentDiskVolumeSource").inlined("VolumeSource"),
    if_set("projected", &[2, 26], of(&PROJECTED_VOLUME_SOURCE), "v1.ProjectedVolumeSource").inlined("VolumeSource"),
    if_set("portworxVolume", &[2, 24], of(&PORTWORX_VOLUME_SOURCE), "v1.PortworxVolumeSource").inlined("VolumeSource"),
    if_set("scaleIO", &[2, 25], of(&SCALE_IO_VOLUME_SOURCE), "v1.ScaleIOVolumeSource").inlined("VolumeSource"),
    if_set("storageos", &[2, 27], of(&STORAGE_OS_VOLUME_SOURCE), "v1.StorageOSVolumeSource").inlined("VolumeSource"),
    if_set("csi", &[2, 28], of(&CSI_VOLUME_SOURCE), "v1.CSIVolumeSource").inlined("VolumeSource"),
    if_set("ephemeral", &[2, 29], of(&EPHEMERAL_VOLUME_SOURCE), "v1.EphemeralVolumeSource").inlined("VolumeSource"),
    if_set("image", &[2, 30], of(&IMAGE_VOLUME_SOURCE), "v1.ImageVolumeSource").inlined("VolumeSource"),
]);

/// `VolumeDevice`
pub static VOLUME_DEVICE: Struct = structure!("io.k8s.api.core.v1.VolumeDevice", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("devicePath", &[2], STRING.or_zero(), "string").required(),
]);

/// `VolumeMount`
pub static VOLUME_MOUNT: Struct = structure!("io.k8s.api.core.v1.VolumeMount", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[2], BOOL, "bool"),
    if_set("recursiveReadOnly", &[7], STRING, "v1.RecursiveReadOnlyMode"),
    always("mountPath", &[3], STRING.or_zero(), "string").required(),
    unless_zero("subPath", &[4], STRING, "string"),
    if_set("mountPropagation", &[5], STRING.one_of(&["Bidirectional", "HostToContainer", "None"]), "v1.MountPropagationMode"),
    unless_zero("subPathExpr", &[6], STRING, "string"),
]);

/// `VolumeMountStatus`
pub static VOLUME_MOUNT_STATUS: Struct = structure!("io.k8s.api.core.v1.VolumeMountStatus", [
    always("name", &[1], STRING.or_zero(), "string").required(),
    always("mountPath", &[2], STRING.or_zero(), "string").required(),
    unless_zero("readOnly", &[3], BOOL, "bool"),
    if_set("recursiveReadOnly", &[4], STRING, "v1.RecursiveReadOnlyMode"),
]);

/// `VolumeNodeAffinity`
pub static VOLUME_NODE_AFFINITY: Struct = structure!("io.k8s.api.core.v1.VolumeNodeAffinity", [
    if_set("required", &[1], of(&NODE_SELECTOR), "v1.NodeSelector"),
]);

/// `VolumeProjection`
pub static VOLUME_PROJECTION: Struct = structure!("io.k8s.api.core.v1.VolumeProjection", [
    if_set("secret", &[1], of(&SECRET_PROJECTION), "v1.SecretProjection"),
    if_set("downwardAPI", &[2], of(&DOWNWARD_API_PROJECTION), "v1.DownwardAPIProjection"),
    if_set("configMap", &[3], of(&CONFIG_MAP_PROJECTION), "v1.ConfigMapProjection"),
    if_set("serviceAccountToken", &[4], of(&SERVICE_ACCOUNT_TOKEN_PROJECTION), "v1.ServiceAccountTokenProjection"),
    if_set("clusterTrustBundle", &[5], of(&CLUSTER_TRUST_BUNDLE_PROJECTION), "v1.ClusterTrustBundleProjection"),
    if_set("podCertificate", &[6], of(&POD_CERTIFICATE_PROJECTION), "v1.PodCertificateProjection"),
]);

/// `VolumeResourceRequirements`
pub static VOLUME_RESOURCE_REQUIREMENTS: Struct = structure!("io.k8s.api.core.v1.VolumeResourceRequirements", [
    unless_zero("limits", &[1], map!(QUANTITY), "v1.ResourceList"),
    unless_zero("requests", &[2], map!(QUANTITY), "v1.ResourceList"),
]);

/// `VsphereVirtualDiskVolumeSource`
pub static VSPHERE_VIRTUAL_DISK_VOLUME_SOURCE: Struct = structure!("io.k8s.api.core.v1.VsphereVirtualDiskVolumeSource", [
    always("volumePath", &[1], STRING.or_zero(), "string").required(),
    unless_zero("fsType", &[2], STRING, "string"),
    unless_zero("storagePolicyName", &[3], STRING, "string"),
    unless_zero("storagePolicyID", &[4], STRING, "string"),
]);

/// `WeightedPodAffinityTerm`
pub static WEIGHTED_POD_AFFINITY_TERM: Struct = structure!("io.k8s.api.core.v1.WeightedPodAffinityTerm", [
    always("weight", &[1], INT32.or_zero(), "int32").required(),
    always("podAffinityTerm", &[2], of(&POD_AFFINITY_TERM).or_zero(), "v1.PodAffinityTerm").required(),
]);

/// `WindowsSecurityContextOptions`
pub static WINDOWS_SECURITY_CONTEXT_OPTIONS: Struct = structure!("io.k8s.api.core.v1.WindowsSecurityContextOptions", [
    if_set("gmsaCredentialSpecName", &[1], STRING, "string"),
    if_set("gmsaCredentialSpec", &[2], STRING, "string"),
    if_set("runAsUserName", &[3], STRING, "string"),
    if_set("hostProcess", &[4], BOOL, "bool"),
]);
