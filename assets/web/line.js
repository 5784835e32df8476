// One WebSocket that is opened again whenever it drops or falls silent.

/** Milliseconds between probes, and for an answer to one. A phone that slept gets no `close`. */
const PROBE_EVERY = 15000;
const PATIENCE = 8000;
const LONGEST_RETRY = 4000;

/**
 * @typedef {object} Listener
 * @property {() => object} hello The first message of each connection.
 * @property {(message: any) => void} receive
 * @property {() => void} dropped
 */

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #wanted = false;
  #failures = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#probe(), PROBE_EVERY);
    addEventListener("online", () => this.#probe());
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#probe());
  }

  open() {
    this.close();
    this.#wanted = true;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onopen = () => this.send(this.#listener.hello());
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      clearTimeout(this.#deadline);
      this.#deadline = undefined;
      this.#failures = 0;
      if (data) this.#listener.receive(JSON.parse(data));
    };
  }

  close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    this.#wanted = false;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * Nothing is kept for later: a tap made while the line is down was made on an old screen.
   * @param {object} message
   * @returns {boolean} Whether it went.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #drop() {
    if (!this.#wanted) return;
    this.close();
    this.#wanted = true;
    // By chance too, so that a crowd does not come back from a restart all at once.
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY) * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.open(), wait);
    this.#listener.dropped();
  }

  /** The server answers an empty message with another. */
  #probe() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send("");
      this.#expectAnswer();
    } else if (this.#wanted && !this.#socket) {
      this.open();
    }
  }

  #expectAnswer() {
    this.#deadline ||= setTimeout(() => this.#drop(), PATIENCE * (1 + this.#failures));
  }
}
