// Plain text as the editor's HTML.
export function fromText(text) {
  const escaped = Object.assign(document.createElement("p"), { textContent: text }).innerHTML;
  return escaped.split(/\n{2,}/).map((lines) => `<p>${lines.replaceAll("\n", "<br>")}</p>`).join("");
}
