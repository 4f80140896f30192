// Gamepads. A place on one is {button}, {axis, sign} or both, with a name. A trigger's axis has the `from` at which it rests.

export const FIRM = 0.5; // how far a stick must go to count as a key
const DEAD_ZONE = 0.25;
const SETTLING_READS = 20; // that an axis must stay moved to be chosen: a trigger may read 0 until it is first touched

// In the standard mapping.
export const DIRECTIONS = {
  up: { button: 12, axis: 1, sign: -1, name: "up" },
  down: { button: 13, axis: 1, sign: 1, name: "down" },
  left: { button: 14, axis: 0, sign: -1, name: "left" },
  right: { button: 15, axis: 0, sign: 1, name: "right" },
};
export const BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT"].map((name, button) => ({ button, name }));
export const BACK = { button: 8 };
export const START = { button: 9 };

class Pad {
  constructor(state) {
    this.id = state.id;
    this.index = state.index;
    this.firstAxes = [...state.axes];
    this.untouched = new Set(state.buttons.keys()); // until it is seen up: a switch may always be on
    this.update(state);
  }

  update(state) {
    this.state = state;
    for (const button of this.untouched) if (state.buttons[button].value < DEAD_ZONE) this.untouched.delete(button);
  }

  // Where this pad has a standard place, or null. With no mapping, only a first stick and numbered buttons can be trusted.
  find(place) {
    if (!place || this.state.mapping === "standard") return place;
    const { button, axis, sign, name } = place;
    if (axis === undefined) return button < BUTTONS.length ? { button, name: `button ${button}` } : null;
    return axis < 2 && Math.abs(this.firstAxes[axis]) < DEAD_ZONE ? { axis, sign, name } : null;
  }

  // From 0 to 1.
  strength(place) {
    if (!place) return 0;
    const { button, axis, sign = 0, from = 0 } = place;
    const tilt = (((this.state.axes[axis] ?? from) - from) * sign) / (1 + Math.abs(from));
    const pushed = this.untouched.has(button) ? 0 : (this.state.buttons[button]?.value ?? 0);
    return Math.round(100 * Math.min(1, Math.max(pushed, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE)))) / 100;
  }

  // Returns a function to call after each read, which gives the place that has been pushed since now, if any.
  listen() {
    const rests = this.state.axes.map(Math.round);
    const wereDown = this.state.buttons.map(({ pressed }) => pressed);
    let moved = null;
    let reads = 0;
    return () => {
      this.state.buttons.forEach(({ pressed }, button) => (wereDown[button] &&= pressed));
      const button = this.state.buttons.findIndex(({ pressed }, each) => pressed && !wereDown[each]);
      if (button >= 0) return this.find(BUTTONS[button]) ?? { button, name: `button ${button}` };
      const axis = this.state.axes.findIndex((value, each) => Math.abs(value - rests[each]) > FIRM);
      const sign = Math.sign(this.state.axes[axis] - rests[axis]);
      const name = axis < 0 ? null : `axis ${axis} ${sign < 0 ? "−" : "+"}`;
      reads = name && name === moved ? reads + 1 : 0;
      moved = name;
      return reads >= SETTLING_READS ? { axis, sign, from: rests[axis], name } : null;
    };
  }
}

// In the order in which they came. One that is unplugged leaves a gap, so that nobody gets another's.
export const pads = [];

// Returns whether any came or went.
export function readPads() {
  const states = navigator.getGamepads().filter(Boolean);
  const isOf = (pad, state) => pad?.index === state.index && pad?.id === state.id && Boolean(pad);
  let hasChanged = false;
  pads.forEach((pad, slot) => {
    const state = states.find((each) => isOf(pad, each));
    if (state) pad.update(state);
    else if (pad) [pads[slot], hasChanged] = [null, true];
  });
  for (const state of states.filter((each) => !pads.some((pad) => isOf(pad, each)))) {
    pads[pads.includes(null) ? pads.indexOf(null) : pads.length] = new Pad(state);
    hasChanged = true;
  }
  return hasChanged;
}
