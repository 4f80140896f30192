// The page of `rollcage play`.

import { byId, connect, element, format, rebuild, setText, tableRow } from "./common.js";
import { showBanner, showChip, showSelect, showSwitch } from "./common.js";
import { Controller } from "./controller.js";
import { BACK, BUTTONS, DIRECTIONS, FIRM, START, pads, readPads } from "./gamepad.js";
import { isUndo, keyLabel, keyOf, learnKey, learnLayout } from "./keyboard.js";
import { clickCursor, hasBoard, moveName, showMoves, showRefusal, steerCursor } from "./moves.js";
import { showScores, showObservation } from "./view.js";

const STALL_MILLISECONDS = 1000; // without a pulse from Rollcage
const MOST_SCORES = 8; // of more agents, only the people's are shown
const FIELD_KEYS = /^(arrow|page|home|end| |enter)/; // that a menu or a slider has a use for

let game = null;
let view = null;
let error = ""; // that ended the command
let controllers = [];
let listening = null; // the controller and the input whose key is being changed
let stallTimer = null;
let isStalled = false;
let isTabbing = false; // the focus was last moved by the keyboard, and not by a pointer
let pressedAt = null; // the step of the last press
let wereDown = new Set(); // of the places on a pad that steer the page
const keyOfCode = new Map(); // of the keys that are down

const send = connect({ game: showGame, view: showView, matches: showMatches, pulse: takePulse, error: showError });
const isRunning = () => view?.state === "playing" && view.realTime;
const isClosed = () => document.body.classList.contains("closed");
const showOwnMoves = () => showMoves(game, view, controllers, sendKeys);

function showGame(given) {
  game = given;
  document.title = `${game.title}: Rollcage`;
  setText(byId("title"), game.title);
  controllers = game.people.map((person) => new Controller(person, game));
  const isBoard = game.people.some(hasBoard);
  byId("stage").classList.toggle("has-board", isBoard);
  byId("on-board").hidden = !isBoard;
  byId("key-list").open = !isBoard;
  showKeys();
  learnLayout().then(showKeys);
}

async function showView(given) {
  const hasResumed = given.state !== view?.state || given.realTime !== view?.realTime;
  await showObservation(given);
  const refusals = view ? given.refused.count - view.refused.count : 0;
  if (refusals) showRefusal(given.refused.why, refusals);
  view = given;
  if (hasResumed) {
    sendAllKeys();
    showKeys();
  }
  const isOwn = (score) => game.people.some(({ agent }) => agent === score.agent);
  showScores({ ...view, scores: view.scores.length > MOST_SCORES ? view.scores.filter(isOwn) : view.scores });
  showOwnMoves();
  showState();
  setText(byId("step"), `step ${view.step.toLocaleString("en")}`);
  const paces = game.turnBased || game.isLive ? [] : [[true, "Real time"], [false, "Wait for me"]];
  showSwitch(byId("pace"), paces, view.realTime, (realTime) => send({ do: "pace", realTime }));
  const speeds = view.realTime ? game.speeds.map((speed) => [speed, `${speed}×`]) : [];
  showSwitch(byId("speed"), speeds, view.speed, (speed) => send({ do: "speed", speed }));
  setText(byId("rate"), view.realTime ? `${format(view.speed * game.rate)} steps a second` : "");
}

function takePulse() {
  const setStalled = (value) => {
    if (value === isStalled) return;
    isStalled = value;
    if (view && !isClosed()) showState();
  };
  setStalled(false);
  clearTimeout(stallTimer);
  stallTimer = setTimeout(setStalled, STALL_MILLISECONDS, true);
}

function showError(message) {
  error = message;
  showBanner("Rollcage has stopped", error);
}

function showState() {
  const { state } = view;
  const waitingFor = controllers.filter(({ person }) => view.turns[person.agent]?.chosen === false);
  const chips = { ready: "Ready", paused: "Paused", over: "Episode over", done: "Finished" };
  if (isStalled) showChip("Waiting for the game", "c1");
  else showChip(chips[state] ?? (view.realTime ? "Playing" : whoseTurn(waitingFor)), state === "playing" && waitingFor.length ? "c2" : "");

  const result = view.fault ? "The game failed" : view.result;
  const finished = [result && "Finished.", game.record && `The episodes are in ${game.record}.`].filter(Boolean).join(" ");
  if (error) showError(error);
  else if (state === "ready") showBanner("Ready", "Press one of your keys to start.");
  else if (state === "paused") showBanner("Paused", "Press one of your keys to go on.");
  else if (state === "over") showBanner(result, view.isLast ? "That was the last. Press Enter to finish." : "Press Enter for the next.");
  else if (state === "done") showBanner(result || "Finished", finished);
  else showBanner("");

  const go = { ready: "Start", paused: "Go on", over: view.isLast ? "Finish" : "Next" }[state];
  showButton(byId("go"), go ?? "Pause", go ? "Enter" : "Esc");
  byId("go").hidden = !go && (!view.realTime || Boolean(game.isLive));
  showButton(byId("again"), game.record ? "Discard and retry" : "Start again", "Backspace");
  byId("again").disabled = state === "ready";
  byId("undo").hidden = Boolean(game.noUndo) || view.realTime;
  byId("undo").ariaDisabled = String(!view.canUndo);

  const hasPicture = view.picture || view.observation?.some((leaf) => leaf.image);
  const noPicture = hasPicture ? "" : "The game's render() gives no picture, so this is its observation.";
  const noUndo = game.noUndo && !view.realTime ? `There is no undo. ${game.noUndo}` : "";
  setText(byId("note"), view.fault || [game.note || noPicture, noUndo].filter(Boolean).join("\n"));
}

