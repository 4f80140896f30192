// Draws a view: the game's picture, the scores, and what an agent sees and does.

import { byId, element, format, rebuild, setText } from "./common.js";

const MOST_BARS = 16; // a longer vector is drawn as a table of colours
const REACH = 3; // of a bar for a standardised value, in deviations
const PICTURE = { role: "img", ariaLabel: "The game" };
const SCROLLED = { tabIndex: 0, role: "group", ariaLabel: "The game" }; // a keyboard can scroll only what it can reach

// Resolves once the picture is on its canvas.
export async function showObservation(view) {
  const leaves = view?.observation ?? [];
  const picture = view?.picture ?? leaves.find((leaf) => leaf.image);
  const screen = byId("picture");
  const observation = byId("observation");
  const panel = byId("observed");
  // With nothing else to look at, the observation takes the screen.
  const isOnScreen = Boolean(view) && !picture;
  panel.hidden = isOnScreen || !leaves.length;
  const kind = isOnScreen ? "div" : picture?.image ? "canvas" : picture ? "pre" : null;
  rebuild(screen, kind, () => (kind ? [element(kind, kind === "canvas" ? PICTURE : SCROLLED)] : []));
  if (kind === "pre") setText(screen.firstChild, picture.text);
  await Promise.all([
    kind === "canvas" && drawImage(screen.firstChild, picture.image),
    showLeaves(isOnScreen ? screen.firstChild : observation, leaves),
  ]);
}

async function drawImage(canvas, address) {
  const letters = atob(address.slice(address.indexOf(",") + 1));
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index); // `from` is much slower
  const image = await createImageBitmap(new Blob([bytes]));
  resize(canvas, image.width, image.height);
  canvas.style.setProperty("--ratio", image.width / image.height);
  canvas.classList.toggle("sharp", canvas.clientWidth >= 2 * image.width);
  canvas.getContext("2d").drawImage(image, 0, 0);
  image.close();
}

function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

const isScalar = (leaf) => !leaf.size && !leaf.raw;

function showLeaves(node, leaves) {
  const hasBars = (leaf) => leaf.length <= MOST_BARS;
  const shape = leaves.map((leaf) => [leaf.name, leaf.size, leaf.planes?.length, Boolean(leaf.image)]);
  rebuild(node, shape, () =>
    leaves.map((leaf) => {
      const body = "text" in leaf ? element("p", { className: "note" }) : hasBars(leaf) ? meter(leaf.length) : canvases(leaf);
      return element("div", { className: "leaf" }, element("small"), body);
    }),
  );
  return Promise.all(
    leaves.map((leaf, index) => {
      const [title, body] = node.children[index].children;
      const scaled = leaf.raw && (hasBars(leaf) ? "as the network gets it, then raw" : "as the network gets it");
      setText(title, [leaf.name, leaf.size, "count" in leaf && `${leaf.count} in use`, scaled].filter(Boolean).join(" · "));
      title.hidden = isScalar(leaf);
      if ("text" in leaf) return setText(body, leaf.text);
      if (leaf.image) return drawImage(body.firstChild, leaf.image);
      return hasBars(leaf) ? showVector(body, leaf) : showPlanes(body, leaf);
    }),
  );
}

function canvases(leaf) {
  const count = leaf.planes?.length ?? 1;
  const kind = leaf.values ? "table" : count > 6 ? "many" : "";
  const made = Array.from({ length: count }, () => element("canvas", { className: leaf.image ? "photo" : "sharp" }));
  return element("div", { className: `planes ${kind}` }, ...made);
}

function meter(rows) {
  const row = () => {
    const track = element("div", { className: "track" }, element("i"), element("i"));
    return element("div", {}, element("span"), track, element("span", {}, element("span"), element("small")));
  };
  const made = element("div", { className: "meter" }, ...Array.from({ length: rows }, row));
  for (const aside of made.querySelectorAll("small")) aside.hidden = true;
  return made;
}

// `bars` are up to two of [from, to, class], in shares of the track.
function showRow(row, label, bars, text, aside = null) {
  const [name, track, value] = row.children;
  setText(name, label);
  name.title = label;
  setText(value.firstChild, text);
  setText(value.lastChild, aside ?? "");
  value.lastChild.hidden = aside === null;
  [...track.children].forEach((bar, index) => {
    const [from, to, kind] = bars[index] ?? [0, 0];
    bar.style.left = `${100 * Math.min(from, to)}%`;
    bar.style.width = `${100 * Math.abs(to - from)}%`;
    bar.className = kind ?? "";
  });
}

const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

function showVector(node, leaf) {
  [...node.children].forEach((row, index) => {
    const value = leaf.values[index]; // a list's padding has none
    row.reach = leaf.raw ? REACH : leaf.reach || Math.max(row.reach ?? 1, Math.abs(value ?? 0));
    const bar = [0.5, 0.5 + (value ?? 0) / row.reach / 2, value < 0 ? "negative" : ""];
    const raw = value === undefined ? "" : format(leaf.raw?.[index]);
    showRow(row, isScalar(leaf) ? leaf.name : String(index), [bar], format(value), leaf.raw && raw);
  });
}

