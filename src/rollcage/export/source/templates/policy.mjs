// {{title}}
//
// It is JavaScript that imports nothing, for browsers and for Node.js 16 or later.
//
{{loading}}
//
//     const policy = new Policy();  // one for each agent; new Policy(seed) makes its samples repeat
//     policy.reset();               // at the start of every episode
//     const action = policy.act(obs);
//     const other = policy.act(obs, { deterministic, mask, agent, level });
//
// `deterministic` is true for the likeliest action and false for a sample, and is Policy.deterministic unless given.
// `level` runs from 0, a beginner, to 1, full strength.
// A list of lists may also be given flat, and any list as a typed array. What act() refuses, it throws.
//
{{search_usage}}
{{description}}

{{opening}}
// Where each part of an observation is found, and where it goes in `obs`.
const OBSERVATION = [
  {{observation}}
];
const OPTIONS = {{options}};  // of each choice, in a mask's order
const NEEDS_MASK = {{needs_mask}};
const DROPS_ITEMS = {{drops_items}};  // from a list that is too long, as training did
const AGENTS = {{agents}};  // empty unless it must be told which it plays
const warned = new Set();  // the lists that have been cut

class Policy {
  static deterministic = {{deterministic}};
  static actionNames = {{action_names}};  // by option, if the game has any

  constructor(seed = Math.random() * 2 ** 32) {
    this.random = seed >>> 0;
    this.memory = new Float32Array({{memory_size}});
  }

  reset() {
    this.memory.fill(0);
  }

  act(observation, { mask, deterministic, agent, level: given = 1 } = {}) {
    deterministic ??= Policy.deterministic;
    level[0] = checkedLevel(given);
    readObservation(observation);
    readMask(mask);
    readAgent(agent);
    for (let i = 0; i < noise.length; i++) {
      noise[i] = deterministic ? 0 : uniform(this);
    }
    for (let i = 0; i < slips.length && given < 1; i++) {
      slips[i] = uniform(this);
    }
    decide(this.memory);
    {{result}}
  }
}

// Room to work in, which all agents share.
const obs = new Float32Array({{obs_size}});
const agent = new Float32Array(1);
const mask = new Float32Array({{mask_size}});
const noise = new Float32Array({{noise_size}});
const level = new Float32Array(1);
const slips = new Float32Array({{slip_size}});
const action = new Float64Array({{action_size}});
{{scratch}}

{{search}}
function decide(memory) {
  {{statements}}
}

// y = activation(x * weights + bias), with the old y in the sum if it `adds`.
// A layer is [outputs / 4][1 + inputs][4]: the bias, and then the weights.
function dense(y, yAt, x, xAt, layer, inputs, outputs, adds, activation) {
  let at = 0;
  for (let j = yAt; j < yAt + outputs; j += 4) {
    let a = layer[at++];
    let b = layer[at++];
    let c = layer[at++];
    let d = layer[at++];
    for (let i = xAt; i < xAt + inputs; i++) {
      const value = x[i];
      a += value * layer[at++];
      b += value * layer[at++];
      c += value * layer[at++];
      d += value * layer[at++];
    }
    y[j] = activation(adds ? y[j] + a : a);
    y[j + 1] = activation(adds ? y[j + 1] + b : b);
    y[j + 2] = activation(adds ? y[j + 2] + c : c);
    y[j + 3] = activation(adds ? y[j + 3] + d : d);
  }
}

function relu(x) {
  return x > 0 ? x : 0;
}

function identity(x) {
  return x;
}

// Halves go to the even neighbour.
function rint(x) {
  return Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
}

