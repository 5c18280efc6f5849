//! Zip archives, whose members are each read as a file. An `.npz` is one, with an array in each.

use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::atomic::Ordering;

use zip::ZipArchive;
use zip::read::{ZipFile, read_zipfile_from_stream};
use zip::result::ZipError;

use crate::open::{Opener, Unpacked};
use crate::problem::Stop;
use crate::source::Source;
use crate::{Cause, refuse};

pub(crate) fn read(source: Source<'_>, name: &str, opener: &mut Opener<'_>) -> Result<(), Stop> {
    let (file, _) = source.into_file()?;
    let mut file = BufReader::new(file);
    let mut members = Members {
        name,
        arrays: Vec::new(),
        first_problem: opener.problems.len(),
        entries_before: opener.run.entries(),
        opener,
    };
    let mut archive = match ZipArchive::new(&mut file) {
        Ok(archive) => archive,
        Err(error) => {
            // The directory is at the end, so a truncated download has none. Its members may be whole.
            file.seek(SeekFrom::Start(0))?;
            while let Ok(Some(member)) = read_zipfile_from_stream(&mut file) {
                members.read(member);
            }
            return Err(Cause::Damaged(format!(
                "the zip archive is truncated or damaged ({error})"
            ))
            .into());
        }
    };
    if ["[Content_Types].xml", "mimetype"]
        .iter()
        .any(|part| archive.index_for_name(part).is_some())
    {
        return Err(refuse::WORKBOOK.into());
    }
    for index in 0..archive.len() {
        match archive.by_index(index) {
            Ok(member) => members.read(member),
            Err(error) => members.report_unreadable(index, &error),
        }
    }
    members.finish()
}

struct Members<'m, 'r> {
    name: &'m str,
    opener: &'m mut Opener<'r>,
    /// The arrays that hold boards, and those that were not asked for.
    arrays: Vec<String>,
    first_problem: usize,
    entries_before: u64,
}

impl Members<'_, '_> {
    fn read<R: Read + Send>(&mut self, member: ZipFile<'_, R>) {
        let path = String::from_utf8_lossy(member.name_raw()).into_owned();
        let is_clutter = path
            .split('/')
            .any(|part| ["__MACOSX", ".DS_Store"].contains(&part));
        let run = self.opener.run;
        if member.is_dir() || is_clutter || run.is_stopped() {
            return;
        }
        let (packed, before) = (member.compressed_size(), run.entries());
        let array = path.strip_suffix(".npy");
        let is_unwanted = array
            .zip(run.options.field.as_deref())
            .is_some_and(|(a, wanted)| a != wanted);
        if !is_unwanted {
            let source = Source::from_reader(Unpacked("zip", member), run.options);
            match array {
                Some(_) => {
                    let known = self.opener.problems.len();
                    self.opener.read(source, self.name, array);
                    for problem in &mut self.opener.problems[known..] {
                        problem.file = format!("{}/{path}", self.name);
                    }
                }
                None => self
                    .opener
                    .read(source, &format!("{}/{path}", self.name), None),
            }
        }
        if is_unwanted || run.entries() > before {
            self.arrays.extend(array.map(str::to_owned));
        }
        run.options.progress.fetch_add(packed, Ordering::Relaxed);
    }

    fn report_unreadable(&mut self, index: usize, error: &ZipError) {
        let cause = Cause::Damaged(format!(
            "member {} of the archive cannot be unpacked ({error})",
            index + 1
        ));
        self.opener.report(self.name, cause.into());
    }

    fn finish(self) -> Result<(), Stop> {
        let options = self.opener.run.options;
        if self.opener.run.entries() == self.entries_before {
            return match &options.field {
                Some(wanted) if !self.arrays.is_empty() => Err(Stop::from(Cause::NoSuchField {
                    wanted: wanted.clone(),
                    fields: self.arrays,
                })),
                _ => Ok(()),
            };
        }
        // Beside members that hold boards, a README or a picture is no fault.
        for problem in &mut self.opener.problems[self.first_problem..] {
            if matches!(
                problem.cause,
                Cause::NoBoards(_)
                    | Cause::Empty
                    | Cause::Refused {
                        what: refuse::IMAGE | refuse::PDF,
                        ..
                    }
            ) {
                let cause = std::mem::replace(&mut problem.cause, Cause::Empty);
                problem.cause = Cause::PassedOver(Box::new(cause));
            }
        }
        if options.purpose.is_pairing() && options.field.is_none() && self.arrays.len() > 1 {
            return Err(Cause::SeveralFields(self.arrays).into());
        }
        Ok(())
    }
}
