//! A rank's share of a list: for each part, blocks of records, in memory or in files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::error::{Result, ensure};
use crate::sync::lock;
use crate::{Error, ErrorKind};

/// Consecutive parts share one of this many files, which can then be freed in turn.
pub(super) const SEGMENTS: usize = 16;
/// The wait before each file is sent to the disk, while a list is filled.
const PAUSE: Duration = Duration::from_millis(10);

pub(super) struct List {
    pub(super) record_bytes: usize,
    /// The most bytes of a part.
    capacity: u64,
    parts: Vec<Mutex<Part>>,
    /// None, in memory.
    segments: Vec<Segment>,
    pub(super) dropped: AtomicU64,
}

#[derive(Default)]
struct Part {
    blocks: Vec<Block>,
    /// The next block on disk, while the list is filled. It is written when it has no more room.
    waiting: Vec<u8>,
    bytes: u64,
}

enum Block {
    Memory(Box<[u8]>),
    Disk { offset: u64, len: u32, checksum: u32 },
}

struct Segment {
    file: File,
    /// Its lock also guards the file's position.
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    len: u64,
    /// The bytes of its parts that have not been freed.
    live: u64,
}

/// It only has to notice damage. Four sums keep the multiplier busy.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mix =
        |sum: u64, word: u64| (sum ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    let (chunks, rest) = bytes.as_chunks::<32>();
    let mut sums = [1, 2, 3, bytes.len() as u64];
    for chunk in chunks {
        sums.iter_mut()
            .zip(chunk.as_chunks().0)
            .for_each(|(sum, word)| *sum = mix(*sum, u64::from_le_bytes(*word)));
    }
    let sum = sums.into_iter().chain(rest.iter().map(|&byte| byte.into())).fold(0, mix);
    (sum ^ sum >> 32) as u32
}

impl List {
    pub(super) fn new(record_bytes: usize, parts: usize, capacity: f64, files: Vec<File>) -> Self {
        Self {
            record_bytes,
            capacity: capacity as u64 * record_bytes as u64,
            parts: (0..parts).map(|_| Mutex::default()).collect(),
            segments: files
                .into_iter()
                .map(|file| Segment { file, usage: Mutex::default() })
                .collect(),
            dropped: AtomicU64::new(0),
        }
    }

    fn segment(&self, part: usize) -> Option<(&File, MutexGuard<'_, Usage>)> {
        let segment = self.segments.get(part * SEGMENTS / self.parts.len())?;
        Some((&segment.file, lock(&segment.usage)))
    }

    /// Gathers records in blocks of this size, which all threads share, until [`flush`](Self::flush).
    pub(super) fn gather(&self, block_bytes: usize) {
        self.parts.iter().for_each(|part| lock(part).waiting.reserve_exact(block_bytes));
    }

    /// Stores whole records. Those beyond the part's capacity are dropped, and counted.
    pub(super) fn append(&self, part: usize, records: &[u8]) -> Result {
        let mut own = lock(&self.parts[part]);
        let (records, excess) =
            records.split_at(records.len().min((self.capacity - own.bytes) as usize));
        self.dropped.fetch_add((excess.len() / self.record_bytes) as u64, Relaxed);
        own.bytes += records.len() as u64;
        if self.segments.is_empty() {
            own.blocks.extend((!records.is_empty()).then(|| Block::Memory(records.into())));
            return Ok(());
        }
        if own.waiting.len() + records.len() > own.waiting.capacity() {
            self.write(part, &mut own)?;
        }
        own.waiting.extend_from_slice(records);
        Ok(())
    }

    fn write(&self, part: usize, Part { blocks, waiting, .. }: &mut Part) -> Result {
        if waiting.is_empty() {
            return Ok(());
        }
        let (len, checksum) = (waiting.len() as u32, checksum(waiting));
        let (mut file, mut usage) = self.segment(part).expect("a block on disk has a file");
        file.write_all(waiting).map_err(Error::io)?;
        blocks.push(Block::Disk { offset: usage.len, len, checksum });
        usage.len += u64::from(len);
        usage.live += u64::from(len);
        waiting.clear();
        Ok(())
    }

