components:
  parameters:
    allowWatchBookmarks:
      in: query
      name: allowWatchBookmarks
      schema:
        type: boolean
    continue:
      in: query
      name: continue
      schema:
        type: string
    dryRun:
      in: query
      name: dryRun
      schema:
        type: string
    fieldManager:
      in: query
      name: fieldManager
      schema:
        type: string
    fieldSelector:
      in: query
      name: fieldSelector
      schema:
        type: string
    fieldValidation:
      in: query
      name: fieldValidation
      schema:
        type: string
    force:
      in: query
      name: force
      schema:
        type: boolean
    gracePeriodSeconds:
      in: query
      name: gracePeriodSeconds
      schema:
        type: integer
    labelSelector:
      in: query
      name: labelSelector
      schema:
        type: string
    limit:
      in: query
      name: limit
      schema:
        type: integer
    name:
      in: path
      name: name
      required: true
      schema:
        type: string
    namespace:
      in: path
      name: namespace
      required: true
      schema:
        type: string
    orphanDependents:
      in: query
      name: orphanDependents
      schema:
        type: boolean
    propagationPolicy:
      in: query
      name: propagationPolicy
      schema:
        type: string
    resourceVersion:
      in: query
      name: resourceVersion
      schema:
        type: string
    resourceVersionMatch:
      in: query
      name: resourceVersionMatch
      schema:
        type: string
    sendInitialEvents:
      in: query
      name: sendInitialEvents
      schema:
        type: boolean
    timeoutSeconds:
      in: query
      name: timeoutSeconds
      schema:
        type: integer
    watch:
      in: query
      name: watch
      schema:
        type: boolean
  schemas:
    dev.agones.v1.GameServer:
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
        spec:
          properties:
            container:
              type: string
            counters:
              type: object
            eviction:
              type: object
            health:
              type: object
            immutableReplicas:
              type: integer
            lists:
              type: object
            players:
              type: object
            ports:
              items:
                type: object
              type: array
            scheduling:
              type: string
            sdkServer:
              type: object
            template:
              type: object
          required:
          - template
          type: object
        status:
          properties:
            address:
              type: string
            addresses:
              items:
                type: object
              type: array
            counters:
              type: object
            eviction:
              type: object
            immutableReplicas:
              type: integer
            lists:
              type: object
            nodeName:
              type: string
            players:
              type: object
            ports:
              items:
                type: object
              type: array
            reservedUntil:
              format: date-time
              type: string
            state:
              type: string
          type: object
      required:
      - spec
      type: object
    dev.agones.v1.GameServerList:
      properties:
        apiVersion:
          type: string
        items:
          items:
            $ref: "#/components/schemas/dev.agones.v1.GameServer"
          type: array
        kind:
          type: string
        metadata:
          properties:
            continue:
              type: string
            remainingItemCount:
              format: int64
              type: integer
            resourceVersion:
              type: string
            selfLink:
              type: string
          type: object
      required:
      - items
      type: object
    io.k8s.api.core.v1.Pod:
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"
        spec:
          properties:
            activeDeadlineSeconds:
              format: int64
              type: integer
            affinity:
              type: object
            automountServiceAccountToken:
              type: boolean
            containers:
              items:
                type: object
              type: array
            dnsConfig:
              type: object
            dnsPolicy:
              type: string
            enableServiceLinks:
              type: boolean
            ephemeralContainers:
              items:
                type: object
              type: array
            hostAliases:
              items:
                type: object
              type: array
            hostIPC:
              type: boolean
            hostNetwork:
              type: boolean
            hostPID:
              type: boolean
            hostUsers:
              type: boolean
            hostname:
              type: string
            hostnameOverride:
              type: string
            imagePullSecrets:
              items:
                type: object
              type: array
            initContainers:
              items:
                type: object
              type: array
            nodeName:
              type: string
            nodeSelector:
              type: object
            os:
              type: object
            overhead:
              type: object
            preemptionPolicy:
              type: string
            priority:
              format: int32
              type: integer
            priorityClassName:
              type: string
            readinessGates:
              items:
                type: object
              type: array
            resourceClaims:
              items:
                type: object
              type: array
            resources:
              type: object
            restartPolicy:
              type: string
            runtimeClassName:
              type: string
            schedulerName:
              type: string
            schedulingGates:
              items:
                type: object
              type: array
            securityContext:
              type: object
            serviceAccount:
              type: string
            serviceAccountName:
              type: string
            setHostnameAsFQDN:
              type: boolean
            shareProcessNamespace:
              type: boolean
            subdomain:
              type: string
            terminationGracePeriodSeconds:
              format: int64
              type: integer
            tolerations:
              items:
                type: object
              type: array
            topologySpreadConstraints:
              items:
                type: object
              type: array
            volumes:
              items:
                type: object
              type: array
          required:
          - containers
          type: object
        status:
          properties:
            conditions:
              items:
                type: object
              type: array
            containerStatuses:
              items:
                type: object
              type: array
            ephemeralContainerStatuses:
              items:
                type: object
              type: array
            extendedResourceClaimStatus:
              type: object
            hostIP:
              type: string
            hostIPs:
              items:
                type: object
              type: array
            initContainerStatuses:
              items:
                type: object
              type: array
            message:
              type: string
            nominatedNodeName:
              type: string
            observedGeneration:
              format: int64
              type: integer
            phase:
              type: string
            podIP:
              type: string
            podIPs:
              items:
                type: object
              type: array
            qosClass:
              type: string
            reason:
              type: string
            resize:
              type: string
            resourceClaimStatuses:
              items:
                type: object
              type: array
            startTime:
              format: date-time
              type: string
          type: object
      type: object
    io.k8s.api.core.v1.PodList:
      properties:
        apiVersion:
          type: string
        items:
          items:
            $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          type: array
        kind:
          type: string
        metadata:
          properties:
            continue:
              type: string
            remainingItemCount:
              format: int64
              type: integer
            resourceVersion:
              type: string
            selfLink:
              type: string
          type: object
      required:
      - items
      type: object
    io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions:
      properties:
        apiVersion:
          type: string
        dryRun:
          items:
            type: string
          type: array
        gracePeriodSeconds:
          format: int64
          type: integer
        ignoreStoreReadErrorWithClusterBreakingPotential:
          type: boolean
        kind:
          type: string
        orphanDependents:
          type: boolean
        preconditions:
          properties:
            resourceVersion:
              type: string
            uid:
              type: string
          type: object
        propagationPolicy:
          type: string
      type: object
    io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta:
      properties:
        annotations:
          type: object
        creationTimestamp:
          format: date-time
          type: string
        deletionGracePeriodSeconds:
          format: int64
          type: integer
        deletionTimestamp:
          format: date-time
          type: string
        finalizers:
          items:
            type: string
          type: array
        generateName:
          type: string
        generation:
          format: int64
          type: integer
        labels:
          type: object
        managedFields:
          items:
            type: object
          type: array
        name:
          type: string
        namespace:
          type: string
        ownerReferences:
          items:
            type: object
          type: array
        resourceVersion:
          type: string
        selfLink:
          type: string
        uid:
          type: string
      type: object
    io.k8s.apimachinery.pkg.apis.meta.v1.Patch:
      type: object
    io.k8s.apimachinery.pkg.apis.meta.v1.Status:
      properties:
        apiVersion:
          type: string
        code:
          format: int32
          type: integer
        details:
          properties:
            causes:
              items:
                type: object
              type: array
            group:
              type: string
            kind:
              type: string
            name:
              type: string
            retryAfterSeconds:
              format: int32
              type: integer
            uid:
              type: string
          type: object
        kind:
          type: string
        message:
          type: string
        metadata:
          properties:
            continue:
              type: string
            remainingItemCount:
              format: int64
              type: integer
            resourceVersion:
              type: string
            selfLink:
              type: string
          type: object
        reason:
          type: string
        status:
          type: string
      type: object
  securitySchemes:
    BearerToken:
      in: header
      name: authorization
      type: apiKey
