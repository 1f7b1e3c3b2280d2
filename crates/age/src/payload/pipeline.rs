//! Moves a payload from a reader to a writer, on one thread or several.
//!
//! All workers are alike. Each locks the source and reads a batch into its own buffer, converts it
//! with no lock held, waits for its turn, and writes. A batch so stays in one core's cache from
//! the read to the write, and failures surface in the order of the file.

use std::io::{Read, Write};
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, PoisonError, mpsc};
use std::thread;

use super::source::{Batch, Source};
use super::{Chunk, Direction, SEALED_CHUNK_LEN};
use crate::Error;

/// Enough to hide the system calls and the locks, while a worker's buffers stay in its L2 cache.
const BATCH_CHUNKS: usize = 4;
/// The calling thread does this many chunks alone, so small files start no thread.
const CHUNKS_BEFORE_THREADS: u64 = 16;
/// Reads and writes are serial, so more workers than this would only queue for them.
const DEFAULT_MAX_THREADS: usize = 8;
/// This bounds memory, since a worker holds one batch of input and one of output.
const MAX_THREADS: usize = 16;

pub(crate) struct Pipeline<D, R, W> {
    direction: D,
    source: Mutex<Source<R>>,
    /// `None` once the stream has ended, well or badly.
    sink: Mutex<Option<Sink<W>>>,
    sink_changed: Condvar,
}

impl<D: Direction, R: Read, W: Write> Pipeline<D, R, W> {
    pub(crate) fn new(direction: D, input: R, output: W) -> Self {
        Self {
            direction,
            source: Mutex::new(Source::new(input)),
            sink: Mutex::new(Some(Sink { output, next_chunk: 0, has_last_chunk: false })),
            sink_changed: Condvar::new(),
        }
    }

    pub(crate) fn run(&self) -> Result<W, Error> {
        self.work_until(u64::MAX).expect("a lone worker ends the stream")
    }

    /// Handles batches until chunk `limit` is reached or none is left. Returns the stream's result
    /// if this worker ended it. A poisoned lock stops it too: the worker that panicked says so.
    fn work_until(&self, limit: u64) -> Option<Result<W, Error>> {
        let (mut input, mut output) = (Vec::new(), Vec::new());
        let input = page_aligned(&mut input, BATCH_CHUNKS * D::INPUT_LEN + D::LOOKAHEAD);
        let output = page_aligned(&mut output, BATCH_CHUNKS * SEALED_CHUNK_LEN);
        loop {
            let batch = self.source.lock().ok()?.next_batch::<D>(input)?;
            let converted = self.convert(&batch, output);
            let (indices, ends_input) = (batch.indices.clone(), batch.ends_input);

            let is_early = |sink: &mut Option<Sink<W>>| {
                sink.as_ref().is_some_and(|sink| sink.next_chunk != indices.start)
            };
            let mut sink = self.sink_changed.wait_while(self.sink.lock().ok()?, is_early).ok()?;
            let result = sink.as_mut()?.write(batch, converted);
            let ended = sink.take_if(|_| ends_input || result.is_err());
            drop(sink);
            self.sink_changed.notify_all();

            if ended.is_some() || indices.end >= limit {
                return ended.map(|sink| result.map(|()| sink.output));
            }
        }
    }

    fn convert<'a>(&self, batch: &Batch<'_>, output: &'a mut [u8]) -> ConvertedBatch<'a> {
        let mut input = batch.bytes.as_deref().unwrap_or_default();
        let (mut len, mut has_last_chunk) = (0, false);
        let result = batch.indices.clone().try_for_each(|index| {
            if has_last_chunk {
                return Err(Error::TrailingData);
            }
            let bytes;
            (bytes, input) = input.split_at(input.len().min(D::INPUT_LEN));
            let chunk = Chunk { index, bytes, ends_input: batch.ends_input };
            let converted = self.direction.convert(chunk, &mut output[len..])?;
            len += converted.len;
            has_last_chunk = converted.is_last;
            Ok(())
        });
        ConvertedBatch { bytes: &output[..len], has_last_chunk, result }
    }
}

impl<D, R, W> Pipeline<D, R, W>
where
    D: Direction + Send + Sync + 'static,
    R: Read + Send + 'static,
    W: Write + Send + 'static,
{
    /// While the workers run, the calling thread only waits for the result. If it worked too, it
    /// could be blocked in a read when another worker failed.
    pub(crate) fn run_parallel(self, threads: usize) -> Result<W, Error> {
        if let Some(result) = self.work_until(CHUNKS_BEFORE_THREADS) {
            return result;
        }
        let pipeline = Arc::new(self);
        let (sender, receiver) = mpsc::channel();
        let spawn_worker = |_| {
            let (pipeline, sender) = (Arc::clone(&pipeline), sender.clone());
            let worker = move || {
                let work = AssertUnwindSafe(|| pipeline.work_until(u64::MAX));
                if let Some(outcome) = panic::catch_unwind(work).transpose() {
                    // The receiver is gone if another worker reported first.
                    let _ = sender.send(outcome);
                }
            };
            thread::Builder::new().name("widelane-age".into()).spawn(worker).ok()
        };
        let workers: Vec<_> = (0..worker_count(threads)).map_while(spawn_worker).collect();
        if workers.is_empty() {
            return pipeline.run();
        }

        let result = receiver.recv().expect("a sender is still here").unwrap_or_else(|payload| {
            *pipeline.sink.lock().unwrap_or_else(PoisonError::into_inner) = None;
            pipeline.sink_changed.notify_all();
            panic::resume_unwind(payload)
        });
        // After a failure a worker may be blocked in a read, so it is left to finish by itself.
        if result.is_ok() {
            workers.into_iter().for_each(|worker| drop(worker.join()));
        }
        result
    }
}

/// Allocates a buffer in `storage`. On AMD Zen 3, the kernel copies five times more slowly to 16
/// bytes past a page boundary, which is just where `malloc` puts large blocks.
fn page_aligned(storage: &mut Vec<u8>, len: usize) -> &mut [u8] {
    const PAGE_LEN: usize = 4096;
    *storage = vec![0; len + PAGE_LEN];
    let start = storage.as_ptr().addr().wrapping_neg() % PAGE_LEN;
    &mut storage[start..start + len]
}

/// The threads to start. It is none where the calling thread can do the same alone.
fn worker_count(requested: usize) -> usize {
    let threads = match requested {
        0 => thread::available_parallelism().map_or(1, NonZero::get).min(DEFAULT_MAX_THREADS),
        _ => requested.min(MAX_THREADS),
    };
    if threads == 1 { 0 } else { threads }
}

/// The chunks of a batch up to the first that failed, and that failure.
struct ConvertedBatch<'a> {
    bytes: &'a [u8],
    has_last_chunk: bool,
    result: Result<(), Error>,
}

struct Sink<W> {
    output: W,
    next_chunk: u64,
    has_last_chunk: bool,
}

impl<W: Write> Sink<W> {
    fn write(&mut self, batch: Batch<'_>, converted: ConvertedBatch<'_>) -> Result<(), Error> {
        let input = batch.bytes?;
        if self.has_last_chunk {
            return if input.is_empty() { Ok(()) } else { Err(Error::TrailingData) };
        }
        self.output.write_all(converted.bytes).map_err(Error::Write)?;
        self.output.flush().map_err(Error::Write)?;
        self.next_chunk = batch.indices.end;
        self.has_last_chunk = converted.has_last_chunk;
        converted.result
    }
}
