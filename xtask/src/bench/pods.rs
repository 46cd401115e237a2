//! Fills a server with objects, and measures what Pods cost it.

use std::ops::Range;
use std::thread;

use anyhow::{Context, Result, anyhow};
use coracle_harness::{Client, Endpoint};

use super::rows::{COLLECTION, POD};
use super::servers::Server;
use super::usage::{cpu_microseconds, resident_bytes};
use super::wrk::fill;

const WRITERS: usize = 8;
const STORED: usize = 10_000;
const WATCHERS: usize = 100;
const WATCHED: usize = 1000;

/// Runs a job on so many threads, and gives each its number.
pub fn in_parallel<T: Send>(threads: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    thread::scope(|scope| {
        let job = &job;
        let threads: Vec<_> = (0..threads).map(|number| scope.spawn(move || job(number))).collect();
        threads.into_iter().map(|thread| thread.join().map_err(|_| anyhow!("a thread panicked"))?).collect()
    })
}

/// Creates an object for each number, which stands for `<unique>` in the template.
pub fn create(endpoint: &Endpoint, collection: &str, template: &str, numbers: Range<usize>) -> Result<()> {
    in_parallel(WRITERS, |first| {
        let client = Client::new(endpoint)?.keeping_alive();
        numbers.clone().skip(first).step_by(WRITERS).try_for_each(|number| {
            let object = serde_json::from_str(&fill(template, number, &number.to_string()))?;
            client.call("POST", collection, Some(&object)).map(drop)
        })
    })
    .map(drop)
}

/// By how many kilobytes each Pod makes the server grow.
pub fn kilobytes_each(server: &Server) -> Result<f64> {
    let before = resident_bytes(&server.pids())?;
    create(server.endpoint(), COLLECTION, POD, 0..STORED)?;
    Ok((resident_bytes(&server.pids())? - before) / STORED as f64 / 1e3)
}

/// The server's CPU time for each event that a watcher gets, while Pods are created.
pub fn microseconds_per_event(server: &Server) -> Result<f64> {
    let watch = |_| Client::new(server.endpoint())?.watch(&format!("{COLLECTION}?watch=true"));
    let watches = in_parallel(WATCHERS, watch)?;
    let before = cpu_microseconds(&server.pids())?;
    thread::scope(|scope| {
        let read_all = |mut watch: coracle_harness::Reply| {
            (0..WATCHED).try_for_each(|_| watch.next_line()?.map(drop).context("a watch ended"))
        };
        let readers: Vec<_> = watches.into_iter().map(|watch| scope.spawn(move || read_all(watch))).collect();
        create(server.endpoint(), COLLECTION, POD, 0..WATCHED)?;
        readers.into_iter().try_for_each(|reader| reader.join().map_err(|_| anyhow!("a watcher panicked"))?)
    })?;
    Ok((cpu_microseconds(&server.pids())? - before) / (WATCHERS * WATCHED) as f64)
}
