//! Control sequences, in their shortest spelling.

use std::iter::repeat_n;

/// Takes the cursor to a cell, from where it is if that is known.
pub fn travel(from: Option<(u16, u16)>, (x, y): (u16, u16), out: &mut Vec<u8>) {
    match from {
        Some((from, row)) if row <= y && y - row + walking(from, x) < jumping(x, y) => {
            // In raw mode a line feed keeps the column, which terminfo's `cud1` relies on too.
            out.extend(repeat_n(b'\n', (y - row).into()));
            match from.abs_diff(x) {
                _ if x == 0 && from > 0 => out.push(b'\r'),
                near @ ..=3 if x <= from => out.extend(repeat_n(b'\x08', near.into())),
                far if x < from => escape(&[far], b'D', out),
                1 => out.extend(b"\x1b[C"),
                far => escape(&[far], b'C', out),
            }
        }
        _ if (x, y) == (0, 0) => out.extend(b"\x1b[H"),
        _ if x == 0 => escape(&[y + 1], b'H', out),
        _ => escape(&[y + 1, x + 1], b'H', out),
    }
}

/// The bytes that take the cursor along a row.
fn walking(from: u16, to: u16) -> u16 {
    match from.abs_diff(to) {
        _ if to == 0 => from.min(1),
        near @ ..=3 if to <= from => near,
        1 => 3,
        far => 3 + digits(far),
    }
}

/// The bytes that take it to a cell from anywhere.
fn jumping(x: u16, y: u16) -> u16 {
    3 + digits(y + 1) + if x == 0 { 0 } else { 1 + digits(x + 1) }
}

fn digits(number: u16) -> u16 {
    1 + u16::from(number > 9) + u16::from(number > 99)
}

#[inline]
pub fn escape(parameters: &[u16], command: u8, out: &mut Vec<u8>) {
    out.extend(b"\x1b[");
    numbers(parameters, out);
    finish(command, out);
}

/// Each with a semicolon after it. A picture is mostly these, and `write!` is slow at them.
#[inline]
pub fn numbers(parameters: &[u16], out: &mut Vec<u8>) {
    for &number in parameters {
        let digit = |place: u16| b'0' + (number / place % 10) as u8;
        match number {
            ..10 => out.extend([digit(1), b';']),
            10..100 => out.extend([digit(10), digit(1), b';']),
            100..1000 => out.extend([digit(100), digit(10), digit(1), b';']),
            1000.. => out.extend(format!("{number};").as_bytes()),
        }
    }
}

pub fn finish(command: u8, out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b';');
    out.push(command);
}
