use sokoforge_engine::Square;

use super::{Check, Definition, OFF};
use crate::Diagnostic;
use crate::context::Context;

pub(super) const RULE: Definition = Definition {
    name: "idle-box",
    default: OFF,
    summary: "No known solution moves some box.",
    details: "The stored solutions count and, under `--solve`, the solver's if it is better. \
        Boxes that the player cannot get to are ornaments, and are not reported.",
    example: "######\n#*@$.#\n######\nSolution: R",
    check: Check::Once(check),
};

fn check(context: &Context<'_>) -> Option<Diagnostic> {
    let traffic = context.traffic().filter(|traffic| !traffic.idle_boxes().is_empty())?;
    let boxes = traffic.idle_boxes();
    let message = format!("no known solution moves {}", Square::things_at("box", boxes));
    Some(context.at_squares(boxes.to_vec(), message, "make it a wall, or give it a part to play"))
}

#[cfg(test)]
mod tests {
    use crate::Rule::IdleBox;
    use crate::harness::check;

    #[test]
    fn an_ornament_is_not_idle() {
        check(IdleBox, "########\n#*@$.#*#\n########", &["idle-box [*] B2"]);
    }
}
