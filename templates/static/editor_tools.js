// The palette, and what each of its tools does with a tap or a stroke on the map.
import {button, element, find, refill} from './dom.js';
import {chooser} from './editor_form.js';
import {cellOf, cutRoads, layRoad, nameOf, OPEN, paint, stepsBetween} from './editor_ground.js';
import {foundDepot, foundTown, move, piecesAt, raiseUnit} from './editor_pieces.js';

/** @typedef {import('./editor_ground.js').Cell} Cell */
/** @typedef {import('./editor_pieces.js').Piece} Piece */
/** @typedef {import('./editor_workshop.js').Workshop} Workshop */

/**
 * @typedef {object} Tool
 * @property {string} hint
 * @property {('side'|'seat'|'kind')[]} [options]
 * @property {(cells: Cell[]) => void} [stroke] Without `tap`, it takes a tap as a short stroke.
 * @property {(square: string) => void} [tap]
 */

const SELECT = 'Select';
export const PLACE = 'Place';

/**
 * @param {Cell[]} cells
 * @returns {Cell[]} Without the steps that were taken back.
 */
function straighten(cells) {
    /** @type {Cell[]} */
    const kept = [];
    for (const cell of cells) {
        if (kept.length > 1 && nameOf(kept[kept.length - 2]) === nameOf(cell))
            kept.pop();
        else
            kept.push(cell);
    }
    return kept;
}

export class Palette {
    /** @param {Workshop} shop */
    constructor(shop) {
        this.shop = shop;
        this.current = SELECT;
        this.chosen = {side: '', seat: '', kind: ''};
        /** The square from which the next tap lays a road. */
        this.anchor = '';
        this.tools = this.makeTools();
        const {board} = shop;
        board.onTap = square => this.use([cellOf(square)]);
        board.onStroke = cells => this.use(cells);
        // A finger drags only what is selected, so that it can still pan a crowded map.
        board.startsStroke = (square, event) => this.current !== SELECT ?
            Boolean(this.tools[this.current].stroke) :
            piecesAt(shop.draft, square)
                .some(piece => event.pointerType === 'mouse' || shop.isSelected(piece));
    }

    /** @returns {Record<string, Tool>} */
    makeTools() {
        const {shop, chosen} = this;
        const {draft} = shop;
        /** @type {(symbol: string, hint: string) => Tool} */
        const brush = (symbol, hint) =>
            ({hint, stroke: cells => draft.change(() => paint(draft, cells, symbol))});
        /** @type {(make: (square: string) => Piece) => Tool['tap']} */
        const placing = make => square => {
            draft.change(() => shop.select(make(square)));
            shop.offerName();
        };
        return {
            [SELECT]: {
                hint: 'Tap a town or a unit to change it, and drag it to move it.',
                tap: square => this.selectNext(square),
                stroke: cells => this.drag(nameOf(cells[0]), nameOf(cells[cells.length - 1])),
            },
            'Open': brush(OPEN, 'Drag to clear the ground.'),
            'Hills': brush('^', 'Drag to paint difficult ground.'),
            'River': brush('~', 'Drag to draw a river or a lake. A road over it is a bridge.'),
            'Road': {
                hint: 'Drag along the road, or tap each place on it. Tap the last twice to stop.',
                tap: square => this.extendRoad(square),
                stroke: cells => draft.change(() => layRoad(draft, straighten(cells))),
            },
            'No road': {hint: 'Drag over a road to take it up.', stroke: cells => this.lift(cells)},
            'Town': {
                hint: 'Tap a square.',
                options: ['side'],
                tap: placing(square => foundTown(draft, square, chosen.side)),
            },
            'Depot': {
                hint: 'Tap a town.',
                options: ['side'],
                tap: placing(square => foundDepot(draft, square, chosen.side)),
            },
            'Unit': {
                hint: 'Tap a square.',
                options: ['kind', 'seat'],
                tap: placing(square => raiseUnit(draft, square, chosen.kind, chosen.seat)),
            },
            [PLACE]: {hint: 'Tap the square where it goes.', tap: square => this.place(square)},
        };
    }

