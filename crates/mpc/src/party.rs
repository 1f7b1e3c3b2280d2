//! Yao's protocol from end to end.

use std::collections::VecDeque;
use std::mem;

use crate::error::{Error, Result, require};
use crate::garble::{Evaluator, Garbler, Plan};
use crate::message::{Kind, Layout, agree};
use crate::ot::extension::{self, Pending, Setup};
use crate::{Block, Secrets, Seed, select};

/// The role, the number of the garbler's input wires, and the plan's digest. Every version keeps this
/// length, so that a stream needs no framing.
const HELLO: Layout<0> = Layout::plain(Kind::Hello, 1 + 4 + 32);

/// One side of one computation. The garbler has the circuit's first input wires and the evaluator
/// the rest, and both learn the outputs.
///
/// Send each [`next_message`](Self::next_message) until there is none. Then
/// [`receive`](Self::receive) the peer's next, which has [`expected_len`](Self::expected_len) bytes,
/// and repeat. Once nothing is expected, the [`outputs`](Self::outputs) are there. An error ends
/// the run.
///
/// The sides first confirm the version, the roles and the circuit. Nothing that depends on an input
/// is sent before that.
///
/// # Adversary
///
/// **Semi-honest only**, on a channel that you authenticate. Such a peer learns the outputs, and
/// nothing else about your inputs. One that deviates can learn them all. Whoever reads the channel
/// learns the outputs.
pub struct Party {
    plan: Plan,
    /// The number of the garbler's input wires.
    split: usize,
    outgoing: VecDeque<Vec<u8>>,
    state: State,
}

crate::opaque_debug!(Party);

/// What a side waits for.
#[allow(clippy::large_enum_variant, reason = "there is one for a run")]
enum State {
    Hello { garbles: bool, seed: Seed, inputs: Secrets<bool> },
    // The garbler's states.
    Offer { seed: Seed, inputs: Secrets<bool> },
    Columns { seed: Seed, inputs: Secrets<bool>, sender: extension::Sender },
    Report(Garbler),
    // The evaluator's.
    Request { setup: Setup, inputs: Secrets<bool> },
    OwnLabels(Pending),
    OtherLabels(Secrets<Block>),
    Tables(Evaluator),
    // The ends.
    Done(Vec<bool>),
    Failed,
}

impl Party {
    /// The side that garbles, with the values of the first input wires.
    pub fn garbler(seed: Seed, plan: &Plan, inputs: &[bool]) -> Result<Self> {
        Self::new(true, seed, plan, inputs)
    }

    /// The side that evaluates, with the values of the last input wires.
    pub fn evaluator(seed: Seed, plan: &Plan, inputs: &[bool]) -> Result<Self> {
        Self::new(false, seed, plan, inputs)
    }

    fn new(garbles: bool, seed: Seed, plan: &Plan, inputs: &[bool]) -> Result<Self> {
        require(inputs.len() <= plan.input_count(), "there are more inputs than the circuit has")?;
        let split = if garbles { inputs.len() } else { plan.input_count() - inputs.len() };
        let hello = [&[garbles.into()], &(split as u32).to_le_bytes()[..], plan.digest()].concat();
        let state =
            State::Hello { garbles, seed, inputs: Secrets::collect(inputs.iter().copied()) };
        Ok(Self { plan: plan.clone(), split, outgoing: [HELLO.write(&hello)].into(), state })
    }

    /// The next message to send, or `None` if it is the peer's turn. Tables are made as they are
    /// asked for.
    pub fn next_message(&mut self) -> Option<Vec<u8>> {
        self.outgoing.pop_front().or_else(|| match &mut self.state {
            State::Report(garbler) => garbler.next_message(),
            _ => None,
        })
    }

