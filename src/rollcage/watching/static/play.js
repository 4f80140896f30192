// The page of `rollcage play`.

import { byId, connect, element, format, rebuild, setText, tableRow } from "./common.js";
import { showBanner, showChip, showSelect, showSwitch } from "./common.js";
import { Controller, keyName, padName } from "./controller.js";
import { showScores, showObservation } from "./view.js";

const MOST_BUTTONS = 32; // with more options than this, only the legal ones get a button
const START_BUTTON = 9;
const CURSOR_BUTTONS = new Map([[14, -1], [15, 1], [0, 0]]); // left, right, and A to choose

let game = null;
let view = null;
let controllers = [];
let listening = null; // the controller and the input whose key is being changed
let pads = [];
let wereDown = new Set(); // of the buttons that steer the page
const keyOfCode = new Map(); // Shift can change a key's name between its press and its release

const send = connect({ game: showGame, view: showView, matches: showMatches });
const sendKeys = (controller, press, row = controller.row()) => send({ do: "keys", agent: controller.person.agent, row, press });
const isOneChoice = (person) => person.columns.length === 1 && person.options.length === 1;
const isRunning = () => view?.state === "playing" && view.realTime;

function showGame(given) {
  game = given;
  document.title = `${game.title}: Rollcage`;
  setText(byId("title"), game.title);
  controllers = game.people.map((person) => new Controller(person, game.title));
  for (const controller of controllers) sendKeys(controller, false);
  showKeys();
}

async function showView(given) {
  const isFirst = !view;
  const hasResumed = given.state !== view?.state || given.realTime !== view?.realTime;
  view = given;
  if (hasResumed) for (const controller of controllers) sendKeys(controller, false);
  if (isFirst || hasResumed) showKeys();
  await showObservation(view);
  showScores(view);
  showState();
  showMoves();
  setText(byId("step"), `step ${view.step.toLocaleString("en")}`);
  const hasPicture = view.picture || view.observation?.some((leaf) => leaf.image);
  const noPicture = hasPicture || game.note ? "" : "The game's render() gives no picture, so this is its observation.";
  setText(byId("note"), view.fault || game.note || noPicture);
  const paces = game.turnBased ? [] : [[true, "Real time"], [false, "Wait for me"]];
  showSwitch(byId("pace"), paces, view.realTime, (realTime) => send({ do: "pace", realTime }));
  byId("speed").hidden = !view.realTime;
  const speeds = game.speeds.map((speed) => [speed, `${speed}× · ${format(speed * game.rate)}/s`]);
  showSelect(byId("speed"), speeds, view.speed, (speed) => send({ do: "speed", speed }));
}

function showState() {
  const { state } = view;
  const waitingFor = controllers.filter(({ person }) => view.turns[person.agent]?.chosen === false);
  const names = controllers.length > 1 ? `: ${waitingFor.map(({ person }) => person.name).join(", ")}` : "";
  const turn = waitingFor.length ? `Your move${names}` : "Waiting for the others";
  const chips = { ready: "Ready", paused: "Paused", over: "Episode over", done: "Finished" };
  showChip(chips[state] ?? (view.realTime ? "Playing" : turn), state === "playing" && waitingFor.length ? "c2" : "");

  if (state === "ready") showBanner("Ready", "Press one of your keys to start.");
  else if (state === "paused") showBanner("Paused", "Press one of your keys to go on.");
  else if (state === "over") showBanner(outcome(), view.isLast ? "That was the last. Press Enter to finish." : "Press Enter for the next.");
  else if (state === "done") showBanner("Finished", game.record ? `The episodes are in ${game.record}.` : "");
  else showBanner("");

  const go = { ready: "Start", paused: "Go on", over: view.isLast ? "Finish" : "Next" }[state];
  showButton(byId("go"), go ?? "Pause", go ? "Enter" : "Esc");
  byId("go").hidden = !go && !view.realTime;
  showButton(byId("again"), game.record ? "Discard and retry" : "Start again", "Backspace");
  byId("again").disabled = state === "ready";
}

function showButton(button, label, key) {
  rebuild(button, [label, key], () => [label, element("kbd", {}, key)]);
}

function outcome() {
  const own = view.scores.filter((score) => controllers.some(({ person }) => person.agent === score.agent));
  if (view.fault) return "The game failed";
  if (own.length !== 1) return own.map((score) => `${score.name} ${format(score.total)}`).join(" · ");
  const { total } = own[0];
  const isZeroSum = view.scores.length > 1 && !view.scores.reduce((sum, score) => sum + score.total, 0);
  if (game.turnBased && isZeroSum) return total > 0 ? "You won" : total < 0 ? "You lost" : "A draw";
  return `Return ${format(total)}`;
}