info:
  description: Generated from the storage map. A running server has every resource and field at /openapi/v3.
  title: Coracle
  version: "1.34"
openapi: "3.0.0"
paths:
  "/api/v1/namespaces/{namespace}/pods":
    delete:
      operationId: deleteCoreV1CollectionNamespacedPod
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/gracePeriodSeconds"
      - $ref: "#/components/parameters/orphanDependents"
      - $ref: "#/components/parameters/propagationPolicy"
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.PodList"
          description: OK
    get:
      operationId: listCoreV1NamespacedPod
      parameters:
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      - $ref: "#/components/parameters/allowWatchBookmarks"
      - $ref: "#/components/parameters/sendInitialEvents"
      - $ref: "#/components/parameters/timeoutSeconds"
      - $ref: "#/components/parameters/watch"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.PodList"
          description: OK
    parameters:
    - $ref: "#/components/parameters/namespace"
    post:
      operationId: createCoreV1NamespacedPod
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: Created
  "/api/v1/namespaces/{namespace}/pods/{name}":
    delete:
      operationId: deleteCoreV1NamespacedPod
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/gracePeriodSeconds"
      - $ref: "#/components/parameters/orphanDependents"
      - $ref: "#/components/parameters/propagationPolicy"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
    get:
      operationId: readCoreV1NamespacedPod
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
    parameters:
    - $ref: "#/components/parameters/name"
    - $ref: "#/components/parameters/namespace"
    patch:
      operationId: patchCoreV1NamespacedPod
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      - $ref: "#/components/parameters/force"
      requestBody:
        content:
          application/json-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
          application/strategic-merge-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
    put:
      operationId: replaceCoreV1NamespacedPod
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
  "/api/v1/namespaces/{namespace}/pods/{name}/status":
    get:
      operationId: readCoreV1NamespacedPodStatus
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
    parameters:
    - $ref: "#/components/parameters/name"
    - $ref: "#/components/parameters/namespace"
    patch:
      operationId: patchCoreV1NamespacedPodStatus
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      - $ref: "#/components/parameters/force"
      requestBody:
        content:
          application/json-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
          application/strategic-merge-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
    put:
      operationId: replaceCoreV1NamespacedPodStatus
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.Pod"
          description: OK
  /api/v1/pods:
    get:
      operationId: listCoreV1PodForAllNamespaces
      parameters:
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      - $ref: "#/components/parameters/allowWatchBookmarks"
      - $ref: "#/components/parameters/sendInitialEvents"
      - $ref: "#/components/parameters/timeoutSeconds"
      - $ref: "#/components/parameters/watch"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.api.core.v1.PodList"
          description: OK
  /apis/agones.dev/v1/gameservers:
    get:
      operationId: listAgonesDevV1GameServerForAllNamespaces
      parameters:
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      - $ref: "#/components/parameters/allowWatchBookmarks"
      - $ref: "#/components/parameters/sendInitialEvents"
      - $ref: "#/components/parameters/timeoutSeconds"
      - $ref: "#/components/parameters/watch"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServerList"
          description: OK
  "/apis/agones.dev/v1/namespaces/{namespace}/gameservers":
    delete:
      operationId: deleteAgonesDevV1CollectionNamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/gracePeriodSeconds"
      - $ref: "#/components/parameters/orphanDependents"
      - $ref: "#/components/parameters/propagationPolicy"
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServerList"
          description: OK
    get:
      operationId: listAgonesDevV1NamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/continue"
      - $ref: "#/components/parameters/fieldSelector"
      - $ref: "#/components/parameters/labelSelector"
      - $ref: "#/components/parameters/limit"
      - $ref: "#/components/parameters/resourceVersion"
      - $ref: "#/components/parameters/resourceVersionMatch"
      - $ref: "#/components/parameters/allowWatchBookmarks"
      - $ref: "#/components/parameters/sendInitialEvents"
      - $ref: "#/components/parameters/timeoutSeconds"
      - $ref: "#/components/parameters/watch"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServerList"
          description: OK
    parameters:
    - $ref: "#/components/parameters/namespace"
    post:
      operationId: createAgonesDevV1NamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/dev.agones.v1.GameServer"
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServer"
          description: Created
  "/apis/agones.dev/v1/namespaces/{namespace}/gameservers/{name}":
    delete:
      operationId: deleteAgonesDevV1NamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/gracePeriodSeconds"
      - $ref: "#/components/parameters/orphanDependents"
      - $ref: "#/components/parameters/propagationPolicy"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.DeleteOptions"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Status"
          description: OK
    get:
      operationId: readAgonesDevV1NamespacedGameServer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServer"
          description: OK
    parameters:
    - $ref: "#/components/parameters/name"
    - $ref: "#/components/parameters/namespace"
    patch:
      operationId: patchAgonesDevV1NamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      - $ref: "#/components/parameters/force"
      requestBody:
        content:
          application/json-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
          application/merge-patch+json:
            schema:
              $ref: "#/components/schemas/io.k8s.apimachinery.pkg.apis.meta.v1.Patch"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServer"
          description: OK
    put:
      operationId: replaceAgonesDevV1NamespacedGameServer
      parameters:
      - $ref: "#/components/parameters/dryRun"
      - $ref: "#/components/parameters/fieldManager"
      - $ref: "#/components/parameters/fieldValidation"
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/dev.agones.v1.GameServer"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/dev.agones.v1.GameServer"
          description: OK
security:
- BearerToken: []
