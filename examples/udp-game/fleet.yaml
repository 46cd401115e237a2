apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: udp-game
spec:
  replicas: 3
  template:
    metadata:
      annotations:
        coracle.test/game: manual
    spec:
      ports:
        - name: play
          portPolicy: Passthrough
      players:
        initialCapacity: 2
      template:
        spec:
          containers:
            - name: game
              image: example.com/udp-game:1
