// Adding, moving and removing the towns, units, seats and sides of a draft.
import {erase, referencesTo, sameName, wordsOf} from './editor_schema.js';

/** @typedef {import('./editor_draft.js').Draft} Draft */
/** @typedef {import('./editor_draft.js').Sort} Sort */
/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {{sort: Sort, index: number}} Piece */

/**
 * @param {Draft} draft
 * @param {Sort} sort
 * @param {Thing} thing
 * @returns {Piece}
 */
export function add(draft, sort, thing) {
    draft.setList(sort, [...draft.list(sort), thing]);
    return {sort, index: draft.list(sort).length - 1};
}

/**
 * @param {Draft} draft
 * @param {string} square
 * @returns {Piece[]} The units there, and then the town.
 */
export function piecesAt(draft, square) {
    /** @type {Sort[]} */
    const sorts = ['unit', 'town'];
    return sorts.flatMap(
        sort => draft.list(sort).flatMap(
            (thing, index) => draft.squareOf(thing.square) === square ? [{sort, index}] : []));
}

/**
 * @param {Draft} draft
 * @param {string} square
 * @param {string} side Empty for nobody.
 * @returns {Piece} The town that was there, or else a new one.
 */
export function foundTown(draft, square, side) {
    return piecesAt(draft, square).find(piece => piece.sort === 'town') || add(draft, 'town', {
               name: draft.freeName('town', 'New town '),
               square,
               ...side &&
                   {
                       side
                   }
           });
}

/**
 * A side's first depot is its main one.
 * @param {Draft} draft
 * @param {string} square
 * @param {string} side Takes the town, if nobody holds it.
 * @returns {Piece}
 */
export function foundDepot(draft, square, side) {
    const piece = foundTown(draft, square, side);
    const town = draft.list('town')[piece.index];
    town.side = town.side || side;
    const first = !draft.list('town').some(other => other.depot && sameName(other.side, town.side));
    town.depot = town.depot || (first ? {main: true} : {});
    return piece;
}

/**
 * @param {Draft} draft
 * @param {string} kind
 * @returns {string} The field in which a unit of this kind names the one that it belongs to, if
 *     any.
 */
function leaderField(draft, kind) {
    const {properties} = draft.schemaOf('unit');
    return Object.keys(properties)
               .find(
                   key => properties[key]['x-refers'] === 'unit' &&
                       properties[key]['x-kinds'].includes(kind)) ||
        '';
}

/**
 * A unit that can belong to another joins the one that it is put on.
 * @param {Draft} draft
 * @param {string} square
 * @param {string} kind
 * @param {string} seat
 * @returns {Piece}
 */
export function raiseUnit(draft, square, kind, seat) {
    const id = draft.freeName('unit', '');
    const field = leaderField(draft, kind);
    const leader = field &&
        draft.list('unit').find(
            unit => unit.seat === seat && draft.squareOf(unit.square) === square &&
                !leaderField(draft, unit.kind));
    const name = `${wordsOf(kind)} ${id}`;
    return add(draft, 'unit', {
        id,
        name,
        kind,
        seat,
        square,
        ...leader &&
            {
                [field]: leader.id
            }
    });
}

/**
 * @param {Draft} draft
 * @param {string} side
 */
export function addSeat(draft, side) {
    add(draft, 'seat', {id: draft.freeName('seat', `${side}-`), side});
}

/**
 * @param {Draft} draft
 * @returns {Piece} It has one seat.
 */
export function addSide(draft) {
    const id = draft.freeName('side', 'side');
    addSeat(draft, id);
    return add(draft, 'side', {id});
}

/**
 * The units that belong to it, and stand with it, go too.
 * @param {Draft} draft
 * @param {Piece} piece
 * @param {string} square
 */
export function move(draft, {sort, index}, square) {
    const thing = draft.list(sort)[index];
    const roads = sort === 'town' ? draft.scenario.map.roads || [] : [];
    // A road that was written as running to the town stays where it is.
    for (const road of roads)
        road.forEach((/** @type {string} */ place, /** @type {number} */ i) => {
            if (draft.squareOf(place) === draft.squareOf(thing.square))
                road[i] = draft.squareOf(place);
        });
    const followers =
        sort === 'unit' ? referencesTo(draft.scenario, draft.schema, sort, thing.id) : [];
    for (const {holder} of followers)
        if (draft.squareOf(holder.square) === draft.squareOf(thing.square)) holder.square = square;
    thing.square = square;
}

/**
 * Takes a thing out, with whatever cannot do without it.
 * @param {Draft} draft
 * @param {Sort} sort
 * @param {Thing} thing
 */
export function remove(draft, sort, thing) {
    if (sort === 'side') {
        for (const seat of draft.list('seat').filter(one => sameName(one.side, thing.id)))
            remove(draft, 'seat', seat);
        for (const town of draft.list('town').filter(one => sameName(one.side, thing.id)))
            delete town.depot;
    }
    const name = sort === 'town' ? thing.name : thing.id;
    const slots = referencesTo(draft.scenario, draft.schema, sort, name);
    draft.setList(sort, draft.list(sort).filter(other => other !== thing));
    const heir = sort === 'seat' && draft.list('seat').find(one => sameName(one.side, thing.side));
    if (sort === 'seat' && !heir) {
        const orphans = new Set(slots.map(slot => slot.holder));
        draft.setList('unit', draft.list('unit').filter(unit => !orphans.has(unit)));
    }
    const kept = slots.filter(slot => heir || slot.schema['x-refers'] === 'place');
    for (const {holder, key} of kept) holder[key] = heir ? heir.id : thing.square;
    if (!heir) erase(slots.filter(slot => slot.schema['x-refers'] !== 'place'));
}
