use sokoforge_lint::{Rule, Severity};

use crate::console::Console;

/// Show a rule's documentation, or list the rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sokoforge explain dead-box")]
pub(crate) struct Args {
    /// The rule's name
    rule: Option<Rule>,
    /// Print the documentation of all rules, as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

pub(crate) fn run(args: &Args, console: &mut Console) {
    let default = |rule: Rule| rule.default_severity().map_or("off", Severity::name);
    if let Some(rule) = args.rule {
        console.write(format!("# {rule}\n\n{}", rule.explanation()));
    } else if args.all {
        console.line("# Rules\n\nThis page is the output of `sokoforge explain --all`.\n\n| Rule | Default | Finds |\n| --- | --- | --- |");
        for &rule in Rule::ALL {
            let (default, summary) = (default(rule), rule.summary());
            console.line(format!("| [`{rule}`](#{rule}) | {default} | {summary} |"));
        }
        for rule in Rule::ALL {
            console.write(format!("\n## {rule}\n\n{}", rule.explanation()));
        }
    } else {
        for &rule in Rule::ALL {
            console.line(format!("{rule:<22} {:<8} {}", default(rule), rule.summary()));
        }
    }
}
