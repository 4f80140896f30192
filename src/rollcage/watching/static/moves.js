// The moves that can be clicked: places on the picture, named buttons for the others, and a form for any other action.

import { byId, element, rebuild, setText } from "./common.js";
import { keyLabel } from "./keyboard.js";

const MOST_BUTTONS = 32; // with more options than this, only the legal ones get a button
const REFUSAL_MILLISECONDS = 5000;
const DOUBLE_CLICK = "A double click is one move.";
const WAYS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

export const moveName = (label) => (/^-?\d+$/.test(label) ? `Action ${label}` : label);
export const hasBoard = (person) => Object.keys(person.regions).length > 0;

const isLegal = (turn, option) => Boolean(turn) && (turn.legal?.includes(option) ?? true);
const isOpen = (button) => button.ariaDisabled !== "true";
const moveButtons = () => [...document.querySelectorAll("button.move")];

let refusals = 0; // that the notice counts
let refusalTimer = null;
let pointedAt = null; // the move that the pointer went down on

// It stays for a while, as later moves may follow at once.
export function showRefusal(why, count = 1) {
  refusals += count;
  setText(byId("refused"), refusals > 1 ? `${refusals} moves weren't played. The last: ${why}` : `A move wasn't played. ${why}`);
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => {
    refusals = 0;
    setText(byId("refused"), "");
  }, REFUSAL_MILLISECONDS);
}

// A button that is replaced between the pointer's press and its release gets no click.
document.addEventListener("pointerup", () => {
  if (pointedAt && !pointedAt.isConnected) showRefusal("The position changed during the click.");
  pointedAt = null;
});

// `play(controller, isPress, row)` sends a move, or without a row whatever the controller holds.
export function showMoves(game, view, controllers, play) {
  const deciding = controllers.find(({ person }) => view.turns[person.agent]);
  const first = deciding ?? controllers.find(({ person }) => person.agent === view.agent);
  const shown = game.turnBased ? [first] : controllers;
  const onBoard = view.picture?.image && shown.length === 1 ? first.person.regions : {};
  const shape = [
    shown.map(({ person, inputs }) => [person.agent, view.turns[person.agent], inputs.map(({ key }) => keyLabel(key))]),
    view.realTime,
    Object.keys(onBoard),
  ];
  const context = { game, view, play };
  const focused = document.activeElement.dataset.move;
  rebuild(byId("places"), shape, () => Object.entries(onBoard).map(([option, region]) => place(context, first, Number(option), region)));
  rebuild(byId("moves"), shape, () =>
    shown.flatMap((controller) => {
      const parts = controller.isOneChoice ? namedButtons(context, controller, onBoard) : view.realTime ? [] : form(context, controller);
      const name = shown.length > 1 ? [element("span", {}, controller.person.name)] : [];
      return parts.length ? [element("div", { className: "moves" }, ...name, ...parts)] : [];
    }),
  );
  if (focused && document.activeElement === document.body) document.querySelector(`[data-move="${focused}"]`)?.focus();
}

function keysOf(controller, option) {
  const binding = controller.person.bindings.find(({ sets }) => sets[0] === option);
  return (binding?.keys ?? []).map((name) => keyLabel(controller.inputs.find((input) => input.name === name).key)).join("+");
}

function place(context, controller, option, [left, top, right, bottom]) {
  const button = moveButton(context, controller, option);
  button.ariaLabel = button.title = moveName(controller.person.options[0][option]);
  button.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
  const keys = keysOf(controller, option);
  const choices = context.view.turns[controller.person.agent]?.legal ?? controller.person.options[0];
  if (keys && choices.length <= MOST_BUTTONS) button.append(element("kbd", {}, keys));
  return button;
}

function namedButtons(context, controller, onBoard) {
  const labels = controller.person.options[0];
  const turn = context.view.turns[controller.person.agent];
  const isListed = (option) => !onBoard[option] && (labels.length <= MOST_BUTTONS || isLegal(turn, option));
  return [...labels.keys()].filter(isListed).map((option) => {
    const button = moveButton(context, controller, option);
    const keys = keysOf(controller, option);
    button.append(moveName(labels[option]));
    if (keys && keys !== labels[option].slice(-1)) button.append(element("kbd", {}, keys));
    return button;
  });
}

// One that is `disabled` would lose the keyboard's focus at every turn.
function moveButton({ game, view, play }, controller, option) {
  const { person } = controller;
  const button = element("button", { className: "move" });
  button.dataset.move = `${game.turnBased ? "" : person.agent} ${option}`;
  if (!isLegal(view.turns[person.agent], option)) Object.assign(button, { ariaDisabled: "true", tabIndex: -1 });
  if (view.realTime && !isOpen(button)) return button;
  button.onclick = ({ detail: clicks }) => {
    if (clicks && view.realTime) return; // the pointer has held it
    if (clicks > 1 && (game.turnBased || hasBoard(person))) return showRefusal(DOUBLE_CLICK);
    play(controller, true, [option]);
    if (view.realTime) play(controller, false);
  };
  button.onpointerdown = () => {
    pointedAt = view.realTime ? null : button;
    if (!view.realTime) return;
    controller.clicked = option;
    play(controller, true);
  };
  return button;
}

function form({ game, view, play }, controller) {
  const { person } = controller;
  const turn = view.turns[person.agent];
  const values = (controller.formRow ??= [...person.rest]);
  let first = 0; // of a choice's options, among those of all
  const fields = person.columns.map((_, column) => {
    const labels = person.options[column];
    if (!labels) return element("input", { type: "range", min: -1, max: 1, step: 0.01, value: values[column] });
    const options = labels.map((label, option) => {
      const disabled = !isLegal(turn ?? {}, first + option);
      return element("option", { value: option, disabled, selected: !disabled && option === values[column] }, label);
    });
    first += labels.length;
    return element("select", {}, ...options);
  });
  const onclick = ({ detail: clicks }) => {
    if (clicks > 1 && game.turnBased) showRefusal(DOUBLE_CLICK);
    else play(controller, true, (controller.formRow = fields.map((field) => Number(field.value))));
  };
  const submit = element("button", { ariaDisabled: String(!turn), onclick, onpointerdown: () => (pointedAt = submit) }, "Make this move");
  [...fields, submit].forEach((control, index) => (control.dataset.move = `${game.turnBased ? "" : person.agent} field ${index}`));
  return [...fields.map((field, column) => element("label", {}, person.columns[column], field)), submit];
}

// The cursor is the focus. It begins on the middle legal move, and then goes to the nearest one that way.
export function steerCursor(way) {
  const open = moveButtons().filter(isOpen);
  const centre = (button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  if (!moveButtons().includes(document.activeElement)) return open[Math.floor(open.length / 2)]?.focus();
  const [fromX, fromY] = centre(document.activeElement);
  const [wayX, wayY] = WAYS[way];
  const ahead = open.flatMap((button) => {
    const [x, y] = centre(button);
    const along = (x - fromX) * wayX + (y - fromY) * wayY;
    const across = Math.abs((x - fromX) * wayY + (y - fromY) * wayX);
    return along > 4 ? [{ button, distance: along + 3 * across }] : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.button.focus();
}

export function clickCursor() {
  if (moveButtons().includes(document.activeElement)) document.activeElement.click();
}
