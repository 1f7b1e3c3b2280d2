//! `widelane.h`, from the source of `bindings/c`.
//!
//! It takes each module's first comment, the constants named `WIDELANE_…`, the types named
//! `widelane_…` and the `extern "C"` functions. A type that it does not know is an error.

use std::fs;

use anyhow::{Context, Result, bail};

const WIDTH: usize = 100;

pub(super) fn text() -> Result<String> {
    let read = |name| fs::read_to_string(crate::root().join(format!("bindings/c/src/{name}.rs")));
    let root = read("lib")?;
    let mut header = comment(&root, "//!");
    header +=
        "\n#ifndef WIDELANE_H\n#define WIDELANE_H\n\n#include <stddef.h>\n#include <stdint.h>\n\n";
    header += "#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    for name in root.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')) {
        let source = read(name)?;
        let items = items(&source).with_context(|| format!("in the module {name}"))?;
        if !items.is_empty() {
            header +=
                &format!("\n// {}\n{}\n{items}", "-".repeat(WIDTH - 3), comment(&source, "//!"));
        }
    }
    Ok(header + "\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n")
}

fn comment(source: &str, mark: &str) -> String {
    source.lines().filter_map(|line| Some(format!("//{}\n", line.strip_prefix(mark)?))).collect()
}

fn items(source: &str) -> Result<String> {
    let (mut items, mut doc, mut at, mut is_open) = (Vec::new(), String::new(), 0, false);
    for line in source.lines() {
        let rest = &source[at..];
        let bare = rest.trim_start_matches("pub(crate) ");
        at += line.len() + 1;
        let item = if line.starts_with("///") || line.starts_with("#[") {
            doc += &comment(line, "///");
            is_open |= line == "#[repr(C)]";
            continue;
        } else if let Some(constant) = line.strip_prefix("pub(crate) const WIDELANE_") {
            let (name, value) = (between(constant, "", ":")?, between(constant, "= ", ";")?);
            let value = if value.starts_with('-') { format!("({value})") } else { value.into() };
            Some(format!("#define WIDELANE_{name} {value}\n"))
        } else if bare.starts_with("struct widelane_") || bare.starts_with("enum widelane_") {
            Some(structure(bare, is_open)?)
        } else if line.starts_with("extern \"C\" fn ") {
            Some(function(rest)?)
        } else {
            None
        };
        items.extend(item.map(|item| doc.clone() + &item));
        (doc, is_open) = (String::new(), false);
    }
    Ok(items.join("\n"))
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Result<&'a str> {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(found.with_context(|| format!("no `{start}…{end}` in `{text}`"))?.0)
}

fn structure(source: &str, is_open: bool) -> Result<String> {
    let name = source.split([' ', '(']).nth(1).context("a type has no name")?;
    if !is_open {
        return Ok(format!("typedef struct {name} {name};\n"));
    }
    let fields = declarations(between(source, "{", "}")?)?.join(";\n    ");
    Ok(format!("typedef struct {name} {{\n    {fields};\n}} {name};\n"))
}

fn function(source: &str) -> Result<String> {
    let name = between(source, "fn ", "(")?;
    let output = between(source, ")", "{")?.trim().strip_prefix("-> ").unwrap_or("()");
    let mut arguments = declarations(between(source, "(", ")")?)?;
    if arguments.is_empty() {
        arguments.push("void".into());
    }
    let mut lines = vec![declaration(output, name)? + "("];
    for (index, argument) in arguments.iter().enumerate() {
        let end = if index + 1 < arguments.len() { "," } else { ");" };
        match lines.last_mut().filter(|line| line.len() + argument.len() + 3 <= WIDTH) {
            Some(line) => *line += &format!("{}{argument}{end}", if index == 0 { "" } else { " " }),
            None => lines.push(format!("    {argument}{end}")),
        }
    }
    Ok(lines.join("\n") + "\n")
}

/// Translates `name: Type, …`.
fn declarations(list: &str) -> Result<Vec<String>> {
    let pairs = list.split(',').filter_map(|pair| pair.trim().split_once(": "));
    pairs.map(|(name, kind)| declaration(kind, name.trim_start_matches("mut "))).collect()
}

fn declaration(kind: &str, name: &str) -> Result<String> {
    let inside = |start: &str, end: &str| kind.strip_prefix(start)?.strip_suffix(end);
    // An array is passed as a pointer already.
    let pointee = |inner: &str| {
        declaration(inner, &format!("{}{name}", if inner.starts_with('[') { "" } else { "*" }))
    };
    if let Some(inner) = inside("In<In<", ">>") {
        return Ok(format!("const {inner} *const *{name}"));
    } else if let Some(inner) = inside("In<", ">").or(inside("*const ", "")) {
        return Ok(format!("const {}", pointee(inner)?));
    } else if let Some(inner) = inside("Out<", ">").or(inside("Owned<", ">")) {
        return pointee(inner);
    } else if let Some(len) = inside("[u8; ", "]") {
        return Ok(format!("uint8_t {name}[{len}]"));
    }
    let word = match kind {
        "()" => "void",
        "c_char" => "char",
        "c_int" => "int",
        "u8" => "uint8_t",
        "u32" => "uint32_t",
        "u64" => "uint64_t",
        "usize" => "size_t",
        _ if kind.starts_with("Each<") => "uint8_t",
        _ if kind.starts_with("widelane_") => kind,
        _ => bail!("`{name}` has the type `{kind}`, which has no translation"),
    };
    Ok(format!("{word} {name}"))
}

#[test]
fn types_are_translated_or_refused() {
    let rust = "a: Out<Owned<widelane_aes>>, mut b: In<[u8; 32]>, c: Out<Each<64>>, d: usize,";
    let c = "widelane_aes **a, const uint8_t b[32], uint8_t *c, size_t d";
    assert_eq!(declarations(rust).unwrap().join(", "), c);
    assert_eq!(declarations("a: In<In<widelane_aes>>").unwrap(), ["const widelane_aes *const *a"]);
    assert!(declarations("a: &[u8]").is_err());
}
