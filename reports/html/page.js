"use strict";

// Transcript text reaches the page only as text nodes, never as markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children.filter(Boolean));
  return node;
}

const byID = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const counted = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const findingsIn = (rows) => rows.reduce((sum, row) => sum + Number(row.count), 0);

// The findings.

const severities = ["high", "medium", "low", "info"];
const data = JSON.parse(byID("data").textContent);
const causes = (data.causes ?? []).map(({ id, isNew, values, rows }) =>
  ({ id, isNew, ...unpack(data.causeFields, values), rows: rows.map((row) => unpack(data.rowFields, row)) }));

function unpack(fields, indices) {
  const record = {};
  fields.forEach((field, i) => { record[field] = data.texts[indices[i]]; });
  return record;
}

// What a finding is about: not its file or its fix, which it shares with most others.
function about(cause, row) {
  return row.about ??= [cause.detector, cause.title, row.subject, row.message, row.evidence, row.person, row.projectName].join("\n").toLowerCase();
}

// Each cause with its rows that fit the filter, the worst and largest first.
function matching(candidates, filter) {
  const words = filter.search?.toLowerCase().match(/\S+/g) ?? [];
  const fits = (name, value) => !filter[name] || filter[name] === value;
  return candidates
    .filter((cause) => fits("cause", cause.id) && fits("detector", cause.detector))
    .map((cause) => {
      const rows = cause.rows.filter((row) => fits("severity", row.severity) && fits("person", row.person) && fits("project", row.project)
        && words.every((word) => about(cause, row).includes(word)));
      return { cause, rows, count: findingsIn(rows), rank: severities.indexOf(rows[0]?.severity) };
    })
    .filter((match) => match.count)
    .sort((a, b) => a.rank - b.rank || b.count - a.count);
}

// The list.

const form = byID("filters");
const named = form && !form.person.hidden;
let printing = false;

function advice(text) {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, i) => (i % 2 ? element("code", "", part) : part)) : [text];
}

// Draws the first items and a button for more, or on paper all of them.
function drawSome(parent, items, draw, noun, from = 0, howMany = 25) {
  const end = printing ? items.length : Math.min(from + howMany, items.length);
  const nodes = items.slice(from, end).map(draw);
  nodes.forEach((node) => parent.append(node));
  if (end < items.length) {
    const more = element("button", "more", `Show more ${noun} (${number(items.length - end)} left)`);
    more.addEventListener("click", () => {
      more.remove();
      drawSome(parent, items, draw, noun, end, 100).querySelector("summary, button")?.focus({ preventScroll: true });
    });
    parent.append(more);
  }
  return nodes[0];
}

function drawRow(row) {
  const origin = [named && row.person, row.projectName, row.time, row.client && `client ${row.client}`, row.confidence];
  const copy = Object.assign(element("button", "copy", "Copy"), { ariaLabel: "Copy the command" });
  return element("div", "finding",
    element("p", "muted", element("span", `key ${row.severity}`, row.severity), ` · ${origin.filter(Boolean).join(" · ")}`),
    element("p", "message", row.message),
    row.unsaid && element("code", "about", row.unsaid),
    row.evidence && element("blockquote", "", element("code", "", row.evidence)),
    row.commandStart && element("p", "command", copy, element("code", "", row.commandStart + row.line + row.commandEnd)));
}

function drawCause({ cause, rows, count }, open) {
  const owners = [...new Set(rows.map((row) => (named ? row.person : row.projectName)))];
  const node = element("details", "", element("summary", "",
    element("span", `badge ${rows[0].severity}`, rows[0].severity),
    element("span", "what",
      element("strong", "", cause.title), element("span", "detector muted", cause.detector),
      cause.shared ? element("code", "subject", cause.shared) : element("span", "subject", rows[0].message)),
    element("span", "origin muted", owners.slice(0, 3).join(", "), owners.length > 3 && ` and ${number(owners.length - 3)} more`),
    element("span", "n", number(count))));
  const fill = () => {
    if (node.childElementCount === 1) {
      node.append(element("p", "fix", element("strong", "", "Fix"), " ", ...advice(cause.fix)));
      drawSome(node, rows, drawRow, "of this cause");
    }
  };
  node.firstChild.addEventListener("click", fill);
  if (open) {
    fill();
    node.open = true;
  }
  return node;
}

function describe(filter) {
  const cause = causes.find(({ id }) => id === filter.cause);
  const shown = { ...filter, status: "", search: filter.search && `“${filter.search}”`, cause: cause ? `“${cause.title}”` : filter.cause };
  return Object.entries(shown).filter(([, value]) => value).map(([name, value]) => `${name} ${value}`).join(", ");
}

