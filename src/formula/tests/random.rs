//! Seeded random formulas. Most parentheses are left out, so that the precedences are tried too.

use fastrand::Rng;

/// Words at the borders, and then other kinds of value.
pub const WORDS: &[&str] = &[
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "7",
    "8",
    "10",
    "12",
    "36",
    "62",
    "63",
    "64",
    "97",
    "(-1)",
    "(-2)",
    "(-3)",
    "(-8)",
    "(-64)",
    "3037000500",
    "4294967296",
    "9223372036854775807",
    "(-9223372036854775807-1)",
];
pub const OTHERS: &[&str] = &[
    "(2^63)",
    "(2^64-1)",
    "(2^64+13)",
    "(-2^64)",
    "(3^45)",
    "(-6^35)",
    "(2^127-1)",
    "(10^40+121)",
    "(1/2)",
    "(-1/2)",
    "(7/2)",
    "(-7/3)",
    "(4/9)",
    "(-8/27)",
    "(2^70/3)",
    "Mod(2,7)",
    "Mod(0,5)",
    "Mod(3,6)",
    "Mod(0,1)",
    "Mod(7,10)",
    "Mod(3,2^65+1)",
    "[]",
    "[]~",
    "[0]",
    "[-4]",
    "[2,3]",
    "[3,1,2]",
    "[0,0]",
    "[6,-4,6]~",
    "[1,2]~",
    "[1/2,-2,1/3]",
    "[[1,2],[0]]",
    "[[2,1],[1,5],[1,3]]",
    "[Mod(1,3),Mod(2,3)]",
    "[Mod(1,3),2]",
    "[1,2;3,4]",
    "[1,2,3;4,5,6]",
    "Mod([1,1;1,0],5)",
    "factor(1)",
    "factor(8)",
    "factor(360)",
    "factor(-6)",
    "factor(0)",
];
pub const OPERATORS: &[&str] =
    &["+", "-", "*", "/", "\\", "\\/", "%", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">=", "&&", "||"];

const OF_ONE: &[&str] = &[
    "abs",
    "sign",
    "floor",
    "ceil",
    "numdiv",
    "sigma",
    "eulerphi",
    "moebius",
    "omega",
    "bigomega",
    "core",
    "isprime",
    "issquarefree",
    "issquare",
    "hammingweight",
    "sumdigits",
    "sqr",
];
const OF_TWO: &[&str] = &["min", "max", "bitand", "bitor", "bitxor", "gcd", "kronecker", "bittest"];

pub struct Writer {
    rng: Rng,
    variables: Vec<&'static str>,
    /// Whether to keep to what columns can do.
    is_straight: bool,
    loops: usize,
    calls: bool,
    has_v: bool,
}

impl Writer {
    pub fn new(seed: u64, is_straight: bool) -> Self {
        Self { rng: Rng::with_seed(seed), variables: Vec::new(), is_straight, loops: 0, calls: false, has_v: false }
    }

    /// A definition of `f`, and a last line in `n`.
    pub fn program(&mut self) -> String {
        (self.variables, self.calls) = (vec!["p", "q"], false);
        let mut helper = self.body();
        if !self.is_straight && self.rng.bool() {
            helper = format!("if(p>0&&p<6,return(f(p-1,{})+f(p\\2)));{helper}", self.expression(1));
        }
        (self.variables, self.calls) = (if self.is_straight { vec!["n", "n", "x", "y"] } else { vec!["n"] }, true);
        format!("K=6\nf(p,q=p+1)={helper}\n{}", self.body())
    }

    fn body(&mut self) -> String {
        self.has_v = false;
        let mut text = format!("my(s={},t);", self.expression(1));
        self.variables.extend(["s", "t"]);
        text += if self.is_straight { "" } else { "my(v=[1,s,3]);" };
        self.has_v = true;
        for _ in 0..self.rng.usize(0..3) {
            text += &(self.statement(2) + ";");
        }
        text + &self.expression(3) + if self.is_straight { "" } else { "+s+3*t+vecsum(v)" }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    fn variable(&mut self) -> &'static str {
        self.variables[self.rng.usize(..self.variables.len())]
    }

    fn with_k(&mut self, loops: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = std::mem::replace(&mut self.loops, loops);
        self.variables.push("k");
        let text = write(self);
        self.variables.pop();
        self.loops = outer;
        text
    }

