//! Chunks, threads, and inputs and outputs that are slow or fail.

mod common;

use std::collections::HashSet;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use common::*;
use widelane_age::{Error, LockedFile};

/// Enough chunks for the threads to start and take several turns.
const MANY: usize = 40;
/// Only a hang waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn decrypt_parallel<W>(file: impl Read + Send + 'static, output: W) -> Result<W, Error>
where
    W: Write + Send + 'static,
{
    LockedFile::open(file)?.unlock(&identities())?.threads(4).decrypt_parallel(output)
}

struct ReadWith<F>(F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0(buffer)
    }
}

struct WriteWith<F>(F);

impl<F: FnMut(&[u8]) -> io::Result<usize>> Write for WriteWith<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `bytes` in pieces of awkward sizes, with interruptions between them.
fn ragged(bytes: Vec<u8>) -> impl Read + Send {
    let mut sizes = [1, 0, 7, CHUNK, 0, 0, 63, 3 * CHUNK + 1, 4096, CHUNK - 1].into_iter().cycle();
    let mut bytes = Cursor::new(bytes);
    ReadWith(move |buffer: &mut [u8]| match sizes.next().unwrap().min(buffer.len()) {
        0 => Err(ErrorKind::Interrupted.into()),
        size => bytes.read(&mut buffer[..size]),
    })
}

/// Gives `bytes`, and then blocks until the sender of `release` is dropped.
fn stalling(bytes: &[u8], release: Receiver<()>) -> impl Read + Send + use<> {
    Cursor::new(bytes.to_vec()).chain(ReadWith(move |_: &mut [u8]| {
        let _ = release.recv();
        Ok(0)
    }))
}

fn within_patience<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()).is_ok());
    receiver.recv_timeout(PATIENCE).expect("the call hung or panicked")
}

#[test]
fn every_length_near_a_boundary_survives_on_any_threads() {
    let chunks = [0, 1, 2, 4, 5, 15, 16, 17, 20, MANY];
    let lens = chunks.iter().flat_map(|n| (n * CHUNK).saturating_sub(1)..=n * CHUNK + 1);
    for (len, threads) in lens.zip([1, 2, 3, 100].into_iter().cycle()) {
        let plaintext = sample(len);
        let input = Cursor::new(plaintext.clone());
        let file = encryptor().threads(threads).encrypt_parallel(input, Vec::new()).unwrap();
        assert_eq!(file.len(), PREAMBLE + len + 16 * len.div_ceil(CHUNK).max(1));
        assert!(decrypt(&file[..]).unwrap() == plaintext, "{len} bytes");
        assert!(
            decrypt_parallel(Cursor::new(file), Vec::new()).unwrap() == plaintext,
            "{len} bytes"
        );
    }
}

#[test]
fn short_and_interrupted_reads_change_nothing() {
    for (armor, len) in [(false, MANY * CHUNK), (false, MANY * CHUNK + 5), (true, MANY * CHUNK)] {
        let encryptor = encryptor().armor(armor).threads(3);
        let file = encryptor.encrypt_parallel(ragged(sample(len)), Vec::new()).unwrap();
        assert!(decrypt_parallel(ragged(file), Vec::new()).unwrap() == sample(len));
    }
}

/// Decrypts a damaged file, and checks that exactly the first `good` chunks came out.
fn failure_after(good: usize, file: Vec<u8>) -> Error {
    let output = SharedOutput::default();
    let error = decrypt_parallel(Cursor::new(file), output.clone()).unwrap_err();
    assert!(output.bytes() == sample(good * CHUNK), "after {good} chunks: {error}");
    error
}

#[test]
fn damage_releases_exactly_the_chunks_before_it() {
    let file = encrypt(&sample(MANY * CHUNK), false);
    for good in 0..MANY {
        let start = PREAMBLE + good * SEALED_CHUNK;
        let mut altered = file.clone();
        altered[start + 100] ^= 1;
        *altered.last_mut().unwrap() ^= 1;
        let error = failure_after(good, altered);
        assert!(matches!(error, Error::Altered { offset, .. } if offset == (good * CHUNK) as u64));
        assert!(matches!(failure_after(good, file[..start].to_vec()), Error::Truncated));
        let error = failure_after(good, file[..start + 100].to_vec());
        assert!(matches!(error, Error::TruncatedOrAltered));
    }
}

#[test]
fn moved_and_added_chunks_are_refused() {
    for chunks in MANY..MANY + 4 {
        let file = encrypt(&sample(chunks * CHUNK), false);
        for extra in [1, SEALED_CHUNK, 9 * SEALED_CHUNK] {
            let longer = [&file[..], &file[PREAMBLE..][..extra]].concat();
            assert!(matches!(failure_after(chunks, longer), Error::TrailingData));
        }
        let mut swapped = file;
        swapped[PREAMBLE + 20 * SEALED_CHUNK..][..2 * SEALED_CHUNK].rotate_left(SEALED_CHUNK);
        assert!(matches!(failure_after(20, swapped), Error::Altered { .. }));
    }
}

