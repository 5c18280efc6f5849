use crate::digit::NO_CELL;

/// An integer type that cells can be given in: `u8` to `u64` and `i8` to `i64`.
pub trait CellValue: Copy + Into<i128> + Send + Sync + sealed::Narrow {}

mod sealed {
    pub trait Narrow: Sized + TryFrom<i64> {
        const ZERO: Self;

        /// `self - zero`, or `NO_CELL` if that does not fit a byte.
        fn narrow(self, zero: Self) -> u8;

        /// The boards themselves, if they are bytes already.
        fn as_bytes(_boards: &[[Self; 81]]) -> Option<&[[u8; 81]]> {
            None
        }
    }
}

macro_rules! cell_value {
    ($($integer:ty $({ $($extra:tt)* })?),*) => {$(
        impl CellValue for $integer {}

        impl sealed::Narrow for $integer {
            const ZERO: Self = 0;

            #[inline(always)]
            fn narrow(self, zero: Self) -> u8 {
                let distance = self.abs_diff(zero).min(NO_CELL.into()) as u8;
                if self < zero { NO_CELL } else { distance }
            }

            $($($extra)*)?
        }
    )*};
}

cell_value!(i8, i16, i32, i64, u16, u32, u64, u8 {
    fn as_bytes(boards: &[[u8; 81]]) -> Option<&[[u8; 81]]> {
        Some(boards)
    }
});

/// Writes each value less `offset`, or `NO_CELL` where that does not fit a byte.
#[inline(always)]
pub(crate) fn narrow_all<T: CellValue>(values: &[T], offset: i64, bytes: &mut [u8]) {
    let pairs = bytes.iter_mut().zip(values);
    if let Ok(zero) = T::try_from(offset) {
        for (byte, value) in pairs {
            *byte = value.narrow(zero);
        }
    } else {
        for (byte, &value) in pairs {
            *byte = u8::try_from(value.into() - i128::from(offset)).unwrap_or(NO_CELL);
        }
    }
}
