//! The caller's pointers, as types whose use needs no more `unsafe`.
//!
//! Only C makes values of these types, and the header's rules are its promise that they are valid.

use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::str::FromStr;
use std::{ptr, slice};

use crate::status::*;

/// `const T *`
#[repr(transparent)]
pub(crate) struct In<T>(*const T);

/// `T *`
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

/// A pointer that is fit for a slice of `len` items.
fn checked<T>(pointer: *mut T, len: usize) -> Result<*mut T> {
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(Failure(WIDELANE_INVALID_LENGTH));
    }
    match (len, pointer.is_null()) {
        (0, _) => Ok(ptr::dangling_mut()),
        (_, true) => Err(Failure(WIDELANE_NULL_POINTER)),
        (_, false) => Ok(pointer),
    }
}

impl<T> In<T> {
    /// `len` must be the length that came with the pointer.
    pub(crate) fn slice(&self, len: usize) -> Result<&[T]> {
        // SAFETY: the caller lends that many items, and nothing changes them during the call.
        Ok(unsafe { slice::from_raw_parts(checked(self.0.cast_mut(), len)?, len) })
    }

    pub(crate) fn get(&self) -> Result<&T> {
        Ok(&self.slice(1)?[0])
    }
}

impl<T> In<In<T>> {
    /// The `count` handles of an array.
    pub(crate) fn handles(&self, count: usize) -> Result<Vec<&T>> {
        self.slice(count)?.iter().map(In::get).collect()
    }
}

impl In<c_char> {
    /// What a name of `len` characters stands for.
    pub(crate) fn parse<T: FromStr<Err = widelane::Error>>(&self, len: usize) -> Result<T> {
        let bytes = self.slice(len)?.iter().map(|character| character.to_ne_bytes()[0]);
        Ok(String::from_utf8_lossy(&Vec::from_iter(bytes)).parse()?)
    }
}

/// The addresses of a slice.
pub(crate) fn span<T>(items: &[T]) -> Range<usize> {
    items.as_ptr().addr()..items.as_ptr().addr() + size_of_val(items)
}

impl<T> Out<T> {
    pub(crate) fn span(&self, len: usize) -> Result<Range<usize>> {
        let start = checked(self.0, len)?.addr();
        Ok(start..start.saturating_add(len * size_of::<T>()))
    }

    /// The first `len` items, unless they overlap one of `others`, which must name all that the
    /// function reads afterwards. `len` must not exceed the length that came with the pointer.
    pub(crate) fn apart_from(&mut self, len: usize, others: &[Range<usize>]) -> Result<&mut [T]> {
        let Range { start, end } = self.span(len)?;
        if others.iter().any(|other| other.start.max(start) < other.end.min(end)) {
            return Err(Failure(WIDELANE_OVERLAP));
        }
        // SAFETY: the caller lends that many items to this call alone, and no input aliases them.
        Ok(unsafe { slice::from_raw_parts_mut(checked(self.0, len)?, len) })
    }

    pub(crate) fn get_mut(&mut self) -> Result<&mut T> {
        Ok(&mut self.apart_from(1, &[])?[0])
    }

    /// Writes a result of fixed size, once the inputs have been read.
    pub(crate) fn put(&self, value: T) -> Result {
        // SAFETY: the caller lends room for it.
        checked(self.0, 1).map(|pointer| unsafe { pointer.write(value) })
    }

    /// A copy of a pointer that lies in a structure, whose overlaps have been checked.
    pub(crate) fn again(&self) -> Self {
        Self(self.0)
    }

    /// Whether the output starts where an input does.
    pub(crate) fn is_at(&self, input: &In<T>) -> bool {
        self.0.cast_const() == input.0
    }
}

impl Out<u8> {
    /// The body of a function that writes what `make` gives, once the inputs have been read.
    pub(crate) fn copy<B: AsRef<[u8]>>(
        mut self,
        capacity: usize,
        out_len: Out<usize>,
        make: impl FnOnce() -> Result<B>,
    ) -> c_int {
        _ = out_len.put(0);
        guarded(|| self.copy_apart((make()?.as_ref(), capacity, &out_len), &[]))
    }

    /// The same for a ciphertext. The secret that it carries goes to `shared`, which must lie apart.
    pub(crate) fn encapsulated<S>(
        mut self,
        (capacity, out_len, shared): (usize, Out<usize>, Out<[u8; 32]>),
        as_bytes: fn(&S) -> &[u8; 32],
        make: impl FnOnce() -> Result<(S, Vec<u8>)>,
    ) -> c_int {
        _ = out_len.put(0);
        guarded(|| {
            let (secret, ciphertext) = make()?;
            self.copy_apart((&ciphertext, capacity, &out_len), &[shared.span(1)?])?;
            shared.put(*as_bytes(&secret))
        })
    }

    fn copy_apart(
        &mut self,
        (bytes, capacity, out_len): (&[u8], usize, &Out<usize>),
        others: &[Range<usize>],
    ) -> Result {
        self.fill((bytes.len(), capacity, out_len), others, |out| {
            out.copy_from_slice(bytes);
            Ok(())
        })
    }

    /// Has `work` fill the first `len` of `capacity` bytes, and sets `out_len` as the header says.
    pub(crate) fn fill(
        &mut self,
        (len, capacity, out_len): (usize, usize, &Out<usize>),
        inputs: &[Range<usize>],
        work: impl FnOnce(&mut [u8]) -> Result,
    ) -> Result {
        self.span(capacity)?;
        if capacity < len {
            _ = out_len.put(len);
            return Err(Failure(WIDELANE_SHORT_BUFFER));
        }
        work(self.apart_from(len, inputs)?)?;
        _ = out_len.put(len);
        Ok(())
    }
}

/// A pointer to a handle, which C must give back once.
#[repr(transparent)]
pub(crate) struct Owned<T>(Option<Box<T>>);

impl<T> Out<Owned<T>> {
    /// Stores a new handle, or null if `make` fails.
    pub(crate) fn create(&self, make: impl FnOnce() -> Result<T>) -> Result {
        self.put(Owned(None))?;
        self.put(Owned(Some(Box::new(make()?))))
    }
}

/// The bytes of an argument that must have a certain length.
pub(crate) fn exactly<const N: usize>(bytes: &[u8]) -> Result<&[u8; N]> {
    bytes.try_into().map_err(|_| Failure(WIDELANE_INVALID_LENGTH))
}

/// An item of an array. To C, the whole array is bytes.
pub(crate) type Each<const N: usize> = [u8; N];
