//! The progress bar that shows while many files are read or written.

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// A run shorter than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);

/// A bar on standard error, if that is a terminal and the run lasts.
pub struct Progress {
    bar: Option<ProgressBar>,
    start: Instant,
}

impl Progress {
    pub fn new(verb: &str) -> Self {
        let bar = std::io::stderr().is_terminal().then(|| {
            let style =
                ProgressStyle::with_template(&format!("{verb} [{{bar:30}}] {{pos}}/{{len}} files"))
                    .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
                .with_style(style.progress_chars("=> "))
        });
        Self { bar, start: Instant::now() }
    }

    /// Counts one of so many files.
    pub fn step(&self, files: usize) {
        if let Some(bar) = &self.bar {
            if bar.is_hidden() && self.start.elapsed() > DELAY {
                bar.set_length(files as u64);
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.inc(1);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
