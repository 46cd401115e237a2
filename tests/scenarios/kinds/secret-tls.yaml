# The warning for a TLS Secret whose pair is unusable. These keys were made for this file, and guard nothing.
define:
  - &rsa_certificate |
    -----BEGIN CERTIFICATE-----
    MIIBmjCCAQMCFGZkbLTYPzt2w4vdlvGN4n9u7iIUMA0GCSqGSIb3DQEBCwUAMAwx
    CjAIBgNVBAMMAWEwHhcNMjcwMTAyMTkyNjQwWhcNMjcwMTAzMTkyNjQwWjAMMQow
    CAYDVQQDDAFhMIGfMA0GCSqGSIb3DQEBAQUAA4GNADCBiQKBgQDViqCW89OynT9h
    DqKgQj6oiafWJlQRA4bA5QidZa46CBzjzM3OKd1MYb7ebUE8wvONXRR/2OTLle9U
    dQXXWt8K7V1QrFNk9SW3G/NkxtJWNadzCRBQ8EYh+tvnU4cvk+kfkFemv+s92Wkt
    730T1GUkWG3NmTIMfbJkl/h9K1TlxwIDAQABMA0GCSqGSIb3DQEBCwUAA4GBAFD0
    BWFP+f1PHTSOGyXxsKkonLMSVAx3QWEgWiVYALMm7c7CkWGSvkpK7s3hAUS4VsWt
    pg1Oo05IE6m3oknqnylwi4gOA+nnzngljPEoQWOJbU3nWddBhPtN4ilQ11xc+jhO
    jaOIfok1IM413JcA+1oTgFwm5Pam1TmOPSND0bN6
    -----END CERTIFICATE-----
  - &rsa_pkcs1 |
    -----BEGIN RSA PRIVATE KEY-----
    MIICXgIBAAKBgQDViqCW89OynT9hDqKgQj6oiafWJlQRA4bA5QidZa46CBzjzM3O
    Kd1MYb7ebUE8wvONXRR/2OTLle9UdQXXWt8K7V1QrFNk9SW3G/NkxtJWNadzCRBQ
    8EYh+tvnU4cvk+kfkFemv+s92Wkt730T1GUkWG3NmTIMfbJkl/h9K1TlxwIDAQAB
    AoGBAKiFZoa6le73ufTWn/DpVpmbSSDvzpg+uDGyjkHo5L5XeLUuA50X3NVSrlbK
    0hkpoRuGwY7DlIw2H1H/qER0Kl/7/SveTTxXX2HD2STcobdtW/pPiaQ7OvYJwqc1
    zVlzo8AalEdBYk8PSu5KBYV0G2D1nwGn579cHU6eVJfNV6VBAkEA8lMtSP0b9KhA
    4Qk+UfGz9CLF0A6hkUHuQ4MgjuNec6UsBNgH/BV7szP2dZOWgwjB8FxUWaafAKrL
    HYQ78bq3uwJBAOGXnzudbeyDrE4GqDrLY6gFLFqbB19+3q0giu78rZoVDIoXRVM2
    BL6wdQa+Ier/ERtyVWDCoXYTs/OHRV+KK2UCQGwCLO4aewpqsDhdoVxu6jHICfl5
    fAQ9qdCHssxdhazwExW5oJ14ieFPKOwxM2YGUkMrNCGdhcOLXOs0FG/jNJ8CQQCb
    kh86Ul+66jcJ++dJ3HcWKLMkrKKSBYD0bWvCUbg6eOeT12Z0ct0kz7V0d+wWDd4z
    Sk58ktwb/IxtlcyOjU9NAkEAtss8mmHPHuxmyz8kxDPG/0HyRCd1B0POgP77HCib
    H4lD6FLrG/i6uOsVZxtnXc9oBdbVTcM6mFM7ZtsUBwfA6Q==
    -----END RSA PRIVATE KEY-----
  - &rsa_pkcs8 |
    -----BEGIN PRIVATE KEY-----
    MIICeAIBADANBgkqhkiG9w0BAQEFAASCAmIwggJeAgEAAoGBANWKoJbz07KdP2EO
    oqBCPqiJp9YmVBEDhsDlCJ1lrjoIHOPMzc4p3Uxhvt5tQTzC841dFH/Y5MuV71R1
    Bdda3wrtXVCsU2T1Jbcb82TG0lY1p3MJEFDwRiH62+dThy+T6R+QV6a/6z3ZaS3v
    fRPUZSRYbc2ZMgx9smSX+H0rVOXHAgMBAAECgYEAqIVmhrqV7ve59Naf8OlWmZtJ
    IO/OmD64MbKOQejkvld4tS4DnRfc1VKuVsrSGSmhG4bBjsOUjDYfUf+oRHQqX/v9
    K95NPFdfYcPZJNyht21b+k+JpDs69gnCpzXNWXOjwBqUR0FiTw9K7koFhXQbYPWf
    Aafnv1wdTp5Ul81XpUECQQDyUy1I/Rv0qEDhCT5R8bP0IsXQDqGRQe5DgyCO415z
    pSwE2Af8FXuzM/Z1k5aDCMHwXFRZpp8AqssdhDvxure7AkEA4ZefO51t7IOsTgao
    OstjqAUsWpsHX37erSCK7vytmhUMihdFUzYEvrB1Br4h6v8RG3JVYMKhdhOz84dF
    X4orZQJAbAIs7hp7CmqwOF2hXG7qMcgJ+Xl8BD2p0IeyzF2FrPATFbmgnXiJ4U8o
    7DEzZgZSQys0IZ2Fw4tc6zQUb+M0nwJBAJuSHzpSX7rqNwn750ncdxYosySsopIF
    gPRta8JRuDp455PXZnRy3STPtXR37BYN3jNKTnyS3Bv8jG2VzI6NT00CQQC2yzya
    Yc8e7GbLPyTEM8b/QfJEJ3UHQ86A/vscKJsfiUPoUusb+Lq46xVnG2ddz2gF1tVN
    wzqYUztm2xQHB8Dp
    -----END PRIVATE KEY-----
  - &ec_certificate |
    -----BEGIN CERTIFICATE-----
    MIIBEzCBuQIUJsBBKp2KuQbChQjmmWnMc6IJF2cwCgYIKoZIzj0EAwIwDDEKMAgG
    A1UEAwwBYTAeFw0yNzAxMDIxOTI2NDBaFw0yNzAxMDMxOTI2NDBaMAwxCjAIBgNV
    BAMMAWEwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAASFoj5DGFHAIUO24gEff2lq
    D07sAhP8AO09q8KWHnt03OIIgbfUV2sk0b7Se1g5BD72M8fJl7qeSm2bRZQyWGsk
    MAoGCCqGSM49BAMCA0kAMEYCIQClBFUrVszh6U1JZezMeP4GMAiiYIXxJxT7WlpN
    SHhWQwIhAO1xJ5rTMiP5kWeJO1B55cKBbRYdW9kE9w0oFtvICss5
    -----END CERTIFICATE-----
  - &ec_sec1 |
    -----BEGIN EC PARAMETERS-----
    BggqhkjOPQMBBw==
    -----END EC PARAMETERS-----
    -----BEGIN EC PRIVATE KEY-----
    MHcCAQEEIGvSAh3WTIpoW2XH0nomGPpdJli+CyL3p4kTejpkMVNOoAoGCCqGSM49
    AwEHoUQDQgAEhaI+QxhRwCFDtuIBH39pag9O7AIT/ADtPavClh57dNziCIG31Fdr
    JNG+0ntYOQQ+9jPHyZe6nkptm0WUMlhrJA==
    -----END EC PRIVATE KEY-----
  - &ec_pkcs8 |
    -----BEGIN PRIVATE KEY-----
    MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQga9ICHdZMimhbZcfS
    eiYY+l0mWL4LIveniRN6OmQxU06hRANCAASFoj5DGFHAIUO24gEff2lqD07sAhP8
    AO09q8KWHnt03OIIgbfUV2sk0b7Se1g5BD72M8fJl7qeSm2bRZQyWGsk
    -----END PRIVATE KEY-----
  - &ec_other |
    -----BEGIN EC PRIVATE KEY-----
    MHcCAQEEIELOBWA/y6o1LZRyfICyQoLMhCyCJVFRP3ML+KV7HPhMoAoGCCqGSM49
    AwEHoUQDQgAELNB2GZGsYsMJ1J4lq9pAw0qDioFrisQ6OZOnsKf+EAOXicVcZDK0
    w3y/G2LvxGlAGlAVuobgE3wGmlrkBMTVUA==
    -----END EC PRIVATE KEY-----
  - &ed_certificate |
    -----BEGIN CERTIFICATE-----
    MIHSMIGFAhQjFn7jqLZpoGYIAE2arM80DMFpjDAFBgMrZXAwDDEKMAgGA1UEAwwB
    YTAeFw0yNzAxMDIxOTI2NDBaFw0yNzAxMDMxOTI2NDBaMAwxCjAIBgNVBAMMAWEw
    KjAFBgMrZXADIQAwfC8EHKQ7ccIQSsiol0y9t29GXRDPTfHUeZu4yXqnFDAFBgMr
    ZXADQQCQl/PkdpynavXhQSNIkGQ+naZ2qdVzclnTM0NCfv6KcCrUZRxvNiwKdJPV
    h368DYBmpcj3RdAnUSe9i/FQhwsF
    -----END CERTIFICATE-----
  - &ed_key |
    -----BEGIN PRIVATE KEY-----
    MC4CAQAwBQYDK2VwBCIEIBCr8TSAPHnnBO+JVwM3psHpOZhHVmXqYPTTo1tGg5hp
    -----END PRIVATE KEY-----
  - &ed_other |
    -----BEGIN PRIVATE KEY-----
    MC4CAQAwBQYDK2VwBCIEIJMW064AUyboiBjT3LkZXu2H/z3f77ztiQhXkzohy4aX
    -----END PRIVATE KEY-----
  - &junk_certificate "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
  - &junk_key "-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n"
  - &request "-----BEGIN CERTIFICATE REQUEST-----\nAAAA\n-----END CERTIFICATE REQUEST-----\n"
