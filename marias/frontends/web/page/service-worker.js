/** Brings the page forward when its notification is tapped. It handles no request and caches nothing. */

/** @typedef {{url: string, focus(): Promise<unknown>}} Tab */

const { clients, registration } = /** @type {ReturnType<typeof JSON.parse>} */ (self);

addEventListener("notificationclick", (/** @type {ReturnType<typeof JSON.parse>} */ event) => {
  event.notification.close();
  event.waitUntil(comeForward());
});

async function comeForward() {
  /** @type {Tab[]} */
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const own = tabs.find(({ url }) => url.split(/[?#]/)[0] === registration.scope);
  await (own ? own.focus() : clients.openWindow(registration.scope));
}
