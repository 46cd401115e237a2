# What each keyword of a structural schema does to a custom resource.
reference_crds: [tests/definitions/widgets.yaml]
define:
  - &widget {apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {}}
steps:
  - post: example.com/v1:widgets?dryRun=All
    body: *widget
    ignore: [metadata]
    unordered: [message, details.causes]
    cases:
      preserved: {spec.free=: {a: {b: null}, known: {c: 1}}, spec.anything=: [{a: 1}], spec.freeItems: [{a: {b: 1}}]}
      any key: {spec.open=: {a: 1, b: {c: 1}, d: null}}
      no key: {spec.closed: {a: 1}}
      defaults within defaults: {spec.nested=: {}, spec.filled=: [null], spec.sizes=: {a: null}, spec.maybe=: {}}
      null among choices: {spec.maybe=: {word: null}}
      embedded: {spec.resource: {apiVersion: v1, kind: Thing, metadata: {labels: {a: b}, finalizers: [], extra: 1}, extra: 1}}
      embedded without a kind: {spec.resource: {data: x}}
      embedded with faults: {spec.resource: {apiVersion: a/b/c, kind: a.b, metadata: {name: a/b, namespace: A}}}
      embedded with a number for a kind: {spec.resource: {apiVersion: v1, kind: 1}}
      embedded with unreadable metadata: {spec.resource: {apiVersion: v1, kind: Thing, metadata: {name: 1}}}
      rule for the name: {metadata.name: $(repeat 10 a)}
      too few: {spec: {filled: [], word: é}, spec.sizes=: {}}
      too many: {spec: {filled: [a, b, c], word: abcd, sizes: {a: 1, b: 2, c: 3}}}
      within bounds: {spec: {word: ééé, ratio: 0.3, even: 2, amount: 5%, either: b, both: 15, source: {file: a}}}
      at the lower bound: {spec.ratio: 0}
      at the upper bound: {spec.ratio: 1.5}
      no multiple: {spec: {ratio: 0.25, even: 3}}
      number not listed: {spec.even: 4}
      very large: {spec.ratio: 2.5e+30}
      neither number nor text: {spec.amount: true}
      text of the wrong form: {spec.amount: five}
      key twice: {spec.keyed: [{name: a}, {name: a, port: 81}, {name: a, port: 80, note: x}]}
      keyed item is no object: {spec.keyed: [a]}
      none of one: {spec.source=: {}}
      nearly one: {spec.source: {url: a}}
      two of one: {spec.source: {file: a, url: abc}}
      none of any: {spec.either: c}
      some of all: {spec.both: 6}
      none of all: {spec.both: 4}
      the excluded: {spec.both: 10}
      too many replicas: {spec.replicas: 2147483648}
      formats:
        spec.formats:
          bsonobjectid: [507f1f77bcf86cd799439011, 507f1f77]
          byte: [YQ==, YWI=, YQ, "", Y===]
          cidr: [10.0.0.0/8, "::1/128", 010.0.0.0/8, 10.0.0.0]
          creditcard: [4111 1111 1111 1111, "378282246310005", 4111 1111 1111 1112, "0000000000000000"]
          date: ["2024-02-29", "2023-02-29", "2024-2-1"]
          date-time: ["2024-02-29T10:00:00Z", "2024-02-29t10:00:00.5+01:00", "2024-02-29T24:00:00Z", "2024-02-29T10:00:00", "2024-02-29"]
          duration: [1h30m, 3 days, 2w, "5", 1 month, soon]
          email: [a@example.com, A B <a@b>, a, a@, a b@c, a..b@c]
          hexcolor: ["#fff", A0b1c2, "#ffff"]
          hostname: [a, example.com, a-b.example.com, a-b, ab-c, -a.com, a.b1, a_b.com, ""]
          ipv4: [10.0.0.1, 010.0.0.1, "::1", 10.0.0.256]
          ipv6: ["::1", "::ffff:10.0.0.1", 10.0.0.1]
          isbn: ["0321751043", 978-0321751041, 080442957X, "0321751044", "9780321751042"]
          k8s-long-name: [a.b, A]
          k8s-short-name: [a-b, a.b]
          mac: ["00:00:5e:00:53:01", 0000.5e00.5301, "00:00:5e"]
          password: [""]
          rgbcolor: ["rgb(0, 128,255)", "rgb(0,0,256)", "rgb(00,0,0)"]
          ssn: [123-45-6789, "123456789"]
          unknown: [anything]
          uri: ["https://example.com/a?b", /a, "mailto:a", a/b, "http://a b", "http://a:b", /%zz, ""]
          uuid: [123E4567-e89b-12d3-a456-426614174000, 123e4567e89b12d3a456426614174000, abc]
          uuid3: [123e4567-e89b-32d3-0456-426614174000, 123e4567-e89b-42d3-a456-426614174000]
          uuid4: [123e4567-e89b-42d3-A456-426614174000, 123e4567-e89b-42d3-0456-426614174000]
          uuid5: [123e4567-e89b-52d3-8456-426614174000, 123e4567-e89b-42d3-8456-426614174000]
      other types for a format: {spec.formats.date: [1, 1.5, true, [], {}]}
  - name: OpenAPI
    get: /openapi/v3/apis/example.com/v1
    only: [components.schemas.(com.example.v1.Widget)]
