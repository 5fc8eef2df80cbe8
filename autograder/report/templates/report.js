// The table of students. Only one page of rows is in the document, except for printing.
const PAGE = 50;
const [STATUS, UPLOAD, EXERCISES] = [3, 6, 7]; // columns
const PLAIN_LETTERS = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss", "th"];

const element = (id) => document.getElementById(id);
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
const collator = new Intl.Collator(undefined, { numeric: true });
const headings = [...element("table").tHead.rows[0].cells];
const groupButtons = [...document.querySelectorAll("[data-students]")];
const folds = [...document.querySelectorAll("details")];

// Unicode has no plain form of a letter such as ł or ø, but the browser's sort order knows it.
const letters = new Intl.Collator("en", { sensitivity: "base" });
const plainForms = new Map([["ı", "i"], ["þ", "th"]]);
function plainLetter(letter) {
  if (!plainForms.has(letter)) {
    const plain = PLAIN_LETTERS.find((each) => letters.compare(each, letter) === 0);
    plainForms.set(letter, plain ?? letter);
  }
  return plainForms.get(letter);
}
const fold = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'‘’ʼ`]/gu, "")
    .replace(/[^\0-\x7f]/gu, plainLetter);

const data = JSON.parse(element("data").textContent);
const students = data.rows.map((row) => {
  const [id, name, section, status, total, final, upload, isInFile, href, ids, isAsked, own] = row;
  const marks = own.map((index) => data.marks[index]);
  const uploaded = upload === "" ? null : isNaN(upload) ? -1 : +upload;
  return {
    id,
    name,
    section,
    href,
    isAsked,
    isInFile,
    upload: upload ? upload + (isInFile ? "" : " (earlier)") : "not uploaded",
    words: fold(`${id} ${name} ${ids} ${status}`),
    values: [id, name, section, status, total, final, uploaded, ...marks.map(([score]) => score)],
    verdicts: marks.map(([, verdict]) => verdict),
  };
});

// The browser keeps this with the page's place in its history, so Back brings it all back.
const view = { search: "", section: "", group: -1, page: 0, column: 0, sign: 1, ...history.state };
let isPrinting = false;

function remember() {
  if (isPrinting) return;
  const { scrollLeft, scrollTop } = element("scroller");
  Object.assign(view, { open: folds.map((each) => each.open), scrollLeft, scrollTop });
  history.replaceState(view, "");
}

function drawRow({ id, href, values, verdicts, upload, isInFile, isAsked }) {
  const row = create("tr");
  row.append(create("th", { scope: "row" }));
  row.cells[0].append(create("a", { href, textContent: id }));
  for (const value of values.slice(1)) {
    const cell = row.insertCell();
    cell.textContent = typeof value === "number" ? +value.toFixed(2) : (value ?? "–");
    cell.hidden = headings[row.cells.length - 1].hidden;
  }
  Object.assign(row.cells[UPLOAD], { textContent: upload, className: isInFile ? "" : "left-out" });
  if (isAsked) row.cells[STATUS].dataset.is = "asked";
  verdicts.forEach((verdict, index) => {
    const cell = row.cells[EXERCISES + index];
    if (verdict) cell.title = cell.dataset.is = verdict;
  });
  return row;
}

function sorted(rows) {
  const { column, sign } = view;
  const compare = column <= STATUS ? collator.compare : (a, b) => a - b;
  return rows.sort(({ values: { [column]: a } }, { values: { [column]: b } }) =>
    // No score is not a low score: it goes last in both directions.
    a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b),
  );
}

function draw() {
  const words = fold(view.search).split(/\s+/);
  const group = groupButtons[view.group]?.dataset;
  const members = group && new Set(JSON.parse(group.students));
  const found = students.filter(
    (student) =>
      (!members || members.has(student.id)) &&
      (!view.section || student.section === view.section) &&
      words.every((word) => student.words.includes(word)),
  );
  const last = Math.max(0, Math.ceil(found.length / PAGE) - 1);
  view.page = Math.max(0, Math.min(view.page, last));
  const start = isPrinting ? 0 : view.page * PAGE;
  const rows = sorted(found).slice(start, isPrinting ? undefined : start + PAGE);
  element("table").tBodies[0].replaceChildren(...rows.map(drawRow));
  const range = rows.length ? `${start + 1}–${start + rows.length} of ${found.length}` : "No one";
  const filters = [group?.label, view.section, isPrinting && view.search].filter(Boolean);
  element("shown").textContent = filters.length ? `${range} (${filters.join(", ")})` : range;
  headings.forEach((heading, column) => {
    heading.ariaSort = column !== view.column ? null : view.sign > 0 ? "ascending" : "descending";
  });
  element("search").value = view.search;
  element("section").value = view.section;
  element("everyone").hidden = !group;
  // Not `disabled`, which would take the keyboard's focus away on the last page.
  element("previous").ariaDisabled = view.page === 0;
  element("next").ariaDisabled = view.page === last;
}

function change(changes) {
  Object.assign(view, { page: 0 }, changes);
  draw();
  element("scroller").scrollTop = 0;
  remember();
}

function choose(group) {
  change({ group, search: "", section: "" });
  element("students").scrollIntoView();
  element("search").focus({ preventScroll: true });
}

function restore() {
  draw();
  folds.forEach((each, index) => (each.open = Boolean(view.open?.[index])));
  element("scroller").scrollTo(view.scrollLeft ?? 0, view.scrollTop ?? 0);
}

// Paper has no buttons, so a printout opens every list, names everyone, and holds every row.
function setPrinting(printing) {
  if (printing === isPrinting) return;
  remember();
  isPrinting = printing;
  document.querySelectorAll(".printed-names").forEach((each) => each.remove());
  if (!printing) return restore();
  const labels = new Map(students.map(({ id, name }) => [id, name ? `${name} (${id})` : id]));
  for (const button of groupButtons) {
    const rest = JSON.parse(button.dataset.students).slice(+button.dataset.shown);
    const textContent = rest.map((id) => labels.get(id) ?? id).join("; ");
    button.after(create("span", { className: "printed-names", textContent }));
  }
  folds.forEach((each) => (each.open = true));
  draw();
}

const on = (id, event, listener) => element(id).addEventListener(event, listener);
headings.forEach((heading, column) =>
  heading.addEventListener("click", () =>
    change({ column, sign: column === view.column ? -view.sign : 1 }),
  ),
);
groupButtons.forEach((button, index) => button.addEventListener("click", () => choose(index)));
on("search", "input", (event) => change({ search: event.target.value }));
on("section", "change", (event) => change({ section: event.target.value }));
on("previous", "click", () => change({ page: view.page - 1 }));
on("next", "click", () => change({ page: view.page + 1 }));
on("everyone", "click", () => choose(-1));
addEventListener("click", remember); // just before a link is followed
addEventListener("hashchange", remember);
addEventListener("beforeprint", () => setPrinting(true));
addEventListener("afterprint", () => setPrinting(false));
matchMedia("print").addEventListener("change", (event) => setPrinting(event.matches));
restore();
