// The table of students. Only one page of rows is ever in the document, so any class is quick.
const PAGE = 50;
const TEXT_COLUMNS = 3;

const element = (id) => document.getElementById(id);
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const collator = new Intl.Collator(undefined, { numeric: true });
const headings = [...element("table").tHead.rows[0].cells];

const data = JSON.parse(element("data").textContent);
const students = data.rows.map(([id, name, href, status, raw, final, indexes]) => {
  const marks = indexes.map((index) => data.marks[index]);
  return {
    id,
    href,
    words: fold(`${id} ${name} ${status}`),
    values: [id, name, status, raw, final, ...marks.map(([score]) => score)],
    verdicts: marks.map(([, verdict]) => verdict),
  };
});

let group = null;
let page = 0;

function drawRow({ id, href, values, verdicts }) {
  const row = document.createElement("tr");
  const heading = Object.assign(document.createElement("th"), { scope: "row" });
  heading.append(Object.assign(document.createElement("a"), { href, textContent: id }));
  row.append(heading);
  for (const value of values.slice(1)) {
    row.insertCell().textContent = typeof value === "number" ? +value.toFixed(2) : (value ?? "–");
  }
  verdicts.forEach((verdict, index) => {
    const cell = row.cells[values.length - verdicts.length + index];
    if (verdict) cell.title = cell.dataset.is = verdict;
  });
  return row;
}

function show(wanted = 0) {
  const words = fold(element("search").value).split(/\s+/);
  const found = students.filter(
    (student) =>
      (!group || group.ids.has(student.id)) && words.every((word) => student.words.includes(word)),
  );
  const last = Math.max(0, Math.ceil(found.length / PAGE) - 1);
  page = Math.max(0, Math.min(wanted, last));
  const start = page * PAGE;
  const rows = found.slice(start, start + PAGE);
  element("table").tBodies[0].replaceChildren(...rows.map(drawRow));
  const range = rows.length ? `${start + 1}–${start + rows.length} of ${found.length}` : "No one";
  element("shown").textContent = group ? `${range} (${group.label})` : range;
  element("everyone").hidden = !group;
  // Not `disabled`, which would take the keyboard's focus away on the last page.
  element("previous").ariaDisabled = page === 0;
  element("next").ariaDisabled = page === last;
}

function sortBy(column) {
  const sign = headings[column].ariaSort === "ascending" ? -1 : 1;
  for (const heading of headings) heading.ariaSort = null;
  headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const compare = column < TEXT_COLUMNS ? collator.compare : (a, b) => a - b;
  students.sort(({ values: { [column]: a } }, { values: { [column]: b } }) =>
    // No score is not a low score: it goes last in both directions.
    a === null || b === null ? (a === null) - (b === null) : sign * compare(a, b),
  );
  show();
}

function choose(chosen) {
  group = chosen;
  element("search").value = "";
  show();
  element("students").scrollIntoView();
  element("search").focus({ preventScroll: true });
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
element("search").addEventListener("input", () => show());
element("previous").addEventListener("click", () => show(page - 1));
element("next").addEventListener("click", () => show(page + 1));
element("everyone").addEventListener("click", () => choose(null));
for (const button of document.querySelectorAll("[data-students]")) {
  const { label, students: ids } = button.dataset;
  button.addEventListener("click", () => choose({ label, ids: new Set(JSON.parse(ids)) }));
}
sortBy(0);
