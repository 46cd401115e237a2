//! The client, against servers of its own on loopback.

use std::{convert::Infallible, net::SocketAddr, sync::Arc, time::Duration};

use anyhow::Result;
use bytes::Bytes;
use coracle_outbound::{Client, Destination, Error, Trust};
use http::{Request, Response};
use http_body_util::Full;
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use rcgen::{BasicConstraints, Certificate, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use tokio::net::TcpListener;
use tokio_rustls::{TlsAcceptor, rustls};

const HOST: &str = "hook.default.svc";
const PATIENCE: Duration = Duration::from_secs(60);

fn authority(name: &str) -> Result<CertifiedIssuer<'static, KeyPair>> {
    let mut parameters = CertificateParams::new([HOST.to_owned()])?;
    parameters.distinguished_name.push(DnType::CommonName, name);
    parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    Ok(CertifiedIssuer::self_signed(parameters, KeyPair::generate()?)?)
}

/// Answers with the number of the connection, except at `/long` and `/never`.
async fn serve(certificate: &Certificate, key: &KeyPair) -> Result<SocketAddr> {
    #[allow(deprecated, reason = "it is the provider that the client has")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = key.serialize_der().try_into().map_err(anyhow::Error::msg)?;
    let config = rustls::ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], key)?;
    let (acceptor, listener) = (TlsAcceptor::from(Arc::new(config)), TcpListener::bind("127.0.0.1:0").await?);
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        for connection in 1.. {
            let Ok((socket, _)) = listener.accept().await else { return };
            let Ok(stream) = acceptor.accept(socket).await else { continue };
            let answer = service_fn(move |request: Request<Incoming>| async move {
                let body = match request.uri().path() {
                    "/long" => "a".repeat(7 << 20),
                    "/never" => std::future::pending().await,
                    _ => format!("{connection}"),
                };
                Ok::<_, Infallible>(Response::new(Full::<Bytes>::from(body)))
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), answer));
        }
    });
    Ok(address)
}

fn at(address: SocketAddr, host_and_path: &str, bundle: &Certificate) -> Result<Destination> {
    let url = format!("https://{host_and_path}").parse()?;
    Ok(Destination { url, via: Some(address), trust: Trust::of_bundle(bundle.pem()) })
}

#[tokio::test]
async fn a_bundle_may_hold_the_authority_or_the_leaf() -> Result<()> {
    let (issuer, stranger, key) = (authority("issuer")?, authority("stranger")?, KeyPair::generate()?);
    let leaf = CertificateParams::new([HOST.to_owned()])?.signed_by(&key, &issuer)?;
    let mut old = CertificateParams::new([HOST.to_owned()])?;
    old.not_after = rcgen::date_time_ymd(2001, 1, 1);
    let expired = old.signed_by(&key, &issuer)?;
    let (issuer_key, issuer, stranger) = (issuer.key(), issuer.as_ref(), stranger.as_ref());
    let cases = [
        ("the authority", &leaf, &key, HOST, issuer, true),
        ("the leaf", &leaf, &key, HOST, &leaf, true),
        ("an authority that serves", issuer, issuer_key, HOST, issuer, true),
        ("another authority", &leaf, &key, HOST, stranger, false),
        ("another authority that serves", issuer, issuer_key, HOST, stranger, false),
        ("the leaf under another name", &leaf, &key, "other.default.svc", &leaf, false),
        ("an expired leaf", &expired, &key, HOST, &expired, false),
    ];
    for (case, shown, key, host, bundle, is_trusted) in cases {
        let destination = at(serve(shown, key).await?, host, bundle)?;
        let answer = Client::default().post_json(&destination, "{}", PATIENCE).await;
        assert_eq!(answer.is_ok(), is_trusted, "{case}: {answer:?}");
    }
    assert!(matches!(Trust::of_bundle("no certificate").check(), Err(Error::EmptyBundle)));
    Ok(())
}

#[tokio::test]
async fn connections_are_reused_and_answers_are_bounded() -> Result<()> {
    let (server, client) = (authority("server")?, Client::default());
    let address = serve(server.as_ref(), server.key()).await?;
    let to = |path| at(address, &format!("{HOST}{path}"), server.as_ref());
    for _ in 0..3 {
        assert_eq!(client.post_json(&to("//doubled")?, "{}", PATIENCE).await?.body(), "1");
    }
    assert!(matches!(client.post_json(&to("/long")?, "{}", PATIENCE).await, Err(Error::TooLong(_))));
    assert!(matches!(client.post_json(&to("/never")?, "{}", Duration::from_millis(1)).await, Err(Error::Timeout(_))));
    Ok(())
}