steps:
  - post: secrets
    body: {metadata: {name: s$(step)}, type: kubernetes.io/tls}
    only: [kind]
    cases:
      RSA: {stringData: {tls.crt: *rsa_certificate, tls.key: *rsa_pkcs1}}
      RSA in PKCS 8: {stringData: {tls.crt: *rsa_certificate, tls.key: *rsa_pkcs8}}
      ECDSA: {stringData: {tls.crt: *ec_certificate, tls.key: *ec_sec1}}
      ECDSA in PKCS 8: {stringData: {tls.crt: *ec_certificate, tls.key: *ec_pkcs8}}
      Ed25519: {stringData: {tls.crt: *ed_certificate, tls.key: *ed_key}}
      empty: {stringData: {tls.crt: "", tls.key: ""}}
      no key: {stringData: {tls.crt: *ec_certificate, tls.key: x}}
      switched: {stringData: {tls.crt: *ec_pkcs8, tls.key: *ec_certificate}}
      other blocks: {stringData: {tls.crt: *ec_sec1, tls.key: *ec_sec1}}
      two certificates: {stringData: {tls.crt: *ec_certificate, tls.key: *ec_certificate}}
      request for a key: {stringData: {tls.crt: *ec_certificate, tls.key: *request}}
      malformed certificate: {stringData: {tls.crt: *junk_certificate, tls.key: *junk_key}}
      malformed key: {stringData: {tls.crt: *ec_certificate, tls.key: *junk_key}}
      other algorithm: {stringData: {tls.crt: *rsa_certificate, tls.key: *ec_pkcs8}}
      other ECDSA key: {stringData: {tls.crt: *ec_certificate, tls.key: *ec_other}}
      other Ed25519 key: {stringData: {tls.crt: *ed_certificate, tls.key: *ed_other}}
  - {name: on update, patch: secrets/s1, body: {stringData: {tls.key: ""}}, only: [kind]}
