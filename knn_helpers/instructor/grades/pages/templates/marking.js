"use strict";
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const templates = document.querySelectorAll("template");
const COMMENT_KEYS = "qwertyuiopdfghjkl";
const prefix = `knn-mark ${data.assignment} ${data.marker} `;
const memory = new Map(); // all that is left if the browser stores nothing
let isStored = true;
let position = 0;
let typedBefore = null;
const lastTicks = {};

// Each answer has an entry of its own, so two open tabs do not undo each other.
function load(name) {
  try {
    return memory.get(name) ?? JSON.parse(localStorage.getItem(prefix + name));
  } catch {
    return null;
  }
}

function keep(name, value) {
  try {
    localStorage.setItem(prefix + name, JSON.stringify(value));
    memory.delete(name);
  } catch {
    memory.set(name, value);
    isStored = false;
  }
}

// A mark belongs to the text that it was made on, and a tick to the wording of its item.
const entryName = (i) => data.answers[i].slice(0, 2).join(" ");
const questionOf = (i) => data.questions[data.answers[i][2]];
const markOf = (i) => load(entryName(i)) ?? { items: [], typed: null, comment: "", at: 0, done: false };
const ticksOf = (i) => questionOf(i).items.map(([text]) => markOf(i).items.some((item) => item[0] === text && item[2]));
const shareOf = (mark) => mark.typed ?? Math.min(1, mark.items.reduce((sum, item) => sum + item[1] * item[2], 0));
const doneMarks = () => data.answers.map((_, i) => [i, markOf(i)]).filter(([, mark]) => mark.done);
const unsaved = () => doneMarks().filter(([, mark]) => mark.at > (load("saved") ?? 0)).length;
const boxes = () => [...document.querySelectorAll("[data-rubric]:not([hidden]) input")];
const commentsName = () => `comments ${data.answers[position][2]}`;
const rounded = (number) => Math.round(100 * number) / 100;

function change(fields) {
  const mark = markOf(position);
  const at = Math.max(Date.now(), mark.at + 1, (load("saved") ?? 0) + 1);
  keep(entryName(position), { ...mark, ...fields, at });
  showMark();
}

const itemsWith = (ticks) => questionOf(position).items.map((item, n) => [...item, Boolean(ticks[n])]);

function setTicks(ticks) {
  byId("typed").setCustomValidity("");
  change({ items: itemsWith(ticks), typed: null });
}

function toggleComment(text) {
  const comment = markOf(position).comment;
  const without = `\n${comment}\n`.replace(`\n${text}\n`, "\n").trim();
  change({ comment: without === comment.trim() ? `${comment}\n${text}`.trim() : without });
}

function rememberComments() {
  const kept = load(commentsName()) ?? [];
  let rest = `\n${markOf(position).comment}\n`;
  for (const text of kept) rest = rest.replace(`\n${text}\n`, "\n");
  if (rest.trim()) keep(commentsName(), [...kept, rest.trim()]);
}

function showComments(comment) {
  const rows = (load(commentsName()) ?? []).map((text, n) => {
    const [label, key, box, words] = ["label", "kbd", "input", "span"].map((tag) => document.createElement(tag));
    label.className = "tick";
    key.textContent = COMMENT_KEYS[n] ?? "";
    box.type = "checkbox";
    box.checked = `\n${comment}\n`.includes(`\n${text}\n`);
    box.addEventListener("change", () => toggleComment(text));
    words.textContent = text;
    label.append(key, box, words);
    return label;
  });
  byId("kept").replaceChildren(...rows);
}

function showMark() {
  const mark = markOf(position);
  const points = questionOf(position).points;
  const ticks = ticksOf(position);
  boxes().forEach((box, n) => (box.checked = ticks[n] && mark.typed === null));
  if (document.activeElement !== byId("comment")) byId("comment").value = mark.comment;
  const isBeingTyped = document.activeElement === byId("typed") || !byId("typed").checkValidity();
  if (!isBeingTyped) byId("typed").value = mark.typed === null ? "" : rounded(mark.typed * points);
  byId("score").textContent = `${rounded(shareOf(mark) * points)} of ${points}`;
  byId("place").textContent = `Answer ${position + 1}${mark.done ? ": marked" : ""}`;
  showComments(mark.comment);
  const done = doneMarks().length;
  Object.assign(byId("bar"), { max: data.answers.length, value: done });
  const waiting = unsaved();
  const begun = data.answers.filter((_, i) => i !== position && markOf(i).at && !markOf(i).done).length;
  const note = waiting ? `, ${waiting} not yet in a file` : done ? ", all in your last file" : "";
  byId("progress").textContent = `${done} of ${data.answers.length} marked${note}${begun ? `. ${begun} begun, but not done` : ""}`;
  const finished = done === data.answers.length && waiting ? "That was the last. Save the file, and send it in." : "";
  byId("problem").textContent = isStored ? finished : "This browser stores nothing. Save before you close the tab.";
}

