// Drafts live in this browser, under their writer's name, until the server says they were posted.
const KEPT = ["once", "shown", "persona", "to", "recipients", "body", "html", "notes", "formula", "label", "audience"];
const isAction = (name) => name.startsWith("a-");
const keyOf = (form) => `draft:${form.dataset.draft}`;
const here = () => location.pathname + location.search;

function fieldsOf(form) {
  const fields = {};
  for (const [name, value] of new FormData(form)) {
    if (KEPT.includes(name) || isAction(name)) (fields[name] ??= []).push(value);
  }
  return fields;
}

// Storage can be full or forbidden. Writing must go on without it.
function withStorage(form, use) {
  try {
    return form.dataset.draft ? use(localStorage, keyOf(form)) : null;
  } catch {
    return null;
  }
}

export function save(form, { sending = false } = {}) {
  return withStorage(form, (storage, key) => {
    storage.setItem(key, JSON.stringify({ fields: fieldsOf(form), sentFrom: sending && here() }));
    return true;
  });
}

export const discard = (form) => withStorage(form, (storage, key) => storage.removeItem(key));

export function restore(form) {
  const draft = withStorage(form, (storage, key) => JSON.parse(storage.getItem(key)));
  if (!draft?.fields) return false;
  const { fields } = draft;
  // What the server or a link filled in gives way only to a post that was lost on its way out.
  const lost = draft.sentFrom === here();
  if (form.dataset.filled !== undefined && !lost) return false;
  const asked = new URLSearchParams(lost ? "" : location.search);
  const blank = !fields.body?.[0].trim() && !fields.html?.[0];
  // What its writer changed before the scripts came is newer than the draft.
  const shown = fieldsOf(form);
  const early = [...form.querySelectorAll("[data-early]")].map(({ name }) => name);
  const newer = new Set(early.filter((name) => name !== "body" && `${shown[name]}` !== `${fields[name]}`));
  if (newer.has("to") || newer.has("recipients")) newer.add("to").add("recipients");
  const chosen = asked.has("action") || (asked.has("persona") && blank) || newer.has("persona") || [...newer].some(isAction);
  const { persona } = form.elements;
  const voice = persona?.value;
  for (const name of KEPT) {
    if (!newer.has(name) && (name !== "persona" || !chosen)) fill(form, name, fields[name] ?? []);
  }
  const action = Object.entries(fields).filter(([name]) => isAction(name));
  if (action.length && !chosen && fields.persona?.[0] === persona.value) {
    const restoring = new CustomEvent("restore", { detail: Object.fromEntries(action), bubbles: true });
    document.getElementById("action-picker")?.dispatchEvent(restoring);
  } else if (persona?.value !== voice) {
    persona.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return true;
}

function fill(form, name, values) {
  for (const field of form.querySelectorAll(`[name="${name}"]`)) {
    if (field.type === "checkbox") field.checked = values.includes(field.value);
    else if (!field.options || [...field.options].some((option) => option.value === values[0])) {
      field.value = values[0] ?? "";
      if (field.value) field.closest("details")?.setAttribute("open", "");
    }
  }
}
