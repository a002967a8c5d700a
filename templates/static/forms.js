// Sends a form to the API as JSON, so that a page can do just what the API can.
//
//   data-api="POST seats/{_seat}/replace"   under the campaign, or with a leading slash, /api/v1
//   data-with='{"dice": true}'              constant fields: on the button, its form or their
//   section data-confirm, data-done                 what to ask first, and what to say afterwards
//   name="set|square"                       {"set": {"square": ...}}; a name with [] makes a list
//
// {name} stands for that field's value, and a field whose name starts with _ is used for nothing
// else. An empty field is left out, or with data-clears, sent as null. With data-loose, a value is
// JSON if it reads as that. A file is sent as the whole body.
import {button, element} from './dom.js';

/** @typedef {HTMLInputElement|HTMLSelectElement|HTMLTextAreaElement} Field */
/** @typedef {{id: string, name: string, invite_url: string}} SeatAccess */
/**
 * @typedef {object} Reply
 * @property {string} [detail]
 * @property {string} [gm_url]
 * @property {string} [gm_token]
 * @property {string} [invite_url]
 * @property {SeatAccess[]} [seats]
 */

const FLASH = 'flash';

/**
 * @param {HTMLFormElement} form
 * @returns {Field[]}
 */
function fieldsOf(form) {
    return /** @type {Field[]} */ (
        [...form.querySelectorAll('input[name], select[name], textarea[name]')]);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} pattern
 * @param {(value: string) => string} escape
 * @returns {string}
 */
function fill(form, pattern, escape) {
    const values = new FormData(form);
    return pattern.replace(/{(\w+)}/g, (_, name) => escape(String(values.get(name) || '').trim()));
}

/**
 * @param {Field} field
 * @returns {unknown} Undefined for one that is left out.
 */
function valueOf(field) {
    const text = field.value.trim();
    if (field instanceof HTMLInputElement && field.type === 'checkbox' &&
        !field.name.endsWith('[]'))
        return field.checked;
    if (field instanceof HTMLInputElement && /checkbox|radio/.test(field.type) && !field.checked)
        return undefined;
    if (!text) return 'clears' in field.dataset ? null : undefined;
    try {
        return field.type === 'number' || 'loose' in field.dataset ?
            JSON.parse(text.replace(/^0+(?=\d)/, '')) :
            text;
    } catch {
        return text;
    }
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} pressed
 * @returns {BodyInit}
 */
function bodyOf(form, pressed) {
    const upload = form.querySelector('input[type="file"]');
    if (upload instanceof HTMLInputElement && upload.files) return upload.files[0];
    const body = Object.assign(
        {},
        ...[form.closest('section'), form, pressed].map(
            part => JSON.parse(part && part.dataset.with || '{}')));
    for (const field of fieldsOf(form).filter(({name}) => !name.startsWith('_'))) {
        const path = fill(form, field.name.replace('[]', ''), String).split('|');
        const key = path.pop() || '';
        const value = valueOf(field);
        const isList = field.name.endsWith('[]');
        if (value === undefined && !isList) continue;
        const holder = path.reduce(
            (outer, name) => Object.keys(outer).includes(name) ?
                outer[name] :
                (outer[name] = Object.create(null)),
            body);
        holder[key] =
            isList ? (holder[key] || []).concat(value === undefined ? [] : [value]) : value;
    }
    return JSON.stringify(body);
}

/**
 * @param {string} label
 * @param {string} secret
 * @returns {HTMLElement}
 */
function secretRow(label, secret) {
    const code = element('code', {className: 'link'}, secret);
    const copy = button('Copy', async () => {
        await navigator.clipboard.writeText(secret);
        copy.textContent = 'Copied';
    });
    copy.hidden = !navigator.clipboard;
    return element('li', {}, element('span', {}, element('b', {}, label), ' ', code), copy);
}

