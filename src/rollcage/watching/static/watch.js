// The page of `rollcage watch`.

import { byId, connect, format, setText } from "./common.js";
import { showBanner, showChip, showSelect, showSwitch } from "./common.js";
import { markEpisode, showEpisodes } from "./episodes.js";
import { showActions, showScores, showObservation, showTrace } from "./view.js";

const SHOWS = { policy: "Policy", training: "Training copy", episodes: "Episodes" };
const WEIGHTS = { untrained: "Untrained", latest: "Latest", best: "Best" };
const ENDINGS = { terminated: "The episode ended", truncated: "Out of time", lost: "Some of its steps are missing" };
// The chip's text and colour.
const STATES = {
  training: ["Live", "c2"],
  finished: ["Finished", "c0"],
  stopped: ["Stopped", "c1"],
  dead: ["Dead", "fault"],
  unknown: ["Not training"],
  checkpoint: ["Checkpoint"],
  recording: ["Recording"],
  gone: ["No run", "fault"],
};
const UNFINISHED = {
  stopped: "The run was stopped before its end.",
  dead: "The trainer was killed, or its machine has gone silent.",
};

let status = null;
let view = null;
const markup = {};

const handlers = {
  status: showStatus,
  view: showView,
  progress: showProgress,
  episodes: (list) => showEpisodes(list, send),
};
const send = connect(handlers, { retries: true });

function showStatus(given) {
  status = given;
  const name = status.runs[status.run];
  document.title = `${name}: Rollcage`;
  setText(byId("title"), status.runs.length > 1 ? `${status.runs.length} runs` : name);
  byId("runs").hidden = status.runs.length < 2;
  showSelect(byId("runs"), [...status.runs.entries()], status.run, (index) => send({ do: "run", index }));
  showChip(...STATES[status.state]);
  const unfinished = UNFINISHED[status.state];
  const remedy = status.hasCheckpoint ? "To carry on" : "It has no checkpoint to carry on from. To start again";
  setText(byId("state"), unfinished ? `${unfinished} ${remedy}: ${status.resume}` : "");

  const shows = Object.entries(SHOWS).filter(([what]) => status.offered.includes(what));
  showSwitch(byId("show"), shows, status.show, (what) => send({ do: "show", what }));
  const ways = status.sample === null ? [] : [[false, "Greedy"], [true, "Sampled"]];
  showSwitch(byId("sample"), ways, status.sample, (on) => send({ do: "sample", on }));
  const choices = status.choices.map((which) => [which, WEIGHTS[which]]);
  showSwitch(byId("weights"), choices, status.weights, (which) => send({ do: "weights", which }));
  const speeds = status.speeds.map((speed) => [speed, `${speed}×`]);
  showSelect(byId("speed"), speeds, status.speed, (speed) => send({ do: "speed", speed }));
  setText(byId("pause"), status.paused ? "Play" : "Pause");

  setText(byId("note"), status.note);
  setText(byId("problem"), status.problem);
  byId("recording").hidden = status.show !== "episodes";
  markEpisode(status.episode);
  showMessage();
}

function showMessage() {
  if (!view) showBanner("", status?.message ?? "", true);
  else showBanner("", view.ending ? (ENDINGS[view.ending] ?? `Cut short: ${view.ending}`) : "");
}

async function showView(given) {
  byId("inspector").hidden = !given;
  await showObservation(given);
  view = given;
  for (const control of byId("transport").children) control.disabled = !view;
  setText(byId("caption"), view ? caption() : "");
  setText(byId("step"), view ? `step ${view.step.toLocaleString("en")}` : "");
  byId("scores").hidden = !view || view.isAlone;
  showScores(view, (agent) => send({ do: "agent", agent }));
  showMessage();
  if (!view) return;
  if (view.actions) showActions(view.actions);
  byId("actions").style.visibility = view.actions ? "" : "hidden";
  setText(byId("value"), format(view.value));
  const score = view.scores.find(({ agent }) => agent === view.agent);
  setText(byId("reward"), format(score?.reward));
  setText(byId("total"), format(score?.total));
  showTrace(byId("values"), view.values, false);
  showTrace(byId("rewards"), view.rewards, true);
  byId("place").max = view.length - 1;
  if (!byId("place").matches(":active")) byId("place").value = view.place;
}

// Where this frame's numbers come from.
function caption() {
  const policy = (step) => (step ? `the policy from step ${step.toLocaleString("en")}` : "the untrained policy");
  const { policyStep, chosenAt, stage } = view;
  const sentences = [];
  if (chosenAt !== null) sentences.push(`Played by ${policy(chosenAt)}${stage === null ? "" : `, on stage ${stage}`}.`);
  if (view.lacksMemory) sentences.push("The policy has a memory, and this episode's start wasn't seen, so its odds are unknown.");
  else if (policyStep !== null && policyStep !== chosenAt) sentences.push(`The odds and value are those of ${policy(policyStep)}.`);
  if (view.seenAt !== view.step) sentences.push(`Sees, Does and Value are of this agent's last turn, at step ${view.seenAt.toLocaleString("en")}.`);
  return sentences.join(" ");
}

// The only markup that the page takes. The report's writer made it, and has escaped every text in it.
function showProgress(parts) {
  for (const id of ["standing", "details", "faults"]) {
    const html = parts?.[id] ?? "";
    if (markup[id] === html) continue;
    markup[id] = html;
    const all = (selector) => [...byId(id).querySelectorAll(selector)];
    const message = (details) => details.firstChild.lastChild.textContent;
    const opened = all("details[open]").map(message);
    const focused = all("details:focus-within").map(message);
    byId(id).innerHTML = html;
    for (const details of all("details")) {
      details.open = opened.includes(message(details));
      if (focused.includes(message(details))) details.firstChild.focus({ preventScroll: true });
    }
  }
}

const togglePause = () => send({ do: "pause", on: !status?.paused });
const step = (by) => send({ do: "step", by });
byId("pause").onclick = togglePause;
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("place").oninput = ({ target }) => send({ do: "seek", to: Number(target.value) });
document.addEventListener("keydown", (event) => {
  const action = { Space: togglePause, ArrowLeft: () => step(-1), ArrowRight: () => step(1) }[event.code];
  const isTaken = event.target.closest(`select, #page, ${event.code === "Space" ? "button, summary" : ".scroll:focus, pre"}`);
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