#[test]
fn a_failed_read_is_never_taken_for_the_end() {
    let failing = |bytes: &[u8]| {
        Cursor::new(bytes.to_vec()).chain(ReadWith(|_: &mut [u8]| Err(ErrorKind::TimedOut.into())))
    };
    let is_timeout = |error| matches!(error, Error::Read(e) if e.kind() == ErrorKind::TimedOut);
    let plaintext = sample(MANY * CHUNK);
    let output = SharedOutput::default();
    let result = encryptor().threads(4).encrypt_parallel(failing(&plaintext), output.clone());
    assert!(is_timeout(result.unwrap_err()));
    assert!(matches!(decrypt(&output.bytes()[..]), Err(Error::Truncated)));

    for file in [encrypt(&plaintext, false), encrypt(&plaintext, true)] {
        for len in [0, 50, PREAMBLE - 1, file.len() / 2, file.len()] {
            assert!(is_timeout(decrypt_parallel(failing(&file[..len]), Vec::new()).unwrap_err()));
        }
    }
}

#[test]
fn a_failure_is_returned_while_the_input_stalls() {
    let mut file = encrypt(&sample(MANY * CHUNK), false);
    file.truncate(PREAMBLE + 30 * SEALED_CHUNK);
    *file.last_mut().unwrap() ^= 1;
    let (_keep_open, release) = mpsc::channel();
    let input = stalling(&file, release);
    let result = within_patience(|| decrypt_parallel(input, io::sink()));
    assert!(matches!(result, Err(Error::Altered { .. })));

    let (_keep_open, release) = mpsc::channel();
    let input = stalling(&sample(30 * CHUNK + 1), release);
    let full_disk = Cursor::new(vec![0; 30 * CHUNK].into_boxed_slice());
    let result = within_patience(|| encryptor().threads(4).encrypt_parallel(input, full_disk));
    assert!(matches!(result, Err(Error::Write(_))));
}

#[test]
fn chunks_come_out_while_the_input_stalls() {
    for (armor, good) in [(false, 1), (false, 30), (true, 1), (true, 30)] {
        let file = encrypt(&sample(MANY * CHUNK), armor);
        let len = PREAMBLE + good * SEALED_CHUNK;
        let len = if armor { 35 + len.div_ceil(48) * 65 } else { len };
        let (keep_open, release) = mpsc::channel();
        let (input, output) = (stalling(&file[..len], release), SharedOutput::default());
        let (start, written) = (Instant::now(), output.clone());
        let call = thread::spawn(|| decrypt_parallel(input, output));
        while written.bytes().len() < good * CHUNK {
            assert!(start.elapsed() < PATIENCE, "a chunk was held back");
            thread::sleep(Duration::from_millis(1));
        }
        drop(keep_open);
        assert!(call.join().unwrap().is_err());
    }
}

#[test]
fn a_panic_in_a_stream_reaches_the_caller() {
    let panics = |input: Box<dyn Read + Send>, output: Box<dyn Write + Send>| {
        let call = || encryptor().threads(4).encrypt_parallel(input, output).map(drop);
        let payload = within_patience(|| thread::spawn(call).join()).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"planted"));
    };
    let input = io::repeat(0).take((MANY * CHUNK) as u64);
    let input = input.chain(ReadWith(|_: &mut [u8]| panic!("planted")));
    panics(Box::new(input), Box::new(io::sink()));

    let mut room = MANY * CHUNK;
    let output = WriteWith(move |bytes: &[u8]| {
        room = room.checked_sub(bytes.len()).unwrap_or_else(|| panic!("planted"));
        Ok(bytes.len())
    });
    panics(Box::new(io::repeat(0)), Box::new(output));
}

#[test]
fn only_long_inputs_leave_the_calling_thread() {
    let other_writers = |len: usize, threads| {
        let (sender, receiver) = mpsc::channel();
        let output = WriteWith(move |bytes: &[u8]| {
            sender.send(thread::current().id()).unwrap();
            // A slow write makes sure that other workers get batches.
            thread::sleep(Duration::from_millis(2));
            Ok(bytes.len())
        });
        let input = io::repeat(0).take(len as u64);
        encryptor().threads(threads).encrypt_parallel(input, output).unwrap();
        let writers: HashSet<ThreadId> = receiver.try_iter().collect();
        writers.len() - 1
    };
    assert_eq!(other_writers(16 * CHUNK, 3), 0);
    assert_eq!(other_writers(MANY * CHUNK, 1), 0);
    assert!((2..=3).contains(&other_writers(10 * MANY * CHUNK, 3)));
}
