// The panels beside the map, one for each part of the scenario.
import {button, element} from './dom.js';
import {fields} from './editor_form.js';
import {cellOf, joinUp, resize} from './editor_ground.js';
import {addSeat, addSide, remove} from './editor_pieces.js';
import {sameName, wordsOf} from './editor_schema.js';
import {attempt, download, onFiles, shortName, tell, work} from './editor_server.js';
import {PLACE} from './editor_tools.js';

/** @typedef {import('./editor_draft.js').Draft} Draft */
/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {import('./editor_workshop.js').Workshop} Workshop */

const ROWS_SHOWN_MAX = 200;

/** @type {(text: string) => HTMLElement} */
const heading = text => element('h2', {}, text);
/** @type {(...parts: (Node|string)[]) => HTMLElement} */
const hint = (...parts) => element('p', {className: 'hint'}, ...parts);
/** @type {(...parts: (Node|string)[]) => HTMLElement} */
const row = (...parts) => element('div', {className: 'row'}, ...parts);
/** @type {(href: string, text: string) => HTMLElement} */
const link = (href, text) => element('a', {href, target: '_blank'}, text);

/**
 * @param {(Node|string)[]} parts
 * @param {string} label
 * @param {() => void} action
 * @returns {HTMLElement}
 */
function shortForm(parts, label, action) {
    const form = element('form', {className: 'row'}, ...parts, element('button', {}, label));
    form.onsubmit = event => {
        event.preventDefault();
        action();
    };
    return form;
}

/**
 * @param {Workshop} shop
 * @returns {HTMLElement[]}
 */
function campaignPanel({draft}) {
    const {rules, format} = draft.schema.properties;
    const elsewhere = ['rules', 'settings', 'map', 'sides', 'seats', 'units'];
    // These two show only when an opened file has something in them that may need mending.
    if (!draft.scenario.$schema) elsewhere.push('$schema');
    if ([undefined, format.default].includes(draft.scenario.format)) elsewhere.push('format');
    return [
        fields(draft, draft.scenario, draft.schema, elsewhere),
        hint(
            'Draw the map, give each side its seats and objectives, place or import the units, and ',
            'then go to Play. See also the ', link(`/rules/${rules.enum[0]}`, 'rule book'),
            ' and the ', link(`/editor/reference/${rules.enum[0]}`, 'list of fields'), '.'),
    ];
}

/**
 * @param {Workshop} shop
 * @returns {HTMLElement[]}
 */
function mapPanel({draft, board, palette}) {
    const {map} = draft.scenario;
    const schema = draft.schema.properties.map;
    const max = schema.properties.terrain.maxItems;
    const [width, height] = [map.terrain[0].length, map.terrain.length].map(
        value => element('input', {type: 'number', min: '1', max, value, required: true}));
    const sketch = onFiles(
        element('input', {type: 'file', name: 'sketch', accept: 'image/*'}),
        files => board.laySketch(files[0]));
    const squares =
        element('input', {type: 'text', name: 'squares', placeholder: 'A2, F2', size: 9});
    const useTool = () => {
        const named = squares.value.split(',').map(one => draft.squareOf(one.trim().toUpperCase()));
        const cells = named.filter(Boolean).map(cellOf).filter(
            ({x, y}) => x < map.terrain[0].length && y < map.terrain.length);
        if (cells.length < named.length)
            tell('Give squares that are on the map, with commas between them.', true);
        else
            palette.use(joinUp(cells));
    };
    return [
        shortForm(
            [element('label', {}, 'Columns ', width), element('label', {}, 'Rows ', height)],
            'Resize', () => draft.change(() => resize(draft, +width.value, +height.value))),
        heading('Trace a sketch'),
        element('label', {className: 'row'}, 'A picture to lay over the map', sketch),
        row(button('Take it off', () => board.sketch.replaceChildren())),
        heading('By keyboard'),
        shortForm([element('label', {}, 'Squares ', squares)], 'Use the tool', useTool),
        fields(draft, map, schema, ['terrain', 'towns']),
    ];
}

