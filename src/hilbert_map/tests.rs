use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use super::{BigRational, approximate_point, point, preimages};
use crate::limits::HILBERT_CYCLE;
use crate::{Error, ErrorKind};

type Point = (BigRational, BigRational);

fn ratio(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

fn power(base: u32, exponent: u32) -> BigInt {
    BigInt::from(base).pow(exponent)
}

/// 1/`denominator`, without the slow reduction of `BigRational::new`.
fn reciprocal(denominator: BigInt) -> BigRational {
    BigRational::new_raw(BigInt::one(), denominator)
}

fn on_vertical_bisector(y: BigRational) -> Vec<BigRational> {
    preimages(&ratio(1, 2), &y).unwrap()
}

/// Half of them are binary fractions, since only those lie on the borders between quarters.
fn random_fraction(rng: &mut fastrand::Rng, max_odd: u64) -> BigRational {
    let denominator = if rng.bool() { 1 } else { rng.u64(1..=max_odd) } << rng.u32(0..7);
    ratio(rng.u64(0..=denominator), denominator)
}

/// Gosper's definition: t = (a + b·s)/4 gives H(t) = (c + u·H(s))/2, as (a, b, c, u) with c and u complex.
const QUARTERS: [(i32, i32, [i32; 2], [i32; 2]); 4] =
    [(1, -1, [0, 1], [0, -1]), (1, 1, [0, 1], [1, 0]), (2, 1, [1, 1], [1, 0]), (4, -1, [2, 0], [0, 1])];

fn half([re, im]: [i32; 2]) -> Point {
    (ratio(re, 2), ratio(im, 2))
}

fn times((a, b): &Point, (c, d): &Point) -> Point {
    (a * c - b * d, a * d + b * c)
}

fn minus((a, b): &Point, (c, d): &Point) -> Point {
    (a - c, b - d)
}

fn over(z: &Point, (c, d): &Point) -> Point {
    let norm = c * c + d * d;
    times(z, &(c / &norm, -d / &norm))
}

/// Keeps H(t) = offset + scale·H(s) until an s comes again, then solves for H(s).
fn slow_point(t: &BigRational) -> Point {
    let mut seen: Vec<(BigRational, Point, Point)> = Vec::new();
    let (mut s, mut offset, mut scale) = (t.clone(), half([0, 0]), half([2, 0]));
    loop {
        if let Some((_, old_offset, old_scale)) = seen.iter().find(|(old, ..)| *old == s) {
            let negated = over(&minus(&offset, old_offset), &minus(&scale, old_scale));
            return minus(&offset, &times(&scale, &negated));
        }
        seen.push((s.clone(), offset.clone(), scale.clone()));
        let quadrupled = s * ratio(4, 1);
        let (a, b, c, u) = QUARTERS[quadrupled.to_integer().to_usize().unwrap().min(3)];
        s = (quadrupled - ratio(a, 1)) * ratio(b, 1);
        offset = minus(&offset, &times(&scale, &half(c.map(|part| -part))));
        scale = times(&scale, &half(u));
    }
}

/// Follows every quarter that holds `z`, keeping t = offset + scale·s, until a point comes again.
fn slow_preimages(
    z: Point,
    offset: BigRational,
    scale: BigRational,
    path: &mut Vec<(Point, Point)>,
) -> Vec<BigRational> {
    if [&z.0, &z.1].iter().any(|part| **part < BigRational::zero() || **part > BigRational::one()) {
        return Vec::new();
    }
    if let Some((_, (old_offset, old_scale))) = path.iter().find(|(old, _)| *old == z) {
        return vec![&offset - &scale * (&offset - old_offset) / (&scale - old_scale)];
    }
    path.push((z.clone(), (offset.clone(), scale.clone())));
    let mut found = Vec::new();
    for (a, b, c, u) in QUARTERS {
        let inner = over(&minus(&z, &half(c)), &half(u));
        found.extend(slow_preimages(inner, &offset + &scale * ratio(a, 4), &scale * ratio(b, 4), path));
    }
    path.pop();
    found.sort();
    found.dedup();
    found
}

#[test]
fn known_points() {
    assert_eq!(point(&ratio(0, 1)).unwrap(), (ratio(0, 1), ratio(0, 1)));
    assert_eq!(point(&ratio(1, 2)).unwrap(), (ratio(1, 2), ratio(1, 2)));
    assert_eq!(point(&ratio(1, 1)).unwrap(), (ratio(1, 1), ratio(0, 1)));
    assert_eq!(point(&ratio(1, 7)).unwrap(), (ratio(26, 63), ratio(19, 63)));
}

#[test]
fn known_preimages() {
    assert_eq!(on_vertical_bisector(ratio(1, 2)), [1, 3, 5].map(|k| ratio(k, 6)));
    assert_eq!(on_vertical_bisector(ratio(1, 4)), [5, 7, 41, 43].map(|k| ratio(k, 48)));
    assert_eq!(on_vertical_bisector(ratio(1, 32)), [257, 259, 2813, 2815].map(|k| ratio(k, 3072)));
    assert_eq!(on_vertical_bisector(ratio(31, 64)), [2045, 2047, 10241, 10243].map(|k| ratio(k, 12288)));
}

#[test]
fn the_horizontal_bisector_has_no_quadruple_point() {
    for k in 0..=512 {
        assert!(preimages(&ratio(k, 512), &ratio(1, 2)).unwrap().len() < 4, "{k}/512");
    }
}

#[test]
fn gaps_between_quadruple_points_are_a276391() {
    for m in [6, 10] {
        let first_visit = |k: u32| {
            let visits = on_vertical_bisector(ratio(k, power(2, m)));
            assert_eq!(visits.len(), 4);
            visits[0].clone()
        };
        for n in 1..1u32 << (m - 2) {
            let term = (2 * power(4, n.trailing_zeros()) + 1) / 3;
            assert_eq!(first_visit(2 * n + 1) - first_visit(2 * n - 1), ratio(term, power(4, m - 1)), "n = {n}");
        }
    }
}

#[test]
fn points_follow_the_definition_and_lead_back() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let t = random_fraction(&mut rng, 120);
        let ((x, y), (slow_x, slow_y)) = (point(&t).unwrap(), slow_point(&t));
        // As text, since `==` would accept a fraction that is not in lowest terms.
        assert_eq!(format!("{x} {y}"), format!("{slow_x} {slow_y}"), "t = {t}");
        assert!(preimages(&x, &y).unwrap().contains(&t), "t = {t}");
    }
}

