use core::iter;

/// The places of the bits that are set.
#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        least
    })
}
