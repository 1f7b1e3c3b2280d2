use pyo3::prelude::*;
use pyo3::types::PyInt;
use widelane::ristretto255 as group;
use zeroize::Zeroizing;

use crate::buffer::{Input, Stable};
use crate::error::{OrRaise, equal_counts};

pub(crate) const DOC: &str = r#"The group ristretto255 (RFC 9496), of prime order, for building protocols.

An int serves wherever a Scalar does, but Python's arithmetic on it is not constant-time.

>>> from widelane.ristretto255 import Point, Scalar
>>> key, blind = Scalar.generate(), Scalar.generate()
>>> point = Point.hash(b"password", b"example-v1")
>>> point * blind * key * blind.invert() == point * key
True
>>> 3 * point - point == point + point
True
"#;

crate::exports! { classes: [Point, Scalar], functions: [] }

/// A `Scalar`, or an `int` modulo the order.
struct Number(Zeroizing<group::Scalar>);

impl FromPyObject<'_, '_> for Number {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(scalar) = object.cast::<Scalar>() {
            return Ok(Self(scalar.get().0.clone()));
        }
        let py = object.py();
        let order = integer(py, &-group::Scalar::ONE)?.add(1)?;
        let residue = py.import("operator")?.call_method1("index", (object,))?.rem(order)?;
        Ok(Self(
            Scalar::from_bytes(residue.call_method1("to_bytes", (32, "little"))?.extract()?)?.0,
        ))
    }
}

fn integer<'py>(py: Python<'py>, scalar: &group::Scalar) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call_method1("from_bytes", (scalar.to_bytes(), "little"))
}

/// An integer modulo the group's order. It is wiped when it is freed, and never prints.
#[pyclass(frozen, eq, module = "widelane.ristretto255")]
#[derive(PartialEq)]
struct Scalar(Zeroizing<group::Scalar>);

fn scalar(value: group::Scalar) -> Scalar {
    Scalar(Zeroizing::new(value))
}

#[pymethods]
impl Scalar {
    #[new]
    fn new(value: Number) -> Self {
        Self(value.0)
    }

    /// A uniform scalar from the system's random source.
    #[staticmethod]
    fn generate() -> PyResult<Self> {
        group::Scalar::generate().map(scalar).or_raise()
    }

    /// Reads 32 bytes, lowest first. Raises ValueError unless the number is below the order.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        group::Scalar::from_bytes(data.array("scalar")?).map(scalar).or_raise()
    }

    /// Reduces 64 bytes. Uniform bytes give a uniform scalar.
    #[staticmethod]
    fn from_uniform_bytes(data: Stable) -> PyResult<Self> {
        Ok(scalar(group::Scalar::from_uniform_bytes(data.array("input")?)))
    }

    /// Hashes to a scalar, as RFC 9497 does. Give each use a domain of its own.
    #[staticmethod]
    fn hash(py: Python<'_>, message: Input, domain: Stable) -> Self {
        scalar(py.detach(|| group::Scalar::hash(&message, &domain)))
    }

    /// The encoding, lowest byte first.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// The inverse, or zero for zero.
    fn invert(&self) -> Self {
        scalar(self.0.invert())
    }

    fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        integer(py, &self.0)
    }

    fn __neg__(&self) -> Self {
        scalar(-*self.0)
    }

    fn __add__(&self, other: Number) -> Self {
        scalar(*self.0 + *other.0)
    }

    fn __radd__(&self, other: Number) -> Self {
        self.__add__(other)
    }

    fn __sub__(&self, other: Number) -> Self {
        scalar(*self.0 - *other.0)
    }

    fn __rsub__(&self, other: Number) -> Self {
        scalar(*other.0 - *self.0)
    }

    fn __mul__(&self, other: Number) -> Self {
        scalar(*self.0 * *other.0)
    }

    fn __rmul__(&self, other: Number) -> Self {
        self.__mul__(other)
    }
}

/// An element of the group, which is written with +. It is wiped when it is freed, and never prints.
#[pyclass(frozen, eq, module = "widelane.ristretto255")]
#[derive(PartialEq)]
struct Point(Zeroizing<group::Point>);

fn point(value: group::Point) -> Point {
    Point(Zeroizing::new(value))
}

#[pymethods]
impl Point {
    #[classattr]
    #[pyo3(name = "IDENTITY")]
    fn identity() -> Self {
        point(group::Point::IDENTITY)
    }

    #[classattr]
    #[pyo3(name = "GENERATOR")]
    fn generator() -> Self {
        point(group::Point::GENERATOR)
    }

    /// Raises ValueError unless the 32 bytes are an element's one encoding. The identity is valid.
    #[staticmethod]
    fn from_bytes(data: Stable) -> PyResult<Self> {
        group::Point::from_bytes(data.array("point")?).map(point).or_raise()
    }

    /// Maps 64 uniform bytes to a uniform element, whose logarithm nobody knows.
    #[staticmethod]
    fn from_uniform_bytes(data: Stable) -> PyResult<Self> {
        Ok(point(group::Point::from_uniform_bytes(data.array("input")?)))
    }

    /// Hashes to the group, by RFC 9380. Give each use a domain of its own.
    #[staticmethod]
    fn hash(py: Python<'_>, message: Input, domain: Stable) -> Self {
        point(py.detach(|| group::Point::hash(&message, &domain)))
    }

    /// GENERATOR * scalar, several times faster.
    #[staticmethod]
    fn mul_base(py: Python<'_>, scalar: Number) -> Self {
        point(py.detach(|| group::Point::mul_base(&scalar.0)))
    }

    /// The sum of each point times its scalar.
    #[staticmethod]
    fn multiscalar_mul(
        py: Python<'_>,
        scalars: Vec<Number>,
        points: Vec<Py<Point>>,
    ) -> PyResult<Point> {
        let terms = terms(&scalars, &points)?;
        Ok(point(py.detach(|| group::Point::multiscalar_mul(terms))))
    }

    /// The same for public scalars, and faster the more there are.
    #[staticmethod]
    fn multiscalar_mul_vartime(
        py: Python<'_>,
        scalars: Vec<Number>,
        points: Vec<Py<Point>>,
    ) -> PyResult<Point> {
        let terms = terms(&scalars, &points)?;
        Ok(point(py.detach(|| group::Point::multiscalar_mul_vartime(terms))))
    }

    /// The element's encoding.
    fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    fn __neg__(&self) -> Self {
        point(-*self.0)
    }

    fn __add__(&self, other: &Self) -> Self {
        point(*self.0 + *other.0)
    }

    fn __sub__(&self, other: &Self) -> Self {
        point(*self.0 - *other.0)
    }

    fn __mul__(&self, py: Python<'_>, scalar: Number) -> Self {
        point(py.detach(|| *self.0 * *scalar.0))
    }

    fn __rmul__(&self, py: Python<'_>, scalar: Number) -> Self {
        self.__mul__(py, scalar)
    }
}

fn terms<'a>(
    scalars: &'a [Number],
    points: &'a [Py<Point>],
) -> PyResult<impl Iterator<Item = (group::Scalar, group::Point)> + Send + 'a> {
    equal_counts(&[scalars.len(), points.len()])?;
    Ok(scalars.iter().zip(points).map(|(scalar, point)| (*scalar.0, *point.get().0)))
}
