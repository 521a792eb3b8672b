//! Runs every example in the README and in `docs/`.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::run::BINARY;

/// Programs that some examples need, and that a machine may lack.
const OPTIONAL_TOOLS: [&str; 1] = ["parallel"];

#[test]
fn every_example_prints_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let pages = docs.map(|entry| entry.unwrap().path());
    let examples: usize = pages
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .chain([root.join("README.md")])
        .map(|page| run_page(&page))
        .sum();
    assert!(examples >= 40, "only {examples} examples were found");
}

/// Runs a page's examples in one scratch folder, and counts them.
fn run_page(page: &Path) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let text = fs::read_to_string(page).unwrap();
    let mut examples = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        if let Some((_language, name)) = fence.split_once(' ') {
            fs::write(folder.path().join(name), format!("{body}\n")).unwrap();
        } else if fence == "console" && has_tools_for(body) {
            for example in format!("\n{body}").split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                let (printed, code) = shell(command, folder.path());
                let (actual, expected) =
                    ((printed.trim_end(), code), (shown, exit_code(command, shown)));
                assert_eq!(actual, expected, "{}: {command}", page.display());
                examples += 1;
            }
        }
    }
    examples
}

/// The exit code that an example implies: the one in its comment `# exit N`, or else that of the
/// worst outcome that numgame, as its last command, is shown to report.
fn exit_code(command: &str, shown: &str) -> i32 {
    if let Some((_, code)) = command.rsplit_once("# exit ") {
        return code.parse().unwrap();
    }
    let last = command.rsplit(" | ").next().unwrap();
    let shows = |word: &str| {
        last.starts_with("numgame")
            && !last.contains("; echo")
            && shown.lines().any(|line| line.starts_with(word))
    };
    let codes = [("error", 2), ("stopped", 3), ("invalid", 1)];
    codes.into_iter().find(|(word, _)| shows(word)).map_or(0, |(_, code)| code)
}

/// In CI nothing is skipped.
fn has_tools_for(block: &str) -> bool {
    let needed = |tool: &&&str| block.contains(&format!("$ {tool} "));
    let is_installed = |tool| Command::new(tool).arg("--version").output().is_ok();
    env::var("CI").is_ok_and(|ci| ci == "true")
        || OPTIONAL_TOOLS.iter().filter(needed).all(is_installed)
}

/// What a command shows at a terminal: stdout and stderr together. And its exit code.
fn shell(command: &str, folder: &Path) -> (String, i32) {
    let binaries = Path::new(BINARY).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .current_dir(folder)
        .env("PATH", path)
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), output.status.code().unwrap())
}
