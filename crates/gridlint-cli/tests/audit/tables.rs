//! Parquet in, Parquet out, for `audit` and for `check`.

mod frames;

use std::sync::Arc;

use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::record::Row;
use parquet::schema::parser::parse_message_type;

use super::*;

fn column<T: DataType>(
    group: &mut SerializedRowGroupWriter<'_, Vec<u8>>,
    values: &[T::T],
    levels: [Option<&[i16]>; 2],
) {
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<T>()
        .write_batch(values, levels[0], levels[1])
        .unwrap();
    column.close().unwrap();
}

/// Beside the boards are a column with nulls, and one of lists of 0 to 2 items.
fn table(pairs: &[Pair], rating: &str) -> Vec<u8> {
    let schema = format!(
        "message table {{
            required binary puzzle (STRING);
            required binary solution (STRING);
            optional double {rating};
            required group tags (LIST) {{ repeated group list {{ required int64 element; }} }}
        }}"
    );
    let properties = (WriterProperties::builder().set_compression(Compression::SNAPPY))
        .set_key_value_metadata(Some(vec![KeyValue::new(
            "licence".into(),
            "CC0".to_owned(),
        )]))
        .set_write_batch_size(100)
        .set_data_page_row_count_limit(100);
    let schema = Arc::new(parse_message_type(&schema).unwrap());
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema, properties.build().into()).unwrap();
    for pairs in pairs.chunks(700) {
        let mut group = writer.next_row_group().unwrap();
        for pick in [|pair: &Pair| pair.0.clone(), |pair: &Pair| pair.1.clone()] {
            let texts = Vec::from_iter(pairs.iter().map(|pair| ByteArray::from(&*pick(pair))));
            column::<ByteArrayType>(&mut group, &texts, [None, None]);
        }
        let rows = || 0..pairs.len() as i16;
        let ratings = Vec::from_iter(rows().skip(1).step_by(2).map(f64::from));
        let is_rated = Vec::from_iter(rows().map(|row| row % 2));
        column::<DoubleType>(&mut group, &ratings, [Some(&is_rated), None]);
        let tags = Vec::from_iter(rows().flat_map(|row| vec![row.into(); row as usize % 3]));
        let slots =
            rows().flat_map(|row| [&[(0, 0)][..], &[(1, 0)], &[(1, 0), (1, 1)]][row as usize % 3]);
        let (definitions, repetitions): (Vec<i16>, Vec<i16>) = slots.copied().unzip();
        column::<Int64Type>(&mut group, &tags, [Some(&definitions), Some(&repetitions)]);
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn open(folder: &Folder, name: &str) -> SerializedFileReader<fs::File> {
    SerializedFileReader::new(fs::File::open(folder.0.path().join(name)).unwrap()).unwrap()
}

fn rows(folder: &Folder, name: &str) -> Vec<Row> {
    open(folder, name).into_iter().map(Result::unwrap).collect()
}

#[test]
fn kept_rows_have_all_their_columns() {
    let mut all = pairs(3000);
    // Single rows, the ends of row groups, and a whole one.
    let is_spoiled =
        |row: usize| row.is_multiple_of(701) || row % 700 == 699 || (1400..2100).contains(&row);
    for (_, pair) in all
        .iter_mut()
        .enumerate()
        .filter(|(row, _)| is_spoiled(*row))
    {
        pair.1.replace_range(..2, "11");
    }
    let folder = Folder::with(&[
        ("a.parquet", table(&all[..2500], "rating")),
        ("b.parquet", table(&all[2500..], "rating")),
    ]);
    let before = [rows(&folder, "a.parquet"), rows(&folder, "b.parquet")].concat();
    for (args, keeps_spoiled) in [
        ("audit --keep clean", false),
        ("check --keep valid", false),
        ("check --keep invalid", true),
    ] {
        let args = format!("{args} a.parquet b.parquet");
        folder
            .command(&format!("{args} --out kept"))
            .assert()
            .code(1);
        let expected = (0..)
            .zip(&before)
            .filter(|(row, _)| is_spoiled(*row) == keeps_spoiled);
        assert!(
            rows(&folder, "kept")
                .iter()
                .eq(expected.map(|(_, row)| row)),
            "{args}"
        );
        let printed = folder.command(&format!("{args} --threads 1")).assert();
        assert!(printed.get_output().stdout == folder.read("kept"), "{args}");
    }
    let (old, new) = (open(&folder, "a.parquet"), open(&folder, "kept"));
    let (old, new) = (old.metadata(), new.metadata());
    assert_eq!(old.file_metadata().schema(), new.file_metadata().schema());
    assert_eq!(
        old.file_metadata().key_value_metadata(),
        new.file_metadata().key_value_metadata()
    );
    assert_eq!(
        new.row_group(0).column(3).compression(),
        Compression::SNAPPY
    );
}

#[test]
fn with_no_row_kept_the_columns_remain() {
    let folder = Folder::with(&[("a.parquet", table(&pairs(5), "rating"))]);
    folder
        .audit("a.parquet --against a.parquet --keep clean --out kept")
        .code(1);
    assert_eq!(rows(&folder, "kept"), []);
    assert_eq!(
        open(&folder, "kept")
            .metadata()
            .file_metadata()
            .schema_descr()
            .num_columns(),
        4
    );
}

#[test]
fn files_that_cannot_be_one_table_leave_none() {
    let all = pairs(10);
    let whole = table(&all[..5], "rating");
    let folder = Folder::with(&[
        ("a", whole.clone()),
        ("cut", whole[..whole.len() - 9].to_vec()),
        ("other", table(&all[5..], "rank")),
        ("text", csv(&all[5..]).into_bytes()),
    ]);
    for (inputs, cause) in [
        ("a other", "its columns differ"),
        ("a text", "another format than the first"),
        ("text a", "another format than the first"),
        ("a cut", "truncated"),
    ] {
        let run = folder
            .audit(&format!("{inputs} --keep clean --out kept"))
            .code(2);
        run.stderr_eq(format!("...\nerror: [..]{cause}[..]\n..."));
    }
    assert_eq!(folder.names(), ["a", "cut", "other", "text"]);
}
