# ServiceAccount tokens: asking for one, using it, reviewing it, and its end.
define:
  - &issued {ignore: [status.token, status.expirationTimestamp]}
  - &reviewed {ignore: [spec.token]}
steps:
  - {post: serviceaccounts, body: {metadata: {name: app}}}
  - {post: secrets, body: {metadata: {name: anchor}}}
  - post: pods
    body: {metadata: {name: web}, spec: {serviceAccountName: app, nodeName: nowhere, containers: [{name: app, image: nginx}]}}
    only: [metadata.uid]
  - {post: pods, body: {metadata: {name: other}, spec: {containers: [{name: app, image: nginx}]}}, only: []}
  - {name: plain, post: serviceaccounts/app/token, body: {}, <<: *issued}
  - {name: vault, post: serviceaccounts/app/token, body: {spec: {audiences: [vault], expirationSeconds: 600}}, <<: *issued}
  - {name: pod, post: serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Pod, name: web}}}, <<: *issued}
  - {name: secret, post: serviceaccounts/app/token, body: {spec: {boundObjectRef: {apiVersion: v1, kind: Secret, name: anchor}}}, <<: *issued}
  - {post: serviceaccounts/missing/token, body: {}}
  - post: serviceaccounts/app/token
    body: {}
    cases:
      too short: {spec.expirationSeconds: 599}
      too long: {spec.expirationSeconds: 4294967297}
      other name: {metadata.name: other}
      other uid: {metadata.uid: other}
      missing pod: {spec.boundObjectRef: {apiVersion: v1, kind: Pod, name: missing}}
      pod of another: {spec.boundObjectRef: {apiVersion: v1, kind: Pod, name: other}}
      replaced pod: {spec.boundObjectRef: {apiVersion: v1, kind: Pod, name: web, uid: other}}
      other kind: {spec.boundObjectRef: {apiVersion: apps/v1, kind: Deployment, name: web}}

  - {post: /apis/authentication.k8s.io/v1/selfsubjectreviews, body: {}, auth: Bearer $(pod.status.token)}
  - {get: pods, auth: Bearer $(plain.status.token)}
  - {get: pods, auth: Bearer $(vault.status.token)}
  - {get: pods, auth: Bearer $(plain.status.token)x}
  - {get: pods, auth: Bearer $(plain.status.token), headers: {Impersonate-User: admin}}
  - {get: /.well-known/openid-configuration, auth: Bearer $(plain.status.token), ignore: [id_token_signing_alg_values_supported]}  # by the key
  - {get: /openid/v1/jwks, auth: Bearer $(plain.status.token), only: []}
  - post: /apis/authentication.k8s.io/v1/tokenreviews
    <<: *reviewed
    each:
      - body: {spec: {token: $(plain.status.token)}}
      - body: {spec: {token: $(vault.status.token), audiences: [other, vault]}}
      - body: {spec: {token: $(vault.status.token)}}
      - body: {spec: {token: nonsense}}
      - body: {}

  # Neither token has been used, so the real server has no verdict on it in its cache.
  - {name: unused, post: serviceaccounts/app/token, body: {}, <<: *issued}
  - delete: secrets/anchor
  - {post: /apis/authentication.k8s.io/v1/tokenreviews, body: {spec: {token: $(secret.status.token)}}, <<: *reviewed}
  - delete: serviceaccounts/app
  - {name: lets the real server's caches catch up, watch: configmaps?timeoutSeconds=1, count: all}
  - {post: /apis/authentication.k8s.io/v1/tokenreviews, body: {spec: {token: $(unused.status.token)}}, <<: *reviewed}
  - {get: pods, auth: Bearer $(unused.status.token)}
