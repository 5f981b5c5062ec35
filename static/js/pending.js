// A picture or a paste goes to the server before it joins the text. A post waits for those.
let count = 0;
let held = null;

// `work` resolves to whether it succeeded. If not, the post stays, for its writer to decide.
export async function holdPostFor(work) {
  count++;
  let succeeded = false;
  try {
    succeeded = await work;
  } finally {
    if (!succeeded) held = null;
    if (!--count) {
      const button = held;
      held = null;
      // A click, because that is how htmx tells Post from Preview.
      button?.click();
    }
  }
  return succeeded;
}

document.addEventListener("submit", (event) => {
  if (!count || event.target.id !== "composer") return;
  event.preventDefault();
  event.stopPropagation();
  held = event.submitter ?? event.target.querySelector("#send");
}, true);
