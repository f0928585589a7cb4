/** Lets each card glide from where it was, or from whoever played or dealt it. */

const GLIDE = { duration: 280, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };

/** @type {(root: Element, change: () => void) => void} */
export function withMotion(root, change) {
  const cards = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-card]")]);
  const before = new Map(
    cards().map((card) => [
      card.dataset.card,
      { card, box: card.getBoundingClientRect(), slot: slotOf(card) },
    ]),
  );
  change();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const card of cards()) {
    const old = before.get(card.dataset.card);
    if (old?.card === card && old.slot === slotOf(card)) continue;
    const from = old?.box ?? sourceOf(root, card.dataset.from)?.getBoundingClientRect();
    if (from) glide(card, from, !old);
  }
}

/**
 * A card's place among its neighbours, whatever animation is running.
 * @param {HTMLElement} card
 */
function slotOf(card) {
  return `${card.offsetLeft} ${card.offsetTop}`;
}

/** @type {(root: Element, player: string | undefined) => Element | null} */
function sourceOf(root, player) {
  const seat = player && root.querySelector(`[data-seat="${CSS.escape(player)}"]`);
  return seat || root.querySelector("[data-source]") || root.querySelector(".middle");
}

/** @type {(card: HTMLElement, from: DOMRect, appears: boolean) => void} */
function glide(card, from, appears) {
  for (const running of card.getAnimations()) running.cancel();
  const to = card.getBoundingClientRect();
  const x = from.left + from.width / 2 - to.left - to.width / 2;
  const y = from.top + from.height / 2 - to.top - to.height / 2;
  const start = { translate: `${x}px ${y}px`, ...(appears && { scale: 0.5, opacity: 0 }) };
  card.animate([{ ...start, offset: 0 }], GLIDE);
}
