mod auth256;
mod cfs;
mod glp;
mod mcbits;
mod qcbits;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use widelane_research::{bn256, table_aes};

use self::auth256::{Auth256, Hash256};
use self::cfs::{CfsPublicKey, CfsSecretKey};
use self::glp::{GlpPublicKey, GlpSecretKey};
use self::mcbits::{McBitsPublicKey, McBitsSecretKey};
use self::qcbits::{QcBitsPublicKey, QcBitsSecretKey};
use crate::aes::blocks;
use crate::buffer::{Input, Stable, transformed};
use crate::error::{Failure, InvalidSignature, InvalidTag, OrRaise, value_error};

pub(crate) const DOC: &str = r#"Schemes and implementations for study. Never protect data with anything here.

>>> from widelane import research
>>> research.TableAes(bytes(16)).encrypt_blocks(bytes(16)).hex()
'66e94bd4ef8a2c3b884cfa59ca342b2e'
"#;

crate::exports! {
    classes: [
        Auth256, Hash256,
        CfsPublicKey, CfsSecretKey, GlpPublicKey, GlpSecretKey, McBitsPublicKey, McBitsSecretKey,
        QcBitsPublicKey, QcBitsSecretKey, TableAes
    ],
    functions: [bn256_g1_mul, bn256_g2_mul, bn256_pairing],
}

/// The variants of each scheme's error that are no plain `ValueError`.
macro_rules! exceptions {
    ($($scheme:ident { $($variant:ident => $exception:ident),+ })+) => {$(
        impl Failure for widelane_research::$scheme::Error {
            fn exception(self) -> PyErr {
                match self {
                    $(Self::$variant => $exception::new_err(self.to_string()),)+
                    _ => value_error(self),
                }
            }
        }
    )+};
}

exceptions! {
    auth256 { InvalidTag => InvalidTag }
    cfs { InvalidSignature => InvalidSignature, Randomness => PyOSError }
    glp { InvalidSignature => InvalidSignature, Randomness => PyOSError }
    mcbits { DecryptionFailed => InvalidTag, Randomness => PyOSError }
    qcbits { DecryptionFailed => InvalidTag, Randomness => PyOSError }
}

/// AES by table lookups. It leaks its key through the cache.
#[pyclass(frozen, module = "widelane.research")]
struct TableAes(table_aes::TableAes);

#[pymethods]
impl TableAes {
    #[new]
    fn new(key: Stable) -> PyResult<Self> {
        table_aes::TableAes::new(&key).map(Self).or_raise()
    }

    /// Encrypts each block of 16 bytes on its own.
    fn encrypt_blocks<'py>(&self, py: Python<'py>, data: Input) -> PyResult<Bound<'py, PyBytes>> {
        transformed(py, &data, |data| {
            blocks(data)?.iter_mut().for_each(|block| self.0.encrypt_block(block));
            Ok(())
        })
    }

    /// Counter mode, from a counter of 16 bytes.
    fn ctr<'py>(
        &self,
        py: Python<'py>,
        counter: Stable,
        data: Input,
    ) -> PyResult<Bound<'py, PyBytes>> {
        transformed(py, &data, |data| counter.array("counter").map(|first| self.0.ctr(first, data)))
    }
}

macro_rules! product {
    ($name:ident in $group:ident) => {
        /// A point of the thesis's curve, by default the generator, times a number of 32 bytes.
        #[pyfunction]
        #[pyo3(signature = (scalar, point=None))]
        fn $name(scalar: Stable, point: Option<Stable>) -> PyResult<Vec<u8>> {
            let point = match point {
                Some(bytes) => bn256::$group::from_bytes(bytes.array("point")?).or_raise()?,
                None => bn256::$group::GENERATOR,
            };
            Ok(point.mul(scalar.array("scalar")?).to_bytes().into())
        }
    };
}
product!(bn256_g1_mul in G1);
product!(bn256_g2_mul in G2);

/// The pairing on the thesis's curve, computed on doubles or on integers.
#[pyfunction]
#[pyo3(signature = (p, q, *, integers=false))]
fn bn256_pairing(py: Python<'_>, p: Stable, q: Stable, integers: bool) -> PyResult<Vec<u8>> {
    let p = bn256::G1::from_bytes(p.array("point of G1")?).or_raise()?;
    let q = bn256::G2::from_bytes(q.array("point of G2")?).or_raise()?;
    let pairing = if integers { bn256::pairing_on_integers } else { bn256::pairing };
    Ok(py.detach(|| pairing(&p, &q)).to_bytes().into())
}
