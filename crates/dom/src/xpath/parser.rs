//! The grammar. Operators of one precedence form a list, so that only brackets make the tree deep.

use super::Expression;
use super::axes::Axis;
use super::functions::Function;
use super::tokens::{Token, tokenize};

/// How deeply brackets may nest.
pub const MOST_DEPTH: usize = 64;
/// The binary operators, the loosest first.
const PRECEDENCE: [&[&str]; 6] =
    [&["or"], &["and"], &["=", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "div", "mod"]];
const NODE_TYPES: [&str; 4] = ["node", "text", "comment", "processing-instruction"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    Invalid,
    TooDeep,
}

#[derive(Debug)]
pub(super) enum Expr {
    Number(f64),
    Literal(String),
    Operations(Box<Expr>, Vec<(&'static str, Expr)>),
    /// An operand behind one or more minus signs, and whether their number is odd.
    Negation(Box<Expr>, bool),
    Union(Vec<Expr>),
    Call(Function, Vec<Expr>),
    Filter(Box<Expr>, Vec<Expr>),
    Path(Box<Expr>, Vec<Step>),
    Root,
    ContextNode,
}

#[derive(Debug)]
pub(super) struct Step {
    pub axis: Axis,
    pub test: NodeTest,
    pub predicates: Vec<Expr>,
}

#[derive(Debug)]
pub(super) enum NodeTest {
    Any,
    Text,
    Comment,
    /// The target, or nothing for any.
    Instruction(String),
    /// The index of its prefix, and its local name or `*`.
    Name(Option<usize>, String),
}

impl Step {
    fn any(axis: Axis) -> Step {
        Step { axis, test: NodeTest::Any, predicates: Vec::new() }
    }
}

type Parsed<T> = Result<T, ParseError>;

struct Parser<'a> {
    rest: &'a [Token<'a>],
    prefixes: Vec<String>,
}

