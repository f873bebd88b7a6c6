//! Names of gp that formulas do not have, and what to do instead.

/// Names, and why each is refused.
const LACKING: &[(&str, &str)] = &[
    ("sqrt", "gives a real number, and formulas are exact; use sqrtint(n) for floor(sqrt(n)), or issquare(n)"),
    ("sqrtn", "gives a real number, and formulas are exact; use sqrtnint(n, k), or ispower(n, k)"),
    ("log log1p", "gives a real number, and formulas are exact; use logint(n, b) for floor(log(n)/log(b))"),
    ("factorial gamma", "gives a real number, and formulas are exact; write n!"),
    (
        "exp Pi Euler Catalan sin cos tan asin acos atan sinh cosh tanh zeta lngamma psi solve intnum suminf sumalt \
         sumpos prodinf prodeuler precision default localprec contfrac bestappr",
        "belongs to real numbers, and formulas are exact; use fractions, sqrtint or logint",
    ),
    ("I real imag conj norm quadgen", "belongs to complex numbers, which formulas lack; work with the two parts"),
    (
        "O direuler Ser Pol Polrev polcoeff polcoef serlaplace serreverse serconvol subst deriv intformal taylor eta poldegree \
         polcyclo polchebyshev pollegendre polisirreducible polroots charpoly",
        "belongs to polynomials and series, which formulas lack; use a sum or a recurrence, or give gp's output to --input",
    ),
    (
        "Str Strchr strchr Strprintf strprintf strjoin strsplit Vecsmall eval",
        "belongs to strings, which formulas lack; use digits(n), #digits(n) and fromdigits",
    ),
    ("type", "gives a string, which formulas lack; test for a whole number with denominator(x)==1"),
    (
        "print print1 printf printp printsep write write1",
        "writes, and a formula only gives a value; leave out a line that only lists a(n), or write what it prints as a(n)=...",
    ),
    ("mu", "is moebius in gp"),
    ("phi totient", "is eulerphi in gp"),
    ("tau", "is numdiv in gp"),
    ("mod", "is written a%m, or Mod(a, m) to go on computing with it"),
    ("iferr trap", "catches errors, which formulas do not; test for the case with if"),
    (
        "forpart forvec forperm forsubset forfactored forsquarefree partitions",
        "is not in formulas; use for, fordiv or a recurrence, or give gp's output to --input",
    ),
    (
        "read readvec readstr input system extern externstr install getenv quit error alarm gettime getabstime",
        "reads or runs something, and a formula only computes",
    ),
    ("random setrand", "would give another picture each time; compute the terms first, and give them to --input"),
    (
        "List listput listinsert listpop listsort listcreate",
        "belongs to lists, which formulas lack; use v=concat(v, x)",
    ),
    (
        "Map mapput mapget mapisdefined",
        "belongs to maps, which formulas lack; a recursive function remembers its values",
    ),
    ("oo", "is no number; it may only end the range of for, forstep or forprime"),
];

pub fn why_lacking(name: &str) -> Option<String> {
    let (_, reason) = LACKING.iter().find(|(names, _)| names.split(' ').any(|lacking| lacking == name))?;
    Some(format!("{name} {reason}"))
}
