// Conveniences only: every form and list works without this file.
(() => {
  "use strict";

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const on = (type, selector, handler) =>
    document.addEventListener(type, (event) => {
      const element = event.target.closest(selector);
      if (element) handler(element, event);
    });

  // The server draws charts and reads schedules in the browser's time zone.
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  all("[data-fill-zone]").forEach((input) => (input.value = zone));
  const me = document.querySelector("[data-zone]");
  let touched = false;
  on("input", "form", () => (touched = true));
  if (me?.dataset.zone === zone) {
    sessionStorage.removeItem("zone");
  } else if (me && sessionStorage.getItem("zone") !== me.dataset.zone + zone) {
    // Asks once, since the server may not know the zone. This page was drawn in the old one.
    sessionStorage.setItem("zone", me.dataset.zone + zone);
    const body = new URLSearchParams({ csrf: me.elements.csrf.value, action: "zone", zone });
    fetch(me.getAttribute("action"), { method: "POST", body, redirect: "manual" }).then((answer) => {
      if (answer.type === "opaqueredirect" && me.dataset.reloadable && !touched) location.reload();
    });
  }
  // A reload would cancel a navigation that has begun.
  addEventListener("beforeunload", () => (touched = true));

  // A page from a cache has a one-time id that others have too, or that has been used.
  addEventListener("pageshow", (event) => {
    for (const id of all("[name=once]").filter((id) => event.persisted || id.value === "cached")) {
      id.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
    }
  });

  // After Back, filters would show what was typed into them last, and not what this page applies.
  addEventListener("pageshow", (event) => event.persisted && all("[data-shows-query]").forEach((form) => form.reset()));

  // A browser cannot point at a wrong field that is folded away, and then does nothing at all.
  document.addEventListener("invalid", (event) => all("details").filter((fold) => fold.contains(event.target)).forEach((fold) => (fold.open = true)), true);

  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // Browsers offer the clipboard API only over HTTPS.
    const area = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    document.body.append(area);
    area.select();
    document.execCommand("copy");
    area.remove();
  }

  const announcer = Object.assign(document.createElement("span"), { className: "unseen", ariaLive: "polite" });
  document.querySelector("main").append(announcer);

  on("click", "[data-copy]", async (button) => {
    await copy(button.dataset.copy);
    button.focus();
    const show = (done) => {
      button.classList.toggle("copied", done);
      button.querySelector("use").setAttribute("href", done ? "#i-check" : "#i-copy");
      announcer.textContent = done ? "Copied" : "";
    };
    show(true);
    setTimeout(show, 1500, false);
  });

  // Selecting links
  on("change", "[data-select-all], [name=id], [name=all]", (changed) => {
    const boxes = all("[name=id]:enabled", changed.form);
    const every = changed.form.querySelector("[data-select-all]");
    const matches = changed.form.elements.all;
    if (changed.name !== "id") boxes.forEach((box) => (box.checked = changed.checked));
    const count = boxes.filter((box) => box.checked).length;
    if (matches && count < boxes.length) matches.checked = false;
    every.checked = count === boxes.length;
    every.indeterminate = count > 0 && count < boxes.length;
    changed.form.querySelector("[data-selected]").textContent = matches?.checked ? "All selected" : count ? `${count} selected` : "";
  });

  // Filters apply as soon as one is picked. Arrow keys also fire "change", so they wait for Enter.
  let byKeyboard = false;
  document.addEventListener("keydown", () => (byKeyboard = true));
  document.addEventListener("pointerdown", () => (byKeyboard = false));
  on("change", "form[data-instant] select", (select) => byKeyboard || select.form.requestSubmit());

  // A menu closes on Escape, and on a click anywhere else.
  const openMenus = () => all(".menu[open]");
  document.addEventListener("click", (event) => openMenus().forEach((menu) => (menu.open = menu.contains(event.target))));
  document.addEventListener("keydown", (event) => {
    for (const menu of event.key === "Escape" ? openMenus() : []) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });

  // A browser matches suggestions against the whole field, so each gets the tags before the last comma.
  on("input", "[list=known-tags]", (input) => {
    const before = input.value.match(/^(.*,\s*)?/)[0];
    for (const option of input.list.options) option.value = before + (option.dataset.tag ??= option.value);
  });

  // Says whether the URL of a new link has a link already.
  async function askIfKnown(input) {
    const known = document.getElementById("known");
    const url = input.value;
    const page = await fetch(`${known.dataset.known}?${new URLSearchParams({ url })}`).then((answer) => answer.text()).catch(() => "");
    const found = new DOMParser().parseFromString(page, "text/html").querySelector("#known p");
    if (found && input.value === url) known.replaceChildren(found);
  }
  on("change", "form:has(#known) [name=targetUrl]", askIfKnown);
  on("input", "form:has(#known) [name=targetUrl]", (input, event) => {
    document.getElementById("known").replaceChildren();
    if (event.inputType === "insertFromPaste") askIfKnown(input);
  });

  // Rules and splits. The server drops a row that is empty.
  on("click", "[data-add-row]", (button) => {
    const rows = all(".branch", button.closest("fieldset"));
    const row = rows.at(-1).cloneNode(true);
    all(".error", row).forEach((error) => error.remove());
    for (const element of all("label, input, select", row)) {
      for (const name of ["id", "name", "for"].filter((name) => element.hasAttribute(name))) {
        element.setAttribute(name, element.getAttribute(name).replace(/\[\d+]/, `[${rows.length}]`));
      }
    }
    all("input, select", row).forEach((field) => (field.value = ""));
    row.hidden = false;
    rows.at(-1).after(row);
    row.querySelector("input, select").focus();
  });

  on("click", "[data-remove-row]", (button) => {
    const row = button.closest(".branch");
    all("input, select", row).forEach((field) => (field.value = ""));
    row.hidden = true;
    row.closest("fieldset").querySelector("[data-add-row]").focus();
  });
})();
