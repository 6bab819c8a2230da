// Requests to the service. Every failure is a Problem whose message can be shown as it is.

const PATIENCE = 20_000;

class Problem extends Error {
  /** `status` is 0 where no answer came: a write may then have been saved or not. */
  constructor(status, message, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }

  /** Whether the same request could succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** An Idempotency-Key. `crypto.randomUUID` is absent on the plain HTTP of a hall's network. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Send a request and return its JSON answer, or null where it has none.
 * `body` is FormData or a value to send as JSON. Send a write again with the same `key` and it
 * counts once.
 */
export async function request(method, path, { body, key, patience = PATIENCE } = {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), patience);
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: {
        ...(json && { "Content-Type": "application/json" }),
        ...(key && { "Idempotency-Key": key }),
      },
      cache: "no-cache",
      signal: timeout.signal,
    });
    const isJson = response.status !== 204 && /json/.test(response.headers.get("Content-Type"));
    answer = isJson ? await response.json() : null;
  } catch {
    throw new Problem(0, "The server did not answer. Check the connection.");
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) {
    const said = answer?.detail ?? answer?.title ?? `The server answered ${response.status}.`;
    throw new Problem(response.status, said, answer ?? {});
  }
  // A hotel's sign-in page answers 200 to everything, and must not pass for the service.
  if (answer === null && response.status !== 204) {
    throw new Problem(0, "Something other than the server answered. Check the connection.");
  }
  return answer;
}

export const get = (path, options) => request("GET", path, options);
