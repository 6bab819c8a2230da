// Requests to the service. Every failure is a Problem whose message can be shown as it is.

const PATIENCE = 20000;

class Problem extends Error {
  /** `status` is 0 where the service did not answer: a write may then have been saved or not. */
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
 * counts once. `isSound(answer)` tells the service's answer from other JSON.
 */
export async function request(method, path, options = {}) {
  const { body, key, patience = PATIENCE, isSound = () => true } = options;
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
  if (response.status === 204 || (response.ok && answer && isSound(answer))) return answer;
  // A refusal is final, so it must have the service's code: a proxy's 404 is not its word. Nor is
  // a hotel's sign-in page, which answers 200 to everything.
  if (!response.ok && answer && answer.detail && (answer.code || response.status >= 500)) {
    throw new Problem(response.status, answer.detail, answer);
  }
  const what = response.ok ? "" : ` (error ${response.status})`;
  throw new Problem(0, `Something other than the server answered${what}. Check the connection.`);
}

export const get = (path, options) => request("GET", path, options);
