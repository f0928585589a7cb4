/** Keeps a tournament's public page up to date, and turns its pages for a projector. */

const REFRESH_MS = 3000;
const TURN_MS = 8000;
const READING_MS = 60_000;

/** What the server last sent for each part, by its id. */
const sent = new Map([...document.querySelectorAll("[id]")].map((it) => [it.id, it.innerHTML]));
let heardAt = performance.now();
let touchedAt = -READING_MS;

/**
 * Unlike `fetch`, this parses the page without a string that the content policy would refuse.
 * @returns {Promise<Document | null>}
 */
function fetchPage() {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.responseType = "document";
    request.timeout = 4 * REFRESH_MS;
    request.onloadend = () => resolve(request.status === 200 ? request.responseXML : null);
    request.send();
  });
}

async function refresh() {
  if (!document.hidden) {
    const fresh = await fetchPage();
    document.querySelector(".stale")?.toggleAttribute("hidden", fresh !== null);
    if (fresh) show(fresh);
  }
  setTimeout(refresh, REFRESH_MS);
}

/** @param {Document} fresh */
function show(fresh) {
  for (const part of fresh.querySelectorAll("[id]")) {
    const shown = document.getElementById(part.id);
    if (!shown || sent.get(part.id) === part.innerHTML) continue;
    sent.set(part.id, part.innerHTML);
    shown.replaceChildren(...part.childNodes);
    if (part.id === "clock") heardAt = performance.now();
    if (part.id === "invitation") addCode();
  }
  const main = document.querySelector("main");
  if (main) main.className = fresh.querySelector("main")?.className ?? "";
  fitStandings();
}

/** On a projector, the columns of many rounds are made small enough to be seen. */
function fitStandings() {
  const pane = document.getElementById("standings");
  if (!pane) return;
  const { scrollTop, style } = pane;
  style.removeProperty("--fit");
  style.setProperty("--fit", String(pane.clientWidth / pane.scrollWidth));
  pane.scrollTop = scrollTop;
}

function addCode() {
  const link = document.querySelector("#invitation a");
  if (!(link instanceof HTMLAnchorElement)) return;
  const [code, address] = [new Image(), document.createElement("small")];
  code.alt = "";
  code.src = `${location.pathname}.svg?page=${encodeURIComponent(link.href.split("#")[0])}`;
  address.textContent = link.href;
  link.append(address, code);
}

function tick() {
  const time = document.querySelector('#clock [data-ticking="True"]');
  if (!(time instanceof HTMLElement)) return;
  const passed = Math.floor((performance.now() - heardAt) / 1000);
  const left = Math.max(0, Number(time.dataset.seconds) - passed);
  const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const padded = parts.map((part) => String(part).padStart(2, "0")).join(":");
  time.textContent = padded.replace(/^(00:)?0?/, "");
}

/** Nobody scrolls a projector. Whoever does scroll is left to read. */
function turnPages() {
  if (performance.now() - touchedAt < READING_MS) return;
  for (const pane of document.querySelectorAll("section")) {
    const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 4;
    pane.scrollTop = atEnd ? 0 : pane.scrollTop + 0.85 * pane.clientHeight;
  }
}

for (const kind of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(kind, () => {
    touchedAt = performance.now();
  });
}
document.querySelector("footer button")?.addEventListener("click", () => print());
addEventListener("resize", fitStandings);
fitStandings();
addCode();
setInterval(tick, 250);
setInterval(turnPages, TURN_MS);
setTimeout(refresh, REFRESH_MS);
