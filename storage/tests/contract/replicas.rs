//! What stores that share a real etcd promise besides.

use std::io;

use coracle_harness::RealEtcd;
use coracle_storage::{Election, Error, EtcdOptions, HistoryLimit, KeyRange, Outcome};
use futures_util::FutureExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;

use crate::support::{Memo, Store, Txn, commit, contents, put, real_etcd, revisions};

async fn replica(url: &str) -> (Store, Election<Memo>) {
    Store::on_etcd(&EtcdOptions::new([url]), HistoryLimit::default()).await.unwrap()
}

#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Open,
    /// Connections stay open, and nothing moves.
    Stalled,
    /// Connections are closed.
    Cut,
}

/// A URL that leads to etcd as far as the sender allows.
async fn relay(etcd: &RealEtcd) -> (String, watch::Sender<Passage>) {
    let (listener, target) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), etcd.urls().replace("http://", ""));
    let (url, (control, passage)) =
        (format!("http://{}", listener.local_addr().unwrap()), watch::channel(Passage::Open));
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            tokio::spawn(carry(near, target.clone(), passage.clone()));
        }
    });
    (url, control)
}

async fn carry(mut near: TcpStream, target: String, mut passage: watch::Receiver<Passage>) -> io::Result<()> {
    let mut far = TcpStream::connect(target).await?;
    let mut copying = Box::pin(tokio::io::copy_bidirectional(&mut near, &mut far));
    loop {
        let now = *passage.borrow_and_update();
        tokio::select! {
            biased;
            () = async {}, if now == Passage::Cut => return Ok(()),
            changed = passage.changed() => changed.map_err(io::Error::other)?,
            copied = &mut copying, if now == Passage::Open => return copied.map(drop),
        }
    }
}

/// Waits until a replica has found etcd again.
async fn recover(store: &Store) {
    while store.catch_up().await.is_err() {
        tokio::time::sleep(std::time::Duration::from_millis(10)).await;
    }
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn a_watcher_outlasts_an_outage_and_expires_after_a_compaction() {
    let etcd = real_etcd();
    let (url, passage) = relay(&etcd).await;
    let ((near, _), (far, _)) = (replica(&etcd.urls()).await, replica(&url).await);
    let mut watcher = far.watch(KeyRange::all(), put(&far, "kept", "1").await).unwrap();

    passage.send_replace(Passage::Cut);
    assert!(matches!(far.catch_up().await, Err(Error::Unavailable { .. })));
    let missed = put(&near, "gone", "1").await;
    passage.send_replace(Passage::Open);
    assert_eq!(revisions(&watcher.next().await.unwrap()), [missed]);

    passage.send_replace(Passage::Cut);
    commit(&near, Txn::new().delete("gone")).await;
    // More than one page of a list.
    let last = commit(&near, (0..300).fold(Txn::new(), |txn, key| txn.put(key.to_string(), ""))).await;
    etcd.ctl(&["compact", &last.to_string()]).unwrap();
    passage.send_replace(Passage::Open);
    recover(&far).await;
    assert_eq!(contents(&far.snapshot()), contents(&near.snapshot()));
    assert_eq!(watcher.progress(), missed);
    assert_eq!(watcher.next().await.unwrap_err(), Error::Compacted { requested: missed, oldest: last });
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn a_compaction_of_other_keys_expires_no_watcher() {
    let etcd = real_etcd();
    let (url, passage) = relay(&etcd).await;
    let (store, _) = replica(&url).await;
    let mut watcher = store.watch(KeyRange::all(), put(&store, "a", "1").await).unwrap();
    passage.send_replace(Passage::Cut);
    assert!(store.catch_up().await.is_err());
    for command in [["put", "other", "1"].as_slice(), &["put", "other", "2"], &["compact", "4"]] {
        etcd.ctl(command).unwrap();
    }
    passage.send_replace(Passage::Open);
    recover(&store).await;
    assert_eq!((store.revision(), put(&store, "a", "2").await), (2, 5));
    assert_eq!(revisions(&watcher.next().await.unwrap()), [5]);
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn a_write_without_an_answer_is_in_doubt() {
    let etcd = real_etcd();
    let (url, passage) = relay(&etcd).await;
    let (store, _) = replica(&url).await;
    passage.send_replace(Passage::Stalled);
    let cut = async { passage.send_replace(Passage::Cut) };
    let (outcome, _) = tokio::join!(biased; store.commit(Txn::new().put("a", "1")), cut);
    assert!(outcome.unwrap_err().to_string().ends_with("the write may or may not have been made"));
    assert!(!store.commit(Txn::new().put("a", "1")).await.unwrap_err().to_string().contains("may not"));
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn a_member_that_hangs_is_given_up_for_the_next() {
    let etcd = real_etcd();
    let (url, passage) = relay(&etcd).await;
    let (store, _) = Store::on_etcd(&EtcdOptions::new([url, etcd.urls()]), HistoryLimit::default()).await.unwrap();
    let mut watcher = store.watch(KeyRange::all(), put(&store, "a", "1").await).unwrap();
    passage.send_replace(Passage::Stalled);
    let missed = put(&replica(&etcd.urls()).await.0, "a", "2").await;
    recover(&store).await;
    assert_eq!(revisions(&watcher.next().await.unwrap()), [missed]);
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn a_deposed_leader_writes_nothing_until_it_has_stopped() {
    let etcd = real_etcd();
    let (url, passage) = relay(&etcd).await;
    let ((old, old_election), (new, new_election)) = (replica(&url).await, replica(&etcd.urls()).await);
    put(&old, "a", "1").await;
    let mut term = old_election.win().await;
    assert!(new_election.stand().await.unwrap().is_none());

    // The write is on its way when the lease runs out.
    passage.send_replace(Passage::Stalled);
    let mut late = Box::pin(old.commit(Txn::new().put("late", "")));
    assert!((&mut late).now_or_never().is_none());
    etcd.ctl(&["del", "/coracle/@leader"]).unwrap();
    let new_term = new_election.win().await;
    passage.send_replace(Passage::Open);
    term.keep().await;
    old.catch_up().await.unwrap();
    assert!((&mut late).now_or_never().is_none());
    new.catch_up().await.unwrap();
    assert!(new.get(b"late").is_none());

    term.resign().await;
    assert!(matches!(late.await, Ok(Outcome::Committed { .. })), "a client's write goes on");
    new_term.resign().await;
    old_election.win().await;
}

#[tokio::test]
#[ignore = "needs a real etcd: cargo xtask interop"]
async fn transactions_meet_etcds_limits() {
    let etcd = real_etcd();
    let (store, _) = replica(&etcd.urls()).await;
    let claim = |keys: std::ops::Range<u32>| {
        keys.map(|key| format!("/claims/{key}")).fold(Txn::new(), |txn, key| txn.when_absent(key.clone()).put(key, ""))
    };
    commit(&store, claim(0..1000)).await;
    let refused = store.commit(claim(999..2000)).await.unwrap();
    assert!(matches!(&refused, Outcome::Failed { key } if key == "/claims/999"), "{refused:?}");
    commit(&store, claim(1000..2000)).await;

    let too_large = store.commit(Txn::new().put("a", vec![0; 1600 << 10])).await.unwrap_err();
    assert_eq!(too_large, Error::Refused { reason: "etcdserver: request is too large".into() });
    assert_eq!(put(&store, "a", "").await, 4);
}
