//! What holds for the stand-ins as for the real programs.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use coracle_harness::{Client, Daemon, Endpoint, Envtest, free_ports};
use rcgen::{CertificateParams, DistinguishedName, DnType, KeyPair, PublicKeyData};
use ring::digest::{SHA256, digest};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::{CONFIG_MAPS, assert_refused, get, post, stand_ins};

const PODS: &str = "/api/v1/namespaces/default/pods";
const SERVICES: &str = "/api/v1/namespaces/default/services";

fn assets() -> Result<(TempDir, PathBuf)> {
    let (folder, assets) = stand_ins()?;
    Ok((folder, env::var_os("CORACLE_TEST_ASSETS").map_or(assets, Into::into)))
}

fn pod() -> Value {
    json!({"metadata": {"name": "web"}, "spec": {"containers": [{"name": "app", "image": "nginx"}]}})
}

fn who_is(client: &Client) -> Result<Value> {
    Ok(post(client, "/apis/authentication.k8s.io/v1/selfsubjectreviews", json!({}))?["status"]["userInfo"].take())
}

fn bearer(endpoint: &Endpoint, token: &str) -> Result<Client> {
    Client::new(&Endpoint { token: token.into(), ..endpoint.clone() })
}

/// A client with a new ServiceAccount's token, and that token's header and claims.
fn service_account(admin: &Client) -> Result<(Client, Value, Value)> {
    const ACCOUNTS: &str = "/api/v1/namespaces/default/serviceaccounts";
    post(admin, ACCOUNTS, json!({"metadata": {"name": "robot"}}))?;
    let answer = post(admin, &format!("{ACCOUNTS}/robot/token"), json!({}))?;
    let token = answer["status"]["token"].as_str().context("no token")?;
    let part = |at| -> Result<Value> {
        Ok(serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(token.split('.').nth(at).context("no such part")?)?)?)
    };
    Ok((bearer(admin.endpoint(), token)?, part(0)?, part(1)?))
}

