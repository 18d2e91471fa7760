// Conveniences only: a report works without this file, and prints from the browser's own menu.
(() => {
  "use strict";

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) print();
    if (!event.target.closest(".days")) document.querySelector(".days")?.removeAttribute("open");
  });

  document.addEventListener("keydown", (event) => {
    const days = event.key === "Escape" && event.target.closest(".days[open]");
    if (days) {
      days.removeAttribute("open");
      days.querySelector("summary").focus();
    }
  });
})();
