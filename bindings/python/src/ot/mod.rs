mod extension;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane_mpc::{Error, Seed, ot};

use self::extension::{ExtensionReceiver, ExtensionSender, ExtensionSetup, Pending};
use crate::buffer::{Bytes, List, Stable, copied};
use crate::error::{Failure, InvalidTag, OrRaise, value_error};

pub(crate) const DOC: &str = r#"Oblivious transfer: the simplest OT, and its extension to millions of transfers.

The base transfers are private against any peer, but not composable. The extension is safe only from
a peer that follows the protocol. You must carry the messages over an authenticated channel.

>>> from widelane import ot
>>> sender = ot.Sender(1, options=3)
>>> receiver = ot.Receiver(sender.offer, [2], options=3)
>>> receiver.receive(sender.transfer(receiver.request, [b"north", b"south", b"below"]), 5)
[b'below']

>>> setup = ot.ExtensionSetup()
>>> sender = ot.ExtensionSender(setup.offer)
>>> keys, columns = setup.finish(sender.request).random(bytes([0, 1]))
>>> zeros, ones = sender.random(columns, 2)
>>> keys == zeros[:16] + ones[16:]
True
"#;

crate::exports! {
    classes: [Sender, Receiver, ExtensionSetup, ExtensionSender, ExtensionReceiver, Pending],
    functions: [],
}

impl Failure for Error {
    fn exception(self) -> PyErr {
        match self {
            Self::Corrupted => InvalidTag::new_err(self.to_string()),
            Self::Randomness => PyOSError::new_err(self.to_string()),
            _ => value_error(self),
        }
    }
}

/// What a Rust method consumes, Python can take once.
pub(crate) fn take<T>(state: &mut Option<T>) -> PyResult<T> {
    state.take().ok_or_else(|| value_error("it has been used up; each run needs a new one"))
}

fn each<'py>(py: Python<'py>, keys: &[ot::Key]) -> Vec<Bytes<'py>> {
    keys.iter().map(|key| PyBytes::new(py, key)).collect()
}

/// The sender of `count` base transfers, each of one among `options`. It answers one request.
#[pyclass(module = "widelane.ot")]
struct Sender {
    state: Option<ot::Sender>,
    /// The first message.
    #[pyo3(get)]
    offer: Vec<u8>,
}

#[pymethods]
impl Sender {
    #[new]
    #[pyo3(signature = (count, *, options=2, context=None))]
    fn new(count: usize, options: usize, context: Option<Stable>) -> PyResult<Self> {
        let (seed, context) =
            (Seed::generate().or_raise()?, context.as_deref().unwrap_or_default());
        let (sender, offer) = ot::Sender::new(seed, count, options, context).or_raise()?;
        Ok(Self { state: Some(sender), offer })
    }

    /// Random keys: all the options of the first transfer, then those of the second, and so on.
    fn keys<'py>(&mut self, py: Python<'py>, request: Stable) -> PyResult<Vec<Bytes<'py>>> {
        let (sender, request) = (take(&mut self.state)?, &*request);
        Ok(each(py, &py.detach(|| sender.keys(request)).or_raise()?))
    }

    /// The reply that carries these messages, which have one length and the order of the keys.
    fn transfer<'py>(
        &mut self,
        py: Python<'py>,
        request: Stable,
        messages: List<Stable>,
    ) -> PyResult<Bytes<'py>> {
        let (sender, request, messages) = (take(&mut self.state)?, &*request, messages.slices());
        copied(py, &py.detach(|| sender.transfer(request, messages)).or_raise()?)
    }
}

/// The receiver of base transfers. Its options and context must be the sender's.
#[pyclass(module = "widelane.ot")]
struct Receiver {
    state: Option<ot::Receiver>,
    count: usize,
    /// The answer to the offer.
    #[pyo3(get)]
    request: Vec<u8>,
}

#[pymethods]
impl Receiver {
    #[new]
    #[pyo3(signature = (offer, choices, *, options=2, context=None))]
    fn new(
        py: Python<'_>,
        offer: Stable,
        choices: Vec<isize>,
        options: usize,
        context: Option<Stable>,
    ) -> PyResult<Self> {
        // A negative choice becomes one that is too large.
        let choices = Vec::from_iter(choices.into_iter().map(isize::cast_unsigned));
        let (seed, context) =
            (Seed::generate().or_raise()?, context.as_deref().unwrap_or_default());
        let offer = &*offer;
        let (receiver, request) =
            py.detach(|| ot::Receiver::new(seed, offer, &choices, options, context)).or_raise()?;
        Ok(Self { state: Some(receiver), count: choices.len(), request })
    }

    /// The chosen key of each transfer.
    fn keys<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bytes<'py>>> {
        let receiver = take(&mut self.state)?;
        Ok(each(py, &py.detach(|| receiver.keys())))
    }

    /// The chosen messages, each of `length` bytes. Raises InvalidTag if one was altered.
    fn receive<'py>(
        &mut self,
        py: Python<'py>,
        reply: Stable,
        length: usize,
    ) -> PyResult<Vec<Bytes<'py>>> {
        let (receiver, reply) = (take(&mut self.state)?, &*reply);
        let messages = py.detach(|| receiver.receive(reply, length)).or_raise()?;
        (0..self.count).map(|index| copied(py, &messages[index * length..][..length])).collect()
    }
}
