//! The side with the choices.

use std::array::from_fn;

use widelane_arith::edwards25519::{Point, fixed_base, ladder};
use widelane_arith::p25519::Words;
use widelane_simd::Cpu;
use widelane_simd::ct::{Mask, TimingGuard, declassify};

use super::{Key, Shape, Transcript, decode, random_scalars, robust};
use crate::error::{Result, require};
use crate::{Secrets, Seed};

/// From this many transfers on, a table of multiples of S is quicker than the ladder.
const WORTH_A_TABLE: usize = 24;

/// The receiver, once it has made its request.
pub struct Receiver {
    shape: Shape,
    transcript: Transcript,
    choices: Secrets<usize>,
    scalars: Secrets<Words>,
    /// S, with z = 1.
    public: Point,
}

crate::opaque_debug!(Receiver);

impl Receiver {
    /// Answers an offer with the request for `choices`, each of which is below `options`.
    ///
    /// It leaves the work on the keys for later, when the sender is at work too.
    pub fn new(
        mut seed: Seed,
        offer: &[u8],
        choices: &[usize],
        options: usize,
        context: &[u8],
    ) -> Result<(Self, Vec<u8>)> {
        let (cpu, shape) = (Cpu::get(), Shape::new(choices.len(), options)?);
        let _timing = TimingGuard::enter();
        let fits = |&choice: &usize| Mask::less_than(choice as u64, options as u64);
        // This reveals only a mistake of the caller's.
        let all_fit =
            choices.iter().map(fits).fold(Mask::from_bit(1), |all, one| all & one).reveal();
        require(all_fit, "each choice must be below the number of options")?;
        let public = decode(cpu, shape.offer().read(offer)?)?[0].double(cpu, 3);
        let public = decode(cpu, &public.compress())?[0];

        // R = xB + cS.
        let scalars = random_scalars(&mut seed, shape.count);
        let mut points = Secrets::zeros(shape.count);
        fixed_base::mul_batch(cpu, &scalars, &mut points);
        let (mut multiple, mut chosen) = (public, Secrets::<Point>::zeros(shape.count));
        for option in 1..options {
            for (chosen, &choice) in chosen.iter_mut().zip(choices) {
                *chosen = select(Mask::is_zero((choice ^ option) as u64), &multiple, chosen);
            }
            multiple = multiple.add(cpu, &public);
        }
        for (point, chosen) in points.iter_mut().zip(&*chosen) {
            *point = point.add(cpu, chosen);
        }
        let mut encodings = vec![[0; 32]; shape.count];
        fixed_base::compress_batch(&points, &mut encodings);
        // Each is uniform, whatever its choice.
        declassify(encodings.as_flattened_mut());

        let request = shape.request().write(encodings.as_flattened());
        let transcript = Transcript::new(context).with(offer).with(&request);
        let choices = Secrets::collect(choices.iter().copied());
        Ok((Self { shape, transcript, choices, scalars, public }, request))
    }

    /// The chosen key of each transfer.
    pub fn keys(self) -> Secrets<Key> {
        self.derive()
    }

    /// The chosen messages, one after another. Each has `len` bytes.
    pub fn receive(self, reply: &[u8], len: usize) -> Result<Secrets<u8>> {
        let ciphertexts = robust::layout(self.shape, len)?.read(reply)?;
        robust::decrypt(self.shape, len, ciphertexts, &self.choices, &self.derive())
    }

    /// The hashes of xS.
    fn derive(&self) -> Secrets<Key> {
        let (cpu, count, _timing) = (Cpu::get(), self.shape.count, TimingGuard::enter());
        let mut points = Secrets::collect(std::iter::repeat_n(self.public, count));
        if count < WORTH_A_TABLE {
            ladder::mul_batch(cpu, &self.scalars, &mut points);
        } else {
            fixed_base::Table::new(cpu, &self.public).mul_batch(cpu, &self.scalars, &mut points);
        }
        let mut keys = Secrets::zeros(count);
        fixed_base::compress_batch(&points, &mut keys);
        keys.iter_mut().enumerate().for_each(|(index, key)| *key = self.transcript.key(index, key));
        keys
    }
}

fn select(mask: Mask, if_true: &Point, if_false: &Point) -> Point {
    let pick = |a: Words, b: Words| from_fn(|i| mask.select(a[i], b[i]));
    let (a, b) = (if_true, if_false);
    Point { x: pick(a.x, b.x), y: pick(a.y, b.y), z: pick(a.z, b.z), t: pick(a.t, b.t) }
}
