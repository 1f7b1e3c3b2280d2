//! Every lane operation on every level, against its definition on words.

use widelane_simd::{
    Across, Aligned, BitString, Cpu, InOut, Lanes, Level, Limb, MAX_BYTES, Mul32, Simd, U32Lanes,
    U64Lanes, Window, kernel,
};

/// Four vectors' worth of distinct words, with the sign bit both set and clear.
fn words() -> Vec<u32> {
    (1..=64).map(|i: u32| i.wrapping_mul(0x9e37_79b9)).collect()
}

#[inline(always)]
#[track_caller]
fn check<V: Lanes>(vector: V, lane: impl Fn(usize) -> V::Word)
where
    V::Word: Into<u64>,
{
    let (mut bytes, size) = ([0; MAX_BYTES + 1], size_of::<V::Word>());
    vector.store(&mut bytes[1..]);
    for i in 0..V::LANES {
        assert_eq!(bytes[1 + size * i..][..size], lane(i).into().to_le_bytes()[..size], "lane {i}");
    }
}

macro_rules! check_arithmetic {
    ($simd:ident, $vector:ty, $words:ident) => {
        let (x, y, z) = (&$words[..], &$words[3..], &$words[9..]);
        let a = <$vector>::from_words($simd, x);
        let b = <$vector>::from_words($simd, y);
        let bytes: Vec<u8> = z.iter().flat_map(|word| word.to_le_bytes()).collect();
        let c = <$vector>::load($simd, &bytes);
        check(<$vector>::splat($simd, x[1]), |_| x[1]);
        check(a + b, |i| x[i].wrapping_add(y[i]));
        check(a - b, |i| x[i].wrapping_sub(y[i]));
        check(a & b, |i| x[i] & y[i]);
        check(a | b, |i| x[i] | y[i]);
        check(a ^ b, |i| x[i] ^ y[i]);
        check(!a, |i| !x[i]);
        check(<$vector>::ternary::<0x4b>(a, b, c), |i| x[i] ^ (!y[i] | z[i]));
        check(a.select(b, c), |i| x[i] & y[i] | !x[i] & z[i]);
        check(a.xor3(b, c), |i| x[i] ^ y[i] ^ z[i]);
        let (count, mut stored) = (<$vector>::LANES, $words.clone());
        c.store_words(&mut stored[1..]);
        assert_eq!((&stored[1..=count], stored[count + 1]), (&z[..count], x[count + 1]));
        check(b.splat_first(), |_| y[0]);
        let [least, most] = (a >> 1).min_max(b >> 1);
        check(least, |i| x[i].min(y[i]) >> 1);
        check(most, |i| x[i].max(y[i]) >> 1);
        for lanes in (0..count.ilog2()).map(|i| 1 << i) {
            let [even, odd] = a.exchange(b, lanes);
            check(even, |i| if i & lanes == 0 { x[i] } else { y[i - lanes] });
            check(odd, |i| if i & lanes == 0 { x[i + lanes] } else { y[i] });
        }
        for bits in 1..8 * size_of_val(&x[0]) as u32 {
            check(a.rotate_left(bits), |i| x[i].rotate_left(bits));
            check(a << bits, |i| x[i] << bits);
            check(a >> bits, |i| x[i] >> bits);
        }
    };
}

#[inline(always)]
fn u32_lanes<S: Simd>(simd: S) {
    let (words, lanes) = (words(), S::U32::LANES);
    check_arithmetic!(simd, S::U32, words);
    let mut rows = [S::U32::splat_quad(simd, &[5, 6, 7, 8]); 4];
    check(rows[0], |i| 5 + i as u32 % 4);
    for r in 0..4 {
        rows[r] = S::U32::from_words(simd, &words[r * lanes..]);
    }
    let blocks: [[u8; 16]; 4] =
        std::array::from_fn(|i| std::array::from_fn(|j| (16 * i + j) as u8));
    let gathered = S::U32::gather_quads(simd, blocks.each_ref());
    check(gathered, |i| u32::from_le_bytes(blocks.as_flattened().as_chunks().0[i]));
    for quad in 0..S::U32::QUADS {
        let mut block = [0; 16];
        gathered.store_quad(quad, &mut block);
        assert_eq!(block, blocks[quad]);
    }
    let interleaved = S::U32::interleave_quads(rows);
    for r in 0..4 {
        check(rows[0].rotate_quads(r), |i| words[i / 4 * 4 + (i + r) % 4]);
        check(S::U32::transpose(rows)[r], |i| words[i % 4 * lanes + i / 4 * 4 + r]);
        let quad = |i| (r * lanes + i) / 4;
        check(interleaved[r], |i| words[quad(i) % 4 * lanes + quad(i) / 4 * 4 + i % 4]);
        check(S::U32::deinterleave_quads(interleaved)[r], |i| words[r * lanes + i]);
    }
}

