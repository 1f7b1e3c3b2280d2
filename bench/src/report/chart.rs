//! The ratios as bars on a logarithmic scale, in SVG.

use std::fmt::Write;

use crate::race::Outcome;

const WIDTH: f64 = 860.0;
const TOP: f64 = 76.0;
const ROW: f64 = 17.0;
/// Where the ratio 1 lies, and the width of a factor of two.
const ONE: f64 = 380.0;
const OCTAVE: f64 = 56.0;
/// Longer bars are cut.
const OCTAVES: [i32; 2] = [-3, 7];

const KINDS: [(&str, &str); 3] = [
    ("#1a7f5a", "faster than the fastest peer"),
    ("#c8372d", "slower than either"),
    ("#8a94a0", "faster than a stated figure, or than itself"),
];

pub fn svg(cpu: &str, rows: &[&Outcome]) -> String {
    let bottom = TOP + ROW * rows.len() as f64;
    let (height, mut svg) = (bottom + 28.0, String::new());
    let mut add = |element: String| writeln!(svg, "{element}").unwrap();
    add(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#
    ));
    add(rectangle([0.0, 0.0, WIDTH, height], "#fff"));
    add(text([12.0, 22.0], "start", &format!("Times as fast as the peer, on {cpu}")));
    for ((colour, meaning), x) in KINDS.into_iter().zip([12.0, 230.0, 390.0]) {
        add(rectangle([x, 35.0, 11.0, 11.0], colour));
        add(text([x + 16.0, 45.0], "start", meaning));
    }
    for octave in OCTAVES[0]..=OCTAVES[1] {
        let (ratio, colour) = (2_f64.powi(octave), if octave == 0 { "#000" } else { "#ddd" });
        add(rectangle([place(ratio) - 0.5, TOP - 4.0, 1.0, bottom - TOP + 4.0], colour));
        for y in [TOP - 9.0, bottom + 16.0] {
            add(text([place(ratio), y], "middle", &ratio.to_string()));
        }
    }
    for (index, row) in rows.iter().enumerate() {
        let (x, y) = (place(row.ratio()), TOP + ROW * index as f64);
        let kind = if row.ratio() < 1.0 { 1 } else { 2 * usize::from(!row.has_live_peer()) };
        add(text([200.0, y + 11.0], "end", row.id));
        add(rectangle([x.min(ONE), y + 1.0, (x - ONE).abs(), ROW - 5.0], KINDS[kind].0));
        add(text([x.max(ONE) + 5.0, y + 11.0], "start", &super::figure(row.ratio())));
    }
    svg + "</svg>\n"
}

fn place(ratio: f64) -> f64 {
    ONE + OCTAVE * ratio.log2().clamp(OCTAVES[0].into(), OCTAVES[1].into())
}

fn rectangle([x, y, width, height]: [f64; 4], colour: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="{height}" fill="{colour}"/>"#)
}

fn text([x, y]: [f64; 2], anchor: &str, text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
}