// Buttons for the options of a single choice. Where the game waits, a form for any other action.
function showMoves() {
  const deciding = controllers.filter(({ person }) => view.turns[person.agent]);
  const shown = game.turnBased ? [deciding[0] ?? controllers.find(({ person }) => person.agent === view.agent)] : controllers;
  const shape = shown.map(({ person, inputs }) => [person.agent, view.turns[person.agent], inputs.map(({ key }) => key)]);
  rebuild(byId("moves"), [shape, view.realTime], () =>
    shown.map((controller) => {
      const parts = isOneChoice(controller.person) ? optionButtons(controller) : view.realTime ? [] : moveForm(controller);
      const name = shown.length > 1 && parts.length ? [element("label", {}, controller.person.name)] : [];
      return element("div", { className: "moves" }, ...name, ...parts);
    }),
  );
  const [controller] = shown;
  byId("columns").hidden = !controller.person.board || !view.picture?.image;
  rebuild(byId("columns"), shape, () =>
    controller.person.board ? controller.person.options[0].map((label, option) => optionButton(controller, option, { ariaLabel: label })) : [],
  );
}

// Left and right move a cursor over the legal moves, where the game has no use for them. Returns whether they did.
function steerCursor(way) {
  const buttons = [...byId("moves").querySelectorAll("button:enabled")];
  const isTaken = controllers.some(({ inputs }) => inputs.some(({ pad }) => pad?.axis !== undefined));
  if (view.realTime || isTaken || !isOneChoice(controllers[0].person) || !buttons.length) return false;
  const at = buttons.findIndex((button) => button.classList.contains("held"));
  if (way === 0) buttons[at]?.click();
  else {
    const next = at < 0 ? Math.floor(buttons.length / 2) : (at + way + buttons.length) % buttons.length;
    buttons.forEach((button, index) => button.classList.toggle("held", index === next));
    buttons[next].scrollIntoView({ block: "nearest" });
  }
  return way !== 0 || at >= 0;
}

const isLegal = (turn, option) => Boolean(turn) && (turn.legal?.includes(option) ?? true);

function optionButtons(controller) {
  const { person } = controller;
  const labels = person.options[0];
  const turn = view.turns[person.agent];
  const listed = [...labels.keys()].filter((option) => labels.length <= MOST_BUTTONS || isLegal(turn, option));
  return listed.map((option) => {
    const binding = person.bindings.find(({ sets }) => sets[0] === option);
    const keys = (binding?.keys ?? []).map((name) => keyName(controller.inputs.find((input) => input.name === name).key));
    const button = optionButton(controller, option);
    button.append(labels[option]);
    if (keys.length && keys.join() !== labels[option].slice(-1)) button.append(element("kbd", {}, keys.join("+")));
    return button;
  });
}

function optionButton(controller, option, properties = {}) {
  const button = element("button", { disabled: !isLegal(view.turns[controller.person.agent], option), ...properties });
  const hold = (held) => {
    controller.clicked = held;
    sendKeys(controller, held !== null);
  };
  if (view.realTime) {
    button.onpointerdown = () => hold(option);
    button.onpointerup = button.onpointerleave = button.onpointercancel = () => controller.clicked === option && hold(null);
  } else button.onclick = () => sendKeys(controller, true, [option]);
  return button;
}

function moveForm(controller) {
  const { person } = controller;
  const turn = view.turns[person.agent];
  let first = 0; // of a choice's options, among those of all
  const fields = person.columns.map((_, column) => {
    const labels = person.options[column];
    if (!labels) return element("input", { type: "range", min: -1, max: 1, step: 0.01, value: controller.last[column] });
    const options = labels.map((label, option) => {
      const disabled = !isLegal(turn, first + option);
      return element("option", { value: option, disabled, selected: !disabled && option === controller.last[column] }, label);
    });
    first += labels.length;
    return element("select", {}, ...options);
  });
  const onclick = () => sendKeys(controller, true, (controller.last = fields.map((field) => Number(field.value))));
  const labelled = fields.map((field, column) => element("label", {}, person.columns[column], field));
  return [...labelled, element("button", { disabled: !turn, onclick }, "Make this move")];
}

function showKeys() {
  const sections = controllers.flatMap((controller) => {
    const { person } = controller;
    const rows = controller.inputs.flatMap((input) => {
      const isListening = listening?.input === input;
      const onclick = () => {
        listening = isListening ? null : { controller, input };
        pause();
        showKeys();
      };
      const className = isListening ? "cap listening" : "cap";
      input.cap = element("button", { className, onclick }, isListening ? "…" : keyName(input.key));
      const uses = person.bindings.filter((binding) => binding.keys.includes(input.name));
      const label = (uses.find((binding) => binding.keys.length === 1) ?? uses[0]).label;
      const onPad = padOf(controller) && input.pad ? [element("small", {}, `pad: ${padName(input.pad)}`)] : [];
      return [input.cap, element("span", {}, /^-?\d+$/.test(label) ? `action ${label}` : label, ...onPad)];
    });
    const title = controllers.length > 1 ? [element("small", {}, person.name)] : [];
    const rest = view?.realTime && isOneChoice(person) ? [restChooser(controller)] : [];
    return [...title, element("div", { className: controller.inputs.length > 5 ? "keys dense" : "keys" }, ...rows), ...rest];
  });
  byId("keys").replaceChildren(...sections);
  showHeld();
}

