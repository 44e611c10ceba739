//! The desktop's menu and file types.

use crate::harness::Desktop;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/records/tests/samples");

#[test]
fn records_are_known_to_the_desktop_and_open_with_the_program() {
    let mut desktop = Desktop::new();
    desktop.set("DESTDIR", ".");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/install-desktop");
    desktop.run(script, &["/.local/share"]).expect("it installs");
    desktop.run("update-mime-database", &[".local/share/mime"]).expect("the type is well formed");
    let entry = desktop.read(".local/share/applications/org.lianzhu.Lianzhu.desktop");
    let claimed = entry.lines().find_map(|line| line.strip_prefix("MimeType=")).unwrap();
    let is_claimed = |file: &str| {
        let about = desktop.run("gio", &["info", "-a", "standard::content-type", file]).unwrap();
        claimed.split(';').any(|kind| about.ends_with(&format!("content-type: {kind}")))
    };
    desktop.write("game.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n");
    assert!(is_claimed("game.psq"));
    for name in ["version-1.sgf", "study/study.lib", "study/games.bdt", "study/games.rif"] {
        assert!(is_claimed(&format!("{SAMPLES}/{name}")), "{name}");
    }
    desktop.write("kernel32.lib", "!<arch>\n");
    assert!(!is_claimed("kernel32.lib"));

    desktop.run(script, &["--uninstall", "/.local/share"]).expect("it uninstalls");
    assert!(!desktop.path(".local/share/mime/packages/org.lianzhu.Lianzhu.xml").exists());
}
