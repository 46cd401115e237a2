# The parts of OpenAPI that kubectl reads: types, merge keys, and which kind a path patches.
steps:
  - {get: /openapi/v3, only: []}
  - get: /openapi/v3/apis/apps/v1
    only:
      - openapi
      - components.schemas.(io.k8s.api.apps.v1.Deployment)
      - components.schemas.(io.k8s.api.apps.v1.DeploymentSpec)
      - components.schemas.(io.k8s.api.apps.v1.DeploymentStatus)
      - paths./apis/apps/v1/namespaces/{namespace}/deployments/{name}.*.x-kubernetes-group-version-kind
  - get: /openapi/v3/api/v1
    only:
      - components.schemas.(io.k8s.api.core.v1.ConfigMap)
      - components.schemas.(io.k8s.api.core.v1.Container)
      - components.schemas.(io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta)
      - components.schemas.(io.k8s.apimachinery.pkg.apis.meta.v1.Time)
      - components.schemas.(io.k8s.apimachinery.pkg.api.resource.Quantity)
      - components.schemas.(io.k8s.apimachinery.pkg.util.intstr.IntOrString)
  - get: /openapi/v3/api/v1
    only:
      - paths./api/v1/namespaces/{namespace}/pods/{name}.*.operationId
      - paths./api/v1/namespaces/{namespace}/pods/{name}.*.x-kubernetes-action
      - paths./api/v1/namespaces/{namespace}/pods/{name}.patch.parameters.(name=dryRun|fieldValidation)
      - paths./api/v1/namespaces/{namespace}/pods/{name}.patch.requestBody.content.application/strategic-merge-patch+json
  - {get: /openapi/v3/apis/example.com/v1, only: []}
  - get: /openapi/v2
    only:
      - swagger
      - definitions.(io.k8s.api.apps.v1.DeploymentSpec)
      - definitions.(io.k8s.api.core.v1.ConfigMap)
      - definitions.(io.k8s.api.core.v1.Container)
      - definitions.(io.k8s.apimachinery.pkg.api.resource.Quantity)
      - definitions.(io.k8s.apimachinery.pkg.util.intstr.IntOrString)
      - paths./api/v1/namespaces/{namespace}/pods/{name}.*.x-kubernetes-group-version-kind
      - paths./api/v1/namespaces/{namespace}/pods/{name}.patch.parameters.(name=dryRun|fieldValidation)
      - paths./api/v1/namespaces/{namespace}/pods/{name}.get.responses.200.schema
