// Policy "main" after 100,352 steps, exported by Rollcage 0.1.0.
//
// It is a JavaScript module that imports nothing, for browsers and for Node.js 16 or later.
//
//     import { Policy } from "./policy.mjs";
//
//     const policy = new Policy();  // one for each agent; new Policy(seed) makes its samples repeat
//     policy.reset();               // at the start of every episode
//     const action = policy.act(obs);
//     const other = policy.act(obs, { deterministic, mask, agent });
//
// `deterministic` is true for the likeliest action and false for a sample, and is Policy.deterministic unless given.
// A list of lists may also be given flat, and any list as a typed array. What act() refuses, it throws.
//
// It takes the likeliest action.
// Observation:
//   obs: a list of 4 numbers
// Action:
//   action: a whole number from 0 to 1
// Mask: 2 flags, one for each option, set where it is legal.
//   2 for action

// Where each part of an observation is found, and where it goes in `obs`.
const OBSERVATION = [
  {"name": "obs", "keys": [], "shape": [4], "size": 4, "start": 0},
];
const OPTIONS = [2];  // of each choice, in a mask's order
const NEEDS_MASK = false;
const DROPS_ITEMS = false;  // from a list that is too long, as training did
const AGENTS = [];  // empty unless it must be told which it plays
const warned = new Set();  // the lists that have been cut

export class Policy {
  static deterministic = true;

  constructor(seed = Math.random() * 2 ** 32) {
    this.random = seed >>> 0;
    this.memory = new Float32Array(0);
  }

  reset() {
    this.memory.fill(0);
  }

  act(observation, { mask, deterministic, agent } = {}) {
    deterministic ??= Policy.deterministic;
    for (const part of OBSERVATION) {
      if (part.item) {
        readList(observation, part);
      } else {
        readPart(observation, part, part.start);
      }
    }
    readMask(mask);
    readAgent(agent);
    for (let i = 0; i < noise.length; i++) {
      noise[i] = deterministic ? 0 : uniform(this);
    }
    decide(this.memory);
    return action[0];
  }
}

// Room to work in, which all agents share.
const obs = new Float32Array(4);
const agent = new Float32Array(1);
const mask = new Float32Array(2);
const noise = new Float32Array(2);
const action = new Float64Array(1);
const x0 = new Float32Array(2);
const x1 = new Float32Array(64);
const x2 = new Float32Array(64);

