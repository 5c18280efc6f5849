//! How the axes of an `.npy` array hold boards, and whether its values are cells.

use gridlint::Rules;
use gridlint_text::thresholds::{LARGEST, LONGEST_NUMERAL};
use gridlint_text::{Flaw, Kind, Message, Setting, Shape, classify};

use super::sample::Sample;
use crate::formats::npy::{Array, Columns, Header};
use crate::formats::{Form, Layout, Reader, Splitter};
use crate::input::Source;
use crate::problem::Cause;

/// Boards whose values are looked at before any is judged.
const BOARDS_TRIED: usize = 256;
/// The values of a one-hot board of the largest size, with a channel for the blank.
const MOST_VALUES: usize = (LARGEST + 1).pow(3);

pub(super) fn open(source: &mut Source<'_>, sample: &Sample<'_>) -> Result<Layout, Cause> {
    let header = Header::read(source)?;
    let (element, offset) = (header.element, sample.notation.offset);
    let has_whole_boards = element.is_text() && element.width > LONGEST_NUMERAL * size_of::<char>();
    let shape = (!has_whole_boards)
        .then(|| board_shape(&header, source, sample))
        .transpose()?;
    let (width, side) = shape.map_or((1, None), |Shape { size, axes }| {
        (size * size, (axes > 1).then_some(size))
    });
    let rows = header.shape.iter().product::<usize>() / width;
    if sample.options.copies_records && header.shape.first() != Some(&rows) {
        return Err(Cause::NotFilterable(
            "an array whose first axis does not count its boards".into(),
        ));
    }
    let array = Array {
        field: sample.array.unwrap_or_default().to_owned(),
        element,
        rows: rows as u64,
        width,
    };
    // An answer that is out of range is unreadable, once the user has given the offset.
    let is_told = element.is_text() || (sample.options.taken().is_reply() && offset != 0);
    let tried = BOARDS_TRIED.min(rows) * usize::from(!is_told);
    let reader = if header.is_fortran && (rows > 1 || side.is_some()) {
        let (file, start) = source.take_file()?;
        array.finish(file.metadata()?.len().saturating_sub(start))?;
        let columns = Columns {
            array,
            file,
            start,
            side,
        };
        check_range(&columns.array, &columns.tile(0, tried)?, offset)?;
        Reader::Parts(Box::new(columns))
    } else {
        let head = source.look_ahead(tried * array.row_bytes());
        check_range(
            &array,
            &head[..head.len().min(tried * array.row_bytes())],
            offset,
        )?;
        Reader::Blocks(Box::new(array))
    };
    Ok(Layout {
        size: shape.map(|shape| shape.size),
        ..Layout::new(reader, Form::Array(header.type_name))
    })
}

fn board_shape(
    header: &Header,
    source: &mut Source<'_>,
    sample: &Sample<'_>,
) -> Result<Shape, Cause> {
    let (element, axes, notation) = (header.element, &header.shape[..], &sample.notation);
    let (head, mut has_large_digit) = (source.look_ahead(MOST_VALUES * element.width), false);
    // The last two axes may be a board, and the last two or three a one-hot one.
    for last in [2, 3]
        .into_iter()
        .filter_map(|count| axes.get(axes.len().checked_sub(count)?..))
    {
        let count = last.iter().product::<usize>();
        let bytes = head
            .get(..count * element.width)
            .filter(|_| (1..=MOST_VALUES).contains(&count));
        match bytes
            .and_then(|bytes| classify(&element.nested(bytes, last), notation).pop())
            .map(|found| found.kind)
        {
            Some(Kind::Near(Flaw::OneHot)) => {
                return Err(Cause::OneHot(sample.array.map(String::from)));
            }
            Some(Kind::Near(Flaw::Unclear(why))) if axes == last => {
                return Err(Cause::Ambiguous(*why));
            }
            kind => has_large_digit |= kind.is_some(),
        }
    }
    let is_allowed = |shape: &Shape| {
        notation
            .size
            .map_or(Rules::for_size(shape.size).is_ok(), |size| {
                size == shape.size
            })
            && (!header.is_fortran || axes.len() <= 1 + shape.axes)
    };
    Shape::of(axes, notation.size, || has_large_digit)
        .filter(is_allowed)
        .ok_or_else(|| {
            let array = sample
                .array
                .map_or("the array".to_owned(), |name| format!("{name:?}"));
            let message =
                format!(": {array} has shape {axes:?}, and not (N, 81), (N, 9, 9) or the like");
            // Boards of another size than the user gave are still boards.
            match notation.size.is_some()
                && axes.len() > 1
                && Shape::of(axes, None, || true).is_some()
            {
                true => {
                    Cause::Ambiguous(format!("no board of the size that was given{message}").into())
                }
                false => Cause::NoBoards(message),
            }
        })
}

/// Refuses an array of scores, and one that is in range only with another offset, as its boards would be misread.
fn check_range(array: &Array, sample: &[u8], offset: i64) -> Result<(), Cause> {
    let (size, offset, element) = (array.width.isqrt() as f64, offset as f64, array.element);
    let values =
        |bytes| <[u8]>::chunks_exact(bytes, element.width).map(|value| element.number(value));
    let range = |bytes| {
        values(bytes).fold((f64::MAX, f64::MIN), |(a, b), value| {
            (a.min(value), b.max(value))
        })
    };
    let is_bad = |board: &_| {
        let (least, most) = range(*board);
        let has_minus_blanks =
            offset == 0.0 && least == -1.0 && values(*board).all(|value| value != 0.0);
        (least < offset && !has_minus_blanks) || most > offset + size
    };
    if 2 * values(sample)
        .filter(|value| value.fract().abs() > 0.0)
        .count()
        > values(sample).count()
    {
        return Err(Cause::NoBoards(
            ": most of its values are fractions, as scores are".into(),
        ));
    }
    let (boards, (least, most)) = (sample.chunks_exact(array.row_bytes()), range(sample));
    if 2 * boards.clone().filter(is_bad).count() < boards.len().max(1)
        || most - least > size
        || least.fract() != 0.0
    {
        return Ok(());
    }
    let fitting = if least < offset { least } else { most - size };
    let why = format!(
        "its values run from {least} to {most}, where a cell is 0 to {size} after the offset"
    );
    Err(Cause::Ambiguous(Message::new(why).advising(
        "",
        [Setting::Offset(Some(fitting as i64))],
        " fits",
    )))
}
