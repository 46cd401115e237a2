# Fields and their types. Descriptions are cut, because Coracle has its own.
steps:
  - run: kubectl explain configmap --recursive | sed '/^DESCRIPTION/,/^FIELDS/d'
  - run: kubectl explain secret --recursive | sed '/^DESCRIPTION/,/^FIELDS/d'
  - run: kubectl explain service.spec --recursive | sed '/^DESCRIPTION/,/^FIELDS/d'
  - run: kubectl explain deployment.spec.strategy --recursive | sed '/^DESCRIPTION/,/^FIELDS/d'
  - run: kubectl explain deployment.spec | grep -E '^(GROUP|KIND|VERSION|FIELD)|^  \w'
  - run: kubectl explain pod.spec | grep -E '^(KIND|VERSION|FIELD)|^  \w'
  - run: kubectl explain pod.spec.containers --recursive | sed '/^DESCRIPTION/,/^FIELDS/d'
  - run: kubectl explain pod.spec.nodeName | grep '^FIELD'
  - run: kubectl explain pod.spec.missing
  - run: kubectl explain things
  - run: kubectl explain deployment.spec.strategy --recursive --output plaintext-openapiv2 | sed -n '/^FIELDS/,$p'
