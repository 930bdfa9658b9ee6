//! Dividing a rectangle in proportion to some weights.

/// Left, top, width and height.
pub type Area = [f64; 4];

/// An area for each of `weights`, which are positive. Tiles are squarest when the largest come
/// first.
pub fn divide(weights: &[f64], area @ [x, y, width, height]: Area) -> Vec<Area> {
    if weights.len() <= 1 {
        return vec![area; weights.len()];
    }
    let total: f64 = weights.iter().sum();
    let mut middle = 1;
    let mut share = weights[0] / total;
    while middle + 1 < weights.len() && share + weights[middle] / total / 2.0 < 0.5 {
        share += weights[middle] / total;
        middle += 1;
    }
    let (first, second) = if width >= height {
        (
            [x, y, width * share, height],
            [x + width * share, y, width * (1.0 - share), height],
        )
    } else {
        (
            [x, y, width, height * share],
            [x, y + height * share, width, height * (1.0 - share)],
        )
    };
    [
        divide(&weights[..middle], first),
        divide(&weights[middle..], second),
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn tiles_fill_the_area_in_proportion() {
        let tiles = super::divide(&[4.0, 2.0, 1.0, 1.0], [0.0, 0.0, 4.0, 2.0]);
        assert_eq!(
            tiles,
            [
                [0.0, 0.0, 2.0, 2.0],
                [2.0, 0.0, 1.0, 2.0],
                [3.0, 0.0, 1.0, 1.0],
                [3.0, 1.0, 1.0, 1.0]
            ]
        );
    }
}