    /// The exact length of the peer's next message, which depends on this side's plan alone. It is
    /// `None` once the run has ended.
    pub fn expected_len(&self) -> Option<usize> {
        let [columns, pairs] = extension::chosen_lens(self.plan.input_count() - self.split);
        Some(match &self.state {
            State::Hello { .. } => HELLO.len(),
            State::Offer { .. } => extension::OFFER_LEN,
            State::Columns { .. } => columns,
            State::Report(_) => self.plan.report().len(),
            State::Request { .. } => extension::REQUEST_LEN,
            State::OwnLabels(_) => pairs,
            State::OtherLabels(_) => self.garblers_labels().len(),
            State::Tables(evaluator) => evaluator.expected_len()?,
            State::Done(_) | State::Failed => return None,
        })
    }

    /// Takes the peer's next message.
    pub fn receive(&mut self, message: &[u8]) -> Result<()> {
        if self.expected_len().is_none() {
            return Err(Error::UnexpectedMessage);
        }
        let state = mem::replace(&mut self.state, State::Failed);
        self.state = self.after(state, message)?;
        Ok(())
    }

    /// The output wires, once they are known. The evaluator then still has a message to send.
    pub fn outputs(&self) -> Option<&[bool]> {
        if let State::Done(outputs) = &self.state { Some(outputs) } else { None }
    }

    fn garblers_labels(&self) -> Layout<0> {
        Layout::plain(Kind::InputLabels, 16 * self.split)
    }

    fn after(&mut self, state: State, message: &[u8]) -> Result<State> {
        let labels_layout = self.garblers_labels();
        let (plan, outgoing) = (&self.plan, &mut self.outgoing);
        Ok(match state {
            State::Hello { garbles, seed, inputs } => {
                check_hello(garbles, self.split, plan, message)?;
                if garbles {
                    return Ok(State::Offer { seed, inputs });
                }
                let (setup, offer) = Setup::new(seed, plan.digest());
                outgoing.push_back(offer);
                State::Request { setup, inputs }
            }
            State::Offer { mut seed, inputs } => {
                let (sender, request) =
                    extension::Sender::new(seed.split(), message, plan.digest())?;
                outgoing.push_back(request);
                State::Columns { seed, inputs, sender }
            }
            State::Request { setup, inputs } => {
                let (pending, columns) = setup.finish(message)?.choose(&inputs)?;
                outgoing.push_back(columns);
                State::OwnLabels(pending)
            }
            State::Columns { seed, inputs, mut sender } => {
                let (garbler, pairs) = Garbler::new(seed, plan);
                outgoing.push_back(sender.transfer(message, &pairs[self.split..])?);
                let mut labels = labels_layout.start();
                labels
                    .extend(inputs.iter().zip(&*pairs).flat_map(|(&bit, pair)| select(bit, pair)));
                outgoing.push_back(labels);
                State::Report(garbler)
            }
            State::OwnLabels(pending) => State::OtherLabels(pending.receive(message)?),
            State::OtherLabels(own) => {
                let mut labels = Secrets::zeros(plan.input_count());
                labels[..self.split].copy_from_slice(labels_layout.read(message)?.as_chunks().0);
                labels[self.split..].copy_from_slice(&own);
                State::Tables(Evaluator::new(plan, &labels)?)
            }
            State::Tables(mut evaluator) => {
                evaluator.receive(message)?;
                if evaluator.expected_len().is_some() {
                    return Ok(State::Tables(evaluator));
                }
                let (outputs, report) = evaluator.finish()?;
                outgoing.push_back(report);
                State::Done(outputs)
            }
            State::Report(garbler) => State::Done(garbler.finish(message)?),
            State::Done(_) | State::Failed => return Err(Error::UnexpectedMessage),
        })
    }
}

fn check_hello(garbles: bool, split: usize, plan: &Plan, message: &[u8]) -> Result<()> {
    let &[role, a, b, c, d, ref digest @ ..] = HELLO.read(message)? else {
        return Err(Error::UnexpectedMessage);
    };
    match role {
        2.. => Err(Error::UnexpectedMessage),
        _ if role == u8::from(garbles) => Err(Error::SameRole),
        _ if digest != plan.digest() => Err(Error::DifferentCircuit),
        _ => {
            let theirs = u32::from_le_bytes([a, b, c, d]).into();
            agree("number of the garbler's input wires", split as u64, theirs)
        }
    }
}
