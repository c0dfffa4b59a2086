//! The speed-ups as an SVG bar chart. Its scale is logarithmic, and bars start at 1×, so that
//! half as fast looks as large as twice as fast.

use super::results::{Build, Results};
use super::tables::ratio;

const GROUPS: [(&str, &str); 2] = [
    ("speed", "Whole frame, against CharacterBody2D"),
    ("core", "One step of the core, against Rapier"),
];
const WIDTH: f64 = 880.0;
const MARGIN: f64 = 20.0;
const PLOT_LEFT: f64 = 430.0;
const PLOT_RIGHT: f64 = WIDTH - 64.0;
const PLOT_TOP: f64 = 76.0;
const BAR: f64 = 13.0;
const GAP: f64 = 11.0;
const INK: &str = "#1c1b3a";
const GRID: &str = "#dfe1ee";

/// The powers of two at the two ends of the axis.
struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    fn covering(ratios: impl Iterator<Item = f64>) -> Self {
        let (low, high) = ratios
            .map(f64::log2)
            .fold((0.0, 1.0), |(low, high), power| (power.min(low), power.max(high)));
        Self { low: low.floor() as i32, high: high.ceil() as i32 }
    }

    fn x(&self, ratio: f64) -> f64 {
        let along = (ratio.log2() - f64::from(self.low)) / f64::from(self.high - self.low);
        PLOT_LEFT + along * (PLOT_RIGHT - PLOT_LEFT)
    }

    fn grid(&self, bottom: f64) -> String {
        (self.low..=self.high)
            .map(|power| {
                let value = 2_f64.powi(power);
                let x = self.x(value);
                let colour = if power == 0 { INK } else { GRID };
                rectangle(x - 0.5, PLOT_TOP, 1.0, bottom - PLOT_TOP, colour)
                    + &text(x, PLOT_TOP - 8.0, "axis", &format!("{value}×"))
            })
            .collect()
    }
}

pub fn draw(results: &Results) -> String {
    let rows = GROUPS.iter().flat_map(|(name, _)| results.table(name));
    let pairs = rows.flat_map(|row| Build::BOTH.map(|build| row.pair(build)));
    let axis = Axis::covering(pairs.filter_map(|pair| pair.speed_up()));

    let mut bars = String::new();
    let mut y = PLOT_TOP - GAP;
    for (name, heading) in GROUPS {
        bars += &text(MARGIN, y + 20.0, "heading", heading);
        y += 32.0;
        for row in results.table(name) {
            let top = y;
            for build in Build::BOTH {
                let Some(speed_up) = row.pair(build).speed_up() else {
                    continue;
                };
                let (left, right) = (axis.x(speed_up.min(1.0)), axis.x(speed_up.max(1.0)));
                bars += &rectangle(left, y, right - left, BAR - 1.0, colour(build));
                bars += &text(right + 5.0, y + 10.0, "value", &ratio(speed_up));
                y += BAR;
            }
            bars += &text(MARGIN, (top + y) / 2.0 + 4.0, "case", &row.title);
            y += GAP;
        }
    }

    let height = y + MARGIN;
    let title = text(MARGIN, 34.0, "title", "How many times as fast Surefoot is");
    let (grid, legend) = (axis.grid(y), legend());
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" stroke="none">
<style>
text {{ font-family: sans-serif; font-size: 13px; fill: {INK} }}
.title {{ font-size: 18px; font-weight: bold }}
.heading {{ font-weight: bold }}
.value {{ font-size: 11px }}
.axis {{ font-size: 12px; text-anchor: middle }}
</style>
<rect width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>
{title}{legend}{grid}{bars}</svg>
"##
    )
}

fn legend() -> String {
    [
        (Build::Editor, "Editor binary", PLOT_RIGHT - 220.0),
        (Build::Release, "Release build", PLOT_RIGHT - 95.0),
    ]
    .map(|(build, name, x)| {
        rectangle(x, 23.0, 12.0, 12.0, colour(build)) + &text(x + 18.0, 34.0, "case", name)
    })
    .concat()
}

fn colour(build: Build) -> &'static str {
    match build {
        Build::Editor => "#f2ac3c",
        Build::Release => "#564a8f",
    }
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, fill: &str) -> String {
    format!(
        "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{fill}\"/>\n"
    )
}

fn text(x: f64, y: f64, class: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{words}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_holds_slower_cases_as_well_as_faster_ones() {
        let axis = Axis::covering([0.3, 11.0].into_iter());
        assert_eq!((axis.x(0.25), axis.x(16.0)), (PLOT_LEFT, PLOT_RIGHT));
    }
}
