//! The spirals of points, against long integers and against each other.

use std::f64::consts::TAU;

use num_bigint::BigUint;

use crate::layout::Spiral;

const SPIRALS: [Spiral; 3] = [Spiral::Sacks, Spiral::Vogel, Spiral::Polar];

fn numbers() -> impl Iterator<Item = u64> {
    let mut random = fastrand::Rng::with_seed(5);
    let far = (0..4000).map(move |round| random.u64(..=Spiral::LAST_NUMBER >> (round % 30)));
    (0..1000).chain(far).chain(Spiral::LAST_NUMBER - 1000..=Spiral::LAST_NUMBER)
}

fn distance(one: (f64, f64), other: (f64, f64)) -> f64 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

#[test]
fn angles_are_exact_up_to_the_last_number() {
    // The part of a square root after the point, in units of 2⁻⁶⁴.
    let fraction = |square: BigUint| (square << 128u32).sqrt().iter_u64_digits().next().unwrap_or(0);
    for n in numbers() {
        // n/φ² = (3n − √(5n²))/2, and half of that root is √(5n²·2¹²⁶)/2⁶⁴.
        let half_root = ((BigUint::from(n).pow(2) * 5u32) << 126u32).sqrt().iter_u64_digits().next().unwrap_or(0);
        for (spiral, turn) in [(Spiral::Sacks, fraction(n.into())), (Spiral::Vogel, (n << 63).wrapping_sub(half_root))]
        {
            let (radius, (sin, cos)) = ((n as f64).sqrt(), (turn as f64 / 2f64.powi(64) * TAU).sin_cos());
            assert!(distance(spiral.place(n), (radius * cos, -radius * sin)) <= radius * 1e-14, "{spiral:?} {n}");
        }
    }
}

#[test]
fn the_first_points_are_where_the_manual_says() {
    let first = [
        [(1.0, 0.0), (-1.214, -0.726), (-0.195, 1.721)],
        [(-0.737, -0.675), (0.124, 1.409), (1.054, -1.375)],
        [(0.540, -0.841), (-0.832, -1.819), (-2.970, -0.423)],
    ];
    for (spiral, points) in SPIRALS.into_iter().zip(first) {
        assert!((1..).zip(points).all(|(n, point)| distance(spiral.place(n), point) < 1e-3), "{spiral:?}");
        assert_eq!(format!("{:?}", spiral.place(0)), "(0.0, 0.0)");
    }
}

#[test]
fn quick_places_are_near_the_exact_ones() {
    for (spiral, n) in SPIRALS.into_iter().flat_map(|spiral| numbers().map(move |n| (spiral, n))) {
        assert!(distance(spiral.placer()(n), spiral.place(n)) <= spiral.radius(n) * 1e-9, "{spiral:?} {n}");
    }
}

#[test]
fn the_nearest_dots_of_the_even_spirals_just_touch() {
    for spiral in [Spiral::Sacks, Spiral::Vogel] {
        let points: Vec<_> = (1..500).map(|n| spiral.place(n)).collect();
        let gaps = (1..points.len())
            .flat_map(|at| points[..at].iter().map(|&other| distance(points[at], other)).reduce(f64::min));
        let share = gaps.fold(f64::MAX, f64::min) / spiral.dot_diameter(500);
        assert!((0.99..1.01).contains(&share), "{spiral:?} {share}");
    }
}
