//! Two layouts as bars, with a band from each thing's place in the first to its place in the second.

use crate::model::{Band, Picture};
use crate::render::outline::{self};
use crate::util::text::{count, printable};
use maud::{Markup, html};

const WIDTH: f64 = 1000.0;
/// With more changes than this, their ribbons would cover all else, so the bars alone are strong.
const CROWD: usize = 12;

pub fn render(pictures: &[Picture]) -> Markup {
    html! {
        h2 { "Layouts" }
        p.quiet {
            "The first build lies along the top, and the second along the bottom. Bands cross where the order differs, "
            "and " span.semantic { "red" } " ones changed. Point at a band for its name."
        }
        @for (at, picture) in pictures.iter().enumerate() {
            @let name = printable(&outline::place(&picture.file, &picture.member));
            @let drawn = picture.bands.iter().fold(0, |sum, band| band.things.saturating_add(sum));
            details open[at == 0] {
                summary {
                    (name) " "
                    span.quiet {
                        (picture.things) " functions and data objects"
                        @if drawn < picture.things { ", of which " (drawn) " are drawn" }
                    }
                }
                @let changed: Vec<_> = picture.bands.iter().filter(|band| band.changed).collect();
                svg .crowded[changed.len() > CROWD] viewBox="0 -18 1000 224" role="img" aria-label={ "The two layouts " (name) } {
                    text y="-5" { "first build, " (count(picture.sizes[0] as usize, "byte")) }
                    text y="202" { "second build, " (count(picture.sizes[1] as usize, "byte")) }
                    (labels(changed, picture))
                    // Changes go last, to lie on top.
                    @for changed in [false, true] {
                        @for one in picture.bands.iter().filter(|band| band.changed == changed) { (band(one, picture)) }
                    }
                }
            }
        }
    }
}

/// The names of the largest changes, under the second bar, as far as they do not overlap.
fn labels(mut changed: Vec<&Band>, picture: &Picture) -> Markup {
    const ROOM: f64 = 170.0;
    changed.sort_by_key(|band| std::cmp::Reverse(band.sizes[1]));
    let mut placed = Vec::<(f64, &Band)>::new();
    for band in changed {
        let x = (band.starts[1] as f64 * scale(picture)).min(WIDTH - ROOM);
        if placed.iter().all(|(other, _)| (other - x).abs() >= ROOM) {
            placed.push((x, band));
        }
    }
    html! {
        @for (x, band) in placed {
            text.semantic x=(format!("{x:.0}")) y="184" { (printable(&band.name).chars().take(24).collect::<String>()) }
        }
    }
}

fn scale(picture: &Picture) -> f64 {
    WIDTH / picture.sizes[0].max(picture.sizes[1]).max(1) as f64
}

fn band(band: &Band, picture: &Picture) -> Markup {
    let scale = scale(picture);
    let [a, b] = band.starts.map(|start| start as f64 * scale);
    let [width_a, width_b] = band.sizes.map(|size| (size as f64 * scale).max(if band.changed { 2.0 } else { 0.5 }));
    let (end_a, end_b) = (a + width_a, b + width_b);
    let bars = format!("M{a:.1} 0H{end_a:.1}V18H{a:.1}ZM{b:.1} 152H{end_b:.1}V170H{b:.1}Z");
    let ribbon =
        format!("M{a:.1} 18C{a:.1} 85 {b:.1} 85 {b:.1} 152H{end_b:.1}C{end_b:.1} 85 {end_a:.1} 85 {end_a:.1} 18Z");
    // The hue follows the first side, so that the second bar reads as a shuffled spectrum. Red is kept for changes.
    let hue = (!band.changed).then(|| format!("color:oklch(68% .11 {:.0})", 110.0 + 190.0 * a / WIDTH));
    html! {
        g .semantic[band.changed] style=[hue] {
            title {
                (printable(&band.name))
                @if band.things > 1 { " and " (band.things - 1) " more" }
                ", " (count(band.sizes[0] as usize, "byte"))
            }
            path.ribbon d=(ribbon) {}
            path d=(bars) {}
        }
    }
}
