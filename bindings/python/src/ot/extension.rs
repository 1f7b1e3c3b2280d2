//! The extension's part of `widelane.ot`. Choices are a byte each, and blocks lie end to end.

use pyo3::prelude::*;
use widelane_mpc::ot::extension::{self, MAX_BATCH};
use widelane_mpc::{Block, Error, Seed};
use zeroize::Zeroizing;

use super::take;
use crate::buffer::{Bytes, Private, Stable, copied, filled};
use crate::error::{OrRaise, value_error};

/// The bytes in the keys of a batch.
fn keys_len(count: usize) -> PyResult<usize> {
    if count > MAX_BATCH {
        return Err(value_error(format!("the batch is over the limit of {MAX_BATCH} transfers")));
    }
    Ok(16 * count)
}

fn bits(choices: &[u8]) -> PyResult<Zeroizing<Vec<bool>>> {
    keys_len(choices.len())?;
    if choices.iter().fold(0, |all, choice| all | choice) > 1 {
        return Err(value_error("each choice must be a byte of 0 or 1"));
    }
    Ok(Zeroizing::new(choices.iter().map(|&choice| choice == 1).collect()))
}

fn blocks(bytes: &mut [u8]) -> &mut [Block] {
    bytes.as_chunks_mut().0
}

/// The extension's receiver during the base transfers.
#[pyclass(module = "widelane.ot")]
pub(crate) struct ExtensionSetup {
    state: Option<extension::Setup>,
    /// The first message.
    #[pyo3(get)]
    offer: Vec<u8>,
}

#[pymethods]
impl ExtensionSetup {
    #[new]
    #[pyo3(signature = (*, context=None))]
    fn new(context: Option<Stable>) -> PyResult<Self> {
        let (seed, context) =
            (Seed::generate().or_raise()?, context.as_deref().unwrap_or_default());
        let (setup, offer) = extension::Setup::new(seed, context);
        Ok(Self { state: Some(setup), offer })
    }

    /// The receiver, from the sender's request.
    fn finish(&mut self, py: Python<'_>, request: Stable) -> PyResult<ExtensionReceiver> {
        let (setup, request) = (take(&mut self.state)?, &*request);
        py.detach(|| setup.finish(request)).map(Box::new).map(ExtensionReceiver).or_raise()
    }
}

/// The extension's receiver. Its choices are a byte each, 0 or 1, and its keys 16 bytes each.
#[pyclass(module = "widelane.ot")]
pub(crate) struct ExtensionReceiver(Box<extension::Receiver>);

type Form = fn(&mut extension::Receiver, &[bool], &mut [Block]) -> Result<Vec<u8>, Error>;

impl ExtensionReceiver {
    fn batch<'py>(
        &mut self,
        py: Python<'py>,
        form: Form,
        choices: &[u8],
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (choices, len, mut columns) = (bits(choices)?, 16 * choices.len(), Vec::new());
        let keys = filled(py, len, len, |keys| {
            form(&mut self.0, &choices, blocks(keys)).map(|sent| columns = sent).or_raise()
        })?;
        Ok((keys, copied(py, &columns)?))
    }
}

#[pymethods]
impl ExtensionReceiver {
    /// The chosen random keys, and the columns to send.
    fn random<'py>(
        &mut self,
        py: Python<'py>,
        choices: Stable,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        self.batch(py, extension::Receiver::random, &choices)
    }

    /// The chosen correlated keys, and the columns to send.
    fn correlated<'py>(
        &mut self,
        py: Python<'py>,
        choices: Stable,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        self.batch(py, extension::Receiver::correlated, &choices)
    }

    /// What will receive the sender's own messages, and the columns to send.
    fn choose<'py>(&mut self, py: Python<'py>, choices: Stable) -> PyResult<(Pending, Bytes<'py>)> {
        let choices = bits(&choices)?;
        let (pending, columns) = py.detach(|| self.0.choose(&choices)).or_raise()?;
        Ok((Pending(Some(pending)), copied(py, &columns)?))
    }
}

/// A batch of chosen transfers that waits for the sender's reply.
#[pyclass(module = "widelane.ot")]
pub(crate) struct Pending(Option<extension::Pending>);

#[pymethods]
impl Pending {
    /// The chosen messages.
    fn receive<'py>(&mut self, py: Python<'py>, reply: Stable) -> PyResult<Bytes<'py>> {
        copied(py, take(&mut self.0)?.receive(&reply).or_raise()?.as_flattened())
    }
}

/// The extension's sender. It takes the receiver's batches in their order, each once.
#[pyclass(module = "widelane.ot")]
pub(crate) struct ExtensionSender {
    sender: Box<extension::Sender>,
    /// The answer to the offer.
    #[pyo3(get)]
    request: Vec<u8>,
}

#[pymethods]
impl ExtensionSender {
    #[new]
    #[pyo3(signature = (offer, *, context=None))]
    fn new(py: Python<'_>, offer: Stable, context: Option<Stable>) -> PyResult<Self> {
        let (seed, context) =
            (Seed::generate().or_raise()?, context.as_deref().unwrap_or_default());
        let offer = &*offer;
        let (sender, request) =
            py.detach(|| extension::Sender::new(seed, offer, context)).or_raise()?;
        Ok(Self { sender: Box::new(sender), request })
    }

    /// The secret difference within every correlated pair.
    #[getter]
    fn delta(&self) -> &[u8] {
        self.sender.delta()
    }

    /// The random keys of `count` transfers for the choice 0, and those for 1.
    fn random<'py>(
        &mut self,
        py: Python<'py>,
        columns: Stable,
        count: usize,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (len, columns) = (keys_len(count)?, &*columns);
        let mut ones = Private(vec![0; len]);
        let zeros = filled(py, len, len, |zeros| {
            self.sender.random(columns, blocks(zeros), blocks(&mut ones)).or_raise()
        })?;
        Ok((zeros, copied(py, &ones)?))
    }

    /// The keys of `count` transfers for the choice 0. Those for 1 are these XOR delta.
    fn correlated<'py>(
        &mut self,
        py: Python<'py>,
        columns: Stable,
        count: usize,
    ) -> PyResult<Bytes<'py>> {
        let (len, columns) = (keys_len(count)?, &*columns);
        filled(py, len, len, |zeros| self.sender.correlated(columns, blocks(zeros)).or_raise())
    }

    /// The reply that carries two messages of 16 bytes for each transfer.
    fn transfer<'py>(
        &mut self,
        py: Python<'py>,
        columns: Stable,
        pairs: Stable,
    ) -> PyResult<Bytes<'py>> {
        if !pairs.len().is_multiple_of(32) {
            return Err(value_error("each transfer needs two messages of 16 bytes"));
        }
        let (columns, pairs) = (&*columns, pairs.as_chunks().0.as_chunks().0);
        copied(py, &py.detach(|| self.sender.transfer(columns, pairs)).or_raise()?)
    }
}