function whoseTurn(waitingFor) {
  if (waitingFor.length) return controllers.length > 1 ? `Your move: ${waitingFor.map(({ person }) => person.name).join(", ")}` : "Your move";
  const mover = game.turnBased && view.scores.find((score) => score.deciding);
  return mover ? `${mover.name} to move` : "Waiting for the others";
}

function showButton(button, label, key) {
  rebuild(button, [label, key], () => [label, element("kbd", {}, key)]);
}

function showKeys() {
  const focusables = () => [...byId("keys").querySelectorAll("button, select")];
  const focused = focusables().indexOf(document.activeElement);
  const sections = controllers.flatMap((controller) => {
    const title = controllers.length > 1 ? [element("small", {}, controller.person.name)] : [];
    const rows = controller.inputs.flatMap((input) => keyRow(controller, input));
    const rest = view?.realTime && controller.isOneChoice ? [restChooser(controller)] : [];
    return [...title, element("div", { className: controller.inputs.length > 5 ? "keys dense" : "keys" }, ...rows), ...rest];
  });
  byId("keys").replaceChildren(...sections);
  focusables()[focused]?.focus();
  showHeld();
  if (view) showOwnMoves();
}

function keyRow(controller, input) {
  const isListening = listening?.input === input;
  const onclick = () => {
    listening = isListening ? null : { controller, input };
    pause();
    showKeys();
  };
  const uses = controller.person.bindings.filter((binding) => binding.keys.includes(input.name));
  const label = moveName((uses.find((binding) => binding.keys.length === 1) ?? uses[0]).label);
  const className = isListening ? "cap listening" : "cap";
  input.cap = element("button", { className, onclick, title: `Change the key for ${label}` }, isListening ? "…" : keyLabel(input.key));
  const place = controller.placeOf(input);
  return [input.cap, element("span", {}, label, ...(place ? [element("small", {}, `pad: ${place.name}`)] : []))];
}

