//! Packs the icons and the style sheet into the binary.

fn main() {
    glib_build_tools::compile_resources(&["data"], "data/resources.xml", "lianzhu.gresource");
    println!("cargo::rerun-if-changed=i18n");
}
