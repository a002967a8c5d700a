// The scenario editor's page: the ways to start, and the draft that the address names.
import {button, element, find} from './dom.js';
import {Board} from './editor_board.js';
import {Draft, forgetDraft, storedDraft, storedIds} from './editor_draft.js';
import {OPEN} from './editor_ground.js';
import {hasShape} from './editor_schema.js';
import {ask, attempt, download, onFiles, shortName, tell, work} from './editor_server.js';
import {Workshop} from './editor_workshop.js';

/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {import('./editor_schema.js').Schema} Schema */

const board = new Board(find(document, '.board', HTMLElement));
const published = ask('scenario.schema.json');
/** @type {Map<string, Draft>} Those opened on this page, which keep their history. */
const opened = new Map();
/** @type {Workshop|undefined} */
let shop;

/**
 * @param {string} rules
 * @returns {Promise<Schema>}
 */
async function schemaFor(rules) {
    const {properties, allOf} = await published;
    return allOf[properties.rules.enum.indexOf(rules)].then;
}

/** @param {Thing} scenario Becomes a new draft. No other is touched. */
async function begin(scenario) {
    const id = String(Date.now());
    opened.set(id, new Draft(id, scenario, await schemaFor(scenario.rules)));
    location.hash = id;
}

/**
 * @param {FormData} form
 * @returns {Thing}
 */
function blankScenario(form) {
    const sides = ['Blue', 'Red'].map(name => ({id: name.toLowerCase(), name}));
    const row = OPEN.repeat(Number(form.get('width')));
    return {
        format: 1,
        rules: form.get('rules'),
        map: {terrain: Array(Number(form.get('height'))).fill(row)},
        sides,
        seats: sides.map(({id, name}) => ({id: `${id}-1`, side: id, name: `${name} commander`})),
        units: [],
    };
}

/** @param {File[]} files A scenario, and perhaps the CSV file that it names. */
async function openFiles(files) {
    const file = files.find(one => /\.json$/i.test(one.name)) || files[0];
    const {scenario, rules} = await work('open', file, {file: file.name});
    scenario.rules = rules;
    if (typeof scenario.units === 'string') {
        const table = files.find(one => one !== file);
        if (!table)
            throw new Error(`The units are in ${scenario.units}. Choose both files together.`);
        const {units, notes} = await work('read-units', table, {file: table.name, rules});
        scenario.units = units;
        tell(notes.join('\n'));
    }
    if (hasShape(scenario, await schemaFor(rules))) return begin(scenario);
    /** @type {{faults: {place: string, message: string}[]}} */
    const {faults} = await work('check', JSON.stringify(scenario));
    const lines = faults.map(({place, message}) => place ? `${place}: ${message}` : message);
    throw new Error([`${file.name} has faults.`, ...lines].join('\n'));
}

function listDrafts() {
    const ids = [...new Set([...opened.keys(), ...storedIds()])].sort().reverse();
    const items = ids.map(id => {
        const draft = opened.get(id);
        const {title} = draft ? draft.scenario : JSON.parse(storedDraft(id) || '{}');
        const name = String(title || 'Untitled campaign');
        const begun = new Date(Number(id)).toLocaleString('en-GB');
        const discard = () => {
            if (!confirm(`Delete “${name}” for good?`)) return;
            opened.delete(id);
            forgetDraft(id);
            listDrafts();
        };
        const label =
            element('span', {}, element('a', {href: `#${id}`}, name), element('small', {}, begun));
        return element('li', {}, label, button('Delete', discard));
    });
    find(document, '#drafts ul', HTMLElement).replaceChildren(...items);
    find(document, '#drafts', HTMLElement).hidden = items.length === 0;
}

async function showAddressed() {
    const id = location.hash.slice(1);
    const text = opened.has(id) ? null : storedDraft(id);
    if (text) {
        const scenario = JSON.parse(text);
        opened.set(id, new Draft(id, scenario, await schemaFor(scenario.rules)));
    }
    const draft = opened.get(id);
    if (shop) shop.close();
    find(document, '#start', HTMLElement).hidden = draft !== undefined;
    find(document, '#workshop', HTMLElement).hidden = !draft;
    shop = draft && new Workshop(draft, board);
    if (!shop) listDrafts();
}

/** @param {KeyboardEvent} event In a field that is no part of the draft, it undoes the typing. */
function undoByKey(event) {
    const typing = event.target instanceof Element &&
        event.target.matches('input:not(#panel .form *, [type=file])');
    const key = event.key.toLowerCase();
    if (!shop || typing || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey)
        shop.draft.redo();
    else
        shop.draft.undo();
}

const blank = find(document, '#blank', HTMLFormElement);
blank.addEventListener('submit', event => {
    event.preventDefault();
    attempt(() => begin(blankScenario(new FormData(blank))));
});
document.querySelectorAll('button').forEach(starter => {
    const name = starter.dataset.scenario;
    if (name) starter.onclick = () => attempt(async () => begin(await ask(`scenarios/${name}`)));
});
onFiles(find(document, '#open-file', HTMLInputElement), openFiles);
find(document, '#undo', HTMLElement).onclick = () => shop && shop.draft.undo();
find(document, '#redo', HTMLElement).onclick = () => shop && shop.draft.redo();
find(document, '#download', HTMLElement).onclick = () => {
    if (!shop) return;
    const {scenario} = shop.draft;
    download(`${shortName(scenario.title || '')}.json`, `${JSON.stringify(scenario, null, 2)}\n`);
};
addEventListener('keydown', undoByKey);
addEventListener('storage', event => opened.forEach(draft => draft.follow(event)));
addEventListener('beforeunload', event => {
    if ([...opened.values()].some(draft => !draft.saved)) event.preventDefault();
});
addEventListener('hashchange', showAddressed);
attempt(showAddressed);
