//! Imports run one way, in the order of the table in `docs/architecture.md`.

use std::path::{Path, PathBuf};

fn sources(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(Vec::from_iter(
            path.extension().filter(|kind| *kind == "rs").map(|_| path.into()),
        ));
    }
    let below: std::io::Result<Vec<_>> =
        path.read_dir()?.map(|entry| sources(&entry?.path())).collect();
    Ok(below?.concat())
}

#[test]
fn each_module_imports_only_those_below_it_and_only_the_catalog_a_game() {
    let table = include_str!("../docs/architecture.md").split("## Games").next().unwrap();
    let layers: Vec<&str> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in sources(&src).unwrap() {
        let inside = file.strip_prefix(&src).unwrap().with_extension("");
        let module = inside.iter().next().unwrap().to_str().unwrap();
        if matches!(module, "lib" | "main") || inside.iter().any(|part| part == "tests") {
            continue;
        }
        let own =
            layers.iter().position(|layer| *layer == module).expect("every module is in the table");
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let games = Some(&"games").filter(|_| !matches!(module, "catalog" | "games"));
        for forbidden in layers[..own].iter().chain(games) {
            assert!(
                !code.contains(&format!("crate::{forbidden}")),
                "{} imports {forbidden}",
                file.display()
            );
        }
    }
}
