// Written by `cargo xtask catalogue`. Do not edit.

//! The types of `io.k8s.api.batch.v1`.

use crate::catalogue::declare::*;

/// `CronJob`
pub static CRON_JOB: Struct = structure!("io.k8s.api.batch.v1.CronJob", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&CRON_JOB_SPEC).or_zero(), "v1.CronJobSpec"),
    always("status", &[3], of(&CRON_JOB_STATUS).or_zero(), "v1.CronJobStatus"),
]).kinds(&[kind("batch", "v1", "CronJob")]);

/// `CronJobList`
pub static CRON_JOB_LIST: Struct = structure!("io.k8s.api.batch.v1.CronJobList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&CRON_JOB).or_zero(), Unspecified), "[]v1.CronJob").required(),
]).kinds(&[kind("batch", "v1", "CronJobList")]);

/// `CronJobSpec`
pub static CRON_JOB_SPEC: Struct = structure!("io.k8s.api.batch.v1.CronJobSpec", [
    always("schedule", &[1], STRING.or_zero(), "string").required(),
    if_set("timeZone", &[8], STRING, "string"),
    if_set("startingDeadlineSeconds", &[2], INT64, "int64"),
    unless_zero("concurrencyPolicy", &[3], STRING.one_of(&["Allow", "Forbid", "Replace"]), "v1.ConcurrencyPolicy"),
    if_set("suspend", &[4], BOOL, "bool"),
    always("jobTemplate", &[5], of(&JOB_TEMPLATE_SPEC).or_zero(), "v1.JobTemplateSpec").required(),
    if_set("successfulJobsHistoryLimit", &[6], INT32, "int32"),
    if_set("failedJobsHistoryLimit", &[7], INT32, "int32"),
]);

/// `CronJobStatus`
pub static CRON_JOB_STATUS: Struct = structure!("io.k8s.api.batch.v1.CronJobStatus", [
    unless_zero("active", &[1], list!(of(&super::core_v1::OBJECT_REFERENCE).or_zero(), Atomic), "[]v1.ObjectReference"),
    if_set("lastScheduleTime", &[4], TIME, "v1.Time"),
    if_set("lastSuccessfulTime", &[5], TIME, "v1.Time"),
]);

/// `Job`
pub static JOB: Struct = structure!("io.k8s.api.batch.v1.Job", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&JOB_SPEC).or_zero(), "v1.JobSpec"),
    always("status", &[3], of(&JOB_STATUS).or_zero(), "v1.JobStatus"),
]).kinds(&[kind("batch", "v1", "Job")]);