function restChooser(controller) {
  const select = element("select");
  const options = controller.person.options[0].map((label, option) => [option, moveName(label)]);
  showSelect(select, [[null, "The game waits"], ...options], controller.rest?.[0] ?? null, (option) => {
    controller.rest = option === null ? null : [option];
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
  const rows = matches.rows.toReversed().map(({ index, ids, result, steps }) => {
    // The second of a double click would land on the row that takes this one's place.
    const onclick = ({ detail: clicks }) => clicks < 2 && send({ do: "discard", match: index });
    const discard = element("button", { className: "link", ariaLabel: `Discard episode ${ids}`, onclick }, "Discard");
    return tableRow("td", [game.record ? ids : String(index + 1), result, format(steps), game.record ? discard : ""]);
  });
  byId("matches").replaceChildren(tableRow("th", [game.record ? "Ids" : "", "Result", "Steps", ""]), ...rows);
}

// Input.

function sendKeys(controller, press, row = controller.row()) {
  if (press) pressedAt = view.step;
  send({ do: "keys", agent: controller.person.agent, row, rest: controller.rest, press, step: view?.step });
}

// Of those who share a key or a pad, only the person whose turn it is moves. Out of turn one is sent, to be refused.
function isMover(controller, sharing) {
  return !game.turnBased || controller === (sharing.find(({ person }) => view.turns[person.agent]) ?? sharing[0]);
}

function sendAllKeys() {
  for (const controller of controllers) sendKeys(controller, false);
}

// Half of a chord makes no action of its own. In real time it still starts the game.
const makesMove = (controller) => view.realTime || controller.active().length > 0;

function pause() {
  send({ do: "pause" });
  for (const controller of controllers) controller.releaseKeys();
  keyOfCode.clear();
  showHeld();
}

function go() {
  if (isStalled) return; // it would be heard later, and skip the news of a fault
  send({ do: "go" });
  sendAllKeys();
}

const goOrPause = () => (isRunning() ? pause() : go());
const undo = () => view.realTime || send({ do: "undo" });
const ownersOf = (key) => controllers.filter((controller) => controller.inputOn(key));

function setKey(key, isDown) {
  for (const controller of ownersOf(key)) {
    controller.setKey(key, isDown);
    sendKeys(controller, isDown && makesMove(controller) && isMover(controller, ownersOf(key)));
  }
  showHeld();
}

// Where the game waits, a held key goes on moving, but never ahead of what is shown.
function repeatKey(key) {
  const canRepeat = !view.realTime && !game.turnBased && !game.people.some(hasBoard);
  if (canRepeat && view.step !== pressedAt) setKey(key, true);
}

function rebind(key) {
  const { controller, input } = listening;
  if (key !== "escape" && key !== "tab") controller.rebind(input, key, game.turnBased ? [controller] : controllers);
  listening = null;
  showKeys();
}

// A menu or a slider keeps keys only if it was reached by keyboard, and no control keeps those of a running game.
function isForControl(control, key) {
  if (!control || control.ariaDisabled === "true" || (isRunning() && ownersOf(key).length)) return false;
  return control.matches("button, summary") ? key === " " || key === "enter" : isTabbing && FIELD_KEYS.test(key);
}

document.addEventListener("keydown", (event) => {
  if (!view || isClosed()) return;
  if (isUndo(event) && !view.realTime) {
    undo();
    return event.preventDefault();
  }
  const key = keyOf(event, (each) => ownersOf(each).length > 0);
  if (event.metaKey || event.altKey || (event.ctrlKey && !keyOfCode.size && key !== "control")) return;
  if (!event.shiftKey && learnKey(event.code, event.key)) showKeys();
  const control = event.target.closest("button, summary, select, input");
  if (key === "tab") isTabbing = true;

  if (event.repeat && (listening || key === "enter")) return event.preventDefault();
  if (listening) rebind(key);
  else if (keyOfCode.has(event.code)) repeatKey(key);
  else if (isForControl(control, key) && !(event.repeat && key === " ")) return;
  else if (ownersOf(key).length && !(key === "enter" && view.state === "over")) {
    if (!control?.matches(".move")) control?.blur();
    keyOfCode.set(event.code, key);
    setKey(key, true);
  } else if (key.startsWith("arrow") && !view.realTime) steerCursor(key.slice("arrow".length));
  else if (event.repeat) return;
  else if (key === "enter" && view.state === "playing" && control?.dataset.move) control.click(); // out of turn
  else if (key === "enter") go();
  else if (key === "escape") {
    control?.blur();
    if (view.realTime) goOrPause();
  } else if (key === "backspace") send({ do: "again" });
  else return;
  event.preventDefault();
});

document.addEventListener("keyup", (event) => {
  if (keyOfCode.has(event.code)) setKey(keyOfCode.get(event.code), false);
  keyOfCode.delete(event.code);
});

document.addEventListener("pointerdown", () => (isTabbing = false));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    for (const controller of controllers.filter(({ clicked }) => clicked !== null)) {
      controller.clicked = null;
      sendKeys(controller, false);
    }
  });
}
window.addEventListener("blur", pause);
byId("key-list").onclick = ({ detail, target }) => detail && target.closest("summary")?.blur(); // or it would take Space

// What a pad does to the page. It has a cursor where the game waits, and has no use for those places.
function padCommands() {
  const commands = new Map([[START, goOrPause], [BACK, undo]]);
  const isSteered = ({ isOneChoice, inputs }) => isOneChoice && inputs.every(({ usual }) => usual?.axis === undefined);
  if (view.realTime || !controllers.every(isSteered)) return commands;
  for (const [way, place] of Object.entries(DIRECTIONS)) commands.set(place, () => steerCursor(way));
  const hasCursor = document.activeElement.matches(".move");
  return hasCursor ? commands.set(BUTTONS[0], view.state === "over" ? go : clickCursor) : commands;
}

function takePads() {
  if (readPads()) {
    controllers.forEach((controller, index) => (controller.pad = pads[index] ?? (game.turnBased ? pads.find(Boolean) : null)));
    showKeys();
  }
  const isDown = (place) => pads.some((pad) => pad?.strength(pad.find(place)) >= FIRM);
  const pushed = [...padCommands()].filter(([place]) => isDown(place) && !wereDown.has(place));
  wereDown = new Set([START, BACK, BUTTONS[0], ...Object.values(DIRECTIONS)].filter(isDown));
  if (listening) {
    const { controller, input } = listening;
    const place = (listening.pushed ??= controller.pad?.listen())?.();
    if (!place) return;
    controller.rebindPad(input, place);
    listening = null;
    return showKeys();
  }
  for (const [, command] of pushed) command();
  for (const controller of controllers) {
    const change = controller.readPad();
    if (!change) continue;
    const sharing = controllers.filter(({ pad }) => pad === controller.pad);
    sendKeys(controller, change === "press" && !pushed.length && makesMove(controller) && isMover(controller, sharing));
    showHeld();
  }
}
setInterval(() => view && takePads(), 8); // a gamepad sends no events

byId("go").onclick = goOrPause;
byId("undo").onclick = undo;
byId("again").onclick = () => send({ do: "again" });
byId("finish").onclick = () => send({ do: "finish" });
byId("reset").onclick = () => {
  for (const controller of controllers) {
    controller.reset();
    controller.save();
  }
  sendAllKeys();
  showKeys();
};
