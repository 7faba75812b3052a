import { common } from "../text/common.js";

const TIMEOUT_MS = 15_000;

/** A failed request. Its message is fit to show; `status` is 0 if no answer came. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} path The part after `/api/v1`.
 * @param {string} [method]
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, method = "GET", body = undefined) {
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: body && { "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  return answerIn(response);
}

/**
 * A download, which takes as long as it needs.
 * @param {string} path The part after `/api/v1`.
 * @returns {Promise<Blob>}
 */
export async function apiFile(path) {
  const response = await fetch(`/api/v1${path}`).catch(() => null);
  const file = response?.ok && (await response.blob().catch(() => null));
  return file || answerIn(response);
}

/** @param {Response | null} response */
async function answerIn(response) {
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || !answer) {
    throw new ApiError(response?.status ?? 0, answer?.error?.message ?? common.unreachable);
  }
  return answer;
}