#[test]
fn controller_runtime_starts_restarts_and_stops_them() -> Result<()> {
    let (_folder, assets) = assets()?;
    let envtest = Envtest::start(&assets)?;
    let apiserver = envtest.launch(&mut envtest.apiserver()?)?;
    let (admin, visitor) = (envtest.user("admin", "system:masters")?, envtest.user("ada", "visitors")?);

    assert_eq!(who_is(&visitor)?["groups"], json!(["visitors", "system:authenticated"]));
    assert_refused(visitor.get(PODS), r#"User \"ada\" cannot list resource"#);
    let (robot, header, claims) = service_account(&admin)?;
    let issuer = format!("{}/", envtest.endpoint.url);
    assert_eq!((&header["alg"], &claims["iss"], &claims["aud"]), (&json!("ES256"), &json!(issuer), &json!([issuer])));
    assert_refused(admin.get("/apis/agones.dev/v1"), "404");

    let mut pod = pod();
    pod["metadata"]["ownerReferences"] = json!([{"apiVersion": "v1", "kind": "Pod", "name": "gone", "uid": "1"}]);
    let pod = post(&admin, PODS, pod)?;
    drop(apiserver);
    let apiserver = envtest.launch(&mut envtest.apiserver()?)?;
    assert_eq!(get(&admin, &format!("{PODS}/web"))?, pod, "nothing acts, and nothing is lost");
    assert_eq!(who_is(&robot)?["username"], "system:serviceaccount:default:robot");

    apiserver.terminate()?;
    envtest.etcd.terminate()
}

#[test]
fn the_flags_that_a_suite_adds_are_honoured() -> Result<()> {
    let (_folder, assets) = assets()?;
    let envtest = Envtest::start(&assets)?;
    fs::write(envtest.folder.path().join("tokens.csv"), "s3cret,bob,7,\"red,blue\"\n")?;
    let flags = "--token-auth-file=tokens.csv --service-node-port-range=4000-4001 --api-audiences=near,far \
        --disable-admission-plugins=NamespaceLifecycle --enable-admission-plugins=PodSecurity \
        --default-unreachable-toleration-seconds=7 --runtime-config=autoscaling/v2=false,api/alpha=false,apps/v1 \
        --feature-gates=WatchList=true,ImageVolume=false --max-requests-inflight=900 -v 0 --shutdown-send-retry-after";
    let apiserver = envtest.launch(envtest.apiserver()?.args(flags.split(' ')))?;
    let admin = envtest.user("admin", "system:masters")?;

    let bob = json!({"username": "bob", "uid": "7", "groups": ["red", "blue", "system:authenticated"]});
    assert_eq!(who_is(&bearer(&envtest.endpoint, "s3cret")?)?, bob);
    assert_eq!(service_account(&admin)?.2["aud"], json!(["near", "far"]));

    let service = |name, port: Option<u16>| json!({"metadata": {"name": name}, "spec": {"type": "NodePort", "ports": [{"port": 80, "nodePort": port}]}});
    assert_refused(post(&admin, SERVICES, service("high", Some(30_000))), "The range of valid ports is 4000-4001");
    post(&admin, SERVICES, service("first", Some(4000)))?;
    let spec = &post(&admin, SERVICES, service("second", None))?["spec"];
    assert_eq!(spec["ports"][0]["nodePort"], 4001);
    assert!(spec["clusterIP"].as_str().is_some_and(|address| address.starts_with("10.0.0.")), "{spec}");

    post(&admin, "/api/v1/namespaces/nowhere/configmaps", json!({"metadata": {"name": "lost"}}))?;
    let tolerations = &post(&admin, PODS, pod())?["spec"]["tolerations"];
    assert_eq!([0, 1].map(|at| &tolerations[at]["tolerationSeconds"]), [300, 7]);

    assert_eq!(
        get(&admin, "/apis/autoscaling")?["versions"],
        json!([{"groupVersion": "autoscaling/v1", "version": "v1"}])
    );
    assert_refused(admin.get("/apis/apiregistration.k8s.io/v1/apiservices/v2.autoscaling"), "404");
    let autoscaler = json!({"metadata": {"name": "web"}, "spec": {"maxReplicas": 2, "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}}});
    post(&admin, "/apis/autoscaling/v1/namespaces/default/horizontalpodautoscalers", autoscaler)?;

    let _still_open = admin.watch(&format!("{CONFIG_MAPS}?watch=1"))?;
    apiserver.terminate()
}

#[test]
fn with_every_default_plugin_a_pod_needs_its_account() -> Result<()> {
    let (_folder, assets) = assets()?;
    let envtest = Envtest::start(&assets)?;
    let usual = envtest.apiserver()?;
    let flags = usual.get_args().filter(|flag| *flag != "--disable-admission-plugins=ServiceAccount");
    let _apiserver = envtest.launch(Command::new(usual.get_program()).current_dir(&envtest.folder).args(flags))?;
    assert_refused(post(&envtest.user("admin", "system:masters")?, PODS, pod()), "error looking up service account");
    Ok(())
}

/// Its keys are RSA, its client certificate is its own authority, and it does not wait for etcd.
#[test]
fn fabric8_starts_them() -> Result<()> {
    let ((_assets, assets), folder) = (assets()?, tempdir()?);
    let key = KeyPair::from_pem(include_str!("rsa-for-tests.pem"))?;
    let mut user = CertificateParams::default();
    user.distinguished_name = DistinguishedName::new();
    user.distinguished_name.push(DnType::OrganizationName, "system:masters");
    user.distinguished_name.push(DnType::CommonName, "kubeapitest");
    let (user, server) = (user.self_signed(&key)?, CertificateParams::new(["127.0.0.1".into()])?.self_signed(&key)?);
    // Java writes the bare key, without the 26 bytes that PKCS #8 puts before it.
    let bare = pem::encode(&pem::Pem::new("RSA PRIVATE KEY", &key.serialized_der()[26..]));
    for (name, text) in [("apiserver.crt", server.pem()), ("apiserver.key", bare), ("client.crt", user.pem())] {
        fs::write(folder.path().join(name), text)?;
    }

    let [port, etcd, peer] = free_ports()?;
    let start = |program: &str, flags: String| {
        let mut command = Command::new(assets.join(program));
        Daemon::start(command.current_dir(&folder).args(flags.split(' ')), &folder.path().join(program))
    };
    let _etcd = start(
        "etcd",
        format!(
            "-data-dir data -wal-dir wal --listen-client-urls http://0.0.0.0:{etcd} \
         --advertise-client-urls http://0.0.0.0:{etcd} --initial-cluster default=http://localhost:{peer} \
         --initial-advertise-peer-urls http://localhost:{peer} --listen-peer-urls http://localhost:{peer}"
        ),
    )?;
    let mut apiserver = start(
        "kube-apiserver",
        format!(
            "--cert-dir . --secure-port {port} --etcd-servers http://0.0.0.0:{etcd} --authorization-mode RBAC \
         --service-account-issuer https://localhost --service-account-signing-key-file apiserver.key \
         --service-account-signing-key-file apiserver.key --service-account-key-file apiserver.key \
         --service-account-issuer apiserver.crt --disable-admission-plugins ServiceAccount --client-ca-file client.crt \
         --service-cluster-ip-range 10.0.0.0/24 --allow-privileged"
        ),
    )?;
    let endpoint = Endpoint { url: format!("https://127.0.0.1:{port}"), ca_pem: server.pem(), token: String::new() };
    let admin = Client::certified(&endpoint, &user, &key)?;
    apiserver.wait_until(|| admin.get("/readyz").and_then(|_| admin.get("/api/v1/namespaces/default")))?;

    assert_eq!(who_is(&admin)?["username"], "kubeapitest");
    let (robot, header, claims) = service_account(&admin)?;
    assert_eq!(who_is(&robot)?["username"], "system:serviceaccount:default:robot");
    assert_eq!(claims["aud"], json!(["https://localhost", "apiserver.crt"]));
    let id = BASE64_URL_SAFE_NO_PAD.encode(digest(&SHA256, &key.subject_public_key_info()));
    assert_eq!(header, json!({"alg": "RS256", "kid": id}));
    let published = &get(&admin, "/openid/v1/jwks")?["keys"][0];
    assert_eq!((&published["kid"], &published["e"]), (&json!(id), &json!("AQAB")));
    assert_eq!(published["n"].as_str().map(str::len), Some(342));
    Ok(())
}
