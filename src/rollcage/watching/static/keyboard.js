// A key is named for what a US keyboard has in its place, so W, A, S and D lie together on every layout.

const SIGNS = {
  Space: " ", Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\", Semicolon: ";", Quote: "'",
  Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};
const LABELS = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓", " ": "Space" };
const typed = new Map(); // what each place types on this keyboard

const placeOf = (code) => /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? SIGNS[code];
const isPlace = (key) => /^[a-z0-9]$/.test(key) || Object.values(SIGNS).includes(key);

// A character that has no place of its own, such as é or +, goes by what was typed, if it `isUsed`.
export function keyOf(event, isUsed) {
  const key = event.key.toLowerCase();
  return !isPlace(key) && isUsed(key) ? key : (placeOf(event.code) ?? key);
}

export function keyLabel(key) {
  if (key.startsWith("unset")) return "none";
  const label = LABELS[key] ?? typed.get(key) ?? key;
  return label[0].toUpperCase() + label.slice(1);
}

// Returns whether a label has changed. Digits are printed on their keys even where they need Shift.
export function learnKey(code, character) {
  const place = placeOf(code);
  if (!place || /\d/.test(place) || character.length !== 1) return false;
  const known = typed.get(place) ?? place;
  typed.set(place, character.toLowerCase());
  return typed.get(place) !== known;
}

// Only Chromium tells. Elsewhere each key is learned at its first press.
export async function learnLayout() {
  for (const [code, character] of (await navigator.keyboard?.getLayoutMap().catch(() => null)) ?? []) learnKey(code, character);
}

// Shortcuts go by the letter, or by the place where the layout has no Latin letters.
export function isUndo(event) {
  const isZ = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  return isZ && (event.ctrlKey || event.metaKey) && !event.shiftKey;
}
