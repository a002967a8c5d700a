// Finds and replaces a subject's lines in the sheet's text. What they mean is the server's
// business.

/** @typedef {import('./types.js').Subject} Subject */
/** @typedef {import('./types.js').Verb} Verb */

/**
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
    return text.normalize('NFKD').replace(/\p{M}/gu, '').trim().toLowerCase();
}

/**
 * @param {string} entry
 * @param {string} line
 * @returns {boolean} Whether the line can only be the rest of the entry. If in doubt it is not, so
 *     that it is never replaced along with another unit's order.
 */
function runsOn(entry, line) {
    const [before, after] = [entry, line].map(text => text.replace(/#.*/g, '').trim());
    return before.includes(':') && !after.includes(':') && after !== '' &&
        (/([:,]|\sTHEN)$/i.test(before) || /^(,|THEN\b)/i.test(after));
}

/**
 * @param {string} text
 * @returns {string[]} Its orders and remarks. An order that runs on over lines is one of them.
 */
function entries(text) {
    /** @type {string[]} */
    const all = [];
    for (const line of text.split('\n').map(raw => raw.trim()).filter(raw => raw))
        all.push(runsOn(all[all.length - 1] || '', line) ? `${all.pop()}\n${line}` : line);
    return all;
}

/**
 * @param {string} entry
 * @returns {string} What follows the colon, on one line and without remarks.
 */
function orderIn(entry) {
    return entry.slice(entry.indexOf(':') + 1).replace(/#.*/g, '').replace(/\s+/g, ' ').trim();
}

/**
 * @param {string} entry
 * @param {Subject} subject
 * @returns {boolean}
 */
function isFor(entry, subject) {
    return entry.includes(':') &&
        [subject.id, subject.name].map(fold).includes(fold(entry.split(':')[0]));
}

/**
 * @param {string} text
 * @param {Subject} subject
 * @returns {string[]}
 */
export function ordersOf(text, subject) {
    return entries(text).filter(entry => isFor(entry, subject)).map(orderIn);
}

/**
 * @param {string} text
 * @param {Subject} subject
 * @param {string[]} orders
 * @returns {string} The text with these in place of the subject's lines, whose remarks stay.
 */
export function withOrders(text, subject, orders) {
    const all = entries(text);
    const first = all.findIndex(entry => isFor(entry, subject));
    const others = all.filter(entry => !isFor(entry, subject));
    const remarks = all.filter(entry => isFor(entry, subject)).join('\n').match(/#.*/g) || [];
    others.splice(
        first < 0 ? others.length : first, 0, ...orders.map(order => `${subject.id}: ${order}`),
        ...remarks);
    return others.join('\n') + '\n';
}

/**
 * @param {string} order
 * @param {Verb[]} verbs
 * @returns {boolean} Whether it is an errand on a line of its own.
 */
export function isErrand(order, verbs) {
    const words = order.toUpperCase().split(' ');
    return !words.includes('THEN') && verbs.some(verb => verb.errand && verb.name === words[0]);
}
