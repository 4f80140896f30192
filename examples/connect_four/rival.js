// Policy "main" after 935,255 steps, exported by Rollcage 0.2.0.
//
// It is JavaScript that imports nothing, for browsers and for Node.js 16 or later.
//
// Load it with a <script> tag, and then:
//
//     const { Policy, Search, checkRules } = Rollcage["rival"];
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
// This policy is strong only when it searches, and act() is its network alone.
//
//     const action = new Search(policy, game, { level }).action();
//
//     const search = new Search(policy, game);  // or spread it over frames:
//     if (search.advance(20)) game.play(search.action());  // up to 20 positions now; true once it has finished
//
// `game` is your own rules, in the position to move from. It needs these methods:
//
//     copy()         another game in the same position, which shares no dice that are yet to be rolled
//     mover()        whose move it is, or -1 once the match is over: 0 for "player_0", 1 for "player_1"
//     observation()  what the mover sees, as below
//     legal()        the mask
//     play(action)   make a move
//     scores()       each agent's rewards so far, in a list
//
// checkRules(() => new Game()) plays recorded matches of the game that was trained on. It returns where yours first
// differs, or "" if it doesn't.
//
// It takes the likeliest action.
// Observation:
//   obs["action_mask"]: a list of 7 whole numbers from 0 to 1, which masks the actions
//   obs["observation"]: a list of 6 x 7 x 2 whole numbers from 0 to 1
// Action:
//   action: a whole number from 0 to 6
// Mask: 7 flags, one for each option, set where it is legal.
//   7 for action

(globalThis.Rollcage ??= {})["rival"] = (() => {
"use strict";

// Where each part of an observation is found, and where it goes in `obs`.
const OBSERVATION = [
  {"name": "obs[\"action_mask\"]", "keys": ["action_mask"], "shape": [7], "size": 7, "start": 0},
  {"name": "obs[\"observation\"]", "keys": ["observation"], "shape": [6, 7, 2], "size": 84, "start": 7},
];
const OPTIONS = [7];  // of each choice, in a mask's order
const NEEDS_MASK = false;
const DROPS_ITEMS = false;  // from a list that is too long, as training did
const AGENTS = [];  // empty unless it must be told which it plays
const warned = new Set();  // the lists that have been cut

class Policy {
  static deterministic = true;
  static actionNames = [];  // by option, if the game has any

  constructor(seed = Math.random() * 2 ** 32) {
    this.random = seed >>> 0;
    this.memory = new Float32Array(0);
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
    return action[0];
  }
}

// Room to work in, which all agents share.
const obs = new Float32Array(91);
const agent = new Float32Array(1);
const mask = new Float32Array(7);
const noise = new Float32Array(7);
const level = new Float32Array(1);
const slips = new Float32Array(1);
const action = new Float64Array(1);
const x0 = new Float32Array(7);
const x1 = new Float32Array(7);
const x2 = new Float32Array(640);
const x3 = new Float32Array(672);
const x4 = new Float32Array(4);
const x5 = new Float32Array(9);
const x6 = new Float32Array(1);

const SIMULATIONS = 200;  // at full strength
const PLAYERS = 2;
const FIRST_ACTION = 0;
const HAS_DICE = false;
const GAMMA = 1.0;
const [LOWEST, HIGHEST] = [-1.0, 1.0];  // returns
const EXPLORATION = 0.6298641115427017;
const UNTRIED_PENALTY = 0.10077825784683228;
const MOST_SLIPS = 0.5;
const evaluation = new Float32Array(9);  // the logits, and then the values from the mover's on

// Monte Carlo tree search, in which each agent seeks its own return.
class Search {
  constructor(policy, game, options = {}) {
    if (typeof options !== "object") {
      throw new TypeError(`The options are ${String(options)}. Give an object, such as { level: 0.5 }.`);
    }
    const { level = 1, deterministic = Policy.deterministic } = options;
    if (game.mover() < 0) {
      throw new RangeError("The match is over, so there is no move to search for.");
    }
    Object.assign(this, { policy, deterministic, level: checkedLevel(level), game: game.copy() });
    readPosition(game);
    this.root = evaluated(game.mover());
    this.left = Math.floor((SIMULATIONS + 1) ** level + 0.5) - 1;
  }

  advance(simulations = Infinity) {
    const isDone = () => this.left === 0 || this.root.proof !== null || this.root.moves.length === 1;
    for (let i = 0; i < simulations && !isDone(); i++, this.left--) {
      simulate(this.root, this.game.copy());
    }
    return isDone();
  }

  // It finishes the search first. A weaker level sometimes takes the next best move.
  action() {
    this.advance();
    const { moves, mover, proof } = this.root;
    const scored = moves.map(({ option, visits, prior, exact }) => {
      const isWorse = proof ? !exact || exact[mover] < proof[mover] : exact && exact[mover] <= LOWEST;
      const gumbel = this.deterministic ? 0 : -Math.log(-Math.log(uniform(this.policy)));
      return [Math.log(visits + prior + 1e-9) - (isWorse ? 100 : 0) + gumbel, option];
    });
    scored.sort((one, other) => other[0] - one[0]);
    const slipsUp = uniform(this.policy) < MOST_SLIPS * (1 - this.level) ** 2 * (1 - 1 / moves.length);
    return FIRST_ACTION + scored[slipsUp ? 1 : 0][1];
  }
}

// Goes down to a new position or an ending, and backs up what that is worth.
function simulate(root, game) {
  const path = [];
  let scores = Array.from(game.scores());
  let node = root;
  let values = new Array(PLAYERS).fill(0);
  let isExact = !HAS_DICE;
  for (;;) {
    const move = select(node);
    game.play(FIRST_ACTION + move.option);
    const before = scores;
    scores = Array.from(game.scores());
    path.push([node, move, scores.map((score, player) => score - before[player])]);
    const mover = game.mover();
    if (mover < 0) {
      break;
    }
    if (HAS_DICE || !move.outcomes) {
      readPosition(game);
    }
    const key = HAS_DICE ? [mover, checksum(mask), checksum(obs)].join() : "";
    node = move.outcomes?.get(key);
    if (!node || node.proof) {
      if (!node) {
        node = evaluated(mover);
        (move.outcomes ??= new Map()).set(key, node);
      }
      isExact = node.proof !== null;
      values = node.proof ?? node.values;
      break;
    }
  }
  backUp(path, values, isExact);
}

// PUCT.
function select({ moves, values, mover, count }) {
  const weight = EXPLORATION * Math.sqrt(count + 1);
  let best = null;
  let highest = -Infinity;
  for (const move of moves) {
    const mean = move.visits ? move.sum / move.visits : values[mover] - UNTRIED_PENALTY;
    const score = mean + (weight * move.prior) / (move.visits + 1);
    if (score > highest) {
      best = move;
      highest = score;
    }
  }
  return best;
}

// A move whose every outcome is known has exact values, and a position whose best move is known has a proof.
function backUp(path, values, isExact) {
  for (const [node, move, rewards] of path.reverse()) {
    const { mover } = node;
    values = values.map((value, player) => rewards[player] + (player === mover ? GAMMA * value : value));
    node.count++;
    move.visits++;
    move.sum = isExact ? values[mover] * move.visits : move.sum + values[mover];
    if (isExact) {
      move.exact = values;
      const known = node.moves.map((each) => each.exact).filter(Boolean);
      isExact = values[mover] >= HIGHEST || known.length === node.moves.length;
      if (isExact) {
        node.proof = values = known.reduce((best, each) => (each[mover] > best[mover] ? each : best));
      }
    }
  }
}

// The node of the position that has just been read.
function evaluated(mover) {
  agent[0] = mover;
  level[0] = 1;
  noise.fill(0);
  decide(null);
  const options = [...mask.keys()].filter((option) => mask[option]);
  const highest = Math.max(...options.map((option) => evaluation[option]));
  const odds = options.map((option) => Math.exp(evaluation[option] - highest));
  const total = odds.reduce((sum, each) => sum + each);
  const untried = { visits: 0, sum: 0, exact: null, outcomes: null };
  const moves = options.map((option, i) => ({ option, prior: odds[i] / total, ...untried }));
  const values = Array.from({ length: PLAYERS }, (_, i) => evaluation[mask.length + ((i - mover + PLAYERS) % PLAYERS)]);
  return { mover, moves, values, count: 0, proof: null };
}

function readPosition(game) {
  readObservation(game.observation());
  readMask(game.legal());
}

function checksum(values) {
  let sum = 0;
  let weight = 1;
  for (const value of values) {
    weight = (weight * 75) % 65537;
    sum += Math.floor(value * 256 + 0.5) * weight;
  }
  return sum;
}

// With dice, each move is tried until it turns out as recorded.
function checkRules(newGame) {
  let game;
  let played = [];
  for (const [row, [option, ...recorded]] of RECORDED.entries()) {
    const before = game;
    played = option < 0 ? [] : [...played, FIRST_ACTION + option];
    let problem = "";
    try {
      for (let tries = HAS_DICE || option < 0 ? 10000 : 1; tries > 0; tries--) {
        game = option < 0 ? newGame() : before.copy();
        if (option >= 0) {
          game.play(FIRST_ACTION + option);
        }
        const isShallow = option >= 0 && difference(before, RECORDED[row - 1].slice(1));
        problem = isShallow ? "a move in a copy() changed the original" : difference(game, recorded);
        if (isShallow || !problem) {
          break;
        }
      }
    } catch (error) {
      problem = `the check threw ${error}`;
    }
    if (problem) {
      return `After the moves [${played.join(", ")}], ${problem}`;
    }
  }
  return "";
}

function difference(game, [mover, legal, seen, ...scores]) {
  if (game.mover() !== mover) {
    return `mover() is ${game.mover()}, and should be ${mover}`;
  }
  if (!scores.every((score, player) => Math.abs(game.scores()[player] - score) <= 1e-4 * (1 + Math.abs(score)))) {
    return `scores() is ${JSON.stringify(game.scores())}, and should be ${JSON.stringify(scores)}`;
  }
  if (mover < 0) {
    return "";
  }
  readPosition(game);
  if (checksum(mask) !== legal) {
    return "legal() isn't as in training, where it has a flag for each option";
  }
  return checksum(obs) === seen ? "" : "observation() isn't as in training";
}

// Each has an option, or -1 to begin a match. Then come the next mover, checksums of its mask and observation, and scores.
const RECORDED = [
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [6, 1, 33133568.0, 45640192.0, 0.0, 0.0],
  [6, 0, 33133568.0, 42173696.0, 0.0, 0.0],
  [3, 1, 33133568.0, 60297216.0, 0.0, 0.0],
  [2, 0, 33133568.0, 68223488.0, 0.0, 0.0],
  [4, 1, 33133568.0, 80520448.0, 0.0, 0.0],
  [3, 0, 33133568.0, 86397952.0, 0.0, 0.0],
  [6, 1, 33133568.0, 106710272.0, 0.0, 0.0],
  [2, 0, 33133568.0, 116499200.0, 0.0, 0.0],
  [3, 1, 33133568.0, 122168320.0, 0.0, 0.0],
  [4, 0, 33133568.0, 138250240.0, 0.0, 0.0],
  [1, 1, 33133568.0, 139059456.0, 0.0, 0.0],
  [1, -1, 0.0, 0.0, -1.0, 1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [1, 1, 33133568.0, 35996160.0, 0.0, 0.0],
  [6, 0, 33133568.0, 59995136.0, 0.0, 0.0],
  [6, 1, 33133568.0, 45036288.0, 0.0, 0.0],
  [2, 0, 33133568.0, 76376832.0, 0.0, 0.0],
  [3, 1, 33133568.0, 69160704.0, 0.0, 0.0],
  [3, 0, 33133568.0, 106459392.0, 0.0, 0.0],
  [5, 1, 33133568.0, 91553280.0, 0.0, 0.0],
  [6, 0, 33133568.0, 128951552.0, 0.0, 0.0],
  [0, 1, 33133568.0, 122767616.0, 0.0, 0.0],
  [0, 0, 33133568.0, 154437888.0, 0.0, 0.0],
  [6, 1, 33133568.0, 133777920.0, 0.0, 0.0],
  [3, 0, 33133568.0, 184133632.0, 0.0, 0.0],
  [6, 1, 33133568.0, 153812992.0, 0.0, 0.0],
  [0, 0, 33133568.0, 199416064.0, 0.0, 0.0],
  [3, 1, 33133568.0, 166367232.0, 0.0, 0.0],
  [5, 0, 33133568.0, 213199104.0, 0.0, 0.0],
  [1, 1, 33133568.0, 188818176.0, 0.0, 0.0],
  [0, 0, 33133568.0, 245776896.0, 0.0, 0.0],
  [2, 1, 33133568.0, 215857920.0, 0.0, 0.0],
  [0, -1, 0.0, 0.0, -1.0, 1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [6, 1, 33133568.0, 45640192.0, 0.0, 0.0],
  [6, 0, 33133568.0, 42173696.0, 0.0, 0.0],
  [0, 1, 33133568.0, 66059008.0, 0.0, 0.0],
  [2, 0, 33133568.0, 65839616.0, 0.0, 0.0],
  [1, 1, 33133568.0, 82286336.0, 0.0, 0.0],
  [6, 0, 33133568.0, 91623680.0, 0.0, 0.0],
  [6, 1, 33133568.0, 106456576.0, 0.0, 0.0],
  [2, 0, 33133568.0, 122146304.0, 0.0, 0.0],
  [1, 1, 33133568.0, 123674880.0, 0.0, 0.0],
  [0, 0, 33133568.0, 152327936.0, 0.0, 0.0],
  [5, 1, 33133568.0, 132839680.0, 0.0, 0.0],
  [3, 0, 33133568.0, 174150656.0, 0.0, 0.0],
  [3, 1, 33133568.0, 162922240.0, 0.0, 0.0],
  [5, 0, 33133568.0, 194108416.0, 0.0, 0.0],
  [4, 1, 33133568.0, 175889920.0, 0.0, 0.0],
  [2, 0, 33133568.0, 199923200.0, 0.0, 0.0],
  [3, 1, 33133568.0, 202830336.0, 0.0, 0.0],
  [2, -1, 0.0, 0.0, -1.0, 1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [1, 1, 33133568.0, 35996160.0, 0.0, 0.0],
  [4, 0, 33133568.0, 54347008.0, 0.0, 0.0],
  [2, 1, 33133568.0, 50137856.0, 0.0, 0.0],
  [4, 0, 33133568.0, 79649280.0, 0.0, 0.0],
  [5, 1, 33133568.0, 71798272.0, 0.0, 0.0],
  [0, 0, 33133568.0, 107233792.0, 0.0, 0.0],
  [0, 1, 33133568.0, 97284608.0, 0.0, 0.0],
  [6, 0, 33133568.0, 121273344.0, 0.0, 0.0],
  [2, 1, 33133568.0, 114649344.0, 0.0, 0.0],
  [1, 0, 33133568.0, 138491648.0, 0.0, 0.0],
  [5, 1, 33133568.0, 135723264.0, 0.0, 0.0],
  [4, 0, 33133568.0, 157277696.0, 0.0, 0.0],
  [4, 1, 33133568.0, 144928000.0, 0.0, 0.0],
  [3, 0, 33133568.0, 178632960.0, 0.0, 0.0],
  [6, 1, 33133568.0, 165577216.0, 0.0, 0.0],
  [1, 0, 33133568.0, 183589888.0, 0.0, 0.0],
  [1, 1, 33133568.0, 183101696.0, 0.0, 0.0],
  [4, 0, 33133568.0, 207641600.0, 0.0, 0.0],
  [5, 1, 33133568.0, 187497728.0, 0.0, 0.0],
  [5, 0, 33133568.0, 225780480.0, 0.0, 0.0],
  [0, 1, 33133568.0, 202288640.0, 0.0, 0.0],
  [6, 0, 33133568.0, 243358976.0, 0.0, 0.0],
  [4, 1, 28617216.0, 222748416.0, 0.0, 0.0],
  [2, 0, 28617216.0, 251637760.0, 0.0, 0.0],
  [0, 1, 28617216.0, 251808256.0, 0.0, 0.0],
  [2, 0, 28617216.0, 275239680.0, 0.0, 0.0],
  [5, 1, 28617216.0, 265931520.0, 0.0, 0.0],
  [3, 0, 28617216.0, 294791424.0, 0.0, 0.0],
  [3, -1, 0.0, 0.0, 1.0, -1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [1, 1, 33133568.0, 35996160.0, 0.0, 0.0],
  [0, 0, 33133568.0, 64009984.0, 0.0, 0.0],
  [3, 1, 33133568.0, 57937408.0, 0.0, 0.0],
  [1, 0, 33133568.0, 93917184.0, 0.0, 0.0],
  [0, 1, 33133568.0, 88119040.0, 0.0, 0.0],
  [3, 0, 33133568.0, 111967232.0, 0.0, 0.0],
  [2, 1, 33133568.0, 115364096.0, 0.0, 0.0],
  [6, 0, 33133568.0, 137838592.0, 0.0, 0.0],
  [1, 1, 33133568.0, 118380032.0, 0.0, 0.0],
  [4, 0, 33133568.0, 156567296.0, 0.0, 0.0],
  [2, 1, 33133568.0, 135445760.0, 0.0, 0.0],
  [1, 0, 33133568.0, 163098112.0, 0.0, 0.0],
  [0, 1, 33133568.0, 154693888.0, 0.0, 0.0],
  [1, 0, 33133568.0, 181767424.0, 0.0, 0.0],
  [0, -1, 0.0, 0.0, 1.0, -1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [4, 1, 33133568.0, 39992064.0, 0.0, 0.0],
  [5, 0, 33133568.0, 42422784.0, 0.0, 0.0],
  [6, 1, 33133568.0, 63561728.0, 0.0, 0.0],
  [6, 0, 33133568.0, 51462912.0, 0.0, 0.0],
  [5, 1, 33133568.0, 72656128.0, 0.0, 0.0],
  [4, 0, 33133568.0, 69509632.0, 0.0, 0.0],
  [6, 1, 33133568.0, 98113792.0, 0.0, 0.0],
  [6, 0, 33133568.0, 93679872.0, 0.0, 0.0],
  [1, 1, 33133568.0, 116090624.0, 0.0, 0.0],
  [0, 0, 33133568.0, 124556288.0, 0.0, 0.0],
  [1, 1, 33133568.0, 143613952.0, 0.0, 0.0],
  [2, 0, 33133568.0, 152917504.0, 0.0, 0.0],
  [6, 1, 33133568.0, 167200256.0, 0.0, 0.0],
  [3, 0, 33133568.0, 170748160.0, 0.0, 0.0],
  [0, 1, 33133568.0, 195070464.0, 0.0, 0.0],
  [1, 0, 33133568.0, 173340672.0, 0.0, 0.0],
  [5, 1, 33133568.0, 210044672.0, 0.0, 0.0],
  [3, 0, 33133568.0, 201084160.0, 0.0, 0.0],
  [1, 1, 33133568.0, 230459648.0, 0.0, 0.0],
  [6, 0, 29746176.0, 221965568.0, 0.0, 0.0],
  [3, 1, 29746176.0, 242053888.0, 0.0, 0.0],
  [0, 0, 29746176.0, 239990528.0, 0.0, 0.0],
  [4, -1, 0.0, 0.0, 1.0, -1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [6, 1, 33133568.0, 45640192.0, 0.0, 0.0],
  [6, 0, 33133568.0, 42173696.0, 0.0, 0.0],
  [3, 1, 33133568.0, 60297216.0, 0.0, 0.0],
  [2, 0, 33133568.0, 68223488.0, 0.0, 0.0],
  [0, 1, 33133568.0, 90183424.0, 0.0, 0.0],
  [5, 0, 33133568.0, 87036928.0, 0.0, 0.0],
  [3, 1, 33133568.0, 117763584.0, 0.0, 0.0],
  [6, 0, 33133568.0, 113226752.0, 0.0, 0.0],
  [2, 1, 33133568.0, 147864832.0, 0.0, 0.0],
  [6, 0, 33133568.0, 123580672.0, 0.0, 0.0],
  [2, 1, 33133568.0, 167136512.0, 0.0, 0.0],
  [6, -1, 0.0, 0.0, -1.0, 1.0],
  [-1, 0, 33133568.0, 33133568.0, 0.0, 0.0],
  [2, 1, 33133568.0, 45617920.0, 0.0, 0.0],
  [1, 0, 33133568.0, 49360896.0, 0.0, 0.0],
  [5, 1, 33133568.0, 67604736.0, 0.0, 0.0],
  [0, 0, 33133568.0, 76945408.0, 0.0, 0.0],
  [4, 1, 33133568.0, 85644800.0, 0.0, 0.0],
  [2, 0, 33133568.0, 94011136.0, 0.0, 0.0],
  [0, 1, 33133568.0, 100826112.0, 0.0, 0.0],
  [4, 0, 33133568.0, 107481600.0, 0.0, 0.0],
  [0, 1, 33133568.0, 123066112.0, 0.0, 0.0],
  [3, 0, 33133568.0, 124390656.0, 0.0, 0.0],
  [0, 1, 33133568.0, 153332480.0, 0.0, 0.0],
  [0, 0, 33133568.0, 141876224.0, 0.0, 0.0],
  [3, 1, 33133568.0, 172388352.0, 0.0, 0.0],
  [6, 0, 33133568.0, 169143552.0, 0.0, 0.0],
  [0, 1, 33114368.0, 185974784.0, 0.0, 0.0],
  [2, 0, 33114368.0, 175674112.0, 0.0, 0.0],
  [6, 1, 33114368.0, 205417472.0, 0.0, 0.0],
  [1, 0, 33114368.0, 195913216.0, 0.0, 0.0],
  [5, 1, 33114368.0, 226491392.0, 0.0, 0.0],
  [1, 0, 33114368.0, 203081984.0, 0.0, 0.0],
  [2, 1, 33114368.0, 250332160.0, 0.0, 0.0],
  [5, 0, 33114368.0, 210819584.0, 0.0, 0.0],
  [2, 1, 33114368.0, 271148544.0, 0.0, 0.0],
  [4, 0, 33114368.0, 239730688.0, 0.0, 0.0],
  [5, 1, 33114368.0, 281138176.0, 0.0, 0.0],
  [5, 0, 33114368.0, 255799808.0, 0.0, 0.0],
  [5, 1, 29937408.0, 292409856.0, 0.0, 0.0],
  [2, 0, 22602240.0, 271513600.0, 0.0, 0.0],
  [3, 1, 22602240.0, 315448064.0, 0.0, 0.0],
  [1, -1, 0.0, 0.0, -1.0, 1.0],
];

function decide(memory) {
  for (let i = 0; i < 7; i++) {
    x0[i] = 0.0 < noise[i] ? -Math.log(-Math.log(Math.min(Math.max(noise[i], 5.960464477539063e-08), 0.9999999403953552))) : 0.0;
  }
  for (let i = 0; i < 7; i++) {
    x1[i] = mask[i] == 0.0 ? 0.0 : (obs[i] == 0.0 ? 0.0 : 1.0);
  }
  for (let i = 0; i < 144; i++) {
    x2[i] = 0.0;
  }
  for (let i = 0; i < 6; i++) {
    for (let j = 0; j < 7; j++) {
      for (let k = 0; k < 2; k++) {
        x2[20 + 18 * i + 2 * j + k] = Math.min(Math.max((obs[7 + 14 * i + 2 * j + k] - table0[k]) * table1[k], -10.0), 10.0);
      }
    }
  }
  for (let i = 0; i < 6; i++) {
    for (let j = 0; j < 7; j++) {
      dense(x3, 112 * i + 16 * j, x2, 18 * i + 2 * j, layer0, 6, 16, false, identity);
    }
  }
  for (let i = 0; i < 6; i++) {
    for (let j = 0; j < 7; j++) {
      dense(x3, 112 * i + 16 * j, x2, 18 + 18 * i + 2 * j, layer1, 6, 16, true, identity);
    }
  }
  for (let i = 0; i < 6; i++) {
    for (let j = 0; j < 7; j++) {
      dense(x3, 112 * i + 16 * j, x2, 36 + 18 * i + 2 * j, layer2, 6, 16, true, relu);
    }
  }
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 5; j++) {
      dense(x2, 160 * i + 32 * j, x3, 112 * i + 16 * j, layer3, 48, 32, false, identity);
    }
  }
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 5; j++) {
      dense(x2, 160 * i + 32 * j, x3, 112 + 112 * i + 16 * j, layer4, 48, 32, true, identity);
    }
  }
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 5; j++) {
      dense(x2, 160 * i + 32 * j, x3, 224 + 112 * i + 16 * j, layer5, 48, 32, true, relu);
    }
  }
  dense(x3, 0, x2, 0, layer6, 256, 64, false, identity);
  dense(x3, 0, x2, 256, layer7, 256, 64, true, identity);
  dense(x3, 0, x2, 512, layer8, 128, 64, true, relu);
  dense(x2, 0, x3, 0, layer9, 64, 64, false, relu);
  dense(x3, 0, x2, 0, layer10, 64, 8, false, identity);
  dense(x4, 0, x2, 0, layer11, 64, 4, false, identity);
  for (let i = 0; i < 7; i++) {
    x2[i] = x1[i] == 0.0 ? -1000000000.0 : x3[i] + x0[i];
  }
  x5[0] = x2[0];
  for (let i = 0; i < 6; i++) {
    x5[0] = Math.max(x5[0], x2[1 + i]);
  }
  x6[0] = 0.0;
  for (let i = 0; i < 7; i++) {
    x6[0] = x2[6 - i] == x5[0] ? table2[6 - i] : x6[0];
  }
  for (let i = 0; i < 7; i++) {
    x5[i] = x3[i];
  }
  for (let i = 0; i < 2; i++) {
    x5[7 + i] = x4[i] * 0.5038912892341614;
  }
  x4[0] = 1.0 - level[0];
  for (let i = 0; i < 7; i++) {
    x2[i] = 0.0 < x1[i] - (x6[0] == table3[i] ? 1.0 : 0.0) ? x3[i] + x0[i] : -1000000000.0;
  }
  x0[0] = 0.0;
  for (let i = 0; i < 7; i++) {
    x0[0] = x0[0] + x1[i];
  }
  x1[0] = x2[0];
  for (let i = 0; i < 6; i++) {
    x1[0] = Math.max(x1[0], x2[1 + i]);
  }
  x3[0] = 0.0;
  for (let i = 0; i < 7; i++) {
    x3[0] = x2[6 - i] == x1[0] ? table4[6 - i] : x3[0];
  }
  x1[0] = slips[0] < 0.5 * x4[0] * x4[0] * (1.0 - 1.0 / x0[0]) ? x3[0] : x6[0];
  action[0] = Math.trunc(x1[0]);
  for (let i = 0; i < 9; i++) {
    evaluation[i] = x5[i];
  }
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
  0.17899244, 0.19067158,
]);

const table1 = new Float32Array([
  2.6086094, 2.5456262,
]);

const table2 = new Float32Array([
  0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0,
]);

const table3 = new Float32Array([
  0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0,
]);

const table4 = new Float32Array([
  0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0,
]);

const layer0 = decode(`
AAAAAAAAAAAAAAAAAAAAAE20wz0yOH08VU8uPjOePL6Ijh++Gj47PvfQ/j3GD5i9Hkn+u5BnxL7gmAs9fmUju6EyvT2iBok+T3x1Ps9Z4L3/bY49ExCN
Pfoxab5wqQe8p/4avfsXaL5Ephg/50OcPQAAAAAAAAAAAAAAAAAAAACc3BI+L4bKvVmA373HYpE+/342PkGdR72EIU2+36hGvha1hj6l0qy9/an9vW9U
l71yW1G+5laUPdHKCj5RgJW9tYHsvcpGq71K/1E9jko8PjYD5z1nSgI9PWxkvZxUxzwAAAAAAAAAAAAAAAAAAAAA2JuNvUh7qb7OaJy6C4irvlxsBr/B
BKg+93ysvMCyrj3yLL27EFKkvIJ1xbspHYa8hxMgPfbQjL1sIfg88DlGvWQQGj7sdHY+IKpuPm5cVL35fUG+S/CnvVANg7x9HrS8AAAAAAAAAAAAAAAA
AAAAALjYeD02T+s975y2PSry3L2A3KG+j0g+vmrL2L1NJ3S+fwERvnNh7LsdPQy9lzLoOhbe770ntMA8vEs5PsTaCr5hmp+++PmZvXMowD3FTC6+jFQ5
PtK5ur1RjiY+PuNIvg==
`);

const layer1 = decode(`
AAAAAAAAAAAAAAAAAAAAAKDMdz0qoyy+XG8mvqNMTL0xfFU+yIxVPskfqD4H/xg/7zGIPpAji72DZhy+imkhPsX57bxziJe+BbEdvgCKj7smNyE946CU
PdRSTL7OqQe+cFU/Pl3qSD4h+Hi+rL9HPgAAAAAAAAAAAAAAAAAAAADtDrI+7jN6PaWotz6pqwi+EJbhvu8/nD0hfye/h+AuvgrFpD6n2x6/UapcvX51
k71cgSa/7t8nvrtBFr8BLra+ODOEPt2YHb3LgvY9CXGXPd2d970qnOs+O7LPvp/Ghj0AAAAAAAAAAAAAAAAAAAAAkcl/PmMj2726EN49g0Givq1N4z65
bT29OnUiPQ0ySb4xJVq+x1eJvmImKT5BcoQ9f67RO0Mql7qcstI+Jr5VuWlYvD7thv28GL+yvpCH8D2k3ne+ArETvrqe5j5fDmc+AAAAAAAAAAAAAAAA
AAAAAGwGBr6RIlo+C8ZPvTWyMz4IQNy8BzcpPLqPHD1e7rw+tol/PguqSD2wUpC9XJVFvbxEfD2EuGS+QpVEvbURJ76+RSy+miUdu15+lLsO7PG+FYGc
vn5g7ryNfjS6teCnvg==
`);

const layer2 = decode(`
8B5vvfqrjr6cAjy+ESKDucrTur29paE+rMK1vTPvob7jksS+vPKHOuSN177wX08+qhfEPrOsz72WorM+vbFKPmkeUD3LK2A9e22vPpHquj3yqxi+Foet
vnoB3D2Wy6++s5GPPrNp2774Qvy9AX+xvovklb4TPeu9yQxVvvqMVr4MsiC+s1Q9PYx0vz5Fwg6+/S9SvubPIj0Igea8gXphPqqPa7xPSjY+M42jPnoe
sD5vJ62+g6YLP5xTAz6fMeA+ZYNdvtVrBb/H5wE+z9t9PUw1NL4QHvI9EMOGPQHz7r4Va2C+5ixVvVWkpL3YH9291oGBvdSMpr6ubQs8pzgyv0ZIeb5k
TyK/Z6mJvkPAab9l0wE+ds9EvrWYkr44lJM+MKYnPvIHf70tmH29ID4evhwItb3CtfG+0Ul+vnwXKD6pQiO+RF44Pv/cmb4Mvxe9NYZyvmzuPb4pDaK8
WD8xvnnTDj7u92a/OB5jPmtfRr32Ke2+cf5hPmNFij5H1KS9xiWGvjDS/L7C1Ee/E10HPiprPz4lDfw+XHlZv9/WiL0/J62+NWc1vwMqKr0NlLo+N/JE
PfO9wD6EOwg/KjDrPQ==
`);

const layer3 = decode(`
AAAAAAAAAAAAAAAAAAAAAJ4pYj3Yo389o2uDvtLZhT07k/C9PJTcve4xRL76Wq8+ovvlPazfaT7P75c8aESRPW6+P73/y8W9cUYfvvVA7D1ObAk9+20h
Pqp3rb0vvME90YS1vpoodz7Gpts9nAyovHXmXr7EULK98iM7viWsiT2MtS6+RuCbvVHAu75yNAs+xNncvOGVQL5wDBk8XujPPfPAnr4mhku+btQdPqyu
+D0NPJm+nzuyPmZLUL4HlUG9UwIyvq/8vb6PoQM+D6lrPUGCL74cMZA9o3Y8vjq3iL0TloM9B/EnPjFz6T0MBpa+Q1eAvt+yCb5aCVU+VXgOPbEdQb0O
8zi91OBcvumDcb79j+w9n2MhvqvRA74jAs88lxbGvUHATT3f9IY9MXadPEEJe77Oan4+9FJivQzX2T0Rt7o9hKfoPeMYDr50Lgg9y+4EvntQCb5yjjs+
bBRovHAHMb1Jgxw+ZmMivvCLcD4MPKe8tmXwvciqt71BV6w9jNkNvvayHz50G888KLIbviiXwDyX2ou9alGOvqrzO77fK4C9SbuQvfp55j25P9W9KB2e
u7IBLj7sWsS9IOPwvees5j16oAM9EAI9vQLOOD2iML+9Z1dHu80lzj1b2pU9gR0jPprBgry2NT8+0q8JvUMM2j05jhk+WA1svniaAz6UQOe9Cr+jvTfu
C77nbbs+eK/bPCRGbb5TQdO9eI63vtkUzL3815g+eIZmvNB/Jz63QrK8E/oYPu0T1r0xVR8+S2hMPprrWL1l05y8tJ8lPh3IVT1Gwcq952DUvWfOub7h
8Yy+1/YqPk+pGz6+GTk/bozBPMxmAT5Pscy+GkBOPo+2q72Nd2093c0DvlyYhj7TbYm9LmCKvcUmobzslVY+rVzwvoWJVLxQC628J2ntvGcvwb4gRsW8
gj+Gvh8Ppr7jRoy9Oi81vZbmnL22ooY904Q0PVxQmL78cy09nLJwvgnrKr7d8SE+QzuQPQ7zGr7pE889RDd+O40RZD6p0cK9cRjhvuheWb2IPbk+uXmL
vgAAAAAAAAAAAAAAAAAAAAAPT38+RDMkvikhlD1ihjG9jAYKvkPQeT6nViU+ms5fvsldA76twwG9ip2KvtA+8b1T1FO9SYU/vi3RND4XGf49bBtaOxEH
Nj1rTaw+cob8uyX3Cz7Wv3297HsQvkidij1vbky+koaxvAju971jEsM9JhbDvRlZ5D13ks+9vtD6vfSbHD7XAIQ+B4A7Plwvkj0rDnM+emWau+921L37
kRe+f76/PXdFrbvfySU+OA8FPCWlDD0KMDY9Ut8DvvxkAT4Gh8K9spR3PqRZOD0/NJg+GGaaPZF1nD73JCW+uvusvn6GHLwsNJc9qBSJvp+SaD7jrJQ+
Mt89vWK8P75EHjK91uA/voB8ob30HkM8xPojv2gPrL4+un2+XFjjPK3Uxj0Fow69BZogvnzIiL5/AVC+gMO0vaRSfb2Q3ZE+UAhfvV57yj0OAhC+ywPX
PRuN7b1FAiK9uActvR6wVj1msci9tqcovhKikTtcQ/U84d1HvGYJBLwonEW9p2ttO6lZ1L2I/hQ+SOH9vePEmL1jJgA+Dvd8PLRPEr5499M9JO7APUUf
DD5dikA9lICpPm/K5r7CGEK99QW/vQlWjDom02Y9S2K+PKq3x71C3pW9P82gvrLjzj0YeSK+XV/GPTvqwb2rNWo9VBBGvnPBljyZTCA+4FZMvorANj0L
aY0+tkaLvSVUrr7ydhi7mLYIO6RLuT1dR0S+Sm5aPf5eBr7qt7c9FeM+vGMdJT4VSgy96UiRvpz7vD0C6FK9QgWRPplgmD2DcTg+rBogPTp5mD6s99a9
BrlMvULf+zzrkQw+6hQDPm028b2fwwM+jeewPe10dL48UBC9KwPwvY6HCb9nvYI+MqV4vsjb3D3r7NY9hH36vrevPL7Fxp08F7mcPQic8b2mfoq+0bHQ
vXwAVj7yUb48MJuPPqbEBL7HNBW9x4zwPTIzbz4ZYM68bvTEPEVjlz0bWQO+4KU6PQ+gzr51aGa+dMdKPmzFaL7rSLI+nwp2vEy2ILszvxG8eoepvhrq
vb0AAAAAAAAAAAAAAAAAAAAAZh/MukCGar7/w/E8LeWAvtOZsb0KQSm9s/WcPqpg87ym9/s9teBPPfShKT4xNdI9Vih4Pgrniz586yK9pMMmvnSG0j3k
qCU+k5kNPqfnYT79TKw71y71PAajlr3ese08j/ZlvlfJnjrYdnM+W2s6PYgSDb67yH29tEosP+5VKr672U++K+UJvmeNjT4Gsx++5ZpPvlsakL2h+pG9
xpQzPT2Anz5thaC9jT4Qv4SuGDzx4pg9r+guvp2Xcj0W1Kq+m0NUvlG+Eb5dKzQ+FMbcPNtZwD6ILPg+S1tTvoZ6kz2Yi609J85Eu9cRVT25Wpq9V/T9
PGgUlD7+Ie49/QIsvDQg4b3yZQS+uB54vczOFL7usZ69j7ohPcqQwD1XrZW94QIlOYRG+7wUQVC/w70+vic8A770gLQ+L2savz7aTT5SIVS+pfFsvdQE
Kr1bv2+9R+RevDkAjLzGuBg+yAlMPaYc0r24hbm9m+p/Pqjfi7609cS+I5ylPDT8yL0/mKC+VXc5vQUABL+NW76+sJeIva2jwb1M7IO9k6TivqRQT77J
XwG+5QlYPWCMST4mkQC/obYevtAWjb2cRwa/PxNrvWdPBb1RkLq9lTmOvt2xgb3xP6M+2/DOPW+8r75wb7Q+Gw/nvYNIcD5Xqqe8Qtu7u+ZfrT15f/q8
+X3dvv6MK74wtp4+uOinvnl4Gr4+/mm+bnTnPXEE5L3vWSg+a2dVvgkfpzwvTzi9OowvPeYMQj5qOtS8v6bkvK59PT1Kcay8ZdgCPotrsz3EVgK9aOYK
vplX0j1thQk+fTyNPtGrIj42XaS9JGJHvlaU/r3IqOC9aPu+vvj2Q7y1y6296T4bviL0lr7pf2O+PTJ2PsNFg74ODpi+1oqDPIFKUb4fabo9UA/XPiL4
oD4gmzo+Kh1PvIgRuD1ln6q9Gh8BvhgGXj5KnyS+mlxIPcgqTz0978C96PVLPn2oeD6UCqk8BRydPh/d5j0wCq49ySpgPrKiF74G5AW+6CxyPXqC8j1A
yqM9AAAAAAAAAAAAAAAAAAAAAN0JGj5+bLW+7TSdvlz+cr4+KvI9GzyxvLc/Bz6kTrg9jicSvsUDEL4Ce6G+zVwFPapM8j4x6sm+TJZ6vWFEEb6oXsM9
V30IPf90wj1tx/69UxDbvdmWDj+pDQw+GK/9Pfp+Dr7pnhE+vwQkvlBzhjwXDJa+mjDevlvFl74djVO+cYuoPDnL370F27Y9bZ5avuk0yD2jCJG8K8xf
PZK21b1iDdM8PGbbPErxsb6faA6+sITFOwhlhD7bNw6+qwCkPinssT3VWoK+CHoXP0EAxT16uzC8OLw8vdYoVr4+flU9HG4hPlBzGb6XDoq+scwEPcgn
Mz5/GVS+a85gPpgqEj15JEi9BhGZvZE0CL+WHvW9ZdCXPiSsSb6HnZ6++niEvqS/zL2eN4m9coRvvgqmtb1xRpg98M72PdLoZL56/LS+ReWBPSLof75j
8Mo90BEhvhxubT5nByU8m9Wavj/tlL6EhTa+AIZAvm5TLb1bpru8Kh0zvQJZ7D2Jrmq+pjADPs7yc72K7k29yw8BPt1Y3b4A1GS6lKBFvkpgpD3lYVI8
phSdPg3coL0dgLi8WpOavXr0QT6xxp+9I9SGvQInoz7V4Nm8nmubvYzziD7rDDC7C0WQPVHqJb6mPHs+c171PSsVnb02hhU+IVgAPu7xI7wjifq9Hgpq
vTSPJT51EZc+noxlPKtR/L34VYy+gFFQvjeIeT5RcHQ+0HHfPd+lML4YFw696p3Hvbdour41OHo8eKs1PRqJhL4de8k+HnzVPcWmrj3FjaM9UraJPNi9
dj6MLKY9f3H7vVQAYD1zMie98vAcPlCfpz1UpyC8spoBvWvB9b2y7qm9r9RvPSxexD2JWxs+gzhpvVsfgr5eccI7Azg0PRRHDb28zL29o4BEvlqFQTwt
UZ69HWvmPXrmer1tr/Q8JpXkPeLIOz6jAaI9WIM7vUibFb6hVaG+2stpvZxP8bwKVpE94LVmvnS4hb2NYUU+eYd+vVSY/L25Xak8hCZIvlB/Wb6G5mu9
xLafPQAAAAAAAAAAAAAAAAAAAACrd5i9UDSVviAoIz4G/0G+qn+jPkRREj1+SYi+WdZdvgMmhbxQg589dSWCvtHsJj7kwik9oFSAPouhlr5Pl7M9jk5D
PsZ8ST7pdZK850T5vBQm/L1uvoy+g4rQvsQyDD3Ztgs+gUauPk8nUL6S/Lq+wmkLPqbBoL41C4M9DFj/PT0DDD5baPg9+EFbvh6T8D1cuJC+PK4fvh+I
Lj4gfgI+IqNLPnwB9r1duwk+A+BNvfTQib56fN09qi3Mvt+8irlf4rc9UWw3PuTiPr5zuEa+5N4UProdtT6ZU4E+q2+XvU7QtL5QT649+8qEvp2zb7xy
k5a+Og+Jvu9p273RXK49UQiIPeDfDTz6kXC+mAJePR6LNLyEaQA+FiiMvocnTT7PdkM9xNqYvu9ht7wzXE69rEG9PceJGz6wOvM84xgNPj6Mjj4TyoC+
7FNXvYdx3T2Qh9+8nd5tPo2/PD7cuQq+Y+lkvutzM7yrzja+jjT8vS0JID1Nbw08sikxPp+tBzuVUBO9Ulz/PevNoD2q4bq+z+OIPAjVwb2rPLm9y9iw
PV6clj1+Gcq+aqtfvoHaij2YD7e+IQcYPiT4Qz4iZSg9LoNVPdWekr2KXLO9Shtcvr/4dz0k5Jg+UTvQPcWRar008Yg+gVByPjyzhb2Qaq4+GXUAvljF
dr5jGt28GXRhPhKoNz5ifj0/AmowPtwc1r0XbeE8qP2wPmQ2gD3bpcq9E0HovU/74b5fTtM+u4nSPTGUSb56hbe+ENZNvi7kcDxDYpk+x5rKPCjfIj1d
YKy+EdKCvv6J3z2z1Ki+WQklPA56DD65ilo+u1IBPhArvTxwI34+4AMkPeshGT2ZhvQ9FpsTuytehD0+Jko+dSlAvTe2Cb7R6su9A0p2PRO2kz1cPDk+
f6/4PlIisb2hELS+U43TPVpD8j1ykQ2+TrNwvi1Q2b2sWxm+3K1fPvZO8z2j+zK+OuoRPqVs8D7Hi5K+Ip8yvkA/vT2+VYQ94kd7vaeSxDsiiqG+fOsX
Pn/eyjoAAAAAAAAAAAAAAAAAAAAAAbetvlfEJ738vZm+wmjhPXT/JL52uRM+QNRXPrdxBD4kl7c9G6xAO7QRvL75fp+9LRgQPWZtJr1osi++OlJmviPn
Lj2MGla9jMuNvXSHjL4aJMA9HOBDvwmNgr6srVY+wrr8vO0+HT2Oc54+RVqDvmQl772fjOC9bdCNvcAIAL5OxFW+h3SYPjdrwT4wA8S+E66pPRCCC7+l
oUc+hIoCvj7Leb5esAM+d+MgvgKqlL7hET29Xys8PrE+D74e1WS+ogRcvmAADb6M4qe+kS6gvhWQS775fVI9xfDHPXrxNT/GB9i9QimbvY4CX7536oa+
GflYPsqpP7596ei+czulPlgaTr030bq9skevvYi6BL/CJSC9ANQdPM1Zbzui+aC+SKktPjDZFj4FkJE+zNB+uryOr71poZQ9CcHZvgaEzr7Ci5C8gAon
vaO/MT40DQC+oe05vvBQdb5fbty9iC9ePjzxUL6QZxO+UKTIvJkK8L21VHE8LJ7cO45FPD6GvPi+1mKFvELK7T11EG6+J+E3Pk1yPr7cvhK/JjyYPpf+
lL7g+q69pfpwPqlUNj0kZws/MrKJvWT0BT478RC8S7qIvo9m3L13Caq9jvaIvlDv6D4Wip2+OOLUPvcZxD39ecY+GPZzvKTAYz4vpLC9EgCEPtbQDb5A
Fpg8zyWcvqA/oD6oJ5c94bRoPvnwbDxwMLg9A5qKvUbZRb01D1M+veJmvoYDqD3Iana9ma7xvvqZ8z0z6We9G5yAvZK+h74g9dY+SuORPeDUjj2hCoO+
IxCvvW0mur43iBa+UXOEvWAuJ768En69jH8MvrtOrD7iI9++YBh5vv00jj0N9lE99FvNvvqYj71Dl/w8/6bOPvs3Xz7gBuA8VWYdvq5BQb4udqg+DPPG
vWvScz4+JTs93QhpvkGpIL1RFAC9dmyXvg0luz5Ccxg9LrDjvubMUL56vxk9RcN6Pl/0Mz6beN2+7lMpPgjwkr4bOG09g87vPUlou72Rq+u9HHIFPttW
hz7Fdw6+AAAAAAAAAAAAAAAAAAAAADBrnr5DmW6+xGmMPtkWHz5eN4s8b5SYPRDdcb4c8gO9DhDfPbMi1724lxs9I87APfrTP77zJnm9ZqijPadot729
2m69MWkBvuzLgL7KQ4I+o2p4vbTeRL5Kh649Gz8sviFejL25IyG+UicSvlHiF74RnAq+BUoZvi9bfL7QObk+4sNeuruVkr4Vyai+r7AavXydy73uXBC/
pGfKu3f9Qr3oPAe+ak4Pvw16RL53A1+9Ft0kPq1VAb4hVuY9HcMhvkD15jyBCEa+mCN8vtAQrD4gVwM+D+fTPkA8Bb76SQE9yfuCPQdCwb58e+G82lZg
vr20pzy40Bu+ugMHvusmzj1i8Pu9b6gIvlcgh77phZW9u4ehvqjFET3hnpO+58rdvpKJjLypio6+VY+kPscBvL2Y73I+M1hdPLQPqD3LBsy+whMHvfmb
ZL1EEQO9zR3gPaPevb3d+uo9CQC6PGZGlz6epGU+Q1hJvc7kSz1YTNk+3tt8vsRZYD7VnQq+FP+avVjjV7zIcEM+zG4NPsynKz1Q56Y9iJ4GvsAfur2R
Kvs5FvBlvqSmkr0LO4y94vaCvgjhFD1AWFA7w6R0PlHOBT247NG+EWVavlBbqz051ZE7Vk4CPqSsjD6jJGS+E6frvroLOT5MyhU9AG0CvxOPhT7IamG+
N+4Uvv7WZr6MsCY+QpjXPX1Z9bzDnLy8I5aWPaWnLD3AHpE+8sUBPgaBAj5N/YS+0zZAvtD2m77hWK6+7Qi8vtEq4DziynM+2E2GPm/zsrsHTNK9HHPl
PMfqCb14C9Y+jS0EPgqXjL6F2dO9ZV1NPcZbgT5yrIw+c08Tuskydz39o269SyOiPTx17D0fT0Q5i12fPkM8ZL3xpac84PGJvuwWAT14gZU+dfKEPHda
jT5SQC8+MFffvctHqD01/yU+nX33Pc0Xs70yGd08H/k6v+Dvz71g5dS9X0bbvfpPKr36I7O+x6QgvhhkPz5r47A+1wuuu6Wf2zyP9dy9DC73vZ3crryT
4a2+Rp5IPQAAAAAAAAAAAAAAAAAAAACvi1K9GiO7vQu4QL5CEo6+C1hOPfQyHD7WqpG9hmqOvJ9Dej78o5Q9oSctPbUhWb3Q/x2+EYQBPpRAY76DWY2+
ChegvXG4Sb65J6m9Pxm9PZIeBD92H5A+SNCGPinpbb0f1Zo9WgEIvor4hz2iAI89Gf+aPMRPlb7rM38+PKwXvs+3H71gCNa+taZAvpaYTb43xAG+CPHY
vSIg472EH+O8Kvt4PqakoD7X0DS+2xO5Ps5eQb0P62O+jNomvtB2IL3aXLw9sPLBvLZukL56HyO/dyMsPev4tj5kWnA7h6RbvhYvF75uiyi+LCetvpuv
lD7NSgS+zzg2vvXKCz/TrKQ+OOOavqhWibscKPw914MovlXRqz6sRfI9rG2jvrTiNT1eDn89LpcgvjRKvz56nCu+Di0hvsYIBb77Lle+5VxBvsNbLr04
WpA9o4TIPeySmj3jnkU+/3bcva1Rx745/ye++UGkvTvCBr6PtHo+jRiqvMObCj28xtO60CUNvkags72BHza+IBmuvdeLrb13QrG+csZLvhtQLb6yAbe+
V6eXPA9AAL7GAnO+LV4Rvn62xLsY1eG9xYk5vkqqUz7lC4g+yYTPvXI0xb0jpTe9rWP4PeueSr54NZ0+HzhEvUIerj31ZYQ+VrrRvI4D2D0lpZW9N02Q
vY6CMj7HUAU+wiSfuwLpRD5XtJs+IthXvnkkBr2BRLq947LtPPwh8z2cDUI+SBROPTj51L2+dyy9bjJwPozmSD7fQ8k+uonuvpfVAT0lU3g8SjlCvWGJ
Mz6Xt8a+pbMHPUl+MjxI1O69IUUWPVv6N76gk009aIWfPjMlNb5W8nA+2BSKvSPSib6c/yW+uLDZPHUV/zx8cQq+Pxc5PrgtADyNYze9Oc0PvUvJpLwl
hWm+tBJzvcK36Lwql0E+6w7oPTA8yb0TqCu+Hk3PPTrF6ry6BCw+CSO4PkAZiT10Ryk9XVOyvZbVKzuJUCo+BgMGPpwrsr3Qr6Y8kU7KPcs+sL0e7cs9
MPO1vnIcC74=
`);

const layer4 = decode(`
AAAAAAAAAAAAAAAAAAAAAGnc1b4Boys+hRQ2vqRsHT2Q+pO9VrFfvqZj0z3wcFQ+rsoUPnTKbb0q2u+9DJ66PeOp/T1FS8g+WnZrvv+XIb6Wcos+POxz
PmVNGL7D3Bc+jx+ivuc5nL1uMwm/Zc1CPbFyYz2m2yA+0x73vUIUVL6OJ429ZAy/PTrjBL7xLRC9ehxGvUuF4L5u5sy9XX+XvQwMOb3BdRa/97edPNjd
Jb4vDz8+/BGhvhQt473acvo+I3SAvmN4mj58n1A+RrbtvEEYsLsFTX6/ZSdMvxBMfL66vf0+xCZlv20GI78srYc+poBfPnW+oz6Jbis+u+dFPb2OGzy7
UUK9fhyBPnvb6rwQpN888EclPeYbDr730cI9a+7Evinqgb4vidO5ZneEPktxDL5clcw9+bUbPsCZtbwmWA6+OxD8vivIbL6J/CM+E75LOlLni7495pe9
33wrvpzScz50OqG+ITC1vuEMcj7r9j6+teMdPnVxMz07I8e+4JxFvlH0VD6Qhai+9SUyvukmMb4sLay9XurPPfd9UT4Y1oG9etvNPEfkp767Kca+0yG3
vi6h2T7ofeY98ZF5vvB3fb57AFY+9m6RPvLZDr361+i9uD+kvk2rnr6VFvc9z9cMP6ukwr1q/hi/wctqPi3pz724MTq+Qzypvwiec71KCt49FCCPPuXj
XT58Hgi+KowsPstto74OT+S+0myOPZsYQD5yKkC+N1oPvjmC8r3HGtO9sw91PaEOgL116gW+1oy4PW3eHj06Gjw+uo1HvihpOr6+qZe94Zflvd/NlL50
6oM+JE8mv/7tQr87/96+P+hsvWnesDzyag6+K2WBvuLL2j2ug2U+X8YovobgUL7Ct0I95swfPrejBr0r96a9S3p6vyaaDr88ex4+pV8Mvj9skz0xpdQ8
g/uLPegOjDxp4xS+S6IgPwJsRL9upZO9tK6Bvg8ODLsOvAG//dm7O/h7sD4F4g+/tZxxvjPVXb5rJ76+WurXvtMtNjsD0XI9LWPyvmWXNb2OFrM+jUSA
vgAAAAAAAAAAAAAAAAAAAAAjt0O+Nt0iviQO8j2GtG08EDdDPhXqh77anug9pe+8PdsUgT4R+go+mo5tPrZXFb1Nx6W7N4wrPqbus73lQMs9injVPa5+
Oj7CTPo94Kefvm4upLzRIw+/fpa9vJVnvb21Qqe9k1JbvP3Wer6Bspu9t+hSvsYeKb7/SZE9v5yFPW0UDj66kQ0++QqbOXd9Kb6Jb4G+Is86PtLbC77y
iok+bWqYPqHMib3KZfY9YRtbvXu+or3NGDI+lAyYvWwuPb7jtZK9szUNP1cN3DzJ0xE+g2WzPVcM8r5D36Q+JJFCPgL2rj6v5ES7p9PFvKL5Gr6mSSS9
ReerPSphjr5B3j+8IzYEv/MIlT691s49XqYIv16NOr6oui6+0pOGPF1pYL7wuj0+dWlcPvYebz6Ho04++k/xvdwPtb4xKoq+ItvnvLD3hr5q8QU9Hj+G
veqmg77cMYS+V6tfvk8v1r2GN1o96kAOva7THD3bZL+9EDj+vkkWoT1JSwG+1lYgPfxRcr69N6Y9YFP+vP4cCr/glgW8tQuqvpt6wjvO21w94rHRvrZ9
Rb4kRJ+9DB7KO2Uctz5jEcU9umi5Pgfa+71oZq69T+TWPV09cr0ss+08G0h0vpgDLL5ByMS+jn0HvohwGD9c6k29hNPDvh2nz76fhZg9nwplPuVPnT0n
veu+YxuKPkbILz4lqJa+vVKDPU4qbT08x2S+1z22veQGsz1UjNy9l1MMPuTKoD7hxqQ9mdWPvlI8/r2bXpQ9QegWvgYdd769Oze9HIVcPpWdQ7ykurS+
phVlvR16CD4Ammo+UXkKvx8w5b0wJFs+wg7FPIc5874z5fs83IzIPahuWDys2Rw9UVyePR/c9b3tPSG9341tvoI9cL5q+fO9oA85vRF7DT/h04K96xSA
PUZni71TkGe+FrUYvpDGJL3WHOa+KpMnP+IRN74ngwM+VuehvUP5bb3bk7u9S14Evx5dTL2GBNU+yTInvlbV772JrhA+zt2+vsdTob6tiS8+Rp6wPCvj
fT4AAAAAAAAAAAAAAAAAAAAAxRIMPnqk2L4f0k4+hxakOQMo4b16u+a7qzqhPgjiaD7e8CS9ZMcIvp2qa74qR0k8/bE7vVG9lT0SfBO++iMLvmrSgD6I
FkW91A2vPuplKj6N2w88+K6sPHO+jL4Calg7vSvpPYPA7rwQsZC+r6n6PXSy7L3mgEK+fGpTvkaTDD2riiU+XAE2PkU4mb5eUR8+ljtKu+2hmz6n+GW9
9jIBPd8x1z0TkoA+0APrvf20SL4PDA0+wDaYPaYuHz7DiEa+3ADwPX09Xj3AcGC+iO4UPSd3a74sON895ZYsvozOK77FN1M96vHAPZZDFL9Pecg9EKSS
vVC+1D3Z+/A9i/4tvfk24D3uTyk7DzYdvqj/LT0dmqY9VuVtPAhVGD49u2U+FXfJvvoBDb6+Ql89sXANvsQCCL7TWS8+TAsyPmO9Tjt3olU9o1OevZrY
CLzEoxq9HVg/vvJIiL4VS4i9+51WvZXWRz5+Too9BY6HPU25TD1wvF8+aRgZvhCoDz+npgs+z2QNvp/yOL6lH2u+nUKpvgRdhT7FFT28HMCaPjluiz40
W3s+qtIVPj3mYD2T7/O9x8SAPoGFIT4WpB8+bmXavYAuGb6s+tW9e/hfvqD1N74nLDu9EGaGvv7ZdL1bmSq+dEsePnzPaz6l5t2+c0blPgr6vj6rTTw+
GFZkPhUjx73mEU2+43EnPvnO0j56AN89BWDaPYFEzzqrhke8Zf1QPoRQlb0SERm+2eunvqDoJj7RNfW8vtf1vTFysj1YC1m+tM2BvWsI2r2JJgs+3dK+
PDf/5D5iOku9CIWkvYk1gb4HiY2++0QKPgq3h737iD29EyEPPi5Vz75OUeW9T7rjPa7sN71Efii+9NmcvF2k0D53Fiw+4v/rPXhNrz53zpy6RdWrPceo
yD0dTWG+L/YQPjJkDz0fVM88IVSFvnaGpT6d2z+9Rij8Pe7MYT75dJW9jCndvSG57z2ZfxS+UrEMvv9Oa77dOAE+SKaSPe8yJL5HuKO+dcXMvZhOk73V
ePW8AAAAAAAAAAAAAAAAAAAAABr0Zj20nZK+WIWbvcTvDL7Bbxm+HRpyPv0vrT1tBQa+TiFYvtay5D2NDAS/8SZZvlQCp74Sdgu+s3k1vmZNOT6/BnW+
VU6WPl7TTr74gJM+s4SDPl2SNT2F6qi+M0MdPkMImj03k1S+g9g0vn54Oj6U1MY9ROuMOx2jOD760Qu9jqbcvo+RMT5AXSm/NjZLPGoC9z3sriw+h0SJ
PgKPJz2FAjM9y4ijPubOhLw8NSe+kovUvZOBB74t7gc+UhIIPfDpib7upM+8HTkZvl2o/b2Ooyk+q1TUPiEDbT4k5Ki+YETevk4+ST4yzj8+Ux8ePeoT
Bb7BZTC8cSQaPa+3uryDtYq+cD93Pnyz+b0SbIc+miRRvV81Fb6VMbQ9Q70+PYnk3b2+wZi+lTyoPWxUmzwxwh8+SUFUPvX3hz0ac8M+b/zgPXvQj76b
BWs+WLfbvW2bY75c4To+oGA8PuYtp70LG0G9X76hvsmu3T1K8xw97JOnPntQJD6cQmc+ThZ4PGxKYrzn01W9KexTvlUfxj5k1UU97GpdPnvnxj55X369
vuV3voCEsL4YEwY+ZRSdvj92grxA5B6/sXI8PsvIlz4larG+J5XfvGQQBD53Ec+8ZLNxvuVeoj5oPS++81/hvTOqLb7h2xc9qWXoPrvr57wM8tm9bt+F
vvxHGz6PeYO+jE+jvoQMS70elCc+YN30vQ/3FL1cKLM99siUPSKUArtTNos+eUapPmLG7zvniIg9ZbuGvQwdKz7Q2cc9zuDgPsjcuj4FfNw9fK2svr3G
CD5FMze+RvGJvVrxvL6UgTS9E1eBvCzfET7pqHa+TC+CvYkv2zwIMaC+4sKEvrL0Wj0zxkq+YNJVPiqTMjxLDaG9luK2PYwEpL516OQ9dClZPJoQhD5i
fZQ9KW/wvYs2kb1+y2E9IPeSPr7sDL6MTy08Ey9evnd/5Lwjv5G9eCq2PS2ZXr4AHFk+TdKHO19jO751DxO9TPgxPrY3kz6lxTG8TIY7vH7EZLwh2u69
eCIdvgAAAAAAAAAAAAAAAAAAAACKm5K+tw2mPPsM4jwv6+69w+NzPkFx1T32bdi+Ekj6vJHzVT4DYwI+pxlUPggiLj4pNi++Y4Akvk9weT4KQZy96KLi
vUAFCD64MD0++tO0vnirOD0vt+29YO1FPcGGjr4waZG+lLQmvtnoVT6KNoe9B0d4usCw3D1Za2g7+g8XO5jyoTrrJR++/L/NPj3RNL76vz8+A0UJvk9f
or4sTB0+a4mNPuNzpT14kTS+6Nz5vdDQhb1QYjm+Cf6jPsTnkz7n7M69zKQJv/mnmj2yE5i+IZttPU5ryL6mz808LarZPHfbXL5UwB++YXJ+vZXJiT7s
V429OTPrPUGUFT4rs/09wkOJPRrqJT5nHjm+tnGDPWLrU77XdKw8kX0SvmXEZD74y34+6e9FvgotOL5qX748W02UPNfC4L1IB4+8huGfPkMmLz4nJES/
N5+VPiSryb7C1BI++TRJvdcGMT6L7pU+jK+qPXGNMj56B329eCN5vWEGqT2VWQW9bGQyPv8UIL6MDd688fK4PniRdT6s/Oc+UlpYvv20DjxeLSe+gXma
vXX4kb5e61I+BFCBvRYp6LvISSu+MMMGPvnnmr4gnrA+rstAvRUKvr4E7xs+IVaUvFApijtquVK8WfWzvKYSCD6+qsK9zYYWvkEv572Rbti+/hmFPdP7
Hj7qeAM+/XWavRxEe748/Ly+0Pm+PZ97/r0srhU+oeHHPdfzyj3yr829ym2HvL2A9L5jbgw+xFrhPZMTE7/UODe+gKlmvi/rsz7bsJY9NlPmvE1/Dr5y
liy9D2VAvfoqv73El5I9QMqOPqtokrxphdy+TlxRPk6/irxH2qA9dZstvgIvoz39RCk+Jd+9PctxBb6FjE++4v8RPhG0EL7GlOU908sTvqtOFb7YWVw+
1DaOPWduoL3g1oc9vdsCvsRMbr7r7K49bFeoPTEo8T0PV1S++5k4PoxqSz4x0gQ+l/Drvulh+j1hBKg91DMxPiOpeb3u8UO+UlCsPbaezT0Wvxw9+r8h
v5+VWj4AAAAAAAAAAAAAAAAAAAAAW1XkvVmnkz1q3mi9N2ocvk+Tmj63cgE+K5srvnJGdr7abkC9sAC1vqoMCT2jal++77WkPX8Rn7zGx6O9CSSgvhaI
OD0sqVc+aoGgPiABUL16Zn+++a7vvbrDDD799CM+daIVvci8Gz/7wxi+tvE4Pmasab3pKMS8CGqWPnVnA7535y++SsTcvYO8Ertrx4Y+oR8Yvr6MR77N
4OE9nIVCvtiqJb3yTS0+FjUsPnrOmr4V0Eg9ndflvmn0Nz50h5U8mONTPegjN76hC6K9AXlNPkuzQT5grjs+QU0wvp9aCL6zthw+X7scviwlHT6w5K09
NUuQPUCViL7yJ5i9lDQyvZhXe725VcW8r4eyPveg3r4POpm7eMBUv+2uSj0P/0c+0YezvhYqkb0b+4C+IzKavqfydr4qEk2/Gc47PsJUW741V1A9qxgT
vprk4b3AYNU9UUMnvZ7Z0T0OOZM9y0QWP+Fg0T2F4M0+BqMZvhsPvz5F9KC97KIrOcPdkDzUA58+mDJIPtt2e770nbw9c2OUvlc8Qz631yG9hts5PjJo
2D0B+Lq+UBAQvnfQjjzA38+8EUI2PlYIn76dTqc++nNUPu/kkj2oRWa+AgZivl/0nL4wExM+XEGmvHku6jwnKIa+HUAXvRyfszzDmv89cEqvvrqJfL5v
Y8u+cf4iPeBbQj5GtZS+3xZ5vYiysr08rxC+PqdFvm722z1OFV4+bWZJvibiJT31HwY+TKkwPVUGBL+08LM+A4BIvfeLXLz8ekc+MYGRvleHO73UQ2o+
NZivvbAVoj5Fu+Q9+PvzPCxqGj6M/w4+oAzlPlwqor7zigk/hxARvl1+t7y33w2+wjoxPpSEAz153KQ9wG8tPjUKK78ouIS8ZC8qvn7vk75vVvy+LrOe
PXE7oT2Unjy97/IJPmbj3r27qHk+qHxZvjYwF78MgZk+wQ9Svs16jz7qr4o+B3xdvSnnpD0Z4CY9vMGQvmMB4L1yNh++0lEVPXhsfD6wAue9OQ+mvtYa
dT5neEq+AAAAAAAAAAAAAAAAAAAAAMN/m71QYGA+VnE8PiEqJL6XzlM9Yzh0PrlwML45xLG+0ACCvidIoTzuvpK9gY7qvfdtFD78i3g+5ShOvtAoSr0k
96G+k5QDv05uoz2m2Ly72D43vuepgj1QItY9bFEJvpoqhj5X0PC+0/eevd58wT38AIY+JBeOPcZyZ74Ijzi+gwmPvdEVSD6j84+9ngF5vj69Lj4kMx4+
z0USOwjEPL4Wytc9OkqbPm+2Az4ozjW+vG0mvv92BTy9S+W8qeB6PpjpVb9pLSE+cJJFPbaQWr7a2jc9hSZ5vskHCr4pe689wQTnvRqoHT2vzCa9QlJR
PX/oxT1MujE+U7gSPtMlHL4tpwc+IhKJPON4CL52tdE+cYfAPbv3gDw1o8M+wClWPr3j9T0PujG+RlyLvlO4rL6uMWO9r1goPiXNEr7MJjY+a+Csvstm
GT46yRO/HfisvuvagT775Ze+AEd4Pt3O0rsObto9bsWfPU+/wL03CU89ctSsvZWbsT0mIaE97KNXPpKopT3Ju90+lzUgvi/sBL4oAsA8zC6uPpcy4j3G
d/E+Odl4Pv3iiD1jV4Q9wzYuvh66ib1CQ4E9bPWIvpd9iDwUmQA+NmtxPUFChD5c3Pe+hiBpvmHwNT6d4He+jqmAOS2uOT5uJ7y9oMPBvsZtor9klIm8
5SYSvWYIqDzX6I490epQPYE5r73d7WQ9UDy/veD/sr6HpYC96D6AvqelW78XHwS/ztWAPpgiqT6seyW/gK5JPkMaBr1icxQ+8ITvvQXNkz7UZu89tfFy
vieoGT6ACiC+gRk5PGTcP71IT1a+r4D4PVgTnr7JnfW+tJfHPaq72b4uGN09MX5UPsAEQz3fCW8+lXIEvghajz3yLsq9CaeUPv+BlrwZslu+j8AyPsyl
xb7YF+m9UYgbvWsIsz6Cf9q+bhKFPqTJCz5auH29JSKgu73wxj2N5+M9uJB4vtdo672BF2i800BDvrHw371/Iug8EqTXPb3BG74gDXg9Ylgsvvew/j0W
jSC+xvDovgAAAAAAAAAAAAAAAAAAAABrcVe+dbqKvljfzbyRrAI+ACo+vrq78z19QJk+ltVGvrDNUr6j1V09WF9ZvgvF877+p+i97oV9PZOGij78TKE+
mi9CPl7YqLzOvwO/NUaPPPOwZ74dla6+E66lvppeSD4iDIA90aMyviiyhb6+GYu+ueDQvHs3fz56kVe9dO1pvsz56z108iq+BJ0GP3Nrg77qr8884ftW
vpwPNL5sInA9rEclvlvXqL7g0qu+HxMEv6RRYT7UWaq+CpBRPX5RID4da6495XDJPc6rNr67NME9uQCfvpSlAT/V1bC+dWYlvsjMFz77Wbe9d85QvpES
Ij3QpIc9zPOBvr8kyLs54VQ+yx1FPVh/PzxpQNw9jdqiPX6mij1AlBI+Q/zBvss9Ar2Jurs94KkUPoaPRb4bBMm+VS8ovZZznj2fgM4+gFkJO8ZTBj6D
bFk+rbe1PrvWmztJh/28SRdZPRwJo70En3m9rqhTvpH3pb4ZVYK92StIPrUj5T334VA9g4cLvvrVdT46EZS97icwPNB2ED3CBXw+07rJPWVfjr0Ps9M9
UxeZPV1xrD2iKgS+6bnAviaUTT2H1XU+qYl4vmI3D75WOQE+ZqYKPl3UC75di1m+zRS4vhQ+Wj7jALw+MjK/PBaXz73sjG0+ZifGvvCUIr8d6DO+EG5i
vkbDqT30Cv28R6AvvqbC/zwfTbe+KLI/vBMHqr14ewg+WRgsPQ/DF77NRSK9VPi8vVEBpb0JOa+8BxnDvYYyojs4XbA9pZLUviKVqz1mcpG9x2IPvkcI
Z74otxc+FcS6PYe3ob3o6xS+CdhWPY8IXz1ztgi7oPyFPcDLYr26bgE+XhtvvQL6FT76tTk99MivvhAui72rfa6+FPzuvfotPD3A/WW+OAnMvgQuzj0b
arA97G6FvuwUlD7SDrI9uhZlPbNoZb5QeKY+uCqUvWhCjb4GY6u+pyqaPn9Qkz7DD209a2srPp+9jz0n9yI+xSTvvdfjtT1O1FG+cDKJPF3QsL5zU149
GaA7voU6gj0=
`);

const layer5 = decode(`
ltmJvofVjL0HM6S9E+IfvcjMwr5FhrY+TcdIPY0MLj57e7q8kiQxPZOY2r6Dgh086693PXdY1j3L4LC+ebQvvqJrgT3LwA897AVHOwr7pD11Agw+mZYC
Pk4WIz9yxnw+4R+1PqL6Zj5HBVQ+o1uSvKoinL5OQMC9PcQQPzGJ8TzYMKM8vXfKvkwkKj5HxwY9+N4ZvnRz8b2/9yM+/MYjvt4hDr6CTii+S3T4PTVN
Yr0CTEu+iL2bvpTQrb/2n4I7IeBfPQ6Xbr5llpe+cTEMPMR9pr5qRkw+6YHxPcoIrz1AMYu+Iw+2vUOARr7+vt69orGRPuUTt75P0vI9QuGLvPg2Dj5n
Xeq9cQunvxpXp73qgyW+8ggrvpuemb7zzQ68aFZGPoYkuL4hRU6+yd/ovnBf07645gu/RqkXv/QkgT31aSY8vB4HvwcA6b7FgUS+OaPoPXGnKj5V3fQ+
P5QVvkhy9D1ir1A+zQvvvUmCDL3zVQ2/BCjrPvmcmT7K0vA9jH5LvqIpDr7AQx8+kmuavRGJzb26eEY+qkZivRZZHr43IQg+VQAtPBqMFz4Dz7i9SLyZ
PXBZmz1242K+DlkMvwalBT4+hGe/6o7VvQZ1Az4gWSa/j/lxvNzFYD1qE6k9XIWTvoUVj7wnrAe9v3dBPRar9D6GIiK/bMQRP3uSZz713lQ+fOtzvg9+
Hr4GPEQ+6m0KPmzclr01NLq9Ao4avn55D7/6WYa/6NsUvmkONj6ohby+UD2Qvowf5b2NDoK9yterPBcGSL+W+ja/V4lQPOMa8z5s7pM+TjwtP2EadruK
eI0+7xzTPTyrET79tyY/IHEfPrW7Dj9XFQ8/GMyWPsDmUr0e00c+mpVnPps3lT5MM6O+VWE0PkGEaz4nzY+95C23Pm23Or4SgAC+OCiuvVmGxz5u46a+
80AFv3T3LL7IQIQ+J6cgvzJvbb7SPGk74nDevsaNl77ujZE+PYbXPWEXRb7m1w++01luvh24Tbwdd2i/UK7VvpaFCr78yku/9i6LPtMQYL5+EPs+QBIN
PqZJpr1e1Wq8EluWvY9OAT1j88y+r9J3PjWHebtrlqE8/wDrvZSlcD5Cim295Rk0v/7zbj7OVOC+Pd4GvM99H777vQe+SHpSvlJqUL3lCTe+niZfvtIa
Mj0ucga9GKIwP3PwkT0na2q8rzqavTiekD2V9yC+ZCXgvXx1jz0m1qg+ChGPPrL8W76R0oa+23Z/PndHA72GIAg+y+N9vjSeHr6EViy/tkQnPlIf9j3A
Pwe+FZebvS2cSL4SUig+Gs6LvnBHMz0qfMa+9CugvrQYzr08M4O+eRSLPXazgD58u+E9gfhxPvxjSb7cVUa9EYI9vB2o874fE9a+xELHPU6xAj36rWY8
zDG1PlqKZT2/tac+g3B5PhSqXL40pd29H6S8PVrpzL3Uoym/bas1vodi+j1VMhK+e9/Xvk9x8b0yCyC+2yCiPmQgOL3/vjc+KgtTPudgjb3JIpo+jsJ1
vv0WFD6CE72+Ye0wvjBGAz7fbOM9E5SQPO7zjT22erM9ScicPmsAMb68GEg+cfFDvdFlDz61Cj4+b9ZPvfHucT49UI69CNEPPpEkYj6fmI89/OLnPIqc
7L52GtK+WXeAPX7vMb4KT+G8yec8vvZhCb72KVO9OWgiPjwLnL09f/89nb8QPOx0VT02EVg+S4a2PDBEmD2Leek+tC6Lvlhsij2bACe/IsFPPiP/0z6l
/t+9gYHrvQoclr0NwqU8RLF1vlFVo72PO8o9BaJcvn9qbj4m9ki+bLLzvulGYj7XE7S8cFnLvSO+n7wha8m9jbMiPi3pYL5eRlw+dcNtPnR5ZLtqX9I9
BuVAPlQSiz5khpC+8IvivGXrCD62lZk+pYS+vX/hlj42km08JQtEPtPkiT4kA6g+Ea2IPca4Fb6FVxW+8F+gPNJcWz42SZW+qIXYPu/IcL55Eik+peb/
vlVlPr57u1S+D3wivmdJ9Tz11iO/jOY8v+7kUb0HNkI+G4O1vuljqz3RLVu+D6KkvoGOdT30zKQ8CXsYPgvNBj7tBs89w5HnvYEqIr6CK6u9psHtPQaW
gr7QTxy+aQ8nO8Iup70yDg++trYYPd15275PoFK9VZI3vGxlMT6fi2O9KDY6PtmPaT7Ms4Q+7GwTvqA1Wb+C32e9u8/OvcMEX74lh2I97vOhPeZ/gr7v
sdm+VxweP09nOz3mQBQ+uY8GPmtHFj6ab8M+Dti3vVjvN7+vB5m89rMVPrl6jr0Pg668W8cpvuM2pLpwuHS++2vgvoNNtb2Dr529AWO0vVY3vz2zOCM+
u/izPUsdwD1p/Y09ynqMPer/VjziG1a9Il9ou030jL7QN2i+c+qzvWQRBb7fVay8CGOVPqsViL4wwzM+HjUyvg1gdL4iMAk+eR7FPZDMJj7G3VG+LNdp
u7nNTb3ttn0+0ShNvvEEU76i6nW+pZUfPqyvur7rRLq8UrQFva1Xq70KIXW90RpEus7Imj2PcJO94T+Xu9Bsw73L4B8+Nyeevc6/jz3/l4i+2nv3vOtn
YD19pCI9ppYHPmAQyjydn589SiCEPhLObjyhPTm+b56oPnOnv74De/W9XpMVvpxSEr+2XPI9As5vvjAZBb6MLCO9tiRgvHguCz5YC/q6IRzpvvAeBL8u
4Oq9swgNvhq/Z76Q2Qc+JPtFvEN6xb3v0Rm/SssQPeHaDb7clES+msl/vnxYUr5xWRG+Uo1QPoKlcb7q74s+zrMcPafXir4I6xY+oLIKvjJU6744Gde9
MgoMv4PRcL24dlw+SBFTvgV6xb64+5a91l1mvtYwSz5Gl4U+W3FQvmh1n7yAxA4+DcPVPhPgj77DHa897Je3PRTDHj0OnuC8M/zmvSIamL5R8zY+q+l9
vnsPmj1ywzQ+33uFvrmZyj5pYZq+G8FTvqh6xr0i3WC9urAZvJcWCL5fTiU/xemlvRl4V716sEO+JmClvlCBAr08Owy98UWAPPaNHD8tOpG95BVSvRLY
KL7Q3ZA+wuuZvlTssL4jaXI9Y/75PADvk75838I+C28zPsUNVr4aIie+0BZnvDA7dz6sRpC9fZufPsCrYz3crUY+Wyh4v8uRhj7wU1W+5WFJvuyaNz4Q
AiQ8EI96PUM7CL7VPlw8IZu7vCkTNz7TpSm95laGva4Gjr6hKwe9bqHVPYCROb4abig+pBcvvq2Mv73t54Q9phVJvh8jgLzk+hA9J6AuvRcIyD17GXw+
erE+vc/eTb2mf1A9fAfuvdcWvj6gC/U8AuFDvcto8b7zupc84iuOPdbuFT7BIjm69iJYPvsd170SukS9vVMuPri4yz00MVQ+rlylPsY37D6rF9q9l05t
vkWHTDyZ1h2+XXf2vZ6NNj18/Mu9tKCZPfKg+T2RLT49DCkfvqgFgj62CA4+mlM7vtKBnz527ru9eAmGPQ5tCj2WHh47H92CPkLCFL/fzvC9nzEMPn+I
Lj6eFCq+wg9NPk7BsL1bGd68HvF9PXrxUz28Io88+RqfvmmXj77IhYM+6FkwvtlC7Dzzmri+q14ovhjAOr7te4Q+vDSGPpFDUb4aTIm9tfEiv4v7S7+U
DZi+g1advWORYz6gFxA+OlfXPd/eED6kZs++UfQBvqu5Ur4iO5++YD+WvcFLnj5KwYE8uhejPaQqNL5Q3py9mJqivjyCDL50WRG+pQoRv2b1gzyQVr2+
O6UPPmdDGT7Utqy9sOD3PW8mhb08W2e/QG8uvizvKj44MoW9WHB4PvS4nz111Ic8wCu/vkXIZL4LY+O+3BHlvjxGo74LNxk+9hPUvmq/XzyZem0+oAW/
vXHxOD5ji/y91pj2veFt0r2ooEm+COoyPsKlljxJhLy9PNYXPtdM4L5KVk09HlKNvdC7d73H/IW9CHTVPPlZAD73ppE+xLNfvBvhgj54xpK+FBl+PVsz
X7zfIcq818L/PSXq/j2AABq9Azs/PUOYsTt1GV88Ez/uvXoAvL2UTPG9NKOLPLlkejtMljQ9aM14vhaPMj2pm7o94Fj0PIDbFD4CQAq/CjMGvlhqYT26
/sU9a944vUYIgL0iRcw+HscRvc32GL9o5wY/zuOUPU8FCz5I3oO9rWkcvjxPvTrF1X++kf8IvWRLk77re4K9/hfzvU4tDT56tdQ9t8AEvrHONbs809M+
rSmRvRo50rxl4ae9h8vZvbjusb1NaJ0+YOeJPiK5pz1lSRY+Kjkvvjj1kD6+Sqe+bm4HPojjO75OqIq+igTXvoqzqz3TGyu+XjC1vsfEwT17pw69hXfJ
PqJ3rz318hq+lcjJvjPoaL6/cDu9Fp6mvvd1CT7xHl4+R9zGPc7WOL6busW9YX67PbZBHD0HB4C+/RtKPsB3x70EUXk+QuXPvufh771hlL49TxMyPt3l
Y774K8m7c3QvPVcTEr5xzhK+In02vg7wVj0LaAC+zywmPdI+nD2y6LE9RgnxPa2CNr2Akai+z5dnvgmQcL4vBAo+/ecQvv3smb7cGoO+tQkUv9EgdLzw
CKG+WCpJPjnxDj68p5c+TJm9vBBmaL6yPUI+HwkxvtP79b0jLzM+BKr5vfYOLr/KTLc+/4QiPZR0MT5/JjG/TGUivoP5J7/EkoK9txDoPYo2kL6aPhw7
mHBfvudjC763Krq+RaxovATHRDwxWes++uoFvvgwqz2XhQM+PYGlvjcN7b1xjDe+37Q9Pgt3x761iCU7bHunviWXEj0XqVu+m/SWvrQ2Ir4cCsS+SA/5
vbxxAz7TGUW+ZVoVPsEhYr5nxbc+ShJ1v/FbJb2Tlce+vl0EvJXmL76l4Bu/KpTmvQpcrTy834w+r/5evq2rjL6RGqG+OSw1v2qal729jqi7jbFOPg3z
lL79nx6+3/gcv1DY0D1zqYA8nWg2PlqTyL2dJmK+JpQnPtuExr7Evy0+YycTPuOl0D01Blq9ACm0OL7ORL7lWwE+DYAYPu8SmrxPGYg9+Zujvsd+5r7r
BpS+OV7wvrS8JD7bLO290LykPcIuVT063zK+DhfGvfzr9r7W/D0+D2I/Pogxez41JMM+/CHyPfquZD6uyZY+anwbvXxUe76OKYm96uChPa5Lcr7h8U89
kjYxPi+SbL2BRZe9OUbQPYU6375kAX2+KRdDPuTUqb3NnUg9eJ6hPUmjHj/IfqU8rUORvQC/kbxSOOY9OZqjvgYhWb3881c+3vycvUW8mjze69y9Meev
vczEcb7X4TG+afffvRKbD72FnC2+219tvsSPYD0knE0+DOLUvLajNj2jBE08zFLHPQFuDbzqEeI+Z6QwPfxKKb0fU5++dQsVPpCzWj5cwC4+bpaNPK0q
S744EM6+sTdcvlDE+75o7O69/2+jvi88hL1YOS0+Z0IsvlC/o74yGGu85oAxvlvC5T3zYRg+a5iTPqR6MT25pmo+J+Psvb2GBD7HVhY+sXS2vjTUbr6C
35k+mVfWvWDoQD76ijk+sRbdPBgExL1dC6K+l2VVvnoAQ75f5Hw+I8D4vp2YZj7tj/w59RD9PU4A5z4HaDS+UYeyPXD+G7wb6IE92Ba4PSehdL4+Y4A9
9sD2PeYK5j0YYrk9dgwEvsYXJD6sv1g+OwMtvof8KbxUhHI+W6+mvsGK/r1qCEa70+PzvUGMXb955ha+/8aNvqqSgT6qZOa81rdJve5i/bu7p0y8ai36
vrALxj1zYDG9O2Z+PmIkbr5JYi2+QMmevVdhrz0c4cO9K3RIOwBexL2a0Rc+Hv1WPC4hTD3vswm9TJ8pvihHBz5wphi6Abvfu+BWXT55Kog+LZ3KvQqG
fz3h+gk+N1iqPeuo2L62zoq94RVNvqPIQL4e3jm+btlXuiqg+71dQe++k7WXvIy9jT2yl60+ctJIvQ63Nj7rYB292MOAPkts8rwdtPu+uRLSPgDCO71N
xXY92TTiPDRYij2XbKY8Nj3EPfbujT4C6Ek8A464vj1yAr9vJ3+9CjCgvgTwCT4Zoiu+wy1zPcOGDL74vhu/Y9xMPvB3Jr6jwMQ+23aQvsp+Hr4paE++
J23FvhaiEj5eMTQ9GsJvvTl+g7ypOmO9KGYEvsB+aD22Jde8mjHjvmWzPL5rrCs+c2SVvmbBID7SWxw8uBIFvkpD6j6Mydm8rwbcPWzdqL1SMpY9pOc5
PskOxbzhbje+/wqgPZRjgL5+UoE+ORFBPsGEmz7ui+K9lfnZPX6RljpwN9U8hx64PhxAXLxAn/K9dG28PD+IFz4+1RO/PoSMPTpN/Lzj9Ae/3z1LvpM3
2T5cIhK9TKezvR2ApD1zcqo8rNAlvQ+70z2amCM+apkrPtZCjD5zF5c+kkV6vdcXED7cexw+e8TQPXLrnjzsVrm94yIPvcqpZz5xcAo+WRRyvg81qb5L
3km+4Nh0PcGBZL2qUvu91gxqPfzio75KlFE+cN+1PX2Umb755Rq+gibrPczPbD4BDhe8xSfoPUQAxD4Cthm+ggijvslEkL/T1mu8HskQvt3iID7JWY2+
jh6oPQpzsL1PYLc+RuPIvnoR6bzSkUA+44+lvnUfCr9hHES+aiinPUcyoT7wjxW+IiqAPvdCojx97Ta+7ytIvnObQD1V2ya+UeQ7vih+c75AEn89sP8C
vwgw2z3Bpb4+o3lTPQyAVz0r4Di/DbIHvg07KD7OWoq+KSxTvsFCA76znAM+1ySbv698gr4HHDM90IJaPkaSHr8Nq+29eKXFPYGYyb3Z7+C+PjuSPLJe
ZD5zNbQ9tH54vdXLWz6PuF4+2OB3vuJ/1j01YRI+M9dEvh2X6D0c+YG+K/2XPj9PGb5G/Sc+/rykPuSugr7i5eu+cojXPbT9lb0NbJS+mISZPN8Cvr4T
BbO+OuMzvj3SFL16ybw9CTSrvtS9Yz0AMq492zvzParQYL6rEby+TL+BvpyuzTx5g5S+lqwzvr5Ltb7ZRVi9VNRnvXJXKTy1Luk9ajDQvgLZJb7bhxc+
ZF2NPY7svD17on4+v0ofvDhr+b6Ft1Q+glgLPlJokz7d3He9GvuCPuA63L3h6tK9mf/BvUuqCb5rgV0+23dzPXhJoj0tBzU+BJLNPmXPV74Sw7q+Xz0r
vmIrjr0ruXI+GxO3vV8WtLx46/g9LGdevmWla75VTo29BhSRPohFhLxrins9OSsjPux09j5Vdlg+MDCMvq3Gqz2Q6Nk+ZFMtvw01kL6EOTg+SOl8vkbK
ur1ufiq+RJnAPc39Cj6ZyRq+3SYlPJXZAr6Kl1C98b+lPikpwT6fHrY8SiSCPvv75Dp2bbW9g/VWPT0dIb0gkRu9fgYrPsRHXT6rqsi+rkwqPvFA771P
jdG+ixUiPnGjmrwk9D2+D2snvQ5c/L3G9cA9Uim3PZ9AQL6CPBU/CEOBvK1rdD2vx2M9bc1oPoKdsD11FDK9VwT/vVRzM7+f8Tu9OBJgPvDyhb6jEbs+
kewjvrQgC75zKQE9/rwDPTABPj61oxg+qoNvu9kInb6ItMm9qdlbvqU8MT4NHau94dHSPe+3gz7oTRg/udF6vCvtlz1v71E+jIyLPpd9nLxb+CM+hjPk
vQQHX7+MQAi+ABZHvh/IVb1aPAO9ZYA7vyXocL0nCIu9opmoPVMliz3oNec9BhvSvbq5lTwhT4+7RRuGPedOHr7uhKC+d1Exv2yWDL+JVVi+IBXEvsa2
/joD2Ow8ZxvEvcTfhr1cioM+gS2zvs1kNL7RUqA92oaBPQYZQ77Kd3e+PSXrvieoYj7sM5890YBLPrY4oD1Uyfk7bWXEvbslDT6F9dQ9Dezkvct4ybuZ
M4i+/OizPpaCjT0O2xc+foZXPYOYYj3bGJI+BzelPfejeD4Pmb0+OITZPtKRcj6tFbG9uVpuPttv/76lBhi+GlYDv8azvb7QTRM+yMXgPAQXM76Bb5c+
vEX2O4K0db1zFGc+029OvudSCbz8DgG/eAsvvpFsBz5j91e/YuuJvt8dTL24oI2+ENlzPWllmD3B+RQ+zTgOvrGAAr+kJ0k+HxKlvpjjAL+1XIe9jq91
PQAz0r2nC6A+bYKpvnk9Rj65dLO8Rh9bvbwWVb2bZK+9HBmwvWEFTrzw0gW9+X8dvgUtAD0R+xo+eZWZPV3Sqr25lae9KlH/PtgHgz1YDqO9YjHbvGG9
w70fhwq9g0KZPfWDzLwb6bK8Ye7ZvdOfT72TFFO9DxyaPlzP773BFrC+R5VzPbHza76wy50+OqRpu/Ul+j1oU0W+GufZvEI8ur2vIP695v5Nv4QEQT6G
0S8+qfPjPoFQrL28C4O9C6p6uVmL3r67bPK+SrOOvms3Gr1S4ym9kWOJPK2HHT6j7OO+SaXkvcUFbb69gIS9UeWRu+pyND2l3CM9qZIZPgg3RL7QykY+
4UPAvvGEcT0=
`);

const layer6 = decode(`
AAAAAAAAAAAAAAAAAAAAADx197y9qsu+5jXxvRxQBb54934+gy5RPm9Cdz109pC9kwKfPhaTqb76qrs+DEkDPEC6cD3SVRc+1WMyPEW1gr3VUIw97zqq
Pe057byKxWO+qlerPJvJoL5m5Nc9hykMvsWj7T2VM6S+nURuPvV1NL0feew8y5oIPxvliT1QyRu/p+UxvumGtL4sRME8OrMjPpYfBb6xYXg+gNKZvvf+
cT4rcvm+2m2hPcU/0z6Rstc9zOCtPT0D4ryYUFY+7WD3u+93Ob3EwZu8sDB9PFv75D3px9U9w4fQvCJJTj3OJZk+juWNvqnoP740rx29VfhtvY7+AL6h
Kd89CBUvvb/j8b3JUgy9w3GfvnQycD7vA9g8X4WRPih2nT3T4mg+UEgiPh34Bb8Kzu0+yPaFPWbXjb4ZJSE+3TsePlWjbb4r7ma6xk81vJO+uDxHHUs+
COHFvP4E1L7DcCG/UskhPyrhtb7Qgt49gyIVPGV/Hz4IDNu9VVxzviHAnz6hcrm6O635PMHD572ih+Y62ashPlFQgr1eN4M+j3uXPtcYcj7vTgS90nWJ
vseEtj4SWP29qtHEPeBv9T2FbUu7heIpPyeRmj39UJQ9/8HEPnWs2D5UaLQ9BuKcPU+upj0euVI8bhQtPvWBNb0LCY89zX0aPePHZL1Fwb++ZTccvjQW
Oj4ez7W8c/dMPojcaT1CpTS957WxPQ+cTL5fURa8FNOvvhUKij2rH7o9lkzyPd1wYT6hX7e+iEcuvothY70jeV8+QLqnPtB1kL4CGPU8+hUAvlaiQr6/
11c8jNb1vRrG4zyo/VQ9JbcKvj0NXb7Snpi8uHXOPfeCD7sKnR++rbyTPv+5ID4GwXU+NoWlvqNaAz53Aq69VF7NvqSi1zuVKFc8E1dLPg06eD6HbRM/
TySuvXCfqL6R0hw+1VVJPX9fkz5HUGW+dJwCvnbq5r7DShA+mbAbPd694D3C9vQ+phqkvepWWDyaheQ8rf6sPV7W6LvHKFU9E/eXvJZgWT414CU9Ia42
vr2hor2j+2Y+1laMvZkEGD0PQoG+dKBWvr8SKz5z/k++CoWKvgagcj6pYuk8w5CoviNCND+svmg+eS6YuuO9Nj2134E8naQ6PtRX9D2/3EE+ZkvyvTcJ
iL2Ziao+AMfOvqu+zr7o24Y+f1SFvBu8Vb4KhA8+Kh4OvaPJEr45Hzw+340NvhEucz5rM+M8/JLkve6Qfb2XmpE+A2gGPUYnoD7reGE+Rbo0vgRzkD5T
FWG82J1MvtCZMb0qffQ96+SGPZ+GkL35nc0+cIqdPoMKPj5wab09VIFBPpS0MD6coY++VgjbPmCQljykvLw9b1LiPdsylz3wS8M+M9z2vcQKkj7qS6A9
VL1cPpe0sr4dQEu889MAvjcjtD3JIRa98ELmOd/VAT6XiIo9HKXEPjY4s74bo+g8W9hRPsB0bb50RJ09sYaNPHz+67zKqR0+UYEbvuQeND65iZG99oKv
PTc8iz4t4Q0+7JrpPRbqjz5pQym/ICssPrvbZr50wjQ9+YVmPobuTT1fZcM90aSsPlRR9b2sLqq+m9nmPbBvVz6di866CrbJvVrilD0Ljn8+oSvwPQyJ
MT5vaq0+xG8ZO7dbdz7KKKe+ay8FPRFKeb5FQ++8o8z3PZnzELly8XO+wL+KvK/3hb527js+DQINPeVEOD7sVSM+BwFzPnQsMj5PegC9ikN7vaApq74u
vLs+gd07PUxO5z6mZGc9ydtWvongYL6IMaS+zrSiPjVoLz5MWuo8F+53vZa9WT7ZqcW9Svbyvt7Qp72VNYK+0F2VPinLtT5F9wk+8fbjvTcQgT3+meO9
c6BnvvtNozy+ePA9t8QmvgtMsz4zIxe9jlmevi8oIj72O+S+vQSJPWQ9aD6JTFY+22ghvmSEPL4L0NU+43EjPkoUPj3YaE09beF5vpVBVb4TW9Y+mgx2
vegHpz4sGvG+ji9TvbhpRD3Jfuy9UeppPW2MAD5LXuo9SOm8vbp6tD76LU07qMGBPkAKI72psvQ9EOJ3vvsbG77mzT69qgZevXUUGL7lBY8+QHm3vQRS
cL77Pkm+56VSPhrL0D0mySc+8mhevreRhz76Pgw9OIIhPoNRID7m4Vg+b5KxPtlfmr7VbII9sls4PbxJCD4Dqoa9pgkDvzAtFD5s9am9KWCwO/WFPz4E
gIm9VDeMPN6rjL4bVjW+rKUQPVVGtj3HWi6+CingPdco/b0VRK4+Fm1mPnShYLxOAdY8RDU2vgW86j6Ivea83VnSvYmMaL3rMhC+iwlFPihlmL1HwQe+
VQy5vYESMr5+ezk+ZO+DPI9Rk7w+DTM8DyKRvfQEYL1zeoc+nm78Pej1DD6HWA4+aV10vSQSAL6YxHU+Nd+TvoBVjTwyCwM+t8UevnLeEz5Zc409+z+X
vsVlDz6LHYq9OZdzvvALijxS3Mk8uYpcPftwOD5vXlm9rg8sPm2u9D1xW1E+8zCfPZYlpj2+5QA+T/eKvZS+uD1P4Ye+9j3zPmPhCL6nyDa+KTqpvcdB
mD7S5sq+UTCYPrk7tT6qhou+X9rCvaIYOb5GvVW9jrXqPe0RHD0utBI+ZJsKPmZFvr0ijDK+om3CPvtJTT1FCtS9FHWcvec9Z76c+AS+0arPPWbjG753
pDW+aTJdu1XEfTziFYG+yh5CPdztz71Ijy+8E48LPQXfsD19naU9yExlPrZigb7hWwy+OCFGPqblMj/eNW2+VlVyvnwNHb8XL6295ZU3vM+qkj5kOpQ+
tescvu6/qj5oIQM+9PcwPusuE71q7+m9jMghPiMoeb+LPDa/PycgOyXmSL3c6X07ZdABPfM1nzxGwKy8EJ5FPmurkj4XhF09O+ETvh03k75ukDU/6QQp
vj4ezDww+AU+g9OEvd3WxLhedBm+WgrCvkOPs74io8U95TXkPWF1Yj7N5U++O0zLPTNImD67tlw7IeUJveCMrb0Zmeg90F4HPkEg9j5tV5y9da7dvpkL
ez1RgB2+1M+Pvvck2j2E7MU6dc+SvcOthb6LtWi+UYZePsGCib7KzkC9ys4avmRogb6J+o2+ciVyvvFuMb4bFpC936b4vkbMkT7zy/86y2pQvAqsrT4E
Kcq9wLinPEMF1r5HF5g+kJnXvuJRkL6UUga+U+QRvtdfTr7ZT1g9sc/DPYyMDT4/bsO+oUFFPhZQ/76dVas9WGvVvdpeKr50exq8qq6vvTG8h75SGI8+
JLukvUwYpT3DC6y9Xe5SPFhGl73PNoU+/f0CvW93pT2H2wQ9wEALvEZzC79NaAW8F8dlPg3X6T7k8cU+R1loPuv+pT01uwe+5hNHPmS2nj1rFba9KDbz
O3kCSj4HuJ2+iSgFvF3Vvb0ilU4+SdMbvz45k70Db98+hvFwvnJwYj2EHaG8gS4aPaElS77B0ie/wnISvp49ab4rcws/+pRnPnGaFj68tjO+0LhsPVlN
TL5kYn49Vk0NvmlFkz2XyiY92KI8PhWk8ry4CcS9yrMfvRwhLz6DChk+V3BtPuh2lT4P/XY+SuZHPMPvgD7H0wA+PUkbPj61wT5K3R2+0Eclv5n9Kz1M
eS8+IizmvG06q71qwoI8CtWXvWRtkr610hW+mTf/PVSbJr12TZs96IsiPzPXw76tNAI+eq2APA9eZD39UFe+G/R3PQLgqL4MfyY9aT8jvoKiir5kA2g+
iC24PezySz4xyzQ++mRGPp7I4b3hyU0+C7SDPkbsF76z8XG+1xAHPW6RS76Uom+9ecE3vkERlL3F7po9341/vi/4cT7V7As+cviYvc7uWb3NdOW9HuaF
PeoQJL7haci+nWXNvrgXPb3Ccj89CFaOu7oUDj00B+M9xs9bPh2GxL5betc98vopPq2vST6ADuU9UD1GPp0Qrz7uwew8FP+VvvdUIT31/Iw/sH0Vvw+Z
nT1QrsG9c7jNPhNlPz6M3ZM+QFC+vvR+Yr1XG4G+iF3SPZd1Tjv4KDs+E8X6vUG3Wb2BY1I+zu3auxjPPj5TRSU+qi0mvqFLwL46M349NUXXujdBgTuu
IqQ+K1jGPjvxrz1mepU9ygj5vb5hkz2JWgI9OaIgvVI3EL5VNc89GNkpPpzTXr5D3f487v0mPu8kgz3gGj47+4oLPO5JfDs92Zw8l5wovp88bz5tZMY+
tr2BPuwJKj5gv0Y+K/JOvoflt74R5we83LKdPqhqt71itsI+teCvvll49L1AFbM9VOkAvdeuDL+xlqY9J0YJvv6j7rze/e896s9QvuFYpzylb82+EaTB
vg6LrryBBbI+ErwxvrZSYb3swlI+UnSqvU4IpT3Nc1i+fhLrPVmTuz4bnTm+qGKnPV+EEr41dOk8lCMevXCzqjs40RI+0QavPiGiQT5l15a9GJaWPr1c
pL0F9Ek8yrNTPu9u+z0XuRa9PzKGPpEnjr5jUOA9fT2UvlPFZL1MmhK+jDYgvWmUjr1JXCq94NHoPB8zYb0LLjk+DHFLvVTylb7ZHTU+E/pxvfgV5T2g
sQy+o8CcvXddGT5GZ9298vyWPcbie75zNXS+YXtMPcDPWzkgEpk7USTgPVJ+HT1HMl8+Q+dKPUDMxz1nM6u9O3y6vW91vL2ZYq89p/BjvSRb1D0ELre9
lN5+PqTM1r50a629GLpFPpcq971GUuO+CeOLPswu0b5sAVQ+fcQivKQJoD7k53U96nuwPt/8lL7lUxu+5wxVPI9pubx7F9y+AjV/PV9/Bz68QJ++FW8B
Pu64vj6p+Z6+Ptg7PomP3r3pA8y9LTisvimDHr6g7jA+g96rvuYhOj0BsnC9UcMovdrg/T1rRec8DtfIPFq0mb3No5q+eJSfPXdexr3OBIY+Kfp7vW2j
WD60Bqc+bRpYO/oSQr4CZuw8A4EwvJszKz+suI++hDqSPtn4IrtXC+67Cl64vQjgpz74P9a9f+Usv05onj46zls+E/3IvQBXAD5G/Ru+MQ4tPt64JL6/
HeO9mdaivkuQlT2SjCu+sjqmPjg2G763TuA9kfrHPfRC4rw+dJA+EQM3vixi3Tn4s269hJK9voFkhj4hLPM9cl+cPEJc/z1B1xU8QLYWvrHSFL4NX428
8HDDPiiDNL51CWe+Ctu0Ptt36rx4Dnc+iSOHu5ePHb7Fc9M9ikXQPUSJ7T1Zp7y++4t8PttQSj2XTQm88CzqvoCEmD0cXb296MICvr3AAr4uk+G9p3tS
PhUi+j2sOpg92wcBvV9hkD2Vj1S/egmuPv6hG77qtJo9nDB9vnAYQb4jBeA8DzysPfBi3r0yMUG+IV+kPkBcHz2yh3S+K6qaPvJFBTwti+k9Rns5Pof1
+r0ifj+9CYI0vuDURz69sdY+TXCVO2BRFD4caOc9JMFoPq80fj12HCY+TeKDPukhpz7htfY9tw3FPfjAlD27P7897u1cveBuib3sbYu9uFKzvqJag72M
/Ks+GsRwPi5CmD7sDtQ9D1DVPbeojb4AAAAAAAAAAAAAAAAAAAAA3SOgPBaDpD4htxQ+V6JBPvTM+jzImA++bStqu8wntbyCvqm+jwMCPtY6ij67jvO9
sGO8PX1mFb71uKs+M1qoPeu0r74/Q1I++V9QvSY+OT6p3yC+2t81PmdLa7t6C1k83ue5vRsyQ73mwcW+5DhsPpIZE7ot8Dc+qwlqPoHJlb7s/749iF+9
vaLjGb4f4IE+QEyMPQXImT2gA409tDPxPTZluD4rIAK9AAAAP0DYE77GmrQ+Q4n5PSbOMz7TgYE+fLljvgMn/TxoZQi+Qbr7PDVPB75lrq0+ZWaHPnhQ
OjxeoZ09SbBlPMfsSj0QoT099TGJPrugZz52kp4+y6hhPivIWz5HhJ4+srH0vdRT8D2irkQ+LRxNvsggHb7uAsw9IyBuPXAdjr7m8LI+NiNevZK7Or0s
o0c+P1HuPq46oz3Q6lM9BiH0PDJ/vT7v61Q+Ily7vjnVUj6/Zp2+zELNPmsdRb7DeSo+Uk8kPEdP7j25Ocs9k5eBvsmn9z3LERC+NFASPwNbCj5yE+i9
agiJPefyRb6riz++W2FpvflbK75XBR2+ZR73vZYhwr4qYx6+ABHHPR/dNr1E1dg9qVGGvpM7SD2OPnA9GbsMvp6wDr02qD69yd6yu+TTX7xhtVy9SqXG
PefEoLw+OYO+k95VPipljT4VgLQ+e8xyPg75L75A6qA9xWqnPkLNhL6QkTQ+0xWePDxILL54pBU9vdMUvd8ImD6QBwI+6h8TPQKjAj4CFKM+v+5jPSN/
mD6s8SW+19sOv/PDurwxrQG+Ts8JPgCIKT1P4Tu+eSenPDK+L7439vE8LaqbvhGtSL/eYJw9IAnavTPOHz4FBbs8PyCAu0jPWb0YKcc9IyxuPZe6OD4s
PeI8G1sWPsttAj7+QEI9/Ip3OwhoJr8WTRW+eDjtvR1SN7+gyKu9lZdhvtsT0j1WZtm91WDBO+YX5by1OLI9WpIpPur6J761m+I9U2NUvhuolT3XVQ4+
JmepPShCpL1U00I+Ge6oPn+xFz7kEd68FkVyPaxGQL4eR3q+azEGPqniBz74hMK+X0ozvsPrCj5AOSM+Eah0PZfiBr62oAo+CeGnPZkQkD0nt3c+OJzz
PWrLAL5+UIA9vagHviuNxT3wSc69AzkXPStbgb6BhTO+7NE6vNr99ryy0t28x2i0O+dusr083sW9Ka6jPlnm6jwBW7k9sDR7PvjMir3NHJ89ADBvPjYH
eD5dnMQ+bQ9svnNKhr7UPDe+bYgEPs3Uaj7QT3g+IajTvo7Xprzrmjg+keLRPeVGVj7Bi0k+HtPCvVi9xT3uh36+PUFKPOsth71z2Eo+pwP/vFs34T0g
/Oi9TxuVvp+NVr27DgU+shRovp2QNL50hu29T5upvbDNF75IyVi+R3opPqE2FD3DKXm99ocCPgLz+z3W2Qc+/4ElPc7DwL35r7a9glq2Pn293j7KPPo9
bzLrPO8mY77WgIk9bdUIPm1gjzt/eQO+d2JuPgVXer1K2+u9inbFvr1Btb4x1mY+XK8tPpV/Bjwl6fg8nKfgvqs2Er6Mlhk+l5b/Pg4bMr3WgYW8yw8D
PaQ5eb6v+qw83w6FvkgjgrySlbW9ZnCBPkNGKL7xAMI9oHcyvqo4wb40uRY+et/DPdgQTr0jQoE+pyKMPq9YKT5vzOm9c80GvyUZ07yFeQ89Js1ZPvm5
ST4Gxo49Qn9CPQSOVz5FeiU+ipCKvi3x5r6BbWK+TdEHvlkrnT3+W5K+hMZUvlXVKr4y3JK+E/AAv/Td8r7pOQS+O+kRPmAf3D3FoRg+KQ6/vlndYT0l
ZlS9oYIqvq3Hbb6KGgS+KhfrvFZm0z7+hIQ+leY8PogEnT7gJi0+g8U7v6RfmT40+BO+ZRi/vgt/zjwbJ7K+SWYBvh6dhb7BhYk7utSEPlbqJD4Z9F29
4wqlvC/wbb5UObk9ydF0Pmu+qT6svgW9fTZtvjz6b77/Kpg+/0UzPkEk/j3KV34+b4fYPbaXzz2YKC6+VxH2vV4WEz+PnFW9XBzFPEXdE70L9hi/bPSf
vlHCPj6gOiq+z1mUvWk0Cb8fd10+3gM6vg4Z0Dxhjc2+Agt1vVwt7D2rG/2+psaGPpHoaD01jQ+/Y82BPY3pyD5jdaK+790mPbvFFL41jNG+BnEev+cm
j742L4U9Q+SMPMmcqL236xQ+oydbvfM+wr6zexG+490GPgI5GT7Oezu9Ntacvu974z57rly9qEmBPfZlSr9xpmy8Ruetvtf8272D7uA9/J2mvW5W7D0j
MZo9zjAnvgXnIr2RCXO+U/eNvus9xDydlz88g01ivpHXaD2mdQ++KazVO/N60bxfhlk9gsEnvtjtl775YwC+MI3rPuNaYr2Mlxq/TRIKu7QqV71i5Bk+
X0LJPZOnI754vs+9LmIJPhSNHj2+Yk49pMDovlQef72q0NA9Q/FNPdfDIb2AvBM+qTZjPOXjTr4ACsI+kh0pPnB3871MkoO+Gsy5PH//RT4Peuy8J4EH
v4DKsDxKUJ+++aMqPrJ5Gr5LHmc8ejvfvRNQgL7INy++vzUrvtqPLz5SulQ/ZyOQvpvTGr8k7SY/Gm+GvsAuPL9HpiS+roIdvdxbc74R5j0+NiKsvpPt
Fz10Owg/f1W9vuSHCL8Qba6+KYavPsq/DD3QjX0+gnHgvATwk772vQQ9MuiNvVqxhz7ztis+MhXEvc6Jtr1nKKw9Vs4vP2jmoL5FnJC+xj8Nvr57Hb74
MA++qByqvcaNcb5jnhw92uCuvR8sND3xjIC9XOvjPNDJKb3D+DW/ZGHFPqdfUb4RBe89tBXKvuMDzj4vis6+NL8Nv33TWb2LbxS+AWFkPo+8sL59lY4+
9YwsvfwiQz69mAO//920vEbu6L7c/cM9OkmkPJVcAT7G2Z4+sqRNPUDTEr75neG+Er9wvFakar4cb4G+70qhPWhtFD6ntgY+OZOXPERUoL7W8Jq9+mkK
PyF+8j5ir7U+EpwxPkwRA76krVo+xD8cPtnPLb7w2809t5LsPWwnhL6csIs+irl3PmRKmD1qGpu9KL7ePu6egr5aAGs+EjlDPuQ6UL4mU9O+YxCpvUMN
Ob+iBja+iXI3P47exT4xo9k9LVNUvvDHnD6gQYk9dlGgvQo4bT3Opeg9B+V3PntYBr4tNek8RGS9vr9zA74r5QW/TbH+Pgz0fD6UMB++gvYYvndztL4x
Qhq+tge/PTOuD75aYNs+RkgIPttHtL2pXfo+UKOVPE+ZuTwAB/C7EDliPhpqZr0aQzk92diovZ8hfj5et9Y8JnMBPt8Y3b5Pasm+6qP0vcoOAT4ikLo9
9CaRvnvsGz6BwvO8dIN2PWafxzugYQU+BjOlvrVxIz4D05e+1h0OvtQp5D5+4rW+dyfXPikxfb5Y+ue+zCvZvGNYbb76jTI+hdMkPwYe7L25I4g+650X
PhmBwz0+Yrs+hvrOPY5exz2U5B6+tLUdPkNcuz51E4M+nX+7O3lyhD100JW946kzPuC7hz0Z7A4+OuHtu/+SNz55tiE8LH0bPmFtCD2udzw+e09fvuTa
m73T2Y+8rOLnPC0+NL6K5Se+OBxEvjcybb1x0yU9DkCmPTMdyb0C7U09GqX9vapIQL4Ze5U9w5gUPX+6rry7Av2+jhCwulW9G78ehjm+uX87vbaSsL0g
h0U83fk7PpZ3Bz531FA+nCxlPuLb4z1Q52K+kq0XPldcmT5HKkC+TKCIvU/EljjWa4g+U4ttvnlzpb2qVWq+L32mPR1Cgz0cR7W90ioYPmK3Nj6D+oq+
8lZUPpK5QL5sRY++FQ/7PMSaRj2T24S+P1K6vAdbNb7PBAw+DDMMvSMKCD3JqJO9GUH2PTcHDD2UH+U9BXq0vUAEWL7FERi+iSK6PbaFNL4a66O9bnL8
PMkK1D1KAX6+tQh3PW/4JL+a+Yu+RMqhvh62ar7xZ0M+YSSZPsK8Aj0DyAG+caNcPVI1Xb11goY9s+X6PoaTKT73l5W+jM01vgt39z592BK9lHOIvfLU
SL7+0EA+l+sCvjt8sr0rG7s98idVvs3Ojr6cIKq9knNbvq4iJj6wiqG9/ej9vr+5GT2at30788MSPsWORT0utVM9OnoRPl5Zzj40YZU9yWmSPUoEAD+4
6Y++S2smvRX+lby1QiI9XSxtPlBoSD7Z3WE9cTodvncaKL3qu9q9vg6MPa2PxT5e7ne9y1Mgvtb62z0qYzG+eFkHPnG3uD2dZDc7y5ETPWh2Z77ZqkQ+
uVxJO9FtyT7FYJa+DSjSPrlyHD094GQ+UI3fPTeqlD2mHqk9PUtoPjL9l72rxFe9EmPDvfXH9D2+hjO+YTHUvveYQb2tpYg9NggnvqpmGb52lJo+xydQ
vfvRVT4wTOW9USWVPZauFzxPNie+U31QvSeJSD4TQI2+QfNaPWRuxj29O9A9C+/rvQdcrz39rxq9q0e4vcqszb0q06E9se15vnUFJj5PmQI+LHKgvqI8
yT2pcQe+0Qhkvr6FXb2LxLU716GdvVHuVT4PtDu954fKOeACuT2Ufw6+Ha8fPmNoEL196qQ+aOtXPkW/776dsji+y34RPn6d0L2HIP695GsDPtDDwL34
yYe+ksVovlPZGz6cq5O92IwlvzSCpj10eRe+qGwUvRkoNT0IoTk+26EeviDX2Ty7AGq+aeElvvbmDD6kHMg9c5RRPm6Lu76J8YC+okQlvf+wSL6+BoQ9
am0GvszEEz6vsSs+PmOsPY8VEj3tTx89v68nPgEF9z1QZgA8GM8cPVCcFL2jWJa+lt59vuSEmj2WL/Y9crkwPeo64DwccYc+NMmMPpVkvT14oUc+n/pa
vjs4hTzTJYE+fbIrPIT2173nQ/k96Ryove14bD4ic90+LvVlvrNgVL6D2s09HEybvZXcvj3tHBq/XAhjPcCZ0D15pOS95kVnvaxdgr4zOYS8psflvLnk
Fjs8KqS9F9jKvcU3aL63Uki+0yIHPfPMuD4CR/E9DrlsvSlZ9D3ayIE+xgFqPR84hD7NM7+9YehivU4CYTxZKzK+UrAYPi++PD6Zu+A9UIJCvvHrEj48
9QO9zCLwPXYEQT36TIc8/SMPvjfyBL7VHdm8ubq5PhZvJ70nwhE+fUZ1vh+Bbz5D7fk9NVQwPp9ngbxUDuq9shG0PVKhCD2wTEa9ScZDvmedTb62Sqy9
hpqsvqt7uL1r2MC9I0XpvtwnPj4TQqw8af7FPZXesz2OuSa+Fn3tPZrtQr5Xv+e9uR++vjuVDz128+e9yJ0rPqVjir255Bk+js/aPX2JQr5RjUa+IJqz
vtWRD7412/S+1YRlvj00SzzEV4e5WoAyPhsjMTwz94c+cAbuPogyNj2n4So+TN6FPQSSm70TOh++QfvYPdCzizneRRg96luSviwCJ74N8Ly9kwzvPTRq
vj0Rg/y9Uissvt+yAL7XFfC9Kg6HvlXIGj4MVVq8j4otvcuWLz6RQCW94B1ePgAAAAAAAAAAAAAAAAAAAAB+Tw8+f5b0vVdvgD4qSBg9S2yFvdVLMj5z
9hO6cl2DvkQDTj4vrFs+SYzbvgBIBr62uoK+uJqCvTb3gj1+yg2+egJivuAujD2yOQ++6poDPwRKlD3oZsE9UER8PsMaYD7X5iw+2smIPqHKWr7viQk/
teBGvAbe6zzFKi8+AlybO6Z9zL0YxKq++HOSPZUwtj4n0L69tSdPPpZMsr2SGpq6hUe8vgIB1b71GRY+ZtVaPhRb6T4PBSU9feVIvqr4Xj3SSxW+bhIy
PpcyHr22y0q9x/thvvvjzb5tUjE9WOvKPqnYsD6IZly+e/wJvgz2AL66WE8+jrJwPsH40L0ZI30+w+u7PG6S6z07ZCU9Zy4LPwlWOj5Df849uHjSvYY2
gD3/3dY9QRqTvSm6vb6LC5C9jUq8PSZP0r56XxS+1UGAvUBr4z28P52+g66tvdTAQb3PzYu6bjKuPPJKQL7nFss+xtGaPpbtv72Gn1s+ORK5PibhAr62
Nfy7v/y2PXClm77H+1e+EegXOzyA57072jI+FBCePgTiNb46QrQ+p9P3PE0JDL8U3gE/nRWkvrXMFj2XNWa+EM23vldknz3/ks29F94HP00fzD1ahIA+
ybyGPv/TB75lCwA+JrdpPmGtCD0LGgy/Ph7EvlqPjD0/ne07YNRTPsURPb+MK/U9yh3FvdzWrT40YwQ+dxIYvvC2dT0JPgS/kakfvl187D0HVPu84FOY
Po/5Qj7OSwY+Kx+APg0hc7tEmaU8hjXlvVWAZr62xRQ9on57Pm6ifLzgvE8+4I2RvuWOoL3H3sC9myQwvWuxCj1VD30+DesNPptiKD/Z57Q95oxvvjDo
g76O0dm8LrmpPghLsL7F4gq+ltIAP5Wx7D3ZjtC+JhyCvk3tNzyX0rG+RaI3u9/LQDpoLjw+lOK9PQYej75/f1U9Obw8Pv0Qzb0e1ee7YERGvuYfZD5u
crW+Xb9IPJuEC71TsHA9+8UfvayjDz44osg8L29JvCLVhz4nJGc+9uLiPUZ1nr5OkEm+qqTxPK0tJj4/1rk+cNQmvaJt/L3umcu7Iud6PDx8tT0B++e9
nPtAvE+h8b0oVYQ+XahYvQmFoD40jqa9BEvuPYz9wLw2hoM+ds5zPiNBc70SCoG9B/n9vddQDz+neeW9iS0IPmJboz1qCFI+RNGWvtJUk74KaFG9M2wG
vobZ7D0Tqnk9aAeWPvsbmz6BA/O+wXfDvg3DoL4isgg/uoaavZ7CiT6Wdb29VzKvPnfjJb5CvJc+Cvv8PTENFT5YYq49ERYXPrqbMj13ImQ9XoSIOzlF
Ej7xD3C6eNhKvrCtqT5Ww4c9CKGvvLDLeb2TRai8YJrhvmZ11r5pQyo9HAe5PEHzt7ymogC+ytAGvjK3Vjunawk+Q4Psvc0DwD15P709YvLwPcts0b1X
8i89MZdAPivSIT6kNEi9faJ1virKF777Ewu+mIAsPg8T6j52zwo+lXUIPkspjz2mpGM9EGISPtJTQz5eZs6+MHNXP++Hj74AJtY8aiLKvnsesj76Mbg+
ErXyvrruTL2uvRk+PTePPiossL0s5v+9LFi2vTERQT1LqL49kLnfvikhvb1xJzO+JrUKPmxC+L3dlh0+aalmvvItwj41RHK+pVdQPsq+nr0Dbxu9IZ55
vRSJx715Poy+lU2ZvlWk+T2DsHW9ONBxPhZWwz6EtVq+ACbJPOH+BT5P0c4+dn0DPq8Cxz7rvGi9x6TWPZdtML+bWiw91kk7PmJ2Gb5svXU+n8ygvkly
AD406De+IEBmPTJVkb3GD8M97gDxvWFsQT5szO+8MgcSvQj/FLvKu6g+OjlrunVR6jyMQWC+q+QpvmcpFz4nm2q9RSEuPf1kqbwgjS89Y+KvvbL2vL3r
RCI+uFWHvG/VCr6UeA29fCjPvbVzjzzbBC+9TmGuPQ1EED0Yg+g+lyKSPi5XCL45x/O9IuTUPSxOiDzk/zu9Oc20PhJaxj1+4vw97PkjvsNp0D38mE09
0mbBvfpxDT96vRm+1qs5Pgrexr7LBU27aN0CvXGzCT6keHC9PM+ZvhrVfr6Vwac+J3Q0PZRErLsJVhQ+eJxpPgzGNjyFl749qhDfPID2XD6iUsY8Z3gM
Prz8Yb6pNFC+pfEuPk9hQb6JU5K+cMoqPjnoGT4zmBG9oDKSPkIRab7NBr29JoKrvGEihb3z/RY/YlXoPsW0GD3o+8a9tG1Hvnhko75tkh6/K4HvOwqL
lz5nQ5A+s0J/vjIKCz7HEeS7bVjLPUiVwj7EgbE+3OxOPqpofr3GAr88krxHu2+ixz6DNd+8iRQNvhMidr62oVc+O4HSvs29iLxORWS+8bZovNbXT75T
yKi9nZzCPiIyG77zkEc+5UGxPrDAfT2bEJ6+qMVoPqnTt7wj0lg+bylRPoAFtD1yMcE7OTYLP1yzzz1+wJk8Po4IvsOhwL0AWpw+gOhgvatUaD50mim/
Lrn5vdf+NbzXvlw9DVsuvRHr9720W3i+8/3GPJMWPT5TxNg+I+20PYNK7T2525G+NcKyPlHQUT44kiA+Z0h9vSp33r4shpS+Rga6vVwfh74eu0Q+3/wM
Po+OBjqq3Di9BvQFPui1Xb7rJHm9V432PbSjgj6qjho+hnwHvkUg3j1RB6i90hZcvqLvbD0fPKK+A/uBPufnNb3zDvq9EfU4vk2dXb32myU+H159Pl4Y
sjyAXIS+ZDuGPoDcjz56+JS+PCNsvqs2/r1p8Es9Md+avq1KlD4qLZS+K+n7vY6joz6FhqY++nHWPNOMlD4HHQi/wcwsvkLqVj/x0ag+wJQjvujHIT/1
wrK96vSmPeNgLzxHmBQ875ZnvpQkjbzJsz2+nFGCPRa1oL7GK7I9yjiYvX9hVD4wzUk8euOLPpLlkT3JffE6knGzPiAoCDv3Zi0+oPQ5PwokeL6yy26+
p6InvloTDD6ijmU9i6pHPZ9bsL4ayAc9sesZPiZ0Mj7VseG8VgUjPigLfz6ZtSQ+KzD6vYFI5z15T4K9zJa/PSaQgjzHC3m8rafqPlgwQz67V0I+/17i
vZgpkj4bQ7c+6nPYvTZghT4nPw++Nna+PjDPmDxhM2Y90wC3vsO4qL4Tp6o9VcPyPao6r71wPK+9GsMPvzCEUT5zqny8v/7BvdFQQzwXhYq9m23MPW3p
Z70yAte9QiEYPpkzhj0AS0M+ogLxPQuliD46bEk+k1YRPj4PsT4T2sI+mVEJvu1/Jr7nqbq9fhWyvqA+xL5fche+/j8KvRuhAz0Z2Qw+W90TPjC2oz0k
J8C8PDZhPnlpvT31U+a+KG2LPsc1XT0dd0g9XK2DPj5uPL6eH9y93x+GPBZQU743/UA+O2drvhLX5zvK0gi+rZGwPJEdSb3sAEm+CPKcvU7YGj3wGJm9
jB7sPQ7WwL0D5Ha9zxySPrdLAzpIkvG+G9dhve06Sr71l7y7BfhHPRbMBT/Yrmg+lSg5Po9Lyj0or4E+G2d2Phv7vTw1Viw+RmPCPFmRCD7gGy6+ZlKs
PGBC/TxuHSu+BDmyvlWVDj5ESty8a7BkPlI8lDyX/Ig+OUmOPGIuuL75aSa+wOYxvgYhlL2cJkQ+9VM+PrRgpD22G3U+l+SPPRi6XD4oqvW+dXu3vl5o
Cb4UiiE+FpUUPmdjNT7gGu68J1dXPhoZO74ChBC+hILAvgE9572uTn69jffAPv/Xoj1i5eG+icbaPSCBSz5elMm9TWkwvtWzKL7uRWC+i0oLvm1/mzt/
Alk+l/+PvRfXvL76jEi+zx4dvr+aqz6nMAm+HRlrvgZXRD61Uzi+ctp+voGctjyJLFW+C9YSPRh/kL1HtM8+VzgbPn6SvLzFbzo+DFcYvQz82buTjwe9
RdiTPfPgDD6/FpK+SlQCP6eRSb66eq48XT0Gvdz1HD6Dy0K9TVHvPiM6QL3lklO9F89RvdUnIb5B+ai+3A0ZPwGkgj6zfYW+JJVMPt/YSz6y8oG+kH/2
Puzb5D3O3VM+mTTBvmXHAjwrz+q6ts+0PnShFz3cTke+W2MFvvUHhz2hKpK+C1F5uuHeLT5SPds97FzlvQRdMTxrpRa/pzNLPsdfQD4shtQ+xVjMPYO3
ZL4A1yo+KgRDPnu5Eb5Iows84cWevqMMAr5DCVi7z+yIPvq4ej0yZh88huKRPQbU1z70fps+q8qtO4YR0buUpDQ+TGhwvhcv4r0pKb8+omgOPmvAij0g
vMA+AMSPPdhwDL2B7y6+CqeoO6MbFT4rUy0+WklKvzzEN75MiDA+OS1RvWinujxrNQ++t8EUvs2YWj2QKso+0ggnvv7TBb5sFCu+gp/Svew00D5pdgw/
X6UCPry2qj67s1Y+BI1HvcScEj3r5J89D5ZGPswxHj6IlQc95xx3vcB4Eb4cRo68Wnv2Ox+kgLwv7mI+48s5v70T6b5jg4q+p/etPgj8Fb6r/4K+AxfM
vk8oiD5nTEs+zD3jPf+1v70MHmm9/gWavhsLGL7n1oA70vClPFGNQz4jnpG8BKaiPvChVr7SPBY9Dqd8vlBo7jzT17U+faExvo/eQz2cZJe+1GkhOi31
iz6eiZU+DqOaPusUjz5HkrK+GPExvuVFpD4qMrC+8IdAvUluzL5jTEi9Rhz1PoZ8wT7PkJg+AaI7PBZ6Cj06kcq+wc99vawvDr5sTh++41BDvhb10DzM
OrA+tZ5/vFcyhz7arHu9OHaGvc5/kL1UaFa+aSCkPeZ7I76Y04u82xGMPCDFgT5YspW9FV2PPApbz73zNaq9FOCzvUudyr1xFPm9GfHKPQ5fND6exr6+
xpnovSqMhj0hv0O919j8vVnZIj6ieZs+kW+rPXf6Pj4M7aY+Tpb5PQ3WQz7GHiU+jxE9vl94Cb4AqBg+18PfvVxFo762LhU+CZ1qvl7r3T0IVNk6ADGa
Pc8iSDxEbT4+POH2vbOtMD5fiFw+510ivtcKqb4dUW69aEiNPQuDnr1yiCE+9+6BPnN8hj69aQy/7JIdv6jumz4jsSO+uPEBvv0RHz8Q7J4+jzKVvb2l
a75hvNC+DUmqPu9qbj2Hxs89jJuDPlkXPT2FHls+QNWbPBUERj6oaXa9jfC9PVI+9T3R/F8+9l6lvlccqD0IUfw96We6vrXT371CaTI9EF6JPv8T/r0V
fSU+lVoDPmmKKL61Q2s9KBU+PNdFab6xyho+QEcZvlrjRz4WvF2+YPQVvkQgA76cWAO+09U4PS5UNr6csEO/5j1BPj/0Kb47DTc9HIRGPmilpL2f8CU9
adw4Pgkskb2VuKg7bDLGO+i0Dz5ea18+CQGCPEI9cT5Pasu9qLEUveP2bT0/XRk+xlMSPp2E/r53MYK96YuZPpiS0z1+/AO/RuJhPuQGeb79URW+j7dp
PcLbgT4sY0K+z7Fvvs20Y77iWlg9/ISWvcpror0BIDO+6g8tvLq/Wr7VxRg/M1HFPmKwEj7oG0s+ACaqvohRjr7ey6Y+AAAAAAAAAAAAAAAAAAAAABVe
Jbwpg9e8sebtPruGo763nqI9VrDuvtxGW76VtYK+pGCfPdBXXr5wH6k5zgSRPtviwj0nbD++VIoPv9YHgz7S2fC9/1z6PbTHFz7TZtW+8ToJPr31tj7/
QRQ+AcryPcm3gL25S2m9eYysPjpQCL2FMfw+eVFMPlQSQD1x0UM9fTfBPSCgJL5+OyM9lmPFvkWHuL1PdlK7TciFvsQVDr4P15c+ou2ivuEhPz1f4Cc/
mBJxvoy3hr2bcbC9UAPpu7bLjj1RnEE+q5SJPp/Zgr59Yp6+LG62vVGAgbzQhCq+Y8JZvf8r8r4j0Le9XrP1PJnVjj6klgC+7DN4PgqxHD5tt8w+cmYx
vvHUGb/77k09IKNOvkFexb6Knk69RdyFvIS7Nb4gy5q8MccHv8zVLr4cFW8+KjEbPoZhRr58e969DhBLvhdUSj55Rn++gmGqvrf2wz0mObi+DsbaPkTM
FD98YwC+ix7cvUd35r2/wZe9r9zMvWpw7jzhxYm9hiYYvgw2jj7kDY49ggS6vn3dFb1entI8WVy9PV6vI797qCO+Hcvvvjk9xL4ThSk/LOECvyZA6jzq
H2u+nyC1vbV5mj4K00+8aSp6vb/iB778yzO/ZRLEvEr7rb1s9rC+FbGHvmkLsL5f0gw+smegPFtBWr1Up0O+AbZ5vqtyxL53PzC9V6Icvi2u572o3B0+
elKrvgArDD62RF49SzWSPktt873+9r++tkCGvu+EVr6CYrw9+9fJvib2l76d3na9yBeGvixaI77kPj8+BtyNvoDRsL7kZ+895bSIvkPLTL4+WTW9/tft
vhX6+D3y78w9bEfnvtLjl72xi92+5m49PU/eLb/M9wy+1kHpPq762D4gvhQ+8IaIPiY2jL7F0B8+bJ6+ve79gT2M0Go9jVNovHgBHL8z946+xEd0Pg7S
ez34axo9HABrPpBSN74Ekxg+1BYPPk6Qvr5efY69gFxwvXWcNr0HZDq8+8bWPfc6br7mETM+lXtbvqpGkb1+rRY+6SXPPS9ONj3rWoW+CIiYuwJZLj7w
e5e+cbpKPVdU774/K9U+98WNPWiSmr5mE6m+Oy7OOgZz973gkoO+KbDVPrYq/D2OkFO9ZHaEPDnHwj1WUY09MvP9vSpIQz7x6p4+I1fIPpMOnb5GWlK8
9OntPK0Alb2tacQ9G1UavMTVGr2nPCs9c6Mdvz+fabw/pZi9GXLLPkBq8r3+4Js9vpI2vVtmt71FKOA9GXyIPHZhTLdfDTI+3bPBPorLDr//jxU+jb1s
PridJr4jbdU9smohPhjwDz5s3tU9Saltvq4pSz1T0f++TbE9vlHyxjws+Ji9Ol3HPqTYDD5LxXU+zvYYP7ul0z1hUfi+1smJPgZdMjyuaae+9T/dvg2R
SD7doxG+2QDPPY5Pgb6KPBK+IfzUPo5uvzxg14U9pV0YPlIukr4Tp6M972B3Pt2hqD6V8lq9a38fPXrq2j7Y0C2/R0iDvt4QH70vKoG+V46JvtajsD57
EYW+xF3YvaM+zb3Ctj6+G09uPutB7z15msw9LyFQPExClL4HprI9sLKxvRKGdDpA2GE9xzmkPDAMaz6cYBc9XJ6jPoWxer758hQ/1BZyPoLrkDwlyRY+
Q4xxvqlrC74aSog+MkhiPhTRdr6FdZi9KlQ3vuMvs73uCwi/msLpPdoLYj5Ru5A8MGaxPU8w371Cmci8tOa2vkjTbj4JS+49+EvyPRXCNb1/H0y8642W
PbXYKzx87FI8HE3jvVZ1gL3Grdy+rAHUvPoARr3WUjM+ZIQHvrQtw7zNDjU95CqXPQWJZT7xCPq+yIksPHlgNj4pS989dV0sPqvOMz5NOr8+50RTvgR1
NL5T9I4+wATAvjJqA7+4DYO+1SgwvVWLpT6YtL6+C4WGviGq6bwLCnk+neEHPU9uBL7AHii99Q9APUkqbL7PZQu+SLmyvmlECD2R+Tk+GVADPd6SAb5V
WAg9gdAsPj/GGbsys/K8cRp+vYWH7L0KOTi+8wNjPWgvmT5Z32s+cQr2vsWflbzgTpA+7RTHPbwtGT5Ssg+90GQWPYlx376ZH1Y7280Uv1Fkvb70Obo9
MfJhvwCkUr+8cXY+QLVGvmuoHb6xuQe+lwWXvjWyQr6iEoa+E0r0ve904j3zNNk90J7cvLs2v72/dVq9m0WrvtJlCb5Rh6w93i4TP4sJpr772IC+JE3O
vgrlbz59jDc+1ouovlvcSj5sETy+y+hQPghLYL5mlUE++Cf1vqnU3TvaVZm+s8S6vC6P373nqqg+k3r7vb5Cnr6A/Ng7vh4rvgoH0j7VBI6+9VxMPSRc
aD0FnKu+fN1zPuWy8r1cSpI9XVYDPugSmTyWs4Q9mRJRPoPwnL6qYcC+9VwjPoZfDrxQkuc8kc1QvprAzD5n38E9PfvoPrxcoj3oIwO+CAyrvp8cjD71
BbS9Z+rHviOewb3kcy8+en6LPkkmrr4ynLu+5ZeOviOzfb6v4qi97g7MvijWUb4s53y+UAE1PLn36z3xq8C+aVG1Ofhxgj7Im7u+QhDQPdJXWz4zFm6+
IONqPmhBkb3F5ZY+RI6bvLW7bD7JqSY91gGvPaT7KD63fGu+kM8pPcW5Ez0pUSs9InFNPZUcNz3sv5I+WluZvW8vM73nv8O8nI2lvl15Fb7l1WM+XCSP
PjyuDT0Zauw9oKSLvmWfcT4m+ok+0qGVvtZPMr9B+aw90lFtvpZ4FT6DP5A+xtLLvj1ACj4FQ+A9PGPevOy1zT3BeeU8m2Efvk/Ud76FKO48KhqPPXTe
SD6UfMG9E8vBvpxPXb6GJam+rxgTvb5QnLy5VFc9AxVyvghg0r0t98u8DqFyvwwhfr78p2q+AAU1PXpNr71ZBJU+VJMQvtzRVb5qG2k901DbOm6ghjwe
vZi+wR/iPEbqAj0KOre+oU/XPSkfiT6Gtny+eI8/vY3BDT57xsw9TCMJvjWYmL5jS6M9yr/bPZ+xDb189DO9nG2kPUhglr1F2VQ+n1eIPjZa/T2Bh30+
ixYBvgQ2MD0Q8r4+8c2QvuUXDz4OsDi9z8uhPlP7FT4BAkA+eODRvW9neL4Zxuu9jGWAPsobgL5Yz0u+Ue5wvkaMI77rCK86PC7vPLAngj4tKYK9JXLA
vgknc74HN4O+MPi4vlXaID7noKG+cLSevs3cxL38wvU7wTwnPhC8JL+di7s+/mQ3vvCeeD0qsa+9BN2+PYj8H74FSWu+JHE2PTm1Jr6Xjoe9Pn4yvHuR
BL98SR6+LWorvS41477x7Ak9pbYzvkxZur4U0Qc+nqCSvdinmLx+IZ89VZozvDpX8zwL+8G9WSvdvhRXeb0H8fs9G5qhPvgsyj1pUJQ9DLymvtGUi70C
3xs+0cZsPZeVJL3AHqE9zxq/viznWDtjspy9IsaWve1eOD7RA5s9H7qUPlCOtz3a/wW/n+e0vVzgVb3Riem9GnydPGz+gL4w5wK8v0nSu01h6j2T7I69
VTSIvtb3sj19mZq+etARvqCsij08NMo+DhqEvbzR8j3lY94+lXexPcgF2L73eQu+Tq4DPn+jxTzfn4g+c99lvq1Tgj45XIQ8HvhAPkIZQj3QVKS+F38F
vUXYBj/j1849HT24PckeQr4b62C+qvgsvivihz38Q7m+gfKvPj2lQz4XPa29kmabvNAobTmvybo+pEafvkLUuzuTube+enNDvkRkmT5/hZW+QFWtPSXA
tr16gFC9jS9TPv4LqbxE9ZI9uh+QvnBPAD43ID0+sjpRvqV5EL46bRC9EI8Yvma1Pr4bJAU9kGjcvYiXZz7Zzla+NBxqvkQqTz6YIdO+EUKHPE5zWz6S
E54+JAKnPmEjCr7Xnoc+tQaSvc1Mjj6PI0O+TV3ZvSQ8lr3tbxK9zy41PmYCcb0EuNO9qsJBPochk75AUyq+HGwhP7Q9bL9bTWU+U/I9vvKJf777YuO8
C8OfPaBq/z3OjJI9A+Y+vIt61b7/3iw+7MdcPMyC7D74sug+KF4LPVhafL7zK7s+VoGlvUShir5l/1Q95hrFvlp+KL/g/rM++yVUPsxTjb6iDNe9BGAI
vmQ4gj5OX849+qdUvo/q0r4hulk+QYgMPhSFsDyLqAk94NiGPsBoNr7LJZ0+SL+RvpS/vrzMt4s+SIK+vf+MtD5qng2+1g9cvg21Lj6epK6+OGbVvf6e
cr6tbpE+ZHI4PzZa/z2+zkM9tRyjPu6wib76v3u+xW4avnB4jr2Pma2+RxvxPvEs0r0icz0+jhjBvbVsAb4pChe/lCubvoGs5zpDz5m9WPervpzmhr2M
CTk9YXDmPhwMRT1EK8i9WUBqv02DTD6BFOI9UcZyvn1Bur7PXVK9A5UZPEqu9r2qv2U91J1lvRn6Sz2EY8u+qzTrPfoE8T62b5E+NvXEPSUDCT4z+xS9
dZ6BPr4wTT1Tv0S88f2IvgervzzN/A6/KQCFvtXPlzwEY+4+hBa7PfUeEL5f30I+G5OtPi8fmL4Znpo9gtQMPi5Jdz6uRjg+X7aXvnE6576V6eQ9ojYI
v7P5CL2zPBq+ACFjPlj037xwbgU+pS30PjqI/L7BP66+aoKDPY37Vj3TRqA8geUXPhXRaz6w8SS+rYxAPlNRJz4PaAO/hiL9PnlJar42qDI9tpXDPXtk
Or4K61Y94A4lPpL8kT68e7c+fb8+vlF32jwQt7C+nuvfu693wz7jRDY+a9gXvhzBDj44dpS+jH0bPhg+1DyYeFy+FVQIvsC2Pr4wpN2+dIYzPj+3Fz5s
p649MNrNPktjLr7e2Jy9DrSbvUFX+70s4gU+k4pXvQl8pT4Mh0W/LodyPk803r467e+8RyQgv4m7E77RCAW+HMcaviZhUz3GvTe+xewSPg3FDT6Rs6K8
wQIbPVSpq76w9Ye+JVV9PUQshT4Mi5I8RIRtvSc/9D1Zy5C8CdbePLk+Gr6RF6W+DX6TvteDFb8Fs5q8bTo7vQ0zOD0gPgu/rjN6PmARmz0KoMo9d26I
vcdcIb+Z1Km9+nHGPeWlqb45lIY+jWPsvsmJhj6Bo+47oEL4vdohzzoV3RY9jpbjPbaWur2Nopa9yl/IvdZsVLvsLRA+aoeWPrEV975JPK4+j1vgPdur
Kb5i+tK9lFA9vdJizb0oNaK8bNP9PAdYYL6n64I8abi7vurOyL3NbZe+oYE5vvYuT75EvYG+89RTvPN/RT6n8N29q2QXPmgb8z2pX6I9zZvbvhEZ4jxz
qbA8M2i1voItWb7N1Qm+bsabPZfOwr13Tkc+uylHPpWKXD7Tr4Y+LZhAvXinEr7JJJg9Z5COvtjjR70hMXA8cOSOPjVZnL1QBG2+8DeCPjdfND4BL0a7
IaeZPYwLob2ZApy9dJVuvYEMIjwdiye9fSmWvmnomz61jxa+FrTMvarZwb2eR6A+jiBiPplguT74iCm+s30Rvrp8xT6yOwy/lrcAPjDa8T2WMEC+B14F
PpY24r4AAAAAAAAAAAAAAAAAAAAAU0SFvee6rL5z7ZQ9G4rHPZt40D4A5Tu+qEhBPgj7fj714oS9FKxMv5mdC70SwQi+2Ia7PI0Njr58UKc98d74vD7y
Br/svoa+xvWcPq8ZMT5UpKY+AUqHvUQdkj3Xwd2+NK/ivZwpIL4OpFE9eWK+va71ED5Fs2++v6OOvXl29z0NEDW+YTq4PUtmzL2fqic9+yqdvt2SYD5Q
e8Y9MftPvLY1W77Lqzs+tzGqvHJS/b7LPpM+6qkxvoTYjr5YQP6+yrC7vHUqUb2zG4W9vk69PVaeD71z8OC+1sIMvpoeeb4eFAE9mhfgvnl037xeIMc5
qjbSvUADXzwHUqy9cxqkvJgIVLzjTeK+4ptnvRWMTj6SUCo+mEjXPl+5ZT4Lr4u+HXpBPhcMAz+mjS89Jhg9vVMp772VXCq9ev1UvrEMej4eSXS+h02s
veC3hb4SN329saHHPn+sB74epmE9iPNJPq4dkT64ONW+AgFbvXBbOT6yzdq96oIBP7qUFr5ZcHa+0oDVPUw4JD4Swj4+tGA5PjvW4b1+bbI9alZZvnqk
Qb50dsa+NfhkPoXeZT79bD49/dzCPSOBor4tf06+hlV+vrfIdr0PjE++m5GTPWQwKb4F0ui85jhzvVQTAr+xgUA9GBRRv9T3gj/BXR69Isgjvx+VCTwE
q4O8a9uRveUb2b2o99Y9uG4vvnsdbL7RZBk+/4S+PVoNSz1JNT0+Vq3HvWpSbb1UmFm9L21APjlkuj6Fr+C+JPGJvXFlCr4etfS+tiBKvvaqmr75nTC+
Fg1TvjEgPLw0C4o+oseFPvw4Tb4cAoM9EqPJvfvisr1KvwG9UjUOvutHpj3LFoC9pSdyPrU5Cr+bnZC+8zaHvihMhTwMAU89oLahPbeLdr0MvdE+kxD2
vRqxBD+76Nu+473BvV5yFb9uIb+83kmYPRQCpb53xQw+GjWYvoRZlL2IE8m8SL2bvjJcBT8/PwC+3DIYu7sIUr500hq+p9YGvwgvIL3HGrS96ok4PutL
tbwooHM+kYq/vm7UkD5UPPO9USKZvkpGPb6JGKu+TszHvbC5pL58MhS+CQjMPgPwVb6v7Dm9ygzpvUD8jr313ho+aP3IvaFoOL4/8fS9BHuEPt41KDwd
nl++0bEhvlvonb33hpE9ZWlmvJtO8zxX8SK+LXo0PajdyL1LsU6+Ik4XPgzbdr7WtJa+c9UnvL6wXT56zDY+LbqqPTZtYj0Hog8+Lh0Lvi4olj7Qs+e6
dAUOPl7krL3wm068f3mrPEpSOLvSJ+u8Ue5qvqEIjj7EDcM86qs9vhytBr6M+Ly9m/GkPgrIj76mGIw+AQ6FPaOvub45+/C+YM7evZxbBr0q1HW+efqD
vm1A9Txm6EU+/G+LviD2uD1w7g6+NYajPj6vyb1HlpK8SIy7viZynz2Ep969oUJGvlXQ7LpGxUQ8a8QNvgaSor3IHki+TC77PThTnT7i+Ji+kKFvPTHl
qDy5DKK9T9TmvZV76r45QRk+cFeevLfuBr67eko+aWoVvhkGoD0K4LO+LvaeveiIsD0WqUu+2eb7PfGgDT6BCPs8ZpCku8aqfL7NOPC8LEpSvhs+Jb7x
ZrK9hoidvYZINz1kqgG+aHIlvganvD6g8g2+rh9ePmOj271G1hE+htgDPotC8L0Trf690IEwPgEatT0EYLa7mTx9PQaTBj4UB5s+ZzG9vqMp/b3MwwG/
Z+NsvqtTDz4vs++9rYOvPY6vQj4LaNY+VYYPvw9bYz7gXAo+hhNLvuf26T22NPm9zbG1vTrYQb0E9Ik8IoaWPW4hJz4j5KC+ffMtPjIqnL4Hsa69ypvy
O9Uyhb65LxS+LKiCPja9oD3aUJE9MOSgvgLGJ73pkZc+fIAYPiRVk77k7tW9V67ivXQuNb3hPi2+ke4NP0Koqz60KiA9Z10jvkZVqT1fDOU9c3mOvInB
eL2AS428xGFFvoiaST6Z0LQ+8TmIvk0rzD1SMjW+eTV3vhOZCb4bEmE9wXEnvrmYvj6wMfa92sPVPgi9Sj5O9o8+jbSZvgRhrL56mIK+lMlEPVHTgL37
K+w9HE8VPvbUwL7FpYQ+VKjbvYoMgD59kC49Stb9PUe7Lb7q9QO+R+iAPgNzmb0sqDc+w7Y5Pd36QrwJJ4g7rP9OPlNagb2NOAm+BAg9vnuSrL4imYC9
O6MfPhOtWz2rU3o+mptNvUs6+LxfvD2+0VRmPf0rvbz4RY49IFGFvZsr8LzHEJG91OQHviOFvTzzRhK9w9LXvkRgJz+ykSG90Y8nvpUmsr0GX1m+PcsA
vmbjkj0QgQW+eDoqPi2wfD1gNZ2+IQoyvkXksj6mGF29Q3Icvtu7Cz5fgo697irsPXR75b3Q84g+t7+hvtO9aT7Yxu++eMlcvnjZJT5QPXo+6ephPBhc
zr0x6g6/RLMSvoxni724Mlw+yJlevFX5pj62vck9RrMrvksdF764RTM+aeuOvkRuxzzPrLy+tjDLPXOdDb0SgZU+ivuyPp9Zub2bdEG+FWm9vm2/Zz6A
NgG+8PeLPtDgsr0SH4K+CcvmPNxmqD1ta6m9+smOvhWAOr49UzC+OlQ9PNaFLT0cSi2+dqgEPgMSuz6pqZC8+9davo28aL2WEOA9Vmp8Pd9sP74hRBS9
wmw3Pnx4jr6f7Ro+ABYMvoB7OT6XNgk+Ek0cPiOanjwAWWG+dlK8PYBH1DwhpGe9wvBqvfgVrD6EO3u+jnlGPkDEpb33UYC+kXc6PkHdxz3bKxc+OZmX
vZeNJ73RKnI+3p1Qu33LAL4y/jA+MDadPjLzfj5+P26+YG6ePqDgmz4eM7W9U+hjPvd3nrvvnwG9r464PRA0PT7k2PI9cDZ5Pe4uET4uEYM9wU8oPjZD
A76ya3o+29dLvuofhz1K5MC9cT4YPtgRsr6OtAU/4Ke+vhoAAb474K+9tXWSPv0WrL5Jg648GVIrPVu9i76XL7W+0CfaPuFwBT2M4aM9h3hQPnJOqr6p
EUE+uY6mPfm9ir33lvs92zSSverPmTzDONk9TFqAvgrjvj2SxFE9ldaNPkjNVj4Jj50+XvIyPmF8Lb5PD8k8lESFvZFN4D2XwOo9bGRtva/Ckj5pI/i9
+8+lPoShCT7sJsa+yVu6vQ05O7+7QIu9boYjPWuyFj4vqpi+D4yvvppfojqr55Y+uAHaPRdaFb2fqYm+5N7hPTsFu75fshA+pKKQPYLxgD5v6Dm+/8VW
Pi49sb6f4AW+558buuVUFb5PWlG/gC2WPdiJZr4/FbE+A6e4vnbJWz60Cv2+bYxGPVvmvb6cIFc8QAwiPG2Hkj1MUNQ9AycVvRuETL7Ha089qOR4vkaH
DT62BRW+g7agPeYMlL4hRUw9o95OvjKSbr2lSni+yxE2vipWqb0evMm+HVq5vgRMpL1Icxw8bbsRvlsjCL4hlse+DqyfPkvVwb7BNAO+pWajPTMaQT5V
pGO+HgAZvuh+B7/Q9eK9VL3cPCEIpb7j+k48tMiEPOOqcLxw/Bg8Br2pvcpzCjtTJau+oIQZvlqbPT5lgqE9CSt+veXzK76NlPS+Ju4LPg2JET4erKs+
auJWP5398j3oLRm9oaQ5v+phWr7d67A9xBxfPhiCBzzeGgw+12xKPEUpqb0zZIy+1SILv4dqAT1xfTg+uUVEvf7yPT4cYUW9/spGvZsoe70thB++rkwY
vQPNoj0Dl729j2OqvhDrwz0Iyxg+BIG4vXASBT93BII+sfXDPh4N3r0rXR++GtMuPlv4jT6R+WS+vobKvlI8pr47AvM8zdCyu8XO0z68oxe/dKKfPHEH
aL6QWdO9A8A7voIVCr77IMU9ktAyvgbcqT3Jmjw+hM1LvYeqrTyuKYq+eXjvPX6mUr6paR++FC/LvhJWlT19ydi+QDElvdQfBj6JE0w+eT1ovSiHZz9c
VbI91BCVvtgaJ7/q6cI+zZdSvdiomb6GwlO+wWNCvlz3i7wC1J0+5Tq0vPOG6TynkTG+GD4fvpK9Ur3zL7a+G8OPvaWp5b5cA089xD6Vuw+Wezyut34+
Xiwqv1j96D1Jkbs9tmwHv94v7z0OqnI+W7ANPn15Uz0jKlG9wRlsvjrjXLyJMJG+TlhJvwLOxj2TPYq+22jevR3Qzr4zga0+89WHvLv3pb7Ijj6973Wh
O566f77ilDg+hd6nPiZ43LyzBwU+Yp9rPukSF7++ZZ4+V5oVPpTXib0AhBS+S1b2vpJ1Ij0Oe48+eWqQvoknBb5ZkJE+y2Bvvpn4Nz5Ebq2+nWqSvhXs
nb2ANO+8WMqwvXTcoz4L2Vg+lKgLve62M75tCIG+XvHlPU+8bj4lKS8+l0vAPmc+DD1ZY+a+e8apvPaipr7wsJy9XCq4PgIYLD4BxBk7hcJjPpl2J72E
kxo/trBsPnvjIL6UPP687gvlvZi4Ij5Bgpg+couvvMxoqzu/PaU+xKcqvwT6JTyYGMY+c15RvlAqyjyW4Jq8GvZbvhpUt71xdza+NpQkvsVkJL6INQ6+
dhKNvpon/z1mPnm+A89jPZkumj5HH5E+wRKEPPIrVb4TUmW9yr4Qvv6bl72dRBo/MZSivv/Y/72H5ws+3di0vG4qij1O/t69wXP+vuCFlr17lN298v0i
voAiqr1EOcs9IpJevs3ZJ71XjBg987ZwPjzlH7zEgwg/tP5vvmV7Ez5d/aq+7RkUv5QWqT7uyNW93Kq9vdAz276ooTQ+JiOfPcJ8i74q0Bm/R4prPmDk
i70A/jY9ATFCPnNAPjwIulY+83ksveD9GL5Brik+5MKLPrdpTD0Fvqy+SUAwvvUzLr5lTdQ92Fl1Pq2rkr1+3h29QXxBvo+D771eGEY+ZF8uv62nh71Q
6508cikIvt8n370L+9u9870vPnNQtLpVQQa90mYFPi8Dyz46nbC+m2e2vvUCITywcfW+MJ3WPfM87L3hL6++ZtclPksPu7zs5oy8E9DIvXVpgr0VdQq+
FaSzPkJtPz6Vw1U9sv+MvMsDRT6SP6u9RYcXvdZQnz182jS+ufe1PfJppr4xRYm+802BvdMJpj5HKLI9sHB1veFJpzvI3im7WYjXvmbEdD6x+gq+Wx30
PmlONzxorWU9UqXpPrSlh76WxIU+sduNPaSiUTxRw3S+BWqIvNy4Mr51SnO+DDr2vT4U6j3UALs9CCglPjak0j3/zVs9Kh1IvKT2JL66spq+8taovr7K
trtpwCs9aiEdvnbcIb9Syd09JnXNPt3hkz6ZP/G+bcNlvv4AqD1mGxo+XSlWPgtDHL44Btg9qIbIvJhviD6jT8G9XSJTvR1UP745e1y+x3GsPBOSWD7y
zS8+0k6VvuMwNr5T4UI+bPinPkVFYj0Cori9bXngPYIeKz6pT8A+gRMyPpEmYr5DVFm/lVuxvvKWIr5CIIa9x1qMvSMCzL44lbs+Ftm6PboX5j5IOk0+
Q5zVvmv9iT4jxoC+BOnSPp3+cD6DYxc+jBKUvAAAAAAAAAAAAAAAAAAAAAB4v9g9xPlmPrMZwz1u2ai+a+cKP+hIoT5qvtC9PINbvuRAJj7pWWG959mu
vWd7OL2jzFq9OSizPSSi5z4m5GM+pGaCPno4KL2/jbc+FjENvrgl2L4Mm509dyHlPTX4l77gt7U8rUMmPYFF275yDFk+58PjvQVrLT4NpTM9ZJ35vlkN
zT1Xyvi+Tt2mvBN9xz6R8849Yl6mvviEyL4y/w4/BK9SvSznez64V8A9NJp8veJIgr3YzFU9JVJ3vSgynj45eME9zT5ivslQqD1ELEC+z/KAvicJNb52
eia+MoU9vhMcgL5GobW+Sw0NPcUShb7suEc9fn6aPefNhz6mHoi+bSjAvVgqeb7h5GM8EMhUvpMb/z1BP5Q+CC5ZPffEmT7qqh++dWc3vtrOlLwuu6c+
xp/NPGzpAL40lJC95cB/vtq6hj0OVd2+lBUxv0laQb7cYxG+Vi4ZvLYX9rxRT66+PNWzvSxxRT6j9H8+jgDsO1zxJj61NQY+UOsGvWtjsb0Mtzq+pGlW
vqSJQD4Tk/G+L6+JPk0/MzwCqgs+VVy6PS7mhb2nxT6+HsI8PozoBT2c/Tw+G8Qpvqueqr7id1y+RH4BPn50Nrx/l5c966GIPjydUT5JMrG87QGevEJH
MT1BbMG+Xp9pPlGObT8UaV2+1worvgN1s71dBVo8SIWmO/Hpnr2fw4M9GluVPcmw2jzQC8S+1L8jvmCdTT65+E09sHnHvq/lpj7PQB4975rlvkSpHT7u
sv29grX+vjsLjz64eGy93fwxvTrLJr0bc12+5l4cPYjQhT2aWAS+MwvGPGYCjb0cQPU9Jwitvu+YuT14KxQ+SJOrvDXVDz5A5eq8FCGQvotsqb6FXzK+
jsf3O407qj4kUR6+M4kAvtcUsj63Sb69xZGKPiNQz757Q3q+zLCRPtoSxL57Jum+oBQ/PvYcqr45kgK/L1LKvlLNjj4ptoA8IkYuPhb0pj67NNM9eCdi
PUOP9rvRHhM+Gx62vd/QUb6xMDs99rz7Pi8tnrzJfcC86/6Rvna3yr1RFAU/mdCePfZNLz6Xm4K+1ZVlPffQDL4QRRu+ofofPhTRyD3PD709BGZkvNi8
pT7qByK/TKhcPl9H/Lu3G8a98g0Iv8GVzz1JIx0+iaLgvVUnHz6knoA+RxbYPtSBcb3Gaz8+D32bvgHKHLytUAS+H4UUvo4RKb7222W+QhjTu9WNsj6q
J0S+haAoPtmt2z7+OC2+y5+ZvOSVNb1l8hy9zud6vf3kIj6F7sq9GMrrvVQJ1L1ZkUq+ESXePQIWkj7yhNG9+45ovonMyz3gCwy/lLtnvC1GVb4r8cK+
mqetPVpAQr54JxG99w8ZviGrlT7mqL+9anXPuy37mL763+c9PlapPkvitj615MY9BLzDvn1oKT4Tl9i7xFx7vmrdC72MEtc9qEKLvZ8fN74AO7Q8Y64O
vQ+PK7/ruAe+t9IqvpQrzD5wC/g9MbCrvaodtj5h7pM9uzwivVKzNL6aFS++ejIZPNlhJz2j7Um+4fnqPPKSoD7rQyk+9yNRvpujoL5II/o9ZHbKvV2h
RT4uxS69D5RSvRyg2D5RMSi+cf+GPsBjIz2xh7s966VsvmqlvL4TzAG/I0PKPaEO4r224US+8FiaPnkX1Lw6yDW+B5DoPenc/bzPDU6+PXrGvuP34r1P
ZoW+JrgEvj/1BT7mFTQ9XRGcvqIRcz4JR4Y9PgH5PTbKJb6RIX8+j1RXPQ/L/j5RW/K+nrrHPgod0L7rP1E9qcIdvmNiFD75u809Fig8Pofymb3KMlw9
KL4Xv7BUEL5XAJ8+KyQ2Prkkqz04N5K73a6cPFoJvb3Cl4e+hfugPpk0Pz1ezo4+L7OSPqiFeT50/As+bHv/PqTpbT7dYcM6QE4tvu8uzT7x3IO+jYEM
vjdOAT+9cDE9DPeiPRsyYr1pDX6+/nobPbwT5jxCpiW+f6dePRHjrTzBVL4969l1PSvllD0cXeS+DVJ0vueKxr0pZxU/v0Q8PeAJpD4ecFc9vxTwvh3l
IT5vDqK+ppg4PmfdDr4bfs08l/dRvs9SU76v9mg+b5iSPdglBz7bLKE+3AhcPmb5C74reNu+KihFvTQ2pT67Wsk+oP7WvLXY972hqZe+5UOUPlAiqr5G
XK28rYz0PHBPbD5Dfos9PZPhPsH2wL61uIc+0OKevS/49b3BxoI7FeAhvjhGNj79k8a+1s5SvVUyAj6trow+/QynvgppnD4Vkpq+ddOAviokNr/U0bW8
o4AAPhergj4C0bU+blxUPo1DrjzO3yQ+6PX+vV0x/bsKTMa9fzBSvsXtFr7A36I+3pKyvRYod76LaLm+lHn/vUsBHb3G8kI8e5y/PIda8r54SRW+6Uqx
Pge8sz4RgCs+OvOQvgvteD6zozg9sBsSva7bKT5G9c8+33NKvqUdEzypc7a+M/Z0PuzSTj7b7um9tJV1PofHer1qG4e9HTGoPaGtMj52Wns+iccHPp3g
8D21324+i8i9vQQRiTw9AnY+UmAVPuocxrz/wVi6NanJPSNpYz43OtA9f6AIvrZRTT6bayY+zTdCvXb8j76AiRm+SIbXvXQhSTzEEaO8ORboPZ+glz61
5qM+MfW6vncE0T66FaI95degPon95r4WPIy+nMsRPuJ87zpyhOo9BD5ePswDir7270O+2bfyu9G1Fz7jhrQ8xsfXvbybqr0OZ9s9ug6hvhnb+rwJtg09
QW+/PmJn3b5gxJU8A7SMvfTloD0daRS/Z+lQvhkT4D0Gd889i21evjmDkD7XStc+SfgSv9xgZr6pe+W854+NvqDqdL5pbSs+79v/vScOgz42KsC+49R2
vl0Tor59kNe9fhSavn51szsnswE+XlcTPrFhRL47bKQ9M12KPamcIr2kiE098tM8PK3ESb5eVYI9ofscvryE3b3QMXq8qBx6PYisgT7A85M9CN02PZfx
7r6oAwi/3i6EvYuRwD0ew1S+EJuNPpmlkL40cWM9pP++OYwUOD6Ibky6Y/c3vqMXbL3LKdK9fLScPUKDvLwd54e++Wu8u5/amD7uawM+mdrwvPNhVz5W
EmW+YYB0vstYej2AZsG+Ixe9voImg76ILyO+NFQOvaMWBL6hjQS/a4SLvTO9VjwiM6q+cFWBvvMlZT2GcI2+nDYSPsku4bw9otG8fTCEvR6r4T7/JZ4+
/dNbvatRHz7G2W2+kLbBPPfoiD4mdK09a/XMuigNo7tEJuQ8+P2HPaFKeb75m2u+qVn0PTcozz6jvIC99ZoFv6Sll754yqC+0xvhvSwUkL6RTZG+zUH7
PSidRj4YwJw+6meevgdaDT5luSU+rWzPvVKhrD4bZRQ9CqeOPSehwz28N0q+kIyivWu9zj17tWU/kqzZPW3ON75nRJG7DCDQvsf77L4DN6w9eKkSPh8s
2zxHlqY+rL2qvAzRCr9q190+63CBvnge9zzpnKu9UiBjPq/2bT7en1M8YIuzPdErtztG63Q7QQHrO52MhL56RC8+/OSrPABRzT2v/wm/F84FP5wxpT3u
/4u9Q0zdPVnd0z5WBOK+COzCPdUclT0L01K+3/5BPvVsiL7TeoG+42MSvl7iMr7nGKK90GCXvfLdvrybGpw+nKqQPVJmlL7viMa+dsK6Pub4Xb69Bms9
HSO7vuyvS77bsmW+Lg3xPYdmMb6tiQo+6PQCP+4zOT6GD3o+4GqCPl7/Wj6Sisu+hhslPdg/jj5Iegu/0b6XPemfrz2YiBs+TUHZPKOb7LwQ9ki+rMm/
vaZFiD4tPDy/l5ujPh++RL59ryu+OyOQvn158L2x44k+4TzMvXMfxb2BR0g+Uo1bvuuJfj7vJ5a9ciozPhGDLb6f8c2+ueYGvsy31T4AsbA+7JwNPohc
sTtaVCm+cQZ7PoTM1D0yjba+PhMRP/MaKr32QRu8fGNgvnjiYjzwcbO95q5BvlEIg7s5mTS+/nBCvs9rb76ynY09LMH3vSA1YL4ecMQ9bcaSvms0Yj1L
/wO/c6LgvfmZDD4ShIk9rmapPQdOPb73fS++pjyuu6cNmz0yorc63lNaPijbfz0f3y8+tWdYPUKhDL0/XPQ9oYMnvYD+wT3Ed4e++mqCvv4y4L5riJm+
dQGKPmIF5j0E+JA+/6tevqg7xj41UZE8+ON9PlbP8rzZk2C9yU6cvVyj8D2iweY8bXsQvhoZZ76fmRK+62GFPuGmaD7Irr48ilwsPX6qkT4lV5K9fDGW
PgEdwr7yMni9GWqFvspYWr5qZ04+bBBnPtoh8z05u7m94+s3vV3vyj1f6XW+TK4LvtzMcb6ChJM9fA0gPzbiBT3Uf52+EZHwPQGBuL0XoIK9HkjSPa4h
Ib8hk2m+sqGjPEgK+b7N4/U+ULiVvjzprb7ipE09Hzb0vN4a3bsGxK++vcs/vagvPj4vmm29y5t5PDSKcj4qmlM9gSjaPSMerr7pN12+WiE4vjNrzr18
elw8LnQ6Ptm9dD6MjgO+7IX+PKwJkrwG6mO9BBJBPiomqz3SpbW+88wLPbI5DT6EdlC+99DzvBPAqT4rxBY+keVGvbXgJT5wGZW+5StfPIE3zD1ySkw+
7ertvJxaPbzIlwk+P8x7vjxF7D18BvY+GASjPvjmp70JuTW+05ylvrvTH758uaq+tZKsu3KLzzwMgF8+hijoPVfE7z1oong+PqekPb5otLxJOWq+LQP5
vSYKtz0Kr949197HPHZKdr2Uf6C+JyDrPLn9Oj4Jr6C+/LITO3Jkbz7lyZA+5Lc+vjGBNT09fHA+A9oFvQ1SYL7HcbG+ULg2PulXWr6YBVc+TTIevLy1
T71FMXa8bEFxPq5xkr4RUgQ+5s9EPMHVEz6Uugg+2zevPWtk3L4hItG9Y+j+PbUg3z35h6e9ypPdvo9thT5x//2+cKW1PqPx2j1kD0U9LRduvRDjBD4k
J2M+BsVQPt4pSz7oeQ8+lx/nvgpk4zxDP3y+qXH/vTIeM75tfHu9SneSvvnirL7Tkak9p857PcCKg7ysZ9e+yu1xvqlAP71cHIW9TfP2vWm5tz3cXIM+
itloPEl5nb5uaM69ImeIvsmEzTxqNuW8MvZHvrIKlL4ene2+Rvm0PkFMzb1oDhE9oPfYPASm9z4vjbW9WPyTvvc5Vz3scs49f1bQPnEuXT6piv49pLWN
vlDGgDzWhZC97fYhPqH3hL7nMgc93c1kPuP7br5RI2++K1UpvvDvZj6foU09Q+0pvqt+4b2M04I+I2QGP8oav76Po3i92fq1u20cpD0vOg6+2plUveNx
6j5tdVw+08qmPRilgr71VRQ+/B6evkieZj6JEmS+Frh1PiBqnr0FJQ4901pgvvkTGj6pxl6+Z+/GvZu53701woI+ef84vlXdF7/8BI2+zidzPexYLL7G
hl6+T9dBvoP+lb1ng4y9Ps3LvakZq75HxVI8EGmgPpP0Jz6dT9u9QOVyPvcLKT5sRE4+AAAAAAAAAAAAAAAAAAAAAGJcqL4j5da9vi+XPaWXuD0q7xy/
nFbuPIB7xr4Mi9Y9Cg7nvrLqdL6k4FM+XaCFvXsDDT6WV548OBpIveQ0kL3r+c88x+6kvocnCb7+dwW+RsWYPF41s76SFbE+3LUqvPoGvbyNE7a9Plfk
vhXQED4tj5E9sKtmPmMmH7+0K1A+ytJ+vnuA/L2rdr++S54KvdtZvL3M9P08i1jLvuIMIz7+6Ts9hg9evAs+jj47zMG9PKkdPhJPgj4oKdm9kIbsPQEs
4L5mcea9W+98Pc0Fpz4MBau9W3n5vYbWk74Du08+d2VaPY8K5b1aSLC9AxJRvobh0T0R6Ii9/tsAvPXSib473lC+amMUvbvGJr6M7oC+xoazvohuqr4j
bdk9ultZPeKhqrpj3ok9e1JWPisGrL0VcXC+NYwLvqnwvj3ZtRO+pZeZPbnLsb2pC8A9n1cCvsS1Rz8r7QC+9VJ1vq/cTT6XKUU9BNivvj8/qD2n4Aa+
rAWKPSNqMz2nwiu+cduEve8mmj7r6w++KK3mPdQw7D7phO89hS/QvZhkiD0MYRG+0lMLPl6vRD2hfl++94JKvZFj8r0HX9e9X6gLPu6zFL7/BRq+Xcqi
vt+RRz6Kc+g73foIv9tAFT51cCg+9M4fvRtoEj4DQqc9VyKLvhA4jD5TXF6+wVyEPp6flTucKSS93/sXvNXo+j3QAIG9MDj4PYAXPb54MJa9E88Rv4tX
gT7Qf5c+taKsPcZS/b2YNYW+7IpWvnOrQzwnE+U9mahmPSuV0TxUqzi+RCERvjVbs779mNW+DSqrPgXdjz5hCFO+zf7DvLRvnb7ANK8+3/CAvhyHVT6/
tu+9lvSAPt6nAL5U6Oo8RtUFPJZWkr0APUc+GzEVPqaleT6HlBy+txGfPtDGvD6kIru+kolsvmoZwLslaQc95zoJvoEj1r1ldIU+HDbEuwi6p71KSKa+
JHaAPjUmxL1v9Cq+uuyWPCxhOz01+D6+9KmQPVla+rur1BC+ncs8vUmBn72o4Z8+YPvuPbImjL3grBY+v8PxvSQAub7FuQM+QIldPlbR6j14Wbc+MgLl
PZ2mzT61vP29Oe0RPVbxVjweBZA+D/i4vF1Xvj1Zmgq+niAQuVNAx7ySYwC+AU8QP2UTUr5LsCS9oR+qvqMIEb5BvcI8BA8zvvseoL49nKg+611sviV/
7DvjLui84SGzvmjPFb8K56Q+YyCKPlBNmD2rzqi+RlztPVwZjTuJUgq/b3k4PngB6T1rSPk9qem5PnSdbr31em09ESsIPvPNgD50u4O+Wjy6vfrvJD3W
UVu+4gF2Pp0RCj4EL8S+dIEjvoEAcL6mJnU+d+gtvl4q4Lybywg/C3vQPFNlFr4M7/+8exvkvNKOV75HPze/dauovg2+gr30zji+clYFvtTB8b5bMq89
B97uvAPi4TykEvI8wLWIO/53Cr534wW+SLFzvsRR9j2jBpo+GX9qPkAYFL4Uir2945XCvusZVL2/ZSw9qxkZvHIpwbx+R4M9Bv6CPpOQ0z6xzvO9bpw1
PGnhi7xKIMe8yGInvY9/YD5R+YE8JYqMPvOSm73A5hU+gWsRPom3sr0Pup6+jyCTPK+Geb4B8Ay+MlKsPFpWib2ddFe+cTaJvUVmvL7yBp29/Z48PTBc
aL33mtS9GlRvPfbX872hBU6+O+XrPZgZcz7KkBq+rtYmPqYsZD4zvR295IawOtkAqT4Yo7S9hj9uPRp5bT42ydm+yLF9vkx+jj4mTbI+tqqcvZvP0L7p
uvC+/KBSvtO6qLxXV7u9sxNEPujFAD2jcwM+IqADv6/+LL5QGpm9pv3Bvjk1DD+X7pa+T0ZOPS/Nxb247349QD89vtgJvr6D+Ic84KM7PIurib6KDzM+
0LnjPbbDEb4/gMm9/7SGPte17T35F8m9xl+7PQLO1r7YG6u+a2MZPomkdj5kfFY+D/ysvbjhGb2dMxQ9fxMMv+nniT1y0pW+OMurOm5937772Ma+CkJV
vkVUPr4IffG85V+jOi4N2b5x2Ja+uwKvvOweHrwAmms+rJ8gPrbeJD3L6lu+0efzOx6Dmb70thU+HnwzPfIloj6up9C+3oLCvrDDlz2XDu+915CNvsjY
ID7wrjc+hPGpvXwDZL45FBs+m3amPh98Nr6H0pw+O0M2vjW3hD5FBJK+mykGPtiYIz7rmKY8xo0uvHXk7D6Esv87BP8iPkopxD7PnwE9edaqvtF6fzuF
vA694Lj/PdCSE79DgoQ8bSRaPrC4Fr0vg5E+C4zhvWWDdT6/xrk+fJqvvXIYqT1H2xS+ZAaQPFv3AL7hmgK+j0A2vsq4vj101Rk9JiW1vnsky74Caec9
1H8Qvn/Qnz6JOtq+Rx4WPWwgmb5OeUM+HiHFPpconb5rP0W9XvW8PazLLT1zS0U+CTaPPdo0Ur69whs+7QjdPYNxjT6aAnE+pkvRvXyMmr6vA4++dlii
PqMBuj6aeDw+ssI4PoLhd7tM5l89nqi/vpqqEj4Pbpo8voOxvvoHrz0YdRg+qJOOvSZ6E74Af1++3fCxPK/MWr2/PLW+2DkdvuBrsj6ufYM+Bue2vhCm
Lr7GcmM+nh7gvhRvbL5VrpA9iBuSvKlm8b0g/kK9KRiPvVqsnT4eMLk9mwrDvn5Kqb5YRBw+ksAoPLrJ5L6BPm09Hf3cvWlkGD2egJm+cyZIPjlspj0H
dA6/Ksnivesl9b5n4O2+o2RtPSJM2L32JE2+FbO4unNyMj209hm83GiCvfIhlL33GrS8i/Z8vZxBgb+baQo+4k/qu3JZKb6dmgW/GhYPPrGUGztq7LU+
l6RjvuIn0zyQ2U+9idWgvWBPN75xHp88r+owvjQPTz4TVxM+An8EvhH4o71TnFo+dKwePnd1nb7tSjy9XESkvo6XujuMbI49osSCvTrct73zA3Y+kywc
vuRSKr5lcZ07m4wRvZKfKL2R9eq+ATSXvozWAz1rfQY+IIfVvcTDXbhY6iS9o86GPV4fr7zsH2M+NCfNvV12Q77aUX6+uVfxPYedh74nZI09LGezPXw/
9712pbu8u5mevSqDXL2Rb6e+0ub3PmRWPb7c9TK+UPJlPYv2XT2+LWq+TOhTPQ2XbjzQA8G+TmtpPlNCl77BBR+/ae+vvWReWr75LIs9O8pBPmYRBb4g
An69q9Y/vRzfhr5RAwm7KD5ZPoowcb6X7CO+msTcPgfxsrxjRrm7lcbmPBOJoj4B7gA9Kf0GPtV5Qr2Fm8096mEMu7T7ST1kXTK+3/y5vlPlWD3IrS08
qfzfvuuCPr2Onw+8fQkUvi7qmr1ljQW+SVShvQsKBr5VnS4+Hg9+PafU1T032fW7pyloPmbpfz4bSCy+D6vOvcVRp7z8f6G+FF44PaUOkb4k1Ws9e/Un
voL3yj3p07a8DG1Tvsg9qr5Yoic+5k6TPnxx8D3F/QS9GJAKvIKg7T6EK2E+soVLPu49Rr6KlTQ/f1CsPn+UM71qXAm94pmavoeBir0JOa6+uz4pPg30
rLvSqHQ+J18jPfoNo730qqK8jrmuPpgQBL4IiwE98h3sPccsCj4Cwji+ZKVdvW0VLb6xTjg+GuHCvPMMob074Y69aJTOvGo6HD2gC+G+ZveFvjS0rT1Z
Pbs8CrHpPuSKt74obHG+AdfnPVDtkT4LQL8+fCOGvscnHr6n8q49VHbBvXaMWT7o3Zw94BKRPqwdYbpcaN48Frvfu8x/0TvK2Du+TlQpPlxH1T09qLu9
JNR7PvF/Yj4PsY8+6dtVvK2Q2723N129II0rvOc+Ez6aXIc+9gVvPuU3hj28Pmo6bp+EviOAVr7/hD++EMvsvUM5wL4gXCy8ezeBPmG7zL26rR0+YvzP
PfhwNjxdgGY9IDjOPu09Pj6Te3K8zSGzPhfVub6W2uW6BepQvopnij7uAVY97Qe6PfWRWb6JjIg+hAADv24Ozr7GtBY+B0UyvnE157zo5fC9kZ43vgHx
mD3XvF4+PZx1vcUY3z0+i6k+A9oHvhK8Bj4Zc689Lu43vsVEob4wmoq9aNyPPh4kuz2YJUS9qz8KPv6EFr6R7qc+jHk+P2MrKr56i6w94g3xvdOblrwM
yJw8EVRHPhwnLb0vKZo9fRFyPhvoHD9inCa+P1kxvoiBbj5Gnxg9xTCiPeYrtL0lEEY+Saowvui0yb1MLq09XnAmPsRRX71A8SO+Gu9tPuJTir0d8OW+
ld8rPrf+d75PnWc+WXLXPF+SZr7sKiU+2fthPsx+r75DegU9XGEOPjGUwD0j8I49tpECviDkAL7XEGi8EjMRvlfCt76cpbO+3pRPvqnSQL5dgoA+rJqN
PiB1hz6Zbh2/mdPKvkaTVz4nbPG9lReDviJM6L0XRH0+/UncPsvGF70/0tG924W/vlrAOL74CFU9FMzvPOqIBr4dRp+8Vw8Jvty/ZD5r16W8TdYSvWb0
072yWSu+GV4jvvEbLr0Wn+4+SvWnPrUf7T1Zxsq9VkISvhgcpb0inTi+W8+3PdHVqb4HmSc90N/7vVc/9L19Crs+sgGgPeDYoz3E+lE+Da9avZHPrjuW
FzW+bwp9PEgqmr2AhKQ94Xikvhf49b2IIVC+MzwsPQs/NLwD1P89396UvtpUHz7qEoi+mJGhPf0JSj4eek08njCRvqlg7jw0szk9xvkrvifNhL63mHm9
fbLhvdWH1D6vxag+MS2DPpjTU77X4gy+kx3DvZrwE74NKaQ+dbiCPplxzj7ot2y+K1sgPowQtr0tlLC+s3mUvb5mGj2ZX209qiwiP9W1Ub5b40C+98Gc
Pg5RFzstcuS+ziEaPUnKnT1LaLC+8EqhvdnjOL5165k+ol5wvlpBhD75WzY+7bUBvRHxEjx9C5u+ZQiqvZWWAb0ng/0+g1CVPpAjhr6tpHI+YvwlPuym
Bj5qjUK+JXIBPtJaUr6jGdA8bMuAvtB0tr4br7m+RhtWPqKDnb1stq2+wERevuk0Jz0L18a+SEzWvS4NRb7OLuy9LGp7vZlgzj5E7KO+eug5Pu4HU77B
OZG8P1h4PkjqOL73dNA+kw/UOzcBZz6Aq2M+E7hCvfZDdr2FBko+hlsVPlT9vDwycPC8W6g3Ph/07D1dOIw+Lc6NvjgT/z1z0eK8O9NgvteQlryjgwg8
2dvnPjycz75iCfE9yk9Mvjzz6T3xFM49AoJSPf1p+LsDAUq+agirvQrbeb5Ahla+TiKDvmXSlTvUmG4+yvyMvdd9jT6By8++FEMMPrEhjz34OKA90TYf
Pqx72T3yMVu+A0GevQBgEL0skIG+v/wUPoE4Ab+nGEW+4+8VPSlFx75/nL2+06emPoaRhL7v2xa+acHLvHvjZz4TCIs9UHorPfAmbz7f0L4+5KWtPszG
Uz4oPLq+nrkHP4ABlr7DnQG+i0yqvIB2EL0gIt89iSS0vSe+Qj68r2G+j/RqPrCeLL5e/li/YWSZvpF8bb7cKja+p4QFP8JvDb8AAAAAAAAAAAAAAAAA
AAAA/wzhvQse3L67x48+Xlv3vBTTuL5+sz4+bSQfvTNgIb4liy2+yT+rPSONDb6sajc9EVZtvtQ/8ry2CZW9anLMvnHOiL4tIAU9SdwKvwvfuL4Yif28
DfwzvVTheLyYeqU9st4iPcdXVj6Kcgi+lt6dO5kYdz4kkYO+N4D3vNk+Jb3X/2c9yIn9PHR4/r19xoO+dRgjPnH6uz0iGmU+K9ZgPpZcv74VvtG+G5ng
vjT93bx/iVa9Ykm5PWNczryiXt+97cgTPpQMiL6r7T+9uR19vqIEhr5I0Gy+XOKLvlvFor6cGaw++6s8vsLAibzjxKY+fqNzusTpur19DhM+dDJQPlfo
xLu1dVU9Ki5BvTZcMb1c3oW+zOQBvvX9372phya+tqalvszwnb7bAag8JGqmvlk2VT48+9e+3b8RPnwkaD4JtWO9sySJvnyGhb4x04s+pQuQvNMAZb2d
mi8+v8TrvellWT4cEXC+vSaHPbnpkT4rgNG8pFCLPk2CJ74iTwk+vfzJvY2DKD0hIya+84D3PdbJFLzu6Dy+RVW3vs7dnr15Ofm+q7iqvcbd1L48KsM9
auLzvjC1v76vnVS9JVwvvi/gg7553fq+eji9vg2D175H68m8NJQ+viuv2r5E5w6+eDgZv0WQSL7XIxi+H2sGv+nKZL0M2dS9r2OdPj02g76XvXC+kO/K
PBYOwzxDlGk9HMH1viehyb5EGke+pKzkvbcy7L3vDqE9k8ARv2K0oD7z8xc+AwKHvUyfID62ZLc+ebkmPdvIqD7mvnu/FDetvN/dcr7+ioW91xYdPifD
Q70EN8i+wriYvRYkvT4ADO49wEgiufuFyb6A1yi+NNxEPgF4O77qF5e97VyEvsfS2z2zLIA9LWPOvXx8LDw7N/o92aRqvY2a+73Fho2+Zm8TvVAWCT0C
zxc972C9vqqtw75zlS095c4KPhlFhj6GLc681SwsvtUvkD5aMHw+HuhVPiPqj701Ixm+9abvvu9F6Tyxugq+sp7Cve/BAL8I03G+AmCovXcHK77AIWK+
UUIevrx9ZD09J3o+7KjnPXKKQL/jqkq9JbvDvt4Gs77MjzS+O73vPasZM75HIoi+EpgnPkURGT0euCa+pDmmPZh3fb6PTSC+p3RTO/4At75aq+c9/kyi
vVk1Hz7H1aQ9rhPhPZ4wnD1d4ai9Y5RSOxFOXb2MUhm9utkJvuibL7zm6eG+GGrmvqMUZD2hFpm+1Nv5PN83Lb4vIK++7DKSPrfFWz7LTrc+JG+fvADQ
Gj4/Jly9rZjMPUQK0j35G5O9tA4XPlLtlb2UeUW+zSNrPmi4tr1d1kQ75tN2Pefl2T3MV+e+BgZ9vniiHj0llKc+4ky6vu04X70csqE9lBSSPhfgZr5y
b+i8d3c9PixPJr5+3TY9gkgpvCD8Hj7+jlK+F7iQviuywT3qFSm+X8qQvsHJhj5z74e+aatqvRxFnb3Dz1S8oDHZPrMulT7DQuS+gOjcPpsqmb6Bz8E9
IZjEvMnNjL7zJAy+jDMLvSh4Mb6Afew+EITcO/HXJD77NlS+StvLvlueFD62SVc+rLjUPbfIJT68Ks09/zySvvvE8L6r4Yq+fLNCPW1xqT67frc+ydhY
PvhhPj4vjOQ8nRdZPsScXj0FEfo9HVXEPX9Z2D0gfk6+eULFvROqBL7240690qyDPctBir6Jc4A+bzt3vUDiYj2Mtwy+GY2ovVbymj5Az+g9T/o/vtMr
sb7dK8299/6RPdtoBj3uXjK+W+aGvngJuj7NTWE9NyC/PV1CGj74Nvu9L+WBPTyrBj2CpAq+t+x/PvXwOL61yi49tg0gP+YnCb9w9Ka+M94TPrvOsbxN
0uO+nq2TPc5yI77pCvq+kVODPzJOC7otg6g9ysQCPm6dKD7rE329hWSaPc5tO74h84k9167fPcquub1Cfa09ngoCP4MPZb4BA5y93KkCv0z0jzx4JeE9
BMqDPrdzrz4zhKC+mC+WPShu1j6cz4c8qPZmPqbtub7fQYK8PsbWvW7a/z6zdAq9OgwzvjxwUD5g3j+9lvjKPtd9TD4oXjU9WlsfvcxhzD0c6dK9Y53V
PtygRz6YyVq+EBKGvtIPUL50Pk69tWxQPX2mN75ab4W+rAFCPjM5rT1HNlA+LOjUPJ5lmz7OJce99BcqvamsnD2kWVc7DtydvpzF4b5W55A+5oBEvuFl
WD5d3Yo9XK++vlZBdj2Yvcq93LL+PVoUDr7k9cG+HHWxPhyZiD0vsJC+D6cYPoF7p76bI8i9h8hQviqoKbx5a24+H023PpUp6z33GCo+IaoMPl6mPb6l
sPq+JLRrPn50izxPxai+4q6Fu8VcJz8n+Vc+4NiLPvSH173lfRc+sV1HPqXLzron79a9BJ4MPo3k47756lE+5kWgvvJri7xj9lw+UqIUvnOmmzzrwC6/
Y1+mvq+eirtp6ny+dbUhPzGNhb05Go27p2c4PpMQHD6pJoo+NrEXPprPVr21BbW9rpuBPnh11b7ZgE4+M5lcvQXGZzrZrac9ae5VPan68z4cHCY9O0wc
PmQz2r3a85C+uq7NvY8jo76xQZE+C9/rPdPYcb6UvgK+h+UBPmKWUbxFz7e9GckdvxCsnj1SCdA+khcRvunyFT7hTZG8gyMnvvZnKz6Icgu+ZnRzPeIB
nT1NmHi70poXvu37ZD1gJbS92XhDvgjotL7UGUU9LHq7vr5/bT1WimY+DA2/vv89pD72TIA9Fm8tvlJ8bD5HW2m9gk5vPtSJET5l3UW/v9Csvmpk4L61
a7s92GyKvfztgLtCtAy+U5ykvo4SCb+bfgm+vldQvsKTez4AVke+IH53PG9RJL9c1OS7R01iPRK0gb60mIO+nYj/vqr7aL2AMha+cM5MvrVsDD4DKUK9
y9LsveEWtz5KpGs+LRlOvLt2XL7eGlc+GqY8vRfVnj2jNsM8ZYcDv78Ug74tB6S97gqivO7ubL02Nca8ScNOvnWVND6QNpG+KY5APdg0DD2FaYA+j/gl
PjWRvjwomOO9iAfXvb80Gr6JZ4k9lXmAvKim1z2ZPym7Kg3LPJ5CEz59Y5W9Y6czvl3/G79TFGa9cjCovmNBeD6+SFA+XDYRvmBkLDsneQi+7lHvuwXe
/z3zRio9vQrXPqsmZz5u9gS+vDO3Pf3ZqD6QLyg+ZtKFvAZ7nD2AwwO/PmRAvmJkAr65iQ2/k/AGvXQcxr3YN9o+DdcePlsgRr4pDuC9369OPrglj72a
Q1o+BV5aPjAXbT2nkIM+xWHJPeP6nr0V44W+9G/4PVfGcr4JeZ48J8BfvTSgQL2JaEW+/fmIPXkfGb6gFxG+jLaKPWO7uz4R3Pa8NUs4vq0KXT78fPW+
otqGPsQc7L2YJZK+crywPcVrh76PhFa+wQeIvT90eD5SUsM7Em4NPu55WT0hwJi8VBk9PgUE6T7ZB8S+zh3lvcUMnj5MvAS/X38NvBzS4j4/eru+yilV
vBQGLb4TpSq9AykQPmX7r7sdIfu8MtU6vjXVyj1d8rS9R6gdvW2Dnb2qfK6+lflfPu/WJj5RFKc9Xba2vgKveL7PCnW+3D//PdIzs71qMZU9PHAuvOn/
R73v0mE+AkjcvU5eWz7MNy4+2DajPdPIdT5yBMK+ifvZvSO0T776aq49hn1BvYQBUT55PpK+Xly+PQuumL4nehy+bvARPQHEkb7NF0I+8V9UPXi+GL5g
29u+KEE1vk4fUL3wjkM+qP6dvpMsj71qcMY9FciQvvQkTT47Zl+9ZxsUvi3G9zqEm6m91BejvPojPD3Ih7a+FBpNPSaIJ790iDM9gq+HvaKXlj3NrW8+
YiR/vr227LwX52c9mPIxPXi2EL74OAO+S8CiPSBm2L0em7Q9/YzJuziKub1d+uo6/vLwvSlCbb3bb5w+soRFvlXq7r29L32+HwVavdLhTj4kBlq+FU28
vqPWib7ZAQk+9UHzvOhqmr7/sUe+qAxGvhZbJz6NvIO9Vq+EPd3n+L2fW/299en4vuO6Nb6FLLC8t7jyOa5ShT4E3DK8fuuSvafqWr7fLUY+LTm1vody
jz6ahLY93nkbPxzdFbx0zOO93oVyPZUthL3rw7q9lCOHPoLBiTt6F4U+G6xBPn1iQL3v/Z++oLdnPs5OKD0+ngS+ea8DPqL8DL//TDW9pF1Evq15xTuW
5Cm9o4OMPk0WOb7LlKs+d/4BPkxpiz7Q6BK9HYCJPef+ab41tYO8qjMHO/uH3Lz1Xzi+C9WtvpWhDz5mrJ69jYm/PZokD7507ky+2yPUvpcWpj6gg5k+
UnxBPSG0Gr65U4A++3+gPQnV873cUYy+V+x8vtDnr74SIAE8WIXhvfNSY77BLOE9swhTvYHXBD7RKXI+kT/TvncQzbrmBI69N4V5PpRUPTzqrUO+z+Di
vaxrqT4IP4E9Sc1xvtg+wz3hSOS+L8WwPaG0eb78aos9QYlcvlpkmj6kWQ6+n+a6PAmkyL0SNUK+I5P1veBM274966i8quXxvSKX2D1VZH4+5n/XPnU8
oT6VdWM+dXxxvUraiTwtNIG7dkUpvBXI7js5umE+flrYPZ/lyr0SxeG9MeQAvlBYGT4+nqQ+iV37vRGc5L1pYKi+Bw+zPkReK70I2y6+88guvuIJ6z3s
Zh89bpV8PiCvh747yGy+2lQcPmGXzD75Ppi9gFDiPAgUOr0jVH0+sLB5vh3/kz0CgEk+m/jFPS7tWz4VYlG+Y5IzPfStnD5T2SI61xU2PuJTl75IeLY8
OHB3vM/KRz3xVd88rnvbvoLIj70ugN89u0rUOzwD8rt7YES+fbM0vuXswD6YoYk9/yy+PL9nmr6X3ZC9BSidPd7Ebr5Q2ZW+KifbPQs2gb1yuF29fw2V
Pipxmb3nWek9nzx/PtsRJb/OHus8p/n4vhsZzr0y5Ri9x58wPaBsuz1DMI69yXcCvjo737w4a54+EjkeP6k+cz3+fku+EuQdvraVgb5FGqA+WV6Mvvi8
Pj4ygaM8cjgYvyC51T0F6fE9PnJEvSTNxb73juq9a9xEvpsI+D272pg+619sPj5rnjyNehy9K1V9PicTH7636/k92kMXvkuP/T4JCTY9uak6Pl+G9D7C
lC89AoWCvryoMz53LPm9Gn84vriNsL4ojKe9yZpHvXOVfj0I7B2+yESJvnjmaT1CsmI+WPdOvFeLfr46YgU/nIETvrt9mLymMzo962+JPf/4Uz7CwJa9
DrNBPkfEij4z9HI+IXSMPi5zUT6qb4q+8IiIvk6tKT6ByjG+PnivO7TzYT03elM+R1r8u8CLZT/QISO9cMvBvrvd1zy4V32+p1eDvpWxuD3/Tbs+BphA
vpqDL75iuSU9ephXPjFGwj5GiBC+XAUqPgmqpz5x6ZM9xxWevHxTUr0JcZ++t6o+vlDayr0cg909pD93PZt8jz5Vgpq8aBMAPtvWQT6XZKM+Eh3zPW+T
M7++/KC+uLXQPAAAAAAAAAAAAAAAAAAAAAAyoj69AS2+vodoOLwAJLI9sGjavS2E8b0cF9y8Mv3aPU93wL45g569v0EiPGgT2j1aP6G+wD87vVT2jzzZ
Nx8+dyGNvm2uH773PTC9eRwRPz3MRj14NMq+IknVvT2l+750KgA/DoyavlTImbuIAug+DIaivqnYPzx4e4o85HaGPTqfuD5ELe8+9A/UukHFDr6pRxk+
AWr8PsoMXr3iXzA+7MrWvis3MbwHqQK7itqDPqFtnL76TsC+oENEvZYBdjyInJM+gs14vTo+ODuxbPK9YjVqPlAwBT/jhzM9ibPvPijSy72a51g+Dg8O
PDOdqD06HZ6+KVP/vtN3IjwkLKS+D0/fvg8tXr79UPO6Kf7yvJDoeL41UfE8LW45vSWbqj7IdIU9g8+9PMmDjrs3ke89nGmUvt5KFL4jHO+9uKVqPs+V
HL4kTqe+FC/UvP8yJz62CXw+X8cPPnWLqb14EjO+jOigvp3Fx75Bsma9/yrgvog1ST4ir2A+3LTEvBG/LL3oxlI904UZP3oYQrwqWxu/FedOvbY0Uj40
eN08ITvQvWB5nr3YztQ9SfzhvExCxL7hgQ2+YisEvoQSiTzI7he+AfmZviXH4z13www9HvGdPj7aEb4qtcq+QsDTvHdqiz2u0769JpF7vX3XmbyFYH69
qZeMvl7eNj7UWBC9DPuUvSs0FT4BVki/B5qVu/ECCD+51/q9WFWsPsbUULzSPwK+/EkePsseyT3BmOU8iq5sveKwhT4V+BI+Dt2LvGaHLr3RAEI9rwZV
vmCJpLwGmNe91yToPWtorTxjLEs9CCF9vsK8vTsLgsu9YszIvCop9jx6XC4+Djxqu9vMRzyzNUQ+4JWuPWRbuT5tTJg8CfubvHRVyb3hz8E9R5YOvdA2
jT364Fq+WVYsPRFCKDv0eBk58hySvZjiIrwHj407hgSbPgUR6zx1Mvg9KHtXvUA5ZL6+M8a9CMFZPI0C77uvqVE+U3oPvpO7YL4AxGe8De6VPga3nb7d
8L48fe7VvUzCpD6ksoW9ieOSPVbyvLk74gi8n/2RPeeqj7wsKxW9f3mPvFC0FL42zlG98gxavQYQ1b2k1+E90D+SvvNFh73iRCE+Rr7EPs6ak77YWA+8
ktoXvfuFBL5bUJi+EhJTO2FHwL3Kv3W+oVu3vZhQVDmcRBE9dR+dvaQvqrwAnyW9pqv4PQGlxzzikW8+fhIZvYa3hT65ASk/SjOSPFcDwjvVw2y9N8Xb
vi+RITyEZ0W8DXWpPR64AL4MTmW+LNZMvbHwNb3exgW9IS8JPnXFBb3q0gk+VFNWvsIkYb4lPgi9cwMyvR2Inr5URhM8x2/NvAyeSr6gIHG93685vogQ
zb3fJzM+oyVwvu98q74h0Ai9cJ6UPUfbiT6tYHI91J2WvfQfRTymcrS9mXJEPvipnb3Mwiy8ltOhvmoSx74rvD698jkWvhpncD6Giui9Rx3pvA88cj0o
Zfa+ZjdMvl4q4rt45FW+dgjFPmKOvD59gqy9TU3Hvookmb4+VA2+7V6ivVrciL6FYJ+8Fv2rPPvge7ycvMG9XtELPh8ZtT0JDTO8ys5svunTfb5D4pA9
/6OTPJTLxL6ZlSC+M+wpvX9RJjqruks+2wLxPSxyq71gmPC8fluuvZQbAb1QDnM+I5wIvZ8A8r1OKCc+ZLftPE/vPb2iASC9n3qsvggS6b1zr4+97lu9
voE9uL5fGQ0+f3unPBRke74HDN0+FVOYvRs2hL3gk8Y932WNPRMN8b0cYjy9UUCdvptfX721JPo9px/bPMnZzT7UuBA8U944vjPChL1DEoi+COGXvs86
RD1p7g69Oo5NPsECyr2SMP298mc7vVwZLz6p/ao+xDJBPMXa7r1pENi97TW9PnSJGT6n93y8vK4JPdVrjz4iRTU+eNA2vU96DDyhWcU+dugFPqISvb11
9na+bu6WPo0D076rm8C85MrGPqixzD1Es3+7Z17uPDFwq7xeGW0+qZQvPr+Pk71qDZy+s8i6vsrMgrxWFgu8YbSdvDF9jb2qXwK/eVKnvUmJGL65VBI+
mn+RvV/2p7xdODi8y25YPZmBB77FTJK8XR2hPkuUBr1PVZi9lUJrPKHkFzxMBzO8CtCWvreJrLxVqA29JQs/vuVSWb61HRW9Fn6mvr8cAb21IA0+6Kgg
PD06rb5QzH8+V/dHvrpYozwzX/q7yfLxu6FTFz4o9Lm9Kpu7vRoNVj44zBq+qcm/PAEu7DyXkRc+IfsvPqQTjb1S/zs8EEv6vUD0wb6YFHe86dmzvh8N
bj3MGAU+UlwQvbxGEb7HpvE6EQ+JvjVGjL2z9ce9SYuvvZyV5j2XLGC9DjWFvpGPUb2BD9a+VulHPCHijL7vsui+Bxe8vu1Ro7xiowA+COwjPrJagT3R
b6w8MHDGvru7DT4+OEi+Zg8ZPdSBkj2TZmA8t2kVPnh0jbvEqaA9mO2SPejWPz629K07950iPJ0JrT2zl5S9tgB6vd7YxDw1LFe+J1zwvocf4zyyaoC+
blcYvnj5Kj7FWXu9VgkxPlq5B75WfYq9spLivJDNhD5AMqw+FGDAuzwj/bzseRU+uutyPQzojr2XHpC9hEU0PrDmYz77QmS9otr3vbulDr+QYZ++FXdK
Otc0i73xqhK+iYMnvX674j6Yd987XPUYPUT1iT7q5p69dg2XPJopbD5jfuq9Nay8PXhGJLx/nTG+2u0PPogfaD4ybFO8VhHmvOUyOj7/RMU9ucFOvAbD
jz04UEK+oM7/vQw8lD2e6Yq+vgTZvj2mSL3GFvm81S+WPfETHr8+/X89NR5pvaMDhL5iX5Y9/KqDPMbMzzoBmO09hKzMve0U7T05yck8v5EIPpT85T0i
BEI+rvTsvPUutr3H2S2+9xGCPUjzib3Ywea9HB6avgpa4b51bOc8zQicvQ5yCj3FFZa+HWD3vNrzpz707LC+MqA5vuvquDyR7XS+Y557vnZMer4qj2A8
n5B3vngaBz2IK8Q+YkkCvYdes75IN+K9NZ4EvgRbf71KA6o9i9giPpgorr7dFwS9nqRjPmoq4T0Ojo293VFKvZC3Ar6WSBG965KJPT7cCrw7SgK+GR+R
Po1Rib5jw4C9ZcqZvsPmNr62ra46THaju0RThr5ajGC+iPZSPTcPZb1ROfe8pde/Pr854j14VT67ts65vju4gD7Y2oK+AF8LO84YB74SQF897Ol/PIdw
wr3p/yy8p3mouzPqmr4ljUW9htOBPfoTuj6kDPe9UCJDPSz51b0f1dw+NUPDPsHBpbwrjNY9Sbgjv8CyCDxrdYC9fA6nPTIwGr8WUBY+8BI1vVT+174t
08C9BhnMPmeoi70ixiY+MHCZvoY3bL6he2c747ARPgcbgL7QrY8+3gVYOgcw8j15my8+3xgFvqeFzjzez3m+JfyIPhZv+b0HOqo85Uj9vZCtyL28S5Q+
Mb1+vWiaUT0mzaS9a06yPTVqRjza/H4+c0clPl13qzxxOs68P3BOvqnPjz0Se3u7H48JvdOXbL73LBc+C2obvrnvsLyHPQG/zSYSvtAhir79ZMs88btU
PW/YI73enUS8NFPzPBBQb77bDZw+zkKGPnu5w73gOkE+xKPSPb22Ib7vk869mf0tPmSdKj7mKcO+/2uYO4cdir4aXbM7iIJNvkcdtDxYfHk+GQyiPB7k
3T7pT4W9Z10ovhXNCL6h32A9CKMqvWfhgj0KCIg+C+l+vs6PuTwQCVe+fQZ0PfI+sD19ggW9GdySPJVKfb3Gm7m77lXcvC/2hj5Gd1U+ATOtvh8Kkb2n
NC292O0TvSzL4btPrUG92niCvh+xxb2Yz7W+8kyKvbDVOr2VeRW+3+rEO5utmbxSJ9w9Y9XnvXWxkD7xqUk7JDrjvaEfpL55LFC9h6IQvkGOHr0fiFC9
I7WcveTpQbx6OZ+7p8iXPf4+Br0FNpo829uEPrtyFL4RdwI79EUyvVFbuj6KshI+cMGcPACw9rw8K6e9s+ZUPejp0L15AdO9RMYOPin9Gj5I2b68AhRU
vaqD0jtImzM+fDaqvXOiFrz2y/a+/b3QPnMjgj70+FY9pazyvFHapz2P/4w+c/gvvFJ5Tr1UY2g+xT+9veSHcbs4S4G+xxuqvJuOLL7NJgC9qMG3vORx
jL6uSQy/oI8bvZPBsT5P3se+BRW9vdY9Dj1GFgG8vmv3O31vBL+r/Xo8qJi1PXe7hb1qQYq+Yq3GvCp/g77URN2+j7hkvc439byV8gU/j3QmvX5ppr4E
/js85vGNvgpESr7eRC++ZJ3UOxZADzyYArg+UB25PnYXu71onL49pQAovj1Dizsay9276hhEvmjg6D3auhw9Y/G8OxLOu74Bjh+/8hKVPuKXc7sD/Ta+
1LjUPdHuN75u3ye9MIKwPpYu6D4IGRM+7FsVvQjF6r6aUP29RpCGvuoGTLzJ9TO+d20bvSkTL74g0Be9M1/AvmaN0L5PMgM+m6gqvaekUL15w0O9pkEX
vgJcML0Hh788p6oWPaypjzw7nbE8Z0s/vTnOgb1wQ5a+7Wu1PG0uJD5rqFW9jrXCvXwHtr0T3js+ceFuvALlzT24zY68mOlAPjPP6jyyx4+9iAnpvLPg
d763uMO9j7KFPtO2ILzBAZc+1IKnPfPoSj5gPrS8YTeAPgIuzz3+cLu91ZQJvRYlSz6msGI+7SGRPsMVpLwkvIM+zx4WPsnMkT65fWM9NwyfvUTGm77O
czs+g+zrvJPYDr3SDuQ+pxkoPmvDT71Gx6U+TzQQvSv9D74yZL6801wavly2lD5SRlc+QkG7vUCJzj53+jq+lI42Pu7lUzwG2/a9y7YBPotl9b7TvSe9
2MYvPgAFUz4mS0C92hlUvCTwwD7UKCA+TKAFPvfnAj112+m9t5DXvoBGFb7ZQau8CkeDPNQgeT4ofoO99GOLvJQhHTxP6jS+Ep0EPkAVI7vgIWS+5ltr
PvA/zb0rmSG9ebdEPbzVgT4BuTW/tgDDOKUsYD5E6/E80BnTvZrfYj0aSEm+DwpePmp5wrx5jgK8bzUGveiEi72vUqG98w8zPcq7DD6Pe6A9/Y0wvhoT
cDwSA/89ciMSPZ9hCr9t74y9O4K4PlPQ6j1njqO9obY0vZGjsL6dzvE8uhSdPbL8prwWmp++rURYvryDT74Oak6989oNvm22ub3Qage/2n4SPKzBo74w
NOq9sGmFPPLwtDzQM8U+by8MvhhNmL5Cxmi9012SPsbyj70Ryi++FotFPYktW74a6ec9Q0AjvhcPLDy0pYk7T8Onvcxun77ADK88lRWUPcVGaL3qqEi+
+2QAPMQ3pz7qkzK+VtLpPubVID1Sn3k9rw9vvuA8fj0FB2K94aIdvJ7oAj7YvTo+W0K3vZjkuzxrDpW9pXglPnDhaj2VcCY+o/A3vs+wpT3V63y9x4EW
PsHAu75GT+2+5l+pPAUxCL7cELe+hNm3Pl8IQrzf4Lw9AAAAAAAAAAAAAAAAAAAAAPjWEL5uoBu++ohQPrVCFD3Qxbk+L8+QPk1QBz5nPvO+YSVpvWX5
N75KHBU+L8+OvaE6Cb3sP2o9SnaNvV1doL39TIo90i24vSJbYj6bnqu+2M06vvmrbj7DGD+9bGSaPEsuTb6ccg0+7AVvPqsVXj7tFGs9ipqkPXyl9Tz2
vze/KFuTPMrncL7F4Gg9gTGcvAYdTT7SV/y+IX5pPtEndTwwjhK+s5RjPthSKb4lu709tHuzPXYqe76itlM8iXhKPbplW757m+K9yUSxvC9rIz2Peis+
1c9VPZuXLz6A0F++GM12PXcLVb5nfg8+rZfGvvkpRD141XA+evnkPEdYKL4W0yS+H2w7vrky3720+lW+sehBvoZ4e755l2892JOEvpWEED6yfdQ+ptzy
PEY4mL5veSO9fPvivtXuv7yP4Rq+vmDSvQ6P4j48Q1y9hsm2vXHaf76pSra8jfw+PuW6cz4Khye+ROhovpZABr5tgZE+ICP4PUPMlj7bqSq7o1UDvlcu
zDuB9pe9AMdyPnBKsj5cLNQ8/eYivo+LSr6jpCi+A4E3Pjcl4j0OZJU9JgUKvloWyLyj2IY+y81evUjCdj54Q/e8UtEJPpM6GT4LbKg+OExgvg0VPr67
+g0+TcmmvtdAnj5NsRq+FdK9vU/TMD5shJS8qBsMvMA+NL0wU0y+rXl1u7RO1L3N5c29Be0Dv0BLIL+wCb++CR8QvhtVGr+cAII827MLvTXD3L209bO8
vt5SPRSVSjyZy0O+xBiKvZk3pL44Dtc+DwrbPbBlETzeYxM94XELvTQZpzsvQLm+S87ZPRfaOz1bn7o84JP6vrg7IL85R4k95GgwPlXwZD4JZRs+9zPR
vTCaET2EKUy9lLxyPgx9Nb7eNyu9KliJPlhF+b0U1rM8H7qUPV6hX75+I1M+0br/vciKjT6PrBC+woWhPKl2Ib2IhkU9SoexvHCpaLq18oE+CmOCvqZM
sL65IuI+sizSPc3DID6IIBQ+HdngvTBjQ73rozo+GjM5PoQAxz0sn5E992VNvr04qr7TWiM+nyvNvrpnrDtNQY2+cTaYvIrOij79OMq9mvj0vj+wyr2D
oqU8gXw7vq3IlL6OQqS9AVHHvSBT7z0Th4o9u3uTvna26z4grfS8MfakPvJOkz58RLi9I+nuPAQD8r5du5q+zRckPcFBoT0PK8W97WcxvlR6Ij173Wy+
kFFCvhBqdLyMGyC+b4l8vSAMnz1yBTK+R/rWvdp9kL4V044+xY+SPgB3jz3o/3W+UrIiv9zGQz6VMq69nWoLvpGrHz5MjTo+LgzyPdbKPz3B/r69+aFz
Pknfeb5zf0m+vfwEv+w7Yr6+Hjg+gthyvZNNl75p4Qu+L5gBv7WilT78KC8+gDXbPkNtIb55y749gLDLOkTlCT4aMxu/HPP7vVIgKj0590k+cAxOPuvd
7j2c3RK+lPMDPvSZBD2AF36+QqN2vmnl4T355d09AskgPdYTRr7fyfc+BmjCPaykHD00HOW+2wWsvlFoyr5BYq28ccUJPqaXfb7EE6M+DpaFvhKl9z1g
3f68feqSvob0j73pEvU9jf75PlW/eb6HHtY9iGhCvZNJer0pzbY+HZ8/vp7kQr2QOXG9CFZqPZA+1L48Rf++w1jzvXS5sD3kI1w8UG+WPtMu3b1buIm/
pWBtPp9sHD6Au4W9LwJqPGipTD3kB549cBJbvmI5ojx5dSm8FGE2PqWkLr5R2pk+g4qruip4zr6Ms+y9BTjBPTaPkbwiwYM+X7uIvkjxar21fO69DKK5
PVQG7b6n6+I91RWQvTEsLz6KNZ09HWeUPjTwED5LHSe+yPGJvdSY0L0uNVc8pYcPvgCx5zw8z2e+M3nyvUy9Gr5csO2+2+e9PThPTj0qGwS/BpiQviwK
Db+Qkx4+5Y9TvY7h8zxMyyE+iH0wvlD7kL2900w+82tmPXMwnT5VcZW90ajivR4t3766SCy9MamKPKbijr4Qv7W+RBf6vazYir6rSEq+rTSgvYMxVb7i
4ry+KchFPoQVnT6qlRs+qqaQvv04Crw53mK+iaYKPjX3ub2HqBc+2b6jPjA7Tz2CwgO/jxlEPd2Ok75spOY92pCgPmqpqz4ypV+9wBf+PEYVXr44RR6+
RKHZvue1gT6Uj4C+xjfSvrHHWr0u7tQ+CnVHPurlK74CcHU9JQupvvx2gb4K2IY+QnCHvmpXLz7kcU8+MfBpvpk2z77nsXK+YbH9PQE1Y721MYM9kSAx
vpifzjtpkPA9wnK3vJDSdb6zKRG/ST/YvmNgaD626oo88eoIvnvDJD66Zne+3pHoPV/9ZDxaEe++c4OQvtqM5b2EUoI+W8KevsGy1r3RSba+flgpPU9B
hb4TTos9d7Y2vvQ3AT7qTI49SlwLPJQoub5kQA097kqIPUouND2QZeW9cWuAvbTdWb7pefw+kFXfvVN6wb37zJq9WW94vvIraD6uKRg+Kaisvk6hrb5e
3fk9OgQSvzhALz7Ojqg+61BKPumxr76BQ7G9DZ5qvmtR8z5WvQU+M/3svogrFL2/a7o+6UvIvTA9Pr6+C1A97kRHPWPhCb01JAG+F7qAPrqoMr7E1Ji+
C982PrlovrzPE0O+xzd0Plz8aj1gsT0+pw4vPsGMLT0comI70GcNvnGVBTpw+bk9QAZSPtfAEb5PhMU9ie6euxalwr5EsNu+IbzEPv0Hgr3vAoK+K5aF
vvy9Lr4Aaxs+8I6PvjEnbD4uUEq+Va0Kvk+2hb4munk8boXpvv3cuL5rvok+6R/aPdGytLz6SnO+KreOPnRuBD7eV6E+8qsMPgyeWL4FBgM+TpK/vQdT
NL7gYec+pR/dPqrJWb46OD6+fZpdPfslIb7IqzY+5hpgvGaujzswxgO+SSi+vaAZ7DxQyJc9SUWOvq6B6706wcq9a2usvkNwED3c87Q9F4e5vUODmL1o
YLm+odXtvV87nL7TYj0+jsd3PY4bCD7j0nk9gia1PWSd6z5bd8q9E0f0vdgpiz1AyiG+QDqAu2QUWbzBGLi+n5sTPmsbFb5rAT6+LMCTPNUqGb5TcZi9
hJUCPButqL51XAc90oJvvnnnsj6Z2f0+Dbw8Pi6B8765Lmu9/qRIvpAXcT7CmZM+rDVTvr5dsT22nC2+rw5gvQgumb41CFk+ru0tPl7PBz7q0eA79ESk
PRZiPz5rcV4+8LqlvmQByT6bN9097ymlveMTCb3DpFc+yJs4vQUtKL2HrFK+fAt+vpusfzx45WQ+m9GevdTnpz5Ig8M+KMXhvqWsrL4G2BK+iEpavlgQ
YjsAJVW+pGIbPQ+WeD4Qbnu+UE+vPqQeQjvfJFQ9cr9GO5fUgz4iIaQ9I6uCvvebw72ey3W9H6eMvt5wIL7ZdeE+ipAePjsJl77CQho+CF7ZPrMBpr7E
hWc9Hu4wviswCL4ALG69iH4tPmrl1r2koqa9qQCTvjcODbz7bnc9RgSHPVN+I7+2o4O+vI4yvuvoG77fPFU+aNstPnxXTb5DW788lV1hPWo+Hz5e+ZW7
/chIvk18Nb5FTMS8ihENvCwcmT6mFpE8PTImvQdzS7yoYDY++Euhvq4tyT7MJA8+X1c0vBZvuT3Xa3W+yaGkvN/2bz39AhO90gg7PrE2vr4ZVSI9b5gp
PlrrVb1KBpq+0yezvZ2TFL6iM3I+4h9QvvQPGL5aF08+CwOEPS0LXz3NK1y+3qQKPaqPsb1qevA8ER09vvzjp72UVEi+TDoMvuovfDxUDDe+pg2hPJgp
Cb55UWG+2fZ/vlrFTj6wGjI9GPBpvjqlDL8vf4M9LxW1PS5seb52QMC+vAKNvloiYj1ou/69uFUQP6GAL7236lS9RF05vQmCkb6ff8I9+hc6Ps/Va73r
32686HMzvTwZ3zxW1G+++ipMvmYOtD1Hk9o93aGdvdXojL6KbIu9ja4DPaVTaD6TIe69LxNFvs+Zl76CWOo9VTOBPh+9CT67Cpq+/SyAvJpFK71FDZU9
YfF1vrl/C77yk/i+oND9PX8Tmb6ZHjA9WZ55vuY2vDyWwUi91MiFvh9KzD4Wsqs9unBVPqxl8b3GUKk9SHAOviJT0r2h92a+B9CZve8Isb4cppq99qp7
PahB3r6Alnk+arSUPHQHTr7flK+9wl5hux6I1D4EIM++5m5FvkGCET4DKp29AH6wvID8Fr2TAiA+t/e4vdReNj24U9A9v0hEPouQpT1fZUm+xUy6Pt76
gLx9G3a949uLvXvx9r71NVy+iasrPo2sU750Kdu+4c6QvHCrgz2rRBM+6IGnPH3IEL08pU89oJKBPKmBAz4fVuC+ZwI5PaWrCj4Bisk9c7TvPK1Pkb1c
8RY+8LjSvXO0vr4/T9+9y8jku0LDnD7xXV+7rHlyPldYrrxTk5O+Y5H6PADunD59n4o+i3IFvlV9RL57eKC9xBGqvs2eCz2ucCu+Mbqkvg1q3Lz0c748
zZs2vBtF/jzsLBw+aqjSvjiWYD7PraI8nph9PrNjGz1cXV6+8nssPk+LG7048DE92lsov6gY1T361Xu+LJNAvoe8Ez1ZxqO+NNkTPqlyLj0JX9s9pMZ8
PuXvjz77vrS+Ef9CvFmFvr5nzog87NQqP5iSoz5Cs7S8TD7nvanvdj2nESK/sqhFPhEEEz6jF9O9ZOuyPLIAXL5FaI487F2kPsu4Aj5eJYW+DvgEPm08
7T34npK9yFZwPnq0wL31RZY+/9WEvvLaUD1wv/+8krXIvrRp4L4YO249QaCRPnpqxj5r2DG/0YMjvpfciL6Z1Vc+aOQZvypuyr5If7O87W00Pu73+r7c
xDe+tWm1PpXNIT2MtSG+T2gevpSWZT15oGW9hNENvf3Anz631Tu+3NWtvmX9+L5Tlh6+/vDuvmqPg73l9dK9mo6bvvNWmD7yPce9za5MPUN4XD3AUds8
+qfqvjlAbr5hqLe9kXdFvuwsIb4D76S+9EFTvhH01jxH6JQ+OqVevI3WaL27gh8+dXRKPiIR1z7QKJg+TfOGPtWdfz4mHqK+47icPiievL092ue93PQV
PnaAxrpUxbm9nxa3vHLdBb8w0k8+ZnwtPj5dFD8WCgq/sKRsPI8gOb+nXW++aoNsPhMblzxyDJ49Rp7vPArYRL6xYsQ+5OulvuYPCb6nQsw+9VICvf+1
Zj1IzRS/ItFFvkvAEz4M/N6++3AVvVcJI747AFC97u9nvh62b71PC7k9GF3uvZQQLL7xmQ+9Szk1vgtYr759/h++xyzmvix4wz0iLnI+Udp8vdRxdD5F
esG9JAo8Ppc6Zr5kY0q8zym3PknMK76VO3++NJ+LvtAATT6MxZY+KNXLPZZkuL3/Xos+DQEDvl0tfbwjssW+Vv4nPbTCgz6NC+A9rTWMPoNRib36noy9
dw8TPutknz4uFUe84OpGPv7tsbsayJ2+jncLPqTDhD3JQDk+G5DSvthdcz3OUfy+mWSGvjtIS74AAAAAAAAAAAAAAAAAAAAAP4KPPKj3nL7f/BI+rFnF
PUdRCz72y5w+Mj8Ivv9+Uz4vXrc8cthDPpAeobznWT0+kWb8PCr6PL67ss69j8YcPZVSijywgtG7AsZjPqbJpL5x/BW+TRlOvq4feb049bW7EjYHvW9B
oz2TcjC97/RUPjVyTT5jOj4+NptnvrrjYL57PUo9BkNlvvf7J74tl4Y+zTcmPt4Dgj5d/yk+BAEAPoejbr3aKJi9LzUEP9qo374nyZg+TjitvMAd2z04
V+g+l326Pqc5nrtEdOe9TNNyvlgKnz2Nlve81x0rvZ8RHL9CIys+7fTQvRhTT76fFMk78dq7vRNcbT0uACu+BmiBPmhbc77t6xO+Ln8ivrIV3b6syvy8
4W4BvoSfx70K6JE+Cn5UPnfzN73g5eq9p4FdPo9+Ujxpil6+MoI7Pe6BDD4IZza9tWkwPhEb6b1+s/A9Ly1PPaKFZz7sZYw9CgCavgaUTj1d1ju9cElh
vgkphz0R7Zu93S8zPh5RDj5UB9s9SlrEPXPfrT4R0qm+HGygviwpiz6ywxY/hW6NPpEj4D3Uv6E9foucvZoYoz4Xxg49bs4fv7BCnL51rbg8tCGxvc0F
gr25d3q+ZvmkvAqpA79vH00+UVyIvUXrcj0HrGS9xV5SPkFWnr4pzje+DftpvuSrXz7XmOC9IawGvqlyWb+zHMU93bcgPcNpZ76sJuE9cqqBPtkZML5W
Cs0+h/gyvU5WH77+t+U6XaKAvjvUbz5WZXm9eZyFvAGeZr3GFi++DYNhvsUo/D0zc84+nbOTPQf6Jz7pjyk+wFmavVHRo74z41o+Wfb3voUVZL6/Qoe8
q4tOvhi1pb2WnQg/mcMTvtiDY74h6Ru9zKpEvCKlLz5HhlK9+HkmPnYDJj6VNhQ99qepPLvHgr5jz+49GMzuPVOc3739BI4+hUDQO3Lyl74Jxvq97Swt
PntKpD1+khw9vriFPaY0gz0nrcc9R2aEPlbcGr7vUog92smVPfvAKD55qPC9I/8VPiS6CT7BOpc8URZZPntzvb5WcEE+MaoyvrfdYD0CaC++MN/dvnve
rT1eRWK96gszPrMmRT22IbO9Bdv8PA8h373/ixy+5AW/uwEWDr7/O5y+AaxWPQ2oaD4gM8K+rLuIPiGi9r3wBQu+ea3EPfejGD4pakm+P8+6PX715LuD
iEc+5gSePm5k6D06vck+qhogvds4Gr4I9aq+V0ghPlU+ND2QsAY9/HzHvlEBtD7UZCe9anYFvtub/D28Y9O9hp80viNtID11+0A+y5zaPVYvWj7FkdG8
PO1FPkOSAT13bLc9tR9KPQY0Jz1V8lk8kiHDPextij57rZg7rhShPQ0Olz5n/bS9ESFNPrwZBb3XUDe+PEyyPL4/wjwEDBu9Tf0nvoy9uT77dxK8eJOv
vRn2RT54tIC+EpADPupgKb75K16+MsSRPnwHbr3yDcu+zNdyPu0Err4IlkQ+XVOGvvL7zT72/5w+WAvuve71Tz4tj1y+xTcnPgD3ADt1EvE6B15kPrZL
q73sB7K+Uk+RPjf8UTzRrfG9ty/CPc8DSj0Z5s89Ke/YPYmlqj0qxhK/b/5CPtULPT7BRom98EzAPeT6cr7XTjE+wGKJPo+thT0C6na+l+Zbvs9Up7vf
pJq+VOqmvqWVpj6MeE4+hlbtvYGLvz1WFp6++qWdPQANGD4wXIE+H8adPcLbvjxaJJW+hxaUPOCthL4/znu+lEP8vfIbIDuJY4E+Tf+3u8DIor5uJaI+
nxqIvsw37DwEjqG9TpyevvENwzyUQJG9dxkLvj67lb65bbs937kavnJwJL7blQ2/BPVivTH2ZD4uaZs8rGOsvVB8EL6FieU+flaPPWp7xz1bdde9C4oO
v4rgCz7nMYI9S2nAvbkonzxri1Q+ziQHPlvEdL7C8w++CYMMvfRsbb0Khf6+GfGCvVnwFj0+wWI+33uIPhDHFT7lfCC+QbI0PT0L9L0ChNw9LbEHvjif
H75Qh7a9/YxfvRzq6L1ZDqg+nf5jvikgJz1r+lW+CklWPhLymD4T8di9upWvPUfjoDzbXN2+qEQjvof2qb19d+O9y7mwvbLU+LwGYkW+NtJmvg5B4T0c
6jm+dqLEPn5JSr58f64+JtxVP4eCrD1gcxA+GgpXvEjOZr75Apw90f3vvZlcG75NX1W99hXMvSgaCjz+IYG83Y2FvuKdxD3iuYc+oNZnPnDDSD65/aw9
QQqbvv6CJ73i/sk+d2BNPspHFjwIEJs+Fp8MvfuVST2hmDY+ib/5PRcIYr0iujC+5UdWPpDaLj678fM9htCpPCqV5jz50Ms+xGIEvjskYj6eqyS9R42W
vuoJAr44mGi8eUNLvmYnRL4ZkU89f7nrPmg7+L0bQ+M934wXPmsMU7+z9eS9OaYnPlZ6J77Z6MO+nzKDPfQY1r1X22A+Ra26vf3VvT0lGDE+d459vux9
pj0MHwu/nAxZv3yxdT7+boO9nk54vQOvkT4vQKo99qSSvrKEiD7uqGI+SONGPnK9qr2nAYU+NCsIvl4cPT025DM+Xu3qPLB1CL9k5SU+jq4ovmibID6I
j087qfxoPN+wZL7URO2+cF+6vq37X75iJK8+K1w2vrtUkr7+7KO91V7uPr1JvD6CxI4+YEnrPOT2c72K44e94cxGvY4rhz1nepO+ilkcPdnLmr2XC/28
WbOLvlH4yj6+XLQ+IPUePcSInr7L2WQ+72m6vrUeUb4lheq8ZhAmvq3GsD4FGZA97ywRPlXZ1z2OteY8EcyUPuji4r1xljK9n9ncvTIp0r4SRTW9j/yW
PuektL52qNc+rj9qPuyWTT5xSMq9d0i/O+sKpj4xGta9iU+tPg7M+D48RFq+3sIcvsnKHD53rXC+4cxWviFWHr411ZS8dDRTPmsGW76Cn0i+tmzuvkW6
Kr6W7yS+KsPMvS/Tkb0CeI49KBSSvvM1izzw9L282NUxvKjnCb5RCzI+qVLru/Rk0btBmF89xnz5PbP6UL4kwsS9c8/hPbjplj6ntCa+vZE6PhGACTwv
fTy9JLqVvTuuAr/SlSe+UIO0PXysBb78wry9WSN2vXD2xL7X4aO96FL9vvD/zr6c3cc8oa/Gve7VXT5x1vK+/WI7PU4UdD4gI788jrgSPtIWFz6qlRi+
xBUiPgnHvD0qb+097c2jPiNkGTyptsy+ceNxvLQXGz9Yz4k6zlVwPQqr2D0xa4y+9A61vdyI1L2YsTq8gLPoPMXhDD94E7k98gDpvmz7Dj/o7lC+SbcE
PoOCBb9JDD699lBjPasWBj7draU9YiuGPsy22D0DYoW+VaUZvgnyjT6w2aM7qdXGvXuiiz4okUQ+HlrgPT1Yxr1PcbY8QGDWPf8R7Lx8m+C8VmnQPlYU
PL6j0Bc/bhOMPcRwWb6FvAE+gWj1PUtTET7EMw690bMSPfMB9z2lWXu+bqjmvhZ46D7hPhS8+qyZvmlGOD6tnjs+rmWLPVSkGL2Pl5W7BFkrvivoBz0s
ZOm8byIOvn/pvz0vvuU9BDBLPdzZVL4PVYE+FhQoPtJ8sr55by+9ADEpvkoM6zyJipC8zJynvFc8cD7pwq09bJ6VPlceR76RsZm8lqAGPvPQNT07YGW9
6Xx2Pp6gIj4cDV6+M+HkPuwY8D1ykn+++ENYPS4+r70+srU9fXPdPN2uDj7m1Y4+iIvbPiitcrwwpBy9+l/BPR1o+L1A0CO/II59Pjs/0r2czs2+lJM1
PR+rbD4BQRA+zXayvgdxPz6tj4A9Huw8Piv4zT7kGyu+r6oGPqUjjT7J8Pm+VIglvuwAsL0CXWq+l8JwPdm9lL5em6O8y1zkvTq1kD2ZfDM9jtKdPGPH
Yz0wY4+9c3diPnfmsb6tUjI7+F1pPTp/JD5nJqQ78K1MPhF1vr3Ux5S+0DCyvqWf/Dtgw749eqKGPiuuET97By++l1F7vgwA9b2OAM288vYaPhYT5r0l
Gau+eaPovM2P4L4hftE9Cp/AvnExMj70NGM+1qSEvVFBjL7moyu+BRwuPBOV9rxb6To9BJuNvimf0L5TrL49S2wrvpBYs73krfQ9s6sPvo5Cmj50ZJm+
KvMmPo3agz779j8+RFfevptEoT4Mih4+om8QPdv0ML+vxjS8mMpVvg45+LxixJC+anepvFj0Gb+pJa+8IFB4PmW9s72ZAX48XmI1vdqnkr79hZ89xaNZ
PfekAr0Ijc87N58fvUMpJ72Ww6Y9MSNGPZLdZr6znji9yXyPPoykob3Fsmu+eyewvZkKZT5lZJA9Fl7Gvu0E7j62iBi8Wx0HPib6lL4lXmq9qwytPdzu
4r2qI5W+eWRdPqwQED4q+Ba+fh5KPnYiMz7WZSY93NSQPqbKY73tSRq+YHc6vifHnDxGSqC+20acvciWpT5Tf5O+eV/wvYvKSz2TdbK99EaXPqd+izxI
Jzm+sZP1PdUC6r7108m+o6l8PjuRWL5DByO+vQoyPW68QD6ce5K9rwCgPfsYA76NNDW+9uHUu5vovr5R8A8+g+YAPYxCEL7HOWA+ykp2Pj30/b1Jwye8
iK5HviVDgb2jFak+0WetPmv+Fj6zpeg7aUGLvZb/oT1ufx8+/BlKPYZQijwSquY8jobKvZx2R75FgGs+GLSGveGQuL4Mv6g+UTmoPdKnBL1ZzCy+lsCL
PqyeN74jloE9nvZ6PXzSVz7Q8DK9CuI6vgur7jzNCoQ9gZBzvSmuOTyqdFk98ONNvjSyn74w7Gg+B6sFPuH/dz4bogm8rdpUvg+W3r14bzW+cg8LPoZv
zj2TG9A9UEJcPh+1jb7CKn0+pOypvlR0Bj6wndm+D9qWvGQ0OD1HmtW9E9DsPcvd0T0aoeM9O3GQvv7Dir23LNc7qARwvnm/CL5504s+hu+ePOLOyj3w
U7k+8lkJPrV0ID6qZR6+6CPXvlQXoL376Ks9etQUvoq1NbyT7067Wfx/vlgTUT1sjC8+inQQv6ns9D3+H5g8symwvY7jET5+Iug9xnAivgAh2L2lnAY9
J9UJPub68z22Shm+oh/PvcGQsT3h6iE+wun4vYil8L6H/DA+LGAyPsmdSL4g+Du+YlFRPokngr4xrKU+5ywIPjoPFb7ww8U8EDecvbo2d76GOvO9DaOY
PoA/wbztkjA+3DCfPBWqo75nev0+1NfVvjoBbr40CxK+DMk2PkLTVj4ablq+7G2FvsCb9L1S/Ie+NVElPqR1prz359c8QiVmvgjpyb1iq6G+KlAxvvch
zD66SeO8yM/dvoHgT71212a+6ssRPbwBIr6aJRI/vIugvmTi6b5GXFC6xaHSPcLb0L4GAL8+eHAJPiuKKr79Nwc+cyeSPhDKvr6plpo96HoivpRcqT3a
Idy++4yPvnmrMD6ZRUA+W7/YvS6+CT4vIE2+tVA1Pme2ED5f4Du+XuTlPboI4TstjnI78auMvohg9D1O4NG87Nc1vmViCT4w+Ue9apq+vQAAAAAAAAAA
AAAAAAAAAABdRWU+u8NhvRFDSbzSFcy9zy3OPSUat77NALs+obSWPtYqkj5V3XE+g2kJv9pxSr1gjeo9YpucPl9Hb70KzGu7oarBPjyX+j2LwYe+wFKP
vu90Cr9RTp2+fuDBPUs4kL7EjbE+Rr21vhwj7T5jjOy+pDoaPkETdT0tYIS93gUwvuLyjT1HJSq+Ssi+PgFchz3zuKE+1K6Lvc7WpL55a768h7RyvRRh
uz53Qm6+iu2zvn1MzT64PFW+UedcPrvj+TsVLak+LGU3viE2Sb5MwfO9KLMqPsRpir4GHiO9kNAYvc0I3b5Qjds9oP/mvTCqMjvd+mY9FzrqvUDeSj3H
1Pe9C8/8vVf3N76gtSG+bQB5Pn3xyD1kl3i+1QkwPiFQfL4m2XI+MIjEvqddw7rBm8k+9P/SPXbxWD7d2RK/94DGPljQ0j2fr0U9Ec0Tvv88qb5oflu9
zz0avWN8Zj51P6u+5TVFvsp0776Zvt69QslbPnML2T2Mn7K97DNvPDfz8r5r/AG/5F+3PfOzMz9wAA0+B7HGvVsGu75/1qm+woIJvn94Mj5u1iq+ZMie
vT4hhD7Ejys9VCKBPf8Fgz7A1L89Zon3Pgjyl70hhZ6+4IpwvR8iJL2tuQ0/4lFdvj0TUD2RLfw910xOvdRjgr5gu3E/DYPKvKEWa76R/n+9982cvo90
q727cRk+sBSBPb6Mqr42OQk+WKbAvZCc+buiU4y+HJ/bve936j3eGNu+NpQbvoDFzr6qqjK8yizlPaKb2L2SEzG9eIcKv0fEAT2GxrK+iRI7vnbiRD4b
e/y9udCNvV4sm77Ub9A+/haIPqCjPD4GRXs+d3zEvRZMWT3lEu09Q6hYvSZ63r2JyX29lOYNPTcYkj5kO+2940yQPevHhj0nHWe+VdECv9gfrTyIKjm7
2ZfkO4t2wLy7Lb89OKsDPs8Wfb6GCZI+8TazPizWtD7Iukq9l0gePnJ/vr0bDTC93Xo0vn//KD2jAqC7DiRmPp0Lc74+SCe91WbPvVO/Bz6o344+Ga6H
PnuA6TwOC02+PDcVvyEOnb7/XPU8lXAJvs6M+T0Gso49bb+CPp6Bt72ViDa9knkOPWBVlL71XHQ+3pwLvzmJsD5szcu81I0ZPWQrcz5y5QY+URkZPpZK
E705nD4+QPQivjXRpL7cw4E+NPwoPigoRL1UvMG9Xf2qvaHWFz7k4Sg+TTWBPSYAUT4UKrg+RdO7PSCFarzTFxg/cP8fvtd7E760AOS9uOcIvnGijjs+
evQ9xsO7PXe1lb5kzKo93eNMPdbNRz5WcHk9gcjfPLyVlL75MPy9e9CIPQx1UT3NfqA+MOeYPV24ET/ZAnG+jaokvuMHLD7a5HI+hfZEviv1TT7qTAM/
1J8XPQ/SID4LlCi/IKuFvtvcjr7inNA8FK2TPIb9Pb7uUp+9TTJGPr00xb2Su96+9ohaviYkqb3THce9l+c8PiyimLyVmo6+mwRRvkSmbD7t5Dy+vO1A
PWPtIL7ETq4+odVMvJNd7r2IJQ29tpGRvjEmSb4GxPI9zv8xPU6G3j2WJTi+Qg+rO+FWgT7sYxw+mXqOvv0OXbysx2w+b1YsvpLmjT2WjyW8QKGJvn7q
qz556qw+6koNPZGSSr5I02C8JJOIvmrOprwYJxC8LluDvgsqRr5ASac+kgxZPSklzj3ZAVU+XTchv2lugT3c0kk+2JYdvijACr55PSO+uot9PvCLpz6u
l3Q+dqtivpJGar6JN4A+wZHkvbSo3Lw65TW/yZ7QPTXeIz7GFc09Yl4Qvcco7b243oC+x12JPde1Zb7Jnjw9Fe/LvQKonr4odiS+16ByvohXM75EZG8+
bQ2zvdQeXz6G3xi9n/k5Oc95Lr8LaDk+C+uPPcBV2z2149y+hCMkPr4iiz6U2Xw+ugMNPneBlL17ryO+5KlaPjtKLT4kJII9Nj7quyHoOr5rquq8HQ4b
vppwAb+q28O95raRvhjEDL7yJpW+7tZRvivlJL7jzfc94DCqvuquRbzjwBC+yrkdPxiVp76e3lg+7akPvqKWBD4M9YE+o3yUPue1gr75U+g8gGC9vfBQ
jT4F7AC/QsPHvtwz6L6Pfua8VZLhvMCGyLtRVm8+JHwTPm4ls76RexA9HpYNPohK/LxddIw+BtuxPXYwS77lShE+sm0aPvjtDr364pi++cnQvdyNlD7D
cee9MGLnvHbrhz14tpI8uo3qveMMlz4Nc+A+Cx0LPrG0Kb73GvM8XiksPhUFc75Up4E+tpnQvg+jvzuSu7e+GRdovvNs6j0xpxo+JfaqvEMgh7767mc+
4iC5PvsQ0b40XbW8YhM0PnPPM7xdCdG9lVVoPUOqlb434LI7fWh4vnTPOL5UIWM+NC3PvpsxzL1m35E9/rZfvbOejLxjcxm9QBkaPh0r/j0guaq9kCOD
vttXZr6T5fY+HnJXPVKcer64BWC+/+UmvPTHET7NKHg9vJ41Pfxh0T7EwMQ85Bbjvb6Ifb6iMKK+CihFPTL6VD74PpO+GKj7PLA1Dr7eb++++/1lPRLt
dD2bHCe9KgYtvvJ+SL4FV429oRG+Ptdykb5Dhba9X8IyPgQXgD15zS0+AkdhvQMQN75869k9Xk8aPpQO1b1WwgS+mDPkvY4lCj6A6wQ9oOUzPnGlg705
fly+Y3IAvj5qZT0JEh2+kxAMPqXnyLveqte9ukkEvukuML8tigk/SPjDPtBj9r2cjJ6+hmnBvQaFoL3LrJ68+P2xvDSWOb4LsRQ+eNC9PaT5p74h8Wc9
SegfPqf8P797pv69cr73vLftHz1k0As9QJQrv4Vl072evry9/YT8vRFBTr3rDZE9XtzqvtKxTj7wTTU+65yiPuoKfj0Gusk9Qe69Pp73xb5wWv2+Hco9
vi0vX71dnNA9MLCyPqXzZT3fI+Y9uw1APsNN7z7pM3Y+SiIWv/3XQT4k3hE+PTT7Pae58L39LSc+JueSva18nT6ag5e9/Ca7vfcLL73lH1k9dlJbvp6+
Ib1GZHm+acs2PQWEg754Ylq9tWAZv9LDO76+NRO97I8qPF5SPrzTEZY9lDYPvvt5Az4W2yW9p9iSPCuxsz1dA/e9V1KuPqqhGr7CHgu+xVHdvaeV1T7i
6dG8ejkTvqB3L769EC++Ar8zPT4NpLrULNG8vR0wvg8sRb5ials+LbOBPrNWiL2EFRG/vpUlvRTQv76Zl9u+2wWpvVqJo736nR0+tQpoPvhPoL4XOAE9
yShxPslyQT4jzRk9IXGePpkpmb2M/tW9WaCDPdkeED66DKY9KLrRPiv3vb3tGS895aeWvWBYEL+G6du+DRFnvtkp/zx6pPK978/2vsm8gL61kNq+Gw2G
Pgi3Er3EUnM950sMvsk6jruxV+o+fqUfvczspD6mzcc9UTCxvv5POb3MxYU+JwmCvtZLij03mn++rDz1PfIqML488Q2+JwbXvhGauL767Q2/TiJDvohc
eL3EFMS9wJmXvdi1Lz73NSq9SKiXPcUj4r4ih7g68tkxvmkY7L2nEGu+9ElOPqCxwz0dmQ2+/QUsvXwNy7y3fE++iRdQPtOINr6IRRS+nEgZPn3wAL7Y
9fy8gUp1vtWT/z1sSPM72BqJPt/Eor3ANWM+IP/QvWih375qBKS+RNTSvQKugL1zN8494XGZPXqGOL7rWTu+ftE8vskNm76x4Ty+4v7BPUoey7zVHBC9
bylVPmwtpD5sByc+ypDCPWs+8b4awrC+VaJrvqTpUz700GM9q8OJvq5yKL62a1m+siM5Pd4Frb1qd8C+4maOPjn1pb7EpDY+lPVyPoX/k7yJdXa+vogu
vuEq1zz+S4G8EihFvS1Ggb5HfJ29zxcdPu73Ej6dRYm9ZxaSPit83L2D0XA95M7Nvr8buD3uw3M+px8qPT5Hnj5PS1W+gHfivYWnQ77BhZQ8vVeOvU3f
rD52kUk+cE23vSw/Bj/0Riw9vWWmPq9IIj4CLv+9DDAzv03/5jwedma+kJsvvR0hjzx6Fci+CvUWvxV7Az5HSVk+cu5vPirsoL1rGsy+3JBpvrACbr4P
R3a+7Lervr4F1L4sgpS9BdpSPg+Aj74AY8g8v60qPbgnsr4CByk+bcWLvZeniz5oVtg8WQRIvllXvL2DljC+3o6XPuS5Y71XU5Y9Xcjuvf/S7D0qEPE9
+wOgvbxTLz0wY3g+JeT8vW6On74ogKW9eSu6vTwo2T4iIJg+XDtavZSntj6jhEa+8lgWPUOATb6+PAC/yU3nvdgu6z00vJg8tzsRvurRu76ES5g9xaah
vVS47zwFUQw+TJ1jvirvHb0G0G++v5yOvgtWHL7G5xs+VgtKvmfO/z1xfcO+9/fSPTnrSD7YlX8+AkwZPdGGHz8J8H698fpevqA2qb21Xra+t45TvrOF
Tr6R21e+oOaVvsREez2nkCo8NLANPol4RD3A+wW+U1gUPl3rLb+mPSq+6efgvkX+HL0fksk+osIxPhSzqDtuH6M9zLp+PjlWvj3s8eu8N+XvvJ92XT09
MvY+LJOevsO9rz42IN6+ydxIPvW5QL4VULy+zoovvAU3hT6SYVW+ImJtvP1NAr0MKne+TI0Cv/Y1JL7i8xw9MZqsvkXg2zzbXzi+6/w1vgog3j6gOGO+
CYUlv+cT3L6u2WC9zk6CvmLEEr5ipdW9h4a7vnskv7xwqi2+8ZQgvneUxb62LOm9b48pvaQJXTydArg7xMYHvjOeBb+CkwS+PMhGPoyKOD5tCTs+6PSL
vmnCm76pi64+53ebPOO7Kb1MUue9j/YNvgnw0z7BLZW+3WERPpggcLz7KVI+txJyPeXkvj7TJ+U9Ym5lvtImjb0DKWi+98CFPQ8cRb6JwdW9Z0XwvXV+
CrsSm1k+6TluvJG+yTx0M/C9xEWJvr6zkT62+Ka+pX/mPW5PEz2/x7a+1OFCPk168L6xuIK+7wPrvf0Dkb4Qc1U9lKNAPDwCEb/RLVo+6797Prlcq762
bFS9Lv3IPntttj4ecfW7mKihPS/zSL3kNPM+We9svilwPD7gopQ9ZfTTvlGNZjvzTr+8XjduvchaAb0Bz2q9JfRfvlwSMz28ujK+/cXyvi2JKT4Q7Xy+
mN/4vuDJBr0B/bG+h7eHvFoVhT5ShzC+F56oviVSwL4pnS4+2bSWvgR6Q7+Orza+7zyEPopY0j754RO+cDopvnhNxz61TQU+kc8yPmThIr4nA42+S5LN
PbgOfD4LumW+N19DvsYzkLwzeLO+XkSQvukJrb6o0Um+i4kovkpFlj0ztqe+4xx4OwNMHb7C5bS+zyhOPohhxr3bJeU+HJziPsPMqL77Q4y9u9qMPioG
ND3OTIY+/aK1PsvyVj4Xwx+92n0KPn4gbr6hDIM7KSK6uxQVpD03i6U92rahvWH6kjphQW2+qo3RPgTjPL5VWfc98/Y7vkzw175ErTg+cludPU12K77B
oZE93BZ7vcmRkT6OtcA+AAAAAAAAAAAAAAAAAAAAAJG33b1I/II+0NIfPru867tAZCW+PxEOus6YJbzSuK2+U5ijvtYRhr3+ypW+txWxvu0wZj3C5ga+
7JC8vEu/lb46zv++xLUfP9yMgL4dt9C+mlJ/vpC0vT4KqaI+YLYSvo1wqz6BF+2+5/QsvPZjxDm/VSo+5PZ9Ptd1Rb5rX6G+i4tLPt8HTr5KGr++Fy0n
vQfKmr6ETVo+lthFvlYexj18aZ6+JuoUvuWcZbo6y+i8BKUZvedYCj6abo0++McEPqt8Grv0K2++hmubOzi7zD3MU4696z5NP5lrbj4KpxG+GQeqPY6i
gT7gRdW+TZm5Pb6Pbb4Qrqy9IacQvyXojD3g+zA+9JwKPqoiC7y+v748rgqCPstDaT4LVYg8Z9u0PW/O2b5mOD+/mPK6vj1IGz8wmy69BsUdP3dipr5u
DUk+/vJivW7Aqz5IwRo9yX6gPe8yIj4IQTC/txdDvbOgRz4++BK8cRe4Ppu1ozqxMHe+Co5GvYThJr4CL2e95cGNvKLOqD45/de+kkLpvr6Adr171p8+
eQdLPqE9Dj5D1Ua+DViYvpxdJT7NAQW+gdMmPv0DyD2/V2W+t53qvswOMD5Izay+tG8IPz0MKL0EJ4K9RRJhPM0tAz8YYws/WtOLvkR+kL1nNzo+pPSZ
PYbedT/M+Ei8vaRIP1tNHj6LQXE+l0omPvcutzx7wgE/fcYtvQDklr7dHAc+alK3PVY7k76io7O+/rKgPQrPEL4pPsg9pyNNvQ0O6b2CFgS+KW6ovTdR
fr4KZ/29HGQ3vuI1+z5g1F0+g+pYvisNtjzxzlU+8zH/vLg4qz7rcp4+Y1v7vlYATD6sWFG+rqDWviqXAL5PXmS+mq0vPiipnT3qsSm9YH1/PT28pz2U
jLY91mxUO+WHJj35/4497n2ovjX6ET/ylqQ9BNjUPUctDb4a3+m95QbBO6njB750VLC+YumkO1F1Sb6CFYi8t55JvanYIT5hdyc+FyAzvn5cB791iVC8
2BsTPkRlnz2H2Y49kmmMPqtp3b3qXo+9elECPnKDAr7TsI8+AxcIvlTS7r1PjB6+GK2IvVOfzz3j+BO/jAu1PVE3Yr6lNH48dG4zvqbKw70XgXw9MVtf
PunW3L1OBW2+/utTvI2yhr4UbtY+7fCqPhLBnj4VOxK+aWfdPVZNkT3HlQg8tYabvQdYk73WLWU+KugzPudzXj5keQG+TufgvpR11r4d+gI/pPzKvurc
AT7wS/28x6kWvtlqHr4CEQ2/2VgZvhtrUL3Y1e6+/XctPgFnBT1xiWq+3pXAvmZv6T2h4D8+woX3PXrImL6o/L2+x+3lPXDHYb4Kw02+jkiDPf6g1btZ
AfO+UD/EPSI7jj50UEI9GMX0PaJRZD2kSEO+8/LLvdRWAT7CtNK9Xgwgv4eW5r0+3b88dUHaPBJrHD6A80+97deYvWkqeD4/PT4+hebWPDejQryEQY0+
IoTXvfWuFz5WB4i9pTSrvhWWKb6ALzy+/OSLvFe/3z6jL2+9DZKnPoRaJ77Aoqc67QFYvV03Fz7mdpC9BUFiPjHLbT7siCo+QP2qPZf9Yb0ROZw9puTv
vm7+qr16hZA+TzxqveYHvr4xqEC+KeoTvtkimT4Tk3084UMHPF8BYD4f9048h0zWvRx2Eb6Kk42+iDk0vqQZHr/Z7XG+ZjeQvmFgG75XMKY+NjqQPjBy
KL7NVfo94PUevnzfJj6h0LS+HcN2vlE2uz03O5899uEhvNMqrT3l0by+6nSLvqUvDb6w7qU+6DcPv/997Lwm5cW9qGlSPnwChb4NwxE+RG4Wvo7+BL70
Xzm9dRV1vjdDnL5ZtpM+HzDavjdtwD2iE1S8xJgWvhS/AL7xPzK+sM7RPaPXET0+Ctm+7yuKvuKj2z1pcIg9hnmSPoZQTL+z1om+lr04PuEGEz55ddY9
SrFtPgPVkL441pu+FBgNPAGG9Dw727A+WAiiPbtH8716lXG+qmoMvvHlO7vqiYe+pyeRvqrKfz4p5jS/A2XIvdkadj6GRLm9jBOsvvRoGL/zuCy/HEhb
vqepJz7INVm95jJZPh4XED47Epy9RCv8PWzbeD4BeYK9GkV5v10wqz12D1C+ZiGBPY8njL5y5809bOI6vnGal7tIkgO+8c72vFSPnjyQ5by+ygmJPTSq
aD5D3Zc+AxLmvcDLCr7dY1A7xp2EvKC0kb5WdAG+rqA4PTHQ7r6FfJ0+O7qVPuw8Gj6MejA9DoaNvujV7zso2IQ+tFSXvc///zxUrmm9JI6UPbBbnLxC
2YG+JL+8PsFIHjwUfoE9mYUfvVB2XD6+SEO9342LPga/tj4mXOM8jfMuvUwMWj6ao3m9Tc9jvZ+T2b14Owg+4GV7PcaoFr6oG1I+sEwwvbydB7+MCmw+
LYSkPQVt/TwcWR6+ca1gvSck9L3tQSO+mzkavozlxL2yKAq+CAR6Ph6QKL4OLPO+G++0u8Fc0j0HyJM+NLl6OpTMs7z43sA9wB4cvSf0lrtdi2E9r4D0
vgR4zL3QC4S9N56pPvo+KL69Z4W+z7levTvZ7byKjDM9dBAHPqyPV74juoI+UH3SvaE8JD3lQ4a8ugTpvmzUzb2KdDK9WHdavhjQDz7kBKQ+8rKBvtAe
HD2I3Iq9kjS1vUY9OL3szqM+4njEPRtCgj5s9/c95hnjvu0cpT1FYuy9TlFgvi843b7g3Mo9yFspvqnU5rxqinw+rYlzvHzRiL7YbUc+/VjbvTlWpL3o
NQY+3AFgPh9u4T7bQn49dVSlvfnjOL0BfXU8+8wyPnccpT1TzRw+4aBivibL/L7jEr++DrwNvmYpsz19q9m9euWgPaZnYz7UlMC9JTmevbP0Wr2xW5C+
3OitPXA92T1wuz493sfZvqntEz3GIsC9mBI+PYxzqrzdifw+ovtPvmvSY753L7i+jMFbPlTmCj4yBBQ+KexfvRcoub4O/IA9Vd31PdoFPD4+M+0+cA/P
vcJZEj6EqLU7I3n2PSSgGj4doQW+bMqMveEOQD2sJ4S8bNpXvh1AmL4R1Yq+vi8HvjMX2r7cDkC+DRgkvmS1Aj5K9Dq/mf5XvBmqjb5GA9C9lAJFPdTe
gr603gY/yMKmPbZltr4BYq2++X29vr4er75u7bU+xFlBvlkcFT+2IyO9UOQFP+O1UL29YHM9gxJuPtyMkj6aC1a+fggavkFAor1IVHG+OaFavgsoKT4g
kcQ9E0EnvwnCvr0s8yS+peDUO8vwnTzfA5m+bsXIPrvPoTtopUw9GPSOvKt5aD7gq3Q+ZJQUvrGBs71yhNU9YSTjvHHCZ73SqvM9eoGWvpjO8L3QUTg9
TMemvtLvl75C0EC9O9ZBvVwrhD4Hi80+wGeRPcb2Gj5T0Iw9qeZGvuM4Vj3WrsM9TvokvhxavD13KGa9iDhHO3MXLj9hZpo+cnG9Pl5Rrj4wtNy9mx4d
PkcRRL585pq+w8dWPvSljT1Zut+9aO0IvYHlOjyOwIc+UHQ7vT0PrT2yJrQ9TDgvPuf4b73LgG6+KjhyvnWoyr4wx0a/Se6evncTTb7yu5k97+KsuUkF
U75XJo894JmSPZsxMzrzJ6Y+IUrRPQ+F/z3Jjw2+1E7wvPnSL76PrdK+zHQpPUkItz7rQw6+/IR/PUdTAr9JneC9QW7aPlsK9j2pAfc+SDYlPmVtgjyj
oFc+BitwPzUkGj475HA90QbBPrj8Qz9waDk9plubvbGe5b5ZfGa9VAeJvUImNr7CR4K+DFDAPiHbED7Zblk+XfDuvaqioL5YiT09X8yJPuHN6jxRF6y+
fB8+viM5iL3fjYC90YAIP2LY+D6aDnU+AcMLPg4C+L7oMDY+hTldvCW7pr7zPMi+YLEGPjXAA76y9ZY8M3CcPsX9LD3ya/s+9Mf3O+hS/b7rth6+H51V
PnJ5Cb9A9QO/+hq9vYslFr5hh7G90gfEPtLLjT7af/a9YUGHPp+mYj5qLc28PIfLvrUKjz02Dbs8qh+3vqZwyj4TJTO+R4HGvj1QMz4+kUM+l5i5vQsg
Fb+9sM0+Q6/gvVDuyLzvHHa+gaQvvjypXb2cAuU9tZp4vqoAOj7gU8c+noYyvvyfAT41rBo9XTbKPWXWwLw09i0+PkZNPrgBLj7SOp+9gRElvle/Iz7m
u5Q+5wTZvooQyb0Iuc++HlrEPuwBLj6uCgC+5gI4Pk2V0b3/sp6+HK9kvTznAb8r1sE9ALCePtrDgr2oos2+lyLCPk27Ab8gELW+KazePax2Kb5qqAO+
wB15vg9QC76PeR0+3C6wPj/9gz4j0ac+fQSmvo9lRjyxFBe+YL6dvnucN77GZqs+hOG9vZujAz1+loi8SdOWPvLDSL67E8k9XdFGvkqo0zzWQxs+iRIK
v9YMNj3+AYQ7tlFtvv3/BT6IVNa98807PlggtTyu49o++x0RPRJsEj4cXng+MUu5vgbSrr4QMve9gUMEPkebZr3pn5O+9aAPPndmFz50uyS+iReyPofw
n7x3o8++F+79Pdk0l75qyZC9mEjGPj7/xL4bCzy+ux/svITlnT4Plrm8y80Zv5gn+76naOU8L4LtvRfc3b0yRDO+Di6RPCBNW777k1O+/vR1vgLKojwd
nWI+SqMIPtrChr1nmku9tTxNPcK5vb7SrY89bymYPoZ45T30EyC/9o3bvbKS+L3+BkS/0WvVPSKNGr6HdTw+bPHTu2zxTb0ukaC9xKIOvgszDL5bIB+9
RTPUPlF5ODvnqYw+wdENv44Qz7189Iw+lv73vv6ZKz6dDgE/3IdXPdt7kTymUPk9gLIhvxfAZrwMP0e+PJu8PagrmL0NkZU8FUxPvacPQj4LYZu9juyf
vXo4jr/oUsE+275oPnAaOr4TUaA9/BCAPsaRFD7Cp4i+G/QUPvVUQzzm1/u9SP8WPlLOCj7Ycbu8nicRvoIJjjvapn08qNBkvFIQhr4d1BC+4hYPPoja
oL5miD8+3jHTPfsEH75Ggo89y7PBPflN0Dxvbke9lPwWvijDYb6oXJy9D/EUvtDZkj5yF9g93BX5PXKh/r2jfRy+bIStvjJLEb23FzQ+OzYKvdKY0L0a
0Su76ur+Pam3fr38N868S2tRvq7uvD5tqL2+LZHPvkS81zz6hA4+5ig0vXbjtb2caUy+6/bmva1Eob5YdWe+VradvnGhSL67ysA9kZfDvcixYL48B0i9
L9WMPvmeGj3ZPp0+RYJBPBGzdr7O9xG/nAQzvBb77T1PG5w8HcMFvqpuG75nebM+ASodPg8bLD5cehu+VOB/PgPNtD41ymq+4USDPmQkR743HGO+2cOf
vf4AjL6rW1q9LWiBvgcYXLy4G408Nd6XPpVynD3C3km9oLIVPu7ra774Uz++XVwOv6/jl77IQgy9grujPrAxvL2ddjU+NaEavkZMnb558Ko+ivoJu7z3
K75IwGO9DHlVvoDTnz3sN7++D30mPQ8XcL7vEia+CYRmvhdNB70AAAAAAAAAAAAAAAAAAAAAEvqevhjb6zzgOSE+4XSsvSRcm71rBGi9Q1CivhUGgr0G
ub4+Tnq9vQ898j0Q6mC9TZd1PkeCJL+Y6pM+zibGvFTkoD3gslI7E2tIPUAlzrzFObu+LR8fvpdfsrxBjrW9d2viOQeycT3AkC2+db4DPFmOqj7/RIW9
dgqmPU+tmLwjTaa9jPsDvYhYb724wva8tZc8uzQgb75/xzg+iEz4PI6OSD2iiya+Bs4TvunnTD1yMcM9kE7ZvaZNFT33m7y8WpQyvUj9hr5lPiW7K0CE
OwYoI74Rg5K+rYzAvLzCHzywHf099KwAvbuK+L6sS0M8htuLPiStIT5eZF4+ySq5vMBfkD4uM7G+fi3qvdZ2E70kzdw+BNTwvXDGrb5cGYK9OX4Dv+/1
UL1foRQ+ojcZPVwypb0ESWC7KD6jPfoUWLsV5ni+k2rGPuc5Br4O84e8GD8kvuAIyD7cOgW+Mx6TvClAlL5uhKm+daSJPmQ19byLvic9J45zvkppRzoA
BxI9PjnvvR8anb3h604+Xo1APODtirtLH+C9hdwBvt/ub71ixw4+6fKAviti3r0r9tw5PuGfvsbcQb95xY69wY/wPKvZoz5z9oS+AhyMPlKq/To8T2C9
b60WvtkvyTxvHye8m5aPvp2jQTwhVCa+Ej6gvQRNZb50WBG+y+fFPX88hb24s7I9z/jGvtRjur07noG9x6JrPKiqNb/DWHq8H05XOQSgB77cQ3u/3yGn
PkyG4Trkdxc+EHLhvnPKor12WYy9VYuxvj38v75UnQE9BbZJO7rqOjyz1q691kMpvhbkIL1+rZ6+/8dhvmxdTb3gBfo7pbf8vQ6xTb4NvgM+TdJqvUuT
HT2LkmS+NB+kvB7OhrrPaIq98kRCOygiR75g8Jg97sifPlOMl72T+dS9D/TtvCDbAD42Dzs8gl/cPlxxGL2f/6A7p4Wnva87Qr1Xh9k8NFtTPjjz674R
+2c9r+4svDpt+j2tNr89FrmRvTknsryGKJM+qwl7vXgMJjxFG2+858+wPqN0gD4BY7k8T+MhvYqerTtf0bA+MsQevksI/bytfGC+BxDEPfRIjD2aNFG9
kyZ4O6kVCr7VEvI9qAvgvGSnGD76QCA+kBOLvi/E+72riJS9t2WDPt40pr6ypVq95uvKPTH8T76s5eu99lO0vJgn8D0u9qI+cpGLvpHxjLsJNae8cAM/
PTmuMb5ojS+9/SkKv6ypH78x2kA+lXrWvDLfYT5J3a++A4G6PR7Gd70r0K49nVPOPf7Uj77rWEq96PEwPjErJT7LJF89YZZKvTOB971QuzC+2LjVvHm4
xLy5fQa+eXnoPZbuL74/4oG7fQjAvWFfuLyfsYk+LVL0vLxs8rxufpi+nDiqPg4zjL3sciU+oeXFvoMZnDupeDq7TzIpPsmuGb5JbLO+MJ/jvJDKpT07
FcI9H/gwvQXXJb0J9os+GgCAvm81YL0JpB29TSEsviJ9Kr6icMi+wXoOPcX+x77EpF6+BskcPY0kpbyqSzG+CLwIvuBHyj5P2Su8bk07vt4dnT0D4W4+
vJ8QPRbDr71RmwG+t0VTvqOcyL2fIAk8bhhePgk/Ub7fPhA9+HnbvpVYyr0VV4M9TWSNPPs+Gb5YM6A+cm93PunTezzKc6a+qFO5Pe0Ccr1duQ68BhmV
PrFCLL8YyvS6v9eeu10Htb4V6vQ9Lq/xPBVsP7ygj1498fSgvnIcaDz6Eqc8niACvvmJmb4lHx6/wrsxPNFevb2twq6+0Uyvvv4fjjtucJ6+igrtvgVn
FD3MDY08l1UNPtlkQL6RFZI9yh33veZkf74ocl8++sqdvjtJu7yOTTA+1b9JPod7n77JS4K9SqbAvCQi6rwQ6wk9S1BAvcUCK75w5PI7aTEUvgFiizmr
RtI+rbJpPsRrGT4VEt87r8ApvHWL7L0lcCE+OZp5vVTmXT5l2Tk8sTZKvtLZGLyM5ik+wZ8Qv0vAMr6GMhs9f/s5O+CWo74vDH892Og0OoK6Yz4eyY29
anWJvlopfj1/v7+9Iwm7venoJb7Mkeo8A+gbPiaPrb6hWDM+agmDvKItlrvXALO+JMLdPZp9UztV+9m81w4gvqO31T7wKn69BN0hvk6bvTxTO0w+pnUD
vVDNRD5GKt89VKoxvshz/byCICc+tOfdvt0xnj0uNLy9t4apPRR7hr7CzoG+DdjkvDVqAj4ikc28FuIovjU7EL2jmHK+N9XZvjC4Uz1NzvU7+N7vPM+e
0j0CbIK+RPMUvEc+oTyQdQ09wQOOvM9Dy7vSq+U9p/AFv+5L7D3EHwq9yKGNvonobT7vEv09FplBvTQhm74UYoC+ufyWPuC6/bxj5ai+wISGPmYrGr2l
uVq9vqvrvHKJEru+dC6+YF4CvCI45L2/Qxk8PHfaPbZPCr3kyGc9zaePPsHSpT3vlXy83NsSvgmLlj3vHsS+XBfwPF4RmT2RQrY9UDaevIyp1rz2+A++
E4uLvV9FAz5PEge9KK42PjMl1L09fqy+xAxiPQN9fL2Ul2I+ApZ1Pmhas71RruU9oGQcPumwDb39wba91GA1vZ2BAL5T3PM9eSAuvVHdSr7cnec8zevT
vqLJYb2/9gE+YuCRPkTwJL7kn1K9iHm4PW59WL7Wmrc+rJQkuwBBHj4N27w9UxC7PoM517uPv2O+lHoKPnfomb7GUZc8GPYHvoDeH76arbu726KLvbMR
qT1GpJc9N4G7vHjAyDzHA7O92bTEvAI+qLxoBQ47y1V8PgxBt7zONSA9PsfuvLGhELwyzxw+KVJjPj8DwTo0F6A+RdQiPsy2HD6Q14q9zjEoPnfzIz0S
/t49Fr2SPHlPiL5jLMK9nlq+vowmyLzxzQ++GLGovsLfjL7MZzM91l0gvlGiY74JEqO92mOVvGeuED70S2U92JDmvmek+zwA0ZM9ofivvZ40jj2KBxO9
sqK6vaEMVL5yU4Y+14TEu9wLST0pBzm9U2VhvrYTqrtOLIs8AEFhvuv7Mb4o3p68VdyhvhxSwb5Hnvm8RTczOhW1sD2hd5Q9JgQivW+x2rzhPJ26zDEX
Pla/sL7cm3u8bKNaPVz54r4QYh++ccePvOmIOj4hlte+ExvQPTngx7xtDxg+J2Srvl52Dj7pjmO9ErgtPkCOArwTwI29I3PyOv/2Kj6p7x2++CNTvhan
EL33htm+LCoDPv+NV78ktmS9hoFMvqBvLz7GAZW+VAaNvOxeNL5uZLo9jd3UvfSWaLwsfU++9XY8PsiFUz5tDQ+9UvxDvpVc0T1rs6k8vdAcvdA/wD0z
IWy8E9E3PoNelzxpu6y9aOuMviEWSr5VdCe9NwZSvnelDj77fYw+PfdSvXZXVLqSjwe/JPohPsLG1rwXXSC+h9SfvnVgCby6mUq9RNGMvrKr57zm+rs+
PvaHvUuci76T44C+BxSsPWefdL05AH2+IuUIP0eWF752Jc+7G2dKPm9fLb7KVr29zOvSuxlkJb7XwII99YgoPnFeoLtr0JQ++Ilgvq2zEj6s3lm9PZaO
PV4gn73nqAo+VZ6+vFbOi74+cIm+sXVdPVykM72gobW+UFY2PrkC4z1vTyQ8urXMvvlKC75rECA+Qf2rvSk/gb06xfC9zidivD/9Ir3d9jg+e4zdPr7t
qj6wjXi8GtRkPpebFT4ECim+7BkevE7Lkj7MxKq9R4TPvtKZNb1XnN49L9FIvk8Q6D2ovc686yiNPskvuLynTOI8foC/vW+6Cr4fBAu9jvhOv1OuCL3l
d1S+1lcAvk4vr71w9UC8em70vuH7UT4+DLG9MEqdu3nFyT3hQCu+rEBCPcLEYb0V2Iu86d9iPgrkxz1aZMq9MCrovoUos70EVUs9fLcKPDcJ7j4WWra+
smccPojRmr2sNru97iiRPnd0Nz6Wpq68W/s1vYUjNz2uEsA+azZvPLff9T0sBYo+NtqmvuR8BDz399M8lxDJvtCRN77VGO472LNnvCDBMj3DA0s++QXf
ufCTgT0nxzy+YMcDPoc+4rz9gyG+EXQdvr1y/r7JmcW6f56Sva+LXz1nDja+EiLcPORaAL5f4sg+DD8pvmqMCT3Y67293+DAPaAL3r01vQC9Q+yXvjAJ
C76o8XE+YLb3PJbJFD9LPnG+sqynvuuzKzxjwEe+6ZTyvWvuoL6a1Ji8y2yLv/BmfD4EjBm+0cpEPGjJcL7xvBS+1CDYvr4NyLyn30S+mOxLvn7ol72I
xnC9vxIvvnIMlj5berW9R/5zu5BWuDwlZbs+KCP6vaUQWb0TKLc9HJ3EvrflzT6xmQE7StvEvtuzAL9d0269TFJYvdz6670duGC+9GG/vSRGfz1JMoo+
qE4FPhaU57shmqW7mbvevoB/zj4avDO+GvcDvtgxkLzRKrG+v1cuPtOVmL1oSUY+yJ4lvnnifL56DB08mO6uPkl0+T7i2JU95N8gvSCi4j28DKi9atLX
vWdrKD1u2948fS8wPUV/Q754K+K8CPDDvdW6mT7ZL/S9nTjQveTQA747+AG/EapGPiM0qLyGDAq+lBH0PmGLGD7Nqtu9nds6PlS0Lj5y4YE+rEi6vYfo
G77ku4k+SXnnvBkCwLy9v5M+2FDRPhFFqz5TVQI8S0s6PbV/sz4623G+ceYBvPlUgz3Ylw67794pvrauq7yfD1G9lYSXvOaiwDz5MX69hsR7vrZnjD5Y
72a+B+5gvE60g70LZx68Kj9DvpvbQL1JAvS8SPHsPQ253jxgZoW8FBUOPkKDPL79LzO+vjABvQBbPTzVzoa+1d7lPSH4pDvBySs+fs9HvGHEszwm5re7
Wc9Vv0q98z3fIE68PncEvRfeqb34BZS7kTOlvbY4V73xrNW8I6jAvHshHD1RuQW9GwPgvZCX7z1PYwK+ZtsPPSvl/T1CB9O8bQejvrmwD70JMuY+X1qi
vX1PjL7l2SC9Mp/vvsm1iTzNsKi9gHjzu+ceqz2LXEq+YpXTPY09dr35I/A+vMuivVKE8r6CkYE8eFr5PX+FFz49+dG9Iq+rPIOhw761p7g8qvXlPXli
hL0qh8U+a7KsPT8Jhbz2Hdu9e8Z1PHkNtDypjrm+LvEfvDZeJr/bkhM+hXFlPlKw2rz+cx0+WvY/O65tzT28Nm28ep8wvpxa0jx+qv88+k2RvNz6hz1+
1PW9dANjvQU4R72lA649FGfQvg+Qpr7yD4C9b7xQPvn58b0hc9E9ahR1vOh1P76GYAo9CSS+vnKaUr0U+iq+FHipvoU2qj0FZKe8LsRsvn/v0T7VYoW+
wOR3vW8bhL6EI7g8f6NKvrcYFzzzPRu+MwLmvQT2zb21wFG9cYhjvSM46Dzmkcs96hyLPLkS8b2pjvO91rHLuzJeorlMV5c+WkqKvnoRQT5hlei8vuUh
vIRGQ760YtY9KrnRPJjzJr547Pq+T1XuOnysl7zKfSW+fZ1YPoYJCr8ibCO9kYEWPpBEar5ODZ0+uIZavQAAAAAAAAAAAAAAAAAAAABgYb4+uvcOPuaa
hjxVwNY98xuyPjWUyb0YQBy+OHxpvhPzEz7t944+g6Oxu5BvZb2hthO+lDSMvutVRr+4I2I+2MAGv61f6L2LIPS+9ZzjvCmKrjz6uWS9ZHd9vn4Jxbzu
Sic+zsjRPdAm3r6tVYa+WclpPdiokj2m9Qy+HEM2PrClDz49yk2+sHuVPp5pDD872qs9Yhr+vqEJKz5fnV6+EVOyvpoX8j2rjHi+aK6uPlMcyD2JDhu+
QCUVvj6zXD5pTxy+h3PEvdu67LyoHlQ+yQSRPapH+r3Cv9u9J76ivjijub2oVD495dTdPQYKkbwku14+jfsgvq5JWT1i2Ws9ek9XOshqLj5hk3Q+uB+K
voGHXj4Jgl07hAWfPh2cEj6pBia8H8PFPZ9Zxr1Qapi+F8nUPkI3Hr8KDYy9DZa8Pi1THb/Wi869Fuu3vRh8db68Fk8+AFl5vqfsj72xPxG/QrvDPfPK
AL+7ZWY9H5rovKDIBL4bjTE9Z5u/PWd23D37n0+9oEB6Ph6vF7/7xxm/oYUYvianvbxEp4i9bKsAvqphQT3s/uQ+mmzDvRU4QT4cr4S+DTMLPk0u071f
66u96WqDPm51o7waF8s+nW+PPouGz773VQ6+HtrcvfNF4r2834c+Qr4WPnw/E79UzLw7FcIrvp8Ts75FV2a+SIafvfqu0r2qins+euGlvlp9sb6JKMS+
HCOFvZqP+D00aHo9h+NNPSuv4D796ZK9B6cDv9zNRL0gQLO+Sh/fPeKuFL1W3pw+p0wSPXZB4j3qAHe9yALIvpOroL5v+eg90kjFPWv8Oz5vPMc9akxu
vn5i9b4ce2y+9D7VPSR9XT3h9f0+D0C1vGsRRj2sXi+9h5X0vYxauz7f8DS+7Y47viOjNbtLl+S9JXqTvpAtmL4uj8E94yQkuyFkFb77G6e8YUDkPPp/
Kz1IRIY+gOcxvmHr4j2FSti9f5KYuxHWhL6qIa6+aHKpvdGda75WT2E6LeyUvkkMST7yf+C9VcwOPv4h5z0xPUu+fFPIvdBUoL7kgKa9t0nxPbWdlT0K
4Kk+80LcPZRK3T1pyGm+8S60Ppdcrj4o5om+ABUvvncrJ70OGFK839+jPX35tj76XzG+bJmHPsDKbz1kG8w917wAv9YceTxVWki9JYDnvBDb4r2DIhS+
iSGBPP9tRr7ZOvG9JWUXP/2YBj41ORU+vKiePnMxGD21RPu8hUc+Prfxrb6/pfc9PdYrvngBnD21pVW+rVAXP/PbpD3UduS9a1/wva6VsT5FqVK88Deg
vrALIz5DIlm+Ol9ivj2nIb5fUZ49voA1PhmBMT4zNDI+6o3uPWszJT/cCLM+zmBYvpC/IDyJWv68g7kyvm3zpj2Sh3E+o3x8vCaPGb5+A66+nbPIvURq
Yj1lhj29uW9Ev+FpU77kF/s9oR3RPrRUMb8+wnk92QgvvrUPzz6AJ4I+ct7yvvgFaT4dxku+csaJPpmdorzlzha90MeavRZQSD7Nde69/MsbvYIJ6j3Y
W62+C4m4PdVDvL3coF6+QK5Evh+JXb5RUee+RwbMvZvfST4qLhm+3FSovQ6ihr2PBWM9ZHmGvuvGwj46d/Y9JceSPRfQrDxA0+O+GyGyvloeXj6UIXQ9
eE8OPm85dD1s1ZG+TdFSPRJgKz/sm16+izGhvYAphDyuPhU9oD1XPmz3Uz6CXA09Cv4dvu0It734KpU9cT8iPqIXMz6MHJO++NHLPvsQpb5fXYE8jTuk
vpOeQ76f2l29wgasPCV7o7u0NiC+YIUSvsMWRb5uTay+sM04PXOQEj4B3g2+3yKSPJUAwD2YSBK/dBOqPcS/pL4W2hI+SzoMPhtjzj5hflY+LH6KPRPa
OzxLlZC+xI4bPvwgwT6miNS+SQ8EPogyfb4HV3W+yzHRvbmG0b3tx/y8GqRsvQw3S762Swk+0kDKvY1VDr5yDcg9ErIjPYkt6Dwzzhs+lZG0PXIq3z37
2Z+9S1zKvk7Q6L5ixmE++HfIvCRliz6DmQ49PAEJO5Deg74R2BS+hOW9vS2SRT4pKoy9oOgrvnjjgb72bj4+PjesvWbQNT45V4k852O4PhJQ1T7jH1G+
WG+NvlwdwD7b8Yw+O3u2vdVKBb27cb29k6AXPmOfj75cYo++AMW0ve6mND5DnZq+FAFevnUh4LwWHNS9gNFNPl7gPD5/3sQ+GPDGvuVEgz6KR4297FVl
vZAI475o6Dg+pqySvnnxS73r/hm+79FtPh+OMr46GaM9u5navUSntD3Kci46aoGevdFSVr5U/Ic+icUXvuSKaD57BAw+lLTKPd5ekb24pAQ+2Rc9v2/r
Sb7s4uM9uNHZvW3qMT54GOq99Q+iu8/SdT7z5ga9ptIePi+WZL74l8G96VovvYz6Tj1P646+2s0hvBDZJj6P6zI+LbYzvsxET74a+R89gs8vvqU7hT5f
dTY+/n8iPkCUQjzCZqY+lEAGvYOyr77Txhk8Rva3vDz0HT5RsXS9HbwuPlB6Iz4I7M69H7TZvb7qBT75tl07gJPxvIKpdbz2K8C7PWvHuxxQDr4gjjo9
u2ckvpWadD7PAQw+H40UvwChBL6WPl++614WvaYY8L16+g8+bHEbPs++ar7N26A9sOOqvbHCFz60nRA+gEyWPJJqS77oqMg7qjn1PPzqmr4JOX2+FKQ+
vIta1TyRXCo+Ty+PvnDTQL4FBMO9+KjAvbJeY7zcBSC+2R7CPVs9Sz7CS0g9MvkEvpw9Ab6qDYc9rTLdvcbHDb7GKGu9MjTKvR80xT5NHmU+FC7EPXh8
TT5kZo++yuSiPOPWvb5RNFi92OCnPtqraz7a8du92h5QPjh8RT7cfbS+wtZcPDBKd72CLsW9yzN3vswDCbzLNi6+AjPWPUNB7D7WqYs9zX3HvpUvxj7z
aTu+E08lvPbQFb/oX0W9JDn2vbZEOT4N80O+4whIPuxDg76j65q+GKYZvrorEL8IODi+7QE1vXqb8r3S/w68eTtgvu++mz23U6e+DfuLPsnSQj3PNoO+
3E+OvdKO/77IV4E+aAQtPrmjaT73Dk2+QJLtPXJTFj5jy0++SYWjPlQNlD6CFTi+inCkvHIaVL1rTEO+gR6Mvmbkbj6Qvyq+nFsovnRjOb6fQJc928SJ
vgRCWz5X8Q29PPlDvapCHz5uS3e9jNYfvfd5l76//QU97PUVvTUx5jwzrYm85C58vjeQPj4Lchm9Q2n4u/XRHb4cbq+9CvkTPacVTT6UkuY9Z9c/vnIx
pz2ey7o+q+0uvvxkk76/hQ8+dMBkvgeaMj6EcR+9ruoWPrcizT0P6aa7R69Gvoo3T73EV508WUYKvXAV6rsZxFY+dx7svmXsEb5M6Qy+z71pvpfxl74p
7Yi+92guPiEjo76bpUE+9fEaPo0rGj6MzOS+ExOkPUXVk76MhKA8cTLDPF74Vz6nzaw+a0eyPZFjsr3YLnQ+ZIGGPtgn4L6X5Ne+tHgMPsP2eT3w1bs8
jyAJPizHtz6EKQK97Bt2vkj/eL63oDk+cGQYPrQNyj78qA28dBqTPhUxAr8PL8W+VFhTPAX43jx/m/I+brjgOx6yOb7dxO69RSSSvXpwar5nKqQ+1ZYa
vmUFn752J4G+I4r0vAxjjz18VmI8PHmVPryjCD49nFU+MByKvrCpYr3SW6Y+fTaevTVAhb7Nca8+DvPkvQE8h75/14a+Ws/nvajaSr048Z87SVP/vtO8
mT7abYm8HWkivExkqb6uj2o9b1zUPofak75g3G4+964VPSS3dz6TWpc9udLFvC2xMj7RG0U9N+SHPU15nz7nOLW+QN6lvvqcfz57KZq+Jz+UvoyoZz7z
OIQ9QVsCvs/5mbxg82O+pNrkPY/e27rB4927n6jmPmJ6Cj4uvD49NOuIPQyLwL2vBr28PATEvaiGXr6ObRO+2DUIPlhvw74SLJw7wnmUvvKMX73PhOe8
RgmpvaK84z22TJY9i7CUvSg4Qj4H1YS6dx+DvVfVAz5Cg2i+TeRJPrFE7zyH/aE+HmVTvT0baD5eqom+OdZTOhilLL4ikZO8ZHVHvejhrD2C+8o8LRmW
vjPw1T0231G8Ox+AvcA9Fb4pOdS+gJWwvvz4c75YIcS+ekfovoU9tD2806q8NdkzPsemzj4KdsG946UjPtB0+b63fjC+hs5yvkNUCz02Lcs9pS00PgUq
uD30TdO+FMinO9YjA74EPqQ8Hi4JvSRW+LxI8bw9rDNXPS8itD3T7oY+2FECPm2IIbxgGBc+V7x4P13ZnL6aqww+LIQlvXMRFb4fNqg8SJ0fvlfet74G
Mwy7JU5mvRMfxL3AUzs+d6WLvRzmgT49NRE+MdiOPc1fgT44+ak9OexnvX/XQL50QW2+IfaOvb6CnD4/9HK+AJ95vdfyXL7PB8a+XZ6Avl5rsT6dx+69
fSHOPalsMT4xSho+a7csvlVIaT5DUas7Rh9wvS6kKL5hk+49urbOvT6PwD1ARgq/S51pO+cVO70W9hE8/+gBv71NTj4ObX6+1R0fvlJvOL6gL0Q609VP
vq9ycD3VHHW9LnA2Plwc6b6bziw+LGUIPYaDUr19od88G2eWPmjhN72E0eW8rFwAP4JTRD/kCgU9Xyuzvqp1Wb7QvyW+y1+svWW1fr25sBy/LQgavBHm
BL9qmCO+OgClvmnH4z5qFiG/S2fmviIyiT4Ykdo9GligveD9lz2Qy4O+E2GKvq0mkDwC7DS94XB3vtIR8bzPW/I9JwU/vfp6kb4tkcA+FK6LvsY6+z6C
+628cqEtvXCT8r3Lgkg++f6+vKiqN74dBuE7s8x9PXxBmL5atZG+nq2bvjN/q78pCxg+wK7jvKuhgb4+5iO+WvxqPl1ZHr7K6Ig+W4Havnh5jr4N9p8+
uVoavqNxlL5w4Qu9lxlpPYj+Mr5hOs8+KZ2OvrFEwj0Ev44+Jm/cPenmKL7OIXS9yxmRPmw9GD9Qgxi+CpW3vYuCWL/l7E2+yJt4vsCLLj5MU/q9ESuC
PVpGxT2pGfI+MVAAvnHg+r6xZtC+KqedvotOq7wT+Z6+Kks0viMlBz4Nscq9dKHsvaNT5b7y3DU/Rb07PgCGHj4Ds4w+lIhjPDHRMT7bHSm9OFoXvqQh
gT4F1Bs+vU20vq+EDb3Cz1U+A/C+PgwwP72Rl1G+2PUIvHfRpLxUcwm/VhsjPnhB/b2xrYm8zeSUPioo4j0Px+O+z16SvTTmAL4F2SU+9ImCvWXRTz7F
YpU9xWaWPN9lkLybVQA88/whPr2utT2CNka8CP96vmL1iL7w5PE982pLvubRC7+sPjk+QPGAPqmLwD4CjAs91QdVPUcRzz2oakG8fd2rvUJ4tj33ADc+
UxpWPHG0Mz9mmbG+92XlPhDk/r1tw+e9eJwIv4elAT5YlGu+ubusu/tjK76VLoK+x2aqPk/ZpD7EZ2o+sMhiPv21a74Sud09UuDivgmifb322Ko9AAAA
AAAAAAAAAAAAAAAAAFWSyb0lcdy99MQMPl1ss76ZZ4O91/1nvumR8jzJPLq9L9mgvZavJj16KU+92AprvuAQLr2NyYY+84x2vgzusD2mKAO8pwckPkaU
nT7vGR29ttnePBoHHb37rUE+rx7lPeKDsjxPJhQ+ZjF2vsT6Wb6TB547kiA3PhVHgD6bj4A9mzGXvUwYpL2+yIg9ruyBvoRmTr3pDQK+8vKTPqNrp75/
UYi7z5p+vms8mL7euIy9IB5MvYhVqb32ZKQ7Xyf5vHrU0r1wAio9l9TGvYYWUb5fzhk9Culnvh1Zm7yDWD++mDwmu+k5Jb5ZcPk9Gr8KPktokLtypoA9
Q6z9PCSynL5n8t69BiQVPba4iL2qxIs+XA0xPFjTwL3kMkW+jG50vu0GajvJkRe+OeYjvdohpDyNdXM9fpa0vsPoyj4+JFU+Yt41vVVIXz7cmRk+RZzv
vUHWjb3We1s+waeGvo23ur20DZy8ufQtPiSckL0PDbk8uYO0POgmCb4ZK3M8IdTovj3btLx9I1O+A56DvtAyAr3eaZS8D9w4PVV2tD6QgnY9Isg4PdXg
wj3LJAk+N0taPnwCkrwxlIw9s7u6PGfhkb7sRkk8MKMGPtQAAD4+jNK9Njf0vOhCYz3KfDI+LfagPZ+FKrwO9zC9HFjCvdhhwL6DbJ68/p/Lvfr5Dr22
IpC+p8iTvB6e0jySUiw+QVcEPmuOEbwSRbo+qE6uPpfiUr4Prx+8BhXjve7pAbt15zS+7jSPOwMRnb6fYqQ8RLz4O4HfCzw4VGI8+vA7vTmNyD5ohDW9
xn47vGipLz69mZa937HlPMiHIr6h5i497r1hvkxeN7xBGuq9h9LvPdtlgzvU9iS8FmpivpTlsbzmTZY8mCIYvCZ1u738kVM9REkQvkjHejyNz9w+uzXb
vd/Nhb4uKjM8VsyyvfYOFr5FlgM8etN8vfSj0T3stz+9aLcBP7sWojw9B8G+fgVNPKjynb6JxGG9ucg7PUL7Tr0Yjss8nlFyvWulVj5T6AW+wOX3PLqR
Aj3dSZY9lCYHPuWIr71bqsW8d07puogQI70qAju+SGtQvKhDBL74py29Wgm8vfVxFrw9Swa8u/xOvpLnz77iqEC9asG5vaScKL7DFYo9WbM6PY8CRj7A
9Kw+NrwHvYiH6LvFqzO+gUKMPrcibb5JpO67a6QpPneJ1j0AG16+urCXvOctAD9ylp6+92tEPbXom7yJc1i+exPVPdU0pz3Nur+9TgSmPONX7rxWG6i+
gE0+vS68lz0ofEm+EGR4vu7NYr0mRz+7+kG8vkkFV71J+Ri9dgccPtBIrb4NjZK+m5+JO9eKDT6N49c9HMSCPhTDsrzmm/M8l2fcPUMVJr6WViE7pah/
vqO9277NBea9HVVzvZEPUb61BoI+SB8tvnvR0rwN0xw9AUO1PtCUy72Jc4y8CLFrPlRdAT4Hjz09RInOvNwgxL2nv/o9mV8KPt2xqruf3j8+0manvXls
3b31uxI8KRTQvTeYNb3ANNM8SJqAPP07wr6UIPq+u1NJvoD1Jr0/ZxS+JSHwvdNrsrzuohS+iyI/u7jAu76LD5C+VcFLvS+Znzx9ktA8PWgov1pVi70B
z7W9EtyRPfyNjj3svk29h62Ku45nED7Pg4I+Ga/ZvPE/072cr9W8fv2TvnbWKLwU4009sV7GPYXNcL7jh108eL6BvTxuLL+PU0M+rQEJPX3ghT7HJ9M9
ysNEvhWGNrzftpy9NkB+PpmRjb4OqbW8LPebPhrXQb747GU+Ar/huqPx9b3enW0+mrYBPMGvjj0BuC0+isBcPh7QBz4ek++80s57vcMS577fY6c+9Kq9
O934GL4uJ849qBeJvvWStryJQxg+nvK7vNlaUT7Vyqy9zUeSvbFzhL0wa7e9OWWJO46Wg77A4DK/sLBmPTkoljynQ+M9wEBxvoI+Q7vn5B69qZ7YvM5F
vr38Q6C+bmpIvY6vUr5UK4a+ZuNmvWOjY7331PA8pXG4vYNTd76+KjG9c/p+vhaipL5dXTC9nIuHurC4Mr7Vwg2+kFqwvpBBqzuoNQe+QW2svkbtxr3y
eC67YcJUvmJW1TpVgQ29RodRO6Kxtb4BUYi9b9/BvXsJOr0ZlbY+pI0MvQc0wD2+FRk9BEswPrIGJzy0Lr48BoswvIH5dD7aSMQ9T+jxPZER0bzmDDC+
o5KoPXzm0LzxIXG9YUc9PsQP7T26G4c9gMeBvHESNL3vNh++/QIHvW6O/Lw0r/29btioPYFOdr3CZDE8kn6VvYAGM7/yaOE+VLFjvYI0oL64VWk+aIjW
PeBZkb1bSam+Oux3vn/QH73RwFU8PIy+PkGUhb7hc5i+7HHVvMmz0b5uwqa+iy6cvo9QYL20xkM+2qCoPpdphLwym5Q9zIcHvpLKSL69TjY+wWufPJj9
hTyY/4A9iLqdPovhVL31TMQ9q1TCvLYMvz5pjU29JiUBv0kv0jzdHgo+UnZ3vRElWz0l2J49c0hMvSgYOr0kTD49VqJQvpOWzD7WNtS97RMKPWpsGLw9
D8e+a5w3PQh1WLzF5+m8uVLYveN13rtyiOc8wT6fvR6mrT0/VNq7Wa88P4bROT3AWQI+2DzDPZwsrb4uheE9+Ba6vET1/Ts0BwM+31WcPmb1RT7QfKa8
9cu8PYhNQz4NGZ69DtsFu7/K8bx0k2e+6tyrvlhHmjtFqIm9IucpvrTzSD5N05O7mziDPjYR/T7loHU+AvyRvc0v7rx0lDS9/4UcPuSJSbzlDBI9mpr7
vQosHL4NDtc8YuLvvtj4sT7axYS93zarvLkaxTuB/Lg+jSyqPSwRtTwPZmA+dh1LvQWX3z7qZI+9ectvvYVMoT0DSMM+yPy2vOMDtj11UK89YUmfvsIj
vrsR7TS8YfQ/PjQuKD5p1fC81N19vcaSDz1Ao1q97ZA3PbPfk74tEo49ETmCPuYzl7yg8l09b10kv5NeE73yRHg8iTLjO4LisD3dqma+6vKVvZv7D74/
O8W+3ZCKPibJIL3eEbE+Isx4va5gQz2EZQU7SfvKvr03gT6n0S++iqUhPPvelr3U7wO+HNrmPmwja7vAcBs+RThCPQiyv77KIia8sVpFvvfpU7yIR+c9
XsJPvfn/nT6cITy9II6LPWATDr1ML2K+F9k1vziRxr6FKQq9wQyevgvoMb3FsQu9JqyzOzOY3r5014e9nucZP9iukb2qrk0+AsYMvWFJkj2eQQi9utgR
Pg2DszpkiR0+ton3PNvbGjtzrcY8KlVGvvIOAzyqeoQ9BxZYvCa8QT1X5dQ72FWBvigdqT29YUq/QTigPGl12D0Jn0q+SvvSPqaf5714p6q+9qSXPfE1
rL2tVAM8mc20PKJBA7+jw/G+qesTPZnXiz5Sxgc/heKOvtsT/boVO2Q8M1WkvoVbjDwj0Gq9O/YBvtnQ8r0oM2g8OSG4vSy9Fb4uPx+8pfIZvrv9v70l
EEQ+G9z9PQHXjr5+Ljo7GWJlPrSWszxa6Wk90ilUvdTGW76D21W7CM0kvj10v7zVm6++93xoPShHur47ZcQ8z1dLOyIyhD3NZhO9hwFHvfqGNL6/aoE9
tIQMvTvGh72GIF491iC4vrFYBr+q2Yi7YZIWvt8ml73m6BE+xC4WPYDIRzw/EhA/tYV5PgbuPz285um+OiyrvcnzCr7O9QS9A43dvnMjj74qLou7BRqQ
vKIGAD5AxDc+JNSBvu047Tw44tq9N2xrPjEk1j1xORi9NfBiPsW3RD6hJVq+Re8BvdxjaD3UzDM9BsLfvYl6Bj3HjDs8CqIIPtwgATx/grO9KVpUPo6V
Oz0h4bG+yc+CvBo4ir7IGe69M6FmO5uddb0UJ0K9uv+MvlHMyD0tGY+7L9MtPagyez4jF0G8nuonvWwK3D5LJJc9Qc+hvq5nbr26+zA85gNlPVwHtz2M
alQ8dzIFPuz3rj5B1qg+GyiXvSTR2j0LnGG+O1YfvTw4RL2xQRy+jEqTPpH1+r3kKRG9GN68PWFSyD442B++0pbNu+Tkd7zziNW9TrkjPgtSbjyWQcS9
t9QUPg1Aaj5Du8W7UwqWvqsmtD36kGS+89q0vEdXeb7/dw++OaWfPbMpzTvR2bm+VALbPC0HxLz0Fvc8mTGfvdj3Z72++lK9C+OfvfH4gb4hW1G+XfSx
vn+DML2m8qg+9E6UvpmNgr4tkgW9sOZXPrKHmL2h1aq98fwGvT0GZD2U0l++8ylOPpyLB72+RW2+T9GfPk7LkD06ubO8teGfPiq2271kvF++CKnMvbuN
M71y0wG+ysgePmhxGL1H6Zi+aofdve9j771TTwM8NBTYvGC+I75Lx1k+TNo9PXoHpr6X1Lu+jv0JvtzoQr1ZPTK9ICXTPZg3Qz7qcEe8sAdxvVARIL1L
dL09cUU7vbiIk74XB0k+B8YIPuFmWDsxl/k8qqimvYpTpz2h3Ia80TtIPQq+jb6jNjU8ySMxvS+EYr2TX9S98QKaPjHhhr0oice822ykPdAvSj0HDUg8
Aj0QvrK5jb4Z2DS+HBWGPKw0iz1dJle9eOWKPjpxnDyupMG9Ni6bPf2rVb6aHRO9oxezPqdh3T0HjwA+B5WvvPe5bb5Gn9a927EwPqvHSL2Cf9K+DmMx
PZhi1T3hlmE9Dn+kviEbEb4N1d8+zDtqvFlsyD3AWp68rfUMvsyQIj08P64+ZLbCPlbQm74P2fa8l/35PdYZibxbKaY9RUYtvdhdPr6rDOS9xfvsvOmv
hLzYepg84vIwPm6+ar4Uqwi9A3p0viN/UL69MmO+2qvrvKMSA77vxIK9SE9IPq3SPz3d5Rs/Yp02PUNoRb4Ohiu947CkPrpYGLzjElO+JvlevcM7Ar6K
kQ4+i0lEPoxJaTyS1cG8K0IhPdxF+z5icHi8Q9Q3PI4WAT+11aG9fFltvW5m+j2UEZg+++rxu0+Fp7xsQo2+i2gjPq+tcb60qsC9s8cdPsZxoz2+f3S9
bI8GvcbEmT3V7oe+7Y58vYyb87uo1uU9uvJ3P2Ymg75kmfC9yGbCPgtXCL5X1ie+QjTdOzd9kD3DYA6+AjwWPjxiqbzblnq+Bja/vW17sz0LtkQ9pMe+
vB/F3zy6lX49JOatvJR2BL4JGvm912dzPXMW3bzrxaG+FAp8vWBeMr6m2aq9Fs1CPbhDAz7Av4I+zfVQvBIpEz/rjnw8xtE6vk3jeztb2hc+BjRXPV26
5b1Tclg8S0vBvXN2Mb62ZRu8u35iPKxqwD4Bzjw+KlF1PdFVYLu6GQ8+IB3QvT1cMT64l1y7KMjAvSRA670jq84+NgBpPO3imD0m92e+MADnPQxF1TzC
IVg+pJItvQYapb7Qahu9lR2CPnVteL5ZwMI+rwkUvNF63rxcr6Q94zZdPuE/UzuUEJG+6u6yPfFsyb7/9Dy9e+sQvvIHjjtqkE4+po4JvT8mCL150VO9
8eX1PSB9rjxfhSS9cz8wPqKNoT4=
`);

const layer7 = decode(`
AAAAAAAAAAAAAAAAAAAAAOuCLr4k8VC9CWAyPrgtOz4Ojy2+TIMuvkt4QT5XzQ++6bb5Pa0AhjwdjFa9Uz7BPq2qvr0D+sY9XjK+Pinyfr5bwM09pUTA
vE/FWb522bC+56S4vWWjlD2Yf5E+SgPBvVQAgr61we880q1gPvOyDr6OrYQ91ZEBPoe/Rj6mxEy81WtqvaJ1Qr5m3Ke9aKGEOvF4G749SWo+iCnOvbVK
rL1ndHg+DiKdPpDu4z768K++/+YGv5sycD7P21A+WwJivpHTvT2hqlW+M2wovkW7oz5ErzG+HRZsPTCNSTxchR6+/ZJevAufSj44z/w9cUMiPdgY1L49
HEO+UxmHvhivmT6bGZo+vQSBvvqG/T0p4xS+VZY9PtLqTr6dOnw9M49WvBPakT3QLRy+lStHPd8l8L00GoE++DUMvlSUT74I4mK+hH4evSwvIr2gffM9
JzEUPlTaKb7Ysvi9qhV8Po+0vL4E9Jo+vk6gPrNcnT5yjSK9cNFvvjqGiT2eT7O+iZxDPaX72b1aIag9swO6PedouL4Z6Ne95m9YvQXUtLwWDXo+X/w2
PVxKqb1q0AK+SS0AvXIJ9LxrEHO+VCiiPtuluz5Xwh+97ykZPl83Pb6xpvW+gNCEPXEJET7892G9EKUWvjFq2z071IS9wpi9PWKrBr6ewEw88KTcPmkC
Rr6+IXK+cfrTPHaiwTtYXwe+sBErvQUlk75VHEY9t7+MPur5pb2STZe8Mk9QPu+qZzyCM5Y+bs09vi91v72/CkQ8IksbPXqpnzxHNg++2FLCvaaF0T3z
jGm+fziTPfoYhj4LPKw+MRwCvfIUmj6agLQ+Bf3UvD9dZ765NIE9t0hlPf9XVTzH1GY+v2qBPZdj+D1C1jK+/UuAvhl/LD5y4jK+KC1RPp2Hgj426aS9
r17QPvSDHb/kgX8+dcHevQv+5r1j6XU8QlY/Pvyxdj41EMK9c7iOvSPS9D3tUpU+WmktvvwD8D1ZPlq+6sU/vcCimLySE+o+PXAhvcTYYj7L+o8+D1G0
vWq4k74TcQw+dMdOPpTvT74zSe+9rgf/vL9GRz21YNM9CXMvvajz3r2ewb4+WaMuPjvL9T1q5ge+w1dVPYzEij2VD1w99UZZPou0Yb1bWWq9AyEQPtUg
lb7qxbI9TNYsPjDpgb7OzNG9AnyEPfgJGj5hWJE8n6aKvQ3Pmz51kUw+WeI8PgQhwj6alnI+X2c/viY+Yb0x8eE93KKUPVI8g74Ocpw+tTdrvjtZlT7F
gw4+72aRvUfwxL5vdk+9kQc7PhQ1Bz59kmS9FEA9vp2lnD3onoe6fTdUPSwRkT7XiqM8qPU/vmMbgr2fwBo+mROcvntWk748Xzq8Q4kkPs/r0z4gjVc+
cdemvjtNB74WY0+9P2sKvmYfTT6vWlq9XTqcPtho0D23JYi+1pzdPgHXgT6QiLm9ggesvaRnIr4ZzZe9wFn7Pg33+j2vn4Q+bEtkPkfXwL0SoDE+QjSO
vgmIqb2FWqC+rtryPB2MbT3QEBO+gLzvPcE1DT9Mx889/NqIPgi6iz18XVg8b0QqPspY/b792A++g0elvXZdNL4/Hs093tx6vWo5wr4C1KA/t55pPRhE
Sb7ZYTq8dH0Jvi1S2769N749QTnZvFsVbj0E0ay+erzmvetA7j16ZzE++UkBvpq6sz4YbSg/3bSAPt7f1LtxY42+iBf4vWN4oD1D97u9C4WDPqALL77C
QOa8l9IZPSCeTr2QopG+pUhCPo2Y2j60Eqw+GTptPYvjBb6tVm29mbqmvAdyZD13ykG++uGKvtHkBzzVin8+PUSiPXYpZz1bSqs9HR+ZvcIB2z3n4W++
pAWuPrxVoz2KSJK925lLPnmTt7722RE9aECBu8JDeD7TRp+9k26Dvd3Tpz5JdI2+tSqGvlnhkL0PQTO+sGh7PWImiD7ntHi8bvJwvfINnb7cp8o9yo51
vldMAT7RJaK+eDUIviVUhD7HXJC+I90tPpnygT7ULDQ9gZ4TPfyzdT63GZ69m1WHPsuXQL5A3SA96qJpPpSaL77hIVw9EqKkvI3SNb5OVoA+1eYSvvJd
szyez3e9CnOLvfbYLD51+UK+lEzwvSBzaT6astO6Jjo3Pu0MpD6yyCm+J3YIvdLEN73K4Pm8yiuSPhiptL3tKKI+rweUvY4+w716Zpw9KTAyvsuyuL15
2by9rzzWvEbnML6Mk409J6KCPd46Ij6NW7g8PIOBPXm3rL3LUnE+3gfOvAH91byLr7Q9FeMWvWXSQD59vg8/SnCQvlEdvz7UrMk+3TYgPBjIeb75fyg8
EqE1vl+BNT73HYS+OSeCPGZPk77gILG+B0sSPx1VVD66qxg8FvsjveshRb6Tzio+bPX5vm9XRz5cHNg9JwhcPYy2pb6/30W+dy/TPXeaKr1bwau+qvQU
Po7RMj7Lw9s9scBNPvP5075XXXw9FNesvSiBKT0DgkW+oOxYPh0vbz7rk809SEcovna/cz4riYA93BeVvsO8aD1Bgaq9Fdtvvc0UBT8lppw9RdLlPQKQ
v71oJ9S9yd8/PivH4r5RdgO+dtQKPMfZgb19MxW+qlFMPYPX5L5Fiyy+egO7vXyQhD7ho6K+qQYTPW6ACD4541q8Hn1lvjZqDT9GCTO+GLS/PpzZ0z6t
CYW+tsOTPv2gAr4+NB89ullHPgJeZj4qwUe+JWJBvQJ7UL7OoD2+GFzbO79jRb75UJu8oj84PpJf4DzZ5cK+fPpFPr0PrTyGZqm9Bb7ovkEvwL5pgEC+
HD8dPvOBTz5w4AM8mpyLvKQX8z2DAsm+xOC/vi513bwGFMS8cWMLPqkBdj67KZM9sToXPV2Xrb4lD0q9XxW2PSm+BD1v2cS+bfKsvmhq6j3TC2I+zPO2
vsm7wz3l3CE9MWRDvvmz1b3X8Co+DjQSPeWjXTxDHdk9bhW/PYmMOT1jm5K+aIUEPZlGerwtFeW9GwU3P9QvwjtMCYu8T/okPo14gz0O4089ggHzvmUb
aT28dHE83uidPhfJnjxDVIC+PVLPvnmkUz6KiBI82HlCPXlpLT6c11K+jWakPV/xOr7PZVE+tFQFPkymr74SeeW869zHPkKYxzt/Cr29F2CNPD0f2z0v
XLu9AWUBvyZNnD6QXeK9YQbIvokZBT55hE08N/s+Pu81wL5y8oG+PVtnPpmlUz5jrxG+c7GJvqtFtb3qCPQ96WxcPvSojz1yHfc7bQlCvmFGyT40HFw+
SIv7uwXYpD6Bqhm+e2yPvURVYL6yOl8+r02VvsBtAL4WmSw+zE5+vudnsTwK+vW9kRO4PbxZRb64Vik+OirXPkadwr7c5ds+M6LMvouKKL/3/nQ+bRwZ
vZOkRr2Ps0G/ZbNuPVyCRT4A1dK8bgmVPhrO9j0zxGc+H7+ZPnDKij5zvRi91fiSvUjxMz5gmIy8aDB6PWpLj74W3kS+2EW4PUe2I72Cimm+GjZnPpIp
Kz6bWlc+WZQ0PlxMID4RFzo9NE0aPMxZ9rzWhkA+trjOupHdr7yWotS9wng5PSwLtr17m609bbEnPrEbTj2BuYo+x5gsvdiO7D1eyr6+J8A4vsMtuLz1
FB29Tbz0veiEizx14PA8qAXgvcZYsL28OU6+8JAVPsowobxrJYc+Mm7lPcRCmL7wGpK9wUz6PX5Jcj5Mn0W+/NRSvfRBPjujXIG+s6s3Pm9Mx71SGeo9
t/D8Pdh7nr2A5i++prqIveDd67zETeQ9xsxoPB2orz0UaM++4jcJPobpCr4j34U9kviFvjxoxj17ehq+n/MfvxgRn70OGd+9wPc3PXVjeL3GIaW+UyEr
vgk+OD4HA7O8kLZGPr15qT3xXqa+CzA+PoI7ID1RYoq821FhPbxvg70eddW9FMKBvpqIqz7EbIK+xd3tvjkzir02EYy8QoQCvnLrhT2jiIk+ngraPYW2
7L5B2IK9XBidvc98rT3y87C9z5YePlQ+Pb1MiCu9mdFgvrXawb29RB+8duyHvjSXcT5nH+c+rYCzvu6CYT1LdjY+TyqiPfZcfT62ohc9wELZvU4XVr12
5f29VmEUPkmg+74Hi7s+8JGOPSR4/T6R8nC8UpTlvpUDnLwyFSM+jZoFP31LMT6AnX6+Rv5HvhnbXD3+7C69500/vGuQzj3mrNk+SJEBPcdBUj3wZSg9
/mT6vRX1Fr3iN3y/mygov6xglb2yYm++McgqPiTLujz/3Pe8Pl3mvglGRr0p6oc6V6dWPm4Amr2ePTk+wIhkPjEMdj476Ag+Rgq4OzuUMj4oIWU8OQMw
PkmDDb7/Bl++5IIAvp3DCr5byVa9EUQMPQfOiD4i0Vw9RFg+vcL4Vz4a4Rc+xTU/vqxoHj4dTF8+GQEWPuvMcL68NYA+PtkDPkV1GD6ita+9RHm5vEOH
DDxFypA9Q5YnO3FxGL6w6Da+VM3UOqwrj77cbpa+AmMkvor1fzzNoFE+SS2BvVtMTb5fJoo+QgIvPixrfT7NFXE+voJYvn6yvb23c8W+KBYEvvFTxT7r
MbQ6XV8TPp39UT6gV8Y9MTWzvulgHb4a+Fo+gkx5vs80Uj1JoX++0G7aPtYT6b7mdFO+PKU5vqhiXr770eW+PeGUvVKgxj0Y7ny9OnGtvbuNwr2zOyK+
B1UAPoA0tr3DjKG9W5MvPo6H1723hs8968GmvYehDzxMOjI+O4EePs1/Yj6lW7G+zAJLPpo5FT484AM+cyJNviDOqj3bOx8+vQsRv8+uAD6xAky9pYyi
vJ56HT7olrs86cSwPQpTrjzDzsa9xVBcPjdSC75ybDc7ARiNvjzmoz1Pjoe9G01mvsXyEb/rmQw9Z6wwvJlh0z6wwKi+z5gMv906rz4lRUW9TergvUlp
271894e8LDGcviYUAz1CVa0+pB8nvZeA0T1FNxO+N0faPRW4TLwHVBo9Ks0Gv3XhNz0A1jw+f0OaPVbeSb6VLrw9GuHQvY9S1j5WriC++VIRvotdyD1d
/w4+Oe+YPfWP+73HCNs8n6boPSfy2Tx3FCO+6QE2vVtg573lAsE+LpGXvnWiXD61ZWc+YQDcO6HyGD7qP3O+660tPv+lyb3pLvC8AQXdPtso/745pIu+
0IxOPSvnF7+OZug90mPGvAlFrD0mHiI90fgIPgxApD0SOAC+cZQVvoQNjb3lJnG+fH8TvtWlwb1rQtw+uEJ6vUHxfbxnr1897JpJPhRXmD1CQO28h3mk
vClnDr90n4y+VVXDPEm7AL6KaY29TgC5vUERF77wgvy8rierPobCrj4/bYm+4eyGP01hrj4ddKq+GzKwPpqVRL7IzYQ+JcFdvgpfmb0A+IA+ARbYPvI+
Ob4DpD29KGSyOkH+Ab5grok+mxeTPXW8BL6n3XO+kmH6vuyDN75O1xw+1HNUvEEweT5BeKC+FkW3PoXD8zxBx3a+Fz2XvQSNoT32esa+alG+vshzn728
UrK8+uPhvhHOiL7kqp89f7ynvrzhhz4AAAAAAAAAAAAAAAAAAAAA1ozivNl8hD5pcTO+5mfzvgzzID4MN3G+0YkuvgH/vD3q/6Q9g0WgvUbNxT1JpKW+
z+vIPe8GWj7M/ug9QXirO4st6z31Ni2+BX1yvotblz4OA5m9TxN5PrsUk70mdt+98buBvlKzeT7onHW9ZhGFPszhWz4GY8m+N3qMPq2aNj9847c8c8rM
PaCHmb2ajQC+7XgFvqH/gD7PIpc9n4ihvcwNcj1UT028A+0bvjAegb3GBWC+szOMvViglTs3dKo95i+GPfELEb6Ixco+lWGLvnckLb6MIym+V6h9vhN5
eb5LScg9ZxvFvr248r5gomc+gA96PgdOFz6q3wK+q2ahPj0WxL2tBOA99+RAvpQiE7464jI+WLjGPSzm7zyQrww81clVPdP3pL5e0Vm+/n4aPWN2/r4S
0pQ+iABrPZ6rAr7o13i9LsB6Pr6/rj5CbTe+wiIJPmZHGL4Vk2i+pjU3PFZEZj5lZc+910xNO4DLnz68XsO+ovU9vki7Nz4D0mk/iPN1vqN/HL7DihU9
MyyAvg/eHT7S36E8m5wgPSVlhb0hzH++/2CxvkMCAT47gEg+PxFAPI7cGr5ohbg7DM8aPrftM763Oys+OeGRvm7vGr5UQ6w+gDuyvR9Mmj5QvpA+oLEN
P/Uscr6MApG9xwSMPodH/L30g4M9HIGMvmZ0nb1JQyu+HQBDvaveJj12qtI9blYDvtZEA75oYmM+epUKvhIz7r3vT3k9SjoJPS9mAL+lYRu79LyHvL/r
9j2lZZs9RznNPl3JIj6hrBs+NFHYPj9G+z0Oj0e+ZJC/vmCpwbwRFjE9x+zTvIfBZz53bCy93g80PcMPfb4ljYQ9+KQuPkGd2z3YUNO+y3srPkYm3D30
9s69I/aZvCo0rT5IPD09Ia8GPkrJfb4tiUO+lSWsPbdIeL0jFGS9gFwwvPyNOr6v0FW9SVCPPZ934T56OPQ9SBZIvn743r1w/7+85uPPPUm2XD6zSGc+
YSVcPckHB74LJdc+dekKviYDAb4JHoI+3Xk9vkNg+L2pwQy+CS3ePoZ4y71NJ/k9/RjHvH/5Gz5G01U+mprWvOxId73lBX2+3utSPi3KB73T2Ls+y2zs
vDeoTryd0UM9MWgOPH/P8zz1ZYy9g5G6vlBPv742KF8+4qykvUzTAr3jCbC9JJQCvmzdaT7PEJk/DRyvvlZPPb3mpPW+RFf9vpDlSL0qnDc+TJdaPXN5
+D3PwQc+UUW+PajxYD0jZv++7dY6vZ0fLD569gk/tGP4vb0fqz5NI8s94vvyvaCb3r6BsgO+pwuyvkFAcz4tMJU+nTDzvmA3T71+Ugm+sKSKPokFCb+f
wGy41/R1Pt58Lr3v8Vq+QK4kvTu3y7wKa4Y+b+ktPih+dT619gO9O8fiOwht2L18fOC92XrbvrmOiT7Vz6M+W4AyvDTJzb3obbK8ONWtPTfnzz0mqj++
S+gFPv5ULz70D+i9nEc8PvCqgT1V1ZM+8uwnvhO4Hr6LKLY9a90qvPke2jsBjiI+IxyBvnTyET6DooS+xr4svv27Jb6kBge9UNzFPXf5fb0Vj6e91kuC
PWJnOL7YoJC+E+wxvTRtEb1lhd6+CQh3Pa1HHTyPu5O+vwGyPdtZST32v649SVHavMtqsT38Ug6+ZjUEPhofA77vbme+53ygvVSsijwsuZg9Fjw7vRs+
Gz6J3Ma9aSdEPrkfuD3cBMe+JOSNvTFNzb0XOZe8DRvQPTHFFD5RXgg+91OAPnkDmj6ojzE9Wcg4PmQeFL60XjK9AW04Pg3j4z0xuaG7G05qPV8ah73z
4tm9SQUDPQBnSD575L89zOZsvkRG6z0WKwY+h/yDPnfEST6ZxLk9faxwvW/wc70OV3m+YHrBPIjOD74lkB4+BY0TPvEE8L23y/e+4ifrPYzxqDvfB1i+
tCh4PJ2fCT3/ab296DyXPnhhJr1Vrky9TKTYvdo1/j1M3LC92XP5Pa2hOj0vvxc9/jtovpTZkzyUYIM80uiqPNSBur6OaaK9mOy2PIIGi74BdL89IBKA
PXRCyD6CWSi+2R7jvVmdmz4sd3c+DmBGPsaI9r7fx2u+a36MvnwBUj4uFH8+GZaiO7GVLr7Xzz09FN8BPbmECD2Dxdi88nfqvIxOv75THiM+p4HFvQbT
CL12E+K9cTsCvvxeMr5s0RQ+dwYdPUnpbz7x3XY88XgYPvyrxb6JVre+rQ//vYcoqzpCHoQ+secJvb1Etb1Rhoy8ZuquvfnQTj6F2zC8DBAgvA+F3D02
0Hu+89Jkvdb+Izw+bn08lnyuPGyjGL48UQS+nShbPa93371QoR2+fVrJPXJvfL4WWEq++6udPcCqdL22iWo+lP7Fu9VCOT5lLRg9PEKNvX6Mhj7aC0y+
F8YMPdThyL1dx6m9XHrbPTJvjL3X3gq/kOPNPi0uc743k5m81zV9vi/UVD4dUKk92gspPapcKj4YIJM96J2LPdLI1bwmcfG8wAiKPtLxnT6F1BA+Y+Rt
PpTfCj2Obo4+cM2iPb6LK77v+Bu+jq9yviLFiL0kyBQ+a2nGvoANJj6aIsq9yL6CPmegjb0lOwm+exBdPtkhTz5DNIy+84OcPRwAHTxIBIU+f+4rvZBh
3L1c2wm+vIUkPDy2PDyUZX6+9RN4vTJKST5Vtko+McGVPj93hj3Jdy2+5fGGvikz/Lu2mCK77pvVvjAzab44eTK+pUj5vfXZXj7VDQ69EDwwvZjYwr0X
Xg2/U9uvPkg2W73pdm49YvO3vivJDz5Z1k6+9De7PTbAsD7k0UC+8vmpPVI+Nb1jfcC9iSPkvUm9sL1Sbgw/fcG6vibPNT6YhSO+gsSXPB+m274Bi0a9
+lcHvnKPkD51Xic+OyCmvaRQur3iljK+J92QvQTjBLzZz4E9DpYavpgRbT7DuAa+5zPePZa03T4123e9B7XhPF/3WT2Z/NS9ZkBcvtA5c7/hsle+yBST
Pi+NeL91dYi9RKCrvlO/s7yq9Qo+0qenPaCDAT6WAJm98IUDPlVKjr7J5jG+LLi4vIy9Lr786RS+v4sbPcLP1b201y69RqNvPkRilz25lnY+gtMBvkIf
BD7vKZw+W/8YPohOdr5NIcS8LuuAPDMUFruia+g+UROTPhMtEb7b1da96A6rvcHjN74P4ww933wnPQZOCr6Ifxy+KR6uvhqoar2SSJo+JwIHPnP4xL0l
MHA+m0RtvYWF/rwTDre+iX+KPpnJEL1FORY6dsIhvfk/lr7AYz29gQnqvWjQEb5gIrW+lbSuPqBvTT58q/U+GIC3vdaiCz5BNVU+Um3hPWqM1D1+64W+
eFsYv0GyoL7/awA+ib+FvrZ/Ej6LmSm+UQmNPcZGOL5XNzs+Z6mivshmB75gFJS9ycqZPc2r4jy8XfW9ImuxvFcCUj4gWoY9p5lUve9KFL/meNy+rwC7
vZPhor17gJY97whQPiOHoz0EPAg+VLVevtQgiD5y/eM+ns+8vtFTXj4QpAM/th2AvoE7Dz27t4U9I2N8vgnO1D3tYPe9rEALPkwDD71wLHi+c47ePVAR
3bsl3Ia+7IBDPd1WdT7c1AS+HCpvvsN0U75iskU/UqHcPi3bFz7Jbpm9ffomvsAZwj2TtDu9aVYoPljNT74vzia/3KlZvRIc9L4YDVi+iPaoPdRNyLoX
tow+a8nRPW8eHD7yZsA9Y4UXPu7MGL2ZNJU8pudoPhucRz721wu+IMhlPb1gXL4PLXK90QtVPjwCxzrusGs+VvusvRHnZD06U6g9HpGmvHwpiD1OPYE+
ggcZv7YysD3oMNA9nnQSPodq+73rh10+/OWkPZjQsb16iKk+ro/GPQYOaD29fE29LqNEvnIkij3jcBg+mFeNvrbi0DxOPeM8byYLPr6HBD0F39i9U+9X
Pso9Pz3jidk7DGbKPU1qGr9B4Tw+k5CpPxfLBT6EH6y9LJYXPrjXfDvI9ss8mPervcz/vj42T6S9wmq6vIq2cb1dz5M+bOEGvqwATj4Oh9S8Uv4Gv4Z2
p7zs94y+sWHRPrdaF70d9Vy+BDC5vlaipzzdMpg+creYPpTfND+1fB+8+Bz/PWuoHT7QgKY9LEcRvrSX4r1tKIK9YLwTv9p5m77XGsC+wMo4PLTxFL5t
nZu9lIsFvpwGL77hGx6985a2vveolD4GdLq8xyE7vTUJLT10cyE/8DievvO0ojtFWFI+BQwBv3CgwT1viiU+0UcMvuh4hD23szI+r3h0vaLeDz3ej1G+
dXlLPlMyKT5GTyw/bpkMv1RaOL3hahY+dpNDvqhznz5amz2+bc9Jv060Hb47nR8+0CWEvne4Hz6l5Mk9P23avruNnz0NTIE+2HRjPo3dGT46mVs+T0eX
PAfhGz6ouae+znuLPhhzez2U7fw9XrHSPRkZaz7WCEo+ZSG1PcLvxL1LFY29yawPvhovor5bLb0+2+5kvjfI1zwKFmq+RgOaPZ0WcT3OTVU+QSuAPkkt
GrwUhcw8QPELv9j9gb1ORJY+wl0Xvs73nL70kqI9U/kKPtSPJD6vtWA9Ko91vtDg5z3Bb34+GLeDvZkZQb33JYi9RiIVvtUwIz6iIMY9QKVbvXUIbj6d
y1M9KA8CP4w3t74bALK9jbd4PTOiLb7VIe4+Hae5PV3gor6l9aE+3pONPs6ybj4zErY7pbY3PjqwEr3NXoc9BU+VPk8lCb8LI2y+FocJPsitFT7ulmq9
uUVfvpyb5T1mmZ6+nvO0vcnA2b6eTTA+gMzhPhrLwT48oTi+XcOlvfrpIz6mT3w+nOURvlfWTz6qYT2+pGkYvtejU77ekqq+jFNGvvdSsT31PSG+viGw
PdZOGL+XZAM8+DzmvRffvj1KXaG+TO5hvrQ9Lj5kjnm9O7k/vhvRE72E7AW+BV1mvofeJr4SGYW9m+5PvkdH4b2nJ1s8/zOAPgjliz7MOqO9ATlfPpRX
Dr7i7jK99bYlvW7lsD2/XFs6riFaOrdDwL3Iak8+DufdvILHRj3/00c+zP0jPl9gwL3q59e9UIIRPt5Ymr3OWfM9RB/cPUrURj6H0s09mKiuPkxh1z3c
FJK99cTwPG6QdD76BCy+1UidPbReIb+JJ/w9NI1OvvLm871Ixm0+dV37vehWjz03I9E9tZbPPrl2uj0Gq+I9RJf6PdhsRr6O5Qy+8+2YPC+2K7wMTya9
CEnJPT+loD6Ac4u+oR3+PYoxm73LMSS8wGkivjIXlz3dJ4A+jgwyvmeCnj0sf4W+iK1uPRjUvL1mpkc+ThQMv9lpOb2hAvk9hY0WvYDeST55VEq+iliF
PkVcgb3xc3i+ydCTPcUenj6pBxq+Yhy4PV2Z/j1SC709+szzPdDMBL0Baaa9lpqZviLMsT3WqSk+T4BDvnbHM71N4pu8iEvfvep7lr4R5zM8gDowvpgd
sruaLB2+KuszvlHSEL6WFR+9T/29PWCtKT5G5PC7Qscovr55Fb4cICk9sEnEvAAAAAAAAAAAAAAAAAAAAACvdra9Ikxsvrb24Lz2tWY+bL7IPlZKGT7g
n2Q9EsEgPnRJEj6n9b491CGIPnBgnj7i6aA9rC8/vnrWATwudNa9xYq/PPJ97bwbF0c+a32NPlOAvD3bAUQ+tUAaPsZGz7xZyJ08VrIUPhAAq756E0g+
iUwtu4K8RD7Iowi+0re2viGicb4s3oE9/tmmPawKpbz8y8U+nzyKvhRU3L4efS8+zQDFPRDA1z4bIzA8zsePPr25Vz4+WWG93a2iPkx9Or7+p3O9yEzd
vWZwuzx7yz4+IX1nvvFtnL6znZU+KHXIPUvq0b1WV/E8F5HMvqsQGb/9Fg6+PDQIP3RCpL2RypG80IdovZjlIz7aWWS+0Hu2PvAQ5T291KA+QC+ePrLn
DT51WPw8uNMxPo7LYb46+pw9Z50Cvm49cb6hqII+P5+iPnZHAr2ha428eaiPPTKk3TxXYGA63gg4viSnB75DfBk+bD/sPdAi5jxVYFE+xiBtPRGjDT76
bp69scNOPeyN4LwEc0a7zAoMPaprC75ptUg+5xssPrtyFL0ht5A+sR/cOnwLnj3LvDm+aamuvtaWpz4fJG88B9GqPd5puz5kxAQ+Bn3/vSmTdDsTXp28
3huePkLoOz5A+i+92HAWPqQmkz3UEDw+a86YPlnpXb5Kgoi9FvHUvparcT7Us+i9Rtn8PKwglz6z6VO855cUPjxsWz4StbC+jTWavu/hET7bmhM+u3FX
Pt3u6j3jcGM++dHuPcl/Ur6D6B69bPClvhX81T2sZkO+PTokvQ+Xk77cSBS90+q9vVwxBb6cB5s9FRuFPZqomT5MQAE+0ZA9voVauT0c1xA+qbIgPrpu
Mr6Ysdu9LP6jPoMJND4bE8m8xtAHP0Gzur2ZcZS+hlvGvnA60Ty4Hr4+AxRAPclJ1j7O4I4+vX4gPqvFyTzsS4e9xN9QPcCgjT5s/ye+sUJcPt46ib26
kb+8sZfVvdz8Nz00wAy9WWJwvWmm6rwkIG++ZVuvvlU3kz0G9iw9XpuXPoDgHL2EZLe9J3m0vSCjMz4vtZQ+1ImpPffwkj6ye6C+lwecvi5olTyrA5O+
jmXEvoasJL6+kW8+IWAqvdrOkL6PktM+ik5/PrYHir1r6CG+mM1UPjLnSL6QoEo+ngeTPmR9tj7aVhS+9IQnvuxkJr6cT4E8AQbVvaQnBz6jDFS+DD+R
vJ6qlL1w1tc8jSSDPmO1kj6jBT4+sJ6nPr1rhbxS5iq+ToikvqnDRr0YGxK9ZpOSPqm/HD5+IkU+GOutPnir0j7bZRw+GuxzPs9Bnr2Uhno+8sCJvMQJ
hr69aoE8s8IHPtRCy72aVqw+x43UPtSZlD6i9+u82SJePrGMnDwf4AE98LW+PXgNqj2srQa/UVSWPrqurT0HShs9WeCHvltWfD6KbUu+oWTvPsS3Mr56
9RY+jOwZv0cZEL5pWZE+sBUcPqTPpz26axI9o75mPV3EEz02W7g9A4wDPjLt0L739Sw+p4imPu1GMz1qX1U+DAkqPhDihb7bvCo9MRg7vfPhijxBHO48
+mvzuxXkVb0O+i4+5rmNvn05+L3w2gi85BPhvJL7Dr9pvE6+TebUPRSPW75Ydtm+PFQbPTcFDz4+Jqk8Pfadva1NNz7mvA49dpqRPMhPez77saK9KCkk
vsiJgT4N0uy9cdifvTgKMD5Lm5c9TOSSvpZTtrwtpFu9YRuAvj5ZZzzfw4C+DOsKPiAqhz4FAOK9Of+1vr4ANr7X3AI9rSUdPmFNu72VZJ0+zptbvZhr
977iYwE+dHpCPo3o1z0hWoW+ZQSrvAjzuj24X4U9u/LzvTxUqj0hX9S9fzXAPdiiQb7uY8C8lFZhPp2tMT5nf8Q9KQ01vnHx7b114zi+KOCfPl9sGL6a
g769ZlvHPfSwlr7Yh78+Z6qOO821Fb4pEYI+6N7cvmft0Ly4+UU+/KzmvSCD6b11ug8/Sn8WPuXnlDxFlYK+Jvelulsc5D4mjRy+4CpNvoqGNj4fFbM+
kF9TPLoJ370iWw+/ACILPSfdtr4exX6+clLbPe3L+735sYK8bCf1PaG4gb2kgdk+jPQ3vXjFWb5NMii89Q5CPROpVj6VRH0+oAa2vuzFWD7r+Jg9BHSE
PvXSWj70TYU9zCLgvobkRD5xI8u9XSjvPR50zrz/DYm+9EAcPdw8KD5mDXM8Kk8XPTctkr6kLam93wvyvQsFBD40VvC+bvq6vQTmoD52tH0+jsx4PjJR
LD4tBbY+z72bvjKoBb84ugO+93R+vl/uIj6+Oc2+wsPqvaM/kL09Vh684cX3vPj7Oz2dvD4+rfaHvcMvHz4B96M9OHqLPsKPvrzBXoC9qJmYPlz09j04
cj285F3cPdgjwL5dnbY9JTNzPhWqC7xY04S9Qo9tvN3iv77EFQc+EdldPt20TD9kbuM9CEwzPYwVjj3rs/K9yGxNvoaaiDwhP+c9zDH+vVhSrj4DATQ9
+JwRPpvKZD6IcgM+1MPFvqfuEz7cse29bTqnvp+BJr1Zarc+TEgaPhHtdD1nBJ4+baA+vg94EL+RnYi8DfksPgk1hb6zXbK9H/8Bvqn1AT5z0ac+YcLL
PeahAr2Ui48+uHZcPlu87j20DoU+WwUdvjwskb3t36a+uvumPJya0D2WN+07pzr4PFZNez5FDU+8t61TPvGUjL6GD7c8M8hIvW3CzD2Qp8O8DOtzvpAk
kb5egOe8r+tlvtjW/j2lj6q92cOHvcQgTL0LE089yq5rPj/IdT5AghW+NMmXProGnb6ZSos6bzDnPFF0CD4Taps8gApHvc4eOD7tGW6+UqQEPERmLb4G
WxC+EvsqPn0Hzj7s2+y8H0bYPSyxajsoX04+1W4fPI3kRD7r8x49KdISPEtZ6D0fz5y8f5WePm/7zb33rTe+0mFSPiGucb5QRMW9pvMFPVTNJr97Mqy+
/6r1vm7uQj2X4BC+OvLovVzuoD6crDa9knwSPrxurbwwuk2+z7MRPXeAdz7ZfEa9StpNPtfr1T2L8b6+/1/ivrsKZ70RA5y7uMHNvk7k97w74wq/0ugn
vuFAHT5OEyE8CNa9PubUor0H5sG9vq3VvV1SfT5rI5k+ao6FPYaT+rzView9x1C1PV9kjz7MtCw+vEkKPiYIED4K+me9h4Chve6Gaz6kxFS99pLpPUgG
8j1OQjq+Y8oxPthJGb7fn8C+V8QOvvMoyT5t9ki+nHKVPuKXLb2wQY09hviEvQfRkD6t/Fg9R7zZvlpuMTzllYu+AMuvvmV/nj2Dczm+sJGkvdWlsT2M
Ee492WKNPZxG276x8Ia+bY+gPvf9J71VVzg+fA7dPr6pzb6eMRU+ei7PPIa0d75liGk+9f3/Pq5Fz71oejs+dRy/PDmpCTvu6U0+sWSxvuV32ruS8SQ+
tZFOPKIXqT0RfGU9ZaPePA84a76vU0y/64jtPbiWQ73kTE4+JyM7PkthkT6Ykw++g7fsPuADlD7TXzI+LlqPvhWRPzuPQgm+xNgfvmQYob2MeP+9FcZj
vjF8qrwJS14+l5L+vep6ybwsYlY+32PbPgKhmj4XkzU9Foy7vZ3RdD15B/e95/N6vNIwVzxwbxC9HzcHveRwB77z/iY+2S9qPlJd5r0w2Si9PUkYvhws
3LwTUYy90pzaO+tmvj5xbne+Vy0evm5Akr5XWQC+XT0oPtvbE761zRw+JAlfPUVOlb46CyY+8/9EvhJY6LwMm1s+yx74vbAjF75ecUa+v8ZKPojJgT4B
SYq9W9Z2vjRu073Ln3e+FrHDPL8DFj6ZrE2+JCZGPuTSsL12gSM+rCBMvoSU/zyDlXg9euzTPTikoLzp1IE+NxgGv0vWg72z9ju+8b4qvd1Kjj5L4wg+
zr57vkSIAj7DrkE+4F9nPs4/mj3s2bA9YWTivqpJsjyNcxs/t8vZPVGz9D60nAK/fhYivsBO2j1zTZ68xrksPktcPL6c1Fw+L6lPPepIrj0t9ie+DqgK
PhQn673CGW8+xL+Kvh5Azr1nxAi/w52LPtmGv73dOL+8km3zvv93bD6gosu9sMHgO2DPUj28I8W8/2vbPQXzdb75+3S9ufMnvsleub1K4ow9+ejVPRjZ
yz5+q9s9LYUEvclOY74Lji4+P16ZPYK2pzzG6/08A3o3PDOOqD2X+UI+OMBsvsCKaj13ZV0/+b03PtYeVj7tQZI+npIBPrDxib3mEQI+30ePvABYtL1v
BXE9/iGQvC8WxT13Hlq+hW3/PT43kT0zCRy9+ozuvgWj5LuAzMg+053SPRd09D3DKCQ+vIThPWUGXD4XaQ+/v1WUvowaYL3Pipe8ZjBXvrW8fj6DKIg+
qjWQva3+2D5ZbFu81pxpPmDkGr0Z3bk+ExIjvtuVLL1HtEa98jnGPTQI1D2M5Ty+b6kcPbDXoT1t82g+wu8PPjjQT74GoEU+FJ9nPd8Vhj4024S8foLf
vdS3Gr7ea2++AbAnPniipz3ksUO88Y/LPfDiaz0Bxu094bRBPqy8FL+JYUa8z1avPTYLAL5a7qc9Zu/hPna6rL6bpP267vR6PVYKTj40mdc9GyYvvTaQ
mT4zFqk95eELPgNNHT1+s4E++NCKPqn3q75sC2++JRekPlzWa733owq+wGVXvoHzVb5xU7w9Pj9mPlyEJD4SZBk9uRLNvvyKlT14D36+GUqcPrTptD7a
Wbc+0ifMPa+EHj8JAvk9gmMxvpxbML1YDYQ9ay1APqJhvr52mPq8e7E8vkC7xz7ELLS8cZORvLsAvj7of9U9xeJnunJSEj6FdYi9v1T5PWUDUT4+8Lg+
DiycvrOlhL27riy/SN1jvj2u1T3H+nc+egi5vatzAb7oxv0951E7PphchLxw8Cu9Ezrgvh2+Wz6aYto+WAcIPmuLmb75ZA89f7q9PB9X6zzD4Zi8EBI9
vBuHwLy4uBm+qO01Pj2wBj6ilkG921+LPn8r9z28JsA9gMSgPTL7xj5g6gK+WjqPvQvj3zw5rQy+ih3RvmwOWr5rOCW+RIuYvdFEiLyC07s949ICvq0C
Bz70MKQ+u5g/vQI1Sz14tKi+B03avXwC4T20mHw+0s2DPgZMXT441/o7HZYFvqiLZj5suIg+eNeevZMHSD2QeZk+dmiEPPE+VT1CcDO+RAW4PXCr7L07
Nd8+3eC4vi9eGr0NmZg9+kaXPlb5UL5kDVe+gWGEvVGq3j1P5le+tnmvPgBLMb0sNfi979BJPrgynD35dFq+lsjRO88a5L2azXE+Lz4bPtQkqD5bUkQ+
FC6XvmZ1Gz7+SCS+wllpve1lVD45EBo+edybvege4L1GjFC+JLqEvv0sVDx5YnK9GCufvdltzj1myeI8IUtEPTVHDr0BKTq+wNZKPv6ZEj7/hUU+Ihq0
PVXoVr6Q0Cs9sxFWPupsUD7U77W9u9AzvZavyD5To4s+Gd/8PZKVq72LGD2+Grc7PvzxTz4enJu+P1azvbfZCL5Qg409AAAAAAAAAAAAAAAAAAAAAISx
jr4tDnA99VKIPTENEr+xcio+GAtXvxaYmTr5tsM9qm8Pv6eSKr+b5Vg9o64QPrJa770tgSI+SAi1PP707r1Rt707pXA/PuN8izytvsi9SldyPuiKe78K
yGm+fXPcvVi7aD4Vdxi/XFdPvpVa1rz9fAE7kFx0Ppt3nrxgL5Y+Bz2APJI10Ttlp6s9iasLvgXYJDsu+QO+8KcrvmrkMD6rGOy+Gpt7PsVdjT3aoQc+
R8lqvgSSeb1GogU+i4Vwvgy3hz5+GDc9IReBPdEo6D7uYcY9y1Aovg3Q97tM8I69+5pEPpZgrD7v8qe+O32+PZtj6j40uFu+4/FVPV6XHD1aZkk+lW4x
PpOPpj2cm6y+us5GvrXj9r6QPQq+4Ww2vnEMkb1GVn49eFc8PtY6lT6LMow9zVQOv7BP+r6ku5W+/DvJvkrrqD7GOo29M4sUPphd9bzjM0s+PpjAvVVx
3jsnPRe+WBbfvsq8Bj0FzIC7DP+SPmG/lb5zVHi+cCSUvExxKr6L6QG/HgQEPlWB3D7s1cM9KS5Evm1MSDyqbje+UYtVPpFihD7ywa2+600dPgo1bb7p
4aW+JGPmvR42675RH6E8lc8Yv70oPj6MYak+8RmrvZJp7r6zdUI9rzxZvom/oT6QvXa/mgQIvrKBgD7+okU+Dqz0PZw5CL97zvg+fGNxvi7lqz4oThe8
Qls5vvl3o71baOg9j4uNvZ9G1z6UXeK97NtNvouFiL6DzxG+4EIbO0hq1T1VIe09a61WvnujAzxUGmC+YVbQvCorIr+qZRC+mAuqvvPQC76ZYqq+UJTM
PW9tlbwvEzC+Xalzvt2HmzwY/gC+yi6QPDp2JD7kmA++p7OoPSGEfT7o1ME8NHRwPknoVT76wmC9qpcZPj/Z2L1ekR2+jj+JvUghqr4GFIO+DfvwvBfk
Rb3RaAo+ZSOmPk1N2T0OXkS9KnurPiAOhD2oZ2o+lGYtPoTIYD1ArVm+Xo8APfjL2b0KlSY+T4MAPs1rz76/hna+kt/wvfsR5rxPFAO+8dKKPqWif77d
IaG8k3iMvLCuHj0qBcS+w2ovPI2vrL6M+Yc+t8OQPt2V373rwBQ+BxG6vmDphr1pPwG/bZZ5vkALbD1WQ5s5Yy9pvoPjnT7s6Ss8ycmbvisJTT09hwI+
JhxlvnSqar7GHPy+wdf2vdhXD7+O+BK+oDaJvVkcUz6bXf692FwUv9ANXj7QYrK8ni1zvQCotLwFWOm+AUoXv8AEKb6spXU+jFHPvUEDk76KdPC+Zj7N
vlvhLr6hgyw8qPOqvoMPrD7EDc2+8pMNPyu+DL1hutg9TaGbvrTwgj4/CG09uyLjPYCokz43fTM8T+6sveJSBD5aYDA+uJTjvZwA2TwVtJA7vIGIvcIv
HL4COGe+2bFyvr7MsDy5P2a+ZDIEPp6XsDysruM+oINkvfl6ir69PaA+k8MLPkU3Kj3UL5e+1Odbvocy7z0CMse+fi41vklOuL7yeQ87OW70PWoW3T0o
9YQ9Twh4vdjUuTzrau0+gplIv7MYpb0pmec+4Q01O+RXWL6NAoO+7C2GPhpvnDztw6c9OPmVPq9S/L3yb4M+wXGFPlsciz7IC7w+w9iOPetSuL6SkW2+
OwQbPnwwir6Bi3Q9f5UCPj0nyr0+3V2+ohfQvXGyNT0Xi8W+vPvLPg+Urj5vcL09AJVYPlA6DL/pwlU8Om4FvT2ooj2pqIo93HhTvtktoz48BTs+a01+
PZ8tv77GmZi+PbSTvqCpC7/Ydaa+fZAOvS06MD7FCpu+6+OUPvXuI75gAI4+NuzyvhJ+Tz6Ab/i9PJuDvnOy3T51IEi7Ax4tvqODNz2y/DE89HdFvmJI
6b4j1ly9nEsvO+/sAT4X2bc+rXMjvq2n4b0Ih0W+Q/n/PrrY1j2Z88q7iNaZvzFdpz5bnEG+ENyjPp1Lnb0nJEI+YLuRvjswHbylUfu9FMGqPfCPGD64
B8a8XOVHvh7QF7xHb6o9BvaRvYI6oD3R6Vm9UG6vPeNIDj5sXgC+YrXkvY5wNz7UiCm+9rMPPbDYrD7e71m+CQEKPuQYp72a9jE86ZgzPg5Mgj2vPI28
iznlPSD+Sr83FDu+0elAPpzJIr3MQsc8/v+KPCYm2z3FmQ+++4ovPukxsj6tSzs+YILhPTORHL8H64e+9JrOvsNMs76mOGa+Sf2NvrM44b1HXyU+ZhBG
vnsSBz4TF4I+o+o0vls1sz7j7t88X8Tsvbmd+b3LstA+M+QLvqlEEz43OLi+0GkxPdo97T7Xj9i9kmxnPhA4hD7qIaq9PjOLvruRkT7P2FI+I1pSvkmv
Hr1zzYi+Pd7xvfRT4D6EtPI8o845PT5LKjxiqHY7nbglvpv8Vj5yy5M+Alunvrlq7L0SrSU+p/FiPO1ihT4baio9Zg9Nvn70xD3vJtk92JkLPnNL7j1c
wDy+iYIXvr8g+b4tlhE+WL8IviGtmD6gME++WN5HvRWnNb85T+k8jZAfPum0X74oLau9qdilPu0m5r18K2Q+tDfZvk8xaD7dcoM7Q0AtvXq9F76WLg+/
rhIIvvg62T0Yqvk9V7LSPE5KSr2Wxbu96N8lPrpUoj6lVME8O9unPWcfAD2TvKc9dN8cvua96L0BeNI82FlCPoH2Zj5YHAY+d8BOPS4lcj7ks7E+RQAK
PnwfrT3oMbW7TtLcvVfSQL6z2qy+hoSgPpAFnz0A94E+UECKvetZND1I19G9fUC/vg17v7ysWBU+DiQuv4jCSr6tkiq9h9gZPpK1wr2CruW+HW6TPZKJ
lT7TXX47volCPk+jzT3yKNu8sIofvg3z5Lwff3G+GFEXvi/LqD1m+sO9CjYmPhTRY7xCl8a7+1R9vQ13x76nhCM+feTTO8xdfryBQlE+1DsKPjaOn76N
EiO+JBLEvS3UMz1HyVk+j3UGPlxUrzxjaxE+5TCEvnXAzr4Nwx6/p7UlvvEtd75sLms+UKasvWbWgj6RU3e+q0jjPJ52pby8HKw9S/6UPfrLHj48djo+
TV9JvVZeMb6WIYO+x13zvrfOmb0DaFa+qCdtPhpvlD6UjTM+4quivg9SLT7l1zk9cjzJPMonkr4XJSO/1SwsPrVCgb24EWY9RqXBvlmtC7/q0Ha9DenV
PdtvJD4ZxVA+SjaRPpHgKz3XsDk+uVQFvyrQYb5dW5e+qBLDvib3Pj6FGgK9Rl+gPW8rST5AHbA9bs+4vcph9b2rql2+g47uvsw19jzTgog9nSlLvrb2
MrzLYEe+APzmPZc9ez2pZQ8+Fz34PGyAOj7ogXM+zlXmvgruD75IO8W8SdhuOlfCib0rk6y9R9Mnv3TDAb6+PFe+y00aul5Lmz6C3fo9fYD1vl5iGD4Q
c/E78pZ+PvfLJb7Mc0a9AF9CvhOdxb4LgCS/vtFOPtpwe76+z4u+0m//PrwEgb1c3jG6QxtGvcgVED1+FLS+tPKiOp4xyb381u69wjWZvQ1dTb32fBk+
1NFdvdqXC76N0XA+x6/bPl4x4L3+B0k9gGeGvuSIh74IOES+jncSPFfisr4F32O9YpAOPrAI9D0IHWU9um6QPuSlnD5wXA6+QuZhPBXzBL/dhzW+tqGx
PVrLc74d56u+nur5PTRobr4lZUe+41cAv0EAoL5EPni+CkD+vt7CCL6rDs09se2TPie8Fz9Evam+cJAtvbz0DDhCF1q+0mg8PcfBPj69xFS9U+fnuQAs
Bj56FQu/nEUgvERkrD25uCi+Mo+Dvrykuz5mX9q+qOmRvpMobbwvAqM9/ROzvQ3Ebr6niS89fz9AvQ/a/71taCK+Kai2PY+6vD3upgu+C8ENvuLyCr4b
5ma+QjuAvS2itD5ESEW/QJyQvoiyMz3SGSq8wpXOvvT3oj3BvnK+3JUXPhB6VT2w8p484zF7PNrEGj/c95I91VDbvGYEiLyejW2+8g2KvM8RiT5oNoc+
AJ8cPoMxp74ynGS+dChHvlvpED7/coQ+7BNLvVQlPL4p+b++qFpxvksAsb2294q+f5j6vVneqzndyqi+pGJnPjNOyL4gJ38+b0XqvCIvvL6xwiE9lUqY
Pu84RL7bdcM9+wQ+PiQ01T4k3DO+SFqaPeKdjj5WqzO9hgu6vYfHKTxbyRm+a6pZvtpQYL60VHK+9E4QvdrFLL4E5eu8X3JbPNmpaD25nlc98p6svi2x
9D3e9Uu93UcIPkmPWb3/Jui94YGyvp0LBL6A8xS8HjKOvvYdyL4pjhs9VzeZPHPb/b7eFeI98ULuOjuQjL5rEYe+8KCNvFnTKb6dp12+H2mMPE+mUj6D
EMS9OcGLPrcIoT54JEi+j/7Pvpk8mL3SU9O+q+R4O50g4T2QSeE9bYdcvsduHr9qzXA+ccuPPQtNx72uWU0+Ni6ZPUyMgb7Zi5U+Ns7ivbySDL+NoyO+
EjSPPtyiQDzouU0+w+FSvNEXi701hR0+dLhWPNgAtL3SpKQ9lfKPvIDyC7sJ+Pq9ixE8vnvDCL5IKKS9srJMPp1pmL4O3oG+Kdepvv84DL06YMa9Sr+z
PlORlD5Dy26+B3ZLPqkWG71NeyA+/e+MPs7xgr13Fgk+FRAKv+DChj17Se28eHI9vgAWPL0pwWq+diYLvgHB1L3vhLM+dysVvU4Coz0SlkW+nuh0Pl/k
67029iA+zRfhPVHDXz3gxTS9o3p1Pn5WCz2Rg4E+ke8evip21b5WDTA+yrmEv06pvD69iHw9oQCdPR2VSD53TcE94TNFvvPwUDxQp509DfujPT9OLb/5
eHo+FPCuPg9N/j3iryI+t80Avt8HgL5KRgM+lAWSPndo176oS4u9XUDoPTLxYD6anoQ9mpxlOxe6hLtlWWm9t3grPwu25L0ayjW+Gp9Nvp4fGz3E61u+
J28FPqT+OT38njI+IV8rvQ3+8b0qvrO9yeqtvh4qgD67BQC9R/kNvvw6cD4SoA0+uDCJvi2Lyz3dCJI+bcRpvT1SDz5pRR+987iaPmy2QD7N39G+zuUo
PqXgXj2Mba4+ys6iPlYccj0usIQ+G3wBP+bwi72pEgW+oa/JPZA7NL4n3Ai+PoJfPqv74T24ite9B4NDvsQWvD09p0M+WQM+Pk/cyD4Q+LQ+E4WovsN9
h77GzhK+yf/Evgolpz6ET+C8l+AxvisaFb5ir7S9oh+yu2Kasj52K1A9YEIRvgR8Jr696Ze+2wRNvX6zHz6yHfK9VsrTvLKrP77FFP+9paGrvTb+ib5E
mQi/WDJ7PvG5cr5EOoA9DVguvKP2P74WjgO+EKARvuQsEj/JnVA+dNzTPY239z6Utoe+qjFFvnHcAj6mMKo96LWWPuzEDb6NxOM9am/HvsZhFD479XS+
vpz2PVPTp710sww+GggVPkAnCL7WWR0+PEuFPqnFbbxMRzG9DS/rvv//Lz2+xJ4+AmCuvKjnKz6CCYM+AInMPfkbEr+qc2m+BFTCvm1nFT119Oy9GWs/
vudtB70AAAAAAAAAAAAAAAAAAAAAngN/vqxyOb6c8Ru9ol2/vG4r1rwD9qy+9BdHO90lST565ms9mAcePt5jEz6ah3i+mclsvpkjFD0MOKs9A8qbvvEv
Hb4WTH+9G4Sxvu/Gs7xCz2e+cOUDvUiOwT7LXj49+TWovflAAT5cD0K+gRY1Pcmi9L2nj8I7ZMaUPazybL50/nq9RbAevqeWwr2hqwo9soguPlEhB77m
S9u95PW2vazvA750mtO9dr+lPVVTEL72HVM+GggBvsXgAD50/jM++M/WPgyClbxL64i9ehCgvllOsb133Mk9zT/GPDacKz4584o+R9AePsJQqL2uvAa9
blS2PkoBhbzqKv2+4q5KvqmZhL7F1/I9oejlPeN/hr5bboi+/eXuvILrzb3n48c6wfClPpxQkr4mkA4+twWBPgtoKL4Jhcc9QG+XPHP+Rj4rQ5g8WT8M
PXT96b7fyiq+oWLGPkUez70Wh1U98SxDPdXtLL7orX6+4uSRvt3hQLxVU22++9uLvdM3Ir3FQYc9QTBOPXoYWD5Z58o9k6rtvP7L5LyS+fC9mqc4vqHE
/D2Q97M++5XPPNv2mbzSTJ4+PLUTPZaXqb13rju7VqOhPg8Nij2PgT49QwkgvXD2Rj4/afE9710kPjtdyT6yGaS+HhYyv8g4SD5JAMy+sdZZvmmp3j0V
pNA95H47PlLhqb565hm+SJuNPrK56D1LlEi+ZYU1PnuLzjxtHxW+rQCqvj42/j5bm5Y+My86vZqSnr6ZyDC9j7iqvbVHFb5JJW++hLnNvqoiyL7vjGy8
oB7bvb3QzL6VXsK89AHvvm6RiL3Gn/w+mEd/Przh3D3QA7q9PfIwveZUnrxlv3M+8UQevqvUDD2vZqG+6S+TPc0fbD4MrVA+MCeePMpWqb3xKog+L7jK
PgI00DzwlBi+NIEBPQEChLxtZCs+gnfcvSSPmT6XLrq8KcpsPezXaD1lTXo9kYgkve4sn7zR+Fg8Ky41PnCro75xrhC9R2bNPmSNKT7lUHm+QSTbvbvW
fj4ov4++R3xAPZj/sb2hG6w9uLI2vgsNeb7JipC6IrGvPb9z1j2fmoQ9VfiHvXZzJr7cfL6+Tin9vbKTEz5QNTA+HeAOPiUApr5Byue9qvwbvHYkhr0J
17++o/U8vh7Uyb24g8A+SIXqvVR/rr1V8aO9RAEbPG4YTb68Pzq9RxCwPZJroz3aHog+GbHnPDOLQL6dcfk9SeRsPRx6KD5GZCI9A41nPogXYr6fchC+
hU++veNVTz47rfk9SRnEvN/KGL29qce+LuynvkMoST7rmVy9MOlaPmk1gj1dmAW/W9mVvudmD7+4G2y8P4Rzvh7fVj78M4K9lTZYPe4nMj7WktA8ssQu
vLlr1L2wmRm+Fz6dPSjwEb0KNZQ+vBGGPQg2kL5frS8+yOURPWBKsb4AymG+FSBRPhYzlb7QWPE75tyPvLt7yL0hm7O86XWzvV1HSD7rj/c974YPPqaY
pr7Ktle+5giivQcAuTyL/xm93l5nvR6buTxSlSA+qJEaP/7HFz470Va+hBiTvf8pJD7bDaS9SNHQvgVCnT6UDvA9S9vJPb/A+b7uUa8+fQGyPifYMj7x
36U8He2mvaD9Oj7jrl4+L/aevkdSvT1GvN49SboSPBr5fr7cDYI+B1Ksvn1Qnzzlj5a+HAm2vePVaT73uyK+v/qxvbt8GT6qhvY9+AeJPhbaNDyNgH29
LKwZvdzGAb7leyU9zRKRPgINmj7pag0/VlCPvq1Tyj77jrm+CgdDvvgRkb2Ss2c+DDgLvcc30rwvaIa+CMEMPTdO5T5qmLa9u3vBvs/Clb6QhJc9zVBB
vlGoHD7X+qo9OT++PXhDkj16gkw+SswnPqdjFz9uu1y+2j7KvmzIVr59MIW9QewGvttlRL/WpiA+PyeWvsexCr9jqaq96nErvh1fwjquyJA+OTYwPjAf
AT8uY40+CowSPm3qor7sDky+zyWiviqATT3lUoE8cbaKPt1PiD2duwC9XMABveqeCD7qmZE+ttKYPi5Wiz0BN4K+L9QivrGFIL7bCca9+MPhPNp0xbw7
mIE91qZgPgrugj7+WrQ+B2h7PmCFzT5UGdE9txWtvBbVELxlMmC+W2h9vgtLk77XcZq+O5S1PgucGL1NPIm+lDd9vcpDrL4F0YE8Pu6kPvmhib6GieI9
tdY8PUxhob6F7Ua98+09PSW/Sj6+bOe9tI8Xvs6vHj6JoKI96T4CPs3fgr4hnh6+yX3LPrAwgzxUXKI+D28Cv7UMjL2TrFk+R0n6PgX0qj5zxR08l5E4
viWix74KkH49m4TfPTBVlj2pFYm+o8W8vnHSvL4eOMQ+0hEhPoJWrb6g50W+XvJmPh9Vxb52fsE+ANIhvXYwvz6qpVM+0abYPrGKBb4ueqG9zzQoviZQ
TD5whLe9zoPsvu2Flz4/kpa9PJONvhacZD6FAxe+yLgAvxH8Er3hlia9B1fZPndpkr2HXRI+ZBCDPhDrpz5Pyda96p4Dvo47RTyxpdm9yOoLPvgfvryL
aj++AQsKviFnZr3TGOc+S5VuO4ToIL5vYAC74uTYvDasqz3CY66++91xPRlEwT6SpOs9iekAvgBxIr7oTz++MJnuvtkPbr0YKD8+hBB1PiIa/rvNILm+
/oKdvicXBj1Iys06q0mIvoJsPzwD1ns+hlXFPrDoDj5Wy8u+GmD/Pmorr721gk2+k4/qvRIUDDuuAh0+UUHpPAomoz1MhS0+H5gpPr7+jT46hcm9EHEC
vkj5DrwKtX0+BG30PmixQr8K2aU9aTajvVUMv779Fce+JRpDPGehL77S6lA+h/cEvzBL6D1+z2Y+CGDPvgPfXj7EGhI+A0OOPRE0j75s18g9zNayPbF4
jD585Tw+gyXYvfYIk76SDH0+II9pPQObxb3DvE89uvolPFEtSL5Iw649W1K5vXhwtL6tGCm/ToPwPahajL1TYaA+eWjsvlNrsL54zTC6Ip5SPQvqIb6+
9Z08FCWMvS4mST7ISPE9l46FvWj9+DoWKk0+7WWYvtHPlD65i8y9FscXPzJju75vLFg+XP4OOhM6gL5kKuu9CmFSvur1pT1+dA2+yhcXPvhuE79+iG88
HgCcPqdP273OdSI+D0GIPDj4hr4zAAe+n35CPQrZVb2wWGA+y/P6vaSIn7wuaq2+qoHbPUYEJj5PKrW9qseDvojn7721IsE8lrqcvV3Aaj1H9ds8JJLL
PVLv6Dsmxaa+yLJpPr7vDD4Lcuy9UrgTvn9yLj2l6Jc9AJD/PrhmW77pGN6+t8cCvdlLIz4Y4oy8Lv9YvojY6L5RNK29HcQSvpaaGD7e7Rs+2R+IPiny
vTxgyC6+Oxb+vbETDb4hylQ+q2daPm31D75pca696JpdO0Yphj1Tzn69JltCPRgGX7zbjIC+LyX6vsKuv75wspu8BcgcPRfsAD8jfMA9S+zoveDeJ77B
7Se+gGaYPoLmLz2DO0w+E5pRPgCMrD2gF4G9zG1ZPrgISj7Em7U+i7oCPpn8Mb3WW0a+bzW2vWby0bv63Q29HbrPPReKvr3viJg8BWU9vYgN8jxghVk+
3RdzPeWbn75da368RcTsPgrVij2U0Oa9nnpqvmFanD6D6JY6ZKWAvN9uM76rW4M+E9vbPNtpJ78H0Au81mZZvbhjfD0Ns828ijVSvrjjBL5CzIg9LEJr
Pd/guDwqAs09z8lMPoQCMD5J3BY+uFuzvnQsAj52zdm8QupTPpTC4z4ozl++Lrl/vbl8D79yW0e+OissPKfzor4dcfm6e3eWvSIE9j1LHIS+1qXLvhZy
Lj0etAI+1ewqPmC4BD45o8M9YrQGPt3aMLxFBfS84bacvu+iBb31cnK++ub2PfOT17xJEA69mINLvoGpPb6StI8+FqZYvsJk9r4Dhh2/PUqmPQJ+Br8R
cva+PT71vrRxfD2VyMU+Wengvg4xwL26Ef2+IAYSPnb1tL72ccs8ytcOvcUoET58ybA+2dsrvizsnz4C/MA8k9mVvjOseLurrqi+vYsqvRy7zD2atkK+
/UAavkmpIj4Hrl++JDZBPhAHaj4/8f86lftUu90Ner4q5Dg9DJypPlMZ7z120mY+J1iKvlqZTD4OZ2i+emolPjDg0r4P0xQ92TdevnUa9j6POqm9ovQo
PRvWMz1DXEy9ud3UPbOeOD9x7qM+wnxdvmaSdr2tNn88djJvPWOwaj4shag+tHeivYlzE75MJ6c9GuwVPXRM5Lz8ha4+zXfDPWnc/TvsYdK9o6/nvWZ3
YT6kJao9VxKBPkv/6T2AoxS+0Y9qPsSYx70WBcC9BWIZvhf/l74WA228eaOmvqmnA74qybM990oPPrCfuD4cV4++E2eRPaQSND7yZLu913zCPpG7pL1b
+g493KMBuxW3Hj5LPNG96LvIPdribD71cws+5j4iPntXfT13Kp+7iy2DvkVczT2ryFM+VUztPGPmhzwHNw4+TicDO1L7rLzR9CK/DHO1vRbyuj4okDy+
3BEcv7dMor3D84k9YxRxvDMK9z4mDHK+8fC2vaKanzwOUrS8bEE2vj/PGT1u+UO9uOAmPvfKbj61RBU+NwSAvuqXeL4scB88gKOivUJr3Tz0zU6+s35z
Pid9lz6V8M094v3rPb2FP77yyQM+0GMMvAgv2b4WTTs860xHPVQvSj7Hzak+rtTZvfLHUTx7CY4968DHvSR9XL7UwhU9JakvPrF14L1g2EE7kTCHvufP
Ujw1Z549lbehPn8pgLty8Gy8//4CvxY9fr4AzPM9LpFgPhuJN74p4WA+yil8vn/rBb8cH98+Nf8CvvVHzj4tcOa9yxfovoHZqz2lWiu/vuq8vgUder0v
1iq/Dx2gvYi+XzwuJr895rmNvobPgL70ulo+zFhRvWrQqb6N3TA9nBTdvaoYHz4zpqg9OB4NvmQZXj41KoK+4WkrPu0nzD4RTJ++G3tHPrRxrT0My3Q+
kWOAPbcQ1LzquSE+fL/tPSow1D4UQCU+npxpvuqnGz6v1L08YUfWPXNekj3PoMO+sJRHvogM9L3rPrI9kXV9vhianT1xRZ6+ATmsPsceFz03bcw+AmzN
PQs9Mb7g7w++TFLVPuB0KTylH8e9ibIFvuYDUD5A+pc8MRilPTT2Kb/Ni9C+RSsGvrjzDbyfJ2a+YX2YvtQLNb56NiU+uj3fvip5oL7meQs+VnrJPuIg
jb5DK5k8yEnIvUQj570FDnc+bADLPUcGmb0jH7g9UEDvPYmv5LtYQj2+dU/sveT0br6HPIW+QUPFPomE8b0d8zQ8imqRPSMVHj7EtWW8Lyhxvua3/zxa
wV29Ogdavnannz7hk3a+5p8gvpSV+z18EUs+qMziPVbhdr3MPem8nPiavTcsNr7JC18+szqXPSGulD6WGk0+0TscPis0lD4qCqu+bpFHPRtjRb+eerq7
rSojPSnxu71iRiA9CvmPPTrijD6mF+O9MpUhPQAAAAAAAAAAAAAAAAAAAACuSlK+2yQtPfqeqL48ELG9FbqvPu93nj0QhrE+aAVnPipHbr2W7Da9bKAG
P4Vy0b2RbxQ+5HJ1vgjdlT2k/2K9qDZ4vqpajz0Xpio9YeDJvcmHI706syC+PzVPvo/jer7lSoO98oFhvZewyD37Bgo9CRXnvEbGhz7iLQS/uVzCvc+v
+r34YJy9CHs6vqx1nL0LW/e+matMvoIjeL7txps9N4ahPuBJlz6IOGQ9YGHcvoAlmb1wgTY++lPAPTvQ9D3sBrA9clvivheOMz5Q+v2+LpK/vOcTVD0p
Xvo9lRdrvkDuCr6rcEc+ShMDPl3f0D204hY/5jMXvbMWnD7CofG9WZKxvm6lD77N1xk+mV+ePtF7nz76GCY863VwPlYUkr49L0m+yw2Nvm4GuL4hex29
ogWbvlwrEz2ssuu+AExevurzmL6PGoa+41wpvvvhhD0zIx4+IciZPUlQM76L1ne95AM9Pno5R75dYUM+4JUzPl3cgb3mbQA+P5UjvTj2VD7/xLy9bl8n
PFSme77iv1a9buWPvt8FSr1NCF08D0ikvumH5DtBhXM+J8whPbgn873ZMFY+yDlsviEISzt7+ZE9RIqfvfhIEj5YTAy+CGXhvX8eer4315Y9FEsNPfhh
0r5m2ys/PvLJPBm6mj7XiBc9f7utvUGLijvx9AW+BlPKvXEWCz5nvV4+7mcfPnGgEb/cBVa+2Muxvgma+L2gxFk+F9HNPQ2iU775ENw9Bg9nPRV9Gb0c
6IS+N4ARvus8h71lK5Q8X++HvkDYKT7+TQQ+uvevPg1KPD6z3Q6+zuH/PbAA+T7rEj0+S705viitfr1Saco+xwqVPjx/PL0Jhw89EImrvu433b6noOi+
GHi6vcAoAb/4E08+uifDvQzgAL45VoI+jDevPSyWKz7OQzE+ZoQYvnjSw7wy0oQ+MaMtvX/DmDxHsqS9gfzJPayftDwyF+o8hzggPVC5HL2EDi2+xxwS
vvEBGLwBw1Q9udEaPvaC5rtIb0+9sZEdPS6uOz1gdB6+0Cq8vhIJDz2PPLO9q8N/voHwTj7Vcow+CduWviJqs70l1HA+jfmMvg5JoD5L972+1ieFPkSw
vj1thhs8fVD8vTYVir2b4Ck+Nn4TvpuQjbzg4nm+JpAZPt53O75kil+9VNW+PnPmub79n+g8tg8rPj4bNr42Fpy+dKfEvopXdT3IklY+tmbRvXZk1Lyp
iAG+GPE4PqTwbT6G54C+LggFPQQEjr6gkBA+8F14vXOayz7p6LA9gqJYOyRYZL5FQtw900fLvZEdWb5fTGy+iyH1vUSgIb5tEIC+a1bBPfikLr6oF4K+
wt8FvrZTyL0FHkG9DNgLPn5jXr35274+lYOnvoYaL76njvw9+wYZPsgpRL5d2gq+UAx0Ps6FOT5PsMk9glm2vnAna76tsjm/YegSviTXsT3rW9C6KNcu
vktpdL6Pk8K9Reg/vnG/zj7Lqec+eAH5O2dCyj2gx3M+TrJHvvGLIr06EPq71R2Mve2Bcb5IWHc9N+IZPqKKV7517Zu91ESyvOL9wrv+ngY+MGH3PY8U
yb5P2Ac+WP7YvgXgpT6RlEK8BAPQPlDrIb5Fh/s99KBlPdQ5Dj4q5Os+JGT4vYR0lL6NVgS9wMs2Po09ub3VuoQ9PS+yvRvqR74/706+9FktPTbeCT6G
8Qq/z50sPnBCADzoKIQ+Nkw5Pndvbz4T7Yc9fN0JvqIydj12cas9hu92PNlQRD4YZCo+0xkivRzKmj7Lv5W9rpRwvaNyOr3b6dE98IhDvggYeDuv3Is9
7ZQlvcOkkbvxeCk+Ji8Pvmr7Nj1oJfu+1HY/PgDlgL6K2QM+zD4tPmSJm76sobq9Z/OSvAoMKD6gUDW+Vh9TPt7VYTsiIYG+T0smvfJnBT8avTa+j7mH
PdARQD4NjIg+NZGZvqppqrzcBdO9BQxjveMskTzjxYE9HISDPNseHr4TPPk9rZUBPlYypj7U+us9DhGBvq6hwr5NDrS+RFj+vd+cRDxgt+o+c3LmPdpO
dr3WicM8Yi4tPohNi72hXGy+GXUFPAq0Wb49zB69KtxYvY9KMD7Qik4+vFamvrl8JT7bsN69BLCGPhGjtL1T+5a8ATPlvc0aNr5TF6+90kfFvvVYcr0b
AF6+U0vNvgWH4L5IQK881QW8vP/Ntr3ut7G+eC+6vXDD1704i6Y81z+OObVHD772anM9CNeAPlxMhr70cky8UM6Muw1S1j0WoNa+RJIpvtH1ZD0m9KY+
LlPCvnv6HD4h488+xsQ3vqytr76igFa9CjVFvuy65z6tewi+uwPWOisEvj3Pj5o+eWmevUI5Zr6s1f08YdqDPpMgQr6FVaw+GVN9PGUF6r4Quag9qWLe
vXQQWD5QBQ2+JlVwvIiFlT3UImy+seElvpHJzr64fGA+bnXmvvZgsT03V5k9xA5JviWpUz5U4qU9u0bmPMCTcD1UD229DV9CvmrAcb7mwSQ9gJ0XPmB8
rT65InC+MqCYPf7KIL4QbnC6PPp0Pqx5pT5Yjma+hnfPPU0ZjTxPIQy+8EyfPVHGwLxZq4G9fDrAvQWOhL6jh5k+hCD2Pfksy70fKIC88CoHvmj8Dj6s
VAy+E7Z/PZUJtj1Fukc9CKGPvcHHgL1Clhc93fVDvqSlkT6e26w7ML/lvdqSpD47Hpk9Y96Fvaetgz6Yykw98Xo8vF0zKb5rLJY9q7rcvdfQDz7sSxa+
OUjRvCtapj1EwQQ+6P7Rvkta7jqsvqy+YLVCvX4fgL75Hug9mKDdPTn6H771hhQ+bjQXvpTq+D1cCAe+u7gePo5BF74Ygz89EjiBvpz9eb4JcO08tHGp
uoACEr8ocuW84UMbvG2kOT71uWs9HYIiPtVIuj2TXb+96o+jPVMt7T63Uhw+lIWcvnq2dr6UZTi+xigmvqqMK7/hBeu+T5pfvj+TnD6r8nU/Tb5CP/Bi
977V4nK+nWcTv9r7Lz4pWAQ9ENSUPuRQbb5D03Y9DsjDvgl1xrwYKqW9MdzevbfBiLzH838++iuOPcfMqr6zOFc9SjlEviTQOT0rp6m81lxMPgh5db6c
4XK731UAujTpBr8Kdsa+HJuLPUwtp7wUql89+Xkjvn1KV75SPcm9ptqcvc1YeDxNP7e860/IPdCZ6b2My4a+v0MLv0ewFzxFo96+fqUIvlg9ZL4F4pO+
vZiCvESPUL681gw+YT7jPfzbjD1L5Q0+gc4cPZmHvj54EAA/zSJBvVom3L288Ng7qKfRvagGzLwyzj++Oyn/PUL5wr6QkYS84gVZu+J/1L1SbPe9p6yf
vfrlBz8tAbo+agoKvdlB+L1RmRW+OdoVvSJTKj7GLy89p3rtvX+ihz4YZ6K864yGPnsQcL4fFjW+VWWAPjUOX72i+9O9EHIQv6dJgD2NebQ93LwNvT83
oL0WiB++x/alPl8eS7/lfqU+4pcWvvBcJb7b/Gq9Teq2Pjicyb0jxyQ9VUeaPgncyL3QLrM9XiuOvj53nr2Fy8e+fUEBvRpSMr5RowE+uXMLPqRV4L2G
O7a+TVGhPkfK5r3NoZi90PS7u/rCj7yGghg9R8uAvp76er6CRcM9A73zu0LIEr+UsqW9nXVbPRo8eL7wN1Y+IBGMPWYWPT+3JwO+e+QOPrFJrT5kSsw+
lN8DPEuDur49eMG+10/IvNdLBD6EMIy9C9TUvdO2lr6PRIw9/n0NPeT6OT7/77A9KZQ0PlMDVr14myW+Yfm2PW+CLD6YfdA8+3bGvWj8Uj0qq0A+AYgJ
PmEl+r2EJhi+QNI7vNWJKT71ay2+RC8KvmO5wb2CCGm9IwhLvu3HiT1DWkG4mRIWPlwHhz4sNkO+EyAXPRTIEr5KtwI91hwTPvm1s7xdQ+s8WsXFvXJw
zbyPzNc+esDQPTCqMb7fvDQ+rMVoPZmOXDth3Em+LHo1vi4dDb3x05e9fASuPe8EyL0rf4y+NPhmPt8aer5RPM2+Dj4MvtQfSb16soy+v1gsPw1ZlT0O
Eam+GWyLvn85Jr9N0B4+psqBPBGCMr6KaWE9kzi8PdeLFj7trBo+V49YPhFqUjy8gVi9ird+vpV5oz6Ogdk9gf6sPi8JDL5odJi+z2FFvXXuQD3FWke+
U0guPCQfZL5y94Y+lvLBvapqdL6gBEo++TC7vlFqMj4x5Ym+tszMPQQilz01Ox++phklvvMCJT51EbW+3fQZvLBfdz2+VB8+NO2EPRE3/b2P0E6+7s2b
vcdUPr09mxA+GEdPvYceEj46m9u98eoqvjw80LueFj09MHNSPoImlb0KeGc+9oGqvpZoZ70Kvea+TXGaPnIIhD5zCho+Ip9oPcGK3jyQRie+DoZvPrB6
yj3xSNW8EMzPvQIeBD6tmEc9DywuPhY+7L0HC9S8WhAbPQh2pjzcone+2IgVv7XOn764Hcg7Ni6hvqiCnL1gfes8klJsvtGnRz0TOLS9y9fBPbe/wL5a
0fg81THCPWau3L7rJNQ9R4T4PKKkwj3KCj2+SWQGvY7TjryPNqI9VBzDvIYgyT1xyQw+X1e6PpLzeDwMBcQ9SQG5vRAbmT4gj8w81NcTv+zStL0SZDy+
J7iDPrQnRr74TBO+MCtoPXCTib6KGuM+h08KPgipw764Lx4+bE3nOxNPIL5zcIk+T0/RvRHpur3ELhM+h+ZJvnEsLz32EZC9z3sMv84xbL2RuJS+LiRM
vUd9Hj46o5o9BSOCPur6wb0Yhhm+JvpBvrA6Ab+Cnwk/URTzPfO9z76jGAY+fi/SPuxuUb5NO0Q+NR6+PpSBLr/fqcK+72mIvrluzT5enFu9wWnVO6EV
FL+AZVO+iAclPQGRwLxPspS+fo1tvv9SoT4FOCa+DOVevdDm9D0MVBu+N8RUvvQzPT5QULY9dPmovertGL8xfHI9pE8yPvJJkDtW6Em9HoqrPrwwyj1f
qO89K6uTviiLGr4dB0O+3sFnvjDcdz0VRoS7W6jZvY5YYLzUMoE87kP8PbVRGL6pycA9zziGvosbSjz4t229Gb73vQ71fb4VCOw+bpkGvxN3Cj1XamC7
qu6QvRzpHD3Vv9U9cDGRvny7Tz5Rzug8gU+FPm4uFr5Z9lK8g7c/v0dwjjypx1S+1oocvryOn75nrpw8YN4uvnPSD756GiM+uNhuvm0w7by9ioq+puoK
v9BxDr2DK5y8dBCAPskWp708wqo+S8xbuiDHzz7L/9I9T30tvg6SDz2MyDs+hUPavWREoD68Qb09aMUTvXPX/LzIo2M+siqzPfIsRj2jXam+EORavmgk
fT5qSau7C8TzvkEZ/D2LA5C8KK1jPZfJub5NlNa+DSeYvRpmhL67GUw9bQERPiulYjzGDS2+MmXmvUGzKL60fDS9G0eRPS2is73jCbu9JNyZu2o2AT10
/B69Xsjpvp+vAT6UxCQ7nT+zPXmx5D3A+Dy+0WgWPo30xz2TJmY+DX34vs/VX741tt49AAAAAAAAAAAAAAAAAAAAAFgkt77wecA+4KftvuejZD0etTq+
KTvCvTJdwb4O9gu/HFyHvuy2Eb7tNBa/pY8FPZCZy73XpeG9664+OuFd+rsDwD29POJZPpSecT6OIbe9pXQpPWCwMD7u6VK+FE9YPVVMKT7f+Gm9q8+5
vRLjtD2tshW+G6FjvIsJrD7QnK0+4VgHvi3gBz7B1pO9bTtrPoDicz6fuhm9r2MKvzFJx72pKbY+kj68vnXoHj6qx7s7XRq0PEF2wr0plnY+TErOvgKO
jr4pjDW+dHVtvlldyLz7dRA+eFWmvnAhmj5xOEC72i03vhOPBL52PFK+tGomPtrimT5N+o29FhnFPen3Az5vaS8+xiklPmfKaj07O9q+zQFwPnz3tzxz
fkq+bzMdvg4uLT1qRyA9OqyrPcZ12D3fDJ08npcOPoz2rb6KhCC/MbrMPtpv0rwAdkq8kZ+DPfruqbxGyjq+JT8HvqDSmj25Arg+JiKrvHqhJD4UKMS+
GGr5vSucGr1Ail+8oyzjvmueiLxOyg6+lMNIPrF4Sb0iBBM+gQWovpKffz1K5JU+jsS6vfU6XT4Al0q+uZduPR/fSj4dcDs+gz3sPOtD+r6gL129ZH0T
PpbD8D3XJcK9QXUoPYeUyD3iH2q+mt2TvYFSHb4w7hY9dMpPvojADT/Mjcw9PclPPtBpkD5SfCo+znqFvbmwpb6NdMQ+BctXPopxDr63zJq+47Yyvoiz
Jr1gaNO97jwWPnIzyjyVjWc9v9/UvXjpI76fs8m8h0nNvRXtPj5u5Y+9o1lOviSgk7486lG9/VhJvouygr5g1xa9kJhWPVt/Xj2GVcw94LPnvbK/H73h
W+49Tpu7voJoRr4Fy5O+YS+RvaEqj77RTwW91D2AvrLgZ7690Nk7DF1bvhy6kD3xPji+YQCSvmIYqL5FdV29wB0zvSviCb6yKOc8IIXPvQCWq7rRZs89
mDwrvlr34T0Agtq9SFbhvS9xBz7QCqE9fbz9O4mTk71VKwQ+AFBIPp+0zr7If6G+byAUOSjpAr6JrcA8RNaUvrhnID10jpE+vOsZPnealb7Re2u986Bg
PslEA75oYGy+dRHTPgQMTz32qsu+5jmOPhG4Vb//7Bk+I9LgvNzLYD6n0wA+utl/PuuMi72mUMM916ZbvS13br5wpAA+e4XSvmpIPrxGWhU8KnLmPfhF
PD5B0o6+r4xvPhKdRTwZVye+pOmVvkxJnT5qnY49sMKKPlMnCz5iRZe9QXl1vvBpVL6yY0K+Lm6YvFvpG74xi7c8CBhvvj8vdL7ND/U95W/fPZW0kr1T
Zje+G+SSvMgDGz6DWCU+EP3gPa74+b1IKAg9VX+FPWYyDD5zLaO+N1aJuzfe2LybbhS+GHDivnqtab7g8Co+9A/HugSkez6E9yM9dCyAvxi8t77b5z49
dR7TPp3wk7wtwT49QSAmPoqyGb7gwpU+oWLzvubXMz5o/6c+wo0UPogCUb4Qhwy+qDA3vDFNL74AwLA9qCwWPRXxeb1361w+7jUHPukB5D6pnic+/3fi
uZ/WXT1Wp4W+ny+RvlDOWr5j320+QAFvvhYPlj5Vuvo812/JPga8Rryr3hQ+HzMHvzQVRL4SCv09Jj9kPsVGQD4taBu+ViXCPtns074T2Yk+ejQsPZFi
oj7bc507AyUgPOjhtD3kEae+KwIyPtAAhjw2mD4+W9O+PsoIkT0Lnug9KjqEva8tXr6yWIM+NiP2O9y8HD8Vc3U+fPKhvd0VJL5hIHq+62CZPplxQr10
8sk8EwuHvYofV77mWgc9+Es7PkUNgb1tkaG+KbrLvSKh2L1CJDM8etq/Pu0tWD1gS6Q9zLJwu7JYkz3wYp4+g7wSPtci3T01SCk+V1kzPZcGUL5GAF8+
tgclPOtyt7670cy9NoGXvveq4ryKdnC+l6aYPjKu5L3srfy9GBdqvkpU4D1B8t0+sxp7vVu0QT04o8g77GrTvt7Brb27Z+e8h5bhvTL73T1q6cK8VBz0
vQp1/r0Yi089/nHtPsDEEb2h7Sa97Og7PEaoCj1ZDze+XZynvfiGzD3+1Ke9r1O9vptsnb35QYk+UCS/vSevK74Bmz++ZX2FPsFVqL2bvKo8sVomvprN
tD3tAEa+qqDmvffM2Dxd+TA9aKi2vkCCiT6C1is9uBWOvXMSAr60W8c9PP1OPh4jdrs6niO+VJ3yPgU6p70K5T2+koGsvYwwyb2EcNQ9yBhPPngHKj48
cku+O5KVPp9ODr0vML+9nVi6Pv5zDL5a0u4+KpqhPovfU755Jby+KESvvkFRSb7E6S2/rIF1vkkIMb5YQWU+Oj0dvNGBmz16JPI9I5jEvdOJ9L2G3t+8
z9egvhP/874qR7y+RXbIvA58gr6dvgO9d7+XPRI2gr4mvQo+9/jTPGDR6r5fx4++MMCmPtk3Cz7+/B6+3cRCPWs7gr6+d3e+PP9vPqzAKz5uUYc+viCL
vbz3AT4R4Im9l+lDvhrYhj1G1eA8m+L/vDVWUD7q9As/blB0PlMdNL4pQqq9a4uDvuxvWb0K4Aq+iD0Yvie2Fz0GB7U78t7WvhzJQ7612L6+9KX8vl3o
Ub7f9dW+IQZXvgiXpT6UE36+AQjgu5SEt75XIyW/Xej3PR8EKD8cHYI9NjBKvmtztr14i5i7Mp4FPHnRE75CXCg98tiHvhmnL72JQmy+MN/xPFhtzz0t
kzi7meMKPqTRW77RG8U+uSyFPqujdD5iHNs9IVoqv1exZb2Y8mC9zml6vRSaxr7nz+C9VKIAvhK+tzvfRhY+ztrXPUmZ7rxcEIK+wFdgPiqXg74ijp6+
zj+avfJrar3Zzq89/RbXvlkaxr6UB6m+OCwaPqMMoD3o9QQ90aFSvr5hLL9E3aO7a6/oPIjvf73uBMS9nLzTPS3tJz6uB2K+/aVDPkeLDr7zl44+QGMJ
v5azyb55rJ++nqDWvdtktT4R2pM+laX8Pd3Wi70wTa69CA4ivfd65j3DrS0+a+G4PP2SVD6JAKA9pS3jvRBQDT1+B2s+cOWcvn0wObwVIqc+k1pGveAW
qb6biYU+/KUlv+SdCD7gz7W+CGswv7DhTL2aK6G+dBzCPmzQy71sdf6+2ihyPsJ1vj6xuvQ94X8bPeGTsLwqb8g8x/4YPIfPkj3GVG++AEY4vgH7yr46
Gau+yT+ZvnlkSL6nlEi7yjLxPd0Q5r56GUy+/PCTvrakXz47+KO+VKW9PSz9q74a/wm/QNaqvszpA75zIY+9JJYHPqkEzL6HSS4+QPXUPg7lS7+qxYC+
XSOOvGdEUj3A+v69rx6svU1fsj5rj3E+A+D1vikyKT5o/RC9PqVxvl/zWzqoLy2+B/QBPvqL/L7jScM83dRyPvR7XD5/C4e9YtEqvN3E871CtoO+jNYT
v/asj7z1JYA9GypcPlDFmDxnExi903WBvk7a7b2UHQQ8VH+avfnsYD0OHFO+qACLPcABAz1LJKU9d2y5vm1qib7xKdA92F18PfdeEb7EvFG92Nq8PDWA
Lb4p9Rq9mpqvPLD4MD3F0Ky+taLjvh504b5aKnO+Xh5APF5Ilzw7ihc+8fRvvr+o6T0J5xG+dSVPvs7fjr2IJMs9fyqKvb4Fyr13dxi+1ERcPbsYvb7w
+6c+mszvvum8kT0EPlg+S/S9viYtNL4oV5w9I98QPWpkFD8UvgW+K6/9vZzk6D6xfbO7zdizvdfGH74hwAc/HDQrPrSCo72PKDy8WGiSvd/bob6bO3q+
VVkavxZUIjw4AC8+bfNyPoeUgb55vo++p22hvbVC2j0/9b+9lIiEvXsqKD0Au1+8kXA6PBJjB77pa7Q9/EkLPewldTySAne9O21XPkWhbb29tqw7ecAm
PtEw3j41z109JFfgvsH5Wjv77+Y92HSDvn3DCr+YXki7M/6XPgWn4L279m6+Tj6HvfnPNL5YuwY9WEOqvmlK5b5rLzi8yQS7voJJFb5g4Ta+N6OGuwnS
Bb54eQM+11usvtybHL6yzfY+AgMjv3BI7L6IhnO+JH9vvq8AIT6q44A+D686PdbgSj4I+j6+TIz2viYz371XZoe+C+eJvlOeRr66d/+++P+0vprCKD7e
DKe++Q+evruHVr0zvRg9v5yYvhlZdj2VIt89TuyPPJq0sDtfeOG+Oy6tu+yAI70CAo89Th+rvYQbtj2LT+e8jVSWPhjqZb439WY9G/qevlGhDr6OnSY+
0/p4PtbDWD2yDti+bq/MPY5vEr6Az7+8H0tovlwuT7yWqJW9hrvcPTCYbrw7Rec92a/JPGCzJz4uqv69CuUouey/tL5UT4895NAmPjPlrz5RP5o+Z/5q
Pq0bgz7L/cc+kQKLPcteiD03pts8XKn1PJASOb6BfQI+SeLoPUytIb5nTqm8suiMPP3uAb4AIJs9h2DePbsEjjwhqiq96o+4voBUqD1cepO+cRGCvl6Z
oj3Wfzk9KAw5PuJvgb5ILSy+ywKhPfeskTwdKok+C7ECPst+KT5Z1OS9QXAQv617Dz6SRdA9IVh/vuw9g7za5oK+WmNwPorGK77QFJ4+FMFvP+RSpb2i
I248LQ6pPt5lXT7hdWM+kUDUPUy6Gj4pJhu5ws+NvTKYML5K2Ts+lmc2PB5YIL6o/Zs9dXhsvgo7Gb3BFN098Eq4vvhfc76GuTE+nXotvghQ772yUSC+
L/cBv7qJSz7XaZe9qhfGvmIfCL6HRcm9T8+mveprdr72ILg91kCXvlqlEL6cmsE7SHmOvaxnej0uCfQ9VQQ5PmLsyb7yIrs+y284PoJ5ML4qO3C+ZN7f
vS+lyjpzOsm+JDeKPat4Oz/t/X0/BWh2vqtAu7x5mRg/zTc1P3gRsb7Xe1E80wHwvNr3bzzaOSU8ZaWevlUR7T7aB46+SdvSvjP4dj32+Lw+r+cbP2bW
577z9+28XpIyPo/QKL7xWO28IM6FvjIkOD8mBfE+1Wu7vt5Db7zuyS68q6FHv3Mcmr1NIAO+aSD6vjZ5rL6zuly9QuMsvn0r171iPw279VHSPcnjOL6+
yEG+94sBvx1+/r21Zhw+7me7PITuq74UbKg+A0WbvQKDSD6d+lW9T2GhPaJ9o75kHyW//BMNP74ERr4prBg9EOJMvs0Wy74d+Qg98a/2vUX4br49rQq/
VtFfvaZzZb3RWEY/ZOq5vu7HP75eR7C+xvo9PdLKGj7n3GI+AzeUPggtZj4Pvlu+XuLfPfRZ5b1qO4g+6iWWPha7jj6Nn4E9t+rWPfdvuz6GgN28LtM1
PuIgkT8XjIm+xpkrvnLJEb4wuMQ+x3DgvsdtmL2w4OW9RubVu5GGQL1hJNQ9ttSpPRxM677D6kA9uQ3yvFeD4r0j0Mk+cp5yvmFp5r1Faju+iJQQP0gi
ij73ZvM+VArjvpG1Pb2GDvC+pQ6dPfxgDD661wS8rrI0vkXwUT40kwa+EiFTvbObPb0XFAA+YK5NvM5ILz5TU4w+fp+4vvwWpD4AAAAAAAAAAAAAAAAA
AAAAhiU7PpD0Pz7l0mM+R/VlPoFZWr7tgnU+1ZqVvmpHXb43HYs+Qtdzvnn31D1Onhq9C7XYvGzlKr3yN2a+C8OsPazYPr0R2p2+gA5IPpKWBT9z4sA8
PTY6PlmKxr62VIy+F0cLPq545r3Cx109VqtAvpsJDb7o7PO9hkaCPiJsIz1v4aM+xZbYvHPMYr2wz3y+c15ePvtkLz14Xqm+Zhv1PbER5L5IxUy+6soq
vrTkYj0eAtW6faGwPdJXh73HU2O+8fcVvk5sLL5VQ+U8EbvvPY2JIb0xQa69uLRWPO1c1j5aiWa+p76DvnbdAT+a7DU+6mcXvhMxVz6afyc9L/gBPuIw
vr5Dc3i+YbUhvh8wij07JqW++czqPZoEnrsPjbq8qrpKvkQuHL4a3ng+CtZTPS7GFL5o/Rw++SMnvYgsRr77AfS+jZJ3Pg5+tLxGRho+gKqSvoMCbz4P
iDg+GtVLvlSbyb6VXqG+2SevPRx1Cj6CL8m9RJyuPY7a4zpCEtS9xgFOPQ0M4L7N36++2qaovQRptbuzaoO9FJSAvhbGQD61fJq+vEj8vQwosz4pVus8
GDFvvqYtUT5ZU9i8B3yrvpsvjDqOFR0++pbJPco1bbyPNnI8U5NyvhvYvT2Ptx4+6M9Ovv9vEz7IRRC/k1WiPjqWqD0IdcY+osLNPseDVL5ZK1o+22us
u0yzEr4T3cm+obzwvY3gOj6/Xs09QWq2PXdCaD7PUUw+aUgAPrP9Mz0B/nU9A7KIvTuzUD115dM9DSjyveiLfz7gaAQ+3aubPe4E3b19ef07nWgxPs2v
Br6Msa+86gERPbRbk733V048w/fNPVgBurvFLU89MQD+vVn5Ij4aMpG9/5ZFPsvBwr67RMY+R2slvXA+MT7l2a298d36vp5NMT6LLxS+yZ6uvv3VA76Q
3x09gVtTvmk2LD4nwTG9kDinvFcvYj4MAH4+g2IavVR4hb6EjZ28uhOQvtfsqD2q4xs9nklovYa7Jb6un7q8TXtQvj5rjL7GkAo9P8b2PXIeMD1+Whw+
8P7LvYM+lL2jiRu9XzIzPuK2TD1C5um+ABu7vXQHMr6djxw+FHievtTYxL1wFvQ+RMQLvpoWKz6sxC2+Hl4fPnq7wL1hSk6+PW9pvuW+sz3sih29A1mH
vIpQgL5DgQ4+5jOHvnxzTbzEb4K9QoUVPr/ocT2AUxa+NVcNvdktpT7pIP+86QOKvvLDvL5bZog9SIyfPqAWHj52rbW9eW0TvvFAqr5JiKQ9pReTva3P
qL2oiv+9nQoGPpYXU75WVNe+Mj5EveCb1Ty6yaS+RbevvST/7T2hB8m9Wk+SvJaZ1D4mdkU9ezhnPbMvi748Azw827lcPjs6sTtTw0u9XYjwvqwrij78
ue6+UUrLvUeD47zhI4G+1W5Rvvp1CT54owW/dcvUvZIcUr4DfB++PnP4PFMqjr43eFy+dlYNPY8+Gz4WfDy+JRrAvrIJCL5WiZm9DwQRPq38tz32ymq9
sUzyOW1brD3o3qg+gLMwPvlojT5R++U8KyrSvaISiD2KOR0+3spNPuPg4z1aLiQ+fe+MPtpBPbsynfa+DAbCPh99eT31PKi+IzsTPpHjrD3vjv89vxkl
Pe3Vi714WbQ9uyNNvlYTnj3SCxc+C+0JvVphNT5bGKG+q6cCPhZDOr0ChoC+nHNXvlutPj5+02M9KUaIvt4luj2cfqO9enuWvpt9h74MlBw+BLRPviTV
h72TBMG9yYnWPXcBcb7eSIW+OiJBvlh8zDw/9pM+DuXVPcf7mb5z4Gy9B+qRvqg2wL51AKe+9yn5PRoVcD6hMIm+dAg5PgMPvD6WLQQ9h7Uqvt1vHb7j
JKK8EX6PPRtJLL56p3M+t5+PPUKdij6N/4Q9zZ8UvkJL/zwgQy+9/wkfPnFJCL/7LQK+xWBmvTQpED5diO69NL8svk5kmr1GdQs9bJaovkeQD75bc2W+
KwMrO8PCGD7062e+dcCpvVMH6z28osm+GywzPtGHoL66q7g9mjKCveLukL2BkzM97Tc4viG6FL526i69wO4Cv+GblD43zEi+Z1qKvCB6Ib/rDiC+HWc9
vuJaqL3Q74G+zRwPPlEVTz2OUPu9QjjjPhNRdr5UcoQ9ZBmrPhaPiz4NAag9fIjHvvZKuL6XMw++HiwBvtxfK76ByGy+5Du2vPLUtL50vbw+R9eaPfxu
yT5qIYi+2P1gPmjOAL4oqTk+ClOlvikiXz6+XEI+aluHPrBjB77Ckju9pB0DPIXOLr/+DGM+fRe5vgviHL4wHz2+bOKvPedKkL50NcG9N/7WO+7lm7yF
pZE9OV+ivS43Iz6VQUq+WqV9vjXShj0UPR0+OVyGvnozor4MSXW+P74FvlBtuz1M2Ra/nuIUPnxogr4sc6Q+FiLcPe6J+j0yjpS91t2KPSXN273WZkG+
+MQlPgWsRb35+QK+w2ZCPIIaNDvZkS0+mgsVvr+Wmz02Iz4+q0Davv3Nqj5diqM7j9nRO/O4ET5vcri+jYwdvGzu1b18dLa8Sqo3PdSEJDwgVwY+xh7/
PBuYuD7Vsl2+86/RPSMYkL2Kjss9XWOnPctZzr6hyyO9zg1VvkoAhD37yKy97IZ8vtLFkL1dN0g9ng4Pvum8Ez61xKG+sPwbvo8Wmz0sxU+9NkkkPgjj
bz7CAgs+4skkvp4rxj1Q7p49uA3WvsSplD3mEx0+htQjvYkSnb74uiu9VgMXPKk/Uj1GOOi8of9qvuDs7L2Z9T2+45EAvg7pxD7Ku0u7fSVZvjIfD77X
HgO8Hs8mvyQHWr78uNo9Xq7SvZD7RL5vFIu+Cu2/veDXEj5Zk2E+rAXdvB2XcL0lj7w+6I4Svlcb373kyYQ+fNEiPTjGDb59tEc+TimdPlziiz2+IfI9
bYwGPzsGF75UgFM+QsSyvhboKb15QkY9xdELPvnRaj5lMPm8aeQ6vqFolL7EMyE+QKfNvuEe3j6l/Ik9/WaNvR6QRD17z7M+/M3XvZ94xT0kIjA+7sEG
PrGIFr4RyU49iAnjvUXO4736UIS+mfNYPqJe8D7d2zS9na8zPm7tQL7eaE+94aqTve/i6716o3c+R0JzPfqS+L16mb4+KK+NvT1VB74lkfc8ILJDPkjU
fb5bfp49H23ePcZyMr7XixQ+LyeQPZqGdj55gAm+VG7TPsqNGz4WYgo+AHuxPd+tZj3PzBA+MQzfOu/p8r27ZXC+7ra/PVAZ1r1xARu+qXKQvoxxgT/o
u3e+uGwsvX0Y3D5I1Km94Skhvrb1+j2jXYK+WR/rPccfDr4SJuC+r4AIPselhD6DSvO9csINPrT+e73dERi+9/CqPm1gKL6yMk4+rYfqvi0vhj2ku7c9
c1XdvVB7ID1upxi967OXPtqpiT35DlK+232HPX3CAz5wW8K8bdlpvQ0pkz5Knx0+K5YrPvVusbpZebK+cqtPvoOqID7gX1u9f9KBvoRcVz5fcBO+rTC8
PROFqz4rmwe92UKaPiF8Qb7A6BM9JWxEPS07jL5BH3C97nxGvfcb7L2+28u+6qQIvnjVUj3rfHY9jaANPMZP372L3iY9S1X/vK5wd70fMui7GTtwPnG0
bL3dpgA+ONRzvYzExb36r749G7TWPklsZbxHhx27ruYVPasVIr0j2DG+LzdzPSpUlr5hQ448qTlLPXCFyT7M4pU+KjScvbFOmj1xxcM9VrMIvlDyET5L
LHs+ROagu2zGsLqVE0I9I8MLPqL2+LxsR5K+gfTRvdYAbb3ecYK+HfWjviddOb4/kgk+o/f/vXvUib783uG9AQ6YvRTzub44d0G+gr2wvfVutb2xkLs+
1zbkPf/hTT4Nrqq9sdsZPgLjgj6QwK69JyOzvQfXCj2uDCg/d2R6PacEKj6+rNs+IsK1vhMIm7w9My++Dh02Pp1a1j2AwFm97tZavqXDqj7SBFi+Oy19
vj+rsT3Or6y9221aPkVQ4T3Tj5M9upDLvsxHVj6qzFg9Z2Qfvn0RQL4ULys81KYNvwn7kr1HbvM+A8mqvYCPuz7uwh8+zWWKPob9a7w/eYI+7NuBPTqw
Yr68ebM+SVjVPeDma70jzS69bVcmPgV7Kr5KFk28EPGevCOsOb4+ocg8+l6kPMSuEj6V1jq+Kc2XvZNKOL5fXuy+dlmJPiSWDL41/7A81qWKPpUuL70b
cfy+OU+TvqrmZD7ABTm+LaYYvhapu7wbVlS9sCIbPlgRxT5eSm4+pnpJviA8Zz5YXTY+fYVGPnwadr3uIbI9jhPjvdEcHb0aIqQ9aSjsPfCex7y21QO+
gM5APlYbZ75a+7w+i9fGPYEJAbzgzZW+spOaPbxOML7HUQ2+FqP3vLbAvT5rX1Q9PhcpPoOBrb6I2u48PxCbPk/f3j3F0om+ExgiPhJXwbyE4eU9BzC1
vCBKnD0Hyby9rplyvhd+DD7Wf8Y9ukwgvoiI9j3yKBo+fEU2vkwDGbyrdJ213iy1vRE/lr10SPM9CBx6vMAAub0HV7G+qVlgPYd92z6wd9G74hoGvpQB
UbziySc8RPH8vH+hkL0KKa456SAiPbyHaT6MHhO+RNq5O1a/UD4IQg0/M9QLPj7OlD3vwBE+yB96PYgsKT3+Mjq6+4Eovp9fXr6nFY48gAT/PayOTz4m
aZM9vnqLvQLyFDy5wI08Uvz3vnxVur4Sd5G8bJaFPZBoRb7UuBs/8t/PveXiWT4P92G9qpKbPoMlSLytCPa9D8zvPIWr/b7eg2o+YQv9vaMn0D6VygU+
9omIvMZR8bx2026+A5VgPuS6DT6+i0C+aQ6TvkkPar7pf5i9C5FQvrOWnL7hQJo+Qaf4vehoT74kUqM99FPCPUOKq77pQ309kDCpvruagj27vTU+4gqJ
PcFdUz6iwCA+a+QMvaM9Zb6JWKK9xH6kvOUu5T2CUno9z5YDvRL/nLyS/IO8VR0BPr165j3Wg4++mQC6PWvtGD6b7r++2QICvrosbD3VNfE9vNv6vOH4
ej54Ax4+9Tq1u1Fwjj56lx69wYJ0PoM1zzxKMYG9+faaPnM0qj086tu97FwFPrF7yTzLHbe+buyNPrN/Cr6ZtDA+tjxnvsWFHj1EVRA9IoQTPvj2WD43
YV09+9WXvhy/pLvhewA9WWCHPJFD3j0Qeu8+atwEvQe4wb4H5oW9W8lGvtp6kb797iC+MAwYvXecCL+IBSG+aH7FvZWBZz3AnMk+7JZOvbzvib3lYB0+
+hBhviVtvj6iZVA9eCyPPv71LL5OjdA9PUoFPSGeCz4NUJ69qKiTvrP5PL5eRIo9T2GOvG005LzN+om+Zh17vpBpJ74n92S+MnpWPn0IzL0/UMG+mj6G
vq5mQD4GJ8O82WzYvVGhCr0MqiQ+9j0Lvg6AtD2fhyu+d4IFva9NrTxc8JC9wUYYPjyArD6plwe+Ij0sPR3kXr7dPR8+mTPlPS6wzb0HC+g9ERCnPQCt
Qj26AjW+8+TQvAAAAAAAAAAAAAAAAAAAAABouZ2+DMYMv+FAWb07Op8+1G4dPqQZI72q2369RU79vTxCfb4QvAG+EgJSPX9BRT3kXGI+sVyFPVgPhb0Z
r8Y8969pPg1jd75Jc5u7/A34O1EMHT5TsZ+9eH6VveHLGD0Cjb891DTHPgoUqr2U7G284zHSvqEaSL5o/0Q8u/5NvfYMhr7rm/u+NH8RveWoXb6GJrg+
+un5vRkl5TxIylM9Qh36vRglPryMeEO8bnvCvvq4V75g+DU9bpFBvImuF77WwNA+C8NfPonMb7p2/cK+5AYGPtJNJLzKQgy9oTcVvXVnRD3H4/e9nsyE
velsjj6p6GK+XvxTPAg69rxoucC9oGZ6PYfVPb7znj+9KjhgPp2+lL0FqHo+Jx2gvRXBbTxZPga/Qf3QPqlZu7ypCAy/HtSFPp53q76tEzG9GmsDP0Nk
3z0GwTo9uZ+xO+wEaT7sN6e+ek4XOytJK7ujq4M+1zbNvpzaA72qtZ29YHZSvqOIyD5Rftq+SKqivGCnHD7Y/Fo+htRAPkjUAr31EwM9tUc0PhflGz5t
MzY9azskvrVFk74xIC09/LLVvIpEe76pDLQ9K2JxvXxg3rwlCIU+7ZoHvmzNsL0PomW8qgOYve26rD1vG+W8qpaave0iYb7+Wy49Q9i9PekI97zKh2C9
VU98PqR5QT6Wsb67rQJJPYK7Gb4MKf499Aogve5tXr42K4w+r2jyPQRBD7u7+6I+zVf3vRek5710zlE99B+kPZV0qz3GgLW9eml7vXmi6D2GjJy9wdZT
vltE3LxatwE+l2XovOQw8L0nr5i9298wvUyCpD7Gdwg9lWHwPIWwlb7PToW+GHkbvr0cjrx1dF4+sco0PUapWjxcJem8fwUNPSb9Dj5dLRO+dSUGPZxT
HT55BqS+uILlPVV+Br3IWIk+G661vP+rjjvi92g8layCPl0qg75fjEq8nVYEPWi9lLx9Scc9XUkEvqTr1DtWyh69cBXPPOvXqD3asmq9O3k0Pi1G+L3Z
CAU+KykRvZGggT65yEk+pKA7vpY2db2BJ2q+s1ryvQb83zrPedm8c2INvoWIGL8ge5i+2kYMPc+R6Dz5/Hk+heSOPUPJT72ktPm+k08wvrFt7zxe2ak8
1EeMPPd0lT2JhZU9SErxvNSqkb79ZU2+ATeqvZFDmTy1kp6+L0ulPrcvEz3Stce9Wbt3PQYkyD7suO09w0FJvbLhQr6lElM+oH6jPh4DV7z22wW+fTKp
vQaSLz7kL7U8DYfLvX8ED74pXXs+7RHAvbKHKL5xaIm9SZ9UvnSWyzwXRMu8DrswPTGZyb1+48K9PjBCvnMfiT5g6Zi91VgpPXh+Vb54Jj2+IOAEvzpC
jT3/zZQ+uSODviZWij1bSWy98OaJvW1qKL7ecRa8KUOLOqnBWTzFkY2+qtoovtZ4iLzmLmg+oosHPvymrLyexwy9sqUWvW9Bkr6mFAQ+8RSvvBoTLD6D
Ff+8Mr1evh9rcbw2eeI9DH6cPbDz0b36rhu9F6UEvjUOAj4DZJ0+EOJPPV/jNL7qse+9BvNgPYkaz7mzzAo+fTMuPqEaXj6wNqm93VPbvdKBCb9KlOy+
yinFPEeSPL8a6uA9SRitPiVuQr1CoA2+6kYNPgUTYL5Mh8k8FXKPviWi6L3wXIM+sUJwupS1/j7JcB0+gnzAPX8d8ztsbQM9E6SjPhB5gDxwRoI8EUz5
vde7h73NxZG++Di9vHV2rj0LFAu9ee6hO1JsgrzO7cm+m3/HvSUcmT21rIO8TRDQPdpBiz143YE+mqyNu8kH9b0YjW89ZAGrPJtGNTv0CJc+RYPpPV4M
lL2ecUC9BeBCPR6YtT3NqAa+YvSKPL7G3jzdyNC+3QIivmk0kDz9E3k9orGePvrVAr59pfe76RQDPm849DwWeDU8vDegPVFQ0r6c8xm+1bS3vZ4Fbb1G
axc9xYnHPX/VPT5IuSy9VG5kO8V8kL0MQA6+HHk6vRU2xT4Ta1y8IqC5vUzLnTxZg9Q9L3BYvcHnlz5wVkC96gFBvXfQqj7qaSO+ukAsvVdyzr02Yp89
T71dPdnykr0OgUi9FhC5vW8NOz5lP2Y8/Q9hvQOMYz4ySiy7XdjkumYpCT4nizu9T2zwPSJkxTqsbCq9ba0KPICnRzwIm4w87L7xva94/jynqFO/HfDq
vF/RpD3nUaC+qS3dvScgF70gB/G+reQiPYrdx71AiPa87B7aO6eClb41CyS+58hSvQZDuj1IuAM9FYahvMMOEr2VtXY9AN0/PrN4uL626j+96maQvXzZ
A76LI4i+Oo6/vHkLWj3ckiw+S0ioPhfzaDysHZ8+9a9ZOkT3GD5T8kW9hPDAPS1lBj6PqbE+olU6vZd8I77aV1S98EIavpH1OD3ew5E8kYTuuIFVoD0E
GLm8Si4Hvnjgxr1yN4M+ikzMvIdelr4mU5e9AquvvtlFx7zidZg9wPw7PpfSG76+Kh+96PgZPofqeT3vCIY++YIRPMisiL1iRqm9do8ru4JrHz0ner09
LBf7PpWwh77HNRC99zP6vbT1ir4UZTa+PnaSPI8qAD2Jzq6+0fGrPkWRtbu3X/I93QlzPu+UWj238Gq9Uj7XvXCyNz6VAcW9TMqjvA+ICr6ZJMg8DSkB
PpAqQL37/NC9tbBovkOOE77kFJa9J9lmPstzab5xoRW+PKipvYQyJD0T/jw+r3IIvtS0E7ufcmi+ik12Psa/kL5K9rC8O5FLvizAKD4YLtE9AvMFvbBI
LL476+E9d6R7vvchzTqxye+973S2vWCGXT5Gwxs9d+KqPXe0KD0N5cY94pyzvK7tfj1SgA0+W5y4vRtdLzxMSOI8GfEdPcSb8b31pUy9pPYmvkTTNb44
XJS9fg8RvfatF70Xq5U9IyF+vnOlBb0TzaG+cHDxvVI++77FtBi9GE4nvREqoz6auo09BOKDvSzgBT6ooCg+1tFSvrPjjr1qQxO/6ONdvg3fTr2B4tk8
sqHAPlnt/L4LQAc9dv1DvcrFWT2tRCU+DuoqviFF1Lw1l2g7XjqpPsXfnr7tida82upNvl7q1z4mNbE+9r7wvEODlr4lJ1w+i+H2PZKOtrxMuEs8BSMc
PiV0Qr7ewAG9nUOSPdjRD79T5kk8neIVO0KboD066fe+yCqSPI3Ub73wx2k+mjUhPiAvMT7kA3+9W4G2Or3Lqj1/jpK+s29lvUrl1jygFha+9QaWO00Q
KjzD4Z69cjZgvsKh/T3oV4U8tO7fvlWJar7Geh6+HEeJPPBt97zhKMc+lBdOvilGEr2+7Z4+4n2DPj7xcr1XvoO9If6gPhu2mL586Ig9/FMZvfnHdb4V
5sM9fmQLvA7d2r2ZQ5k+sPjLPSX8kz2n87K8TKNnvfTajL1a4qQ9IWDnvABiOb5oDja+FNP5PR3d9DyqIGc+TRKRvglgDD6uWSK8/su2vgaTJL3RgXO+
X7pEvAQ1J77PAZ08sN/ru5taWD0BXY291iWBPeFVkT6H0uK8umOIPuUc8j5C49A9qrmfvDTdgj0M/zo9yr4kPq+CXD3qkU0+zgAMvU95Ez7i4vM8v+5b
vuVsJT4Zeqo95qwJvrgclj2Q7my+QCHrvAyLvL1SGcm9Feg9Pq6TuL5OqPU80GFvPa+Mjzzitxu/yrwEvVNlvL3tKYy90YCCviYAcrqqfyM95kGMvk6Q
CL4VlKs62+wwPjThPb7ez6K9YxZjvFr7Vb1V8tY+FPnjPRSFZ7wx21c+6fupvHy3mzxUO7y9DK6aun5J6T5hV/A98MctvRGzSL4EqZG8DUJ9vrYTMj3+
GeG9zs8Qvk0YvL2sKA69EgT0vK6phL46gL873Xg8vX6KjT49Fn49wZQoPMxWTr316My9m8GHPqQrP76u8CG9MUfcPZmsS71Q0um9FsatvK2K8z14tUK+
S41dvduehDupQLY+ZE6UvfXntL3Lj769elNKvrYZo76NkxK+wc2YvXvo1L7JFb894G14vs7HCL0cosY+yLM7vrp2Dz5qlni8KEZVvmJJ3j2ZLQO96iuI
vYHXA7+LKzS+EwVzvkRoYr3Xh5+9yz57vhRUwT3GQrK9uMTxvcN19L5Brs29MCmuvBGW2DyiVsS+V0sEvn7epLyUIZq+qd/7vs3whLvgiUq9RVf5vS4Q
GL4oCf28LMuovOhQbb5cORO+sU1PvixFZ7wdZji9jVGjPRajUz5pfoO9ETK2PQCCyb1p3ja+uHULvY5q3D13YM+8H9gpPmYk9rxH/ew9/wBJPV7fjL4M
8hO9jYmKPhRxpb5VshK+MSN1vbmkozs/KlA+rtsTvXaTnrwemR0+ZlthvFGscz6FAg+9k3Qwvf8gg74LiQw+GilsOtLCKLxIyJA+GmhUvdzJnL10PZa+
2CBBvmHBPD48c7m7IR2AvrznKj5bU5q9/OFQvU1vrDwLz9u9hjmevkg3ND0eqzS+Ls7fu9hYS77255+9iCscvtSzJrugbDO/WzFyPLyadb1bt7q76NdK
Po4H9zzbj5G+TQMUvthpkb7z/qw8NbY8PeRiKr4G7I89Z9WHvM2piz7eJdu+OijbvqD1Mz0HjrA9DABpPeNMIT3LxwS9LiIRvtEdhT5rblo9BtMEvTNx
Zz0OTZE+A0gbvI6hc70I0nY+TmaPPZSmHj3mmHk7y6y8PNW62z4wm5C9LrNPvN3o9L36Umi8sQaoPmSDKL1Hc6++QfIzvxa5/b4f2QO9h2oxPOk7SL19
XnE9OyGTveTJbL1Ha/M87EU5vzp/57w8Avc9dPq7vkJfSLw8H3G7WfL+PUzVKLxhVDK91D+SvfQeij5sDiI/y2oTPVbGGjwF7Jy+7UTFvhtInj1h9zG9
NRoXvuZmGT5CCmw9A+tXvbjRjD5ialY9IeEAvkvGgL30Elg+BDcuvaOGwD6pj1C97Qqqvj4bZ75bKg8+kFN/vIBxlr3Eg6a8tZKevk4asDyW7d49BqiB
vbgArzwjppK9PUYSvvWGu77Q6C2+hD+Hu0lBKDxHqE4+s7ANvWXcUzxoACi+DRGzPghSHb/4KaO8t1SYPXx1BT40tbe+YbdbvSqTWD631IW+YHLDPKE5
RL17VOk9SamXvjUWKj2bwQW9DSphPi76VD0yZIA76k7HOsJUZD1MMZW+XtoxPPc1Kbxxh/08bLMAPohyKD6rFqW9+/DJO+p6h75sLpC+iLy/vdgAfD7E
44++KUZ4PvmSLz2ZYd29JD0tPenaRj2Kxa66W+GKvouneL4Gw5k9+xStPOBstb2c9T89cB5pvnBw87olsQg9j9j8vStZQj7WcSk9VOOGvpWcdTzW8VO9
8J2QvVH/KL03jFc+JH4Ivu+jRD1kLEK+38odvoobJT6+GiG9iSoLPllLoD3njIi+1Pq7u9/HO739kKG+YusjvXGXTj0JxWk+siuovqitnr66Acu8/x+D
Pstoub3/RrA9oPQqujAt3D0v2b090NUtvg2t3jzY7vs9AAAAAAAAAAAAAAAAAAAAAM7sKL3VMg+8UJ+ovRi9G77B6z4+GgmzvqeeJj4JstA9m5A7vfLZ
Br9kjw69fqxgPrgPT743xRq+jF2ru5t+yj1fDQc/Cw7PPO7KdD2d0dK9Mls6vbGTgLrnZVg9sC+cvQFoOD037xS936cdvrEqDz3grak+Z0aIvoXkrLws
A6g8fdLAPS5vYr3IkfO+I7l3PXudQ727IpQ+VFnQvOP/iL0k2AA/uQuFvki3DD6vcBu/M3uUvrXgcryl3jU9MCrevVLh3z0XNkW+Rs2YOi85br4yJuW9
ggHpvHLGrbwzCK2+Q2mLvaiSjb2sgE0+j7Tivfg5sT32RzA+o5u8PRlPgD3hRFm+0vSNvCzjS76l+hi+sREpPZu9fD2Zvgg+Ak0ovRuDFz4Imqo9YfRx
PXVcPTo0ZM89S20sPkEUCj0Jz+Y9Fo2zvcnfqr5OkNw9fBW1vVOSED4G2vC+Z12BPRNYkT4s8dQ+jPdtPvPDIz4L7O09QZwKPkIGU73udRg+ZvfrPXns
wTys/ds+79UXPie1IL7KpJc+kUYKPrectryTvg2/3xpsPcMpob2a+e2+NErmu28gYD0TbAO+1m/bPflqaL77o1e9nj13PBU72LzgGpu84cJ9vTDTxrx9
pNC9uuSYvQqcRL3Y4T89Zv+ZPQX+tbxOguY+hLdSvhoKGL5t8wk+9CZzvZucu71sso88JtKkPakCiD75W2W9Bm7cvUrCYD7iz4c+KMyrvmsrbz4qmEm9
4bQ7vifr9b0ecWG+6J8ePkmRbD7ErBm+g7VXPisXdr0Uwbq9iKE1vbDC8j18Q7I93yIgvn3JYL6TNQa+Ywf2vWda/L2CG1G+JVaSvkQDqb1td22+7UbT
vG0Wyj2X7/q90u+FvkLe571DAxU9xFecvZtw8j0ip0m+dhYAvlZtTD71A7u9RDfwPbyuHr4w4NG9A45NPr4RID0C2409VBgTPgCJO73Poc49BaHdPfX8
Fb6WpLI+d7ctPSJX472khoO+w7GUvXiaxzz8dqs9P+KDPvVCwD0Mh0I+rWIlPZgoyD0MFL09wEu5Pi0T670lRaK93oUgvicNcb5U+E6+D6aNvcJ1Cj7S
MiO+RlFPvJBJsT6zfJQ9kmg3PRZu1by3G989rlwqvtg5r73qNFG+5HRPPvEg5D08lC+9KePOPFfTFTs164e9ROVRPVfAjbwQCwg+vMrTvvZohT7Ojhq+
2GGDviJGST5uKIg+XUvYPZVoEj5jiRC+qOzqvv9ThD1vPVW+xpiuvKIM070lcSW8s0dHu3dHjj5YBIi8BD04vl6zEz5L9xc+0H1kvQVWML4sMe8+Bs69
Pcv0Ob7NNEw+eXSfvgGRzT5gcNq9qV6yvAjkMb/XSPS8VV5TvURigb0jm6e+qYNwvtdoJz6oa1i8IbcIvXryeb4CPFc+7/thPu2f670Uyvq8QLgSPtdd
Vr4lxlI+WUevPYNpAT6+0ou+k+MSvhjzdj7Qt6u9BMgwPc+3Uj4lhL08BExXvupWsL13zRm+39mRvVpjIr9jnPg7WulDPdE9Nj2IGi89+KwtPiRFET5q
viy+pUA8viRDFL7uwmI+PnSRvTDXrr78POs+L8e8PQvFx7yhwoq6zHYcvlT8oz4nXaM+awG8vUls7T6nwR++DpUCPrt1Pj6x+Wk+GkWePiHNcb4FiGc+
MMCLuwk1oL56uzU+c1wdvmvbLz3MAOm8MK7LvnHunb7PlZa9ZUuvO/eAqL7hzlK9KVxuPTs53T2lwI6902yGPQUCF77nULe7atFgPsMzDT1BQaO9Bp1x
PiY0wr67unu8uceavSQ1dT3f04u9q/pavgLkCr6VYt282EeCPNsYYLxVZEI+Hah6Pmrzlb2qDoW9Odv9vRvQcb0b2Tk97DOjPviRWj4pWx89V0lWPcHo
G74ialo+FAS+PBvgoT4cIPS7+gYvvqbOST7dVPg9MPiKvW7CqbyB+ys8ZOK8PdapZD4/Lpu+keqcvr/KCr19Lle903Rtvd9w4b7E33E+7lsnvpmVML7N
dJC9N06avkZcG75tqXs+bV79vca0qr47SZq+WUxzPWYOOr5jCOK9vCDYvilRpj4YrCq+Av+0vSXmO77cm1Y+onyjvYDMsD3202I+XjjzvQ8CRz5gTVm9
gjH3PPR4Br7RBYS+jq6LvQFZjb5TWPa8AcjJvEXv6D3W9O08/h4YvlJR0r5/5Xi+pIbUPfZ8+zzAt5I+EpmrPKGXmb0WMSa9lE9ivj+5wb1IwDY9zYJT
Peaci76Xyp+9h0AZv+Yptb6M/QI+yueiPezPtr7Th6q8ZZIjvM8NDT6iDsW9uXKYvl+FCD6a8r09f5MbPp6Rfb62ogm+ob5Dvnf3fD7fMIK+Jja7PVU+
hj3dFaU+4RlEu2zSRj1/fuO8ywoIvKXFwz0tnB0+kXZJvRXLXr74r849n4/oPnZmcD48DrC93L6NvGO8Bb0K23Y8QCSZPkwzgT3IjLo9JykePTQUZ74/
gac+9JgyP5MwHz7ABGa+w/2SvVwUEr1xz4w9EvtFvlyTKD7tO2m+5guGPmahED4Dscm8DoYHP3a+j76zzCe+jLMZvkZpHj6uuvI8GMBrPi7pgb7pat49
eOmIvjmBiD3wtJK82TyJPsnwrjv9y+O93Q11PcHm5j0/u6i9peAkPi+EwTyk/Ce85P3TPSD3AD57/xk+kw6HPhJwyr7lUlW+vbZHPeP/nD0erwu+cLqh
vS1RKD6xNgA9wOWTu9tFpb4/LYq+G82TPi1oqD6gU8W9rAvAvZJ+hD6pheG+hu0tPhj2gb2aTLo9tMpCvtesRz2iqsI8DcWsPSv4hr612oi+RMs+vVJM
Sb5wgCk+oXwkPc0ADrx9lg6+9c5mPkzbCrysSUS8stoGPg/HVj5oHPi+EuyTPsy5FL0ueBQ+DnzFPsLOQr7hY0g+L2klv2biQr/uA8G9D3bDuyh5Oj3H
vaG+IeuiPjZ/qL0TXRC/75fcPVNxwb79hJ89aBfhvuqKFL0HLOi+Tqs9PSypir6PACa+KH++vjC/uT1S8tO8BnEMv20nfj1qJze++K5pPrvY1r6n4ei9
5KZVPo4yO72Q0PE8sSI1vYAQE7z0wW4839mFvhR1hT0rsiE++7TLvvZOVL4RmGw+xJC9PW04g7yNaue9u59xvXTaVz1N7uG90jukveGsnz3AsmY+ZnVY
PqumYD5nhKy+O+YMPg7xG778aDI+zqFQPS28FL4G7zm+/XpqvoNpWb2mgYW8NgwBP2kMjD5eVW++lQpwvl2XhD6r3be93hepvWX6Pz03nQq+zkKTPZfe
ur7fXge/hBEmvith+L6FPIk+J3atvXxEUr2goq29YwelPcHsJz8qyIs+exP5Pm/2+T1zQdy91zZOvk4ZN77BpZ++TVJKvgOKlT74Cne9JqTFvXqCyDyi
AJG8KhZ7vb0w1r16J7w8r9pvPh9SjT1shwu+TWeBvr7jb73KxQA+pg7JPkej4j7qeJ6+92qTvn4Lmr7pCSy+8mGtvrS3qD1j7MC95AHCvYmFtj2e8C8+
UsMCvxNXIT0uzqm+iAgXPmzVMz6sooA8xvzBPr4cL75V9xS+HGdXvnXDHj1JJxu+c8+MPkT8MT595+m+0ibIvbxDir0b2zK+kU+ivsEV9L2KHPG+Irql
vCMlPj3AyZw9gEZHPvMSdz4b6gA+XpLcvMOVuz4Ft6m9aydSvZ/PDL4uRqO9sM6/vARAnD4kH6C+lttePlrmSD4GtJY+0MxVPufD+j1/ZAk/wOe4vicb
bT1jVRO+AVkIv72Rob6b0fS7fwQXPuLB2z0o1+6+sNdIu3kOBT3ZBkg+jZQjPSj37rziVtU9CCBFPQI2Kz46Ybg+ayE3vQEXxbzr//E8bBl4vgEFnT4P
T549vUB/Psb7kb3LL6q+cIVXPmX8ubxKGju+l5ddvY99HL4YNAM+WqF8vjqGvL2SWma+CZu3vvenZT5n0dY8JykNviJHPT7Az8W9t1BevkuoVT7YtTe+
Zi3Fvn7J1ryLTDC+lgMcPfDXuTxgxuU9kyzBvZDQHr+PoSw9LkmDvmd1Kj1aQ6K8osGHvb1xZz0hnVk+clN3PVl/LL7HTmK+o59yPdYE3j21bos9ztCA
vuasKT4xwAQ7LhO2vfs61D1PRSm+NrXqPL44Sz7tmHG+URRvPkWsYz1RI0y+iAxjPjIPaT2hF4893MnDPR7WLr4La5Y+iXxfvmaohz20nUs+7AVHvpbH
Mr6K0lw+ybySvAsGrz7Yjyg+QaQbv4gNtj2UMxM+mimlvk4PRr3qBkE+dPSiPQZaob7e9vW+W8yIPr1rV74uoag8PjXDvcN6wz39may+FCNXvoWGLj7K
tXY+sB3cPt/AeT5ymwe+YcdaPTsUfb5o+6c+GBUMvq4DP76R8uk9YfolPb0jbz27vQ49+WEsPQs/nz5OcYO+ljCAvonJgz7e8wO/jOE0vgX4+D0PJcU9
eD+Qu3JSdb7FpK48k6UTvXhzeb7WwsK9nSQpvvqoRL14npO+oym5PfvlNT5dNgw+BwhWvpHEMj7FLxW+lJPVPW4MmT66WvU8X6SpPFWburxpRnG+fJX5
PZR3ML5PjiC+FPclPipQAT11/Gc+srdGvpLclD03MqS+8svuO+hvGr2JJ1i++yM8PsDxJb1t+g4+J8Chu1IFWL4xpvc9de2VPoWKWT4B+H4+lIGpPrV3
L746ZsE+IFwWPYg4AT3uTQS+SNx0vZ1bGz52vJ6+rja/vplw+73IiYC9yFVlu3kR5b5O+Ue+oSK3OwY6AD7k+FM9u+qUPRPhAr/sIMO+IiNTvzM/QL9V
5LG+MLMkPi1MXr6W9JU+4hJuvTtbRz3WuP2+m68GPqABBzw7R1W92N2+vYkIIr5fHXC+lNggvrzHNb7lyg29Hw09vmT5HT6sZei+f8AZvhVroj3vygS+
VkuZPg6LDD67r52+B6mmvev8Zz7xMHq+rlPZPfATEz05abG+3o2qvch0tb5BF+C8R74BPuSgmbwVVMS96qyXvaxXDr7E3989zDq3viBPeb3pQZA+bqqc
Pl638T1nYB49jRK7Pj77hD5yQk09eF+JvlS1Lz4PUno9clS/PoOvDb44LMA9J4mUvQxP2L1L18e9IIs9PiNblT5bdNs83lCuvYRDpr7HuqS+Cr5ivyFA
Hr6edIS9Y/FRvgD0Kr6zC36+KUwevhWgy74eR4A93JWHvtuwjr5iV5K+qlm1PsVuJz1woJG+Ja+PPiNr7r137Zq8S+KwvahqQTxfhoK+atUbvduQe77W
8m+9A91HPhJuhjwGQKa+jgSuPZM93b6sUAA9DcRdvpCGCL9PFt29k68CPm+ehz50OSG+JbCRPddwqb3MtrM94E5yvvBGPr4Kt06+0iaQPeO+or642HY+
GeHNPVg9Nz7/5qk9AuaSPjtuHL4dCxO+aQqdvirzhb6kaQY+2ZSEvZ0Hx73n7Wu+TyUFvs0HDzwAAAAAAAAAAAAAAAAAAAAAliCKPTvpvr1uhLc+wDZS
PohNZD4pzTs+y22sPeh/aj3Iii2/RV/QPtKqWj61t289NV2rPOgkvL2I1c67cHGEPg9Vtb3W7Ro9e3GtvUe+CzyiO5G+rYY4PSylwD0j1zw+4Eu7vnSI
nb4a6IQ+/Q92PgcLEj4VTRs+KiNbPiGAb7pc5b891YZgvpeAxr5aoHY9ZPlcPgmrwr7w2wW/Ft+6PW40zz2Allo9uaAUP5VmHr0AHPS9m6fXvsU2yj5G
kpw9GZ09vijwBT3CCIe+5yEIvVmrvj1W9TY9u5TGPrk9yLwiIOa+J089vi/WyT1wnuo97/RfPro6yj7VbW2+kji0vmxFAr1rplC+6TxpvttAjL3Q8vA9
JeANvuPphby134y9pa88vu/+Ar1Frou+XhHvvS2zKr7ozAi+ndq6Pa4OxT5QL1I+ok5OvuZTHL0Awgo+lrRtPVlvEr+x6KA+PNr0PIJR173uh509yFAv
vyWslz1z0FK+cbQRvoJElDoCdqI+cyYbPPCoHL9ceMi9v0iCvatrmL4S+BW+HeE8vheSaD1c/qO9yuh+vinZ2b4AgUm9sLc0PsKplT79jsA+R39oPk5y
Bj7Jahe+06z9veGEPjxXBpU9t3HmvV6/EzxEYQW+rtMiv+qapz7O3R+97AjGvaMqBj5qFYC+Tw86Phrq7LuNh3+7D9KWPbtmsD7h7S89lbifvmR9J76m
vgq+mAw7vWYrCb/3NLc+x8R7PcJr970EvDc+CBCmPf61g77NZQg9amo4vjs3FL9acIQ+nsOSPpEbG7t/Kwe+qJSaPmYiMb1b8269+YsXPp3dO77TBTU+
h2rSvu4V2j7qq0u+YZ6rvZS5e72y/gY+lYENv0ZO8j0mn9e97h5pPokZ2r54MmM9wxs1vuHh8z2lM2k976IWPYTySD6M8oK+B9u0PY6+Gr73lOM90qy9
O/+qBr2bGZc9GzSgveiYJz5FRvG+++u/PPERPL02oog+I3C7vQJyFD9+9BA+etkAPoqzzbwGW+g9NpIZPQP0ET1Klyc+t2AevDPe1j7aZzg9DaRJP6Ys
9T1UEsE9FBssv45C0b7iGhS+DZwzPej23L3/e+q9SXy4Pv75qz0352u9bpgpPmdfRj7e5929v9UGvkoH075RRX6+zFvpPVQgDj6AOaE9sZrEPlW/Cz4Q
ho8+W8qGPq0xQD+/3qu+7ECPPMOFFT3WNie+rIIlPmJpGr4uq9a+si6bvnfu+D6Ofj++xmnbvjOQAr7P/S67KjXOvU5TKT5Ji0c+YaIWPkaWU76kx+m+
Lm0gPcpYGz75q2y+7v3zu89iXD5otGe9K1ipPi0/AT8uMbQ+ZohVvncHHL7bwZc9U1kxvkSXnb6Ez0S+6ZEDv1jWhD6hlKw9hpUSPjIfNz62XxK+Utar
PnbmFT8iHxW+pCYfvoQ/Jj6PDCS+JaIIvjflkDoGFW49qK/rvXsvez2D9a680H22Oxeh2j4FKlY9fkK/Om0K1b14UGC8lGLPvc9cDz4+xVa9eEZZPVxN
1z0+n669Rk8hPjXNr70+jAM9AUn7PeyGt72c3Iy9ojsTvqquSD3u/16+Mu0sPscleL1zenm/FSDrvcX+DL5C6jg+nSVqPkdmjr4Dji2+3JRZPjR4hT10
mkM+Aec9Pjp1Pj7O+dq+0o+PPnJ9zD32Wwq+GUH9vD20Sjy6TMa9ALZhvv6OEzwWRhG+ZGKhvZinkL15qoi+l3MBPv95ZD6x6aw9yPypPhxPk734UFI8
MSBZvrk64b2gqUi9aSblPQ0FLj5Yckm+C6u0PcrQPj2OSe48HLNPvrQydD2pfAG/Ep85vjaBpD0vEwa+fnSgvvQweb0cfja+V4O9PavIcb0jSqK9C8el
vdh5iD2H9m6++9KDvaKPPr6+dJc9N0LLPsORtD60gpk+VN+cvlYAQj6CCii+CmmrPknh3769cW89AN3Yvd1plL1cqJU+tvohvl5/rD1FVQe+s6i9PoWN
or61P2I9J+41vlkfuTx6tUg+3DadvnMonj24HKQ98g2yvaReAj4EQAG+zA0oPhyfGj6hpmk9T/ORPWPQlT4HiDY/m76KPs+zNDs/f50+wLKXPQF9qL7O
CIs+cYczPkf+iD7sC+M8xjMaPoceKD4GApI9R4iCPQy7gD0tVFY+/hpjPkQ7ej31ngS+tC2Jvv5XRbzbpzU+M+4xPYwSL7nEWYY+T7xxPjOezT0Z+sy9
czudvaXGhL1MlsU9WfiOvtYCF7/vous7Ywo6vqkmTj5i4Qg/xOfJvreUDL7LoCk+KUG2vm8f671pFNe+iwxGPS66Kb2ieII6LjUHPuOJDz2Xnva9I8wG
vu9h2z4Lca2+jmSVvr/nIL0PSN29WaQuPZ1b+j0R2yW+3sJTPj9vcz5hBxS+DXzkvdLP7T1R9QM+mGpJvWvWgz0Hk6C9A16/vd9BcjxuLQa+PTkqvVS+
FL2Q6La9wFXJvVzmib2j34g+kNamPif8tD6ZcjS+mMIDvRAVKr7+dC29WaihvhW6kD5XvrC9QBKivjdI4T3QkAy+vVP9PUX0Tr0mQ0i9WO1QPveTyL5I
49u+NBpcPeBn/z3IMGy9aW5xvq+e6D3c6KE+wu62vREJ1D1+86Q9Wh7ovlkYwT6q0hq+8Pa+vl81LL25eSq+UaQvPscVtj5vdTM9gbKDvgNttDzO8O08
M5YfvtZhfT4irrU96KCPvU7dCD9JlIe83BgHvi7pBr0bp6U+dOs1vvdA0b1PYYE+xZpevKuiCj42DSC9vokrvs9NOT5T1+Y9XfAjPj0P4rzpzwq+8YiN
PQYiYr6f7xy86Ex2vcjGvr3wMjI+4ei2O2mnWbxVRKQ+XxMcPXy6TL0tjno+TrZcPmE3Eb6417k9eqkavQz7rL2wvtC+lkMnv7n+l75+coO+ApknvnNR
ST5rtEI+JbtevkizlL57yro6GFkEv+TGRz4lY4Y96QGyvZy3hT2JmA8+RJ8GvxS4Ij201pk+LyaZO2xq/T2SEJO9rcrfvktOW77VD6I+Ff6RPRtZ0T1h
kEO+p6lGPc0x+r3KWji+7zoWv38Jl706iUm8XFwKPiAb8L3I3yo+AnyVPtUVyLu6hS8+dd4zPr/tpj0msbc8wwamvXv3Mr5q0wQ+CrLsvdatCD0TnE++
DojbvbfNcj7cxH6+/lRFPrAOc73wecC+U4ehPqs4pj31sHw+xsI/vkBEr75Mkkk+DyKoPbMUZb6sfT8+1yC/voqotL68XeG+/V5BvvQeh74mhYG9Swei
vq4sazxKqJ++H96LPq3YyTxqCoy9rjKNvQJlhz7fESy+A3OGPbhjJz/JIle+3dvFPddrgT4uVyS+HoOQPODZ8b1E1mw9jAWjvsW0/L1ZDOQ+0BLzvdnY
QL4YTQ69f4CHPg9Y5D14hVo81cX+O6Rudr0v6cu+CYK4u+9sDT4mpXm9ytN2vsAM370+LQy9TA4MvlKk2bxVO+49nJguvejki743vQK+8Q6vPQb7AT/3
QIk9lsplvVTCiL7m3jE9CdUHPhXOz7wr/Ki9a2L9PS67Pj4FeqU9uS/ZvWOckTwb+Uu+OBSePjt2R74xGIQ9oUDPvZiatr7WZYM9/2TEPZU4bD7wj04+
S4FNPs8FOj7IbDy/rl/EPMHohz5xp149NNdRvkKtxb7SeN48DEwAPiApAb/6ZmS9NsuvvoZGB769Xy6+r0LTvd6TkL2GiE29T5GQPtiHvj5zSca9gOkd
ux+yh74dKOQ7AQZRvdk2gj3gsQu+/f/PvRZvkDv49Mo9DvfLvgBx1T2yDlM8xmsAvrZogbtbm3S+bB7bPMaDuzwYdBa/2TrVvMBXar5XH+69gFPJPr9x
wj6Orpg9VCdnPoYPo74Rq/A9JNS2vevYWz56nBm+YsFWvirloT769nA+P/zQPYqqlr7J5Zs98KnCPSzXXruBBgM+iOF5viS6yr1+h+m8j9SOvR0B7Dxc
hFq8bgEovhfc4L3ZjMo9uIDkPQgRu7vVQD+9vhiLvkQKjT07JBo9u94zPipekL7Vc4c+mMyoPdbfhb4uLq49ZsrKvXeMpz4h4py9Q5WqPpsSoj3y1TK/
E9mFPeBHLD3RivI95NXqPbYRi74qhZE+OLPVvUJxCD4tz6U9QuEJPPsDA77m3OE++HkbvuYJib0Jzea9U4FNvpeZCD5cbSW9YojqPkSi/ryPwDm+TWKH
vkH+ID47mJ8+zwH+PfXpxL1ASJA9znbEvISLDb4HEdA+oWyOPXSRTL2g93k+feU+vd+9+j690LK+TtFLPqk6/DzoGTI9yl3hPiboGDu494A9pRfKvNB+
mr5tNDS+8kcTPnoxnbwErwS/Z/DiPQUvqrxV49G9IV4rPrXWCr+o6w68fOmBPTYmer0iqRq+S4rXPZzg0L27P0K9HcAIPvNIbL7K/fM+dvGePd/Xar7k
G1U+QnR5Pq2PDj3+Fw2+wS+FvvKDuL3Z69m85tOvvjwcwDwFMhA+8OdRPRgKGj0zNTi+YAI+vO25lb4D+K896EDOvDg//zx2++Q9P3SPvtOKnr4PK6o7
W12Nuyec1b4gviM+LjYSvgHhXr6Y6Ti+V+puPfyLAz2Or40+x3rCvvuXwD6oLtY+wht0PmiTlz6+N36+no+NPSzmTT6rzxA+btcyvt+j87182oK+QUaf
Pel3x771XFy9N9eyvCV8nr5x6d0+7Si2PH4Uxb4q+lw95QuRvg/Trr1aoSE+G7oLvoy6CD1VCLw9Px8+PlShEr74vcg+sf+ZPVYVdr5GxjY9T+6+vcd8
Ob5//iq9fz8lvA5piz7H3z69APtzPnFHEL5MDJK+YPyyvpFrtL4AIdo+w6wvPt7Y2r4Z/VC+VG+4PmzHIb1mcys+fEJxPEFrOD6LNAO+psGJvELZSD4L
5IY8tspAPl2ERT63R2c8IrsuPjuuar6PVFe9o8/Kvr14jz79uMG8kXWhPoYZMT2t4Og9AW6Fvp+KKj5GiAq9RMKMvkKzRL7MOvg+gmIIvu4pj76jvxM+
i2QXPgg+Jjw9K8M+elt6PWayDL0tirW+NLHdvDC2vb2Axjm/Tr0jvvmZL73v9pk95YChvq8r2j2vGAq9lSAxPbRhm7wRElG+/8+DPYvsVj3h7oE+/iYz
Pl57nT4DBoU+EskWPFyNUb6rmRG/FIwvv7BZGT33Ubg8SoijOxXi7z0u8bC+L/2gPXGbvj1tylm9Pa/LvDiQo75X6pe8HkEzPmPOiz7tFXY+c9hMPplP
Vb7T4Qg+S76zPYRPVzyfxLK+xmP1vHjRAL7Djyg+14sJvqjgVD77+IK9Gw9KvYvEXr2K3ne+lrTjvRXEAT5eZW0+02vqvu6JKj02pQE9Za+MvtcKYzxT
Hj4+9353PWLCmj6fx529JjtEPRxeV76o4/g8nn+MPl3LoL5wgl0+7R7NPfus2z0qid49MtXyPeJKSL9kR0s9TYsxvjAf0r74yCa+k+6tvgAAAAAAAAAA
AAAAAAAAAAD1Lca9FBBMPm9cXz7FWgG+lpePvaZR0T6Ze9a9xp1DvhCoBb9ToBU+jvUQPq1kAz1ckGC9SRgkPP+exjuaGGa+Ev8qv0jnP76xIGw+GhNe
Pt9gpT19iUW+GouPPSnONr02Im0+1Cc0vlVsYT7LHwq9RimOPIHrVD6LAya+Ra3LPW3n6L1Uj6W+PiJTvp6L9T3oPla7LYeKvrtZSj66AH+9UTQMvwq0
jb4oi0A+8qRMPsc4Iz6zccg+Q5JkPknmaDz368s95m7/PYERID54l6A+zRCOPiUPH76MRQ++Xk4zPq0SOr4GewK+eTF+vXDCy70ZEKU9WdgZPfLjnj06
0C49EU8ePrMMo77ZeMm8oqViPH6jQ74c+oW+FGiLPKXNfj1me/q9uKabvsDeDj/NJV6+yLY8vsUQ17uHa5Q+UVZ3PuX7irxoIM2+bRbnPlIQML9F9ti9
O+S0PeURhz11t0G+uvSXPQtPpbwLVsg9cxpHPmcwnb4ayxa/l91EvilgOT79WhU9TCXsPYoMHL7yzO++MiQgPjO7ij3BYBq+nVwpvr28M714NQ6+xp1f
PrO4Zj4oqnS9G80Kv0bPKj43WA47w4Uevcv3tz1/R6s98Ifkvf4pHz595Je9s0yJvEJi3j6G2hK+gw7nvvRdyDv65m0+XruYvgIjqD2Mf8i+JkqIPngc
Ir6MKd49vuwjPvAqdL7kxEI+6kFrPgvRnD0xhK89zbmzvl3vYr0+NNe9ehf+vvUHej2DaSq931EvPvedEL2y1sU+kYetvark8L4UuW0+loXQvrdCDDu3
EQG/g0L4PI8wXD7OIdq+pf2QvrgWSD4R+M89dtAlPicysD0JR4K9j12MvnWOJz7cIBu9WEhVPjSdgb20g0s9zAqcvqRux75Xtbm9baFVv3JXdz38xyw+
if08v84sJj1yq909jgmhPBlV0j5y0BW+8bqevsOWMb4ezQy+R7O6vn77f70hIGo+KdaMPb3dob6KvdA+dnkqPU8B5r42B1s9y2Z8PgqlCb5RnrY9Xm0L
P8bX7r7pbgE9/0YGPgVjaj62ae49Y7kBvYXHcz5RWgK9FqeAPW4HVL7klXo+M0j1vkjX1j1Oh54+TaeNvjJGFz55q6s+DYepOozm0L5v7Bk/F1OMPqF+
Ub1Bxy8+WOa3vTAriD66iSi+RjBBPmwVgz4wS3m9uc5avlR3mT1bqHm/ZjDyvpznbb49cY+98BwlvvcVVr3ydNu+hd7NPEgTKb5Edrg+jBQMPWgHfj46
74e/xVmVPoGiGL6sUiY+B5eBvviAdb2qvxQ/O9qKvRXkMj7+CCc+yoKxPaNTBb7W7Vs+PYLiO2DBLT5nGZ09qZDCvo3A+L1TFaU+A2s3Pn9kyL2Vkvk9
JIwJvqWK+b1W4Ne+a+OgPhI06zyeuLu9p08mPini/74wBhK9tRBNPYgESz5ZBqI+dr0GPoWAMr5Wl+s8BeAgvJojmjyj/yQ9wvuPvuBHBL+Y48q9WJD4
vevyEz4t5by9JrgiPTcCBb6X9bS9SI+NvcMCiT3moS2+Z4PQvb15sz3pXBc+QagGvsX3Ej17CpU8awYGPuIQJD5Qo489MV+XvuCVnz4MgjI+f1Bmvrwy
r77YxIW+TocSvgnRC75QveE99Ruvvefr0j3/o/i9Eq8HPkhFib1tzZm+pc3fPEM8GD0FFh89zSwnvcmfvjznXNm+ND/ZPbGsSr5ppMw77nuFvi0CN77h
VJ4+LCxFvTM4/L3y6Ly9+06PPkW8hL77beU9ss++vd/fPL5cSik8QnPEvK/K8r08x9w9kTA1vp6wB79+O8W9hitCPa2PPTswJxE8FWIWvZRrPr7cbO+8
Qd6jvtXeiD21oJm+RpqEvHV9or6/YFU+owULPWRghT7L8SC/nSijvUEAdz5hVwc/SL+avjq8Jr44GMg8XrrsPZZhkDyKurc8DJJUvdtoMD1oRwQ+oSFj
vJA2MT4N+3K9IbyPvUBPn72NWbO8v0lKPufOfD0FrYk9CrLGPZQeajxCkUg+63QSvmU7o71PACK9DWJxPkM2ZD7rPWg+ZpLyOxdziT67Hea9Z7S8vnd6
pz1bnsE+0Uupvb8Vxr5aN/49eVievee9lr4YF8a+U2wTvgAxl772jBM8rKHGvizRQj6kmCq9CyGlvW6l5bxg3Ei96ESuvqfcPj6oy5q+jc5gPqMA6b2O
BYy91OMWPnmRiz2EFQu+QaMbP/qxZL4HXY49vDQTvhcxzL3Tomo80gbRPbMtvT1kCsc9X646vmyNdL5Qq4O97Jb6vSTsvT308rC+ZaWbPeK0HT7ZRbq6
ZhKNvTxv271H0GK9oKmQveaIcz21bHI93qk2PkNHnb26JKm9eH1LvsW7kT4UPBI+fQGTPfFuI73jBP69uFWEvWdcir5T84O+n9yVPU97Z759cE0+/NCk
vhlJhT6S9uG9ITmaPhoYkL2AmyA+KxiDPccTczzcGAe+TTB/vYiwFz7Tbke+JkUAvjPfeT25JiC+JCKCPbjVDT7N7988n+5Gvh7IpD6pja09dQSnvbie
Wj7yoSm+f/NOvlb/qDx+oRq+WANgPQhKCb+zMqC8WNZtvoFkzL1bhBO+A+jTvijpAz6yyH8+00mWPjtJA75O2Aq+G5qhPZcfh743Tc6+lfLVPsRrZLvL
hu67+K0pvn/e3r4BGhu/ZCOAPjmK3D05fGi9+1XDvKGCdj4ScMU+qKGCPpmNAj6HcAc/rteFvoG9B7msh2e8zd51Pmy7zj1vY6y8ycgePvlLib5Vzws/
puWUv5SKIz73F7K9A2Nguyctbj6reim+EcxjvkWCDjxeoAe+OIF1vvs/sTyBNo2+kEYRvYMPgr2vDWq+yUSePsVvKT6PQco9j8kDvMgve72R80a8Wu6/
Psho/r7FXrW9COSaPml0H77C13S+TL+pPeAqFr6mx+27Ri9fPsdQrD4xvcW+ZXrnPtxbM770VyE/5QIxvojUpD5TUbI8jpUkvZJpVL7rhik+Gn4nPu8J
tL0FgMu+hjX1Pdgf2r5Doms+5RanPi58o74Xmge/bQ7+vLvKAb7h+F2+Y5gCv1tP+D1li/g8X1skvkvkH75N7gQ+ETILPjUM8Lw62PK9QOaIveRjvTrL
mao8tza4PpiTi75rmdc9wPdsPmSoQT59lZg8sZK8vbirLb5H61y9vdYaPtBNv70BTmm+lxJJvpoO6D7JM+69UgXBvvm32j2lRaI9t9y0PChGDr4BzVY9
6RxIughUC75BKiK9bA+MvsukmL0SfsK+IJMwPpT8I79WnY8+drfQvW+0lr74FWw9fShUPkXef74CKZq+k5jPvmiGFb3leig+Ifibvv4Nv77Y/4C+QHyg
vlvCzz0tDqy9245Cvn7T3T5hyVQ+PEmDvQGIvD10PYw+TKUivpZJbz3dJKq9N76AvVFlBL6+2T2+NZmYvVhEt73hMoC+Yd2nPUqO3z3E1Ai/csaivQY9
jzzvecA+j2YUPvDrZr3quhO+HSglvZNonD3FCKq+PP6uPG0NPb4rb0S+QK1aPhVbiD09Rze+tDGiO/SuS742TLO+lAYUPmdrW75suAW+s6okvrA1Gb20
2Ww7JfMAv4BxqL2bwIC+pnDdvdQI7T5bE4U+6iifvpxQt75SXqk9iDNOvk66ib405+Q9IliEvnolxj6TCTM9dBVGPuRFEb50yqg+gEQOvtSfAD4XC7m9
iKvvvifspb4PZaW9Q2rNvZ2+Ab9UlN2+CoifPkk0ML5DtWS98kHJPp26Fr7j+2O8gI2kvkBIhr7corM9Iikkvn5+lz6+ydO+L3IRPkiM0zz6SYe9FZiC
PU4jkb53nxa/R86pPEhq7zwwA9q+0VqfPSwoY78SloI9WvFVvgLGEzwU44G+a6OcvSZriD6r1mQ9SnMMP+ZCnL14K8K9TaGEvh3ipb58AVe9TChUPrJi
Yr7Nc9I9xs0Dv8BtZT5k/5W+g7ssPjnnKr/0eSM+OJ0Jv9Stu73xoZG93/EZPHCqiL0X2rs8g2+3vf9E6L5k1Cu+IF8wvRkDGr5ZLfi95dJUPnJrVb5u
oSW/6vKTPtCYej5oEBy+nP/ePdTOYT4T6jO9VzC4vrVMwb0yRgE/HMf6vRLbkr3OLZ++F8NUPnL25r4UqwE+oxgZvl0WQ75DtOO+hr10PmQr+z1sWns9
mx1IPjaTLL9Zj7A9giabvRpuKj9KhmM9Ap9yPVF2Lr1BeIi+KVqjPo2cVr4EeuC+Cp/2vMBCaL1G58y8bzOzvr642r7t2fs9yPSVvUzfub11wIm+zE4C
PlDRuL2S4q89vT/tPUItDz/1Nf+9XFbtOzvVkL1YERi/vMFOPlcQwz38Xhe+KR4KPeJJfb5qNn+89gi/PeaxIbyAecu+X97qPT058jsoppC9HTwevNWN
jL3F0Su/QZ/UPYCKtbxKccU9AePbPOsfir6EZFY+5v1MPiRB3L7ZidI9lYcivm0BHz3sE0Y+BHWBPsB8NT6RL4q+FnOIvtgiTL61U9+91gwJvtvqCr5M
aXa9uwzAPTLhyr73Mi4/ZrA8vudK3z2QlOc9bSbaPtQOLD7tBYG+YQ3GvfoL9b6ESeI9Nm1VvcZg8z4bFr0+NjGMPb4vEr4CYLW91ueNPZ+Vj73n1Wy+
Bt4sPTvTUT6EshM+OsFovlI5oD0r7iO/G2K2Po0tTz6jmIi+JcLvvCiWC781nok+AfSWPaUtWj5u9Ku7lqLgPdqDmj64ghG+L5inPshZZj7VtG0+y58C
P6GARb1/1RE+9+AxPgx2DTxGfzi+t7ZMPmQKzT4UOJI8fjt4Pi9hAj15G0S/9FRhvosgjb6ot7a+qfSqvqiQZD6bK4m+vA1RvyNfFD4oW/m9t5fOPR6G
Sz7rD1++QefJvfjkwr2mzS+9ky0tvVCCI75b8Te+AJXmvaQFK7xyWpI9xGOMvACMIT4/ZtW9s8Nvve6iFr7bRD89wf5WPTbwEr7iPbE+OQnwvBg5vD4/
GB0+LxPnvSRTsz7tM429dEhzvWt2KL6O5Qe+UnodPi7npD5tgVY8Ro1qPupIt764rEC+bxY1PTTMiD5YfBc+AaRBPlnYk761BTo9nV/mvbflDj15EIs+
W0xJPRN44b0RHo29PxwVvMlNwL7Y2HU+h9ShPdq36b3xj1k91SN/PTfCWT5+A0w9HGBaPrh0dz7mwQe+pg2Uvu+uTr7OPDG91TQqvmQhOL7RPS094qGZ
vaOYlbztFik9y12qPfasAT7BHg4+bHupPr+i/juV1oq8Y45KvqNHmj5UC2S/oRUCPkd0Pz5iuCS9YChKPqqGwr7TARK98IeevfmJHL8cxEm+c9PpveQM
Aj6ybY8+zP2BPkKEyzz3qcY9V8xYvS9ZwT0DIe+9t0qMvvklRD3v9Ag92AE3vrpdeLxop/692BUuPmg5ML6Tjw09fb4TPiJLjTdq2C2+Ki/9vcN8Z71M
L6I+ozXsPMrCmT6r3uC9AAAAAAAAAAAAAAAAAAAAAOOYib4as08+6VHqvvAyf72cCWI+uAe0vZMBCTzmNpi7KXMQvz5LID3xY6S96kljvh9YL734P5W9
hU0UPhi297y9N/s9EbwXPluEej6mCGk+fwNlvoSWOj5KXoY8oUf8PM4XoT46fgy9HdEMvCAqF709s2O+Fo+gvoZE/D1vaJ8+4ssHO6Z1Fr7Ufai9jp5A
v5NCN76YT9G9JjqnvZfinrzH9aG8Xl3ePTAuX71fwmO7u7+nvspauj30uOM9eIM+PfUsjb5AkxS+6Wt1PlXEVL104qY9Fz9HPqIFXb55mCO+dY45vlSa
JT7M02y9gWiWvoAZc76k9Mo8/nHePV8enL0rK9q9ihFIu0FSNz5s/bg9HRCbvVlH+72rO08+fbXbPawcab1EQ1Y9er4APLUBkD3Q0dm+URsevn2r0713
6D49RbW7PIIm0j3SOm89VbfFvh7yIb4ODRC+cFu7vXZug76NXoW+v/YLPqFYRD2gKjO9hNtjvh3Y2L4Reda9oOsZPr/XcT7m318+yvj4PW48s7082E4+
3fwgPiQQbD0eGog9WAmmvYZ6M76uCT4+7RgRv5PjCb851iK9Y1BFPg3iAL7TIFq8vOpLPAC1RbyMiHq+ua+EvqUNLD5Mm5o+B1CEvd9XDr+/EsQ8LOPs
PQdUlz6q18++iVvPvcirnT79cxO9JoRLPT8mj74Lta2+dB7evrS0u70V6bk8v0/RvfNMBD2cA9e+uEAgPhuCBT4YQJm9fobOvsOed709giQ9vSMyvVYu
tb2Npym9qiGyvpX8K74Rt20+oemevpfXTb4p5TK9iawdPnpa6z1NB7S9nThbvQbDmr662g++d1H1vUHL9D33am4+P3FVvag+Qj5Y1y+9H7Gavead3DxR
rnu+HpRcPitfRj5SSXO++cJgPsY8db5PN4G9Zz30PYG2UL1ZFwG9H89lPuMscr2CGRA+ztaBPnY8p71N+LS9rzopPusQ170Mikc+nIirPXD3YTyjgkG+
F2ihvrKBcD63BaI+BIHoPVBfAz0K7pU88d3ePrCPYL69aJS+h1m8PT0RKr9XPBM+H5Tqvm/iRL0d2sQ+8H/mvYVWZT6SKew90NNvPYKK3LyVbKA+rHNL
vVxC5zvSzes9zVQuvkrRfD2pSBW+WHRhvrc9sD7eKoc+s5BfvXuYT7xoB9W9gZl+Pnhamr26M7W8wuUGvdiBFD5C6YM9MJBAPmRtcL1q9Zu901iBvRkP
A74tosY+VgfKPSoMID5OGz6/2kaNvs+BQr7JtgA9mlLXvl0ZGb6d4B4+ROsZvt03N71eyia+sq2TPJNYjL4eD4S+pXGfPlsPdT4PWY498jcmv0YeP74c
meu9AGDOPfJ4lD7+Ubm9DLsYP2lM074I8eO+Z72UPbTSYL7+wqO8vljMu06jqL65v/29TYYCvu++nz10hNS94I6kvvcw6zy7/IO9KbrgO2gnfD7uClY+
VJPePolgjz6uQm09og7NvucSv70rmU6+8dX/vri0EL5SwRC+lXjIvkn7XL28Qdm+9aipvecBnD62SZW+C3k/vKDmnb6WV/o99jmfPo8/YL4ZJEk+X4I0
vuY2gT63F2y+Ml0VvkonTL5Kz0q+50Y7vTpitrx3Il4+k1IhvgxOB70HHCs+TSzpveMpKD8wTA++mSYAvXm82779HrA+enfQvkGQC76iYCs+/zqFPrFe
Dz4yb2U+nxhUPfLsfb19Q7C9K06JvsDqQb4+WBw+99mOPV8I4r4ZF8A9KLkIv5gPkD6AkKk+Q5Q0PbEwDT/8sTu9W5XAPeW3HD4l75E+P8kcPm1zSj5u
va69Hgh7v9Iri7720hs+xF+XvnxfpT6M6sO9K8ESPg58a76Lslc+dYrpvnJ8ij33t6E+Jm3JPUD6072NjTm8Tr4fv7qvAz5LTgA/U+hQPnO+vjz4Hkm9
r2a5PeNZf77uWoe+L0I8PpIetb5kXBm+0bflvBUKLj8J06W9E1EaPRliTj4WJz88ylPkvrrJSz04aRK+6OxkPmevZ75uTtI+Wqdsvvv8mD4D3yg+bho/
vuYsGD1URuc9b/YwPb1ptr3V7a6+/YmqPRl6jr6TLPE9N5Gwu8zfQbs2Df89RAWDPuxmtztWND4+8/ibvd/DgD5fZK09vNT5vbCdJ7xZ/C2+fllZPi6r
aj0BViS8TSq/vA6K0L2b2d49A+ShPcaVqL3xbIQ9Y5bsvo8Cmjsw3UU+lWQQvoTY3D0xYE4+zCVqPowFQz5yugy+igmBvhe6KLzQXcM+3wIxPrJ7872l
sJk9pzB4PmN9bD0oMZO9uuFqvukaAD/o3bE90CsvvcWA6z4Cyx4+8GUxvSMTCz50hAM/rgKePuY8WL59Qs49ji57PnYWlTxE90w+4e4NPtncoD6QjDC+
clmVvmNI8T25rgk+Gjcnvt7dfL3Em4w+R83+PdBHsL00Krm9M38JPkPd+r24eFS96+EKvu7glT57Yag9OO0CO/aNiDrqWeS9PgEnPlEENz2L3YC9/pVn
PcMZTj4d9aO+Cg3VPbqKqL3ywww9QMKfvqasBb9plLQ+dJCHvUmCHL6bJL0+r/Xru+qxtD47zgc+acCJPTV3Oz5wwAm+LK8DPmnkWb4le1A+LPZOvgpF
xL3PGxC/JxDQO64lM7595cI9PAnOvcerHr648Ow74IKavf3J3T5eEXa96jq3u4ZkVb2ANAu+uKE5u4YXV7zWFjU+kRAZvD2Y2b2BcQs+0injPqQpUz1E
Ots+FZ/4vXw2Dr2BkB49U66nvfoEoL4SJq2+OcOavc7YGj3BcaW5/KAiPkvlgr4Sej+9MOy6vSnsAr+98w++z0F5vmHAzTynuZ0+kRQtvqZ9PT6gKTa+
XKd7vkzvhjy9HQK/CuifPGC6Nj6sFCO+0mJkvgiUoT5PvUy+66V5PYcBF7xiZt49OFyjvjYfB748Tpc+MOguPmE1qDxh+Di98kT4vlvuQzua7MC+ipdT
Pf5xMz73UWW+HuJpPnY01j2lzfe+hGR4PqftJz7GZ5+9W2RGvrYs4D0oAZi+XAdCPl0AkT3hyA4+uLOUPlmTrb3vKpm+R1+wPdzD0L55sEe+A0syPnmg
1L32fY4+HZMIPoLvvz2nh2u+NpEmO60EKr0tJVE9G9+GPvPpRj17Xxw9/CPovjg6M7x8SIe8EVZ6viWmJb9HhrC+fJzfvHxEI77YkDC/hpaDPjjITLzc
W0c+gKumPSQdkr6tdbC+DdjOvYeNcr6eGLK9fVMuPr8RRb41xsS9LUpuPrcYTj61nAc+VUuGPSmDGD/+MDA+RDz2PBLKpr7YU86+JHgmvWpZur2EsU69
SVnZPsS9jLxxEhe+UHppPp67KD5KarM9n8O0vQwjq72nlHm+UIHpPcQK4z2UlJQ+RtXUPjLeHT7OccW9RnzLvgMjOT5pSU2+glviPSlVcj4xu5W9H6wa
vN9Uz7zsKki+GDnDPWtM3L7UG0w9JzaDvBs3yDtElLa9Z5EFvSgBwb0J6oG+vkugPTXNLj0wJSC+TxAuvg6J8z1iOcC9VYm2vnJ61T13owG+QQtVvdRi
ir6Jmjq+HD9yviaQED6te7E9DrtrvgAfr7vzU8u9DM1MvSHvEL64OIu+EgevPYaUCLw2mB+/BfIAPr9lmTyMQQ+/zCo1v+QRQj4aSwG75QM8vhaooTtD
aB49MQcSvhmQvr5sEIy9xA31vW1ABT5deto+XByquigESD1/tdu9KwhMPGuhwj6XOQG/PlMhPnYT8T0zTb09HzvGvq3wQD2rVz89RLgbPVVgeb0QBbu9
yeqjvRq0nD412Ym9nmpivVPY0T0JVGq9Jr2ePaijzj0nzEc+BpK+PVBfx74x6A68sOelvh7n9L2gFxI+jkWAPWPpk75F/rQ9Fyv7vcpLUz6iBJ08tpvn
u14t07vuYza+uHv7PQtFTD78n12+9g2HvdbU4L3CzFy+B+WVvfs3WbwHFUs+FkCtvgFSAD6rJtu9pvb2PZ/6mr5gfEs+P5oLvra9l71IJps7kFONPae9
sD3h4B45EaacvCnv0z5CGbm9LRw/vDXeCD6Ury6+WsXzvY/0hz0qTPg+ZN2KPjnUJT4HUOw9hrOIPV4oXr7M6XO+yYbSPaKFtr5GKcS9RGQpvdR33b64
6uw9r32NviDvgD3iDJS+wpNnvt9bmz3YRDe+vFWDPX6Anr1wDOk9fVptO+aw4b3ok2Q99y/Qvk1+Fj43UAa+YM/6PSZIv744I0q9OsomPfVl+r0XAtq9
jAlGPYnqWD6Hzta9qpzdvXaJOj1suVq93Ok+PG1Nyj1LKkC8bd8rvvkkJb7vfPI+GL23PTWIaj6DHek+iXyVPREWdb2sfI++2liwvbHtML7Vcck9Vqfh
PqkqpT2PX1G+rBs3PfmxHj7UQOM9V1pSvoHjBb4AlMC9OoaVvTHqpD4sbAg99Lixvah8jD3Fh3C83aT3vdAGhj6rbR08SK+RPfPkk7yzWsk9cTNwPaZF
Yr11sJ687TJavve6mz4oLNE9KLoDvSUKyL4gLu2+uptHPh7Vj72XO9S+eTsFvp8ETrrYshO+lYERv9DZZb6DxVk+7mORvWhgLz0JOU2+XsY7vl1+KT7W
2Tw9ZCMAvj+So77FlNU7gZvtvSZHorxJlLG+5dWdPKhalT1YJf09pKdmPpCluTx7sRg++inzvu7ijL57u6M8Ck1TOx//kb79oie+cHqRPXjE7r0noBs+
F/qIvRTnjLwe1lS+7mCIPSSj0z6lvtM9iOtkvoRZmr5dPAA/shckvSbA8D7HgXw98hJkPqHRED9ZnjS923u+vvc8NT4XG/U8bG+UvhylPz5m1+u+BcUK
PxYWz713tAK/rpNovDeOGT52h2K+jhKHPtK7AD8yHgK+eD/BvZ/QW7zXSTY+aMCjPpM2hT4/JdU90P3Xvepvk76YVPa+5hH3va/gE79gs649NfIsPtwA
vD3CQ1a9vE+hO0nmqr7MK2e+0ipvPg/Xqr2+hY2+txGfvkvbAr5YluS9U5HQvZPGSz2uwIC9xhU0PlUcU75ILmu9ATOBvYxC9D5PtZQ9SrM0vZq7pD74
zig+xJkgvrW47r6c5Bi+K1LPPXtBHj6kxoe9AYhJvqbwqr5BdPA8pVILPq4SJ75Kn3i+K1NmPQUQcL1cqnK+xvSXPThrTD4p5vu+UoGePQVkED8UedK+
5Q0aPREZrb5nYlc+ZP8+vmXixL1vksk9ruf0vpZBUb3xMci76yPfPRX3oj17e3a+DySivbMmDb71bZO/er6UPi9OGL7ZKCW+R5gzPYF6VT06daa9/zOe
vdKHsD7JqMm75HCKvo5pGz+fM2K+6HWzvI0enz5WynC+QxojPs0Nyr085ai+VD8qPr3xyL7xSAY+jyk+vr2b3jzQFZc9oPB2Pq+sQD59cmK+S36rvftG
Gj7IXfS+GH9GPmxv7buGNz++qHuVvq1L4D3NzVO+KAzHPoJm9j0AAAAAAAAAAAAAAAAAAAAA+ThkPQptUb1X4ao9Pi0WvQP2dj69r62+vJslvlyoVT3Q
vhq+akOAPbiff76w2oG9QOFTPhOLpz3K4h09GcVnvNEKgT212x8+UuQ1vvPXab2dK1u9i+wkPvvszb2P9aq8UwBDPnBPFz7dO9g9W5NOvV6J4b3ncQi+
qviZPpW2DL0XN7i9f9uou2VQED7kUDm6B86EvtSJIT0X+DG9e3nWvYWpEb7q7JQ+BbpNvnclr7xwJCC+fq4JPtMaij4r6zG7nlHsvESYK74wxXQ+vdYS
valvj77zto285ncdvigaiL2K8BG/S+IPPqhxB75wnfg8KtYTvtKdR77UGKs909e1u5mKr706lq2+LQjtPFwuZz2hBoW+HPouPXjtnT5WSNG7tdV/vSQg
UT3+/769iHfMvYkKab7GIbs+6aSePAIImr0ZCEM+yQkMvuyZw71mE3q9c/uBPtjeD78QkUA+IqfZO4sgaj1rM4y8S+rGvicJBD2KN9S9vgaSPYeG5D2F
OGc8chkvv6tOYT21qoi9boJBPIhs+b7kMaS+xrhbPqEsjzwj5dg7KBbfvdPOmjxr2Gi9J0VAvrklpb75JhI+Y+V0vUaQjj3Vp0c+pxsWvubDLr29Y6e9
/oszvmWCgz0hS8y87ZswvopY6b1bi1c+g1gxvYGzNL42A2e9Cj47vqNzKjtKE5m+r2yavXp35L63DY298ULCvbZV6b2E3es9aJbGPKOM3D1HAEo+cU5+
vo4sNz2MsmS9boH7PdqzA77lnWg8XM3XvgZRQT7ldBU+95RAPZEFAL9sng29lyVIPZHWWj0Biuk9buOHPbK/Sj5if1m8DOMvPm8V+L2DvQa9OFBFvVLl
oz6iEuO9N8qIPmI9Er1aZE2+1T73vl4oFD7ZoY88Mi2YPrPRxb77WY29iDh6vU9UxD1W7c079PhUPRhAVr2IUu89B4BgvgGmGjyGvN+9NxC/vq8n+z1x
AIy+EetIvRLaRz5aCb48gFudvnqSa73MCgC+dM5HvoXAB74kLiq920divVbXJb2uSbC+f0KHveL5KL5ALi6+5QunPalMN70gPlI+NVXzPsgxHb7TMFA8
FLqdviiroL5sNu28l98hvaTyqD23lx2+3Y5kvejArbyFtqG9ARW1vpSr5D6TZ5u9rlDsvsvQnr7XOMI9JvcgPaLmjDy6q4O+cWCUPXBvlzwTXl49Vruq
Phiajb65M2e86UtRPl5unb5eyVe+obMHPW/7aj7pVog+mT2+Pvdi07wiKbc9lueVvX9lDLxZ9ke9qGOWPtAIHz5qDq++51PNvPVGTzy7WW29rqn3vXTb
urybznG+YT46vr6awr1A2yQ8V+BEPn69wLtZsfg9tLMqPGdzkL43ZkC9s0BnPhNQxrxOsKs+NPbUvCAWPT3r3pA8Xu2bPn2leDzuzE8+D47Pu9zyXzsK
EUA+shvWvv8MV714Nky9SD20PVuKTT6DGo48bjEUvucSkzyeQVy+FbakvNAJTr2wLoa9rV5xPusWqzwIL4M+WFuXvs0O1b72XLa8DWAXPW2EQbxMk429
IGGuvWBwLr4r/WS+OddePgFeIr0qbtk+GoUuvTVsbL6esz+8rIWMviFYjL5TgHK+5Zs6vYy8J74onjE9GZ7Mvd+Phr34AUi+V2ysvfpMAL7S2oe9TzKL
PoeoGr5wEao9nYvsu4UBCL5JLiK+q5/qvQZh+DxU+0u9QcFkvhHzBT31smQ7/zmxvCbNO7qsxfw9ZVqQvIGoYL4Lx3C+jwOXPQ0fsTsv3fG9reo5PQ9N
ET5IJ1289VLTvWmjhr6mKmo+9pl+vXXWxb7C3nI+dKcTvoT4nD0bEgu/1977PSsemz4NDBG9o3YIvpk55j58SXa+tWZUvP+fRD6PWCM9dUCZPhgt+DoD
NSy84iclPcd8qj6v1L47olufvhQjl7yx1k49oyayvNr/S74Nn5w91b05vpa0YTyO5UK9kCZNvjcLxT2hLGM8y+utPPn47r2mWGQ+VLEhvbUUor3UmWS+
GbaJvhqV3L1DRxC+bF1wvkqPfr4WYRW94KuIvsxPub3RibU+qdjfPL3KaD03pF2+2dMHvhEV+zwhRZa88J6fviIGDr/ey829TcF6vahDrT0GPGC+EKuk
OxaQ1byfOjs+iwnCvNnMGL2AdYg+bXrkPu9PmD412Z28u7kLv19Gf75v+j4+SmUevHPuez6PyDK++Lgmvs7kqbwwYtC93bhuvf26yjz3lKO93vnTvqVr
Mr1ibpc9ecYnuwfvcb6qGFq+W4N6vUwJvLw7JpQ+sEUAPbrw/75cFQ68KS2WPf/XqT0p3mO+/YnIvFxG1b1ENDq+tNdOPdN5g704CJU+fQiAPoYTTb60
5uE8sGLLO91mtr33sxS+OxbWvMnuAb4rf3E+zAYVPSbsDr2gm60+MqC7vm0TGb5itSC84W4Bvgf4nTzTWLS9fHeFPKpHqD2Igke++5ntPaoVoL3RQoI9
8T2NPlThyDrUc3K9WtWTvR7DFD5Al52+IvmbPNX6kD6LHD671NS7vq6O5b1Uio4+o7B+vmwM4zuPKVi8nqhUPoF3U74s6lA9xO+PvYNDr70ovde+Z/W/
PShvmTykN1Q+3zMOvkhJCD6zs/U8zVESPyV1ir4GX8C8NwN4Pa0O+D0EQ2o8SM3vugb4Kr3gMtm+Ht65vvGziD20L2u9g7YVPutmWzzSQXO9dAkDPdxs
Rj7tsH2+ENBZvj9PxryhNJC9oyjbvpml7b7eAgm9fAUNvqLmgT3jZ4o+HOwwvWDw6T3nhA++QuaPPrsgrbwUgqw+PZSHvUwHFr649S69sbT/vWeKKT7h
gaU+R0E/vV/kG74IKza7gdFMPi9Hgj1ubr+9rDkwvhqSGb5hsaC9ei9Lvxn6dT3N834+UEPbvNd6+70WJN09hgJQPWaq9r3FvXG+tWrCPTq2D7/VylI8
kKeZvjES0L1x3ke908C+vCx4Hj30g2O+mE+RPFIvT7uY1J6+z7FDviJFoT3zMsa8G9QOvvnh5r6kHce97qajvCxmej4RVdE9Qa0tPsxd17yXLp28ONcV
vS/Qxr7Msvk8RVqCvmn4sz6f9j++mYUYvVM+JL5qfle+ru+tPqRwLzwRlmS9UdH/vBRhs77cXbC8oCgEv8RMez1TFu2+I5cAvRnwyj2JnBs+GGitvAsP
rrzdO+49vdmivCg0zjv6snW8JBu+vHgjkz5XnmO9NVE4vKMqQz64G8U9MdL9vgD7mL2b99i9uTufvS8Zu71PRli6uwnhPPhgcT2kRb49QMMMPTqL/r3A
dqo9P9zsvbtsx7ttISa9yc4gvg204ToFyZK9s+e1PQplNb/OPEI+8Cf4vBJfFr+QtSA+GNyRvq5ri73kH8e8CgoqPgMoOz7ibYa931QMvecvUD6cOwg+
29wKPOtS+75G9ay+vQ+5PuXf2ryCazC/OcCjvdj8AL0Sii88PafUvizh0r1V/IC+w561vQTdoL10Ru09WpZLvHIwm71KtYu+qDJPvru0SDyFcJa85W/k
vboAFL0GD6m9JdJGvWf+xj5RIwo+qbvgvuIydbzNqEU+PnYEPk1sPD2iorg8eyiyvtUUtz5s+U8+d4iSvTW+r73e/li+ogAZv5a7m72Fmey8dLVDvnEF
er5MbtU8jUKUO6vxD782PWS+iPF8uvbNgb49gwK+Z/WdviAPRD2ZKje+03opPZ0Fhj6/XkK9KyCMPpa6Mj7PbWI7CxbDOfkSDL+TtXI+8RD8vRnZWb2g
DDS9ED3mPDZCjr69gIQ9RtlGvnx3Xz4in/49Ds62vE7P9j1QRIQ9PWfMvpb6/buNqXc9X2MYvs4rZ71o3ro8vwTnPBVjMb6cZiq7NeFhvHnKE77gLlG+
a/1ivSr9hrxC1vu519wtvu9D5z5V47G9Z0kGPmsdpT6mx6W8XwGHvVdpCr4AnTg+7bQUvjJLTrxz94s9iJLxPV/9q75OiDs90bXUvuK8673KXXy+txv6
vCVn0r6R212+UfXlPiLXszg2O4c9E08APpUbCj5f8lm95vyPPsKdor4Y3Oa+EdmjPI8jszyBRxy+extWvZkp6bydtmq+F+LEvSb3Fb2juR27dedsvMz0
cr7GoUO93yp/vThtvDxne0k+nBAVPqHzJ72DbUw+z2BVPlM7ij4sada8FuM4vXVPVr4QPpW9DPJwvAPFiL4VV6Y9QV+MPa5Lw7yAgB2+TDOFvh4Gpj0B
pyU8R367vX/sez2gx8K8t1EAvDmpI74p1c+9j2YhPbvvBz0dcJi90aINPqFnw758p1m9LZzVPeZmiT1622a+nppRvTqKi71WPiQ+BcBBvsWeCL0qe3y+
lHAaPUSKuz0nS+E8EF63vAj3bD76iKy+1v16vcOAJ76kYRa9Pxp/PdQuhbzdSiy+uZmMvpSbED7+VDU8upc2PXqgfz0BCWo+QNB+POy6RL7UDMo9w7sd
PpDj+LyOUVW+S78WPkZanT7464Q8lR0NvZIY8r7/yEw+TWY2vWAZHL4yBVg+IduKvt9LFzwk3VK+mNKuvSs2RD1maR69ufC7vYn5kb5Apci9Z4K9vNft
SD6lwqG7Kg68vexPHL3SWle+UDvpvmqAcr7YQYc87Wk1vXToHb7ye/W9vWt9u8RRbT6kixa+TraxPVdKAT1GfJq9dwIrPokCRj6D/JW8e10hvuVrpb3d
zC+9ZzOevbd5Bj7r9Tg+twPsvTbHZDoQFwu+4jrrPKZAlj1T1z+9COqXvYOt1j4KoqY++8GGPbX82z2PSIE8QFafviawgrsLWj4+U5eGPiyqmb2CQ668
y6EoPqC7Mj1no5C+9zB3PX8d5r7BqFA9iRlvPmgxzbx2DXG+o6AGPpTyDT6/k+q8U2CPPWMk9r1g2Ag+mImQO/yR2bv/t8a+LYaPvo86v7wyZFS+n2k7
PfbMSz5KVz48PQ0Tvq+nEj5Yb0G9hOz6vF5ScT6r+3+8QAiLvTfetbw7nzS/rsIOPUonBj6a9U299ribvucmvL5bqgW9/VAkPNm0uz21BDA+KDh/PkrL
dr3u6Dm7EZlpPVhLJ74v3hQ7otE1PjGjpbwSsyO6wGHuu0l0bz5rBa+8mpFCvmTeCr0Tl0O+S1JFumuXIL78XEW9DLf9vVQRS75Y8BO/RiZMvSqTQj9I
fao+37dMuILhzjwbwdW9lkOkvWtNT70i6Po7ryaWPqXE7L2IwQQ+gwwIPL4VTT5wgjA+Tc2KvctIK72ZIhY++yU+PmvLkDwFHRY7xCY8P47LlD4PuQ6+
uBlIPAGOBD7G+u48HpQwPvi8hjupNtk+/jQ2vhAIab079rK83JkYvdaqATzixHO+/7wMvZttiT3LzmK+WMWkPd3eNL0+Iy8/T9ZaPkudYjtEnom8iszh
vSbv/jwT/1y+aqqmPHjVnb7pJIC9CBGaPpXZUju6Aw4+/EOkPmsG9r1xkse8X5I/Po0Pzr0tRZq+SF4ivQAAAAAAAAAAAAAAAAAAAADPabs8XCKfvqW5
nTxL4cI9XvU9vqDTCL8uV3s+QsslvlFoCD7wZPu9SUTivY4QXj4c8Jo9P1LYPeuqxb38izs+niiQvsvmJD5SKDW+jUe5PYZ+Yz7Xo+G9yxLLOwW69D0d
Rxe+TNV1vlRPk72p/zA9NES6PfGKT758WiW+H5DBvb7b17437mk+ti83POjJxb4TMW89saipvaBTp7pfmJo7kyq4PRxvpD0nBKC8DuUBPoLczz2HoH8+
LW5pPt1e5z3mVJy+xL38PTVi+TwQLTM+bK75u9cVdb6cjg09ox2IPvwLHb4zHFe9uX+svE6IYz7giRO+K1ayvQq2dL4QdCs+pSKjvO8Hl75fX/Q8uKvb
PccnsDwjo4k+wpSHPYpqCj2TdwQ9szkYPnTE5b1AyhO+P09nPZW+V72aqlk9uNE3vj1eBb829Ms9BpzGvY5cAb3T5gy+1V6KPlcUOz6YSKA9sJQWvqtd
oj49QVK+PY/nPXHUhzml0Oy9A77rPSx0JL6V4WS+mk2nvvHsoT7O/es9Wu+YvairYD4a1va9XNMzPg54ub11TdC8sLyQvp5dn76YS6I+meBpvPt4uj1l
5/O954igvZNEgL56Qww9983DPBTvPz5tKXa9nbRdvNLQKz4WoPe7ulBTPs/JlL6ep5e+2yoJPjlFCD9c2JE9Lz5YvTjqu72XwxA+HK4zP56H372dUiO9
bjyePqshXT6MLYW87jH0PdDNxj2U5Yg+I9ejPkE8ib0uiJu98+4ZvX781Tz8Lfe+uXrlO7zOEr73zVy90MSAvsTcn77exsW9YLmXvFBcSb5uUh6+R4I9
viz6Oj7AtTG+B8EgvdcM8D2CXNM9rB42PY7fLz6qS4y+5kG3PRH2CLvbfLw9GIbWPH0xDj65lKI+2vqgPgYrub6bBZe+gpz2vumiXD25cq29nkopPS0A
+zwq1RI+px/qvv/xK76cXS4+7I+CPtCmZD1W+U49/nd0Ps1boLzZ8UE+6TxTvuMHPj5j4ja+eS3XvUomVD0GNrA+bRh3PqJbRDtJmSm+SBU8PrWqvb4u
Gy099LQcvttKEL53KC8+K2GmvovLpT1jxdy+R9dgvqCsFz7/Fh69YFK4Panb3r3NkYo+hmAXPcF6eD6tgAY/EX5VPn8bCL1jLF49vjlBvhGrP74h2ra9
KzJTvMR8p711amq+a9kWvk/q1L3q4Ge+XLjZvMDgaz4l/My8m8HXPc85uj32NpM+DdxKvo+ibz6HsDa+ozAJPgP7kL3UhUU8lgDePR5Qo77zNUw+Fnmb
PbxeM74HrlY+yI0nPcEq7D616iA+QnHFvZSKND1p8Q2+3MQavuJjG7uzGby+I9+pPqChgr0QwaW8nJEQPbcTSL49DzS8k5cqPupBz74XI/0+DacjvpBn
OL24MH29XyMePm3hDz45hhM+BqnivbBRvD0uuZy8F1LJPj6oxbyCry29JovVvkz6Eb7cU4u9KUkTPrnQT74ckOe9+1mrvhRZIbrT6ge+EEKovaLxmz1i
Lkk9aRg8vv67ib5jlnS+sibzPF/Imr5hMBo9cH7zPcPEgbxImBk/9kZ8vBALxz0GXgY9iPIGPznYtj1z68O86RZgPkqRkD6Kmkm90S94vl/fBT1BFZe9
R5iHvpFdYD2Gcr69MDt+vbALIz4JbWY8CJ/RvFfAZr75kC0+VIAzvQoOhD4h6Bo825gaPva/rLyLJTK934Y3u+5PV70i8JI9+taOvnNyfz4kL4m8o89w
vUtSJT5qFLW+HlkgPpbXpbzP2pW+tl1NvhRbpz3bN4m9ndqCvvtI7D4aOgk+rWtsvb/47r2bEIm+XDJiPZlFnb5sBoQ+51PrvrBI8z3u0wy86jhavpNh
kb1TNWG+pr4uPV/C4r4qHqU+wb4KvV+gdb5C13M+c24Qv1bL/TzVq9G8GYxsPY9Fxr0E90g+ZVKwPPB61b2uKpm+C8aGPuOhWT5Oc5W8FFBAvkJEnryv
Goe+/JTVPc6VrL5YfIe9pK/bvcZ2jr2wyxG+KvKivFWlMz7roig+DcFMPDcYm73aKR+8wNTEPriP370mZaG+HIo7vnRG870KtxC/wnW2PmHOLzxmsVU9
SYR5Pglli75jcr6+ORYuvX3Bn77ynSO88OYmv6Zzpb0W8968tStovRh+Cj8NaKa9mWrbvsgfUD727bu9lVP7PR1ZGD3OGkw9LIdbvTZalL61Zk89UEwb
P6JNCT/syaq+nXeVPqglIL17bLy+BGuVvqi6A74RQ8a9LHsuvd1Hkjyacpu9dBcPvuItnL0876q+VoOlPl3FuD4KF4i+Swk3vmypBL+TdoU9vm0qvoMy
pb6Cpwk+KTjfvYSFBj+c6L89wV+KvlcRkD5Js9k9mOcQvruBZr+G4pK+x1wrvYCosL16UZm+tF2+u42c9T4oZ7S+EXVwPTOjBr4A1A2+XlYAvjF8ET52
BRG+JNfGvmg5+70+4fe9Oqoevu0eDj0ULgS+7TSgPpxWkj4wzvM9+YAsPf9rzL6IFGU9iclYPhWeR7v0K5u+ARQRPRwWQ77js+g9DNlrPlj/jj/lZJ29
HNGFvSWZE7/3SLa8XuGePndXQb7xtKg+vgqIvUMgUz6AmcK8OKCVvogogz3+6Xi+sIgnvm0ML7wQih6+WxvlPrUXM75pFqc9fr6HvaHtd754GqE+bVo3
PtCa4712lAa+AObivn6pU7y/2Sw+itKFu4n9M70ECzC8dOe5vY7B/74p97m9qIfFPt+x3j3Z35G8bsmZvpRInb2SlQW+J8WfvjmFyz7Hnqk9MC8bPYH/
Mb1JeaU90bFevYXTcb5lgzE+WRapvGloBD78CKQ9P2gHPc7+kr7bKQW+AUW6Pndk7r386EO9trQfvJbVWLwJ/ZO+ocOpPkIM9j1tGus7KRI2PhAPu74D
nPG+ERmPvnUxu706Mce+AU2xPd3Mhr5ACW6+SgQqP/eAgD0+MJE+l2mWvPPRR70FxBk+FbzmvS+quL7CjYY+AuRtvhjKmj36Vgu+BPYRviv0DD6zzpI+
tV2CvhFL9j1UV2c+qFJNvTr7WD4TY049/zZ0PqcWW76CtYm8tq2MvhUONjzT57C9LwsiveYlPj7Evwg+MqeuPacj9z2a146+k4VkPiVGQj5KZSE+iI8V
vstc/72NqBc+SFAMvdwegr7Cht4+YpdEvrlWdr497ik+PWKcPpmEIL5QdFI8AkpFPj2aq77ZzHA+1VC8Ps1FoT1mIWy+IDb7vAzkPb6mxxc+iSoDPzNd
ET7Yq5u+xn8FvTxyxb6LAcM8Vi3IPWndfT4GI3+9+mtJPRksiD7hZZ6+UX9ePkebiz6jlf+9/C8Fvpyh6bpOx8i9BraRvhEIbTz3C6m8q8+APtSiWr44
JoI66X50u/h/L74WzrI8ZXkRv+21tL4Ou+a8ioa8vdXlD7x8mEU+OVj8vXHjtb62Cg4+vahfvGad6j0Lbr89p627vcKoSj6cLbE90g3AvYpEOb4k8kk8
7vqePeiDLr5fVRe+L0J2vKFQCb5ClH2+ttzcvEjFSz6VF8w98DAcvuNcnL7YVfU91R3fPcfT4T1eKic+Y/a3PbGJKb4T7Rq+tslIuUe3U76iEQ2+WxYc
vgo+Xr79d2G7OmPkvBXZPz6G+rg9eO/ePCDG9j3O5TM+G8jvvG7LH75FsZO98vXuvQFOHr0PG5Y+8H8tvelBab4z0vI8QZIgvpkRtb04HaM+GWcKvo85
Fj4ciwK6lyF1PXfgH72j4km/70klPgbeJ77Qz1W6Mwh5vla7OTyC9cS+k8uGva9dnT3Dffs9D7y+vTB2Wj7L9Y2+fyD8vWI4dr7U9R++SlP0PQE/jLzz
A0i9cn3Ivc11Fb7t2AS+UKJnPv2+iL72aoG+2wIHPhy3BT9fkIC+jveHPOHihL2OacC+NJiyvUVObL3VEQe/SsZ2viVbyD0Um6m80HvfvJp/jz4RQym9
e7f7vkoXn740uwy9Zk6CvlLjpT7C9ps9Tz26vmpHOz5eK2m9eDvvva8d277SnjA9Aw6DPiJIiL1awci+kpCSPWE7PT55lkQ8zTc+vQFBsz5pK1a+F8kL
vjTdQD2BRhk9gapGPg+Yt73KYou+qF29Pp2KLr7CEGk8u4CMvvau274o6X+9hLitO3zzHb1SHfK83DhfPdc6ND3tdv49eMzqvpSwAj4VutO+YE0DP/gg
Cj+LqRK8ZHTcPQPk47y0lsw6QAbLPcPLE772OdO86frJPfql5TkpEaI+e0MzvodKyT0i0Lc8x+i9vc3kmz07mgC/gUXbPuVFzr4ugvq9Ccv7PQ/FCz6+
xp88DxKSvlsWOj12482+esRjvotNkj0frbS+84inPkOG+D3eZ9696zIJP+FMjj0OKvg99VaCvvOGObkIapo9AY1pPH/icL5TyCW+6UKvPU81Er4hI54+
1PeOPTrFRb5xuY++mumrPZQqlD4gyNQ9aMSLvZwAI74w5tY9+Jj9vp25BD7ejY6+BAZ5Pj3wTr13k1Q9Pmedvp1q/r7sPCE+7o8LuilGVr72So++LrGM
PYJFib0+txy+Mdk1vDKk7zxNlIO+1WESvkp21D0+OS6+pMosvskser0Xtak8vpNXvh0LNr672oo9HtksPpQ76j335S09OnhPvgJUgD1kROe9mAwFPiqu
cr74uyQ9Fu3avuiUDT44OJk+waadvYC12b3vcdO+kSh7ProFRr6v1Mq++MtWvb4Z572lDi++PPH3PViLiLvUfKg9KenKPeXxG7w+/3q9J/UbPoYEsL0J
ht++1w6SPUfFYT0niFi/ZJEqP91mLr6+EoU+39THPgBF7j3HkT++Zc9iPsst17xUKMG+m14wP3ekSj6IkvI9F8MnvvglrrzvqcO+OLq/vt6Iub35tR+9
H66QPpYpID7qc1i/WXvcvHuG4D0TLqs71AeLvKBwvLzOkZ++82E7PjC1EL5rbXK+Lcx+Ph9BJj7moBc9FzSrPiPW3j4QfGa+4RBnPuNfJj46O1S9m7hY
PZn9fr29QuI9ruuavolUorxIFFK8GYnEPZN3BT7pxYa+vjh1uyIQB749tZY+tHL+viy+QD+9I5U+ZqxJvltijD1jtXM+pn29Pa49bT5iTJY+R+zlvmx0
ibyOyVO+2JZjvljhMb21F3C7yE9SvkDPEz5a7fm9l3lvPiJI57yjdHu+M4LyvSAAwD22dq88ff+YPtRurT6UKYQ+6aO2up3E4r7qW589gjmuPvqiyT15
0SC+zp7Jvky8NT53NJ++quiJPiISb75JoDk+C3QbPkROQr4Kc2K+zludu1Gbvr3Pt1g8UEEivqXuoj6dkte+s3sDPp7Pzr0KRoc84/AsPlBOvbmaFqA8
UOvivfx49T0K2ME9vP2kvT9dPz3F1xe9/TiFvmeoCD7hL8u9UtpwPXUHjr7yD6o+v8mwPSIVjj0St8C+QcTZvg44Jj7cztS8oSGKvg1bj76PnHI9AAAA
AAAAAAAAAAAAAAAAAFMXqL1jnRO/MHnmvYpK3r4E9my91BkRv5Brx77MNe2+bGsxu7Y59D5Y4t++E1KOPhbkJLxWgVU+uqtbPeWLBb8L7Cw9HZ4LvQQB
lz2YZ5O+3CvePE41zL5b+7S+ht1ivn4sC7zfLuw7fNlevV9x670fMbm88XZ2O8c7Gb6Gu5a+PvgavfFEvD5g0Su93oiCvoLSi7u3KcO+eiqGPGN5Er/b
7WY9qFmuvqDTiD6ECak9umaOvNYMlj7x84g9bUWkvAwUsjy7pRq+NgqXPks2p71kOWq63AKavlEl+D0iDl++PoCTPUHJCb+1CCq/7QLKvTQ+Wr3WAi++
AKQMvoocRT6MJek5CY2GPrh5c77lj4U9DSS7vCfekT51neK8kCj6vc0eEb386eW9m5ISvuXRWj5oqEG9FloFPoV73T31Du87htkWvI7Mhj4ayi2+Vexv
vklP2bzkyXe9/WgwPg1Prr0OkPe8Jf5UvbHjOr+Dsm8+w92UOn8h6r71Grw+qHZwPuMbWjpJQN+8FqblvpWaUz5fWqe89PCpvVAioT3YTq4+Fa/5vGoi
jD3drNO6TGP2veF6Lrw4bWo+ZM6fvoaSYz70b/y8+VgoPrkBob50pdy9tBQsvNpFdzzUiRG+BatbvmbD1LoD7JC+HfelvIC877zC5y684FM8PVSKZb7l
d+m85DygvUFFP75t1wc9JSk6Pic2cry7Trw9lckUv2g/I75I0AE8FI2qvqpDkj05T6O+m8QYPabCkjzoYNi+OJwbvtEc0TvGDyO+AKoUPWJC574S+wK8
LQNbvXmYVT4qTgc/QzjdPE3FJz5qDa6+d6dvvrM+k72u2zc/pIkZPjhJPD4gUYc8eEvAvgnntr1qR/q9QAYKvCk5eL62phS+LZYfv2UI97tmtp+9twn4
vth5lT4u/4m8p9BkPTQnx73pTrO9Oo6CveAwjT2bsBK+8uPAvuKpSDvMYBq+B1+jPm9Jxj6Q9le9cP4xvoQvvz0I8Xw9cEmSu2j0z70Fqgc95ka8O184
tDzAnyy+EihWvqiwBb6deau98L+GPimbJL9HD2E++qJiOwUllT27/AG++4QSvnTrzjw1vga/QpsgPq6Emz20XhS9uCjgvVowGb42hKk9Utb2vCfOzL5Q
/5s+4CFBvjHeM72xjfo9h2bIvvJhmz1kLky9gw3APTcs4zwCzoc+7JsAuokOxL20UeU9V1CXPtNoQTwnTG29MM+dvbrTej4oVGq9ZV3cPQjFkb7FqEW9
LR3FPKhgPb6/+pi9y3hLP1+utb3dPCa/uNaBPiLFib5m6yC9sQ/0veGFlr3TT1G+MfPrPBuPBT/6sh++hp9KuzRyATsPeBa/M/C6vUVNhD7GyL+9n6qA
vWHaEj7WJXA+zMcXvUVbjTzcXny+5aWUPbjLhL068wY+QkclPVrCTb30q3y7FFidvJznCL6fqVk+2e7hvEy3JL5K+P692VdpvrKlRLx1xdc9PQfyvR1M
hL0xkwu8l6U1PqYuXD1SBQQ8clmivFFZ2DxRDq++l6hxPYb0S7wiNF8+FrSPvLtADr7bOAW9AP+bvSmwurz8rsy9rxYEvUJzmj3irYk9rbuWvrWQ7Ds5
TjG9pZOKvWXPczyM+Fu9VZvgPfTqNz3itcM9OcO7vGmZFr69Uu08kfEBvm6EG7yMmgE9wAa7PUJrIj5UJ5W80PePvlm7GL7R46i+kKNJvOQsyDsfGQg9
nP/APlmEjjsyupA7d0IFvTYLw75q2mu96b88Pkjsvz2nCG+8JxuTPCfXgT18rZA+RcptPtSIbb2XrRM+y74RvSWmj76TWIo7wB0RvhGuJ7yEC7G+zpOs
vR7Uzb0oKbK9IX2BPr/APTxIxuQ9nOAdviPlir5+zFE9PukQPWBVuD5qLYW+F3oUvYVhd736EdA9QBadPpkrw7wprJq9/cG9PmYmAj6Z0Cu8oTQ/vuFr
UD6d5L89iQaPvWEbNb2QRP47WiaHvr7jLjzi0Rc+Dy+bPnDRMD7/Kfa9QUjLveKDHD1yfiw+Sd14vZrn170traK+rRcMPsYng7wZkeG90ri6Pjolbb4S
PzK7EO5sPiKXVL5CKYC+C+w3veZtrT3fCwY+xOvwvaQZX72cfO295f+VPPMTlzw3FR29rSuSvixyjD3PZQ6+RicEPW1SZr2spEq9DIuxPaoRqr2jbWG+
brYIPjcyor6u5C09vvGBPbsVbL6bHhc8aFL9vLydPT6YzaY9P8pAvuxMCDwby2e+FqBKvaqcNb6ER508G+v2PebK6T6wbxe/AB0xPUGbn72dBHa+84dE
Psl6cDyal+09aBtpvQL81L2oFpC8jmmivNUhBT1oXck9/B5CvbUb6rzAH6c+4ZOzvdoBEb0Hs4O9lnYDvrodJz7iAM6959vEPYKMP74/VNQ99PsKvdtL
jb5Ic2W+cwpIPsTosLwxVS48GdKhvOtWhD1Eq0e9/TWUvorhnT1doZa+Bq/EvbmbA72owYA9hNuQPTfHWL3zPMM8zRpkPAh1R71smb65K6ONPtXKGD6z
mBW+XkuouuFUqz6KJxI9+tuiPe1Bhrvv32k9/d6Uvd0hHj4S4ou87AU0PE3eBT1Bfv69th3jvaPNhz13ybq75FsNPhvCub2Hwuo9gtZyvvUe3b1gyxe9
PW/YvjxLD75+2hO+eOIXPcL7iL2pR5+8giWLvtPYzLwtwRu93/WOvgkv+b3IFh28C65pPZXn9b3Ilia+craFvTjNl75Bd+y9wKaIvkWflr1BG6m+N2QP
PoPDnL1OyWk9ZIsPvR7mSD55KIW9ifbyvR14jz5wNMg+ahllvFout73tFdg9+rqdPbrt0r75cTm8jUy6PtecHz6eRH08K1RxO7jhNr75+ta9zhc3Pj9c
ir00I909TF+IvnS7pT0nuYY8/WeGPR3nQb5xk+09X0/4vHko8zx4U4+7aEWLvSHfjrpg7jQ+2Oelvtwk0T561Nu9jgoSPgNinz1k4iK+kQtGvR576D00
vjC+hk5gvo2QH71eIxS+MYqZPW6fv7uvkw08L5fLPefhiD4wrGI+ktd0PT30Bb3NbBa+1vBwPoKmUr3qNx8+hqfnPcWyET1S1pS8yr2PPTS4vD3krK+9
57CTvfgDEb6XBMU9k3qfvGvdFbxov5Y+GWHFPceZjz3C6Ya7tSKXPCo0Ij1VKMg+UVUCvbiOCTwlIk2+YeifPli6ob2tUHy+xu47Pjf8WD5tWVG9OD8o
vjhtDb+pKQE/0FiivTA1m7xf3IK+1ye+vqIjqbx7NsK9enqkPcEKrD492G+9+AiXPdzbiz04RaQ9YGYbvce1aD7TIw+/1zRvPCgc370a52Y8CT24vRYp
Kr7+4T69n84wu2ZVq73qJ5W80KJTvA5peD7IsPW4wZzMPa49Abx29WK9gj/mPFtsBD5mhZe8JTrxvb7MXb7BgQG+1QlYvSOo4r2+zaA+mBjcPjR1Br1l
9Ak+PUruvbkvc778GRW9hKMSvhsaTr4R/Nk8evFkvarpFj4k2B++8nBnvUIbwby+oWW+DrWbPhhcBr50Fo+8MtXPvo7TkL6CP5e9z7c3vU/yqLy0IrO9
3/eHPQNXer16PVw+gCXKvXo4mD1wfVY82Wc8vkqszL4yN6g+pEuCu0t6Zj635Gw/w4w3P2DK87wksSK+L60mvre6ir4dkUC90b7wvkT4wL4HxCW/5g+D
utOmhb5HviW+0fc0PoUnjL2UMGq9109CvkFcuj7g5tY87TyFPdPc+b0mKVq9kkGavGAGzzwJMAy9yJlqvLa9zTw+hzm9rSEaPp4ubT6vcUC9w2NdvmIb
nj0pJZk98gcLvWfWAj4Tyxe+yL8iPt1qzLvi1BS+nJmHvSpxYr7JiNG8bCZgPl40F78ORom+37tevUKhEr43vy6+qpCWPNTD1bziy9U+wk1nPmCWwD4A
tFW9Fq3kPrgUAj5RRAa91TwlPCidBz5/xJ+9ubmcvSQb8rxS6ua9AeiTvp1gQT3P8NY7vGkNv0tH5z6UXDA/JKeAPEorkL38aVm+ZYrJveis9LzWhbI+
ZaIwvWAggj2+OfS8AfKDPiYN676khQy+b0aGvIhvDz4hl0S+4DQbPeCewDs5yyc90pzWvs1IgbxFG8K7T5vEveeyiz5jXAo/J1sIvd5jkT4nAag9oLtP
Prw/LzxUl4e+VeEoPslIAT68xoQ8ODjaPFhSPT0yJzK9vki/PHSdMr51PyY+pC+nvQQ2gD1p1Cm+lxvIPIZ1Qz5tZBE8TDpYv4kMBT36Wks+e+hHvUpM
gj30uXq8p1zrvSD5xjwueHw+X2Z0vgJaT7+ajik9Luosvk94dz5U4Ey+Fyx2vNzSyL4kQrU9FarlPXIk5jtr4Li9MblZvTgXpr78yd28EV0qPo0Zwb02
35i7hpcKvbhygL6l5tE+yLPePnWL2Lw99i88CzUivwW0qb6DpiQ9+hiyPb/Lu76AKKs+HmUPO8f8b76Q7wI+CO2OvcearzzAP6Y+Z46fvo7CIz5nbI+9
cNegPvgaAz/csg++GZNVvbImKr7/d8K9dgcqvBWp6js1TWQ+o+4Nv8UWXD1TpOK8YqUkvuKMUD3D236927FrPOzcZD+9tty8ej6jvt9jX7tvhpe+rTvd
vucy073lrRc9R9eDPEFl6byGmiO/nbgsvDcY1DzJDY2+ZBE4vUcTgzw6uOk9wyE+vvjAmD488kK9d0xxPd1Rjz6odk475RC6PBb7kz6/mjg9rWqFvREP
rb3B6ug8Qe2dPvH2Cz73mwm9vxcLvzgYYL4coXQ90SOjvaYShb5YYpi+6BL1PbOvbrxFQAI+jcgAvodtyr1u+iU6zRFov3GQAT1k7ze8ab97vWfziz2G
sma9+EYRu/bxJb3ClGG9X7yFPSKVbTx5xoK8h38FvkH/I76T00g+l7ZPvfv8XT5uZIk9SvydPQN9MDxTQMK8rjtkvpB35LtWXrC9SoWZvUkhpT0ubTO+
zio8vbvclT6UZIE+pxVmvlY4lLyeAAI9j3bpvvEgB76bIBa9foaKPtElXT7uUW09FXgIvKIsO72kAbw5RfMDPgnaAr3eMoM9wgq4PtF1QL7hnJ69ngOG
PQOH+TxWwgQ9TKLWvImaWzytJDa+/EBdPovXwb3MLqK+NcU/vprUsD2Yffm85/D9PdGmCruxszS+6b4Yu/wryT1hqB6++Ih9PXTegjxOw6w+QwKcPFtQ
1r2cUFG9cz+hvtaEmD7eE369NSC9PMJrOT4NEZS+3DsEPjSKU71Z1EU969gEvD5R7bw026Q8GiH3PErPfr7ebL49hEQqvAfrZ7xHd0w+Fpq+vSj917sY
Q1s+KAmXvj2nnTx5Rn08uGAHvf84Hz56PmW+3WGkvSnwQ76U8/m9A0eMvrvBFz0p9pE9sR0tPXrrnT6pOtS7kTUFPlOM/D1kaxO+kbA3PJ6VCj4MwBc9
F2WIvQu0dz1757I+zMQ6vkqAyb0=
`);

const layer8 = decode(`
AVuIvjzDAj8n5HK+46fjvH+mkj5poBs/IzoAv7zNDj+3jR0/Q/Cjvs5rqT3MKL6+3+UePyix0j7fXMU+6jMnPtTZ/DxvAqM+JbkYPkkjL75/v/s9yZQK
PkzXrLoYy5Y9+DRAPrAUYz3oIO29hQVEO3P1wT43/eK8TzQDPEwLtb1gqlO+w8jfvthODb8UXxK+SewSvfijtry2V44+reqCvh3Vx758Crm9UWFJPvRG
9r65Vq49v93mvEF4cT4k378+HZEFvhPXrT6bUfy8h1azPZnhMr45zak+DOlpvqB0kT5P3aW8l5NVPF9jDz3NSWQ+trvIPhGntD0YGaO+SyeXvvMKwb5J
6DE+Nt36PSGDkD7H8gs9kKIdPcdDcb1E5jW8CtkRPz+X8L0rWug+VCMMvsKDMb4T8gQ+etOaPtnD+j2O5v6+7YOgPtidKr5R+Nc+tfCOvgFkcjusDp69
5UgBvl6EjD1PPhc9nvvMPbnSOj6kygk/e/qovs1PWT5UHMS9XDQ6PlwRcL7y1G++2cHkvh+Uq7xmgnk9b++ZvYUTibxLr6O9jJrwPS94m73P0209XtE1
PvDqlT3Tu5Q+EDe9viAqFj/qhgI+qkH2Pi0Ciz6bakC+wsaDPrrCjD4uVXw+1MtBvTNa47z+fC09ZLjPPpyEPL6ityO7s0B2PfZ1VD7dw+8+pAO0PclX
674p7Z4+WquYPRp4TD5bxTC+gL6Avpm4Hb/VvAC+/Yc0PkjUxT44AAc/U92xvkSZET7892m+Hd2vvTncsL08P4k+jiiRvpiYP72fiIg89PNkvi4wh77s
asM+Xpm7PShB6z35qZW9A5FjPtxSiz6vjtk9uc4HvneMwz3Ytu08c0QsPzyv7j6Y0aQ+yzUhPpzwgz36LEY+X0uhvadofT6oNHm+L7MSPJc8/j6ZDj6+
Lo6rPm1mrzxZnge+zF4dPlRrRL44MZ2+e0lhvp35zz1Dse89HX9lPi06+TxYDkM9QtYBPkM96D7RImm/yb2BvbfNQr6DMQE/SXLMvt8JUr2aXOq5aVy6
vv0Ilb5ZpJ09oeQXvawwSj3jg8U+QJ0sPhNyNb5G60e86DG4PCgAN7488YQ+tsKjvX21ML7Fn5y9SXllPegN1r7TRwS/bNHQu7foNz0LBXI+D/G1vkDg
gjxzbmA+/5nUu0TvRL4LN7K9oo6yPgu41r0qjOi+g8EuvEK6VT6s//k98/VBPREtq7tN2ew+bPmNvaeRLL+nlHC9kaV2vX8rpD74hH4+/hY2PZnlB77t
xU8+csHQPuHXDj6uQmo+CDUMPsOjYL6n0Ng9d907PIjDfr3HUhc9ha0JPqcOrb0RjQa/L7CIviyN3D1Mv0Q+0wqMvVWIr74yjjs+qdxovkMnFDwR9rO+
1KaUvUuLgTx+Np09LegMv+FxT766PGK80erYvW0owL4fCkW/5b43PxZpDD9L2c09rKAOvrBpTD2BzM69Wqz8PR7hbj6ZkYA8oM0vPOerP735ZIi9+Yce
vF1ly77Avbm+UMFxPeXxRj4n5iO+YxhBPkO1TL4vzuu7lnWgPttzXT7kPPq8R+IcPcmyhr69WnO9V3hHPjGw5D2Njr0+2K7SvWS6sL4Tkbs880HNPE/2
Yb50+iO88ww9PrNRvD3Lf6k+9Co3PYQFIz6xfMi9bMejvhfDAL5EoLW+/TVFPmWUnb6ibso9rpPvPcKdNz1z0f8+GWACPdJIkz6tf0++W0Jmvte2VL2v
xam9kmdWvhTSu7376Am+s08dvfKzar4t8zA++uvQPZ/kFz7NQNg9/WD8vSNU7L0ns/O9ZoG+Pjz7gL4rOas+f866PeImJL4LtDS+dmjtPPKH8D2TWKe8
ZZyFPotWT7zdqzQ+6ESuvWiKjj5XAQO+UYxtvi2yxjyGcZY+C7nZPZibGT49c4++tNGFPiDA9j2c3qW+uBE5vlVeGL7PTac9uIHqvH840D3skoG91m6E
vV0+tj54eu09ZVsYvgoosD3DEdW8zIwZPjVlozzk3gi+sqaDvTIXKr+i14a9hTsRvVpYQz3oWxi+q1ZKPiEGvr3phuU86RC3PpBxvz2hJwa+4guivuMa
SL2u3RQ+RolrvduGRL3Wywi+MmgyvttCXbwzwZg+C+aoPqfcQD54TpG+w5sCvS/M7L6ngFW+5/icvig4yT1htoY91wVZPpLv6bybul89kSgCPrTrcr7R
UG6+E3LNPZlNUb5ieHi9Muq1Pl6iXL32SB2/hNsLvgfeej0iU6a+jL9TPVChrz6R8YY+xkhxPeRm8j1Zqug9gOyIvn85ZzzrgRA/P6SSPdaRuj5VRo0+
9e/KvaSNS741K34+qdxGvjaiRT33ID2+GaoEvl6nPj7RAN09vIfVvslxIz5Au7y+VATRvfaER7774l89THVePq7gXD0kMIK9Z7eLvmUurLxkcxy+dqNH
voQTxT0qRHS+LrBtPTUQmj5Ficm9wo2ivh8Nij2pOBm9i9IVPhpzjD27JpG+rM/1PTupOD1rWHG+q70RPkAJqL22pa+9X3PJPX/k1bsv2aK9fx/BPk1U
TT4GkhS+6/o1PvtvNr3NLMk9bGNovaeaEr15cQs+ysJ6PuHTkr4LtXq+MO8APo5HQj0UJ3O+km31vVCEIbxicxM+grpYvmzPgz4V91W/elKYvmGpH71i
cQS9kIv8Ph/lPT4ubMw8cGgPPfz2VT1kCEY+XNzTvdhAb74/SmK95K5uvv9O4bx0xHI+ixKdPnkH6D1qbYg9A7/3vfMmlD7oY6k7vi/TPXMcgT3YQ5y+
FECOvjMXeT0qyES9GyTlvY2dej0zCaa8vGpOv30qlj6At7m9QT4Evinh0bxBvuK+JvKPvSJs7b5hipC+G6bqPfsNzj30mK69HmwOvgKe5LyZQVw8z3oI
PlsoC70sHYY9LxM6vo0zhj6ckyg+pw6TvTqwID2tIpa9qT2MPYi4Kb1NZgs9S0GFPbPDLr7Ha7a9AuFmPCdfA76jc7m9Ol7QPb9s6bxCDDG+R+VGvfL4
Hz73WGM9trFvvRQKWb7UysC75skqviC4LD00Q4O+fBNHvuro4b3cs5U9Wp7fPVG1Rz5UJ6k9Rt8dPcUTwb4OBky9PK0DPupdpL2mBW6+kiRdPoDmmD0r
6iY9dJv+vlgFDzt+rhc9hk1TPr0/Ob68Jzy+xsTmPdMKVjx81oQ+wj+wu2gp6r3Uqge+2jYQPiXPfT7T+7w+FcajPdAACL5ljgI+TdVhPVTAkz1018g+
oIjvvZxlxb7plj++I1Y2vr+1lbvkqVk+4HLcvbj7Tz5jJF09aN2xPb3z+z0319m+rDNQPbx9iL4X6v09lq3GvcWipT3psDQ+dDTBPe20s73a1/G9VS2u
vT/H5Ty99Yy+aASWPZcKIr4DkqM9v9HbvkKvbL4k90s8eFwgu6ckWrzaFAs+XNr6PU9cnT3ACIY+8j07vXEKir5kdRw7jTpUPqQUIz9MEnc+DOyfPl4D
9LwYGRG/atP/viTcXD6EY3c8Q9kmv1NqTL+mqM89L0K2Pp4urr4nYbs9ufxHvXUCnr3N0yA+zg+DPhTJ+z2YEWc+YrUqPolCnj6Arou+YAh2vpAsxj3A
9sK9xVE2PFTatjuqyP89jgPKvv2F+r458SK/J+0jPpcTjzulFo8+JCIxPQf56j1L5TC9Y6+APj/39L02cvO9yvOFvlcJBzxxYRm+bNjmvXFqlT3IE4O+
aXyTvc/Lu73C5aK9v0u/vvzMPL0ZB8y+AwjNPW7osb7mxng+mMl7PP1xhT7c8V8+ppSCPpYJjj3f7yK9bo0GvoTB8z3yjtm998WGu2X4l738CzK97oOh
vaXscDuY9vI7U1+avhY8WD0pFWe+jXesPdC0ET4a6w0+p/OVu3wF6z0VBoe9lTQevuJ9bT0iUM09nTaHvV7m8r1XLyu+F+vaPb9rvD7Hu8S+2lG5PKMx
KL49tou+2DAePqLJIT5OcXc+rhUcPX1uGT5+vbC9tBsFPfA2QL2Vkf+9MPsJvt5gA70TgIk9bEUNPrwLAz69urC9Popnvn1vpb77XsG9IImgPkzuNL73
TWI+WvmGvIq1hz29R+a9RUZXPY12ir0IGHA975WPPaHF2D2xq7i9NDhyPVENNL7x6u88rQwWv8GaLb1ReK8+IfYYvxWhoD7LFdy9amT/PgypB79yydO9
GoNTPYU21z7j78a8bmXjvg+BuL5Wk3S+SoAyvpAECLyUHai8BLWRvYp/Wj5WOZG9uruWPmJMe74tZwe9v5ZYPlbKKD5paae9Wo/evVuhwb2i8t89beRB
PYTTEr/RUhI8Qe3/u5Jv5D7YYJ49He0xPfnLNT6DaQ2/p6+kPm4s7z2h5hk9gc9QPGBqkj7nAoU9P8AwPkj9vL4/8wQ9vJcqPliHSzz8a80+VE6lveht
Pj4+3ts9KaY0vjFTJLxI5hQ+YlORvawNATw2Vu8+cAMAv+yXUDydUh291Nmlu4Itfj7GrvW9UlHfvZx3GD7/yIa+KeeUPW7w4j1W3oI+J4AKvRViyz7p
S8a9CDU5Poef2L29OTW82D6jPhTl0b3kjYm9w3Yfvgvlsb5yDJC9aZXlPZ6/gjvQ2yC+pyKRPoZZqr3LYVe9lhSZPV9+pb5HToM9ZqZzPXbwmT1AqFO+
hweTvDmw+z74OlU95nLwvasQyL3CWQg+q+ToPriemD7wTCw+gpT9vpCli74pqKa7R9aMvaGmpz7628G9NL23PmrqHL0+Ngm8kU6sPU9YdT5OCOW8acuQ
vhxyOT7sUzI+rcm8O+xjez470/Y9ElS1vLPIIT2RSJI9OlTHvsQWaT6tzNo8n8xzPlVDS700Fik9VqK5vl7fkr3zPJ69g0iwvEMcmD3LBc49fqXkvlN5
jL7I62m8fyYEvs4viD5vsQC6Do2aPR8iSj2tFgu+r6KgvHepsT6NjVW++2ZOvZmIojyfPYo9sW8dvq6OtDxdH6K96PksPmxe3DynfPY9HcjrPlN89r1f
9C69jUsIvmWmkr3fNxq84qchvrP5jTy5XKY+zHA5O01hmL1Ro30+Vu82vHmRgL6FWEG+7laMPZdGsL6Tk/c+MI4HPmMw4Lsl8c891TcDvjGQdD2eHm+9
rK8UvXXSpT5JiAy+TbcOvo3MKT7JLW4+fPtpvkofCb7ZOlm9TwRqPt33Lr4FcSO+IRcLvdZKTD6h4zi9R9NvPrt4dD5FxNG6q5IwPqVLEb19QBQ+TIJL
PRORTD6ydrc9uwnFva4bSj7vNqg9Wr7rvg8vaL5J8Bm/ICEWvmWJ7L2aQ0u+PKgdvjwuLj48kY4+7kBqPhJ0fjwE8CY+VUvZPjEgAz8yLi++mB/WPHML
zT0GXo69O2LKPZQC4z1RCfK8Ec/vvmZjwj4QvhM7nywZvXl82Tw6jkM9Y87FPXzwlD3+fNk8lm3gPUoUaL2zlCC91JjlvnYfbz6Gby893TftPVblvD1f
Ua++FmthvQeRh72W2Je8FpIgvK6wdL6w/ui+WbdUPGe8ET4hbBq9L8ZHPVlEJj5baCG+DONNvZlstz6V9uy80Dz6vefWlj2PNR28UxKHPQDOIL1PXXw+
K/zvvd0Mz74+zCE+X4ASPx7Iqb6V0tm+ImXGPZSQwb2ql6U91ZNkvrZtFz1YuuU8T+zIvboSW74w3mi/RBzhPeSTy75wCz8+XdZSPrQPQD61+fu980iF
vnexI72M4bG+v6F1Pi9HpD2TrJO9ObWWPRwIRj6EWfo82x2NvQ0Bh70fVDk9xXaQPiboVb4YNHm8q/ccvdkiGj4HKie/32yPPmCZMj6O7gO/UZpjvFy2
YD6iqgY+l857PWBZVrwg6dG+V4A8vkcCuL33AKm8VWGhvDTNYz7ldSY+vSd4Pdp6L71itzW9JrljvrbznL4tsJa8JjQwvuZ+vb6KTI6+c456PdbIgb1R
wCI+61OZPijbur4Pngc/W8wbPrnds76rc8E9vdcEPUkfxj0tyLS+eXpyPMZxPT0l9hk+GfMpPiWHqD48qeY7/Tgfv3NcHr7bN/w926yxPY8UE748JuW9
l8JSvtyejT7Grw29alRzPZ1xDD6LH2e9gXs/PXpfrL2s1cu8SY/pPZaVwT3B+cq8lzhdPtC46j0JCRo+cGVEPmSR2b12yL4+HDHjPgD59r3Ut4G9MDBr
vHlLKz6WhJs8HMsWvK/8GLrVORs9VFSdPjhQwj4Rrw0/PPOVPQqkgD1yIQo+Le2DvOE5Aj6G8NG9bk/KPuScZT4KePq+VZ6mPpyLdz2iDhm+HMGpvcHv
Nr6jUL2+nySHvUNWA76zOLi+72LMvf0MPDzPBvO9yuB6PUKwjz5gCQ++LaRKvh6u9T3spRM+nBPcPU1BUz5HaRa9+TpqPb95bL67BIk+q70jPpmTR7+C
aXI+AGl0PlyWZL/M95S9wjjDvNOdMj5hhke+goRjvsFM5z1HGLy+ZTLWPlHEUL5HssE+lsL6PS2dkT3xIUm+LDN8PurUHz4q1yk+HYjTPDo7rD0T556+
kPvEvvgxOTs7AvC+xlWCvg9+br57RRC+lLyDPhZrQT46SBe+3Q1PPKGe6jxtEbi9BfYhPp0krLwRKLG+ErA6vSBh4z6Ksa8+CoXwvfnC7j79K1C8en2m
vTx2AL5QUha8WRvCvkolXT10WRa+tACMPNrBQr2fYYU9GxwBPqI1lD5CVG0+6hODvuOr6L1K4Yg9e5UHvjbKoTsZ4QG9I4WoPYDB/756KBI+jHiQPdC3
qj709pG+15uTvYWyyr3d6vO9xhKovkLVITuigV0+7X2ZvGY/tb2RS1M+S78ovlkosj30UxW+RfIBPqS5hz6a9wY/haJcvKCycT2MiJK9twSLPjpk871O
P/09sQNhPj6m8b3kmvE9H8ahPvIe3D2KZtm8rzQCv1fl6T4gVSG96fmGvn9SKz6hypk+menAvfr2mb1vZq0+fZZUvnSfjT5tX5a+/z+cugJjIzwPXZ49
R5tvPUiMebw9Cho+luQTvsijvL7VAFM8AYmcPgDHdb5QSvi+8aCnPqwy/T2Zxpy+v1eGPMOKt71dt5k9QSenvX/AoL6f6Mg9HE+wvobRz74gx9y8VvkH
PovsFD7vMyI+abQlvQRXS71rt0Q+9PlGvt9pYr7T8kG9uI1ZPXzPkz18n3W9hngDv9Bnar4UpmC+JEOIPgn9VjptL1w+TCkxvqgpg77kbAw+IfWhvGG0
Ej1zySQ9bc9MPvbZUb29jji+pReDPujHm73y/qq7n8sXPdU/Lr40nOc95zF0vbZh9b3LZlm+CCzfPbsG5T1XLZC+A372vEd3UT5QBxY+OTcNvcv+9jy4
JxK/LHGqPozGVz3SjrI80xo9PerDrj5N6gA+yn5ePf4A8j0gYeU9eMVavuzdkL79/nW6Z6uVPpcGKb23oG29e6dYPL1TSL728/A9vGAGPRBy0j7BJyE+
jycaPdL8q748+ai+xl1fPiCV0D17/ne8S6xqvlZQVD4CK2Q9VBduvS0QBT+Aecq9Et9CPueMvD6fjz48VzetPfKlNbzozlc+UDIwvtVA9r0zYTk909h5
viQZEDtTXus8lbZqvoTYaD7NF7c+yrzjPsu4Pj6//mU+zO2LPQA4lT6OSwA7FXShPRRtHT3tWOo9RkJuvhEyE75yCS8/oI8ZvhrRRr4DnyA+pBeCPRxO
kzt3lb29wI28veK3Nr6XKRo9ke41vVEoYr6G2mI91vPZvTauB76s20m9tZq3vJYfXzxQEmi+a/QxvkRQlb3Csqs6uIQHP7aIDz8EXLg8bFpuPvyOAb4r
p8U9xFRlvoEQEL4W7ps+BsPnvayi6bt2Ahc+p0Itve6haD47/lK+5SIvvgtwPj31nvw9l9uMvoY+Or7aTgO/NliDPkNHU758WWC8IMP6vVuXWb3VI/e9
YtGZvp99Wz6sDVk+ZdnaPkE6Kj21iYE9otyfvoO2wD57ZL0991Kavvbco74aGgo+Pfn0Pa72oD5tW8E99t4ovWaZQz1RXIM+dvQJPpbDsL2bMGu+kkKu
PktnCz63jO87+8yfPTzK7jvYvWk+qd9jvm3ugj15j+G+3MdYPgQ/r7xF0Sk+ZbXQPambCb0dkB0+C74GvhP2ij1bJw2+8lG6PSx9Sj3w0ps+FG38vF2h
Y77k2wK+K3NGvdJsVj4cwHe9e95DPT20ZL6a9VO+MO9DPaeW0T64Zj4+R9yFPqh8DD82iCI8qUzAvuNRaj445qq9qBDxvCtsP7sSOHi+UYeTvGAF5T2P
WqW9hPx9vnKoMr5GgLO82m2SPoqGkr1Z3r29oWvFvGrHlbsAmge+eQXNvt5IB74DtnE+GO/9viwGjj6R5bS+qQxcvu1hjj7+/la/AnANPqpGLL47P42+
CNjdvkwGrT2FPIo9F/g8O2vYbT5BAaG8H6rbPVaCbbzFit29fdQVvu7Cqb4+Mri7QmifPTnhW71FCbY+NFajPVy/S74xhNm+XHNSPLBp+L1BzRK8EKGh
vb7miz0Miaa9/mr4PfmNz7zFttO+i8Dbvm71wD3uNKS9nxpZvlkswL6agbw+IVmBvebDwL1LN4U86nHxPd01FL9LZSU9Dn66vqTEaL6QJgy/gG+uvdpA
vb4ytiu/rIlnumhPZby7946+8FVwvnLldT4UGdg+YHOuvjVV1r2WeAy964bsvVTKo76U0og++Ibevq6xdr5Fl0G8zWKyPpZuPT5FiWM+OcN/vo9sOL45
dky8hG4MPab71Tw6ZwS/tzODvhvDor6gLnm+mmLIPXZslb7kOsM85MB4PpZy872G1OG+kSYGPjOkP73bIPQ94fmhveJ/n74p6OM9Z0qSPtME7z2atDa+
spxZvtZkGz4IJVm9cTU+vULFd7ve0JM9gAuSvkfb8L3jQbE+HasRPlM1oj3jlCe9JyY3vg8DvL7e3MS7Ekj7vVfUoT51heA9sayvPiwzKj6YiGW9DsjK
PCBBjj1JCwY+B1UVv1ejAj/A4Me+QJxbv4H8DD5Zbn29o0HKvlqdu70+pB+/7U/EPguykDwvPrC+wttCvk+Cvb6elS2+q6X5PBTdgr2p6Jm+MTjsPXMW
Gb4w5cc9KZe7PfS+BT6mr7O9OoipPEC6Aj65t3W9vp3bPV4x8T1oh16+C4j5vlJWoD4Lzp49eq4jvudBYz7QMEw+uAsfPdin1r3trOG8W66pPllwF76C
pq280Fc8PuLdQz2GlQo9hn5OvjRPOL0HdFU+o20nvkpOED5DOtY+v2CbPrsA7DxcpqQ95FmdvSij2D28HFs+jwGYPqNFuL4D+CQ+F/QpvV7kEb7l2PA+
PDtXPjZpeD2xbGC9PzAFPd0UEr4h/Oe7wKAWPTSWfT4AwUW+JCfmvkip3T4Hb6S+acH6PArGvT2VxpC+zgqxva4TBD40bgk+EzL6vfIgxD7w2TW+92lu
vgQQ8z1B4a69jM8dvX+/nT2h7is+jIGsPaHILz7jVsg9TQ8Bvg1Q473YLzm88KBKPiDBZT4GJwo51OjNOx0pE7+diYI++dAbvrKzkryJ5ym73gkbvaCh
QT5Cmde+1oOMPsToHD4Tr8M8kczzPV7yCLy4lBQ+54ggvVSXFT05EW89fRtjvi+o9D0Y3Og+124/vUEtoT6Bdw8+8EyFvqDIVD7qY5y+kaGavb1x4z6G
jBg/NvKFPmpF8L0+18m+KzFqvqh6GT2Jl3o+iifHvLF+m73cyCa9AoO8vfXoE70+nBK/6xyyvlTeOb1SxI28MN9ZvZXesDyblPi93iL3vZEEmj7cexO+
UiYfv6SyUj2Q8uG9OMPKPJ/EezxgsTI+uZGjvtBDuz17Oks+JZs6Pstlir4nPia+keE2PmbDbr4AFSc+MpQpvsO0jj1tLGU+mqJHPpbHHL4cDYo9T3+L
PXXZG78vWo49lTwzv8FaiL7ur5A+xafWPm2EFT7z4ZE+xiCFvtin4j34ZYI8TU/6PQPhv731pda9qjWrPqskaj7s7Eg+Q44avj6JPr1d/bK8PTsvv9Gv
i74zgGg9yh6pPgFB4D0OoYk9Z/S1PLwDSr3b+kS+eRa7Phsjur3sD8W9Uc0Gv2Ct+7z5IQg+XmZFPnP/aD7rBdo91q46vVYx+T5x74u+G3nmvYqBdb3F
3lC+8Ij6PGzFub3OTl8+xleuPYh5Nr5pnt49bkptvlS6/z6mRPC9qOJSvtEInD1oale+wQysPT7C6D11TTI96olKvjcY2r1Jfxq9q2R9Paq2tT1fmkq8
Sv5JPV13rz0TjEs8+rPsvkMGNz7EWcq+IygZv+lohb5Ctki9QOxOvk0wJ74AGkg+O6oNvr+d5z0lldG91tYcPhpHX7003TW/SXnxvf2r07tabzo/c5Ks
vhn4dTxMlwu+8RIGv41RF75v6WS+hFU9vq/Rkj5Uu0+8K1vUvpiqYj4fa7098JJ7vrD5JD00qC690q0qPjroDD7EMZK+Le9oPqIVlLxEyEu+WmQmPqSY
OL4Fm4c91hglPaLuer4ySbq9PXG1veMrOj7yFRi+AjsDv+mCHL7nlYs+N1knPmSKTz1mkHa99qjgPeh3pr2xIl8+5VtOPYKtvT3kHs49zekEPv/Xzz0V
4Lq9ig7TPrTnGb2ic1s+pHpNPBjUNj2iaKa9Q3cgvgyqqz5QcAM+S8sBv9KKez3LbcM+nLWHPulcgj2jpg2+oXx6vnKP074IYvs9ZMEdPtePnj24KMk8
QovEPSk9nz66868+KRwhvlZ3pj5QPEa+oarHvupi+Dzr0Q4+rLRPvTU/bj4H2qG74fSNvJ6kKbs5GrC+ACLLPn0u/L4FogQ/CBsfvoTtDr5TuG2+gF3w
PZDuc72pLG29fHpavqSQQ75/3Au+V4MOvlIpbL6O8o2+1bSPPIHOA75WAEg9XsTIPf3c3D3x4b0+8sjLvWvqnD0arUy9NbLfPlgSJ75E+eu8rLlyPaTu
V74Qbfm+bLppPiK1s705cbA+P9gMPfhVCbtHZ+I9eRJovpllwbzmlme+ca0gPre0BD7FZa29hu3GPcbJB7/CRbC8yk4IPzYtUj4/OYQ+74yBPru1FD4U
u8M8hw0QPnTxVr/BlkQ/P97OPjwvVD0JReS9ig+GvE4fvLxld188rGsJP+VJqD7Dhw2/VWQbvwUSvzz4aX696DQ6Pp/0kr5WKom+Ee5bvstmsT1ESKG+
VySmvSFiUD19Z0++VdfcPfqghj672CO+BEXfvu+Ntr79/F49EXGTvW1EA7/CWKm8Xc8sPqjbp73LDbg+AkBhPUT2e71eg1K9ADtxvedovj0H1Ry+/1eb
vjaPOL+YypQ+tjp+PV/VIb6CqYe96Y6lvbtlXL6POuK930ulvgmwoL5dFq8+6CgXPv0e5r1DJaU9Q0IaPiBsyT5Ufpq+gEVtPSoZR76GZqA8H18SP89k
Hj7KOfu8tnqWvvwoVr4TS+o8M+AXv5UvuD6rLS8+PiEFvsPNCz6CvEk+KuPhPTp6rL4oW4Y9QDylPI93oT0RwLo9hVyDPb5/ej70KYc+fKygvsPGgr1U
sGi+RUOHvl/fsL4I0gM+RvzPPeEcSL3jE8o+x7yVPY/6or3DUA6+4Xi/uxwy5L1AAsW8Q9IXPsAtmj0GvaU9BFsXPjdttzxvtQo/tN2PPJgrbT1T2Xc+
XR5HvkvKAT4P+xe+mmOzvMvpzD7LdXQ9AlNAPpDSDD2/GeS9c8KqvjiVij7i9Fi+VQaBvhArOz7anOk9tjRNviDpQT5/d3c7kJPJvgqzRb4eOVc+1CG0
PcWZ6byXjEU8gn8dvgYjEz4g+We8VT6avtg1Zz59oWG+KEFgPZofLb/Ujlk+azdWPgQTAT7QOfe+q9jgPhtmCb7q7/K8oNW8veXQBL0vhA0/Nj8Dvut+
Yj3qPcy+WNQEvx+bkT5nTQ8+7mN9vvHuAj8EDra8HaCiPqPJFDyfWIm97Qh+PYbRkjxxqzs9QeCUvfl1Ib22jqQ+i3fsPSmbCr6e+p+858SpPqyLNT34
9nK/WMkxvtATRr5St6i+Y4Rivr/5S71kA/C8nlCXPn9r3r5eoMi9JOawvcXArr7MUB89tLyKvcrkoDyL0Q8/XqgvvmOrBL5nvZk+PF01PotKGb6QJQc9
QcqTvtvjjD3I7B6+y17BvckZs76blKM+bmzjvsHOxz2jMbc98/JWvs/eNL4fuyE+w/xqPoV/pb4Zf9k+8hsovj0SAj+aOEY+eVOUvgrGob06SbY+2wQJ
Pvb/LL2py4a+WqgivP+yC718d04+j8WkO8jurL3zP0e9+TI5vLK4Er0GY0g+zm5pvpgckr7Ad3e+hfeuPlqLW76ov0Y+vkXCPe5sDr7i65E+eEDwOxGW
PD7xSpK8Ad8tPWFBsb6GT80+3nJNv7oKgL4J66O+YHlBvmcmz7usoEe+c+pjPi6zxD64bsO+2Bg3v9vSPr2L7l8+BDAhvke1ZL4VQHE+D8YbvlUlvD00
Toy+UCY6vr8CkDuX/sW+v5ojPbMdZj5K/XM9hgXHvR3AmT55hpC++ERsPg2hFrww3re9NZ4Vvy9UYb4ICv69IinUviw9Oz3pz3E81jkivlgPwj5CLHo9
kxEDPpgE+LwRvuy8iBWTvtIlOb4xW0G+MfsivkpmMrvdrCa+bM7dPhecN73Bq1q+TP1lvdLOST7YbrS9OBpFPnIYwL0s9Nm+0+1QPdbI6z2Tw5a+MAfE
vtLL+Tt2Ywe9dsd3PXaC0z262D0+kt0nPgVb/b41td08BRYmPfgGCz54DUE9ni0Qv7QSkD5X2qg9HpP3vGmI376TlNE9NfwcPqibLT4ku9S+2UKEPmWb
177v5Ha9ByBFvsP1Br1PSIG+hUpivDwKpr0oCJu8NuSqPqP//zzmaL6+6jvRuwIvzT3AHoi8e3EBP/E4Mr/KNxW+tkntvZ5pVD6/BD88eiqnvsXLAb6T
2A0+lsPGPu2phr42v9W9lL1rPse4HL5f2ZQ9zJcRvlAEsz6K4Ls9oCaSPpsIOD2li5W8DEtXPZrzr76Pddi9GiRcPvuF9b1xoBO+MpyaPZdcgD0zXY69
/UMMPn2JYz49RW69q9n4PjjpCz2MTw69FNCFvgobSz7p+zC+H/s7vNGwWT4l/lI+kbsXPrrDY7w78w4+f5ggvgktDDudq2I+TKJivWAHj74yp4S+Io5l
PT+Ckb7Bxjs+ps6LPS9EsL7dqbC9ypJ+PdSIMr5+6vo7VkQLPtbhDz7C1qC+sRFrvuEVrDyccMC+xlKJvLil1r2iMOG+mMokPquRMT4AxRw+ZHWSPe05
LT6u1B0+jZeaPUQ9hL01o+E8jOw2PRx/IT4heGM+VMxfPlS2Hj+WJ+S8IhJfvofGjj6HnR6+Ay69Pf0/D7+naC8+IBqTPnrwaj7vEPM+g4tTvCZTXb30
5KK7BBJmvqKb874T8wE+naXvvelurL7IgfQ9aANVPjQDcD7ZMDc/vSDXvtPzy70R/am9V9jfPfsdhj7D6Nq9ixMTPYgENLwpxl4+YcgCvxu8f77ToeO9
QipoPlEAXr7pMlW7ktQqPmZzFb4Ddrk9aG/3vWoIhb5frIs8BgIvvvgwGr7sppQ+IfBJPHr05j4Qz/S8nQR1PRiJDT22zN29macYu4gff74aV52+5OMG
vsoZIz33cZ89BYAgvrqGDr4IUGy+6sYwvb32ar7VBcQ+i+tcPozVgz7xPQI+RcX5vrRMJrsdlQY8qh+wvmP2eD7cfMq97fkIvkwXpT3ZXTo+JI+2PWl4
2r2/UNm++fAivldFab4MQ7c+5bn+vHoA3zw8Ogs+Twu2vtaXoDliBG0+X2q9PY2JOL728zM+w9bRvf8zpb5gJwE9QTgRvs0FwT00N1i+8rlOvYQqFj+q
gs+94PrHvmqZST6t76I8VtZTPtK47r5JlCo+0eWNPjdjWb79z+q976a0PjY6Jz6hVo++N1+hPS/ohL4v/K28q+6TveS5L78+Hzy+zoJlvrUn9jqIoOg9
i79Fvi17yT7kaqw+uIUqPvHeLb+g38i+YCOpPmRknT5+KkG9nNMDPOFVU70JyuA8dzdCvYyxjj6PW6O+uZ/KvKkoWT5O6Ls9vjUaPhMJSb6F1Pu91sy2
vStVpD2A3gS+90nRPLWMIj0EIqw+NXYLvgcVzz56rT4/GpyiPWros76Ziu4+RyKwvK7XkL7ySG4+BpX9PDTUrr6ZTpA90GZlvvh6Y7xeoIG+EPGoPTrO
zTzrJ5i+hhFkvnCmOL4sjZg+QaxkPTNSj71wk9q9mn68vhsO5b4FGPA+L9b1vW+5MT6Mr40+JLiBPs3pLr0ldOu9am7NPYmZID6tbSK9mJihvvmVir5R
Kr2+C1DNPRBTwb1jLUi5tgwSvXdZhr6tnTu+QHs7vka/f75T/5k9ESqWvGJO9r5sVfs9TxDDvDMT0b1OrCC+ax28vCb8BD6wLHS9ztM0PkH8gL4SjiE+
ZFT+PcYY2jz155S9m0h+vkK7gT49X8Y7dFqEPY6FHj2lvfa83AO9PLGMGr5aBYo7g/tivnPv7r3qdLC9jXW2vgv74b6fYRm+UAmbPhEwDbpUsiA/Gdgd
PjefUr8gy6++GpOVP2kKAb/UzWg+rYepPd2pQD41mNW9w6Uavhs55D3yKKC+3czxO/YQwL4/KH6+H8UrP7BWpTxt7S89O4DFvn7oPj3u7BM+u4CJPbLz
Oz2WhBW/v1zXvn2sWj46FCS7A2CMvd3pGL06+tQ9FC4Dv2FBkT6Mm8o8xWVnvrUGFb1y6Je+hh68vhqUJ76DqWm+4FZrvs1kp74BLEQ+oEjMPvO2nj4T
Diw+2M2qvfY3mr69kIY+4qPFvA2NqT4lUT87cnwNv4tR4T684Q6/i4mIvmzH777rehM+iJolPgyMTr5Huay++yJavAcaGT5qRlQ+DJXGPn7x2b6rDgc/
96uDvrNoO74mso28i3s2Pj9OjL6H4Tq+wQExvm4m9b7fEBi+QTN7vZbtjTygr/a9SH3evpU+jz46DvG+6R7vO2wwLL21nOG+4BqAPhuMgb7oZlw9cpms
vqjjJ76qX4g+wAuwvphd5L2vJPg9fzJxPcSUoj05zhQ+DnhEPUAQjj5FbGq+OZmzO+DOAzw/tdG9OeKgPgXlHT9cgAy/pTI0Pl3h5b3reQq/zqcKvrTs
Kr7n8qw+H2btvgudoT5gWMA+GZ9vvpWUoD1pzUg+6rHZvpe6C78xnFe/z0qEvtER8L0ODiM+w6XMPiTfoz71RYc+lwi4PoimCz9j4pG+4bf3vMWXDj8j
8YE/LDIXv3mJ+D2w6be+lKmlPNM3MT4X1jS+pWlavvoR571ROQE+jU14PMst7j6xHrw++LUkPgyEB783IsA+4RlXPjnAdb3etQW+8XuUvl9i2r4Q4k8+
wcXkvQGLe77cle08gsaZvhplLT7sgFK+q9r3PWgD1j7BIm09GSQIP3TA6T5ah/K9ocTYPDp1Vr6g53K9jcE3v2iNAD46b4y+NfCovM8yab5bLbS+DLWv
PdT5Qb8ccp8+4HDCvASjFD7I0KU93tEtvdJ7Hb7sjCk+4XfNvvFr177EZuM8RoUQuLWDhL3u9GC+ZB6KPUiEY73Ee8e8BegAvzCXEL4oDLU+lkRevZY8
QT6UnZ2+53J+Pe+eg76WzBc+GENyPrG95j0SXuI9W/OVvj7ZwD1jUBG7MFKVPrVsh75/C5C+Yz0JPpgAPz2EM6I+2LRKvUinoT5WKek+CCrFuyfcLbzV
wUU9h4dQPQajez5arx49fi+QvdoJ0r7wqS8+nT6YPjq8MD1taKi+icRYPggtmT4KiM28r5+cPnq/er07uDg8EldBvmoJPr7kyQC+c+OdPDwA7jzMdw++
li/Ku/+VNT57CYo+8AWsPUM8srwL356+3ofevOKGTr444ly+e2jxPk/56rxIpAC9dTb4vYOZyL0gZC0+R/KLvk8Pt76eq2a+Wp+qPhIqFj85SN2+U7l5
u/FOlT4PIuS9tRb8vZEKxb3aZI8+dONtPX3FDL+JZyQ+zu/uvKKrsr4xvk496fgRPfrlHT7zt5y+ntnjvbq6JL3AN3g+wx58vr2DqD6RMCS+Z8Cbvjgf
qb3OvkK+mVBovSJznb0Alse+JVxuvXMLvr21+QI+aQu1PQbJbz3wO4m+G1bAvvG2lL7Umk+91H37Pvgz7T3speO+IP8yPicDXjzVBiC9XAa9vqEP8L4P
quw+KKLIPRROO7+7NoI9F5eLPp57Lb47LM0+FMIgPnBulzx+38c9gpi0vqSGJL3YYqE8bT0CP+fXL77OpFc+V1ORvoHZzT1+eQe+T+wAvhZgODxMZYG+
T7n0u+NRLD65YrK+sadMvfllub3D80C+euVIPskQEr6nqJk+LNpGPT45LT22tWU+wqk7voF+Yz2EAJ8+Q3cpPsXZLb/F5Na919kYvfJvtz7cwsE9yQsE
PawOSr7wvN29VmemPGzAXr6jH88+MxROPf9smb5QFoO+120svmbNID+xRmu+gS/aPJQUDb6btQK/xBUlvu4Q0L3I9j6+bKE8PomDSr3f35S9TyrBPevU
3byjjMC+xGqiPeJP3714ECG/CUM2vfl3Gr7Su6S9bW6gvt0q4L1QBwW+Ul0svfB+tz7AekC+rzAfPyca2z4MLSM+VhhhPznjG72P7Us+/vyGP/SoDT8l
JYC+iuvDvqh4Cb5tTXs9kUSTvvEozT7myYq9HqAzPnLUgr5OnJ49Ng+cPlrVBj+DmVq+9WPEvvJ3Fr546kU8nbevvtV+ND7nZvy+iGGiPiz3F75+N5a+
x3jqvWfvp70qJIA+jYABvuSgO74HhSK+SoSPPaPwYr6DCxE/slZ4vXRuLb0+fG69itlmvn0kJL6O0zi+bFyuvYIb771JvC6+5fEUPjgSDz4bgok+2pD4
vtk8ur4RT48+f7+tvJYhqj6XZk2+YQIgPo2k4LwQ7PE8W8CwPBUFmLyJqzu+icNXvm6SprssNW0+3ijXvelDjD64u3Q+RpmOu7PVlL3yFpk7zHR1PIHK
Fz2O3Nc9qotNv4nvKr3L3wA+58/NvoOMa74TeoM+Sihdvrxdh752Kho+41D4PusKPbxxz3e9nUUMP/WoYb0qxwE9A+CkviUvIj4HFZU9P0TOPTvUF72c
XVM9SuwTvcz7Cr4IAma+Q2bYvsDA1D67dVo+W1o6va2IxD31cRg+dXOYPWDvqbl/kGg+7WvxPfBXAT0+gyy9eyM0vcT6nz09rJ68b5hYPWwYUL54/b69
eCebPLGzPT0URoy98BylvNiPKL4Fe9i+B6t1PhkUcb0on7e98mGEvkrJmDzOYkK+N7WDPpa2db2cmQ4+DIrsPXM1+b1loUY/TdiDPqVGzT5ZMKO/ehLi
PbaX7D38vok+DWC/vbcIdT06LCI+iUPhvlgG8Lv54Cc+7E9zvLEsqT4zMHK+x8e3vS+G973Z4au9OHC0Phlelb8oYTG+tNm/vo/dgr5mtN29RE8YPs+g
sz6DTCs9keHUvmtZR780Llo9OC4avbTd7D2chac9tVQJPNJpDT4TfD6++mK4vphj9D5HCp++kaQhPjaDYz4H3pQ8+ZSKvHN88r7r8C0+YdvOPtyhvj4B
+mK+973zPZMqxL6rnxq/R8hJvU8uNj5KxQ47rwIIv2cWG730J0k+dflaPNwdNb3EOqg+w9uHPojf7b6drJ8+GzAEPQDU7r02ISg+174SvBvTkz0IIuo9
3yCQvpPB77x6Npq+qAeUvgAd1j581rw6bhNKvLEn3L0Gcuw9jTxuvmLuF742ehQ+ZiZjPi4NFL54C8g8FCMUvkJuZ75tpA89lo1pvjUeNb482ww9GtlO
vnwAHb/KBGI+z4eDvm0Yoz7Q5pi+n82nvu8SuT1tBT6+LXHPvchJ2ryXgwY/1/TQved1hrzYJHa9RtOgvTFH675VbLU9eZDCvejwe775QnE+F4qYvUdl
6rw+G1k9DpWBPhkHm7zCPtK8kCCfPrxElz5jxA8/BXOQPL5YrD4iv2E/0NiwvXCSnL3fxKY9ALyIPrrBx74OCrE+wiASP0sRGL4gOFY+49BVPaTGrb5n
rEQ9qzJOPrvnhL5kym0+nPy2OxNpMb6RagU+w4aBvdlbir4MsS09r76mPYTK8L4agU6+G5aXPk15Xr87MT69hwksvTtAU75PtAc9rAo7PhYeO70JsYu+
DvXOvODSTD51U6U+mrjWvK55qj2JZ809XxmEvtTM+zzItFa9J23CvszAKb39oTe+gx7Vvk8tVT0l4rq+ZagZv+/zLr5qo+2+Rv8TP2xJZz2t30q9ENRb
vonFkL5i6pq+oQlPPpBcPT4snke+SeDxPJ4qBT4zn9i+2DcEPbCO0j5wEqC9npcfvu+5Rj6I9Sm9JLPDPa4irj0n+Te+tSTxPQYXizsXdzu/sG3pvNIw
872YheO9guBCvVzph71NyMu+NGmsvUX5+j2wlWy+3Oatvv4XXD36hx0+pi0TPk7XXb1FAl++iDvePdc2g75Nw+W+m048PgirpL4uos2+iXBcPkiSAb4A
S1m+AfNWPg+Ykr1jGh48c2gKPjcJUz5D6pq+qmU0vRoMgb6+1jM+V/Z/PWwf2b5ydys9YojhvqOIQT7Hvwi+k2/aviWR4D4Xwvy9cxmCPmNTdz68hOm8
QoCpvTQYBj5wz7q+60yfvntaMr2r2am9TAzRPvHTTD3hufM8z3nIvPDovL6pTYS9fF0jPhr2sb4Nfom+4hN0PnpGjzz2I9g87BjGvXUOwL00OVi9Ckid
vQkFyjoT7sw+n93gPZIE4D1erZC+URw6vS8xrDvkZtm91I0BO31tKb7H4zC/WcavO8ogYz5egyM+Vf2dPSIpJr5qD4u90iBovqZbib59OZs+JWK3Pc/d
qj2jPHs71RnMvUalPL1VWRG/HRQ+PVvINL7NzgM+3Q05vkb5Br0bFlc9gz90vk/Ek75iXsm7XH3TvTJEUb2FRQo/Ykg8PrYBgz3quR0/pWtkvX64Yb2r
Y5i+xs79O5c6Tzw5Q4k8XXiHPLqFOr3psMY9X1iiPD0V0D2Np7u+L2SFvpJLFj4nKnE+bPGaPtjmRr+VqpO+6u6EPURQbbwWf0E+htkAPqTBAr23EJ2+
HiFrPmBYTr5Nhuu8t+WUPcEBFz6fJpK+4c6dPmx88D39WUi91TZIvgLar728bxS++y/0vHx0pb7ZySi8tlEMvrKLTz6Cnn2+mwkPPgaUQL2nQJI++rzo
PUGiaLzdyIK9fWxFPqQVnr3kDZK8fpvTvg3yhz556wa+hblTPc3wjT5KIEI+t5qQvjUrHL7xJBE+yzLhPqYpNb5Sec086hSNvZqYib60O0K/hM0wvsVM
A7/M2FU+c61NPuZUwL05K8s8PIzZPogqo77DL5W+u0i5vjqNpLxS322+VNQLPxJPfL49S7i9EooLv4e8Pz/IASK92ni0PvhGGDtkseq8399NvjV+jj76
dHW+J1ghPrN6kD1rQxm+xfBkvo737T34ylG+zr3nPbJSpT1qzYA9JKxMvrVxgrraRsM9DYpnvgRNor5AXN+9RFgIPDz96D1uQxM+OOQAPqSelT7BRvk9
8HKBPuD5Qr0mb9A9jj2UvSF6eT1N3Au+mVNyPFccv76VS5A9k1NmPqart73kvq+9S29+Pr2+yL1gG9092UxGvmGTxL4mpvk99a/DPUc/EL61Nzm+s19V
Pj5mjD6Glz6+3KgBPsB2Ez5EaYw+ksgtvo22bj4kjNK8/SDSPIPw3D5b4JG7+HR+PaLxjrc+Ii+9UQqLvhjgBT4YsCc9RZR2vkCAlD3sN0m9LyaDPQyb
Rb2nR5W+oJ+LPW9QLz3Oj0C8MH3VO6Bsyj1yAkM+rPU7vYJcxD6THhm8EIzvPaZ3PD3sWaY8jyioPagx8LtndsO+xoxwPXxxK74D5g69vX1nO9GPhz4A
IrA8iT8Tvktlur6OSxU+Qe1evRWBML0UrEq+r7Tsvoj1R71x/wO9THpAvvRAhz5ZvGM+y7FGvgNbjbzcyQy/xkv2vdVerr1U44C9kJqRPvfsFT7g84S9
FaUbPgH3nL3J0iS+x2UXPygEI7+b0Mc+kSnQPcXmpL4DpxQ/193iPYF31j0lmrC+2+UuP4TOmr4d2A2+ydr8vTS5g73IEMS+BWmrvfegIz7Etg2+iOmu
vjWwvj0tNhy+C4OxPmFtRT4QjdY9G+zAvQ8LfL54Kre6e6N5PgrLGT3mzPo+GKLjvlS7Az9O/jg91A6pvs7B1j2pTSq+uoVwvQmibr7L6wC9uh7OvEiW
FbwPsb0+kF2/PlqFF77ry0q+8MK9vk9Vrj3nWQq+4inxvUx6BL3Umk++IBI7vv5Kmj75x1w+h9F4Pu0Hh7rIwHc+hhOfveDBjb4pcBG9eFRWvmhNcb6E
USu+6yk7PuaKCj03jQa/9fEXPTKP7DvM1XO+N6EZPhPX475jx/a92y2gPjq/Ob6kRtC+jPxYvjDG5D25DEA+tJ6hPdgeyb0dOBQ+uWwmv3NbS77YjRq+
TTgIPtlldb13GCu+QnvXvmJSXb45LHY+mQixPq63Sj7AT8k+VAqZPs0sx7z6ndQ+pMkWvqyDZb7xp+m8lZJIvhklJr4z0K6+5TviveTykL2X5gU+hVyn
vlSRrj6wzbk8OSSWPt7qFT8MLi4+5GkVvo2sZT7IrJe+NMlePSzKFr4xnkE+9M3UvWPFz734rTW+jVBNvnElqr2JyLQ9gWOOPqncVj5ATo8+ATSfPciC
bDwvDWg/zs4Wvq2fFz0P3MA+dVmcPc4r/j5KIW2+gjEdvUgGLzxy+Qc/9VpYvlhUmL3ifxq9G3vMvZivrj7Rw5U+PddGPoZeOb7Qa5g9yW6ePldxGb6T
jx0+AtQ6PkOJKj57mQY+hDSCv7dGaDz5fua91G/kvTTnIj+KFJ8+ejKXPepttDteM8+9fStuPvs08j0Fhw87NVN4vmjaGD4d/Rc+4TI+vSyFLD/yZUK+
8PMbvnloJD7Wgqq+e5CBvbufLryinzE+NC4OvoFdxD1CMMe+xtOXPRz60z5jdm8+hcZ+PWHdFb60YEs+kt62vXp5PT2lHNY9gT+VPSoNkj131cu9LYdP
PYPpEb85qp89CVgiPTxg7LxcSoC+ETRIPeBajz1PcEW+6MU6PtspNT5Ztjs+zYhxPkXxFr/TEJM9dX6YPneRvrwDUxs/ncW1vX57ib4AW5G+P54cPnIp
b765+6q8uTIBvdHHQz1o/dG9pdo/PW+mij1yS1s+ov+6vTIND767Hry8kA/4vq2xrbxPcSS9+IgHvqk05D7hsxg+lpqSPhNZUj6AW6++wFCgvUMdLz6m
lRS+4HDVvW90ZD51s+o9F3Ogvpxmhj6IQie87VFfPjVCTD4zCRO9EPuHvskfv71w1xW+VPaxvWorJr+KUd27afLfPqufAj7iAma+dHJIPjB/Ar4Qzs++
J9vxPZms7z3d6I89RQuKvhl7Dz7/3SY+U1yevh4pLz8FHwI9eq4TvpIOmr15uGc+w1PgPZvQ+r0L+rq9eKxIvnJcl728iVc8YbpQPbteQz7niQQ+SIEw
PcEWv73qt2i+L5KYvf7pHz1wYaa+X9x1vsRjdr6ZON09Hqg7PoVNHL3pv0q8Z0ptvjTlr73BjE6/UdQEPqU3+LsevdO+tIJ7PR635L0Rb228VhmQPAJa
dr4sKXk+ZcdYPk0vTbw4cgk9Z4uHPWAdXz6k7B0/JgeSPhEH376WizO+wm0kPGDSJj2KNj0+qa34vVSiPr139Bg+8Qe5voqSe70SkQo8zAFZvq+flr0h
C808i9oRvSIzJr6zq469DjJbPPzHo7177VK+MUc+vibSmz2gbNm4bxTtvq+shD5pOe48RKjHPs3dtjzZ68K+erBhvpK6L75Y2kC+M1/evP2WHL7unRe9
BCgCPg1l6bxiQtc9mc4/PQqDJj482E8+2ZMSPrCSjj38Tb4+GoHGvZWI+T3hLLw8SJQmPJNqgLn0a+Q9dKfGvZq8cj7sooI9LVRtvWlApT7BTLu93rYN
Ph0JIb6DqWg9UecEv6ycDL3P2WI9LHvcPjt43L1WrZa+7KQ1vpfCMr74D14+0H0TPRgQK71zff29lBX5vbGBkz4Matm7+JLjvDAhTDzeJF69bkupvWEn
pb4MR3I9NTKKvA2BAz5IVYk+5XJEvvilhDsx5gi/4UsoPuQqTr6G5JG9Peg6vlFeET7IlRw+5AL3OxJjCz73nAQ+ajAwPt1KnTxsIzQ+lpGxOa3Pwj1h
bSu9zjvEvaQxuL41zhq+/wyIvZoQI7zI4B6+p2LDvnHTLbvPxpk901EGv65nCT6za4C9wCiOPmxj6LyFGO6++szdvFg9MjxeLqw9m/7Avvy3cb2Aars+
3BjevYYb274ZJUG91kmIPmWooj5Xxh29HGEOvZ3n/j36306+P7pqvYiv5Ls+FaU9YSy9PTPRfr0dseS8pTWtvluwwj2AZWA+MTtyvcDvF75T4bO9CmZF
PhR9vzw/f969rxUUPbP2977HmrI8CfpVvTO+Nr3YQ6u989y7umUWHb5asdu9gN3dvBKyBj2q5BG+jz0tv79ryj2+scs8tR4Mvu3CCT0ATgi+Df1gPUiT
hb7ausm9PmU+PhAfWb3Q++i9DMIwPqzMlT7nnkq9ih/PPZfr7z1C+wA9Uc3CvImX2jwQxqm+gBtlPtyJuzw341A+gXijvRZ1Wj70yje8HL+IPjELRT6p
YKe97Re0vNKuLz2wVI885gePPuRL17pbOZ6+WHThPSzckL5PRmm9uEYOP9mbLL4RfQU9z50pvS65+bzycBe70uKsPlsQRz0yfbs+Jar8PgvtZ740Pmk8
L6u0vVrjRz0u8Rw+tQP2vNKHmDzbdHg+/usSvaRd2TzTcOo94L6YPovUpj5ewFm9Za0tvjOALr09uCO+cfEWvca1Wr79agQ/g06fvlcI7LzyqKm+pYE+
Pi7UST69dBO9DeXIvraCUT638fi+KCGnOyyxVb+u5S29VRvnvRdqpr00oBK++jJyPk2MWT3nMAu9EXiMvqudZj366Ue+vHhivTNlO7zFsZm9bqogvqaa
m7zLni69rJL3va+TAD4BLTq6K7JBvpc3i75KyZk+JPMDPb3HiD3rHjG97t4zvhGn8ryw+7g+ULIFv4wREb8jG229AJnrPaxrkD7Gfls+awY+vIFcO71D
xlG+jK0rv9LLN708Vyg+pNgYvh0NW74nIe28calxPrpzeD627Ve9Q6cZvecPUT6ONtG+ZraxPN8rvrwz4zQ+bq3/vidOvzwALRq9TTL1vQUtxT1P7ai9
rlULvXmKLj3XsQK/rFUDv/XUY7xTsE0+ZV8Lvk68sjtmDmq95vi8vbGf1r4LPcI9//tbvY/TlL5eF9G9PU8gvpzvyr0qYr2+DgCsvgRqNr4w1kA8WDZf
Po2rX74qZee+BdEvvHb6Mr1aOlq+0/IAvn/un7tdB9W9fpFFPpx6fb12AhM9AVmRvdje171NWfS+F3IJvm/KN75ANe6+5gM9Pt8XUr0fM6O++aeYPhLu
JL6cWEO9X+xuvmtW+j4zO2q+F79VPUgaPb+j2l49ZWMTPVJNCLwpJyK+Y5jyvNt8vj1hgdG9RfDPvXzSpj3O6KS+9IoCvefnJL7Oxry+EmeNvvIhD71z
DXq8wL7VvoQ6nz5igo293aXJPgmLLz4Rkza+RE6mPDH+X77xrnm+v+KIvruhkj0YhJQ+R4OBPDYUr77ZgwW+362YPhXgSj415Q4/nDpkPVqxhb5NJka9
lXyZva9rmDxw6T4+AKkxvlIDPD5+dBu90I6TviHUlr13QtQ7auNhPPeZsj0SOWy+pBinPsskWryVrxO/5UpnvXgphD67T2U8GFs8vqTlzz6VnEu+RHB+
vJTLfb5g0RQ+LV+NPuT+TrxYK4C+e0KIPoxccz7dDaU8Y1sFvm/lib4Ildm8fR6Su3NgHL89YIm+7Xq1vXxLBb0uy0O+KEMDvsy3r75vfCw8dAxkvcBL
Ab63xf69yShFvdxhiD5WNdo9d7MBPSL4ybxPW+m7OmD+vfZgY77g9xM93YenvEhe0z1CkhO/MiVSPbTvRz7PtDO+tV3TvvvEjrsUoJy9CFWkvl3xcz27
4Lc7ai6Yvd2x4j2r4go+wsWGvC1XjD7tHcg84OygvbUypDqMk8M9GJ6rvlhyor0d/3C9lLSoPvoUor5zR0++6Sv4vM3gYr4ftYU+98K+PP4JlDtlSJK+
9iIQvmG9Qz4cwY29KWQDvrSQGD6Iz3S9s2YOPR40jz1YYaI9DlUBPtLGNjyborG+9uCbvThL872Xj5y8Phd0Pj1iJb6EgJO+OgeGO6CHrTzjbUm+Zqxh
Prk5B72lqhE/7ea1PVtWEz6nQU088SE9Pp6WvD5BqMU+2GpdvZfYNL0SMCI9sUq0PX7AWb1qDKw9LTxRvhHPUT0Y2OK8MyxLvuQ2Lz5/I6G93+NEPF+5
hTyYV609INsfPrgDJDyTWe8+LzDLPeKTpr18Tp+9215vvjMrJT3sHU29gzmcu0DRBL9tL5m+jJVqPsPA1L3r6SW9jcs3vrAfgD4ZYmk7P6XUvju+hL4M
Nm8+NKkVvP1HOj46az09SRXNvtJUejwQRx48313sviyrA79d1I29pVhHvq3xRj7QB3O+kINnvTzVur5G284930XNvvyPDL26sFU+ZBBvvZKzOb4LC469
iHYyPDbhmb4Nfzu8HWJWvbhMxj2a1aC+9hl1Pg23Xb13Jc++Q9W/PEHKWD0ZEIe745r7PsWbML7LwRk+BOkrPckSQ74l22y9rDBNPoxgqb3yeEk+x2aU
vsKAfD5AMfc8ow4yPs+vmD5IGRA+0xmSPG5gC73hgYG+vF0SPl4/671D0xY+gK4dvSZyhL0oMSi+mN5Bu1UL2L2XklO+IYfuvhm44L3r082+3PDNvtj6
ML7PlJk8jcKfPTnWx76NHVq+i61xPYDF171MLF28YqPTPfYUFb/a1Ms9iJUmvksVQT63XEQ9+DvlPO/zXb7cYu296y+RPgQMd74m3kE99HOVO04JAT6e
sP+9J4UXPobU0T6V30U+uax/vBYXsL4o8B6+iIesvRmcA7+Om6Q+L7cdvYHZ4TwMXPa+YmIsv0g5Ib7IAak92JG/PMdZyjxvqrq+CsdnviFDZD4EFo6+
WIPNvKc8Uz5Wm0u9EsoDvhUpo74E0nk+6rfcPN397z1nc76+xUQBPRG03DxNfbW+y8XvvhZQW73Let69Nz1avjvlMz7++rS+Ei7wvXdsEr1smf09RPos
vug8gz6TfJW+P3ZSvTekET5OWxa9dd9ZPWcjrL4NYu29Mpy8PtBDA72u4o8+KWPpu5G0Kz7HmrC+ht8dPVaTELs61vG83AQaPRtp8jpO62G+gr0svUSk
D71s6N+9f7eIPpcFqT66oZY+bJ/1PLf/E70hlWY+7XQDvvTLZb4L9mq+dnfrvserkT0MO989TspNPBuquj4ix5k+IpwhvqETaz573Ss+eR4rvPUpfz41
KqO9xCPvPsEcvL4u8fq+WNnLvqe5+z1WIDE8TMVrvPSNJb7WmKA+GTz7vidMGL6DMQy+9vBFvSPQQj7xb768sl+wP1l2o76reyW+xL36PVubPj4IxMo8
aGXoPem/6D43zIu/xh+9vrewpr3kgiU+P/uXPU2mXr23daE8bi1UvuugCT6H1bi+vgxrPiL0z7wHaFS+niG7vmB/ZT3sbyc+LkGnvi8AfL5rjpg9AhzP
Pbzwnr5V0kk+58IzvuB/wj3/1Q++5r2yPdZcuz3gi8y8gHkwvmqiRL2E+Qq+TNzYvnGsTj047+I+bdxKPqB5lr3NTmQ9kugNvtiNnr4VLqQ9qOPDPvU5
4LxO4rW+Z9ELvjZUQD5MAZM8thB7vindFj49z369e5o0PnlIib5MJK2+EHgbvrHcJ7/EZpi95cYyvWRdED4mnhi/iVUDv+sRur7695w907asvAA77j1I
2BQ+WPzLvbZxdz59q80+uW6DPM4ztT4Zyg6/ZUKhvu0T9T293cM9oiXJPrDZTzyGp+Y9mrIMv2oXFr4aa1o99E8uvoIXDb/RQLa+fNePviNiSb6QWzO+
xWTMPMxQnz6fCMs9jwMNPnUSdT33Dse9fVdzvfsRFb9yoS6+IzsAvexM+LxQN2w+jxnxviknVL5Oqg6+EG85PmF1mr39Yok9itnVPaI0Jz7bYRw+RD0G
P/PTmD54bQ++ytjPvhM6wj1bazu/zNw7vYruKz6Q6nU7a3kCvpe5ETyFE6o+rWC6vjizCb6DEYI+Gv5FvjVINb7zmg6+IvbjvQ/wND7wzaI9klqcPkOD
xb3iYYi+EC6FPgd8Yb3WAfC7hG+bvZkjoL6Co6i9ENOMPkHEbbxKk3++AiF9Pr8y/b0rQVg+LgYNvY3PfL44BjS9/PFzPkckjb50W7m+ZZFVPsmphT3o
yNw8wCTbPS5Ckz2L3iA+Uy9BPl5LPb3weXi9eRf4vmh5/b71ciy+p7Bovngg1z6VUts9gwmrPWXymz5goAi+MB1hPgnekL6RMR++plPtvdrHw7rkvz0+
zWPQPijZhz5v77o867D1PnGNcL3HE8C+VZUCPobbMj5ik5C81LdhvY/f7bxzkoi9iqFSPMX8wD2JONQ+dqSIPRg1P75h6q4+T5sxPrAICb7L4YS+1d0j
v9fC+z0AKZm+M7DPvZz0xD4nbHE7YlATvpSXKz17Jay86dIfvhMtnjw9YGm97+HtPXBO1b6pQ10+mK+CPu98+j3ob+Q7M+gVvrNsIT1IbgY71ID7vaPj
p71W/nE+Wf5uvgjcDz3oOSw+WmGPPfUolz14OYE+bG+KvbZHJb7kKbo+4XSxvUceL75mmdW9Mut1vu3ToD4qe4Y8yWKcvuP/6b1I7rm6aUzVvb+ROD7K
7Ng9J0SMvXxu0L1+Wae86DZ1vhy5o74O6pO+xGQWPnzqlz4QNlS9t3LHPVckIz6Cih6+FGaZO5exiD4mpeG93ItWvrKAsD6qt9a9x6YXPpJgLD2rdkE+
21K+PJB+Zb7LIoW+Ukmfvk/GEz0xa5O+XaVHvhPY9b1Xn7e92FpTvbbFpr2D41E8YWjxvdBjx72Abq0+lUWCvpy3BD+OR0I9+vxVvVRI0L4w51I+2wuR
vVNEpb1Ib5U9rgubvGsybD4Iqp0+2p7ePXw0A72j59m+t5bBvi6m0T6G8fI9kCNqvSuTnTzIN0g+iPGfvn8VJ77ARSq/BydSvhDC4TzRCUK9AFJYPmtJ
9rxMxdi+D3B/PJXHE75+iqM9xAcsvtAGzr1jr4u+pAhPvCaycT4OjdU9Kk6RvsiEWD5AsAi+O+HOvb1H3L3u6rs+9bRLvczliD4AKRk/AzjNPYa0yT6Q
fEA+VNZmv/qetz0ql4K+vsjyveUm1jxbA7Q9fdhfvRGpMT6QWR88uV4Tvvh+xb2uIJe9GcmPvQ42ar5TkMm+dB0mvuRnBj4GVj49EOp7PvyZbz7WSJe+
HTZEvpxETr1OBS8+SxxDPhF3mT7IsdS9J4WIvjqVs77CeCa+buxHvhuyqj04hbW8/uIsPhJ2SD5l8FY8QY4cPg6rUr5ID5c+K89pvRCtST7kY1q+gKmW
Pqclvz5ryF2+chw/PqPxm73KtiS9mQADPhTcE719wRm+OpWtPmrT2z5/l4W+C+HBvlmKxD1LVqW8vGMIvkhouT6Z9/M8qdw0v4D19L1fCxi/dzzDvn+G
M7xOrNe+7TnDveanXr4CGjK8Q0WZvauCGr508Ps8vRqaPYQ7ij3FUU8+nlY6PrrVzr5ifVs+py/TvG8Ehr0poPA+Y1Vhvds6hz5/p92+Orgqvpk8Db4K
CIu+Sd5bPSvK/75nTcK9lHKJvhtiRj5Q1TO+o+SZvC9iQr6mExK+pH05PsuoNr4CFL++lfwwPkQO1Dyp7gQ9npQdPFhq6DxJG9c+s8Ibv1pzIL5ZLU2+
ocYqvw3WXr7Wgf89uxr+vbfojD62sIS91iD1PR4gAz7qiUw+XxPXPbUU5z1OqwY+mACbvv4XRL6qPja9KCL5PUqW170jE0o8BRmevglapT6Xiyi9G/QG
P1FDm7710YS9dQmiPW6NLT4U84K+H/E4vaMqUb7s0Ig+B2ujvjl7S74rXS691+rJvoZXMT5kgZC+LNtFvTc1tr1UQCg+Gi1EvM4Nub47GIK+QoblPdCO
Qb2VYQq+vFabPkQbyTv7ULE8yrORPbT7TT2z7i4+bhelPXWqcbzKSFk+u0KovlYbJ72Lkas+1S88Pu2Ft77oTao+sNe9vuhXPr8LHeY91nQuvUgIYj4Z
3pQ+VX3MPRLkbb2iMgC+sRSnvd0dB78NO8g94kV5v0MXLL8JLwS/EOAWPrEjeD4McoK+58VmPkB7D70JN0W+r3NLvv1WFL7BF1w8T19FvlOOZ71sZRK+
heDmPbtkAz6jrB4+rhATPogYiT24apG+/rkGvkF3Sz1hNOm9+10PvqFTML4fIyC8s/tLvTJSM7+A3Fy+dv7gPonJTL9p2IW+t4rNPSUkLT4q+kk9igar
PQmeFr4ip+C+DJygPRgSgD4LBqA+qRaBvtb6DD4W2jE+qd4ev2bBob5VUsc9TPINvq4CzT4bLYQ9OiDQPUbmRD+RrYC+9kkdvQh2kj0+c4O9Z37APpTT
lD0SesQ9fTu6vISPfL4eD6U+at/hPS07kD3wAKa9mHK0vTS4yj0Zspm+M62TPf3biz0UqUg7cLrLvVWYdD6pCfi9vQ9XvgWnvL0Vm3a+ktPvPv+pgr2y
MOW9CwyqPudKs746WpQ+b+MuPbfxxz4WxoI+tcHkvWTDwL4+FeO+sovIPuDuhj0zEt6+0nq3Pn+Xz7xNSS89seK4vouZB74fAcg+8UksPAn8jz3gxri+
PAD2vOIeiz69D4I9n6yVvjbSMT0/sZy8YqJQPhnmlT5ELdi9F8t1PS0VpD6qw+2+lDrWPedcebxjkGo+uEaTPfX1Fj144iq9tIC8vi/DIz4Vdbs+zi9i
vkiVpL6WIyq+JTm5Pp29yj63x1c+r0auPsHhGT5mD3q+iSPyPt3Uwr6alfg+7xPFPHqJp74zuAq/OCdpPmTut7zlo/C9FH7FPn50N76ZKXy9YBdzPphg
p73Cjdw930aCPRq+GD4OBRG+6fWsPaBcnT6TGhu+49BwPeBGNL+BvSw+CsAHP+gMuz1Gt1Q9VyDyPSbz2b1AClS+NqPRPHvzID4ivoo+FcNNPkKWFb40
rrw+NswGv0Zzxb4mdPy8YsTQvT/TKj1Ghte9TNoRvwTfSb4cvAu+nPcVPpV9Er5xhB++geqFvTC60L61IQM+Zd+fPsKnwD4kxyE+1p+QPtKocL45vbA+
Z6eKPZme670h7CK+6tsYPjTifL4eEj09RYTmPbXLxL5yv728Y9JSPv8YHz4KG4a+UFEiP274Lb6eijU+1VaQvRzcyL3MVAy+mg6BvktZ3z7Ypdc95pUu
PTE9Wz0s01u9ouwSve1FuzuUuzE8xPY1PWOwlj4DTII9WsgYPiTO1b5SGBK+lgrLvcy3sj2xJcu9cqqkPGMre75RrAU+ZLQUvL8u6j5qhoy+ndzZPM4F
vryh8Jm9YzBPvROvOD57p+q+a17ePhkfBz46p4o+oUkXPPgcn7v38lC+1lglPBQ+I76uJYS+VT6HPnWoY7zgqXQ9Miy2PeU0vT6ptBc9ZyeoPgsQpj0M
rw6/zVe/voaHyj4/SQY9mDODPYRXBD5bflk974Jevn7yWD7Dx1G95faCPByvlz1Y5bO++zhtvdphTL5M4IS+URK/PJ8k1Tw9zGY+z+pHvihz0L3+uBQ+
6ThwPmWpUr3U95O+DT3rPJTuxD2yZF69n8UNvgrOmz3NVRq9+VtwvVnwIT+BJlM+OXkivqcwMz5wMIy+IywOPgi9/z0Tsoe+iDS4vhMTkrynH/+8uuOh
vvkqFj7/upe9woUyPXbF2r3bnXK+b1MxvvRX4zwInMO+GnE1Pveq6bx2X6e8S2kPPgUntryauju+HU3NPtRAWz42NU6+X8avvSlJm77X9Yc+Wt1jvvF+
vb2zulG9Ru2nvfKU2DxuPu87yGuoPuhN3r21gku7KM/tPK1Lz7xSHru9nlkyPvAdOz51ka8+4JOevWQeGD41mVc890kPvpRxGD2VW0k+3n25vY9DDTzZ
0KG+ZbWcPlpwIr3SWLm6KxuIvs68Cj5QzXA+Pp+RPeZ17708C509pPHWPuy45r3cXPG9Ae8ovgfEDj6w7RK8yZOYvgkUj74eeh2/Oo6wvr6Gsb12XSu+
V5B6vMtx+j6XXRm8og8UvcqL6zyhFea+d80uPlzKP77TS7Y9UxHxPWvdCb7i9z0+AU/OPrl3HT4zdCc9YQ4wPl0Lxzz9MlG+g4FivrMA075vXIo9X8NF
PdtQHD0dYiS+4ioTvvlr9L2y8LC+Oe+Xvgfrl75I8Ja+nWIBPpxAFL1h9p88X2o5vt+/bT0PjDq+2EwNv8jd673icRu/0l+TO4tV/z1tS/c8vIf6Pef7
m7u9kyE+Z0UOPROn5DvGjnA+R0ILPkysmT3cKNq99bYzvKIFL748vE69ZqvevZGYkz7YSvA83EsfvqsLWr0KCiU+CL7OvQ1Cpb5qY5G+96UlPgipWb4t
mt++q1I4vTepi75Uj089M3azvZgDdr73bq68PKGFvhITpL4rS7g9nH2vvgo44z7eOe4+Fnlqviu00zwYqFK+zCDavAolQL2OKLk94na3vD1Ks762jC4+
RQ0NPYYolL5UPys8k8gkPg8iNT4kSYG93UNWvgt+pL6hw5w9E+YqvIJ4wj00TzY+EXvovffikr2pY887ib+kPE6MDb4QSki/iusWPvCjsbqcJUW+DLRW
Pt8XZz1UpX69qCNqvi+CWD0ULW+98PSpPiz1A76UbJc9ziCFvWpjgT0wM5Y8DXoUPjnZsL6JKnE9xiyxPfjBBjzz8Is9/5JFPBSLHj75fZG9kev2PMps
Bj2om749QDYdPTrrZ74Smv88O+qmvmNNlz03/GK+91uKPmqZvL1xV9i9NhODvmDKqj1mvpM+KReyva62xz7P3/O9d4o6vvKy+D2xp08+zUKavQ3Nnj5d
Ehy/CAgrPraKLD/GVxm+jrDZPkg6mb6FYCM9F8XEvjpKmDxXHsi+bizsPIU0Bb5vImC+esJ4PkWKgb00wS09Spe6PTAUgL6zaBE9GkIEPq3hYT3vI0m/
J9lTPjfLG7+9B3i+b6AFvf8tsbzZBua9OgVXvrKIcT5tQSo+w5navSnCPL/erh8+tlVeOkrK2z2t5x4++ghVvDApkL7W3eE+n9vGvSyTmTwDbQq9X94M
vhjKPD4rIe09bIClvkhV3z5RPRi+mto2vqMftj6AYq2905AmvjIQzr63/6Q+EJ+OPby7kL3TIeI+vcDKPHWG8j2kQ+M9A9QrvrUzar4a6Z8+3f5JPckX
3D0LbJi+GU0bvpzR0L3J+Hw798mNvZtwML5fcps+5N2ZvhRdVj2QbLo8IOh5PtK1q70DX1i817AAv5RJtT6BLsc+tSgyv91hPj5ThHU9+N8LPmXMK72K
MAC/N4w2vtO9Jz4fdcQ9N+2/Pf1BdT1fcz88HdxqvXrisz0dc8O+7SCEPpl5dDtDSOI9cg0NPQaplL0FJ8e+lR51vYwMrz3Y8wg+ISpWvl88oz3hBsu+
9apBv8SfQb6hoU2+bW0BPhQJcj4Pt+C+kKBCvjfs2z7NBru7LFFWvS65Jb52Ti08Ux3cvggUEz2OBge/6jJDvkialT0VUIQ+leX9PXxWhj4YBZm+fb8O
v1zxHb6CVge+77A1v5xZFz/FzwU+l3YnvyCKir64Xks/0wvlvTfxMr3cX5m+EmaYPj32xb7UG1E8Gn/ivbVojL5W74g8ORgZvKTonz1NyaA+L3rcPidx
Ar6W0Pw8kcvjPhKEPD1CcAw+QioRvimAlD3cm2k+7DQtP+j4FL3xb6e+xfYAvuaJlD7PLe69PD24PhHH6r6ngCq+LxO2vqbEuz5wrbA+vokDvuhBKD5x
umK+TMvKPa591r2WL/e9p0e0vfB4iz4GcBo/bRY9PZajSD9AVuK8CseXPmvjPr3oRbm8K3U6PUeMwb7eEVS9ou+hvJ1ABb58vsC9V9vUPBGR1D3/PtC9
avjCvq7O0L4pWQU+m+iAvjZUjj4sNbu+E7o1vlp6y75ZCx6+HP+gvaibgb+vC589XgsYvR7ogb6KRN28+gS5vk3Omz40Nf697IygvndhMr6Tpw0/X/MF
PrXE3D3QnVK+cXiiO4S/xz55oEy+HuA1Pa6DjD5TEre+taApPhFf5r3I/sc+nSUwvFIB1D1TWmQ+Q1ZvPqcIWL4yyWC+jKEiv4NBUr4l9f2+J4NDPVz3
ez0AscU9Op08vRxbGL1U/Du+GyJfPkazkL0o+e0+RFCbvvrCRj7LWpY+4rNjPvIkFj7SuNy+8T0Av08aOT4Xh78+yMPDPcdkO77PKz4+SIuMvsz7W75H
O0C+2pZPPm9FiTwvlxo83eruPQP7Hrwkk02+K2ayvifhRj6aCE29WSNtPZifE7xBhza+plm2u+ZcDr5Xg4u9YHhIPhflez6V6qc94gGzPEOlgT6h+LC/
ar7APYH5Rz77U1A9Ein+PtsAX7w8Zy29VUHDPX0M3b0bSQ4/1Z3MvoFyy73mecK+EO3uPM1eIz53RTA+1aFivsuZ47xBrJM+eeyvvnndzrxg5N+9zRMF
PuGoFb7FhC68LAGtPVaHybyIjTi+PlAHv9LwNL/pxfQ+Zv/hPW2fxT6JsSo9Nh6WvnzKs765PLs9dbNcvD+TEj7Cmwk+0KhJvlVuSD5uWmM+8Z2yvO+V
Lr4ApSW+dpQ5PpiSEL5HTFk+k7RGPuxlzz5ezQc+6TBYvfRaHD4Gi3O9lxncPAkGfj6OQz0+vMwIvv7MRL5hpJq+9GbNvgjPIb7InSo9XmKXPlyDDD40
dMI+OoKlPmw7yL3Z9eY+i024PtsZD7ySba2+RuazvQsfQT43sQI/gzd8PEIuBD5C4Yi+ZZwXvp5Hqbrtkb49kzUmPqPrg77zQkC+42k0Pv3jLb45oq69
x+TSvYSQj77Sdri+p+SHPnkyyr89SLe9ua0VPrOVgD3eJEE+54h0PtKDFb4RZ/0+y+GHvWt0cj7rfQq/sCq+vUy/mD0yrE09cTCFPefUs76HyX6+vEcJ
vVjpAL5oqdm9px3DvkRJiD5c2T2+IzWAvgjVkr0x3yq+7A8PP2X1FL7M5Uq+3BpNv//Oe71nOdg+iRxMvo6ltL7ssvw+zsL0vQhZOr6i/xQ+JMFNPsjI
jb6gwAi+9r+OviNDjr6SolA+DbgbvYsNOz4e6z0+vCknvkXhA72W0Hi8H7ytPC3G8jsD3469y18Rv8Hrkj3umAS+tN18PDoJnz6OgGw9t2oWPvzXtj4u
lc08yyARvnVH+r140/y8LUc5PQJhi77fkpM9iCFXPm499z7glOA9PoQOPuqDlD7imb2+Ol32PN/8mjymRcM++LyJPU3oKr6J9Aa9wcHAPf7JlD4a7ia8
+iQRPoiDKz6tfg+/LL80PYuZlb1t5wG+nWKPvufbHr47F/89XtvBPgupP70IOKe+9SetvvFVEL5Gccw9U18qvjVoDr5hSwc+xeNBPUWLYD4+HVa+MJqh
vrtrpr2UWIk+xDoLvTfyCz0UYjc+VPnAvXtErrx214a9CmJ3vroD2bxKb6O+LFKKvv7+NT6VVUS+KRpLPs1CGj5WPkc+QsmEPi47TT5dUL69WKT/PJdC
Kj5fJG897xGEvpAy9j2cH9Y+gmhCPtJ/Ub2eugo+SF+wvj8bsjyQKIy+tulqPYAwAD6kcwE9ye0uPn8B6j7lFOe+6R1EvmjPR74G5Y0+KJcePjHWBD4x
X54+596/vmru9L3YOik/s9W+vs8wAz91RBA+NjrXvt+qUj08lmc+QGzVOnIk7z1EsVW+ypi8PixO2D1K8kO/QC85vrFYHD1Bosi9uTILPvVyPTyuEV89
v1rAPrHR1j44lBu9VCRvvsA7aD7kjaI+StepPUFWnD1BOi2+eLnxvQNvtz6oMQM9TEHGPAZlOb7luj69EOySvh4lwD504h0/uFeivtSTdTybFjo9JrQ2
voITkD3e73O+Zm7iO3GMeb3lvsa+A+SSO9Nevr082+Q9cMnvvQi5qj3afXS+sJWEvlc0nr0Qsmm9dtSRPgIA3T0GtJc9te1vvlxBkj19aDa/ua2HvjYZ
Lr8SoCO++uFkPpHmg71HcLq+IobOvcsiAD1zHGI8Rf2dPrvF9D0dt1K+64VaPas6Db8mra88yWyfvkI4Vr4CLIg7lulEvifhV75sVcw9xEOEvoMbWj6f
3pM++dIfPNsDq75E0DQ97B4Mvg4job3eFMy+KJ4tPv654L2Cs8u8SGULvlBoL75aT+i+DOXhPUo0mb4XZWG+WyKavkdFYD4ZLQC+jr6yPrmKoz4Vdmo+
he2EPbaLWL1YdiW+7Cdivq0Dir2jQ+q+McYOvtQxa71JRGo+5DN2vGKmNj35pXY+oxoVvus63L5mHxu+wY0EPrOtzj7I4DC+YtmAviz7Wb6Aeic+L9KG
vlCAnr0hJw67Xhe2PfOzKr5UY2S9DKakvOE3wbyQfde9XzRQvTlbCbusJK6+P6emPvkKW77DxrG9P2EEvQCZNzwlome+WAloPqoBVz0Jfx++RhqWPnoj
wr09WrQ7tvR7PWgDYj6SLgo+0YaDvu4m4r0aIMe9oLQTvuhsrr4Ez/O9fP7Tvep0eb56JtQ8TZyDPVmoPLtQJeY9EymzPg9ugT5N+Ua787pVvVeCkT4+
hRI+SFi8ve3YT77eqLK+xTe4vm9w1D3gReU89hkKv4R8PT4zsNo+653MPR0Ldj2WJCK+NuCCvXoxtrwE3Fs+s0QWPShV1b5v51m+SyPMvSNhtr3I8Ra9
TEQ9Pakenj7BS8y+vRkrPGpqkr2sp/c+o3guPuchTD7mdTI9UxwCPYFycr5Fsgu++G4HvubEgT0uJde9xRo6vsfNkb0VkD++wplcPZMAUz7hYPa9NcZt
vnh7ZL2qOIW+DqUNu4eor76qHiU9vaVTPUMvwr2G2ma/kByQPe+UBL7Oye49WktTPW2wdD4YrtU+qoR3PRSU+b0f8SS+kvzNPdiTAr7jz2Y+Ad7hPYY9
v73DvYc942mKvjmqkT6EHFS++E7xvEuVjz4jkI49YMrBPSfMk77YsDa9R8I+PeJXlz1qKOM9y/XZvnGoAz7s/4S96Uy4PffD1b1AigG+ZNjVvZnyb76e
vTc+3SYPvibimD75KH098qMfPcPQr71RooC8KiEVPHxx+ryT00++TxSCvufgWrwfKus8DFmlPHqyLjzrnDG9MLSxPThN0bzO8YY+mVRlPRzbL76swTk9
kcopvkPYbb4u9rq9y6ocPZFT0L1Ns4k+WVAfPa09Bz67aeq9tyPbvOjikT2VKhk98aJ6PoJL0T08YIM84LSGPqoXdz66+NM9L440vaswWL6olb89eioO
vFtWJT6Sibw+7u6MvnuAGr6zp5c9ZjovvniNL77TPgi+Jh2qvcGARD6gq1m+tvBRvJN3qzpP1ls8oAmBPqu76bwF8wo++nvVvtY+1b5g/dW9vvsRveDQ
Aj6NbF88KUAIPuj2sj22xcG+U/gZP+KF4rvmQsu+i2NavuUzjb35TXs9JehtPmzNZz4a5OU+iR6iPQ6YcT6TkRS+kWH2vZ8nxz13p6G+TLIWvCOHoz7l
2aM93GjkvWpuyzyUGjc+pNXNvUi0wT12xRU+8JtovvMP8T05QQE+GxSpvuSEzr4VdCQ+T7DsvsolkL6CZQe/UejaPbD8mz72aVA+wzOmPpr0xT2/97e+
TR9mvug6XL5jJeW8QM1Mvq9r8buby869Ilg1PjTRhT6JfaM+u7AQvb1EtL0MOxe+BhWLvfc10L654eI+lSDXPYh+jL0cHmY+yIPGPql1iD1LIfK7csNj
vvvvt76LIsG9tGWPPI+iQj69zH2+mUGpvgDQQb2dNna+RTPPPnS9LD5/+PO83X3CvkDw1r77/sQ+SHszPGNsmz7dpAc+s6Amvt6fLb2L3+U+WTIavq39
H7+QKbA8TRyTvd2Lyb7DLFa+6jrCvBYIST0CPr++1BQ6PqfR1blHHAQ/vZ8Rvnz5FzwoxL68ftopPIt08L4AIda+jvhWvYFXAL7ort+9iuOgPrpYYb1D
lyo8cyt8vtu3Vz5Amrw8IDOMPhqzLz4E0fS7KfGfvDS6kb4wjx0+RwdaPdzJML3IeXc+UnPqvh70wL0bwwc9Wv84vjS8Ub3Zjj8+L3D9vJPNtT7uF5e+
OQwCvkoCSD2URIE8GuysPtujbb57FX29uF+lPcKXAL3muKM9L6HVOVj3Uj53X7k+OQgcPvOaRL278TC/4Ks9vaUUUT4+5gK6+XcHvrGwHb7+CAK/CAJR
vTtVkT7aOUi9H5cdv4jTMT3RVhe/++0dviJgsT1MNyw9+OURvu8MIjzsTuA8w3ImvTFqy755oGe9434Nv/6cD70KHd6+0/JEPhCEXb2Mapy8Mq0lPonX
973ZCca9YWvNvNJzLD5Rec69+FOGPrWxGb3pvu0+7eXpvc7NE70zJL86LoeQvtbmbr77sOy9t4wnvVnIEj5VYVG+A9sMvANQrr29yQ4+h3waPqUNED0U
d4y7EVM5Phxpfb4EqaQ+paI5vONJZj4a3yK7BLIMPRK0ab0jNGi9I/Uxvf0g3L4tTE+8TXiqvXuP171zejO+v5wkvQKzij46axW/ULEtvtX5ybyC67g8
GPgbPuXetz198DK9DjjFvi+Hqb6S6BC/ax55vQ3jj75psX6+UQWpvctEm70rVCq/8DgnP8QjtL63Q/68BZvqOx/lyjwSCMQ+xatzPJWbIr/rYIg+jWMW
vSSiqDzoc+08ux7ePpBnUL2R3oY8o6XGPeh+Cz1Pl/I9VmCCvbLqKD1z4Bg+ULMjvzHwh71d3Ng+GeDZvRG12D4yV4m8Y4NNvnuc6T6ogIK+KgZ5vSbh
/L6l5+a9pdvwPCdnlrwrqg0+Dz2sPcCooj6ZXp29D/jCPuMCrr2wtoe9SPCUvLAawT2l7BM+tsKTPtkJnb2xr5c+AewMPbsD/z3QGiy9Otc0viuRmz6H
lIY+I26BPPY0uT4cYxY+SQS+vXBbIjxpTp++XxUQP87etb6GfIW8bRkovHRZgz5w/r4+eKOWPEKqIb+Ie4W+jGHtPmSxs7z1Ifg9WyEMPS3fb71JsRO9
tOrzvj3LiL6CfPS+O06TvKcYQ72lwg0+TtJpPkI/K73Sw4U9gNvLvqgjij5HpWK7bYgZPvyLvr4bIoW+VpJVvcsL4b2S7iW+Co6gvjljMDs/ORA+ihKF
PsD/kL7CxPC8i4DcPYm6LL93jZk+a6X2O17ymr63tEe9UjKcvmRXk70xiDQ+fqjLvJ9+Uj4Jh/C8/s+avl1yGz+JDIa+d7NiPTuAjL5Aaik+pwJUvdb9
SL0K5FY+65y2vpQk3T16nau8C37pvaM6ej4cy3k+AindvMBWjj0q0nk8CWWnPUlBJr182fs+ve6BPpbEOT4kRA69C683Pci+grx1Jww+FHO5ugmHSj6S
voS+niKWvo/bfb1RFNM+3DCOPkRUor3B34q994AmPsJpdLyCJGG+UVKmvDhm7L38A6c9EZoQP0D++Du5arS8AAesPs/sTD3kTSC9ccEWPF4kIb5CCE69
bFVWuyHKfbzKI2o9jLVxPYlqHjvvVls+UbNJPuT84z1jfQa9LKCVPrKaTz0cr469imruvD3V/r1iM2M97xxGPvFNGTzI+tm9aINsPntMej5iZS+8yeI5
vsFfu70hDTW+xluMvez/Sr6PkxE97GcMvxTuKbxeX/G8iEfhvlGBWjw5f4G9m/baO4vtRT6Rz/M9F5krvdoGBL7Swfi98B/UPV3wATzvTK0+/umOvilO
CT7SXnw99l+JvZ0y9j2SPMg+N8OhvNotzT2lDC0+/30gPj0SbL0wnoK8nj0PPjsaDL5sz5u8C1X7vlPyHb2Cfjk+DiKpvTX4k70fBfa8GweKvu3/Sb2R
bMi+IGTHvtGXAD3urhW9KFaWPk6eib5v7JI835KKPQbYRj7OHto9ZvArvo+lhb3jW5o9RFmFu3q8KD5kqqo8qy2BPvNXW77v7EE9wGEAvuAOeD6XSPa9
ckhbvUqvE716F5E9J4wIPj+E4b7CqP68wuLaPQ2jM71mGCc+SI4kvRbmmz0Hsle+hk3jPKyAUzxlDEu+FgxBvsFyVb7YwyQ8l8Xkvcfjsj0Js2I+/EBz
u2lUuL5OV4I+QJP1PF1X1Dz4FAC+zYm1PkWu472Sg+08I/uovQwgWT6M+iG/aqbVO1n4mr4DaM69XJtJvs9MtL13GNQ+Sq+mPC1e9LwC4Aa9DLfDPhTF
Er0AcQa+hYjfPOrQmD7je7q+ykJDPiVMmL3S9YM7n3zsPOvFRr21XUO8GqjUuz+EnT7b3T++DBs8PKJ94T1l6a29QBbWuyVWTz0NDUc+FX2ZviRYPr9C
1FU9JB2APZ7FyD30dUk97MWsPEU9RT7Xyq4+b/rZPkZ7XL0YMt69DJJEveIA+D1wLwU90m9pvnll674rpD+83l80vQTbhLu0qT2+1uhIvn8ihb1HqF6+
y0KUvrsgij7pVQW9Dvh3vRLmljy4wBm+VGyFPi39KD5pEF6+3yS1PiWaPD4SmqY+yxVNvuk2FT4sWw8/snOTPfkz6j4FpFM/YVMbvwke0L1Fbji+VAzC
PE3cP70EFQs9KCltPv6kxr09fuw9788aPwRJjT6AGv6+tHTPPZ+vGr7ECbk9eEK2vB6OGD2Z5dk9KrUGPkmzoz7qO80+JC+mu9wNer5ZBSS+Dbn0PRaX
y75b3no+ganhvRVWAr7mJYM+GIvXvGiXpL7xxhG87+q3PckfZb7G2Te+95sFv554Sz0gKJK9erWGvdlZYr67HZG+7YdBvoj/4j6bYgc9FrSXvttnW77s
NnW+cYmDvoqw3Tw4uQQ++vzTvF4Mcj6efIM97TaePmpYe71Tdv29ZOecPmh7WL8uvnU+3SpnPog+kL43ovu9s4UEPrXGMb32PJK9IzvFPrM1171AdE29
wxuvPlVXtL5uBaU+k5/jPZCISrxw5p096mluPCNAtr0ie1g+EByYPinpFb6AJhu+dFL3vUAh0roMG6y+kbrCPqmUFD8UwK2+cXgNv+/MRz1C/zC+eALc
vNv5dr4Xn5e9CxsOvCp30b1NMIS+COakPapc4z4wnAC+7awpvg4XWj7aOUw981Mmvik4hzw6Tgi+sloSv4fi+b1mQKs+RfSgvbkDCj7uyDi+ykTAvteM
jT2C2Dg+KCaPPl+HID7OaP09MeqBvj33nL5prBc/MUfYvY++cD4Ia0g+JcdNv/P2oj1TmIi+ov/tPakoHb+Rvmg+ge+CvekptT5CkMi9eCc5vsSmGr5w
cxu+06VGPsDtArwwCjS//UJHPh5moL4Sb5y9EFfwvo0gxLwMrXo97+wTPsNQKb+V7ce+POEQv52U6zx8muY9cS7ovrHCsD11KkO9doDkPnWQubyXtwS+
PCduu2CPTD5UUA4/TfPlvZLFjj0SIJM9ZOeWvXSivb12bKo9AjK4vkgMjr7xEOs9sjCCO06VFrsk0N26v8PSPkhLi77go6++THoZvnI2jb49jwk+9xfW
PfWtXT5X/iG/AnL4vT6ewb7jQai+NrFsvsGDab6JH5E9EXqAvkpRBT6UTiE9K6D9PdI2Pr4JimC7knakPtwhhr7Wc9A+EuP+Pokcfz5knkO+YbAyPqhD
hL4ehqC80YqqvMsDYj4gGwW9LKwmPrTmZb5MrnU+tPrgO13weL1lPMG+t328vYNwdD4jiwO9pOYzPoe+FL4J9zK+GfGRPn1Sob4aF+Y+WK41vuwq3j5x
hCC+YX61vsLfc73i5nK8yLw1PslBOz5+f5E+A2FqvR7pCT/Zvh29ZKOtvuuboL3rQEy+4aKXPnQZ7D7ZE18+4xfvPpIOcj414Nq9p30rvZBjjDwtuMw+
MOpwPp6KAT0BhxE96HitvbT4FT4LqAq+FD7MvgM1lz69xkU8B5asvljWDT7IDxO+Z2Pzvp0+or1ayBu+5CvTPY9QFD0lJ4S65IbOPey42r3Osro+Vsrp
vWkx2r5CLYU+duSBveA2Bb7S6Q++OVSDvnGlez0g0Ig9EGA4P+h/jD4gqo+9ro+cvuddEb5PgUa8g0+VvrqYKD3na4i+oOf8vgfJUjx5AYA+Yv7KOwNy
zz0aoxm94HCcvHV7mj0kxe4+sLQpPtXGMD7DuLO+8YrlvVZZBz7OW429cJzXPdQSQjwiaZ4+bzLTvowZBr1p+x2/gy1+PcTt0b2HUQO/uGgEv76FRL7w
oQQ+/MQNviJcd77PU/E9oknMPEzCgz5ZFV08+ywavjjShT5+z1i+NKH0PfUFEj6fXZa8gsDNvVT1TT7/NJC+EOa8PcXCFj5O4bc+TSnDPVIQ67yTCty+
XvqKPntZhz0nfmI+g+a4PfCnj75Vgwm+C9OsvSEioDwt2gm+Gc8LvVRQV77xfL+9XSSLPmNZ8L5lOUA+TXhtPTW6Fj+n3HU+/TCbPdTgaT69ulK+hba7
PngLoT7xq06+ZEbuPU4Hlr02Cag939kkPhg5BT7CFUy/SVTwO9Zc2D2tqMC+a+OoPTI/qT3UeFI+z9irPbBFBD5S2eC9QZHNPef8gb7onMG7pgLZvYa8
E74vFFu+bPVFvidO8b3+9iG/kMmqvfTulb07A2S9/vjOvnM1bj4snoe8xJSOvYQkjb5rvTw+w1uMPnbcX77FQ9q++o/TPjaKVz59GyC+4Rubvt6/yr7D
DKw+7M78PMueOL2mHDm/BcO2PqHaoL503sG9RSKQvnzCib3mJ069AQ4JvZbEe73LqGe9tkGJPdaFkDwKI5A84awovlt+pj3X6hi+1h6rPTvvKL46XUC9
j+n7u4G0+L6qrUm+egD+PNOBhb7ktQk+zE19PmGX3j3QQeM8UtGrPVFirL3qnQ6+XaaXPUDDibxEaFe+05hxPX/jDb47F/M+zQQlvnJQuj1OMbu9nb+g
PYapDL+F60m85J6mvLEfzT3Lobq+MQw0Pbe3xD5R4T09TdIfveZACL5vjAU+TB7EvqcUCD5f9Hq9f1XBvjraKD4TBge+jHwJPeUKBT7m/lG+JhiGvQXE
Sb7oMtc9hKLCvpp+gT5k3oO9JpsUPESodL5+VMw9onchvoeCGj5xQsw+i9wGPqAzyr1KTfy9YsC4PnBtcj00GZu8/KeRvbL5hb3U5WC+AYU8Pqf7KT4o
wiQ+JIrUvkMbr74MxIk+0PmSPmpgCz3K7Js+lRF9PnHdlr5+E5m+klAJvJTXkr6tSSA+ZGKNvntFkb2ksjm+xMeGviGlTj5CUZQ+ZEqBvRd4JD2hB3K+
esqXvZVRP72Br1U+mViaPrBAor7AU2+9PDOOPooo6j0icJc+wAQ0vRJBvT0MwD6+wqYmPlneEL2MWYi9PR3hPShrSL0YyXS9BQ1WvueRlz5P70e+O13C
vMIJfT3vLNW9Ix/8PQyLlb0v9RA+ZCqHvo3e3jq0QIU9d6IDPhzsCD6lk7c+1OPRPMlu074VXKK97a7JvRZoYrsDveq+J4hVvnwhLrzNH3y83nkNvq/p
1T0TPRu9kbSSu27QQT5UnAk9B25Rvrk8yzxPXJS9XidOPqz4Db65yVQ9c2Yrvn5FET44OUC9rXvEvII6D75FscO9UJvlPVu8Hz0Qa4o+a2pMPjQdv74t
mhS9cgwKvpCqR74yCQ4+BTG9vOcCaz570ge+YcCwvesalLxQpSk+/zFevrTbvz3goyk7sg1vPunnn75U70A+pyvbvIcLNL1mvc2+L5++PTIWfj3euVk+
SvkSPa91xz0ZStC553MYvhBmoj5JJY6+cc9WuyVPNj5cMI4+dA1dPXSiqLvazr6+ain/PdBDg752LOW7uU/6vCezNzz3x3u9fPKsvW6plL1LRMw9CIjP
vqvqfL3IkHa9jJ6vPR45Oj2qcAa+gc8kOz0Cn75KN4g9C0C+vFQ/+T2Hbts9drXXPQ33q71Uazk+BAjtvQZpxb78Eg69NJMcPhzDez6+jSK+2LCCvYAS
AL8qkce+Vj/HPtKgUb0hEgQ/2R8Hvspirr49VoC8ID2XOxYWhj4g+ZY+8P/lvZBoKT6YRx8+AUJVPmUwm70lA8y9gJpIPny1bD68cgq8OKg1PtXDRL7m
Qa+95KpmPOkicT6G3uO9Yhh0PturSDyDWUm/IBZxPcwmND9CMeC8SEhCvmAJND75lWK9hcYkvZIzKL7Lscu+e78hvsdBD71cfj+9HGlhvh9hkr6veui9
1EcwvCDkib1CBh+/AZCXvYuEy70n4ps9WcahvsCslbtWbxa+ZcLCPKNl1b7zrCa9MK16vnMmoL0U5Pq9VaoCPBqSkr1eS7I9YbMmvidZXD1oRkM+P8rb
u42ro71SWjO9mAhBPRPjij7ciuc+0TA9vT0uND49tLc9hNz9PEIPLL0m5wW+dAhcPlXuzz15gRC96W7/vBG+Lr6m6Gm+ltOCvWRHMbx/oVI+pGIjPpLC
1b2x2FI93j6Kvk6TmT5HJBG9bOoXPj94c73ckIU9Oa+vvbe0b73jTFI+41HFvkBX8TxP31u/DWq8ve3FjL5EI5a6b0mJPhRSoT0PzWM+XlUOPDn/Ezzy
z8i9Nnb0PqsWlLwQXKS9SWiaPoNoDr+cq1E9pAm0PnFZuLyqH8C+fYUivf15W73KDOE9HT8zvkSxhzzTchC/krNJPtOxk73fbwI81CvLPD6Fvb0FNd2+
ErNgPECpYD1cifo9uUfPPg6wu70mAFk/P81JP6BYsz68lqG9Mu/aPhyBjr5OIMm9+CDAvVvwQz1FAjw+9IqfvmyWdT0Ivpo9IvdCvcnwF77wM4K92+iQ
vkHhc74TqB09YWjfPJeOoT72fLc+s37+vvR8/rs8NU0+MIS+Pdmfzb3avwq9eEL4vbhSxr5xlZ08MnacvOK3bL1/BLK9PgI5P+jEsjtuQeC9VbpVviVx
d73diaC8238kvtq3wr4RKCc+jSgUPdImwb5tlKq+3BrfPiUTVL13KZS+yEGDPk/lpL0sEi09QpQDvsEgyz6JtZe99GOKu7EVET6CsTu+VdS3PC4k4jt9
4aC+mnfkPfWYiD7hWHW8hG2FvUnQJj3YWb89YvuxvCi0q754mq++JF+ZvhrBOL1yP7A9vBuhPP3fkT2fXkO9MLOBvmdovz7jyqo+9Nc+vd2PCz5++tq9
Y4eCvUI1pb1fQWO+wM2YvEQhK7qznXs9cA+UPv7m4jxZ+y0+F/pJvf3rLr1bBre+qU7ePUCAI70VoaY9kQILvnOFcbw8QT+9CDUYvdM+MT0H/6o+u5+A
PBYoTj0Q/xC+aniPPgLuvLxf34O+zB00Pmyokb7vAJs86/U9PupFqD6Z+Mc9wr0kvZsvor6r+CQ+nRX8vBap37yq0bK9zyBIviZwTL6jLf68imcdPh94
AL5hZEi7vloOPQBOCb+gj7o9jgUOvoMEcjz1Gg0++hNUPRsLOD5iHsi8bSo0PW8FCb9aDpo+g5uTvR8jKj557yg+XbuCvoP/GD1ldRi+Zev6vUVeZbuy
OXS9VZrYPpZGDD+NglC+jtOsPCxuDr7kxDM+HD1DO+fNdjpsorS+BYvJvEX1vL6fwuy9DYxZPBa1Pj8IXmk+RHh1PEQdOj7TTx49SRKdvpFTubwASgS+
ZEVPvv1CGj6GRpm8sXFLPLF3hD7rDwa92YArPe0hSb2r67o9I5vCvhRxY70ggaO+6O7nPcwYwT29ajQ8BAKOvvwVub0yqNK+C5wUvYj8zb5c/KU+TJ+Q
PRA7lb0PUbq+xdoPvRG66zxKv4q8C8sSPvSBPb5ZTXE9EHo0PNtHDL7uud8+9yuLPsrReL3/nJG+2V3bPp/lhTxyFva7hhfLPHGSlL05lWm+XZTru5Cr
Rb9ZJJg+RHRhvtVeG73eDx6+1BZ2Pij0Pb5O64K9ZLPnPnLsXT5stOq+MsIWvQEGmz1FtOC+8GmLPbvwA74zPo2/u72GP+dMQT7w40e9feFqPms9D79U
zJu+0dEcPfHsLrxtKIU+XvF+vZEBjrzzfEI+ZN5RPgYWRb/JFSY9Ec+2vex1IL7uDra9
`);

const layer9 = decode(`
vioEPq9XkD5yWEi+oJ8Cvg2Si77w83A+MA2MvlImo72wivY9PNwAP4ZMLb0/fK87BZRsvhWeMj6jqzo+fRyFPeLM3T08x5A8sxfyvYoerT4g1CC+dXiT
PYIr8b4pSIc98/7pPsuXpj6s2TW+QTe/vMjI+Du6oaO9SPCtvaNyHb4ArDG/BtovPvVI6jvHIV492Z8Tvb55ir4ldoK+BsuQPGgnIr0ilnC9ST4QvtXD
LjyJi5K7ACmCvhmjc71AJ7y+c1FOvNftjb7XNFy8ujLgPdKPhD1kK6292xYyvR21QL7FXX299tusvLKfwb6XnYW+El4yPCl4rb182CO+CDRivsrdjD6w
SOE9qFCJPjuTtr3okZ09dpPQPcICgb0O4e29VjANvS+ia77egbK8+m8EPelCmD5OKwA9AtqDvfY8lD5LVZy9yor2PTvhrb4j7o6+YEI3Pkq+wb2jaUc+
QEFoPkQENr7Iv709y/TlPYeu6D4JXa09zq34PX/BPL7cunC+7eIbvuGGgb3U+Ui9vKh4vvPXAz6J/aw9grbnPtxRNb4NFog+7TCvPbH5SD2yIZs+xcgS
PsmS+T1DAcC+Vo7MPusBIL9Z7g++npBBva+eC76dk6g9v4o4vuYJE75lzqW+PFjdvv1ohz1KHGW8ZG0cvhGIjT2lzYi90+9xvc5urr5nf6w9wVRcPg2l
Uz0sQda8vihYvhNq3r2BDWG9osqSvhX25ryT9ym+E5Kivsnq4b7LvZE9WQiPPWNWZz5F5Mm9PlgJvjuN5r3SOG6+oBVCvsIqVj0ff0k+q9rIvtKM9j5E
P7k9I9YLPiiXxT12/cY+SzuXPNKH1D2x4yu+Edi0Pq+dSL0XDgw+I42aPjLaSj5OHjQ9OOR3vSB8S75LJSa+36CWPWXbNT0bpGq+B5EPvZN0Qj01EA2+
vGqDvzG61T7ObXw9X44bvVnzuz0huIU8FvsfvvmILb6Oz3i+Ust7vnLLpz4JjdS++/8gPhJC5z4xt669AeJHvQPT8r3x8sy+j3CFvcZ0rD2mnek95OnG
PsVE1j31fAi9EltDveOZi77brxE+QF4BPm7dLz4ybz09J3v8vWTAzLxKEb293C0hvu5WEb3krAw+0yjUPSWX4z0eGXM9WykYPnJlpj6HPYO9aRVXPgOn
Qz6KuRE+vjlKPuSnIT3hzIY+efhxPk93nz5onFg9+eD3vLIilzxGCB++kMolPp9I2j12Oiw+BUPXPmbWkLzeaJi9sO1YPu5ykL4POQa+FziGvi0LKj20
y7E9sMpfPuMlOj5sF+09dn2mPaMXKL4T1tU9R+PePZ0Ksbx44dQ9uXM3Pkx6Yr5L/H8+/NkSvb85F719pEY9NRRFPofSyLxWXBm+k1w9vxwPcT5R8ks+
FUyIPfIT1b3Wep8+picdumNlxL6LMXW+cfgLvtjfyj3/Jzk+ePJ9PrskGz7YQ8q9W2EfPQB8xbvgT4W+szVVPZB/mz3RcLy+buT5PqlSYb0HckA8GgWl
vhzhqT6kLWM+8RKIPs3wvb3Febg9UAGlPugqTL6fXK2+/Qo4vgFvJj0msS++ZfffvZSd471cEgU+RPpGvv/dGD/jjbK9mnMAvS6qvz7IHZK9yRzpPTiy
XTy5Suo9sKi3vrfICr6aMi49nsWNPdgMkb1iQQu/aqcxOze0q70mM4C7DJCAPEzTor1oBQW9xWdcvtqDZ75TcXK+PyUYvV7X3b0Tu38+wxO8PeJen7tA
Q8a8n9hPPpa1rT7896c9gdgRvgBuOj57frK+g97hPeN9Rj20WIw+laZrPvaovLxpc4C+nVKPPkj0Ar7wIRQ+8n6fvpl9k71Bruk9xyMBvn1Zbz6twoq+
eJqqPNo6YL412PO9ZzhKvtOAYj6+Byw+uZIOvoAKgj1tLZS+GOOiPa3gDb5Jr7w+sBHEvqblR77JXac9JKjYPaBH9r0GU6a+oR2CviN10Dz1zZE+KWIm
Pdbna7wxP+g9teN7PVhmzTzCu+u+qIqZPda5U73Cl1C9VModvtNk770987c8LfdiPv/GdTxL0+e9DeJ1vYABu7zYpvo8OrsqvqyMDr6RxBw+0WtrviEi
WT5DTXa+sMoePuGA+b2VLCY+4XlCviuRjL5m0nU+m0JaPuClhL14CxC+SSByPSPipL00aNk9xLwXvWI+MT43pK67LnOIPp/oDz3rXzy+fTI9vFyYKz5R
WSc8i6iKvq+XxD6p0oY87/vVPVyOgD7Az84+8ta0PHtWoL49cKK9PsH2vPr1iL2zMGY9IRMTPtrV2r3hqYM8fRChPe1Gu74spRK+K9oVPsT/NL4MnkC+
3HxePgyei75bCiG+SUWIvh+Sjb0qZgC+BlWSvl11F744c6O9xUyvvcwjGL4mBt29+977PshMuL2VyKm963iSvtzAE7+zC4o93mqsvjeEkb5RzIq+i4KO
vkt81bwjC4s+10n0voLcDD/+gC2+MKAevlAk2zuv/oS9SRUEv3JdQ75q7zu/hJk7PTpUBr7VYVS9g0m6vd7MH7sRCde+1f0PvrutMz6znU4+A61qPvsU
UD4sXaO9B96XPizID75sVvq+dfapvOGmEb3PgIg9hIZyvGE3mLoVOCA9VXlGvgSR5L5fXpO9hWVlvhOprz6QFkc9zV5KvsRDRT7gsSS+9vEFPnkuFr56
B08+mRgGvpA2HT5rHYK+gCCAvb5yO7uEByY+DjuYPQa7uT3AzO49BxfzujfEHz54SW88X5vzPUBQF7+QdUW+PFJPPvXaRrvt9ZM7wFOxPTa2xD0qx8A9
+35xvlWeub6NFoU+i+DKvuHj/r0HVJU+7x4bPLU3jT5fip2+MJfpPTZZoj502n2+/tLlPLLDN74/VJU9oeSzPTeshj67Rho9qd2hvWeBl74e8MG+ivId
PoOgxT3fOIA+w/KOvvK63b0XMgG+7uNYPZpr1D3c37m92AiQvUqKNL2Xc9I8ai+nPc6+h76ft2s+4vPTvU3NiD0MdSm9lEuCPWhBTb6a6I6+POYfvue6
Cb30/9U9a4JxvXrceL6ZNsu8BIBPvgzZij5MM72736XoPEMmFL+WjCi/9mOxvf2zGj5mONY92IxqviAHcj2u6jo9DgyRPjPhJjy4rUS+xI/HPVIfib4Y
HLI+87OnPt9dyb3hbDi/6L/gvT/oFD7OTe09lX7tPNvj1D1Mec0+9floPnAUzb6CFaQ+aD2MPSs7O75WAaU+gP3kvet+mr5bIQu9Iv3XPkrVjL5x/i6+
oA+GPAz1wT4UAqW9SJwKvsIv+LuTGCe+3q9GvtXKur3ar5K9Lx2rPashlj3lKcS+BOHGvMQDiz2nCXq+1DKIPixlQb5i+t2+qhq/PgpcC75yYvw9u7Ed
vh0uC77QRdC9oh+1ve0YID3kOq++wVASPv/cPjzTYUy+gU0rv5tCmT6lA+68FYbePgdCR73Wgz2+HLOnvqwiY74EmDO+TVfnPFe3iz0h24o8o1cdvo76
C77wsLW+kQiOO5qEkb1meWW8hYOdvcwoG74SCYK+mb+DPnXWpjo1Gce9z7F2vuGtAr62vsg930rDu6UjBL7cMQG/1Ru8PpLzsr4XMU4+eGoDv3ZqRz4i
wti9owIUvvoTtL7iIG8+g2eCvtZGAT/aoAQ+ZgtFvrXOmzxH6r88v5u7PXBMJT360iA+SqyWvhI2Gr7UilW+im4GvqHBL75F4QA+5022vNvBKj2SuIE9
Ob+LuhNKAL3M9h4+uuaOvVtYFz3hCvG9YS6TvfajQL5/jcS96GNYPQh4WT3Buda+pI7IPHhDIr7zUG8+ax1hvvQBSz65zaY7hfQPvp4ROz6Hz4893KKX
vmkWcz7MYg++kSsAOO+0lD4Ljhw9B17UPbJLgT5dqve+zKEkvlUzqT1o+S69yfRnvPlgV79FsBw9lOGGvfmpqj0jyYi9KJaYPvQGV78dZjE95L60Padn
4TwXjdU8wF6CPrJllb5B9Aw+pA/MvDLxVD1Xp829SsU2PvDXkj7qNpA+qpiZvIW3ir5UgX6+4MZ8PfxC5T041j++TU8YvtTelb5iTmM+SHYBv/jkoT2u
5xi/fPYNvS9dlbtd4Tk9T0HVu67xE75SBmG9cTuNPQPH5rwAeNe9jVHLPLuMh72Of3a9xmsCP3m3hr6svla95lWMvZNIfz4ewaW+mytGvtSqOj4VQ4M9
tOSUPskUXD5bQc29NxCuPDa7AD7rNWW+jWSRPv1Ucr0DNF28pNhUPTeW7L30NP09VrWnvHFkEz2g8zw895lNPeccsT3En7k90XsWPs7ITj4gxqA9AW9c
Pds6eb5oCgm8YtcWvfG9fL4Cbvg9WJmHvHmD/j3wKR4+Br/pPR3nnzuJ5/w9wxvFPZprhb7+erk933JgPSo2fb4FtU08xgALPlFygz3Iwey91XVkPpe2
gj6VL1U8eg9EvkNBiTxcMtM94huMvs0Cr7xEYW2+XzikvVUW4z2o/TY+ZaWFPfJ44r4UE8W9z6fKvg5S57xLRGC+vNkuvRHd+b3Z+oi+rCxVPrywvb12
0je+fTSQPRl05D749pU+q7MQP2/FrT2+Vqy808U8PZ/xYD7hlIK9s/QsPlzqxj00eUQ8KfbsuwTdsb59Sbm8yOWzPg2Rh73Faso+mUcOPnILjLxlhre9
dSsgPTSXGz58hEc+GjGxul6HtD7W4k8+siA/Pva5f77Lvqm+nSPtPESfFz1EKCM+vZqmPi/ow7534mg+aWzTPd+Whr7Yv7S+i5kevmWIozylL4M+ThEt
PaRz4z1ASP+9ChLCvsURFL5jyZO+s02RPX+RCr5WKNm97KOvPGy3Qr3hqSc9/j+lPoKplTzoDVQ9HGLHvo09Cr44S589q0nOvdIL6D2NuKY+rR8NvEyC
1b0iEdu+nyVdvoOfkL6gutU9GYHlvt4Vjr6R8qG9uwpvvQNVxz1WFW09Lwa4vQ+MarxngVO+1RkGvs6UdL3bhpg90ewgvROlaz7R6309uFHqPujmoD7P
dSo+gl94vkU3rDuLsfE94S3HPi1p/r6C84g+Q8tXPof7Fb3Ypxs+AxoxvUj5uL5WemW9dniGvkFdpL3VsRY+ZUZFPS1zRL4H8Rk+HTWvPLj/Cj4F/Ce9
AdGYPee6MT2QTr0+g/SFPYy2zL4pyYK+IplZvS2GBb4YZja9WiGJPXC8TD2Jtc29FAQavpsw4L6OxUW+Esi6PCcpjz6dDri9wgXcPSwJf76XYSW+4Fq9
vuFxC75TxDs+6WttvtIUhL2HrqK+3WTQPSKJIb4lore+qTZIvYW2qT7P7zE+Dw3ZPYoEGz53gla/1exBPoujrT5fuDS96y2vPkCBnj5UGIw+3dDWPbww
WL4gGVg9SvahPhExoz6ElV2+0lZsvtQvyz05uuY9BGrwvJSmMj4FuDA+vldcvhuZ4D1TBy2+8o3Pvl7Rmr1Qtg0+08JYPgYc2r6ZPYu+k5hGPTxceD75
5gE+Vf3xPX+5RT7wRvM8tyA7Pli4dTzKB9Q7SJx2Pa+Naz55N3C94fZdvnJWST2mqKQ91SytPUmm27vsS2e7sXezPpWNhD4sV5o+HBs5u8ctNj4y8nO9
ahyUvoTI2D03mTO+9qRjPV6/Er4OBQI9R4DEPSUCSr5azbW+xVPuub5yqb1jwgG/JAFQvszMlr47O4s7UgekvUhswD0msgq/FFUpvl3YGTw7+/g92SJs
PK/Zrr3DJI29MOPvvLXwFr1lgo2+xBo/vk+3jL0RUn++FD1wPjSHoj7imMI+egapPSgPnbkDEx486EYYvrE7wr4PAIg9f7OvPMXaRT5PThu+0+WBPhwm
+76WV4A8YisTPsGgWb7lzAY+hJKwPdxUBj582nk+trpOvByW8L5kuBC+yoUfPljyVj4rgq6+anrVPXbSo74Ho7a8jyYRvySqML5wuL08fYvyPPpGMr4m
YR4++KhAPhPXmz69yyW+dptUvfEjqr6Ymr89UvaPu06SKz4Xl0c+nZOcvgvFVz7KqAa+9JG0PZlFBT7wRCg+sKNrvlmhBj60ALa+LJF5Pv9S/j1vzyy+
iPzwPkWpbT7jmXg+0dEOPVI66j1Iz389aqO4vmE4BL6cqRc9MP/xvF9947070Ps8Mx+QPW+WnbvQ/4o9v2/FviV6w7zMQx6+l4C4PUE62757yKo8crmC
vsJEmD5VLas98VNiPicgNL77uLS+fV0Gvh+P6D2Gb8M9g3/XPSHiID7mfrQ+LoSavu+IYr5XdNk7ZbtOPiEroD77/C69YuSNPn+kpD2g9Zk90AKFPq+8
rb0Pe2891dKevbwBmL072w+/OihwPPA3272WSPA97XqlPE23Lb4Q0+A9Yh+jvcja4j2yuxA8WkaIvommKz1M3Ik+YXTSPgCfQ76LEtg+q9JNPsX6wb7a
Sk4+EwtovCZ4pb1sDW4+Fx/YPX9+JD7P3mS8zJY9v763+L5v3E0+qIIFvhuROL0uvZe+LIrEvvvOxL7+hBS9/flFviuFsL0L42k+Puj8vjsHjb55OcC9
XkCEvNhTIb4j9f29o5e9PEs2GD74jV2+MhM6PStbPj6hgdI+/SYTvj14yjxSw38+uKaFvfyeDj0zAHU9BUspPoWbqr5fpnk9gZ4mvog1Fj47WLg+o/Fd
PVo7mT0gvhM+XiPRPSX+Kr70Neq94o2DPZIrPL3VKlA9gEatvZ0Pszsqep4+uD7wvvhje7oMkvc9YwEKvjoEp76qVP09aDm4O2PU+Lzyqq29XhITPWRv
Xb0p2o89I9hTvoN0Pj4puzk9YRKmPf57vrzicuQ+UbBBvsA8Br+mJCi/1BaSPdo+xr05yxs+d529PgZhHL6BFKC+rxjEviSeUb7GfGA99c4pvnSmor59
wSY+7HqBPeCwQj1VpBO+NiSVPb0M7b15egc+xFuzPdC+Jb5AU4+80kMlvmLSr75BnHS+klM7PmOJCD71axK4dHMUvxKRaT6+Nik+JxCMvbIztT6geJK+
Zi/QvkOkqb6lZda+3M5KvuXFVb4KE4g+S8AFvBcriLxLVti9snKivrZ42T2B4y07u6o6vnoTEr2RdRi/KiNIvvn1lD4oaj8+zdCPvg0JeT3r50e+HrK7
vc3AHL6n3pG82VscvhQwXLwxRi2+fYMcPQnJgT7UG8q8dX1uPe9olr5EBfG8os58PTO9vj0A+ze9w7kovtKBD76e3w68oHfVvmUFJz4i+Aa+UsvXvmqv
xT0WqvW+Ckt1vgPsMD7IWBY+qfpGPurvHL5sXBC9tkaCPuUGB75RBlq+EC8KPiXYlz6dCwo+9QTpPb4gybvCrXK+vGJoPq8LWb+EBam+upiMPThVhz2U
YIA+B1S3vref47xxWQI+tCXEPlvEi72yHzg8zegIv7FotjzCJdO9ShCQPlBb87tI6hq/R/9ZPml4iL6uHIM+SJR+voi/sb4+gKe+8AcTPpivLj0PfPW+
DmF2vrdHtr6McjY+jEFyviCdAr/q1ag9Hz2fvibzjj56A5a+1gBBvXWfh7ym3Qa/Ed+8PB/8Rb4Sokg9Uk4PvxFL5b5SPy0+18a0PnPqxL531Qi/YsAZ
v9cvA74KJ+Y+nPeivvB4hD039M29tpkIPn9vib62/Zm++ycUvlbDz763HuY9pVuXPCGAAr5dXgK9S3XoPf4gBr627nu+6ScWvgPqrL29b8Q9c8ApvrPY
uL7ZcPi+9qn6PV6Rub5KVza+G5lbPt/8oDwKCIw9S7JtvIb92r2XPkA+EOqwPDw0vL35Fcu9KHerPnqJH742xsa+oPk6vvSgF786T+k8i1wcvqR9nL5Y
SI++Cd4avE4N5L7H9MG+qsjMPfXiHT4mITC+5/UAP36F/L0a9pi9E9L/vcLvJb4kv3Q+jKT8PMBc5r6Y0Sm+bNKyvvuAuL64CMm+bG8FPtmLB72B+jQ9
rdZsvWMWeL7odBi/eDa/vqJlQj4/Mpm+TrjBPrPUgL4syTe+7argPaSGjj7a15q+T5JQPmfFDz526oc+/wWUPbIJzb7UO8W+4O9BP+wVM77Zp/A+SXWB
vWmHuD2YV+Q+xOouvrHFq7zsG28+6DMxPcdPqD51Ksm9xcP1PjDyAj77MMO+Fx+/vWfUTL5Y9B8+wGKmvr+Jt7yPfaq+xTp8PVkzk776CxK+QZqYPSt2
az5sxgi/pLw9ux5f3r2p5rw9dEUOPnmwB7/d3jy+aQlgPplI576sGmQ+iVFDvjRoa76mcpU+IubBPYlyeL6iVlI+xW6RPiXDjL3tJMc9ZSPVPRW+LT1E
uyI9j/yjvQbADb40Qhw9eburvYwBkT6m8nQ9wL6OvtNgiL6HwXW+fKKDPcl+rb6KcpO+RgCEPGLoRT6Hg6C+xTepPtATDj60K9o9OuitPmZcBD6uJnc+
4vObvixxoL6xAZO+k8ZtPce5Eb7fb1I+teinvj2b7b6g6pC964QpvuiTVb1xlIE+gOeRvpmiJD4MekK+sC+0vmoeSL1Auwi+t2UmPSvS070VeeA848gP
PrHIyD6y4sQ9dpbAvURx5j3LTYe++iJsvssnEL8YURC+eDV4PiiOIb5bzCC9WHTvvRM9Tz68beQ9b/sGvqbSi77/aiK9P6yOPiO9XL74eP08zf4fPv6p
ur68s26+/cdJvOpO471aMZq9kO3jPujNd76uSho+6Do5PSlPBz7o+Ug9i+AFvihezz5bTHG+74I6vqS+lz5kSri+iTHfvUgfQL66QpC9Jy2YPoPWur42
Db29s4iZPpA0GD4Kzom+lIlwPdQYsD4ccps9sZXqvWX0i72Hm6I92Fp5Po/blL6kE2s9HBzDvdzTF75QrmG+0o8dPsWwMLrmk1O9086AvSsdJL70TG09
dPPxPBGco71QiH28rrRRvolxWz6vWjg+XKiFPfoiAb2Wdwc+PAG9PrLkPL6Lbxu+AhupPvmnjb55rzG+2z+jPV/71L3gX6E+ttNru/BaBj399MC+G3u0
PucCqjxX0Fw9fRkPu4wsOT0XVMi8uNyAvodxObw6yOg+QMFIvgPJWr3+L9y9Bt6Zvmfyl7v5R2i+ZtBfPjp1jb3n3oC+aBEGvusDGD1O9tG+PLsEvrTR
8D0Aq+4+XBc0PqCwjj1IdB8+Dlq8vW68Eb7d25U95YZlPVTjRr2XHBw7ZNiXPvet1z3dMcu+vZUiP1aCPL4G8Bs+y8NFviz1uj0CANQ9sfh4Ppb3nT00
lrm9hlYgvsMZ2T0SwIu9C65TPMG2bD5GTl69d3ULvKsq4j41BSC+9X//PGXpOz4Il5W+pPwBvrPpkr3dV12/FJWKuy8OSL7Jsro9h/UaPIKJhz4SGqo+
XiU0vaBEiD08HAy/SJqdPSON4bzGfIk9Cz9CvjwoFz7y07K95b+mvhjMsj1dKja99l4lPh0Ujb4gwEo8mu+NvqM83b57Jbm9kzKUPncaHT6xZwI9xSeB
Pgp+kb1vIkM+Lsg3vhchu73Q0Za9aGZYviXTCz6GX1c+v6oAP4cJ5z0mZFE+PNDHO+WSoL6nzfe9QCarPrVdiz6BSYI9gORFvVUUMT4tWlG96xuCveNh
E76HasU9LyyZvGI9U73A9g4+Ba5zPQdDHj7FG+e+MZ3yvaKepL0eStQ9Ar7FvdDyYj75ra29jpyEPQ/jcb6WyZI92rFrvRrrFr78bqG9ZjN0PoPC1T38
ExW+dWmNvVejaL5VvHu+TBEwv9HS4b2yjYE+3c84PRLpgzwsook+zhobvrCmX75grvI9uMh7vvEF3L2A3uQ+R3ZUPae1Dz0OKJY+v5Dzvhskrj01d5A+
+/B8vgDXPj1QYku+VWnePTQ1br7oehO9WkL3vPHnAb+y2Jm+SsmqvvPBcz7hpAE+1E6HPj0hkb4XL6o+s3Cove28+j3Tly69unWlPf1pLz49hfe64KCd
Pahalb0OzRm+BcsRPviTYz3if16+Xqa9Pe/0L71oTrK7neGQvqXQCb51tu49zWouvpY/GL0EyZ+931/OPVVnir6ulKu9x58EvR0bjz3Zjr8971bevrf1
zb5e+We+re2ePQGoTD6ArUA+mEg+PfLRyT5G2Hk+hFrIPhL+v73Krw0+BO3OPWlaFDx1VZm+XZeAvjp5Vj7a22I9+RfZPh8xAb69KAs/FQugvvjIaT1J
E809lDWIvulBvDxlaXu+ZL6KvpyzYT5shYA++UoKPnfCmj4xs0u+Zn+fvUQUaD7Xgqe+F9xnPvNeBD4bHpo+vhXqvpNuB76xAP6+uQw0PrlRfL68JMO+
NG5AvfvhLT67YHc+C0ebPc5QD76L2vS97BquvjAVLL6Drok+p48Uvj795r4JJT8+i+WQvh6U9r77Hd2+b9f9vvQlkD6AdiE+9LK1PifH3z6mHVK8eUKy
u7TmMz4X2VI+NbgcvTSP6722jLK+KnupPTkVCb/DhTY9Bp9aPqHKFb9UPUy7/JcGvkxBeT5qkk69JvFuvgynsD4Hfbw+n989vDIMiz5JcZy9xAvqPmqz
Dr44U5O+/nfEvvQVGL1hvi2+TdEKvm4/Fz5xjm8+XIFpPdaHR70lbt09tqvpvl7yAjoutSA++gpOPnDv1b6hwTi9FsYFPly0pL7TLSS/Dy2Avo7eAr80
b8U8froVvkOYv75gaRA/kHSLPuVzNj7C3cu+SZHbvDwK2D0QRHi+YZx3u9VSsb5633c9/LLFvoFxgj560Ai/hWjxPDWDqD0l7Q89KjG9PSXNGz45Yok+
UfvHPUwzOz4y6Jw9VMaXvsT5ej1p+q0+TotsPtG2mj7YQps801GMPtZenr7FY6C+XKOmPU/2jjzjSRA+ssVoPj3b8b4TRkw9bZRXPWg7Ob08+Ce9Hcy4
vX/OpT7JI6c+yf7Dvka7Tb2+G40+abJMvjD7WT3y4ig+q8hcPZ3MlL5tyBy+qyVEPpa/1Tm2yrG+lIjRvt7MRj5NDQ2+2Vv8vqRGoD6/okq/Q5KNPRME
sj1WR9K9XdiaPX5aJzyLaOm+y3xsPtJ/Uj4jDQ29o2qxPiLmJL77d1K+4/S0vXVrkz7+m4C+ZHJyPlPV0b5u41k9Iq4QvnWXbj4Wo4g8vsSjPk7Rmz0o
FOI9D2n7PSDCI75AZ9u+yuJBPsQhJT4lcZS+fvq8vCgLsTzpHSo+OribvnpWP7/JCW2+vOu4PVRpGjze2Bo+4u6dPhkiKz5VRxW+nMXbvskxjz7Jwoi+
wigfvn/JTL6BTGI+BMuYvIURRLzlh789AttAvl2w7710Tp09eFAUv3SVcr282CU9mxWzPqv3pL5w8QQ+9LBOvgqcID8GcOS8B+UCvhJSFb5+a32+CAhC
vshWkT696nO+RHe9vaS3Uz7xIXw9gxWBviD3ir3L3KW+JdgePUothTyRfqu8lV/MuxN/wDziMXS+Sb+Xva1yJb/uTlG7QljOulBQyr4OBWI+RsLbvYp7
vb5n21M+RfHqPXBqkT597wM/vs6NPhNSOb4JM469v+d2Pdv6/Lxn2ko+RW7XPcuDab4zAze+arpFvrya/T29t7M+16j6vuwd275v1ac9B2ulPtnKp73E
lUO9WbD4PW9Mcb1XNnY9iDaTvdkvND4txQw+ry39vRMfgz3QK6A8B2/8urlLD71Ug9m+dUKTPe1XzL3NyJO+p6TqvjJfAb5pAOO+W6GhvV8byb6beXi7
f08/vs4oFD4vqo2+VKFNPg5Vqb44vYq9Z+0Gv/3cjz5+rMC+fJmovqTcar72R7A++QGdvnzoqbwVjei+pfk4vp+61L7IwU89ZNp7PXWwvr6fgYq+J/yN
PfwaPLz9kQi+u4PePe16lTxybe2+rtTPvTofPT4F9vy9ZMk7vQPeOb5HVZE+7MPwvJIyFz7Wpgs++yMRPk2QMr2J+2U+EMpFPJqgKryPNms+iXtqvqgA
k74sGwW/LGARPVxgGz7i2Ue+ifKRPcfSZD5YUKU+KTh7vUQTGr1ZBb2++0T4vhiZBL9oRMU9GVuxPgF9O75ZwrI8IM1nPnfPg74hh6C+cLvgu/s3oj5H
EEu9X7XlvRzMoD4bhXw9ZLRWvmby0b0iDwy+iMc1voLAjjxaPQG/j+gnvEhl6T2IW+C+4r3RvpxPej2Kz+K99litPcT9+73sD9S+u2eUuzN6nr0BbLq+
uGcVPDWXKL7j8HW9kWSYPLEnwb4P3KG9xLWiPtTSD79XF9C9fYi9vpdau77quK2+f54DPUhZAj4SVIK9OMO9PMjAajyGquI+hrJ7vCmhKL7/8oy9JQmP
vUeRVj2kl/G+OeZqPam92b3zCUO+ybHxvIR9iT6S5jg+d8pNPWdYcb4cXIA+gKJXPYzypz0Yo6O+7WguvZAU1D4aDV69OsSkvm1HzD1o9TQ96qjVvEUV
Ab7BHfY9nUKCvXtEcD61T/G+Hbw8PoaU/z0uRIO+HKdtPs5bWr7xro2+9z/GvuKM6T2sLww9Fn87vkqJkb6YDse6zWLvPTEoMLxZRY09GMC/vcYHBT5q
Bym+MsSrPrbEr70frZa+lalPvuibDD6j2t2+2AzKva5nlL3f5uo9w9Byvj7bcb1yZ/89tbSPPXMIpzjmh6w+6egsPsiGjz3edM6+9HNNvdvGu76VQ2W9
uXHBPGUyXry34o69zZ9IvswzOr1pFVe9cpR+Pf86aD4+xwO+1uIZvnZQT77qg4s+MxMnPcK4ir2tlAi/1MuWvWkvyr5sugm+6nWmvhb2jz0Ia4y8EOg2
Pkp8xDwt7vm8rl6AviB5oj4WSZW+7MWuvU+yS778B1Q+g0WBvhphmT0JBdE90kWiPmnSHj6FU6O9itouvkgEKL5DN5m9CYZ0vtxzAL6UazO+1aa7PSso
Br+NSuK8cqxBPi4sEL5DgWe+aluyO9IMAT4V0RC/2+PHvOhOz7xQnUu+aDeUvdCd9LzK+BM+M3HXPVdUq7wCs3E9cZxWPvLO1ryJy2K86+1XPMzmCj4A
Ttu8duWlvls5Pz4nscU9mC+DPWMRqL0KyNc9rR/FvTifvDv5cJ2+DOPXPY4lHD7RYUK+UPoCvadwnL0QmKA9CI9AvPBzIr+k5pe9H6TxPWOiRz4MLf69
K1SdvmNUSz2rIRw+vTaDPurwRz6oSxC+FYvVvspaQr5f8aq+qixgvsBNqj1tNKa+0Y1MvmaqCz6H1Us9n/ZwvOpq1L52mlA+6AjGPmUgB78t+9c+ZZj+
O+QkGD1INVG+WHmWPUYlUL5bdGg9DEX5vs4bF766c+o9UBYxve2k27wy8Kw+dGtjPKYr2T3e82W+LUlFvv+3qL3fp2a+q5cjv3ZlBT5hZ6u91AcHPr6X
hb3SjuG9s5LIPQEGkT7WZr29I055vjcVmL7X6jU+ouL6PnlLaD3rO/C9TeEqvsrlhL48l4I97KFuPl2c2z2Qy7S9Zl8Kvq+fBj735p69glg+vh9BYj7Q
2YE+UWaSvmBncz5PQBo+ofN3Pn9CuT5vELw+Jk4rPVyNzT2YGIS9AlLHvmW9HL3Fl8A9ruFfvimiQ74UWsW9Nl4cPkvdGL4pVpc8SmV9vsCirb30OIa+
wt4EvzEkxj03gSm+bASCv9Fkxb3zNXa+hVW1PbUKCT5lJZg+c/1FuLIkgz4AtRY+Mr2nvgH3s7w4UVE+ZMbrvYml7T6XFp69g1fVvhv7hb0AKuW98aQi
vsoZAz5A/c88Xql2PRxmu70o0Tw9AqekPtNI7j1VbJU8HW+rPOlF/j0AEwm+ZvI2Plkv3D3RTq69Vy2TvkHZ0z4kxwG95u5WvsGPgL6vt6k8H66gvVaB
Cb4YmFS+JysCPy5Hc7xNSD89I4aYvp6iNL+2weq9+CtLvbMWqTr+Mva+IvEKO811cb1I7vy8gEYGPoVhzT7lZRi+vesFPJfiWb7zNe081D7UvTQX3Dyp
qDi+J4lLvifZor7YUsC9UQopvnUmDD5MoGs+a/P/veoEjD4gsHc+zNIaPVQILT0PK9+9IgY2PiOWgzzw9zI+8fVevmqE8zy26Om+BOzxvvbohr1SZbu9
mQhTPVkPn77ROhY+eXulPfy9Mr7x/y6+2N56vmH5R768k9M+4d0AvrFTFzv+EYM+jOAhvDBvGT7YSWu9xbX8PoiLFz1QjuU9p40uv1OyWL7e3Ci+fqkT
Ov7Sar6xD4U7fkErPctMrD1tQf8+TlAZPdZ4zr1iDAY+C1UcPrgABT4DgE++J7oLPmI80L6BxEG+VV1EPpPwkb3jlQ++YRudvWlm+76wNLU9cP2QvZZX
4L1Xgr8+h4khPjkFzL0vLQ++LRaOve56Q75CZ9Q+Ac56vnEqeT1jvxq+6RAjvoRoRj7WP5Q+Iz7avkuDq77dPxY9cPhhPpd1KT6awdu+5LjePFxs3b2Q
xoK+Yr2KvhpoGz4J3Do+1AD0vbU3h74FEoe+K29KvumAHj5kBgK/uSSPPgHRqD3PZpK+tRhuvtY7VD3QQZ++Q2sru0+O0r5mdYa8foSpPfMU8z1FK8g9
YmR6vhT4/z1PmoS+pqb0PeZMlT1PTVo9AuC5vfFVEb9xqxA9lCsIvbgLLz0reAG+GX4iPoTfmD3JUkk6OkG+ve9FWz4zXp+9zYpPvTZoFr/pmhK90EkK
PnwshD2nDum+bU2JvRoui71+rhc91OPovWDfj76OsQ++vO8lPad0xr1zX5O97osbPrCNz7x15n29FrOxvHZhXr6GX9a9NQflPXyJjb1LL5I+FgnaOtKx
BLyEf4C9KT1sPB8xibzfMEI+tVKbPbY1v71cthQ+iUpJvQHujb1vF5M+i1eDvrpkZj5iNlU9BE2JvjF3Nr7Er1m+91mWvdiEhr71XqO9pJ6wvifaHT5F
sFG+s98QPqIywDyPBUi89uyqPjBeLb1B3qC+1Jphva8AwD6mCQA+DIFHPM5Ndj5wdbq8MJqOvZ1Gk72UeKs+tvbZveTcMj4gqji+APMPvkI26r1Q1nO9
UicZviiDsT5+eYW9r8PFPVvDpry8c3q+V/l4v0UNbb65FNO9WLdlPqgO4L6Riaq8EZpNPovkAr5WpxK/7dUDvlQ3J75Otie8kikBPqksOT6QsAg+Lh1R
vRLWjT5g3CA+A9QDv3yDkr2PLGy+yrTQPa78B7+Uwjq8huUDPtSaoL7gunA+zQuzveYGQL4n5Bg+fg3KvtkLNT4DYAQ/QPsHvS0kF71wSNe9WraGPTAf
KT5yati+HqxVPvZgDT5ickq9mYv1vZgt2b2Exmy+aoGuvbLftD5VkLK+FAxYvs6P5z3owQw+gOYuvnK5CL89598+I3vOOwPh3b0YYkM8h8mEO/gQ/Lwj
Avw+/gsTPjsJ1z3E6149yaj7PaC9gL3FfGE8lyE2PQXFAT5QGqU+ZMmZvuFAAr0VUby9w80OvShAIj6bdsE+3CevPt6aED2/V+89+IMnPuV2IL5szko+
oF4Ovi+kHj0gQng+CGmTvqv3y7tRhs490CK+PPfNTz6KxVu+0COLPuVxk76yrxi+kn2VPLUDiz18Q68+lFkGvv7k+D5wQO+9i8ZwPortLT2gIk69mNS9
Oksncr16lIq+eGPMvpJDV77YoIQ9/aiVPYD2KL7TecA9jOhdvnmvJT6tVRq+KFw3PiVfbD76ALg6Lzm5PUa7RT4nSrC+lVhXPR3tHr5+rp6+gYNAPsdw
BL6Yhgg+1m0Ev3LhkL0aTia+tOeDPkZzOj035cK9rPqqPsfWGr6Husg+dQbVvfH5gL7BHpI+cvZovu4BqL6YtDc+joTjPStTCbwGeDQ+e8sfPl53iD7D
LZo+wFXZvWQRET0Tp4Q8xzyKvtzfgr7yTCy+8yt+PqKbSD6PVA2/XXsDPkwwCr4u9sk9ykm5vkRFyj3SQvw98GutPow5fTx5QUQ+1fuUPHcnpr6VVy++
3ZLFvUOTAj6JVI0+hNIPPp3hyL0aCoq9yFyoPUcohT7y9n68MQ2DvRdpGz3rY1c+GwDsPMQzJbu3cKi+t1ghv0whZL4GBYw9uEs7vlRN471HRru9UfQG
PtOr+j1ESAA9K6WUvSY6w74C+K2+eKzrvTDFLr71Ywg+N+vAvjYqnb4xjJE99QEhPkBxr75BnSi+ysJQvW47Zrx/RZm+OB13Pjhpyz2Vsum98GQ1PLGJ
0bw05wQ9+5+pPcOuabrjHYg9yYAXvgNEjzzZg+49b0+tvidIDz5ayxW/2TGCPt+Tcj5SRk69ACwYPIu45DxCNqO8nAVBvvJZtj4isyg+RiORvtnUKj5D
oiA+EAYNvgaszz5FiVq+qlj0vnFj6j0Tbzc+rI+zPehHxLyElm8+lYcOvmMSEz6w5Gs+G74lPTHNxb36eqk+SyYevTFIwb5tVZA8UXcpvuZSGb5uPTc+
oeWSvUzW/jvw8L8+himSvgdQe70LSxW+jRmQPkcILD4BHsc9sNQSveI/Q73QLtO+ZGsIv6jDHr6h1MU+/H8qPnfMhL0/ivW+61Mdvt0XRr54IzY9w2Yi
vg6fJL3Vk58+S8eBvhcdGb7KZj29P+1gPvZx1z5XQP89DG5TvIaXNT4VVoy8lbXAPPxCBD73XsQ+bzldPm1vgj7CyKY7Js0Yvp0lqr0Ka469YrRnvqe3
/D1lIcY+DTUavl80HT40TLq+SDXCvIuJG710Ei0+giaZvkpc5j7eZNe8x6I5vY5eJzuZltA90wfRvYciODxFqkU9DasLPp4qU7tHcxA+QcQkvAr9Ib2a
N4A9YOrZPW79rTyV9zM+TqvgvbQErbzmAQU+AzeYvESXmr5FkmO+OyMdPuTII77imRc++I+7Pu6aUj7CtI89MlC4PUrYr77gV+e8jL1EvUmMv70yrc89
T1F+voWaX76U0ey9ZyTvO5waQz7TyOU8lvQ9vQX0BL6nZsK9nM+ivQSRcLxttww9ryaEPeIerr3CaTs+JlPgvYvRUL77c1E+ZCbKPGeKjT2/OxE+0GFP
vamwxrxQX5A+EI2bPbzyHD4+4Xs9scHFPYtATT4QRQk9uFm5vTjJijy5g48+C+6mvKQ0sT4L2I4984YTPrWVVL4GSYE9nC2JPXbzgL4S8/M8MEWUO2aa
Lb67/aq+f69ePYS60b0lC5c9+AXkvYQwCz61A809RfMUPumAxj6vsTO+Ggw/PszlZzzhQgo+qKCbvpZ4TL4D9Jo+IrkjvfDvf72eA0c9WXTSvXJgqr6H
N9O+zkc0PU1VCD6636m9XP0iPsJxRz7nr7u9Ww+YPibNcDwvTKW+Ckbivl+gmr4ZW0w+Xx6rvZ24a746rKK+p/qSuzdMiD78JeQ9N0ehvZ+hZT7riM87
8ycuvWmuvz5fXS2/akYLvgKNw77byw8/7t9dPrCvhT1eeOK9Ag0Bvz56iT5sOOS+7QDyPCV4l77NofW+YKXfvf88Aj51SDq+p5bbvE3Lwr20IJy+prBd
OlA5Qj4LWxg+7huVPtbCVr7PVL6+8wkHPp7NPL1ClZW9O4H4vPcDzz01226+pdPOvmumAr0mCtO92QH5vQwdLb4jY+a95WnaPCVfw70wJ/27kRxCPY2T
bzwxa8i8Zj83vXjhhr7beyg9ZTqTPpDHtj3LKRm+HKuNvY5lAL6ESdW8lOwKvRVwWDwGVzC+nhBPvfXhqD0Hu+Y9SEAavvLDpb4R2LA9XWhWviTjsz77
PEi+hTEqvxX+Gz6sXs49+OMLvk5Gub4Ygwo+rQFGPhP3cz5k3A29IOPKPMetMb4ltZu9z1A1PbBJqb6qYXo99veMvX/CsTwNwHw+qAeLvenGY7/RNaM+
bP0BPuImkj7t22S+B4XKveD4pj5WS+W+qbnEvVrQj75Gpby+2p7VvoGKp741kAY/iamWPk15P71Cv1c9bxa5Oz6SmrzoYRg9V89AvjchzzyU2rE9hy6B
vnigBb6DZEW+CzqePUhKr70KCIw+qEZsPv7+k74OR9m95SFjvhoGfj5funw9NbawPYhY3T2Izvi9tzrKPekOcr2zU8I9b94MvcM8fL5sISs9aeAwPv9J
TD6fXQs+ReAVPsZdE74vTy87NUigPl/BOD4vX7c8sggwvsHzpj6yPZq+JRiXPbfklj74H749GdvwvsMiIT6mMUK+ZlK9vaf0LL0z/Qk+o50ivzXlH79p
AEw9uFeKPpos0r119fG9a8dKPlJLrT5PWF0+a2uEvmDErL1F+Yk+x0yBvk4PyDszuqe9xqqXvrFfgD4w1Hy7AzSVO3/20j23i9G9YyqyPeN9M771Sh6+
HiB+PYCCgTyOdfS+fFGGPqgLe73gaKg9MZ8Dv4R5dD3ZyUy+tqgcPfMIoT4RVGW8TgstvvjrTb7KTwQ+7D5MPkvbfj47bUQ+aQL5vaiu5j5G2We+xmov
vGWbkDz0ZzA+mkqPPRnofb6wOda+hifSvSNxhL8iIiK8LGnOO61oCb6f9fQ8NDwQvt94ED6R8r27yt6+PULOCL6VIO2+iImoPo4tFb/LrHo95H4yPkJi
yr4WFtu9bnQZvZYKGr56Fce9F/QqPmyW9b59Lzk+zbruPuXyHr7MPqg+VIsPv9SvWb6Nm8M9IZCcvt5dVDuICH699qKtvrbKFb4QDoo++5ewvXkP/r6P
Fp8+/5QEvl+pAT1sxzO9NBB6vjz60z1rUT4+l2/QvWND3z4VkXq+g8gIvmoGwb50dYM9pu9UPjbUL739LTa/CJWLPBqPTr2JTS++VBeDPWGJU76kYdU+
CewHvmdjxL0iZJc+FoH2O7hLW719iAi/RkhqPnj9qT7GrJq+6CE1vqswp76/iFI+6VeHvo+bHD6zGVg+XjSrv0kKyD3g9pO+KDwwPgXyDb6Cgdq+LjM9
vvIfU70eIJA+XZUNvqxptL5Iy4G+lvTyPaOZd77HCPQ9Ush/vldCC77GWRW9wJmpvpGx0L7IHgw+Mcm4vuWdkb5xHGW/DI8jP1Zer70qFlG9r1IOPjKY
Tzz9SS2+fT2Nvs6BPz1crxg+ZbabPdl/Ab4Ktnm9DtLPvh4d/bz/zXu+WByFPkniCD7jWQK9myQKvrAVVT4V5vO89D3xPdQDET5fuhI/BCahPS/8Gb4p
XeC+J881Pf5zJLxRZye/xoUAvhlS4L1Tkgg+NAqOvvmizzzyct0+TmkjPk6DPz0Gl7w8u0DfPcJiHj3DWU09d/8VvUMLyr4bX669s4pnvn3t8D4+i5Q9
NyuGPfxTmbzmrWC+VD7OvjLwnT7bpDu+VE/hvUaOOT4iJwI9WbxNvi0K1z1P55W+lEL6Pkbn1r2nJRK+lQ59vQQJuD0p42w+l6wWv0OenT3ZZoU+IrOf
vDS5VT4IGFA+mmAHPgNPDb4lOuI9azI1PfqfED5xoJs96P4yvcISvT6HuqM+/jAYvWi+ij5ukj8+DCApvQSJmL1eNsQ9TTXbPSvdEr6wNKy+A7a2vhSo
Oj7bzCQ+Ur5fvq6kib6ad4y++IkJPTAAbb627Yi+n66xvkF/ur4KBIS8lDlovisKnb1wwDU81QGGvf3iqj3TmDk9SjrWPBNUpbz50iU+FsB5Pnt8xz4m
FyK9mMnVvu3kOz41Rwg+BVyQvi+ZpD5jar0+bVGoPWxxDr4Q82296jq6vSm2TL52Ewg/2nR+vok8Tb8TeY47MAc5vqklvr2l1Lg94blkvjmQ1D5hkF++
IjJDvqQUBj5iQPy6kpa6va/FHL/5Esu+zczjvlO/Db8bsMU8Ad1yvoO4kb4yupa6U89VPjMF+73IzJs96QyjPvEIy70itxm+zU8ZPu2Iw77t+Hy+sYHq
u4uDRzwGTkU9XYF4vvpm9T0ZLN29ajS3PRGr+z04Ky+/7yh/PkFupj73U82+7YSmvrkDYb5prG2+feL3viXWqzzvtiY9+DOcvvlY/jyxYia++6KdvrFZ
XL7MyII+Jut8PhJJez050oi+kUcAPBw3qD5xHcg8Va3svb6R676vV9E9vXqEvo7/pL4kAWQ+6kOYvkWPhDwozzu91CIfvrELrL2OgkQ9fUr+PRulwTzu
S/e8dzrnvXGbaT61IkA9Rfo5PUICDr5C4FS/I+8CvwPX/T1K2Pe9pqlRvT3lDjubmQu/NDaLPae2ir6FoY88QoUvvQmAPT6AmyK/D8RfvrGWHj0fcNo9
SodvvnUkdr2FXAa8VFamPnKncL/HlvA+uhAYvpgx5r4+Sd09lE6ePq3UIj4jfei8BN4Ev6735byaKBE+CV2zveN/mLx7BA4+fq+Gvg3yrD7A/pQ885PS
vq6Olr7s9re+dnaEPu6seb5RgQM+0t8cvivter7lRs89r+cHPoe5jjyhAdO+HJ6wPRKYyT1ofdm9fapaPWKXlL72FD4+1qf7PRuyCL4Mov09ENgkvQ8G
vL25KJm+tVlHvkLCN74nnKW9175mvnLmyj38HOO94V5tvqEK5j1zFpC9Li+QPcaouD58s2y9iBwGPyZmwb1g8p2+Aozavm0+wTyw9Zq+XGoQvnMunDxY
CyO+PR4ePrl+yb6q/qU8hyCJPQ2P3z4ZGNC8lpERvwagiLw91za/pESIPYapsD4jFIe+qBZwPS0tPz1b7eK9XZdSPjkKiz041Ve8o5e5PW1KDj8wyAe+
YCBsvAN+nL6Qef6866SHPpwz7zsuZzc+aZDZPaAeKb6DjRE+jmmpPNaRfL6KQtk+7rRSPlNPiD415aU9z9uCvlwMkD13Iim+TwKcPvIx5j1DZHM6BWyJ
PriRXz5Wg2I+35lTPlEmp7054G696NWovWzTpb6Tk6E9yxvQvt23ST7v9l2+NTpNPr+rpD5aVcG+vdwwPsBeqb3EKBe+atkOPVc6O768vVS8SYIXvjsi
ob6mjlS9HzgWvpsmDb4F6xM/6+AHvKasN75y/gk/2l5uvVXxYD6IqXC+dkOjPd+xLD152I49mWg0Pvp+xL0oUVu+NTuovIlv/b5+g0y+z1oIvwfbd77/
Ol2+EymyPOtHQb7XNCy+y27OPMJjED4eHeo9cLiFPRRger6fHFA+lfVePa3S/b2yRY48jhz0vvxzKj4wrP89txR/vN4OHb6d0rs9MiWovv8uBb2L3+U8
FAcMv4Z4ir3QUck+AxjivqZlCD0KzP492fYOv9W1UL60rK0+RtF+PWvv0r7KCgq+JGSSvhXGrzpSXJ297wwIvrXtRL390gY9xIiJvbqTuz0IPgW/eGi6
vScvML1fmfu7lKsFvws7s7091gG+gFcEvcCdeL78h+c9zBDqPsCSv76jLks+u5bSvn8c5754EUg+2XSJvoGz5D7q2ZI+QCp/PvvPSL5VpUS/zJ+CPiCM
yz7SUy6+BGhHPtLndj2qPnw+KIaSOzOdKr0yFZk9+r4Qv0doST2wqQG/bDEzvd2A/b2bolC9+Vw8PRM3E70vqrq9iWZbPlHHcT5nXPO+30FAvpz49b7N
7Ee9pEeVvARWgz7PFB094wBUvecdhbyhucW+lsWkvnWy2b325w68SuOpvmcrKb5/Ap09DkMLPt3AMb7EGCm9hQLQPnt9Aj9sFGo+dE9kPqjnPb5zUyU/
s0kJvzBLlz43FIo+1SLhPQQxEL/T34w9bgbiPWPVi73rK7G+8PzUvJjQcj2rXgS+w825vT+z3L4G77C92a5CvlM6lL6M5I6+ysbCvvJ2TL1mMqi+Qtm1
Plmx+L1ExxY+PpRMPm5u8j6IVL++48IPvcGpTb3+DBg9XmBCPayujD56EmI9tSrUPW0Tlr5o/ek+29iCPgDfm7kVJxu90jXWPSAiPT1W5288QiXtPWFZ
Dr5cCk++kB6bPdi0kr24CNA+/XWTvvmCtD6GrwS/F2D2vMIhV763a72+hFrluiGlb76e/Me+3FBCPbZ0e73d/Fm+Kzeyvv6ipb0WFVk+EkEPvkeBdj4h
HpI9rTO1u/joLj5QLl++k/wMPjFWwj17np2+R4a7vlMVyr66VLU+21MPPlYQtr3SR3O+PlsfvlQWnzxFaW073vTXPa7ZUD6YpjW8o52BvuzTjz4Dr/89
u9WJPiyDnz60eaw8DkwHPsi5s76AwIW+SU+oPafqWL4M2OY8rxNHPemhFr5JZa893a6WPRlPJr78w6O94EsmO6aHA792yc498dhyvQylbj74jN27r6JK
volaKL65CJw+IXa+Pv5Fmr7/YV+/y5Ayvh3VDT6AzmG+0bcRPuxUBb5MBxW+UPqKvgOFe75kaok9OCnJvDLZS77Irxw+bb3YvkUpej6jPKW+ueS+PXVV
870cMSI+YPfQPuOgujtI/SU+5PoiP883kz7jJ/4+1AeFvf/Dz73rsYE8VkSvPoM+4r0qO4A+lyFcva4vEb6Vamk+EDM7vobuer3rqBa+El4QPpAVZL78
K8C+kvfbvu/RnL7riOW+idntvv9yG74=
`);

const layer10 = decode(`
U/UtvJJSEztRjuC9BnADP5K7UD1F41M9LY3sPXq4Dj5V4RY9353tPDHQqb3bZNs9eIBhPTrujL0DzJc9ZsUyPXFvBzxuKTq7fjj0OxZbJz3TRpc+MgZO
vlXKjz3/F9W8MDo7udkyGj66sAu+/24RPhjY2j1m6a29iizBvQhyML5F87u+0SGGPqS0GL8avCk+gsxlvjZklrwft309HHNqPoz3PD2g+tE9IVoZv6tP
OTyP9ju+GrmFvsH2u71u+Zi+AiqavAc0Zb1c51881TMwPTaBLL5dDNI+i4s3vjSNYb5HdAu+feoaPrUXGz5Rveq9SF8bvmtEnr3j6Zg9/GodPgaqL79Y
R9W9Uu3yPefFwz3b4Zi87L94vto2Br57QnU+0zZgPdVKmbwCEHK9F/v0PO25ZL1FHZ2+Zt/jvhLwUT3BmeO9FDOIvdxgLL1Ucj29xTZUvEMMmb0B2Wa9
6FthvR7tw72ROXq+8BZrPrKRFr9FALw9WuWSPsRQ5bzC1X6+9xyxPB8bwT0oqOO9txslOgRem7yT/KO9YeC+vUMJpr1oKti9+Z6aPt1tDr4qmAI+FvTc
vB85p75y2Aa+b2YLv4F1Zj0yrUM89bIHPuG2p756pOU8QGvWvFvbob2BN2g9Xuxqv4nDNL9mRx2/qTioPivE4L7Si0A+Bz16PqiwHr8mu9690VMevzZC
ur3p11w+86g0vh9Ys77A3w+/q282vlWtdjyTzr48rMgnvaXFiTtxlqo92suePUt6uz3h+zU+j0BFv1kdHr+exxQ+RRqvPnPMyb1cC3G++incPYPquz4Z
xtC99mzYPcLCZz5lwXS9RuHvvUIq3bxU/4i9sXCBuwlbEL0xKwG9zEDSvN8Zer5XYjO9Z8TuvdKrtr39RLS90yFIvqaa9L22XEq+6X10vbAhEL8Bjhi9
xS0av9RltD7d7Si8CJqrvuEjeD6UxiW92f0jPlvYAz4Eb569t9IsvqZNBT6FDrS+e4x9Pi5eBb+AsoG+WdVxPhFZMb2CmHe79wdYPS3Lvj3iYMM9U0OD
PQSItDzvb4y9LNOWvSJKhb00oGO7Klkzvf6GhT7cN7W+PgREPSHH3Drah2Q9TAhGPkKYnjsac4a8pck4vuzdLL7/0JS9gsK0vRVKSLzQhRO+Mu2NPfED
mr1Qkuy9ddNzvTCPKr0Fil6+wPObPQKM6L42Cye/UV3cPfP7mz6A6uG+aGtQvenJ0b3CcWs9dCVHvkfKiT2G9jK+nksvvmFVab6nmvc9cg8Xv+vPqT4l
b/s9uTnPvXFCS7369C499WaXPAY+gr6R6w4+pMTFvcmtDb/6aBQ/TaP/vMiqI78d9LK+ShYCvXTUdr3FPok9dZE7vjP2L74ZY9++70xrPhPzBr8tzh++
haX5vdCnlbwAAAAA9Vsgv8wppz35olq9AAAAAIORtj3RFyQ9zX4qvwAAAABho469K7wcvUsnxL0AAAAAvvvqu2+uorztXXG8AAAAAHBey7w/TyG+zF0E
vgAAAADqwBq+PqKauxQ+kr0AAAAAN8eAvPmWgLwVlZy9AAAAAES8gr7YAKM+5DnbvgAAAADvumy94mSWveNPkr4AAAAAyWx/PS4dRT0U4pU9AAAAAIJd
Mj1s526+nPePPgAAAAAwrbY7uIr/vN7pXToAAAAACzeCvYfZt71/sSa+AAAAAIlShz1wEeG9psU7vgAAAADoQBQ8xciQvSzzQz0AAAAAMbOXPUZEyz0H
2re9AAAAAA/hqr0bCwe7+FGzPQAAAADTMwe+F7KUPYFBXbwAAAAAI0hDPnPt3D1+IwM+AAAAAIiMET7LiQS9gxGNvQAAAAAQAw89tgxjPa+YJDwAAAAA
XSKDPjuNBr4x9Tm+AAAAAH1PF74623K+ZasmvgAAAACuNN29lEBwPCB7XrsAAAAAmjPVvXKcO75kT7Y+AAAAAMnaHb4XYwK/rYsMPQAAAAB/Jv8+n20U
vseaID0AAAAAaMoCviB89z1AFoK8AAAAANYWxrxc1Ae9GckruwAAAAB5cwS/u1gGvnmOUz8AAAAAQTlQvfVABD5s99W+AAAAACBzGD0NfPc9ZWYmPQAA
AABVzBS+EXoAP8IQIb4AAAAAF92mvftanL1aiFE9AAAAAJRudL218Sq/+TFrvgAAAABlTCA8S6ggv43jgL8AAAAAQLFWvkMv4b19Xk2+AAAAABhDCb67
XwS+Zwa3vQAAAAAQS5c+mCulvocUcz0AAAAAvGcTvmYrmb3lAVe9AAAAAK9H9b1PWcq9nlEkvQAAAAC6SWo8OYOtPniNFzwAAAAAEdKePsKYGr8RADK/
AAAAABAEfbwpKHE9l8UaPAAAAACb54m9VDzlPLFZL70AAAAAWUUoPb1Q1rwLDYO+AAAAAABq0L1/8ay820KZPQAAAAAVNBK/w33FPSvHNj0AAAAAfoC3
PWQBpzx6G3e8AAAAABKH+r1IZhW+8L1dPQAAAABuVbk7z1azvl5uT7wAAAAALlRUPui2I7zcW5W8AAAAADiblT4O0qq9ozaRvAAAAAAoOXq+XJlAviNS
4r0AAAAAwoioO8BaqL3+zVM+AAAAANtlF75YxrE9jB2SvgAAAAB8AqA9Q2oZvSCGCTwAAAAAO4mVviu+mb2PZ8E+AAAAAADjDb8YOLE9X4LDvgAAAACm
9ZW91zmbveZ9kr0AAAAA6hd2Pk25HD5/JuW9AAAAAHuebj14iga+gzrpvQAAAAByHW0889y0PdFGsboAAAAAULWuPtxmPD2wyqC/AAAAAA==
`);

const layer11 = decode(`
FS1mPhUtZr4AAAAAAAAAAN1lR7zdZUc8AAAAAAAAAABPD1Y5Tw9WuQAAAAAAAAAAJW+IPSVviL0AAAAAAAAAABz74z0c++O9AAAAAAAAAACZ3pK8md6S
PAAAAAAAAAAAyBhBPcgYQb0AAAAAAAAAABDS570Q0uc9AAAAAAAAAADCZhu9wmYbPQAAAAAAAAAAF1kZPRdZGb0AAAAAAAAAAMFa+bzBWvk8AAAAAAAA
AAAKtc09CrXNvQAAAAAAAAAAlEifPZRIn70AAAAAAAAAAKYLNTymCzW8AAAAAAAAAAATN668EzeuPAAAAAAAAAAAEbrOPRG6zr0AAAAAAAAAAEjgLLxI
4Cw8AAAAAAAAAACuHjM9rh4zvQAAAAAAAAAAkKYwPZCmML0AAAAAAAAAAI20Sz2NtEu9AAAAAAAAAADgo6w94KOsvQAAAAAAAAAAzgyGvc4Mhj0AAAAA
AAAAANKyBj3Ssga9AAAAAAAAAADyjl+88o5fPAAAAAAAAAAAmmsWvpprFj4AAAAAAAAAAN6WN7zeljc8AAAAAAAAAAD4wwg9+MMIvQAAAAAAAAAAFawE
PRWsBL0AAAAAAAAAALuZoLy7maA8AAAAAAAAAABKeWu+SnlrPgAAAAAAAAAAghiAPYIYgL0AAAAAAAAAAGloE7xpaBM8AAAAAAAAAAA3fIm8N3yJPAAA
AAAAAAAAkHk3PZB5N70AAAAAAAAAAHUyHb51Mh0+AAAAAAAAAACIh7A8iIewvAAAAAAAAAAAEOA0vRDgND0AAAAAAAAAAGJp1bxiadU8AAAAAAAAAADD
03E8w9NxvAAAAAAAAAAAHc4IPR3OCL0AAAAAAAAAAKZT/b2mU/09AAAAAAAAAACfC0i+nwtIPgAAAAAAAAAAcTE+vHExPjwAAAAAAAAAAHr4JTx6+CW8
AAAAAAAAAAC2R+08tkftvAAAAAAAAAAAF/GdPRfxnb0AAAAAAAAAALlGWzy5Rlu8AAAAAAAAAACCooA8gqKAvAAAAAAAAAAACLdEPAi3RLwAAAAAAAAA
AP+nhT3/p4W9AAAAAAAAAABFYuc7RWLnuwAAAAAAAAAAbUsIPW1LCL0AAAAAAAAAAAJFHD0CRRy9AAAAAAAAAACEfBG9hHwRPQAAAAAAAAAA6FQmPuhU
Jr4AAAAAAAAAAPdng733Z4M9AAAAAAAAAACkxaU8pMWlvAAAAAAAAAAAh324PYd9uL0AAAAAAAAAAPer17z3q9c8AAAAAAAAAADK86U8yvOlvAAAAAAA
AAAAt1UXPrdVF74AAAAAAAAAAAiXwzwIl8O8AAAAAAAAAACSnAQ9kpwEvQAAAAAAAAAAUFMPvlBTDz4AAAAAAAAAAGE90LthPdA7AAAAAAAAAAA=
`);

return { Policy, Search, checkRules };
})();
