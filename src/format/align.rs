//! Keeps the columns that the author lined up. A column is made of tokens of one sort that start at
//! the same place on lines near each other. It moves with its lines, and further right only if it must.

use super::page::{Gap, LAST_COLUMN, Page};
use super::roles::Role;
use super::spacing::may_pad;

/// How many lines of code apart two neighbours in a column may be.
const REACH: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Comment,
    Assignment,
    Operator,
    Bracket,
    Item,
    Operand,
    Other,
}

const SORTS: usize = Sort::Other as usize + 1;

/// A token that padding may stand before.
#[derive(Clone, Copy)]
struct Cell {
    old_column: u32,
    /// The first cell of its column.
    head: usize,
    line: usize,
    piece: usize,
    sort: Sort,
}

pub(super) fn align(page: &mut Page<'_>) {
    if !page.lines.iter().any(|line| line.is_padded) {
        return;
    }
    let mut cells = cells(page);
    // From left to right, since each column pushes those after it.
    cells.sort_unstable_by_key(|cell| (cell.old_column, cell.head));
    let mut cursors: Vec<Cursor> = page
        .lines
        .iter()
        .map(|line| Cursor { piece: line.first as usize, column: line.indent })
        .collect();
    for column in cells.chunk_by(|a, b| a.head == b.head) {
        line_up(page, column, &mut cursors);
    }
}

/// The cells of the columns that hold any wide gap.
fn cells(page: &Page<'_>) -> Vec<Cell> {
    let code: Vec<usize> =
        (0..page.lines.len()).filter(|&line| page.lines[line].code.is_some()).collect();
    let (mut cells, mut is_wide) = (Vec::<Cell>::new(), Vec::new());
    // For each column and sort, the last row that had a cell there, counted from 1, and its head.
    let mut last = vec![(0_u32, 0_u32); (LAST_COLUMN as usize + 1) * SORTS];
    for (row, &line) in code.iter().enumerate() {
        let near = &code[row.saturating_sub(REACH)..code.len().min(row + REACH + 1)];
        if !near.iter().any(|&near| page.lines[near].is_padded) {
            continue;
        }
        for (piece, old_column) in page.old_columns(line).filter(|&(piece, _)| may_pad(page, piece))
        {
            let sort = sort_of(page, piece);
            let (last_row, head) = &mut last[old_column as usize * SORTS + sort as usize];
            if *last_row == 0 || row + 1 - *last_row as usize > REACH {
                *head = cells.len() as u32;
            }
            *last_row = row as u32 + 1;
            cells.push(Cell { old_column, head: *head as usize, line, piece, sort });
            is_wide.push(false);
            is_wide[*head as usize] |= !matches!(page.old_gap(piece), "" | " ");
        }
    }
    cells.retain(|cell| is_wide[cell.head]);
    cells
}

fn sort_of(page: &Page<'_>, piece: usize) -> Sort {
    match (page.pieces[piece - 1].role, page.pieces[piece].role) {
        (_, Role::LineComment | Role::BlockComment) => Sort::Comment,
        (_, Role::Binary)
            if matches!(page.token(piece), "=" | "+=" | "-=" | "*=" | "/=" | "$=" | "@=") =>
        {
            Sort::Assignment
        }
        (_, Role::Binary) => Sort::Operator,
        (_, Role::OpenBrace | Role::CloseBrace) | (Role::Word, Role::OpenParen) => Sort::Bracket,
        (Role::Comma | Role::ComponentComma, _) => Sort::Item,
        (Role::Binary, _) => Sort::Operand,
        _ => Sort::Other,
    }
}

/// A piece of a line whose new column is settled.
struct Cursor {
    piece: usize,
    column: u32,
}

fn line_up(page: &mut Page<'_>, column: &[Cell], cursors: &mut [Cursor]) {
    let [first, _, ..] = column else { return };
    // For each cell, where the token before it ends, and the least column that it can have.
    let mut places = |cell: &Cell| {
        let cursor = &mut cursors[cell.line];
        cursor.column = (cursor.piece + 1..cell.piece)
            .fold(cursor.column, |column, piece| page.new_column(piece, column));
        cursor.piece = cell.piece - 1;
        (
            page.style.advance(cursor.column, page.token(cursor.piece)),
            page.new_column(cell.piece, cursor.column),
        )
    };
    let places: Vec<(u32, u32)> = column.iter().map(&mut places).collect();
    let moved = column.iter().map(|cell| {
        (first.old_column + page.lines[cell.line].indent)
            .saturating_sub(page.lines[cell.line].old_indent)
    });
    let target =
        places.iter().map(|&(_, least)| least).chain(moved.min()).max().unwrap_or_default();
    // In code, a column that single spaces keep needs no padding. Declarations form larger tables.
    let declares = |cell: &Cell| {
        ["var", "const"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(page.token(page.lines[cell.line].first as usize)))
    };
    let is_wanted = first.sort == Sort::Comment
        || places.iter().any(|place| place.1 != places[0].1)
        || column.iter().any(declares);
    if is_wanted && target <= LAST_COLUMN && places.iter().any(|&(end, _)| target > end + 1) {
        for (cell, (end, _)) in column.iter().zip(places) {
            page.pieces[cell.piece].gap = Gap::Padded(end as u8, target as u8);
        }
    }
}
