//! Windows paths in a SPEC.

use lianzhu_client::Spec;

fn cmd(text: &str) -> String {
    let spec: Spec = text.parse().unwrap();
    assert_eq!(spec.to_string().parse(), Ok(spec.clone()));
    spec.cmd.unwrap()
}

#[test]
fn a_bare_windows_path_keeps_its_backslashes() {
    for path in
        [r"C:\engines\pbrain.exe", r".\bots\new", r"..\x", r"engines\PBRAIN.EXE", r"d:\bots\"]
    {
        assert_eq!(cmd(&format!("cmd={path} proto=gomocup")), path);
    }
    assert_eq!(r"arg=C:\bots\bot.py".parse::<Spec>().unwrap().args, [r"C:\bots\bot.py"]);
}

#[test]
fn shell_quoting_is_as_it_was() {
    for (text, path) in [
        (r"cmd=my\ bot", "my bot"),
        (r"cmd=my\ bot.exe", "my bot.exe"),
        (r"cmd=a\b", "ab"),
        (r"cmd=C:\\engines\\pbrain.exe", r"C:\engines\pbrain.exe"),
        (r"cmd='C:\my engines\pbrain.exe'", r"C:\my engines\pbrain.exe"),
        (r#"cmd="C:\my engines\pbrain.exe""#, r"C:\my engines\pbrain.exe"),
        (r"cmd='a dir=C:\b c'", r"a dir=C:\b c"),
    ] {
        assert_eq!(cmd(text), path);
    }
}
