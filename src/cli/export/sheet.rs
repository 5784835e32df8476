//! Rows as CSV, in which visitors' text stays text.

use csv::{Terminator, WriterBuilder};
use serde_json::{Map, Value};

use super::super::Failure;

pub type Row = Map<String, Value>;

/// Without it, Excel reads a file in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What a formula begins with. Spreadsheets in East Asia take the wide forms too.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The columns are those of the widest row, or with no rows the `usual` ones.
pub fn write(rows: &[&Row], usual: &[&str], for_excel: bool) -> Result<String, Failure> {
    let widest = rows.iter().max_by_key(|row| row.len());
    let columns = widest.map_or(usual.to_vec(), |row| row.keys().map(String::as_str).collect());
    let (start, line_end) =
        if for_excel { (BYTE_ORDER_MARK, Terminator::CRLF) } else { ("", Terminator::Any(b'\n')) };
    let mut csv = WriterBuilder::new().terminator(line_end).from_writer(Vec::from(start));
    csv.write_record(&columns)?;
    for row in rows {
        let values = columns.iter().map(|&column| row.get(column).unwrap_or(&Value::Null));
        csv.write_record(values.map(|value| cell(value, for_excel)))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// Text that a spreadsheet would take for something else gets an apostrophe before it.
fn cell(value: &Value, for_excel: bool) -> String {
    let text = match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => Vec::from_iter(items.iter().map(|it| cell(it, false))).join(" "),
        other => return other.to_string(),
    };
    match for_excel {
        false => without_formula(&text),
        true if could_be_a_date(&text) => format!("'{text}"),
        // Where decimals have a comma, Excel begins a new cell at each semicolon.
        true => Vec::from_iter(text.split(';').map(without_formula)).join(";"),
    }
}

fn without_formula(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(FORMULA);
    if is_formula { format!("'{text}") } else { text.into() }
}

/// Such as `1/2`, `3-4` or `12:30`, which Excel would rewrite.
fn could_be_a_date(text: &str) -> bool {
    let parts = Vec::from_iter(text.split(['/', '-', '.', ':']));
    parts.len() > 1 && parts.iter().all(|part| part.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn sheet(rows: &[Value], for_excel: bool) -> String {
        let rows = Vec::from_iter(rows.iter().map(|row| row.as_object().unwrap()));
        write(&rows, &[], for_excel).unwrap()
    }

    #[test]
    fn text_stays_text_in_a_spreadsheet() {
        let row =
            json!({ "a": "=1+1", "b": "say \"hi\", then", "c": -1, "d": ["x", "y"], "e": null });
        assert_eq!(sheet(&[row], false), "a,b,c,d,e\n'=1+1,\"say \"\"hi\"\", then\",-1,x y,\n");
    }

    #[test]
    fn excel_is_kept_from_dates_and_from_formulas_after_a_semicolon() {
        let row = json!({ "a": "1/2", "b": "été;=1", "c": " ＠x", "d": "12", "e": 0.5 });
        assert_eq!(sheet(&[row], true), "\u{feff}a,b,c,d,e\r\n'1/2,été;'=1,' ＠x,12,0.5\r\n");
    }

    #[test]
    fn a_row_that_lacks_a_column_leaves_it_empty() {
        let rows = [json!({ "a": 1, "c": 3 }), json!({ "a": 1, "b": 2, "c": 3 })];
        assert_eq!(sheet(&rows, false), "a,b,c\n1,,3\n1,2,3\n");
    }
}
