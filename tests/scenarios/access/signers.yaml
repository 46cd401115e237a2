# What the built-in signers issue and refuse.
controllers: true
define:
  - &all /apis/certificates.k8s.io/v1/certificatesigningrequests
  - &approve {status: {conditions: [{type: Approved, status: "True"}]}}
  - &failed {status.conditions.1.type: Failed}
  - &client kubernetes.io/kube-apiserver-client
  - &kubelet kubernetes.io/kube-apiserver-client-kubelet
  - &serving kubernetes.io/kubelet-serving
  - &user LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIbk1JR05BZ0VBTUNzeERUQUxCZ05WQkFNTUJHcGhibVV4RERBS0JnTlZCQW9NQTJSbGRqRU1NQW9HQTFVRQpDZ3dEYjNCek1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRTRkR2lsOVJLWjdKcGFBTnZGVlBjCndIU1c0Z0VDS0RQQ2doMmlreHhKQjhPbTdEcjFNUm9EdFpSMVdrWVZMYTg0VFRscmRHUW4zc2VGL1pKREltTlEKUHFBQU1Bb0dDQ3FHU000OUJBTUNBMGtBTUVZQ0lRQ0dPM2tvTkZDWllvL2ZVK09DZEdHdUQwN0NwV3ZldGpodgp5SVQzTlFRM0JRSWhBSUlZMnFyRnBkUS9tTlBiMUcyZVU5WEFKQmpCbUtqSWdRRWprUGFGUGVqVAotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
  - &node LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIcE1JR1JBZ0VBTUM4eEZqQVVCZ05WQkFNTURYTjVjM1JsYlRwdWIyUmxPbUV4RlRBVEJnTlZCQW9NREhONQpjM1JsYlRwdWIyUmxjekJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEEwSUFCQ014SmdlNjhKQWM5ODVJCjJmT1lRbUxGaWhzdWhGOENvM1FxR3RXRi9kZmxpN0Z2Ris4MUV0YlJFMGY0MlRvYzFFdFhnT2h4OTlVdC9IaFgKdmlybFRUeWdBREFLQmdncWhrak9QUVFEQWdOSEFEQkVBaUF1d204aHlneTVmMUltdGZGckpGa0tzeGpkKzc2VApud1JvK2doTmtwQWY4Z0lnTTk0RTFINTRlYkJzMlZGWmRFblBPclA5U3h0ZTFSQlRqbDhEOVgwcjkxdz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  - &hosts LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkd6Q0J3Z0lCQURBdk1SWXdGQVlEVlFRRERBMXplWE4wWlcwNmJtOWtaVHBoTVJVd0V3WURWUVFLREF4egplWE4wWlcwNmJtOWtaWE13V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVFwWjFZVUNwdG11WXFqCit4SlpzYkVDSWo5cTgvZnNsdWwyQlRKb0s4T0tFby8rdm81aEZEU0M2NEg1ZWZzbXJuY3VPSEdRUGgxcG54SDAKNERWQmJCeGdvREV3THdZSktvWklodmNOQVFrT01TSXdJREFlQmdOVkhSRUVGekFWZ2cxaExtVjRZVzF3YkdVdQpZMjl0aHdSL0FBQUJNQW9HQ0NxR1NNNDlCQU1DQTBnQU1FVUNJRXM1bks3YUo3YVF0K1RmdVk1M3lHWUs2WmpGCnVveW40QmRhMGQyMFk1SjZBaUVBcUY2SlowZTdxMHNkRFJPRGJjcXRCSFJYOWpaTWhnVHROVVVoM1lNaEhPWT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
  - &mail LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkdEQ0J2d0lCQURBak1Rb3dDQVlEVlFRRERBRmhNUlV3RXdZRFZRUUtEQXh6ZVhOMFpXMDZibTlrWlhNdwpXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBUmdMSjVzam9Xd2FpWHdKWVQ0YXB5Z3lWdEZ3aDQ5CmFMWDd6VUNpR2VtWWxYbk9CN2R1c1ZOdm9NVStiSU5ocU5NMWtIL1JaTFk3dG40bVlsREZTTUFFb0Rvd09BWUoKS29aSWh2Y05BUWtPTVNzd0tUQW5CZ05WSFJFRUlEQWVnZzFoTG1WNFlXMXdiR1V1WTI5dGdRMWhRR1Y0WVcxdwpiR1V1WTI5dE1Bb0dDQ3FHU000OUJBTUNBMGdBTUVVQ0lRRDRoRWNDcWo0bW5yUngyc211QzAreUVFdGp3dHpoCkhkekovT0ZJQ093ZUNnSWdXNC9mUFpLNzcxSTdxcERjYmZuNW9qaVRNcFp6ZVhPenVKZFBiMTdIZ3lzPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
steps:
  - {post: *all, body: {metadata: {name: server-usage}, spec: {signerName: *client, request: *user, usages: [client auth, server auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/server-usage/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/server-usage, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: no-client-usage}, spec: {signerName: *client, request: *user, usages: [digital signature]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-client-usage/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-client-usage, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: no-node}, spec: {signerName: *kubelet, request: *user, usages: [client auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-node/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-node, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: with-hosts}, spec: {signerName: *kubelet, request: *hosts, usages: [client auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/with-hosts/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/with-hosts, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: few-usages}, spec: {signerName: *kubelet, request: *node, usages: [client auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/few-usages/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/few-usages, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: no-hosts}, spec: {signerName: *serving, request: *node, usages: [server auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-hosts/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/no-hosts, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: with-mail}, spec: {signerName: *serving, request: *mail, usages: [server auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/with-mail/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/with-mail, until: *failed, only: [status]}
  - {post: *all, body: {metadata: {name: other-usages}, spec: {signerName: *serving, request: *hosts, usages: [client auth]}}, only: []}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/other-usages/approval, body: *approve, only: []}
  - {wait: /apis/certificates.k8s.io/v1/certificatesigningrequests/other-usages, until: *failed, only: [status]}
