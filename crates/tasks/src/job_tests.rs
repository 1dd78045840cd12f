//! Leads and optimising, as a scheduler sees them.

use sokoforge_engine::{Draft, Level, Move, Rules};

use sokoforge_solver::{Limits, Metric, Solution, Stop, Verdict};

use crate::{Job, Scheduler, Task};

const ROOM: &str = "#######\n#     #\n#@$.  #\n#     #\n#######";
const DETOUR: &str = "RRurrdL";

fn job(node_limit: u64) -> Job {
    let level = Level::new(Draft::from_diagram(ROOM).unwrap(), Rules::Classic).unwrap();
    Job::new(level.start(), node_limit)
}

fn moves(letters: &str) -> Vec<Move> {
    letters.chars().filter_map(Move::from_letter).collect()
}

/// Returns whether there was anything to do.
fn run(scheduler: &Scheduler<Job>, jobs: &[Job]) -> bool {
    scheduler.request(jobs.to_vec());
    let mut has_run = false;
    while let Some(assignment) = scheduler.assign() {
        assignment.run(|| ());
        has_run = true;
    }
    has_run
}

fn solution(scheduler: &Scheduler<Job>, job: &Job) -> Solution {
    match scheduler.verdict(job) {
        Some(Verdict::Solved(solution)) => solution,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_unknown_does_not_block_a_new_lead() {
    let (scheduler, led) = (Scheduler::default(), job(0).with_leads(vec![moves(DETOUR)]));
    run(&scheduler, &[job(0)]);
    assert_eq!(scheduler.verdict(&job(0)), Some(Verdict::Unknown(Stop::Nodes)));
    assert_eq!(scheduler.verdict(&led), None);
    run(&scheduler, &[led]);
    let found = solution(&scheduler, &job(0).with_leads(vec![moves("l")]));
    assert_eq!((found.moves, found.is_mended), (moves(DETOUR), false));
}

#[test]
fn the_best_lead_that_works_is_taken_and_of_equals_the_first() {
    for [first, second] in [["udR", "duR"], ["duR", "udR"]] {
        let leads = ["l", DETOUR, first, second].map(moves).to_vec();
        let verdict = job(0).with_leads(leads).complete(&Default::default()).verdict;
        assert!(matches!(verdict, Verdict::Solved(found) if found.moves == moves(first)));
    }
}

#[test]
fn jobs_with_different_leads_do_not_undo_each_other() {
    let (scheduler, jobs) =
        (Scheduler::default(), ["l", "uu"].map(|lead| job(0).with_leads(vec![moves(lead)])));
    assert!(run(&scheduler, &jobs));
    assert!(!run(&scheduler, &jobs));
}

#[test]
fn a_stale_lead_is_mended_apart_from_what_is_known() {
    let scheduler = Scheduler::default();
    let (led, mending) = (job(0).with_leads(vec![moves("R")]), job(9999).mending(moves("RRurrd")));
    run(&scheduler, &[led.clone(), mending.clone()]);
    assert!(!solution(&scheduler, &led).is_mended && solution(&scheduler, &mending).is_mended);
}

#[test]
fn a_larger_budget_goes_on_and_a_result_is_no_new_lead() {
    let scheduler = Scheduler::default();
    let optimised = |lead, nodes| {
        job(0).with_leads(vec![moves(lead)]).optimised(Metric::Pushes, Limits::nodes(nodes))
    };
    run(&scheduler, &[optimised(DETOUR, 0)]);
    assert!(solution(&scheduler, &job(0)).proved().is_empty());
    assert!(!run(&scheduler, &[optimised(DETOUR, 0)]));
    run(&scheduler, &[optimised("l", 0)]);
    assert_eq!(solution(&scheduler, &job(0)).score().pushes, 3);

    run(&scheduler, &[optimised("l", 100_000)]);
    let best = solution(&scheduler, &job(0));
    assert_eq!((best.proved(), best.moves), (vec![Metric::Pushes, Metric::Moves], moves("R")));
    assert!(!run(&scheduler, &[optimised("R", 200_000)]));
}

#[test]
fn a_cancelled_run_keeps_its_best_but_has_not_had_its_turn() {
    let job = job(0).with_leads(vec![moves(DETOUR)]).optimised(Metric::Moves, Limits::default());
    for is_given_up in [false, true] {
        let scheduler = Scheduler::default();
        scheduler.request(vec![job.clone()]);
        let assignment = scheduler.assign().unwrap();
        if is_given_up {
            scheduler.give_up(&job)
        } else {
            scheduler.request(Vec::new())
        }
        job.run(None, assignment.monitor(), &mut |answer| _ = assignment.report(answer));
        assert!(solution(&scheduler, &job).moves.len() <= DETOUR.len());
        assert_eq!(scheduler.is_answered(&job), is_given_up);
    }
}

#[test]
fn an_explanation_follows_the_plain_verdict_and_improves_with_the_budget() {
    let draft = Draft::from_diagram("@$ $..\n ####\n $.").unwrap();
    let start = Level::new(draft, Rules::Classic).unwrap().start();
    let squares = |verdict| match verdict {
        Verdict::Unsolvable(proof) => proof.squares.len(),
        other => panic!("{other}"),
    };
    let (plain, mut reports) = (Job::new(start, 10_000), Vec::new());
    let explained = plain.clone().explained();
    explained.run(None, &Default::default(), &mut |answer| reports.push(answer));
    let proof_nodes = reports[0].nodes;
    assert_eq!(
        reports.into_iter().map(|answer| squares(answer.verdict)).collect::<Vec<_>>(),
        [0, 2]
    );

    let scheduler = Scheduler::default();
    let hasty = explained.clone().with_node_limit(proof_nodes);
    for (job, expected) in [(plain, 0), (hasty, 3), (explained, 2)] {
        assert!(run(&scheduler, std::slice::from_ref(&job)));
        assert_eq!(squares(scheduler.verdict(&job).unwrap()), expected);
        assert!(!run(&scheduler, &[job]));
    }
}
