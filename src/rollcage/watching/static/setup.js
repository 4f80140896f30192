// The page of `rollcage setup`. Rollcage holds the draft; this shows it, and sends each change.

import { byId, connect, element, format, rebuild, setText, showChip, showSwitch } from "./common.js";

const TOOLS = {
  play: ["Play", "Click the picture, and your keys and mouse go to the game."],
  digits: ["Digits", "Drag a box around a number, with room for it to grow."],
  bar: ["Bar", "Drag a box over the whole length of a bar."],
  count: ["Count", "Drag a box around things to count, such as lives."],
  patch: ["Patch", "Freeze the game while something shows, such as its game over, and drag a box inside that."],
  picture: ["Crop", "Drag a box around what the agent should see."],
};
const USUAL_NAMES = { digits: "score", bar: "health", count: "lives", patch: "over" };
const ON_DESKTOP = "Play in the game's own window, and keep this one from covering it.";
const BUTTONS = ["mouse_left", "mouse_middle", "mouse_right"];
const SMALLEST_BOX = 2; // pixels of the game

const game = byId("game");
const fields = [...document.querySelectorAll("[data-field]")];
const held = new Set();
let draft;
let view;
let tool = "play";
let picking = null; // the reading whose colour the next click gives
let corner = null; // of a box that is being dragged
let recording = null; // the script that key presses are added to, and when the last came

const send = connect({
  draft(content) {
    draft = content;
    showDraft();
    if (view) showView();
  },
  view(content) {
    view = content;
    if (draft) showView();
  },
});

function showDraft() {
  document.title = `${draft.title} · Rollcage`;
  setText(byId("title"), draft.title);
  showChip(draft.isSaved ? "Saved" : "Not saved");
  setText(byId("problem"), draft.problem);
  setText(byId("next"), draft.isSaved ? `Next: ${draft.next}` : "");
  setText(byId("freeze"), draft.isFrozen ? "Unfreeze" : "Freeze");
  byId("grey").checked = Boolean(draft.picture?.grey);
  byId("js").hidden = byId("add-js").hidden = !draft.runsJavaScript;
  game.style.setProperty("--ratio", draft.size[0] / draft.size[1]);
  // What couldn't be read stays as it was typed, to be mended.
  for (const field of fields) {
    if (field !== document.activeElement && !(draft.problem && field.value)) field.value = draft.fields[field.dataset.field];
  }
  for (const button of document.querySelectorAll("[data-record]")) {
    button.hidden = draft.isOnDesktop;
    button.ariaPressed = String(recording?.script === button.dataset.record);
  }
  const boxed = draft.readings.filter((reading) => reading.box);
  byId("boxes").replaceChildren(
    ...(draft.picture?.box ? [boxAt(draft.picture.box, "seen", "box wide")] : []),
    ...boxed.map((reading) => boxAt(reading.box, reading.name, "box")),
  );
  const list = byId("readings");
  const focused = list.contains(document.activeElement) && document.activeElement.ariaLabel;
  rebuild(list, draft.readings, () => draft.readings.map(readingCard));
  if (focused) [...list.querySelectorAll("[aria-label]")].find((each) => each.ariaLabel === focused)?.focus();
  showTool();
}

function showTool() {
  const choices = Object.entries(TOOLS).map(([name, [label]]) => [name, label]);
  showSwitch(byId("tool"), choices, picking ? null : tool, (chosen) => {
    tool = chosen;
    picking = null;
    showTool();
  });
  game.classList.toggle("playing", tool === "play" && !picking);
  const hint = tool === "play" && draft.isOnDesktop ? ON_DESKTOP : TOOLS[tool][1];
  setText(byId("hint"), picking ? `Click the colour of ${picking} in the picture.` : hint);
}

function showView() {
  byId("picture").src = view.picture.image;
  byId("seen").hidden = !view.seen;
  if (view.seen) byId("seen").src = view.seen.image;
  setText(byId("earned"), format(view.earned));
  setText(byId("ended"), view.hasEnded ? "yes" : "no");
  for (const output of document.querySelectorAll(".reading output")) {
    const [, value = "–", problem = ""] = view.values.find(([name]) => name === output.dataset.name) ?? [];
    setText(output, value);
    output.title = problem;
  }
}

function boxAt(box, label, className) {
  const node = element("div", { className }, element("span", {}, label));
  place(node, box);
  return node;
}

function place(node, [x, y, width, height]) {
  const share = (pixels, axis) => `${(100 * pixels) / draft.size[axis]}%`;
  Object.assign(node.style, { left: share(x, 0), top: share(y, 1), width: share(width, 0), height: share(height, 1) });
}

function readingCard({ name, kind, colour, samples, options, box }) {
  const row = (...children) => element("div", { className: "row" }, ...children);
  const button = (label, onclick, ...children) => element("button", { ariaLabel: `${label} ${name}`, onclick }, ...children);
  const option = (key, label, placeholder) => {
    const isFlag = key === "rises";
    const input = element("input", isFlag ? { type: "checkbox", checked: options[key] } : { value: options[key] ?? "", placeholder });
    input.ariaLabel = `${name}: ${label}`;
    input.onchange = () => send({ do: "option", name, option: key, value: isFlag ? input.checked : input.value });
    return element("label", {}, label, input);
  };
  const output = element("output", { ariaLabel: `Value of ${name}`, ariaLive: "off" });
  output.dataset.name = name;
  const swatch = element("i");
  swatch.style.background = colour || "none";
  const pick = () => {
    picking = name;
    send({ do: "freeze", on: true });
    showTool();
  };
  const card = element("div", { className: "reading" });
  card.append(
    row(
      element("b", {}, name),
      kind,
      output,
      element("span", { className: "gap" }),
      ...(box ? [button("Pick the colour of", pick, swatch, "Colour")] : []),
      button("Remove", () => send({ do: "remove", name }), "Remove"),
    ),
  );
  if (kind === "js") card.append(row(option("js", "JavaScript", "")));
  if (kind === "digits") card.append(...labelling(name, samples));
  const numbers = kind === "patch" ? [] : [option("most_change", "Most change", "any"), option("rises", "Only rises")];
  card.append(row(...(box ? [option("tolerance", "Tolerance", "usual")] : []), option("unless", "Unless", "flash"), ...numbers));
  return card;
}

