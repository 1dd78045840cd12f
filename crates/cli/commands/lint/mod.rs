mod against;
mod baselines;

use std::path::PathBuf;

use anyhow::ensure;
use sokoforge_files::Projects;
use sokoforge_lint::{Input, Review, Rule, Settings, Severity};

use self::baselines::Baselines;
pub(crate) use self::baselines::Settled;
use crate::console::{Console, progress_bar};
use crate::failure::Failure;
use crate::inputs::{self, Filters, Loaded, Saving, Selection};
use crate::limits::LimitFlags;
use crate::report::{Format, Report};

/// Check packs for faults
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  sokoforge lint
  sokoforge lint --solve --format github packs/
  sokoforge lint --write-baseline sokoforge-baseline.toml
  sokoforge lint --against published/ new.sok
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
    limits: LimitFlags,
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
    /// Report only findings that this baseline does not hold
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record today's findings in this baseline
    #[arg(long, value_name = "FILE", conflicts_with = "diff")]
    write_baseline: Option<PathBuf>,
    /// Report all findings, whatever the settings say
    #[arg(long, conflicts_with_all = ["baseline", "write_baseline"])]
    no_baseline: bool,
    /// Let --write-baseline overwrite a file that is no baseline
    #[arg(long, requires = "write_baseline")]
    force: bool,
    /// Search these packs for originals, and do not lint them
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Take the settings from this file, in place of each pack's nearest sokoforge.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Show counts by rule in place of the findings
    #[arg(long)]
    statistics: bool,
    /// Show only errors, or with --deny-warnings all that fails, and no summary
    #[arg(long, short)]
    quiet: bool,
    /// The name of standard input, for findings and settings
    #[arg(long, value_name = "NAME")]
    stdin_filename: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    saving: Saving,
}

/// What is to be linted, and how.
struct Job {
    files: Vec<Loaded>,
    /// For each of the files.
    settings: Vec<Settings>,
    baselines: Baselines,
}

pub(crate) fn run(args: &Args, console: &mut Console) -> anyhow::Result<()> {
    let counts_fit = matches!(args.format, Format::Human | Format::Concise | Format::Json);
    ensure!(counts_fit || !args.statistics, "--statistics takes --format human, concise or json");
    args.limits.start_threads()?;
    let job = prepare(args, console).unwrap_or_else(|error| {
        // A report is printed all the same, for the program that reads it.
        match error.downcast_ref() {
            Some(error) => console.record(Failure::unreadable(error)),
            None => console.fail(error),
        }
        Job { files: Vec::new(), settings: Vec::new(), baselines: Baselines::default() }
    });
    let Job { mut files, settings, mut baselines } = job;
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

    let is_walk = args.paths.is_empty() || args.paths.iter().any(|path| path.is_dir());
    if args.write_baseline.is_some()
        && !files.is_empty()
        && let Err(error) = baselines.write(&files, &settings, &review, is_walk, console)
    {
        console.record(Failure::unsaved(&error));
    }
    let settled = baselines.settle(&files, &settings, &review, is_walk);
    let failures = console.failures().to_vec();
    let report = Report {
        files: &files,
        review: &review,
        failures: &failures,
        fixed,
        failing: if args.deny_warnings { Severity::Warning } else { Severity::Error },
        settled: &settled,
        is_quiet: args.quiet,
        only_counts: args.statistics,
    };
    report.print(args.format, console);
    if !args.quiet {
        settled.warn_of_stale(console);
        let guessed = files.iter().filter(|it| it.file.encoding().is_guessed());
        console.warn_of_all(guessed.map(|Loaded { name, file, .. }| {
            let encoding = file.encoding().name();
            format!("{name}: it is not UTF-8, so {encoding} is assumed; --encoding names another")
        }));
    }
    Ok(())
}

fn prepare(args: &Args, console: &mut Console) -> anyhow::Result<Job> {
    let to_write = args.write_baseline.as_ref().map(|path| baselines::to_write(path, args.force));
    let to_write = to_write.transpose()?;
    let mut projects = match &args.config {
        Some(file) => Projects::with_config(file)?,
        None => Projects::default(),
    };
    let selection = Selection {
        stdin_name: args.stdin_filename.as_deref(),
        filters: args.filters,
        is_filter: args.fix && !args.diff,
    };
    let mut files = inputs::load_under(&mut projects, &args.paths, &selection, console);
    let had_files = !files.is_empty();
    against::drop_references(args, &mut files);
    ensure!(
        !had_files || !files.is_empty() || args.filters.can_drop_named(),
        "nothing to check: all the packs are reference packs"
    );
    let mut settings: Vec<Settings> = files.iter().map(|file| args.settings_of(file)).collect();
    against::add_references(args, &mut projects, &files, &mut settings)?;
    let baselines = match to_write {
        Some(file) => Baselines::for_all(file, &files),
        None => Baselines::read(args, &files)?,
    };
    Ok(Job { files, settings, baselines })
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
    fn settings_of(&self, file: &Loaded) -> Settings {
        let mut settings = file.project.settings().clone();
        settings.solve = Some(self.solve || (settings.solve == Some(true) && !self.no_solve));
        settings.set_budget(self.limits.budget(settings.budget()));
        for &rule in &self.enable {
            settings.enable(rule);
        }
        for &rule in &self.allow {
            settings.set_severity(rule, None);
        }
        file.project.apply_ignores(file.file.path(), &mut settings);
        settings
    }
}