function decide(memory) {
  for (let i = 0; i < 2; i++) {
    x0[i] = 0.0 < noise[i] ? -Math.log(-Math.log(Math.min(Math.max(noise[i], 5.960464477539063e-08), 0.9999999403953552))) : 0.0;
  }
  for (let i = 0; i < 4; i++) {
    x1[i] = Math.min(Math.max((obs[i] - table0[i]) * table1[i], -10.0), 10.0);
  }
  dense(x2, 0, x1, 0, layer0, 4, 64, false, Math.tanh);
  dense(x1, 0, x2, 0, layer1, 64, 64, false, Math.tanh);
  dense(x2, 0, x1, 0, layer2, 64, 4, false, identity);
  for (let i = 0; i < 2; i++) {
    x1[i] = mask[i] == 0.0 ? -1000000000.0 : x2[i] + x0[i];
  }
  x0[0] = x1[0];
  x0[0] = Math.max(x0[0], x1[1]);
  x2[0] = 0.0;
  for (let i = 0; i < 2; i++) {
    x2[0] = x1[1 - i] == x0[0] ? table2[1 - i] : x2[0];
  }
  action[0] = x2[0];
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

function readPart(observation, { name, keys, shape, size }, at) {
  const problem = copy(find(observation, keys), shape, 0, size, obs, at);
  if (problem) {
    const wanted = shape.length ? `${shape.join(" x ")} numbers` : "one number";
    throw new TypeError(`${name} must be ${wanted}, but ${problem}.`);
  }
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

const table0 = new Float32Array([
  0.06363958, 0.0074138865, -0.0013133201, -0.007504792,
]);

const table1 = new Float32Array([
  4.7288065, 3.7944999, 35.468655, 3.6077716,
]);

const table2 = new Float32Array([
  0.0, 1.0,
]);

const layer0 = decode(`
2ZJBPmYpfDzs7T4+y5z7PeAYKr6v3Ea+dHJ9Pff3gD2DMtw+H5gCvtAciz6Zm0c+JMCpvcd3vb0GSZK9VS14PfyQ3D7YeMa+kkeBPkJkC75WPxk9BPx+
PeUjNzvj3Vi8cCXGPv9b3z3JMSw9I2+ovLhyEz49Y50+3a+DPv/ejL0Pyu08kJeKvui9gj5y4Gg9PYZ7PQ+hYb5apKc+0io9vqGIOryN8/O9iCBivBY2
Cb0ApH8+CjvGvYk2kz6yjNo949cHPkT4n76X2y8+ZxRvvptkgz4s9oW+VIR/Osx2nr3JSSY9dq+3PYBhxD0Vfa4+xCYwvfC3jzxGjQW9Igy5vL2HwD6S
I749tz3Ovq+pr76nBI6+2R2bvTsWDL2WOF+9wipTPkZgk75L8AS+Z+VRvjA9Gz7K2ZO+ciQOPWi3Or7etLk8Do4jPVFwtLxNNUs9KYiKvu1VrDwUv60+
0TdrPk4Ze758pDg+yHOTvtPPcT5PWj6+J+PPvoW5xb3Kqqq+WKdhvqxPb71Ij7m+NGJMvs061zumLUU8dY/EPIJ4jL0rS50+bjUGPquH4r3+6pO9s0M2
vk1Eh7y+MpK+CLDFvWO6dj4lFbk+UL6IvjL2u77yPYM+v/+aPghMnbxY+YC83K6ovLIzDT6xmwY9dQY/PgmGgL7yRMC8PuAnPrnCBT6KsR0+llUCPrQ9
qT6JuXY+ZSxyPdIwlb6ZYPs9huUIPkEpnL0l2lg+gGkIPkRiKT2v5Ce94HggvdxZnzwkxm686pHkvc1EkL1QB4Q9j7LpvXE5yj2W9Cy9Ei64PdO9H7zv
h1y+cYH/Pja7PD2tmaG+ZJA4vrgbrj3uLbc9M9O9vnNn7LzJFZc9bJKiPOVgRr3S4aM9Va+hvMCSyL2QOVs+jkOhvhAWtz0gwe89a0qyPoNR4D6vgt88
YSNQvT852T7gmUU+T7xsPnEakb5g95c+bAXkvIxPyjwMGl89BKCHPI7BRr5puVE+634XPB/37D1Tgv+9csYJPR3pbT4nqrk+QtqPPaAgET8gro2+Q3QV
PSTsDb4M4hQ/82fzvTYaJD4zI/U8wCmlPMXEPz1aEfG8qYavPoXzaz6VE5O9KumAvtzJH74RCMw9kTWlvTN1Er1bKJa+iTD/PLdRBL4r4Iu+DiYWv/f+
PT0QjiG+U9DCvsI7Hr1sjzY9PwPwPB4ARzwZcAO+xIkJPEpPab2cABE+UpPPvdLsBj12Kqu+5I/LvZk8yT6dA5g+bFvJveOlrj7Tlok9tPAiPoSkmL4X
ZWw+IWBPvbKfCL36CE88k0I4vk+z/r2C6Bw+o7UyPgsTir08jz++6TFRvjd4yL35Koy+UTKzPkhvXz5kiQU/stMpvcmdwj24t6U+v36DPlLNgj58ure9
XDIgvbLgmb0cSfm9vBa5vR45FD4jGxE+ZYC4vOCtkTs/9rE+/xbsPua6bb7adno8VYMxPiHjRD6m1xS+sf/CvbScqz5H78s++aGdPmlw0zyUe8K9Zg4k
vBh5MbsadWU96yhZvYVyeb5d5D6+NcGVvpKWiz3grUo+gaHxvkBC6L4TwUA+peYpvgRtpb6UEaC+CGnhPMMDf77PEGg9d7H3vAXz+Dy+EYs9xIrgPJoT
Xr6C7o294OAbvsOKcT5r4py9F3WwPfbfsr7dS9M8KnbAPk7K87waJhi9FjV1vruo8T5e3uG+vXOBvmnnT74=
`);

const layer1 = decode(`
hB3JvCR+ej3VSG49tZrzPNoPGz3Dciq+HumlPorcoj7hCSe+8sZ9vkyaOryhqi698BowPuIv6LxmlsG9GIgwPm2igL7TmEw8cJ+dvfiHhT7TzuY7NPUf
PoNTEr5flX290jtSPiMkjj7BZU8+NrhmvoQUlb6iMbe8DxskP7aIiL0Mmga+dAWXvdnjw71iE6M9nza8PK1XoD7RCKA7AZBlu+ROb72GZAm+LxA4Ps0s
kb4bc5u9MPr7PFQrr71tlqY+FlHAPiRZHj7I0o0++uuVPt1sar78a5E+T4lDvuEyur0rOp29sweGPXTwzr2MCtY7b2wsvTFmXb6mLes9D3UXvkbfKL3z
rIm+qX/eugQwsD14cwE+vIBdvVDcBT6koSE+oUqWPR68Cb7xvd6+78N9vPZjKz4akUM90AvZvkHSZr4mQAk9UbGevngXo75cJu69IL6VO9Q94z3UlIy9
dtRUPutgEj6Oq4Q9paYEPXHn9Dwg35+9IOeNvmCYiD1wJrY9bqMrvpDIgb3zfVQ+QMmyPm37qz2BNQy/8JwZPHIE5DtYKWC+PtsDvsG3lT4KY34+pI3z
PYQ8ij4BlLc9VhAxvYXsOr7tZWc+MquAPn1RCb0sEpo+3B+QvSoZWz4/qYC+pa8dPpH7UD5tx0M8l1jDPnTzur68HUS9H5UIu4m/4j2Ifg0+pousvmIW
Wr1dbr2+VFGDvVYP4D5zC7M9YJoEvXKzA74SkZm9Lf+LPDj4uz3gLPo99rASvchfr72ouSQ9bVKwur3UMz4m2G49pKuyvhEsoD5ZD1C+dOqcPcuFMj78
EGU+gbJZPl3JEz9DtRQ+2lSKvkLni76TaWc+m0KJvbXRijx3JSa+J3gVPXhzXj1g++Q9hCNzvtHVFT4SUSm+qfJsvkRavLzbFnS96nwwvRPoHb4USA6+
7zvmvYggob7KWqO92ZA5vqq5Wr4P1H29YGXsvEKImD534tO9jF5WPusN4jy5v2M+klApvr/dkT2dgag99mWcvnzlgL74RF0+FwCrPTskHz7QWVU+vnDr
vSOOc7yJKY4+KexhvFANhj6Uhby9p2EAP6bCGzs2sH67ifJbvrCw1T75P9k98CDUPZPrQL7M7yM+d1a0PA6GEb6RNb29Lt9Jvowldj04pTs9SmT1vceQ
Az5l+QQ+AyFTPnxkMz5mIE09ChptPnISkL6XpAo/x1JPvtEfoL0E+dY7z1z0vW9NaT7HaZQ8H5LcvdPUij1HIuw9Mc1qPRa3WT4K/YE8F8mDvuE9X73+
zJ29vZecvk59ZL64Txm+KOxJvv52J76VIx09juwKPspaoT5rVc69xGAGPh+KGz7MpkI967cfPbLlmD2qMUa9KnByvqhDiz5L4Rm+0nkMvok1Dz4BDv+7
ue+hvXsfHr0VjxM97HBFvta+nL6b4iE+8VUfvqaZnT0xrV8+cIxnPvBHv771T96+I16dvsmHIL6RbU4+RrbgPSC2GL4ykpW+xw1Tvj6W6To5VdO+utoq
PnIC0byuH+o9qLSQvSLscD1i2vE93QMlvrd2qb4ou9c7frwfPqQBKT4ksH0+6pRmPjDHa7iRRJg9nBErvgB5o76qIxy8VpDCvcdvwDzUetS9+dNFPQCc
lj1p5gA+nCEkPjdyNr2Smys+OSRXPOcVpL1+sXs8uOs+PdAOlj79Vq29CGafPZTTcj6FC8k+VfxavgWBm76PS4y8yVPjvaiVU7759TG+CwrWvPYd0D79
IG4+LR+ZvKxgTz1el9E+WPPGvlJbST4qWUQ9Bb+2PpGbgL3FNLA+zDnOPbkP9zwTFgY+Z7VHvpJfo70n2YE9j/xVvo40tryV8fa8S9ABv5yLNj6ufzi8
AWD+vTO/fr6fzY2+uFNtvZzwTD7vjY49gFWIvrCsLb1Z2yY9ZUrOPqPVgzwu5tW93dC6vYa2Gz5vQ4g+WdqMvhC+Qj5eZCS9b0UMvjNMiLxXup67iluU
PExqUr7Oo/O9VllFvnbXBr6+y2M9Gf2aPtSk0j33WJg+TTqWPgDptj3lI0O+IwsnvpW0Zz10CSo+e1pGPHDYSz1LGes9jhAAvaUa6j6MxgO5Fwg+PWNt
Wb1mZYK+QXLLvr6bkr0foLg+70+wvrPGkr7StfG9MdkBvnjufr5yNIs9g3B0PB1EIzkKaIq+hD/wvdA6IT0LjEG+w/HBviWGMD0zviO+H46APNRyAr4q
tkC+sTDlvS9rFj6mfh0+ZBWyuh7qUjyteqQ9kExMPvNan76N76K+3bU2PsEiJzvYFhk+X3w7vk20Bb4683y+op2PvkXwbL7QD7298bNbPk0yVz6kp1a+
V2BcPqEujD4pDCc+iCvmvezk5b7EUg8+uyiavkKNQb6Gd526x+mOvnl8QL6m+6s74ZjevLh/Fj6QNhg+WeFEPl5BWj4tfQi/XfkQPqRVpL7IWYe+AyOS
PX4+gL4701++P1/BvpdKlb0qVKG9XzaYvbV+Nr06Zcu+qqy7viA3fr7MEbI+bWDBvVXyDj5kxbC9bNvjPWQtXb36SGe+zb1QvQvlOz7qK5O+f0hxvjD+
zL0hCSw+ShtqPU9DAr83sMS911d7PYYfwT3WF9o9+DU1vq6up70bCY4+AGAfPrhPjz2KFcm+EtyoPrYPjz1FZWY+lPAQPOpyhT7chQC9U/1RPv7Q9L1W
LlA+YX8hvFrAHD1WphI+Q4/yvmgxhL5bpcO9G9ZpPe1eqL0K+S0+62w9PLsIIrwl5vs6d9g4PlnC1T20e4y+ZFZ2PuVDgL2Z2XU9CmhNvWkwiz3n6fQ8
Yi2nPSi3dTxn/Za8xVM2vn4TNj0uAYS91KgEvl4kSL4hTps+3XiaPcbnQT7aQVq+gO8tPZ79s755yEC90Sg1vQQxnT5hWNc96poFvkY4lz1XLgk+FmkQ
vcw/tzv9Fbo9YHfrPhDJZT4F8ao+eNZoPZ6PYj1rftW+wnUsvqG1sD6OJpq9KOulvdASIr77ToO+GsVHvlYnfbwTXzm+DDYBPcOwu75SVXI+gTyVPlf4
Jr6AKk++0DztvRQ3YL4yiNW8dw1qvUm2HDw4oUe92NSqvrYAyD0L5sO9HSUWvrOMeT467W68xSidPt9xOr67BDi+9DGAPQnuGz5Xuai854+KurwDir74
xDU+jdM0vqvQML5Atw09RT2EvQsnXr3L/MI9KHTNPnLlqb3yogo9BW2avMRjOL7rSJA9sXaMvv8YKT5YKm49ZlTJPvCKNz3FLRK+lxTCveBCqbyy+hQ+
oZBevmuCE757unK+LAJ+PmYplj7Rwtu8442LvVkSgb5ow6e9SjV7vX9Jqb2rmK69IjhovU/qAjzpgXI9hA+hPNOcVz7OXKc+IdBZPlU8zD2+yJQ9r87O
vU+tFzxUqDu+l6TyvmcYOz0fmaa9BnlfPvm3Ub1AKGM+nvA1vR6oM74NifO9yGZ6vjYdQT4Yhh++g7nmvQ6AgD4HVrM+X66Lvlr1qD5f+nY+CVnIPtz3
Sz07veC9PSoVvkC8Ij46Oro+HZorPmaJyb2uqEO+z4WjvfLzV72jozI+VXd/vQXwiT17OC++6q2RvlW5Ab7n1QY9mSFGO/cbL72f2Xc+kSMZO1rBOL7W
3U29fRb3vmLT7T6G/hM9ofqVvClFJz5Ij2e9Rx4jvh56073Dg5a+ZDNgviuiTz5MiRg+zNRrvaiOFr16WWu7+rIAPQk7f74uTqy9JXy4PelcqL33LzE+
+svbvEFm5L2S6t8+KX4OPprPxz3n9C0+jj+tvWm+aL6QMig+wB/tvWoNHD1ESQO99JmrPha1sL7DeKY++7M5Pknzjj5XZ4++dPU8Pt6pkj32dgY+HYBG
vjAGn74cT1q+4DniPnUKmr3NaIS+sS7UPWqC4D1hrRe7Cs+ivZ+Ldr4uSlw+hnOFvQvPmb5vEpU+bmCevcW4Zb3sP8Y9gtSBPprgnrwDVRi9zKz1vm6o
l74ov6U+Rd3kvrNHU77hCT2+VMUGPu7p0rytr589WPmXPUk/R73ChrS9sKogPhmmnr1w6Yk9f2aKvhcNjb5Fg+U+pjOavu252bxsbja+5rnEPCDTCr4A
56O+JweHPcQ7jL2Bh809VUbBvYg7a7y9QTA8oCuKPu0Yiz76mT8+e5TgPfdsDb5hsTO9wegaviG/M729nxk+QfaqPr006z11ssg9aK9+PdG9JT3LMkc9
lFtLPHAanj6rJOG9tGGUPIkv0Dz1QS2+V6Vfvatwtb2J9ZC+tMYMPimGyr2Hqaa8lONePCZQ5Lx4Wg2+F4pkvvl0ID7rnC++qp0nPX3SMT4lR6M+d80p
vKwALb4j8k2+TY5ZPq/4tD1m4cu9JTMlPmDkwT5+c9k84sp1vtUkir3+9vS9XogtPU6nwL5i+JI+k3s1PYTGkj2x/y29E7B0voOQFb576ms8odBEPj19
Sb5Si2e9cFj6vHeNFD5MeE++QabPvYGCrL5cdce6+qcpvQzywjygKhy+tOccviZUT74yooy98J49PMXANb4+nAk+3XVBvjWWCr7P/S++ngzqPgN2HDxE
3au+C3ghvUTRMb1++Ry+SUDCPru4ib455nU9E5rBvZ0Vd7sYZDG+dKNRPY31nj4Xes49hF80Pi1diz2U+Ie9M4hMPh1QKb3B0pM+R5ZePTz2Nb7cE5W9
W8L6PVuSLz4Xt4W+OlugPHZAVj703Fm+XfyLPgGla75hgve80WvBPaGNir7wrqm+hSNlviyDdz2wlg8+E3k2PaE1PT2Bcbc+GBixvq9iGr4ngyo+Pr6s
PlRfj77BiK69Pz8qvk6INz4kche+d7bjvLvdgr3UgmO+a1E+PrUZmL4aY209Wc1HPYQQtb0/UNA+MaxTPkwphD7DmK89w4O0vIK6OTxqY8C+og/wvd+E
yT1uKz8+3CVZvdzi8b0K2dq8aCPvPSqrgz4uvb07RppDvveBWz6aMQc+5++VPmDfhD4F98q+jAXJPaQ6hr2XYZE+qVILvqJl7T0MB+o+J3K7PlCgvT5V
UcE+NqqgvOa1mr2kCKm9+dklvVbyIj6mxzA+4vpqvlwrCj86uWC+cVKPPl82Jb6nnw++ROoqPru/Q7z4Beg9BLm+PYjUzT2hrFq9wfDUvYh84L6O/A49
ILCtvb2xTL0rqJ2+H8ALvhayi7139/08lrZNvqcqND1isGU+nrHpvNDZtD3auIm9id+ePvspDT1JVpa+9rKPPgKykT13C9k9+wb6PG0XMz6AEJ8++2eS
PT3QITzXOAM+cx7MPWq0xTvc0309vziGPliSJD70hKO9a60dPhi00zzQalE9WabCPTLSnz5RkrS9uoZbvo8jir4EL4C90MGOPXDenz39+4G7AdzyvM2/
dz75/G6+iMmEPivtiT5FMQy+LzLwvQt2DLue53w9WXKvvaPGzb0N5PK9+Feavv/UvD3A5ii9KHMvvrsSyzydULm+P9mHPoLHlj046Ry+77EmvTVsAb4n
V4S+WBywvVVWEj6OM3a9f2KMPe2Tfj6FmR0+ypFEvrT3U73zjpu+7pGgPhPgsLqqIga+ewU1Pjhm570Tmoi+mWMTv1yQ2T1btcM9xUrPuz5OcD2KKYK9
cawDPpRBvL626no+gTVuvZpljDwfwA0/wpCcPrtx/D66eDa7KwarvUQ0Irx4h7C9E+CCvr9/4b1O3kQ+YWKmPWGY8jzdDlU+fcsGPuGWvb089Zc9ddHj
PTZo0b1Ioxu+8AgSPgTsZb56PRk9qdUzPa5UMb6qlCU+D0ogvSepnr7lxXY+P6Zkvrv5JrvQ8yC+FBe5voAX7z3wCim+w34kPkNCLLwPcLU9SeRmPp8h
zr2R5og+RPuxPFQxHz4KYl4+0pFzvqPkl74r2fi9zO8vvHrbpL5OQy8+AiJlvY/n6r010p87WTXrPfB6ZL1d+Iq+gJ8xOxy5kb5t3QS90tHxPTyyS71J
On89egKFPNy/lT4xqjU+rsH9PW3SLL48szc+4UCjvtAAHr5giLO89PWtPur2lD14RNq7nPjNPZlH/j0D0nK9V3XQvH02bz4Nt2E8L9BcPu92u72RKRU+
sW5uvquZdztyvVa9zckCPvp8Oz7icnI9I0/lPsyqUb6hdzS+HsS8uxSjOr6VUeY9q9xCvi6VlT1/u6++jZ4CPqv3ir4kEM8+9gwJvargxj3uLCE9a7Rl
vs6Zkb6SDTU9eU+/PZE+AL3xKqc+kp5oPt+2AT2Xz9S8N0y0vPK0BD6rnH8+BoCHPaU3ND0+xF2+2+pNvcayCb6L70W9gCqOPXnB2j5cIfS9WV6nvRhs
8z71+Oe+H1SIPayW070q9i++NhqxPRGyeL6bJ8Y975rKPSlRiz16N5I+Cm1Nvj1Njj0yuI+9Y8KIPs+p9rzLesu+DmwOvmgMhL7sfA+/nWmrPlOKkr6I
iIW+XV8qPjqFvL0dVUq+UwQIvoGd0Tw7pVU+rkBJPkfSW76POKs+D4guvjGo7zzoCcU+r9SIvR/gRD6e86m+/q9zvDHgMr29spG8n1EDPXVQ2b06WFg9
QU0DPelX0LyktXW+h6NSPtIsOr43VAu9j7sxvmMdHT2lnKA+JUWGvs5wM70Ibym+F7JmvgRWXzwOq/y9Av1kvjKeSD5hbWu9uLSsvNQVJL4+EoC+T5nQ
PFzwzj1R4WO+2DtOPj0dC71Rq749SD+VvnHiCb1Gicq9a4HOPaxfVz6vDZU+8BgcPm5Jcb2FMde9UaJtvhxXi71JyxY8IcOPvt6c9D5dYM6+nAEEvmP+
zrsbJ22+Gp5SvgC7Eb7/clU9k35CPY7Hpb4XGzQ+EYv0vQAcQL4SOVc+owzLOlYStz3HF1++77rvu8hD2L0J6me97lkQvpy7kD3WN6A+RcmbPWkHhT3x
+ky9ESVLvgutoT3Zosw9ywcRPqBkhL2PMgm+gVzZvDNjNz76VWu+BrTPPV+Fxb2WTrS9uGVFPTWVYL5oQCo+AQWBPbBOLT3b9gI9xqH6vPysKb3nN+I9
IstJPusNtLx6r369/VdUPVmS0b0Cdr+88j3uveI7dz76v5M9HuJVPc7FhT0A6pc9uMu0PMfXML0VWoo+jDA8vjg06TxaQfI9X2cJvoB2hT7OmPa9ldyi
vqkxK74z9WK+0voKPki3qL1+ZjQ9xVGovQ7Doz5PRyO+WR6Jvky+Bz6VPBm+cKAAPqL31L2PLc69ATmDvRkIBD6F/mW9vt9cvS4jKr6etUo+gq8DPn3n
tz0jGgy+W+ffN4M8Tzz+uya+58PJvvq5Sb35we28jM/lPUUGUryE+Mk+lt30vWt1dT4P0pm+gMOfPbsjCT03QCA+IYRKvmLAwr5l1gI+pU9xvraL2T0M
J5c+6pOHvvK/vL2WBV69ridCvmdqwjzgUzw+1hwrvsrJaz4ixb09wT6hvdoDIj0jHQI+HHDtvRuit74el1O+j8k5vqsMeT6UOaa+TwI0Pk///r4LSCS+
j4CoPmW7FL5BqdK+BMRZvgnmVD4WpV6+TqHZOjqbVj5dHLw8cHU5vNooND6wdWg9i6cEPqILM73vtqc9GqJZvvnRGT2Pf7I+oASNPgR0Kj6f/ro8r8lY
PiYKRL7fZTA8/3+ePjy6XL12Wps+vSgMPtsFlz3InOs9DSmAPYNKrr5Ay4M+N6qfPRrcPr0zYcy83/RUPoXerz2p8ks+mc0VviRmw73kZcm90kGovSHw
3j5TLG+9WpqePUlpaz4KrQI+3TW6PUdIY76QKBK+zbYzvizF5r2nHiq+dQdNvgeKcz3cfjK+zgYjvowB370ruAm8DiUQvx4SYT5cZhC+kACAPiVNET2F
b709ZY0pvidLmb1ZG3s+CRhqPCIR1L3SWCq9+WTcu172175EQn09K6Kdvqgg37wwD+U9OuZePuXIGL0WNAE+Vgo8vvPTlT1F6s49S9e1vqsa7L3G+Js9
mpAavjio/j1bMjg+ey5VOzU8TD48Zco9e/5pvfTdVL4kz6W+neVIPqy/AD4CV8Q+GIaHvslNZD4DVt0+M2Kavlb/mz5/RvY9qLa4vJbYS752gI08B16i
vo4AXD51pSC+liBlvqjgcD0+wu0+Vz2hvjuBkD7dP5u9/7KQvZUdCj4tpb09NcxmvlYCtr3VHLo9LthaPgl1wz0jgUQ+YvmOvbvERb7vJ1C9Xw7aOw8t
tTwkE1q+hVBZPGQHWj7zB4y9E5slPVcuqr3j15K9W4viPaP58T0U4Ne9E5sIPQdKxbt1oVy9SvSDPfhhtT1Enye9yU2lPTOzRD0ihlg+bSn4vQSCTL6E
bry+MhUqPis3vb1ivtk8ZSslPIzCwb6bkXA+6anCvv94YTxnsZw+c8HHu+NBxb0Dgxu9qqo6vsCPNL7bugk+PInMPXausr1usqy9sJhePMZ0Kj5pE7s+
tLBivZ9ACr7Zsq69BRJGPrTkIL0q7k8+FZqePvKIUb5DmJW+SUHtPZwyHbx8ba09YsmUPdrNoj7e6NG9k4gVvpVDEL5TaeI90ts/vZ0r1T0qvwa+KNL/
vLAHOD4i6im+x43hPdFiuj1EStu9ybDqPZICkzyvL647zA8evBt8073efnG99bvyPeX6A72+eNe+YgfNvaVwNz2KAX2+YF8pvv6/nbzxUAk8lhQGPshz
8zwra2Y9UgyIPRgAwT3s05e+ynNnvVkERr2mobw9q9sMPjSd3T2aMDY+Jh2YvvwjpD1zwIQ+pi1WPvVR3r0UFgc+HMz8vQuAI7ykguy9tvrzPtzPhDzj
7HA+5c6ePQYK8j09xNe86+WPPhUxDb6E0lc+KpxjPfJOer4ZOBy+MTQ1Pu5Vy72iLKu8IgoRvV+Eqb2fKIe8vk7pPXByhz5VEy++CvjiPhw1uL2dMme9
j9QNPSonYz6sH849oodKvpR5uD3TvYa+FambvedMJT6H9YW9+HSLPh6aSz6BSCG9tmK+PRzJbr45ulO+Q+f6vC9Y977RY42+wFKJPFuy2D2LOL283l2T
vfXedb4dJVy+z4qLPk/vWz4iAwg9A2UrvpmJr7113bo+EXCbvn1IhD76uDG+XKocPoXN4byYSLu7Q5gLPo2Tg76PAXc9Tk3sPoBCtz15gos+xhPcvR3K
Cz6t+KU+u2/IPVbLq76Oy1i+xnwsvsE35r0ZRP48OyU9Pbpmib7wVDw+sjDAvvGagz34M+A+0CJdvuSUgj7RFrc8PeXevlSUvD4BV3G+x/vtPIgkHT7J
/Qi+mfFKPkxB0z1RtL69IEicPIS+GT5hVZa+wMedPo/BDr5Z7Vy+ooEnvu83Q745xH0+oesXvfzsNb4Nof89t2o2vGZJqD1gLCE+FPjGPjt+uL7vxNK9
HnvOvXPBqL1HFa+9nhW6vt/Zjb6yzwW+xitlvWct0z3p1bO9VGHmvQCEUD0s8vM9steQvf0Ihr1b4ha+8FrEvZh0WT7MQVu+ocbXPtgbqL0o5qW+kpEF
viEdBT2ScSA+CafevQlBbb2TxbI+3EQ8vEal0Lzhoy4+AC60PQCJRT3kPP++SqhcvnplHz6ggrI9rLjfPlRzTb7egLe+GnilufInGT4aSoM9fKxcvZmu
kj2E6h6+NoeOvcHfkjyVnaW+6YdsvhhSSz10Cha+Gky4PcMpib0F8D0+BVxfPkrlf7zbBwy/B1C8Pn8fx75LXJo+QGccvqeFVz4rxSW9p3eqvqnwMz4C
/5++zIXIPR3Ldr53sGK9D8GsvDZ+672mOvY8RjvcPaFWLT19Wcs8meDpPvhkRrxmB/08Er+Mvklc5T1TnCO97F5jPZHdlTr4zAG9WbMXPhfpuT5JUnS+
KMCFvhsUXr6vYwy/8NOWvYI1977Wmia9ivdPPMFLur4vYhY+4R+SPph0iz2u+o++EYujPhhRPT6E4r4+J/OOPhIyoD1YLCS+YheVvSAYNj4J5jc9nRUM
P4lvA76TTwk++sG0PjRyxL4Lu3a+NUxUPYSuLLz5pHc+PKcbvuJC7T2BBwu9nTetvdaw87x/1s09ktE5vbpl3T2oEJG+NTicPcuLbD7xbHA9vmPwvd/e
Fr5jM8s8BlQxPS/QyLzVUki+dnezOrNQjTyExg6+M31/Prs0zb5ITmo+9zw8vpe0sr3ki3g+yNGFvUVXN70S6h4++NEBvlAmjb4rmVU+ic+bPr48uLsU
jIQ+AZTLvSMhAj7SIQw9GoKXvQuPeL53r6U9e4WavtV8Sr2USgG+Est4Pjq4871P9rE+zDmCPi3bhT0c7Qe+7ixePjlKtL20koS+44KLPnnCzL7Owzs+
R61EPh1nPL6Ui82+zSNVPdfjTzzeQnE9iKTWvYhovj2IFxg9glBHPrUbgr2F2Iq9MdB2vXGTizx0rwA+AmtKPhuPn77GKVW942G4PoAdEj4/Cns9GftM
vQjhYTxgK2I+PfFPPp+GAT082V8+55WzPTphOrxdyqw+JiR0PpTutDxzBqY9FwdXPrNMlb5Ujay+6PKDPSqVOD6TN5C+0PR/vsgigb069BQ+jseJPQSR
/Luomaw8bgXdPj7zpr2hbxW+6G1LvZsiZj768yE/MvfSPfZxhLzhuC0+fRmiPXQX470VubW82KjVPep7sT6gh8095RXTvsIhuT7t29M+3ZQtPkIeHL4B
06y9urQfPmxBDT2YA7s9cI05PXVRer4NsHq+7vwpPs8/ub76ink+sI8UvMA/wzwkTwe+TletvlvXtz48pog9EKZzPnsqi76ZH5E+wc/sPGtTaL24rAE/
9cpBvoSsgD0FUw0+0LfSvVg0pz7mrcE9mq8wPiPS1b5083u+lu1APoKMF75BwXA+oFl0PUAlVD7fgRc+XCsYvg5YmD7ul5y9mBvzPZWGMz70CtS9l6wg
vv3OIz6ucCw+L9PzPYj4v74saTe+0l+DvhbppzxNL4S+D2KjPcNFR74Klsu9Z38QPmlE2b6quSM/Cl+MvZ2Wbz7VJOM9MSWCPvpEwby3p529nrslPLNh
Aj5JnxC9ZcoivtlNEb0yCwy/gXGhvmS7Ij9b4xM78ZWRPBk1u71tra49MEPXPdSmq71wABG+hM2EvnT/Mz6RTlC+GbF5vfK2Rb6DVT8+o9AuPMgq5j1P
j2y9VJqmPq2aijyjjpC9sbuyvgCxvb20BZa+gKgqvoD7Nj3pEF+8teP4ve2siL20qnA+Xg8GvYtO/7sz2uE8gmStvG3Xzbqzrvg8yHwpvlyjhj3RHwK8
w0kePQ4Wujy47ww9p+WiPbcG8D6vh7G7wx+Ivl5DrL3wH0m+F3XkPb51tj0MHKI9GBiJvQZoFb4LKRI+pDlXvKiWYL0iepg+79rRvUBWJL3DFW49A0v6
viwPVr0vuwi+s7TPvWUbL77DCZg+0QhEPrthEr3NZfM9fCm9PsOF1r1gydm94xe5O81XpT57D90+DeOMvakgWT5ty8Q+4Jn9PZ5o7b6sDba9FZi9vEMh
1j3/W1w+xeMbvhzVAr6umhi698hnvmT03Lz3DHe+OdSnPo9zjj1Ekzq++Y1wPEKqvb021MC+Iz8MPptATr7aDpA9qZtTPQNkBT7kUxG+LyOuva7Qdb79
93u9OUs0vtFvNT4eEXe+M6kPPkatZj1WD7K9hgy5PsVg2b39tJ09T4tmPGjMCz8U62S8wQxcvi239bzODAU/S6YoPZJW6T3NES+9vhl7PGMdY76dsd68
YH3SPenJrz2Epda+lcW0O7sH473dD6G9DIa0PYn3kL5sNrW+COsQPmHeOT6Ul/S8hdcUvgJ/fD4Yg1u+I06cveKc9jyyboU9Y4+8vjcpmz3msVM+F/nt
O+kZSD4pShA+4YdVPmlWRz6nxxW+N3TdPPg4Pr5G5F0+487/vF2/Fb0+i7i93koEvjHxvzwui/I9nLqcPt2NxTuBb66+42QivgiLYr2eYQA+1MyovR96
ib3LsQ4+Dh34vNhqPj5BDJs+nW2pPmrLOj4bXqm+zTZJvqHtRr7oC9Y7aFbGvb838D3/9OY9WswJPyxPd75cZqu+CxEjvjK+Kj5zO4c+3wzlPSNUM7yC
a9S8XMF0Pds1LL2vlGW9jP9Fvg5+TD7g6D66XD0VvlNkAb4Yj5K82H+6vjNWAz9NJze9zDDQPYgv4ruZ/uy9AbHJvm/rQzxZl6Y+Wy65PSLPKT5X+l6+
ovRsvoTDi75bTq29tXKCvjbpsr65fRY+HjJ3vkOJZb7cDuE9gmMrvVyodT4wAQ++NHLsvCATur0e98E94TcWvmvKQj0jXjc92rdPvWYOWr5aQJq9hZUE
v7+7lT59zo49TAbGvRymlL1/N049JF6jvYiMrT1DRd+77J2qvU+XmTziQRI+rTvovXKTjT52+g0+Gs8RvpdOO74cKhE+dxtlvqWUgb6Xyay8TzvzveeB
lDx0PJm8NcUTPqjjCD3mZ9Y+aWkfvNNMjD5QcYQ+QEnfPf00kb4klew+bxhpvvXr8Tzt52u+LHhoPo+fqr0b/t09hCJVvnKDYL1Iot+9Yax4Pttd6L63
f8y9QIcDvOy2Hryvy12+AWMYPvtwHr11qWG9Um56vdRzQ75dFls+3QuSvmLkqbwklcA9bSVxPQj5dT2XIE29QNujPIQAJj5Lj7k+m91dPo/0UD6NoT8+
VD66PQAfIL5GAmO+Aiz0vbZPVD7XAJ49+3GHPoqh2D1GSpQ9b/3+PfzTSb2k3bK+7kTXPTvamj2Ajyo+WKuBPsPk2D52pxA+0jCxPJNBKD7djB6+A0qy
vcmnmz3KSpS+gJL/Pd1CDz5jW5u+9jw0vvKTXL7BjHK9/H8+PanxYL4QjoI9FgqQPvemU776alk+hcOtPZg4/L0uROQ+m6B3vgkDKr7khaO8JI3xPf+f
vD2qN4K+h9fuvQfnBL5TsBM+UkDoPj0fzL2gKK89CmduvjAYgD7KMvg8pf3QvP4swz32fog+o3qnvcp9n77GLuM9qmOhPprcgT7I4+6+APMkPsUHzz7d
qx89hao7PnhWfj3gUb69E4XhPvJ0ZL5D+ec6Sw0jPl4ynb50Y0a8g1c6vdHP3b1lVak8WOhEPR02tj1jUcu9FU7tPQFt0z2hjK29qiIWvhe92LyqEwI/
EbuCPiDr2b388p09x3k8vh5fUL6j/4S+TZzKvA1Xqz0CU+A9DB8rvUjcjL562js9nlUiPlxtvz3Exfc8CFZqPj4AXTzfK1e9B0UXvoL+uT45VKk8/yEK
PoPTpbrVrRq+21VWPRLogb08K3++9W9GPScFi74gE40+kvCAPozMtD0ROAU/ANOEvBKqSD7heYi+B8J3vW/FcDyqRxS9Z2wlPesqTjxz5DM+/2bKvlVY
VT5CNSc8em1HPgJ6mz0PkBQ9/sJjve8QMD4833W+EJvtPLeiujzQKKG+uUvLvTSVgr0NqoK+haS4vRGRhL4RysI+Ri4hPh7Rzz0OA3S8fHKGvl1Ga75y
L+e8MqKQvgN0Rb5KdzU+Bg/mPe0hBD+yHMg9qIYfPp6PiL49v6Q+B00Tvt5zqD5tQ569hQHnPaZ7DD5dKsE8yaIDPkbmT73/iFa9khHWvb8TZr6gTCo9
yJt8OlhKKT6nOH++I/B6vhI4R75VT609NA5YPTb/Ij60G5e+Piywvkc+u75oGps9I7pRPhmJoz1NgOk90TCXvZIzDL6QTsi9vdasPX/mNj5XrEg+usec
vkREH76Ni72+521DPsJOHL4kGNO9zdF8vTV8Hb5cxDE+SI7FPcBR173vIW89SREfPetx3Tyr+gG+MG1tPpF4H76pIFu9y/qmvmphvz6ke5w9nZeXPf2U
nr7s1ze+P7IRvkuDPD6X05y8pU+Xvs6tYL3BCsi+Mg6GPvaBMT7u+sa6mlSMPiK92TyeoLY8AW1hvsnRDb1SmbC80nlFvO5KpL0orjG+hE+jvWMynz6T
cNu+kpIhPWw4pjsY+Ai+3kJPPna8n71JSYW9gkZHPnzNDb6SVWY+EMRPProCL77FEqa9YWyQO9qLrT0wgRu9ul/nvsko4L2VWbw+cpItvWXSKz78KeC9
BYuBvVU3pb6yDJg9sDAxPg0yTD5h/iQ+xHwDPB5AJj4tLpk+JcLpPt/mOz76P4Q8xeQmPrcJZL6HAh4+lcKivT5uwz6cKFu+WCz6PWy3Oz6c5IE+nTiF
PtHaO7w9jqU+uoOXvD1WNz5w0PK+N4C1vsMSkDy5AhI+re7XPXNaK75FVNo9KAS9vZYZjD5my+g8VYNQvqsjz72PiGQ9yy8TvpLROr65npu9PfepvS+E
jL3K548+bQ+vPUNrPj77f+M8DrnwPW03Wr728ZG91qMSP6XKCL4bf+K9Wd7CPuI77jwLKVW+Q/9avoTGvTx18Xu9Dc9OvsXGmr424im+GLeDPWyrzr1P
XQm9hQeQPfpLpj6gVaS+bcAcvuFwMjux1To9FXLTPBZvGj3qD4W8zJMwPI8ZNj5iNis+70QcvgEI870XBSS+ptKKPtc2RL4eqBk9QFI7PnqIdb5NDzE8
GD5lvqG0Mb0YR7G8enadPFCWir5Erzs+qX/qOlLCW76XiqU+ZTPIvBU66z3ecTQ9Z3QgPt2e9L32ldY+5ZAhvovuUz7E2lK+jQWtPWPpOb6NMzY+VmuA
vuaqgD5N790+853KvIfnNT6QryU+1FWvu/eugr5Wqb6+eE0MPu7KsD352K29avFOvvMBG74TT+08AaZcvtUmAb0YTYg95KaNvhJ/5L58byg+yk5hPv+K
OL5ievW9lvrFvUe5eL00G8a+UE4fPZnI/D0nIA8/aaggPNRuxT2LSsQ9SFSMvlOjiL7oCqK+OyltPlSRUj7aEpG98X49vglNxr1wjw2+90qlvGcZnb1R
OS88kDdtPlTNhz7cOgM+fnUHvnKBlb1zbhM+F0zovemJAb5QvpE8IWdEPrlVJz0ysem9LXb5vqrErj7neg0+aNSYvlXUX77wSW++xrUPvlRkLL04wnC+
sFqQvlSYrL3nppa9UzL7PZ0dLL3tJbM9s2HBPeBDxr5S8TA+I/SDvryFlj3Ytlg+DowwPppBob2SrTO+OepvvS2Lmr12QKi+Ahq9PWUGuj4OrFI8786R
veJs3j33L7k+4r/YvYGfAT7qOV881jbovvgXNz0twEy+KezPvh+oVb3Pamu9if79PaK8kD1adQU/oLghPvg6/L2R4Im9bGFaPwvyjT2ZFlK8O2LTPWxC
sb7J1so9wixhPi1wrjy3iMu+ujkfvNCy2j0cor88M9qjPS4CQ71d6vW89GJoPB1aRzunPRI+U8EPvhkfS70HYMy+tOrWvoct1j3wzze+pjmxPpMGzj3k
R5i8BGmBvgadkL5usTW+hxaJPW0cib4LViG/5P5NPRH0Ib0wdNy+aceLvTrm272Vb6k9vMYXvZtXoT2T8I6+S26xPcDRe77yHps9cRFJPqffkb2x4YU9
LTy5PsGzvb4qYKM9opKdvfOIUz61evg9CpcpvtriOT4ODsK9NMIlPDfM0b3mZum9qVKYPn/thT5iWMy8wTZMPGuT472DKM2+YpQNvdG6Yr2zXi89LatI
vhgvnD5n8pQ+eVupvS4907yudrG904PiPgUzoD5KnZw+AMhSvvsfa71L4c89rbw6Pv0n6r3/wa69tV2XvS+kh765y54+rgARvoBaBj36kji+cMGdPbZT
Cb5ZDs69pnGKvlncVr6kUR4+8TKCPEj8vz0r+8Q9cmA1vkACmD2mtMC9kKmuviIhAz5u5SE+ODjQPkk7Wr49l/y9susYvhZSjT6EIm0+D0vZvQqUxbwd
pEY+aDIXvdKpML49XMy95ov2vfKvOL5U4Km+ePBYvqjBgb7KCzY+m9/IPi6JA75j1I++JrIiPUEnxb1nSW8+GaqrPoHMQ77aROA8ds94vplmOD6hUdi+
05e7vYnqjr316YE9FfXuPC8znL7FQbC9oTnRPbxyWD40KXS+X6qfPgiVPL2B3sk+YZp8Pk08DDs44Nm9NGkKPs7S6r1hedY9kf4Jvoaeyb5Rqbk96nPw
vZ1kqT3X+ns+BglJPk1VHzwybiy+QM76vTZi3jwjykm8L3XBPV/k4776khI8tqdkvm1mAz2zqVU+Ug+VPSEGSjtiTne9XiadPg2SkzvqJo0+lRdWvmlS
gLuHHim+4yGqvop6dT13Lw0+6BqbPgKCRTls2va9BkgFva/4oz1C/aG8Y+XKvRHPEj+PO627EIT4Pix54D24s9g+p9aWvGGwkz2LW8O+PbR3PiurUT7l
Gbi9iZtRPa6KP74HAaM+x4Gxvcc5lz2v+pI9SWZjve9akr1gvKW+0CCePUPDSz7ZmdM+yOJEPkQGpb7OZB09//3MvfJU9r18Rok96Jw/vkQJxLyZrky+
hIZrPmMPP77j05s+guJ9PgboTb6UTsE+0cegPRpye72NOf8+9aLQPbaWNzzJmrQ7aqojPrKEmL1fW+G932PzvhtnOT3PY4W+djSwPYDti73XQU++fBOC
vkDq4T5J7hk+rKBSvfOfXT21zpW+mJ0Evlmv4z3gWu89I6T9vrPA+jx0exo+7bGKvYiG5b01Az88q2FFPoqKN77ZJ7E9AGJJvdH0zb5r5P89SCGsvXxE
Jb1P3dm9mMOpvDVgGL4a5Qa9wteZvf1k9bvIdKK8ismcPl/8CL75dxA+CksXvkuhVz0bEx++4tE9Pi8xdr71DxO+Af8Iva/6cD4YIIs+N++3PTpfhL55
fRs+rOyJvusc3T1oYHa+XdBdPl84I77UKGY+GV9TvlF6dj2VMZo+uJ6OvISPdr1rfbK9UYU5vexJ775llYq9kPPfPO5aEr2L1zO+hXQqPS9vr7xCzME+
obLdPb6x6ruKUqi+saKOvmWGLL7sQm++HvTVvYvCp76zG5e+QcDrPbGQTD3KOr499EP6Pem4Zj6srYW+gPJKPhfy0TxWPKi9jPlQvsimhb2+jtS9KndW
PvRqN740NyS9IrCtPfRmKT4SnT++hrb+vcdLLL7rA+W9YL2UvqPicj5r7xy+OJVqPkFfzbuReHK+Bc2pPpOz1DwX4zO+dXW9PAR1Nr50IuU96Lb2vdTJ
Yz5j9o0+RCHCPhOIAL024Ac9IgkMPmKZejwPCNs95c1DPvzzxbxDoH49z2EqvWvTLz4apY496ft0O+7R/D28GiU8l8lgvo3f2L21dAy+12+IPhCGTbwH
+X+7bv9qvnnHFD79OtQ9Vos9Prwrvzx431g+roxoPsl4Br5wNp2+Kgx3vjKkh75tM0C9nRvxvatwmL6mwpG9ODcovf6ozbzYI7g9dL9XPTZUirwVFPI9
9MlXPnIsjDyLusg96dDcvc61CT4Dexi+BTXEvdFeF77UWqQ9yYAhvtIU1L2utSy6MMm0PUeaAz7FlgE9GO71PES9or6AIQO+C8nmPYSwwr53u7o+CSSg
vMTA4LzZd+C82zbwvZNJgb1VkYe+1Vb5vSxHmb6UUQ0+7pm0PuGaVz1FCfI93EyJvpm/Mb5iEEw+PkIIPVTZuD2soO2+pzeqvkLOGj3wOs8+mDeOuycs
nj7qQpc+9IyxvE4inz2QyL09ot+Pvhq5yr7BbRc+PgpLvg18SbxYZ4q+GdgcvnLKxL6v99m+Jn6KPiUPWz5RiUU+MSzOPS6glL7O/Si+wotyPsngWT4w
IXk+4Eq+vUOwHD2HKJw+bAjWPU2E5z0VVhY9D9vavLKAJ76FQd+9sBfnPZlINT6eRbk+1mG4veNIyb0vRRU/AH5dvuLigT29qye+bFgevXXFWL3Fw4C+
OpC2vgbn6b4H2WU+qDdlPffoyT2b9Ng+VtMmvk+bmT0i/T69x8givu0ER74mjbQ++u9+vv+ieT6qiqq9fFfrvVJ7Lrw4Fp08l8DQPS9qF77Pp0i+FDhE
vB1U+z3PCIQ+0aU+viRtmbuLng++h5cgvKF9Y74IrRg8DIIFvuQJfb5Ts5C+K5cePXJMj76qVcM9gasxPWzVBL843BW+iQ+BvicpkD7+5I89IiYCPOCt
hr1SypA+WsmbPM9egTzq2He+CfktPoXS2z4LdJU9/tBsPrnCGz3DHqc+IvwYvYInPT2mxXi+l3zUPWHjkL4Ewgo/OD/iPTqVOT32aFq+BVgJvv1ZDD6y
VAe9TPS2PTg6lr6N+Hs7od8CPiFXcj7J+hc+4JeqPYGuAj7s83y9VgePvbGaBb7aCNW945gDPYPQDT6AkZI8pCZNviKRJT4Per483wHbPKnloj3rpSO9
Jy1Fvl0Atr63cZk+J2M3PvMWuL0CyGq+/wc/vfcYCL1JJ3K9w5/zvrmwTz69ak09iFKZvjvpJD7sI5++0zoevw4VQT5p84e+FXEavDGv6zzL8o+9xTmF
voR+i7x2Umq+6yiPvYxF4L2953A+n4wbPivkXr2bN649FGygvSeW073QX2+93tFLvADxOjs3EIA91olNvb4W2r6uezG+BlJyPbGnaj0u7NG70e++PR4e
yr06tBM+IfZuPmKRhz3i8tU9sTk4PcCwnj42C0Q9s4MWP9lgRr6KkqO9nWNVPL4J8Lxe9dk6fbkWvqU99T0rVpo9bVT5vUQ8LL3Fhbc9vodevkRJ3D1c
Ap48Yo2GPgOYmz2cQQ2/fKSKvTEbiL0r4s2+uAfWvDpEKb4Rdrm+gLyOvls9PbwhBZC+Ws8Gv4xmZD74OXc9l7gBPfXkXj7/47w9YOuave5XIj3vG6E6
/m7vPa1eH73hRii+kOn0vYUMEr4AAGu+pXR7vjkEKL6haF685+QXPgtTc729VRW9R6FavaQjx760bYU8feMavjC5ez4Zq3i+NN+APnzKPj57cx8+mmoN
PqdDFT6fsW4+xGNsvSs0gD5iC1o93GQJPRYj2D6slh68HpF4PRxQwz7ETTy+PJ87PbYXZL7OvTM+J1WfvZ1BA77Nr5a9yvxMvhE3ML2zHOc+ZJ7Lvf9H
PL2bJyK+VyGKPgahJ78DAoe86tEbPsZrgT5NRW8+cM8HPgIVcL4U6rQ+MzI/vqb3F779F08+lWUjvvuL5r217co+F4OCvK6YxL2B11U+UHMOviCq8D6I
BUu+qE7EvC51ZD6Q+Eo+CP87vkC2Az5ndCK9nnEnvYQanz1y1B6+/NS+vnoc1z5SLQC8vxt8PoBFAD6f4Ic+jOVTPkl6UL4m36m+TZ4+vjSHTD4y5c+9
3yeZPEN3pj5nyi48Xq0jvehpoL69uOy+V3qwPVL8hr6P51G+8BKOvprKSr0Sdzy+BzWQPeL+8bxHnaW9EmCQPS7tGD0wtWe+iwncPlBtxL5L1yC+2o7Z
PhHUpT5LnAq+DVWjvqODVD10dTs+sLQrvpEVIz5aeoS+KfWvPmeHv71bnFa+36TNvYGgtz7/qWy+AdzIvvFmwL2Ip4a8eoo6voVlmz1c8ws/h01OPIaU
0D23BlQ+8BaOvOQuAT7iLGO+D3trPgI3Dr54GyS+d9gaPjoPWrwy0Oy95E9SPhp1Rj5kOnI+fYgLvmSmIz6JcHi9LguVvY4fPr483re+SSOtO6YOzr2w
p5I+f0GlvkjZtLsFIgc9A8jxPUJ5Ez1+7bo+s0cFPRUmkrytyJK8qjzwvB7YU72IW7S+oWIjvlpFwL1hT5u+uFysPuRUiz4KrOG8U4XEPht6Ub7vMhe+
fkobPcxLhr46jY++WxE9PhrSjb4Drm8+5xC0vcboS74RHz4+/MIaPtzXHb1zKIy9VdGsvXylEz0H8CK/KIFJvLnU/7zI69K+TYhjPeQ67z1A9k49hFOX
vDtMsL435UQ+xWxUPXAVnb4ezL0+9hREPG4AjL5FcBS9QlfhvX0+j702oLC9pTj3vv5WfT1I20q+S7QcvMeimj4F5h6+m1tYvm3WhD4k3lw9sxKEPurp
Dr4z5RC+G+5rPenIkrw/qqy9a1Y5PipRS70WnJQ9yRV1vdJwgb67V5Q9RK2SPv/QwTsjTQa+g+MFPaVQND44JSs+cjF9PMECXL6Iv3I+6twcvqBftb1u
34k+zzPEvjosAD6HegC/eGIePrhFhD6ZweG7gbLJPLzZxL5vkXq+sqQjvxyhTD7g7IK+9AG1PncNI75xx5W9qxlKPsp5yj6Idja+SN2cPS8dmz768Y4+
QwxpPl/DBz1i5Jq+Ub/YPvmfpbwR+Ve+jN7vvfR1HL526fS8QCODvihLuL404t89xPB8Pu125j0RD0C+6tBgPtdnHD0bJjW+3mKqPuyY8TwhsS2+ALAP
PuvIdD1cIIe8e02UPWxw4D0ICG+9bGH7PuTiUjxj0ng+rfRCPX8JKz10nwe+POH8vZAzO77E8CO+YnIcvsVxXz5gDW69nkdCPr2pSj44Z8q+V9cuPhNY
NL5nAoK+KfxfPJVfl76FHt4+GmI7PJOCEL7mNjA+S20Yv9xFKL6OJfg97K+ZvsGHgz3nIvG9fqtcvjPQJz5XiQm+ib5nvnt71D11wPi+rI1+PfwLxD6/
qzy9o3ScvbA7OT38fT89CnEqPaxO1D0u0ZA+8gQZPgbbPb1eQb0+5hmQPhxfS77VLaO9CZM7PeYcCL5N4oG9U0IrvjqUdL6oecK+cSTAvarmBbw2btK+
lLGyPiq6pr2djvm9FHKmPt0Gx76soGu+r29/Pof0j76BTyO8M5H7Pr2iBz4EJco84KhWPqZzGz4QtSU+9LLSvWF/E76Bolq+ythnPvk5677wSLW9vmCA
Puvs6z6bcJO9GKgMvq3Y+r1jspU+u0ZtPoiBy768L1g99yC6PmzB9D2GZca+6HnrPc/wdL3GhxO+v/tsPsrkwT4w/KY+BnTgPaOPCD/vTIE9iJLZvLzN
rz40XMS+7SVVPQ2Aqz134x++CuogPsEowr2Q3No9wtlYPgdotj0kwSs9Y3/+vm/WED5pnxq+KACyvWMFGT5FFSU86OGNPddhsb2dH9I7tyfQPab7Yz7k
iQm+V1gSvqEBqT7EiAu+uuuBPkKnlL2TT0Q+WpTAPE4kdD2cezi9iIGMvbJRsD5qc1M+W8GHvv9Kwb32pJC+26qovQ2Ndj6m4/m9MPNePho64L3KZIg+
cIidvko8sr3wo/G7S+s0PTbMTz2T12C+XyapvWJtgL4p3xo8GmePvRF6pT4ylG0+53AvviXNHj8LzRU+yo5TPajFrrzDGaM91N93PqhoHT03Q2K+UouN
PteslD2v68Y9S7UbPKtEpDzM3le9PoC1PQlOgD2rZRI+Lcp7Ppj5/L3L6EW+j1LMPRWTkj7LEOS96MoWPT5VuD6U7QY+LSn6vgNLab66zIm+HzOyviaz
lT256no+G8aZvjCSjj5XMA2+sqyzvdLi076jh+e9UeKPvedBz71ycky+D34fPTBb67zss6a+E+9DPTLuIL5gn/C8/9mzPrdvZr3ODkY+00K5PhePJT5Z
4ac9m4dwPprBNz7NOk0+hosaPrrCkj7JaYW+cza1vUvOPj57wd+9FlMhuzaveT4SXvW9a/40PSzzYD5iUAy+/jC8vhY8LT2vHyQ+Zl6cPuewoDzU5a89
GGQDPaqDQD7JwbI9RHPgvtcYTL4rKVe+yR3WPcYlwD63uLK9D+ThPd91u70OMy09cyglPhCMeD1qvmq6/Q2Mvgo/jr2RK+c9InwDPyrNBb4FWJG9LFnZ
PZsp6T4wdkA+siSuPc5qu73hWRC/CaNBPH8eML6qxRU+3dJoPjTqhz14NzW9RIy2PABm1b0i32Q+zT18vnXBlL5GPIm99zRnvm/th71oCKW9jsaGPg8g
9zz878I9d3Wjvls9KL5yeUI97jSmPa7LlLxqig4+WLN7PvAw+T3uRi++yD+FPRHMVD6mqAs98RCVPgCLHT39XjE9BZ0BPmz9DL6F5LW9JtYZvjwAUb72
Bes+Jwd/PiYdcL04TKE956CpvpCCSrr4ang9gigFPr6nu72XA5e9p07fvTE+yz4h6TA9o1Y3Pk3hu70NOls964nJvYxELz4F4oI+STk/vJFCMz54ms2+
4EU+vWpzMz24R4Q+EKhHPu9VjL2bdWy++T0Evlh8p73uNI+8jVYUvm9Izz3arXa9yjvnPE97FD5sUke+mSmxPnhZzz7IIae+vskGvZLq8zzJAJC+5qDj
PYTTLD4s0Ay+pcs0vkID9j2+dOi7FfiwPaLZWD6uJzW9Qs44PYV51T7kTwQ+uWMyvgxyB74OUww+YJ5VPj4c6j1685S7Y6+PvRsYijxxWh0+iIkEP6S4
Lb6nlAK+PvI2Pl1I9r1Xf50+KWGUvsHYMT7iqVk+egjcvtEoqr1RXVa+HVA5PlsYZT6LWcg+3czUPArBqL3lixi+t8iPPdkj7bx8YHI+vdIVPXTCMr2s
SMG+UznWvUffzT3crTC+TbE1vne7/Lw=
`);

const layer2 = decode(`
pHV8vaJ1fD0AAAAAAAAAAA8WuDz5fbm8AAAAAAAAAABJzAW+riIEPgAAAAAAAAAAW/PNvQmBzz0AAAAAAAAAAFVXuL1+brg9AAAAAAAAAABU2AQ+HY0D
vgAAAAAAAAAAMsMvPillML4AAAAAAAAAACrUKD3T3ii9AAAAAAAAAAC/yoq9Q4CLPQAAAAAAAAAA0SHUvSPizD0AAAAAAAAAAMxNiD3Bdou9AAAAAAAA
AABujrQ9qAe4vQAAAAAAAAAAmweWPYdXkr0AAAAAAAAAAJeN872k8PQ9AAAAAAAAAABvEi69T7MrPQAAAAAAAAAAg+6FveG+gT0AAAAAAAAAAGfbw73F
8L89AAAAAAAAAAAoSta8kUDMPAAAAAAAAAAAP3PdPXu94L0AAAAAAAAAAD5Jxb384sQ9AAAAAAAAAAD5OBM+Jh4QvgAAAAAAAAAAqklyPY3Gc70AAAAA
AAAAACJhjr2N+Y09AAAAAAAAAAAqeYA98Kl6vQAAAAAAAAAAyEJQvQjXWT0AAAAAAAAAAGduwr0PfMc9AAAAAAAAAAA2Kww+ISkLvgAAAAAAAAAAu7it
vTDkrz0AAAAAAAAAAN8/Pj3UQ0q9AAAAAAAAAADyDiG+7MogPgAAAAAAAAAAuxuRvd2BiT0AAAAAAAAAAFshuj0497u9AAAAAAAAAABPJ829qcLHPQAA
AAAAAAAA7HjjvRL64D0AAAAAAAAAAMPGsT09c6u9AAAAAAAAAADK3cY96MLDvQAAAAAAAAAAGjl9PYTneb0AAAAAAAAAAI01iz0YL5G9AAAAAAAAAACr
Y2o9eGh0vQAAAAAAAAAAlWSzPSTRsb0AAAAAAAAAAO+51b0nW889AAAAAAAAAACC9+s9uAfpvQAAAAAAAAAA4+YWPaPHGL0AAAAAAAAAAJlSy712a8s9
AAAAAAAAAACItjm+mL48PgAAAAAAAAAAg64ZPg3JG74AAAAAAAAAAALXI76AnyQ+AAAAAAAAAAANChw9pc8XvQAAAAAAAAAAiOYlvtXoJT4AAAAAAAAA
ABhl9T33Au+9AAAAAAAAAADHkBg9msgQvQAAAAAAAAAAKgZHPVCZRr0AAAAAAAAAACx4HT4ZKh++AAAAAAAAAABToiY+tlgmvgAAAAAAAAAAjnGxvYkr
rz0AAAAAAAAAAIVFBz4/xgW+AAAAAAAAAAAacSY+UEAkvgAAAAAAAAAAXWpCPrPFPr4AAAAAAAAAAFUFwT2RWsO9AAAAAAAAAAAlfY+9Hi2MPQAAAAAA
AAAAw5cePhQFIb4AAAAAAAAAAAiEIL7FkyA+AAAAAAAAAABGsp29fRGcPQAAAAAAAAAAGdZAPcQPRL0AAAAAAAAAAMg/nz3TPqK9AAAAAAAAAAA=
`);
