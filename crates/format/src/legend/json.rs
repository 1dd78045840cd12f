//! Grids in JSON, which become the boards of a JSON pack.

use serde_json::Value;
use sokoforge_engine::Tile;

use super::{Legend, LegendError};
use crate::json::read::BOARD;
use crate::{Pack, Syntax};

impl Legend {
    pub(super) fn read_json(&self, mut json: Value) -> Result<Pack, LegendError> {
        self.respell(&mut json)?;
        let pack = Pack::parse_as(json.to_string(), Syntax::Json);
        match pack.fault() {
            Some(fault) => Err(LegendError::new(fault.to_string())),
            None if pack.is_empty() => Err(LegendError::no_board()),
            None => Ok(pack),
        }
    }

    /// Puts rows in XSB in place of each grid.
    fn respell(&self, value: &mut Value) -> Result<(), LegendError> {
        match value {
            Value::Array(rows) if !rows.is_empty() && rows.iter().all(|row| self.is_row(row)) => {
                for row in rows {
                    *row = self.respelt_row(row)?.into();
                }
            }
            Value::Array(levels) => levels.iter_mut().try_for_each(|level| self.respell(level))?,
            Value::Object(fields) => {
                let holds_grids = |name: &str| name == "levels" || BOARD.contains(&name);
                let grids = fields.iter_mut().filter(|(name, _)| holds_grids(name));
                grids.into_iter().try_for_each(|(_, grid)| self.respell(grid))?;
            }
            Value::String(board) => {
                let rows = board.lines().map(|row| self.respelt_row(&row.into()));
                *board = rows.collect::<Result<Vec<_>, _>>()?.join("\n");
            }
            _ => {}
        }
        Ok(())
    }

    fn is_row(&self, value: &Value) -> bool {
        let is_cell = |cell: &Value| match cell {
            Value::String(symbol) => symbol.chars().count() <= 1 || self.tile(symbol).is_some(),
            _ => cell.is_number(),
        };
        match value {
            Value::String(row) => !row.contains('\n'),
            Value::Array(cells) => cells.iter().all(is_cell),
            _ => false,
        }
    }

    fn respelt_row(&self, row: &Value) -> Result<String, LegendError> {
        let symbols: Vec<String> = match row {
            Value::Array(cells) => cells
                .iter()
                .map(|it| it.as_str().map_or_else(|| it.to_string(), Into::into))
                .collect(),
            row => self.split(row.as_str().unwrap_or_default()).map(Into::into).collect(),
        };
        let respelt = |symbol: &String| match self.tile(symbol) {
            Some(tile) => Ok(tile.symbol()),
            None if symbol.trim().is_empty() => Ok(Tile::Floor.symbol()),
            None => Err(LegendError::new(format!("{symbol:?} is not in the legend"))),
        };
        symbols.iter().map(respelt).collect()
    }
}
