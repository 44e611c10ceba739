//! The programs under test, freshly built: cargo builds only this package's own binary for us.

use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};

use escargot::CargoBuild;

fn build(target: CargoBuild) -> PathBuf {
    target.current_release().run().expect("the program builds").path().to_owned()
}

pub fn gui() -> &'static Path {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| match option_env!("CARGO_BIN_EXE_lianzhu-gui") {
            Some(path) => path.into(),
            None => build(CargoBuild::new().package("lianzhu-gui").bin("lianzhu-gui")),
        });
    &PATH
}

pub fn engine() -> &'static str {
    // Asking for what `scripts/test` builds gives the libraries the same features, so that they
    // are not compiled a second time.
    let scope: &[&str] = if cfg!(debug_assertions) {
        &["--workspace", "--test=engine"]
    } else {
        &["--package=lianzhu"]
    };
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    let path = PATH.get_or_init(|| build(CargoBuild::new().args(scope).bin("lianzhu")));
    path.to_str().expect("the path is UTF-8")
}

/// An engine that plays the first free point, and has the fault that its arguments name.
pub const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock_engine.py");
