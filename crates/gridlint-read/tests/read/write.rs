//! Writes boards in each format, as other programs do.

use std::io::{Cursor, Write};

pub fn side(board: &str) -> usize {
    board.len().isqrt()
}

pub fn rows(board: &str) -> Vec<&str> {
    (0..side(board))
        .map(|row| &board[row * side(board)..][..side(board)])
        .collect()
}

pub fn values(board: &str) -> Vec<i64> {
    board
        .chars()
        .map(|cell| cell.to_digit(36).unwrap_or(0).into())
        .collect()
}

/// The cells, with `blank` for each blank, and `between` between them.
pub fn cells(text: &str, blank: &str, between: &str) -> String {
    let cells = text.chars().map(|cell| {
        if cell == '.' {
            blank.to_owned()
        } else {
            cell.to_string()
        }
    });
    cells.collect::<Vec<_>>().join(between)
}

pub fn each_row(board: &str, row: impl Fn(usize, &str) -> String) -> String {
    rows(board)
        .iter()
        .enumerate()
        .map(|(index, text)| row(index, text) + "\n")
        .collect()
}

/// A row in its boxes.
pub fn boxes(row: &str, blank: &str, between: &str, wall: &str) -> String {
    let parts = row.as_bytes().chunks(row.len().div_ceil(row.len().isqrt()));
    let parts = parts.map(|part| cells(str::from_utf8(part).unwrap(), blank, between));
    parts.collect::<Vec<_>>().join(wall)
}

/// Puts `rule` between the bands of a classic grid.
pub fn banded(grid: &str, rule: &str) -> String {
    let lines: Vec<&str> = grid.lines().collect();
    lines
        .chunks(3)
        .map(|band| band.join("\n") + "\n")
        .collect::<Vec<_>>()
        .join(&format!("{rule}\n"))
}

pub fn matrix(board: &str, cell: impl Fn(i64) -> String) -> String {
    let values = values(board);
    let row = |row: &[i64]| {
        format!(
            "[{}]",
            row.iter().map(|&v| cell(v)).collect::<Vec<_>>().join(", ")
        )
    };
    format!(
        "[{}]",
        values
            .chunks(side(board))
            .map(row)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

pub fn npy_header(kind: &str, is_fortran: bool, shape: &str) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let text = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': ({shape}), }}");
    [
        &b"\x93NUMPY\x01\x00\x76\x00"[..],
        format!("{text:<117}\n").as_bytes(),
    ]
    .concat()
}

pub fn npy(
    boards: &[String],
    kind: &str,
    is_fortran: bool,
    is_square: bool,
    offset: i64,
) -> Vec<u8> {
    let (count, size) = (boards.len(), side(&boards[0]));
    let shape = if is_square {
        format!("{count}, {size}, {size}")
    } else {
        format!("{count}, {}", size * size)
    };
    let mut bytes = npy_header(kind, is_fortran, &shape);
    let (all, width) = (values(&boards.concat()), kind[2..].parse().unwrap());
    for at in 0..all.len() {
        let (board, stored) = (at % count, at / count);
        let place = if is_square {
            stored % size * size + stored / size
        } else {
            stored
        };
        let value = all[if is_fortran {
            board * size * size + place
        } else {
            at
        }] + offset;
        match kind.starts_with('>') {
            _ if kind == "<f4" => bytes.extend((value as f32).to_le_bytes()),
            true => bytes.extend(&value.to_be_bytes()[8 - width..]),
            false => bytes.extend(&value.to_le_bytes()[..width]),
        }
    }
    bytes
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn utf16(text: &str, encode: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(encode).collect()
}

/// A table with each board as a string and again as a list, in row groups of two.
#[cfg(feature = "parquet")]
pub fn parquet(
    boards: &[String],
    group_rows: usize,
    compression: parquet::basic::Compression,
) -> Vec<u8> {
    use parquet::data_type::{ByteArray, ByteArrayType, Int64Type};
    use parquet::file::{properties::WriterProperties, writer::SerializedFileWriter};

    let schema = "message table {
        required binary text (STRING);
        required group cells (LIST) { repeated group list { required int64 element; } }
    }";
    let schema = parquet::schema::parser::parse_message_type(schema).unwrap();
    let properties = WriterProperties::builder()
        .set_compression(compression)
        .build();
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema.into(), properties.into()).unwrap();
    for boards in boards.chunks(group_rows) {
        let mut group = writer.next_row_group().unwrap();
        let texts: Vec<ByteArray> = boards.iter().map(|board| board.as_str().into()).collect();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<ByteArrayType>()
            .write_batch(&texts, None, None)
            .unwrap();
        column.close().unwrap();

        let cells = values(&boards.concat());
        let continues: Vec<i16> = boards
            .iter()
            .flat_map(|board| (0..board.len()).map(|at| (at > 0).into()))
            .collect();
        let mut column = group.next_column().unwrap().unwrap();
        column
            .typed::<Int64Type>()
            .write_batch(&cells, Some(&vec![1; cells.len()]), Some(&continues))
            .unwrap();
        column.close().unwrap();
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

/// The same columns in Arrow's own format, with a batch for each board.
#[cfg(feature = "parquet")]
pub fn arrow(
    boards: &[String],
    is_stream: bool,
    compression: Option<arrow_ipc::CompressionType>,
) -> Vec<u8> {
    use arrow_array::{ArrayRef, ListArray, RecordBatch, StringArray, types::Int64Type};
    use arrow_ipc::writer::{FileWriter, IpcWriteOptions, StreamWriter};
    use std::sync::Arc;

    let batches = Vec::from_iter(boards.iter().map(|board| {
        let text: ArrayRef = Arc::new(StringArray::from(vec![&**board]));
        let cells = ListArray::from_iter_primitive::<Int64Type, _, _>([Some(
            values(board).into_iter().map(Some),
        )]);
        RecordBatch::try_from_iter([("text", text), ("cells", Arc::new(cells))]).unwrap()
    }));
    let (schema, options) = (
        batches[0].schema(),
        IpcWriteOptions::default()
            .try_with_compression(compression)
            .unwrap(),
    );
    if is_stream {
        let mut writer = StreamWriter::try_new_with_options(Vec::new(), &schema, options).unwrap();
        batches
            .iter()
            .for_each(|batch| writer.write(batch).unwrap());
        writer.into_inner().unwrap()
    } else {
        let mut writer = FileWriter::try_new_with_options(Vec::new(), &schema, options).unwrap();
        batches
            .iter()
            .for_each(|batch| writer.write(batch).unwrap());
        writer.into_inner().unwrap()
    }
}

/// A Parquet file with one row group and one column of strings.
#[cfg(feature = "parquet")]
pub fn row_group(
    rows: &[Option<&str>],
    properties: parquet::file::properties::WriterProperties,
) -> Vec<u8> {
    use parquet::data_type::{ByteArray, ByteArrayType};
    use parquet::file::writer::SerializedFileWriter;

    let texts = Vec::from_iter(rows.iter().flatten().map(|&text| ByteArray::from(text)));
    let levels = Vec::from_iter(rows.iter().map(|row| i16::from(row.is_some())));
    let schema = "message table { optional binary puzzle (STRING); }";
    let schema = parquet::schema::parser::parse_message_type(schema).unwrap();
    let mut writer =
        SerializedFileWriter::new(Vec::new(), schema.into(), properties.into()).unwrap();
    let mut group = writer.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    let strings = column.typed::<ByteArrayType>();
    strings.write_batch(&texts, Some(&levels), None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    writer.into_inner().unwrap()
}