function showPlanes(node, leaf) {
  const style = getComputedStyle(node);
  const colours = ["--accent", "--warm"].map((name) => style.getPropertyValue(name));
  (leaf.planes ?? [leaf.values]).forEach((values, plane) => {
    const canvas = node.children[plane];
    const length = leaf.length ?? values.length;
    const columns = leaf.columns ?? Math.min(length, length > 256 ? 64 : 24);
    const rows = Math.ceil(length / columns);
    resize(canvas, columns, rows);
    const context = canvas.getContext("2d");
    context.clearRect(0, 0, columns, rows);
    canvas.reach = leaf.raw ? REACH : leaf.reach || Math.max(canvas.reach ?? 0, largest(values)) || 1;
    values.forEach((value, index) => {
      if (!value) return;
      context.globalAlpha = Math.min(1, Math.abs(value) / canvas.reach);
      context.fillStyle = colours[value < 0 ? 1 : 0];
      context.fillRect(index % columns, Math.floor(index / columns), 1, 1);
    });
    canvas.onpointermove = ({ offsetX, offsetY }) => {
      const column = Math.floor((offsetX / canvas.clientWidth) * columns);
      const row = Math.floor((offsetY / canvas.clientHeight) * rows);
      const index = row * columns + column;
      const place = leaf.columns ? [row, column, ...(leaf.planes ? [plane] : [])].join(", ") : index;
      canvas.title = `[${place}] = ${format(values[index])}${leaf.raw ? `, raw ${format(leaf.raw[index])}` : ""}`;
    };
  });
}

export function showActions(actions) {
  const node = byId("actions");
  const choices = actions.filter((part) => part.options);
  const reals = actions.filter((part) => !part.options);
  const titleOf = (part) => [choices.length > 1 && part.name, part.more && `${part.more} more`, part.measure];
  const groups = choices.map((part) => [titleOf(part).filter(Boolean).join(" · "), part.options.length]);
  if (reals.length) groups.push([reals[0].spread.length ? "what it did, and its spread" : "", reals.length]);
  rebuild(node, groups, () =>
    groups.map(([title, rows]) => element("div", { className: "leaf" }, element("small", {}, title), meter(rows))),
  );
  choices.forEach((part, index) => showChoice(node.children[index].lastChild, part));
  reals.forEach((part, index) => showReal(node.lastChild.lastChild.children[index], part));
}

function showChoice(node, part) {
  const values = part.options.filter((option) => option.legal).map((option) => option.value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  part.options.forEach((option, index) => {
    let share = Number(option.taken);
    let text = "";
    if (option.odds !== null) {
      share = option.odds;
      text = `${Math.round(100 * share)}%`;
    } else if (option.value !== null && option.legal) {
      share = most > least ? 0.1 + (0.9 * (option.value - least)) / (most - least) : 1;
      text = String(Number(option.value.toPrecision(4)));
    }
    node.children[index].className = option.taken ? "taken" : option.legal ? "" : "illegal";
    showRow(node.children[index], option.label, [[0, share, option.taken ? "" : "faint"]], text);
  });
}

function showReal(row, part) {
  row.reach = Math.max(row.reach ?? 1, largest([part.taken, ...part.spread]));
  const [low, high] = [part.low ?? -row.reach, part.high ?? row.reach];
  const at = (value) => 0.01 + (0.98 * (value - low)) / (high - low || 1);
  const bars = [[at(part.taken) - 0.01, at(part.taken) + 0.01]];
  if (part.spread.length) bars.push([at(part.spread[1]), at(part.spread[2]), "faint"]);
  showRow(row, part.name, bars, format(part.taken));
}

// With `pin`, each score is a button that picks its agent.
export function showScores(view, pin = null) {
  const node = byId("scores");
  const scores = view?.scores ?? [];
  const isAlone = view?.isAlone;
  rebuild(node, scores.map((score) => score.agent), () =>
    scores.map(() => element(pin && !isAlone ? "button" : "div", {}, element("b"), element("span"), element("small"))),
  );
  scores.forEach((score, index) => {
    const tile = node.children[index];
    setText(tile.children[0], format(score.total));
    setText(tile.children[1], isAlone ? "Return so far" : score.name);
    setText(tile.children[2], score.policy);
    tile.className = score.deciding && scores.some((other) => !other.deciding) ? "deciding" : "";
    if (pin && !isAlone) {
      tile.ariaPressed = String(score.agent === view.agent);
      tile.onclick = () => pin(score.agent === view.pinned ? null : score.agent);
    }
  });
}

export function showTrace(canvas, values, asBars) {
  const scale = devicePixelRatio;
  resize(canvas, Math.round(canvas.clientWidth * scale), Math.round(canvas.clientHeight * scale));
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, canvas.width, canvas.height);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const width = canvas.width / Math.max(values.length, 24);
  const y = (value) => canvas.height - scale * 2 - ((value - low) / (high - low || 1)) * (canvas.height - scale * 4);
  context.fillStyle = context.strokeStyle = getComputedStyle(canvas).color;
  context.globalAlpha = 0.3;
  context.fillRect(0, y(0), canvas.width, scale);
  context.globalAlpha = asBars ? 0.6 : 1;
  context.lineWidth = 2 * scale;
  context.beginPath();
  values.forEach((value, index) => {
    if (asBars) context.rect(index * width, y(0), width, y(value) - y(0));
    else context.lineTo((index + 0.5) * width, y(value));
  });
  if (asBars) context.fill();
  else context.stroke();
}