    fn statement(&mut self, depth: u32) -> String {
        let (a, b, variable) = (self.expression(depth.min(1)), self.expression(1), self.variable());
        let choice = self.rng.usize(..if self.is_straight || depth == 0 { 5 } else { 16 });
        let Self { loops, is_straight, .. } = *self;
        let mut body =
            || self.with_k(self.loops + 1, |this| this.statement(depth - 1) + ";" + &this.statement(depth - 1));
        match choice {
            0 | 1 => format!("{variable}{}{a}", self.pick(&["=", "+=", "+=", "-=", "*=", "\\=", "%="])),
            2 if loops > 0 => format!("if({a},{}({}))", self.pick(&["break", "next"]), self.rng.usize(1..=self.loops)),
            2 => format!("if({a},return({b}))"),
            3 => format!("if({a},{variable}={b},t--)"),
            4 if is_straight => format!("if({a}>{b},return(blank))"),
            4 => format!("v[({a})%3+1]{}{b}", self.pick(&["=", "+="])),
            5 | 6 => format!("for(k=({a})%3,({b})%7,{})", body()),
            7 => {
                format!("forstep(k=({a})%9,({b})%9,{1},{0})", body(), self.pick(&["2", "-1", "[1,2]", "[-3,1]", "1/2"]))
            }
            8 => format!("forprime(k=({a})%5,({b})%17,{})", body()),
            9 => format!("fordiv(({a})%12+1,k,{})", body()),
            10 => format!("foreach(v,k,{})", body()),
            11 => format!("my(k=0);while(k++<4,{})", body()),
            12 => format!("my(k=0);until(k++>2,{})", body()),
            13 => format!("[s,t]=[{a},{b}]"),
            14 => format!("forcomposite(k=({a})%7,({b})%17,{})", body()),
            _ => format!("my(w=v,g=k->k+s);s={a};w[2]=g({b});t+=w[2]"),
        }
    }

    fn expression(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.rng.usize(..12) {
                0 => self.pick(WORDS).to_owned(),
                1 => "K".to_owned(),
                2..6 => self.rng.u32(1..10).to_string(),
                _ => self.variable().to_owned(),
            };
        }
        let [a, b, c] = [(); 3].map(|()| {
            let depth = self.rng.u32(..depth);
            self.expression(depth)
        });
        let choice = self.rng.usize(..if self.is_straight { 17 } else { 32 });
        let Self { calls, has_v, .. } = *self;
        let mut term = || self.with_k(0, |this| this.expression(depth - 1));
        // Two signs in a row would be read as one token.
        let b = if b.starts_with('-') { format!("({b})") } else { b };
        match choice {
            0..3 => format!("{a}{}{b}", self.pick(&["+", "-", "*"])),
            3..6 => format!("{a}{}{b}", self.pick(&["\\", "\\/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||"])),
            6 => format!("{a}{}(({b})%4)", self.pick(&["^", "<<", ">>"])),
            7 => format!("({a}{}{b})", self.pick(OPERATORS)),
            8 => format!("{}{b}", self.pick(&["-", "!"])),
            9 => format!("{}({a})", self.pick(OF_ONE)),
            10 => format!("{}({a},{b})", self.pick(OF_TWO)),
            11 => format!("if({a},{b},{c})"),
            12 => format!("if({a},{b},{c},{a})"),
            13 => format!("{}({a}/{b})", self.pick(&["floor", "ceil", "round", "numerator"])),
            14 if calls => format!("f({a})"),
            15 if calls => format!("f({a},{b})"),
            14..17 => format!("({}{}{a})", self.variable(), self.pick(&["=", "+="])),
            17 => format!("{}++", self.variable()),
            18 | 19 => format!("sum(k=1,({a})%5,{})", term()),
            20 => format!("prod(k=0,({a})%3,{},{b})", term()),
            21 => format!("{1}(({a})%12+1,k,{0})", term(), self.pick(&["sumdiv", "sumdivmult"])),
            22 => format!("fromdigits(vector(({a})%4,k,{}))", term()),
            23 => format!("vecsum([{}|k<-[1..4],{}])", term(), term()),
            24 => format!("vecsum({1}(k->{0},[{a},{b},2]))", term(), self.pick(&["apply", "select"])),
            25 => format!("(k->{})({a})", term()),
            26 if has_v => format!("v[({a})%3+1]"),
            27 if has_v => format!("(v[({a})%3+1]{}{b})", self.pick(&["=", "+="])),
            28 if has_v => format!("vecsum({})", self.pick(&["v", "v=2*v", "concat(v,v[1]++)"])),
            29 => format!("if({a},u={b};u+{c},u=3;u*u)"),
            _ => format!("[{a},{b}][({c})%2+1]"),
        }
    }
}
