# The rules for containers: names, ports, variables, mounts, probes and hooks.
define:
  - &pod
    metadata: {name: web}
    spec: {containers: [{name: app, image: nginx}]}
steps:
  - post: pods?dryRun=All
    body: *pod
    ignore: [message]
    cases:
      no containers: {spec.containers: []}
      basics:
        spec.containers:
          - {}
          - {name: Bad_Name, image: " padded ", imagePullPolicy: "<Sometimes>", terminationMessagePolicy: Never}
          - {name: a.b, image: nginx}
          - {name: $(repeat 64 a), image: nginx}
          - {name: app, image: nginx}
          - {name: app, image: nginx}
          - {image: nginx}
      many names:
        spec.containers: [{name: a, image: i}, {name: b, image: i}, {name: c, image: i}, {name: d, image: i},
          {name: e, image: i}, {name: f, image: i}, {name: g, image: i}, {name: h, image: i}, {name: i, image: i},
          {name: i, image: i}, {name: h, image: i}, {name: j, image: i}]
      ports:
        spec.containers.0.ports:
          - {}
          - {name: -Bad--name-that-is-long, containerPort: 65536, hostPort: -1, protocol: tcp}
          - {name: "80", containerPort: -1}
          - {name: "80", containerPort: 80}
          - {name: http, containerPort: 80}
          - {name: http, containerPort: 81}
      host ports:
        spec.containers:
          - {name: a, image: i, ports: [{containerPort: 1, hostPort: 80}, {containerPort: 2, hostPort: 80, protocol: UDP}]}
          - {name: b, image: i, ports: [{containerPort: 3, hostPort: 80, hostIP: 127.0.0.1}, {containerPort: 4, hostPort: 80}]}
        spec.initContainers:
          - {name: c, image: i, ports: [{containerPort: 1, hostPort: 80}]}
          - {name: d, image: i, ports: [{containerPort: 1, hostPort: 81}, {containerPort: 2, hostPort: 81}]}
      host network:
        spec.hostNetwork: true
        spec.containers.0.ports: [{containerPort: 80}, {containerPort: 81, hostPort: 82}, {hostPort: 83}]
        spec.initContainers: [{name: init, image: i, ports: [{containerPort: 1, hostPort: 2}]}]
      variables:
        spec.containers.0.env:
          - {value: nameless}
          - {name: a=b}
          - {name: é}
          - {name: a, valueFrom: {}}
          - {name: a, value: x, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
          - {name: a, valueFrom: {configMapKeyRef: {}, secretKeyRef: {name: Bad, key: ../key}}}
          - {name: a, valueFrom: {fileKeyRef: {volumeName: v, path: p, key: k}}}
      field references:
        spec.containers.0.env:
          - {name: a, valueFrom: {fieldRef: {}}}
          - {name: a, valueFrom: {fieldRef: {apiVersion: v2, fieldPath: metadata.name}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: spec.priority}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: status.phase}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: "metadata.labels['Example.com/a']"}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['A B']"}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: "metadata.name['a']"}}}
          - {name: a, valueFrom: {fieldRef: {fieldPath: "['a']"}}}
      resource references:
        spec.containers.0.env:
          - {name: a, valueFrom: {resourceFieldRef: {}}}
          - {name: a, valueFrom: {resourceFieldRef: {resource: "<cpu>", divisor: 3}}}
          - {name: a, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1k}}}
          - {name: a, valueFrom: {resourceFieldRef: {resource: requests.memory, divisor: 1m}}}
          - {name: a, valueFrom: {resourceFieldRef: {resource: limits.ephemeral-storage, divisor: 1024}}}
          - {name: a, valueFrom: {resourceFieldRef: {resource: requests.hugepages-2Mi, divisor: 2Mi}}}
      variables from maps:
        spec.containers.0.envFrom:
          - {prefix: a=}
          - {configMapRef: {}, secretRef: {name: Bad}}
          - {configMapRef: {name: a_-}}
          - {configMapRef: {name: _a-}}
          - {secretRef: {name: "-"}}
      mounts:
        spec.volumes: [{name: v}, {name: broken, hostPath: {}}]
        spec.containers.0.volumeMounts:
          - {}
          - {name: missing, mountPath: /a}
          - {name: broken, mountPath: /a}
          - {name: v, mountPath: /b, subPath: /x/../y, subPathExpr: ../z}
          - {name: v, mountPath: /c, mountPropagation: Bidirectional, recursiveReadOnly: Enabled}
          - {name: v, mountPath: /d, mountPropagation: "", recursiveReadOnly: Always}
          - {name: v, mountPath: /e, mountPropagation: HostToContainer, recursiveReadOnly: IfPossible, readOnly: true}
      devices:
        spec.volumes: [{name: v}, {name: disk, persistentVolumeClaim: {claimName: disk}}]
        spec.containers.0.volumeMounts: [{name: v, mountPath: /first}, {name: v, mountPath: /last}]
        spec.containers.0.volumeDevices:
          - {}
          - {}
          - {name: v, devicePath: /first}
          - {name: disk, devicePath: /last}
          - {name: disk, devicePath: /dev/../a}
          - {name: missing, devicePath: /dev/../a}
      probes:
        spec.containers.0.livenessProbe:
          {initialDelaySeconds: -1, timeoutSeconds: -1, periodSeconds: -1, successThreshold: -1, failureThreshold: -1,
           terminationGracePeriodSeconds: 0}
        spec.containers.0.readinessProbe:
          {exec: {}, httpGet: {port: 80}, tcpSocket: {port: 80}, grpc: {port: 80}, terminationGracePeriodSeconds: 5}
        spec.containers.0.startupProbe:
          {httpGet: {scheme: ftp, httpHeaders: [{name: a b, value: c}, {}]}, successThreshold: 2}
      probe ports:
        spec.containers.0.livenessProbe: {tcpSocket: {port: ""}}
        spec.containers.0.readinessProbe: {grpc: {port: 65536}}
        spec.containers.0.startupProbe: {httpGet: {port: "8080"}}
      hooks:
        spec.containers:
          - {name: a, image: i, lifecycle: {postStart: {}, preStop: {sleep: {seconds: 31}}}}
          - {name: b, image: i, lifecycle: {postStart: {sleep: {seconds: -1}}, preStop: {tcpSocket: {}, sleep: {seconds: 1}}}}
      resize policies:
        spec.restartPolicy: Never
        spec.containers.0.resizePolicy:
          - {}
          - {resourceName: cpu, restartPolicy: RestartContainer}
          - {resourceName: cpu, restartPolicy: NotRequired}
          - {resourceName: storage, restartPolicy: "<Always>"}
      init containers:
        spec.initContainers:
          - {name: app, image: "i "}
          - {image: i}
          - {image: i}
          - &probed {name: a, image: i, lifecycle: {preStop: {}}, livenessProbe: {}, readinessProbe: {}, startupProbe: {}}
          - {<<: *probed, restartPolicy: Always}
          - {name: b, image: i, restartPolicy: Never, startupProbe: {}}
      ephemeral containers:
        spec.volumes: [{name: v}]
        spec.ephemeralContainers:
          - {name: app, image: " i", targetContainerName: debug}
          - {name: debug, image: i, targetContainerName: app}
          - <<: *probed
            name: debug
            ports: [{containerPort: 80}]
            resources: {limits: {cpu: 1}}
            resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
            volumeMounts: [{name: v, mountPath: /a, subPath: a}, {name: v, mountPath: /b, subPathExpr: b}]