function restChooser(controller) {
  const select = element("select");
  const options = controller.person.options[0].map((label, option) => [option, /^-?\d+$/.test(label) ? `action ${label}` : label]);
  showSelect(select, [[null, "the last action"], ...options], controller.rest[0], (option) => {
    controller.rest = [option];
    controller.save();
    sendKeys(controller, false);
  });
  return element("label", { className: "keys" }, "With no key", select);
}

function showHeld() {
  for (const controller of controllers) for (const input of controller.inputs) input.cap.classList.toggle("held", controller.isHeld(input));
}

function showMatches(matches) {
  const goal = game.episodes ? ` of ${game.episodes}` : "";
  byId("kept").hidden = !game.record;
  setText(byId("kept"), `Recording: ${matches.kept}${goal} kept`);
  byId("played").hidden = !matches.rows.length;
  const rows = matches.rows.toReversed().map((row) => {
    const onclick = () => send({ do: "discard", match: row.index });
    const discard = game.record && !row.discarded ? element("button", { className: "link", onclick }, "Discard") : "";
    const cells = [String(row.index + 1), row.whole ? format(row.total) : "cut short", format(row.steps), discard];
    return tableRow("td", cells, { className: row.discarded ? "discarded-row" : "" });
  });
  byId("matches").replaceChildren(tableRow("th", ["", "Return", "Steps", ""]), ...rows);
}

// Input.

function pause() {
  send({ do: "pause" });
  for (const controller of controllers) controller.releaseKeys();
  showHeld();
}

// At a shared keyboard, only the person whose turn it is moves.
function setKey(key, isPress) {
  const owners = controllers.filter((controller) => controller.setKey(key, isPress));
  for (const controller of owners) sendKeys(controller, isPress && (!game.turnBased || Boolean(view?.turns[controller.person.agent])));
  showHeld();
  return owners.length > 0;
}

const goOrPause = () => (isRunning() ? pause() : send({ do: "go" }));

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isShortcut = event.metaKey || event.altKey || (event.ctrlKey && !keyOfCode.size && key !== "control");
  if (!view || isShortcut) return;
  if (listening) {
    if (key !== "escape") listening.controller.rebind(listening.input, key);
    listening = null;
    showKeys();
    showMoves();
    return event.preventDefault();
  }
  if (event.target.closest("select, input") || (event.target.closest("button") && [" ", "enter"].includes(key))) return;
  if (keyOfCode.has(event.code)) return event.preventDefault(); // it is repeating
  if (!(key === "enter" && view?.state === "over") && setKey(key, true)) keyOfCode.set(event.code, key);
  else if (event.repeat) return;
  else if (key === "enter") steerCursor(0) || send({ do: "go" });
  else if (key === "arrowleft" || key === "arrowright") steerCursor(key === "arrowleft" ? -1 : 1);
  else if (key === "escape") goOrPause();
  else if (key === "backspace") send({ do: "again" });
  else return;
  event.preventDefault();
});

document.addEventListener("keyup", (event) => {
  if (keyOfCode.has(event.code)) setKey(keyOfCode.get(event.code), false);
  keyOfCode.delete(event.code);
});

window.addEventListener("blur", () => {
  keyOfCode.clear();
  pause();
});

const padOf = (controller) => pads[controllers.indexOf(controller)] ?? (game.turnBased ? pads[0] : undefined);

const isDown = (button) => pads.some((pad) => pad.buttons[button]?.pressed);

function readPads() {
  const count = pads.length;
  pads = navigator.getGamepads().filter(Boolean);
  if (pads.length !== count) showKeys();
  const pushed = listening ? (padOf(listening.controller)?.buttons.findIndex((button) => button.pressed) ?? -1) : -1;
  if (pushed >= 0) {
    listening.controller.rebindPad(listening.input, pushed);
    listening.controller.readPad(padOf(listening.controller)); // so that this press isn't a move too
    listening = null;
    showKeys();
  }
  const isNew = (button) => isDown(button) && !wereDown.has(button);
  const isSteering = [...CURSOR_BUTTONS].some(([button, way]) => isNew(button) && steerCursor(way));
  if (isNew(START_BUTTON)) goOrPause();
  wereDown = new Set([START_BUTTON, ...CURSOR_BUTTONS.keys()].filter(isDown));
  for (const controller of controllers) {
    const change = controller.readPad(padOf(controller));
    if (!change || isSteering) continue;
    sendKeys(controller, change === "press" && (!game.turnBased || Boolean(view.turns[controller.person.agent])));
    showHeld();
  }
}
setInterval(() => view && readPads(), 8); // a gamepad sends no events

byId("go").onclick = goOrPause;
byId("again").onclick = () => send({ do: "again" });
byId("finish").onclick = () => send({ do: "finish" });
byId("reset").onclick = () => {
  for (const controller of controllers) {
    controller.reset();
    controller.save();
    sendKeys(controller, false);
  }
  showKeys();
  showMoves();
};
