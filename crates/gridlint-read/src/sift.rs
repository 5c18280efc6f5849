//! Reading a binary file once more, to copy only some of its rows.

use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::formats::arrow;
use crate::formats::npy::Header;
use crate::input::{Input, Source, archive, unwrap};
use crate::options::Options;
use crate::problem::Cause;

/// Writes the kept rows of some Arrow files, which have the same columns, as one. Each comes with a flag for each row.
pub fn sift_arrow(files: &[(&str, &[bool])], out: &mut dyn Write) -> Result<(), Cause> {
    let options = Options::default();
    arrow::sift(
        files
            .iter()
            .map(|&(path, rows)| Ok((open(path, &options)?, rows))),
        out,
    )
}

/// Writes the kept `rows` of each array in these files: as an `.npz` if it `is_archive`, and else as one `.npy`.
///
/// Returns the names of the arrays that have another length, and so are copied whole.
pub fn sift_arrays(
    paths: &[&str],
    rows: &[bool],
    is_archive: bool,
    out: &mut dyn Write,
) -> Result<Vec<String>, Cause> {
    let (options, mut whole) = (Options::default(), Vec::new());
    if let ([path], false) = (paths, is_archive) {
        return sift_array(open(path, &options)?, rows, out).map(|_| whole);
    }
    let mut zip = ZipWriter::new_stream(out);
    let mut add = |name: &str, source: Source<'_>| {
        zip.start_file(name, SimpleFileOptions::default().large_file(true))
            .map_err(std::io::Error::from)?;
        whole.extend((!sift_array(source, rows, &mut zip)?).then(|| name.to_owned()));
        Ok(())
    };
    for path in paths {
        let (source, mut added) = (open(path, &options)?, Ok(()));
        if archive::is_zip(source.ahead()) {
            archive::each_member(source, &options, &mut |name, member| {
                added = member.and_then(|member| add(name, member));
                added.is_ok()
            })?;
        } else {
            let name = std::path::Path::new(path).file_prefix().unwrap_or_default();
            added = add(&format!("{}.npy", name.display()), source);
        }
        added?;
    }
    zip.finish().map_err(std::io::Error::from)?;
    Ok(whole)
}

fn open<'a>(path: &str, options: &Options) -> Result<Source<'a>, Cause> {
    let mut source = Source::open(Input::File(path.into()), options)?;
    if unwrap::is_packed(source.look_ahead(1)) {
        source = unwrap::unpacked(source, options)?;
        source.look_ahead(1);
    }
    Ok(source)
}

/// Says whether it has as many rows as there are flags.
fn sift_array(mut source: Source<'_>, rows: &[bool], out: &mut dyn Write) -> Result<bool, Cause> {
    let mut header = Header::read(&mut source)?;
    let values: usize = header.shape.iter().product();
    let is_in_step = header.shape.first() == Some(&rows.len());
    let rows = if is_in_step { rows } else { &[true] };
    // In column order, the rows take turns at each value.
    let (turns, length) = match header.is_fortran {
        true => (values / rows.len(), header.element.width),
        false => (1, values / rows.len() * header.element.width),
    };
    if is_in_step {
        header.shape[0] = rows.iter().filter(|&&is_kept| is_kept).count();
    }
    out.write_all(&header.to_bytes())?;
    for run in std::iter::repeat_n(rows, turns).flat_map(|rows| rows.chunk_by(|a, b| a == b)) {
        source.pass(
            run.len() * length,
            if run[0] { Some(&mut *out) } else { None },
        )?;
    }
    Ok(is_in_step)
}
