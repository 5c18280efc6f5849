//! Makes a failing input smaller.

/// Removes items for as long as `still_fails` holds, so that in the end no single item can go.
///
/// Long runs are tried first, because each try may cost a process.
pub fn shrink<T: Clone, E>(
    mut items: Vec<T>,
    mut still_fails: impl FnMut(&[T]) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut run = items.len();
    while !items.is_empty() {
        let before = items.len();
        let mut start = 0;
        while start < items.len() {
            let end = items.len().min(start + run);
            let rest = [&items[..start], &items[end..]].concat();
            if still_fails(&rest)? {
                items = rest;
            } else {
                start = end;
            }
        }
        if run == 1 && items.len() == before {
            break;
        }
        run = run.min(items.len()).div_ceil(3);
    }
    Ok(items)
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        /// A sum is a hard case: removing one item can make another removable.
        #[test]
        fn the_result_fails_and_no_item_can_go(items: Vec<u8>, modulus in 2..20_u32) {
            let residue = |items: &[u8]| items.iter().map(|&i| u32::from(i)).sum::<u32>() % modulus;
            let fails = |rest: &[u8]| residue(rest) == residue(&items);
            let Ok(least) = shrink(items.clone(), |rest| Ok::<_, Infallible>(fails(rest)));
            prop_assert!(fails(&least));
            for index in 0..least.len() {
                prop_assert!(!fails(&[&least[..index], &least[index + 1..]].concat()));
            }
        }
    }
}
