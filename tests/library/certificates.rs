//! A certificate that the cluster issues lets its holder in.

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use coracle::Cluster;
use kube::{Client, config::AuthInfo};
use rcgen::{CertificateParams, DnType, KeyPair};
use serde_json::{Value, json};

use crate::{sockets::config, support::Test};

const REQUESTS: &str = "/apis/certificates.k8s.io/v1/certificatesigningrequests";

#[tokio::test]
async fn an_approved_request_gives_a_certificate_that_works() -> Result<()> {
    let test = Test::start(Cluster::builder()).await?;
    let (key, mut subject) = (KeyPair::generate()?, CertificateParams::default());
    subject.distinguished_name.push(DnType::CommonName, "visitor");
    subject.distinguished_name.push(DnType::OrganizationName, "guests");
    let request = BASE64_STANDARD.encode(subject.serialize_request(&key)?.pem()?);
    let spec =
        json!({"signerName": "kubernetes.io/kube-apiserver-client", "usages": ["client auth"], "request": request});
    test.post(REQUESTS, &json!({"metadata": {"name": "visitor"}, "spec": spec})).await?;
    test.cluster.settle().await;
    assert_eq!(test.get(&format!("{REQUESTS}/visitor")).await?["status"], json!({}));

    let approval = json!({"status": {"conditions": [{"type": "Approved", "status": "True"}]}});
    test.patch(&format!("{REQUESTS}/visitor/approval"), &approval).await?;
    test.cluster.settle().await;
    let issued = test.get(&format!("{REQUESTS}/visitor")).await?;

    let mut config = config(test.cluster.listen().await?).await?;
    config.auth_info = AuthInfo {
        client_certificate_data: Some(issued["status"]["certificate"].as_str().context("no certificate")?.into()),
        client_key_data: Some(BASE64_STANDARD.encode(key.serialize_pem()).into()),
        ..AuthInfo::default()
    };
    let review = http::Request::post("/apis/authentication.k8s.io/v1/selfsubjectreviews").body(b"{}".to_vec())?;
    let review: Value = Client::try_from(config)?.request(review).await?;
    assert_eq!(review["status"]["userInfo"]["username"], "visitor");
    assert_eq!(review["status"]["userInfo"]["groups"], json!(["guests", "system:authenticated"]));
    let credential = &review["status"]["userInfo"]["extra"]["authentication.kubernetes.io/credential-id"][0];
    assert_eq!(credential.as_str().and_then(|id| id.strip_prefix("X509SHA256=")).map(str::len), Some(64));
    Ok(())
}
