// One person's keyboard and gamepad, turned into the row of an action.

const DEAD_ZONE = 0.25;
const FIRM = 0.5; // how far a stick must go to count as a key
const DIRECTIONS = {
  arrowleft: "left", arrowright: "right", arrowup: "up", arrowdown: "down", a: "left", d: "right", w: "up", s: "down",
};
// In the standard layout: the d-pad's button, and the left stick's axis and sign.
const ON_PAD = { up: [12, 1, -1], down: [13, 1, 1], left: [14, 0, -1], right: [15, 0, 1] };
const BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT"];
const NAMES = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓", " ": "Space" };

export const keyName = (key) => NAMES[key] ?? (key ? key[0].toUpperCase() + key.slice(1) : "none");

// A place on a gamepad is {button}, {axis, sign} or both.
export const padName = (place) => place?.name ?? (place ? (BUTTONS[place.button] ?? `button ${place.button}`) : "");

export class Controller {
  constructor(person, game) {
    this.person = person;
    this.storageKey = `rollcage keys ${JSON.stringify([game, person.name, person.bindings])}`;
    this.last = person.rest.map((value) => value ?? 0);
    this.reset();
    const saved = JSON.parse(localStorage.getItem(this.storageKey));
    saved?.inputs.forEach((input, index) => Object.assign(this.inputs[index], input));
    this.rest = saved?.rest ?? this.rest;
  }

  // An input stands for one of the keys that the bindings name, whichever key or button it is on now.
  reset() {
    const names = [...new Set(this.person.bindings.flatMap((binding) => binding.keys))];
    const hasArrows = names.some((name) => name.startsWith("arrow"));
    const hasDigits = names.includes("1") && this.person.options.length === 1; // its letters only count on from 9
    let buttons = 0;
    const padPlace = (name) => {
      const direction = DIRECTIONS[name];
      if (hasDigits && !hasArrows) return null; // the d-pad moves a cursor instead
      if (!direction) return buttons < BUTTONS.length ? { button: buttons++ } : null;
      const [button, axis, sign] = ON_PAD[direction];
      const isSecond = hasArrows && !name.startsWith("arrow");
      return isSecond ? { axis: axis + 2, sign, name: `right stick ${direction}` } : { button, axis, sign, name: direction };
    };
    this.inputs = names.map((name) => ({ name, key: name, pad: padPlace(name), byKey: 0, byPad: 0, since: 0 }));
    this.rest = [...this.person.rest];
    this.clicked = null; // an option that the pointer holds
  }

  save() {
    const inputs = this.inputs.map(({ key, pad }) => ({ key, pad }));
    localStorage.setItem(this.storageKey, JSON.stringify({ inputs, rest: this.rest }));
  }

  // Two inputs never share a key: they swap.
  rebind(input, key) {
    const other = this.inputs.find((each) => each.key === key);
    if (other) other.key = input.key;
    input.key = key;
    this.save();
  }

  rebindPad(input, button) {
    const other = this.inputs.find((each) => each.pad?.button === button);
    if (other) other.pad = input.pad;
    input.pad = { button };
    this.save();
  }

  // Returns whether the key is one of theirs.
  setKey(key, isDown) {
    const input = this.inputs.find((each) => each.key === key);
    if (!input) return false;
    input.byKey = Number(isDown);
    if (isDown) input.since = performance.now();
    return true;
  }

  // Returns "press", "change" or null.
  readPad(pad) {
    let change = null;
    for (const input of this.inputs) {
      const tilt = (pad?.axes[input.pad?.axis] ?? 0) * (input.pad?.sign ?? 0);
      const pushed = pad?.buttons[input.pad?.button]?.value ?? 0;
      const strength = Math.round(100 * Math.max(pushed, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE))) / 100;
      if (strength >= FIRM && input.byPad < FIRM) {
        input.since = performance.now();
        change = "press";
      } else if (strength !== input.byPad) change ??= "change";
      input.byPad = strength;
    }
    return change;
  }

  releaseKeys() {
    for (const input of this.inputs) input.byKey = 0;
    this.clicked = null;
  }

  isHeld(input) {
    return Math.max(input.byKey, input.byPad) >= FIRM;
  }

  // A binding of more keys beats one of fewer, and a later press beats an earlier one. A stick scales real numbers.
  row() {
    const choices = this.person.options.length;
    const rest = this.rest.map((value, column) => value ?? this.last[column]);
    const row = [...rest];
    const active = this.person.bindings
      .map((binding) => {
        const inputs = this.inputs.filter((input) => binding.keys.includes(input.name));
        const strength = Math.min(...inputs.map((input) => Math.max(input.byKey, input.byPad)));
        return { binding, strength, since: Math.max(...inputs.map((input) => input.since)) };
      })
      .filter(({ strength }) => strength > 0)
      .sort((a, b) => a.binding.keys.length - b.binding.keys.length || a.since - b.since);
    for (const { binding, strength } of active) {
      for (const [column, value] of Object.entries(binding.sets)) {
        if (column >= choices) row[column] = rest[column] + (value - rest[column]) * strength;
        else if (strength >= FIRM) row[column] = value;
      }
    }
    if (this.clicked !== null) row[0] = this.clicked;
    this.last = row;
    return row;
  }
}
