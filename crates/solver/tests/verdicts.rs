//! What proofs and limits tell the caller.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use sokoforge_engine::{Draft, Level, Rules};
use sokoforge_solver::{Options, ProofKind, Stop, Verdict, refute, solve};

fn classic(diagram: &str) -> Level {
    Level::new(Draft::from_diagram(diagram).unwrap(), Rules::Classic).unwrap()
}

#[test]
fn a_proof_names_its_squares() {
    let proof = refute(&classic(" $ $ .\n      \n @$.. \n      ").start()).unwrap();
    assert_eq!(
        (proof.reason.as_str(), proof.squares.len()),
        ("the 2 boxes at B1 and D1 can reach only 1 goal", 2)
    );
}

#[test]
fn a_proof_has_a_kind() {
    for (diagram, kind) in [
        ("@$ ", ProofKind::NoGoal),
        ("$@ .", ProofKind::StuckBoxes),
        (" $ $ .\n      \n @$.. \n      ", ProofKind::TooFewGoals),
        ("@$ $ ..", ProofKind::Exhausted),
    ] {
        let verdict = solve(&classic(diagram).start(), &Options::default()).verdict;
        let Verdict::Unsolvable(proof) = verdict else { panic!("{diagram}") };
        assert_eq!((proof.kind, proof.to_string()), (kind, proof.reason.clone()), "{diagram}");
    }
}

#[test]
fn each_limit_gives_unknown() {
    let level = classic("@         \n $ $ $ $  \n          \n . . . . #");
    let limited = |limit: fn(&mut Options)| {
        let mut options = Options::default();
        limit(&mut options);
        solve(&level.start(), &options).verdict
    };
    assert!(matches!(limited(|_| {}), Verdict::Solved(_)));
    assert_eq!(
        limited(|options| options.limits.node_limit = Some(3)),
        Verdict::Unknown(Stop::Nodes)
    );
    assert_eq!(
        limited(|options| options.limits.time_limit = Some(Duration::ZERO)),
        Verdict::Unknown(Stop::Time)
    );
    assert_eq!(
        limited(|options| options.limits.memory_limit = 100),
        Verdict::Unknown(Stop::Memory)
    );
    assert_eq!(limited(|options| options.monitor.cancel()), Verdict::Unknown(Stop::Cancelled));
}
