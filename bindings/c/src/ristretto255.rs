//! The group ristretto255 (RFC 9496). Points and scalars are their encodings, and are checked.

use std::ffi::c_int;

use widelane::ristretto255::{Point, Scalar};
use zeroize::Zeroizing;

use crate::pointers::{Each, In, Out};
use crate::status::{Result, guarded};

fn point(bytes: &In<[u8; 32]>) -> Result<Zeroizing<Point>> {
    Ok(Zeroizing::new(Point::from_bytes(bytes.get()?)?))
}

fn scalar(bytes: &In<[u8; 32]>) -> Result<Zeroizing<Scalar>> {
    Ok(Zeroizing::new(Scalar::from_bytes(bytes.get()?)?))
}

/// A uniform scalar from the system's random source.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_generate(out: Out<[u8; 32]>) -> c_int {
    guarded(|| out.put(Scalar::generate()?.to_bytes()))
}

/// Reduces a little-endian number.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_from_uniform_bytes(
    out: Out<[u8; 32]>,
    bytes: In<[u8; 64]>,
) -> c_int {
    guarded(|| out.put(Scalar::from_uniform_bytes(bytes.get()?).to_bytes()))
}

/// Hashes to a scalar, as RFC 9497 does. Give each use a domain of its own.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_hash(
    out: Out<[u8; 32]>,
    message: In<u8>,
    message_len: usize,
    domain: In<u8>,
    domain_len: usize,
) -> c_int {
    guarded(|| {
        out.put(Scalar::hash(message.slice(message_len)?, domain.slice(domain_len)?).to_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_add(
    out: Out<[u8; 32]>,
    a: In<[u8; 32]>,
    b: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*scalar(&a)? + *scalar(&b)?).to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_sub(
    out: Out<[u8; 32]>,
    a: In<[u8; 32]>,
    b: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*scalar(&a)? - *scalar(&b)?).to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_mul(
    out: Out<[u8; 32]>,
    a: In<[u8; 32]>,
    b: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*scalar(&a)? * *scalar(&b)?).to_bytes()))
}

/// The inverse, or zero for zero.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_scalar_invert(out: Out<[u8; 32]>, a: In<[u8; 32]>) -> c_int {
    guarded(|| out.put(scalar(&a)?.invert().to_bytes()))
}

/// Maps uniform bytes to a uniform point.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_from_uniform_bytes(
    out: Out<[u8; 32]>,
    bytes: In<[u8; 64]>,
) -> c_int {
    guarded(|| out.put(Point::from_uniform_bytes(bytes.get()?).to_bytes()))
}

/// Hashes to a point, by RFC 9380. Give each use a domain of its own.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_hash(
    out: Out<[u8; 32]>,
    message: In<u8>,
    message_len: usize,
    domain: In<u8>,
    domain_len: usize,
) -> c_int {
    guarded(|| {
        out.put(Point::hash(message.slice(message_len)?, domain.slice(domain_len)?).to_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_add(
    out: Out<[u8; 32]>,
    p: In<[u8; 32]>,
    q: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*point(&p)? + *point(&q)?).to_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_sub(
    out: Out<[u8; 32]>,
    p: In<[u8; 32]>,
    q: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*point(&p)? - *point(&q)?).to_bytes()))
}

/// The point `p` times the scalar `k`. The identity, whose encoding is zeros, is allowed.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_mul(
    out: Out<[u8; 32]>,
    k: In<[u8; 32]>,
    p: In<[u8; 32]>,
) -> c_int {
    guarded(|| out.put((*point(&p)? * *scalar(&k)?).to_bytes()))
}

/// The generator times the scalar `k`.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_mul_base(out: Out<[u8; 32]>, k: In<[u8; 32]>) -> c_int {
    guarded(|| out.put(Point::mul_base(&*scalar(&k)?).to_bytes()))
}

/// The sum of `count` points, each times its scalar. Both arrays have 32 bytes an item.
#[unsafe(no_mangle)]
extern "C" fn widelane_ristretto255_multiscalar_mul(
    out: Out<[u8; 32]>,
    scalars: In<Each<32>>,
    points: In<Each<32>>,
    count: usize,
) -> c_int {
    guarded(|| {
        let encoded = scalars.slice(count)?.iter().zip(points.slice(count)?);
        let mut terms = Zeroizing::new(Vec::with_capacity(count));
        for (k, p) in encoded {
            terms.push((Scalar::from_bytes(k)?, Point::from_bytes(p)?));
        }
        out.put(Point::multiscalar_mul(terms.iter().copied()).to_bytes())
    })
}
