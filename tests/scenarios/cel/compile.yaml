# Which expressions a definition may hold, and what they are estimated to cost.
define:
  - &item
    type: object
    properties:
      text: {type: string, maxLength: 20}
      word: {type: string, enum: [a, three]}
      count: {type: integer}
      ratio: {type: number}
      flag: {type: boolean}
      port: {x-kubernetes-int-or-string: true, maxLength: 10}
      share: {x-kubernetes-int-or-string: true, maxLength: 10}
      absent: {type: string, maxLength: 5}
      nothing: {type: string, nullable: true, maxLength: 5}
      span: {type: string, format: duration}
      day: {type: string, format: date}
      time: {type: string, format: date-time}
      data: {type: string, format: byte, maxLength: 30}
      namespace: {type: string, maxLength: 5}
      x-y.z/w__v: {type: integer}
      numbers: {type: array, maxItems: 7, items: {type: integer}}
      names: {type: array, maxItems: 5, items: {type: string, maxLength: 10}}
      set: {type: array, maxItems: 5, x-kubernetes-list-type: set, items: {type: integer}}
      labels: {type: object, maxProperties: 4, additionalProperties: {type: string, maxLength: 15}}
      free: {type: object, x-kubernetes-preserve-unknown-fields: true}
      any: {x-kubernetes-preserve-unknown-fields: true}
      groups:
        type: array
        maxItems: 3
        items:
          type: array
          maxItems: 3
          x-kubernetes-list-type: map
          x-kubernetes-list-map-keys: [name]
          items:
            type: object
            required: [name]
            properties: {name: {type: string, maxLength: 8}, size: {type: integer}}
    x-kubernetes-validations: [{rule: 'true'}]
  - &attempt
    post: /apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All
    only: [details.causes]
    mask: ['selfType([^ ,)]*)', '(<input>:\d+:\d+: Syntax error(?s).*)', 'error parsing regexp.*']
    body:
      metadata: {name: samples.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {kind: Sample, plural: samples}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
steps:
  - <<: *attempt
    with:
      spec.versions.0.schema.openAPIV3Schema.properties.spec:
        <<: *item
        x-kubernetes-validations:
          - rule: 'self.count'
          - rule: 'self.port'
          - rule: 'self.unknown == 1'
          - rule: 'has(self.unknown)'
          - rule: 'self.any == 1'
          - rule: 'self.free.a == 1'
          - rule: 'other == 1 || self.count.a'
          - rule: "self.count == 'a'"
          - rule: 'self.count == 1.0'
          - rule: 'self.count + 1.0 > 0'
          - rule: 'self.text == null'
          - rule: 'self.groups[0][0] != null && self.span != null'
          - rule: 'self.text.nothing()'
          - rule: 'self.text.startsWith(1)'
          - rule: 'size(self.count) > 0'
          - rule: 'self.count && true'
          - rule: 'self.count ? true : false'
          - rule: "(self.flag ? 1 : 'a') == 1"
          - rule: "self.numbers['a'] == 1"
          - rule: "self.text[0] == 'a'"
          - rule: 'self.count.all(x, true)'
          - rule: 'self.numbers.all(x, x)'
          - rule: 'self.numbers.filter(x, x).size() > 0'
          - rule: 'self.numbers.exists_one(x, x)'
          - rule: 'self.numbers.all(x.y, true)'
          - rule: 'self.numbers.map(1, true) == []'
          - rule: 'self.numbers.all(x, x, true)'
          - rule: 'has(self)'
          - rule: "has(self.labels['a'])"
          - rule: "[1, 'a'].size() == 2"
          - rule: "{'a': 1, 'b': 'c'}.size() == 2"
          - rule: '[self.port, 1].size() == 2'
          - rule: "[[], [1]].size() == 2 && [] == [1] && {} != {'a': 1}"
          - rule: 'self.numbers == self.names'
          - rule: '1 in self.names'
          - rule: 'self.?count == 1'
          - rule: "self.?count.orValue('a') == 1"
          - rule: '[?1] == []'
          - rule: "self.text.matches('(')"
          - rule: "self.text.matches('a(?=b)')"
          - rule: 'self.text.matches(''a++'') || self.text.matches(''a{1001}'') || self.text.matches(r''\u0041'') || self.text.matches(''(?x)a'') || self.text.matches(r''(a)\1'')'
          - rule: "self.text.find('(') == ''"
          - rule: "duration('x') > self.span"
          - rule: "timestamp('x') > self.day"
          - rule: "int('x') == 1"
          - rule: "'%d'.format(['a']) == ''"
          - rule: "'%s %s'.format([1]) == ''"
          - rule: "'%s'.format([1, 2]) == ''"
          - rule: "'%z'.format([1]) == ''"
          - rule: 'self.numbers.sort() == []'
          - rule: 'self.numbers.distinct() == []'
          - rule: "self.text.reverse() == ''"
          - rule: 'lists.range(1) == []'
          - rule: 'math.greatest(1, 2) == 2'
          - rule: 'cel.bind(x, 1, x == 1)'
          - rule: "quantity('1').sign() == 1"
          - rule: "quantity('1') < quantity('2')"
          - rule: "authorizer.path('/').check('get').allowed()"
          - rule: '9223372036854775808 > 0'
          - rule: 'if == 1'
          - rule: "'é' == 1"
          - rule: 'self.count =='
          - rule: 'self.count = 1'
          - rule: '(true'
          - rule: "'a"
          - rule: 'true true'

  # With a million items, the factor in the message is a tenth of a rule's own cost.
  - <<: *attempt
    with:
      spec.versions.0.schema.openAPIV3Schema.properties.spec:
        type: array
        maxItems: 1000000
        items:
          <<: *item
          x-kubernetes-validations:
            - rule: "self.text == self.text && self.word != 'abcdefghijklmno' && self.count == 1 && self.port == self.share"
            - rule: "self.text.matches('^[a-z]+$') && self.text.contains('abcdefghijkl') && self.text.startsWith('abcdefghijkl')"
            - rule: "self.text + self.word < self.text + 'a' && string(self.data) == self.text && bytes(self.text) == self.data"
            - rule: "self.numbers.all(n, n > 0) && self.names.exists(n, n == 'abcdefghijklmno') && self.numbers.exists_one(n, n == 1)"
            - rule: "self.names.map(n, n + 'a').all(n, n.contains('abc')) && self.names.filter(n, n != '').size() > 0"
            - rule: "self.names.map(n, n != '', n).exists(n, n in self.names)"
            - rule: "self.labels.all(k, k.matches('^a+$') && self.labels[k].matches('^a+$')) && 'a' in self.labels"
            - rule: "self.labels.all(k, v, v.contains(k + 'a')) && self.names.all(i, n, i > 0 && n.matches('a'))"
            - rule: 'self.labels.transformMap(k, v, v).size() + self.labels.transformMapEntry(k, v, {v: k}).size() + self.names.transformList(i, n, i > 0, n).size() > 0'
            - rule: 'self.groups.all(g, g.all(a, g.exists_one(b, a.name == b.name && has(a.size))))'
            - rule: "['abc', 'defghijklmnop'].all(x, self.text.contains(x)) && self.word in ['a', 'b'] && {'a': self.text}['a'].matches('a')"
            - rule: "self.?text.orValue('') == 'abcdefghijklmno' && self.?labels.a.hasValue() && self.?count.optMap(c, c + 1).hasValue() && self.numbers[?0].hasValue()"
            - rule: "self.?text.orValue('').matches('a')"
            - rule: "(self.flag ? self.text : self.word).matches('abcde') && (has(self.count) ? self.count > 0 : self.text == self.text)"
            - rule: "self.text.lowerAscii().trim().substring(1).matches('a') && self.text.indexOf('a') > 0 && self.text.charAt(0) == 'a'"
            - rule: "self.text.replace('a', 'bcd').matches('a') && self.text.replace(self.word, 'b').matches('a')"
            - rule: "self.text.split(',', 3).all(p, p.size() > 0) && self.text.split(',').size() > 0 && self.names.join(', ').matches('a')"
            - rule: "self.text.find('[a-z]+').matches('a') && self.text.findAll('a').size() > 0 && '%s'.format([self.text]) == strings.quote(self.text)"
            - rule: "self.names.isSorted() && self.numbers.sum() > self.numbers.max() && self.names.indexOf('a') > 0 && (self.numbers + self.set).min() > 0"
            - rule: 'sets.contains(self.numbers, self.set) && sets.equivalent(self.numbers, [1]) && self.numbers == self.set'
            - rule: 'isIP(self.text) && ip.isCanonical(self.text) && cidr(self.text).containsIP(self.text) && cidr(self.text).containsCIDR(cidr(self.word)) && ip(self.text) == ip(self.word)'
            - rule: "isURL(self.text) && url(self.text).getHost() == 'a' && url(self.text) == url(self.text) && quantity(self.text) == quantity('1') && isSemver(self.text, true)"
            - rule: "quantity(self.text) != quantity('1')"
            - rule: 'format.dns1123Label().validate(self.text).hasValue()'
            - rule: "self.span > duration('1s') && self.time == self.day && type(self.port) == string && self.port.matches('a') && self.port < self.share && dyn(self.text).matches('a')"
            - rule: "string(self.count).matches('a')"
            - rule: "self.namespace.matches('a')"
            - rule: "self.__namespace__.matches('abcdefghijklmnopqrstuvwxyz') && self.names[0].matches('a')"
