// The files that the page carries: downloading them, and reading a table's rows.

import { all, make } from "./elements.js";

export const carried = (file) => all("#sec-data a[download]").find((link) => link.dataset.file === file);

function bytesOf(link) {
  const binary = atob(link.getAttribute("href").split(",")[1]);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function download(link) {
  // Some browsers refuse to save a long data: address, and none a blob.
  const [, type] = link.getAttribute("href").match(/^data:([^;,]*)/);
  link.dataset.blob ??= URL.createObjectURL(new Blob([bytesOf(link)], { type }));
  make("a", { href: link.dataset.blob, download: link.download }).click();
}

/** The lines of a CSV file as lists of cells, from its heading, which is line 0, up to line `last`. */
export function readCsv(link, last) {
  const text = new TextDecoder().decode(bytesOf(link));
  const lines = [[]];
  for (const [, quoted, bare, end] of text.matchAll(/(?:"([^"]*(?:""[^"]*)*)"|([^,\r\n]*))(,|\r?\n|$)/g)) {
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === ",") continue;
    if (lines.length > last) break;
    lines.push([]);
  }
  return lines;
}

/** A link to a file downloads it, and a link to all the data unfolds their list. */
export function onLink(event) {
  const named = event.target.closest("a[data-file]");
  const link = named && carried(named.dataset.file);
  if (link) {
    event.preventDefault();
    download(link);
  } else if (event.target.closest('a[href="#sec-data"]')) {
    document.querySelector("#sec-data details")?.setAttribute("open", "");
  }
}