/// `JobCondition`
pub static JOB_CONDITION: Struct = structure!("io.k8s.api.batch.v1.JobCondition", [
    always("type", &[1], STRING.or_zero(), "v1.JobConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
    always("lastProbeTime", &[3], TIME, "v1.Time"),
    always("lastTransitionTime", &[4], TIME, "v1.Time"),
    unless_zero("reason", &[5], STRING, "string"),
    unless_zero("message", &[6], STRING, "string"),
]);

/// `JobList`
pub static JOB_LIST: Struct = structure!("io.k8s.api.batch.v1.JobList", [
    unless_zero("kind", &[], STRING, "string").inlined("TypeMeta"),
    unless_zero("apiVersion", &[], STRING, "string").inlined("TypeMeta"),
    always("metadata", &[1], of(&super::meta_v1::LIST_META).or_zero(), "v1.ListMeta"),
    always("items", &[2], list!(of(&JOB).or_zero(), Unspecified), "[]v1.Job").required(),
]).kinds(&[kind("batch", "v1", "JobList")]);

/// `JobSpec`
pub static JOB_SPEC: Struct = structure!("io.k8s.api.batch.v1.JobSpec", [
    if_set("parallelism", &[1], INT32, "int32"),
    if_set("completions", &[2], INT32, "int32"),
    if_set("activeDeadlineSeconds", &[3], INT64, "int64"),
    if_set("podFailurePolicy", &[11], of(&POD_FAILURE_POLICY), "v1.PodFailurePolicy"),
    if_set("successPolicy", &[16], of(&SUCCESS_POLICY), "v1.SuccessPolicy"),
    if_set("backoffLimit", &[7], INT32, "int32"),
    if_set("backoffLimitPerIndex", &[12], INT32, "int32"),
    if_set("maxFailedIndexes", &[13], INT32, "int32"),
    if_set("selector", &[4], of(&super::meta_v1::LABEL_SELECTOR), "v1.LabelSelector"),
    if_set("manualSelector", &[5], BOOL, "bool"),
    always("template", &[6], of(&super::core_v1::POD_TEMPLATE_SPEC).or_zero(), "v1.PodTemplateSpec").required(),
    if_set("ttlSecondsAfterFinished", &[8], INT32, "int32"),
    if_set("completionMode", &[9], STRING.one_of(&["Indexed", "NonIndexed"]), "v1.CompletionMode"),
    if_set("suspend", &[10], BOOL, "bool"),
    if_set("podReplacementPolicy", &[14], STRING.one_of(&["Failed", "TerminatingOrFailed"]), "v1.PodReplacementPolicy"),
    if_set("managedBy", &[15], STRING, "string"),
]);

/// `JobStatus`
pub static JOB_STATUS: Struct = structure!("io.k8s.api.batch.v1.JobStatus", [
    unless_zero("conditions", &[1], list!(of(&JOB_CONDITION).or_zero(), Atomic), "[]v1.JobCondition").merge().merge_key("type"),
    if_set("startTime", &[2], TIME, "v1.Time"),
    if_set("completionTime", &[3], TIME, "v1.Time"),
    unless_zero("active", &[4], INT32, "int32"),
    unless_zero("succeeded", &[5], INT32, "int32"),
    unless_zero("failed", &[6], INT32, "int32"),
    if_set("terminating", &[11], INT32, "int32"),
    unless_zero("completedIndexes", &[7], STRING, "string"),
    if_set("failedIndexes", &[10], STRING, "string"),
    if_set("uncountedTerminatedPods", &[8], of(&UNCOUNTED_TERMINATED_PODS), "v1.UncountedTerminatedPods"),
    if_set("ready", &[9], INT32, "int32"),
]);

/// `JobTemplateSpec`
pub static JOB_TEMPLATE_SPEC: Struct = structure!("io.k8s.api.batch.v1.JobTemplateSpec", [
    always("metadata", &[1], of(&super::meta_v1::OBJECT_META).or_zero(), "v1.ObjectMeta"),
    always("spec", &[2], of(&JOB_SPEC).or_zero(), "v1.JobSpec"),
]);

/// `PodFailurePolicy`
pub static POD_FAILURE_POLICY: Struct = structure!("io.k8s.api.batch.v1.PodFailurePolicy", [
    always("rules", &[1], list!(of(&POD_FAILURE_POLICY_RULE).or_zero(), Atomic), "[]v1.PodFailurePolicyRule").required(),
]);

/// `PodFailurePolicyOnExitCodesRequirement`
pub static POD_FAILURE_POLICY_ON_EXIT_CODES_REQUIREMENT: Struct = structure!("io.k8s.api.batch.v1.PodFailurePolicyOnExitCodesRequirement", [
    if_set("containerName", &[1], STRING, "string"),
    always("operator", &[2], STRING.one_of(&["In", "NotIn"]).or_zero(), "v1.PodFailurePolicyOnExitCodesOperator").required(),
    always("values", &[3], list!(INT32.or_zero(), Set), "[]int32").required(),
]);

/// `PodFailurePolicyOnPodConditionsPattern`
pub static POD_FAILURE_POLICY_ON_POD_CONDITIONS_PATTERN: Struct = structure!("io.k8s.api.batch.v1.PodFailurePolicyOnPodConditionsPattern", [
    always("type", &[1], STRING.or_zero(), "v1.PodConditionType").required(),
    always("status", &[2], STRING.or_zero(), "v1.ConditionStatus").required(),
]);

/// `PodFailurePolicyRule`
pub static POD_FAILURE_POLICY_RULE: Struct = structure!("io.k8s.api.batch.v1.PodFailurePolicyRule", [
    always("action", &[1], STRING.one_of(&["Count", "FailIndex", "FailJob", "Ignore"]).or_zero(), "v1.PodFailurePolicyAction").required(),
    if_set("onExitCodes", &[2], of(&POD_FAILURE_POLICY_ON_EXIT_CODES_REQUIREMENT), "v1.PodFailurePolicyOnExitCodesRequirement"),
    unless_zero("onPodConditions", &[3], list!(of(&POD_FAILURE_POLICY_ON_POD_CONDITIONS_PATTERN).or_zero(), Atomic), "[]v1.PodFailurePolicyOnPodConditionsPattern"),
]);

/// `SuccessPolicy`
pub static SUCCESS_POLICY: Struct = structure!("io.k8s.api.batch.v1.SuccessPolicy", [
    always("rules", &[1], list!(of(&SUCCESS_POLICY_RULE).or_zero(), Atomic), "[]v1.SuccessPolicyRule").required(),
]);

/// `SuccessPolicyRule`
pub static SUCCESS_POLICY_RULE: Struct = structure!("io.k8s.api.batch.v1.SuccessPolicyRule", [
    if_set("succeededIndexes", &[1], STRING, "string"),
    if_set("succeededCount", &[2], INT32, "int32"),
]);

/// `UncountedTerminatedPods`
pub static UNCOUNTED_TERMINATED_PODS: Struct = structure!("io.k8s.api.batch.v1.UncountedTerminatedPods", [
    unless_zero("succeeded", &[1], list!(STRING.or_zero(), Set), "[]types.UID"),
    unless_zero("failed", &[2], list!(STRING.or_zero(), Set), "[]types.UID"),
]);