// SplitMix32, as a number strictly between 0 and 1.
function uniform(policy) {
  let bits = (policy.random = (policy.random + 0x9e3779b9) >>> 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  bits ^= bits >>> 15;
  return ((bits >>> 9) + 0.5) / 2 ** 23;
}

function find(value, keys) {
  for (const key of keys) {
    value = value?.[key];
  }
  return value;
}

function checkedLevel(given) {
  if (typeof given !== "number" || !(given >= 0 && given <= 1)) {
    throw new RangeError(`The level is ${String(given)}. Give a number from 0, a beginner, to 1, full strength.`);
  }
  return given;
}

function readObservation(observation) {
  for (const part of OBSERVATION) {
    if (part.item) {
      readList(observation, part);
    } else {
      readPart(observation, part, part.start);
    }
  }
}

// One part of each item goes in the list's slots, and zeros go in those that are left.
function readList(observation, { name, keys, capacity, count, first, item }) {
  const items = find(observation, keys);
  if (!isList(items)) {
    throw new TypeError(`${name} must be a list, which may be empty.`);
  }
  const length = Math.min(items.length, capacity);
  if (length < items.length && !warned.has(name)) {
    const problem = `${name} has ${items.length} items, and this file takes ${capacity}.`;
    if (!DROPS_ITEMS) {
      throw new RangeError(`${problem} Export with a higher --max-items.`);
    }
    warned.add(name);
    console.warn(`${problem} It drops the rest.`);
  }
  if (!first && length !== obs[count]) {
    throw new TypeError(`${name} must have as many items as the other parts of its list.`);
  }
  obs[count] = length;
  for (let i = 0; i < length; i++) {
    readPart(items[i], item, item.start + i * item.size);
  }
  obs.fill(0, item.start + length * item.size, item.start + capacity * item.size);
}

function readPart(observation, { name, keys, shape, size, text }, at) {
  if (text) {
    return readText(name, find(observation, keys), size, at);
  }
  const problem = copy(find(observation, keys), shape, 0, size, obs, at);
  if (problem) {
    const wanted = shape.length ? `${shape.join(" x ")} numbers` : "one number";
    throw new TypeError(`${name} must be ${wanted}, but ${problem}.`);
  }
}

// What doesn't fit is dropped.
function readText(name, value, size, at) {
  if (typeof value !== "string") {
    throw new TypeError(`${name} must be a string, which may be empty.`);
  }
  obs.fill(0, at, at + size).set(new TextEncoder().encode(value).subarray(0, size), at);
}

function readAgent(given) {
  agent[0] = AGENTS.indexOf(String(given));
  if (AGENTS.length && agent[0] < 0) {
    throw new RangeError(`This policy must be told which agent it plays. Give one of: ${AGENTS.join(", ")}.`);
  }
}

function readMask(given) {
  if (given == null || given.length === 0) {
    if (NEEDS_MASK) {
      throw new TypeError("This policy trained with masks. Give one, which is all ones if every move is legal.");
    }
    mask.fill(1);
    return;
  }
  const problem = copy(given, [mask.length], 0, mask.length, mask, 0);
  if (problem) {
    throw new TypeError(`The mask must be ${mask.length} flags, one for each option, but ${problem}.`);
  }
  let start = 0;
  for (const count of OPTIONS) {
    if (!mask.subarray(start, start + count).some(Boolean)) {
      throw new RangeError(`The mask allows none of options ${start} to ${start + count - 1}. Allow at least one.`);
    }
    start += count;
  }
}

// Copies `size` numbers, flat or nested by `shape` from `axis` on. Returns what is wrong with them, if anything.
function copy(value, shape, axis, size, into, at) {
  while (isList(value) && value.length === 1) {
    value = value[0];
  }
  if (size === 1 && (Number.isFinite(value) || typeof value === "boolean")) {
    into[at] = value;
    return "";
  }
  if (!isList(value)) {
    const isMissing = value === undefined || typeof value === "function";  // a key may be a method's name too
    return isMissing ? "it is missing" : `it has ${typeof value === "string" ? JSON.stringify(value) : String(value)}`;
  }
  if (value.length !== size && value.length !== shape[axis]) {
    return `it has a list of ${value.length}`;
  }
  const step = size / value.length;
  for (let i = 0; i < value.length; i++) {
    if (step === 1 && Number.isFinite(value[i])) {
      into[at + i] = value[i];
      continue;
    }
    const problem = copy(value[i], shape, step === 1 ? shape.length : axis + 1, step, into, at + i * step);
    if (problem) {
      return problem;
    }
  }
  return "";
}

function isList(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

// Part of `action`, as nested lists.
function nest(start, [count, ...inner], convert) {
  const step = inner.reduce((a, b) => a * b, 1);
  const list = [];
  for (let i = 0; i < count; i++) {
    list.push(inner.length ? nest(start + i * step, inner, convert) : convert(action[start + i]));
  }
  return list;
}

// From base64 of little-endian float32.
function decode(text) {
  const characters = atob(text.replace(/\s/g, ""));
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = characters.charCodeAt(i);
  }
  return new Float32Array(bytes.buffer);
}

{{page}}
{{constants}}

{{closing}}
