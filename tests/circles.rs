//! No file of the crate imports itself by way of other files.
//!
//! A name that is re-exported counts against the file that defines it. A file may always use what
//! a module above it defines, and tests are left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::iter::Peekable;
use std::path::Path;

/// `a::b::c`, in its parts. The crate's root is the empty path.
type Segments = Vec<String>;

/// Each module, with the paths that its code mentions.
#[derive(Default)]
struct Modules(BTreeMap<Segments, Mentions>);

#[derive(Default)]
struct Mentions {
    paths: Vec<Segments>,
    /// What each name that a `use` brings in stands for.
    imported: BTreeMap<String, Segments>,
}

impl Mentions {
    fn of(code: &str) -> Self {
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
        let (mut mentions, mut tokens) = (Self::default(), tokens(code).into_iter().peekable());
        while let Some(token) = tokens.next() {
            if token == "use" {
                mentions.read(Vec::new(), &mut tokens, true);
            } else if tokens.next_if_eq("::").is_some() {
                mentions.read(vec![token], &mut tokens, false);
            }
        }
        mentions
    }

    /// Reads the rest of a path, or of each path in a tree such as `a::{b, c::d as e}`.
    fn read(
        &mut self,
        mut path: Segments,
        tokens: &mut Peekable<impl Iterator<Item = String>>,
        is_use: bool,
    ) {
        if tokens.next_if_eq("{").is_some() {
            while tokens.next_if_eq("}").is_none() && tokens.peek().is_some() {
                self.read(path.clone(), tokens, is_use);
                tokens.next_if_eq(",");
            }
            return;
        }
        path.extend(tokens.next().filter(|name| name != "self"));
        if tokens.next_if_eq("::").is_some() {
            return self.read(path, tokens, is_use);
        }
        let name = tokens.next_if_eq("as").map_or(path.last().cloned(), |_| tokens.next());
        // The name of a crate, imported as itself, leads nowhere new.
        if let Some(name) = name.filter(|name| is_use && path.first() != Some(name)) {
            self.imported.insert(name, path.clone());
        }
        self.paths.push(path);
    }
}

/// Words, `::` and single marks, without the comments.
fn tokens(code: &str) -> Vec<String> {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    let code = code.lines().filter_map(|line| line.split("//").next());
    let letters = Vec::from_iter(code.flat_map(|line| line.chars().chain([' '])));
    let runs = letters.chunk_by(|&a, &b| in_word(a) && in_word(b) || a == ':' && b == ':');
    runs.map(String::from_iter).filter(|token| token != " ").collect()
}

impl Modules {
    fn load(&mut self, path: &Path, module: &[String]) -> std::io::Result<()> {
        for entry in path.read_dir()? {
            let path = entry?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let inner = match name.as_str() {
                "tests" | "main" => continue,
                "mod" | "lib" => module.to_vec(),
                _ => [module, &[name]].concat(),
            };
            if path.is_dir() {
                self.load(&path, &inner)?;
            } else if path.extension().is_some_and(|kind| kind == "rs") {
                self.0.insert(inner, Mentions::of(&fs::read_to_string(path)?));
            }
        }
        Ok(())
    }

    /// The module that defines what `path` means in `module`.
    fn definer(&self, module: &[String], path: &[String]) -> Segments {
        let [name, rest @ ..] = path else { return module.to_vec() };
        let child = [module, std::slice::from_ref(name)].concat();
        match (name.as_str(), self.0.get(module).and_then(|own| own.imported.get(name))) {
            ("crate", _) => self.definer(&[], rest),
            ("self", _) => self.definer(module, rest),
            ("super", _) => self.definer(&module[..module.len().saturating_sub(1)], rest),
            _ if self.0.contains_key(&child) => self.definer(&child, rest),
            (_, Some(imported)) => self.definer(module, &[imported, rest].concat()),
            (_, None) => module.to_vec(),
        }
    }

    /// The shortest circle through each module that is on one, as `a -> b -> a`.
    fn circles(&self) -> BTreeSet<String> {
        let imports = BTreeMap::from_iter(self.0.iter().map(|(module, mentions)| {
            let used = mentions.paths.iter().map(|path| self.definer(module, path));
            (module, BTreeSet::from_iter(used.filter(|used| !module.starts_with(used))))
        }));
        let circle_through = |start: &Segments| {
            let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
            while let Some(mut way) = ways.pop_front() {
                let next = imports.get(way.last()?)?;
                if next.contains(start) {
                    // The same circle reads the same, from wherever it was found.
                    let first = (0..way.len()).min_by_key(|&at| way[at])?;
                    way.rotate_left(first);
                    let names = way.iter().chain(&way[..1]).map(|module| module.join("::"));
                    return Some(Vec::from_iter(names).join(" -> "));
                }
                let fresh = next.iter().filter(|&module| seen.insert(module));
                ways.extend(fresh.map(|module| [&way[..], &[module]].concat()));
            }
            None
        };
        self.0.keys().filter_map(circle_through).collect()
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut modules = Modules::default();
    modules.load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]).unwrap();
    let circles = modules.circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export_and_not_through_a_parent_a_comment_or_a_test() {
    let circles = |b: &str| {
        let files = [
            ("", ""),
            ("p", "pub use a::A; pub use self::b::{Inner as B}; struct P(A, B);"),
            ("p a", "use super::{B, P};"),
            ("p b", b),
        ];
        let path = |words: &str| words.split_whitespace().map(String::from).collect();
        Modules(files.map(|(module, code)| (path(module), Mentions::of(code))).into()).circles()
    };
    for code in ["use super::A;", "use crate::p::{a::{self}};", "fn f() { super::a::g() }"] {
        assert_eq!(Vec::from_iter(circles(code)), ["p::a -> p::b -> p::a"], "{code}");
    }
    for code in ["use super::P;", "/// [`super::A`]", "#[cfg(test)]\nmod tests { use super::A; }"] {
        assert!(circles(code).is_empty(), "{code}");
    }
}
