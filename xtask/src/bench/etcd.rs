//! Calls on `coracle etcd` and on etcd, each with a data folder that it syncs.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use coracle_harness::etcd::wire::*;
use coracle_harness::etcd::{Client, Member, coracle, put, range, txn};
use tokio::task::JoinSet;

use super::servers::Contender;

const CONNECTIONS: usize = 4;
const CALLERS: usize = 256;
/// Each caller has this many keys to itself.
const KEYS: usize = 16;
const VALUE: [u8; 1024] = [b'x'; 1024];
const PAGE: usize = 10;

/// What is called, on keys that exist.
#[derive(Clone, Copy)]
pub enum Call {
    Put,
    /// A put if the key is unchanged, as kube-apiserver updates an object.
    Txn,
    /// A linearizable read of [`PAGE`] keys.
    Range,
}

/// Calls a second. Every answer is checked.
pub fn rate(contender: &Contender, call: Call, seconds: u32) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let command = match contender {
        Contender::Real(programs) => programs.command("etcd"),
        Contender::Coracle(binary) => coracle(binary),
    };
    let member = Member::start(command, folder.path(), &[])?;
    // One thread, which leaves the other cores to the server.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut seeding = JoinSet::new();
        for connection in 0..CONNECTIONS {
            let client = member.connect().await?;
            (connection..CALLERS)
                .step_by(CONNECTIONS)
                .for_each(|id| _ = seeding.spawn(Caller::seed(client.clone(), id)));
        }
        let callers = seeding.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
        let began = Instant::now();
        let end = began + Duration::from_secs(seconds.into());
        let counts = JoinSet::from_iter(callers.into_iter().map(|caller| caller.run(call, end))).join_all().await;
        Ok(counts.into_iter().sum::<Result<usize>>()? as f64 / began.elapsed().as_secs_f64())
    })
}

struct Caller {
    client: Client,
    /// Each key, with the revision that last wrote it.
    keys: Vec<(String, i64)>,
}

fn revision(header: Option<ResponseHeader>) -> Result<i64> {
    Ok(header.context("an answer has no header")?.revision)
}

impl Caller {
    async fn seed(client: Client, id: usize) -> Result<Self> {
        let mut keys = Vec::new();
        for key in (0..KEYS).map(|key| format!("/bench/{id:03}/{key:02}")) {
            let written: PutResponse = client.call(path::PUT, put(&key, VALUE)).await?;
            keys.push((key, revision(written.header)?));
        }
        Ok(Self { client, keys })
    }

    async fn run(mut self, call: Call, end: Instant) -> Result<usize> {
        let mut count = 0;
        while Instant::now() < end {
            match call {
                Call::Put => self.put(count % KEYS).await?,
                Call::Txn => self.update(count % KEYS).await?,
                Call::Range => self.read_page(count % (KEYS - PAGE)).await?,
            }
            count += 1;
        }
        Ok(count)
    }

    async fn put(&self, index: usize) -> Result<()> {
        let (key, seeded) = &self.keys[index];
        let written: PutResponse = self.client.call(path::PUT, put(key, VALUE)).await?;
        ensure!(revision(written.header)? > *seeded, "a put made no revision");
        Ok(())
    }

    async fn update(&mut self, index: usize) -> Result<()> {
        let (key, last) = &mut self.keys[index];
        let (target, operand) = (CompareTarget::Mod.into(), Some(Operand::ModRevision(*last)));
        let request = TxnRequest {
            compare: vec![Compare { key: key.clone().into(), target, operand, ..Compare::default() }],
            failure: txn([Request::Range(range(&*key, ""))]).success,
            ..txn([Request::Put(put(&*key, VALUE))])
        };
        let answer: TxnResponse = self.client.call(path::TXN, request).await?;
        ensure!(answer.succeeded, "a compare failed");
        *last = revision(answer.header)?;
        Ok(())
    }

    async fn read_page(&self, first: usize) -> Result<()> {
        let request =
            RangeRequest { range_end: self.keys[first + PAGE].0.clone().into(), ..range(&self.keys[first].0, "") };
        let page: RangeResponse = self.client.call(path::RANGE, request).await?;
        ensure!(page.kvs.len() == PAGE, "a range had {} keys", page.kvs.len());
        Ok(())
    }
}
