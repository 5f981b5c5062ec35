// Drafts live in this browser, under their writer's name, until the server says they were posted.
const KEPT = ["once", "persona", "to", "recipients", "body", "html", "notes", "formula", "label", "audience"];
const isAction = (name) => name.startsWith("a-");
const keyOf = (form) => `draft:${form.dataset.draft}`;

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
    storage.setItem(key, JSON.stringify({ fields: fieldsOf(form), sending }));
    return true;
  });
}

export const discard = (form) => withStorage(form, (storage, key) => storage.removeItem(key));

export function restore(form) {
  const draft = withStorage(form, (storage, key) => JSON.parse(storage.getItem(key)));
  // What the server filled in gives way only to a change that was lost on its way there.
  if (!draft?.fields || (form.dataset.filled !== undefined && !draft.sending)) return false;
  const asked = new URLSearchParams(location.search);
  const actionGiven = asked.has("action") && !draft.sending;
  const personaGiven = actionGiven || (asked.has("persona") && !draft.sending);
  for (const name of KEPT) {
    if (name !== "persona" || !personaGiven) fill(form, name, draft.fields[name] ?? []);
  }
  const action = Object.entries(draft.fields).filter(([name]) => isAction(name));
  if (action.length && !actionGiven && draft.fields.persona?.[0] === form.elements.persona.value) {
    const detail = Object.fromEntries(action);
    document.getElementById("action-picker")?.dispatchEvent(new CustomEvent("restore", { detail, bubbles: true }));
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