    /// Writes what has been gathered, and gives up the memory for it.
    pub(super) fn flush(&self) -> Result {
        self.parts.iter().enumerate().try_for_each(|(number, part)| {
            let mut part = lock(part);
            self.write(number, &mut part).map(|()| part.waiting = Vec::new())
        })
    }

    pub(super) fn entries(&self, part: usize) -> usize {
        lock(&self.parts[part]).bytes as usize / self.record_bytes
    }

    /// Adds a block's records to `out`, and says whether there is such a block.
    pub(super) fn read(&self, part: usize, block: usize, out: &mut Vec<u8>) -> Result<bool> {
        match lock(&self.parts[part]).blocks.get(block) {
            None => return Ok(false),
            Some(Block::Memory(records)) => out.extend_from_slice(records),
            Some(&Block::Disk { offset, len, checksum: expected }) => {
                let start = out.len();
                out.resize(start + len as usize, 0);
                let (mut file, usage) = self.segment(part).expect("a block on disk has a file");
                let read = file.seek(SeekFrom::Start(offset));
                let read = read.and_then(|_| file.read_exact(&mut out[start..]));
                drop(usage);
                read.map_err(|error| match error.kind() {
                    io::ErrorKind::UnexpectedEof => {
                        ErrorKind::Damaged.because("a list was cut short")
                    }
                    _ => Error::io(error),
                })?;
                ensure!(
                    checksum(&out[start..]) == expected,
                    Damaged,
                    "a list has changed on the disk"
                );
            }
        }
        Ok(true)
    }

    /// Gives up a part, and its file once the other parts there are gone too.
    pub(super) fn free(&self, part: usize) -> Result {
        let Part { bytes, .. } = std::mem::take(&mut *lock(&self.parts[part]));
        let Some((file, mut usage)) = self.segment(part) else { return Ok(()) };
        usage.live -= bytes;
        if usage.live == 0 { file.set_len(0).map_err(Error::io) } else { Ok(()) }
    }

    /// Does `work`, while another thread keeps sending what it writes to the disk, so that
    /// [`sync`](Self::sync) has little to wait for. A disk reports a failure only once, so that
    /// thread's result matters.
    pub(super) fn syncing_beside<T>(&self, work: impl FnOnce() -> T) -> (T, Result) {
        let (working, ended) = mpsc::channel::<()>();
        let sync = move || {
            let goes_on =
                |_: &&Segment| ended.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout);
            let mut turns = self.segments.iter().cycle().take_while(goes_on);
            turns.try_for_each(|segment| segment.file.sync_data())
        };
        thread::scope(|scope| {
            let thread = thread::Builder::new().spawn_scoped(scope, sync);
            let result = work();
            drop(working);
            let synced = thread
                .and_then(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)));
            (result, synced.map_err(Error::io))
        })
    }

    /// Makes the files durable, and returns where the blocks lie: for each, its part, offset, length
    /// and checksum.
    pub(super) fn sync(&self) -> Result<Vec<[u64; 4]>> {
        self.segments.iter().try_for_each(|segment| segment.file.sync_data()).map_err(Error::io)?;
        let mut index = Vec::new();
        for (number, part) in (0..).zip(&self.parts) {
            for block in &lock(part).blocks {
                if let Block::Disk { offset, len, checksum } = *block {
                    index.push([number, offset, len.into(), checksum.into()]);
                }
            }
        }
        Ok(index)
    }

    /// Takes note of a block that [`sync`](Self::sync) listed, if it is a possible one.
    pub(super) fn restore(&self, [part, offset, len, checksum]: [u64; 4]) -> Option<()> {
        let mut own = lock(self.parts.get(usize::try_from(part).ok()?)?);
        let is_whole = len > 0 && len.is_multiple_of(self.record_bytes as u64);
        (is_whole && len <= self.capacity - own.bytes).then_some(())?;
        own.blocks.push(Block::Disk {
            offset,
            len: len.try_into().ok()?,
            checksum: checksum as u32,
        });
        own.bytes += len;
        self.segment(part as usize)?.1.live += len;
        Some(())
    }
}
