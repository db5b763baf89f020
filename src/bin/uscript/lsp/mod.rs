use crate::args::Shared;
use crate::output::{Failure, Outcome};

pub fn run(_shared: &Shared) -> Result<Outcome, Failure> {
    Err(Failure::new("not built".to_owned()))
}
