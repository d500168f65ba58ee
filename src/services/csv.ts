import { stringify } from 'csv-stringify/sync';

/** Spreadsheets run text that starts so, some even after spaces, and some in its full-width form. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** Rows for a spreadsheet. The `first` piece of a file has the header, and the byte order mark that makes Excel read UTF-8. */
export function csvOf(rows: readonly object[], columns: readonly string[], first = true): string {
  const text = stringify([...rows], {
    columns,
    header: first,
    record_delimiter: 'windows',
    // Where Excel expects semicolons, one outside quotes would start a new cell.
    quoted_match: ';',
    cast: { boolean: String, string: (cell) => (FORMULA.test(cell) ? `'${cell}` : cell) },
  });
  return first ? `\uFEFF${text}` : text;
}
