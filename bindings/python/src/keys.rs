//! The keys of the families that have parameter sets. A class's own methods go between its braces.

/// Defines `parameter_sets` and the class of a family's public keys, which `encapsulates` if it says so.
macro_rules! public_key {
    ($module:tt, $family:ident::$class:ident encapsulates) => {
        crate::keys::public_key!($module, $family::$class {
            /// A new shared secret, and the ciphertext that carries it.
            fn encapsulate<'py>(&self, py: Python<'py>) -> PyResult<(Bytes<'py>, Vec<u8>)> {
                let (shared, ciphertext) = py.detach(|| self.0.encapsulate()).or_raise()?;
                Ok((pyo3::types::PyBytes::new(py, shared.as_bytes()), ciphertext))
            }
        });
    };
    ($module:tt, $family:ident::$class:ident { $($methods:tt)* }) => {
        /// The names of the parameter sets.
        #[pyfunction]
        fn parameter_sets() -> Vec<&'static str> {
            $family::ParameterSet::ALL.iter().map(|set| set.name()).collect()
        }

        /// A public key.
        #[pyclass(frozen, eq, hash, module = $module)]
        #[derive(PartialEq, Hash)]
        pub(crate) struct $class(pub(crate) $family::$class);

        #[pymethods]
        impl $class {
            /// Reads the specification's encoding, with its checks.
            #[staticmethod]
            fn from_bytes(name: &str, data: Stable) -> PyResult<Self> {
                $family::$class::from_bytes(name.parse().or_raise()?, &data).map(Self).or_raise()
            }

            /// The key's encoding.
            fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
                crate::buffer::copied(py, self.0.as_bytes())
            }

            /// The name of the parameter set.
            #[getter]
            fn name(&self) -> &'static str {
                self.0.parameter_set().name()
            }

            fn __repr__(&self) -> String {
                format!("<{}.{} {}>", $module, stringify!($class), self.name())
            }

            $($methods)*
        }
    };
}
pub(crate) use public_key;

/// Defines the class of a family's secret keys, which `decapsulates` if it says so.
macro_rules! secret_key {
    ($module:tt, $family:ident::$class:ident, seed: $seed:literal, decapsulates { $($methods:tt)* }) => {
        crate::keys::secret_key!($module, $family::$class, seed: $seed, {
            /// The shared secret. Raises ValueError for a wrong length or padding.
            fn decapsulate<'py>(&self, py: Python<'py>, ciphertext: Stable) -> PyResult<Bytes<'py>> {
                let shared = py.detach(|| self.0.decapsulate(&ciphertext)).or_raise()?;
                Ok(pyo3::types::PyBytes::new(py, shared.as_bytes()))
            }

            /// The shared secret of each, or None where decapsulate would raise.
            fn decapsulate_batch<'py>(&self, py: Python<'py>, ciphertexts: List<Stable>) -> Vec<Option<Bytes<'py>>> {
                let results = py.detach(|| self.0.decapsulate_batch(ciphertexts.slices()));
                let secrets = results.iter().map(|shared| shared.as_ref().ok());
                secrets.map(|shared| Some(pyo3::types::PyBytes::new(py, shared?.as_bytes()))).collect()
            }

            $($methods)*
        });
    };
    ($module:tt, $family:ident::$class:ident, seed: $seed:literal, { $($methods:tt)* }) => {
        /// A secret key. It is wiped when it is freed, and compared in constant time.
        #[pyclass(frozen, eq, module = $module)]
        #[derive(PartialEq)]
        pub(crate) struct $class(pub(crate) $family::$class);

        #[pymethods]
        impl $class {
            /// A new key from the system's random source.
            #[staticmethod]
            fn generate(py: Python<'_>, name: &str) -> PyResult<Self> {
                py.detach(|| $family::$class::generate(name.parse()?)).map(Self).or_raise()
            }

            #[doc = concat!("The key that the specification derives from ", $seed, " secret random bytes.")]
            #[staticmethod]
            fn from_seed(py: Python<'_>, name: &str, seed: Stable) -> PyResult<Self> {
                let (set, seed) = (name.parse().or_raise()?, seed.array::<$seed>("seed")?);
                Ok(Self(py.detach(|| $family::$class::from_seed(set, seed))))
            }

            /// Reads the specification's expanded encoding, with its checks.
            #[staticmethod]
            fn from_bytes(py: Python<'_>, name: &str, data: Stable) -> PyResult<Self> {
                py.detach(|| $family::$class::from_bytes(name.parse()?, &data)).map(Self).or_raise()
            }

            /// The expanded encoding, which the caller must protect.
            fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bytes<'py>> {
                crate::buffer::copied(py, self.0.as_bytes())
            }

            /// The name of the parameter set.
            #[getter]
            fn name(&self) -> &'static str {
                self.0.parameter_set().name()
            }

            $($methods)*
        }
    };
}
pub(crate) use secret_key;