pub(super) fn parse(text: &str) -> Parsed<Expression> {
    let tokens = tokenize(text).ok_or(ParseError::Invalid)?;
    let depths = tokens.iter().scan(0_usize, |depth, token| {
        match token {
            Token::Symbol("(" | "[") => *depth += 1,
            Token::Symbol(")" | "]") => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    if depths.max() > Some(MOST_DEPTH) {
        return Err(ParseError::TooDeep);
    }
    let mut parser = Parser { rest: &tokens, prefixes: Vec::new() };
    let root = parser.operations(0)?;
    parser.rest.is_empty().then_some(Expression { root, prefixes: parser.prefixes }).ok_or(ParseError::Invalid)
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Parsed<Token<'a>> {
        self.rest.split_off_first().copied().ok_or(ParseError::Invalid)
    }

    fn take(&mut self, symbol: &'static str) -> bool {
        self.rest.first() == Some(&Token::Symbol(symbol)) && self.next().is_ok()
    }

    fn expect(&mut self, symbol: &'static str) -> Parsed<()> {
        self.take(symbol).then_some(()).ok_or(ParseError::Invalid)
    }

    fn operations(&mut self, level: usize) -> Parsed<Expr> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.negation() };
        let (first, mut others) = (self.operations(level + 1)?, Vec::new());
        while let Some(&operator) = operators.iter().find(|operator| self.take(operator)) {
            others.push((operator, self.operations(level + 1)?));
        }
        Ok(if others.is_empty() { first } else { Expr::Operations(first.into(), others) })
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let signs = std::iter::from_fn(|| self.take("-").then_some(())).count();
        let mut paths = vec![self.path()?];
        while self.take("|") {
            paths.push(self.path()?);
        }
        let operand = if paths.len() == 1 { paths.remove(0) } else { Expr::Union(paths) };
        Ok(if signs == 0 { operand } else { Expr::Negation(operand.into(), signs % 2 == 1) })
    }

    fn path(&mut self) -> Parsed<Expr> {
        let (start, mut steps) = match self.rest {
            [Token::Symbol("/"), after @ ..] if !starts_step(after) => return self.next().map(|_| Expr::Root),
            [Token::Symbol("/" | "//"), ..] => (Expr::Root, Vec::new()),
            rest if starts_step(rest) => (Expr::ContextNode, vec![self.step()?]),
            _ => (self.filter()?, Vec::new()),
        };
        loop {
            if self.take("//") {
                steps.push(Step::any(Axis::DescendantOrSelf));
            } else if !self.take("/") {
                return Ok(if steps.is_empty() { start } else { Expr::Path(start.into(), steps) });
            }
            steps.push(self.step()?);
        }
    }

    fn step(&mut self) -> Parsed<Step> {
        let (axis, length) = match self.rest {
            [Token::Symbol("."), ..] => return self.next().map(|_| Step::any(Axis::Itself)),
            [Token::Symbol(".."), ..] => return self.next().map(|_| Step::any(Axis::Parent)),
            [Token::Symbol("@"), ..] => (Axis::Attribute, 1),
            [Token::Name("", name), Token::Symbol("::"), ..] => (Axis::named(name).ok_or(ParseError::Invalid)?, 2),
            _ => (Axis::Child, 0),
        };
        self.rest = &self.rest[length..];
        Ok(Step { axis, test: self.node_test()?, predicates: self.predicates()? })
    }

    fn node_test(&mut self) -> Parsed<NodeTest> {
        let Token::Name(prefix, local) = self.next()? else { return Err(ParseError::Invalid) };
        if !prefix.is_empty() {
            self.prefixes.push(prefix.to_owned());
            return Ok(NodeTest::Name(Some(self.prefixes.len() - 1), local.to_owned()));
        }
        if !self.take("(") {
            return Ok(NodeTest::Name(None, local.to_owned()));
        }
        let test = match (local, self.rest) {
            ("node", _) => NodeTest::Any,
            ("text", _) => NodeTest::Text,
            ("comment", _) => NodeTest::Comment,
            ("processing-instruction", [Token::Literal(target), rest @ ..]) => {
                self.rest = rest;
                NodeTest::Instruction(target.trim().to_owned())
            }
            ("processing-instruction", _) => NodeTest::Instruction(String::new()),
            _ => return Err(ParseError::Invalid),
        };
        self.expect(")").map(|()| test)
    }

    fn predicates(&mut self) -> Parsed<Vec<Expr>> {
        let mut predicates = Vec::new();
        while self.take("[") {
            predicates.push(self.operations(0)?);
            self.expect("]")?;
        }
        Ok(predicates)
    }

    fn filter(&mut self) -> Parsed<Expr> {
        let primary = match self.next()? {
            Token::Number(number) => Expr::Number(number),
            Token::Literal(text) => Expr::Literal(text.to_owned()),
            // The DOM has no way to bind a variable, and Chromium reads an unbound one as empty.
            Token::Variable => Expr::Literal(String::new()),
            Token::Symbol("(") => {
                let inner = self.operations(0)?;
                self.expect(")").map(|()| inner)?
            }
            Token::Name("", name) => self.call(name)?,
            _ => return Err(ParseError::Invalid),
        };
        let predicates = self.predicates()?;
        Ok(if predicates.is_empty() { primary } else { Expr::Filter(primary.into(), predicates) })
    }

    fn call(&mut self, name: &str) -> Parsed<Expr> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.take(")") {
            if !arguments.is_empty() {
                self.expect(",")?;
            }
            arguments.push(self.operations(0)?);
        }
        Ok(Expr::Call(Function::named(name, arguments.len()).ok_or(ParseError::Invalid)?, arguments))
    }
}

fn starts_step(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [Token::Name(_, name), Token::Symbol("("), ..] => NODE_TYPES.contains(name),
        [Token::Name(..) | Token::Symbol("." | ".." | "@"), ..] => true,
        _ => false,
    }
}
