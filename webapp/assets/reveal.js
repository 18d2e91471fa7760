// Shows a new password while it is typed.
for (const box of document.querySelectorAll("[data-reveal]")) {
  const input = document.getElementById(box.dataset.reveal);
  input.spellcheck = false;
  box.onchange = () => (input.type = box.checked ? "text" : "password");
  // A browser remembers what a text field sent, and offers it to the next person.
  input.form.addEventListener("submit", () => {
    box.checked = false;
    input.type = "password";
  });
}
