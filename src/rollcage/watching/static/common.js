// What both pages use: the link to Rollcage, and small helpers. Text from a game only ever becomes a text node.

const RETRY_MILLISECONDS = 3000;

export const byId = (id) => document.getElementById(id);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function format(value) {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size >= 1e9 || (size < 1e-3 && size > 0)) return value.toExponential(1);
  return size >= 1000 ? Math.round(value).toLocaleString("en") : String(Number(value.toPrecision(3)));
}

const shapes = new WeakMap();

// Rebuilds a node's children only when `shape` changes, so that a click or an open menu survives the next frame.
export function rebuild(node, shape, build) {
  const key = JSON.stringify(shape);
  if (shapes.get(node) === key) return;
  shapes.set(node, key);
  node.replaceChildren(...build());
}

// `choices` are pairs of a value and its label.
export function showSwitch(node, choices, chosen, choose) {
  node.hidden = choices.length < 2;
  rebuild(node, choices, () =>
    choices.map(([value, label]) => element("button", { onclick: () => choose(value) }, label)),
  );
  choices.forEach(([value], index) => (node.children[index].ariaPressed = String(value === chosen)));
}

export function showSelect(node, choices, chosen, choose) {
  rebuild(node, choices, () => {
    node.shownIndex = null;
    return choices.map(([, label]) => element("option", {}, label));
  });
  const index = choices.findIndex(([value]) => value === chosen);
  if (node.shownIndex !== index || node !== document.activeElement) node.selectedIndex = node.shownIndex = index;
  node.onpointerdown = () => (node.isPointedAt = true);
  node.onblur = () => (node.isPointedAt = false);
  node.onchange = () => {
    choose(choices[node.selectedIndex][0]);
    if (node.isPointedAt) node.blur(); // or the arrow keys would go on changing it
  };
}

export function showChip(text, colour = "") {
  setText(byId("chip"), text);
  byId("chip").className = `chip ${colour}`;
}

export function showBanner(title, text = "", isAlone = false) {
  const banner = byId("banner");
  banner.hidden = !title && !text;
  banner.classList.toggle("alone", isAlone);
  rebuild(banner, [title, text], () => [element("b", {}, title), text]);
}

export function tableRow(cell, values, properties = {}) {
  return element("tr", properties, ...values.map((value) => element(cell, {}, value)));
}

// `handlers` has a function for each topic. Returns the function that sends a message.
// With `retries`, it goes on trying a link that is lost, as a tunnel's may be.
export function connect(handlers, { retries = false } = {}) {
  let socket;
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  const sayHere = () => document.hidden || send({ do: "here" });
  let views = 0; // that have come
  let handled = Promise.resolve();
  const inTurn = (work) => (handled = handled.then(work).catch(reportError));

  const onopen = () => {
    document.body.classList.remove("closed");
    sayHere();
  };
  const onmessage = ({ data }) => {
    const [topic, content] = JSON.parse(data);
    const serial = topic === "view" && ++views;
    inTurn(async () => {
      try {
        if (!serial || serial === views) await handlers[topic](content); // a busy page skips to the newest view
      } finally {
        if (serial) send({ do: "shown" });
      }
    });
  };
  const onclose = () =>
    inTurn(() => {
      document.body.classList.add("closed");
      showChip(retries ? "Not connected" : "The command has ended");
      if (retries) setTimeout(open, RETRY_MILLISECONDS);
    });
  const open = () => {
    const address = new URL("link", location.href).href.replace("http", "ws");
    socket = Object.assign(new WebSocket(address), { onopen, onmessage, onclose });
  };
  open();
  setInterval(sayHere, 1000);
  document.addEventListener("visibilitychange", sayHere);
  // A clicked button would otherwise keep the focus, and take Space and Enter from the game.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
  return send;
}
