//! One module a format, and one line in [`FORMATS`].

mod csv;
mod json;
mod npy;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
mod parquet;
mod reply;
mod sdk;
mod text;
mod xml;

use crate::layout::{Layout, Sample};
use crate::options::Options;
use crate::problem::Cause;
use crate::source::Source;
pub(crate) use json::long_first_line;
pub use parquet::Table;
#[cfg(feature = "parquet")]
pub use parquet::without_panics;

/// They are tried in this order. A text that none of them claims is [`PLAIN_TEXT`].
const FORMATS: &[Format] = &[
    Format::text("lines", text::sniff),
    Format::text("grid", text::sniff),
    Format::text("xml", xml::sniff),
    Format::text("json", json::sniff),
    Format::text("sdk", sdk::sniff),
    Format::text("csv", csv::sniff),
    Format::binary("npy", b"\x93NUMPY", npy::open),
    Format::binary("parquet", b"PAR1", parquet::open),
];

pub(crate) const PLAIN_TEXT: fn(&Sample<'_>) -> Layout = text::layout;

pub(crate) struct Format {
    name: &'static str,
    pub sniff: Sniff,
}

type Open = fn(&mut Source<'_>, &Sample<'_>, &Options) -> Result<Layout, Cause>;

pub(crate) enum Sniff {
    /// Gives a layout if the sample could be in this format.
    Text(fn(&Sample<'_>) -> Option<Layout>),
    /// The bytes that a file starts with, and what reads its header.
    Binary(&'static [u8], Open),
}

impl Format {
    const fn text(name: &'static str, sniff: fn(&Sample<'_>) -> Option<Layout>) -> Self {
        let sniff = Sniff::Text(sniff);
        Self { name, sniff }
    }

    const fn binary(name: &'static str, signature: &'static [u8], open: Open) -> Self {
        let sniff = Sniff::Binary(signature, open);
        Self { name, sniff }
    }
}

/// The names that [`Options::format`] takes.
pub fn format_names() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().map(|format| format.name)
}

/// The one that the user names, or else all.
pub(crate) fn formats(options: &Options) -> impl Iterator<Item = &'static Format> {
    let is_allowed = |format: &&Format| options.format.as_ref().is_none_or(|n| n == format.name);
    FORMATS.iter().filter(is_allowed)
}

/// How a text is read when it is known to be a single answer.
pub(crate) const ONE_REPLY: fn() -> Layout = reply::layout;
