// Listeners that are removed together. Old browsers ignore `addEventListener`'s own `signal`.

/** Calls `action` on each of these `types` of event, until the returned function is called. */
export function listen(target, types, action) {
  types.forEach((type) => target.addEventListener(type, action, { passive: true }));
  return () => types.forEach((type) => target.removeEventListener(type, action));
}
