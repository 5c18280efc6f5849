#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&bits, bytes)) = data.split_last() else {
        return;
    };
    let is_binary = [&b"\x93NUMPY"[..], b"PK", b"\x1F\x8B"]
        .iter()
        .any(|start| bytes.starts_with(start));
    let start: &[u8] = if is_binary { b"" } else { b"\x93NUMPY\x01\x00" };
    gridlint_fuzz::read_each_way(&[start, bytes].concat(), gridlint_fuzz::options(bits));
});