/**
 * A table of the towns or the units, from which one is chosen.
 * @param {Workshop} shop
 * @param {'town'|'unit'} sort
 * @param {string[]} columns
 * @returns {HTMLElement[]}
 */
function listing(shop, sort, columns) {
    const things = shop.draft.list(sort);
    const body = element('tbody', {});
    const more = hint();
    const search = element('input', {type: 'search', ariaLabel: 'Find', placeholder: 'Find'});
    /** @type {(index: number) => string[]} */
    const cellsOf = index => columns.map(key => String(things[index][key] || '—'));
    /** @type {(index: number) => HTMLElement} */
    const rowOf = index => {
        const [first, ...rest] = cellsOf(index);
        const opener = button(first, () => shop.goTo({sort, index}));
        opener.className = 'jump';
        return element(
            'tr', {ariaCurrent: String(shop.isSelected({sort, index}))},
            ...[opener, ...rest].map(cell => element('td', {}, cell)));
    };
    const fill = () => {
        const wanted = search.value.toLowerCase();
        const found = [...things.keys()].filter(
            index => !wanted || cellsOf(index).join(' ').toLowerCase().includes(wanted));
        body.replaceChildren(...found.slice(0, ROWS_SHOWN_MAX).map(rowOf));
        more.textContent = found.length > ROWS_SHOWN_MAX ?
            `These are the first ${ROWS_SHOWN_MAX} of ${found.length}.` :
            '';
    };
    search.oninput = shop.onTyping = fill;
    fill();
    const head = element('tr', {}, ...columns.map(key => element('th', {}, wordsOf(key))));
    const table = element('table', {}, element('thead', {}, head), body);
    if (things.length === 0) return [hint(`Take the ${wordsOf(sort)} tool, and tap the map.`)];
    return [
        heading(`All ${sort}s (${things.length})`), row(search),
        element('div', {className: 'listing'}, table), more
    ];
}

/**
 * @param {Workshop} shop
 * @param {'town'|'unit'} sort
 * @returns {HTMLElement[]} The form of the one that is selected, if one is.
 */
function pieceForm(shop, sort) {
    const {draft, selected} = shop;
    const thing = selected && selected.sort === sort && shop.selectedThing();
    if (!thing) return [];
    const discard = () => draft.change(() => {
        remove(draft, sort, thing);
        shop.select(undefined);
    });
    return [
        heading(`This ${sort}`),
        row(button('Place on the map', () => shop.palette.take(PLACE)), button('Remove', discard)),
        fields(draft, thing, draft.schemaOf(sort)),
    ];
}

/**
 * @param {Workshop} shop
 * @param {File} file
 * @param {boolean} replace
 */
async function importUnits(shop, file, replace) {
    const {draft} = shop;
    const {units, notes} =
        await work('read-units', file, {file: file.name, rules: draft.scenario.rules});
    const before = draft.list('unit');
    const unplaced = units.findIndex((/** @type {Thing} */ unit) => !unit.square);
    draft.change(() => {
        draft.setList('unit', replace ? units : [...before, ...units]);
        const index = unplaced + (replace ? 0 : before.length);
        shop.select(unplaced < 0 ? undefined : {sort: 'unit', index});
        if (unplaced >= 0) shop.palette.current = PLACE;
    });
    const displaced = replace && before.length > 0 ? `, in place of ${before.length}` : '';
    const next = unplaced < 0 ? '' : ' Tap the map to place those that have no square.';
    tell(
        [`Units read from ${file.name}: ${units.length}${displaced}.${next}`, ...notes].join('\n'));
}

/**
 * @param {Workshop} shop
 * @returns {HTMLElement[]}
 */
