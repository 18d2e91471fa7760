// Renews the QR code's preview while its form is being changed. Without this script, the Preview button does that.
(() => {
  "use strict";

  const form = document.getElementById("qr-form");
  let latest = null;
  let timer;

  async function renew() {
    const address = `?${new URLSearchParams(new FormData(form))}`;
    latest = address;
    const page = await fetch(address).then((answer) => answer.text(), () => "");
    const preview = new DOMParser().parseFromString(page, "text/html").getElementById("qr-preview");
    if (latest !== address) return;
    if (preview) {
      document.getElementById("qr-preview").replaceChildren(...preview.childNodes);
      history.replaceState(null, "", address);
    } else {
      // The sign-in has ended or the link is gone, and the page itself says which.
      location.assign(address);
    }
  }

  form?.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(renew, 200);
  });
})();
