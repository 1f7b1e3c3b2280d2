//! The declarations of the C header, which the steps `generate` and `c` hold equal to the library.

/// Each constant, type and function on one line.
pub(super) fn declarations(header: &str) -> Vec<String> {
    let (mut declarations, mut open) = (Vec::new(), Vec::new());
    for line in header.lines().map(str::trim) {
        if line.starts_with("#define") && line != "#define WIDELANE_H" {
            declarations.push(line.into());
        } else if !(line.starts_with(['#', '/']) || ["", "extern \"C\" {", "}"].contains(&line)) {
            open.push(line);
            let in_structure = open[0].ends_with('{') && !line.starts_with('}');
            if line.ends_with(';') && !in_structure {
                declarations.push(std::mem::take(&mut open).join(" "));
            }
        }
    }
    declarations
}

#[test]
fn declarations_are_joined_and_the_rest_is_dropped() {
    let header = "#define WIDELANE_H\nextern \"C\" {\n// A comment;\n#define A (-1)\n\n\
                  typedef struct s {\n    int a;\n    int b;\n} s;\nint f(int a,\n    int b);\n}\n";
    let expected =
        ["#define A (-1)", "typedef struct s { int a; int b; } s;", "int f(int a, int b);"];
    assert_eq!(declarations(header), expected);
}
