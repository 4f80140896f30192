// Look at a game's canvas, and send it keys and a pointer. Training and an exported policy both play through this.
(selector) => {
  const small = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const BUTTON_FLAGS = [1, 4, 2];
  let held = new Map();
  let x = 0;
  let y = 0;

  function canvas() {
    if (selector) return document.querySelector(selector);
    const area = (each) => each.width * each.height;
    return [...document.querySelectorAll("canvas")].sort((a, b) => area(b) - area(a))[0] ?? null;
  }

  function size() {
    const found = canvas();
    return found ? [found.width, found.height] : [innerWidth, innerHeight];
  }

  // What shows through a canvas.
  function background(element) {
    for (; element; element = element.parentElement) {
      const colour = getComputedStyle(element).backgroundColor;
      if (colour !== "rgba(0, 0, 0, 0)") return colour;
    }
    return "white";
  }

  // Bytes, row by row: one for each pixel if it `isGrey`, or else three.
  function picture(box, [width, height], isGrey) {
    if (small.canvas.width !== width || small.canvas.height !== height) Object.assign(small.canvas, { width, height });
    const source = canvas();
    small.fillStyle = background(source);
    small.fillRect(0, 0, width, height);
    small.imageSmoothingQuality = "medium";
    small.drawImage(source, ...box, 0, 0, width, height);
    const { data } = small.getImageData(0, 0, width, height);
    const bytes = new Uint8Array(width * height * (isGrey ? 1 : 3));
    for (let from = 0, to = 0; from < data.length; from += 4) {
      if (isGrey) bytes[to++] = 0.299 * data[from] + 0.587 * data[from + 1] + 0.114 * data[from + 2] + 0.5;
      else for (let channel = 0; channel < 3; channel++) bytes[to++] = data[from + channel];
    }
    return bytes;
  }

  function common() {
    const modifiers = { shiftKey: held.has("shift"), ctrlKey: held.has("ctrl"), altKey: held.has("alt") };
    return { bubbles: true, cancelable: true, composed: true, view: window, ...modifiers };
  }

  function sendMouse(kinds, details = {}) {
    const frame = canvas()?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const [width, height] = size();
    const clientX = frame.left + (x * frame.width) / width;
    const clientY = frame.top + (y * frame.height) / height;
    const buttons = [...held.values()].reduce((flags, each) => flags | BUTTON_FLAGS[each.button], 0);
    const init = { ...common(), clientX, clientY, buttons, pointerId: 1, pointerType: "mouse", isPrimary: true, ...details };
    const target = document.elementFromPoint(clientX, clientY) ?? canvas() ?? document.body;
    for (const kind of kinds) target.dispatchEvent(new (kind.startsWith("pointer") ? PointerEvent : MouseEvent)(kind, init));
  }

  function sendKey(key, isDown, repeat = false) {
    if ("button" in key) {
      if (repeat) return;
      const click = ["click", "auxclick", "contextmenu"][key.button];
      return sendMouse(isDown ? ["pointerdown", "mousedown"] : ["pointerup", "mouseup", click], key);
    }
    // From the canvas it bubbles through the document to the window, and so reaches a listener on any of them.
    const target = document.activeElement === document.body ? (canvas() ?? document.body) : document.activeElement;
    const init = { ...common(), ...key, which: key.keyCode, repeat };
    target.dispatchEvent(new KeyboardEvent(isDown ? "keydown" : "keyup", init));
    if (isDown && key.key.length === 1) {
      const charCode = key.key.charCodeAt(0);
      target.dispatchEvent(new KeyboardEvent("keypress", { ...init, charCode, keyCode: charCode, which: charCode }));
    }
  }

  // `keys` has the details of each one's events, by name. `pointer` is [x, y, isRelative].
  function send(keys, pointer) {
    if (pointer) {
      const [width, height] = size();
      const [movementX, movementY] = pointer[2] ? pointer : [pointer[0] - x, pointer[1] - y];
      x = Math.min(Math.max(x + movementX, 0), width - 1);
      y = Math.min(Math.max(y + movementY, 0), height - 1);
      if (movementX || movementY) sendMouse(["pointermove", "mousemove"], { movementX, movementY });
    }
    const before = held;
    held = new Map(Object.entries(keys));
    for (const [name, key] of before) if (!held.has(name)) sendKey(key, false);
    // A key that stays down repeats, as on a keyboard. Games that move once for each press rely on that.
    for (const [name, key] of held) sendKey(key, true, before.has(name));
  }

  return { canvas, size, picture, send };
}
