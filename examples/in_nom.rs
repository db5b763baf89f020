//! Uses UnrealScript types and literals as rules in a nom parser of one's own.
//!
//! `cargo run --example in_nom`

use nom::character::complete::{alphanumeric1, char, multispace0};
use nom::combinator::all_consuming;
use nom::error::{Error, ErrorKind};
use nom::multi::many1;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use unrealscript::ast::{Literal, Type};
use unrealscript::{Checker, Fragment};

const TABLE: &str = "
    Speed: float | 2.5f
    Start: vector | vect(0, 0, 64)
    Kinds: array<class<Lamp> > | class'Lamp'
";

/// Any fragment as a nom rule. `require` has the full diagnostics, for an error type that keeps them.
fn unreal<T: Fragment>(input: &str) -> IResult<&str, T> {
    let (rest, checked) = Checker::default().prefix::<T>(input);
    let node =
        checked.require().map_err(|_| nom::Err::Error(Error::new(input, ErrorKind::Fail)))?;
    Ok((rest, node))
}

/// `Speed: float | 2.5f`
fn row(input: &str) -> IResult<&str, (&str, Type, Literal)> {
    let after = |separator: char| (multispace0, char(separator));
    let parts = (alphanumeric1, preceded(after(':'), unreal), preceded(after('|'), unreal));
    delimited(multispace0, parts, multispace0).parse(input)
}

fn main() -> Result<(), nom::Err<Error<&'static str>>> {
    let (_, rows) = all_consuming(many1(row)).parse(TABLE)?;
    for (name, ty, example) in rows {
        println!("{name} is of type {ty}, such as the {} {}", example.value.kind(), example.value);
    }
    Ok(())
}
