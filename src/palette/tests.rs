use std::collections::HashSet;

use num_bigint::BigInt;

use super::*;
use crate::value::{Integer, Terms};

fn terms(numbers: &[BigInt]) -> Terms {
    let mut terms = Terms::default();
    numbers.iter().for_each(|number| terms.push_decimal(&number.to_string()).unwrap());
    terms
}

#[test]
fn the_spectrum_tells_a_thousand_values_apart() {
    for count in [2, 499, 999, 1000] {
        let colour = |value: usize| Ramp::Named(Palette::Spectrum).at(value as f64 / (count - 1) as f64, false);
        assert_eq!((0..count).map(colour).collect::<HashSet<_>>().len(), count);
    }
}

#[test]
fn a_scale_places_values_of_any_length() {
    let power = |exponent| BigInt::from(10).pow(exponent);
    let bases = [BigInt::ZERO, i64::MIN.into(), BigInt::from(i64::MAX) - 1, power(5000) - 2, -power(40)];
    for (base, unit) in bases.iter().flat_map(|base| [power(0), power(19), power(4000)].map(|unit| (base, unit))) {
        let terms = terms(&[0, 1, 4].map(|times| base + &unit * times));
        let [low, middle, high] = [0, 1, 2].map(|at| terms.get(at).unwrap());
        assert!(low < middle && middle < high);
        assert!((Scale::new(low, high, false).point(middle) - 0.25).abs() < 1e-12);
    }
    let terms = terms(&[power(1000), power(2000), power(5000)]);
    let scale = Scale::new(terms.get(0).unwrap(), terms.get(2).unwrap(), true);
    assert!((scale.point(terms.get(1).unwrap()) - 0.25).abs() < 1e-12);
    assert_eq!(Scale::new(Integer::Small(-100), Integer::Small(100), true).point(Integer::Small(0)), 0.5);
}

#[test]
fn residues_equal_those_of_big_integers() {
    let mut random = fastrand::Rng::with_seed(6);
    for digits in 1..80 {
        let number = (0..digits).fold(BigInt::ZERO, |number, _| number * 10 + random.u8(..10))
            * if random.bool() { 1 } else { -1 };
        for modulus in [1, 2, 1000, random.u64(1..1 << 63), i64::MAX as u64] {
            let expected = (&number % modulus + modulus) % modulus;
            assert_eq!(BigInt::from(terms(std::slice::from_ref(&number)).get(0).unwrap().residue(modulus)), expected);
        }
    }
}

#[test]
fn ink_contrasts_with_its_ground() {
    assert_eq!([WHITE, [119; 3], [255, 255, 0]].map(ink_on), [BLACK; 3]);
    assert_eq!([BLACK, [85; 3], [0, 0, 255]].map(ink_on), [WHITE; 3]);
}
