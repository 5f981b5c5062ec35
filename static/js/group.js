// Offers the browser's time zone, and copies links. Every page works without it.
{
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const field = document.querySelector('[name="time_zone"]');
  const offer = document.querySelector("[data-offer-zone]");
  if (field?.type === "hidden") field.value = zone;
  if (offer && field.value !== zone && [...field.options].some((option) => option.value === zone)) {
    offer.hidden = false;
    offer.querySelector("span").textContent = zone.replaceAll("_", " ");
    offer.querySelector("button").addEventListener("click", () => {
      field.value = zone;
      field.form.requestSubmit();
    });
  }

  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", async () => {
      const text = button.previousElementSibling;
      text.select();
      try {
        await navigator.clipboard.writeText(text.value);
      } catch {
        // A site without HTTPS has no clipboard API.
        if (!document.execCommand("copy")) return;
      }
      button.textContent = button.dataset.copy;
    });
  }
}
