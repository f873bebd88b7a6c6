//! Primes and factors: from tables for small numbers, by a sieve for runs of numbers, and else one by one.

mod curves;
mod factor;
mod primality;
mod ring;
mod sieve;
mod tables;

pub use factor::{Factors, factor, perfect_power};
pub use primality::{is_prime, is_prime_word, next_prime, previous_prime};
pub use sieve::Sieved;
pub use tables::{count_primes, nth_prime};
