//! Wrong calls, help and exit statuses.

use stadium_tests::Scratch;

#[test]
fn help_goes_to_standard_output() {
    let printed = Scratch::default().run("--help").succeeds();
    assert!(printed.stdout.contains("Usage: stadium"));
    assert_eq!(printed.stderr, "");
}
