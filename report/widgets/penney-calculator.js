// Any two patterns: their overlaps, their exact odds and waits, and a live simulation.

import {
  button,
  checked,
  field,
  html,
  problem,
  readFields,
  row,
  setUsable,
  status,
  table,
} from "./controls.js";
import { drawConvergence, FEWEST, MOST } from "./convergence.js";
import { Fraction } from "./fraction.js";
import { drawOverlaps } from "./overlaps.js";
import { coinOdds, interval, meanWait, readPattern, refuseNested, Simulation } from "./penney-logic.js";
import { grouped } from "./text.js";

const GROWTH = 1.06; // of the number of games, from one frame to the next
const FLIPS_A_FRAME = 1_000_000;

const withDecimal = (exact, places) =>
  exact.bottom === 1n ? `${exact}` : `${exact} (${exact.toNumber().toFixed(places)})`;

function drawExact(a, b) {
  const { odds, win, meanFlips } = coinOdds(a, b);
  const reduced = new Fraction(...odds);
  const ratios = new Set([odds.join(" : "), `${reduced.top} : ${reduced.bottom}`]);
  const line = (name, pattern, chance) => [name, withDecimal(chance, 4), grouped(meanWait(pattern))];
  return [
    table(
      ["Pattern", "Chance to come first", "Mean wait alone"],
      [line("A", a, win[0]), line("B", b, win[1])],
    ),
    html(
      "p",
      {},
      "The odds for B against A are ",
      html("span", { class: "sg-formula" }, "(AA − AB) : (BB − BA)"),
      [...ratios].flatMap((ratio) => [" = ", html("strong", { class: "sg-formula" }, ratio)]),
      `. The mean number of flips in a game is ${withDecimal(meanFlips, 2)}.`,
    ),
  ];
}

function liveSimulation() {
  let simulation, patterns, exact;
  let frame = null;
  const chart = html("div", { class: "sg-chart" });
  const report = status();
  const runner = button("", () => (frame ? pause() : run()), { class: "sg-button sg-main" });
  const restarter = button("Start again", () => reset(patterns));

  function show() {
    const { games, wins, history } = simulation;
    chart.replaceChildren(drawConvergence(history, exact, Math.max(chart.clientWidth, 240)));
    runner.textContent = frame ? "Pause" : games && games < MOST ? "Carry on" : "Simulate";
    setUsable(restarter, games > 0);
    // A screen reader waits for the last count, and skips those of each frame.
    report.setAttribute("aria-busy", Boolean(frame));
    if (!games) return report.replaceChildren("Play games at random, and watch B’s share close in.");
    const [low, high] = interval(wins, games).map((end) => end.toFixed(4));
    report.textContent =
      `B won ${grouped(wins)} of ${grouped(games)} games: ${(wins / games).toFixed(4)}, ` +
      `with a 95% Wilson interval of ${low} to ${high}.`;
  }

  function run() {
    if (simulation.games === MOST) simulation = new Simulation(patterns);
    simulation.advance(Math.min(Math.max(Math.ceil(simulation.games * GROWTH), FEWEST), MOST), FLIPS_A_FRAME);
    frame = simulation.games < MOST ? requestAnimationFrame(run) : null;
    show();
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = null;
    show();
  }

  function reset(chosen) {
    patterns = chosen;
    exact = coinOdds(...patterns).win[1].toNumber();
    simulation = new Simulation(patterns);
    pause();
  }

  addEventListener("resize", show);
  return {
    element: html("div", {}, html("div", { class: "sg-run" }, runner, restarter, report), chart),
    reset,
    pause,
  };
}

export function mount(root) {
  const box = { size: 14, class: "sg-pattern", autocapitalize: "characters" };
  const fields = [
    field("Pattern A", "TTHH", readPattern, update, box),
    field("Pattern B", "HTTH", readPattern, update, box),
  ];
  const message = problem();
  const diagrams = html("div", { class: "sg-overlaps" });
  const exact = html("div", { "aria-live": "polite" });
  const live = liveSimulation();
  // The answer comes before its working, which can fill two screens of a phone.
  const results = html("div", { class: "sg-results" }, exact, diagrams, live.element);

  function update() {
    const patterns = checked(message, () => {
      const read = readFields(fields);
      refuseNested(...read);
      return read;
    });
    results.inert = !patterns;
    if (!patterns) return live.pause();
    const [A, B] = patterns;
    const columns = Math.max(A.length, B.length);
    const named = { A, B };
    diagrams.classList.toggle("sg-wide", columns > 5);
    diagrams.replaceChildren(
      ...["AA", "AB", "BB", "BA"].map((name) => drawOverlaps(name, named[name[0]], named[name[1]], columns)),
    );
    exact.replaceChildren(...drawExact(A, B));
    live.reset(patterns);
  }

  root.append(row(fields.map((each) => each.element)), message, results);
  update();
}