function drawList(filter) {
  const list = byID("list");
  const wantsNew = filter.status !== "before";
  const candidates = causes.filter((cause) => cause.isNew === wantsNew);
  const matches = matching(candidates, filter);
  const total = findingsIn(candidates.flatMap((cause) => cause.rows));
  const all = wantsNew ? counted(total, list.dataset.noun) : `${counted(total, "finding")} reported before`;
  const narrowing = describe(filter);
  const some = narrowing && `${number(matches.reduce((sum, match) => sum + match.count, 0))} of `;
  byID("count").value = `${some}${all}, from ${counted(matches.length, "cause")}.${narrowing && ` Filter: ${narrowing}.`}`;
  byID("clear").hidden = !narrowing;
  list.hidden = matches.length === 0;
  list.replaceChildren();
  drawSome(list, matches, (match) => drawCause(match, printing || matches.length <= 3), "causes");
}

function addOptions(select, labels) {
  labels.forEach(([value, label]) => select.add(new Option(label, value)));
}

function fillForm() {
  const rows = causes.flatMap((cause) => cause.rows);
  const distinct = (records, value, label = value) =>
    [...new Map(records.map((record) => [record[value], record[label]]))].sort((a, b) => a[1].localeCompare(b[1]));
  addOptions(form.severity, distinct(rows, "severity").sort((a, b) => severities.indexOf(a[0]) - severities.indexOf(b[0])));
  addOptions(form.detector, distinct(causes, "detector"));
  addOptions(form.person, distinct(rows, "person"));
  addOptions(form.project, distinct(rows, "project", "projectName"));
  form.hidden = false;
}

// The address, such as #findings&severity=high, is the one place that holds the filter. A server never sees that part of it.

const filterNames = ["status", "cause", "severity", "detector", "person", "project", "search"];
let drawn;

function parse(hash) {
  const params = new URLSearchParams(hash.slice(1));
  return {
    section: hash.slice(1).split("&")[0],
    filter: Object.fromEntries(filterNames.map((name) => [name, params.get(name)]).filter(([, value]) => value)),
  };
}

function addressOf(section, filter) {
  return `#${[section, String(new URLSearchParams(Object.entries(filter).filter(([, value]) => value)))].filter(Boolean).join("&")}`;
}

function followAddress() {
  const { filter } = parse(location.hash);
  if (!form || drawn === addressOf("", filter)) return;
  drawn = addressOf("", filter);
  for (const control of form.elements) {
    const value = filter[control.name] ?? "";
    if (control.options && ![...control.options].some((option) => option.value === value)) addOptions(control, [[value, value]]);
    if (control.value !== value) control.value = value;
  }
  drawList(filter);
}

function goToSection() {
  const section = byID(parse(location.hash).section);
  if (!section) return;
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

// An entry of the history gets a state once it has been shown. On the way back to it, the browser restores the place.
function arrive() {
  followAddress();
  if (!history.state) {
    history.replaceState({}, "");
    goToSection();
  }
}

function followLink(link) {
  const { section, filter } = parse(link.hash);
  history.pushState(null, "", addressOf(section, "filter" in link.dataset ? filter : parse(location.hash).filter));
  arrive();
}

function changeFilter({ target }) {
  const typing = target === form.search;
  const address = addressOf("findings", { ...parse(location.hash).filter, [target.name]: target.value });
  history[typing && history.state?.typing ? "replaceState" : "pushState"]({ typing }, "", address); // a word is one step back, not one for each letter
  followAddress();
}

// The rest of the page.

// The newer clipboard interface is missing from a page that is served over plain HTTP.
function copyCommand(button) {
  getSelection().selectAllChildren(button.nextElementSibling);
  if (document.execCommand("copy")) {
    getSelection().removeAllRanges();
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy"; }, 1500);
  }
}

function sortBy(heading) {
  const table = heading.closest("table");
  const column = heading.cellIndex;
  const descending = heading.ariaSort ? heading.ariaSort === "ascending" : column > 0;
  const compare = (a, b) => (column > 0 ? a.dataset.value - b.dataset.value : a.textContent.localeCompare(b.textContent));
  const [body] = table.tBodies;
  body.append(...[...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]) * (descending ? -1 : 1)));
  table.querySelector("[aria-sort]").ariaSort = null;
  heading.ariaSort = descending ? "descending" : "ascending";
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button");
  if (control?.matches(".copy")) {
    copyCommand(control);
  } else if (control?.matches("th button")) {
    sortBy(control.parentElement);
  } else if (control?.hash && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    followLink(control);
  }
});

if (form) {
  let onScreen;
  addEventListener("beforeprint", () => {
    if (printing) return;
    [printing, onScreen] = [true, [...byID("list").children]];
    drawList(parse(location.hash).filter);
  });
  addEventListener("afterprint", () => {
    printing = false;
    byID("list").replaceChildren(...onScreen);
  });
  form.addEventListener("input", changeFilter);
  form.addEventListener("submit", (event) => event.preventDefault());
  fillForm();
}
addEventListener("popstate", arrive);
arrive();
