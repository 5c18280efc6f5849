//! `bindgen WASM FOLDER` writes the JavaScript, the types and the deflated module for a binding.
//!
//! The generator must have the version of the `wasm-bindgen` crate. Here one lock file holds both,
//! and there is no program to install.

use std::env;
use std::error::Error;
use std::fs::File;
use std::num::NonZeroU64;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// Zopfli packs a module about a twentieth tighter than zlib does, and more rounds gain next to nothing.
const ROUNDS: NonZeroU64 = NonZeroU64::new(3).unwrap();

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(env::args_os())[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("binding").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true);
    bindgen
        .remove_name_section(true)
        .remove_producers_section(true);
    bindgen.generate(folder)?;

    let module = Path::new(folder).join("binding_bg.wasm");
    let deflated = File::create(module.with_added_extension("deflate"))?;
    let options = zopfli::Options {
        iteration_count: ROUNDS,
        ..zopfli::Options::default()
    };
    Ok(zopfli::compress(
        options,
        zopfli::Format::Deflate,
        File::open(module)?,
        deflated,
    )?)
}
