//! The report on a play-test as one web page. The page's own files are in `report/`.

use serde_json::{Value, json};
use sokoforge_engine::{Rules, counted};
use sokoforge_format::Entry;
use sokoforge_playtests::{Attempt, Board, Event, LevelReport, Loss, Losses, Sitting, in_minutes};
use sokoforge_render::Skin;

use crate::art::art;
use crate::page::{document, rows};

const BODY: &str = include_str!("../report/body.html");
const STYLE: &str = include_str!("../report/style.css");
const SCRIPT: &str = concat!(
    include_str!("../page/game.js"),
    include_str!("../page/board.js"),
    include_str!("../report/report.js"),
);

/// A level's report, with what searches have added.
pub struct Findings<'a> {
    /// The level in the pack.
    pub entry: &'a Entry,
    /// What testers did.
    pub report: &'a LevelReport,
    /// As rated, from 0 to 100.
    pub difficulty: Option<u8>,
    /// For each of the report's boards.
    pub losses: Vec<Losses>,
}

/// One file that shows the table, the losing pushes and every attempt, offline.
pub fn playtest_report(
    title: &str,
    testers: &[String],
    levels: &[Findings<'_>],
    skin: Option<&Skin>,
) -> String {
    let level = |Findings { entry, report, difficulty, losses }: &Findings<'_>| {
        json!({
            "caption": entry.caption(),
            "difficulty": difficulty,
            "summary": report.summary(),
            "isOutOfOrder": report.is_out_of_order,
            "cells": report.cells(testers.len()),
            "surprises": report.surprises(),
            "boards": report.boards.iter().zip(losses).map(board).collect::<Value>(),
        })
    };
    let title = format!("{title}: {}", counted(testers.len(), "tester"));
    let levels: Value = levels.iter().map(level).collect();
    let data = json!({ "title": title, "testers": testers, "levels": levels, "art": art(skin) });
    document(&title, STYLE, BODY, &data, SCRIPT)
}

fn board((board, losses): (&Board, &Losses)) -> Value {
    let met = board.met();
    let pushes = losses.pushes.iter().map(|push| {
        let (x, y, way) = (push.square.x, push.square.y, push.direction.letter());
        json!({ "x": x, "y": y, "way": way, "testers": push.testers, "text": push.in_words(met.testers) })
    });
    json!({
        "level": { "rows": rows(board.level.draft()), "hasChains": board.level.rules() == Rules::Warehouse },
        "isChanged": board.is_changed,
        "met": met.in_words(),
        "pushes": pushes.collect::<Value>(),
        "caveat": losses.caveat(),
        "sittings": board.sittings.iter().zip(&losses.by_attempt).map(sitting).collect::<Value>(),
    })
}

fn sitting((sitting, losses): (&Sitting, &Vec<Vec<Loss>>)) -> Value {
    let played = sitting.played();
    let attempt = |(attempt, losses): (&Attempt, &Vec<Loss>)| {
        let letter = |(event, _): &(Event, u32)| match event {
            Event::Step(way) => way.letter(),
            Event::Undo => '-',
        };
        let time = played.seconds.map(|_| format!(", {}", in_minutes(attempt.seconds.into())));
        json!({
            "events": attempt.events.iter().map(letter).collect::<String>(),
            "isSolved": !attempt.solutions.is_empty(),
            "text": attempt.outcome() + &time.unwrap_or_default(),
            "losses": losses.iter().map(|it| json!([it.event, it.in_words()])).collect::<Value>(),
        })
    };
    json!({
        "name": sitting.name,
        "text": sitting.in_words(),
        "comment": played.comment,
        "attempts": played.attempts.iter().zip(losses).map(attempt).collect::<Value>(),
    })
}