// The picture stands still while a person types what it shows.
function labelling(name, samples) {
  const input = element("input", { ariaLabel: `What ${name} shows`, placeholder: "What does it show?" });
  input.onfocus = () => send({ do: "freeze", on: true });
  const onsubmit = (event) => {
    event.preventDefault();
    send({ do: "label", name, text: input.value });
    input.value = "";
    game.focus();
  };
  const missing = [..."0123456789"].filter((digit) => !samples.join("").includes(digit));
  const remove = (text) => () => send({ do: "unlabel", name, text });
  return [
    element("form", { className: "row", onsubmit }, input, element("button", {}, "Label")),
    element(
      "div",
      { className: "row" },
      ...samples.map((text) => element("button", { ariaLabel: `Forget ${text}`, onclick: remove(text) }, `${text} ×`)),
      missing.length ? `Still to label: ${missing.join(" ")}` : "All ten digits are labelled.",
    ),
  ];
}

function pixelAt(event) {
  const frame = game.getBoundingClientRect();
  const shares = [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height];
  return shares.map((share, axis) => Math.min(Math.max(Math.floor(share * draft.size[axis]), 0), draft.size[axis] - 1));
}

function boxTo([x, y]) {
  return [Math.min(x, corner[0]), Math.min(y, corner[1]), Math.abs(x - corner[0]) + 1, Math.abs(y - corner[1]) + 1];
}

function nextName() {
  const taken = draft.readings.map((reading) => reading.name);
  const usual = USUAL_NAMES[tool] ?? "value";
  let name = usual;
  for (let number = 2; taken.includes(name); number++) name = usual + number;
  const typed = byId("name").value.trim();
  byId("name").value = "";
  return typed || name;
}

function hold(code, isDown, at) {
  if (isDown) held.add(code);
  else held.delete(code);
  send({ do: "keys", held: [...held], at });
  if (isDown && recording) record(at ? `click: [${at.join(", ")}]` : `press: ${JSON.stringify(draft.keyNames[code])}`);
}

function record(line) {
  const field = fields.find((each) => each.dataset.field === recording.script);
  const seconds = (performance.now() - recording.since) / 1000;
  recording.since = performance.now();
  recording.lines.push(...(seconds > 0.3 ? [`wait: ${seconds.toFixed(1)}`] : []), line);
  field.value = recording.lines.join("\n");
  send({ do: "field", field: recording.script, text: field.value });
}

game.onpointerdown = (event) => {
  const at = pixelAt(event);
  game.setPointerCapture(event.pointerId);
  if (picking) {
    send({ do: "colour", name: picking, at });
    picking = null;
    showTool();
  } else if (tool !== "play") corner = at;
  else if (game === document.activeElement) hold(BUTTONS[event.button], true, at); // the first click only gives the focus
};
game.onpointermove = (event) => {
  if (corner) {
    byId("drawn").hidden = false;
    place(byId("drawn"), boxTo(pixelAt(event)));
  } else if (tool === "play" && game === document.activeElement) send({ do: "keys", held: [...held], at: pixelAt(event) });
};
game.onpointerup = (event) => {
  if (held.has(BUTTONS[event.button])) hold(BUTTONS[event.button], false);
  const box = corner && boxTo(pixelAt(event));
  corner = null;
  byId("drawn").hidden = true;
  if (box && Math.min(box[2], box[3]) >= SMALLEST_BOX) {
    send({ do: "box", kind: tool, name: tool === "picture" ? "" : nextName(), box });
  }
};
game.oncontextmenu = (event) => event.preventDefault();
game.onkeydown = game.onkeyup = (event) => {
  if (!draft.keyNames[event.code] || event.code === "Tab" || event.metaKey) return; // Tab leaves the picture
  event.preventDefault();
  if (!event.repeat) hold(event.code, event.type === "keydown");
};
game.onblur = () => {
  held.clear();
  send({ do: "keys", held: [] });
};

for (const field of fields) {
  field.spellcheck = false;
  field.onchange = () => send({ do: "field", field: field.dataset.field, text: field.value });
}
for (const button of document.querySelectorAll("[data-run]")) {
  button.onclick = () => send({ do: "run", script: button.dataset.run });
}
for (const button of document.querySelectorAll("[data-record]")) {
  button.onclick = () => {
    const script = button.dataset.record;
    recording = recording?.script === script ? null : { script, since: performance.now(), lines: [] };
    tool = "play";
    send({ do: "freeze", on: false });
    showDraft();
    if (recording) setTimeout(() => game.focus());
  };
}
byId("add").onsubmit = (event) => {
  event.preventDefault();
  if (byId("js").value) send({ do: "option", name: nextName(), option: "js", value: byId("js").value });
  byId("js").value = "";
};
byId("grey").onchange = ({ target }) => send({ do: "grey", on: target.checked });
byId("freeze").onclick = () => send({ do: "freeze", on: !draft.isFrozen });
byId("save").onclick = () => send({ do: "save" });
byId("finish").onclick = () => send({ do: "finish" });
