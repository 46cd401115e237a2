//! The steps with which controller-runtime's envtest starts and stops its two programs.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use http::Request;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair};
use tempfile::TempDir;

use crate::{Client, Daemon, Endpoint, free_ports};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

type Authority = CertifiedIssuer<'static, KeyPair>;

/// An etcd from a `KUBEBUILDER_ASSETS` folder, and all that a kube-apiserver on it needs.
pub struct Envtest {
    /// The running etcd.
    pub etcd: Daemon,
    /// Where kube-apiserver listens. There is no token.
    pub endpoint: Endpoint,
    /// The certificates, the keys and etcd's data.
    pub folder: TempDir,
    assets: PathBuf,
    ports: [u16; 3],
    users: Authority,
}

impl Envtest {
    /// Starts etcd, and writes the certificates.
    pub fn start(assets: &Path) -> Result<Self> {
        let (folder, ports) = (tempfile::tempdir()?, free_ports()?);
        let [port, etcd_port, peer_port] = ports;
        let mut command = Command::new(assets.join("etcd"));
        command.current_dir(&folder).args([
            format!("--advertise-client-urls=http://127.0.0.1:{etcd_port}"),
            "--data-dir=etcd".into(),
            format!("--listen-client-urls=http://127.0.0.1:{etcd_port}"),
            format!("--listen-peer-urls=http://127.0.0.1:{peer_port}"),
        ]);
        command.args(has_flag(&assets.join("etcd"), "--unsafe-no-fsync")?.then_some("--unsafe-no-fsync=true"));
        let mut etcd = Daemon::start(&mut command, &folder.path().join("etcd.log"))?;
        etcd.poll(POLL_INTERVAL, || etcd_health(etcd_port))?;

        let (servers, users, signer) = (authority()?, authority()?, authority()?);
        let mut server = CertificateParams::new(["localhost".into(), "127.0.0.1".into()])?;
        server.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        let key = new_key()?;
        for (name, text) in [
            ("apiserver.crt", server.signed_by(&key, &servers)?.pem()),
            ("apiserver.key", key.serialize_pem()),
            ("client-cert-auth-ca.crt", users.pem()),
            ("sa-signer.crt", signer.pem()),
            ("sa-signer.key", signer.key().serialize_pem()),
        ] {
            fs::write(folder.path().join(name), text)?;
        }
        let endpoint =
            Endpoint { url: format!("https://127.0.0.1:{port}"), ca_pem: servers.pem(), token: String::new() };
        Ok(Self { etcd, endpoint, folder, assets: assets.into(), ports, users })
    }

    /// The command for kube-apiserver, to which a suite may add flags.
    pub fn apiserver(&self) -> Result<Command> {
        let (program, [port, etcd_port, _]) = (self.assets.join("kube-apiserver"), self.ports);
        let flags = format!(
            "--allow-privileged=true --bind-address=127.0.0.1 --cert-dir=. --client-ca-file=client-cert-auth-ca.crt \
             --authorization-mode=RBAC --disable-admission-plugins=ServiceAccount \
             --etcd-servers=http://127.0.0.1:{etcd_port} --secure-port={port} \
             --service-account-issuer=https://127.0.0.1:{port}/ --service-account-key-file=sa-signer.crt \
             --service-account-signing-key-file=sa-signer.key --service-cluster-ip-range=10.0.0.0/24"
        );
        let mut command = Command::new(&program);
        command.current_dir(&self.folder).args(flags.split(' '));
        command.args(has_flag(&program, "--insecure-port")?.then_some("--insecure-port=0"));
        Ok(command)
    }

    /// Starts kube-apiserver, and polls its health without credentials.
    pub fn launch(&self, apiserver: &mut Command) -> Result<Daemon> {
        let client = Client::new(&self.endpoint)?;
        let mut daemon = Daemon::start(apiserver, &self.folder.path().join("kube-apiserver.log"))?;
        daemon.poll(POLL_INTERVAL, || {
            let status = client.send(Request::get("/healthz").body(Vec::new())?)?.status;
            ensure!(status.is_success(), "/healthz: {status}");
            Ok(())
        })?;
        Ok(daemon)
    }

    /// A client with a certificate for this user, in this group.
    pub fn user(&self, name: &str, group: &str) -> Result<Client> {
        let (mut user, key) = (CertificateParams::default(), new_key()?);
        user.distinguished_name.push(DnType::CommonName, name);
        user.distinguished_name.push(DnType::OrganizationName, group);
        user.extended_key_usages = vec![ExtendedKeyUsagePurpose::ClientAuth];
        Client::certified(&self.endpoint, &user.signed_by(&key, &self.users)?, &key)
    }
}

fn authority() -> Result<Authority> {
    let mut authority = CertificateParams::default();
    authority.distinguished_name.push(DnType::CommonName, "envtest-environment");
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    Ok(CertifiedIssuer::self_signed(authority, new_key()?)?)
}

fn new_key() -> Result<KeyPair> {
    Ok(KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256)?)
}

fn has_flag(program: &Path, flag: &str) -> Result<bool> {
    let help = Command::new(program).arg("--help").output()?;
    ensure!(help.status.success(), "{program:?} --help ended with {}", help.status);
    let help = String::from_utf8([help.stdout, help.stderr].concat())?;
    Ok(help.lines().any(|line| line.trim_start().starts_with(flag)))
}

fn etcd_health(port: u16) -> Result<()> {
    let (mut socket, mut answer) = (TcpStream::connect(("127.0.0.1", port))?, String::new());
    socket.write_all(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n")?;
    socket.read_to_string(&mut answer)?;
    ensure!(answer.starts_with("HTTP/1.1 200"), "/health: {answer}");
    Ok(())
}
