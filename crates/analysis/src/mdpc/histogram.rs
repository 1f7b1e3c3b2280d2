//! The counts, and what they say.

use crate::run::Stop;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// How many trials took each number of iterations.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// The failures, and then the successes after one iteration, two, and so on.
    pub(super) counts: Vec<u64>,
    pub(super) stop: Option<Stop>,
}

/// A measured value, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The value.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Histogram {
    /// All trials.
    pub fn trials(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Those that ended with a syndrome, or with another error than was drawn.
    pub fn failures(&self) -> u64 {
        self.counts[0]
    }

    /// Those that succeeded after one iteration, after two, and so on.
    pub fn successes(&self) -> &[u64] {
        &self.counts[1..]
    }

    /// Why there are fewer trials than were asked for, if there are.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The chance of an outcome that came `count` times, with Wilson's interval.
    pub fn share(&self, count: u64) -> Interval {
        let (trials, hits) = (self.trials() as f64, count.min(self.trials()) as f64);
        let value = hits / trials.max(1.0);
        // The interval for a chance p is that for 1 - p, reversed. This form is exact at its ends.
        let low = |hits: f64| {
            let radius = Z * (hits * (trials - hits) / trials.max(1.0) + Z * Z / 4.0).sqrt();
            if hits == 0.0 { 0.0 } else { (hits + Z * Z / 2.0 - radius) / (trials + Z * Z) }
        };
        Interval { value, low: low(hits), high: 1.0 - low(trials - hits) }
    }

    /// The mean iterations of a success, with the normal interval. It needs two successes.
    pub fn mean_iterations(&self) -> Option<Interval> {
        let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
            self.successes().iter().zip(1..).map(|(&count, i)| count as f64 * term(i.into())).sum()
        };
        let successes = Some(sum(&|_| 1.0)).filter(|&successes| successes >= 2.0)?;
        let value = sum(&|iterations| iterations) / successes;
        let variance = sum(&|iterations| (iterations - value).powi(2)) / (successes - 1.0);
        let radius = Z * (variance / successes).sqrt();
        Some(Interval { value, low: value - radius, high: value + radius })
    }
}
