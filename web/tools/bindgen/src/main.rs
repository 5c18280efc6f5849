//! `bindgen WASM FOLDER` writes the JavaScript and the types for a binding.
//!
//! The generator must have the version of the `wasm-bindgen` crate. Here one lock file holds both,
//! and there is no program to install.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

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
    Ok(bindgen.generate(folder)?)
}
