//! What a data frame keeps outside its columns: its index, its categories and its partition keys.

use parquet::column::page::Page;
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{FixedLenByteArrayType, Int96Type};
use parquet::file::serialized_reader::ReadOptionsBuilder;
use serde_json::json;

use super::*;

const VALID: &str = "2..4.4..4.3....1";
const INVALID: &str = "22.4.4..4.3....1";
/// Each keeps the rows whose puzzle is valid.
const COMMANDS: [&str; 2] = [
    "check --keep valid",
    "audit --keep clean --allow duplicates",
];

/// Four rows in two row groups, of which the second and the fourth are valid.
fn with_notes(notes: &[(&str, &str)]) -> Vec<u8> {
    let schema = parse_message_type("message frame { required binary puzzle (STRING); }").unwrap();
    let notes = (notes.iter()).map(|&(key, value)| KeyValue::new(key.into(), value.to_owned()));
    let properties = WriterProperties::builder().set_key_value_metadata(Some(notes.collect()));
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into()).unwrap();
    for _ in 0..2 {
        let mut group = writer.next_row_group().unwrap();
        column::<ByteArrayType>(&mut group, &[INVALID.into(), VALID.into()], [None, None]);
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn with_range(name: Option<&str>, [start, stop, step]: [i64; 3]) -> Vec<u8> {
    let range = json!({"kind": "range", "name": name, "start": start, "stop": stop, "step": step});
    let frame = json!({"index_columns": [range], "columns": [], "pandas_version": "2.3.0"});
    with_notes(&[("pandas", &frame.to_string())])
}

/// A file that `written/make.py` made with pandas or polars.
fn written(name: &str) -> Vec<u8> {
    let root = env!("CARGO_MANIFEST_DIR");
    fs::read(format!("{root}/tests/audit/tables/written/{name}.parquet")).unwrap()
}

fn tree(files: &[(&str, Vec<u8>)]) -> Folder {
    let folder = Folder(tempfile::tempdir().unwrap());
    for (name, bytes) in files {
        fs::create_dir_all(folder.0.path().join(name).parent().unwrap()).unwrap();
        folder.write(name, bytes);
    }
    folder
}

/// The rows that both commands keep in `out`, without their puzzles.
fn keep(folder: &Folder, inputs: &str, out: &str) -> Vec<String> {
    let [checked, audited] = COMMANDS.map(|command| {
        let args = format!("{command} {inputs} --out {out}");
        folder.command(&args).assert().code(1);
        folder.read(out)
    });
    assert!(checked == audited, "{inputs}");
    let without_puzzle = |row: &Row| {
        let cells = row.get_column_iter().skip(1);
        Vec::from_iter(cells.map(|(name, value)| format!("{name}={value}"))).join(" ")
    };
    rows(folder, out).iter().map(without_puzzle).collect()
}

fn note(folder: &Folder, name: &str, key: &str) -> Option<String> {
    let file = open(folder, name);
    let notes = file.metadata().file_metadata().key_value_metadata()?;
    notes.iter().find(|note| note.key == key)?.value.clone()
}

/// The texts in the dictionary of a column, for each row group.
fn dictionaries(folder: &Folder, name: &str, column: usize) -> Vec<Vec<String>> {
    let file = open(folder, name);
    Vec::from_iter((0..file.num_row_groups()).map(|group| {
        let pages = file
            .get_row_group(group)
            .unwrap()
            .get_column_page_reader(column);
        let Some(Ok(Page::DictionaryPage { buf, .. })) = pages.unwrap().next() else {
            panic!("{name} has no dictionary");
        };
        let (mut rest, mut texts) = (&buf[..], Vec::new());
        while let Some((length, after)) = rest.split_first_chunk() {
            let text;
            (text, rest) = after.split_at(u32::from_le_bytes(*length) as usize);
            texts.push(String::from_utf8(text.into()).unwrap());
        }
        texts
    }))
}

#[test]
fn a_range_index_becomes_a_column_of_labels() {
    const UNNAMED: &str = "__index_level_0__";
    for (name, range, column, labels) in [
        (None, [0, 4, 1], UNNAMED, [1, 3]),
        (Some("id"), [100, 110, 3], "id", [103, 109]),
        (Some("puzzle"), [1, -7, -2], UNNAMED, [-1, -5]),
        (
            None,
            [i64::MIN, i64::MAX, 1 << 62],
            UNNAMED,
            [-1_i64 << 62, 1 << 62],
        ),
        // These are not ranges of four rows.
        (None, [10, 20, 1], UNNAMED, [1, 3]),
        (None, [10, 14, -1], UNNAMED, [1, 3]),
        (None, [10, 14, 0], UNNAMED, [1, 3]),
    ] {
        let folder = tree(&[("a", with_range(name, range))]);
        let expected = labels.map(|label| format!("{column}={label}"));
        assert_eq!(keep(&folder, "a", "kept"), expected);
        let frame: Value = note(&folder, "kept", "pandas").unwrap().parse().unwrap();
        let described = json!({
            "name": name, "field_name": column,
            "pandas_type": "int64", "numpy_type": "int64", "metadata": null,
        });
        assert_eq!(
            frame,
            json!({"index_columns": [column], "columns": [described], "pandas_version": "2.3.0"})
        );
    }
}

#[test]
fn each_file_keeps_its_own_labels_whether_or_not_it_stores_them() {
    let folder = tree(&[
        ("a", with_range(Some("id"), [0, 4, 1])),
        ("b", with_range(Some("id"), [50, 54, 1])),
    ]);
    keep(&folder, "a", "stored");
    assert_eq!(
        keep(&folder, "b stored", "kept"),
        ["id=51", "id=53", "id=1", "id=3"]
    );
    assert_eq!(
        keep(&folder, "stored b", "kept"),
        ["id=1", "id=3", "id=51", "id=53"]
    );
}

#[test]
fn categories_keep_their_order_and_their_unused_values() {
    for name in ["ordered", "unordered"] {
        let folder = tree(&[("a", written(name))]);
        assert_eq!(
            keep(&folder, "a", "kept"),
            [
                r#"level="hard" __index_level_0__=1"#,
                r#"level=null __index_level_0__=2"#,
                r#"level="easy" __index_level_0__=4"#,
                r#"level="hard" __index_level_0__=5"#,
            ]
        );
        assert_eq!(
            dictionaries(&folder, "kept", 1),
            [["easy", "unused", "fair", "hard"]; 2]
        );
        assert_eq!(dictionaries(&folder, "kept", 0), [[VALID]; 2]);
    }
}

#[test]
fn categories_can_be_read_through_the_index_of_pages() {
    let folder = tree(&[("a", written("ordered"))]);
    keep(&folder, "a", "kept");
    let file = fs::File::open(folder.0.path().join("kept")).unwrap();
    let options = ReadOptionsBuilder::new().with_page_index().build();
    let indexed = SerializedFileReader::new_with_options(file, options).unwrap();
    assert!(
        indexed
            .into_iter()
            .map(Result::unwrap)
            .eq(rows(&folder, "kept"))
    );
}

#[test]
fn a_narrower_category_may_follow_a_wider_one() {
    let folder = tree(&[("wide", written("wide")), ("narrow", written("ordered"))]);
    assert_eq!(keep(&folder, "wide narrow wide", "kept").len(), 12);
    let lengths = Vec::from_iter(dictionaries(&folder, "kept", 1).iter().map(Vec::len));
    assert_eq!(lengths, [204, 204, 4, 4, 204, 204]);
}

#[test]
fn an_enum_keeps_the_schema_that_lists_its_values() {
    let folder = tree(&[("a", written("enum"))]);
    assert_eq!(
        keep(&folder, "a", "kept"),
        [
            r#"level="hard""#,
            "level=null",
            r#"level="easy""#,
            r#"level="hard""#
        ]
    );
    let [old, new] = ["a", "kept"].map(|name| note(&folder, name, "ARROW:schema").unwrap());
    assert_eq!(old, new);
}

#[test]
fn partition_keys_become_columns() {
    // Each partition has the range of the whole frame.
    let part = || with_range(Some("id"), [0, 12, 1]);
    let folder = tree(&[
        ("set/size=4/by=007/0", part()),
        ("set/size=9/by=a%2Fb%20c/0", part()),
        ("set/size=__HIVE_DEFAULT_PARTITION__/by=7/0", part()),
    ]);
    assert_eq!(
        keep(&folder, "set", "kept"),
        [
            r#"id=1 size=4 by="007""#,
            r#"id=3 size=4 by="007""#,
            r#"id=5 size=9 by="a/b c""#,
            r#"id=7 size=9 by="a/b c""#,
            r#"id=9 size=null by="7""#,
            r#"id=11 size=null by="7""#,
        ]
    );
}

#[test]
fn a_key_that_is_not_lost_gets_no_column() {
    let folder = tree(&[
        ("a=1/b=2/puzzle=x/0", with_notes(&[])),
        ("a=1/0", with_notes(&[])),
    ]);
    assert_eq!(keep(&folder, "a=1/b=2", "a=1/kept"), ["b=2"; 2]);
    assert_eq!(keep(&folder, "a=1/b=2", "a=1/b=2/.kept"), [""; 2]);
    assert_eq!(keep(&folder, "a=1/b=2/../0", "kept"), ["a=1"; 2]);
}

#[test]
fn a_schema_that_would_hide_a_key_is_left_out() {
    const SPARK: &str = "org.apache.spark.sql.parquet.row.metadata";
    let file = || with_notes(&[(SPARK, "{}"), ("licence", "CC0")]);
    let folder = tree(&[("a=1/0", file()), ("plain", file())]);
    for (input, schema) in [("a=1", None), ("plain", Some("{}"))] {
        keep(&folder, input, "kept");
        assert_eq!(note(&folder, "kept", SPARK).as_deref(), schema);
        assert_eq!(note(&folder, "kept", "licence").as_deref(), Some("CC0"));
    }
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let folder = tree(&[
        ("plain", with_notes(&[])),
        ("range", with_range(None, [0, 4, 1])),
        ("named", with_range(Some("id"), [0, 4, 1])),
        ("size=4/0", with_notes(&[])),
        ("size=big/0", with_notes(&[])),
        ("bad_frame", with_notes(&[("pandas", "{")])),
        ("bad_schema", with_notes(&[("ARROW:schema", "AAAA")])),
    ]);
    for name in ["ordered", "unordered", "wide", "enum", "other_enum"] {
        folder.write(name, written(name));
    }
    let before = folder.names();
    for (inputs, cause) in [
        ("plain range", "its pandas index"),
        ("range plain", "its pandas index"),
        ("range named", "its pandas index"),
        (
            "plain size=4",
            "do not both have the partition key \"size\"",
        ),
        (
            "size=4 plain",
            "do not both have the partition key \"size\"",
        ),
        ("size=4 size=big", "\"size\" is an integer in some files"),
        ("ordered unordered", "the categories of \"level\""),
        ("ordered wide", "the categories of \"level\""),
        ("enum other_enum", "the categories of \"level\""),
        ("bad_frame", "\"pandas\" metadata cannot be read"),
        ("bad_schema", "\"ARROW:schema\" metadata cannot be read"),
    ] {
        for command in COMMANDS {
            let run = folder.command(&format!("{command} {inputs} --out kept"));
            let message = format!("...\nerror: [..]{cause}[..]; [..]\n...");
            run.assert().code(2).stderr_eq(message);
        }
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn types_that_arrow_lacks_are_kept_as_they_are() {
    let schema = "message spark {
        required binary puzzle (STRING);
        required int96 time;
        required fixed_len_byte_array(12) span (INTERVAL);
        required binary price (DECIMAL(20, 2));
    }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    // The last day of the year 9999 is beyond a count of nanoseconds.
    let times = [vec![0, 0, 2_440_588].into(), vec![7, 0, 5_373_484].into()];
    let spans = [vec![1; 12].into(), vec![2; 12].into()];
    let prices = [vec![1].into(), vec![0xFF, 3].into()];
    column::<ByteArrayType>(&mut group, &[INVALID.into(), VALID.into()], [None, None]);
    column::<Int96Type>(&mut group, &times, [None, None]);
    column::<FixedLenByteArrayType>(&mut group, &spans, [None, None]);
    column::<ByteArrayType>(&mut group, &prices, [None, None]);
    group.close().unwrap();
    let folder = tree(&[("a", writer.into_inner().unwrap())]);
    let run = folder.command("check --keep valid a --out kept");
    run.assert().code(1);

    let [old, new] = ["a", "kept"].map(|name| open(&folder, name));
    let schemas = [&old, &new].map(|file| file.metadata().file_metadata().schema());
    assert_eq!(schemas[0], schemas[1]);
    assert_eq!(values::<Int96Type>(&new, 1), times[1..]);
    assert_eq!(values::<FixedLenByteArrayType>(&new, 2), spans[1..]);
    assert_eq!(values::<ByteArrayType>(&new, 3), prices[1..]);
}

/// Those of a column with no nulls, in the first row group.
fn values<T: DataType>(file: &impl FileReader, column: usize) -> Vec<T::T> {
    let group = file.get_row_group(0).unwrap();
    let mut reader = get_typed_column_reader::<T>(group.get_column_reader(column).unwrap());
    let (rows, mut values) = (group.metadata().num_rows() as usize, Vec::new());
    reader.read_records(rows, None, None, &mut values).unwrap();
    values
}

#[test]
fn a_type_that_only_polars_has_is_kept_but_takes_no_added_column() {
    let folder = tree(&[("a", written("int128")), ("size=4/0", written("int128"))]);
    assert_eq!(keep(&folder, "a", "kept").len(), 4);
    let [old, new] = ["a", "kept"].map(|name| note(&folder, name, "ARROW:schema").unwrap());
    assert_eq!(old, new);
    let run = folder.command("check --keep valid size=4 --out kept");
    (run.assert().code(2)).stderr_eq("...\nerror: [..]such as an Int128[..]\n...");
}

#[test]
fn a_list_in_the_old_layout_is_kept() {
    let schema = "message old {
        required binary puzzle (STRING);
        optional group tags (LIST) { repeated int64 array; }
        repeated int64 bare;
    }";
    let schema = Arc::new(parse_message_type(schema).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::default()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let puzzles = [INVALID, VALID, VALID].map(ByteArray::from);
    column::<ByteArrayType>(&mut group, &puzzles, [None, None]);
    for definitions in [[2, 2, 2, 0], [1, 1, 1, 0]] {
        column::<Int64Type>(
            &mut group,
            &[1, 2, 3],
            [Some(&definitions), Some(&[0, 0, 1, 0])],
        );
    }
    group.close().unwrap();
    let folder = tree(&[("a", writer.into_inner().unwrap())]);
    keep(&folder, "a", "kept");
    assert_eq!(rows(&folder, "kept"), rows(&folder, "a")[1..]);
}
