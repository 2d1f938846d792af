// Numbers in words, and the error for what a reader mistyped.

export class BadInput extends Error {}

export function quoted(text) {
  if (!text) return "An empty box";
  return `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;
}

/** Without the brackets or quotation marks in which a paper sets it. */
export const unwrapped = (text) => text.replace(/^[\s{[("'“‘]+|[\s}\])"'”’]+$/g, "");

export const grouped = (number) => number.toLocaleString("en-US");

export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** With more places where fewer would pass a near certainty off as a certainty, or a small chance as none. */
export function percent(share, places = 1) {
  const rounded = (100 * share).toFixed(places);
  const misleads = share > 0 && share < 1 && [0, 100].includes(Number(rounded));
  return misleads ? percent(share, places + 1) : `${rounded}%`;
}
