// Solves the ALTCHA challenge in each <div data-captcha> of a form. WriteLimiter.java describes the markup.
(() => {
  "use strict";

  // SHA-256 is written out because browsers offer WebCrypto only over HTTPS, and one promise a hash is slow.
  const primes = [];
  for (let n = 2; primes.length < 64; n++) {
    if (primes.every((prime) => n % prime)) primes.push(n);
  }
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const ROUNDS = Int32Array.from(primes, (prime) => fraction(Math.cbrt(prime)));
  const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));
  const w = new Int32Array(64);

  /** The hash of ASCII text, as eight signed words. */
  function sha256(text) {
    const words = new Array((((text.length + 8) >> 6) + 1) * 16).fill(0);
    for (let i = 0; i <= text.length; i++) {
      words[i >> 2] |= (i < text.length ? text.charCodeAt(i) : 0x80) << (24 - (i % 4) * 8);
    }
    words[words.length - 1] = text.length * 8;
    let hash = START;
    for (let block = 0; block < words.length; block += 16) {
      let [a, b, c, d, e, f, g, h] = hash;
      for (let i = 0; i < 64; i++) {
        if (i < 16) {
          w[i] = words[block + i];
        } else {
          const x = w[i - 15];
          const y = w[i - 2];
          w[i] = w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3))
            + w[i - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10));
        }
        const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + w[i];
        const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        h = g; g = f; f = e; e = (d + t1) | 0;
        d = c; c = b; b = a; a = (t1 + t2) | 0;
      }
      const before = hash;
      hash = [a, b, c, d, e, f, g, h].map((word, i) => (word + before[i]) | 0);
    }
    return hash;
  }

  /** Lets the page paint. A timer would do, but browsers slow timers down in a hidden tab. */
  function breathe() {
    return new Promise((resume) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = resume;
      channel.port2.postMessage(null);
    });
  }

  async function solve({ challenge, salt, maxnumber }, progress) {
    const wanted = challenge.match(/.{8}/g).map((hex) => parseInt(hex, 16) | 0);
    progress.max = maxnumber;
    for (let number = 0; number <= maxnumber; number++) {
      if (number % 5000 === 0) {
        progress.value = number;
        await breathe();
      }
      if (sha256(salt + number).every((word, i) => word === wanted[i])) {
        progress.value = maxnumber;
        return number;
      }
    }
    return null;
  }

  async function run(box) {
    const form = box.closest("form");
    const add = (tag, properties) => box.appendChild(Object.assign(document.createElement(tag), properties));
    // A visitor's page gives these texts in the visitor's language.
    const {
      checking = "Checking your browser…",
      checked = "Browser checked.",
      failed = "The check failed. Reload the page to try again.",
    } = box.dataset;
    const status = add("p", { textContent: checking });
    status.setAttribute("role", "status");
    const progress = add("progress");
    progress.setAttribute("aria-label", checking);

    let submitWhenDone = box.dataset.submit === "true";
    let button = form.querySelector("[type=submit], button:not([type])");
    const hold = (event) => {
      event.preventDefault();
      submitWhenDone = true;
      button = event.submitter ?? button;
    };
    form.addEventListener("submit", hold);

    const challenge = JSON.parse(box.dataset.captcha);
    const number = await solve(challenge, progress);
    form.removeEventListener("submit", hold);
    if (number === null) {
      status.textContent = failed;
      return;
    }
    add("input", { type: "hidden", name: "captcha", value: btoa(JSON.stringify({ ...challenge, number })) });
    status.textContent = checked;
    if (submitWhenDone) form.requestSubmit(button);
  }

  document.querySelectorAll("[data-captcha]").forEach(run);
})();