#[inline(always)]
fn u64_lanes<S: Simd>(simd: S) {
    let words: Vec<u64> =
        words().chunks(2).map(|w| u64::from(w[0]) << 32 | u64::from(w[1])).collect();
    check_arithmetic!(simd, S::U64, words);
    let a = S::U64::from_words(simd, &words);
    check(a.shift_in(!a), |i| if i + 1 < S::U64::LANES { words[i + 1] } else { !words[0] });
    for log_bits in 0..(8 * S::U64::BYTES).ilog2() as usize {
        let (bit, group) = (|i: usize| words[i / 64] >> (i % 64) & 1, 1 << log_bits);
        for (odd, mixed) in a.exchange_bits(!a, simd, log_bits).into_iter().enumerate() {
            let source = |i: usize| bit(i & !group | (odd * group)) ^ u64::from(i & group != 0);
            check(mixed, |lane| (0..64).map(|i| source(64 * lane + i) << i).sum());
        }
    }
    check(a.constant(u64::MAX - 7), |_| u64::MAX - 7);
    check(a.low_bits(32).mul32(a >> 32), |i| (words[i] & 0xffff_ffff) * (words[i] >> 32));
    assert_eq!(a.sum(), words[..S::U64::LANES].iter().fold(0, |sum, word| word.wrapping_add(sum)));
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let across = S::U64::splat_pair(simd, &[0x0809_0a0b_0c0d_0e0f, 0x0001_0203_0405_0607]);
    check(a.shuffle_bytes(across), |i| words[(i ^ 1) % S::U64::LANES].swap_bytes());
    let size = S::U64::BYTES.min(16);
    for (half, mixed) in a.interleave_bytes(!a).into_iter().enumerate() {
        let source = |i: usize| bytes[i - i % size + (half * size + i % size) / 2];
        let byte = |i: usize| if i.is_multiple_of(2) { source(i) } else { !source(i) };
        check(mixed, |lane| u64::from_le_bytes(std::array::from_fn(|i| byte(8 * lane + i))));
    }
    let [low, high] = S::U64::load_halves(simd, &bytes);
    check(low, |i| words[2 * i]);
    check(high, |i| words[2 * i + 1]);
}

#[cfg(target_arch = "x86_64")]
#[test]
fn four_lanes_agree_with_words() {
    use widelane_simd::{Avx2, Permute};
    type Vector = <Avx2 as Simd>::U64;

    let Some(simd) = Cpu::get().avx2() else { return eprintln!("skipped: this CPU has no AVX2") };
    let words = [1, 2, 3, 4].map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let vector = Vector::from_words(simd, &words);
    assert_eq!(vector.swap_pairs().to_words(), [1, 0, 3, 2].map(|i| words[i]));
    for code in 0..256 {
        let order = [0, 2, 4, 6].map(|shift| code >> shift & 3);
        assert_eq!(
            vector.permute(Vector::order(simd, order)).to_words(),
            order.map(|i| words[i as usize])
        );
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn eight_lanes_agree_with_words() {
    use widelane_simd::{Avx512, Permute};
    type Vector = <Avx512 as Simd>::U64;

    let Some(simd) = Cpu::get().avx512() else { return eprintln!("skipped: no AVX-512") };
    let words = [1, 2, 3, 4, 5, 6, 7, 8].map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let vector = Vector::from_words(simd, &words);
    assert_eq!(vector.swap_pairs().to_words(), std::array::from_fn(|i| words[i ^ 1]));
    for code in 0..64 {
        let order = std::array::from_fn(|i| (code / 8 * i as u32 + code) % 8);
        assert_eq!(
            vector.permute(Vector::order(simd, order)).to_words(),
            order.map(|i| words[i as usize])
        );
    }
}

#[inline(always)]
fn bytes<S: Simd>(simd: S) {
    let pad: Vec<u8> = (1..=200).collect();
    for len in 0..200 {
        let mut buffer = [0xf0; 202];
        simd.xor_bytes(&pad[..len], InOut::in_place(&mut buffer[1..][..len]));
        let changed = |i| if i <= len { i as u8 } else { 0 };
        assert_eq!(buffer, std::array::from_fn(|i| 0xf0 ^ changed(i)));
    }
}

#[inline(always)]
fn windows<S: Simd>(simd: S) {
    let string = Vec::from_iter((1..=17).map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
    let first = S::U64::from_words(simd, &string);
    let next = S::U64::from_words(simd, &string[S::U64::LANES..]);
    for bits in 0..64 * S::U64::LANES {
        check(first.window(next, S::U64::offset(simd, bits as u32)), |lane| {
            let pair = &string[bits / 64 + lane..];
            ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bits % 64)) as u64
        });
    }
    let mut aligned = Aligned(*string.first_chunk::<17>().unwrap());
    assert_eq!(S::U64::view(simd, &aligned.0).len(), 17 / S::U64::LANES);
    S::U64::view_mut(simd, &mut aligned.0).swap(0, 1);
    check(next, |lane| aligned.0[lane]);
    check(S::U64::splat(simd, !0).blend(first, next), |lane| string[lane]);
    check(S::U64::splat(simd, 0).blend(next, first), |lane| string[lane]);
}

kernel! { fn check_windows() = windows }
kernel! { fn check_bytes() = bytes }
kernel! { fn check_u32() = u32_lanes }
kernel! { fn check_u64() = u64_lanes }

#[test]
fn lanes_agree_with_words() {
    for level in Level::all(Cpu::get()) {
        println!("level {}", level.name());
        check_bytes(level);
        check_u32(level);
        check_u64(level);
        check_windows(level);
    }
}
