// The list of recorded episodes. Rollcage sorts it, and sends one page.

import { byId, element, format, rebuild, setText } from "./common.js";

const TITLES = { id: "Episode", agent: "Agent", policy: "Policy", total: "Return", steps: "Steps", ending: "Ending" };

let chosen = null;
let shownPage = null;

// Cells are filled in place, so that a button keeps the focus when the list changes.
export function showEpisodes(list, send) {
  const { columns, rows } = list;
  const heading = byId("episodes").tHead.rows[0];
  const body = byId("episodes").tBodies[0];
  const link = () => element("button", { className: "link" });
  rebuild(heading, columns, () => columns.map(() => element("th", { scope: "col" }, link())));
  columns.forEach((column, index) => {
    const isSorted = column === list.sortedBy;
    const cell = heading.cells[index];
    cell.ariaSort = isSorted ? (list.isDescending ? "descending" : "ascending") : null;
    setText(cell.firstChild, TITLES[column] + (isSorted ? (list.isDescending ? " ↓" : " ↑") : ""));
    cell.firstChild.onclick = () => send({ do: "sort", by: column, descending: !isSorted || !list.isDescending });
  });

  const cells = () => columns.map((column) => element("td", {}, column === "id" ? link() : element("span")));
  rebuild(body, [columns, rows.length], () => rows.map(() => element("tr", {}, ...cells())));
  rows.forEach((episode, place) => {
    const row = body.rows[place];
    row.episode = episode.id;
    row.onclick = () => send({ do: "episode", id: episode.id });
    columns.forEach((column, index) => {
      setText(row.cells[index].firstChild, column === "total" ? format(episode.total) : String(episode[column]));
    });
  });
  markEpisode(chosen);
  showPages(list, (page) => send({ do: "page", page: Math.max(0, Math.min(page, list.pages - 1)) }));
  const count = `${list.count.toLocaleString("en")} ${list.count === 1 ? "episode" : "episodes"}`;
  setText(byId("listed"), list.isComplete ? count : `${count} so far…`);
  setText(byId("unreadable"), list.problems.join("\n"));
}

function showPages({ page, pages }, turnTo) {
  const field = byId("page");
  field.max = pages;
  if (page !== shownPage) field.value = (shownPage = page) + 1;
  field.onchange = () => {
    shownPage = null;
    turnTo(Math.round(field.valueAsNumber || 1) - 1);
  };
  setText(byId("pages"), `of ${pages.toLocaleString("en")}`);
  byId("earlier").ariaDisabled = String(page === 0);
  byId("later").ariaDisabled = String(page === pages - 1);
  byId("earlier").onclick = () => turnTo(page - 1);
  byId("later").onclick = () => turnTo(page + 1);
}

export function markEpisode(episode) {
  chosen = episode;
  for (const row of byId("episodes").tBodies[0].rows) row.ariaCurrent = row.episode === chosen ? "true" : null;
}
