//! The desktop's menu and file types.

use crate::harness::Desktop;

#[test]
fn both_kinds_of_record_are_known_to_the_desktop_and_open_with_the_program() {
    let mut desktop = Desktop::new();
    desktop.set("DESTDIR", ".");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/install-desktop");
    desktop.run(script, &["/.local/share"]).expect("it installs");
    desktop.run("update-mime-database", &[".local/share/mime"]).expect("the type is well formed");
    let entry = desktop.read(".local/share/applications/org.lianzhu.Lianzhu.desktop");
    let claimed = entry.lines().find_map(|line| line.strip_prefix("MimeType=")).unwrap();
    let globs = desktop.read(".local/share/mime/globs2");
    let psq =
        globs.lines().find_map(|line| line.strip_suffix(":*.psq")?.split_once(':')).unwrap().1;
    assert_eq!(claimed, format!("application/x-go-sgf;{psq};"));

    desktop.run(script, &["--uninstall", "/.local/share"]).expect("it uninstalls");
    assert!(!desktop.path(".local/share/mime/packages/org.lianzhu.Lianzhu.xml").exists());
}
