// In the game's own page, `const player = play()` has this policy take the keys until `player.stop()`.
// Call `player.reset()` when a new game begins. `play` takes the options of `act`, and `player.step()` decides at once.
const GAME = {{game}};

function play(options) {
  const page = {{controls}}(GAME.canvas);
  const policy = new Policy();
  const readers = GAME.observed.map(([name, code, size]) => {
    const evaluate = new Function(`return (\n${code.replace(/[\s;]+$/, "")}\n)`);
    return { name, evaluate, size, last: Array(size).fill(0) };
  });
  let steps = 0;
  let due;
  let frame;

  function read(reader) {
    try {
      const given = reader.evaluate() ?? NaN;
      const values = (ArrayBuffer.isView(given) ? [...given] : [given].flat(Infinity)).map(Number);
      if (values.length === reader.size && values.some(Number.isFinite)) reader.last = values.map((each) => each || 0);
    } catch {
      // It is unreadable, so the last value stands.
    }
    return reader.last;
  }

  function pointer(choices) {
    const { grid, box, movements } = GAME.mouse;
    if (movements) return [...choices.map((choice, axis) => movements[axis][choice]), true];
    const area = box ?? [0, 0, ...page.size()];
    return choices.map((choice, axis) => area[axis] + Math.floor(((choice + 0.5) * area[axis + 2]) / grid[axis]));
  }

  function step() {
    const { box, size, isGrey } = GAME.picture ?? {};
    const picture = GAME.picture && page.picture(box ?? [0, 0, ...page.size()], size, isGrey);
    const parts = Object.fromEntries(readers.map((reader) => [reader.name, read(reader)]));
    const choices = [policy.act(readers.length ? { picture, ...parts } : picture, options)].flat();
    const taps = GAME.taps.filter(([, every]) => steps % Math.max(2, Math.round(every / GAME.milliseconds)) === 0);
    const keys = [...GAME.groups.map((group, index) => group[choices[index]]), ...taps.map(([key]) => key)];
    page.send(Object.assign({}, ...keys), GAME.mouse && pointer(choices.slice(-2)));
    steps++;
  }

  // Half a frame early will do, or a screen's jitter would cost a whole one.
  function onFrame(time) {
    frame = requestAnimationFrame(onFrame);
    if (time < due - 8) return;
    due = (time - due < GAME.milliseconds ? due : time) + GAME.milliseconds;
    step();
  }
  frame = requestAnimationFrame(onFrame);

  function stop() {
    cancelAnimationFrame(frame);
    page.send({});
  }

  return { step, stop, reset: () => policy.reset() };
}
