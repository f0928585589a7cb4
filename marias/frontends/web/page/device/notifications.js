/** The system's notifications. Phones show them only for a service worker. */

const WORKER = "service-worker.js";
const BUZZ_MS = [150, 80, 150];

/** The content security policy lets a script's address come only from such a policy. */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("worker", {
  createScriptURL: () => WORKER,
});

/** Not on plain HTTP, and on an iPhone only from the home screen. */
export function canNotify() {
  return "serviceWorker" in navigator && "Notification" in window;
}

export function mayNotify() {
  return canNotify() && Notification.permission === "granted";
}

/** Call it during a tap. Resolves with whether notifications work from now on. */
export async function askToNotify() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  try {
    await navigator.serviceWorker.register(policy?.createScriptURL("") ?? WORKER);
    await navigator.serviceWorker.ready;
    return true;
  } catch {
    // As with a certificate that the browser does not trust.
    return false;
  }
}

/**
 * Takes the place of the last one. A hidden page cannot vibrate in any other way.
 * @type {(title: string, body: string, vibrates: boolean) => Promise<void>}
 */
export async function notify(title, body, vibrates) {
  const manner = vibrates ? { vibrate: BUZZ_MS } : { silent: true };
  const options = { body, tag: "marias", renotify: true, icon: "icons/192.png", ...manner };
  await (await registration())?.showNotification(title, options);
}

export async function withdrawNotifications() {
  for (const shown of (await (await registration())?.getNotifications()) ?? []) shown.close();
}

async function registration() {
  return mayNotify() ? navigator.serviceWorker.getRegistration() : undefined;
}
