// Talking to the judge.

/** The judge could not be reached, or would not answer. */
export class Trouble extends Error {
  /**
   * @param {number} status 0 if there was no answer
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may yet work. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

/**
 * Gets JSON, or posts it if there is a body.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function ask(path, body) {
  const post = body ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
  let response;
  let value;
  try {
    response = await fetch(path, { ...post, signal: AbortSignal.timeout(30_000) });
    value = await response.json();
  } catch {
    throw new Trouble(0, "The judge cannot be reached.");
  }
  if (!response.ok) throw new Trouble(response.status, value.text);
  return value;
}

/** @param {unknown} error */
export const wordsOf = (error) => (error instanceof Error ? error.message : String(error));

/** Names a message, so that the judge acts on it once however often it is sent. */
export const newID = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Has a form send its text, which stays in the box unless send says that it was taken.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} status
 * @param {(text: string, id: string) => Promise<boolean>} send
 */
export function sendsText(form, status, send) {
  const box = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector(".primary"));
  let id = newID();
  form.addEventListener("input", () => {
    id = newID();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit.click();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = box.readOnly = true;
    status.textContent = "";
    try {
      if (await send(box.value, id)) box.value = "";
      id = newID();
    } catch (error) {
      status.textContent = `Not sent. ${wordsOf(error)}`;
    }
    submit.disabled = box.readOnly = false;
  });
  return box;
}