#[test]
fn preimages_follow_the_definition_and_lead_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let z = (random_fraction(&mut rng, 12), random_fraction(&mut rng, 12));
        let found = preimages(&z.0, &z.1).unwrap();
        let expected = slow_preimages(z.clone(), ratio(0, 1), ratio(1, 1), &mut Vec::new());
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "{z:?}");
        assert!(found.iter().all(|t| point(t).unwrap() == z), "{z:?}");
    }
}

#[test]
fn long_cycles_and_huge_denominators_lead_back() {
    let huge = [power(4, 5000), power(2, 9001) - 1, (power(2, 4000) + 1) << 777, power(2, 3000) * 125];
    for t in huge.map(reciprocal).into_iter().chain([ratio(123_456, 1_000_000), ratio(1, 100_003)]) {
        let (x, y) = point(&t).unwrap();
        assert!(preimages(&x, &y).unwrap().iter().any(|s| (s.numer(), s.denom()) == (t.numer(), t.denom())));
    }
}

#[test]
fn a_deep_quadruple_point() {
    let y = reciprocal(power(2, 3000));
    let visits = on_vertical_bisector(y.clone());
    assert_eq!(visits.len(), 4);
    assert!(visits.iter().all(|t| point(t).unwrap() == (ratio(1, 2), y.clone())));
}

#[test]
fn numbers_outside_the_unit_interval_are_refused() {
    let fine = ratio(1, 3);
    for wrong in [ratio(-1, 7), ratio(8, 7), reciprocal(0.into()), reciprocal((-2).into())] {
        assert_eq!(point(&wrong).unwrap_err().kind(), ErrorKind::Usage);
        assert_eq!(preimages(&wrong, &fine).unwrap_err().kind(), ErrorKind::Usage);
        assert_eq!(preimages(&fine, &wrong).unwrap_err().kind(), ErrorKind::Usage);
    }
}

#[test]
fn fractions_need_not_be_in_lowest_terms() {
    let raw = |numerator: i32, denominator: i32| BigRational::new_raw(numerator.into(), denominator.into());
    assert_eq!(point(&raw(-6, -42)).unwrap(), point(&ratio(1, 7)).unwrap());
    assert_eq!(preimages(&raw(6, 12), &raw(7, 28)).unwrap(), on_vertical_bisector(ratio(1, 4)));
}

#[test]
fn long_cycles_meet_the_limit() {
    let assert_limit = |error: Error| {
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains(&HILBERT_CYCLE.to_string()));
    };
    for t in [power(10, 1000), 1_000_000_007.into(), (BigInt::one() << (3 * HILBERT_CYCLE)) - 1].map(reciprocal) {
        assert_limit(point(&t).unwrap_err());
        assert_limit(preimages(&ratio(1, 2), &t).unwrap_err());
    }
    // Each period is short, but their common period is not.
    let [x, y] = [2003, 2011].map(|period| reciprocal(power(2, period) - 1));
    assert_limit(preimages(&x, &y).unwrap_err());
    // The period fits, but its odd number of zeros leaves the curve transposed, and two periods do not fit.
    assert_limit(point(&reciprocal((BigInt::one() << (2 * HILBERT_CYCLE)) - 1)).unwrap_err());
}

#[test]
fn approximate_points_are_close() {
    let mut rng = fastrand::Rng::with_seed(4);
    for n in [1, 7, 1000, 1 << 63, u64::MAX].into_iter().chain(2..60) {
        for k in [0, 1, n - 1, n, rng.u64(0..=n), rng.u64(0..=n)] {
            let ((x, y), (near_x, near_y)) = (point(&ratio(k, n)).unwrap(), approximate_point(k, n));
            let error = (x.to_f64().unwrap() - near_x).hypot(y.to_f64().unwrap() - near_y);
            assert!(error < 1e-13, "H({k}/{n}) is off by {error}");
        }
    }
    assert_eq!(approximate_point(1, 2), (0.5, 0.5));
}
