//! A cluster's etcd port: who gets in, what they see, and what they cannot harm.

use std::{fs, sync::Arc};

use anyhow::{Context, Result};
use coracle::{Access, Cluster, Controllers};
use coracle_harness::etcd::{Client, Code, put, range, txn, watch, wire::*};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    rustls::{
        ClientConfig, RootCertStore,
        pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
    },
};

use crate::support::{Test, refusal};

const SERVICES: &str = "/api/v1/namespaces/default/services";

/// A certificate and its key, as PEM.
type Identity = [String; 2];

fn administrator(access: &Access) -> Result<Identity> {
    let read = |name| fs::read_to_string(access.kubeconfig().with_file_name(name));
    Ok([read("admin.crt")?, read("admin.key")?])
}

async fn connect(access: &Access, identity: Option<Identity>) -> Result<Client> {
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_slice(access.ca_pem().as_bytes())?)?;
    #[allow(deprecated, reason = "the server offers only ring")]
    let config = ClientConfig::builder().with_root_certificates(roots);
    let config = match identity {
        None => config.with_no_client_auth(),
        Some([certificate, key]) => config.with_client_auth_cert(
            vec![CertificateDer::from_pem_slice(certificate.as_bytes())?],
            PrivateKeyDer::from_pem_slice(key.as_bytes())?,
        )?,
    };
    let address = access.etcd_url().and_then(|url| url.strip_prefix("https://")).context("no etcd port")?;
    let socket = TcpStream::connect(address).await?;
    Client::over(TlsConnector::from(Arc::new(config)).connect("localhost".try_into()?, socket).await?).await
}

async fn start() -> Result<(Test, Client)> {
    let test = Test::start(Cluster::builder().controllers(Controllers::None).etcd_port(0)).await?;
    let access = test.cluster.listen().await?;
    let etcd = connect(access, Some(administrator(access)?)).await?;
    Ok((test, etcd))
}

fn service(name: &str) -> Value {
    json!({"metadata": {"name": name}, "spec": {"clusterIP": "10.96.0.50", "ports": [{"port": 80}]}})
}

fn delete(key: &'static str, end: &'static str) -> Request {
    Request::DeleteRange(DeleteRangeRequest { key: key.into(), range_end: end.into(), prev_kv: false })
}

#[tokio::test]
async fn an_object_is_json_at_its_resource_version_and_its_claim_is_unseen() -> Result<()> {
    let (test, etcd) = start().await?;
    let everything = WatchCreateRequest { range_end: "\0".into(), ..Default::default() };
    let mut changes = etcd.open::<_, WatchResponse>(path::WATCH, watch(everything)).await?;
    assert!(changes.next().await?.created);

    let mut created = test.post(SERVICES, &service("web")).await?;
    let version = created["metadata"].as_object_mut().and_then(|metadata| metadata.remove("resourceVersion"));
    let stored = etcd.call::<RangeResponse>(path::RANGE, range("/registry/services/default/web", "")).await?.kvs;
    assert_eq!(serde_json::from_slice::<Value>(&stored[0].value)?, created);
    assert_eq!(version, Some(stored[0].mod_revision.to_string().into()));

    let mut seen = Vec::new();
    while !seen.contains(&stored[0]) {
        seen.extend(changes.next().await?.events.into_iter().filter_map(|event| event.kv));
    }
    seen.extend(etcd.call::<RangeResponse>(path::RANGE, range("\0", "\0")).await?.kvs);
    assert_eq!(seen.iter().find(|kv| !kv.key.starts_with(b"/registry/")), None);
    Ok(())
}

#[tokio::test]
async fn objects_are_read_only_and_every_other_key_is_free() -> Result<()> {
    let (test, etcd) = start().await?;
    test.post(SERVICES, &service("web")).await?;
    let signing_keys = test.get("/openid/v1/jwks").await?;

    let forged = Request::Put(put("/registry/pods/default/web", "{}"));
    let in_the_branch_not_taken = Request::Txn(TxnRequest { failure: txn([forged.clone()]).success, ..txn([]) });
    for write in [forged, in_the_branch_not_taken, delete("/registry/a", ""), delete("/", "0"), delete("\0", "\0")] {
        let refused = etcd.call::<TxnResponse>(path::TXN, txn([write])).await.err().context("it was written")?;
        assert_eq!((refused.code(), refused.message()), (Code::PermissionDenied, "etcdserver: permission denied"));
    }

    // The cluster has a key of the first name too.
    let names = ["/keys/service-accounts", "/registry", "/registry0", "other"];
    etcd.call::<TxnResponse>(path::TXN, txn(names.map(|name| Request::Put(put(name, "mine"))))).await?;
    let all = etcd.call::<RangeResponse>(path::RANGE, range("\0", "\0")).await?.kvs;
    assert!(all.is_sorted_by_key(|kv| &kv.key));
    assert_eq!(Vec::from_iter(all.iter().filter(|kv| kv.value == "mine").map(|kv| &kv.key)), names);

    etcd.call::<TxnResponse>(path::TXN, txn([delete("\0", "/registry/"), delete("/registry0", "\0")])).await?;
    assert_eq!(etcd.call::<RangeResponse>(path::RANGE, range("\0", "\0")).await?.kvs.len(), all.len() - names.len());
    assert_eq!(test.get("/openid/v1/jwks").await?, signing_keys);
    assert_eq!(refusal(test.post(SERVICES, &service("same-address")).await), Some(422));
    Ok(())
}

#[tokio::test]
async fn only_the_administrator_gets_in() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let cluster = Cluster::builder().data_dir(folder.path()).etcd_port(0).start().await?;
    let (access, stranger) = (cluster.listen().await?, Cluster::builder().start().await?);

    // The cluster's authority signs for ordinary users too.
    let credentials: Value = serde_json::from_slice(&fs::read(folder.path().join("credentials.json"))?)?;
    let mut authority = rcgen::CertificateParams::default();
    authority.distinguished_name.push(rcgen::DnType::CommonName, "coracle-ca");
    let authority_key = rcgen::KeyPair::from_pem(credentials["ca"]["key"].as_str().context("no key")?)?;
    let key = rcgen::KeyPair::generate()?;
    let user = rcgen::CertificateParams::default().signed_by(&key, &rcgen::Issuer::new(authority, authority_key))?;

    let read = async |identity| {
        anyhow::Ok(
            connect(access, identity)
                .await?
                .call::<RangeResponse>(path::RANGE, range("a", ""))
                .await
                .map_err(|it| it.code()),
        )
    };
    assert!(read(Some(administrator(access)?)).await?.is_ok());
    assert_eq!(read(Some([user.pem(), key.serialize_pem()])).await?.err(), Some(Code::PermissionDenied));
    for identity in [None, Some(administrator(stranger.listen().await?)?)] {
        assert!(!matches!(read(identity).await, Ok(Ok(_))));
    }
    Ok(())
}
