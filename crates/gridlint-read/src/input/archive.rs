//! The members of a zip archive. An `.npz` is one, with an array in each.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::atomic::Ordering;

use gridlint::phrase::verbatim;
use zip::ZipArchive;
use zip::read::{ZipFile, read_zipfile_from_stream};

use super::source::Source;
use super::unwrap::Unpacked;
use crate::options::Options;
use crate::problem::Cause;

/// Takes a member's name, and its bytes or why they cannot be had. Says whether more are wanted.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&str, Result<Source<'_>, Cause>) -> bool;

pub(crate) fn is_zip(head: &[u8]) -> bool {
    matches!(head, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
}

pub(crate) fn each_member(
    mut source: Source<'_>,
    options: &Options,
    visit: Visit<'_>,
) -> Result<(), Cause> {
    let mut file = BufReader::new(source.take_file()?.0);
    let (wanted, damage) = match ZipArchive::new(&mut file) {
        Ok(archive)
            if ["[Content_Types].xml", "mimetype"]
                .iter()
                .any(|n| archive.index_for_name(n).is_some()) =>
        {
            return Err(Cause::workbook());
        }
        Ok(mut archive) if !archive.has_duplicate_names() => {
            for index in 0..archive.len() {
                let name = archive
                    .file_names_raw()
                    .nth(index)
                    .map(<[u8]>::to_vec)
                    .unwrap_or_default();
                let goes_on = match archive.by_index(index) {
                    Ok(member) => hand_over(member, options, visit),
                    Err(error) => visit(
                        &String::from_utf8_lossy(&name),
                        Err(Cause::Unpackable(error.to_string())),
                    ),
                };
                if !goes_on {
                    break;
                }
            }
            return Ok(());
        }
        // The index has only the last member of each name, so they are all read in their order.
        Ok(_) => (
            "has members that share a name, and some cannot be read",
            None,
        ),
        // The index is at the end, so a truncated download has none. Its members may be whole.
        Err(error) => ("is truncated or damaged", Some(error)),
    };
    file.seek(SeekFrom::Start(0))?;
    let error = loop {
        match read_zipfile_from_stream(&mut file) {
            Ok(Some(member)) => {
                if !hand_over(member, options, visit) {
                    break None;
                }
            }
            Ok(None) => break None,
            Err(error) => break Some(error),
        }
    };
    match damage.or(error) {
        Some(error) => Err(Cause::Damaged(verbatim(format!(
            "the zip archive {wanted} ({error})"
        )))),
        None => Ok(()),
    }
}

fn hand_over<R: Read + Send>(member: ZipFile<'_, R>, options: &Options, visit: Visit<'_>) -> bool {
    let path = String::from_utf8_lossy(member.name_raw()).into_owned();
    let is_clutter = path
        .split('/')
        .any(|part| ["__MACOSX", ".DS_Store"].contains(&part));
    let packed = member.compressed_size();
    let goes_on = member.is_dir()
        || is_clutter
        || visit(
            &path,
            Ok(Source::from_reader(Unpacked("zip", member), options)),
        );
    options.progress.fetch_add(packed, Ordering::Relaxed);
    goes_on
}
