// Runs before a page's own scripts. From then on its time passes only in `advance`, and its chance comes from `seed`.
(seed) => {
  const FRAME = 1000 / 60;
  const EPOCH = Date.UTC(2025, 0, 1, 12);
  const READING = 1e-4; // milliseconds that a look at the clock takes, so that a loop which waits for it ends
  const realFrame = requestAnimationFrame.bind(window);
  const RealDate = Date;
  let now = 0;
  let frames = 0;
  let lastId = 0;
  const timers = new Map();
  let frameCallbacks = new Map();
  let running = new Map();

  const read = () => (now += READING);
  performance.now = read;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  const dateNow = () => Math.floor(EPOCH + read());
  window.Date = new Proxy(RealDate, {
    construct: (target, given, kind) => Reflect.construct(target, given.length ? given : [dateNow()], kind),
    apply: () => new RealDate(dateNow()).toString(),
    get: (target, name) => (name === "now" ? dateNow : target[name]),
  });

  const schedule = (repeats) => (callback, delay, ...given) => {
    const wait = Math.max(1, Number(delay) || 0);
    const call = typeof callback === "function" ? () => callback(...given) : () => (0, eval)(callback);
    timers.set(++lastId, { call, at: now + wait, every: repeats && wait });
    return lastId;
  };
  window.setTimeout = schedule(false);
  window.setInterval = schedule(true);
  window.requestIdleCallback = (callback) => setTimeout(callback, 1, { didTimeout: false, timeRemaining: () => 1 });
  window.clearTimeout = window.clearInterval = window.cancelIdleCallback = (id) => void timers.delete(id);
  window.requestAnimationFrame = window.webkitRequestAnimationFrame = (callback) => {
    frameCallbacks.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = window.webkitCancelAnimationFrame = (id) => {
    frameCallbacks.delete(id);
    running.delete(id);
  };

  // Mulberry32.
  const random32 = () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  };
  Math.random = () => random32() / 2 ** 32;
  crypto.getRandomValues = (array) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.forEach((_, index) => (bytes[index] = random32()));
    return array;
  };

  // Or a WebGL canvas would be blank by the time that it is read.
  const getContext = HTMLCanvasElement.prototype.getContext;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, /webgl/.test(kind) ? { ...options, preserveDrawingBuffer: true } : options);
  };

  const channel = new MessageChannel();
  const letPromisesSettle = () =>
    new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(null);
    });

  function safely(call) {
    try {
      call();
    } catch (error) {
      reportError(error); // and the page goes on, as it would in any browser
    }
  }

  function runTimers(until) {
    for (;;) {
      let next;
      for (const entry of timers) if (entry[1].at <= until && (!next || entry[1].at < next[1].at)) next = entry;
      if (!next) return;
      const [id, timer] = next;
      now = Math.max(now, timer.at);
      if (timer.every) timer.at += timer.every;
      else timers.delete(id);
      safely(timer.call);
    }
  }

  // CSS keeps its own time, so each animation is paused, and moved on by hand.
  const moved = new WeakSet();
  async function moveAnimations() {
    let hasFinished = false;
    for (const animation of document.getAnimations()) {
      if (!moved.has(animation) && animation.playState === "running") {
        moved.add(animation);
        animation.pause();
        animation.currentTime = 0;
      }
      if (!moved.has(animation) || animation.playState !== "paused") continue;
      animation.currentTime += FRAME;
      if (animation.currentTime >= animation.effect.getComputedTiming().endTime) {
        animation.finish();
        hasFinished = true;
      }
    }
    if (hasFinished) await new Promise(realFrame); // its events come only with a real frame
  }

  async function advance(count) {
    for (let frame = 0; frame < count; frame++) {
      const end = ++frames * FRAME;
      runTimers(end);
      now = Math.max(now, end);
      running = frameCallbacks;
      frameCallbacks = new Map();
      for (const callback of running.values()) safely(() => callback(end));
      await moveAnimations();
      await letPromisesSettle();
    }
  }

  return advance;
}
