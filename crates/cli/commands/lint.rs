use std::path::PathBuf;

use sokoforge_lint::{Input, Review, Rule, Settings, Severity};

use crate::console::{Console, progress_bar};
use crate::inputs::{self, Filters, Loaded, Saving, Selection};
use crate::limits::Limits;
use crate::report::{Format, Report};

/// Check packs for faults
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge lint
  sokoforge lint --solve --format github packs/
  sokoforge lint --enable solution-case --fix pack.sok")]
pub(crate) struct Args {
    /// Files and directories, or - for standard input [default: .]
    paths: Vec<PathBuf>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Mend stale solutions, and send levels without a working one to the solver
    #[arg(long, overrides_with = "no_solve")]
    solve: bool,
    /// Do not, whatever the settings say
    #[arg(long)]
    no_solve: bool,
    #[command(flatten)]
    limits: Limits,
    /// Apply the fixes, which never change a puzzle; with --solve, store mended solutions
    #[arg(long)]
    fix: bool,
    /// Print the fixes as a diff, and write nothing
    #[arg(long)]
    diff: bool,
    /// Switch a rule on
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    enable: Vec<Rule>,
    /// Switch a rule off
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    allow: Vec<Rule>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// The name of standard input, for findings and settings
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    saving: Saving,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    args.limits.start_threads()?;
    let selection = Selection {
        stdin_name: args.stdin_filename.as_deref(),
        filters: args.filters,
        is_filter: args.fix && !args.diff,
    };
    let mut files = inputs::load(&args.paths, &selection, console);
    let settings: Vec<Settings> =
        files.iter().map(|file| args.overriding(file.project.settings())).collect();
    let mut fixed = 0;
    if args.fix || args.diff {
        for (file, settings) in files.iter_mut().zip(&settings) {
            fixed += fix(args, file, settings, console);
        }
        if args.diff || files.iter().any(|file| file.is_stdin) {
            console.report_to_stderr();
        }
    }

    let inputs: Vec<Input<'_>> = files
        .iter()
        .zip(&settings)
        .map(|(file, settings)| Input::new(&file.name, &file.pack, settings))
        .collect();
    let solves = settings.iter().any(|settings| settings.solve == Some(true));
    let levels = files.iter().map(|file| file.pack.len()).sum();
    let bar = if solves { Some(progress_bar(levels)) } else { None };
    let review = Review::new(&inputs, &|| {
        if let Some(bar) = &bar {
            bar.inc(1);
        }
    });
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }

    let failures = console.failures().to_vec();
    let report = Report {
        files: &files,
        review: &review,
        failures: &failures,
        fixed,
        failing: if args.deny_warnings { Severity::Warning } else { Severity::Error },
    };
    report.print(args.format, console);
    Ok(())
}

/// Returns how many fixes were saved.
fn fix(args: &Args, file: &mut Loaded, settings: &Settings, console: &mut Console) -> usize {
    let mut pack = file.pack.clone();
    let mut count = sokoforge_lint::fix(&mut pack, settings);
    // `solve = true` in the settings asks for verdicts, not for stored moves to be rewritten.
    if args.solve {
        count += sokoforge_lint::mend_solutions(&mut pack, settings);
    }
    if args.diff {
        console.write(file.diff(pack.text()));
        console.mark_findings(count > 0);
        return 0;
    }
    let unfixed = std::mem::replace(&mut file.pack, pack);
    if (count > 0 || file.is_stdin) && !file.save(&args.saving, console) {
        file.pack = unfixed;
        return 0;
    }
    count
}

impl Args {
    fn overriding(&self, settings: &Settings) -> Settings {
        let mut settings = settings.clone();
        settings.solve = Some(self.solve || (settings.solve == Some(true) && !self.no_solve));
        settings.set_budget(self.limits.budget(settings.budget()));
        for &rule in &self.enable {
            settings.enable(rule);
        }
        for &rule in &self.allow {
            settings.set_severity(rule, None);
        }
        settings
    }
}
