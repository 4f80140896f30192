const SIMULATIONS = {{simulations}};  // at full strength
const PLAYERS = {{players}};
const FIRST_ACTION = {{first_action}};
const HAS_DICE = {{has_dice}};
const GAMMA = {{gamma}};
const [LOWEST, HIGHEST] = [{{lowest}}, {{highest}}];  // returns
const EXPLORATION = {{exploration}};
const UNTRIED_PENALTY = {{untried_penalty}};
const MOST_SLIPS = {{most_slips}};
const evaluation = new Float32Array({{evaluation_size}});  // the logits, and then the values from the mover's on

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
  {{moves}}
];
