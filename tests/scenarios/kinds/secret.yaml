# A Secret's data, each type's rules, updates, table and field selector.
define:
  - &secret {metadata: {name: s$(step)}}
steps:
  - post: secrets
    body: *secret
    cases:
      empty: {metadata.name: empty}
      string data wins: {metadata.name: plain, data: {a: YQ==, b: Yg==}, stringData: {b: é, c: ""}}
      frozen: {metadata.name: frozen, immutable: true, type: example.com/any, stringData: {a: b}}
      bad name: {metadata.name: A}
      bad key: {stringData: {"a/b": x}}
      dotted key: {data: {..a: ""}}
      too large: {stringData: {a: $(repeat 1048576 a), b: b}}
      token: {type: kubernetes.io/service-account-token, metadata.annotations: {kubernetes.io/service-account.name: a}}
      token without account: {type: kubernetes.io/service-account-token, metadata.annotations: {kubernetes.io/service-account.name: ""}}
      old docker config: {type: kubernetes.io/dockercfg, stringData: {.dockercfg: "{}"}}
      old docker config missing: {type: kubernetes.io/dockercfg}
      old docker config malformed: {type: kubernetes.io/dockercfg, stringData: {.dockercfg: x}}
      docker config missing: {type: kubernetes.io/dockerconfigjson, stringData: {.dockercfg: "{}"}}
      password only: {type: kubernetes.io/basic-auth, stringData: {password: ""}}
      no credentials: {type: kubernetes.io/basic-auth}
      ssh: {type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: x}}
      empty ssh key: {type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: ""}}
      no pair: {type: kubernetes.io/tls}
      half a pair: {type: kubernetes.io/tls, stringData: {tls.crt: ""}}
      bootstrap token is not checked: {type: bootstrap.kubernetes.io/token}
  - {name: largest, post: secrets?dryRun=All, body: *secret, with: {stringData: {a: $(repeat 1048576 a)}}, only: [kind]}
  - post: secrets?dryRun=All
    body: {metadata: {name: docker}, type: kubernetes.io/dockerconfigjson}
    only: [message]
    each:
      - with: {stringData: {.dockerconfigjson: '{"auths": {"a": "\ud800"}}'}}
      - with: {stringData: {.dockerconfigjson: "null"}}
      - with: {stringData: {.dockerconfigjson: ""}}
      - with: {stringData: {.dockerconfigjson: "[]"}}
      - with: {stringData: {.dockerconfigjson: "1"}}
      - with: {stringData: {.dockerconfigjson: "true"}}
      - with: {stringData: {.dockerconfigjson: '"a"'}}
      - with: {stringData: {.dockerconfigjson: "not json"}}
      - with: {stringData: {.dockerconfigjson: "falsy"}}
      - with: {stringData: {.dockerconfigjson: "é"}}
      - with: {stringData: {.dockerconfigjson: "{'a': 1}"}}
      - with: {stringData: {.dockerconfigjson: '{"a" 1}'}}
      - with: {stringData: {.dockerconfigjson: '{"a": 1 "b": 2}'}}
      - with: {stringData: {.dockerconfigjson: '{"a": 1,}'}}
      - with: {stringData: {.dockerconfigjson: '{"a": [1,]}'}}
      - with: {stringData: {.dockerconfigjson: '{"a": [1 2]}'}}
      - with: {stringData: {.dockerconfigjson: '{"a": "\x"}'}}
      - with: {stringData: {.dockerconfigjson: "{\n\"a\": \"\n\"}"}}
      - with: {stringData: {.dockerconfigjson: '{"a": -x}'}}
      - with: {stringData: {.dockerconfigjson: "{}\n x"}}
      - with: {stringData: {.dockerconfigjson: '{"a": '}}
  - each:
      - {patch: secrets/plain, body: {stringData: {a: new}, data: {b: null}}}
      - {patch: secrets/plain, body: {type: kubernetes.io/tls}}
      - {put: secrets/frozen, body: {metadata: {name: frozen}}}
      - {patch: secrets/frozen, body: {immutable: false}}
      - {patch: secrets/frozen, body: {stringData: {a: b}, metadata: {labels: {a: b}}}}
      - {put: secrets/absent, body: {metadata: {name: absent}}}
      - {get: secrets, accept: table, ignore: [rows.*.object]}
      - {get: secrets?fieldSelector=type=Opaque, only: [items.*.metadata.name]}
      - {get: secrets?fieldSelector=immutable=true}
      - {delete: secrets/frozen}
