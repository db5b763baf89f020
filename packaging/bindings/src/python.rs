//! The module `unrealscript._native`. `_native.pyi` describes it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use pyo3::exceptions::{PyException, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use unrealscript::load;

use crate::data::Data;
use crate::input::Input;
use crate::offsets::Unit;
use crate::options::Result;
use crate::{subject, text};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const STACK_SIZE: usize = 8 << 20;
/// The stack that the library needs, with a margin.
const STACK_NEEDED: usize = 4 << 20;
const CODE_POINT: Unit = Unit(|_| 1);

static IS_EXITING: AtomicBool = AtomicBool::new(false);

pyo3::create_exception!(
    unrealscript._native,
    Refusal,
    PyException,
    "Its argument is an answer that holds the exception to raise."
);

type Given<'py> = (Bound<'py, PyBytes>, bool);

/// `None` only while it is dropped.
#[pyclass(frozen, module = "unrealscript._native")]
struct Subject(Option<subject::Subject>);

#[pymethods]
impl Subject {
    #[staticmethod]
    fn of_text(py: Python<'_>, text: Given<'_>, options: &str) -> PyResult<Self> {
        let text = input(text);
        alone(py, || subject::Subject::of_text(text, options, CODE_POINT)).map(Some).map(Self)
    }

    #[staticmethod]
    fn of_files(
        py: Python<'_>,
        files: Vec<(String, Given<'_>)>,
        references: Vec<(String, Given<'_>)>,
        options: &str,
    ) -> PyResult<Self> {
        let [files, references] = [files, references]
            .map(|all| all.into_iter().map(|(path, it)| (path, input(it))).collect());
        in_parallel(py, || subject::Subject::of_files(files, references, options, CODE_POINT))
            .map(Some)
            .map(Self)
    }

    #[staticmethod]
    fn of_paths(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        game: Option<PathBuf>,
        references: Vec<PathBuf>,
        configs: Vec<PathBuf>,
        options: &str,
    ) -> PyResult<Self> {
        let places = game.into_iter().fold(load::Options::new(), load::Options::game);
        let places = references.into_iter().fold(places, load::Options::reference);
        let places = configs.into_iter().fold(places, load::Options::config);
        in_parallel(py, || subject::Subject::of_paths(paths, places, options, CODE_POINT))
            .map(Some)
            .map(Self)
    }

    fn ask(&self, py: Python<'_>, question: &str, is_parallel: bool) -> PyResult<String> {
        let work =
            || self.0.as_ref().map_or(Ok(Data::Null), |it| it.ask(question)).map(Data::into_json);
        if is_parallel { in_parallel(py, work) } else { alone(py, work) }
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        let subject = self.0.take();
        match IS_EXITING.load(Ordering::Relaxed) {
            // The system frees a whole game's model faster than dropping it does.
            true => std::mem::forget(subject),
            false => on_large_stack(|| drop(subject)),
        }
    }
}

#[pyfunction]
fn note_exit() {
    IS_EXITING.store(true, Ordering::Relaxed);
}

#[pyfunction]
fn literal(py: Python<'_>, text: Given<'_>, options: &str) -> PyResult<String> {
    let text = input(text);
    alone(py, || text::literal(text, options, CODE_POINT).map(Data::into_json))
}

#[pyfunction]
fn format(py: Python<'_>, text: Given<'_>, options: &str) -> PyResult<Vec<u8>> {
    let text = input(text);
    alone(py, || text::format(text, options, CODE_POINT))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module
        .py()
        .import("atexit")?
        .call_method1("register", (wrap_pyfunction!(note_exit, module)?,))?;
    module.add_class::<Subject>()?;
    module.add("FILE_SIZE", unrealscript::limits::FILE_SIZE)?;
    module.add("Refusal", module.py().get_type::<Refusal>())?;
    module.add_function(wrap_pyfunction!(literal, module)?)?;
    module.add_function(wrap_pyfunction!(format, module)?)
}

fn input((bytes, is_string): Given<'_>) -> Input {
    Input { bytes: bytes.as_bytes().to_vec(), is_string }
}

/// Works without the interpreter's lock.
fn alone<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| on_large_stack(work)).map_err(refusal)
}

/// [`alone`], with a thread for each core. No thread outlives the call, so a forked child works too.
fn in_parallel<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    let pool = || rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE);
    let result =
        py.detach(|| pool().build_scoped(rayon::ThreadBuilder::run, |pool| pool.install(work)));
    result.map_err(|error| PyOSError::new_err(error.to_string()))?.map_err(refusal)
}

/// The calling thread's stack may be small. Then the work gets another, which dropping a deep tree needs too.
fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, STACK_SIZE, work)
}

fn refusal(error: Data) -> PyErr {
    Refusal::new_err(error.into_json())
}
