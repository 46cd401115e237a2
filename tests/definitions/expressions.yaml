# A rule that is true says nothing, so the answer lists those that are false or fail.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: samples.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Sample, plural: samples}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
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
              x-kubernetes-validations:
                - rule: '1 + 2 * 3 - 4 / 2 % 3 == 5 && -7 / 2 == -3 && -7 % 2 == -1 && 0x1F == 31 && 2u * 3u == 6u && .5e1 == 5.0 && --1 == 1'
                - rule: '9223372036854775807 + self.count > 0'
                - rule: '-9223372036854775808 / (2 - self.count) > 0'
                - rule: '1 / (self.count - 3) == 0'
                - rule: '1 % (self.count - 3) == 0'
                - rule: '0u - uint(self.count) > 0u'
                - rule: '1 / (self.count - 3) == 0 || true'
                - rule: '!(1 / (self.count - 3) == 0 && false)'
                - rule: 'self.count < 3.5 && 2u < self.count && self.ratio == 2.0 && dyn(self.ratio) == 2 && dyn(1u) == 1'
                - rule: '''\x41\101\u00e9\n'' == "AAé\n" && r''\n''.size() == 2 && """a"b""" == ''a"b'' && b''\xff''.size() == 1 && b''é''.size() == 2'
                - rule: "size(self.text) == 11 && self.text.size() == 11 && self.text < 'i' && b'a' < b'b' && false < true"
                - rule: "self.absent == ''"
                - rule: "self.nothing == ''"
                - rule: '!has(self.absent) && !has(self.nothing) && has(self.text) && has(self.labels.a) && !has(self.labels.z)'
                - rule: "self.labels['z'] == ''"
                - rule: 'self.numbers[9] == 0'
                - rule: 'self.numbers[self.count - 4] == 0'
                - rule: "'a' in self.labels && 3 in self.numbers && !(4 in self.numbers) && {'a': 1}['a'] == 1 && {1: 'x'}[1] == 'x'"
                - rule: "self.__namespace__ == 'ns' && self.x__dash__y__dot__z__slash__w__underscores__v == 1 && self.namespace == 'ns'"
                - rule: "type(self.port) == int && type(self.share) == string && self.port == 80 && self.share == '5%' && self.port != '80'"
                - rule: 'self.share > 1'
                - rule: "self.port.startsWith('8')"
                - rule: 'self.port.size() > 0'
                - rule: "self.port.lowerAscii() == ''"
                - rule: "self.port.matches('8')"
                - rule: "self.port + 'a' == ''"
                - rule: 'self.port.all(x, true)'
                - rule: 'self.port.a == 1'
                - rule: 'type(self) == map && type(self.numbers) == list && type(1u) != int && type(type(1)) == type && type(null) == null_type'
                - rule: 'type(self.span) == google.protobuf.Duration && type(self.time) == google.protobuf.Timestamp'
                - rule: "self.span == duration('49h') && self.day == timestamp('2024-02-29T00:00:00Z') && self.data == b'hi'"
                - rule: "self.time - self.day == duration('22h30m0.5s') && self.day + duration('24h') > self.time"
                - rule: 'self.set == [3, 2, 1] && self.numbers != [1, 2, 3] && self.set + [3, 4] == [4, 3, 2, 1] && size(self.numbers + [3]) == 4'
                - rule: '[3, 2, 1] == self.set'
                - rule: 'self.groups[0] == self.groups[1] && self.groups[0] != self.groups[2] && size(self.groups[0] + self.groups[2]) == 3'
                - rule: '(self.groups[0] + self.groups[2])[0].size == 9'
                - rule: "self.free == self.free && self.labels == {'a': 'x', 'b': 'y'}"
                - rule: 'self.numbers.all(n, n > 0) && self.numbers.exists(n, n == 2) && self.numbers.exists_one(n, n > 2)'
                - rule: 'self.numbers.exists(n, 1 / (n - 3) == -1) && !self.numbers.all(n, 1 / (n - 3) == 5)'
                - rule: 'self.numbers.exists_one(n, 1 / (n - 3) == -1)'
                - rule: 'self.numbers.map(n, n * 2) == [6, 2, 4] && self.numbers.map(n, n > 1, -n) == [-3, -2] && self.numbers.filter(n, n < 3) == [1, 2]'
                - rule: "self.labels.all(k, self.labels[k] != '') && self.labels.all(k, v, k < v) && self.numbers.exists(i, n, i == 2 && n == 2)"
                - rule: 'self.numbers.existsOne(i, n, i == 0) && self.numbers.transformList(i, n, i * n) == [0, 1, 4]'
                - rule: "self.labels.transformMap(k, v, k == 'a', k + v) == {'a': 'ax'} && self.labels.transformMapEntry(k, v, {v: k}) == {'x': 'a', 'y': 'b'}"
                - rule: "self.?absent.orValue('x') == 'x' && self.?text.hasValue() && !self.labels[?'z'].hasValue() && self.?labels.a.value() == 'x'"
                - rule: "self.?absent.value() == ''"
                - rule: 'self.?absent.or(self.?word).optMap(w, w.size()) == optional.of(5) && !self.?count.optFlatMap(c, self.numbers[?c]).hasValue()'
                - rule: "[?self.?absent, ?self.?word] == ['three'] && {?'a': self.?absent}.size() == 0 && !optional.ofNonZeroValue('').hasValue()"
                - rule: "self.numbers.first().value() == 3 && self.numbers.last().value() == 2 && optional.unwrap([self.?absent, self.?word]) == ['three']"
                - rule: "int('-12') == -12 && int(-2.9) == -2 && uint(3) == 3u && double('1e3') == 1000.0 && bool('T') && int(self.day) == 1709164800"
                - rule: 'int(self.text) == 0'
                - rule: 'int(1e19 * self.ratio) == 0'
                - rule: 'uint(-self.count) == 0u'
                - rule: 'duration(self.text) == self.span'
                - rule: 'timestamp(self.text) == self.day'
                - rule: "self.day + duration('2000000h') + duration('2000000h') - self.day > self.span"
                - rule: 'self.text.contains(''lo w'') && self.text.startsWith(''hé'') && self.text.endsWith(''ld'') && self.text.matches(''^h.l+o\\s'') && matches(self.text, ''w'')'
                - rule: "self.text.charAt(1) == 'é' && self.text.charAt(11) == '' && self.text.indexOf('o') == 4 && self.text.indexOf('o', 5) == 7"
                - rule: "self.text.lastIndexOf('o') == 7 && self.text.lastIndexOf('o', 6) == 4 && self.text.indexOf('z') == -1 && self.text.indexOf('') == 0"
                - rule: "self.text.charAt(12) == ''"
                - rule: "self.text.indexOf('o', 30) == -1"
                - rule: "self.text.lastIndexOf('o', 30) == -1"
                - rule: "self.text.substring(3, 2) == ''"
                - rule: "self.text.substring(1, 30) == ''"
                - rule: 'self.text.substring(1, 3) == ''él'' && self.text.substring(11) == '''' && '' a\n''.trim() == ''a'' && self.text.upperAscii() == ''HéLLO WORLD'''
                - rule: "'aaa'.replace('a', 'b', 2) == 'bba' && 'ab'.replace('', '-') == '-a-b-' && 'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a'.split(',', 0) == []"
                - rule: "'abc'.split('') == ['a', 'b', 'c'] && 'abc'.split('', 2) == ['a', 'bc'] && ''.split(',') == [''] && self.names.join('-') == 'b-a'"
                - rule: "'a1b22'.find('[0-9]+') == '1' && 'a1b22'.findAll('[0-9]+') == ['1', '22'] && 'a1b22'.findAll('[0-9]', 2) == ['1', '2']"
                - rule: '''é''.matches(''^\\p{L}$'') && !''é''.matches(''^\\w$'') && ''a{''.matches(''a{'') && ''A.''.matches(''(?i)^[[:alpha:]]\\Q.\\E$'')'
                - rule: '''-''.matches(r''^[\w-.]$'') && ''[''.matches(''^[a[]$'') && ''&''.matches(''[a&&b]'') && ''<_''.matches(r''\<\_'') && ''A]''.matches(r''^\101[]]'') && ''1''.matches(r''^[\PL]{1,}?$'')'
                - rule: "self.numbers.sum() == 6 && self.numbers.min() == 1 && self.names.max() == 'b' && !self.names.isSorted() && self.numbers.indexOf(2) == 2"
                - rule: 'self.numbers.filter(n, n > 9).min() == 0'
                - rule: 'sets.contains(self.numbers, [1, 1]) && sets.equivalent(self.numbers, self.set) && !sets.intersects(self.numbers, [7])'
                - rule: "quantity('1Gi') == quantity('1024Mi') && quantity('1k').add(5).asInteger() == 1005 && quantity('50m').asApproximateFloat() == 0.05"
                - rule: "quantity('1.5').isInteger() || quantity('1').sub(quantity('2')).compareTo(quantity('0')) != -1 || sign(quantity('-1')) != -1 || isQuantity('1x')"
                - rule: "quantity('1000m').isInteger()"
                - rule: "quantity('1.5Gi').isInteger()"
                - rule: "quantity('2Gi').isInteger() && quantity('1e3').isInteger()"
                - rule: "quantity('1.5').asInteger() == 1"
                - rule: "quantity(self.text) == quantity('1')"
                - rule: "ip('10.0.0.1').family() == 4 && ip('::1').isLoopback() && ip('fe80::1').isLinkLocalUnicast() && ip('10.0.0.1').isGlobalUnicast()"
                - rule: "isIP('01.1.1.1') || isIP('::ffff:1.1.1.1') || isIP('fe80::1%a') || ip.isCanonical('2001:DB8::1') || isCIDR('10.0.0.0/08') || isCIDR('10.0.0.0')"
                - rule: "cidr('10.0.0.9/8').containsIP('10.1.1.1') && cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && string(cidr('10.0.0.9/8').masked()) == '10.0.0.0/8'"
                - rule: "cidr('10.0.0.9/8').ip() == ip('10.0.0.9') && cidr('::/0').prefixLength() == 0 && !cidr('::/0').containsIP(ip('1.1.1.1'))"
                - rule: 'ip(self.word).family() == 4'
                - rule: 'cidr(self.word).prefixLength() == 4'
                - rule: "cidr('10.0.0.0/8').containsIP(self.word)"
                - rule: "url('HTTPS://u:p@[::1]:80/a b?k=1&k=2#f').getHost() == '[::1]:80' && url('https://[::1]:80').getHostname() == '::1' && url('/a').getScheme() == ''"
                - rule: "url('https://x/a b').getEscapedPath() == '/a%20b' && url('https://x?k=1&k=2').getQuery() == {'k': ['1', '2']} && url('https://x').getPort() == ''"
                - rule: "isURL('x/y') || isURL('https://a b') || !isURL('mailto:a@b') || isURL('')"
                - rule: "url(self.word).getHost() == ''"
                - rule: "semver('1.2.3-a').isLessThan(semver('1.2.3')) && semver('v01.2', true) == semver('1.2.0+b') && semver('1.2.3').minor() == 2 && !isSemver('1.2')"
                - rule: "!format.dns1123Label().validate('a-b').hasValue() && format.named('uuid').hasValue() && !format.named('x').hasValue() && !format.dns1123LabelPrefix().validate('a-').hasValue()"
                - rule: 'false'
                  messageExpression: "'%s %d %s %s %s %s'.format([self.word, self.count, self.ratio, self.flag, null, int])"
                - rule: 'false'
                  messageExpression: "'%f %.2f %e %x %X %o %b %b 100%%'.format([1234.5, 0.125, 1234.5, 255, 'hi', -8, 5, true])"
                - rule: 'false'
                  messageExpression: "'%s %s'.format([[1, 'a', 2.5, b'x', self.span, self.day], {'b': [true], 'a': null}])"
                - rule: 'false'
                  messageExpression: "'%s %s %s %s'.format([self.span, self.time, self.numbers, self.labels])"
                - rule: 'false'
                  messageExpression: "'%s'.format([[string(1e21), string(1e6), string(123456789.0), string(0.00001), string(-1.0 / 0.0), string(duration('1m1.5s')), string(self.time), string(2u)]])"
                - rule: 'false'
                  messageExpression: 'strings.quote(''a"\\\té'')'
                - rule: 'false'
                  messageExpression: "'%s'.format([[self.time.getFullYear(), self.time.getMonth(), self.time.getDate(), self.time.getDayOfMonth(), self.time.getDayOfYear(), self.time.getDayOfWeek()]])"
                - rule: 'false'
                  messageExpression: "'%s'.format([[self.time.getHours(), self.time.getHours('Asia/Tokyo'), self.time.getMinutes('-01:15'), self.time.getMilliseconds()]])"
                - rule: 'false'
                  messageExpression: "'%s'.format([[self.span.getHours(), self.span.getMinutes(), self.span.getSeconds(), duration('1.5s').getMilliseconds()]])"
                - rule: 'false'
                  messageExpression: "format.dns1035Label().validate('1').value()[0]"
                - rule: 'false'
                  messageExpression: "format.uri().validate('x').value()[0] + format.uuid().validate('x').value()[0] + format.datetime().validate('x').value()[0]"
                - rule: 'false'
                  messageExpression: 'self.absent'
                - rule: 'false'
                  messageExpression: "' '"
                - rule: 'false'
                  messageExpression: '''a\nb'''