function go(to) {
  position = Math.max(0, Math.min(data.answers.length - 1, to));
  for (const part of document.querySelectorAll("[data-question]")) {
    part.hidden = part.dataset.question !== data.answers[position][2];
  }
  byId("answer").replaceChildren(templates[position].content.cloneNode(true));
  byId("typed").setCustomValidity("");
  byId("reading").scrollTop = 0;
  byId("reading").focus();
  showMark();
}

function nextUnmarked(from) {
  const order = data.answers.map((_, n) => (from + n) % data.answers.length);
  return order.find((i) => !markOf(i).done) ?? Math.min(from, data.answers.length - 1);
}

function finish() {
  if (!byId("typed").checkValidity()) return byId("typed").reportValidity();
  const ticks = ticksOf(position);
  const mark = markOf(position);
  lastTicks[data.answers[position][2]] = ticks;
  if (!mark.done) change({ done: true, items: itemsWith(ticks) });
  rememberComments();
  go(nextUnmarked(position + 1));
}

function save() {
  const marks = doneMarks().map(([i, mark]) => ({
    key: data.answers[i][0],
    answer: data.answers[i][1],
    at: mark.at,
    share: shareOf(mark),
    items: mark.typed === null ? mark.items : [],
    comment: mark.comment.toWellFormed?.() ?? mark.comment,
  }));
  const file = { format: data.format, assignment: data.assignment, marker: data.marker, marks };
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(file)], { type: "application/json" }));
  link.download = `${data.assignment}-marks-${data.marker}.json`;
  link.click();
  keep("saved", Math.max(0, ...marks.map((mark) => mark.at)));
  showMark();
}

const ACTIONS = {
  Enter: finish,
  ArrowLeft: () => go(position - 1),
  ArrowRight: () => go(position + 1),
  a: () => setTicks(ticksOf(position).map((_, n, ticks) => !ticks.every(Boolean))),
  "=": () => setTicks(lastTicks[data.answers[position][2]] ?? []),
  c: () => byId("comment").focus(),
  n: () => byId("typed").select(),
  s: save,
};

function actionFor(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // On a French keyboard the digits need Shift, so their keys count too.
  const digit = key === "=" ? null : /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(event.code)?.[1];
  if (digit) {
    const item = (Number(digit) + 9) % 10;
    return () => item < boxes().length && setTicks(ticksOf(position).map((tick, n) => tick !== (n === item)));
  }
  const comment = key.length === 1 && (load(commentsName()) ?? [])[COMMENT_KEYS.indexOf(key)];
  return ACTIONS[key] ?? (comment && (() => toggleComment(comment)));
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target === byId("comment") || event.target === byId("typed")) {
    if ((event.key === "Enter" && !event.shiftKey) || event.key === "Escape") {
      event.preventDefault();
      if (byId("typed").reportValidity()) byId("reading").focus();
    }
    return;
  }
  const action = actionFor(event);
  if (!action || (event.key === "Enter" && event.target.tagName === "BUTTON")) return;
  event.preventDefault();
  // A key that is held down must not give a run of answers 0.
  if (!event.repeat || event.key.startsWith("Arrow")) action();
});

document.querySelectorAll("[data-rubric]").forEach((rubric) => {
  rubric.addEventListener("change", () => setTicks(boxes().map((box) => box.checked)));
});
byId("comment").addEventListener("input", (event) => change({ comment: event.target.value }));
byId("typed").addEventListener("input", (event) => {
  const text = event.target.value.trim().replace(",", ".");
  const points = questionOf(position).points;
  const isValid = Number(text) >= 0 && Number(text) <= points;
  event.target.setCustomValidity(isValid ? "" : `Give a number from 0 to ${points}.`);
  // The 1 of a mistyped 15 must not stay behind as the mark.
  change({ typed: !isValid ? typedBefore : text ? Number(text) / points : null });
});
byId("typed").addEventListener("focus", () => (typedBefore = markOf(position).typed));
byId("typed").addEventListener("blur", showMark);
for (const [id, action] of Object.entries({ save, done: finish, back: ACTIONS.ArrowLeft, skip: ACTIONS.ArrowRight })) {
  byId(id).addEventListener("click", () => {
    byId("reading").focus();
    action();
  });
}
window.addEventListener("storage", showMark);
window.addEventListener("beforeunload", (event) => !isStored && unsaved() && event.preventDefault());
go(nextUnmarked(0));
