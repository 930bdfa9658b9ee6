//! Guessing the layout of raw bitplanes.
//!
//! In the right layout a pixel is like its neighbours, so that is the layout in which the data is
//! cheapest to code. Each is scored by the bits that a small context model would take.

use packlens_protocol::picture::{Layout, MAX_PLANES, Mode, Order};

use crate::{Raster, palettes};

const MAX_WIDTH: u32 = 1280;
const MIN_HEIGHT: u64 = 2;
/// How many layouts are offered.
const OFFERED: usize = 6;
/// Of a layout with more bytes, only evenly spaced rows are scored.
const SAMPLED_BYTES: u64 = 24 << 10;
/// The widths to try for data that no layout fills.
const USUAL_WIDTHS: [u32; 8] = [16, 32, 64, 128, 256, 320, 352, 640];
const SCREEN_WIDTHS: [u32; 3] = [320, 352, 640];
const SCREEN_HEIGHTS: [u32; 4] = [200, 256, 400, 512];

/// The likeliest layouts of `data`, best first, none with more than `max_height` rows. Their offsets
/// count from its start.
pub fn layouts(data: &[u8], max_height: u32) -> Vec<Layout> {
    let mut candidates = filling(data, (16..=MAX_WIDTH).step_by(16));
    candidates.retain(|layout| layout.height <= max_height);
    if candidates.len() < OFFERED {
        candidates.extend(usual(data.len() as u64, max_height));
    }
    let mut scored: Vec<_> = candidates
        .into_iter()
        .map(|layout| (cost(data, layout) * prior(layout), layout))
        .collect();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    scored.dedup_by_key(|(_, layout)| *layout);
    scored
        .into_iter()
        .take(OFFERED)
        .map(|(_, layout)| layout)
        .collect()
}

/// Whether `data` has just the size of a screen, with or without a palette at one of its ends.
pub fn is_screen(data: &[u8]) -> bool {
    let layouts = filling(data, SCREEN_WIDTHS.into_iter());
    layouts
        .iter()
        .any(|layout| SCREEN_HEIGHTS.contains(&layout.height))
}

/// A factor for the cost. Sparse data is about as cheap in many layouts, and then the size of a screen
/// and fewer planes are likelier.
fn prior(layout: Layout) -> f64 {
    let screen = match (layout.width, layout.height) {
        (320, height) if SCREEN_HEIGHTS.contains(&height) => 0.6,
        (352 | 640, height) if SCREEN_HEIGHTS.contains(&height) => 0.675,
        (320, _) => 0.8,
        (352 | 640, _) => 0.9,
        // Few pictures are this tall, but any picture can be cut into such a strip.
        (_, 1025..) => 1.5,
        _ => 1.0,
    };
    screen * (1.0 + 0.03 * f64::from(layout.planes))
}

fn shapes(widths: impl Iterator<Item = u32>) -> impl Iterator<Item = Layout> {
    widths.flat_map(|width| {
        (1..=MAX_PLANES).flat_map(move |planes| {
            let orders = [Order::Plane, Order::Row].into_iter().take(planes.into());
            orders.map(move |order| Layout {
                offset: 0,
                width,
                height: 1,
                planes,
                order,
                mode: Mode::Indexed,
            })
        })
    })
}

/// The layouts that take all of `data`, or all but a palette at one of its ends.
fn filling(data: &[u8], widths: impl Iterator<Item = u32>) -> Vec<Layout> {
    let size = data.len() as u64;
    let mut layouts = Vec::new();
    for shape in shapes(widths) {
        let palette = 2 << shape.planes;
        let mut extents = vec![(0, size)];
        if let Some(rest) = data.len().checked_sub(palette) {
            extents.extend(palettes::are_words(&data[rest..]).then_some((0, rest as u64)));
            extents.extend(
                palettes::are_words(&data[..palette]).then_some((palette as u64, rest as u64)),
            );
        }
        let line = Raster::new(shape).line_size();
        for (offset, size) in extents {
            if size.is_multiple_of(line) && size / line >= MIN_HEIGHT {
                layouts.push(Layout {
                    offset,
                    height: (size / line) as u32,
                    ..shape
                });
            }
        }
    }
    layouts
}