    /** @param {Cell[]} cells */
    use(cells) {
        const {tap, stroke} = this.tools[this.current];
        if (stroke && (cells.length > 1 || !tap)) {
            this.anchor = '';
            stroke(cells);
        } else if (tap) {
            tap(nameOf(cells[0]));
        }
    }

    /** @param {string} square Each tap selects the next thing on it. */
    selectNext(square) {
        const pieces = piecesAt(this.shop.draft, square);
        const at = pieces.findIndex(piece => this.shop.isSelected(piece));
        this.shop.select(pieces[(at + 1) % pieces.length]);
        this.shop.render();
    }

    /**
     * @param {string} from
     * @param {string} to
     */
    drag(from, to) {
        const {shop} = this;
        const pieces = piecesAt(shop.draft, from);
        const piece = pieces.find(one => shop.isSelected(one)) || pieces[0];
        shop.select(piece);
        shop.draft.change(() => piece && from !== to && move(shop.draft, piece, to));
    }

    /** @param {string} square For what is selected. Then it is the turn of a unit that has none. */
    place(square) {
        const {shop} = this;
        const {draft, selected} = shop;
        draft.change(() => {
            if (selected && shop.selectedThing()) move(draft, selected, square);
            const index = draft.list('unit').findIndex(unit => !unit.square);
            if (index >= 0)
                shop.select({sort: 'unit', index});
            else
                this.current = SELECT;
        });
    }

    /** @param {string} square */
    extendRoad(square) {
        const {draft} = this.shop;
        const from = cellOf(this.anchor || square);
        const to = cellOf(square);
        const corner = {x: to.x, y: from.y};
        this.anchor = this.anchor === square ? '' : square;
        draft.change(
            () =>
                layRoad(draft, [from, ...stepsBetween(from, corner), ...stepsBetween(corner, to)]));
    }

    /** @param {Cell[]} cells */
    lift(cells) {
        const {draft} = this.shop;
        const squares = new Set(cells.map(nameOf));
        draft.change(() => cutRoads(draft, cell => squares.has(nameOf(cell))));
    }

    /** @param {string} name */
    take(name) {
        this.current = name;
        this.anchor = '';
        this.shop.render();
    }

    /**
     * @param {'side'|'seat'|'kind'} option
     * @returns {HTMLElement}
     */
    optionControl(option) {
        const {draft} = this.shop;
        const optional = this.current === 'Town';
        const choices =
            option === 'kind' ? draft.schemaOf('unit').properties.kind.enum : draft.names(option);
        if (!choices.includes(this.chosen[option]))
            this.chosen[option] = optional ? '' : choices[0] || '';
        const select = chooser(
            choices, this.chosen[option], choice => this.chosen[option] = choice,
            optional ? 'nobody' : '');
        select.name = option;
        return element(
            'label', {}, {side: 'Held by ', seat: 'Seat ', kind: 'Kind '}[option], select);
    }

    render() {
        const tool = this.tools[this.current];
        const {depot} = this.shop.draft.schemaOf('town').properties;
        const names =
            Object.keys(this.tools).filter(name => name !== PLACE && (depot || name !== 'Depot'));
        const thing = this.current === PLACE && this.shop.selectedThing();
        refill(
            find(document, '.palette', HTMLElement),
            names.map(name => button(name, () => this.take(name), name === this.current)));
        find(document, '.options', HTMLElement)
            .replaceChildren(
                ...(tool.options || []).map(option => this.optionControl(option)),
                element(
                    'span', {className: 'hint'}, thing ? `${thing.name || thing.id}: ` : '',
                    tool.hint));
        this.shop.board.svg.classList.toggle(
            'drawing', this.current !== SELECT && Boolean(tool.stroke));
    }
}
