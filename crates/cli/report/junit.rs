//! A suite for each file and a case for each level. A case has at most one `<failure>`, since
//! Jenkins shows no more; findings that do not fail the run are its output.
//!
//! It is printed case by case, so that a huge report needs no more memory than a small one.
//! quick-junit would hold it whole.

use std::io;

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::{Finding, Report, Tally, concise};
use crate::console::Console;
use crate::escape::printable;
use crate::failure::Failure;

type Xml<'a> = quick_xml::Writer<&'a mut Console>;
type Element<'x, 'c> = ElementWriter<'x, &'c mut Console>;

#[derive(Default)]
struct Counts {
    tests: usize,
    failures: usize,
    errors: usize,
}

pub(super) fn print(report: &Report<'_>, console: &mut Console) -> Tally {
    let mut tally = Tally::default();
    // The counts stand before the cases, so the findings are gone through twice.
    let counts: Vec<Counts> =
        (0..report.files.len()).map(|file| count(report, file, &mut tally)).collect();
    let total = Counts {
        tests: report.failures.len() + counts.iter().map(|counts| counts.tests).sum::<usize>(),
        failures: counts.iter().map(|counts| counts.failures).sum(),
        errors: report.failures.len(),
    };
    let mut xml = Xml::new_with_indent(console, ' ', 2);
    // The console keeps its errors for the end of the run.
    _ = xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
    _ = suite(&mut xml, "testsuites", "sokoforge", &total).write_inner_content(|xml| {
        report.failures.iter().try_for_each(|failure| write_failure(failure, xml))?;
        for (index, (file, counts)) in report.files.iter().zip(&counts).enumerate() {
            suite(xml, "testsuite", &file.name, counts)
                .write_inner_content(|xml| write_cases(report, index, xml))?;
        }
        Ok(())
    });
    console.line("");
    tally
}

fn count(report: &Report<'_>, file: usize, tally: &mut Tally) -> Counts {
    let levels = report.files[file].pack.len();
    // The last place is for the case of the file itself.
    let (mut has_failed, mut has_file_case) = (vec![false; levels + 1], false);
    for found in report.review.findings(file) {
        tally.add(&found);
        has_failed[found.level.unwrap_or(levels)] |= report.fails(&found);
        has_file_case |= found.level.is_none();
    }
    Counts {
        tests: levels + usize::from(has_file_case),
        failures: has_failed.iter().filter(|&&has_failed| has_failed).count(),
        errors: 0,
    }
}

fn write_failure(failure: &Failure, xml: &mut Xml<'_>) -> io::Result<()> {
    let (path, kind) = (failure.path.as_deref().unwrap_or("sokoforge"), failure.kind.name());
    let error = |xml: &mut Xml<'_>| {
        element(xml, "error", &[("type", kind), ("message", &failure.reason)])
            .write_text_content(BytesText::new(&printable(&failure.to_string())))
            .map(drop)
    };
    suite(xml, "testsuite", path, &Counts { tests: 1, failures: 0, errors: 1 })
        .write_inner_content(|xml| case(xml, path, kind).write_inner_content(error).map(drop))
        .map(drop)
}

fn write_cases(report: &Report<'_>, index: usize, xml: &mut Xml<'_>) -> io::Result<()> {
    let file = &report.files[index];
    let (mut findings, mut in_file) = (report.findings_in(index).peekable(), Vec::new());
    let mut write = |name: &str, findings: Vec<Finding<'_>>| match case(xml, &file.name, name) {
        case if findings.is_empty() => case.write_empty().map(drop),
        case => case.write_inner_content(|xml| write_outcome(report, findings, xml)).map(drop),
    };
    for entry in file.pack.entries() {
        let mut in_level = Vec::new();
        while let Some(next) = findings.next_if(|next| next.diagnostic.level <= Some(entry.index()))
        {
            match next.diagnostic.level {
                Some(_) => in_level.push(next),
                None => in_file.push(next),
            }
        }
        write(&entry.name(), in_level)?;
    }
    in_file.extend(findings);
    if in_file.is_empty() { Ok(()) } else { write("file", in_file) }
}

fn write_outcome(report: &Report<'_>, all: Vec<Finding<'_>>, xml: &mut Xml<'_>) -> io::Result<()> {
    let (failing, others): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|finding| report.fails(&finding.diagnostic));
    if let Some((Finding { diagnostic, .. }, rest)) = failing.split_first() {
        let more =
            if rest.is_empty() { String::new() } else { format!(" (and {} more)", rest.len()) };
        let (rule, message) = (diagnostic.rule.to_string(), diagnostic.message.clone() + &more);
        element(xml, "failure", &[("type", &rule), ("message", &message)])
            .write_text_content(listing(&failing))?;
    }
    if !others.is_empty() {
        xml.create_element("system-out").write_text_content(listing(&others))?;
    }
    Ok(())
}

fn listing(findings: &[Finding<'_>]) -> BytesText<'static> {
    let line = |found| printable(&concise::render(found));
    BytesText::new(&findings.iter().map(line).collect::<Vec<_>>().join("\n")).into_owned()
}

fn case<'x, 'c>(xml: &'x mut Xml<'c>, path: &str, name: &str) -> Element<'x, 'c> {
    // Jenkins would take `a.xsb` for a class `xsb` in a package `a`.
    let class = path.replace('.', "_");
    element(xml, "testcase", &[("name", name), ("classname", &class), ("file", path)])
}

fn suite<'x, 'c>(xml: &'x mut Xml<'c>, tag: &'x str, name: &str, of: &Counts) -> Element<'x, 'c> {
    let [tests, failures, errors] = [of.tests, of.failures, of.errors].map(|it| it.to_string());
    let keys = [("name", name), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    element(xml, tag, &keys)
}

fn element<'x, 'c>(xml: &'x mut Xml<'c>, tag: &'x str, keys: &[(&str, &str)]) -> Element<'x, 'c> {
    keys.iter().fold(xml.create_element(tag), |element, &(key, value)| {
        element.with_attribute((key, &*printable(value)))
    })
}
