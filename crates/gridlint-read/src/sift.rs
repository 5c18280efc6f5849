//! Reading a binary file once more, to copy only some of its rows.

use std::io::Write;
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::formats::arrow;
use crate::formats::npy::Header;
use crate::input::{Input, Source, archive, unwrap};
use crate::options::Options;
use crate::problem::Cause;

/// Writes some Arrow files, which have the same columns, as one. `rows` says of each in turn whether it is kept.
pub fn sift_arrow(
    paths: &[&str],
    rows: &mut dyn Iterator<Item = bool>,
    out: &mut dyn Write,
) -> Result<(), Cause> {
    let options = Options::default();
    arrow::sift(paths.iter().map(|path| open(path, &options)), rows, out)
}

/// Writes the arrays in these files: as an `.npz` if it `is_archive`, and else as one `.npy`.
///
/// `rows_of` gets an array's file, its name there and its length, and gives a flag for each row, or `None` for all.
pub fn sift_arrays<'r>(
    paths: &[&str],
    rows_of: impl Fn(&str, Option<&str>, Option<usize>) -> Option<&'r [bool]>,
    is_archive: bool,
    out: &mut dyn Write,
) -> Result<(), Cause> {
    let options = Options::default();
    if let ([path], false) = (paths, is_archive) {
        return sift_array(
            open(path, &options)?,
            |length| rows_of(path, None, length),
            out,
        );
    }
    let mut zip = ZipWriter::new_stream(out);
    for path in paths {
        let mut add = |name: Option<&str>, source: Source<'_>| {
            let stem = Path::new(path)
                .file_prefix()
                .unwrap_or_default()
                .to_string_lossy();
            let member = format!("{}.npy", name.unwrap_or(&stem));
            zip.start_file(member, SimpleFileOptions::default().large_file(true))
                .map_err(std::io::Error::from)?;
            sift_array(source, |length| rows_of(path, name, length), &mut zip)
        };
        let (source, mut added) = (open(path, &options)?, Ok(()));
        if archive::is_zip(source.ahead()) {
            archive::each_member(source, &options, &mut |name, member| {
                let name = name.strip_suffix(".npy").unwrap_or(name);
                added = member.and_then(|member| add(Some(name), member));
                added.is_ok()
            })?;
        } else {
            added = add(None, source);
        }
        added?;
    }
    zip.finish().map_err(std::io::Error::from)?;
    Ok(())
}

fn open<'a>(path: &str, options: &Options) -> Result<Source<'a>, Cause> {
    let mut source = Source::open(Input::File(path.into()), options)?;
    if unwrap::is_packed(source.look_ahead(1)) {
        source = unwrap::unpacked(source, options)?;
        source.look_ahead(1);
    }
    Ok(source)
}

fn sift_array<'r>(
    mut source: Source<'_>,
    rows_of: impl FnOnce(Option<usize>) -> Option<&'r [bool]>,
    out: &mut dyn Write,
) -> Result<(), Cause> {
    let mut header = Header::read(&mut source)?;
    let values: usize = header.shape.iter().product();
    let chosen = rows_of(header.shape.first().copied());
    let rows = chosen.unwrap_or(&[true]);
    // In column order, the rows take turns at each value.
    let (turns, length) = match header.is_fortran {
        true => (values / rows.len(), header.element.width),
        false => (1, values / rows.len() * header.element.width),
    };
    if chosen.is_some() {
        header.shape[0] = rows.iter().filter(|&&is_kept| is_kept).count();
    }
    out.write_all(&header.to_bytes())?;
    for run in std::iter::repeat_n(rows, turns).flat_map(|rows| rows.chunk_by(|a, b| a == b)) {
        source.pass(
            run.len() * length,
            if run[0] { Some(&mut *out) } else { None },
        )?;
    }
    Ok(())
}
