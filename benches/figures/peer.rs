//! Measures `numgame` beside the `inrust` crate, which is built in a scratch crate of its own.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::inputs::{rows, spaced};
use crate::measure::{best_runs, numgame, scratch};

const MANIFEST: &str = r#"
package = { name = "peer", edition = "2024" }
dependencies.inrust = { version = "=0.3.8", default-features = false }
profile.release = { lto = true, codegen-units = 1, panic = "abort" }
[workspace]
"#;

pub fn table() {
    let Some(peer) = build() else {
        return println!("inrust could not be fetched or built, so it was not measured.");
    };
    println!("| The 1,820 hands of the 24 game, each | `numgame` | inrust |\n|---|---|---|");
    let hands = (0..13i64.pow(4)).map(|nth| [1, 13, 169, 2197].map(|place| nth / place % 13 + 1));
    let hands: Vec<_> = hands.filter(|hand| hand.is_sorted()).collect();
    let (count, mut cycle) = (40 * hands.len(), hands.iter().cycle());
    let input = rows(count, |_| spaced(cycle.next().unwrap()));
    for (work, option, mode) in [("One solution", "", "first"), ("All solutions", "--all", "all")] {
        let ours = numgame(&format!("-j1 --game 24 {option}"), Some(&input));
        // `inrust` has four algorithms. The fastest counts.
        let [a, b, c, d] = ["0", "1", "2", "3"].map(|algorithm| {
            let mut command = Command::new(&peer);
            command.arg(&input).args([mode, algorithm]);
            command
        });
        let [ours, theirs @ ..] = best_runs([ours, a, b, c, d]);
        let theirs = theirs.iter().min_by_key(|figure| figure.time).unwrap();
        println!("| {work} | {} | {} |", ours.each_of(count), theirs.each_of(count));
    }
}

fn build() -> Option<PathBuf> {
    let folder = scratch("peer");
    fs::create_dir_all(folder.join("src")).ok()?;
    fs::write(folder.join("Cargo.toml"), MANIFEST).ok()?;
    fs::write(folder.join("src/main.rs"), include_str!("peer_program.rs")).ok()?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--release", "--target-dir", "target"]);
    let is_built = cargo.current_dir(&folder).status().ok()?.success();
    is_built.then(|| folder.join("target/release/peer"))
}
