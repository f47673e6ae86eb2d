"use strict";

// Transcript text reaches the page only as text nodes, never as markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

const pageSize = 25;
const [form, list, more, count, matrix] = ["filters", "list", "more", "count", "matrix"].map((id) => document.getElementById(id));
const { fields, texts, rows } = JSON.parse(document.getElementById("data").textContent);
const lowerTexts = texts.map((text) => text.toLowerCase());
const ownerField = form.owner.dataset.field;
let matches = rows;

function advice(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, i) => (i % 2 ? element("code", "", part) : part)) : [text];
}

function particulars(f) {
  const code = (text) => text && element("code", "", text);
  return element("dl", "", ...[
    ["Subject", code(f.subject)],
    ["Evidence", code(f.evidence)],
    ["Fix", element("span", "", ...advice(f.fix))],
    ["Confidence", f.confidence],
    ["Project", f.project],
    ["Record", code(`${f.file}:${f.line}`)],
    ["Client", f.client],
    ["Session", code(f.session)],
  ].filter(([, value]) => value).flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

function draw(row) {
  const f = Object.fromEntries(fields.map((field, i) => [field, texts[row[i]]]));
  const owner = f[ownerField].split(/[\\/]/).pop();
  return element("details", "",
    element("summary", "",
      element("span", `badge ${f.severity}`, f.severity),
      element("span", "detector", f.detector),
      element("span", "message", f.message, element("code", "subject", f.unsaid)),
      element("span", "origin muted", `${owner} · ${f.time}`)),
    particulars(f));
}

function showMore(howMany) {
  const shown = list.childElementCount;
  list.append(...matches.slice(shown, shown + howMany).map(draw));
  more.hidden = list.childElementCount === matches.length;
  list.hidden = matches.length === 0;
}

function filter() {
  const tests = [["severity", form.severity], ["detector", form.detector], [ownerField, form.owner]]
    .filter(([, select]) => select.value)
    .map(([field, { value }]) => {
      const column = fields.indexOf(field);
      return (row) => texts[row[column]] === value;
    });
  for (const word of form.text.value.toLowerCase().match(/\S+/g) ?? []) {
    const has = lowerTexts.map((text) => text.includes(word));
    tests.push((row) => row.some((text) => has[text]));
  }
  matches = rows.filter((row) => tests.every((test) => test(row)));
  count.value = `${matches.length.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  list.replaceChildren();
  showMore(pageSize);
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => showMore(4 * pageSize));
matrix.addEventListener("click", ({ target }) => {
  if (target.matches("a")) {
    form.reset();
    form.detector.value = target.closest("tr").dataset.detector;
    form.owner.value = target.dataset.owner ?? "";
    filter();
  }
});
form.hidden = false;
filter();
