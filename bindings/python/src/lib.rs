//! The extension module `widelane._native`. Its doc comments are Python's docstrings, and the tests
//! run their examples.

#![allow(clippy::wrong_self_convention, reason = "Python's methods cannot take `self` by value")]

mod aead;
mod aes;
mod age;
mod bike;
mod birthday;
mod bls;
mod bls12_381;
mod bls_min_sig;
mod bn254;
mod buffer;
mod circuit;
mod cobblestone;
mod cpu;
mod curve;
mod ecdlp;
mod ed25519;
mod error;
mod factor;
mod file;
mod garble;
mod gpu;
mod groth16;
mod key_file;
mod keys;
mod mceliece;
mod mdpc;
mod mldsa;
mod mlkem;
mod mq;
mod ot;
mod pairing_curve;
mod poly1305;
mod research;
mod ristretto255;
mod solver;
mod stream;
mod x25519;

use std::ffi::OsString;

use pyo3::prelude::*;

/// A family is a file with a `DOC` and a `fill` function, and a stub of the same name in `widelane/`.
macro_rules! families {
    ($($module:ident: $name:literal,)*) => {
        const FAMILIES: &[(&str, &str, Fill)] = &[$(($name, $module::DOC, $module::fill)),*];
    };
}

families! {
    aead: "aead",
    aes: "aes",
    age: "age",
    bike: "bike",
    birthday: "birthday",
    bls: "bls",
    bls12_381: "bls12_381",
    bls_min_sig: "bls_min_sig",
    bn254: "bn254",
    circuit: "circuit",
    cobblestone: "_cobblestone",
    cpu: "cpu",
    curve: "curve",
    ecdlp: "ecdlp",
    ed25519: "ed25519",
    factor: "factor",
    garble: "garble",
    gpu: "gpu",
    groth16: "groth16",
    key_file: "key_file",
    mceliece: "mceliece",
    mdpc: "mdpc",
    mldsa: "mldsa",
    mlkem: "mlkem",
    mq: "mq",
    ot: "ot",
    poly1305: "poly1305",
    research: "research",
    ristretto255: "ristretto255",
    stream: "stream",
    x25519: "x25519",
}

type Module<'py> = Bound<'py, PyModule>;
type Fill = fn(&Module<'_>) -> PyResult<()>;

/// Defines a family's `fill`.
macro_rules! exports {
    (classes: [$($class:ty),*], functions: [$($function:ident),*] $(,)?) => {
        pub(crate) fn fill(module: &crate::Module<'_>) -> PyResult<()> {
            $(
                // Python's allocator aligns an object to 16 bytes and no more.
                const { assert!(align_of::<$class>() <= 16, "put this class's contents in a Box") };
                module.add_class::<$class>()?;
            )*
            $(module.add_function(wrap_pyfunction!($function, module)?)?;)*
            Ok(())
        }
    };
}
use exports;

/// Runs the `widelane` program, which may end the process, and returns its exit status.
#[pyfunction]
fn run_program(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| widelane_cli::run(&arguments))
}

/// Puts each family in `sys.modules`, as a module of the package.
#[pymodule]
fn _native(native: &Module<'_>) -> PyResult<()> {
    let py = native.py();
    let loaded = py.import("sys")?.getattr("modules")?;
    for &(name, doc, fill) in FAMILIES {
        let full_name = format!("widelane.{name}");
        let module = PyModule::new(py, &full_name)?;
        module.setattr("__doc__", doc)?;
        fill(&module)?;
        loaded.set_item(full_name, module)?;
    }
    native.add("InvalidProof", py.get_type::<error::InvalidProof>())?;
    native.add("InvalidSignature", py.get_type::<error::InvalidSignature>())?;
    native.add("InvalidTag", py.get_type::<error::InvalidTag>())?;
    native.add("NoSolution", py.get_type::<solver::NoSolution>())?;
    native.add_class::<solver::Progress>()?;
    native.add("__version__", env!("CARGO_PKG_VERSION"))?;
    native.add_function(wrap_pyfunction!(run_program, native)?)
}
