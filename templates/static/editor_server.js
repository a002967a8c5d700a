// What the editor asks of the server, and the files that it hands to the GM.
import {button, element, find} from './dom.js';

const BUSY = 429;
const RETRIES = 5;
const RETRY_MILLISECONDS = 1000;

export const isOperator = document.querySelector('[data-operator]') !== null;

/**
 * @param {string} path Under /api/v1/.
 * @param {BodyInit} [body] If given, it is posted.
 * @returns {Promise<any>} The answer, or an Error in the server's words.
 */
export async function ask(path, body) {
    for (let tries = 1;; tries++) {
        const answer = await fetch(`/api/v1/${path}`, body ? {method: 'POST', body} : {});
        const json = await answer.json().catch(() => ({detail: 'The server did not answer.'}));
        if (answer.ok) return json;
        if (answer.status !== BUSY || tries > RETRIES) throw new Error(json.detail);
        await new Promise(resume => setTimeout(resume, RETRY_MILLISECONDS));
    }
}

/**
 * @param {string} action
 * @param {BodyInit} body
 * @param {Record<string, string>} [query]
 * @returns {Promise<any>}
 */
export function work(action, body, query) {
    const path = `${isOperator ? 'operator/' : ''}drafts/${action}`;
    return ask(`${path}?${new URLSearchParams(query)}`, body);
}

/**
 * @param {string} text Empty to take the notice away.
 * @param {boolean} [refused]
 */
export function tell(text, refused) {
    const notice = find(document, '.notice', HTMLElement);
    notice.replaceChildren(element('p', {}, text), button('Close', () => tell('')));
    notice.classList.toggle('refused', refused === true);
    notice.hidden = !text;
}

/**
 * @param {unknown} failure
 * @returns {string}
 */
export function reasonFor(failure) {
    if (failure instanceof TypeError) return 'The server cannot be reached.';
    return failure instanceof Error ? failure.message : String(failure);
}

/**
 * Runs a task, and tells the GM if it fails.
 * @param {() => Promise<unknown>} task
 */
export function attempt(task) {
    tell('');
    task().catch(failure => tell(reasonFor(failure), true));
}

/**
 * @param {string} title
 * @returns {string} A name fit for a file or an address.
 */
export function shortName(title) {
    const words = String(title).normalize('NFD').replace(/\p{M}/gu, '').match(/[a-z0-9]+/gi);
    return (words || ['campaign']).join('-').toLowerCase().slice(0, 63);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
    const href = URL.createObjectURL(new Blob([text], {type: 'application/octet-stream'}));
    element('a', {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Hands on the files that are chosen, and lets the same ones be chosen again.
 * @param {HTMLInputElement} input
 * @param {(files: File[]) => Promise<unknown>} use
 * @returns {HTMLInputElement}
 */
export function onFiles(input, use) {
    input.onchange = () => {
        const files = [...input.files || []];
        if (files.length > 0) attempt(() => use(files).finally(() => input.value = ''));
    };
    return input;
}
