/** What is wrong with the page as it lies on the screen now. It is run inside the page. */
(names) => {
  const faults = [];
  const blame = (element, fault) =>
    faults.push(`${element.className || element.tagName} "${element.textContent.slice(0, 40)}" ${fault}`);
  const dialog = document.querySelector("dialog[open]");
  const panel = document.querySelector("aside");
  const panelCovers = panel.checkVisibility() && getComputedStyle(panel).position === "fixed";
  const top = dialog ?? (panelCovers ? panel : document.body);
  const all = (selector) => [...top.querySelectorAll(selector)];
  const shown = (selector) => all(selector).filter((each) => each.checkVisibility());
  const boxOf = (element) => element.getBoundingClientRect();
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const inside = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;

  const mustShow = (element, corner = false) => {
    const box = boxOf(element);
    if (!box.width || !box.height) return blame(element, "is hidden");
    if (!inside(box, new DOMRect(0, 0, innerWidth, innerHeight)))
      return blame(element, "is off the screen");
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      const clips = getComputedStyle(outer).overflow !== "visible";
      if (clips && !inside(box, boxOf(outer))) return blame(element, "is cut off");
      if (outer === dialog) break;
    }
    // Of a card in a fan, only the corner with its rank and suit has to show.
    const places = corner ? [[0.15, 0.12], [0.27, 0.32]] : [[0.15, 0.5], [0.5, 0.5], [0.85, 0.5]];
    for (const [x, y] of places) {
      const hit = document.elementFromPoint(box.left + x * box.width, box.top + y * box.height);
      if (!element.contains(hit)) return blame(element, `is covered by ${hit?.className}`);
    }
  };
  const mustBeClearOf = (selector, others) => {
    for (const element of shown(selector)) {
      const other = shown(others).find((each) => overlap(boxOf(each), boxOf(element)));
      if (other) blame(element, `is under ${other.className}`);
    }
  };

  for (const card of all(".hand .card")) mustShow(card, true);
  for (const answer of all(".controls :is(button, input)")) mustShow(answer);
  for (const words of shown(".controls p:not(:empty)")) mustShow(words);
  for (const each of shown("header button, .composer :is(input, button), .top button, .problem:not(:empty)"))
    mustShow(each);
  for (const newest of shown(".chat .log p:last-child")) {
    mustShow(newest);
    if (boxOf(newest).height > 200) blame(newest, "fills the chat");
  }
  for (const notice of shown(".notices p")) {
    if (!inside(boxOf(notice), boxOf(document.body))) blame(notice, "is off the screen");
  }
  // Notices let taps through, so looking at a point does not find them.
  mustBeClearOf(".hand .card, .controls button", ".notices p");
  mustBeClearOf(".fan.open .card g:not([transform]):has(> text), .plate, .middle .card, .group, .marker", ".remark");
  // A replay's open hands may need more room than a phone has. In play, nothing is scrolled to.
  for (const each of shown(".table:not(.replay) :is(.plate, .bill h2, .gathering button)")) mustShow(each);
  mustBeClearOf(".middle .card, .group, .marker, .ladder", ".plate");
  mustBeClearOf(".trick .card", ".beside .group, .takings .card");
  for (const each of shown(".table:not(.replay) :is(.group figcaption, .marker, .ladder li)")) mustShow(each);
  for (const card of shown(".table:not(.replay) .group:not(.won) .card:not(.back)")) mustShow(card, true);
  for (const button of shown("button:not(.card, .stock)")) {
    const least = button.matches(".answers *") ? 36 : 44;
    if (boxOf(button).height < least - 0.5) blame(button, `is under ${least} px high`);
  }
  for (const each of [top, ...shown("main, .felt, .plate, .remark, .bill, .log, button:not(.icon)")]) {
    if (each.scrollWidth > each.clientWidth + 1) blame(each, "is wider than its room");
  }
  for (const row of shown(".tables li > div")) {
    if (boxOf(row).width < 200) blame(row, "is squeezed");
  }

  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.parentElement.closest("bdi, .unseen, svg, .log")) continue;
    for (const { 0: word, index } of text.data.matchAll(/[\p{L}_]{4,}/gu)) {
      if (names.some((name) => name.includes(word))) continue;
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = new Set([...range.getClientRects()].map((box) => box.top));
      if (lines.size > 1) blame(text.parentElement, `breaks "${word}"`);
    }
  }
  return faults;
}
