// The page of `rollcage watch`.

import { byId, connect, element, format, setText, tableRow } from "./common.js";
import { showBanner, showChip, showSelect, showSwitch } from "./common.js";
import { showActions, showScores, showObservation, showTrace } from "./view.js";

const SHOWS = { policy: "Policy", training: "Training copy", episodes: "Episodes" };
const ENDINGS = { terminated: "The episode ended", truncated: "Out of time" };

let status = null;
let view = null;
let episodes = null;
let order = { column: "id", sign: -1 };
const markup = {};

const send = connect({ status: showStatus, view: showView, progress: showProgress, episodes: showEpisodes });

function showStatus(given) {
  status = given;
  const name = status.runs[status.run];
  document.title = `${name}: Rollcage`;
  setText(byId("title"), status.runs.length > 1 ? `${status.runs.length} runs` : name);
  byId("runs").hidden = status.runs.length < 2;
  showSelect(byId("runs"), [...status.runs.entries()], status.run, (index) => send({ do: "run", index }));
  showChip(status.live ? "Training" : status.isRun ? "Not training" : "Recording", status.live ? "c2" : "");

  const shows = Object.entries(SHOWS).filter(([what]) => status.offered.includes(what));
  showSwitch(byId("show"), shows, status.show, (what) => send({ do: "show", what }));
  const ways = status.sample === null ? [] : [[false, "Greedy"], [true, "Sampled"]];
  showSwitch(byId("sample"), ways, status.sample, (on) => send({ do: "sample", on }));
  const hasChoice = status.hasBest && status.show !== "training";
  const checkpoints = hasChoice ? [[false, "Latest"], [true, "Best"]] : [];
  showSwitch(byId("best"), checkpoints, status.best, (on) => send({ do: "best", on }));
  const speeds = status.speeds.map((speed) => [speed, `${speed}×`]);
  showSelect(byId("speed"), speeds, status.speed, (speed) => send({ do: "speed", speed }));
  setText(byId("pause"), status.paused ? "Play" : "Pause");

  const weights = status.policyStep === null ? "" : `The policy is from step ${status.policyStep.toLocaleString("en")}.`;
  const stage = status.stage === null ? "" : `It is playing stage ${status.stage}.`;
  const noValue = status.best && status.show !== "training" ? "The best checkpoint keeps no critic to give a value." : "";
  setText(byId("note"), [status.note, weights, stage, noValue].filter(Boolean).join(" "));
  byId("recording").hidden = status.show !== "episodes";
  markEpisode();
  showMessage();
}

function showMessage() {
  if (!view) showBanner("", status?.message ?? "", true);
  else showBanner("", view.ending ? (ENDINGS[view.ending] ?? `Cut short: ${view.ending}`) : "");
}

async function showView(given) {
  view = given;
  byId("inspector").hidden = !view;
  for (const control of byId("transport").children) control.disabled = !view;
  await showObservation(view);
  byId("scores").hidden = !(view?.scores.length > 1);
  showScores(view, (agent) => send({ do: "agent", agent }));
  showMessage();
  if (!view) return;
  if (view.actions) showActions(view.actions);
  byId("actions").style.visibility = view.actions ? "" : "hidden";
  setText(byId("step"), `step ${view.step.toLocaleString("en")}`);
  setText(byId("value"), format(view.value));
  const score = view.scores.find(({ agent }) => agent === view.agent);
  setText(byId("reward"), format(score?.reward));
  setText(byId("total"), format(score?.total));
  showTrace(byId("values"), view.values, false);
  showTrace(byId("rewards"), view.rewards, true);
  byId("place").max = view.length - 1;
  if (!byId("place").matches(":active")) byId("place").value = view.place;
}

// The only markup that the page takes. The report's writer made it, and has escaped every text in it.
function showProgress(parts) {
  for (const id of ["standing", "details", "faults"]) {
    const html = parts?.[id] ?? "";
    if (markup[id] === html) continue;
    markup[id] = html;
    const texts = (selector) => [...byId(id).querySelectorAll(selector)];
    const message = (details) => details.firstChild.lastChild.textContent;
    const opened = texts("details[open]").map(message);
    byId(id).innerHTML = html;
    for (const details of texts("details")) details.open = opened.includes(message(details));
  }
}

function showEpisodes(given) {
  episodes = given;
  const varies = (column) => episodes.rows.some((row) => row[column] !== episodes.rows[0][column]);
  const titles = { id: "Episode", agent: "Agent", policy: "Policy", total: "Return", steps: "Steps", ending: "Ending" };
  const columns = Object.keys(titles).filter((column) => !["agent", "policy"].includes(column) || varies(column));
  const heading = (column) => {
    const onclick = () => {
      order = { column, sign: order.column === column ? -order.sign : -1 };
      showEpisodes(episodes);
    };
    const arrow = order.column !== column ? "" : order.sign > 0 ? " ↑" : " ↓";
    return element("button", { className: "link", onclick }, titles[column] + arrow);
  };
  const compare = (a, b) => order.sign * ((a[order.column] > b[order.column]) - (a[order.column] < b[order.column]));
  const rows = episodes.rows.toSorted(compare).map((row) => {
    const cells = columns.map((column) => (column === "total" ? format(row.total) : String(row[column])));
    const choose = () => send({ do: "episode", id: row.id });
    const onkeydown = (event) => event.key === "Enter" && choose();
    return tableRow("td", cells, { episode: row.id, tabIndex: 0, onclick: choose, onkeydown });
  });
  byId("episodes").replaceChildren(tableRow("th", columns.map(heading)), ...rows);
  const isCut = episodes.count > rows.length;
  setText(byId("listed"), episodes.problem || (isCut ? `The last ${format(rows.length)} of ${format(episodes.count)}.` : ""));
  markEpisode();
}

function markEpisode() {
  for (const row of byId("episodes").rows) row.classList.toggle("chosen", row.episode === status?.episode);
}

const togglePause = () => send({ do: "pause", on: !status?.paused });
const step = (by) => send({ do: "step", by });
byId("pause").onclick = togglePause;
byId("back").onclick = () => step(-1);
byId("forward").onclick = () => step(1);
byId("place").oninput = ({ target }) => send({ do: "seek", to: Number(target.value) });
document.addEventListener("keydown", (event) => {
  const action = { " ": togglePause, ArrowLeft: () => step(-1), ArrowRight: () => step(1) }[event.key];
  const isTaken = event.target.closest(event.key === " " ? "select, button, summary" : "select");
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
