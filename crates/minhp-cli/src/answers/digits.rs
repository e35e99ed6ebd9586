//! Numbers as text, faster than a formatter writes them.

/// Of a `u64`.
pub(super) const MAX_DIGITS: usize = 20;

/// Appends the digits. `text` grows only if it has no room for `MAX_DIGITS`.
///
/// Up to eight are worked out side by side in one word. With `itoa` alone, branching on their
/// count takes a tenth of the whole time on 3×3 boards.
#[inline(always)]
pub(super) fn push_number(text: &mut Vec<u8>, number: u64) {
    if number >= 100_000_000 {
        return text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    // Each step splits every part in two, by a multiplication that stands for a division.
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    let digits = tens | (twos - 10 * tens) << 8;
    let zeros = (digits.trailing_zeros() / 8).min(7);
    let end = text.len() + 8 - zeros as usize;
    text.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    text.truncate(end);
}

#[test]
fn numbers_are_written_as_the_standard_library_writes_them() {
    let around_powers = (0..20).flat_map(|power| [0, 1].map(|less| 10u64.pow(power) - less));
    for number in (0..10_000).flat_map(|four| [four, four * 10_001]).chain(around_powers) {
        let mut text = b"x".to_vec();
        push_number(&mut text, number);
        assert_eq!(text, format!("x{number}").as_bytes());
    }
}