fn usual(size: u64, max_height: u32) -> impl Iterator<Item = Layout> {
    shapes(USUAL_WIDTHS.into_iter()).filter_map(move |shape| {
        let rows = size / Raster::new(shape).line_size();
        let height = rows.min(max_height.into()) as u32;
        let is_smallest = shape.width == USUAL_WIDTHS[0] && shape.planes == 1;
        (height > 0 || is_smallest).then_some(Layout {
            height: height.max(1),
            ..shape
        })
    })
}

/// For each context, how many bits it has seen, and how many of them differed from their left neighbour.
type Counts = [[u32; 2]; 16];

/// The bits that the model takes for a bit of the data, on average.
fn cost(data: &[u8], layout: Layout) -> f64 {
    let raster = Raster::new(layout);
    if raster.size() > data.len() as u64 {
        return f64::MAX;
    }
    let row_size = layout.width as usize / 8;
    let rows = |y| {
        raster
            .offsets(0, y)
            .map(|offset| &data[offset as usize..][..row_size])
    };
    let mut counts = [Counts::default(); MAX_PLANES as usize];
    // An odd step samples both halves of a dither.
    let step = raster.size().div_ceil(SAMPLED_BYTES) as usize | 1;
    let blank = vec![0; row_size];
    for y in (0..layout.height).step_by(step) {
        let above: Vec<_> = match y.checked_sub(1) {
            Some(y) => rows(y).collect(),
            None => vec![&blank[..]; layout.planes.into()],
        };
        count_row(&rows(y).collect::<Vec<_>>(), &above, &mut counts);
    }
    let contexts = counts.as_flattened();
    let seen: u32 = contexts.iter().map(|[seen, _]| seen).sum();
    contexts
        .iter()
        .map(|&[seen, changes]| bits(seen, changes))
        .sum::<f64>()
        / f64::from(seen)
}

/// Counts 64 pixels at a time. A bit's context is how the bits above it differ from its left
/// neighbour, and whether the lower planes of its pixel are like those above and to the left.
fn count_row(planes: &[&[u8]], above: &[&[u8]], counts: &mut [Counts]) {
    for start in (0..planes[0].len()).step_by(8) {
        let length = (planes[0].len() - start).min(8);
        let with_left_neighbours = |row: &[u8]| {
            let mut bytes = [0; 8];
            bytes[..length].copy_from_slice(&row[start..][..length]);
            let bits = u64::from_be_bytes(bytes);
            let before = start.checked_sub(1).map_or(0, |index| row[index]);
            (bits, bits >> 1 | u64::from(before) << 63)
        };
        let present = u64::MAX << (64 - 8 * length);
        let mut unlike_above = 0;
        let mut unlike_left = 0;
        for ((row, above), counts) in planes.iter().zip(above).zip(&mut *counts) {
            let (bits, left) = with_left_neighbours(row);
            let (above, above_left) = with_left_neighbours(above);
            let changes = bits ^ left;
            let split = |a: u64, b: u64| [!a & !b, !a & b, a & !b, a & b];
            for (outer, counts) in split(unlike_above, unlike_left)
                .into_iter()
                .zip(counts.chunks_mut(4))
            {
                if outer & present == 0 {
                    continue;
                }
                for (inner, [seen, changed]) in split(above ^ left, above_left ^ left)
                    .into_iter()
                    .zip(counts)
                {
                    let context = present & outer & inner;
                    *seen += context.count_ones();
                    *changed += (context & changes).count_ones();
                }
            }
            unlike_above |= bits ^ above;
            unlike_left |= changes;
        }
    }
}

/// What an adaptive coder takes for `seen` bits of which `ones` are set, the learning included.
fn bits(seen: u32, ones: u32) -> f64 {
    let total = f64::from(seen);
    let part = |count: u32| match f64::from(count) {
        0.0 => 0.0,
        count => count * (total / count).log2(),
    };
    part(ones) + part(seen - ones) + 0.5 * (total + 1.0).log2()
}
