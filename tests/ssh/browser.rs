//! Runs the tests in `tests/browser`, which drive Chromium.

use std::process::Command;

#[test]
#[ignore = "needs Chromium, Node.js, nginx, OpenSSL, OpenSSH, and `npm ci` in tests/browser"]
fn the_page_works_in_chromium() {
    let mut node = Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
    node.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser"));
    assert!(node.env("TAVERN_BINARY", env!("CARGO_BIN_EXE_tavern")).status().unwrap().success());
}
