//! The functions of an x86-64 or aarch64 ELF program, as `objdump` shows them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

pub(crate) struct Function {
    pub name: String,
    pub code: Vec<Instruction>,
    /// The functions that it calls, jumps to or takes the address of.
    pub callees: Vec<String>,
}

pub(crate) struct Instruction {
    pub address: u64,
    pub text: String,
}

impl Instruction {
    pub(crate) fn mnemonic(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    pub(crate) fn operands(&self) -> &str {
        self.text.trim_start()[self.mnemonic().len()..].trim_start()
    }

    pub(crate) fn starts(&self, prefixes: &[&str]) -> bool {
        prefixes.iter().any(|prefix| self.text.starts_with(prefix))
    }

    pub(crate) fn branch_target(&self) -> Option<u64> {
        let is_branch =
            self.mnemonic() == "b" || self.starts(&["j", "b.", "cbz", "cbnz", "tbz", "tbnz"]);
        operand(&self.text).filter(|_| is_branch)
    }

    pub(crate) fn uses_stack(&self) -> bool {
        ["[rsp", "[rbp-", "[sp", "[x29"].iter().any(|base| self.text.contains(base))
    }
}

pub(crate) fn functions(sh: &Shell, program: &Path) -> Result<Vec<Function>> {
    const AARCH64: u8 = 183;
    let (objdump, syntax) = match sh.read_binary_file(program)?.get(18) {
        Some(&AARCH64) => ("aarch64-linux-gnu-objdump", None),
        _ => ("objdump", Some("-Mintel")),
    };
    let listing =
        cmd!(sh, "{objdump} -d --demangle --no-show-raw-insn {syntax...} {program}").read()?;
    // A static program has none.
    let relocations =
        cmd!(sh, "{objdump} --dynamic-reloc {program}").ignore_status().ignore_stderr().read()?;

    let mut names: HashMap<u64, &str> = listing.lines().filter_map(heading).collect();
    // A call to another crate goes through a slot that the loader fills.
    for (slot, target) in relocations.lines().filter_map(relocation) {
        if let Some(&name) = names.get(&target) {
            names.insert(slot, name);
        }
    }

    let mut functions = Vec::new();
    for line in listing.lines() {
        if let Some((_, name)) = heading(line) {
            functions.push(Function { name: name.into(), code: vec![], callees: vec![] });
        } else if let (Some((address, text)), Some(last)) =
            (line.split_once(":\t"), functions.last_mut())
        {
            last.code.extend(
                hex(address.trim()).map(|address| Instruction { address, text: text.into() }),
            );
            last.callees
                .extend(operand(text).and_then(|at| names.get(&at)).map(|&name| name.into()));
        }
    }
    let has_symbols = functions.iter().any(|function| function.name.contains("widelane"));
    ensure!(has_symbols, "{} has no symbols to scan", program.display());
    Ok(functions)
}

/// `0000000000001040 <name>:`
fn heading(line: &str) -> Option<(u64, &str)> {
    let (address, name) = line.strip_suffix(">:")?.split_once(" <")?;
    Some((hex(address)?, name))
}

/// `0000000000003df0 R_X86_64_RELATIVE  *ABS*+0x0000000000001130`
fn relocation(line: &str) -> Option<(u64, u64)> {
    Some((hex(line.split(' ').next()?)?, hex(line.split_once("*ABS*+0x")?.1)?))
}

/// The address in `call 1040 <name>` or `call QWORD PTR [rip+0x2fe2]  # 3df0 <...>`.
fn operand(instruction: &str) -> Option<u64> {
    hex(instruction.split_once(" <")?.0.rsplit([' ', '\t']).next()?)
}

fn hex(digits: &str) -> Option<u64> {
    u64::from_str_radix(digits, 16).ok()
}
