# CertificateSigningRequests, with no signer at work. The requests were made by `openssl req`.
define:
  - &all /apis/certificates.k8s.io/v1/certificatesigningrequests
  - &jane /apis/certificates.k8s.io/v1/certificatesigningrequests/jane
  - &approval /apis/certificates.k8s.io/v1/certificatesigningrequests/jane/approval
  - &status /apis/certificates.k8s.io/v1/certificatesigningrequests/jane/status
  - &approved {type: Approved, status: "True", reason: Known}
  - &masters LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIeU1JR1lBZ0VBTURZeERUQUxCZ05WQkFNTUJHcGhibVV4RERBS0JnTlZCQW9NQTJSbGRqRVhNQlVHQTFVRQpDZ3dPYzNsemRHVnRPbTFoYzNSbGNuTXdXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBUTFRT21kCmZWdWUvMGpwVW5LZ1BCSnVuSDBjZ003YmphWGRNM21pWEVIdXZ3aC9ObjlMZ2JiYkRGR3dvWVFoL0ZaUTJ4TjAKSG1BUW1rUUtvZWxwOTZyWG9BQXdDZ1lJS29aSXpqMEVBd0lEU1FBd1JnSWhBSUg5a2RXQ2pjSzZRTXNqSFZEbQpTUE5BTkIxMC9DNTkyVmllTWRGQTR0ZVBBaUVBbEpMcStOWFNjMkQ2dFl3Y0FHR3hjNVcwRFpmQzhmUWZBTlhVCnFkTnhtU0k9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
  - &certificate LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJiakNDQVJPZ0F3SUJBZ0lVZnNHMmZNUFlFbzlQenh0ZXVUc3RMRWZGRHU0d0NnWUlLb1pJemowRUF3SXcKRERFS01BZ0dBMVVFQXd3QllUQWVGdzB5TnpBeE1EUXhORFUxTXpWYUZ3MHlOekF5TURNeE5EVTFNelZhTUF3eApDakFJQmdOVkJBTU1BV0V3V1RBVEJnY3Foa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVIyZTk2Y1BneWVCOFljCkNoT1Y0ZGhwY1FPR3NDVG5YYzNvaTY4cElSc1BnZ2swdzlvK2orSkdpQzhuRVZUNVQwL2RUTzhyd2RxaWI3YzcKOGxUb1FGdDBvMU13VVRBZEJnTlZIUTRFRmdRVWNGUHRpYi90azFKUDVRWEhDRE5YUXFKOWFaZ3dId1lEVlIwagpCQmd3Rm9BVWNGUHRpYi90azFKUDVRWEhDRE5YUXFKOWFaZ3dEd1lEVlIwVEFRSC9CQVV3QXdFQi96QUtCZ2dxCmhrak9QUVFEQWdOSkFEQkdBaUVBcndMTi9IQ3ZyZG5DVWU2VjVVZHFkalpCMzI5U1lsRjI5Z0Jmdlp0a1dIa0MKSVFETjJkeVF4SDZPZHY3MXJmc01oQ2wzMHdDVERUdWZOTGNUaWIwenphb3pZQT09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K
  - &request
    metadata: {name: jane}
    spec:
      signerName: example.com/signer
      usages: [client auth]
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIbk1JR05BZ0VBTUNzeERUQUxCZ05WQkFNTUJHcGhibVV4RERBS0JnTlZCQW9NQTJSbGRqRU1NQW9HQTFVRQpDZ3dEYjNCek1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRTRkR2lsOVJLWjdKcGFBTnZGVlBjCndIU1c0Z0VDS0RQQ2doMmlreHhKQjhPbTdEcjFNUm9EdFpSMVdrWVZMYTg0VFRscmRHUW4zc2VGL1pKREltTlEKUHFBQU1Bb0dDQ3FHU000OUJBTUNBMGtBTUVZQ0lRQ0dPM2tvTkZDWllvL2ZVK09DZEdHdUQwN0NwV3ZldGpodgp5SVQzTlFRM0JRSWhBSUlZMnFyRnBkUS9tTlBiMUcyZVU5WEFKQmpCbUtqSWdRRWprUGFGUGVqVAotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
steps:
  - get: /apis/certificates.k8s.io/v1
  - post: /apis/certificates.k8s.io/v1/certificatesigningrequests?dryRun=All
    body: *request
    cases:
      any name: {metadata.name: "Jane: Doe"}
      a slash in the name: {metadata.name: a/b}
      the requester and status are the server's: {spec: {username: a, uid: b, groups: [c], extra: {d: [e]}}, status.conditions: [*approved]}
      no spec: {spec: null}
      not PEM: {spec.request: YQ==}
      a finalizer without a domain: {metadata.finalizers: [mine]}
      a certificate: {spec.request: *certificate}
      RSA: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQ1ZEQ0NBVHdDQVFBd0R6RU5NQXNHQTFVRUF3d0VhbUZ1WlRDQ0FTSXdEUVlKS29aSWh2Y05BUUVCQlFBRApnZ0VQQURDQ0FRb0NnZ0VCQU9ncWFKRXloOGJpcSs3L0kwYjlTU1NxdTNYWHdUY3FmWFBYUjAyMitNR1cwNTVCCngxbFVpaGh6MnU5YzdDbklmZjEwaEhSZmpkNWd1QmRVeHhEdCtGS3NFT0N3RFFxd0RMYXUvbmM3VmZSRXlJdE4KSjRFbkQycEJTOFB6MnhNQnhDVFVQaFNVVndrNjVWeXA5d05wNGxXSzJsTTNsQUEydVNhTmpZOHVYOUV2UUFmbwpLbXpIMXpKWkhYTXJmckM5M2k0THlBWGpKYlh0aHZ4eHNVaTlQRFlPLzZMa3BhVmJaSWZXdHV1NHNRTStUbXN5CklCZDQxeUNMbHo0b2JseUNxcjRMVlFuMU91Z1ptd2tTdyttV3UyZGlmM3VWNU4yQVI4Z2JzYWNRSFp5bGJGZ2cKRndmNFZZdlFUamF5Y1pOUkxYdURLU2EzSXlLL2ZscXFIc0hybVRzQ0F3RUFBYUFBTUEwR0NTcUdTSWIzRFFFQgpDd1VBQTRJQkFRQjJwV2FFamEzZjJ2b3dOWW9CbWlXWnFIZmd1Y2FBTnliYXNWbHhsNEQ1T3c0MGw5b2drVVA5CmhIdlFXSlhjOXlRcThUeGR4NENTREozUzRkT2RyZEI5WmpxWHFhdWZRSTZMSmg3RmtIQU9oaS9LYmZHaFNyeG4KMXMzVVhjZUMvbHVaTzFkZEpPYkc0VWlJc3JLdnlhbG9rOEJCL3ZadVhwa2c1Rm55Z1RaNktZS1h5dVR3V09uQwowSHF2TTgzTXJQRE5pMGxqaERBWFFnNWpvSjJpc3hUWU1kaU1lVFRqelkrM0NiWHowOEpKNmNaYlVONzlFUjE0CjZEeXYrS25LU2VseFU3azJGUy9nS3hGbzk5cGRua0o3TGo4ZnVLYjFLMVAyVVdEVjBtUW9VRk9hTTV4ZEZER08KYkR0YmhMTTc0b3ZyVHNwQmg3TDFsQkR6SEp2U1lSVjEKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==}
      small RSA: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQlRqQ0J1QUlCQURBUE1RMHdDd1lEVlFRRERBUnFZVzVsTUlHZk1BMEdDU3FHU0liM0RRRUJBUVVBQTRHTgpBRENCaVFLQmdRQ3hpKzE2V3g0bFdXbjFCaEpmZWlLMzZvejQyUHdwamN0WGIwQXdtaHhIZ3BRZnkxdTlNN0RBCjdGdElNL3BsS3pXM2IralMzQk5nTjZnWjNSWVVXd2VHZ2JKVmRJTWYvM08wbjdVWHc1T2hDUjRJbWZQMXpqVEcKMC9XSWJPbUp1OGFyUzZjTUlVMGVIK1pSZXVBd2ZtRXhBRW4wVGZvamhaL0xCZG1rd3ZFTlFRSURBUUFCb0FBdwpEUVlKS29aSWh2Y05BUUVMQlFBRGdZRUFZMU5oMG1sdzdVQkF2NDAzYTd0WXhYazUxQ05SRjFnR3FpbllSc1JiCnBkOElVZjlEdlByYkNkSUpZeVNtNWJzbWdxV094QTduYlJZN1QwTnRHbHlZTGJlUkg2NFdUaCtwM3lSdnVvUC8KNmsvWU95bUJyRnZwYWJsMytORy9qeHo5c3dYQWdPQk0yRWdlWmZ4ditpMGlpS1RoZDFRdWJ6Mk01L1RySjJZcApTOXM9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=}
      RSA-PSS: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQ2lEQ0NBVHdDQVFBd0R6RU5NQXNHQTFVRUF3d0VhbUZ1WlRDQ0FTSXdEUVlKS29aSWh2Y05BUUVCQlFBRApnZ0VQQURDQ0FRb0NnZ0VCQUtyUy9sSkdLYkUzaGVtMjlsOWExY1l3NFpub29RNGEvc0RvSjJyTUlUSGdMSjMvCis0NitLRFJmSi9KQTlnM3FndDVldUhuQjNBRnZiZitGRFlrOGYrWWN6Tk1neXE3M0k4Rm9GSndFWEgxYnpOd28KditTYXZrWWtUaFRFL1ovYnI2UDl0WlF5TTA5SmZNOXBHUFg1OWN2MkF5d0xPUmVEUGw0UW8rVWNiVzNEMWhzbQpKNFBMMWw0TmR1a1EwbnI3K0d1Z3VCcGlPSm5FUnVOb1M3Yk5aaVJrOEcyVVZtZkoxRWd1OWVaWGVFNGJHWlZlCkUxL0pyaWRrem1RMW50VG1sV2U4SVpqKzBIZmtVVzEwYW9JR1V4WXV3TE5IbFdxN0JnSm93cEtZdjQ1dnQyU3gKWHlmdnUwdS9tQXdGL1JCWU9mS3M0K3dzL3AxMEcyS0l1WlpDMmswQ0F3RUFBYUFBTUVFR0NTcUdTSWIzRFFFQgpDakEwb0E4d0RRWUpZSVpJQVdVREJBSUJCUUNoSERBYUJna3Foa2lHOXcwQkFRZ3dEUVlKWUlaSUFXVURCQUlCCkJRQ2lBd0lCSUFPQ0FRRUFBaVVzOG50ZlZwT2ZTYkE3eWRDaStpd2hFU1FJbkdGQkdPYmdTTzd2TFViTVlleSsKM1puc2FuR3lWcktOWi83UWVxVUZpWUZOL1VBVTQ5MjBFY25tT202MXFSUEswSzZkdHZzZTdWaVNqclpLWkdVMApZREdXNjBMVk9uV3lid3dSU3Y3Z21yYUEzelNkdXhkRExFempYMVB2bWsyU1FVaFJ0dlhVTlR2eUI3RmUxTWFFCkJ2QVNqZmM4VW92YlFTSkY3V3V6U1p3Ylh2M29tMXlBeExJdE1XeHZ2dkpBVDlqeU9QSUpBTkI3TEE3ajNNaUkKaGZjL2RkcGpSNlVOS0RLcjFvYTlveWRkR01EeVBwcVhaRUF2SCsxRVE1R0ZCMFZPRzFoMkUzSENDeFZYWnIxQQo0WnBIeHduQ2thTWU3Ky9qL1BydEsxa3krVU56ZkZDRk9HM0RXZz09Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=}
      P-384: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQkJ6Q0JqZ0lCQURBUE1RMHdDd1lEVlFRRERBUnFZVzVsTUhZd0VBWUhLb1pJemowQ0FRWUZLNEVFQUNJRApZZ0FFR3FWOGJTQWtCajJzUUNDcmJCNVZRT1VsS1M4bXEySkhiMWI2aFl0cTAxMVJqY0pwYXB0VmFrUmlPc3dKCmsxOGIvQTlZMk0wWHhHVEZ4bmFBcEhaS0VGK1c4ODNQcE54K3BPVWd4eFZ5WUJtMm1mNkNrcmdVWDVzOWFxcXIKMVp5d29BQXdDZ1lJS29aSXpqMEVBd01EYUFBd1pRSXhBT1B0TlYvSGJCU3lWeUxlSGI5SmdPcVhITkYrMGxmMQpiMVVzLzFyMzh5U0cxWHg0UVFzOEZKZGhkSlJQV01OdytRSXdiM3hocEZTVGwyNG56Ung0b3dSdS9VM2dhT3dLCklsdVRuQmEvWTB4cExmNlhXZmNBSmNZZytZTlBURWNNTnhscwotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K}
      Ed25519: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWFtRnVaVEFxTUFVR0F5dGxjQU1oQUlyL1B1WXh5aG1scUZEcApySDdNcHdyeSticUtEL3hSUTRudFBBSE1oZ1lQb0FBd0JRWURLMlZ3QTBFQVgvZW5KTUJ4MnBpUkp5c1dpcXNLCmluOWhUNnY3Sk15cEoxamQ0S1B5S1FzdEwvNXU2QXhYUzhac0NKeEs4TjdjMHRTM0RIMUVjVVhrdGR5TTlDQU8KQnc9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K}
      altered EC: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIbk1JR05BZ0VBTUNzeERUQUxCZ05WQkFNTUJHcDFibVV4RERBS0JnTlZCQW9NQTJSbGRqRU1NQW9HQTFVRQpDZ3dEYjNCek1Ga3dFd1lIS29aSXpqMENBUVlJS29aSXpqMERBUWNEUWdBRTRkR2lsOVJLWjdKcGFBTnZGVlBjCndIU1c0Z0VDS0RQQ2doMmlreHhKQjhPbTdEcjFNUm9EdFpSMVdrWVZMYTg0VFRscmRHUW4zc2VGL1pKREltTlEKUHFBQU1Bb0dDQ3FHU000OUJBTUNBMGtBTUVZQ0lRQ0dPM2tvTkZDWllvL2ZVK09DZEdHdUQwN0NwV3ZldGpodgp5SVQzTlFRM0JRSWhBSUlZMnFyRnBkUS9tTlBiMUcyZVU5WEFKQmpCbUtqSWdRRWprUGFGUGVqVAotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K}
      altered RSA: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlJQ1ZEQ0NBVHdDQVFBd0R6RU5NQXNHQTFVRUF3d0VhblZ1WlRDQ0FTSXdEUVlKS29aSWh2Y05BUUVCQlFBRApnZ0VQQURDQ0FRb0NnZ0VCQU9ncWFKRXloOGJpcSs3L0kwYjlTU1NxdTNYWHdUY3FmWFBYUjAyMitNR1cwNTVCCngxbFVpaGh6MnU5YzdDbklmZjEwaEhSZmpkNWd1QmRVeHhEdCtGS3NFT0N3RFFxd0RMYXUvbmM3VmZSRXlJdE4KSjRFbkQycEJTOFB6MnhNQnhDVFVQaFNVVndrNjVWeXA5d05wNGxXSzJsTTNsQUEydVNhTmpZOHVYOUV2UUFmbwpLbXpIMXpKWkhYTXJmckM5M2k0THlBWGpKYlh0aHZ4eHNVaTlQRFlPLzZMa3BhVmJaSWZXdHV1NHNRTStUbXN5CklCZDQxeUNMbHo0b2JseUNxcjRMVlFuMU91Z1ptd2tTdyttV3UyZGlmM3VWNU4yQVI4Z2JzYWNRSFp5bGJGZ2cKRndmNFZZdlFUamF5Y1pOUkxYdURLU2EzSXlLL2ZscXFIc0hybVRzQ0F3RUFBYUFBTUEwR0NTcUdTSWIzRFFFQgpDd1VBQTRJQkFRQjJwV2FFamEzZjJ2b3dOWW9CbWlXWnFIZmd1Y2FBTnliYXNWbHhsNEQ1T3c0MGw5b2drVVA5CmhIdlFXSlhjOXlRcThUeGR4NENTREozUzRkT2RyZEI5WmpxWHFhdWZRSTZMSmg3RmtIQU9oaS9LYmZHaFNyeG4KMXMzVVhjZUMvbHVaTzFkZEpPYkc0VWlJc3JLdnlhbG9rOEJCL3ZadVhwa2c1Rm55Z1RaNktZS1h5dVR3V09uQwowSHF2TTgzTXJQRE5pMGxqaERBWFFnNWpvSjJpc3hUWU1kaU1lVFRqelkrM0NiWHowOEpKNmNaYlVONzlFUjE0CjZEeXYrS25LU2VseFU3azJGUy9nS3hGbzk5cGRua0o3TGo4ZnVLYjFLMVAyVVdEVjBtUW9VRk9hTTV4ZEZER08KYkR0YmhMTTc0b3ZyVHNwQmg3TDFsQkR6SEp2U1lSVjEKLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==}
      altered Ed25519: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWFuVnVaVEFxTUFVR0F5dGxjQU1oQUlyL1B1WXh5aG1scUZEcApySDdNcHdyeSticUtEL3hSUTRudFBBSE1oZ1lQb0FBd0JRWURLMlZ3QTBFQVgvZW5KTUJ4MnBpUkp5c1dpcXNLCmluOWhUNnY3Sk15cEoxamQ0S1B5S1FzdEwvNXU2QXhYUzhac0NKeEs4TjdjMHRTM0RIMUVjVVhrdGR5TTlDQU8KQnc9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K}
      usages: {spec.usages: [any, flying, any]}
      brief: {spec.expirationSeconds: 599}
      legacy signer: {spec.signerName: kubernetes.io/legacy-unknown}
      no path: {spec.signerName: example.com}
      two paths: {spec.signerName: example.com/a/b}
      one label: {spec.signerName: example/a}
      bad labels: {spec.signerName: A.B/c..D}
      long signer: {spec.signerName: "$(repeat 254 a).com/$(repeat 320 b)"}
      masters from another signer: {spec.request: *masters}
      masters: {spec: {request: *masters, signerName: kubernetes.io/kube-apiserver-client}}
  - name: not DER
    post: *all
    body: *request
    with: {spec.request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KQUFBQQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K}
    mask: ['asn1: (.*)']
  - {post: *all, body: *request, with: {spec.expirationSeconds: 7200}}
  - {get: *all, accept: table}
  - {patch: *jane, body: {metadata: {labels: {a: b}}, spec: {usages: [any]}, status: {conditions: [*approved]}}}
  - {get: "/apis/certificates.k8s.io/v1/certificatesigningrequests?fieldSelector=spec.signerName=example.com/signer", only: [items.*.metadata.name]}
  - get: /apis/certificates.k8s.io/v1/certificatesigningrequests?fieldSelector=spec.signerName=example.com/other
  - get: /apis/certificates.k8s.io/v1/certificatesigningrequests?fieldSelector=spec.username=admin
  - patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/jane/approval?dryRun=All
    body: {}
    cases:
      both: {status.conditions: [*approved, {type: Denied, status: "True"}]}
      twice: {status.conditions: [*approved, *approved]}
      not true: {status.conditions: [{type: Approved, status: "False"}, {type: Other, status: Maybe}, {reason: Empty}]}
      a certificate is dropped: {status.certificate: *certificate, spec.usages: [any]}
  - patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/jane/status?dryRun=All
    body: {}
    cases:
      approval through status: {status.conditions: [*approved]}
      no PEM: {status.certificate: YQ==}
      another block: {status.certificate: LS0tLS1CRUdJTiBLRVktLS0tLQpBQUFBCi0tLS0tRU5EIEtFWS0tLS0tCg==}
      a header: {status.certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkE6IGIKCkFBQUEKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
      no DER: {status.certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCkFBQUEKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
      a negative serial number: {status.certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJiakNDQVJPZ0F3SUJBZ0lVL3NHMmZNUFlFbzlQenh0ZXVUc3RMRWZGRHU0d0NnWUlLb1pJemowRUF3SXdEREVLTUFnR0ExVUUKQXd3QllUQWVGdzB5TnpBeE1EUXhORFUxTXpWYUZ3MHlOekF5TURNeE5EVTFNelZhTUF3eENqQUlCZ05WQkFNTUFXRXdXVEFUQmdjcQpoa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVIyZTk2Y1BneWVCOFljQ2hPVjRkaHBjUU9Hc0NUblhjM29pNjhwSVJzUGdnazB3OW8rCmorSkdpQzhuRVZUNVQwL2RUTzhyd2RxaWI3Yzc4bFRvUUZ0MG8xTXdVVEFkQmdOVkhRNEVGZ1FVY0ZQdGliL3RrMUpQNVFYSENETlgKUXFKOWFaZ3dId1lEVlIwakJCZ3dGb0FVY0ZQdGliL3RrMUpQNVFYSENETlhRcUo5YVpnd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBSwpCZ2dxaGtqT1BRUURBZ05KQURCR0FpRUFyd0xOL0hDdnJkbkNVZTZWNVVkcWRqWkIzMjlTWWxGMjlnQmZ2WnRrV0hrQ0lRRE4yZHlRCnhINk9kdjcxcmZzTWhDbDMwd0NURFR1Zk5MY1RpYjB6emFvellBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
      two algorithms: {status.certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJiakNDQVJPZ0F3SUJBZ0lVZnNHMmZNUFlFbzlQenh0ZXVUc3RMRWZGRHU0d0NnWUlLb1pJemowRUF3TXdEREVLTUFnR0ExVUUKQXd3QllUQWVGdzB5TnpBeE1EUXhORFUxTXpWYUZ3MHlOekF5TURNeE5EVTFNelZhTUF3eENqQUlCZ05WQkFNTUFXRXdXVEFUQmdjcQpoa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVIyZTk2Y1BneWVCOFljQ2hPVjRkaHBjUU9Hc0NUblhjM29pNjhwSVJzUGdnazB3OW8rCmorSkdpQzhuRVZUNVQwL2RUTzhyd2RxaWI3Yzc4bFRvUUZ0MG8xTXdVVEFkQmdOVkhRNEVGZ1FVY0ZQdGliL3RrMUpQNVFYSENETlgKUXFKOWFaZ3dId1lEVlIwakJCZ3dGb0FVY0ZQdGliL3RrMUpQNVFYSENETlhRcUo5YVpnd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBSwpCZ2dxaGtqT1BRUURBZ05KQURCR0FpRUFyd0xOL0hDdnJkbkNVZTZWNVVkcWRqWkIzMjlTWWxGMjlnQmZ2WnRrV0hrQ0lRRE4yZHlRCnhINk9kdjcxcmZzTWhDbDMwd0NURFR1Zk5MY1RpYjB6emFvellBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
      no such month: {status.certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJiakNDQVJPZ0F3SUJBZ0lVZnNHMmZNUFlFbzlQenh0ZXVUc3RMRWZGRHU0d0NnWUlLb1pJemowRUF3SXdEREVLTUFnR0ExVUUKQXd3QllUQWVGdzB5TnpBeE1EUXhORFUxTXpWYUZ3MHlOemt5TURNeE5EVTFNelZhTUF3eENqQUlCZ05WQkFNTUFXRXdXVEFUQmdjcQpoa2pPUFFJQkJnZ3Foa2pPUFFNQkJ3TkNBQVIyZTk2Y1BneWVCOFljQ2hPVjRkaHBjUU9Hc0NUblhjM29pNjhwSVJzUGdnazB3OW8rCmorSkdpQzhuRVZUNVQwL2RUTzhyd2RxaWI3Yzc4bFRvUUZ0MG8xTXdVVEFkQmdOVkhRNEVGZ1FVY0ZQdGliL3RrMUpQNVFYSENETlgKUXFKOWFaZ3dId1lEVlIwakJCZ3dGb0FVY0ZQdGliL3RrMUpQNVFYSENETlhRcUo5YVpnd0R3WURWUjBUQVFIL0JBVXdBd0VCL3pBSwpCZ2dxaGtqT1BRUURBZ05KQURCR0FpRUFyd0xOL0hDdnJkbkNVZTZWNVVkcWRqWkIzMjlTWWxGMjlnQmZ2WnRrV0hrQ0lRRE4yZHlRCnhINk9kdjcxcmZzTWhDbDMwd0NURFR1Zk5MY1RpYjB6emFvellBPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=}
  - body: {metadata: {finalizers: [mine]}}
    each: [{patch: *jane}, {patch: *approval}, {patch: *status}]

  # Who may approve and sign.
  - post: /apis/rbac.authorization.k8s.io/v1/clusterroles
    body:
      metadata: {name: approver}
      rules:
        - {verbs: [patch], apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests/approval, certificatesigningrequests/status]}
        - {verbs: [approve], apiGroups: [certificates.k8s.io], resources: [signers], resourceNames: [example.com/*]}
  - post: /apis/rbac.authorization.k8s.io/v1/clusterrolebindings
    body: {metadata: {name: approver}, roleRef: {kind: ClusterRole, name: approver}, subjects: [{kind: User, name: approver}]}
  - {post: *all, body: *request, with: {metadata.name: other, spec.signerName: example.org/signer}}
  - headers: {Impersonate-User: approver}
    each:
      - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/other/approval, body: {status: {conditions: [*approved]}}}
      - {patch: *approval, body: {status: {conditions: [*approved]}}}
      - {patch: *status, body: {status: {certificate: *certificate}}}
      - {patch: *status, body: {metadata: {labels: {c: d}}}}

  - {patch: *approval, body: {status: {conditions: null}}}
  - {patch: *status, body: {status: {conditions: null}}}
  - {patch: *status, body: {status: {conditions: [{type: Approved, status: "True", reason: Changed}, {type: Failed, status: "True"}]}}}
  - {patch: *status, body: {status: {certificate: *certificate}}}
  - {patch: *status, body: {status: {certificate: null}}}
  - {patch: /apis/certificates.k8s.io/v1/certificatesigningrequests/other/approval, body: {status: {conditions: [{type: Denied, status: "True"}]}}}
  - {get: *all, accept: table}
  - delete: *jane
