// Walking a scenario beside its JSON Schema, which is all that the editor knows of the rules.

/** @typedef {Record<string, any>} Thing A scenario, or any object in one. */
/** @typedef {Record<string, any>} Schema */
/** @typedef {(string|number)[]} Path */

/**
 * @typedef {object} Slot Where a value is kept.
 * @property {any} holder
 * @property {string|number} key
 * @property {Schema} schema
 */

const collator = new Intl.Collator('en', {sensitivity: 'base'});

/**
 * @param {unknown} one
 * @param {unknown} other
 * @returns {boolean}
 */
export function sameName(one, other) {
    return typeof one === 'string' && typeof other === 'string' &&
        collator.compare(one, other) === 0;
}

/**
 * Visits every value that the schema describes, each before what it holds.
 * @param {any} holder
 * @param {Schema} schema
 * @param {(slot: Slot) => void} visit
 */
function walk(holder, schema, visit) {
    const keys = Array.isArray(holder) ? holder.keys() : Object.keys(schema.properties || {});
    for (const key of keys) {
        const part = schema.items || (schema.properties || {})[key];
        if (!part || holder[key] === undefined) continue;
        visit({holder, key, schema: part});
        if (holder[key] && typeof holder[key] === 'object') walk(holder[key], part, visit);
    }
}

/**
 * @param {Thing} scenario
 * @param {Schema} schema
 * @returns {boolean} Whether it has a list or an object wherever one belongs.
 */
export function hasShape(scenario, schema) {
    let sound = true;
    walk(scenario, schema, ({holder, key, schema: part}) => {
        const value = holder[key];
        if (value === null && !Array.isArray(holder)) return;
        if (part.items && !Array.isArray(value)) sound = false;
        if (part.properties && (!value || value.constructor !== Object)) sound = false;
    });
    return sound;
}

/**
 * @param {Thing} scenario
 * @param {Schema} schema
 * @param {string} sort "town", "side", "seat" or "unit".
 * @param {string} name
 * @returns {Slot[]} The fields that refer to it, or none if two things have that name.
 */
export function referencesTo(scenario, schema, sort, name) {
    /** @type {Slot[]} */
    const slots = [];
    let bearers = 0;
    walk(scenario, schema, slot => {
        const refers = slot.schema['x-refers'];
        if (slot.schema['x-names'] === sort && sameName(slot.holder[slot.key], name)) bearers++;
        if ((refers === sort || (refers === 'place' && sort === 'town')) &&
            sameName(slot.holder[slot.key], name))
            slots.push(slot);
    });
    return bearers === 1 ? slots : [];
}

/**
 * @param {Slot[]} slots In the order in which they were found.
 */
export function erase(slots) {
    for (const {holder, key} of slots.reverse()) {
        if (Array.isArray(holder))
            holder.splice(Number(key), 1);
        else
            delete holder[key];
    }
}

/**
 * @param {string} key
 * @returns {string} As a label.
 */
export function wordsOf(key) {
    return key.charAt(0).toUpperCase() + key.slice(1).replace(/_/g, ' ');
}
