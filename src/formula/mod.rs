//! The exact-arithmetic part of PARI/GP. `docs/formulas.md` describes it.
