/** `use(storage)`, or null in a browser that blocks storage, which throws on any use of it. */
export function withStorage(use, kind = "localStorage") {
  try {
    return use(globalThis[kind]);
  } catch {
    return null;
  }
}
