/// How bytes stand for cells: digit `d` is `zero + d`, and both `zero` and `blank` are blanks.
#[derive(Clone, Copy)]
pub(super) struct Encoding {
    pub zero: u8,
    pub blank: u8,
}

impl Encoding {
    pub const TEXT: Self = Self {
        zero: b'0',
        blank: b'.',
    };
    pub const VALUES: Self = Self { zero: 0, blank: 0 };
}
