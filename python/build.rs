//! Builds the `numgame` command for the wheel, since maturin packs either a module or a binary.
//! `pyproject.toml` takes it from `OUT_DIR`.

use std::env::var;
use std::error::Error;
use std::path::PathBuf;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["../src", "../Cargo.toml", "../Cargo.lock"] {
        println!("cargo::rerun-if-changed={source}");
    }
    if !cfg!(feature = "command") {
        return Ok(());
    }
    let (out, target, profile) = (PathBuf::from(var("OUT_DIR")?), var("TARGET")?, var("PROFILE")?);
    let status = Command::new(var("CARGO")?)
        .args(["build", "--manifest-path=../Cargo.toml", "--bin=numgame"])
        .args((profile == "release").then_some("--release"))
        .args(["--target", &target, "--target-dir"])
        .arg(&out)
        .status()?;
    if !status.success() {
        return Err("the numgame command did not build".into());
    }
    let name = match target.contains("windows") {
        true => "numgame.exe",
        false => "numgame",
    };
    std::fs::copy(out.join(target).join(profile).join(name), out.join(name))?;
    Ok(())
}
