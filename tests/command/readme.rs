#[test]
fn the_readme_shows_what_its_command_prints() {
    let readme = include_str!("../../README.md");
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run -q -- ")).unwrap();
    let run = crate::run_in(
        env!("CARGO_MANIFEST_DIR").as_ref(),
        &arguments.split(' ').collect::<Vec<_>>(),
        "",
    );
    let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let lines =
        |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
    assert_eq!(lines(&(run.stdout + &run.stderr)), lines(shown));
}
