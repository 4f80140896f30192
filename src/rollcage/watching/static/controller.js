// One person's keyboard and gamepad, turned into the row of an action.

import { BUTTONS, DIRECTIONS, FIRM } from "./gamepad.js";

const DIRECTION_OF_KEY = {
  arrowleft: "left", arrowright: "right", arrowup: "up", arrowdown: "down", a: "left", d: "right", w: "up", s: "down",
};

export class Controller {
  constructor(person, game) {
    this.person = person;
    this.pad = null;
    this.isOneChoice = person.columns.length === 1 && person.options.length === 1;
    // With who else plays, or keys that were chosen alone might be someone else's now.
    const company = game.people.map(({ name }) => name);
    this.storageKey = `rollcage keys ${JSON.stringify([game.title, company, person.name, person.bindings])}`;
    this.reset();
    const saved = JSON.parse(localStorage.getItem(this.storageKey));
    saved?.inputs.forEach((input, index) => Object.assign(this.inputs[index], input));
    if (saved) this.rest = saved.rest;
  }

  // An input stands for one of the keys that the bindings name, whichever key or place on a pad it is on now.
  reset() {
    const names = [...new Set(this.person.bindings.flatMap((binding) => binding.keys))];
    const hasArrows = names.some((name) => name.startsWith("arrow"));
    const hasDigits = names.includes("1") && this.isOneChoice; // its letters only count on from 9
    const buttons = [...BUTTONS];
    const usualPlace = (name) => {
      const direction = DIRECTIONS[DIRECTION_OF_KEY[name]];
      if (hasDigits && !hasArrows) return null; // the d-pad moves a cursor instead
      if (!direction) return buttons.shift() ?? null;
      const isSecond = hasArrows && !name.startsWith("arrow");
      return isSecond ? { axis: direction.axis + 2, sign: direction.sign, name: `right stick ${direction.name}` } : direction;
    };
    this.inputs = names.map((name) => ({ name, key: name, usual: usualPlace(name), chosen: {}, byKey: 0, byPad: 0, since: 0 }));
    this.rest = this.person.rest; // null if no key means no action
    this.clicked = null; // an option that the pointer holds
  }

  save() {
    const inputs = this.inputs.map(({ key, chosen }) => ({ key, chosen }));
    localStorage.setItem(this.storageKey, JSON.stringify({ inputs, rest: this.rest }));
  }

  inputOn(key) {
    return this.inputs.find((input) => input.key === key);
  }

  // A place that was chosen holds for that kind of pad alone.
  placeOf(input) {
    if (!this.pad) return null;
    return Object.hasOwn(input.chosen, this.pad.id) ? input.chosen[this.pad.id] : this.pad.find(input.usual);
  }

  // Two inputs never share a key: they swap. `rivals` are all who may press keys at the same time, this one too.
  rebind(input, key, rivals) {
    const other = rivals.map((controller) => controller.inputOn(key)).find(Boolean);
    if (other) other.key = input.key;
    input.key = key;
    for (const controller of rivals) controller.save();
  }

  rebindPad(input, place) {
    const isSame = (own) => ("button" in place ? own?.button === place.button : own?.axis === place.axis && own?.sign === place.sign);
    const other = this.inputs.find((each) => isSame(this.placeOf(each)));
    if (other) other.chosen[this.pad.id] = this.placeOf(input);
    input.chosen[this.pad.id] = place;
    input.byPad = 1; // so that this push isn't a move too
    this.save();
  }

  setKey(key, isDown) {
    const input = this.inputOn(key);
    input.byKey = Number(isDown);
    if (isDown) input.since = performance.now();
  }

  // Returns "press", "change" or null.
  readPad() {
    let change = null;
    for (const input of this.inputs) {
      const strength = this.pad?.strength(this.placeOf(input)) ?? 0;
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

  // The bindings whose keys are all down. One of more keys beats one of fewer, and a later press an earlier one.
  active() {
    return this.person.bindings
      .map((binding) => {
        const inputs = this.inputs.filter((input) => binding.keys.includes(input.name));
        const strength = Math.min(...inputs.map((input) => Math.max(input.byKey, input.byPad)));
        return { binding, strength, since: Math.max(...inputs.map((input) => input.since)) };
      })
      .filter(({ strength }) => strength > 0)
      .sort((a, b) => a.binding.keys.length - b.binding.keys.length || a.since - b.since);
  }

  // Null if it makes no action. A stick scales real numbers.
  row() {
    if (this.clicked !== null) return [this.clicked];
    const choices = this.person.options.length;
    const row = [...(this.rest ?? [])];
    for (const { binding, strength } of this.active()) {
      for (const [column, value] of Object.entries(binding.sets)) {
        if (column >= choices) row[column] = this.rest[column] + (value - this.rest[column]) * strength;
        else if (strength >= FIRM) row[column] = value;
      }
    }
    return row.length ? row : null;
  }
}
