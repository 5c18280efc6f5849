#![no_main]

use gridlint_read::StringReader;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&bits, bytes)) = data.split_last() else {
        return;
    };
    let options = gridlint_fuzz::options(bits);
    if bits & 128 == 0 {
        return gridlint_fuzz::read_both_ways(bytes, options);
    }
    let text = String::from_utf8_lossy(bytes);
    if let Ok(reader) = StringReader::detect([&*text].into_iter(), &options)
        && let Ok(board) = reader.read(&text)
    {
        assert_eq!(board.rules(), reader.rules());
    }
});