/**
 * Links are shown only once, so the page stays as it is while they are on it.
 * @param {Reply} reply
 * @returns {HTMLElement[]}
 */
function secretsIn(reply) {
    const rows = [];
    if (reply.gm_url) rows.push(secretRow('The GM’s link', reply.gm_url));
    if (reply.gm_token)
        rows.push(secretRow('The GM’s token, for the command line', reply.gm_token));
    if (reply.invite_url) rows.push(secretRow('The invitation', reply.invite_url));
    for (const seat of reply.gm_url && reply.seats || [])
        rows.push(secretRow(seat.name, seat.invite_url));
    return rows.length ?
        [
            element(
                'p', {},
                'Each link works once, and is not shown again. Give it only to the person it is for.'),
            element('ul', {className: 'plain keys'}, ...rows),
        ] :
        [];
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} pressed
 * @returns {Promise<Reply>}
 */
async function send(form, pressed) {
    const [method, ...pattern] = (pressed.dataset.api || form.dataset.api || '').split(' ');
    const [, , slug, page] = location.pathname.split('/');
    const path = fill(form, pattern.join(' '), encodeURIComponent);
    const answer = await fetch(
        `/api/v1${path.startsWith('/') ? path : `/campaigns/${slug}${path && `/${path}`}`}`, {
            method,
            headers: {'Etape-Role': page === 'play' ? 'seat' : 'gm'},
            body: bodyOf(form, pressed),
        });
    const reply = await answer.json();
    if (!answer.ok) throw new Error(reply.detail);
    return reply;
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} pressed
 */
async function submit(form, pressed) {
    const question = pressed.dataset.confirm || form.dataset.confirm;
    if (question && !confirm(fill(form, question, String))) return;
    const outcome =
        form.querySelector('.outcome') || form.appendChild(element('div', {className: 'outcome'}));
    outcome.setAttribute('role', 'status');
    pressed.toggleAttribute('disabled', true);
    try {
        const reply = await send(form, pressed);
        const secrets = secretsIn(reply);
        outcome.replaceChildren(...secrets);
        if (!secrets.length) {
            sessionStorage.setItem(FLASH, pressed.dataset.done || form.dataset.done || 'Done.');
            location.assign(form.dataset.next || location.pathname);
            return;
        }
    } catch (failure) {
        const refusal = failure instanceof Error && failure.name === 'Error' && failure.message;
        outcome.replaceChildren(element(
            'p', {className: 'cannot-sign'},
            refusal || 'The server did not answer. Reload to see whether this was done.'));
    }
    outcome.scrollIntoView({block: 'nearest'});
    pressed.toggleAttribute('disabled', false);
}

/**
 * @param {import('./atlas.js').Atlas} atlas A tap fills in the field for a place that was last
 *     used.
 */
export function tapToFill(atlas) {
    /** @type {HTMLInputElement|undefined} */
    let last;
    for (const field of document.querySelectorAll('input[data-place]'))
        field.addEventListener('focus', () => last = /** @type {HTMLInputElement} */ (field));
    atlas.onTap = square => {
        if (last) last.value = square;
    };
}

export function startForms() {
    for (const form of document.querySelectorAll('form')) {
        if (!('api' in form.dataset)) continue;
        form.onsubmit = event => {
            event.preventDefault();
            submit(form, /** @type {HTMLButtonElement} */ (event.submitter));
        };
    }
    for (const field of document.querySelectorAll('input[data-own-zone]'))
        field.setAttribute('value', Intl.DateTimeFormat().resolvedOptions().timeZone);
    for (const trigger of document.querySelectorAll('[data-print]'))
        trigger.addEventListener('click', () => print());

    const main = document.getElementById('main');
    const flash = document.querySelector('form[data-api]') && sessionStorage.getItem(FLASH);
    if (!main || !flash) return;
    sessionStorage.removeItem(FLASH);
    main.prepend(element('p', {className: 'flash'}, flash));
}
