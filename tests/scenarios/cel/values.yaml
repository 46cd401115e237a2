# What expressions come to: operators, macros and each library.
reference_crds: [tests/definitions/expressions.yaml]
steps:
  - post: example.com/v1:samples
    only: [details.causes]
    mask: ['network address parse error during conversion from string: (.*) evaluating']
    body:
      apiVersion: example.com/v1
      kind: Sample
      metadata: {name: sample}
      spec:
        text: héllo world
        word: three
        count: 3
        ratio: 2
        flag: true
        port: 80
        share: 5%
        nothing: null
        span: 2 days 1h
        day: '2024-02-29'
        time: '2024-02-29T23:30:00.5+01:00'
        data: aGk=
        namespace: ns
        x-y.z/w__v: 1
        numbers: [3, 1, 2]
        names: [b, a]
        set: [1, 2, 3]
        labels: {a: x, b: 'y'}
        free: {a: [1]}
        groups:
          - [{name: a, size: 1}, {name: b}]
          - [{name: b}, {name: a, size: 1}]
          - [{name: a, size: 9}, {name: c}]
