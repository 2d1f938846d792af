// Draws a game of patterns: its flips or cards, and the score of many games.

import { html, table } from "./controls.js";
import { COMPUTER, YOU } from "./duel-logic.js";
import { Fraction } from "./fraction.js";
import { chances, DRAW } from "./match-logic.js";
import { counted, grouped, percent } from "./text.js";

export const SIDES = ["sg-you", "sg-computer"];

const COIN = { name: "coin", H: "H", T: "T", step: "Flip", noun: "flip" };
const DECK = { name: "deck", H: "R", T: "B", step: "Turn a card", noun: "card" };
export const WORDS = {
  coin: COIN,
  tricks: { ...DECK, points: "Tricks" },
  cards: { ...DECK, points: "Cards" },
};

export const spelled = (game, pattern) => [...pattern].map((symbol) => WORDS[game][symbol]).join("");
export const tokenClass = (game, symbol) => `sg-token sg-${WORDS[game].name}-${symbol.toLowerCase()}`;
export const token = (game, symbol) => html("span", { class: tokenClass(game, symbol) }, WORDS[game][symbol]);

/** The flips or cards so far, with a frame around each pattern that scored. */
export function drawTurns({ game, turns }, length) {
  const drawn = [];
  for (const { symbol, scorer, worth } of turns) {
    drawn.push(token(game, symbol));
    if (scorer < 0) continue;
    const name = html("small", {}, scorer === YOU ? "you" : "computer", game === "cards" && ` +${worth}`);
    drawn.push(html("span", { class: `sg-trick ${SIDES[scorer]}` }, drawn.splice(-length), name));
  }
  return drawn;
}

export function tell({ game, turns, points, winner }) {
  const words = WORDS[game];
  const count = counted(turns.length, words.noun);
  const score = words.points ? ` ${words.points}: you ${points[YOU]}, the computer ${points[COMPUTER]}.` : "";
  const result = ["You win.", "The computer wins.", "A draw."][winner] ?? "";
  return [`${count}, the last ${spelled(game, turns.at(-1).symbol)}.${score} `, html("strong", {}, result)];
}

export function drawScore(game, patterns, score) {
  const games = score.reduce((a, b) => a + b);
  const exact = chances(game, ...patterns);
  const shares = exact.map((chance) => chance.toNumber());
  const line = (name, outcome, chance) => [
    name,
    games ? `${grouped(score[outcome])} (${percent(score[outcome] / games)})` : "0",
    chance,
  ];
  const chance = (side) =>
    game === "coin" ? `${exact[side]} (${percent(shares[side])})` : percent(shares[side], 2);
  const rows = [line("You", YOU, chance(YOU)), line("Computer", COMPUTER, chance(COMPUTER))];
  const drawn = new Fraction(1, 1).minus(exact[YOU]).minus(exact[COMPUTER]);
  if (game !== "coin") rows.push(line("Draw", DRAW, percent(drawn.toNumber(), 2)));
  return table(["", `Of ${counted(games, "game")}`, "Chance"], rows);
}
