# A server keeps no history for watches from before it was ready.
steps:
  - {post: configmaps, body: {metadata: {name: a}}}
  - {watch: configmaps?resourceVersion=1, count: 1}
  - {watch: configmaps?resourceVersion=1&timeoutSeconds=2, count: all, accept: table}
