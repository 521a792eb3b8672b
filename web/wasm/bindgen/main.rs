//! Writes the JavaScript and the types for the built module. This is the `wasm-bindgen` command
//! without its test runner: far quicker to build, and held by the lock file to the crate's version.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path("target/wasm32-unknown-unknown/release/numgame_wasm.wasm")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .out_name("numgame")
        .generate("pkg")?;
    Ok(())
}
