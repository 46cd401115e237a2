# auth, tokens, impersonation and certificates.
controllers: true
files:
  request: |
    # Asks for a certificate: request NAME SIGNER USAGES [openssl's options]...
    openssl req -new -nodes -keyout "$1.key" -out "$1.csr" "${@:4}" 2> /dev/null
    kubectl create -f - << END
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: $1}
    spec: {signerName: kubernetes.io/$2, usages: [$3], expirationSeconds: 3600, request: $(base64 -w0 "$1.csr")}
    END
  describe: |
    kubectl wait "csr/$1" --for=jsonpath={.status.certificate}
    kubectl get "csr/$1" -o jsonpath={.status.certificate} | base64 -d > "$1.crt"
    openssl x509 -in "$1.crt" -noout -subject -ext keyUsage,extendedKeyUsage,basicConstraints,subjectAltName
    for seconds in 3400 3700; do openssl x509 -in "$1.crt" -noout -checkend $seconds; done
steps:
  - run: kubectl auth whoami
  - run: kubectl auth whoami --as visitor --as-group guests
  - run: kubectl create serviceaccount operator
  - run: kubectl create role operator --verb=get,list --resource=pods
  - run: kubectl create rolebinding operator --role=operator --serviceaccount=$(ns):operator
  - run: kubectl auth can-i list pods --as system:serviceaccount:$(ns):operator
  - run: kubectl auth can-i delete pods --as system:serviceaccount:$(ns):operator
  - run: kubectl auth can-i --list --as system:serviceaccount:$(ns):operator | sort
  - run: kubectl get secrets --as visitor
  - run: kubectl create token operator > token
  - run: kubectl create token missing
  - run: kubectl --token `cat token` auth whoami -o jsonpath={.status.userInfo.username}
  - run: kubectl --token `cat token` get pods,secrets

  - run: bash request user kube-apiserver-client 'client auth' -newkey rsa:2048 -subj /CN=user/O=dev
  - run: bash request node kubelet-serving 'digital signature, server auth' -newkey ed25519 -subj /O=system:nodes/CN=system:node:a -addext subjectAltName=DNS:a.example.com,IP:127.0.0.1
  - run: bash request stranger kube-apiserver-client 'client auth' -newkey ed25519 -subj /CN=stranger
  - run: kubectl certificate deny stranger
  - run: kubectl certificate approve stranger
  - run: kubectl certificate approve user node
  - run: bash describe user
  - run: bash describe node
  - run: kubectl get csr
