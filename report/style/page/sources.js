// The rows behind a number or a finding, read from the tables that the page carries.

import { carried, readCsv } from "./data.js";
import { make } from "./elements.js";
import { scroller } from "./overflow.js";

const ROWS_SHOWN = 4;
const RANGES_NAMED = 10;
const LONGEST_CELL = 24; // characters

/** The numbers in ranges such as "1-4,7". */
function rowsIn(ranges) {
  return ranges
    .split(",")
    .filter(Boolean)
    .flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, step) => first + step);
    });
}

const counted = (rows) => `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}`;
const folded = (summary, ...children) => make("details", {}, make("summary", {}, summary), ...children);

/** As in “rows 1–4, 7”, or folded away if there are many. */
function nameRows(ranges) {
  const rows = rowsIn(ranges);
  const named = ranges.replaceAll("-", "–").replaceAll(",", ", ");
  if (!rows.length) return ", no row";
  if (ranges.split(",").length > RANGES_NAMED) return folded(counted(rows), named);
  return `, ${rows.length === 1 ? "row" : "rows"} ${named}`;
}

/** A long cell is folded away and never cut short, since the start of a fraction reads as another fraction. */
function drawCell(text, decimal) {
  if (text.length <= LONGEST_CELL) return text;
  return folded(decimal ? `≈ ${decimal}` : `${text.length.toLocaleString("en")} characters`, text);
}

/** A line for each column, with its meaning under its name, and the rows side by side. */
function drawColumns(names, rows, meanings, marked) {
  const top = make(
    "tr",
    {},
    make("td"),
    rows.map(({ number }) => make("th", {}, `row ${number}`)),
  );
  const lines = names.map((name) => {
    const heading = make("th", {}, make("code", {}, name), make("small", {}, meanings[name] ?? ""));
    const cells = rows.map(({ cells }) => {
      const cell = drawCell(cells.get(name) ?? "", cells.get(`${name}_decimal`));
      return make("td", { className: marked.includes(name) ? "holds" : "" }, cell);
    });
    return make("tr", {}, heading, cells);
  });
  return scroller(make("table", {}, top, lines));
}

/** First the columns that identify a row and hold the number, and then, folded away, the rest. */
function drawRows(link, numbers, { keys, columns }, meanings) {
  const shown = numbers.slice(0, ROWS_SHOWN);
  const lines = readCsv(link, shown.at(-1));
  const [header] = lines;
  const rows = shown.map((number) => ({
    number,
    cells: new Map(header.map((name, index) => [name, lines[number][index]])),
  }));
  const first = [...new Set([...keys, ...columns])];
  const rest = header.filter((name) => !first.includes(name));
  return [
    first.length && drawColumns(first, rows, meanings, columns),
    numbers.length > shown.length &&
      make("small", {}, `These are the first ${shown.length} of ${counted(numbers)}.`),
    rest.length && folded("The other columns", drawColumns(rest, rows, meanings, [])),
  ];
}

/** One table of a trace. `data` is the page's own, with its sets of rows and its columns' meanings. */
export function drawSource(source, data, withCells) {
  const { file } = source;
  const link = carried(file);
  const name = link
    ? make("a", { className: "data", href: "#sec-data" }, link.download)
    : make("span", {}, file);
  name.dataset.file = file;
  const [rows, among] = [source.rows, source.among].map((index) => rowsIn(data.rows[index]));
  const chosen = among.length > rows.length && ` (of ${counted(among)} looked at)`;
  const cells = withCells && link && rows.length && drawRows(link, rows, source, data.columns[file] ?? {});
  return make("dd", {}, name, nameRows(data.rows[source.rows]), chosen, cells);
}
