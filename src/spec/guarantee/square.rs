//! `diagonal` and `symmetric`, of a grid or a matrix.

use crate::spec::error::ListError;
use crate::spec::scope::Scope;
use crate::spec::syntax::{List, Square};
use crate::spec::value::Value;
use crate::spec::write;
use crate::text::escape;

pub fn check(
    wanted: &Square,
    list: &List,
    label: &str,
    rows: &[Value],
    scope: &Scope,
) -> Result<(), ListError> {
    let diagonal = diagonal(wanted, scope).map_err(ListError::of_whole)?;
    for (at, row) in rows.iter().map(Value::items).enumerate() {
        let fail = |column: usize, complaint: String| {
            let message = format!("row {}, column {} of {label} {complaint}", at + 1, column + 1);
            Err(ListError::of_item(at, message))
        };
        if let Some(diagonal) = diagonal.filter(|diagonal| row[at] != Value::Number(*diagonal)) {
            let mut text = Vec::new();
            write::number(list.item.children()[0].notation(), diagonal, &mut text);
            return fail(at, format!("is on the diagonal, and is not `{}`", escape::line(text)));
        }
        if wanted.is_symmetric
            && let Some(column) = (0..at).find(|&column| row[column] != rows[column].items()[at])
        {
            return fail(column, format!("differs from row {}, column {}", column + 1, at + 1));
        }
    }
    Ok(())
}

/// The cells above the diagonal stay as they are.
pub fn establish(wanted: &Square, rows: &mut [Value], scope: &Scope) -> Result<(), String> {
    let diagonal = diagonal(wanted, scope)?;
    for at in 0..rows.len() {
        let (above, rest) = rows.split_at_mut(at);
        let row = rest[0].items_mut();
        if let Some(diagonal) = diagonal {
            row[at] = Value::Number(diagonal);
        }
        if wanted.is_symmetric {
            for (cell, mirrored_row) in row.iter_mut().zip(above) {
                *cell = mirrored_row.items()[at].clone();
            }
        }
    }
    Ok(())
}

fn diagonal(wanted: &Square, scope: &Scope) -> Result<Option<i64>, String> {
    wanted.diagonal.as_ref().map(|value| scope.number(value)).transpose()
}
