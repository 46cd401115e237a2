# A watch over a WebSocket. fabric8 sends its token in a header, and a browser in a subprotocol.
files:
  watch.py: |
    import base64, json, websocket
    from kubernetes import client, config

    config.load_kube_config()
    server = client.Configuration.get_default_copy()
    bearer = next(iter(server.api_key.values()))

    def protocol(token):
        return "base64url.bearer.authorization.k8s.io." + base64.urlsafe_b64encode(token.encode()).decode().rstrip("=")

    def show(frame):
        if isinstance(frame, bytes):
            return frame[:7]
        event = json.loads(frame)
        return event["type"], event["object"]["metadata"]["name"], frame[-1]

    def watch(case, query="", **options):
        url = server.host.replace("https", "wss") + "/api/v1/namespaces?watch=1&timeoutSeconds=1&labelSelector=a" + query
        try:
            socket = websocket.create_connection(url, sslopt={"ca_certs": server.ssl_ca_cert}, **options)
        except websocket.WebSocketBadStatusException as refusal:
            return print(case, refusal.status_code)
        frames = [show(socket.recv()) for _ in range(2)]
        print(case, socket.subprotocol, frames, socket.recv_data())

    header, token = {"Authorization": bearer}, protocol(bearer.split()[1])
    watch("header", header=header)
    watch("protobuf", header=header | {"Accept": "application/vnd.kubernetes.protobuf"})
    watch("subprotocol", subprotocols=[token, "watch"])
    watch("only the token", subprotocols=[token])
    watch("a wrong token", subprotocols=[protocol("wrong"), "watch"])
    watch("two tokens", subprotocols=[token, token, "watch"])
    watch("two protocols", header=header, subprotocols=["a", "b"])
    watch("no origin", header=header, suppress_origin=True)
    watch("no credentials")
    watch("a bad query", "&resourceVersionMatch=Exact", header=header)
steps:
  - run: kubectl label namespace default kube-public a=b
  - run: python -u watch.py
