// Form fields made from the schema. What is typed is stored as it is, for the server to judge.
import {button, element} from './dom.js';
import {referencesTo, wordsOf} from './editor_schema.js';

/** @typedef {import('./editor_draft.js').Draft} Draft */
/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {import('./editor_schema.js').Schema} Schema */

/**
 * @typedef {object} Field
 * @property {Draft} draft
 * @property {Schema} schema
 * @property {any} value
 * @property {boolean} required
 * @property {(value: any, typist?: object) => void} set Undefined takes the field out.
 */

const ONE_LINE_MAX = 200;

/**
 * @param {string[]} choices
 * @param {string} chosen Is offered too, if it is not among them.
 * @param {(choice: string) => void} choose
 * @param {string} [none] The label of the empty choice, if there is one.
 * @returns {HTMLSelectElement}
 */
export function chooser(choices, chosen, choose, none) {
    const select = element('select', {});
    select.onchange = () => choose(select.value);
    const values = new Set([...none ? [''] : [], ...choices, chosen]);
    for (const value of values) select.append(element('option', {value}, value || none || ''));
    select.value = chosen;
    return select;
}

/**
 * @param {Field} field
 * @param {HTMLInputElement|HTMLTextAreaElement} input
 * @param {(text: string) => any} read
 * @param {(value: any) => string} write
 * @returns {HTMLElement}
 */
function typed({schema, value, set}, input, read, write) {
    input.value = value === undefined ? '' : write(value);
    if (schema.default !== undefined) input.placeholder = write(schema.default);
    input.oninput = () => set(input.value.trim() ? read(input.value) : undefined, input);
    return input;
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function splitList(text) {
    return text.split(',').map(part => part.trim()).filter(Boolean);
}

/**
 * @param {Field} field A list of things that the scenario has.
 * @returns {HTMLElement}
 */
function picker({draft, schema, value, set}) {
    /** @type {string[]} */
    const picked = value || [];
    const sort = schema.items['x-refers'];
    const rest = draft.names(sort).filter(name => !picked.includes(name));
    const adder = chooser(rest, '', name => set([...picked, name]), `Add a ${sort}…`);
    adder.ariaLabel = `Add a ${sort}`;
    const chips =
        picked.map((name, i) => button(`${name} ×`, () => set(picked.filter((_, j) => j !== i))));
    return element('div', {className: 'row'}, ...chips, adder);
}

/**
 * @param {Field} field
 * @returns {HTMLElement}
 */
function listControl(field) {
    const {items} = field.schema;
    if (items.items)
        return typed(
            field, element('textarea', {rows: 6}),
            text => text.split('\n').map(splitList).filter(line => line.length > 0),
            lines => lines.map((/** @type {string[]} */ line) => line.join(', ')).join('\n'));
    if (items['x-refers'] && items['x-refers'] !== 'place') return picker(field);
    /** @type {(text: string) => (number|string)[]} */
    const numbers = text =>
        text.split(/[\s,]+/).filter(Boolean).map(part => isNaN(Number(part)) ? part : Number(part));
    return typed(
        field, element('input', {type: 'text'}), items.type === 'integer' ? numbers : splitList,
        list => list.join(', '));
}

/**
 * @param {Field} field
 * @returns {HTMLElement}
 */
function control(field) {
    const {draft, schema, value, set} = field;
    const refers = schema['x-refers'];
    if (schema.items) return listControl(field);
    if (schema.type === 'boolean' && schema.default === undefined)
        return chooser(
            ['yes', 'no'], value === undefined ? '' : value && 'yes' || 'no',
            choice => set(choice ? choice === 'yes' : undefined), 'as usual');
    if (schema.type === 'boolean' || schema.properties) {
        const checked = Boolean(value === undefined ? schema.default : value);
        const box = element('input', {type: 'checkbox', checked});
        box.onchange = () => set(schema.properties ? box.checked && {} || undefined : box.checked);
        return box;
    }
    if (schema.enum || (refers && refers !== 'place'))
        return chooser(
            schema.enum || draft.names(refers), String(value || schema.default || ''),
            choice => set(choice || undefined),
            field.required || schema.default ? '' : schema.enum && 'as usual' || 'none');
    if (schema.type === 'integer') {
        const input = element('input', {type: 'number', min: schema.minimum});
        if (schema.maximum !== undefined) input.max = schema.maximum;
        return typed(field, input, Number, String);
    }
    const long = schema.maxLength > ONE_LINE_MAX;
    return typed(
        field, long ? element('textarea', {rows: 5}) : element('input', {type: 'text'}), String,
        String);
}

/**
 * Sets a field. If it is what its holder is known by, whatever refers to it follows.
 * @param {Draft} draft
 * @param {Thing} holder
 * @param {string} key
 * @param {Schema} schema
 * @returns {Field['set']}
 */
function setter(draft, holder, key, schema) {
    /** @type {import('./editor_schema.js').Slot[]|undefined} Found once: see below. */
    let followers;
    return (value, typist) => draft.change(() => {
        // On the way to "II" the name is "I", and must not take over what refers to that.
        if (!followers && schema['x-names'])
            followers = referencesTo(draft.scenario, draft.schema, schema['x-names'], holder[key]);
        if (value === undefined) {
            delete holder[key];
            return;
        }
        holder[key] = value;
        for (const slot of followers || []) slot.holder[slot.key] = value;
    }, typist);
}

/**
 * @param {Draft} draft
 * @param {Thing} holder
 * @param {string} key Of a field that the schema does not have.
 * @returns {HTMLElement}
 */
function stray(draft, holder, key) {
    const remove = button(`Take out “${key}”`, () => draft.change(() => delete holder[key]));
    return element('p', {}, remove, element('small', {}, `It is ${JSON.stringify(holder[key])}.`));
}

/**
 * @param {Draft} draft
 * @param {Thing} holder
 * @param {Schema} schema
 * @param {string[]} [omitted] Fields that are edited elsewhere.
 * @returns {HTMLElement}
 */
export function fields(draft, holder, schema, omitted = []) {
    const form = element('div', {className: 'form'});
    for (const [key, part] of Object.entries(schema.properties)) {
        const value = holder[key] === null ? undefined : holder[key];
        const applies = !part['x-kinds'] || part['x-kinds'].includes(holder.kind);
        if (omitted.includes(key) || (!applies && value === undefined)) continue;
        const required = (schema.required || []).includes(key);
        const input =
            control({draft, schema: part, value, required, set: setter(draft, holder, key, part)});
        input.setAttribute('name', key);
        form.append(element(
            input instanceof HTMLDivElement ? 'div' : 'label', {className: 'line'},
            element('span', {}, wordsOf(key)), input,
            element('small', {}, part.description || '')));
        if (part.properties && value) form.append(fields(draft, value, part));
    }
    const known = Object.keys(schema.properties);
    form.append(...Object.keys(holder)
                    .filter(key => !known.includes(key))
                    .map(key => stray(draft, holder, key)));
    return form;
}
