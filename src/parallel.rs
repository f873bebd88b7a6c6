//! Parallel work whose results stream out in order.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError, sync_channel};
use std::time::Duration;

use rayon::Yield;

/// Jobs in flight hold about this much at the most, however many threads there are.
const BYTES_IN_FLIGHT: usize = 128 << 20;

/// Runs `make` on each job under rayon, a bounded number ahead of `consume`, which gets the results in order.
pub fn stream<Job: Send, T: Send, E>(
    jobs: impl IntoIterator<Item = Job>,
    bytes_per_job: usize,
    make: impl Fn(Job) -> T + Sync,
    mut consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let ahead = (BYTES_IN_FLIGHT / bytes_per_job.max(1)).clamp(1, 2 * rayon::current_num_threads() + 1);
    let (make, mut jobs) = (&make, jobs.into_iter());
    let has_failed = &AtomicBool::new(false);
    rayon::in_place_scope_fifo(|scope| {
        let mut pending = VecDeque::new();
        loop {
            for job in jobs.by_ref().take(ahead - pending.len()) {
                let (sender, receiver) = sync_channel(1);
                scope.spawn_fifo(move |_| {
                    if !has_failed.load(Ordering::Relaxed) {
                        // The receiver is gone only after `consume` has failed.
                        drop(sender.send(make(job)));
                    }
                });
                pending.push_back(receiver);
            }
            // A job that sends nothing has panicked, and the scope passes the panic on.
            match pending.pop_front().and_then(|receiver| wait(&receiver)) {
                Some(result) => consume(result).inspect_err(|_| has_failed.store(true, Ordering::Relaxed))?,
                None => return Ok(()),
            }
        }
    })
}

/// A thread of the pool must work while it waits: it may be the only one.
fn wait<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => {}
            settled => return settled.ok(),
        }
        match rayon::yield_now() {
            None => return receiver.recv().ok(),
            Some(Yield::Executed) => {}
            Some(Yield::Idle) => match receiver.recv_timeout(Duration::from_micros(100)) {
                Err(RecvTimeoutError::Timeout) => {}
                settled => return settled.ok(),
            },
        }
    }
}

/// Cuts a range at the multiples of `step`.
pub fn cut(range: Range<u64>, step: u64) -> impl Iterator<Item = Range<u64>> {
    let after = move |start: u64| start..(start - start % step).saturating_add(step).min(range.end);
    std::iter::successors(Some(after(range.start)), move |part| Some(after(part.end)))
        .take_while(|part| !part.is_empty())
}
