//! Times several implementations of one job, in turns.

use std::env;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

/// Long enough to hide the clock's cost, short enough that many samples escape interruption.
const SAMPLE: Duration = Duration::from_micros(50);
const TIME_PER_ROW: Duration = Duration::from_millis(800);
const MIN_ROUNDS: usize = 5;
/// Marks a process that runs one race for its parent.
const CHILD: &str = "WIDELANE_BENCH_CHILD";

type Job = Box<dyn FnMut(&mut [u8])>;

/// Widelane and its peers on one job. All work in the same buffer, so they meet the same
/// alignment and cache, and what one call leaves there is the answer.
pub struct Race {
    input: Vec<u8>,
    /// Widelane comes first.
    runners: Vec<(String, Job)>,
    environment: &'static [(&'static str, &'static str)],
    /// The jobs in one call.
    jobs: usize,
    /// The runners' times, if another program has taken them.
    times: Option<Vec<f64>>,
}

/// The least time for one call, in nanoseconds, of Widelane and of the fastest peer.
pub struct Outcome {
    pub id: &'static str,
    pub ours: f64,
    pub peer: f64,
    pub peer_name: String,
    /// The core's clock rate after the race.
    pub hertz: f64,
}

impl Outcome {
    pub fn ratio(&self) -> f64 {
        self.peer / self.ours
    }

    /// Whether the peer is another program that ran here. Other names start with a figure, or say
    /// what they are.
    pub fn has_live_peer(&self) -> bool {
        let is_figure = self.peer_name.starts_with(|first: char| first.is_ascii_digit());
        !is_figure && !["stated", "itself"].iter().any(|word| self.peer_name.contains(word))
    }
}

/// The clock rate of scalar code.
pub fn hertz() -> f64 {
    crate::clock::shortest_times(&mut [] as &mut [fn()]).1
}

impl Race {
    /// A race in a buffer of `len` bytes, which start as the same pattern for every runner.
    pub fn new(len: usize, ours: impl FnMut(&mut [u8]) + 'static) -> Self {
        let input = (0..len).map(|i| (i % 251) as u8).collect();
        Self {
            input,
            runners: vec![("widelane".into(), Box::new(ours))],
            environment: &[],
            jobs: 1,
            times: None,
        }
    }

    /// The result of a race that was timed in another way, in nanoseconds.
    #[allow(dead_code, reason = "only some families call it")]
    pub fn timed_elsewhere(ours: f64, peer_name: &str, peer: f64) -> Self {
        Self { times: Some(vec![ours, peer]), ..Self::new(0, |_| ()).peer(peer_name, |_| ()) }
    }

    pub fn peer(mut self, name: impl Into<String>, job: impl FnMut(&mut [u8]) + 'static) -> Self {
        self.runners.push((name.into(), Box::new(job)));
        self
    }

    /// Sets these variables. Libraries read them at start-up, so the race then
    /// runs in a process of its own.
    #[cfg(feature = "aes")]
    pub fn with_environment(self, environment: &'static [(&'static str, &'static str)]) -> Self {
        Self { environment, ..self }
    }

    /// Says that a call does the job `jobs` times. The outcome is the time for one.
    #[allow(dead_code, reason = "only some families call it")]
    pub fn each_of(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Panics unless every peer gives Widelane's answer.
    pub fn run(mut self, id: &'static str) -> Outcome {
        if !self.environment.is_empty() && env::var_os(CHILD).is_none() {
            return self.run_in_child(id);
        }
        self.compare_answers(id);
        let times = self.times.take().unwrap_or_else(|| self.least_times());
        let fastest = (1..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap();
        let peer_name = self.runners.swap_remove(fastest).0;
        let [ours, peer] = [times[0], times[fastest]].map(|time| time / self.jobs as f64);
        Outcome { id, ours, peer, peer_name, hertz: hertz() }
    }

    fn run_in_child(&self, id: &'static str) -> Outcome {
        let mut child = Command::new(env::current_exe().unwrap());
        child.args([id, "--json"]).env(CHILD, "1").stderr(Stdio::inherit());
        for &(name, value) in self.environment {
            match env::var(name) {
                Ok(hidden) if name == "WIDELANE_DISABLE" => child.env(name, hidden + "," + value),
                _ => child.env(name, value),
            };
        }
        let rows: Value = serde_json::from_slice(&child.output().unwrap().stdout).unwrap();
        let row = rows.as_array().unwrap().iter().find(|row| row["id"] == id).unwrap();
        let [ours, peer] = ["ours", "peer"].map(|key| row[key].as_f64().unwrap());
        Outcome {
            id,
            ours,
            peer,
            peer_name: row["peer_name"].as_str().unwrap().into(),
            hertz: hertz(),
        }
    }

    fn compare_answers(&mut self, id: &str) {
        let mut ours = None;
        for (name, job) in &mut self.runners {
            let mut answer = self.input.clone();
            job(&mut answer);
            assert!(answer.is_empty() || answer != self.input, "{id}: {name} gave no answer");
            assert!(*ours.get_or_insert(answer.clone()) == answer, "{id}: {name} disagrees");
        }
    }

    fn least_times(&mut self) -> Vec<f64> {
        let Self { input: buffer, runners, .. } = self;
        let mut least = vec![Duration::MAX; runners.len()];
        let mut sample = |runner: usize, calls: u32| {
            let job = &mut runners[runner].1;
            let start = Instant::now();
            for _ in 0..calls {
                job(black_box(buffer));
            }
            start.elapsed()
        };

        let mut calls = 1;
        // The lesser of two, lest an interruption make the samples too short.
        while sample(0, calls).min(sample(0, calls)) < SAMPLE {
            calls *= 2;
        }
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < MIN_ROUNDS || start.elapsed() < TIME_PER_ROW {
            for (runner, least) in least.iter_mut().enumerate() {
                *least = sample(runner, calls).min(*least);
            }
            rounds += 1;
        }
        least.iter().map(|time| time.as_nanos() as f64 / f64::from(calls)).collect()
    }
}
