// Keeps the last page of a scene up to date. A poll adds its posts at the end; this puts them in place.
const thread = document.getElementById("thread");

function settle() {
  const placed = [];
  for (const post of thread.querySelectorAll(":scope > article")) {
    const twin = placed.findIndex((other) => other.id === post.id);
    if (twin >= 0) {
      placed[twin].replaceWith(post);
      placed[twin] = post;
    } else if (post.dataset.placed === undefined) {
      // An old post that has only now become visible.
      placed.find((other) => other.dataset.at > post.dataset.at)?.before(post);
      placed.push(post);
    } else {
      placed.push(post);
    }
    post.dataset.placed = "";
  }
  if (placed.length) thread.querySelector(":scope > .empty")?.remove();
}

for (const post of thread.querySelectorAll(":scope > article")) post.dataset.placed = "";

thread.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id !== "poll") return;
  settle();
  document.dispatchEvent(new Event("thread-settled"));
});

// A tab that nobody is looking at asks for nothing, and so marks nothing as read.
thread.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && event.target.id === "poll") event.preventDefault();
});
document.addEventListener("visibilitychange", () => {
  document.getElementById("poll")?.dispatchEvent(new Event("look"));
});