function unitsPanel(shop) {
    const {draft} = shop;
    const keep = element('input', {type: 'checkbox'});
    const input = onFiles(
        element('input', {type: 'file', name: 'units', accept: '.csv,.tsv,.txt'}),
        files => importUnits(shop, files[0], !keep.checked));
    const save = async () => download(
        `${shortName(draft.scenario.title || '')}-units.csv`,
        (await work('write-units', draft.text)).csv);
    const help = hint(
        'In a spreadsheet, a row is a unit. The headings are id, kind, seat, square and any other ',
        'fields of a unit; an export has them all. Leave out the squares to place units by tapping.');
    const form = pieceForm(shop, 'unit');
    return [
        row(element('label', {className: 'upload'}, 'Import CSV', input),
            button('Export CSV', () => attempt(save))),
        ...form.length > 0 ?
            form :
            [
                element('label', {className: 'row'}, keep, 'Keep the present units when importing'),
                help
            ],
        ...listing(shop, 'unit', ['id', 'name', 'seat', 'square']),
    ];
}

/**
 * @param {Draft} draft
 * @param {HTMLElement} form
 * @param {string} label
 * @param {() => void} discard
 * @returns {HTMLElement}
 */
function entry(draft, form, label, discard) {
    return element('div', {className: 'entry'}, form, button(label, () => draft.change(discard)));
}

/**
 * @param {Draft} draft
 * @param {Thing} side
 * @returns {HTMLElement[]}
 */
function sideForm(draft, side) {
    const schema = draft.schemaOf('side');
    const {objectives} = schema.properties;
    /** @type {Thing[]} */
    const aims = side.objectives || [];
    // A seat that has lost its side shows under each, so that it can be given one.
    const sides = draft.names('side');
    const seats = draft.list('seat').filter(
        seat => sameName(seat.side, side.id) || !sides.some(id => sameName(seat.side, id)));
    return [
        fields(draft, side, schema, ['objectives']),
        heading('Seats'),
        hint('One for each player. A removed seat’s units pass to another of its side.'),
        ...seats.map(
            seat => entry(
                draft,
                fields(
                    draft, seat, draft.schemaOf('seat'),
                    sameName(seat.side, side.id) ? ['side'] : []),
                'Remove this seat', () => remove(draft, 'seat', seat))),
        row(button('Add a seat', () => draft.change(() => addSeat(draft, side.id)))),
        heading('Objectives'),
        hint(objectives.description),
        ...aims.map(
            (aim, i) => entry(
                draft, fields(draft, aim, objectives.items), 'Remove this objective',
                () => aims.splice(i, 1))),
        row(button('Add an objective', () => draft.change(() => side.objectives = [...aims, {}])),
            button('Remove this side', () => draft.change(() => remove(draft, 'side', side)))),
    ];
}

/**
 * @param {Workshop} shop
 * @returns {HTMLElement[]}
 */
function sidesPanel(shop) {
    const {draft, selected} = shop;
    const sides = draft.list('side');
    const shown = selected && selected.sort === 'side' && sides[selected.index] || sides[0];
    const buttons = sides.map(
        (side, index) => button('', () => shop.goTo({sort: 'side', index}), side === shown));
    shop.onTyping = () =>
        sides.forEach((side, i) => buttons[i].textContent = side.name || side.id || '—');
    shop.onTyping();
    const adder = button('Add a side', () => draft.change(() => shop.select(addSide(draft))));
    return [
        element('div', {className: 'row listing'}, ...buttons, adder),
        ...shown ? sideForm(draft, shown) : [],
    ];
}

/**
 * @param {Workshop} shop
 * @returns {HTMLElement[]}
 */
function rulesPanel({draft}) {
    const {scenario} = draft;
    const settings = scenario.settings || {};
    const form = fields(draft, settings, draft.schema.properties.settings);
    // A scenario with no settings is given none until one is changed.
    for (const type of ['input', 'change'])
        form.addEventListener(type, () => scenario.settings = settings, {capture: true});
    const book = link(`/rules/${draft.schema.properties.rules.enum[0]}#settings`, 'rule book');
    return [hint('Leave a setting empty for its usual value. The ', book, ' says more.'), form];
}

/** @type {Record<string, (shop: Workshop) => HTMLElement[]>} */
export const panels = {
    'Title': campaignPanel,
    'Map': mapPanel,
    'Towns':
        shop => [...pieceForm(shop, 'town'), ...listing(shop, 'town', ['name', 'square', 'side'])],
    'Sides': sidesPanel,
    'Units': unitsPanel,
    'Rules': rulesPanel,
    'Play': () => [],
};
