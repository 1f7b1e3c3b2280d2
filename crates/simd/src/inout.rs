//! One buffer type for work in place and work from one buffer to another.

use core::{marker::PhantomData, slice};

/// An input and an output of one length, which are the same bytes or do not overlap.
#[derive(Debug)]
pub struct InOut<'a> {
    input: *const u8,
    output: *mut u8,
    len: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> InOut<'a> {
    /// Reads and writes the same bytes.
    #[inline(always)]
    pub fn in_place(buffer: &'a mut [u8]) -> Self {
        let (len, output) = (buffer.len(), buffer.as_mut_ptr());
        Self { input: output, output, len, borrow: PhantomData }
    }

    /// Reads `input` and writes `output`, if their lengths agree.
    #[inline(always)]
    pub fn new(input: &'a [u8], output: &'a mut [u8]) -> Option<Self> {
        (input.len() == output.len())
            .then_some(Self { input: input.as_ptr(), ..Self::in_place(output) })
    }

    /// The length of each side.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bytes.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether writing the output overwrites the input.
    #[inline(always)]
    pub fn is_in_place(&self) -> bool {
        core::ptr::eq(self.input, self.output)
    }

    /// The bytes to read.
    #[inline(always)]
    pub fn input(&self) -> &[u8] {
        // SAFETY: `len` bytes are borrowed for 'a, and writing them needs `&mut self`.
        unsafe { slice::from_raw_parts(self.input, self.len) }
    }

    /// The bytes to write.
    #[inline(always)]
    pub fn output(&mut self) -> &mut [u8] {
        self.reborrow().into_output()
    }

    /// The bytes to write, for as long as they were borrowed.
    #[inline(always)]
    pub fn into_output(self) -> &'a mut [u8] {
        // SAFETY: `len` bytes are borrowed exclusively for 'a, and `self` is gone.
        unsafe { slice::from_raw_parts_mut(self.output, self.len) }
    }

    /// The same buffers, for a shorter time.
    #[inline(always)]
    pub fn reborrow(&mut self) -> InOut<'_> {
        InOut { ..*self }
    }

    /// Splits off the first `count` bytes, or all if there are fewer.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Self {
        let front = Self { len: count.min(self.len), ..*self };
        self.input = self.input.wrapping_add(front.len);
        self.output = self.output.wrapping_add(front.len);
        self.len -= front.len;
        front
    }
}
