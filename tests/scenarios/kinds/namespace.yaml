# A Namespace's label, finalizers and phase, through its own URL, `status` and `finalize`.
define:
  - &team {metadata: {name: team}}
steps:
  - post: /api/v1/namespaces
    body: {metadata: {name: n$(step), labels: {made: here}}}
    cases:
      team: {metadata.name: team}
      generated: {metadata: {name: null, generateName: team-, labels: null}}
      server's values win: {metadata.labels: {kubernetes.io/metadata.name: other}, status: {phase: Terminating, conditions: [{type: A}]}}
      own finalizer: {spec.finalizers: [example.com/mine]}
      name with a dot: {metadata.name: a.b}
      long name: {metadata.name: $(repeat 64 a)}
      bad finalizers: {spec.finalizers: [mine, "a b/c"]}
  - each:
      - {put: /api/v1/namespaces/team, body: *team, with: {spec.finalizers: [example.com/a], status.phase: Terminating}}
      - {patch: /api/v1/namespaces/team, body: {metadata: {finalizers: [mine]}}}
      - {put: /api/v1/namespaces/absent, body: {metadata: {name: absent}}}
      - {get: /api/v1/namespaces/team/status}
      - {patch: /api/v1/namespaces/team/status, body: {status: {phase: Terminating}}}
      - {put: /api/v1/namespaces/team/status, body: *team, with: {metadata.labels: {a: b}, status.conditions: [{type: A, status: B}]}}
      - {put: /api/v1/namespaces/team/finalize, body: *team, with: {spec.finalizers: [mine, "a b/c"]}}
      - {put: /api/v1/namespaces/team/finalize, body: *team, with: {spec.finalizers: [example.com/a], status.phase: Other}}
      - {get: /api/v1/namespaces/team/finalize}
      - {patch: /api/v1/namespaces/team/finalize, body: {}}
      - {delete: /api/v1/namespaces/team?dryRun=All}
      - {delete: /api/v1/namespaces/team, body: {preconditions: {uid: other}}}
      - {delete: /api/v1/namespaces/team}
      - {delete: /api/v1/namespaces/team}
      - {post: /api/v1/namespaces/team/configmaps, body: {metadata: {name: late}}}
      - {patch: /api/v1/namespaces/team/status, body: {status: {phase: Active}}}
      - {get: /api/v1/namespaces?fieldSelector=status.phase=Terminating, accept: table, ignore: [rows.*.object]}
      - {get: /api/v1/namespaces?labelSelector=made, accept: table, ignore: [rows.*.object]}
      - {get: /api/v1/namespaces?fieldSelector=metadata.namespace=}
      - {put: /api/v1/namespaces/team/finalize, body: *team}
      - {get: /api/v1/namespaces/team}
      - {delete: /api/v1/namespaces/default}
      - {delete: /api/v1/namespaces}
  - {post: /api/v1/namespaces, body: {metadata: {name: held, finalizers: [example.com/a]}}}
  - each:
      - {delete: /api/v1/namespaces/held?propagationPolicy=Orphan}
      - {delete: /api/v1/namespaces/held?propagationPolicy=Foreground}
      - {patch: /api/v1/namespaces/held, body: {metadata: {finalizers: null}}}
      - {put: /api/v1/namespaces/held/finalize, body: {metadata: {name: held}}}
      - {get: /api/v1/namespaces/held}
